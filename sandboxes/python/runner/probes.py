"""What a traced program calls, as `_rung_`. It writes a log in the format of ../../tracing.ts."""

import builtins
import sys
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable
from itertools import islice
from types import FrameType, ModuleType
from typing import Any, TypeVar

from program import PROGRAM

T = TypeVar("T")

LOG_CHARS = 256 * 2**10
ITEMS = 8
STRING_CHARS = 40
NESTING = 2
# Writing out a longer whole number is slow, or refused.
INT_BITS = 128
BRACKETS: dict[type, str] = {list: "[]", tuple: "()", set: "{}", frozenset: "{}", deque: "[]"}
MAPPINGS = (dict, defaultdict, Counter, OrderedDict)
SIZED = (str, *BRACKETS, *MAPPINGS)
MISSING = object()


def show(value: Any, nesting: int = 0) -> str:
    """Only built-in types are written out, since a class's own __repr__ could do anything."""
    kind = type(value)
    if kind is int:
        return repr(value) if value.bit_length() <= INT_BITS else "…"
    if value is None or kind in (bool, float, range):
        return repr(value)
    if kind is str:
        return repr(value if len(value) <= STRING_CHARS else value[:STRING_CHARS] + "…")
    if kind not in SIZED:
        return f"<{kind.__name__}>"
    if not value:
        return repr(value) if kind in BRACKETS else "{}"
    shown = islice(value, ITEMS if nesting < NESTING else 0)
    if kind in MAPPINGS:
        items = [f"{show(key, nesting + 1)}: {show(value[key], nesting + 1)}" for key in shown]
    else:
        items = [show(item, nesting + 1) for item in shown]
    rest = ["…"] if len(items) < len(value) else []
    opening, closing = BRACKETS.get(kind, "{}")[0], BRACKETS.get(kind, "{}")[1]
    return opening + ", ".join(items + rest) + ("," if kind is tuple and len(value) == 1 else "") + closing


def look_up(frame: FrameType, local: dict[str, Any], path: str) -> object:
    """The value of a name, or of an attribute that is stored in the object or its class."""
    name, _, attribute = path.partition(".")
    value = (
        local.get(name, MISSING)
        if name in local or name in frame.f_code.co_varnames
        else frame.f_globals.get(name, MISSING)
    )
    if not attribute or isinstance(value, ModuleType):
        return value
    kinds = (value if isinstance(value, type) else type(value)).__mro__
    try:
        stores = [object.__getattribute__(value, "__dict__"), *map(vars, kinds)]
    except AttributeError:
        return MISSING
    # Python puts the class's name before a private attribute's.
    keys = [attribute, *(f"_{kind.__name__}{attribute}" for kind in kinds if attribute.startswith("__"))]
    found = next((store[key] for store in stores for key in keys if key in store), MISSING)
    return MISSING if hasattr(type(found), "__get__") else found


def depth_of(frame: FrameType | None) -> int:
    """Counts the program's own functions: no comprehension, lambda or top level."""
    depth = 0
    while frame:
        depth += frame.f_code.co_filename == PROGRAM and frame.f_code.co_name[0] != "<"
        frame = frame.f_back
    return depth


class Probes:
    def __init__(self, stop: Callable[[], None]) -> None:
        """`stop` ends the process once the log is full."""
        self.records: list[str] = []
        self._stop = stop
        self._length = self._printed = 0
        self._last: dict[str, str] = {}
        write = sys.stdout.write

        def counting_write(text: str) -> int:
            written = write(text)
            self._printed += len(text.encode(errors="replace"))
            return written

        sys.stdout.write = counting_write  # type: ignore[method-assign]
        vars(builtins)["_rung_"] = self

    def _record(self, line: str) -> None:
        self.records.append(line)
        self._length += len(line) + 1
        if self._length > LOG_CHARS:
            self.records.append("!")
            self._stop()

    def _mark(self, event: str, site: int, names: str) -> None:
        frame = sys._getframe(2)
        local = frame.f_locals
        for name in names.split():
            value = look_up(frame, local, name)
            is_data = value is not MISSING and not callable(value) and not isinstance(value, ModuleType)
            line = f"v{name} {len(value) if type(value) in SIZED else -1} {show(value) if is_data else ''}"  # type: ignore[arg-type]
            if self._last.get(name) != line:
                self._record(line)
                self._last[name] = line
        self._record(f"{event}{site} {depth_of(frame)} {self._printed}")

    def at(self, site: int, names: str) -> int:
        self._mark("@", site, names)
        return site

    def done(self, site: int, names: str) -> None:
        self._mark(".", site, names)

    def test(self, site: int, condition: object, names: str) -> bool:
        held = bool(condition)
        self._mark("+" if held else "-", site, names)
        return held

    def see(self, watch: int, value: T) -> T:
        self._record(f"w{watch} {depth_of(sys._getframe(1))} {show(value)}")
        return value
