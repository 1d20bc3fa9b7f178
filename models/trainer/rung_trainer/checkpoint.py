"""Lets an interrupted run go on from its last checkpoint."""

import os
from pathlib import Path

import torch
from torch import nn
from torch.optim import Optimizer


def save(path: Path, model: nn.Module, optimiser: Optimizer, done: int) -> None:
    partial = path.with_suffix(".partial")
    with partial.open("wb") as file:
        torch.save({"model": model.state_dict(), "optimiser": optimiser.state_dict(), "done": done}, file)
        file.flush()
        os.fsync(file.fileno())
    partial.replace(path)


def resume(path: Path, model: nn.Module, optimiser: Optimizer) -> int:
    """Restores both, and returns how many epochs or steps are done."""
    if not path.exists():
        return 0
    saved = torch.load(path, map_location="cpu", weights_only=True)
    model.load_state_dict(saved["model"])
    optimiser.load_state_dict(saved["optimiser"])
    return int(saved["done"])
