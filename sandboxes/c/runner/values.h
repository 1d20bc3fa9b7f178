/* Writes the value of a call to standard output, as a literal between two marks. */
#ifndef RUNG_VALUES_H
#define RUNG_VALUES_H
#pragma GCC system_header

#ifdef __cplusplus
extern "C" {
#endif
void rung_open_value(void);
void rung_close_value(void);
void rung_show_text(const char *);
void rung_show_signed(long long);
void rung_show_unsigned(unsigned long long);
void rung_show_float(float);
void rung_show_double(double);
void rung_show_string(const char *);
void rung_show_quoted(const char *, unsigned long, char);
void rung_show_pointer(const void *);
int rung_call_number(int, char **);
int __wrap_main(int, char **);
#ifdef __cplusplus
}
#endif

#endif
