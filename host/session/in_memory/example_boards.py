"""A game under way, to show with its rules."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import Any

from host.posts import pictures
from host.session.in_memory.rehearsal import Rehearsal
from matches.examples import example
from matches.replay.timeline import Timeline
from rules import catalogue
from rules.events import Refusal
from rules.frame import Frame
from rules.random_play import random_move
from rules.script_id import ScriptId
from rules.scripts.source import script_of
from rules.seats import View
from rules.setup import flag

MOST_LINES = 14
ENOUGH_PIECES = 6


def example_frame(game_id: str, match: Timeline | None = None) -> Frame:
    """With a match, it is stamped as an example, and has that match's own cast or deck but none of its secrets."""
    timeline, view = None, View.PUBLIC
    if isinstance(game_id, ScriptId):
        timeline = _of_a_script(game_id, match)
    elif match and match.game_id == game_id and (own := _own_material(match)):
        with suppress(Refusal):
            timeline, view = _made_up(game_id, own), View.DMO
    timeline = timeline or _shipped(game_id)
    frame = pictures.bare_frame(timeline, timeline.now.position, view)
    return replace(frame, band=pictures.EXAMPLE if match else "")


def _of_a_script(game_id: ScriptId, match: Timeline | None) -> Timeline:
    """Play could turn up a secret that is written into the script, so the players get only its start if it has any."""
    setup = _own_material(match) if match else {}
    if match is None or script_of(game_id.text).is_open:
        with suppress(Refusal):
            return _made_up(game_id, setup)
    return Rehearsal(game_id, setup).timeline


def _own_material(match: Timeline) -> dict[str, Any]:
    """The keys that the host chose and the players may know, with a cast, whose names they know."""
    options = catalogue.game_class(match.game_id).setup_model().options()
    chosen = (key for key in match.now.given if key in options)
    return {
        key: match.now.setup[key] for key in chosen if flag(options[key], "file") or not flag(options[key], "secret")
    }


def _made_up(game_id: str, setup: Mapping[str, Any]) -> Timeline:
    """Play stops once the board has pieces, and so before a battle could show a secret of the setup."""
    rehearsal, random = Rehearsal(game_id, setup), Random(0)
    for _ in range(MOST_LINES):
        game = rehearsal.game
        if not game.waiting() or len(game.observe(View.PUBLIC).cells) >= ENOUGH_PIECES:
            break
        seat, prompt = next(iter(game.really_awaited().items()))
        before = rehearsal.timeline.until(len(rehearsal.timeline.entries) - 1)
        rehearsal.play(f"{seat.value}{' (9s)' * prompt.needs_time}: {random_move(game, seat, random)}")
        if rehearsal.game.outcome:
            return before
    return rehearsal.timeline


def _shipped(game_id: str) -> Timeline:
    """The shipped example, well under way; or, for a game without one, its first position."""
    if shipped := example(game_id):
        return Rehearsal(game_id, shipped.setup, shipped.seed).play(*shipped.lines[: shipped.shown]).timeline
    return Rehearsal(game_id).timeline
