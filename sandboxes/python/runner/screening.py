"""Many candidates on many inputs. They are compiled here, once, and run in a worker that is replaced when it dies."""

import ast
import gc
import json
import marshal
import mmap
import os
import re
import select
import signal
import time
from functools import lru_cache, partial
from typing import NamedTuple

from calls import Call, import_for
from processes import TICK_S, Meter, address_space_bytes, confine, fork, kill_strays, scratch_file
from program import COMPILE_ERRORS, PROGRAM, Input, build, depth_of_caller, discount_depth, stdin_of
from surroundings import outcome
from tracing import (
    CRASHED,
    FINISHED,
    OUT_OF_STEPS,
    RETIRED,
    STDIN_FILE,
    STDOUT_FILE,
    TIME,
    Test,
    is_spoiled,
    read_output,
    record,
    record_within,
    run_counted,
)
from workspace import Project, Workspace, wipe

# A few requests' worth of candidates, at 2 kB each.
CACHED_CANDIDATES = 30_000
# Pages are only paid for when written. A worker stops at half, and the rest is asked for again.
JOURNAL_BYTES = 32 * 2**20
# The calls between a worker and a program, and those of the tracer on top of it.
TRACING_DEPTH = 7
CATCHES_ALL = re.compile(r"except\s*:|finally|BaseException")


class Request(Project):
    sources: list[str]
    inputs: list[Input]
    stepLimits: list[int]
    backstopsMs: list[float]
    sleepMs: float
    outputLimit: int
    memoryBytes: int
    budgetMs: float
    cover: bool


class Candidate(NamedTuple):
    source: str
    code: bytes  # Marshalled, because flat bytes are half the size of code objects and make every fork cheaper.
    catches_all: bool


@lru_cache(CACHED_CANDIDATES)
def compile_candidate(source: str) -> Candidate | None:
    try:
        return Candidate(source, marshal.dumps(build(source, PROGRAM)), CATCHES_ALL.search(source) is not None)
    except COMPILE_ERRORS:
        return None


def tests_of(inputs: list[Input], workspace: Workspace) -> list[Test]:
    has_streams = any(given["kind"] != "call" or "stdin" in given for given in inputs)
    has_files = bool(workspace.texts) or any("files" in given or "written" in given for given in inputs)
    calls = [Call(given, workspace) if given["kind"] == "call" else None for given in inputs]
    return [
        Test(given, stdin_of(given) if has_streams else None, call, has_files) for given, call in zip(inputs, calls)
    ]


class Batch:
    """Runs are numbered candidate by candidate. Each one that ends adds a line to a journal in shared memory, so
    when a worker dies the number of lines says which run to blame."""

    def __init__(self, request: Request, candidates: list[Candidate]) -> None:
        self.request = request
        self.candidates = candidates
        self.workspace = Workspace(request)
        self.inputs = tests_of(request["inputs"], self.workspace)
        # The program's callers may catch what stops it, as it may itself.
        callers = [file["text"] for file in request["files"] if file["name"].endswith(".py")]
        callers += [text for given in request["inputs"] for text in (given.get("setup", ""), *given.get("helpers", ()))]
        self.caller_catches_all = any(map(CATCHES_ALL.search, set(callers)))
        self.journal = mmap.mmap(-1, JOURNAL_BYTES)
        self.done = 0
        # For each input, a byte a line. No text has more lines than characters.
        self.covered = [mmap.mmap(-1, len(request["sources"][0]) + 2) for _ in self.inputs if request["cover"]]

    def run(self, deadline: float) -> None:
        total = len(self.candidates) * len(self.inputs)
        while self.done < total and time.monotonic() < deadline and not self.is_full(self.done):
            done_before = self.done
            overdue, status, output = self.run_worker(deadline)
            self.catch_up()
            if self.done == total or self.is_full(self.done):
                return
            step_limit = self.request["stepLimits"][self.done % len(self.inputs)]
            given, _, call, _ = self.inputs[self.done % len(self.inputs)]
            if overdue == self.done or status == OUT_OF_STEPS:
                self.journal.write(record(TIME, step_limit + 1 if status == OUT_OF_STEPS else 0) + b"\0")
            elif overdue is not None or (status == RETIRED and self.done > done_before):
                continue  # It left between runs, or was killed for the deadline or just as the slow run ended.
            elif not call and (status == 0 or (status > 0 and given.get("status"))):
                # The program left by os._exit.
                output += outcome(given, status, 4 * (self.request["outputLimit"] + 1))
                self.journal.write(record_within(self.request["outputLimit"], FINISHED, 0, output) + b"\0")
            else:
                self.journal.write(record(CRASHED, 0) + b"\0")
            self.journal.seek(-1, os.SEEK_CUR)
            self.done += 1

    def run_worker(self, deadline: float) -> tuple[int | None, int, str]:
        """What `watch` found, the worker's exit status, and what its last script printed."""
        stdout = scratch_file()
        pid = fork(partial(self.work, stdout))
        overdue = self.watch(pid, deadline)
        os.kill(pid, signal.SIGKILL)
        status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        kill_strays()
        output = read_output(stdout, self.request["outputLimit"])
        os.close(stdout)
        return overdue, status, output

    def is_full(self, run: int) -> bool:
        return run % len(self.inputs) == 0 and self.journal.tell() > JOURNAL_BYTES // 2

    def catch_up(self) -> bool:
        """Moves past the whole lines that the worker has written, and says whether there were any."""
        start = self.journal.tell()
        end = self.journal.rfind(b"\n", start, self.journal.find(b"\0", start)) + 1
        self.done += self.journal.read(max(end - start, 0)).count(b"\n")
        return end > start

    def watch(self, pid: int, deadline: float) -> int | None:
        """None if the worker ends by itself. Otherwise the run that overran its backstop, or -1 at the deadline."""
        ended = os.pidfd_open(pid)
        meter = Meter()
        cpu_ms = asleep_ms = 0.0
        try:
            while not select.select([ended], [], [], TICK_S)[0]:
                meter.look()
                if self.catch_up():
                    cpu_ms, asleep_ms = meter.cpu_ms, meter.asleep_ms
                backstop_ms = self.request["backstopsMs"][self.done % len(self.inputs)]
                if meter.cpu_ms - cpu_ms > backstop_ms or meter.asleep_ms - asleep_ms > self.request["sleepMs"]:
                    return self.done
                if time.monotonic() > deadline:
                    return -1
            return None
        finally:
            os.close(ended)

    def work(self, stdout: int) -> None:
        self.workspace.lay_out("")
        self.workspace.install()
        # The second is a copy, so that putting the first in its place cannot close it.
        files = {STDIN_FILE: scratch_file(), STDOUT_FILE: os.dup(stdout)}
        confine(address_space_bytes() + self.request["memoryBytes"], files)
        # The collector would otherwise touch, and so copy, every page inherited from the runner.
        gc.freeze()
        # A pause changes no output, and a loop of pauses still runs out of steps.
        time.sleep = lambda _: None
        discount_depth(depth_of_caller() + TRACING_DEPTH)
        pid = os.getpid()
        step_limits, output_limit = self.request["stepLimits"], self.request["outputLimit"]
        markers = [partial(mark_line, lines) for lines in self.covered]
        first_candidate, first_input = divmod(self.done, len(self.inputs))
        for source, code, catches_all in self.candidates[first_candidate:]:
            if self.is_full(first_input):
                return
            self.workspace.use(marshal.loads(code))
            if self.request["name"]:
                self.workspace.tidy()
                self.workspace.rewrite(source)
            catches_all |= self.caller_catches_all
            for index in range(first_input, len(self.inputs)):
                test, marker = self.inputs[index], markers[index] if markers else None
                line = run_counted(self.workspace, test, step_limits[index], output_limit, catches_all, marker)
                if os.getpid() != pid:  # The program forked.
                    return
                self.journal.write(line)
                if is_spoiled():
                    os._exit(RETIRED)
            first_input = 0


def mark_line(lines: mmap.mmap, line: int) -> None:
    lines[line] = 1


def statement_lines(source: str, covered: list[mmap.mmap]) -> list[list[int]]:
    """Python also reports the later lines of a long statement. Each stands for the line where its statement starts."""
    start_of: dict[int, int] = {}
    for node in ast.walk(ast.parse(source.removeprefix("\ufeff"))):  # Outer statements come first.
        if isinstance(node, ast.stmt):
            start_of.update(dict.fromkeys(range(node.lineno, (node.end_lineno or node.lineno) + 1), node.lineno))
    return [sorted({start for line, start in start_of.items() if lines[line]}) for lines in covered]


def screen(request: Request) -> bytes:
    """Replies with which of the first sources compile, and as many of their runs as fitted the time and the journal."""
    started, budget_s = time.monotonic(), request["budgetMs"] / 1000
    compiled = []
    for source in request["sources"]:
        compiled.append(compile_candidate(source))
        if time.monotonic() > started + budget_s / 2:
            break
    batch = Batch(request, [candidate for candidate in compiled if candidate])
    import_for(request["inputs"], batch.workspace)
    batch.run(started + budget_s)
    wipe()

    lines = statement_lines(request["sources"][0], batch.covered) if request["cover"] and compiled[0] else []
    return b'{"compiled":%b,"lines":%b,"runs":[%b]}' % (
        json.dumps([candidate is not None for candidate in compiled]).encode(),
        json.dumps(lines).encode(),
        batch.journal[: batch.journal.tell()].rstrip().replace(b"\n", b","),
    )
