// The C++ half of probes.h. It knows the library's containers by their members, and calls none of a student's code.
#pragma GCC system_header

namespace rung_probes {
template <class T> struct Kind { static const int value = RUNG_OTHER; };
template <class T> struct Kind<const T> : Kind<T> {};
#define RUNG_KIND(type, kind) template <> struct Kind<type> { static const int value = kind; };
RUNG_KIND(bool, RUNG_BOOL) RUNG_KIND(char, RUNG_CHAR) RUNG_KIND(short, RUNG_I16) RUNG_KIND(int, RUNG_I32)
RUNG_KIND(long, RUNG_I64) RUNG_KIND(long long, RUNG_I64) RUNG_KIND(unsigned char, RUNG_U8)
RUNG_KIND(unsigned short, RUNG_U16) RUNG_KIND(unsigned, RUNG_U32) RUNG_KIND(unsigned long, RUNG_U64)
RUNG_KIND(unsigned long long, RUNG_U64) RUNG_KIND(float, RUNG_FLOAT) RUNG_KIND(double, RUNG_DOUBLE)
RUNG_KIND(long double, RUNG_LONG_DOUBLE)

// Of the overloads that fit, the one with the highest rank is called.
template <int N> struct Rank : Rank<N - 1> {};
template <> struct Rank<0> {};
typedef Rank<4> Best;

// A container that seems larger than this has been corrupted, as by pop_back when it was empty.
const rung_size MAX_ITEMS = 1 << 28;

template <class T> void put(const T &value);

template <class T> bool is_sound(const T &items) {
  if (!rung_is_unset(&items, sizeof(void *)) && items.size() <= MAX_ITEMS) return true;
  rung_put("?");
  return false;
}

template <class T> void put_as(const T &value, Rank<0>) {
  rung_put_object(__builtin_addressof(value), sizeof value, Kind<T>::value, RUNG_SCALAR);
}

template <class T> void put_as(T *const &pointer, Rank<1>) {
  rung_put_object(&pointer, sizeof pointer, Kind<T>::value, RUNG_POINTER);
}

template <class T, rung_size N> void put_as(const T (&items)[N], Rank<2>) {
  rung_put_object(items, sizeof items, Kind<T>::value, RUNG_ARRAY);
}

template <class T, class = typename T::first_type> void put_as(const T &pair, Rank<1>) {
  rung_put("("), put(pair.first), rung_put(", "), put(pair.second), rung_put(")");
}

// A stack or a queue.
template <class T, typename T::container_type * = nullptr> void put_as(const T &items, Rank<1>) {
  if (is_sound(items)) rung_put(items.empty() ? "[]" : "[…]"), rung_set_size(items.size());
}

template <class T, class = typename T::const_iterator, class = typename T::size_type>
void put_as(const T &items, Rank<2>) {
  if (!is_sound(items)) return;
  rung_put("[");
  auto item = items.begin();
  for (rung_size i = 0; i < items.size() && i < RUNG_ITEMS; i++, ++item) rung_put(i ? ", " : ""), put(*item);
  rung_put(items.size() > RUNG_ITEMS ? ", …]" : "]");
  rung_set_size(items.size());
}

template <class T, class = typename T::traits_type>
auto put_as(const T &text, Rank<3>) -> decltype(rung_put_string(text.c_str(), 0)) {
  if (is_sound(text)) rung_put_string(text.c_str(), text.size()), rung_set_size(text.size());
}

template <class T> void put(const T &value) { put_as(value, Best()); }

// An array whose length is a variable fits no template.
template <class T> void put_any(const T &value, rung_size, Rank<1>) { put(value); }
template <class T> void put_any(const T *items, rung_size bytes, Rank<0>) {
  rung_put_object(items, bytes, Kind<T>::value, RUNG_ARRAY);
}

template <class T, class I> bool has(const T &, I, Rank<0>) { return false; }
template <class T, class I> auto has(T *base, I index, Rank<1>) -> decltype(rung_has_index(index, 0)) {
  return rung_has_memory(base, index, sizeof *base);
}
template <class T, rung_size N, class I>
auto has(const T (&)[N], I index, Rank<2>) -> decltype(rung_has_index(index, 0)) {
  return rung_has_index(index, N);
}
template <class T, class I, class = typename T::size_type>
auto has(const T &items, I index, Rank<2>) -> decltype(items.begin() + 1, rung_has_index(index, 0)) {
  return is_sound(items) && rung_has_index(index, items.size());
}

// Gives back a reference for a variable, and a value for a temporary.
template <class T> T see(int watch, T &&value) {
  put(value);
  rung_watched(watch);
  return static_cast<T &&>(value);
}
}  // namespace rung_probes

#define RUNG_PUT(x) rung_probes::put_any(x, sizeof(x), rung_probes::Best())
#define RUNG_HAS(base, index) rung_probes::has(base, index, rung_probes::Best())
#define RUNG_SEE(watch, ...) rung_probes::see(watch, (__VA_ARGS__))
