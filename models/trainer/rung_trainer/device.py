"""Where training runs."""

import os

import torch

# These models are made of small products, which more threads only slow down.
MAX_THREADS = 4


def prepare_device(seed: int) -> torch.device:
    torch.set_num_threads(min(torch.get_num_threads(), MAX_THREADS))
    # Gradients that have decayed through hundreds of steps are denormal, and many times slower to multiply.
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    if not torch.cuda.is_available():
        return torch.device("cpu")
    # Some CUDA kernels add in whatever order their threads finish, and the same seed would give another model.
    os.environ.setdefault("CUBLAS_WORKSPACE_CONFIG", ":4096:8")
    torch.use_deterministic_algorithms(True)
    return torch.device("cuda")
