"""Starting a program's process and measuring it from outside, where the program cannot interfere."""

import ctypes
import os
import resource
import signal
import threading
import time
from collections.abc import Callable
from contextlib import suppress

# Seconds between looks at a running program: the kernel reports CPU time in the same steps.
TICK_S = 0.01
CLOCK_TICK_MS = 1000 / os.sysconf("SC_CLK_TCK")
PR_SET_DUMPABLE, PR_SET_CHILD_SUBREAPER = 4, 36
# Linux's __WALL: also children that signal their end in an unusual way.
WAIT_ALL = 0x40000000
# The C library's, unless the program chooses another.
THREAD_STACK_BYTES = 8 * 2**20
LIBC = ctypes.CDLL(None)
# Address space that the course's libraries take, which no limit counts.
spared_bytes = 0


def prctl(option: int, value: int) -> None:
    if LIBC.prctl(option, value, 0, 0, 0) != 0:
        raise OSError(f"prctl({option}) failed")


def set_inspectable(allowed: bool) -> None:
    """Whether processes of the same user can open this one's memory and files through /proc."""
    prctl(PR_SET_DUMPABLE, int(allowed))


def adopt_orphans() -> None:
    """From now on, every process that a program leaves behind is a child of this one."""
    prctl(PR_SET_CHILD_SUBREAPER, 1)


def has_children() -> bool:
    try:
        while os.waitpid(-1, os.WNOHANG | WAIT_ALL)[0]:
            continue
    except ChildProcessError:
        return False
    return True


def fork(work: Callable[[], None]) -> int:
    """Runs `work` in a child, which never returns into the caller's code."""
    pid = os.fork()
    if pid == 0:
        try:
            work()
            os._exit(0)
        finally:
            os._exit(1)
    return pid


def spare_address_space(size_bytes: int) -> None:
    global spared_bytes
    spared_bytes = size_bytes


def limit_address_space(limit_bytes: int) -> None:
    """Makes a large allocation a MemoryError."""
    most = resource.getrlimit(resource.RLIMIT_AS)[1]
    resource.setrlimit(resource.RLIMIT_AS, (min(limit_bytes + spared_bytes, most), most))


def make_room_for_threads() -> None:
    """A thread's stack is mostly never touched, so each adds to the limit on address space."""
    most = resource.getrlimit(resource.RLIMIT_AS)[1]
    start = threading.Thread.start

    def start_with_room(self: threading.Thread) -> None:
        chosen = threading.stack_size()
        threading.stack_size(chosen)  # Asking has reset it.
        wanted = resource.getrlimit(resource.RLIMIT_AS)[0] + (chosen or THREAD_STACK_BYTES)
        resource.setrlimit(resource.RLIMIT_AS, (min(wanted, most), most))
        start(self)

    threading.Thread.start = start_with_room  # type: ignore[method-assign]


def confine(memory_bytes: int, kept: dict[int, int]) -> None:
    """Leaves this process only /dev/null on its standard streams, and the `kept` descriptors (new: old)."""
    null = os.open(os.devnull, os.O_RDWR)
    descriptors = {0: null, 1: null, 2: null} | kept
    for new, old in sorted(descriptors.items()):
        os.dup2(old, new)
    os.closerange(len(descriptors), resource.getrlimit(resource.RLIMIT_NOFILE)[1])
    limit_address_space(memory_bytes)
    make_room_for_threads()
    # Without this the program could not open /dev/stdin.
    set_inspectable(True)


def kill_strays() -> bool:
    """Kills every process but this one and the jail's first, and says whether there were any."""
    try:
        os.kill(-1, signal.SIGKILL)
    except ProcessLookupError:
        return False
    return True


def scratch_file() -> int:
    return os.open("/tmp", os.O_TMPFILE | os.O_RDWR, 0o600)


def status_fields(path: str) -> list[bytes]:
    """The fields of a /proc stat file from the third on. The second is a name that a program chooses."""
    with open(f"{path}/stat", "rb", buffering=0) as file:
        return file.read().rpartition(b")")[2].split()


def other_processes() -> set[int]:
    """All but this one, its parent and the jail's first."""
    return set(map(int, filter(str.isdigit, os.listdir("/proc")))) - {1, os.getpid(), os.getppid()}


def kill_others() -> None:
    for pid in other_processes():
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)


def address_space_bytes() -> int:
    return int(status_fields("/proc/self")[20])


class Meter:
    """The CPU time of every process in the jail but the runner's own, and the time for which all of them slept.

    Waiting for a core counts as neither, so a loaded machine does not change the readings.
    """

    def __init__(self) -> None:
        self.cpu_ms = 0.0
        self.asleep_ms = 0.0
        self._next_look = time.monotonic() + TICK_S

    def look(self) -> bool:
        """False if it is too soon for another reading."""
        if time.monotonic() < self._next_look:
            return False
        self._next_look = time.monotonic() + TICK_S
        ticks = 0
        states = set()
        for pid in other_processes():
            with suppress(OSError):  # It has just ended.
                ticks += sum(map(int, status_fields(f"/proc/{pid}")[11:15]))
                for thread in os.listdir(f"/proc/{pid}/task"):
                    states.update(status_fields(f"/proc/{pid}/task/{thread}")[:1])
        self.cpu_ms = max(self.cpu_ms, ticks * CLOCK_TICK_MS)
        if not states & {b"R", b"D"}:
            self.asleep_ms += TICK_S * 1000
        return True
