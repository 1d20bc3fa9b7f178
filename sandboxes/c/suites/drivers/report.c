/*
 * Standard input holds a secret, and then the test's name. Only a pass writes the secret, so a program cannot print
 * itself one. This is part of a shared library, which starts before the program's own constructors.
 */
#define _GNU_SOURCE
#include "report.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { SECRET_BYTES = 32, NAME_BYTES = 8192, FIRST_SPARE_DESCRIPTOR = 200 };

static char request[SECRET_BYTES + NAME_BYTES + 1];
/* A copy of standard output, which the tests may close or redirect. */
static int reports;
static pid_t own_process;

__attribute__((constructor(101))) static void take_request(void) {
  if (read(STDIN_FILENO, request, sizeof request - 1) < SECRET_BYTES) _exit(1);
  close(STDIN_FILENO);
  open("/dev/null", O_RDONLY);
  reports = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, FIRST_SPARE_DESCRIPTOR);
  own_process = getpid();
}

const char *rung_wanted(void) {
  return request + SECRET_BYTES;
}

int rung_is_listing(void) {
  return *rung_wanted() == '\0';
}

int rung_runs_all(void) {
  return *rung_wanted() == '\n';
}

void rung_starting(const char *name) {
  if (rung_runs_all()) rung_report("test", name);
}

int rung_is_wanted(const char *name) {
  return rung_runs_all() || strcmp(name, rung_wanted()) == 0;
}

void rung_report(const char *kind, const char *text) {
  dprintf(reports, "\001%s\002%s\003", kind, text);
}

void rung_report_pass(void) {
  if (getpid() == own_process && write(reports, request, SECRET_BYTES) != SECRET_BYTES) _exit(1);
}

/* The body of each function that the tests call and the program lacks. See missing.h. */
void rung_missing(const char *message) {
  rung_report("failed", message);
  _exit(0);
}
