/* Fills the stack and new heap blocks with the byte RUNG_LITTER, to expose reads of what was never written. */
#include <malloc.h>
#include <stdlib.h>
#include <string.h>

enum { LITTERED_BYTES = 256 << 10 };

static __attribute__((noinline)) void litter_stack(int byte) {
  char below[LITTERED_BYTES];
  memset(below, byte, sizeof below);
  __asm__ volatile("" : : "r"(below) : "memory");
}

__attribute__((constructor)) static void litter(void) {
  const char *setting = getenv("RUNG_LITTER");
  int byte = setting ? atoi(setting) : 0;
  /* glibc fills new blocks with the complement. */
  if (byte) mallopt(M_PERTURB, ~byte & 0xff);
  litter_stack(byte);
}
