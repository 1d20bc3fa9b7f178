/* Reading and writing the messages of ../wire.ts: little-endian 32-bit numbers, and bytes that follow their length. */
#ifndef RUNG_WIRE_H
#define RUNG_WIRE_H

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

struct bytes {
  char *data;
  size_t length;
};

static inline void require(bool holds, const char *what) {
  if (holds) return;
  ssize_t written = write(STDERR_FILENO, what, strlen(what));
  _exit(written < 0 ? 2 : 1);
}

static inline char *take(struct bytes *message, size_t length) {
  require(length <= message->length, "short message");
  message->data += length;
  message->length -= length;
  return message->data - length;
}

static inline uint32_t take_number(struct bytes *message) {
  uint32_t number;
  memcpy(&number, take(message, sizeof number), sizeof number);
  return number;
}

/* A zero byte follows the data, so it can be used as a string. */
static inline struct bytes take_bytes(struct bytes *message) {
  size_t length = take_number(message);
  return (struct bytes){take(message, length + 1), length};
}

/* A list that a null pointer ends, and that the caller frees. */
static inline char **take_strings(struct bytes *message) {
  uint32_t count = take_number(message);
  char **strings = calloc(count + 1, sizeof *strings);
  require(strings, "calloc");
  for (uint32_t i = 0; i < count; i++) strings[i] = take_bytes(message).data;
  return strings;
}

static inline void write_all(int file, const void *data, size_t length) {
  for (size_t done = 0; done < length;) {
    ssize_t written = write(file, (const char *)data + done, length - done);
    require(written > 0, "write");
    done += written;
  }
}

/* The whole of a regular file, in memory that the caller frees. */
static inline struct bytes read_file(int file) {
  struct stat status;
  require(fstat(file, &status) == 0, "fstat");
  char *data = malloc(status.st_size + 1);
  ssize_t length = data ? pread(file, data, status.st_size, 0) : -1;
  require(length >= 0, "read");
  return (struct bytes){data, length};
}

static inline long now_ms(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

#endif
