"""Compiling and running a student's program, in the same way for grading and for screening."""

import atexit
import sys
import threading
import traceback
from contextlib import suppress
from types import CodeType, ModuleType
from typing import Any, Literal, TypedDict

PROGRAM = "main.py"
PRELUDE = "<prelude>"
CALL = "<test>"
SNIPPET = "<snippet>"
# Everything that compile() raises for bad text, including NUL characters and nesting too deep.
COMPILE_ERRORS = (SyntaxError, ValueError, OverflowError, RecursionError, MemoryError)


class Snippet(TypedDict, total=False):
    stdin: str


class Input(Snippet):
    kind: Literal["stdin", "call", "snippet"]
    text: str


def stdin_of(given: Input) -> bytes:
    return (given["text"] if given["kind"] == "stdin" else given.get("stdin", "")).encode(errors="replace")


def build(source: str, name: str) -> CodeType:
    if name == CALL:
        return compile(source.strip(), name, "eval", dont_inherit=True)
    return compile(source.removeprefix("\ufeff"), name, "exec", dont_inherit=True)


def fresh_globals(kind: str) -> dict[str, Any]:
    """In a registered module, because dataclasses and pickle look a class's module up by name."""
    module = ModuleType("student" if kind == "call" else "__main__")
    module.__file__ = PROGRAM
    sys.modules[module.__name__] = module
    return vars(module)


def run_script(code: CodeType, snippet: CodeType | None, scope: dict[str, Any]) -> None:
    """Does what the interpreter does with a file, up to its exit. Raises unless the exit status would be 0."""
    try:
        exec(code, scope)
        if snippet:
            exec(snippet, scope)
    except SystemExit as leaving:
        if leaving.code is not None and leaving.code != 0:
            raise
    for thread in threading.enumerate():
        if not thread.daemon and thread is not threading.current_thread():
            thread.join()
    atexit._run_exitfuncs()
    atexit._clear()


def flush_output() -> None:
    for stream in (sys.stdout, sys.__stdout__):
        with suppress(Exception):  # The program may have closed or replaced it.
            if stream:
                stream.flush()


def describe(error: BaseException) -> dict[str, object]:
    """The exception's message, and the last of the student's own lines that it passed through."""
    text = str(error)
    message = type(error).__name__ + (f": {text}" if text else "")
    lines = [line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == PROGRAM]
    return {"message": message, "line": lines[-1]} if lines and lines[-1] else {"message": message}
