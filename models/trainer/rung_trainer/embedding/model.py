"""An encoder that makes a program one vector, a network that embeds a change, and what is made of an embedding."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, embedding, pad

from .backbone import backbone_for
from .job import Edit, Job, Program
from .padding import PADDING, chunks_of, padded
from .script import ScriptDecoder, identity, unit

# What one more call of the encoder costs on a CPU, in symbols.
CALL_COST = 400


class EditEmbedder(nn.Module):
    """The published two layers. A mean divides a small edit by the length of its program, so they are given the
    difference's direction and size apart. They start as the identity, which the script decoder's start relies on."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.first, self.second = identity(nn.Linear(width + 1, width)), identity(nn.Linear(width, width))
        self.scale: float = width**-0.5

    def forward(self, differences: Tensor) -> Tensor:
        size = (differences.square().mean(-1, keepdim=True) + 1e-8).log() + 5
        embeddings: Tensor = self.second((self.first(torch.cat([unit(differences), size], -1)) / 2).tanh())
        return embeddings * 2 * self.scale


@dataclass(frozen=True)
class Reading:
    """The encoder's last layer for some programs."""

    # A row for each symbol of each window, after one of zeros for padding.
    table: Tensor
    rows: dict[Program, list[int]]

    def states(self, programs: list[Program]) -> Tensor:
        return embedding(padded([self.rows[program] for program in programs], self.table.device, 0), self.table)

    def vectors(self, programs: list[Program]) -> Tensor:
        """The mean of each program's states."""
        shares = torch.zeros(len(programs), len(self.table))
        for number, program in enumerate(programs):
            rows = torch.tensor(self.rows[program])
            shares[number] = rows.bincount(minlength=len(self.table)) / len(rows)
        return shares.to(self.table.device) @ self.table


class EmbeddingModel(nn.Module):
    def __init__(self, job: Job) -> None:
        super().__init__()
        self.t5 = backbone_for(job)
        width = self.t5.config.d_model
        self.edit = EditEmbedder(width)
        self.script = ScriptDecoder(job.symbols, width)
        self.cause = nn.Sequential(nn.Linear(width, 2 * width), nn.GELU(), nn.Linear(2 * width, job.causes))

    def read(self, programs: list[Program]) -> Reading:
        """A window that several programs share is read once."""
        pieces = list(dict.fromkeys(piece for program in programs for piece in program.pieces()))
        tables, rows, first = [], {}, 1
        for chunk in chunks_of([len(piece) for piece in pieces], self.t5.device, CALL_COST):
            symbols = padded([pieces[index] for index in chunk], self.t5.device)
            states = self.t5.encoder(input_ids=symbols.clamp(min=0), attention_mask=symbols != PADDING)[0]
            tables.append(states.flatten(0, 1))
            for index in chunk:
                rows[pieces[index]] = range(first, first + len(pieces[index]))
                first += symbols.shape[1]
        table = pad(torch.cat(tables), (0, 0, 1, 0))
        return Reading(table, {each: [row for piece in each.pieces() for row in rows[piece]] for each in programs})

    def logits(self, vectors: Tensor, symbols: Tensor) -> Tensor:
        """The published decoder's scores at each of the symbols, given those before it and one vector for each row."""
        read = self.t5.prepare_decoder_input_ids_from_labels(symbols)
        scores: Tensor = self.t5(encoder_outputs=(vectors.unsqueeze(1),), decoder_input_ids=read, use_cache=False)[0]
        return scores

    def reconstruction_loss(self, vectors: Tensor, programs: list[Program]) -> Tensor:
        """Of each program's first window."""
        symbols = padded([program.pieces()[0] for program in programs], self.t5.device)
        return cross_entropy(self.logits(vectors, symbols).flatten(0, 1), symbols.flatten())

    def rate_scripts(self, reading: Reading, edits: list[Edit], embeddings: Tensor) -> Tensor:
        """The log probability of each action of each edit's script, and 0 past its end."""
        device, programs = embeddings.device, [edit.before for edit in edits]
        states = reading.states(programs)
        depths = padded([program.depths for program in programs], device, 0)
        lengths = torch.tensor([len(program.symbols) for program in programs], device=device)
        real = (torch.arange(states.shape[1], device=device) < lengths.unsqueeze(1)).unsqueeze(2).float()
        actions = padded([edit.script.actions for edit in edits], device)
        steps = (
            pad(actions.clamp(min=0), (1, 0), value=self.script.symbols)[:, :-1],
            padded([edit.script.cursors for edit in edits], device, 0),
            padded([edit.script.unclosed for edit in edits], device, 0),
        )
        marks = self.script.marker(states, embeddings, real)
        scores, _ = self.script((states, depths, lengths), marks, embeddings, steps)
        rated: Tensor = scores.gather(2, actions.clamp(min=0).unsqueeze(2)).squeeze(2) * (actions != PADDING)
        return rated

    def cause_scores(self, embeddings: Tensor) -> Tensor:
        scores: Tensor = self.cause(unit(embeddings))
        return scores
