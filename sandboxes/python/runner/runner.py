"""The process that Node talks to: `runner.py MODE [LIBRARY]...`, to grade, to screen, or for a framework's name.

A request is a frame of JSON, or an empty frame to ask whether the runner is up. A reply is a frame of JSON and one
last byte, which says whether the jail is as it was at the start. Node replaces a jail that is not.
"""

import gc
import importlib
import json
import os
import resource
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from grading import grade
from processes import address_space_bytes, fork, kill_strays, set_inspectable, spare_address_space
from screening import screen

CLEAN, DIRTY = b"+", b"-"
# Imported once here rather than in every test.
COMMON_MODULES = ("bisect", "collections", "copy", "heapq", "itertools", "math", "random", "string")
# What a program is told, so that a pool of the default size fits the jail on any host.
CPU_COUNT = 2
# Holds the cache of candidates, and bounds the compiler, which runs in the runner when screening.
RUNNER_MEMORY_BYTES = 2**30


def receive(count: int) -> bytes:
    data = bytearray()
    while len(data) < count:
        data += os.read(0, count - len(data)) or sys.exit()
    return bytes(data)


def answer(handle: Callable[[Any], bytes]) -> None:
    """Serves one request, all but the reply's last byte."""
    request = receive(int.from_bytes(receive(4), "big"))
    reply = handle(json.loads(request)) if request else b"null"
    with open(1, "wb", closefd=False) as node:
        node.write((len(reply) + 1).to_bytes(4, "big") + reply)


def answer_in_child(handle: Callable[[Any], bytes]) -> None:
    """This process never reads a request, so no test inherits the memory of another's input or output."""

    def work() -> None:
        answer(handle)
        os.kill(os.getppid(), signal.SIGCONT)  # In case the program stopped it.

    if os.waitpid(fork(work), os.WUNTRACED)[1] != 0:
        sys.exit("The process that watches a test has ended.")


def lasting_state() -> object:
    """What a program can change that outlives it."""
    limits = [resource.getrlimit(getattr(resource, name)) for name in dir(resource) if name.startswith("RLIMIT_")]
    scheduling = os.getpriority(os.PRIO_PROCESS, 0), os.sched_getaffinity(0), os.sched_getscheduler(0)
    attributes: list[str] = []
    with suppress(OSError):  # Older kernels keep none there.
        attributes = os.listxattr("/tmp")
    folder = os.stat("/tmp")
    # A folder in memory has a size that counts its entries.
    return folder.st_size, folder.st_mode, attributes, limits, scheduling


def import_libraries(names: list[str]) -> None:
    """Once, and outside any test's time and memory. A test that needs a broken one reports the error."""
    before = address_space_bytes()
    for name in names:
        with suppress(Exception):
            importlib.import_module(name)
    spare_address_space(address_space_bytes() - before)


def server(mode: str) -> Callable[[], None]:
    if mode == "screen":
        return partial(answer, screen)
    if mode == "grade":
        return partial(answer_in_child, grade)
    from suites import open_suites  # Only here, since a framework takes longer to import than all the rest.

    return partial(answer_in_child, open_suites(mode))


def main() -> None:
    # kill_strays() would be a disaster anywhere else.
    if os.getppid() != 1 or os.uname().nodename != "sandbox":
        sys.exit("This runner only works inside Rung's jail.")
    set_inspectable(False)
    resource.setrlimit(resource.RLIMIT_AS, (RUNNER_MEMORY_BYTES, RUNNER_MEMORY_BYTES))
    os.cpu_count = lambda: CPU_COUNT
    if hasattr(os, "process_cpu_count"):  # From Python 3.13, pools ask this one.
        os.process_cpu_count = os.cpu_count
    for name in COMMON_MODULES:
        importlib.import_module(name)
    import_libraries(sys.argv[2:])
    serve = server(sys.argv[1])
    # The collector would otherwise touch, and so copy, every page that a test inherits.
    gc.freeze()

    at_start = lasting_state()
    while True:
        serve()
        os.write(1, DIRTY if kill_strays() or lasting_state() != at_start else CLEAN)


if __name__ == "__main__":
    main()
