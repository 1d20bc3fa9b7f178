"""Fits the correct-code model, epoch by epoch."""

import math
import random
from pathlib import Path

import torch
from torch import Tensor
from torch.nn.functional import nll_loss
from torch.nn.utils.rnn import pad_sequence

from ..checkpoint import resume, save
from ..stepping import annealed, descend, reseeded, tell_progress
from .code_model import EDGE, CodeModel
from .job import Job, Program, Recipe

PADDING = -1
WARM_UP_SHARE = 0.03
# Programs are sorted by length within this many batches, so that little of a batch is padding.
BATCHES_SORTED = 16
MEASURING_BATCH = 32


def batches_of(programs: list[Program], size: int, shuffler: random.Random) -> list[list[Program]]:
    shuffled = shuffler.sample(programs, len(programs))
    batches = []
    for start in range(0, len(shuffled), size * BATCHES_SORTED):
        pool = sorted(shuffled[start : start + size * BATCHES_SORTED], key=lambda program: len(program.symbols))
        batches += [pool[first : first + size] for first in range(0, len(pool), size)]
    return shuffler.sample(batches, len(batches))


def total_loss(model: CodeModel, batch: list[Program]) -> Tensor:
    device = model.output.weight.device
    rows = [torch.tensor([EDGE, *program.symbols]) for program in batch]
    padded = pad_sequence(rows, batch_first=True, padding_value=PADDING).to(device)
    problems = torch.tensor([program.problem for program in batch], device=device)
    predicted = model.predict(padded[:, :-1].clamp(min=0), problems)
    return nll_loss(predicted.flatten(0, 1), padded[:, 1:].flatten(), ignore_index=PADDING, reduction="sum")


def count_symbols(programs: list[Program]) -> int:
    return sum(len(program.symbols) for program in programs)


def rate_at(recipe: Recipe, progress: float) -> float:
    return annealed(recipe.rate, progress, WARM_UP_SHARE) if recipe.anneal else recipe.rate


def train(model: CodeModel, job: Job, checkpoint: Path) -> None:
    recipe = job.recipe
    optimiser = torch.optim.Adam(model.parameters(), lr=recipe.rate)
    per_epoch = math.ceil(len(job.programs) / recipe.batch)
    total = recipe.epochs * per_epoch
    first_epoch = resume(checkpoint, model, optimiser)
    tell_progress(first_epoch * per_epoch, total)

    model.train()
    for epoch in range(first_epoch, recipe.epochs):
        shuffler = reseeded(job.seed, epoch)
        for step, batch in enumerate(batches_of(job.programs, recipe.batch, shuffler), epoch * per_epoch):
            loss = total_loss(model, batch) / count_symbols(batch)
            descend(model, optimiser, loss, rate_at(recipe, (step + 0.5) / total))
            tell_progress(step + 1, total)
        save(checkpoint, model, optimiser, epoch + 1)


def perplexity(model: CodeModel, programs: list[Program]) -> float | None:
    if not programs:
        return None
    model.eval()
    with torch.no_grad():
        batches = batches_of(programs, MEASURING_BATCH, random.Random(0))
        return math.exp(sum(total_loss(model, batch).item() for batch in batches) / count_symbols(programs))
