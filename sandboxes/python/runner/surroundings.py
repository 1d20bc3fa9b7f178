"""What a test gives a run besides its input, and what it looks at besides the output."""

import builtins
import os
import random
import stat
import sys
from contextlib import suppress

from program import HOME, PROGRAM, Input
from workspace import WRITABLE, Workspace, write

# As in ../../outcome.ts.
SEPARATOR = "\x1e"
real_input, real_seed = input, random.seed


def quiet_input(prompt: object = "", /) -> str:
    return real_input()


def ignore_seed(a: object = None, version: int = 2) -> None:
    """The test has chosen the seed."""


def place_files(given: Input) -> None:
    for file in given.get("files", ()):
        write(file["name"], file["text"], WRITABLE)


def surround(workspace: Workspace, given: Input) -> None:
    sys.argv = [workspace.main or PROGRAM, *given.get("args", ())]
    if workspace.project["quietPrompts"]:
        builtins.input = quiet_input
    if "seed" in given:
        real_seed(given["seed"])
    random.seed = ignore_seed if "seed" in given else real_seed


def file_part(name: str, limit: int) -> str:
    # Without blocking, since the program may have left a pipe under that name.
    with suppress(OSError), open(HOME + name, "rb", opener=lambda path, _: os.open(path, os.O_NONBLOCK)) as file:
        if stat.S_ISREG(os.fstat(file.fileno()).st_mode):
            return f"file {name}\n{file.read(limit).decode(errors='replace')}"
    return f"no file {name}\n"


def outcome(given: Input, status: int, limit: int) -> str:
    """What follows a finished run's output. No more than `limit` bytes of each file are read."""
    parts = [file_part(name, limit) for name in given.get("written", ())]
    if given.get("status"):
        parts.append(f"exit status {status}\n")
    return "".join(SEPARATOR + part for part in parts)
