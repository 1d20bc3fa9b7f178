/* Picks a writer by a value's type. C's character and truth literals are ints, so all integers are written alike. */
#pragma once
#pragma GCC system_header
#include "values.h"

#define RUNG_WRITE(value)                                                                                            \
  _Generic(value,                                                                                                    \
      _Bool: rung_show_signed, char: rung_show_signed, signed char: rung_show_signed, short: rung_show_signed,       \
      int: rung_show_signed, long: rung_show_signed, long long: rung_show_signed,                                    \
      unsigned char: rung_show_unsigned, unsigned short: rung_show_unsigned, unsigned: rung_show_unsigned,           \
      unsigned long: rung_show_unsigned, unsigned long long: rung_show_unsigned,                                     \
      float: rung_show_float, double: rung_show_double, long double: rung_show_double,                               \
      char *: rung_show_string, const char *: rung_show_string, default: rung_show_pointer)(value)

#define RUNG_SHOW(...)                                                                                               \
  __extension__({                                                                                                    \
    __auto_type rung_value = (__VA_ARGS__);                                                                          \
    rung_open_value();                                                                                               \
    RUNG_WRITE(rung_value);                                                                                          \
    rung_close_value();                                                                                              \
  })

#define RUNG_SHOW_ITEMS(pointer, ...)                                                                                \
  __extension__({                                                                                                    \
    __auto_type rung_items = (pointer);                                                                              \
    long rung_count = (__VA_ARGS__), rung_at;                                                                        \
    rung_open_value();                                                                                               \
    rung_show_text(rung_items || rung_count <= 0 ? "{" : "NULL");                                                    \
    for (rung_at = 0; rung_items && rung_at < rung_count; rung_at++) {                                               \
      rung_show_text(rung_at ? ", " : "");                                                                           \
      RUNG_WRITE(rung_items[rung_at]);                                                                               \
    }                                                                                                                \
    rung_show_text(rung_items || rung_count <= 0 ? "}" : "");                                                        \
    rung_close_value();                                                                                              \
  })

#define RUNG_PRINTS(...) (rung_open_printing(), (void)(__VA_ARGS__), rung_close_value())
#define RUNG_END_CALL(has_pointers) RUNG_END(1)
