"""`python bench/codebleu_table.py FILE...` prints CodeBLEU for the texts that `npm run bench` wrote with `--out`.

Each figure stands beside that of leaving the student's program as it was.
"""

import json
import logging
import sys
from collections import defaultdict
from pathlib import Path

from codebleu import calc_codebleu


def score(rows: list[dict[str, str]], column: str) -> float:
    references, texts = [row["reference"] for row in rows], [row[column] for row in rows]
    return float(calc_codebleu(references, texts, rows[0]["language"])["codebleu"])


def main(paths: list[str]) -> None:
    # It warns of every reference that has no flow of data.
    logging.disable(logging.WARNING)
    tables = defaultdict(list)
    for path in paths:
        for line in Path(path).read_text("utf-8").rstrip("\n").split("\n"):
            row = json.loads(line)
            tables[row["model"], row["language"], row["table"]].append(row)
    print("WRITTEN  UNCHANGED  PROGRAMS  COMPARISON")
    for name, rows in tables.items():
        print(f"{score(rows, 'written'):<9.3f}{score(rows, 'unchanged'):<11.3f}{len(rows):<10}{'; '.join(name)}")


if __name__ == "__main__":
    main(sys.argv[1:] or sys.exit(__doc__))
