/* Runs a program many times in one process, with its own stack, streams and globals put back each time. */
#define _GNU_SOURCE
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdio_ext.h>
#include <sys/time.h>
#include <ucontext.h>

#include "screen.h"

enum { STACK_BYTES = 8 << 20, SIGNAL_STACK_BYTES = 64 << 10, MIN_BUFFER_BYTES = 128 };
/* Room above main's frame, as a real stack has, and the part of the stack that is refilled for each run. */
enum { HEADROOM_BYTES = 4 << 10, REFILLED_BYTES = 16 << 10 };
/* Beyond the reach of any 32-bit index into another region. */
static const uintptr_t STACK_ADDRESS = 0x100000000000;

/* A stretch of the program's globals, and what it held at the start. Null stands for zeros. */
struct stretch {
  char *start, *saved;
  size_t length;
};

static struct stretch *stretches;
static size_t stretch_count;
static char *stack;
static ucontext_t harness, program;
static entry program_start;
static struct bytes given;
static size_t read_position, output_capacity;
static FILE *input_stream, *output_stream;
static struct result result;
static volatile unsigned long runs;
static volatile bool running;

bool is_in_process(void) {
  return stack != NULL;
}

_Noreturn void end_run(enum ending ending) {
  result.ending = ending;
  setcontext(&harness);
  _exit(1);
}

static ssize_t read_input(void *cookie, char *buffer, size_t size) {
  (void)cookie;
  if (size > given.length - read_position) size = given.length - read_position;
  memcpy(buffer, given.data + read_position, size);
  read_position += size;
  return size;
}

/* fflush(stdin) seeks back over what was read ahead. */
static int seek_input(void *cookie, off64_t *offset, int whence) {
  (void)cookie;
  *offset += whence == SEEK_CUR ? read_position : whence == SEEK_END ? given.length : 0;
  if (*offset < 0 || (size_t)*offset > given.length) return -1;
  read_position = *offset;
  return 0;
}

static ssize_t write_output(void *cookie, const char *data, size_t size) {
  (void)cookie;
  size_t room = output_capacity - result.output.length, kept = size < room ? size : room;
  memcpy(result.output.data + result.output.length, data, kept);
  result.output.length += kept;
  if (kept < size) end_run(TOO_MUCH_OUTPUT);
  return size;
}

static FILE *open_stream(const char *mode, cookie_io_functions_t functions, size_t buffer_bytes) {
  FILE *stream = fopencookie(NULL, mode, functions);
  require(stream && setvbuf(stream, malloc(buffer_bytes), _IOFBF, buffer_bytes) == 0, "stream");
  __fsetlocking(stream, FSETLOCKING_BYCALLER);
  return stream;
}

static bool is_zero(const char *start, size_t length) {
  return start[0] == 0 && memcmp(start, start + 1, length - 1) == 0;
}

static void save_globals(struct globals globals) {
  /* Overruns into the rest of the last page go unpunished, so that is put back too. */
  char *start = globals.start, *end = globals.end + -(uintptr_t)globals.end % PAGE;
  stretches = calloc((end - start) / PAGE + 2, sizeof *stretches);
  require(stretches, "calloc");
  for (size_t length; start < end; start += length) {
    length = PAGE - (uintptr_t)start % PAGE;
    /* Pages that are handed back must be anonymous. Those up to the end of .data would return as the file has them. */
    bool is_blank = start >= globals.data_end + getpagesize() && is_zero(start, length);
    char *saved = is_blank ? NULL : memcpy(malloc(length), start, length);
    if (!saved && stretch_count > 0 && !stretches[stretch_count - 1].saved) stretches[stretch_count - 1].length += length;
    else stretches[stretch_count++] = (struct stretch){start, saved, length};
  }
}

static void restore_globals(void) {
  for (struct stretch *stretch = stretches; stretch < stretches + stretch_count; stretch++) {
    if (stretch->saved) memcpy(stretch->start, stretch->saved, stretch->length);
    else clear_memory(stretch->start, stretch->length);
  }
}

/*
 * The program's memory is far from everything else, so a bad address leaves the process sound: the functions that it
 * may have been inside are all resettable. Any other signal means that libc found damage, or that control was lost.
 */
static void on_fault(int signal) {
  if (!running) _exit(1);
  result.spoiled = signal != SIGSEGV && signal != SIGFPE;
  end_run(CRASHED);
}

/* A run that spans two ticks has used at least one period of CPU. */
static void on_tick(int signal) {
  static unsigned long seen;
  (void)signal;
  if (running && seen == runs) {
    result.spoiled = true;
    end_run(OUT_OF_TIME);
  }
  seen = runs;
}

static void catch_signals(long cpu_ms) {
  sigaltstack(&(stack_t){.ss_sp = map_memory(0, SIGNAL_STACK_BYTES, MAP_PRIVATE), .ss_size = SIGNAL_STACK_BYTES}, NULL);
  const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP};
  struct sigaction action = {.sa_handler = on_fault, .sa_flags = SA_ONSTACK};
  for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) sigaction(faults[i], &action, NULL);
  action.sa_handler = on_tick;
  sigaction(SIGPROF, &action, NULL);
  struct timeval period = {cpu_ms / 1000, cpu_ms % 1000 * 1000};
  setitimer(ITIMER_PROF, &(struct itimerval){period, period}, NULL);
}

void prepare_process(struct globals globals, size_t output_limit, long cpu_ms) {
  stack = map_memory(STACK_ADDRESS, STACK_BYTES, MAP_PRIVATE);
  output_capacity = output_limit;
  result.output.data = map_memory(0, output_limit + 1, MAP_PRIVATE);
  /* A buffer no larger than the limit stops an endless printer early. */
  size_t buffer_bytes = output_limit < PAGE ? output_limit + MIN_BUFFER_BYTES : PAGE;
  stdin = input_stream = open_stream("r", (cookie_io_functions_t){.read = read_input, .seek = seek_input}, PAGE);
  stdout = output_stream = open_stream("w", (cookie_io_functions_t){.write = write_output}, buffer_bytes);
  prepare_heap();
  save_globals(globals);
  catch_signals(cpu_ms);
  getcontext(&program);
}

EXPORTED _Noreturn void __wrap_exit(int status) {
  if (!is_in_process()) exit(status);
  fflush(output_stream);
  end_run(status & 0xff ? CRASHED : FINISHED);
}

static void start_program(void) {
  errno = 0;
  __wrap_exit(rung_start_program(program_start));
}

static void reset_stream(FILE *stream) {
  __fpurge(stream);
  clearerr(stream);
}

struct result run_in_process(entry start, struct bytes input) {
  program_start = start;
  given = input;
  read_position = result.output.length = 0;
  memset(stack + STACK_BYTES - REFILLED_BYTES, PATTERN, REFILLED_BYTES);
  program.uc_stack = (stack_t){.ss_sp = stack, .ss_size = STACK_BYTES - HEADROOM_BYTES};
  makecontext(&program, start_program, 0);
  runs++;
  running = true;
  swapcontext(&harness, &program);
  running = false;
  /* Done now, so that if the run has wrecked something it is this run that dies of it. */
  restore_globals();
  reset_heap();
  reset_stream(input_stream);
  reset_stream(output_stream);
  return result;
}
