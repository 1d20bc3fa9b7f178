"""A test that is an expression: its helpers and set-up, and the text of its answer."""

import builtins
import importlib
import io
import json
import re
import sys
from contextlib import suppress
from types import CodeType, ModuleType
from typing import Any, TextIO

from program import CALL, SNIPPET, Input
from values import canonical
from workspace import Workspace, build_once

IMPORTED = re.compile(r"^\s*(?:from|import)\s+([\w.]+)(?: import (\w+))?", re.MULTILINE)


class Outer(dict[str, Any]):
    """Stands for the built-ins, so that a test reads the program's globals as they are now, and overwrites none."""

    def __init__(self, *scopes: dict[str, Any]) -> None:
        super().__init__(__import__=builtins.__import__)  # The interpreter looks this one up directly.
        self._scopes = scopes

    def __missing__(self, name: str) -> Any:
        for scope in self._scopes:
            if name in scope:
                return scope[name]
        raise KeyError(name)


class Copying(io.StringIO):
    """Keeps what is printed, and passes it on to where it is counted."""

    def __init__(self, stream: TextIO) -> None:
        super().__init__()
        self.stream = stream

    def write(self, text: str) -> int:
        self.stream.write(text)
        return super().write(text)


def imported_by(given: Input) -> list[str]:
    """With all that may be a module: `a` and `a.b` for `from a import b`."""
    found = (match for helper in given.get("helpers", ()) for match in IMPORTED.findall(helper))
    return [name for module, member in found for name in (module, f"{module}.{member}".rstrip("."))]


def import_for(inputs: list[Input], workspace: Workspace) -> None:
    """The libraries that the tests' helpers need, before the program starts, so that it is not charged for them."""
    for name in {name for given in inputs for name in imported_by(given)}:
        if name.partition(".")[0] not in workspace.modules:
            with suppress(Exception):
                importlib.import_module(name)


class Call:
    def __init__(self, given: Input, workspace: Workspace) -> None:
        self._given = given
        self.is_bare = given.keys() == {"kind", "text"}
        self._statements = [*given.get("helpers", ()), *filter(None, [given.get("setup")])]
        self._imports_program = any(name in workspace.modules for name in imported_by(given))

    def _scope(self, program: dict[str, Any]) -> dict[str, Any]:
        if not self._statements:
            return program
        # As in a test file, the program's own `map` or `sum` hides the built-in only if the test imports it.
        scopes = (vars(builtins), program) if self._imports_program else (program, vars(builtins))
        module = sys.modules["__test__"] = ModuleType("__test__")
        scope = vars(module)
        scope["__builtins__"] = Outer(*scopes)
        for statements in self._statements:
            exec(build_once(statements, SNIPPET), scope)
        return scope

    def answer(self, program: dict[str, Any]) -> str:
        scope = self._scope(program)
        code: CodeType = build_once(self._given["text"], CALL)
        raises = self._given.get("raises")
        printed = Copying(sys.stdout) if self._given.get("prints") else None
        if printed:
            sys.stdout = printed
        try:
            value = eval(code, scope)
        except MemoryError:
            raise
        except BaseException as error:
            if not raises or not isinstance(error, eval(build_once(raises["type"], CALL), scope)):
                raise
            return f"raises {raises['type']}" + (f": {error}" if raises.get("message") else "")
        finally:
            if printed:
                sys.stdout = printed.stream
        sys.settrace(None)  # Writing the value out takes no steps.
        return json.dumps(printed.getvalue(), ensure_ascii=False) if printed else canonical(value)
