"""One program on one input, uninstrumented, in a process of its own."""

import gc
import json
import os
import select
import signal
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TypedDict

from probes import Probes
from processes import TICK_S, Meter, confine, fork, scratch_file
from program import (
    BUILTIN_DEPTH,
    CALL,
    COMPILE_ERRORS,
    MAX_RECURSION_LIMIT,
    PRELUDE,
    PROGRAM,
    SNIPPET,
    Input,
    SourceFile,
    build,
    depth_of_caller,
    describe,
    discount_depth,
    flush_output,
    fresh_globals,
    place,
    release,
    run_script,
    set_real_limit,
    stdin_of,
)
from values import canonical

REPORT_FD = 3
# Seconds that a program over its time gets to flush what it has printed. The verdict is already fixed.
FLUSH_S = 0.2
PIPE_BYTES = 2**20


class Request(TypedDict):
    source: str
    prelude: str
    files: list[SourceFile]
    input: Input | None  # None: only compile.
    traced: bool
    cpuMs: float
    sleepMs: float
    memoryBytes: int
    outputBytes: int


def check(request: Request) -> dict[str, object]:
    for source, name in ((request["prelude"], PRELUDE), (request["source"], PROGRAM)):
        try:
            build(source, name)
        except COMPILE_ERRORS as error:
            message, line, column = describe(error)["message"], None, None
            if isinstance(error, SyntaxError) and name == PROGRAM:
                message, line, column = f"{type(error).__name__}: {error.msg}", error.lineno, error.offset
            if name == PRELUDE:
                message = f"In the problem's prelude: {message}"
            return {"diagnostics": [{"message": message, "line": line or None, "column": column or None}]}
    return {"diagnostics": []}


def run(request: Request, given: Input) -> dict[str, object]:
    place(request["files"])
    scope = fresh_globals(given["kind"])
    is_call = given["kind"] == "call"
    # A script runs one call further down, in run_script.
    discount_depth(depth_of_caller() + BUILTIN_DEPTH + (not is_call))
    try:
        exec(build(request["prelude"], PRELUDE), scope)
        code = build(request["source"], PROGRAM)
        if not is_call:
            run_script(code, build(given["text"], SNIPPET) if given["kind"] == "snippet" else None, scope)
            return {}
        exec(code, scope)
        return {"value": canonical(eval(build(given["text"], CALL), scope))}
    except MemoryError:
        return {"memory": True}
    except BaseException as error:
        return {"error": describe(error)}
    finally:
        if is_call:
            flush_output()
            scope.clear()  # Frees memory for the report.
        else:
            release(scope)
            gc.collect()  # For destructors of objects in cycles.
            flush_output()


def flush_and_leave(*_: object) -> None:
    flush_output()
    os._exit(1)


def write_report(report: dict[str, object]) -> None:
    with open(REPORT_FD, "w") as file:
        file.write(json.dumps(report))


def run_traced(request: Request, given: Input) -> dict[str, object]:
    def stop(*_: object) -> None:
        set_real_limit(MAX_RECURSION_LIMIT)  # The program may be at its own.
        write_report({"log": "\n".join(probes.records)})
        flush_and_leave()

    probes = Probes(stop)
    signal.signal(signal.SIGXCPU, stop)
    return run(request, given) | {"log": "\n".join(probes.records)}


def in_child(request: Request, streams: dict[int, int]) -> None:
    confine(request["memoryBytes"], streams)
    signal.signal(signal.SIGXCPU, flush_and_leave)
    sys.argv = [PROGRAM]
    given = request["input"]
    if given and "multiprocessing" in request["source"]:
        # A worker that is spawned rather than forked imports the program from its file.
        Path(PROGRAM).write_text(f"{request['prelude']}\n{request['source']}", errors="replace")
    pid = os.getpid()
    report = (run_traced if request["traced"] else run)(request, given) if given else check(request)
    if os.getpid() != pid:
        # A process that the program forked comes back here too, and has only an exit status to give.
        os._exit(int("error" in report or "memory" in report))
    write_report(report)


def watch(pid: int, request: Request, drain: Callable[[], int], pipes: list[int]) -> str | None:
    """Waits for the program's end or its first limit, and names the limit."""
    ended = os.pidfd_open(pid)
    meter = Meter()
    while ended not in select.select([ended, *pipes], [], [], TICK_S)[0]:
        if drain() > request["outputBytes"]:
            return "output"
        meter.look()
        if meter.cpu_ms > request["cpuMs"] or meter.asleep_ms > request["sleepMs"]:
            os.kill(pid, signal.SIGXCPU)
            select.select([ended], [], [], FLUSH_S)
            return "time"
    return None


def grade(request: Request) -> bytes:
    given = request["input"]
    stdin = scratch_file()
    if given:
        os.pwrite(stdin, stdin_of(given), 0)
    # The writing ends stay open here too, so a program that closes them does not make select() spin.
    (stdout, stdout_end), (report, report_end) = os.pipe(), os.pipe()
    received = {stdout: bytearray(), report: bytearray()}

    def drain() -> int:
        for pipe in select.select(list(received), [], [], 0)[0]:
            received[pipe] += os.read(pipe, PIPE_BYTES)
        return max(map(len, received.values()))

    pid = fork(lambda: in_child(request, {0: stdin, 1: stdout_end, REPORT_FD: report_end}))
    limit = watch(pid, request, drain, list(received))
    os.kill(pid, signal.SIGKILL)
    _, status, usage = os.wait4(pid, 0)
    if drain() > request["outputBytes"]:
        limit = "output"
    elif (usage.ru_utime + usage.ru_stime) * 1000 > request["cpuMs"]:
        limit = "time"

    printed, reported = (data[: request["outputBytes"]].decode(errors="replace") for data in received.values())
    status = os.waitstatus_to_exitcode(status)
    return json.dumps({"limit": limit, "status": status, "stdout": printed, "report": reported}).encode()
