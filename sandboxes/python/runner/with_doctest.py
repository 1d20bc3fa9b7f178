"""Runs the course's examples with doctest. They come from its own files, and never from the program's docstrings."""

import ast
import doctest
import importlib
from collections.abc import Iterator
from typing import Any

from program import SourceFile
from reporting import Found, Reporter, Verdict
from workspace import Workspace

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


class Runner(doctest.DocTestRunner):
    def __init__(self, reporter: Reporter) -> None:
        super().__init__(verbose=False, optionflags=doctest.FAIL_FAST)
        self.reporter = reporter
        self.verdict = Verdict("ignored")

    def report_success(self, *_: object) -> None:
        self.verdict = Verdict("passed")

    def report_failure(self, out: object, test: object, example: doctest.Example, got: str) -> None:
        if example.exc_msg or got.startswith("Traceback"):
            got = got.strip().rpartition("\n")[2]
        wanted = (example.exc_msg or example.want).strip()
        message = f">>> {example.source.strip()}\nExpected: {wanted or 'nothing'}\nGot: {got.strip() or 'nothing'}"
        self.verdict = Verdict("failed", {"message": message})

    def report_unexpected_exception(self, out: object, test: object, example: object, exc_info: Any) -> None:
        self.verdict = self.reporter.verdict_of(exc_info[1], ())


def docstrings(node: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[str, str]]:
    yield ".".join(path), ast.get_docstring(node, clean=False) or ""
    if not path or isinstance(node, ast.ClassDef):
        for child in node.body:
            if isinstance(child, DEFINITIONS):
                yield from docstrings(child, (*path, child.name))


def collect(file: SourceFile) -> list[tuple[Found, doctest.DocTest]]:
    name, text = file["name"], file["text"].removeprefix("\ufeff").replace("\r\n", "\n")
    texts = dict(docstrings(ast.parse(text))) if name.endswith(".py") else {"": text}
    tests = {owner: doctest.DocTestParser().get_doctest(each, {}, name, None, 0) for owner, each in texts.items()}
    return [(Found(f"{name}::{owner}", owner or name, ()), test) for owner, test in tests.items() if test.examples]


def globals_for(workspace: Workspace, file: str) -> dict[str, Any]:
    """Those of the module that the file is the course's copy of, or else of the main one."""
    name = next((name for name, path in workspace.modules.items() if path == file != workspace.main), None)
    return vars(importlib.import_module(name)) if name else workspace.import_main()


def run(workspace: Workspace, tests: list[SourceFile], reporter: Reporter) -> None:
    collected = []
    names = reporter.files(file["name"] for file in tests)
    for file in (file for file in tests if file["name"] in names):
        reporter.collecting(file["name"])
        try:
            own = collect(file)
            scope = globals_for(workspace, file["name"])
            collected += [(found, test, scope) for found, test in own]
        except BaseException as error:
            reporter.cannot_collect(file["name"], reporter.verdict_of(error, ()))
    reporter.seal.cover(Runner)
    is_chosen = reporter.collected([found for found, *_ in collected])
    for found, test, scope in collected:
        if is_chosen(found.id):
            runner = Runner(reporter)
            test.globs = dict(scope)
            reporter.begin(found.id)
            try:
                runner.run(test, out=len)
            except BaseException as error:
                runner.verdict = reporter.verdict_of(error, ())
            reporter.end(runner.verdict, runner, runner._checker)  # type: ignore[attr-defined]
