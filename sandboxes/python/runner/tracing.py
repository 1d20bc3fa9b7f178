"""Runs one candidate after another in one process, counting the steps of each."""

import atexit
import builtins
import io
import os
import sys
import threading
from collections.abc import Callable
from json.encoder import encode_basestring_ascii as quote
from types import CodeType, FrameType
from typing import Any, NamedTuple

from program import DEFAULT_RECURSION_LIMIT, PROGRAM, fresh_globals, release, run_script
from values import canonical

FINISHED, CRASHED, TIME, MEMORY, OUTPUT = range(5)
# The exit status of a process that could only stop a run by ending.
OUT_OF_STEPS = 99
# The exit status of a process that left between two runs.
RETIRED = 98
# Scratch files behind standard input and output.
STDIN_FILE, STDOUT_FILE = 3, 4
# A prelude may wrap one, such as input, and the next run must not wrap that wrapper.
BUILTINS = dict(vars(builtins))


class Script(NamedTuple):
    """A test whose answer is what is printed."""

    stdin: bytes
    snippet: CodeType | None


class OutOfSteps(BaseException):
    """Not an Exception, so `except Exception` lets it through."""


def record(ending: int, steps: int, output: str = "") -> bytes:
    return f"[{ending},{steps},{quote(output)}]\n".encode()


def record_within(output_limit: int, ending: int, steps: int, output: str) -> bytes:
    return record(OUTPUT if len(output) > output_limit else ending, steps, output[:output_limit])


def read_output(file: int, output_limit: int) -> str:
    """Enough to pass the limit, at four bytes a character."""
    return os.pread(file, 4 * (output_limit + 1), 0).decode(errors="replace")


def prepare_streams(given: bytes) -> None:
    """Real files, since programs also read with open(0) and write with os.write."""
    os.ftruncate(STDOUT_FILE, 0)
    os.ftruncate(STDIN_FILE, 0)
    os.pwrite(STDIN_FILE, given, 0)
    for standard, file in enumerate((STDIN_FILE, STDOUT_FILE)):
        os.lseek(file, 0, os.SEEK_SET)
        os.dup2(file, standard)
    sys.stdin = io.TextIOWrapper(io.BufferedReader(io.FileIO(0, "r", False)), "utf-8", newline="\n")
    sys.stdout = io.TextIOWrapper(io.BufferedWriter(io.FileIO(1, "w", False)), "utf-8")


def is_spoiled() -> bool:
    """Whether a run has left this process unfit for another."""
    return not threading.main_thread().is_alive() or threading.active_count() > 1 or "multiprocessing" in sys.modules


def run_counted(
    prelude: CodeType,
    code: CodeType,
    given: CodeType | Script,
    step_limit: int,
    output_limit: int,
    catches_all: bool,
    mark_line: Callable[[int], None] | None,
) -> bytes:
    """Runs a call (code) or a script. A step is a line begun, a return or a raise in the program."""
    steps = 0

    def count(frame: FrameType, event: str, argument: object) -> Any:
        nonlocal steps
        steps += 1
        if steps > step_limit:
            # Python stops tracing once a trace function raises, so a program must not get to catch this.
            if catches_all:
                os._exit(OUT_OF_STEPS)
            raise OutOfSteps
        # Returning None leaves the frame's trace function as it is.

    def count_and_mark(frame: FrameType, event: str, argument: object) -> Any:
        if mark_line and event == "line":
            mark_line(frame.f_lineno)
        count(frame, event, argument)

    tracer = count_and_mark if mark_line else count

    def enter(frame: FrameType, event: str, argument: object) -> Any:
        # Libraries keep caches, so their steps would depend on what ran before.
        return tracer if frame.f_code.co_filename == PROGRAM else None

    if isinstance(given, Script):
        prepare_streams(given.stdin)
        scope = fresh_globals("stdin")
    else:
        sys.stdout = io.StringIO()
        scope = fresh_globals("call")
    sys.setrecursionlimit(DEFAULT_RECURSION_LIMIT)
    ending, output = FINISHED, ""
    try:
        exec(prelude, scope)
        sys.settrace(enter)
        if isinstance(given, Script):
            run_script(code, given.snippet, scope)
        else:
            exec(code, scope)
            value = eval(given, scope)
            sys.settrace(None)
            output = canonical(value)
    except MemoryError:
        ending = MEMORY
    except BaseException:
        ending = CRASHED
    sys.settrace(None)
    builtins.__dict__.update(BUILTINS)

    if isinstance(given, Script):
        atexit._clear()
        release(scope)
        output = read_output(STDOUT_FILE, output_limit)
    else:
        scope.clear()
    return record_within(output_limit, TIME if steps > step_limit else ending, steps, output)
