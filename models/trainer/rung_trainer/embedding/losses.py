"""The losses of one batch of edits: the published three, and those of the script and the cause."""

from collections.abc import Callable

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, mse_loss

from .batches import Batch
from .job import Edit
from .model import EmbeddingModel, Reading
from .padding import chunks_of

MARGIN = 1.0
# What one more call of the script decoder costs on a CPU, in actions.
CALL_COST = 400


def mean_where(values: Tensor, chosen: Tensor) -> Tensor:
    return (values * chosen).sum() / chosen.sum().clamp(min=1)


def contrastive_loss(embeddings: Tensor, edits: list[Edit]) -> Tensor:
    """Over every pair of one problem, with the similar ones and the others each counting for half."""
    kinds = [edit.transition for edit in edits]
    labels = torch.tensor([kinds.index(kind) for kind in kinds], device=embeddings.device)
    problems = torch.tensor([edit.before.problem for edit in edits], device=embeddings.device)
    first, second = torch.triu_indices(len(edits), len(edits), 1, device=embeddings.device)
    similar = labels[first] == labels[second]
    others = ~similar & (problems[first] == problems[second])
    distances = torch.pairwise_distance(embeddings[first], embeddings[second])
    return (mean_where(distances**2, similar) + mean_where((MARGIN - distances).relu() ** 2, others)) / 2


def borrowings(past: list[Edit]) -> list[tuple[int, int]]:
    """Some edits, each with a similar one. In use the decoder is given an embedding from another student's program."""
    pairs = [(own, lent) for own in range(len(past)) for lent in range(own + 1, len(past))]
    return list({own: lent for own, lent in pairs if past[own].transition == past[lent].transition}.items())


def script_loss(model: EmbeddingModel, reading: Reading, batch: Batch, embeddings: Tensor) -> Tensor:
    """A script counts by the root of its length, so that neither rewrites nor slips drown the others."""
    pairs = [(own, own) for own in range(len(batch.edits))] + borrowings(batch.edits[: batch.past])
    lengths = [len(batch.edits[own].script.actions) for own, _ in pairs]
    total = embeddings.new_zeros(())
    for chunk in chunks_of(lengths, embeddings.device, CALL_COST):
        edits = [batch.edits[pairs[index][0]] for index in chunk]
        rated = model.rate_scripts(reading, edits, embeddings[[pairs[index][1] for index in chunk]])
        total = total - rated.sum(1) @ embeddings.new_tensor([lengths[index] ** -0.5 for index in chunk])
    mean: Tensor = total / sum(length**0.5 for length in lengths)
    return mean


def cause_loss(scores: Tensor, edits: list[Edit]) -> Tensor:
    """An edit that mends several mistakes is shared between them, and one with no name counts for nothing."""
    shares = torch.zeros(scores.shape)
    for number, edit in enumerate(edits):
        shares[number, edit.causes] = 1 / max(1, len(edit.causes))
    return cross_entropy(scores, shares.to(scores.device), reduction="sum") / max(1.0, float(shares.sum()))


def total_loss(model: EmbeddingModel, batch: Batch, weights: dict[str, float], rebuilt: int) -> Tensor:
    """The published decoder writes out the programs of the first `rebuilt` edits of history."""
    edits, past = batch.edits, batch.past
    reading = model.read(batch.programs)
    vectors = reading.vectors(batch.programs)
    before = vectors[[batch.programs.index(edit.before) for edit in edits]]
    after = vectors[[batch.programs.index(edit.after) for edit in edits]]
    embeddings = model.edit(after - before)
    landed = before + embeddings
    rebuilt = min(rebuilt, past)
    whole = [edit.before for edit in edits[:rebuilt]] + [edit.after for edit in edits[:rebuilt]]
    losses: dict[str, Callable[[], Tensor]] = {
        "script": lambda: script_loss(model, reading, batch, embeddings),
        "cause": lambda: cause_loss(model.cause_scores(embeddings), edits),
    }
    if past > 0:
        losses |= {
            "contrastive": lambda: contrastive_loss(embeddings[:past], edits[:past]),
            "reconstruction": lambda: model.reconstruction_loss(torch.cat([before[:rebuilt], landed[:rebuilt]]), whole),
            "regularisation": lambda: mse_loss(landed[:past], after[:past]),
        }
    return torch.stack([weights[name] * loss() for name, loss in losses.items() if weights[name]]).sum()
