"""Writes a model as ONNX."""

import warnings
from pathlib import Path

import torch
from torch import Tensor, nn

OPSET = 17

Axes = dict[int, str]


def export(model: nn.Module, path: Path, inputs: dict[str, tuple[Tensor, Axes]], outputs: dict[str, Axes]) -> None:
    """The axes are those whose size may vary."""
    with warnings.catch_warnings():
        # They warn that this exporter is old, and of an LSTM whose state is not an input. The probe is the check.
        warnings.simplefilter("ignore")
        torch.onnx.export(
            model.eval(),
            tuple(example for example, _ in inputs.values()),
            str(path),
            input_names=list(inputs),
            output_names=list(outputs),
            dynamic_axes={name: axes for name, (_, axes) in inputs.items()} | outputs,
            opset_version=OPSET,
            # The default exporter fails on an LSTM with dynamic shapes.
            dynamo=False,
        )
