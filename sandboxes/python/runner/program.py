"""Compiling and running a student's program, in the same way for grading and for screening."""

import atexit
import re
import sys
import threading
import traceback
from contextlib import suppress
from types import CodeType
from typing import Any, Literal, TypedDict

HOME = "/tmp/"
# What the program is compiled as, whatever its name. Other files are compiled under their whole paths.
PROGRAM = "main.py"
PRELUDE = "<prelude>"
CALL = "<test>"
SNIPPET = "<snippet>"
# Everything that compile() raises for bad text, including NUL characters and nesting too deep.
COMPILE_ERRORS = (SyntaxError, ValueError, OverflowError, RecursionError, MemoryError)
DEFAULT_RECURSION_LIMIT = 1000
# Before Python 3.12, a call of a built-in such as exec counts as a level too.
BUILTIN_DEPTH = int(sys.version_info < (3, 12))
MAX_RECURSION_LIMIT = 2**31 - 1
PATH_IN_MESSAGE = re.compile(rf" \({HOME}[^()]*\)$")
DEPTH_IN_MESSAGE = re.compile(r"depth (\d+)")
set_real_limit, get_real_limit = sys.setrecursionlimit, sys.getrecursionlimit


class SourceFile(TypedDict):
    name: str
    text: str


class Raises(TypedDict, total=False):
    type: str
    message: bool


class Details(TypedDict, total=False):
    """As in ../../sandbox.ts."""

    stdin: str
    args: list[str]
    files: list[SourceFile]
    seed: int
    written: list[str]
    status: bool
    setup: str
    helpers: list[str]
    raises: Raises
    prints: bool


class Input(Details):
    kind: Literal["stdin", "call", "snippet"]
    text: str


def stdin_of(given: Input) -> bytes:
    return (given["text"] if given["kind"] == "stdin" else given.get("stdin", "")).encode(errors="replace")


def build(source: str, name: str) -> CodeType:
    if name == CALL:
        return compile(source.strip(), name, "eval", dont_inherit=True)
    return compile(source.removeprefix("\ufeff"), name, "exec", dont_inherit=True)


def depth_of_caller() -> int:
    """As the interpreter counts it, with some calls that have no frame. Only this error message tells."""
    try:
        set_real_limit(1)
    except RecursionError as error:
        if found := DEPTH_IN_MESSAGE.search(str(error)):
            return int(found[1]) - 1 - BUILTIN_DEPTH
    return 0


def discount_depth(depth: int) -> None:
    """Leaves the runner's own calls out of the recursion limit, and out of any that the program sets."""

    def set_limit(limit: int, /) -> None:
        set_real_limit(min(limit + depth, MAX_RECURSION_LIMIT) if 0 < limit <= MAX_RECURSION_LIMIT else limit)

    sys.setrecursionlimit = set_limit
    sys.getrecursionlimit = lambda: get_real_limit() - depth
    set_limit(DEFAULT_RECURSION_LIMIT)


def run_script(code: CodeType, snippet: CodeType | None, scope: dict[str, Any], any_status: bool) -> int:
    """Does what the interpreter does with a file, and gives its exit status. Only with `any_status` may that not be 0."""
    status = 0
    try:
        exec(code, scope)
        if snippet:
            exec(snippet, scope)
    except SystemExit as leaving:
        # Anything but None or an integer is a message, with status 1. The system keeps only an integer's lowest byte.
        status = leaving.code % 256 if isinstance(leaving.code, int) else int(leaving.code is not None)
        if status and not any_status:
            raise
    if threading.active_count() > 1:
        # Waits for threads, and stops idle pools of them. It can be done only once in a process.
        threading._shutdown()  # type: ignore[attr-defined]
    atexit._run_exitfuncs()
    return status


def release(scope: dict[str, Any]) -> None:
    """Drops a program's globals, which runs its destructors and flushes the files that it left open."""
    flush_output()
    # A destructor may use other globals, so its object goes first, and functions and modules go last.
    finalized = [name for name, value in scope.items() if hasattr(type(value), "__del__")]
    containers = [name for name, value in scope.items() if type(value) in (list, tuple, set, dict) and name[:2] != "__"]
    for name in finalized + containers:
        scope[name] = None
    scope.clear()
    flush_output()


def flush_output() -> None:
    for stream in (sys.stdout, sys.__stdout__):
        with suppress(Exception):  # The program may have closed or replaced it.
            if stream:
                stream.flush()


def describe(error: BaseException) -> dict[str, object]:
    """The exception's message, the last of the program's lines that it passed through, and any later one beside it."""
    text = PATH_IN_MESSAGE.sub("", str(error)) if isinstance(error, ImportError) else str(error)
    described: dict[str, object] = {"message": type(error).__name__ + (f": {text}" if text else "")}
    for frame, line in traceback.walk_tb(error.__traceback__):
        file = frame.f_code.co_filename
        if line and file == PROGRAM:
            described["line"] = line
            described.pop("elsewhere", None)
        elif line and file.startswith(HOME):
            described["elsewhere"] = {"file": file.removeprefix(HOME), "line": line}
    return described
