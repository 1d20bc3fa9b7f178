// Writes a value as a literal. Types are told apart by their members, so this needs no library header.
#pragma GCC system_header
#include "values.h"

namespace std {}

namespace rung_values {

// An overload with a higher rank is tried first.
template <int N> struct Rank : Rank<N - 1> {};
template <> struct Rank<0> {};
using Best = Rank<3>;

inline void show(bool value, Best) { rung_show_text(value ? "true" : "false"); }
inline void show(char value, Best) { rung_show_quoted(&value, 1, '\''); }
inline void show(float value, Best) { rung_show_float(value); }
inline void show(double value, Best) { rung_show_double(value); }
inline void show(long double value, Best) { rung_show_double(value); }
inline void show(int value, Best) { rung_show_signed(value); }
inline void show(long value, Best) { rung_show_signed(value); }
inline void show(long long value, Best) { rung_show_signed(value); }
inline void show(unsigned value, Best) { rung_show_unsigned(value); }
inline void show(unsigned long value, Best) { rung_show_unsigned(value); }
inline void show(unsigned long long value, Best) { rung_show_unsigned(value); }
inline void show(const char *value, Best) { rung_show_string(value); }
inline void show(const void *value, Best) { rung_show_pointer(value); }
inline void show(decltype(nullptr), Best) { rung_show_pointer(nullptr); }

template <class String> auto show(const String &value, Rank<2>) -> decltype(void(value.substr(0))) {
  rung_show_quoted(value.data(), value.size(), '"');
}

template <class Pair> auto show(const Pair &value, Rank<1>) -> decltype(void(value.second)) {
  rung_show_text("{");
  show(value.first, Best());
  rung_show_text(", ");
  show(value.second, Best());
  rung_show_text("}");
}

// A hash table's order is an accident, so it is marked as one whose order does not count.
template <class Table, class = typename Table::hasher> const char *opener(const Table &, Best) { return "unordered{"; }
template <class Container> const char *opener(const Container &, Rank<0>) { return "{"; }

template <class Container> auto show(const Container &value, Rank<0>) -> decltype(void(value.begin())) {
  const char *separator = "";
  rung_show_text(opener(value, Best()));
  for (const typename Container::value_type &element : value) {
    rung_show_text(separator);
    show(element, Best());
    separator = ", ";
  }
  rung_show_text("}");
}

template <class Value> void write(const Value &value) {
  rung_open_value();
  show(value, Best());
  rung_close_value();
}

} // namespace rung_values

#define RUNG_SHOW(...)                  \
  {                                     \
    using namespace std;                \
    rung_values::write((__VA_ARGS__));  \
  }
