"""One head's examples as a matrix. `models/ranker/job.ts` writes the job, and describes the fields."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Features = dict[str, float]

# A feature that fewer authors have says more about them than about mistakes.
MIN_AUTHORS = 3
# The features that come from other networks, which a course may come to lack.
NETWORKS = ("ccm", "embedding")


@dataclass(frozen=True)
class Table:
    names: list[str]
    rows: Floats
    labels: Floats
    weights: Floats
    # For each row, the number of its example and of that example's author.
    examples: NDArray[np.int64]
    authors: NDArray[np.int64]

    def without_networks(self) -> Floats:
        return np.where([name.split()[0] in NETWORKS for name in self.names], 0.0, self.rows)


def names_in(examples: list[dict[str, Any]], head: str) -> list[str]:
    authors: defaultdict[str, set[int]] = defaultdict(set)
    for example in examples:
        for features in example[head]["features"]:
            for name in features:
                authors[name].add(example["author"])
    return sorted(name for name, having in authors.items() if len(having) >= MIN_AUTHORS)


def table_of(examples: list[dict[str, Any]], head: str, names: list[str]) -> Table:
    rows: list[Features] = [features for example in examples for features in example[head]["features"]]
    matrix = np.zeros((len(rows), len(names)))
    columns = {name: column for column, name in enumerate(names)}
    for number, features in enumerate(rows):
        for name in features.keys() & columns.keys():
            matrix[number, columns[name]] = features[name]
    sizes = np.array([len(example[head]["labels"]) for example in examples])
    # A program's rows are much alike, so one with many does not count many times over.
    weights = np.array([example["weight"] for example in examples]) / np.sqrt(np.maximum(sizes, 1))
    return Table(
        names=names,
        rows=matrix,
        labels=np.array([label for example in examples for label in example[head]["labels"]], dtype=float),
        weights=np.repeat(weights, sizes),
        examples=np.repeat(np.arange(len(examples)), sizes),
        authors=np.repeat([example["author"] for example in examples], sizes),
    )
