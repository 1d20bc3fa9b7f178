"""`python -m rung_trainer TASK FOLDER` does the job in FOLDER/job.json, and leaves its results beside it."""

import sys
from importlib import import_module
from pathlib import Path

# Imported on demand, because scikit-learn and transformers each take seconds to load.
TASKS = {
    "ccm": ".ccm.task",
    "embedding": ".embedding.task",
    "ranker": ".ranker.task",
    "tokenizer": ".embedding.tokenizer",
}

import_module(TASKS[sys.argv[1]], __package__).run(Path(sys.argv[2]))
