"""`python -m rung_trainer FOLDER` does the job in FOLDER/job.json, and leaves the models and a report beside it."""

import json
import sys
from pathlib import Path

import torch

from .code_model import CodeModel
from .export import export_code_model, export_operation_model
from .job import read_job
from .operations import cross_validate, fit_operations
from .training import perplexity, train

# Each step of an LSTM is a small product, which more threads only slow down.
MAX_THREADS = 4


def main(folder: Path) -> None:
    job = read_job(folder / "job.json")
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    torch.set_num_threads(min(torch.get_num_threads(), MAX_THREADS))
    # Gradients that have decayed through hundreds of steps are denormal, and many times slower to multiply.
    torch.set_flush_denormal(True)
    torch.backends.cudnn.deterministic = True
    torch.manual_seed(job.seed)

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


main(Path(sys.argv[1]))
