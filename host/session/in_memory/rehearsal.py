"""A match that lives only in memory, judged just as a real one is."""

from __future__ import annotations

import secrets
from collections.abc import Iterable, Mapping
from typing import Any, Self

from host.outbox.verdict import Verdict
from host.session.commands.dispatch import decide, decide_opening
from host.session.lines.parse import checked_line
from matches.examples import PLAYERS
from matches.record.entries import Stamp
from matches.record.entry_types import Entry, NewFields
from matches.replay.timeline import Timeline, act_fields
from matches.store.match import opening_fields
from rules.game import AnyGame
from rules.referee import Act
from rules.seats import Pair


class Rehearsal:
    def __init__(
        self, game_id: str, setup: Mapping[str, Any] | None = None, seed: str = "example", names: Pair[str] = PLAYERS
    ) -> None:
        self.timeline = Timeline()
        fields = opening_fields(game_id, names, setup or {}, seed)
        self.keep(decide_opening(self.timeline, fields))

    @classmethod
    def opened(cls, fields: NewFields) -> Self:
        rehearsal = cls.copy_of(())
        rehearsal.keep(decide_opening(rehearsal.timeline, fields))
        return rehearsal

    @classmethod
    def copy_of(cls, entries: Iterable[Entry]) -> Self:
        """It has a new key, so that no receipt made here passes for one of the real match's."""
        rehearsal = cls.__new__(cls)
        rehearsal.timeline = Timeline(
            {**entry, "key": secrets.token_hex(32)} if entry["kind"] == "new" else entry for entry in entries
        )
        return rehearsal

    @property
    def game(self) -> AnyGame:
        return self.timeline.now.game

    def enter(self, line: str) -> Verdict:
        """Judge a line and log it. As at the console, only a refused submission is logged rather than raised."""
        return self.keep(decide(self.timeline, checked_line(line)))

    def play(self, *lines: str) -> Rehearsal:
        """Enter lines that must all be accepted."""
        for line in lines:
            if refusal := self.enter(line).refusal:
                raise refusal
        return self

    def apply(self, act: Act) -> Verdict:
        """Log an act that is already in canonical form, or raise a Refusal."""
        return self.keep(Verdict.accepting(self.timeline, act_fields(act)))

    def keep(self, verdict: Verdict) -> Verdict:
        entry = self.timeline.complete(Stamp.of("host", 0), verdict.fields, verdict.moment, verdict.events)
        self.timeline.push(entry, verdict.moment)
        return verdict
