"""What the embedding model is trained on. `models/embedding/job.ts` writes it, and describes the fields."""

import json
from dataclasses import dataclass
from itertools import accumulate, pairwise
from pathlib import Path


@dataclass(frozen=True)
class Recipe:
    backbone: str | None
    width: int
    layers: int
    steps: int
    batch: int
    rate: float
    weights: dict[str, float]


@dataclass(frozen=True, eq=False)
class Program:
    problem: int
    symbols: list[int]
    windows: list[int]
    depths: list[int]
    mask: str | None

    def pieces(self) -> list[tuple[int, ...]]:
        """The symbols of each window."""
        return [tuple(self.symbols[start:end]) for start, end in pairwise([0, *accumulate(self.windows)])]


@dataclass(frozen=True)
class Script:
    actions: list[int]
    cursors: list[int]
    unclosed: list[int]


@dataclass(frozen=True, eq=False)
class Edit:
    before: Program
    after: Program
    source: str
    script: Script
    causes: list[int]

    @property
    def transition(self) -> tuple[int, str | None, str | None]:
        """Equal for similar edits."""
        return self.before.problem, self.before.mask, self.after.mask


@dataclass(frozen=True)
class Job:
    seed: int
    symbols: int
    causes: int
    recipe: Recipe
    programs: list[Program]
    edits: list[Edit]


def read_job(path: Path) -> Job:
    job = json.loads(path.read_text("utf-8"))
    programs = [Program(**each) for each in job["programs"]]
    edits = [
        Edit(
            programs[each["before"]], programs[each["after"]], each["source"], Script(**each["script"]), each["causes"]
        )
        for each in job["edits"]
    ]
    return Job(job["seed"], job["symbols"], job["causes"], Recipe(**job["recipe"]), programs, edits)
