"""The program among its files: on disk in the working directory, and as modules that import one another."""

import importlib
import os
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from importlib.machinery import ModuleSpec, PathFinder
from shutil import rmtree
from types import CodeType, ModuleType
from typing import Any, TypedDict

from program import HOME, PRELUDE, PROGRAM, SourceFile, build

READ_ONLY, WRITABLE = 0o400, 0o600
build_once = lru_cache(1024)(build)


class Project(TypedDict):
    prelude: str
    files: list[SourceFile]
    name: str  # Empty if the program has no path of its own.
    entry: str  # Empty if the program is the one that starts.
    quietPrompts: bool


def write(name: str, text: str, mode: int) -> None:
    path = HOME + name
    if "/" in name:
        os.makedirs(os.path.dirname(path), exist_ok=True)
    with suppress(FileNotFoundError):
        os.unlink(path)
    with open(os.open(path, os.O_WRONLY | os.O_CREAT, mode), "wb") as file:
        file.write(text.encode(errors="replace"))


def wipe() -> None:
    """What a program has made impossible to remove stays, and its jail is then replaced."""
    with suppress(OSError, RecursionError):
        for entry in list(os.scandir(HOME)):
            (rmtree if entry.is_dir(follow_symlinks=False) else os.unlink)(entry.path)
        os.utime(HOME, (0, 0))


def modules_among(paths: Iterable[str], roots: Sequence[str]) -> dict[str, str]:
    """The path of each module and package by its dotted name, from each root. A bare folder's ends with a slash."""
    sources = [path for path in paths if path.endswith(".py")]
    modules: dict[str, str] = {}
    folders: dict[str, str] = {}
    for root in roots:
        for path in (path for path in sources if path.startswith(root)):
            parts = path[len(root) : -len(".py")].split("/")
            if (
                len(parts) > 1
                and parts[0] in sys.stdlib_module_names
                and f"{root}{parts[0]}/__init__.py" not in sources
            ):
                continue  # A bare folder does not hide a library.
            modules.setdefault(".".join(parts).removesuffix(".__init__"), path)
            for depth in range(1, len(parts)):
                folders.setdefault(".".join(parts[:depth]), root + "/".join(parts[:depth]) + "/")
    return folders | modules


def folder_of(path: str) -> str:
    return path[: path.rfind("/") + 1]


class Workspace:
    """Also Python's finder and loader for these modules, so that each is compiled once and the program can change."""

    def __init__(self, project: Project, tests: Sequence[SourceFile] = ()) -> None:
        self.project = project
        self.main = project["entry"] or project["name"]
        self.texts = {file["name"]: file["text"] for file in (*project["files"], *tests)}
        self.roots = list(dict.fromkeys([folder_of(self.main), "", *(folder_of(file["name"]) for file in tests)]))
        self.modules = modules_among([project["name"], *self.texts], self.roots)
        self.scopes: list[dict[str, Any]] = []
        self._folders = {HOME + folder_of(path) for path in ("", project["name"], *self.texts)}
        self._loaded: dict[str, ModuleType] = {}
        self._source = ""
        self._package = folder_of(self.main).rstrip("/").replace("/", ".") or None
        self._main_name = self.main.removesuffix(".py").replace("/", ".").removesuffix(".__init__")
        self._program = build_once("", PROGRAM)

    def install(self) -> None:
        """Only in a process that is about to run the program."""
        if self.modules:
            sys.path[:1] = [(HOME + root).rstrip("/") for root in self.roots]
            sys.meta_path.insert(sys.meta_path.index(PathFinder), self)

    def use(self, program: CodeType) -> None:
        self._program = program

    def lay_out(self, source: str) -> None:
        """Empties the working directory of all but the problem's files and this program."""
        wipe()
        for name, text in self.texts.items():
            write(name, text, READ_ONLY)
        self.rewrite(source)

    def rewrite(self, source: str) -> None:
        self._source = source
        if self.project["name"]:
            write(self.project["name"], source, READ_ONLY)
        for folder in self._folders:
            os.utime(folder, (0, 0))

    def tidy(self) -> None:
        """Undoes a run's changes, which show in the times of the folders."""
        with suppress(OSError):
            if not any(os.stat(folder).st_mtime for folder in self._folders):
                return
        self.lay_out(self._source)

    def forget(self) -> None:
        """Each run imports the modules anew."""
        for name in self.modules:
            sys.modules.pop(name, None)
        self._loaded.clear()
        self.scopes.clear()

    def code_of(self, path: str) -> CodeType:
        return self._program if path == self.project["name"] else build_once(self.texts.get(path, ""), HOME + path)

    def _begin(self, module: ModuleType, path: str) -> dict[str, Any]:
        scope = vars(module)
        self.scopes.append(scope)
        if path == self.main and self.project["prelude"]:
            exec(build_once(self.project["prelude"], PRELUDE), scope)
        return scope

    def open_main(self, name: str) -> dict[str, Any]:
        """Globals for the main file, in a registered module because dataclasses and pickle look one up by name."""
        module = sys.modules[name] = ModuleType(name)
        module.__file__ = HOME + self.main if self.main else PROGRAM
        module.__package__ = self._package
        if name != "__main__":
            self._loaded[self.main] = module
        return self._begin(module, self.main)

    def import_main(self) -> dict[str, Any]:
        name = self._main_name
        if "/" in self.main and name in self.modules:
            return vars(importlib.import_module(name))
        scope = self.open_main(name.rpartition(".")[2] or "student")
        exec(self.code_of(self.main), scope)
        return scope

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return self.spec_of(name, self.modules[name]) if name in self.modules else None

    def spec_of(self, name: str, path: str) -> ModuleSpec:
        spec = ModuleSpec(name, self, origin=HOME + path, loader_state=path)  # type: ignore[arg-type]
        spec.has_location = not path.endswith("/")
        if path.endswith(("/", "/__init__.py")):
            spec.submodule_search_locations = [(HOME + folder_of(path)).rstrip("/")]
        return spec

    def create_module(self, spec: ModuleSpec) -> ModuleType | None:
        """A file that is known by two names, from two roots, is one module."""
        module = self._loaded.get(spec.loader_state)
        if module and module.__name__ != spec.name and module.__name__ in sys.modules:
            spec.loader_state = None
            return module
        return None

    def exec_module(self, module: ModuleType) -> None:
        if module.__spec__ and (path := module.__spec__.loader_state):
            self._loaded[path] = module
            exec(self.code_of(path), self._begin(module, path))

    def get_code(self, name: str) -> CodeType:
        """For runpy."""
        return self.code_of(self.modules[name])
