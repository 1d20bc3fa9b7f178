"""Writes the model's parts as ONNX, with a probe: an input, and what the model in training makes of it."""

from pathlib import Path

import torch

from ..onnx_file import export
from .exportable import DecoderStep, Embedder, Encoder, Marking, ScriptStep
from .job import Edit
from .model import EmbeddingModel
from .script import MARKS, ScriptDecoder

PROBE_SYMBOLS = 24
ROWS = {0: "rows"}


def export_published(model: EmbeddingModel, folder: Path) -> None:
    config, layers = model.t5.config, len(model.t5.decoder.block)
    symbols, vectors = torch.tensor([1, 2]), torch.zeros(2, config.d_model)
    cache = torch.zeros(layers, 2, 2, config.num_heads, 3, config.d_kv)
    outputs = {"vector": {}, "states": {0: "length"}}
    export(Encoder(model.t5.encoder), folder / "encoder.onnx", {"symbols": (symbols, {0: "length"})}, outputs)
    export(
        Embedder(model), folder / "edit.onnx", {"differences": (vectors, ROWS)}, {"embeddings": ROWS, "causes": ROWS}
    )
    inputs = {"symbols": (symbols, ROWS), "vectors": (vectors, ROWS), "cache": (cache, {2: "rows", 4: "length"})}
    outputs = {"next": ROWS, "cache_after": {2: "rows", 4: "length_after"}}
    export(DecoderStep(model.t5), folder / "decoder.onnx", inputs, outputs)


def export_script(decoder: ScriptDecoder, width: int, folder: Path) -> None:
    length, guides, rows = 5, 2, 3
    states, embeddings = (torch.zeros(length, width), {0: "length"}), (torch.zeros(guides, width), {0: "guides"})
    marks = {0: "guides", 1: "length"}
    export(Marking(decoder), folder / "marker.onnx", {"states": states, "embeddings": embeddings}, {"marks": marks})
    inputs = {
        "states": states,
        "depths": (torch.zeros(length + 1, dtype=torch.int64), {0: "gaps"}),
        "marks": (torch.zeros(guides, length, MARKS), marks),
        "embeddings": embeddings,
        "rows": (torch.zeros(rows, 4, dtype=torch.int64), ROWS),
        "memory": (torch.zeros(rows, 2, decoder.memory_size), ROWS),
    }
    outputs = {"next": {0: "rows", 1: "actions"}, "memory_after": ROWS}
    export(ScriptStep(decoder), folder / "script.onnx", inputs, outputs)


def export_models(model: EmbeddingModel, folder: Path) -> dict[str, object]:
    """Returns the sizes that inference needs."""
    config = model.t5.config
    export_published(model, folder)
    export_script(model.script, config.d_model, folder)
    return {
        "width": config.d_model,
        "layers": len(model.t5.decoder.block),
        "heads": config.num_heads,
        "headSize": config.d_kv,
        "start": config.decoder_start_token_id,
        "end": config.eos_token_id,
        "script": {"marks": MARKS, "memory": model.script.memory_size},
    }


def probe(model: EmbeddingModel, edit: Edit) -> dict[str, object]:
    reading = model.read([edit.before, edit.after])
    before, after = reading.vectors([edit.before, edit.after]).chunk(2)
    embedding = model.edit(after - before)
    written = torch.tensor([edit.after.symbols[:PROBE_SYMBOLS]])
    scores = model.logits(before + embedding, written).log_softmax(-1)
    return {
        "vector": before[0].tolist(),
        "embedding": embedding[0].tolist(),
        "causes": model.cause_scores(embedding)[0].softmax(-1).tolist(),
        "symbols": scores.gather(2, written.unsqueeze(2)).flatten().tolist(),
        "actions": model.rate_scripts(reading, [edit], embedding)[0].tolist(),
    }
