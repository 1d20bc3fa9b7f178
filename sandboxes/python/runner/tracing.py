"""Runs one candidate after another in one process, counting the steps of each."""

import atexit
import builtins
import io
import os
import sys
import threading
from collections.abc import Callable
from json.encoder import encode_basestring_ascii as quote
from types import FrameType
from typing import Any, NamedTuple

from calls import Call
from program import CALL, DEFAULT_RECURSION_LIMIT, PROGRAM, SNIPPET, Input, release, run_script
from surroundings import outcome, place_files, surround
from values import canonical
from workspace import Workspace, build_once

FINISHED, CRASHED, TIME, MEMORY, OUTPUT = range(5)
# The exit status of a process that could only stop a run by ending.
OUT_OF_STEPS = 99
# The exit status of a process that left between two runs.
RETIRED = 98
# Scratch files behind standard input and output.
STDIN_FILE, STDOUT_FILE = 3, 4
# A prelude may wrap one, such as input, and the next run must not wrap that wrapper.
BUILTINS = dict(vars(builtins))


class Test(NamedTuple):
    given: Input
    stdin: bytes | None  # None: no test of the batch reads or prints through the real streams.
    call: Call | None  # None: its answer is what is printed.
    has_files: bool  # Whether the problem or any test of the batch has.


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
    workspace: Workspace,
    test: Test,
    step_limit: int,
    output_limit: int,
    catches_all: bool,
    mark_line: Callable[[int], None] | None,
) -> bytes:
    """Runs a call or a script. A step is a line begun, a return or a raise in the program."""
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

    given, stdin, call, has_files = test
    if has_files:
        workspace.tidy()
        place_files(given)
    workspace.forget()
    surround(workspace, given)
    if stdin is not None:
        prepare_streams(stdin)
    if call:
        sys.stdout = io.StringIO()
    sys.setrecursionlimit(DEFAULT_RECURSION_LIMIT)
    ending, output, status = FINISHED, "", 0
    try:
        if call and call.is_bare and not workspace.main:
            # Most runs are of this kind, and the runner's own calls are dear once tracing is on.
            scope, code, expression = (
                workspace.open_main("student"),
                workspace.code_of(""),
                build_once(given["text"], CALL),
            )
            sys.settrace(enter)
            exec(code, scope)
            value = eval(expression, scope)
            sys.settrace(None)
            output = canonical(value)
        elif call:
            sys.settrace(enter)
            output = call.answer(workspace.import_main())
        else:
            snippet = build_once(given["text"], SNIPPET) if given["kind"] == "snippet" else None
            scope, code = workspace.open_main("__main__"), workspace.code_of(workspace.main)
            sys.settrace(enter)
            status = run_script(code, snippet, scope, given.get("status", False))
    except MemoryError:
        ending = MEMORY
    except BaseException:
        ending = CRASHED
    sys.settrace(None)
    builtins.__dict__.update(BUILTINS)

    for scope in workspace.scopes:
        (dict.clear if call else release)(scope)
    if not call:
        atexit._clear()
        output = read_output(STDOUT_FILE, output_limit)
        if ending == FINISHED:
            output += outcome(given, status, 4 * (output_limit + 1))
    return record_within(output_limit, TIME if steps > step_limit else ending, steps, output)
