/*
 * Runs one job for each request: writes its files to /tmp, runs a command under limits, and replies with what it left.
 * Nothing is kept from one job to the next, and a job is all that the jail knows while it runs.
 *
 * Whenever something is amiss the runner exits, and Rung blames the job in hand. The format is in ../jobs.ts.
 */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <dirent.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <sys/xattr.h>

#include "files.h"
#include "wire.h"

enum { TICK_MS = 10, STDERR_BYTES = 2048, STACK_BYTES = 8 << 20, MAX_FOLDER_DEPTH = 64 };
enum stop { NOT_STOPPED, OUT_OF_TIME, OUT_OF_MEMORY };

struct job {
  uint32_t cpu_ms, idle_ms, wall_ms, address_mib, resident_mib, file_bytes, merge_stderr, fix_addresses;
  struct bytes input;
  char **products, **argv, **envp;
  /* The rest of the request: a mode, a path and a content for each. */
  struct bytes files;
};

struct outcome {
  enum stop stop;
  int status;
  /* The end of standard error. */
  char errors[2 * STDERR_BYTES];
  size_t error_length;
};

struct usage {
  long cpu_ms, resident_kib;
  bool runnable;
};

static int child_signals;

static struct job parse_job(struct bytes request) {
  struct job job;
  uint32_t *numbers[] = {&job.cpu_ms,       &job.idle_ms,    &job.wall_ms,      &job.address_mib,
                         &job.resident_mib, &job.file_bytes, &job.merge_stderr, &job.fix_addresses};
  for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) *numbers[i] = take_number(&request);
  job.input = take_bytes(&request);
  job.products = take_strings(&request);
  job.argv = take_strings(&request);
  job.envp = take_strings(&request);
  job.files = request;
  return job;
}

static int open_unnamed(struct bytes content, int mode) {
  char name[] = ".stream";
  write_file(name, content, 0700);
  int file = open(name, mode | O_CLOEXEC);
  require(file >= 0 && unlink(name) == 0, "stream");
  return file;
}

static void limit(int resource, rlim_t value) {
  struct rlimit bound;
  getrlimit(resource, &bound);
  if (value < bound.rlim_max) bound.rlim_max = value;
  bound.rlim_cur = bound.rlim_max;
  require(setrlimit(resource, &bound) == 0, "setrlimit");
}

static void become(const struct job *job, int input, int output, int errors) {
  dup2(input, STDIN_FILENO);
  dup2(output, STDOUT_FILENO);
  dup2(job->merge_stderr ? output : errors, STDERR_FILENO);
  setpgid(0, 0);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);
  /* Holds even if the program stops this process. */
  limit(RLIMIT_CPU, job->cpu_ms / 1000 + 2);
  limit(RLIMIT_FSIZE, job->file_bytes);
  limit(RLIMIT_STACK, STACK_BYTES);
  if (job->address_mib) limit(RLIMIT_AS, (rlim_t)job->address_mib << 20);
  if (job->fix_addresses) personality(ADDR_NO_RANDOMIZE);
  execve(job->argv[0], job->argv, job->envp);
  perror(job->argv[0]);
  _exit(127);
}

/* From the stat file of a process or a thread. All is zero for one that has just ended. */
static struct usage read_usage(const char *path) {
  char line[1024], state;
  int file = open(path, O_RDONLY);
  if (file < 0) return (struct usage){0};
  ssize_t length = read(file, line, sizeof line - 1);
  close(file);
  line[length > 0 ? length : 0] = '\0';
  const char *fields = strrchr(line, ')');
  long user, system, child_user, child_system, pages;
  if (!fields || sscanf(fields, ") %c %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %ld %ld %ld %ld %*s %*s %*s %*s %*s %*s %ld",
                        &state, &user, &system, &child_user, &child_system, &pages) != 6)
    return (struct usage){0};
  return (struct usage){.cpu_ms = (user + system + child_user + child_system) * 1000 / sysconf(_SC_CLK_TCK),
                        .resident_kib = pages * (sysconf(_SC_PAGESIZE) / 1024),
                        .runnable = state == 'R' || state == 'D'};
}

/* A process's own file gives the state and the memory of its first thread, which may be waiting or gone. */
static void add_process(struct usage *usage, int pid) {
  char path[64];
  snprintf(path, sizeof path, "/proc/%d/stat", pid);
  usage->cpu_ms += read_usage(path).cpu_ms;
  snprintf(path, sizeof path, "/proc/%d/task", pid);
  DIR *threads = opendir(path);
  if (!threads) return;
  long resident_kib = 0;
  for (struct dirent *entry; (entry = readdir(threads));) {
    snprintf(path, sizeof path, "/proc/%d/task/%d/stat", pid, atoi(entry->d_name));
    struct usage thread = read_usage(path);
    usage->runnable |= thread.runnable;
    if (thread.resident_kib > resident_kib) resident_kib = thread.resident_kib;
  }
  closedir(threads);
  usage->resident_kib += resident_kib;
}

/* Sums over every process of the job, so that forking buys neither time nor memory. */
static struct usage measure(void) {
  struct usage usage = {0};
  DIR *processes = opendir("/proc");
  require(processes, "/proc");
  for (struct dirent *entry; (entry = readdir(processes));) {
    int pid = atoi(entry->d_name);
    if (pid > 1 && pid != getpid()) add_process(&usage, pid);
  }
  closedir(processes);
  return usage;
}

/* Returns false at the end of the stream. */
static bool drain(int errors, struct outcome *outcome) {
  ssize_t length = read(errors, outcome->errors + outcome->error_length, STDERR_BYTES);
  if (length <= 0) return false;
  outcome->error_length += length;
  if (outcome->error_length > STDERR_BYTES) {
    memmove(outcome->errors, outcome->errors + outcome->error_length - STDERR_BYTES, STDERR_BYTES);
    outcome->error_length = STDERR_BYTES;
  }
  return true;
}

static bool has_ended(pid_t child) {
  struct signalfd_siginfo signal;
  while (read(child_signals, &signal, sizeof signal) > 0) continue;
  siginfo_t info = {0};
  return waitid(P_PID, child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

/* Idle time is time in which no process wanted a core, so a loaded machine cannot use it up. */
static enum stop watch(const struct job *job, pid_t child, int errors, struct outcome *outcome) {
  struct pollfd events[] = {{child_signals, POLLIN, 0}, {errors, POLLIN, 0}};
  long started = now_ms(), measured = started, idle_ms = 0, cpu_ms = 0;
  for (;;) {
    poll(events, 2, TICK_MS);
    if (events[1].revents && !drain(errors, outcome)) events[1].fd = -1;
    if (events[0].revents && has_ended(child)) return NOT_STOPPED;
    long now = now_ms();
    if (now - measured < TICK_MS) continue;
    struct usage usage = measure();
    if (!usage.runnable && usage.cpu_ms == cpu_ms) idle_ms += TICK_MS;
    cpu_ms = usage.cpu_ms;
    measured = now;
    if (usage.resident_kib > job->resident_mib * 1024L) return OUT_OF_MEMORY;
    if (cpu_ms > job->cpu_ms || idle_ms > job->idle_ms || now - started > job->wall_ms) return OUT_OF_TIME;
  }
}

/* Ends everything that the job started. The signal reaches this jail's processes only. */
static struct usage reap(pid_t child, int *status) {
  struct usage total = {0};
  struct rusage used;
  int ending;
  kill(-1, SIGKILL);
  for (pid_t pid; (pid = wait4(-1, &ending, __WALL, &used)) > 0;) {
    if (pid == child) *status = ending;
    total.cpu_ms += (used.ru_utime.tv_sec + used.ru_stime.tv_sec) * 1000;
    total.cpu_ms += (used.ru_utime.tv_usec + used.ru_stime.tv_usec) / 1000;
    if (used.ru_maxrss > total.resident_kib) total.resident_kib = used.ru_maxrss;
  }
  return total;
}

static void run(const struct job *job, int output, struct outcome *outcome) {
  int input = open_unnamed(job->input, O_RDONLY), errors[2];
  require(pipe2(errors, O_CLOEXEC) == 0, "pipe");
  pid_t child = fork();
  require(child >= 0, "fork");
  if (child == 0) become(job, input, output, errors[1]);
  close(input);
  close(errors[1]);
  outcome->stop = watch(job, child, errors[0], outcome);
  struct usage total = reap(child, &outcome->status);
  while (drain(errors[0], outcome)) continue;
  close(errors[0]);
  if (outcome->stop) return;
  if (total.cpu_ms > job->cpu_ms) outcome->stop = OUT_OF_TIME;
  if (total.resident_kib > job->resident_mib * 1024L) outcome->stop = OUT_OF_MEMORY;
}

static void empty_folder(int parent, const char *name, int depth) {
  require(depth < MAX_FOLDER_DEPTH && fchmodat(parent, name, 0700, 0) == 0, "clean up");
  DIR *folder = fdopendir(openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW));
  require(folder, "clean up");
  for (struct dirent *entry; (entry = readdir(folder));) {
    if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0) continue;
    bool nested = entry->d_type == DT_DIR;
    if (nested) empty_folder(dirfd(folder), entry->d_name, depth + 1);
    require(unlinkat(dirfd(folder), entry->d_name, nested ? AT_REMOVEDIR : 0) == 0, "clean up");
  }
  closedir(folder);
}

/* What a program can change from outside, and later jobs would inherit. */
struct surroundings {
  struct rlimit limits[RLIM_NLIMITS];
  long priority, attribute_bytes;
};

static struct surroundings survey(void) {
  struct surroundings found = {.priority = getpriority(PRIO_PROCESS, 0), .attribute_bytes = listxattr("/tmp", NULL, 0)};
  for (int resource = 0; resource < RLIM_NLIMITS; resource++) getrlimit(resource, &found.limits[resource]);
  return found;
}

static void reply(const struct outcome *outcome, struct bytes output, const struct bytes *products, size_t count) {
  size_t length = output.length + outcome->error_length;
  for (size_t i = 0; i < count; i++) length += sizeof(uint32_t) + products[i].length;
  uint32_t head[] = {0, outcome->stop, outcome->status, output.length, outcome->error_length};
  head[0] = htonl(sizeof head - sizeof *head + length);
  write_all(STDOUT_FILENO, head, sizeof head);
  write_all(STDOUT_FILENO, output.data, output.length);
  write_all(STDOUT_FILENO, outcome->errors, outcome->error_length);
  for (size_t i = 0; i < count; i++) {
    uint32_t size = products[i].data ? products[i].length : UINT32_MAX;
    write_all(STDOUT_FILENO, &size, sizeof size);
    write_all(STDOUT_FILENO, products[i].data, products[i].length);
  }
}

static void serve(struct bytes request) {
  struct job job = parse_job(request);
  struct outcome outcome = {0};
  struct surroundings before = survey();
  while (job.files.length > 0) {
    mode_t mode = take_number(&job.files);
    char *path = take_bytes(&job.files).data;
    write_file(path, take_bytes(&job.files), mode);
  }
  int output_file = open_unnamed((struct bytes){0}, O_RDWR);
  run(&job, output_file, &outcome);

  struct bytes output = read_file(output_file);
  close(output_file);
  size_t count = 0;
  while (job.products[count]) count++;
  struct bytes products[count];
  for (size_t i = 0; i < count; i++) products[i] = read_path(job.products[i]);
  empty_folder(AT_FDCWD, "/tmp", 0);
  struct surroundings after = survey();
  require(memcmp(&before, &after, sizeof before) == 0, "the job changed its runner");

  reply(&outcome, output, products, count);
  free(output.data);
  for (size_t i = 0; i < count; i++) free(products[i].data);
  free(job.products);
  free(job.argv);
  free(job.envp);
}

static bool read_exactly(void *buffer, size_t length) {
  return fread(buffer, 1, length, stdin) == length;
}

int main(void) {
  /* Closes this process's memory and descriptors to its children, and makes it the heir of their orphans. */
  require(prctl(PR_SET_DUMPABLE, 0) == 0 && prctl(PR_SET_CHILD_SUBREAPER, 1) == 0, "prctl");
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGCHLD);
  sigprocmask(SIG_BLOCK, &signals, NULL);
  child_signals = signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK);
  require(child_signals >= 0, "signalfd");

  for (uint32_t length; read_exactly(&length, sizeof length);) {
    struct bytes request = {malloc(ntohl(length)), ntohl(length)};
    require(request.data && read_exactly(request.data, request.length), "request");
    serve(request);
    free(request.data);
  }
  return 0;
}
