"""Writes the three models as ONNX, with a probe: an input, and what the library's own T5 makes of it."""

from pathlib import Path

import torch

from ..onnx_file import export
from .exportable import DecoderStep, Encoder
from .job import Edit
from .model import EmbeddingModel

PROBE_SYMBOLS = 24


def export_models(model: EmbeddingModel, folder: Path) -> dict[str, int]:
    """Returns the sizes that inference needs."""
    config, layers = model.t5.config, len(model.t5.decoder.block)
    symbols, vectors = torch.tensor([1, 2]), torch.zeros(2, config.d_model)
    cache = torch.zeros(layers, 2, 2, config.num_heads, 3, config.d_kv)
    export(Encoder(model.t5.encoder), folder / "encoder.onnx", {"symbols": (symbols, {0: "length"})}, {"vector": {}})
    export(model.edit, folder / "edit.onnx", {"differences": (vectors, {0: "rows"})}, {"embeddings": {0: "rows"}})
    inputs = {
        "symbols": (symbols, {0: "rows"}),
        "vectors": (vectors, {0: "rows"}),
        "cache": (cache, {2: "rows", 4: "length"}),
    }
    outputs = {"next": {0: "rows"}, "cache_after": {2: "rows", 4: "length_after"}}
    export(DecoderStep(model.t5), folder / "decoder.onnx", inputs, outputs)
    return {
        "width": config.d_model,
        "layers": layers,
        "heads": config.num_heads,
        "headSize": config.d_kv,
        "start": config.decoder_start_token_id,
        "end": config.eos_token_id,
    }


def probe(model: EmbeddingModel, edit: Edit) -> dict[str, object]:
    before, after = model.encode([edit.before, edit.after])
    embedding = model.edit(after - before)
    written = torch.tensor([edit.after.symbols[:PROBE_SYMBOLS]])
    scores = model.logits((before + embedding).unsqueeze(0), written).log_softmax(-1)
    return {
        "before": edit.before.symbols,
        "after": edit.after.symbols,
        "vector": before.tolist(),
        "embedding": embedding.tolist(),
        "logProbabilities": scores.gather(2, written.unsqueeze(2)).flatten().tolist(),
    }
