// Catch2's implementation, with a main that runs one test. It serves version 2, and version 3 as two amalgamated files.
#define CATCH_CONFIG_NO_POSIX_SIGNALS
#if __has_include("catch_amalgamated.cpp")
#define CATCH_AMALGAMATED_CUSTOM_MAIN
#define main catch_main
#include "catch_amalgamated.cpp"
#undef main
using Listener = Catch::EventListenerBase;
using Handled = void;
static const Catch::TestCaseInfo &infoOf(const Catch::TestCaseHandle &test) { return test.getTestCaseInfo(); }
static const Catch::TestCaseInfo &infoOf(const Catch::TestCaseInfo *info) { return *info; }
#else
#define CATCH_CONFIG_RUNNER
#include "precompiled.h"
using Listener = Catch::TestEventListenerBase;
using Handled = bool;
static const Catch::TestCaseInfo &infoOf(const Catch::TestCaseInfo &info) { return info; }
#endif

#include "report.h"

namespace {

bool hasRun = false, hasFailed = false;

std::string describe(const Catch::AssertionResult &result) {
  std::string text = result.hasExpression() ? result.getExpressionInMacro() : "";
  if (result.hasExpandedExpression()) text += " with " + result.getExpandedExpression();
  if (result.hasMessage()) text += (text.empty() ? "" : ": ") + std::string(result.getMessage());
  return text;
}

struct Reporter : Listener {
  using Listener::Listener;
  // A filter ignores letter case and has wildcards, so other tests may run too.
  bool isWanted = false;

  void testCaseStarting(const Catch::TestCaseInfo &info) override {
    isWanted = rung_is_wanted(info.name.c_str());
    rung_starting(info.name.c_str());
  }

  Handled assertionEnded(const Catch::AssertionStats &stats) override {
    const Catch::AssertionResult &result = stats.assertionResult;
    if (!isWanted || result.isOk() || !firstFailure.empty()) return Handled();
    threw = result.getResultType() == Catch::ResultWas::ThrewException;
    firstFailure = threw ? "uncaught exception: " + std::string(result.getMessage()) : describe(result);
    return Handled();
  }

  void testCaseEnded(const Catch::TestCaseStats &stats) override {
    if (!isWanted) return;
    hasRun = true;
    if (stats.totals.testCases.failed > 0) rung_report(threw ? "crashed" : "failed", firstFailure.c_str());
    else if (stats.totals.testCases.passed + stats.totals.testCases.failedButOk == 0) rung_report("ignored", "");
    else return;
    hasFailed = true;
  }

  std::string firstFailure;
  bool threw = false;
};

std::string escaped(const std::string &name) {
  std::string filter;
  for (char each : name) filter += std::string(std::strchr("\\,[]\"~", each) ? "\\" : "") + each;
  return filter;
}

} // namespace

CATCH_REGISTER_LISTENER(Reporter)

int main() {
  Catch::Session session;
  if (rung_is_listing()) {
    for (const auto &test : Catch::getRegistryHub().getTestCaseRegistry().getAllTests())
      if (!infoOf(test).isHidden()) rung_report("test", infoOf(test).name.c_str());
    return 0;
  }
  if (!rung_runs_all()) session.configData().testsOrTags = {escaped(rung_wanted())};
  session.run();
  if (hasRun && !hasFailed) rung_report_pass();
}
