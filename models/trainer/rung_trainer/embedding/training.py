"""Fits the embedding model, step by step."""

import random
from collections import defaultdict
from pathlib import Path

import torch

from ..checkpoint import resume, save
from ..stepping import annealed, descend, reseeded, tell_progress
from .job import Edit, Job
from .losses import total_loss
from .model import EmbeddingModel

WARM_UP_SHARE = 0.1
CHECKPOINTS = 20
# A pretrained backbone's checkpoint is some gigabytes.
MIN_STEPS_APART = 10


class Sampler:
    """Draws edits of one problem, each with a similar one."""

    def __init__(self, edits: list[Edit]) -> None:
        self.edits = edits
        self.by_problem: dict[int, list[Edit]] = defaultdict(list)
        self.by_transition: dict[tuple[int, str, str], list[Edit]] = defaultdict(list)
        for edit in edits:
            self.by_problem[edit.before.problem].append(edit)
            self.by_transition[edit.transition].append(edit)

    def batch(self, pairs: int, shuffler: random.Random) -> list[Edit]:
        pool = self.by_problem[shuffler.choice(self.edits).before.problem]
        firsts = shuffler.sample(pool, min(pairs, len(pool)))
        # An edit that is alone of its kind has no partner, but is still a dissimilar one for the rest.
        others = [[each for each in self.by_transition[first.transition] if each is not first] for first in firsts]
        return firsts + [shuffler.choice(similar or pool) for similar in others]


def train(model: EmbeddingModel, job: Job, checkpoint: Path) -> None:
    recipe, sampler = job.recipe, Sampler(job.edits)
    optimiser = torch.optim.AdamW(model.parameters(), lr=recipe.rate)
    first_step = resume(checkpoint, model, optimiser)
    tell_progress(first_step, recipe.steps)

    model.train()
    for step in range(first_step, recipe.steps):
        loss = total_loss(model, sampler.batch(recipe.batch, reseeded(job.seed, step)), recipe.weights)
        descend(model, optimiser, loss, annealed(recipe.rate, (step + 0.5) / recipe.steps, WARM_UP_SHARE))
        if (step + 1) % max(MIN_STEPS_APART, recipe.steps // CHECKPOINTS) == 0:
            save(checkpoint, model, optimiser, step + 1)
        tell_progress(step + 1, recipe.steps)
