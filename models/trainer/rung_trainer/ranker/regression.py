"""Logistic regression that stays near a prior, calibrated on authors whom it has not seen."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

from .table import Floats, Table

FOLDS = 5
# How firmly a weight is held to its prior. A course has a few hundred examples, and there are over a hundred features.
STIFFNESS = 10.0
CALIBRATION_STIFFNESS = 3.0
# Each example is also learned from without the networks' features, at this weight.
BLIND_WEIGHT = 0.25


@dataclass(frozen=True)
class Fit:
    """The last weight is the bias."""

    weights: Floats
    held_out: Floats


def with_ones(rows: Floats) -> Floats:
    return np.column_stack([rows, np.ones(len(rows))])


def regress(rows: Floats, labels: Floats, weights: Floats, prior: Floats, stiffness: float) -> Floats:
    def loss(point: Floats) -> tuple[float, Floats]:
        logits, away = rows @ point, point - prior
        value = weights @ (np.logaddexp(0, logits) - labels * logits) + stiffness * (away @ away) / 2
        return float(value), rows.T @ (weights * (expit(logits) - labels)) + stiffness * away

    return np.asarray(minimize(loss, prior, jac=True, method="L-BFGS-B").x)


def fit_on(table: Table, chosen: NDArray[np.bool_], prior: Floats) -> Floats:
    rows = with_ones(np.vstack([table.rows[chosen], table.without_networks()[chosen]]))
    weights = np.concatenate([table.weights[chosen] * share for share in (1 - BLIND_WEIGHT, BLIND_WEIGHT)])
    return regress(rows, np.tile(table.labels[chosen], 2), weights, prior, STIFFNESS)


def calibration(table: Table, logits: Floats) -> Floats:
    """Platt's slope and offset, for each program's best row. That is the one acted on, and so is apt to be overrated."""
    own = [np.flatnonzero(table.examples == number) for number in np.unique(table.examples)]
    best = np.array([rows[np.argmax(logits[rows])] for rows in own], dtype=int)
    weights = table.weights[best] * np.sqrt([len(rows) for rows in own])
    return regress(with_ones(logits[best]), table.labels[best], weights, np.array([1.0, 0.0]), CALIBRATION_STIFFNESS)


def fit(table: Table, prior: Floats) -> Fit:
    logits = np.zeros(len(table.labels))
    for fold in range(FOLDS):
        held = table.authors % FOLDS == fold
        logits[held] = with_ones(table.rows[held]) @ fit_on(table, ~held, prior)
    slope, offset = calibration(table, logits)
    weights = slope * fit_on(table, np.ones(len(logits), dtype=bool), prior)
    weights[-1] += offset
    return Fit(weights, expit(slope * logits + offset))
