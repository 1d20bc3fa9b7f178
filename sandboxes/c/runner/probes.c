/* Writes the log of a traced program, in the format of ../../tracing.ts. The file is mapped, so a crash loses none. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "blocks.h"
#include "probes.h"

enum { LOG_BYTES = 256 << 10, RECORD_BYTES = 512, TEXT_BYTES = 200, STRING_CHARS = 40, NAME_SLOTS = 256 };
static const size_t KIND_BYTES[] = {0, 1, 1, 2, 4, 8, 1, 2, 4, 8, sizeof(float), sizeof(double), sizeof(long double)};

static char *log_text, text[TEXT_BYTES];
static size_t log_length, text_length;
static long size = -1;
static int depth;

static void open_log(void) {
  int file = open("trace.log", O_RDWR | O_CREAT, 0600);
  if (file < 0 || ftruncate(file, LOG_BYTES + RECORD_BYTES) != 0) _exit(1);
  log_text = mmap(NULL, LOG_BYTES + RECORD_BYTES, PROT_WRITE, MAP_SHARED, file, 0);
  close(file);
}

static void record(const char *format, ...) {
  if (!log_text) open_log();
  va_list arguments;
  va_start(arguments, format);
  log_length += vsnprintf(log_text + log_length, RECORD_BYTES, format, arguments);
  va_end(arguments);
  if (log_length < LOG_BYTES) return;
  strcpy(log_text + log_length, "!\n");
  fflush(stdout);
  _exit(0);
}

static void add(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text + text_length, TEXT_BYTES - text_length, format, arguments);
  va_end(arguments);
  text_length = strlen(text);
}

static void clear(void) { text[text_length = 0] = '\0', size = -1; }

int rung_enter(void) { return ++depth; }

void rung_leave(int *frame) {
  depth = *frame - 1;
  /* gcc puts a function's arrays above its scalars. Its caller's frame begins at the address that it saved. */
  rung_forget_stack_below(*(char **)__builtin_frame_address(0));
}

/* Flushing shows what was printed before a crash. */
void rung_mark(char event, int site) {
  int saved = errno;
  if (__fpending(stdout)) fflush(stdout);
  record("%c%d %d %ld\n", event, site, depth, (long)lseek(STDOUT_FILENO, 0, SEEK_CUR));
  errno = saved;
}

static uint64_t hash(uint64_t seed, const char *letters) {
  while (*letters) seed = (seed ^ (unsigned char)*letters++) * 0x100000001b3;
  return seed;
}

void rung_variable(const char *name) {
  static uint64_t last[NAME_SLOTS];
  uint64_t key = hash(1, name), value = hash(key + size, text);
  if (last[key % NAME_SLOTS] != value) record("v%.100s %ld %s\n", name, size, text);
  last[key % NAME_SLOTS] = value;
  clear();
}

void rung_watched(int watch) {
  record("w%d %d %s\n", watch, depth, text);
  clear();
}

void rung_put(const char *piece) { add("%s", piece); }

void rung_set_size(size_t items) { size = items; }

int rung_is_unset(const volatile void *object, size_t bytes) {
  const volatile unsigned char *byte = object;
  for (size_t i = 0; i < bytes && i < sizeof(void *); i++) {
    if (byte[i] != UNSET_BYTE) return false;
  }
  return true;
}

static void put_letter(unsigned char letter, char quote) {
  const char *escaped = "\n\t\r\\", *found = letter ? strchr(escaped, letter) : NULL;
  if (found) add("\\%c", "ntr\\"[found - escaped]);
  else if (letter == quote) add("\\%c", quote);
  else if (letter == 0) add("\\0");
  else add(letter < ' ' || letter > '~' ? "\\x%02x" : "%c", letter);
}

void rung_put_string(const char *letters, size_t length) {
  add("\"");
  for (size_t i = 0; i < length && i < STRING_CHARS; i++) put_letter(letters[i], '"');
  add(length > STRING_CHARS ? "…\"" : "\"");
}

/* With the fewest digits that tell it from every other number of its type. */
static void put_real(double number, bool is_float) {
  char digits[40];
  for (int precision = 6; precision <= 17; precision++) {
    snprintf(digits, sizeof digits, "%.*g", precision, number);
    if ((is_float ? strtof(digits, NULL) : strtod(digits, NULL)) == number) break;
  }
  add(strpbrk(digits, ".ein") ? "%s" : "%s.0", digits);
}

static void put_scalar(const void *at, int kind) {
  /* A struct is left out, except as an item of a list. */
  if (kind == RUNG_OTHER) return add(text_length > 0 ? "{…}" : "");
  if (rung_is_unset(at, KIND_BYTES[kind])) return add("?");
    /* An unset item that was added to, as in `counts[i]++`, is still near the pattern. */
  if (kind == RUNG_I32 && *(uint32_t *)at >> 16 == (UNSET_BYTE << 8 | UNSET_BYTE)) return add("?");
  switch (kind) {
    case RUNG_BOOL: return add(*(char *)at ? "true" : "false");
        case RUNG_CHAR:
      /* This is what a char makes of EOF. */
      if (*(char *)at == -1) return add("-1");
      return add("'"), put_letter(*(char *)at, '\''), add("'");
    case RUNG_I16: return add("%d", *(int16_t *)at);
    case RUNG_I32: return add("%d", *(int32_t *)at);
    case RUNG_I64: return add("%ld", *(int64_t *)at);
    case RUNG_U8: return add("%u", *(uint8_t *)at);
    case RUNG_U16: return add("%u", *(uint16_t *)at);
    case RUNG_U32: return add("%u", *(uint32_t *)at);
    case RUNG_U64: return add("%lu", *(uint64_t *)at);
    case RUNG_FLOAT: return put_real(*(float *)at, true);
    case RUNG_DOUBLE: return put_real(*(double *)at, false);
    default: return put_real(*(long double *)at, false);
  }
}


static void put_letters(const char *letters, size_t room) {
  size_t length = 0;
  while (length < room && length <= STRING_CHARS && letters[length] && !rung_is_unset(letters + length, 1)) length++;
  bool has_end = length > STRING_CHARS || (length < room && !letters[length]);
  if (length > 0 || has_end) rung_put_string(letters, length);
  if (!has_end) add(length > 0 ? " (no \\0)" : "?");
}

static void put_items(const char *items, size_t bytes, int kind) {
  size_t step = KIND_BYTES[kind], count = bytes / step, shown = count < RUNG_ITEMS ? count : RUNG_ITEMS;
  size = count;
  if (kind == RUNG_CHAR) return put_letters(items, count);
  while (shown > 1 && rung_is_unset(items + (shown - 2) * step, step) && rung_is_unset(items + (shown - 1) * step, step))
    shown--;
  add("[");
  for (size_t i = 0; i < shown; i++) add(i ? ", " : ""), put_scalar(items + i * step, kind);
  add(shown < count ? ", …]" : "]");
}

static void put_pointer(const char *target, int kind) {
  if (!target) return add("NULL");
  const struct block *block = rung_block_at(target);
  size_t room = block ? block->start + block->bytes - target : 0;
  if (block && block->is_freed) add("freed");
  else if (kind != RUNG_OTHER && room >= KIND_BYTES[kind]) put_items(target, room, kind);
  else if (kind == RUNG_CHAR && rung_is_constant(target)) put_letters(target, SIZE_MAX);
  else add("not NULL");
}

void rung_put_object(const volatile void *object, size_t bytes, int kind, int shape) {
  const char *at = (const char *)object;
  int saved = errno;
  if (shape == RUNG_SCALAR) put_scalar(at, kind);
  else if (shape == RUNG_POINTER) rung_is_unset(at, bytes) ? add("?") : put_pointer(*(char **)at, kind);
  else {
    rung_note_array(at, bytes);
    if (kind != RUNG_OTHER) put_items(at, bytes, kind);
  }
  errno = saved;
}

static int unless_outside(bool is_inside) {
  if (!is_inside) add("?");
  return is_inside;
}

int rung_has_index(long index, size_t items) { return unless_outside((size_t)index < items); }

int rung_has_memory(const volatile void *pointer, long index, size_t item_bytes) {
  const char *base = (const char *)pointer, *item = base + index * item_bytes;
  if (!base || rung_is_unset(&pointer, sizeof pointer)) return unless_outside(false);
  const struct block *block = rung_block_at(base);
  /* A pointer to the end of one array may as well point to the variable that follows it. */
  if (block && (index != 0 || base < block->start + block->bytes || !rung_is_live(base, item_bytes)))
    return unless_outside(!block->is_freed && item >= block->start && item <= block->start + block->bytes - item_bytes) &&
           item - block->start < FILLED_BYTES;
  if (rung_is_constant(base)) return item_bytes == 1 && (size_t)index <= strlen(base);
  return index == 0 && rung_is_live(base, item_bytes);
}
