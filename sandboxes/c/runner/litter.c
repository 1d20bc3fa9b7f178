/* Fills the stack and new heap blocks each with a given byte, to expose reads of what was never written. */
#include <malloc.h>
#include <stdlib.h>
#include <string.h>

enum { LITTERED_BYTES = 256 << 10 };

static __attribute__((noinline)) void litter_stack(int byte) {
  char below[LITTERED_BYTES];
  memset(below, byte, sizeof below);
  __asm__ volatile("" : : "r"(below) : "memory");
}

static int setting(const char *name) {
  const char *value = getenv(name);
  return value ? atoi(value) : 0;
}

__attribute__((constructor)) static void litter(void) {
  int byte = setting("RUNG_HEAP_LITTER");
  /* glibc fills new blocks with the complement. */
  if (byte) mallopt(M_PERTURB, ~byte & 0xff);
  litter_stack(setting("RUNG_STACK_LITTER"));
}
