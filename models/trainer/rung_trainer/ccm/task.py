"""Trains one network, and leaves its two models and a report in the job's folder."""

import json
from pathlib import Path

from ..device import prepare_device
from .code_model import CodeModel
from .export import export_code_model, export_operation_model
from .job import read_job
from .operations import cross_validate, fit_operations
from .training import perplexity, train


def run(folder: Path) -> None:
    job = read_job(folder / "job.json")
    device = prepare_device(job.seed)
    model = CodeModel(job.symbols, job.problems, job.recipe).to(device)
    train(model, job, folder / "checkpoint.pt")
    accuracy, commonest = cross_validate(job.mistakes, job.symbols)
    figures = {
        "trainedPerplexity": perplexity(model, job.programs),
        "heldOutPerplexity": perplexity(model, job.held_out),
        "operationAccuracy": accuracy,
        "commonestShare": commonest,
    }
    operations = fit_operations(job.mistakes, job.symbols)
    report = {
        "device": device.type,
        "figures": figures,
        "codeProbe": export_code_model(model.cpu(), job.programs[0], folder / "code.onnx"),
        "operationProbe": export_operation_model(operations, job.mistakes[0], job.symbols, folder / "operations.onnx"),
    }
    (folder / "report.json").write_text(json.dumps(report), "utf-8")
