/* Picks a writer by a value's type. C's character and truth literals are ints, so all integers are written alike. */
#pragma GCC system_header
#include "values.h"

#define RUNG_SHOW(...)                                                                                               \
  __extension__({                                                                                                    \
    __auto_type rung_value = (__VA_ARGS__);                                                                          \
    rung_open_value();                                                                                               \
    _Generic(rung_value,                                                                                             \
        _Bool: rung_show_signed, char: rung_show_signed, signed char: rung_show_signed, short: rung_show_signed,     \
        int: rung_show_signed, long: rung_show_signed, long long: rung_show_signed,                                  \
        unsigned char: rung_show_unsigned, unsigned short: rung_show_unsigned, unsigned: rung_show_unsigned,         \
        unsigned long: rung_show_unsigned, unsigned long long: rung_show_unsigned,                                   \
        float: rung_show_float, double: rung_show_double, long double: rung_show_double,                             \
        char *: rung_show_string, const char *: rung_show_string, default: rung_show_pointer)(rung_value);           \
    rung_close_value();                                                                                              \
  })
