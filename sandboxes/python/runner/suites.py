"""A course's unit tests. One process runs them in the framework's order, and is replaced when a test takes it down."""

import builtins
import importlib
import json
import linecache
import os
import random
import select
import sys
import unittest
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from types import ModuleType
from typing import Any

import gradescope
from grading import PIPE_BYTES
from integrity import Seal, is_framework
from processes import TICK_S, Meter, confine, fork, kill_others
from program import PROGRAM, SourceFile, build, depth_of_caller, discount_depth
from reporting import REPORT_FD, Reporter, file_of
from surroundings import quiet_input
from workspace import Project, Workspace, wipe

# For the framework's own work: in starting and importing one file, and around one test.
COLLECTING_MS, MARGIN_MS = 700, 100
# pytest rewrites a test file's assertions at about this rate.
CHARS_PER_MS = 50
# An event's line is never this long.
LINE_BYTES = 16 * 2**20


class Request(Project):
    source: str
    tests: list[SourceFile]
    support: list[SourceFile]
    ids: list[str] | None
    alone: bool  # No test runs for the sake of a later one.
    cpuMs: float
    sleepMs: float
    wastedMs: float
    totalMs: float
    memoryBytes: int
    outputBytes: int


class Session:
    def __init__(self, driver: ModuleType, seal: Seal, request: Request) -> None:
        self.driver, self.seal, self.request = driver, seal, request
        # A doctest file may be the course's copy of the program, under the same name.
        self.course = request["support"] + ([] if driver.__name__ == "with_doctest" else request["tests"])
        self.workspace = Workspace(request, self.course)
        self.found: list[Any] = []
        self.results: dict[str, dict[str, object]] = {}  # By a test's id, or by a file's name for all of its tests.
        self.spent_ms = self.wasted_ms = 0.0
        self.current: str | None = None
        self.limit_ms = 0.0
        self.is_finished = False

    def work(self, key: str, streams: dict[int, int]) -> None:
        request, workspace = self.request, self.workspace
        confine(request["memoryBytes"], streams)
        self.seal.cover_files(file["name"] for file in self.course)
        workspace.use(build(request["source"], PROGRAM))
        # For tests that read the source of a function.
        linecache.cache[PROGRAM] = (0, None, request["source"].splitlines(keepends=True), PROGRAM)
        # No file stands in for the framework, and the program cannot import what watches it.
        for name in list(workspace.modules):
            if is_framework(name) or name.startswith("gradescope_utils"):
                del workspace.modules[name]
        for name in ("reporting", "integrity", "suites"):
            del sys.modules[name]
        sys.modules["__main__"] = ModuleType("__main__")
        workspace.install()
        workspace.forget()
        sys.argv = [workspace.main or PROGRAM]
        if request["quietPrompts"]:
            builtins.input = quiet_input
        random.seed(0)  # So that a verdict can be repeated.
        discount_depth(depth_of_caller())
        done = set(self.results) | ({""} if request["alone"] else set())
        reporter = Reporter(key, request["ids"], done, request["cpuMs"], self.seal)
        self.driver.run(workspace, request["tests"], reporter)
        reporter.finish()

    def receive(self, event: dict[str, Any]) -> bool:
        """Says whether the clock starts anew."""
        if "id" in event:
            self.results.setdefault(event.pop("id"), event)
        elif "found" in event:
            self.found = self.found or event["found"]
        elif "finished" in event:
            self.is_finished = True
        else:
            self.current = event.get("running") or event["collecting"]
            self.limit_ms = self.request["cpuMs"] + MARGIN_MS if "running" in event else self.collecting_ms()
            return True
        return False

    def collecting_ms(self) -> float:
        chars = sum(len(file["text"]) for file in self.course if file["name"].endswith(".py"))
        return self.request["cpuMs"] + COLLECTING_MS + chars / CHARS_PER_MS

    def is_spent(self) -> bool:
        return self.wasted_ms >= self.request["wastedMs"] or self.spent_ms >= self.request["totalMs"]

    def watch(self, pid: int, key: bytes, stdout: int, report: int) -> str | None:
        """Follows a worker to its end or its first limit, and names the limit."""
        ended, meter = os.pidfd_open(pid), Meter()
        cpu_ms = asleep_ms = 0.0
        printed, pending = 0, b""
        while not self.is_finished:
            ready = select.select([ended, stdout, report], [], [], TICK_S)[0]
            meter.look()
            if report in ready:
                *lines, pending = (pending + os.read(report, PIPE_BYTES)).split(b"\n")
                for line in (line for line in lines if line.startswith(key)):
                    previous = self.current
                    if self.receive(json.loads(line[len(key) :])):
                        self.charge(previous, meter.cpu_ms - cpu_ms + meter.asleep_ms - asleep_ms)
                        cpu_ms, asleep_ms, printed = meter.cpu_ms, meter.asleep_ms, 0
            elif ended in ready:
                break
            printed += len(os.read(stdout, PIPE_BYTES)) if stdout in ready else 0
            if self.is_spent():
                return "skipped"
            is_late = meter.cpu_ms - cpu_ms > self.limit_ms or meter.asleep_ms - asleep_ms > self.request["sleepMs"]
            if is_late or printed > self.request["outputBytes"] or len(pending) > LINE_BYTES:
                used_ms = meter.cpu_ms - cpu_ms + meter.asleep_ms - asleep_ms
                self.spent_ms, self.wasted_ms = self.spent_ms + used_ms, self.wasted_ms + used_ms
                return "time" if is_late else "output"
        self.charge(self.current, meter.cpu_ms - cpu_ms + meter.asleep_ms - asleep_ms)
        return None

    def charge(self, test: str | None, used_ms: float) -> None:
        self.spent_ms += used_ms
        if self.results.get(test or "", {}).get("ending") in ("time", "memory"):
            self.wasted_ms += used_ms

    def run_worker(self) -> None:
        self.workspace.lay_out(self.request["source"])
        self.current, self.limit_ms = None, self.collecting_ms()
        known, key = len(self.results), os.urandom(16).hex()
        (stdout, stdout_end), (report, report_end) = pipes = os.pipe(), os.pipe()
        pid = fork(partial(self.work, key, {1: stdout_end, REPORT_FD: report_end}))
        limit = self.watch(pid, key.encode(), stdout, report)
        kill_others()
        status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        for end in (*pipes[0], *pipes[1]):
            os.close(end)
        if self.is_finished:
            return
        verdict: dict[str, object] = {"ending": limit or "crashed", "status": status}
        if self.current:
            self.results.setdefault(self.current, verdict)
        if len(self.results) == known:  # It ended outside any test, and would again.
            self.results |= {file["name"]: self.results.get(file["name"], verdict) for file in self.request["tests"]}
            self.is_finished = True

    def reply(self) -> list[dict[str, object]]:
        files = [file["name"] for file in self.request["tests"]]
        order = {name: at for at, name in enumerate(files)}
        found = sorted(self.found, key=lambda test: (order.get(file_of(test[0]), 0), test[2]))
        names = {test_id: name for test_id, name, _ in found}
        ids = self.request["ids"]
        if ids is None:
            ids = [*(name for name in files if name in self.results), *names]
        missing = {"ending": "skipped" if self.is_spent() else "failed"}
        return [
            {"id": each, "name": names.get(each, each.rpartition("::")[2])}
            | (self.results.get(each) or self.results.get(file_of(each)) or missing)
            for each in ids
        ]


def run_suite(driver: ModuleType, seal: Seal, request: Request) -> bytes:
    session = Session(driver, seal, request)
    while not session.is_finished and not session.is_spent():
        session.run_worker()
    wipe()
    return json.dumps(session.reply()).encode()


def open_suites(framework: str) -> Callable[[Request], bytes]:
    """Imports the framework once, for all the requests that follow."""
    with suppress(ModuleNotFoundError):
        driver = importlib.import_module(f"with_{framework}")
        gradescope.install()
        # A test file may end with this and no guard, since it was written to be run as a script.
        vars(unittest)["main"] = lambda *_, **__: None
        return partial(run_suite, driver, Seal())
    return lambda _: b'"missing"'
