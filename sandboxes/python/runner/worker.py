"""The process in which candidates run. Forking one costs more than a small batch does, so it rests between batches."""

import mmap
import os
import signal
from collections.abc import Callable

from processes import fork, kill_strays, scratch_file
from tracing import read_output

# Pages are only paid for when written. A larger order goes to a new worker, which inherits it.
ORDER_BYTES = 8 * 2**20
LENGTH_BYTES = 4


class Worker:
    """Orders go through shared memory, and a resting worker is stopped, so a program has no pipe to close or misuse."""

    def __init__(self) -> None:
        self.pid = 0
        self.is_resting = False
        self.stdout = -1  # A scratch file, for what its scripts print.
        self._orders = mmap.mmap(-1, ORDER_BYTES)

    def start(self, work: Callable[[], None]) -> None:
        def unblocked() -> None:
            signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGCHLD})
            work()

        self.end(0)
        # Blocked, the signal waits for `is_busy`.
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGCHLD})
        self.stdout = scratch_file()
        self.pid = fork(unblocked)

    def resume(self, order: bytes) -> bool:
        """False if the order does not fit."""
        message = len(order).to_bytes(LENGTH_BYTES, "big") + order
        if len(message) > ORDER_BYTES:
            return False
        self._orders[: len(message)] = message
        self.is_resting = False
        os.kill(self.pid, signal.SIGCONT)
        return True

    def rest(self) -> bytes:
        """In the worker: waits for the next order."""
        os.kill(os.getpid(), signal.SIGSTOP)
        return self._orders[LENGTH_BYTES : LENGTH_BYTES + int.from_bytes(self._orders[:LENGTH_BYTES], "big")]

    def is_busy(self, wait_s: float) -> bool:
        """Waits up to so long for it to rest or end."""
        signal.sigtimedwait({signal.SIGCHLD}, wait_s)
        change = os.waitid(os.P_PID, self.pid, os.WEXITED | os.WSTOPPED | os.WNOHANG | os.WNOWAIT)
        self.is_resting = change is not None and change.si_code == os.CLD_STOPPED
        return change is None

    def end(self, output_limit: int) -> tuple[int, str]:
        """Also ends all that it has started. Gives its exit status, and what its last script printed."""
        if not self.pid:
            return 0, ""
        os.kill(self.pid, signal.SIGKILL)
        status = os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])
        kill_strays()
        output = read_output(self.stdout, output_limit)
        os.close(self.stdout)
        self.pid, self.is_resting = 0, False
        return status, output
