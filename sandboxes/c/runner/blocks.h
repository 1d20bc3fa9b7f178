/* The arrays and heap blocks of a traced program, so that a probe reads nothing outside them. */
#include <stdbool.h>
#include <stddef.h>

/* What -ftrivial-auto-var-init=pattern fills an unset variable with. New heap blocks get it too. */
enum { UNSET_BYTE = 0xFE };
/* Filling more of a block would use memory that the program never touches. What lies beyond is never shown. */
enum { FILLED_BYTES = 1 << 20 };

struct block {
  const char *start;
  size_t bytes;
  bool is_freed;
};

/* The newest block that holds the address, or ends at it. NULL if none is known. */
const struct block *rung_block_at(const char *address);
void rung_note_array(const char *start, size_t bytes);
/* Forgets the arrays of a function that is returning. */
void rung_forget_stack_below(const char *frame);
/* Whether the bytes lie in a frame that is in use, or among the program's constants and globals. */
bool rung_is_live(const char *start, size_t bytes);
bool rung_is_constant(const char *start);
