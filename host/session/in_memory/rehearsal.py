"""A match that lives only in memory, judged just as a real one is."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from host.outbox.verdict import Verdict
from host.session.commands.dispatch import decide, decide_opening
from host.session.lines.parse import checked_line
from matches.examples import PLAYERS
from matches.record.entries import Stamp
from matches.replay.timeline import Timeline
from matches.store.match import opening_fields
from rules.game import AnyGame
from rules.seats import Pair


class Rehearsal:
    def __init__(
        self, game_id: str, setup: Mapping[str, Any] | None = None, seed: str = "example", names: Pair[str] = PLAYERS
    ) -> None:
        self.timeline = Timeline()
        fields = opening_fields(game_id, names, setup or {}, seed)
        self._keep(decide_opening(self.timeline, fields))

    @property
    def game(self) -> AnyGame:
        return self.timeline.now.game

    def enter(self, line: str) -> Verdict:
        """Judge a line and log it. As at the console, only a refused submission is logged rather than raised."""
        return self._keep(decide(self.timeline, checked_line(line)))

    def play(self, *lines: str) -> Rehearsal:
        """Enter lines that must all be accepted."""
        for line in lines:
            if refusal := self.enter(line).refusal:
                raise refusal
        return self

    def _keep(self, verdict: Verdict) -> Verdict:
        entry = self.timeline.complete(Stamp.of("host", 0), verdict.fields, verdict.moment, verdict.events)
        self.timeline.push(entry, verdict.moment)
        return verdict
