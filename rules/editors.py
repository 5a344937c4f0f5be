"""How the desk lets a host make a setup's key by clicking. A key names its editor with `option(editor=...)`."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple


class Part(NamedTuple):
    """One key of each item in a list."""

    key: str
    kind: Literal["text", "number", "switches", "pattern"]
    label: str
    choices: Mapping[str, str] = {}
    """Each switch, or each mark of a pattern, with what it means. A pattern's first two are a blank and its centre."""
    is_optional: bool = False


@dataclass(frozen=True)
class ListEditor:
    """For a key that holds a list of named items, such as cards."""

    thing: str
    parts: Sequence[Part]
    new: Mapping[str, Any]
    describe: Callable[[Any], str]
    """One item, as yet unchecked, in words; or what is wrong with it."""


class Square(NamedTuple):
    name: str
    kind: str
    """What it is, in a word or two."""
    look: Literal["plain", "narrow", "blocked", "marked", "fixed"]
    sign: str = ""


@dataclass(frozen=True)
class BoardEditor:
    """For a board that several keys of one setup describe. Both functions are given those keys, as yet unchecked."""

    keys: Sequence[str]
    tools: Mapping[str, str]
    """Each tool, with what a click does with it."""
    squares: Callable[[Mapping[str, Any]], Sequence[Sequence[Square]]]
    clicked: Callable[[Mapping[str, Any], str, str], Mapping[str, Any]]
    """The keys that change when that tool is used on that square."""
