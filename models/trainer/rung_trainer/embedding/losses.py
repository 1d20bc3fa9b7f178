"""The losses of one batch of edits, all of one problem."""

import torch
from torch import Tensor
from torch.nn.functional import mse_loss

from .job import Edit
from .model import EmbeddingModel

MARGIN = 1.0


def mean_where(values: Tensor, chosen: Tensor) -> Tensor:
    return (values * chosen).sum() / chosen.sum().clamp(min=1)


def contrastive_loss(embeddings: Tensor, edits: list[Edit]) -> Tensor:
    """Over every pair in the batch, with the similar ones and the others each counting for half."""
    kinds = [edit.transition for edit in edits]
    labels = torch.tensor([kinds.index(kind) for kind in kinds], device=embeddings.device)
    first, second = torch.triu_indices(len(edits), len(edits), 1, device=embeddings.device)
    similar = labels[first] == labels[second]
    distances = torch.pairwise_distance(embeddings[first], embeddings[second])
    return (mean_where(distances**2, similar) + mean_where((MARGIN - distances).relu() ** 2, ~similar)) / 2


def total_loss(model: EmbeddingModel, edits: list[Edit], weights: dict[str, float]) -> Tensor:
    programs = [edit.before for edit in edits] + [edit.after for edit in edits]
    before, after = model.encode(programs).chunk(2)
    embeddings = model.edit(after - before)
    losses = {
        "contrastive": lambda: contrastive_loss(embeddings, edits),
        "reconstruction": lambda: model.reconstruction_loss(torch.cat([before, before + embeddings]), programs),
        "regularisation": lambda: mse_loss(before + embeddings, after),
    }
    return torch.stack([weight * losses[name]() for name, weight in weights.items() if weight > 0]).sum()
