/* The program's malloc, by the linker's --wrap. Overruns damage nothing of libc's, and leaks end with the run. */
#define _GNU_SOURCE
#include "screen.h"

enum { HEAP_BYTES = 192 << 20, LIVE = 0x4c495645, ALIGNMENT = 16 };
/* Above this it is cheaper to hand pages back than to write to them. */
enum { LARGE_BYTES = 128 << 10 };
/* Beyond the reach of any 32-bit index into another region. */
static const uintptr_t HEAP_ADDRESS = 0x200000000000;

struct header {
  size_t size, state;
};

static char *heap, *top, *high_water;

void prepare_heap(void) {
  heap = top = high_water = map_memory(HEAP_ADDRESS, HEAP_BYTES + PAGE, MAP_PRIVATE);
}

void clear_memory(char *start, size_t length) {
  if (length >= LARGE_BYTES) {
    size_t page = getpagesize(), head = -(uintptr_t)start % page, whole = (length - head) / page * page;
    memset(start, 0, head);
    madvise(start + head, whole, MADV_DONTNEED);
    start += head + whole;
    length -= head + whole;
  }
  memset(start, 0, length);
}

void reset_heap(void) {
  /* The extra page is for what was written past the last block. */
  if (high_water > heap) clear_memory(heap, high_water - heap + PAGE);
  top = high_water = heap;
}

static bool owns(const void *block) {
  return heap && (const char *)block >= heap && (const char *)block < heap + HEAP_BYTES;
}

/* Leaves at least the slack that glibc does, so that an overrun which is harmless there is harmless here. */
static char *end_of(void *block, size_t size) {
  return (char *)block + (size + 2 * ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

static void *claim(char *block, size_t size) {
  if (size > HEAP_BYTES) return NULL;
  /* Blocks that add up to more would take a real run near its limit. Ended so, the run is charged for the time. */
  if (end_of(block, size) > heap + HEAP_BYTES) end_run(OUT_OF_TIME);
  ((struct header *)block)[-1] = (struct header){size, LIVE};
  top = end_of(block, size);
  if (top > high_water) high_water = top;
  return block;
}

static struct header *header_of(void *block) {
  struct header *header = (struct header *)block - 1;
  if (header->state != LIVE) end_run(CRASHED);
  return header;
}

EXPORTED void *__wrap_malloc(size_t size) {
  if (!heap) return malloc(size);
  void *block = claim(top + sizeof(struct header), size);
  if (block && size < LARGE_BYTES) memset(block, PATTERN, size);
  return block;
}

EXPORTED void *__wrap_calloc(size_t count, size_t size) {
  if (!heap) return calloc(count, size);
  if (__builtin_mul_overflow(count, size, &size)) return NULL;
  void *block = claim(top + sizeof(struct header), size);
  if (block) clear_memory(block, size);
  return block;
}

EXPORTED void __wrap_free(void *block) {
  if (!owns(block)) {
    free(block);
    return;
  }
  struct header *header = header_of(block);
  header->state = 0;
  if (end_of(block, header->size) == top) top = (char *)header;
}

EXPORTED void *__wrap_realloc(void *block, size_t size) {
  if (!block) return __wrap_malloc(size);
  if (!owns(block)) return realloc(block, size);
  size_t old_size = header_of(block)->size;
  if (end_of(block, old_size) == top) return claim(block, size);
  void *moved = __wrap_malloc(size);
  if (!moved) return NULL;
  memcpy(moved, block, old_size < size ? old_size : size);
  __wrap_free(block);
  return moved;
}

/* libc's own heap would otherwise begin where the program's globals end. With the break blocked, it uses mmap. */
__attribute__((constructor)) static void block_break(void) {
  uintptr_t page = getpagesize(), end = ((uintptr_t)sbrk(0) + page - 1) / page * page;
  mmap((void *)end, page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0);
}
