"""What a script gets in place of Python's own functions, where the sandbox lacks one or must not offer it."""

from __future__ import annotations

from typing import Any

from rules.scripts.language.run import RUN
from rules.scripts.language.showing import note


def next_of(things: Any, *default: Any) -> Any:
    """In the sandbox, a generator expression, `map`, `zip` and their like are lists."""
    if not isinstance(things, list):
        return next(things, *default)
    return things.pop(0) if things else next(iter(things), *default)


def print_as_note(*things: Any, sep: str = " ", end: str = "") -> None:
    note(sep.join([str(thing) for thing in things]))


def set_attribute(holder: Any, name: str, value: Any) -> None:
    setattr(holder, name, value)
    if name not in RUN.attribute_names:
        RUN.attribute_names.append(name)


def refused(*arguments: Any, **keywords: Any) -> None:
    raise RuntimeError("A script may not use eval, exec, id or hash")
