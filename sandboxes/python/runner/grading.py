"""One program on one input, uninstrumented, in a process of its own."""

import gc
import json
import os
import select
import signal
from collections.abc import Callable
from pathlib import Path

from calls import Call, import_for
from probes import Probes
from processes import TICK_S, Meter, confine, fork, scratch_file
from program import (
    BUILTIN_DEPTH,
    COMPILE_ERRORS,
    HOME,
    MAX_RECURSION_LIMIT,
    PRELUDE,
    PROGRAM,
    SNIPPET,
    Input,
    build,
    depth_of_caller,
    describe,
    discount_depth,
    flush_output,
    release,
    run_script,
    set_real_limit,
    stdin_of,
)
from surroundings import outcome, place_files, surround
from workspace import Project, Workspace, wipe

REPORT_FD = 3
# Seconds that a program over its time gets to flush what it has printed. The verdict is already fixed.
FLUSH_S = 0.2
PIPE_BYTES = 2**20


class Request(Project):
    source: str
    input: Input | None  # None: only compile.
    traced: bool
    cpuMs: float
    sleepMs: float
    memoryBytes: int
    outputBytes: int


def diagnose(source: str, name: str) -> dict[str, object] | None:
    try:
        build(source, name)
        return None
    except COMPILE_ERRORS as error:
        message, line, column = describe(error)["message"], None, None
        if name == PRELUDE:
            message = f"In the problem's prelude: {message}"
        elif isinstance(error, SyntaxError):
            message, line, column = f"{type(error).__name__}: {error.msg}", error.lineno, error.offset
        file = {"file": name.removeprefix(HOME)} if name.startswith(HOME) else {}
        return {"message": message, "line": line or None, "column": column or None} | file


def check(request: Request) -> dict[str, object]:
    beside = [(file["text"], HOME + file["name"]) for file in request["files"] if file["name"].endswith(".py")]
    for source, name in ((request["prelude"], PRELUDE), (request["source"], PROGRAM), *beside):
        if diagnostic := diagnose(source, name):
            return {"diagnostics": [diagnostic]}
    return {"diagnostics": []}


def run(request: Request, workspace: Workspace, given: Input) -> dict[str, object]:
    workspace.install()
    workspace.forget()
    surround(workspace, given)
    is_call = given["kind"] == "call"
    # The program runs one call further down.
    discount_depth(depth_of_caller() + BUILTIN_DEPTH + 1)
    try:
        workspace.use(build(request["source"], PROGRAM))
        if is_call:
            return {"value": Call(given, workspace).answer(workspace.import_main())}
        snippet = build(given["text"], SNIPPET) if given["kind"] == "snippet" else None
        code = workspace.code_of(workspace.main)
        return {"status": run_script(code, snippet, workspace.open_main("__main__"), given.get("status", False))}
    except MemoryError:
        return {"memory": True}
    except BaseException as error:
        return {"error": describe(error)}
    finally:
        for scope in workspace.scopes:
            if is_call:
                flush_output()
                scope.clear()  # Frees memory for the report.
            else:
                release(scope)
        if not is_call:
            gc.collect()  # For destructors of objects in cycles.
            flush_output()


def flush_and_leave(*_: object) -> None:
    flush_output()
    os._exit(1)


def write_report(report: dict[str, object]) -> None:
    with open(REPORT_FD, "w") as file:
        file.write(json.dumps(report))


def run_traced(request: Request, workspace: Workspace, given: Input) -> dict[str, object]:
    def stop(*_: object) -> None:
        set_real_limit(MAX_RECURSION_LIMIT)  # The program may be at its own.
        write_report({"log": "\n".join(probes.records)})
        flush_and_leave()

    probes = Probes(stop)
    signal.signal(signal.SIGXCPU, stop)
    return run(request, workspace, given) | {"log": "\n".join(probes.records)}


def in_child(request: Request, workspace: Workspace, streams: dict[int, int]) -> None:
    confine(request["memoryBytes"], streams)
    signal.signal(signal.SIGXCPU, flush_and_leave)
    given = request["input"]
    if given and not request["name"] and "multiprocessing" in request["source"]:
        # A worker that is spawned rather than forked imports the program from its file.
        Path(PROGRAM).write_text(f"{request['prelude']}\n{request['source']}", errors="replace")
    pid = os.getpid()
    report = (run_traced if request["traced"] else run)(request, workspace, given) if given else check(request)
    if os.getpid() != pid:
        # A process that the program forked comes back here too, and has only an exit status to give.
        os._exit(int("error" in report or "memory" in report))
    write_report(report)
    if isinstance(status := report.get("status"), int):
        os._exit(status)


def watch(pid: int, ended: int, request: Request, drain: Callable[[], int], pipes: list[int]) -> str | None:
    """Waits for the program's end or its first limit, and names the limit."""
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
    workspace = Workspace(request)
    if given:
        os.pwrite(stdin, stdin_of(given), 0)
        workspace.lay_out(request["source"])
        place_files(given)
        import_for([given], workspace)
    # The writing ends stay open here too, so a program that closes them does not make select() spin.
    (stdout, stdout_end), (report, report_end) = os.pipe(), os.pipe()
    received = {stdout: bytearray(), report: bytearray()}

    def drain() -> int:
        for pipe in select.select(list(received), [], [], 0)[0]:
            received[pipe] += os.read(pipe, PIPE_BYTES)
        return max(map(len, received.values()))

    pid = fork(lambda: in_child(request, workspace, {0: stdin, 1: stdout_end, REPORT_FD: report_end}))
    ended = os.pidfd_open(pid)
    limit = watch(pid, ended, request, drain, list(received))
    os.kill(pid, signal.SIGKILL)
    _, status, usage = os.wait4(pid, 0)
    if drain() > request["outputBytes"]:
        limit = "output"
    elif (usage.ru_utime + usage.ru_stime) * 1000 > request["cpuMs"]:
        limit = "time"
    for descriptor in (stdin, stdout, stdout_end, report, report_end, ended):
        os.close(descriptor)

    printed, reported = (data[: request["outputBytes"]].decode(errors="replace") for data in received.values())
    status = os.waitstatus_to_exitcode(status)
    after = outcome(given, status, request["outputBytes"] + 1) if given else ""
    wipe()
    if len(after) > request["outputBytes"]:
        limit, after = "output", ""
    reply = {"limit": limit, "status": status, "stdout": printed, "outcome": after, "report": reported}
    return json.dumps(reply).encode()
