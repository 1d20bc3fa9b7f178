// Writes a value as a literal. Types are told apart by their members, so this needs none of the large headers.
#pragma once
#pragma GCC system_header
#include <iosfwd>

#include "values.h"

namespace rung_values {

// An overload with a higher rank is tried first.
template <int N> struct Rank : Rank<N - 1> {};
template <> struct Rank<0> {};
using Best = Rank<8>;

// In stream.cpp.
std::ostream &open_stream();
void show_stream();

inline void scalar(bool value) { rung_show_text(value ? "true" : "false"); }
inline void scalar(char value) { rung_show_quoted(&value, 1, '\''); }
inline void scalar(float value) { rung_show_float(value); }
inline void scalar(double value) { rung_show_double(value); }
inline void scalar(long double value) { rung_show_double(value); }
inline void scalar(int value) { rung_show_signed(value); }
inline void scalar(long value) { rung_show_signed(value); }
inline void scalar(long long value) { rung_show_signed(value); }
inline void scalar(unsigned value) { rung_show_unsigned(value); }
inline void scalar(unsigned long value) { rung_show_unsigned(value); }
inline void scalar(unsigned long long value) { rung_show_unsigned(value); }
inline void scalar(const char *value) { rung_show_string(value); }
inline void scalar(const void *value) { rung_show_pointer(value); }
inline void scalar(decltype(nullptr)) { rung_show_pointer(nullptr); }

template <class T> struct Kind { static const bool is_enum = __is_enum(T), is_class = __is_class(T); };
template <bool> struct When;
template <> struct When<true> { using Void = void; };

template <class Item> void show_items(const Item *items, long count) {
  if (!items && count > 0) return scalar(nullptr);
  rung_show_text("{");
  for (long i = 0; i < count; i++) rung_show_text(i ? ", " : ""), show(items[i], Best());
  rung_show_text("}");
}

template <class Item, unsigned long N> void show(const Item (&items)[N], Rank<8>) { show_items(items, N); }
template <unsigned long N> void show(const char (&text)[N], Rank<8>) { scalar(text); }

template <class Enum> typename When<Kind<Enum>::is_enum>::Void show(const Enum &value, Rank<7>) {
  scalar(+static_cast<__underlying_type(Enum)>(value));
}

template <class Value>
auto show(const Value &value, Rank<6>) -> decltype(typename When<!Kind<Value>::is_class>::Void(), scalar(value)) {
  scalar(value);
}

template <class String> auto show(const String &value, Rank<6>) -> decltype(void(value.substr(0).data())) {
  rung_show_quoted(value.data(), value.size(), '"');
}

template <class Optional> auto show(const Optional &value, Rank<5>) -> decltype(void(value.has_value()), void(*value)) {
  if (value.has_value()) show(*value, Best());
  else rung_show_text("nullopt");
}

// A smart pointer, which operator<< would write as an address.
template <class Pointer, class = typename Pointer::element_type>
auto show(const Pointer &value, Rank<4>) -> decltype(rung_show_pointer(value.get())) {
  rung_show_pointer(value.get());
}

template <class Pair> auto show(const Pair &value, Rank<4>) -> decltype(void(value.first), void(&value.second)) {
  rung_show_text("{");
  show(value.first, Best());
  rung_show_text(", ");
  show(value.second, Best());
  rung_show_text("}");
}

// Lets `get<I>` be parsed. The library's is found by its argument.
template <int> void get();
template <class Tuple> void show_fields(const Tuple &, Rank<0>) {}
template <class Tuple, int N> void show_fields(const Tuple &value, Rank<N>) {
  show_fields(value, Rank<N - 1>());
  rung_show_text(N > 1 ? ", " : "");
  show(get<N - 1>(value), Best());
}

template <template <class...> class Tuple, class... Fields>
auto show(const Tuple<Fields...> &value, Rank<3>) -> decltype(void(get<sizeof...(Fields) - 1>(value)), void(tuple_cat(value))) {
  rung_show_text("{");
  show_fields(value, Rank<sizeof...(Fields)>());
  rung_show_text("}");
}

// A hash table's order is an accident, so it is marked as one whose order does not count.
template <class Table, class = typename Table::hasher> const char *opener(const Table &, Best) { return "unordered{"; }
template <class Container> const char *opener(const Container &, Rank<0>) { return "{"; }

template <class Container>
auto show(const Container &value, Rank<2>) -> decltype(void(value.begin() != value.end())) {
  const char *separator = "";
  rung_show_text(opener(value, Best()));
  for (const auto &element : value) {
    rung_show_text(separator);
    show(element, Best());
    separator = ", ";
  }
  rung_show_text("}");
}

template <class Value> auto show(const Value &value, Rank<1>) -> decltype(void(operator<<(open_stream(), value))) {
  operator<<(open_stream(), value);
  show_stream();
}

// A class that converts to a scalar, as an item of vector<bool> does.
template <class Value> auto show(const Value &value, Rank<0>) -> decltype(scalar(value)) { scalar(value); }

template <class Value> void write(const Value &value) {
  rung_open_value();
  show(value, Best());
  rung_close_value();
}

inline void write_text(const char *text) {
  rung_open_value();
  rung_show_text(text);
  rung_close_value();
}

template <class Value> auto write_any(const Value &value, Rank<1>) -> decltype(show(value, Best())) { write(value); }
template <class Value> void write_any(const Value &, Rank<0>) { write_text("(an object)"); }

// `expression, Any()` writes a value if there is one. After a void expression, the built-in comma gives an Any.
struct Any {};
struct Written {};
template <class Value> Written operator,(const Value &value, Any) { return write_any(value, Best()), Written(); }
inline void finish(Any) { write_text("void"); }
inline void finish(Written) {}

template <class Error> auto message(const Error &error, Rank<2>) -> decltype(+error.what()) { return error.what(); }
template <class Error> auto message(const Error &error, Rank<1>) -> decltype(error.c_str()) { return error.c_str(); }
inline const char *message(const char *error, Rank<1>) { return error; }
template <class Error> const char *message(const Error &, Rank<0>) { return ""; }

} // namespace rung_values

#define RUNG_SHOW(...) rung_values::write((__VA_ARGS__))
#define RUNG_SHOW_ANY(...) rung_values::finish(((__VA_ARGS__), rung_values::Any()))
#define RUNG_SHOW_ITEMS(pointer, ...)                \
  auto &&rung_items = (pointer);                     \
  long rung_count = (__VA_ARGS__);                   \
  rung_open_value();                                 \
  rung_values::show_items(+rung_items, rung_count);  \
  rung_close_value()
#define RUNG_PRINTS(...) (std::cout.flush(), rung_open_printing(), (void)(__VA_ARGS__), std::cout.flush(), rung_close_value())

#define RUNG_TRY try
#define RUNG_MESSAGE rung_values::message(rung_error, rung_values::Best())
#define RUNG_CATCH(name, message, ...) \
  catch (__VA_ARGS__ const &rung_error) { rung_show_raised(name, message); }

// An object's memory is for its destructor to free, so variables keep theirs only if some are plain pointers.
#define RUNG_END_CALL(has_pointers) RUNG_END(has_pointers)
