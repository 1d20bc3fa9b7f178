"""What the training loops have in common."""

import json
import random

import torch
from torch import Tensor, nn
from torch.optim import Optimizer

MAX_GRADIENT_NORM = 1.0


def reseeded(seed: int, stage: int) -> random.Random:
    """Seeds a stage afresh, so that a resumed run ends where an unbroken one would."""
    shuffler = random.Random(f"{seed} {stage}")
    torch.manual_seed(shuffler.getrandbits(32))
    return shuffler


def annealed(rate: float, progress: float, warm_up: float) -> float:
    """Rises over the first share of the run, then falls to nothing."""
    return rate * min(progress / warm_up, (1 - progress) / (1 - warm_up))


def descend(model: nn.Module, optimiser: Optimizer, loss: Tensor, rate: float) -> None:
    optimiser.param_groups[0]["lr"] = rate
    optimiser.zero_grad()
    torch.autograd.backward(loss)
    nn.utils.clip_grad_norm_(model.parameters(), MAX_GRADIENT_NORM)
    optimiser.step()


def tell_progress(done: int, total: int) -> None:
    print(json.dumps({"done": done, "total": total}), flush=True)
