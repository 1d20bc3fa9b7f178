"""An encoder that makes a program one vector, a network that embeds a change, and a decoder of one vector."""

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence
from transformers import T5Config, T5ForConditionalGeneration
from transformers.models.t5.modeling_t5 import T5Stack

from .job import Job, Program

PADDING = -100
# Of a new network: how steeply each head's attention falls with distance at first.
SLOPES = [1.0, 0.5, 0.25, 0.0]
HEADS = len(SLOPES)
# Programs of like length are run this many at a time. A CPU pays for padding, and a GPU for each call.
CHUNK = {"cpu": 8, "cuda": 32}


def favour_neighbours(stack: T5Stack) -> None:
    """A new T5 is blind to order, and would spend much of a short run on learning that neighbours matter."""
    bias = stack.get_parameter("block.0.layer.0.SelfAttention.relative_attention_bias.weight")
    # The encoder has half its buckets for each direction.
    distances = torch.arange(len(bias)) % (len(bias) if stack.is_decoder else len(bias) // 2)
    bias.data.copy_(-distances.unsqueeze(1) * torch.tensor(SLOPES))


def backbone_for(job: Job) -> T5ForConditionalGeneration:
    recipe = job.recipe
    if recipe.backbone is not None:
        pretrained = T5ForConditionalGeneration.from_pretrained(recipe.backbone, dtype=torch.float32)
        if job.symbols > pretrained.config.vocab_size:
            pretrained.resize_token_embeddings(job.symbols)
        return pretrained
    config = T5Config(
        vocab_size=job.symbols,
        d_model=recipe.width,
        d_kv=max(1, recipe.width // HEADS),
        d_ff=2 * recipe.width,
        num_heads=HEADS,
        num_layers=recipe.layers,
        # On a CPU, drawing the random numbers costs as much as the rest of a step.
        dropout_rate=0.0,
        # The symbol that ends a program also stands before its first.
        eos_token_id=0,
    )
    config.decoder_start_token_id = 0
    fresh = T5ForConditionalGeneration(config)
    favour_neighbours(fresh.encoder)
    favour_neighbours(fresh.decoder)
    return fresh


def chunks_of(programs: list[Program], device: torch.device) -> list[list[int]]:
    size = CHUNK[device.type]
    order = sorted(range(len(programs)), key=lambda index: len(programs[index].symbols))
    return [order[first : first + size] for first in range(0, len(order), size)]


class EmbeddingModel(nn.Module):
    def __init__(self, job: Job) -> None:
        super().__init__()
        self.t5 = backbone_for(job)
        width = self.t5.config.d_model
        self.edit = nn.Sequential(nn.Linear(width, width), nn.Tanh(), nn.Linear(width, width))

    def padded(self, programs: list[Program]) -> Tensor:
        rows = [torch.tensor(program.symbols) for program in programs]
        return pad_sequence(rows, batch_first=True, padding_value=PADDING).to(self.t5.device)

    def encode(self, programs: list[Program]) -> Tensor:
        """For each program, the mean of the encoder's last layer."""
        chunks, means = chunks_of(programs, self.t5.device), []
        for chunk in chunks:
            symbols = self.padded([programs[index] for index in chunk])
            real = symbols != PADDING
            states = self.t5.encoder(input_ids=symbols.clamp(min=0), attention_mask=real).last_hidden_state
            means.append((states * real.unsqueeze(-1)).sum(1) / real.sum(1, keepdim=True))
        return torch.cat(means)[torch.tensor([index for chunk in chunks for index in chunk]).argsort()]

    def logits(self, vectors: Tensor, symbols: Tensor) -> Tensor:
        """The decoder's scores at each of the symbols, given those before it and one vector for each row."""
        read = self.t5.prepare_decoder_input_ids_from_labels(symbols)
        scores: Tensor = self.t5(encoder_outputs=(vectors.unsqueeze(1),), decoder_input_ids=read, use_cache=False)[0]
        return scores

    def reconstruction_loss(self, vectors: Tensor, programs: list[Program]) -> Tensor:
        total = vectors.new_zeros(())
        for chunk in chunks_of(programs, self.t5.device):
            symbols = self.padded([programs[index] for index in chunk])
            scores = self.logits(vectors[chunk], symbols)
            total = total + cross_entropy(scores.flatten(0, 1), symbols.flatten(), reduction="sum")
        return total / sum(len(program.symbols) for program in programs)
