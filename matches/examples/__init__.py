"""Whole example matches, as data: `<game>.yaml` holds a seed, a setup and the console lines."""

from importlib.resources import files
from typing import Any, NamedTuple

from matches.files import yaml_text
from matches.files.text_files import LARGEST_SETUP
from rules.script_id import ScriptId
from rules.seats import Pair

PLAYERS = Pair("Ana", "Ben")
"""Nobody in particular."""


class Example(NamedTuple):
    game: str
    seed: str
    setup: dict[str, Any]
    lines: list[str]
    shown: int
    """After how many lines the position makes a good picture of the game."""


def example(game_id: str) -> Example | None:
    file = files(__name__) / f"{game_id}.yaml"
    if isinstance(game_id, ScriptId) or not file.is_file():
        return None
    data = yaml_text.load(file.read_text(encoding="utf-8"), LARGEST_SETUP)
    return Example(game_id, data["seed"], data.get("setup") or {}, data["lines"], data["shown"])


def headline() -> str:
    """The game that `demo` plays when none is named."""
    return (files(__name__) / "headline.txt").read_text(encoding="utf-8").strip()
