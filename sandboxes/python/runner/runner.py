"""The process that Node talks to: `runner.py MODE [LIBRARY]...`, to grade, to screen, or for a framework's name.

A request is a frame of JSON, or an empty frame to ask whether the runner is up. A reply is a frame of JSON and one
last byte, which says whether the jail is as it was at the start. Node replaces a jail that is not.

In grading, an empty frame also ends a series of tests. No test inherits the memory of an earlier series.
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
from processes import (
    address_space_bytes,
    adopt_orphans,
    fork,
    has_children,
    kill_strays,
    set_inspectable,
    spare_address_space,
)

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


def answer(handle: Callable[[Any], bytes]) -> bool:
    """Serves one request, all but the reply's last byte. False if it was an empty one."""
    request = receive(int.from_bytes(receive(4), "big"))
    reply = handle(json.loads(request)) if request else b"null"
    with open(1, "wb", closefd=False) as node:
        node.write((len(reply) + 1).to_bytes(4, "big") + reply)
    return bool(request)


def answer_series(handle: Callable[[Any], bytes]) -> None:
    """Serves requests up to an empty one. That spares each test one of its two forks."""
    adopt_orphans()
    at_start = lasting_state()
    while answer(handle):
        os.write(1, DIRTY if has_children() or lasting_state() != at_start else CLEAN)


def in_child(serve: Callable[[], object]) -> bool:
    """This process never reads a request, so it hands no input or output on. Says whether any process was left."""

    def work() -> None:
        serve()
        os.kill(os.getppid(), signal.SIGCONT)  # In case the program stopped it.

    if os.waitpid(fork(work), os.WUNTRACED)[1] != 0:
        sys.exit("The process that watches a test has ended.")
    return kill_strays()


def in_runner(handle: Callable[[Any], bytes]) -> bool:
    """For screening, which keeps its worker and ends any other process itself."""
    answer(handle)
    return False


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


def server(mode: str) -> Callable[[], bool]:
    if mode == "screen":
        from screening import screen  # Only here: through its shared memory, one test could write to another.

        return partial(in_runner, screen)
    if mode == "grade":
        return partial(in_child, partial(answer_series, grade))
    from suites import open_suites  # Only here, since a framework takes longer to import than all the rest.

    return partial(in_child, partial(answer, open_suites(mode)))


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
        os.write(1, DIRTY if serve() or lasting_state() != at_start else CLEAN)


if __name__ == "__main__":
    main()
