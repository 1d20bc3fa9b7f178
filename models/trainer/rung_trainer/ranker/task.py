"""Fits the job's rankers, and leaves them and a report in its folder."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from scipy.special import expit

from .graph import read_weights, write_ranker
from .regression import Fit, fit, with_ones
from .table import Table, names_in, table_of

HEADS = ("places", "changes")
BIAS = ""


def prior_of(base: dict[str, Any] | None, head: str) -> dict[str, float]:
    if base is None:
        return {}
    return dict(zip([*base["features"][head], BIAS], read_weights(Path(base["model"]), head), strict=True))


def fit_head(job: dict[str, Any], head: str, blind_to: list[str]) -> tuple[Table, Fit]:
    prior = prior_of(job["base"], head)
    known = {*names_in(job["examples"], head), *prior} - {BIAS}
    table = table_of(job["examples"], head, sorted(name for name in known if name.split()[0] not in blind_to))
    return table, fit(table, np.array([prior.get(name, 0.0) for name in [*table.names, BIAS]]))


def fit_ranker(job: dict[str, Any], blind_to: list[str], path: Path) -> dict[str, Any]:
    heads = {head: fit_head(job, head, blind_to) for head in HEADS}
    write_ranker({head: fitted.weights for head, (_, fitted) in heads.items()}, path)
    numbers = range(len(job["examples"]))
    return {
        "features": {head: table.names for head, (table, _) in heads.items()},
        "heldOut": {
            head: [fitted.held_out[table.examples == number].tolist() for number in numbers]
            for head, (table, fitted) in heads.items()
        },
        "probe": {
            head: expit(with_ones(table.rows[table.examples == 0]) @ fitted.weights).tolist()
            for head, (table, fitted) in heads.items()
        },
    }


def run(folder: Path) -> None:
    job = json.loads((folder / "job.json").read_text("utf-8"))
    report = [fit_ranker(job, blind, folder / f"ranker-{number}.onnx") for number, blind in enumerate(job["blindTo"])]
    (folder / "report.json").write_text(json.dumps(report), "utf-8")
