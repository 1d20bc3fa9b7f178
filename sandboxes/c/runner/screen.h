/* The parts of the screening harness, a library that is loaded into each instrumented program. */
#ifndef RUNG_SCREEN_H
#define RUNG_SCREEN_H

#include <sys/mman.h>

#include "control.h"
#include "wire.h"

#define EXPORTED __attribute__((visibility("default")))

/* The byte that gcc's -ftrivial-auto-var-init=pattern uses. */
enum { PATTERN = 0xfe, PAGE = 4096 };
/* In the order of ENDINGS in ../harness.ts. */
enum ending { FINISHED, CRASHED, OUT_OF_TIME, TOO_MUCH_OUTPUT };

typedef int (*entry)(int, char **);

struct globals {
  char *start, *data_end, *end;
};

struct result {
  enum ending ending;
  struct bytes output;
  /* The process may be damaged, and must not be used for another run. */
  bool spoiled;
};

struct imports {
  /* Where their addresses are kept. The program's globals follow, so an overrun can reach it. */
  char *table;
  /* Whether the effects of all of them can be undone. */
  bool resettable;
};

/* What an input has besides its text. */
struct surroundings {
  char **argv;
  /* Empty if there is none. */
  char *seed;
  /* A path and a text for each. */
  char **files;
  /* For each file that is looked at: its path, what goes before its text, and what stands for it if it is missing. */
  char **written;
  bool shows_status, needs_isolation;
};

/* screen.c: calls the program with the arguments of the run in hand. */
EXPORTED int rung_start_program(entry start);

/* surroundings.c */
struct surroundings take_surroundings(struct bytes *request);
void lay_files(const struct surroundings *);
void write_outcome(const struct surroundings *, int status);

/* imports.c */
struct imports bind_imports(void);

/* inprocess.c: many runs in one process. */
void prepare_process(struct globals globals, size_t output_limit, long cpu_ms);
struct result run_in_process(entry start, struct bytes input);
bool is_in_process(void);
_Noreturn void end_run(enum ending ending);

/* heap.c: the program's allocations, which are undone between runs. */
void prepare_heap(void);
void reset_heap(void);
void clear_memory(char *start, size_t length);

static inline void *map_memory(uintptr_t near, size_t length, int sharing) {
  void *memory = mmap((void *)near, length, PROT_READ | PROT_WRITE, sharing | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  require(memory != MAP_FAILED, "mmap");
  return memory;
}

#endif
