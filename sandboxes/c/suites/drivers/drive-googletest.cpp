// Has GoogleTest run one test. The tests' own main, which may set up an environment, takes the place of this one.
#include "precompiled.h"
#if __has_include("src/gtest-all.cc")
#include "src/gtest-all.cc"
#elif __has_include("gtest/gtest-all.cc")
#include "gtest/gtest-all.cc"
#endif
#if __has_include("src/gmock-all.cc")
#include "src/gmock-all.cc"
#endif

#include <cstdlib>

#include "report.h"

namespace {

std::string nameOf(const testing::TestInfo &test) { return std::string(test.test_case_name()) + "." + test.name(); }

struct Reporter : testing::EmptyTestEventListener {
  void OnTestProgramStart(const testing::UnitTest &all) override {
    if (!rung_is_listing()) return;
    for (int suite = 0; suite < all.total_test_case_count(); suite++) {
      for (int at = 0; at < all.GetTestCase(suite)->total_test_count(); at++) {
        const testing::TestInfo &test = *all.GetTestCase(suite)->GetTestInfo(at);
        if (test.should_run()) rung_report("test", nameOf(test).c_str());
      }
    }
    std::_Exit(0);
  }

  void OnTestStart(const testing::TestInfo &test) override { rung_starting(nameOf(test).c_str()); }

  void OnTestPartResult(const testing::TestPartResult &part) override {
    if (part.failed()) rung_report("failed", part.summary());
  }

  void OnTestEnd(const testing::TestInfo &test) override {
    if (!rung_is_wanted(nameOf(test).c_str())) return;
    hasPassed = test.result()->Passed();
    if (!hasPassed && !test.result()->Failed()) rung_report("ignored", "");
  }

  void OnTestProgramEnd(const testing::UnitTest &all) override {
    if (hasPassed && all.Passed()) rung_report_pass();
  }

  bool hasPassed = false;
};

// After the constructors of GoogleTest's flags, which are linked or included before this.
const bool isInstalled = [] {
  if (!rung_is_listing() && !rung_runs_all()) testing::GTEST_FLAG(filter) = rung_wanted();
  testing::GTEST_FLAG(catch_exceptions) = false;
  testing::UnitTest::GetInstance()->listeners().Append(new Reporter);
  return true;
}();

} // namespace

int main(int argc, char **argv) {
#ifdef MOCK_METHOD
  testing::InitGoogleMock(&argc, argv);
#else
  testing::InitGoogleTest(&argc, argv);
#endif
  return RUN_ALL_TESTS();
}
