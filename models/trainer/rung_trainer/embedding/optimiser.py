"""AdamW, with Muon for the new matrices that the script depends on. PyTorch's Muon needs bfloat16, which a CPU lacks."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.optim import AdamW

from .job import Recipe
from .model import EmbeddingModel

# The highest rates of what is new, whatever the backbone's is.
ADAM_RATE = 4e-3
MUON_RATE = 1.2e-2
# The edit's layers learn slowly, or they would lose what the script needs before it has learned to use it.
EDIT_RATE = 1e-3
MOMENTUM = 0.9
DECAY = 0.05
# Muon's polynomial, which takes each singular value towards 1, and how often it is applied.
POLYNOMIAL = (3.4445, -4.7750, 2.0315)
ROUNDS = 4


def orthogonalised(matrix: Tensor) -> Tensor:
    if matrix.shape[0] > matrix.shape[1]:
        return orthogonalised(matrix.T).T
    linear, cubic, quintic = POLYNOMIAL
    result: Tensor = matrix / (matrix.norm() + 1e-12)
    for _ in range(ROUNDS):
        gram = result @ result.T
        result = torch.addmm(result, torch.addmm(gram, gram, gram, beta=cubic, alpha=quintic), result, beta=linear)
    return result


def matrices_of(modules: list[nn.Module]) -> list[nn.Parameter]:
    layers = [layer for module in modules for layer in module.modules() if isinstance(layer, nn.Linear | nn.LSTM)]
    return [weights for layer in layers for weights in layer.parameters() if weights.dim() == 2 and len(weights) > 1]


class Optimiser(AdamW):
    """The first group is the backbone's. The rates of the others follow its rate, which the caller anneals."""

    def __init__(self, model: EmbeddingModel, recipe: Recipe) -> None:
        hidden = [layer for layer in model.script.children() if layer is not model.script.write]
        matrices = matrices_of([*hidden, model.cause[0], *([] if recipe.backbone else [model.t5.encoder])])
        taken = {*matrices, *model.edit.parameters()}
        backbone = [each for each in model.t5.parameters() if each not in taken]
        taken.update(backbone)
        groups: list[dict[str, Any]] = [
            {"params": backbone, "share": 1.0},
            {"params": [each for each in model.parameters() if each not in taken], "share": ADAM_RATE / recipe.rate},
            {"params": list(model.edit.parameters()), "share": min(1.0, EDIT_RATE / recipe.rate)},
            {"params": matrices, "share": MUON_RATE / recipe.rate},
        ]
        super().__init__(groups, lr=recipe.rate, fused=True)

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        for group in self.param_groups:
            group["lr"] = self.param_groups[0]["lr"] * group["share"]
        muon = self.param_groups[-1]
        for matrix in muon["params"]:
            if matrix.grad is not None:
                self.turn(matrix, matrix.grad, muon["lr"])
                # AdamW passes over what has no gradient.
                matrix.grad = None
        return super().step(closure)  # type: ignore[no-untyped-call, unused-ignore]

    def turn(self, matrix: Tensor, gradient: Tensor, rate: float) -> None:
        # AdamW loads no state that lacks a step.
        state = self.state[matrix] = self.state[matrix] or {"step": torch.zeros(()), "mean": torch.zeros_like(matrix)}
        update = orthogonalised(gradient.lerp(state["mean"].lerp_(gradient, 1 - MOMENTUM), MOMENTUM))
        matrix.mul_(1 - rate * DECAY).sub_(update, alpha=rate * max(1, matrix.shape[0] / matrix.shape[1]) ** 0.5)
