"""The framework's side of a suite: it times each test, and tells the watching process what became of it."""

import json
import os
import signal
import time
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from integrity import Seal
from program import PROGRAM, describe

REPORT_FD = 3
TAMPERED = "The program changed the tests or their framework"
MESSAGE_CHARS = 2000


class OutOfTime(BaseException):
    """Not an Exception, so `except Exception` lets it through."""


class Verdict(NamedTuple):
    ending: str
    error: dict[str, object] | None = None


class Found(NamedTuple):
    """A test that the framework has collected."""

    id: str
    name: str
    position: tuple[int, ...]  # Orders the tests of one file as they are written.


def file_of(test_id: str) -> str:
    return test_id.partition("::")[0]


def position_of(module: object, owner: type | None, name: str) -> tuple[int, ...]:
    """Namespaces keep the order of their definitions, which unittest's loader does not."""

    def index(names: Iterable[str], wanted: str) -> int:
        return next((at for at, each in enumerate(names) if each == wanted), 0)

    if owner is None:
        return (index(vars(module), name),)
    members = (member for base in reversed(owner.__mro__) for member in vars(base))
    return index(vars(module), owner.__name__), index(members, name)


def numbered(ids: list[str], is_case: Iterable[bool]) -> list[str]:
    """The cases of one function go by their number, which does not depend on the program or show their values."""
    totals, seen = Counter(ids), Counter[str]()
    result = []
    for each, case in zip(ids, is_case, strict=True):
        result.append(f"{each}[{seen[each]}]" if case or totals[each] > 1 else each)
        seen[each] += 1
    return result


class Reporter:
    def __init__(self, key: str, wanted: list[str] | None, done: set[str], cpu_ms: float, seal: Seal) -> None:
        """A line without `key` is not believed. `done` holds the tests and files that an earlier process dealt with."""
        self.seal = seal
        self._key, self._wanted, self._done, self._cpu_s = key, wanted, done, cpu_ms / 1000
        self._pid = os.getpid()
        self._current: str | None = None
        self._started = 0.0
        self._was_late = False

    def _send(self, **event: object) -> None:
        if os.getpid() != self._pid:  # The program forked.
            os._exit(0)
        os.write(REPORT_FD, f"\n{self._key}{json.dumps(event)}\n".encode())

    def files(self, names: Iterable[str]) -> list[str]:
        """Those that are still to be collected."""
        wanted = None if self._wanted is None else {file_of(each) for each in self._wanted if each not in self._done}
        return [name for name in names if name not in self._done and (wanted is None or name in wanted)]

    def collecting(self, file: str) -> None:
        self._send(collecting=file)

    def cannot_collect(self, file: str, verdict: Verdict) -> None:
        self._send(id=file, ending=verdict.ending, error=verdict.error)

    def collected(self, tests: list[Found]) -> Callable[[str], bool]:
        """Gives a test of whether to run one. A file's earlier tests run too, for the state that they may leave."""
        self._send(found=tests)
        chosen = set()
        needed_files = set()
        for test in reversed(tests):
            if test.id in self._done:
                continue
            if self._wanted is None or test.id in self._wanted:
                chosen.add(test.id)
                needed_files.add(file_of(test.id))
            elif file_of(test.id) in needed_files and not self._done:
                chosen.add(test.id)
        return lambda each: each in chosen and (not self._was_late or self._wanted is None or each in self._wanted)

    def begin(self, test_id: str) -> None:
        self._send(running=test_id)
        self._current, self._started = test_id, time.process_time()
        # Ends a loop in a way that keeps this process, and what its tests share. The watcher is the one that cannot fail.
        signal.signal(signal.SIGPROF, self._interrupt)
        signal.setitimer(signal.ITIMER_PROF, self._cpu_s)

    def _interrupt(self, *_: object) -> None:
        if self._current:
            self._was_late = True
            self._send(id=self._current, ending="time", error=None)
            raise OutOfTime

    def end(self, verdict: Verdict, *instances: object) -> None:
        """`instances` are the framework's objects that had a hand in the verdict."""
        test_id, self._current = self._current, None
        signal.setitimer(signal.ITIMER_PROF, 0)
        if time.process_time() - self._started > self._cpu_s:
            verdict = Verdict("time")
        elif verdict.ending == "passed" and not self.seal.is_intact(instances):
            verdict = Verdict("failed", {"message": TAMPERED})
        self._send(id=test_id, ending=verdict.ending, error=verdict.error)

    def finish(self) -> None:
        self._send(finished=True)
        os._exit(0)

    def verdict_of(self, error: BaseException, failures: tuple[type, ...] = (AssertionError,)) -> Verdict:
        if isinstance(error, MemoryError):
            return Verdict("memory")
        described: dict[str, Any] = describe(error)
        described["message"] = described["message"][:MESSAGE_CHARS]
        if described.get("elsewhere", {}).get("file") in self.seal.course_files:
            del described["elsewhere"]
        last = error.__traceback__
        while last and last.tb_next:
            last = last.tb_next
        is_own = "elsewhere" in described or (last and last.tb_frame.f_code.co_filename == PROGRAM)
        if isinstance(error, failures) and not is_own:
            return Verdict("failed", {"message": str(error)[:MESSAGE_CHARS] or "An assertion failed"})
        return Verdict("crashed", described)
