"""Notices when a program has replaced a part of the framework or of the tests. It shares their process, so it could."""

import builtins
import os
import re
import sys
from collections.abc import Iterable, Mapping
from operator import attrgetter, is_
from types import FunctionType, ModuleType
from typing import Any

from program import HOME

FRAMEWORKS = ("unittest", "doctest", "pytest", "_pytest", "pluggy")
# Tests replace these for as long as they like, and no verdict passes through them.
OPEN_BUILTINS = frozenset({"input", "print", "open", "exit", "quit", "_"})
OPEN_MEMBERS = frozenset({"__module__", "__doc__", "__dict__", "__weakref__", "maxDiff", "setUp", "tearDown"})
TRUSTED_FOLDERS = ("/usr/", "/w/", "/libraries/")
PLUGIN_FILE = re.compile(r"^/(usr|libraries)/(.*/)?(_pytest/legacypath\.py|pytest_\w+)")
MISSING = object()
code_of = attrgetter("__code__")


def is_code(value: object) -> bool:
    return callable(value) or isinstance(value, (ModuleType, property, classmethod))


def is_data(value: object) -> bool:
    """In a method's place it can only make a call fail, so a test may have its own `id` or `debug`."""
    return not is_code(value) and not hasattr(type(value), "__get__")


def is_framework(module_name: object) -> bool:
    return str(module_name).partition(".")[0] in FRAMEWORKS


class Namespace:
    """A module's or a class's names, as they were."""

    def __init__(self, owner: object) -> None:
        self.owner = owner
        self.live: Mapping[str, Any] = vars(owner)
        self.before = dict(self.live)

    def changes(self) -> list[str]:
        if len(self.live) == len(self.before) and all(map(is_, self.live.values(), self.before.values())):
            return []
        names = self.live.keys() | self.before.keys()
        return [name for name in names if self.live.get(name, MISSING) is not self.before.get(name, MISSING)]

    def original(self, name: str) -> object:
        """What the name meant before, if only by inheritance."""
        if name in self.before:
            return self.before[name]
        if isinstance(self.owner, type):
            return next((vars(base)[name] for base in self.owner.__mro__[1:] if name in vars(base)), None)
        return vars(builtins).get(name)


class Seal:
    def __init__(self) -> None:
        """Covers the frameworks that have been imported, so it is made before any of the program runs."""
        self.course_files: set[str] = set()
        self._modules = {name: module for name, module in sys.modules.items() if is_framework(name)}
        self._namespaces = [Namespace(builtins)]
        self._functions: list[FunctionType] = []
        self._codes: list[object] = []
        self._stamps: dict[str, object] = {}
        self._is_broken = False
        for module in self._modules.values():
            self.cover(module)

    def cover(self, owner: object) -> None:
        """A module or a class, with the classes and functions that it defines."""
        namespace = Namespace(owner)
        self._namespaces.append(namespace)
        for name, value in namespace.before.items():
            if isinstance(value, FunctionType):
                self._functions.append(value)
                self._codes.append(value.__code__)
            elif isinstance(owner, ModuleType) and isinstance(value, type) and value.__module__ == owner.__name__:
                self.cover(value)
            elif name in self._modules and isinstance(owner, ModuleType) and not is_framework(owner.__name__):
                self._is_broken |= value is not self._modules[name]  # `from program import *` brought another.

    def cover_files(self, names: Iterable[str]) -> None:
        self.course_files = set(names)
        self._stamps = {name: self._stamp(name) for name in self.course_files if name.endswith(".py")}

    def cover_tests(self) -> None:
        """Once they have been imported, with any more of the framework that they need, such as its mocks."""
        paths = {HOME + name for name in self.course_files}
        for name, module in list(sys.modules.items()):
            is_late = is_framework(name) and name not in self._modules
            if isinstance(module, ModuleType) and (is_late or vars(module).get("__file__") in paths):
                self.cover(module)

    def mark_broken(self) -> None:
        self._is_broken = True

    @staticmethod
    def _stamp(name: str) -> object:
        try:
            status = os.stat(HOME + name)
            return status.st_ino, status.st_ctime_ns, status.st_size
        except OSError:
            return None

    def _file_of(self, value: object) -> str:
        if isinstance(value, type):
            return str(getattr(sys.modules.get(value.__module__), "__file__", ""))
        function = getattr(value, "__func__", value)
        return function.__code__.co_filename if isinstance(function, FunctionType) else ""

    def _is_courses(self, value: object) -> bool:
        file = self._file_of(value)
        return file.startswith(HOME) and file.removeprefix(HOME) in self.course_files

    def is_trusted(self, value: object) -> bool:
        return self._is_courses(value) or self._file_of(value).startswith(TRUSTED_FOLDERS)

    def _is_patched(self, namespace: Namespace, name: str) -> bool:
        """Data may change, and the course's own code and plugins may replace anything."""
        old, new = namespace.original(name), namespace.live.get(name)
        if not is_code(old) or self._is_courses(new) or PLUGIN_FILE.search(self._file_of(new)):
            return False
        owner = namespace.owner
        is_frameworks = is_framework(owner.__module__ if isinstance(owner, type) else getattr(owner, "__name__", ""))
        if owner is builtins or name not in namespace.before:
            return name not in OPEN_BUILTINS and (owner is builtins or is_frameworks or not is_data(new))
        if is_frameworks:
            return True
        # A test file may import the program again, and bind its names anew.
        return self.is_trusted(old) or name in self._modules

    def _is_overridden(self, instance: object) -> bool:
        """Whether one of the framework's methods is hidden, by the object itself or by a class of the program's."""
        kind = type(instance)
        own = (value for name, value in vars(instance).items() if isinstance(getattr(kind, name, None), FunctionType))
        methods = {name for base in kind.__mro__ if is_framework(base.__module__) for name in vars(base)}
        foreign = {name for base in kind.__mro__[:-1] if not self.is_trusted(base) for name in vars(base)}
        is_hidden = not all(is_data(value) or self._is_courses(value) for value in own)
        return is_hidden or bool(foreign & methods - OPEN_MEMBERS)

    def is_intact(self, instances: Iterable[object]) -> bool:
        self._is_broken = (
            self._is_broken
            or any(sys.modules.get(name) is not module for name, module in self._modules.items())
            or not all(map(is_, map(code_of, self._functions), self._codes))
            or any(self._is_patched(each, name) for each in self._namespaces for name in each.changes())
            or any(self._stamp(name) != stamp for name, stamp in self._stamps.items())
        )
        return not self._is_broken and not any(map(self._is_overridden, instances))
