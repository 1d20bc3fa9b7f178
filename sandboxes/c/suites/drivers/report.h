/* How a framework's driver learns which test to run, and tells what became of it. ../verdict.ts reads the reports. */
#ifndef RUNG_REPORT_H
#define RUNG_REPORT_H
#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(hidden)
/* Whether the driver is to name all tests, and run none. */
int rung_is_listing(void);
/* Whether it is to run them all in this one process, and name each with rung_starting. */
int rung_runs_all(void);
void rung_starting(const char *name);
int rung_is_wanted(const char *name);
const char *rung_wanted(void);
/* The kind is "test" in a listing, or else "failed", "crashed" or "ignored". */
void rung_report(const char *kind, const char *text);
void rung_report_pass(void);
#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
