"""One match for one viewer: who played, under which rulings, what happened and how it ended."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from host.exports.results import game_title
from host.posts import pictures
from host.posts.rule_texts import SOURCES
from matches.record.entries import UNNAMED_HOST, shown_receipt
from matches.record.players import audience_name
from matches.replay.timeline import Timeline
from matches.season.episodes import episode_title, season_title
from matches.views.disclosure import Disclosure
from matches.views.story import StoryTurn, story, story_until
from rules.catalogue import REPORTED
from rules.frame import Frame
from rules.rulebook import Rule
from rules.seats import Pair, View, named
from rules.wording import figure, listed


def title_of(timeline: Timeline) -> str:
    """The name that a host gave a game of their own, else the game's."""
    start = timeline.before_place((0,))
    return start.scene(View.PUBLIC).title or timeline.details.game_title or game_title(timeline.game_id)


class Account:
    def __init__(self, match_id: str, timeline: Timeline, view: View, last: int | None = None) -> None:
        """With `last`, it is the match as it stood after that entry."""
        self.turns = story(timeline, view) if last is None else story_until(timeline, last, view)
        if last is not None:
            # The heading and the result must not come from an entry that was taken back unseen.
            shown = max((turn.position.place[0] for turn in self.turns if turn.position), default=0)
            holds = Disclosure(timeline, view).still_holds
            timeline = timeline.until(next((n for n in range(last, shown - 1, -1) if holds(n)), 0))
        self.id, self.timeline, self.view = match_id, timeline, view
        self.details, self.names = timeline.details, timeline.details.names
        self.scores = self.turns[-1].scores
        self.pages = {} if timeline.text_only else timeline.pages(timeline.now)
        page = self.pages.get(timeline.game_id)
        self.game_title = title_of(timeline)
        self.designer = page.designer if page else ""
        self.started = str(timeline.entries[0]["at"])
        self.is_reported = timeline.game_id == REPORTED
        self.hosts = () if self.is_reported else self.details.hosts
        self.winner = self.details.name(timeline.entries[-1]["winner"])
        self.cause = named(timeline.entries[-1].get("cause", ""), self.names)

    @property
    def heading(self) -> str:
        return f"{self.game_title}: {self.names.dmo} (DMO) against {self.names.ec} (EC)"

    @property
    def viewer(self) -> str:
        return audience_name(self.view, self.names)

    @property
    def about(self) -> str:
        """The season, the date, the designer and the view, in a line."""
        details = self.details
        facts = [season_title(details.season), episode_title(details.episode), details.title, details.date]
        if self.hosts not in ((), (UNNAMED_HOST,)):
            facts.append(f"hosted by {listed(self.hosts)}")
        if self.is_reported:
            facts.append("hosted without dmhost, and only reported")
        if self.designer:
            facts.append(f"designed by {self.designer}")
        facts.append(f"view: {self.viewer}")
        if self.timeline.first.get("rebuilt"):
            facts.append("rebuilt from a chat log")
        return " · ".join(filter(None, facts))

    @property
    def result(self) -> str:
        if self.winner and self.is_reported and self.scores:
            told = f"{self.winner} won: {self.cause}, {figure(self.scores.dmo)} to {figure(self.scores.ec)}."
        elif self.winner:
            told = f"{self.winner} won: {self.cause}."
        elif self.cause:
            told = f"Play has ended: {self.cause}. No winner is named yet."
        else:
            told = "Still in play."
        return told + (" This match is void." if self.details.void else "")

    def rulings(self) -> list[tuple[str, Rule]]:
        """The rules in force that are not published ones, by full id. A series lists only the games it played."""
        played = {event.rule.partition(".")[0] for turn in self.turns for event in turn.events}
        pages = {key: page for key, page in self.pages.items() if key == self.timeline.game_id or key in played}
        return [(f"{key}.{r.id}", r) for key, page in pages.items() for r in page.rules if r.source != "published"]

    def ruling_lines(self) -> list[str]:
        def where(rule_id: str) -> str:
            game_id = rule_id.partition(".")[0]
            return f" in {self.pages[game_id].title}" if game_id != self.timeline.game_id else ""

        return [f"{SOURCES[rule.source]}{where(rule_id)}: {rule.text}" for rule_id, rule in self.rulings()]

    def receipt(self, turn: StoryTurn) -> str:
        """The turn's receipt. It is empty for the room and the players."""
        return shown_receipt(self.timeline.entries[turn.number]) if self.view.sees_both else ""

    def illustrated(self) -> Iterator[tuple[StoryTurn, Frame | None]]:
        """Each turn, with its picture if that differs from the last."""
        last = None
        for turn in self.turns:
            frame = None
            if turn.position and not self.timeline.text_only:
                frame = pictures.bare_frame(self.timeline, turn.position, self.view)
            if frame is None or frame == last:
                yield turn, None
            else:
                yield turn, frame
                last = frame

    def data(self) -> dict[str, Any]:
        details, now = self.details, self.timeline.now
        return {
            "id": self.id,
            "game": self.timeline.game_id,
            "game_title": self.game_title,
            "designer": self.designer,
            "view": self.view.value,
            "players": {"dmo": self.names.dmo, "ec": self.names.ec},
            "season": details.season,
            "title": details.title,
            "episode": details.episode,
            "date": details.date,
            "hosts": list(self.hosts),
            "reported": self.is_reported,
            "void": details.void,
            "started": self.started,
            "setup": dict(now.setup) if self.view is View.HOST else self.timeline.public_setup(now),
            "rulings": [{"id": key, "source": rule.source, "text": rule.text} for key, rule in self.rulings()],
            "over": self.winner is not None,
            "winner": self.winner,
            "cause": self.cause or None,
            "scores": _by_seat(self.scores),
            "turns": [self._turn_data(step, turn) for step, turn in enumerate(self.turns)],
        }

    def _turn_data(self, step: int, turn: StoryTurn) -> dict[str, Any]:
        events = [
            {
                "text": event.text,
                "rule": event.rule,
                "to": event.to.value,
                "cells": [str(cell) for cell in event.cells],
                "working": list(event.working),
            }
            for event in turn.events
        ]
        numbered = {"entry": turn.number, "receipt": self.receipt(turn)}
        return {
            "step": step,
            **(numbered if self.view.sees_both else {}),
            "at": turn.at,
            "host": self.timeline.entries[turn.number]["host"],
            "turn": turn.label,
            "kind": turn.kind,
            "seat": turn.seat and turn.seat.value,
            "player": turn.seat and self.names[turn.seat],
            **({"line": turn.line} if self.view is View.HOST else {}),
            "move": turn.move or None,
            "took": turn.took,
            "stands": turn.stands,
            "corrected": turn.corrected,
            "text": turn.text,
            "events": events,
            "scores": _by_seat(turn.scores),
        }


def _by_seat(scores: Pair[float] | None) -> dict[str, float] | None:
    return {"dmo": scores.dmo, "ec": scores.ec} if scores else None
