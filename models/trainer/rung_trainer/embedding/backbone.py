"""The T5 that reads programs, and that writes one from a vector."""

import torch
from torch import Tensor
from transformers import T5Config, T5ForConditionalGeneration

from .job import Job

BIAS = "block.0.layer.0.SelfAttention.relative_attention_bias.weight"
# Where each head of a new network looks at first, and how steeply its attention falls with distance from there.
ENCODER_HEADS = [(-1, 3.0), (1, 3.0), (-3, 1.0), (0, 0.3)]
DECODER_HEADS = [(0, 1.0), (0, 0.5), (0, 0.25), (0, 0.0)]
HEADS = len(ENCODER_HEADS)


def bias_for(offsets: Tensor, heads: list[tuple[int, float]]) -> Tensor:
    return torch.stack([-slope * (offsets - aim).abs() for aim, slope in heads], 1)


def favour_neighbours(t5: T5ForConditionalGeneration) -> None:
    """A new T5 is blind to order, and would spend much of a short run on learning that neighbours matter."""
    buckets = t5.config.relative_attention_num_buckets
    # The encoder has half its buckets for each direction.
    half = torch.arange(buckets // 2)
    t5.encoder.get_parameter(BIAS).data.copy_(bias_for(torch.cat([-half, half]), ENCODER_HEADS))
    t5.decoder.get_parameter(BIAS).data.copy_(bias_for(-torch.arange(buckets), DECODER_HEADS))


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
        # An embedding needs the whole width. Narrow layers make room for more steps.
        d_kv=max(1, recipe.width // (2 * HEADS)),
        d_ff=recipe.width,
        num_heads=HEADS,
        num_layers=recipe.layers,
        # On a CPU, drawing the random numbers costs as much as the rest of a step.
        dropout_rate=0.0,
        # The symbol that ends a program also stands before its first.
        eos_token_id=0,
    )
    config.decoder_start_token_id = 0
    fresh = T5ForConditionalGeneration(config)
    favour_neighbours(fresh)
    return fresh
