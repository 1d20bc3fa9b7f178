/* Goes before a program that is screened, and counts its loop turns. -finstrument-functions counts its calls. */
#pragma once
#pragma GCC system_header
#include "control.h"

#ifdef __cplusplus
extern "C" {
#endif
typedef int (*rung_entry)(int, char **);
int rung_out_of_steps(void);
void rung_serve(const rung_entry *rung_entries, char *rung_data_end, char *rung_end);
int rung_start_program(rung_entry);
int __wrap_main(int, char **), __real_main(int, char **);
extern char _edata[], _end[];
#ifdef __cplusplus
}
#endif

/* Runs before the program's own constructors, so that they too belong to each run. */
#define RUNG_SERVE(...)                                                                    \
  static const rung_entry rung_entries[] = {__VA_ARGS__};                                  \
  __attribute__((constructor(101), no_instrument_function)) static void rung_start(void) { \
    rung_serve(rung_entries, _edata, _end);                                                \
  }                                                                                        \
  __attribute__((no_instrument_function)) int __wrap_main(int rung_argc, char **rung_argv) { \
    return rung_start_program(rung_entries[RUNG->rung_unit]);                              \
  }

/* Without code for unwinding, calls compile in little over half the time. A screened run needs no stack trace. */
#undef RUNG_BEFORE
#undef RUNG_AFTER
#define RUNG_BEFORE __attribute__((no_instrument_function))
#ifdef __cplusplus
#define RUNG_AFTER noexcept
#else
#define RUNG_AFTER
#endif

#define RUNG_IS_SPENT (RUNG_IS_RUNNING && --RUNG->rung_fuel < 0)
#define for(...) for (__VA_ARGS__) if (RUNG_IS_SPENT) rung_out_of_steps(); else
#define while(...) while ((void)(RUNG_IS_SPENT && rung_out_of_steps()), (__VA_ARGS__))
#define goto if (RUNG_IS_SPENT) rung_out_of_steps(); else goto
