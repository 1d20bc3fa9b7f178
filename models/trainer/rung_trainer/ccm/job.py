"""What one network is trained on. `models/ccm/job.ts` writes it, and describes the fields."""

import json
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Recipe:
    units: int
    dropout: float
    batch: int
    epochs: int
    rate: float
    anneal: bool


@dataclass(frozen=True)
class Program:
    problem: int
    symbols: list[int]


@dataclass(frozen=True)
class Correction:
    previous: int
    actual: int
    predicted: int
    operation: int


@dataclass(frozen=True)
class Mistake:
    author: int
    symbols: list[int]
    corrections: list[Correction]


@dataclass(frozen=True)
class Job:
    seed: int
    symbols: int
    problems: int
    recipe: Recipe
    programs: list[Program]
    held_out: list[Program]
    mistakes: list[Mistake]


def read_job(path: Path) -> Job:
    job = json.loads(path.read_text("utf-8"))
    return Job(
        seed=job["seed"],
        symbols=job["symbols"],
        problems=job["problems"],
        recipe=Recipe(**job["recipe"]),
        programs=[Program(**each) for each in job["programs"]],
        held_out=[Program(**each) for each in job["heldOut"]],
        mistakes=[
            Mistake(each["author"], each["symbols"], [Correction(**one) for one in each["corrections"]])
            for each in job["mistakes"]
        ],
    )
