#include "blocks.h"

#include <string.h>

/* The oldest is forgotten, and what it holds is then left out of the trace. */
enum { MAX_BLOCKS = 512 };


extern char __executable_start[], __data_start[], _end[];
extern void *__libc_stack_end;
void *__libc_malloc(size_t), *__libc_calloc(size_t, size_t), *__libc_realloc(void *, size_t);
void __libc_free(void *);

static struct block blocks[MAX_BLOCKS];
static size_t noted;

static struct block *find(const char *address) {
  struct block *ending_there = NULL;
  for (size_t age = 1; age <= noted && age <= MAX_BLOCKS; age++) {
    struct block *block = &blocks[(noted - age) % MAX_BLOCKS];
    if (!block->start || address < block->start) continue;
    if (address < block->start + block->bytes) return block;
    if (address == block->start + block->bytes && !ending_there) ending_there = block;
  }
  return ending_there;
}

static void *note(const void *start, size_t bytes) {
  if (start) blocks[noted++ % MAX_BLOCKS] = (struct block){start, bytes, false};
  return (void *)start;
}

const struct block *rung_block_at(const char *address) { return find(address); }

/* An array in a struct on the heap, or a row of a table, already lies in a block. */
void rung_note_array(const char *start, size_t bytes) {
  const struct block *known = find(start);
  if (!known || start + bytes > known->start + known->bytes) note(start, bytes);
}

void rung_forget_stack_below(const char *frame) {
  const char *top = __builtin_frame_address(0);
  for (size_t i = 0; i < noted && i < MAX_BLOCKS; i++) {
    if (blocks[i].start > top && blocks[i].start < frame) blocks[i].start = NULL;
  }
}

bool rung_is_constant(const char *start) { return start >= __executable_start && start < __data_start; }

bool rung_is_live(const char *start, size_t bytes) {
  const char *top = __builtin_frame_address(0), *bottom = __libc_stack_end;
  return (start > top && start < bottom - bytes) || (start >= __data_start && start <= _end - bytes);
}

static void *fill(char *start, size_t from, size_t bytes) {
  size_t end = bytes < FILLED_BYTES ? bytes : FILLED_BYTES;
  if (start && from < end) memset(start + from, UNSET_BYTE, end - from);
  return note(start, bytes);
}

/* These stand in for the C library's own, also where the library or `new` calls them. */
void *malloc(size_t bytes) { return fill(__libc_malloc(bytes), 0, bytes); }

void *calloc(size_t count, size_t bytes) { return note(__libc_calloc(count, bytes), count * bytes); }

void *realloc(void *old, size_t bytes) {
  struct block *block = old ? find(old) : NULL;
  size_t kept = block ? block->bytes : old ? bytes : 0;
  char *moved = __libc_realloc(old, bytes);
  if (block && moved) block->is_freed = true;
  return fill(moved, kept, bytes);
}

void free(void *start) {
  struct block *block = start ? find(start) : NULL;
  if (block && block->start == start) block->is_freed = true;
  __libc_free(start);
}
