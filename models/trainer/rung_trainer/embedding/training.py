"""Fits the embedding model, step by step: first on planted slips alone, and then on history with a few of them."""

from pathlib import Path

from ..checkpoint import resume, save
from ..stepping import annealed, descend, reseeded, tell_progress
from .batches import Sampler
from .job import Job
from .losses import total_loss
from .model import EmbeddingModel
from .optimiser import Optimiser

PRETRAINING_SHARE = 0.08
WARM_UP_SHARE = 0.1
# Writing whole programs is dear, and a new network does it badly. From so many edits on, it writes one of each batch.
MANY_EDITS = 300
CHECKPOINTS = 20
# A pretrained backbone's checkpoint is some gigabytes.
MIN_STEPS_APART = 10


def train(model: EmbeddingModel, job: Job, checkpoint: Path) -> None:
    recipe, sampler = job.recipe, Sampler(job.edits)
    optimiser = Optimiser(model, recipe)
    first_step = resume(checkpoint, model, optimiser)
    tell_progress(first_step, recipe.steps)
    pretraining = int(PRETRAINING_SHARE * recipe.steps) if sampler.slips else 0
    rebuilt = 1 if recipe.backbone is None and len(sampler.history) >= MANY_EDITS else 2 * recipe.batch

    model.train()
    for step in range(first_step, recipe.steps):
        pairs, planted = (0, recipe.batch) if step < pretraining else (recipe.batch, 1)
        loss = total_loss(model, sampler.batch(pairs, planted, reseeded(job.seed, step)), recipe.weights, rebuilt)
        descend(model, optimiser, loss, annealed(recipe.rate, (step + 0.5) / recipe.steps, WARM_UP_SHARE))
        if (step + 1) % max(MIN_STEPS_APART, recipe.steps // CHECKPOINTS) == 0:
            save(checkpoint, model, optimiser, step + 1)
        tell_progress(step + 1, recipe.steps)
