"""Builds a problem's output validator and runs it as Kattis does: `validator input answer feedback/ args < output`.

Requests and replies are frames of JSON.
"""

import base64
import gc
import json
import os
import pkgutil  # noqa: F401  runpy imports it on first use, which would be once for every verdict.
import resource
import runpy
import shutil
import signal
import sys
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

ACCEPTED, REJECTED = 42, 43
HOME = Path("/tmp/validator")
EXECUTABLE = Path("/tmp/executable")
FEEDBACK = Path("/tmp/feedback")
INPUT, ANSWER, OUTPUT, ERRORS = (Path("/tmp", name) for name in ("input", "answer", "output", "errors"))
COMPILERS = {"c": "/usr/bin/gcc", "cpp": "/usr/bin/g++"}
# Seconds of CPU. A validator that includes testlib.h compiles in about ten, and one verdict takes milliseconds.
BUILD_CPU_S, VERDICT_CPU_S = 60, 5
# Ends a process that sleeps. No load on the machine comes near it.
WALL_FACTOR = 4
MEMORY_BYTES = 2**31
FILE_BYTES = 16 * 2**20
# More than a chat message can show.
MESSAGE_CHARS = 500


def run(work: Callable[[], object], stdin: Path, cpu_s: int) -> int:
    """Does the work in a process of its own, and returns its exit status or minus a signal's number."""
    pid = os.fork()
    if pid != 0:
        return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    status = 1
    try:
        os.chdir(HOME)
        os.dup2(os.open(stdin, os.O_RDONLY), 0)
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        os.dup2(os.open(ERRORS, os.O_WRONLY | os.O_CREAT | os.O_TRUNC), 2)
        resource.setrlimit(resource.RLIMIT_CPU, (cpu_s, cpu_s + 1))
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
        resource.setrlimit(resource.RLIMIT_FSIZE, (FILE_BYTES, FILE_BYTES))
        signal.alarm(cpu_s * WALL_FACTOR)
        work()
        status = 0
    except SystemExit as leaving:
        status = leaving.code if isinstance(leaving.code, int) else int(leaving.code is not None)
    except BaseException:  # noqa: BLE001 - Whatever a validator raises is its own failure.
        traceback.print_exc()
    finally:
        # Closes the feedback files that a script has left open.
        gc.collect()
        os._exit(status)


def run_script(arguments: list[str]) -> None:
    """In a fork of this interpreter, which is several times quicker than starting another."""
    sys.argv = arguments
    sys.path[0] = os.path.dirname(arguments[0])
    with open(0, closefd=False) as sys.stdin:
        runpy.run_path(arguments[0], run_name="__main__")


def text_of(path: Path) -> str:
    return path.read_text(errors="replace").strip() if path.is_file() else ""


def renew(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()


def install(validator: dict[str, Any], executable: str) -> dict[str, str]:
    renew(HOME)
    for name, text in validator["files"].items():
        (HOME / name).parent.mkdir(parents=True, exist_ok=True)
        (HOME / name).write_text(text, errors="replace")
    if validator["language"] == "python":
        return {"executable": ""}
    if executable:
        EXECUTABLE.write_bytes(base64.b64decode(executable))
        EXECUTABLE.chmod(0o700)
        return {"executable": executable}

    sources = [f"./{name}" for name in validator["main"]]
    command = [COMPILERS[validator["language"]], "-O1", "-w", "-s", "-I.", *sources, "-o", str(EXECUTABLE), "-lm"]
    if run(lambda: os.execv(command[0], command), Path(os.devnull), BUILD_CPU_S) != 0:
        errors = [line for line in text_of(ERRORS).splitlines() if "error" in line.lower()]
        return {"fault": f"it does not compile: {errors[0][:MESSAGE_CHARS] if errors else 'the compiler gave up'}"}
    return {"executable": base64.b64encode(EXECUTABLE.read_bytes()).decode()}


def verdict(validator: dict[str, Any], output: str, args: list[str]) -> dict[str, object]:
    renew(FEEDBACK)
    OUTPUT.write_text(output, errors="replace")
    arguments = [str(INPUT), str(ANSWER), f"{FEEDBACK}/", *args]
    if validator["language"] == "python":
        status = run(lambda: run_script([str(HOME / validator["main"][0]), *arguments]), OUTPUT, VERDICT_CPU_S)
    else:
        status = run(lambda: os.execv(EXECUTABLE, [str(EXECUTABLE), *arguments]), OUTPUT, VERDICT_CPU_S)
    if status in (ACCEPTED, REJECTED):
        return {"accepted": status == ACCEPTED, "message": text_of(FEEDBACK / "teammessage.txt")[:MESSAGE_CHARS]}

    ending = f"exit status {status}" if status >= 0 else signal.strsignal(-status)
    said = text_of(ERRORS) or text_of(FEEDBACK / "judgeerror.txt") or text_of(FEEDBACK / "judgemessage.txt")
    return {"fault": f"{ending}: {said.splitlines()[-1][:MESSAGE_CHARS]}" if said else ending}


def validate(validator: dict[str, Any], request: dict[str, Any]) -> list[dict[str, object]]:
    """The verdicts on as many outputs as the budget allows, and at least one."""
    deadline = time.monotonic() + request["budgetMs"] / 1000
    INPUT.write_text(request["input"], errors="replace")
    ANSWER.write_text(request["answer"], errors="replace")
    verdicts = []
    for output in request["outputs"]:
        verdicts.append(verdict(validator, output, request["args"]))
        if time.monotonic() > deadline:
            break
    return verdicts


def main() -> None:
    # So that a child's collection looks only at what its script made.
    gc.freeze()
    validator: dict[str, Any] = {}
    with open(0, "rb", closefd=False) as requests, open(1, "wb", closefd=False) as replies:
        while header := requests.read(4):
            request = json.loads(requests.read(int.from_bytes(header, "big")))
            validator = request.get("install", validator)
            result = install(validator, request["executable"]) if "install" in request else validate(validator, request)
            reply = json.dumps(result).encode()
            replies.write(len(reply).to_bytes(4, "big") + reply)
            replies.flush()


if __name__ == "__main__":
    main()
