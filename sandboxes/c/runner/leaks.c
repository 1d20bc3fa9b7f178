/*
 * Finds a heap block that the student's functions allocated, and that nothing points to when the program ends. It
 * writes where the oldest was allocated to a file, which ../leaks.ts reads. Whatever looks like a pointer counts as one,
 * so a leak can be missed but not imagined.
 */
#define _GNU_SOURCE
#include <execinfo.h>
#include <fcntl.h>
#include <link.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* Unwinding is slow, so later blocks get no place. */
enum { FRAMES = 24, PLACED_BLOCKS = 20000, BUCKETS = 1 << 16 };
/* The C library's pointers to the next chunk would otherwise lie in the end of a block. */
enum { PADDING = 16 };

extern void *__libc_stack_end;
void *__libc_calloc(size_t, size_t), *__libc_realloc(void *, size_t);
void __libc_free(void *);
_Noreturn void __real_exit(int);

struct block {
  /* In its bucket, and then among those that are still to be scanned. */
  struct block *next;
  char *start;
  size_t bytes, serial;
  /* The library or the test allocated it, or the test was given it. */
  bool is_foreign, is_given, is_reached;
  int frame_count;
  void *frames[];
};

static struct block *buckets[BUCKETS], **sorted, *unscanned;
static size_t allocated, count;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
/* Of calls of the student's functions. */
static __thread int depth;
static __thread bool is_unwinding;
static pid_t first_process;
static bool was_call;
/* Where the live stack began, if the program ended by calling exit. */
static char *exit_frame;

static struct block **slot_of(const void *start) {
  struct block **slot = &buckets[(uintptr_t)start / 16 % BUCKETS];
  while (*slot && (*slot)->start != start) slot = &(*slot)->next;
  return slot;
}

static void *note(void *start, size_t bytes) {
  if (!start) return NULL;
  bool is_own = depth > 0 && !is_unwinding, is_placed = is_own && allocated < PLACED_BLOCKS;
  struct block *block = __libc_calloc(1, sizeof *block + is_placed * FRAMES * sizeof(void *));
  if (!block) return start;
  *block = (struct block){.start = start, .bytes = bytes, .is_foreign = !is_own};
  if (is_placed) {
    is_unwinding = true;
    block->frame_count = backtrace(block->frames, FRAMES);
    is_unwinding = false;
  }
  pthread_mutex_lock(&lock);
  block->serial = allocated++;
  *slot_of(start) = block;
  count++;
  pthread_mutex_unlock(&lock);
  return start;
}

static void forget(void *start) {
  pthread_mutex_lock(&lock);
  struct block **slot = slot_of(start), *block = *slot;
  if (block) *slot = block->next, count--;
  pthread_mutex_unlock(&lock);
  __libc_free(block);
}

/* These stand in for the C library's own. Blocks start as zeros, so that they hold no old pointer. */
void *malloc(size_t bytes) { return bytes > PTRDIFF_MAX ? NULL : note(__libc_calloc(1, bytes + PADDING), bytes); }

void *calloc(size_t items, size_t bytes) { return __builtin_mul_overflow(items, bytes, &bytes) ? NULL : malloc(bytes); }

void free(void *start) { forget(start), __libc_free(start); }

void *realloc(void *old, size_t bytes) {
  if (old && bytes == 0) return free(old), NULL;
  void *moved = bytes > PTRDIFF_MAX ? NULL : __libc_realloc(old, bytes + PADDING);
  if (moved) forget(old);
  return note(moved, bytes);
}

static void give(void *const *from, void *const *to) {
  pthread_mutex_lock(&lock);
  for (; from < to; from++) {
    struct block *block = *slot_of(*from);
    if (block) block->is_given = true;
  }
  pthread_mutex_unlock(&lock);
}

void __cyg_profile_func_enter(void *function, void *caller) { (void)function, (void)caller, depth++; }

/* Unoptimised code holds the value that it is about to return in a register that a callee must save. */
void __cyg_profile_func_exit(void *function, void *caller) {
  (void)function, (void)caller;
  jmp_buf registers = {0};
  if (--depth == 0 && setjmp(registers) == 0) give((void **)registers, (void **)(&registers[0].__jmpbuf + 1));
}

/* What a call was given, or holds in its variables, is the test's to free. */
void rung_end_call(int keeps_variables) {
  was_call = true;
  void **frame = __builtin_frame_address(0);
  if (keeps_variables) give(frame + 2, (void **)*(void **)*frame);
}

void __wrap_exit(int status) {
  exit_frame = __builtin_frame_address(0);
  __real_exit(status);
}

static void reach(struct block *block) {
  if (block->is_reached) return;
  block->is_reached = true;
  block->next = unscanned;
  unscanned = block;
}

static int by_start(const void *a, const void *b) {
  const struct block *const *first = a, *const *second = b;
  return ((*first)->start > (*second)->start) - ((*first)->start < (*second)->start);
}

static int holds(const void *address, const void *item) {
  const struct block *block = *(struct block *const *)item;
  return (const char *)address < block->start ? -1 : (const char *)address > block->start + block->bytes;
}

static void scan(const char *start, size_t bytes) {
  void *const *word = (void *const *)(start + -(uintptr_t)start % sizeof(void *));
  for (; (const char *)(word + 1) <= start + bytes; word++) {
    struct block **found = *word ? bsearch(*word, sorted, count, sizeof *sorted, holds) : NULL;
    if (found) reach(*found);
  }
}

static int scan_globals(struct dl_phdr_info *object, size_t size, void *data) {
  (void)size, (void)data;
  for (const ElfW(Phdr) *part = object->dlpi_phdr; part < object->dlpi_phdr + object->dlpi_phnum; part++) {
    if (part->p_type == PT_LOAD && (part->p_flags & PF_W)) scan((char *)object->dlpi_addr + part->p_vaddr, part->p_memsz);
    if (part->p_type == PT_TLS && object->dlpi_tls_data) scan(object->dlpi_tls_data, part->p_memsz);
  }
  return 0;
}

/* Takes the blocks out of their buckets, so nothing may be allocated afterwards but by the library's own hand. */
static const struct block *oldest_lost(void) {
  sorted = __libc_calloc(count + 1, sizeof *sorted);
  if (!sorted) return NULL;
  size_t taken = 0;
  for (size_t i = 0; i < BUCKETS; buckets[i++] = NULL) {
    for (struct block *block = buckets[i]; block; block = block->next) sorted[taken++] = block;
  }
  qsort(sorted, taken, sizeof *sorted, by_start);
  count = taken;
  for (size_t i = 0; i < count; i++) {
    if (sorted[i]->is_foreign || (was_call && sorted[i]->is_given)) reach(sorted[i]);
  }
  dl_iterate_phdr(scan_globals, NULL);
  if (exit_frame) scan(exit_frame, (char *)__libc_stack_end - exit_frame);
  while (unscanned) {
    struct block *block = unscanned;
    unscanned = block->next;
    scan(block->start, block->bytes);
  }
  const struct block *oldest = NULL;
  for (size_t i = 0; i < count; i++) {
    if (!sorted[i]->is_reached && (!oldest || sorted[i]->serial < oldest->serial)) oldest = sorted[i];
  }
  return oldest;
}

__attribute__((constructor(101))) static void start(void) { first_process = getpid(); }

/* The last to run, after the program's own exit handlers and destructors. */
__attribute__((destructor(101))) static void report(void) {
  const struct block *lost = getpid() == first_process ? oldest_lost() : NULL;
  if (!lost) return;
  int file = open("/tmp/rung@leak", O_WRONLY | O_CREAT, 0600);
  /* A return address may belong to the line after the call. */
  for (int i = 0; i < lost->frame_count; i++) dprintf(file, "%p\n", (char *)lost->frames[i] - 1);
}
