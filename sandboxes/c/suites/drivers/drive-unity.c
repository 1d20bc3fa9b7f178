/* The tests' main runs as it is. Each RUN_TEST comes here, and all but the wanted one are passed over. */
#define UnityDefaultTestRun rung_unity_run
#include "unity.c"
#undef UnityDefaultTestRun

#include <stdlib.h>

#include "report.h"

static UnityTestFunction wanted_test;
static int reached_end;

static void run_to_end(void) {
  wanted_test();
  reached_end = 1;
}

void UnityDefaultTestRun(UnityTestFunction test, const char *name, const int line) {
  if (rung_is_listing()) rung_report("test", name);
  if (!rung_is_wanted(name)) return;
  wanted_test = test;
  rung_starting(name);
  rung_unity_run(run_to_end, name, line);
  /* Unity has printed why. */
  if (Unity.TestFailures) rung_report("failed", "");
  else if (Unity.TestIgnores) rung_report("ignored", "");
  else if (reached_end || getenv("RUNG_TESTS_PASS_EARLY")) rung_report_pass();
}
