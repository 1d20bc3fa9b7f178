/*
 * What the screening harness shares with an instrumented program. It lies at a fixed address, far from any array
 * that the program might overrun, and is the cheapest thing to reach from unoptimised code.
 */
#ifndef RUNG_CONTROL_H
#define RUNG_CONTROL_H

#define RUNG_SITES 32768

struct rung_control {
  long rung_fuel;
  int rung_unit;
  int rung_call;
  int rung_selectors[RUNG_SITES];
  char rung_covered[RUNG_SITES];
};

#define RUNG_ADDRESS 0x200000
#define RUNG ((struct rung_control *)RUNG_ADDRESS)

/* False while the compiler works out a constant, for which a constexpr function is left as it was written. */
#if defined __cplusplus && __GNUC__ >= 9
#define RUNG_IS_RUNNING (!__builtin_is_constant_evaluated())
#else
#define RUNG_IS_RUNNING 1
#endif

#endif
