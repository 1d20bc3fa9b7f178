"""Makes batches of rows that differ in length."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

# The label that PyTorch's losses ignore.
PADDING = -100
# A CPU pays for padding, and a GPU for each call.
GPU_CHUNK = 32


def padded(rows: Sequence[Sequence[int]], device: torch.device, filler: int = PADDING) -> Tensor:
    table = np.full((len(rows), max(map(len, rows))), filler, dtype=np.int64)
    for number, row in enumerate(rows):
        table[number, : len(row)] = row
    return torch.from_numpy(table).to(device)


def chunks_of(lengths: list[int], device: torch.device, call_cost: int) -> list[list[int]]:
    """Groups rows of like length. On a CPU a group ends once padding the rest would cost more than a call."""
    order = sorted(range(len(lengths)), key=lambda index: -lengths[index])
    if device.type != "cpu":
        return [order[first : first + GPU_CHUNK] for first in range(0, len(order), GPU_CHUNK)]
    chunks: list[list[int]] = []
    for rank, index in enumerate(order):
        if not chunks or (lengths[chunks[-1][0]] - lengths[index]) * (len(order) - rank) > call_cost:
            chunks.append([])
        chunks[-1].append(index)
    return chunks
