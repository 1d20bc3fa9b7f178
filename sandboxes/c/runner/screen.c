/*
 * The screening harness. It takes a program over before main, reads candidates and inputs from standard input, and
 * writes how each run ended to standard output. The formats are in ../harness.ts.
 *
 * Runs happen in a child, many to a process where that is safe and otherwise one each. Results are in shared memory,
 * so when a child dies the run in hand is blamed and the next child carries on.
 */
#define _GNU_SOURCE
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>

#include "screen.h"

/* The reply ends early once its distinct outputs fill this much, and Rung asks again for the rest. */
enum { OUTPUT_BYTES = 16 << 20 };
/* Bounds what a child can leak through libc. */
enum { RUNS_PER_CHILD = 20000 };
/* How an isolated run says that it is out of steps. A program that raises it only fails its own run. */
enum { STEP_SIGNAL = SIGVTALRM };

struct input {
  uint32_t steps, call;
  struct bytes text;
  struct surroundings surroundings;
};

struct candidate {
  uint32_t unit, pair_count;
  struct bytes pairs;
};

struct record {
  uint32_t ending, steps, output_start, output_length;
};

static uint32_t output_limit, budget_ms, cpu_ms, wall_ms, probe_count, input_count, candidate_count;
static struct input *inputs;
static struct candidate *candidates;
static long deadline;
static bool needs_isolation;

static struct progress {
  uint32_t runs, output_bytes;
} *progress;
static struct record *records;
static char *outputs;
/* Open addressing. Each entry is one more than the number of the first run with some output. */
static uint32_t *first_runs;
static size_t table_size;

static void read_request(void) {
  struct bytes request = read_file(STDIN_FILENO);
  uint32_t *numbers[] = {&output_limit, &budget_ms, &cpu_ms, &wall_ms, &probe_count, &input_count, &candidate_count};
  for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) *numbers[i] = take_number(&request);
  inputs = calloc(input_count, sizeof *inputs);
  candidates = calloc(candidate_count, sizeof *candidates);
  require(inputs && candidates && probe_count <= RUNG_SITES, "request");
  for (struct input *input = inputs; input < inputs + input_count; input++) {
    input->steps = take_number(&request);
    input->call = take_number(&request);
    input->text = take_bytes(&request);
    input->surroundings = take_surroundings(&request);
    needs_isolation |= input->surroundings.needs_isolation;
  }
  for (struct candidate *candidate = candidates; candidate < candidates + candidate_count; candidate++) {
    candidate->unit = take_number(&request);
    candidate->pair_count = take_number(&request);
    candidate->pairs.length = candidate->pair_count * 2 * sizeof(uint32_t);
    candidate->pairs.data = take(&request, candidate->pairs.length);
  }
  deadline = now_ms() + budget_ms;
}

static void share_memory(void) {
  size_t runs = (size_t)input_count * candidate_count;
  table_size = 2 * runs + 1;
  require(map_memory(RUNG_ADDRESS, sizeof *RUNG, MAP_SHARED) == RUNG, "control page");
  progress = map_memory(0, sizeof *progress, MAP_SHARED);
  records = map_memory(0, (runs + 1) * sizeof *records, MAP_SHARED);
  first_runs = map_memory(0, table_size * sizeof *first_runs, MAP_SHARED);
  outputs = map_memory(0, OUTPUT_BYTES + (size_t)input_count * (output_limit + probe_count), MAP_SHARED);
}

static bool has_work(void) {
  if (progress->runs % input_count != 0) return true;
  return progress->runs / input_count < candidate_count && progress->output_bytes < OUTPUT_BYTES && now_ms() < deadline;
}

static void set_selectors(bool on) {
  struct bytes pairs = candidates[progress->runs / input_count].pairs;
  while (pairs.length > 0) {
    uint32_t site = take_number(&pairs), value = take_number(&pairs);
    RUNG->rung_selectors[site % RUNG_SITES] = on ? value : 0;
  }
}

static const struct input *begin_run(void) {
  const struct input *input = &inputs[progress->runs % input_count];
  RUNG->rung_unit = candidates[progress->runs / input_count].unit;
  RUNG->rung_call = input->call;
  RUNG->rung_fuel = input->steps;
  memset(RUNG->rung_covered, 0, probe_count);
  set_selectors(true);
  return input;
}

/* Where this output is in the reply. Most outputs repeat, and each is sent once. */
static uint32_t intern(struct bytes output) {
  uint64_t hash = 0xcbf29ce484222325;
  for (size_t i = 0; i < output.length; i++) hash = (hash ^ (unsigned char)output.data[i]) * 0x100000001b3;
  size_t slot = hash % table_size;
  for (; first_runs[slot]; slot = (slot + 1) % table_size) {
    const struct record *seen = &records[first_runs[slot] - 1];
    if (seen->output_length == output.length && memcmp(outputs + seen->output_start, output.data, output.length) == 0)
      return seen->output_start;
  }
  first_runs[slot] = progress->runs + 1;
  memcpy(outputs + progress->output_bytes, output.data, output.length);
  progress->output_bytes += output.length;
  return progress->output_bytes - output.length;
}

static void record_run(enum ending ending, struct bytes output) {
  if (probe_count > 0) output = (struct bytes){RUNG->rung_covered, probe_count};
  uint32_t steps = inputs[progress->runs % input_count].steps - (RUNG->rung_fuel > 0 ? RUNG->rung_fuel : 0);
  records[progress->runs] = (struct record){ending, steps, intern(output), output.length};
  set_selectors(false);
  progress->runs++;
}

EXPORTED int rung_out_of_steps(void) {
  fflush(stdout);
  if (is_in_process()) end_run(OUT_OF_TIME);
  raise(STEP_SIGNAL);
  _exit(1);
}

EXPORTED void __cyg_profile_func_enter(void *function, void *caller) {
  (void)function, (void)caller;
  if (--RUNG->rung_fuel < 0) rung_out_of_steps();
}

EXPORTED int rung_start_program(entry start) {
  char **argv = inputs[progress->runs % input_count].surroundings.argv;
  int argc = 0;
  while (argv[argc]) argc++;
  return start(argc, argv);
}

static pid_t start_child(void) {
  pid_t child = fork();
  require(child >= 0, "fork");
  if (child == 0) setpgid(0, 0);
  return child;
}

static int finish_child(pid_t child) {
  int status;
  require(waitpid(child, &status, 0) == child, "waitpid");
  kill(-child, SIGKILL);
  return status;
}

static void screen_in_process(const entry *entries, struct globals globals) {
  /* Stays set unless the child leaves between two runs. */
  volatile bool *died = map_memory(0, sizeof *died, MAP_SHARED);
  while (has_work()) {
    *died = true;
    pid_t child = start_child();
    if (child == 0) {
      prepare_process(globals, output_limit, cpu_ms);
      struct result result = {0};
      for (int runs = 0; runs < RUNS_PER_CHILD && !result.spoiled && has_work(); runs++) {
        const struct input *input = begin_run();
        result = run_in_process(entries[RUNG->rung_unit], input->text);
        record_run(result.ending, result.output);
      }
      *died = false;
      _exit(0);
    }
    finish_child(child);
    if (*died && progress->runs / input_count < candidate_count) record_run(CRASHED, (struct bytes){"", 0});
  }
}

static void redirect(int stream) {
  int file = open("/tmp", O_TMPFILE | O_RDWR, 0600);
  require(file >= 0 && dup2(file, stream) == stream, "stream");
  close(file);
}

static void refill(int stream, struct bytes content) {
  require(ftruncate(stream, 0) == 0 && pwrite(stream, content.data, content.length, 0) >= 0, "stream");
  lseek(stream, 0, SEEK_SET);
}

static void set_timer(int timer, long ms) {
  setitimer(timer, &(struct itimerval){.it_value = {ms / 1000, ms % 1000 * 1000}}, NULL);
}

static enum ending ending_of(int status, bool allows_any_status) {
  if (WIFEXITED(status)) return allows_any_status || WEXITSTATUS(status) == 0 ? FINISHED : CRASHED;
  int signal = WTERMSIG(status);
  return signal == STEP_SIGNAL || signal == SIGPROF || signal == SIGALRM ? OUT_OF_TIME : CRASHED;
}

/* Returns true in each child, which goes on to run as any program does, and false in the parent at the end. */
static bool screen_in_isolation(void) {
  redirect(STDIN_FILENO);
  redirect(STDOUT_FILENO);
  char *text = map_memory(0, output_limit + 1, MAP_PRIVATE);
  while (has_work()) {
    const struct input *input = begin_run();
    const struct surroundings *surroundings = &input->surroundings;
    lay_files(surroundings);
    refill(STDIN_FILENO, input->text);
    refill(STDOUT_FILENO, (struct bytes){"", 0});
    pid_t child = start_child();
    if (child == 0) {
      /* The limit also holds for files that the program writes for itself, so it is not tight. */
      rlim_t file_bytes = output_limit + 16 * PAGE;
      setrlimit(RLIMIT_FSIZE, &(struct rlimit){file_bytes, file_bytes});
      if (*surroundings->seed) setenv("RUNG_SEED", surroundings->seed, 1);
      set_timer(ITIMER_PROF, cpu_ms);
      set_timer(ITIMER_REAL, wall_ms);
      return true;
    }
    int status = finish_child(child);
    enum ending ending = ending_of(status, surroundings->shows_status);
    if (ending == FINISHED) write_outcome(surroundings, WEXITSTATUS(status));
    ssize_t length = pread(STDOUT_FILENO, text, output_limit + 1, 0);
    require(length >= 0, "read");
    if (length > output_limit) record_run(TOO_MUCH_OUTPUT, (struct bytes){text, output_limit});
    else record_run(ending, (struct bytes){text, length});
  }
  return false;
}

EXPORTED void rung_serve(const entry *entries, char *data_end, char *globals_end) {
  read_request();
  share_memory();
  int reply = dup(STDOUT_FILENO), nowhere = open("/dev/null", O_WRONLY);
  dup2(nowhere, STDOUT_FILENO);
  dup2(nowhere, STDERR_FILENO);
  close(nowhere);
  struct imports imports = bind_imports();
  if (imports.resettable && !needs_isolation)
    screen_in_process(entries, (struct globals){imports.table, data_end, globals_end});
  else if (screen_in_isolation()) {
    close(reply);
    return;
  }
  write_all(reply, &progress->runs, sizeof progress->runs);
  write_all(reply, records, progress->runs * sizeof *records);
  write_all(reply, outputs, progress->output_bytes);
  _exit(0);
}
