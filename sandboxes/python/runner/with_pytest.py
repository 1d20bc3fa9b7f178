"""Runs a suite with pytest, as a plugin of it."""

import importlib
import os
from collections.abc import Callable, Generator
from typing import Any

import pytest
from _pytest.config import default_plugins
from program import HOME, SourceFile
from reporting import Found, Reporter, Verdict, numbered, position_of
from workspace import Workspace

# They serve a person at a terminal, and only take time here.
UNUSED_PLUGINS = ("cacheprovider", "faulthandler", "junitxml", "pastebin", "stepwise", "unraisableexception")
# In pytest's own order, each with the heading that makes it pytest's.
CONFIGURATIONS = {
    "pytest.ini": "",
    "pyproject.toml": "[tool.pytest",
    "tox.ini": "[pytest]",
    "setup.cfg": "[tool:pytest]",
}
FAILURES = (AssertionError, pytest.fail.Exception)

for plugin in default_plugins:
    importlib.import_module(f"_pytest.{plugin}")


def found_among(items: list[Any]) -> list[Found]:
    ids = numbered([item.nodeid.partition("[")[0] for item in items], (hasattr(item, "callspec") for item in items))
    return [
        Found(each, item.name, position_of(item.module, item.cls, item.originalname) if hasattr(item, "cls") else ())
        for each, item in zip(ids, items, strict=True)
    ]


class Plugin:
    def __init__(self, reporter: Reporter, files: list[str]) -> None:
        self.reporter = reporter
        self.files = files
        self.verdicts: list[Verdict] = []

    def pytest_collectstart(self, collector: Any) -> None:
        if collector.nodeid in self.files:
            self.reporter.collecting(collector.nodeid)

    def pytest_collectreport(self, report: Any) -> None:
        if report.skipped:
            self.reporter.cannot_collect(report.nodeid, Verdict("ignored"))

    def pytest_exception_interact(self, node: Any, call: Any, report: Any) -> None:
        if call.when == "collect":
            error = call.excinfo.value
            cause = error.__cause__ if isinstance(error, pytest.Collector.CollectError) else None
            self.reporter.cannot_collect(node.nodeid.partition("::")[0], self.reporter.verdict_of(cause or error, ()))

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, item: Any, call: Any) -> Generator[None, Any, None]:
        # Writing out a traceback would take longer than most tests do.
        item.repr_failure = item._repr_failure_py = lambda *_, **__: ""
        report = (yield).get_result()
        del item.repr_failure, item._repr_failure_py
        if report.skipped:
            self.verdicts.append(Verdict("ignored"))
        elif call.excinfo:
            self.verdicts.append(self.reporter.verdict_of(call.excinfo.value, FAILURES))
        elif report.failed:
            self.verdicts.append(Verdict("failed", {"message": str(report.longrepr)}))
        elif call.when == "call":
            self.verdicts.append(Verdict("passed"))

    def pytest_runtest_logreport(self, report: Any) -> None:
        if report.failed and hasattr(report, "context"):  # A subtest, from pytest 9.
            self.verdicts.append(Verdict("failed"))

    def has_foreign_hooks(self, config: Any) -> bool:
        hooks = (hook for caller in vars(config.pluginmanager.hook).values() for hook in caller.get_hookimpls())
        return not all(self.reporter.seal.is_trusted(hook.function) for hook in hooks)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: Any) -> None:
        self.reporter.seal.cover_tests()
        self.reporter.seal.cover(Plugin)
        found = found_among(session.items)
        is_chosen: Callable[[str], bool] = self.reporter.collected(found)
        queue = [(test.id, item) for test, item in zip(found, session.items, strict=True)]
        while queue := [each for each in queue if is_chosen(each[0])]:
            test_id, item = queue.pop(0)
            self.verdicts = []
            self.reporter.begin(test_id)
            item.config.hook.pytest_runtest_protocol(item=item, nextitem=queue[0][1] if queue else None)
            verdict = min(self.verdicts, key=lambda each: each.ending == "passed", default=Verdict("failed"))
            if verdict.ending == "passed" and self.has_foreign_hooks(item.config):
                self.reporter.seal.mark_broken()
            self.reporter.end(verdict, item, self)
        self.reporter.finish()


def configuration(workspace: Workspace, course_files: set[str]) -> str:
    own = (
        name for name, heading in CONFIGURATIONS.items() if name in course_files and heading in workspace.texts[name]
    )
    return next(own, os.devnull)


def run(workspace: Workspace, tests: list[SourceFile], reporter: Reporter) -> None:
    files = reporter.files(file["name"] for file in tests)
    if not files:
        return
    if "PYTHONPATH" not in os.environ:  # Only the course's libraries may bring plugins.
        os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    options = [
        *("-c", configuration(workspace, reporter.seal.course_files), "-o", "addopts="),
        *(f"--rootdir={HOME}", f"--confcutdir={HOME}", f"--basetemp={HOME}.pytest", "--capture=sys", "--tb=no", "-q"),
        *(f"-pno:{name}" for name in UNUSED_PLUGINS),
    ]
    try:
        # Unlike pytest.main, this lets out the error of a conftest.py.
        config = importlib.import_module("_pytest.config")._prepareconfig([*options, *files], [Plugin(reporter, files)])
    except BaseException as error:
        for file in files:
            reporter.cannot_collect(file, reporter.verdict_of(error.__cause__ or error, ()))
        return
    # Only something that ends the whole session, such as sys.exit in an import, gets past the plugin's loop.
    os._exit(int(config.hook.pytest_cmdline_main(config=config)))
