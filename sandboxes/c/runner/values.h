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
void rung_open_printing(void);
/* The message may be null. */
void rung_show_raised(const char *type, const char *message);
/* In leaks.c, and null in a build without it. */
void rung_end_call(int keeps_variables) __attribute__((weak));
int rung_call_number(int, char **);
int __wrap_main(int, char **);
#ifdef __cplusplus
}
#endif

/* Around the head of each call's function. steps.h has its own. */
#ifndef RUNG_BEFORE
#define RUNG_BEFORE
#define RUNG_AFTER
#endif
#define RUNG_END(keeps_variables) (rung_end_call ? rung_end_call(keeps_variables) : (void)0)

#endif
