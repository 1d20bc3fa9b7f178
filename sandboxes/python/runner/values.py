"""The canonical text of a value: it shows its type, and does not depend on the order of a set or a dict."""

import builtins
import re
from collections import Counter, defaultdict
from typing import Any

PLAIN = frozenset({type(None), bool, float, complex, str, bytes, bytearray, range})
BRACKETS: dict[type, str] = {list: "[]", tuple: "()", set: "{}", frozenset: "{}", dict: "{}"}
BUILTIN_NAMES = frozenset(vars(builtins))
ADDRESS = re.compile(r" at 0x[0-9a-f]+")


def canonical(value: Any, parents: tuple[int, ...] = ()) -> str:
    # Exact types throughout: a subclass can override anything.
    kind = type(value)
    if kind is int:
        try:
            return repr(value)
        except ValueError:  # Python refuses to write very long decimals.
            return hex(value)
    if type(kind) is type and kind in PLAIN:
        return repr(value)
    if id(value) in parents:
        return "..."
    parents += (id(value),)
    if type(kind) is type and kind in BRACKETS:
        return container(value, kind, parents)
    if kind is Counter or kind is defaultdict:
        return f"{kind.__name__}({container(value, dict, parents)})"
    text = instance(value, kind, parents)
    # Whatever its own repr says, a subclass is also written as the container that it is.
    base = next((base for base in BRACKETS if issubclass(kind, base)), None)
    return f"{text} == {container(value, base, parents)}" if base else text


def container(value: Any, kind: type, parents: tuple[int, ...]) -> str:
    if kind is dict:
        items = sorted(f"{canonical(key, parents)}: {canonical(item, parents)}" for key, item in value.items())
    else:
        items = [canonical(item, parents) for item in value]
    if kind is set or kind is frozenset:
        if not items:
            return f"{kind.__name__}()"
        items.sort()
    opening, closing = tuple(BRACKETS[kind])
    text = opening + ", ".join(items) + ("," if kind is tuple and len(items) == 1 else "") + closing
    return f"frozenset({text})" if kind is frozenset else text


def instance(value: Any, kind: Any, parents: tuple[int, ...]) -> str:
    """Always starts with the class's name or `<`, so that no __repr__ can pass for a literal."""
    name = kind.__name__
    if kind.__repr__ is object.__repr__:
        return f"<{name} {canonical(getattr(value, '__dict__', {}), parents)}>"
    text = ADDRESS.sub("", repr(value))
    if name.isidentifier() and name not in BUILTIN_NAMES and text.startswith(f"{name}("):
        return text
    return f"<{name} {text}>"
