/*
 * Makes random numbers start from RUNG_SEED, by the linker's --wrap. Without that variable all is as usual.
 * An engine of C++ is seeded in the program's own code, so the clocks that seed one start from it too.
 */
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <time.h>

/* Weak, because C has none of them. */
#define CXX __attribute__((weak))
#define DEVICE(prefix) prefix##_ZNSt13random_device9_M_getvalEv
#define SYSTEM_CLOCK(prefix) prefix##_ZNSt6chrono3_V212system_clock3nowEv
#define STEADY_CLOCK(prefix) prefix##_ZNSt6chrono3_V212steady_clock3nowEv

static const int64_t SECOND = 1000000000;

void __real_srand(unsigned), __real_srandom(unsigned), __real_srand48(long);
time_t __real_time(time_t *);
unsigned DEVICE(__real_)(void *) CXX;
int64_t SYSTEM_CLOCK(__real_)(void) CXX, STEADY_CLOCK(__real_)(void) CXX;

static bool is_seeded;
static unsigned seed;

/* After the screening harness has forked, and before the program's own constructors. */
__attribute__((constructor(102))) static void read_seed(void) {
  const char *text = getenv("RUNG_SEED");
  if (!text) return;
  is_seeded = true;
  seed = strtoll(text, NULL, 10);
  __real_srand(seed);
  __real_srand48(seed);
}

void __wrap_srand(unsigned own) { __real_srand(is_seeded ? seed : own); }
void __wrap_srandom(unsigned own) { __real_srandom(is_seeded ? seed : own); }
void __wrap_srand48(long own) { __real_srand48(is_seeded ? seed : own); }

/* Moves in whole seconds, so that a program that waits for the clock still ends. */
static int64_t seconds(void) {
  static int64_t start;
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  int64_t nanoseconds = now.tv_sec * SECOND + now.tv_nsec;
  if (!start) start = nanoseconds;
  return seed + (nanoseconds - start) / SECOND;
}

time_t __wrap_time(time_t *result) {
  time_t now = is_seeded ? seconds() : __real_time(NULL);
  if (result) *result = now;
  return now;
}

int64_t SYSTEM_CLOCK(__wrap_)(void) { return is_seeded ? seconds() * SECOND : SYSTEM_CLOCK(__real_)(); }
int64_t STEADY_CLOCK(__wrap_)(void) { return is_seeded ? seconds() * SECOND : STEADY_CLOCK(__real_)(); }

/* The seed itself comes first, so that an engine seeded from here agrees with one seeded from `time`. */
unsigned DEVICE(__wrap_)(void *device) {
  static unsigned state;
  static bool has_started;
  if (!is_seeded) return DEVICE(__real_)(device);
  if (has_started) return (unsigned)rand_r(&state) << 16 ^ rand_r(&state);
  has_started = true;
  return state = seed;
}
