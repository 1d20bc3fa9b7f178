"""Many candidates on many inputs. They are compiled here, once, and run in a worker that is replaced when it dies."""

import ast
import gc
import json
import marshal
import mmap
import os
import re
import time
from functools import lru_cache, partial
from typing import Any, NamedTuple

from calls import Call, import_for
from processes import TICK_S, Meter, address_space_bytes, confine, limit_address_space, other_processes, scratch_file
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
    record,
    record_within,
    run_counted,
)
from worker import Worker
from workspace import Project, Workspace, wipe

# A few requests' worth of candidates, at 2 kB each.
CACHED_CANDIDATES = 30_000
# Pages are only paid for when written. A worker stops at half, and the rest is asked for again.
JOURNAL_BYTES = 32 * 2**20
# The calls between a worker and a program, and those of the tracer on top of it.
TRACING_DEPTH = 8
CATCHES_ALL = re.compile(r"except\s*:|finally|BaseException")
# Between batches, only the runner's own limit holds.
ANY_MEMORY_BYTES = 2**40
# What a worker may grow by. Memory that it has freed and kept would loosen the next batch's limit.
KEPT_BYTES = 8 * 2**20

JOURNAL = mmap.mmap(-1, JOURNAL_BYTES)
WORKER = Worker()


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
        code = build(source, PROGRAM)
        return Candidate(source, marshal.dumps(code), CATCHES_ALL.search(source) is not None)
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
        self.done = 0
        # For each input, a byte a line. No text has more lines than characters.
        self.covered = [mmap.mmap(-1, len(request["sources"][0]) + 2) for _ in self.inputs if request["cover"]]

    def is_plain(self) -> bool:
        """Whether it may share a worker with other batches. A program that imports a module may change it."""
        has_helpers = any("helpers" in given for given in self.request["inputs"])
        return not (self.workspace.modules or has_helpers or "import" in self.request["sources"][0])

    def run(self, deadline: float) -> None:
        total = len(self.candidates) * len(self.inputs)
        while self.done < total and time.monotonic() < deadline and not self.is_full(self.done):
            done_before = self.done
            self.hand_to_worker()
            overdue = self.watch(deadline)
            self.catch_up()
            if self.done == total or self.is_full(self.done):
                break
            status, output = WORKER.end(self.request["outputLimit"])
            self.catch_up()
            if self.done < total and not self.is_full(self.done):
                self.blame(overdue, status, output, self.done > done_before)
        if not (self.is_plain() and WORKER.is_resting and other_processes() == {WORKER.pid}):
            WORKER.end(0)

    def blame(self, overdue: int | None, status: int, output: str, has_advanced: bool) -> None:
        """Records the run that the worker did not finish. `output` is what it printed."""
        step_limit = self.request["stepLimits"][self.done % len(self.inputs)]
        given, _, call, _ = self.inputs[self.done % len(self.inputs)]
        if overdue == self.done or status == OUT_OF_STEPS:
            line = record(TIME, step_limit + 1 if status == OUT_OF_STEPS else 0)
        elif overdue is not None or (status == RETIRED and has_advanced):
            return  # It left between runs, or was killed for the deadline or just as the slow run ended.
        elif not call and (status == 0 or (status > 0 and given.get("status"))):
            # The program left by os._exit.
            output += outcome(given, status, 4 * (self.request["outputLimit"] + 1))
            line = record_within(self.request["outputLimit"], FINISHED, 0, output)
        else:
            line = record(CRASHED, 0)
        JOURNAL.write(line + b"\0")
        JOURNAL.seek(-1, os.SEEK_CUR)
        self.done += 1

    def hand_to_worker(self) -> None:
        # A worker sees only the shared memory that there was when it was forked.
        if self.is_plain() and not self.covered and WORKER.is_resting:
            order: Any = (self.request | {"sources": []}, list(map(tuple, self.candidates)))
            if WORKER.resume(marshal.dumps(order)):
                return
        WORKER.start(partial(work, self))

    def is_full(self, run: int) -> bool:
        return run % len(self.inputs) == 0 and JOURNAL.tell() > JOURNAL_BYTES // 2

    def catch_up(self) -> bool:
        """Moves past the whole lines that the worker has written, and says whether there were any."""
        start = JOURNAL.tell()
        end = JOURNAL.rfind(b"\n", start, JOURNAL.find(b"\0", start)) + 1
        self.done += JOURNAL.read(max(end - start, 0)).count(b"\n")
        return end > start

    def watch(self, deadline: float) -> int | None:
        """None if the worker rests or ends. Otherwise the run that overran its backstop, or -1 at the deadline."""
        meter = Meter()
        began: tuple[float, float] | None = None
        while WORKER.is_busy(TICK_S):
            if not meter.look():
                continue
            if self.catch_up() or not began:
                began = meter.cpu_ms, meter.asleep_ms
            backstop_ms = self.request["backstopsMs"][self.done % len(self.inputs)]
            if meter.cpu_ms - began[0] > backstop_ms or meter.asleep_ms - began[1] > self.request["sleepMs"]:
                return self.done
            if time.monotonic() > deadline:
                return -1
        return None

    def run_all(self) -> None:
        """In the worker."""
        self.workspace.lay_out("")
        limit_address_space(address_space_bytes() + self.request["memoryBytes"])
        # The program's callers may catch what stops it, as it may itself.
        callers = [file["text"] for file in self.request["files"] if file["name"].endswith(".py")]
        callers += [text for given, *_ in self.inputs for text in (given.get("setup", ""), *given.get("helpers", ()))]
        caller_catches_all = any(map(CATCHES_ALL.search, set(callers)))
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
            catches_all |= caller_catches_all
            for index in range(first_input, len(self.inputs)):
                test, marker = self.inputs[index], markers[index] if markers else None
                line = run_counted(self.workspace, test, step_limits[index], output_limit, catches_all, marker)
                if os.getpid() != pid:  # The program forked.
                    os._exit(0)
                JOURNAL.write(line)
                if is_spoiled():
                    os._exit(RETIRED)
            first_input = 0


def work(first: Batch) -> None:
    """The life of a worker."""
    first.workspace.install()
    # The second is a copy, so that putting the first in its place cannot close it.
    confine(ANY_MEMORY_BYTES, {STDIN_FILE: scratch_file(), STDOUT_FILE: os.dup(WORKER.stdout)})
    # The collector would otherwise touch, and so copy, every page inherited from the runner.
    gc.freeze()
    # A pause changes no output, and a loop of pauses still runs out of steps.
    time.sleep = lambda _: None
    discount_depth(depth_of_caller() + TRACING_DEPTH)
    batch, most_bytes = first, address_space_bytes() + KEPT_BYTES
    while True:
        batch.run_all()
        if address_space_bytes() > most_bytes:
            os._exit(RETIRED)
        limit_address_space(ANY_MEMORY_BYTES)
        batch = Batch(*marshal.loads(WORKER.rest()))
        JOURNAL.seek(0)


def take_journal() -> bytes:
    """Leaves it blank for the next batch."""
    lines = JOURNAL[: JOURNAL.tell()]
    JOURNAL.madvise(mmap.MADV_REMOVE)
    JOURNAL.seek(0)
    return lines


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
        take_journal().rstrip().replace(b"\n", b","),
    )
