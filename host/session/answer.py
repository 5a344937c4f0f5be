"""The answer to a console line, and its JSON form."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple

from host.outbox.queue import Outbox
from host.outbox.verdict import error_data
from host.posts.dialects import Post
from matches.record.entries import shown_receipt
from matches.record.players import audience_name
from matches.replay.timeline import Timeline
from matches.views.outbox_item import About, OutboxItem
from rules.events import Refusal
from rules.frame import Frame
from rules.seats import SEATS, Pair, Seat, View, named

RemarkKind = Literal["plain", "hint", "clock"]
"""A front end that always shows the game's hints, or the clock, can leave those remarks out."""


class Remark(NamedTuple):
    """A sentence for the host alone."""

    text: str
    kind: RemarkKind = "plain"


@dataclass
class Answer:
    refusal: Refusal | None = None
    entry: int | None = None
    """The entry that the line made, if it made one."""
    posts: dict[View, str] = field(default_factory=dict)
    queued: dict[View, str] = field(default_factory=dict)
    """The posts that went into the outbox, which after a correction may be fewer, and plainer."""
    images: dict[View, Path] = field(default_factory=dict)
    items: Sequence[OutboxItem] = ()
    """What it added to the outbox."""
    remarks: list[Remark] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    moves: list[str] | None = None
    frame: Frame | None = None
    """A position to show in the terminal."""
    to_copy: str = ""
    """An item for the host to copy by hand, for want of a clipboard."""
    quits: bool = False
    asks_to_post: bool = False
    """Whether the host has asked, by this line, for what waits in the outbox to be posted."""
    proposal: str | None = None
    """The console line that the host is asked to confirm, in place of a refused message."""
    is_chat: bool = False
    offer: str | None = None
    """The command that would post the answer to a player's question."""
    stranger: str | None = None
    """The unknown name in a message's header."""
    other_sender: Seat | None = None
    """The player from whom a refused message would have been accepted."""

    def tell(self, *texts: str, kind: RemarkKind = "plain") -> None:
        """Add remarks for the host. An empty text adds none."""
        self.remarks += [Remark(text, kind) for text in texts if text]

    def told(self, kind: RemarkKind | None = None) -> list[str]:
        """The texts of the remarks, or of those of one kind."""
        return [remark.text for remark in self.remarks if kind in (None, remark.kind)]

    def add_post(
        self, outbox: Outbox, audience: View, about: About, parts: Sequence[Post | Path], ending: str = ""
    ) -> None:
        """Queue texts and pictures that belong to no entry."""
        self.items = outbox.add(audience, about, parts, ending)
        whole = "\n\n".join(outbox.dialect.whole(part) for part in parts if not isinstance(part, Path))
        self.posts = {audience: whole + ending} if whole else {}
        self.queued = {} if about == "rules" else self.posts
        if about == "announcement" and isinstance(parts[-1], Path):
            self.images = {audience: parts[-1]}

    def end_room_post_with(self, closing: str) -> None:
        """Add the lines that say when a move is due, as they would be if it were posted now."""
        self.posts, self.queued = (
            {view: text + closing if view is View.PUBLIC else text for view, text in posts.items()}
            for posts in (self.posts, self.queued)
        )


def position_json(match_id: str, timeline: Timeline, view: View) -> dict[str, Any]:
    game, names = timeline.now.game, timeline.details.names

    def by_name(pair: Pair[Any] | None) -> dict[str, Any] | None:
        return {names[seat]: pair[seat] for seat in SEATS} if pair else None

    def with_names(value: Any) -> Any:
        if isinstance(value, Mapping):
            return {named(key, names): with_names(inner) for key, inner in value.items()}
        if isinstance(value, list | tuple):
            return list(map(with_names, value))
        return named(value, names) if isinstance(value, str) else value

    question = game.host_question() if view is View.HOST else None
    winner, bout = game.outcome.winner if game.outcome else None, game.bout()
    cells = {
        named(cell, names): {"owner": piece.owner and names[piece.owner], "piece": with_names(piece.name)}
        for cell, piece in sorted(game.observe(view).cells.items())
    }
    return {
        "match": match_id,
        "game": timeline.now.script.name if timeline.now.script else timeline.game_id,
        "entry": len(timeline.entries) - 1,
        "waiting": [names[seat] for seat in game.waiting()],
        "scores": by_name(game.observe(view).scores),
        "over": winner is not None,
        "winner": winner and names[winner],
        "bout": bout and {"game": bout[0], "scores": by_name(bout[1].observe(view).scores)},
        "cells": cells,
        "hands": by_name(game.observe(view).hands),
        "counters": with_names(timeline.now.position.counters(view)),
        "piles": with_names(game.observe(view).piles),
        "question": question and with_names(question._asdict()),
        "receipt": shown_receipt(timeline.entries[-1]),
    }


def answer_json(answer: Answer, match_id: str, timeline: Timeline, view: View = View.HOST) -> dict[str, Any]:
    names = timeline.details.names
    error = error_data(timeline, answer.refusal) if answer.refusal else None
    return {
        "ok": error is None,
        "error": error and {**error, "message": named(error["message"], names)},
        "proposal": answer.proposal,
        "chat": answer.is_chat,
        "offer": answer.offer,
        **position_json(match_id, timeline, view),
        "public": answer.posts.get(View.PUBLIC, ""),
        "private": {names[seat]: answer.posts[seat.view] for seat in SEATS if seat.view in answer.posts},
        "host": named("\n".join(filter(None, [*answer.told(), answer.to_copy, *answer.warnings])), names),
        "warnings": [named(warning, names) for warning in answer.warnings],
        "images": {audience_name(viewer, names): str(path) for viewer, path in answer.images.items()},
        "moves": answer.moves,
        "outbox": [
            {"to": audience_name(item.audience, names), "kind": item.kind, "content": item.content, "held": item.held}
            for item in answer.items
        ],
    }
