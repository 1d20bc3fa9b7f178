"""The model's parts, in a form that exports. T5's own masks and caches are objects that tracing cannot follow."""

from typing import Any

import torch
from torch import Tensor, nn
from transformers import T5ForConditionalGeneration
from transformers.models.t5.modeling_t5 import T5Attention, T5Stack

from .model import EmbeddingModel
from .script import ScriptDecoder


class PositionBias(nn.Module):
    """T5's bias depends only on the offset between two positions, and is constant past some distance."""

    table: Tensor

    def __init__(self, attention: T5Attention) -> None:
        super().__init__()
        self.reach: int = attention.relative_attention_max_distance
        size = 2 * self.reach + 1
        every = attention.compute_bias(size, size)  # type: ignore[no-untyped-call, unused-ignore]
        self.register_buffer("table", every[0, :, self.reach].detach())

    def forward(self, offsets: Tensor) -> Tensor:
        return self.table[:, offsets.clamp(-self.reach, self.reach) + self.reach]


def by_head(attention: T5Attention, states: Tensor) -> Tensor:
    rows, length, _ = states.shape
    return states.reshape(rows, length, attention.n_heads, attention.key_value_proj_dim).transpose(1, 2)


def attend(attention: T5Attention, read: Tensor, keys: Tensor, values: Tensor, bias: Tensor) -> Tensor:
    weights = (by_head(attention, attention.q(read)) @ keys.transpose(2, 3) + bias).softmax(-1)
    mixed: Tensor = attention.o((weights @ values).transpose(1, 2).flatten(2))
    return mixed


class Stack(nn.Module):
    def __init__(self, stack: T5Stack) -> None:
        super().__init__()
        self.stack = stack
        self.blocks: list[Any] = [block.layer for block in stack.block]
        self.bias = PositionBias(self.blocks[0][0].SelfAttention)


class Encoder(Stack):
    def forward(self, symbols: Tensor) -> tuple[Tensor, Tensor]:
        """One window's vector, and its states."""
        positions = torch.arange(symbols.shape[0])
        bias = self.bias(positions.unsqueeze(0) - positions.unsqueeze(1))
        states = self.stack.embed_tokens(symbols.unsqueeze(0))
        for own, feed in self.blocks:
            attention, read = own.SelfAttention, own.layer_norm(states)
            keys, values = by_head(attention, attention.k(read)), by_head(attention, attention.v(read))
            states = feed(states + attend(attention, read, keys, values, bias))
        states = self.stack.final_layer_norm(states)[0]
        return states.mean(0), states


class DecoderStep(Stack):
    def __init__(self, t5: T5ForConditionalGeneration) -> None:
        super().__init__(t5.decoder)
        self.head = t5.lm_head
        self.scale = t5.config.d_model**-0.5 if t5.config.scale_decoder_outputs else 1.0

    def forward(self, symbols: Tensor, vectors: Tensor, cache: Tensor) -> tuple[Tensor, Tensor]:
        """Reads one more symbol in each row. The cache's axes are layer, key or value, row, head, position, size."""
        position = cache.shape[4]
        bias = self.bias((torch.arange(position + 1) - position).unsqueeze(0))
        states, caches = self.stack.embed_tokens(symbols.unsqueeze(1)), []
        for layer, (own, cross, feed) in enumerate(self.blocks):
            attention, read = own.SelfAttention, own.layer_norm(states)
            newest = torch.stack([by_head(attention, attention.k(read)), by_head(attention, attention.v(read))])
            caches.append(torch.cat([cache[layer], newest], 3))
            states = states + attend(attention, read, caches[-1][0], caches[-1][1], bias)
            # With one vector to attend to, its weight is always 1.
            states = feed(states + cross.EncDecAttention.o(cross.EncDecAttention.v(vectors)).unsqueeze(1))
        scores = self.head(self.stack.final_layer_norm(states)[:, 0] * self.scale)
        return scores.log_softmax(-1), torch.stack(caches)


class Embedder(nn.Module):
    def __init__(self, model: EmbeddingModel) -> None:
        super().__init__()
        self.model = model

    def forward(self, differences: Tensor) -> tuple[Tensor, Tensor]:
        """Each edit's embedding, and the probability of each cause."""
        embeddings = self.model.edit(differences)
        return embeddings, self.model.cause_scores(embeddings).softmax(-1)


class Marking(nn.Module):
    def __init__(self, decoder: ScriptDecoder) -> None:
        super().__init__()
        self.marker = decoder.marker

    def forward(self, states: Tensor, embeddings: Tensor) -> Tensor:
        """One program's marks, for each embedding."""
        marks: Tensor = self.marker(states.unsqueeze(0), embeddings, torch.ones_like(states[None, :, :1]))
        return marks


class ScriptStep(nn.Module):
    def __init__(self, decoder: ScriptDecoder) -> None:
        super().__init__()
        self.decoder = decoder

    def forward(
        self, states: Tensor, depths: Tensor, marks: Tensor, embeddings: Tensor, rows: Tensor, memory: Tensor
    ) -> tuple[Tensor, Tensor]:
        """One more action of each row's script. A row has its embedding's number and the three parts of a step."""
        guides, steps = rows[:, 0], (rows[:, 1:2], rows[:, 2:3], rows[:, 3:4])
        length = torch.ones_like(depths).sum() - 1
        program = (states.unsqueeze(0), depths + torch.zeros_like(steps[0]), length)
        held = (memory[None, :, 0].contiguous(), memory[None, :, 1].contiguous())
        scores, after = self.decoder(program, marks[guides], embeddings[guides], steps, held)
        return scores[:, 0], torch.stack([after[0][0], after[1][0]], 1)
