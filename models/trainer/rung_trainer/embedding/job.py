"""What the embedding model is trained on. `models/embedding/job.ts` writes it, and describes the fields."""

import json
from dataclasses import dataclass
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


@dataclass(frozen=True)
class Program:
    problem: int
    symbols: list[int]
    mask: str


@dataclass(frozen=True)
class Edit:
    before: Program
    after: Program

    @property
    def transition(self) -> tuple[int, str, str]:
        """Equal for similar edits."""
        return self.before.problem, self.before.mask, self.after.mask


@dataclass(frozen=True)
class Job:
    seed: int
    symbols: int
    recipe: Recipe
    programs: list[Program]
    edits: list[Edit]


def read_job(path: Path) -> Job:
    job = json.loads(path.read_text("utf-8"))
    programs = [Program(**each) for each in job["programs"]]
    edits = [Edit(programs[each["before"]], programs[each["after"]]) for each in job["edits"]]
    return Job(job["seed"], job["symbols"], Recipe(**job["recipe"]), programs, edits)
