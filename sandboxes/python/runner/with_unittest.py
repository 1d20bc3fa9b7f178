"""Runs a suite with unittest's own loader, suites and cases."""

import sys
import unittest
from collections.abc import Iterator
from importlib.util import module_from_spec
from types import ModuleType
from typing import Any

from program import SourceFile
from reporting import Found, Reporter, Verdict, numbered, position_of
from workspace import Workspace


class Result(unittest.TestResult):
    """Keeps what is said of one test at a time."""

    def __init__(self, reporter: Reporter) -> None:
        super().__init__()
        self.reporter = reporter
        self.verdicts: list[Verdict] = []
        # Stands for the later tests of a class or module whose set-up failed, of which unittest says nothing.
        self.of_fixture = Verdict("failed")
        # Makes each suite of one test a part of a single run, so that a class is set up once.
        self._testRunEntered = True

    def note(self, test: object, verdict: Verdict) -> None:
        if isinstance(test, unittest.TestCase):
            self.verdicts.append(verdict)
        elif str(test).startswith("setUp"):
            self.of_fixture = verdict

    def addSuccess(self, test: object) -> None:
        self.note(test, Verdict("passed"))

    def addError(self, test: object, err: Any) -> None:
        self.note(test, self.reporter.verdict_of(err[1]))

    def addFailure(self, test: object, err: Any) -> None:
        self.addError(test, err)

    def addSubTest(self, test: object, subtest: object, err: Any) -> None:
        if err:
            self.addError(test, err)

    def addSkip(self, test: object, reason: str) -> None:
        self.note(test, Verdict("ignored", {"message": reason}))

    def addExpectedFailure(self, test: object, err: object) -> None:
        self.note(test, Verdict("ignored"))

    def addUnexpectedSuccess(self, test: object) -> None:
        self.note(test, Verdict("failed", {"message": "It passed, but is expected to fail"}))

    def take(self) -> Verdict:
        verdicts, self.verdicts = self.verdicts, []
        return min(verdicts, key=lambda each: {"passed": 2, "ignored": 1}.get(each.ending, 0), default=self.of_fixture)


def cases_in(suite: Any) -> Iterator[unittest.TestCase]:
    for each in suite:
        yield from cases_in(each) if isinstance(each, unittest.BaseTestSuite) else [each]


def import_file(workspace: Workspace, file: str) -> ModuleType:
    name = file.removesuffix(".py").replace("/", ".")
    module = module_from_spec(workspace.spec_of(name, file))
    sys.modules[name] = module
    workspace.exec_module(module)
    return module


def collect(workspace: Workspace, file: str) -> list[tuple[Found, unittest.TestCase]]:
    module = import_file(workspace, file)
    cases = list(cases_in(unittest.TestLoader().loadTestsFromModule(module)))
    ids = numbered([f"{file}::{type(case).__name__}::{case._testMethodName}" for case in cases], [False] * len(cases))
    return [
        (Found(each, each.rpartition("::")[2], position_of(module, type(case), case._testMethodName)), case)
        for each, case in zip(ids, cases, strict=True)
    ]


def run(workspace: Workspace, tests: list[SourceFile], reporter: Reporter) -> None:
    collected = []
    for file in reporter.files(file["name"] for file in tests):
        reporter.collecting(file)
        try:
            collected += collect(workspace, file)
        except unittest.SkipTest:
            reporter.cannot_collect(file, Verdict("ignored"))
        except BaseException as error:
            reporter.cannot_collect(file, reporter.verdict_of(error, ()))
    reporter.seal.cover_tests()
    reporter.seal.cover(Result)
    is_chosen = reporter.collected([found for found, _ in collected])
    result = Result(reporter)
    for found, case in collected:
        if is_chosen(found.id):
            reporter.begin(found.id)
            try:
                unittest.TestSuite([case]).run(result)
            except BaseException as error:
                result.note(case, reporter.verdict_of(error))
            reporter.end(result.take(), case, result)
