"""Where training runs."""

import torch

# These models are made of small products, which more threads only slow down.
MAX_THREADS = 4


def prepare_device(seed: int) -> torch.device:
    torch.set_num_threads(min(torch.get_num_threads(), MAX_THREADS))
    # Gradients that have decayed through hundreds of steps are denormal, and many times slower to multiply.
    torch.set_flush_denormal(True)
    torch.backends.cudnn.deterministic = True
    torch.manual_seed(seed)
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")
