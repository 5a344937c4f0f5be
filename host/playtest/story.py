"""One of a playtest's matches, told as the room and each player would get it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest
from statistics import median_low
from typing import NamedTuple

from host.playtest.figures import Ending
from host.playtest.posted_pictures import names_posted
from host.playtest.self_play import Plan, Played
from host.posts import pictures, texts
from host.session.in_memory.rehearsal import Rehearsal
from matches.replay.timeline import Position, Timeline
from rules.events import Refusal, addressed
from rules.frame import Frame
from rules.seats import AUDIENCES, View, named

MOST_LAST_BOARDS = 12


class Told(NamedTuple):
    """What one audience gets in one step."""

    text: str
    frames: list[Frame]
    pictures: list[str]
    """The names of the script's own."""


class Step(NamedTuple):
    number: int
    entered: str
    """What the host entered, which no player sees."""
    columns: dict[View, Told]
    for_the_host: str
    doubts: list[str]


class Story:
    def __init__(self, plan: Plan, match: Played) -> None:
        self.match, self.timeline = match, replayed(plan, match)
        self.names = self.timeline.details.names

    def __len__(self) -> int:
        return len(self.timeline.entries)

    def step(self, number: int) -> Step:
        timeline = self.timeline
        position, posts = timeline.moments[number].position, texts.posts_for(timeline, number)
        drawn, act = pictures.viewers_of(timeline, number), position.line.act if position.line else None
        columns = {
            view: Told(
                "\n\n".join(block.text for block in posts.get(view, ())),
                frames_for(timeline, number, view, drawn),
                names_posted(timeline, number, view),
            )
            for view in AUDIENCES
        }
        entered = "" if act is None else f"{act.seat}: {act.move}" if act.seat else act.move
        own = " ".join(event.text for event in addressed(position.events, View.HOST))
        return Step(number, named(entered, self.names), columns, named(own, self.names), self.doubts(number))

    def pictures_at(self, number: int) -> dict[View, Frame]:
        """The room's picture of that position, and each player's if it differs."""
        position = self.timeline.moments[number].position
        room = position.game.scene(View.PUBLIC)
        views = (view for view in AUDIENCES if view is View.PUBLIC or position.game.scene(view) != room)
        return {view: pictures.bare_frame(self.timeline, position, view) for view in views}

    def doubts(self, number: int) -> list[str]:
        position = self.timeline.moments[number].position
        return [named(doubt, self.names) for doubt in _hidden_names_said(position)]


def frames_for(timeline: Timeline, number: int, view: View, drawn: Sequence[View]) -> list[Frame]:
    """The pictures that this audience is sent of an entry. `drawn` is those whose picture has changed."""
    position = timeline.moments[number].position
    shown = [*pictures.passing_positions(timeline, number, view), *([position] if view in drawn else [])]
    return [pictures.bare_frame(timeline, each, view) for each in shown]


def replayed(plan: Plan, match: Played) -> Timeline:
    """A match that met a fault stops just before it."""
    rehearsal = Rehearsal.opened(plan.opening(match.number))
    try:
        for act in match.acts:
            rehearsal.apply(act)
    except Refusal:
        if not match.is_fault:
            raise
    return rehearsal.timeline


def match_to_tell(matches: Sequence[Played]) -> Played | None:
    """One that was won, of no more than the usual length if possible, and that reached most of a script."""
    whole = [match for match in matches if match.acts or not match.turns]
    usual = median_low([match.turns for match in whole] or [0])

    def merit(match: Played) -> tuple[object, ...]:
        return match.winner is not None, match.is_finished, match.turns <= usual, len(match.lines), match.turns

    return max(whole, key=merit, default=None)


def last_boards(plan: Plan, endings: Sequence[Ending]) -> Iterator[Frame]:
    """The host's last picture of some matches, with every kind of ending if there is room."""
    in_turn = zip_longest(*([match for match in ending.matches if match.acts] for ending in endings))
    chosen = [match for row in in_turn for match in row if match][:MOST_LAST_BOARDS]
    for match in chosen:
        timeline = replayed(plan, match)
        yield replace(pictures.bare_frame(timeline, timeline.now.position, View.HOST), band="")


def _hidden_names_said(position: Position) -> Iterator[str]:
    """Where the room is told the name of a piece that this step touched, and that its picture still hides."""
    said = " ".join(event.text for event in addressed(position.events, View.PUBLIC))
    if not (said and position.before) or position.game.outcome:
        return
    known, seen = (position.game.observe(view).cells for view in (View.HOST, View.PUBLIC))
    earlier = position.before.game.observe(View.HOST).cells
    # A piece that has just been taken may have had the same name, and be rightly shown.
    taken = Counter(piece.name for piece in earlier.values()) - Counter(piece.name for piece in known.values())
    for cell, piece in known.items():
        is_hidden = cell not in seen or seen[cell].name is None
        is_touched = earlier.get(cell) != piece
        if piece.name and is_hidden and is_touched and not taken[piece.name] and _mentions(said, piece.name):
            yield f"The room is told “{piece.name}”, which is the name of the hidden piece on {cell}."


def _mentions(text: str, name: str) -> bool:
    return re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text, re.IGNORECASE) is not None
