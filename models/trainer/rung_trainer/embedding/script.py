"""A decoder that writes an edit script. `models/embedding/script.ts` says what the actions are, and numbers them."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu, logsigmoid, pad, silu

# Ways in which a symbol's state is compared with the embedding, and the size of the mark that is made of them.
MATCHES = 16
MARKS = 32
# A mark is made of the symbols up to this far on either side, twice over.
REACH = 2
# Distances from the cursor, and differences in the depth of brackets, are told apart up to these.
MAX_OFFSET = 12
MAX_DEPTH = 2
# The logit of keeping a symbol, before anything is learned. Most are kept.
KEPT = 4.0
IMPOSSIBLE = -1e4


def unit(vectors: Tensor) -> Tensor:
    """Scaled so that the mean square is 1."""
    return vectors * (vectors.square().mean(-1, keepdim=True) + 1e-8).rsqrt()


def identity(layer: nn.Linear, gain: float = 1.0) -> nn.Linear:
    layer.weight.data.copy_(gain * torch.eye(layer.out_features, layer.in_features))
    nn.init.zeros_(layer.bias)
    return layer


def with_neighbours(rows: Tensor) -> Tensor:
    wide = pad(rows, (0, 0, REACH, REACH))
    return torch.cat([wide[:, shift : shift - 2 * REACH or None] for shift in range(2 * REACH + 1)], -1)


class Marker(nn.Module):
    """Marks each symbol with what the edit has to do with it.

    An embedding is made from the states that an edit added, less those that it removed. So the symbols to be changed
    are those whose states point against it, and the weights start as that comparison.
    """

    def __init__(self, width: int) -> None:
        super().__init__()
        self.turn = identity(nn.Linear(width, width))
        self.weighting = nn.Parameter((1 + torch.randn(width, MATCHES) / 2) / (2 * width**0.5))
        self.alone = nn.Linear(width, MATCHES)
        self.first = nn.Linear((2 * REACH + 1) * 2 * MATCHES, MARKS)
        self.second = nn.Linear((2 * REACH + 1) * MARKS, MARKS)

    def forward(self, states: Tensor, embeddings: Tensor, real: Tensor) -> Tensor:
        """`real` is 1 for a symbol and 0 for padding, whose states are 0 too."""
        centred = (states - states.sum(1, keepdim=True) / real.sum(1, keepdim=True)) * real
        matches = centred @ (self.turn(unit(embeddings)).unsqueeze(2) * self.weighting)
        seen = torch.cat([matches, (self.alone(centred) * real).expand_as(matches)], -1)
        marks = gelu(self.first(with_neighbours(seen))) * real
        wider: Tensor = self.second(with_neighbours(marks))
        return marks + wider


@dataclass(frozen=True)
class View:
    """The program as each step sees it. Where every row has the same program, `states` may have one row."""

    states: Tensor
    marks: Tensor
    # For each row, step and symbol: how far it lies past the cursor, and how much deeper in brackets it ends.
    offsets: Tensor
    depths: Tensor


class Pointer(nn.Module):
    """Scores each of the program's symbols."""

    def __init__(self, inputs: int, width: int) -> None:
        super().__init__()
        self.sizes = [width, MARKS, 2 * MAX_OFFSET + 1, 2 * MAX_DEPTH + 1]
        self.query = nn.Linear(inputs, sum(self.sizes))

    def forward(self, asking: Tensor, view: View) -> Tensor:
        state, mark, offset, depth = self.query(asking).split(self.sizes, -1)
        content = state * self.sizes[0] ** -0.5 @ view.states.transpose(1, 2) + mark / 2 @ view.marks.transpose(1, 2)
        scores: Tensor = content + offset.gather(2, view.offsets) + depth.gather(2, view.depths)
        return scores


class ScriptDecoder(nn.Module):
    def __init__(self, symbols: int, width: int) -> None:
        super().__init__()
        self.symbols, self.memory_size = symbols, width * 3 // 2
        self.marker = Marker(width)
        self.action = nn.Embedding(symbols + 2, width)
        self.unclosed = nn.Embedding(4 * MAX_DEPTH + 1, width)
        nn.init.zeros_(self.unclosed.weight)
        self.cursor = nn.Linear(width + MARKS, width)
        self.guide = nn.Linear(width, width)
        self.lstm = nn.LSTM(width, self.memory_size, batch_first=True)
        self.attention = Pointer(self.memory_size, width)
        self.mix = nn.Linear(self.memory_size + width, width)
        self.up, self.gate = nn.Linear(width, 2 * width), nn.Linear(width, 2 * width)
        self.down = nn.Linear(2 * width, width)
        self.write = nn.Linear(width, symbols)
        self.keep, self.drop = Pointer(width, width), Pointer(width, width)
        self.kept = nn.Linear(MARKS, 1)

    def spans(self, marks: Tensor, at_cursor: Tensor) -> Tensor:
        """The log probability that all from the cursor up to each symbol is kept, and that all is dropped."""
        logits = self.kept(marks) + KEPT
        each = logsigmoid(torch.cat([logits, -logits], -1))
        # CUDA has no repeatable running sum.
        through = each.cpu().cumsum(1).to(each.device)
        return through.unsqueeze(1) - (at_cursor @ (through - each)).unsqueeze(2)

    def forward(
        self,
        program: tuple[Tensor, Tensor, Tensor],
        marks: Tensor,
        embeddings: Tensor,
        steps: tuple[Tensor, Tensor, Tensor],
        memory: tuple[Tensor, Tensor] | None = None,
    ) -> tuple[Tensor, tuple[Tensor, Tensor]]:
        """The log probability of every action at each step, and the memory after the last.

        `program` has the states, the depth before each symbol and at the end, and the length. `steps` has each step's
        previous action, its cursor, and the brackets that it finds unclosed.
        """
        (states, depths, lengths), (previous, cursors, unclosed) = program, steps
        positions = torch.arange(states.shape[1], device=states.device)
        offsets = positions - cursors.unsqueeze(2)
        at_cursor, real = (offsets == 0).float(), positions < lengths.reshape(-1, 1, 1)
        deeper = depths[:, 1:].unsqueeze(1) - depths.gather(1, cursors).unsqueeze(2)
        view = View(states, marks, bucket(offsets, MAX_OFFSET), bucket(deeper, MAX_DEPTH))

        guide = unit(embeddings).unsqueeze(1)
        kinds = torch.where(previous < self.symbols, previous, self.symbols + (previous + self.symbols) % 2)
        read = self.action(kinds) + self.unclosed(bucket(unclosed, 2 * MAX_DEPTH)) + self.guide(guide)
        read = read + self.cursor(torch.cat([at_cursor @ states, at_cursor @ marks], -1))
        recalled, memory_after = self.lstm(read, memory)
        attended = self.attention(recalled, view).masked_fill(~real, IMPOSSIBLE).softmax(-1) @ states
        mixed = self.mix(torch.cat([recalled, attended], -1)) + read / 4
        # The product asks whether the embedding holds a symbol in this context, which a sum could not.
        mixed = unit(mixed + self.down(silu(self.up(unit(mixed))) * self.gate(guide)))

        moves = torch.stack([self.keep(mixed, view), self.drop(mixed, view)], -1) + self.spans(marks, at_cursor)
        moves = moves.masked_fill(~(real & (offsets >= 0)).unsqueeze(3), IMPOSSIBLE)
        return torch.cat([self.write(mixed), moves.flatten(2)], -1).log_softmax(-1), memory_after


def bucket(values: Tensor, most: int) -> Tensor:
    return values.clamp(-most, most) + most
