"""Stands in for gradescope-utils, whose decorators only label tests, and whose paths are those of Gradescope's hosts."""

import os
import sys
import unittest
from collections.abc import Callable
from functools import wraps
from types import ModuleType
from typing import Any

from program import HOME

Test = Callable[..., Any]


def label(*_: object, **__: object) -> Callable[[Test], Test]:
    return lambda test: test


def leaderboard(*_: object, **__: object) -> Callable[[Test], Test]:
    return lambda test: wraps(test)(lambda self, *more: test(self, *more, set_leaderboard_value=lambda _: None))


def partial_credit(weight: float) -> Callable[[Test], Test]:
    """Less than full credit is a skip: no pass for a student, and no test at all if the reference gets it."""

    def decorate(test: Test) -> Test:
        @wraps(test)
        def scored(self: object, *more: object) -> None:
            scores = [weight]
            test(self, *more, set_score=scores.append)
            if scores[-1] < weight:
                raise unittest.SkipTest(f"It scores {scores[-1]} of {weight}")

        return scored

    return decorate


def check_submitted_files(paths: list[str], base: str = HOME) -> list[str]:
    return [path for path in paths if not os.path.isfile(HOME + path)]


def install() -> None:
    labels = dict.fromkeys(("weight", "number", "visibility", "hide_errors", "tags"), label)
    contents: dict[str, dict[str, object]] = {
        "": {},
        ".autograder_utils": {},
        ".autograder_utils.decorators": {**labels, "leaderboard": leaderboard, "partial_credit": partial_credit},
        ".autograder_utils.files": {"check_submitted_files": check_submitted_files, "SUBMISSION_BASE": HOME},
        ".autograder_utils.json_test_runner": {"JSONTestRunner": unittest.TextTestRunner},
    }
    for suffix, members in contents.items():
        name = f"gradescope_utils{suffix}"
        module = sys.modules[name] = ModuleType(name)
        vars(module).update(members, __path__=[])
        parent, _, child = name.rpartition(".")
        if parent:
            setattr(sys.modules[parent], child, module)
