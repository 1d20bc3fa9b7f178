// doctest's implementation, with a main that runs one test.
#define DOCTEST_CONFIG_IMPLEMENT
#define DOCTEST_CONFIG_NO_POSIX_SIGNALS
#include "precompiled.h"

#include <string>

#include "report.h"

namespace {

bool hasRun = false, hasFailed = false;

struct Reporter : doctest::IReporter {
  explicit Reporter(const doctest::ContextOptions &) {}

  void log_assert(const doctest::AssertData &data) override {
    if (!data.m_failed || data.m_at & doctest::assertType::is_warn) return;
    const std::string assertion = std::string(doctest::assertString(data.m_at)) + "( " + data.m_expr + " )";
    const bool threw = data.m_threw && data.m_at & doctest::assertType::is_normal;
    if (threw) note("crashed", std::string("uncaught exception: ") + data.m_exception.c_str());
    else note("failed", assertion + (data.m_decomp.size() ? " with " : "") + data.m_decomp.c_str());
  }

  void log_message(const doctest::MessageData &data) override {
    if (!(data.m_severity & doctest::assertType::is_warn)) note("failed", data.m_string.c_str());
  }

  void test_case_exception(const doctest::TestCaseException &thrown) override {
    note("crashed", std::string("uncaught exception: ") + thrown.error_string.c_str());
  }

  void test_case_end(const doctest::CurrentTestCaseStats &) override { hasRun = true; }

  void test_run_end(const doctest::TestRunStats &stats) override {
    hasFailed = stats.numTestCasesFailed > 0;
    if (hasFailed) rung_report(kind, firstFailure.c_str());
  }

  void report_query(const doctest::QueryData &) override {}
  void test_run_start() override {}
  void test_case_start(const doctest::TestCaseData &test) override { rung_starting(test.m_name); }
  void test_case_reenter(const doctest::TestCaseData &) override {}
  void test_case_skipped(const doctest::TestCaseData &) override {}
  void subcase_start(const doctest::SubcaseSignature &) override {}
  void subcase_end() override {}

  void note(const char *itsKind, const std::string &text) {
    if (!firstFailure.empty()) return;
    kind = itsKind;
    firstFailure = text;
  }

  const char *kind = "failed";
  std::string firstFailure;
};

} // namespace

DOCTEST_REGISTER_LISTENER("rung", 1, Reporter);

int main() {
  // A filter has wildcards that cannot be escaped, so the other tests are marked as skipped.
  for (const auto &test : doctest::detail::getRegisteredTests()) {
    if (rung_is_listing() && !test.m_skip) rung_report("test", test.m_name);
    if (!rung_is_wanted(test.m_name)) const_cast<doctest::detail::TestCase &>(test).m_skip = true;
  }
  if (rung_is_listing()) return 0;
  doctest::Context context;
  // A failure is reported at the end, and must follow its own test's name.
  if (rung_runs_all()) context.setOption("abort-after", 1);
  context.run();
  if (hasRun && !hasFailed) rung_report_pass();
}
