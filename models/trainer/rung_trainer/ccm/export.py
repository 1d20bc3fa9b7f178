"""Writes models as ONNX. Each comes with a probe, an input and its true output, for the serving runtime to match."""

from pathlib import Path

import torch
from sklearn.svm import LinearSVC
from torch import Tensor

from ..onnx_file import Axes, export
from .code_model import EDGE, CodeModel
from .job import Mistake, Program
from .operations import OperationModel, counts_of, features_of, triples_of

PROBE_SYMBOLS = 64


def export_code_model(model: CodeModel, program: Program, path: Path) -> dict[str, object]:
    symbols = [EDGE, *program.symbols[:PROBE_SYMBOLS]]
    row, problem = torch.tensor([symbols]), torch.tensor([program.problem])
    inputs = {
        "symbols": (row, {0: "rows", 1: "length"}),
        "problems": (problem, {0: "rows"}),
        "hidden": (model.blank_state(1), {1: "rows"}),
        "cell": (model.blank_state(1), {1: "rows"}),
    }
    outputs = {"next": {0: "rows", 1: "length"}, "hidden_after": {1: "rows"}, "cell_after": {1: "rows"}}
    export(model, path, inputs, outputs)
    return {"problem": program.problem, "symbols": symbols, "next": model.predict(row, problem)[0].tolist()}


def export_operation_model(svm: LinearSVC, mistake: Mistake, symbols: int, path: Path) -> dict[str, object]:
    triples = triples_of([mistake])
    inputs: dict[str, tuple[Tensor, Axes]] = {
        "triples": (torch.tensor(triples), {0: "rows"}),
        "counts": (torch.tensor(counts_of(mistake, symbols)), {}),
    }
    export(OperationModel(svm), path, inputs, {"scores": {0: "rows"}})
    scores = svm.decision_function(features_of([mistake], symbols))
    return {"symbols": mistake.symbols, "triples": triples.tolist(), "scores": scores.tolist()}
