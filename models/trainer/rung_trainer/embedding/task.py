"""Trains the embedding model, and leaves its models, each past program's vector and a report in the job's folder."""

import json
from pathlib import Path

import torch

from ..device import prepare_device
from .export import export_models, probe
from .job import read_job
from .model import EmbeddingModel
from .training import train

# Programs whose states are in memory at once.
READ_AT_ONCE = 32


def run(folder: Path) -> None:
    job = read_job(folder / "job.json")
    device = prepare_device(job.seed)
    model = EmbeddingModel(job).to(device)
    train(model, job, folder / "checkpoint.pt")
    with torch.no_grad():
        model.eval()
        past = [program for program in job.programs if program.mask is not None]
        chunks = [past[first : first + READ_AT_ONCE] for first in range(0, len(past), READ_AT_ONCE)]
        torch.cat([model.read(chunk).vectors(chunk) for chunk in chunks]).cpu().numpy().tofile(folder / "vectors.bin")
        model.cpu()
        report = {"device": device.type, "probe": probe(model, job.edits[0]), "shape": export_models(model, folder)}
    (folder / "report.json").write_text(json.dumps(report), "utf-8")
