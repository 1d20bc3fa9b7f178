"""Fetches a pretrained backbone's tokenizer, so that programs can be made numbers before training starts."""

import json
import sys
from pathlib import Path

from transformers import AutoConfig, AutoTokenizer


def run(folder: Path) -> None:
    job = json.loads((folder / "job.json").read_text("utf-8"))
    try:
        kind = AutoConfig.from_pretrained(job["backbone"]).model_type
        tokenizer = AutoTokenizer.from_pretrained(job["backbone"])
    except (OSError, ValueError) as error:
        sys.exit(str(error))
    if kind != "t5":
        sys.exit(f"It is a {kind} model, and the backbone must be a T5.")
    # A tokenizer made for prose has no braces and no `<`.
    tokenizer.add_tokens([word for word in job["words"] if tokenizer.unk_token_id in tokenizer.encode(word)])
    tokenizer.backend_tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
