"""A record for a match that was hosted by hand, made from its players' messages."""

from __future__ import annotations

import re
from collections.abc import Callable, Container, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime

from host.session.lines import message_reading, submissions
from host.session.lines.inbox_storage import Received
from host.session.lines.message_reading import Reading
from host.session.lines.parse import Submission
from matches.record.entries import Stamp, game_id_in
from matches.record.entry_types import Entry, NewFields
from matches.record.names import LONGEST_LINE
from matches.replay.timeline import Timeline
from rules import catalogue, referee
from rules.chance import Chance
from rules.events import Refusal
from rules.game import AnyGame
from rules.moves.finder import Finder
from rules.moves.spelling import SMALL_WORDS
from rules.seats import Seat
from rules.setup import TURN_SECONDS, Setup, flag
from rules.wording import counted, listed

LONG_LOG = 1500
"""With more messages than this, those that are mostly other words are passed over without a full reading."""
PLAIN = ("", "claim", "edited", "after a slip")
"""A saved log has no host to wait for, and these doubts do not touch what the message says."""
HOUR = 3600
TURNS_IN_A_PAUSE = 3
"""A pause is long if it is more than an hour, and more than the time allowed for this many turns."""
MOST_POSITIONS_KEPT = 24

_WORD = re.compile(r"[^\W_]+")
_FIGURE = re.compile(r"[a-z]?\d{1,3}[a-z]?|(?:[a-z]\d{1,2})+")


class SeveralMatches(Exception):
    """The log seems to hold more than one game. Its text says why."""

    def __init__(self, why: str, first: Received, may_be_one: bool = False) -> None:
        super().__init__(why)
        self.first = first
        """The first move that seems to belong to another game."""
        self.may_be_one = may_be_one


@dataclass
class Rebuilt:
    timeline: Timeline
    taken: list[Reading] = field(default_factory=list)
    left_out: list[Reading] = field(default_factory=list)
    after_pauses: list[Received] = field(default_factory=list)
    """The moves that followed a long pause."""
    chat: int = 0

    @property
    def parting(self) -> Reading | None:
        """Where the rules and the log part ways: the first refused move that its sender did not make good."""
        attempts = [reading for reading in self.left_out if reading.kind != "chat"]
        messages = sorted(reading.message for reading in (*self.taken, *attempts))
        for reading in (each for each in attempts if each.kind != "move"):
            refused = reading.message
            mended = next((taken.message for taken in self.taken if taken.message.id > refused.id), None)
            if mended is None or any(m.seat is not refused.seat for m in messages if refused.id < m.id <= mended.id):
                return reading
        return None


def rebuild(
    fields: NewFields, messages: Sequence[Received], host: str, confirm: Callable[[Reading], bool], is_bounded: bool
) -> Rebuilt:
    """Play the messages in order. `confirm` is asked about each doubtful move.

    It raises SeveralMatches if the log may hold another game. If the host has said when the match was, so that the log
    `is_bounded`, it does so only where both players go on after the end.
    """
    fields = {**fields, "rebuilt": True}
    _require_draws(fields, None)
    timeline = Timeline()
    moment = timeline.after(fields)
    stamp = Stamp.of(host, messages[0].sent if messages else 0)
    timeline.push(timeline.complete(stamp, fields, moment, moment.position.events), moment)
    _require_no_scripted_draw(timeline)
    found, spotter = Rebuilt(timeline), _MoveSpotter(timeline, is_long_log=len(messages) > LONG_LOG)
    last_attempt: float | None = None
    after_the_end: list[Received] = []
    for message in messages:
        if message.is_ordinary_if_chat and spotter.is_surely_talk(message):
            found.chat += 1
            continue
        if timeline.now.game.outcome:
            if spotter.was_ever_a_move(message):
                after_the_end.append(message)
            else:
                found.chat += 1
            continue
        reading = message_reading.read(timeline, message, None)
        pause = 0 if last_attempt is None else message.sent - last_attempt
        follows_a_pause = pause > _longest_pause(timeline.now.game)
        if follows_a_pause and (reading.kind == "move" or spotter.was_ever_a_move(message)):
            if not is_bounded:
                why = f"There was no move for {_roughly(pause)}, and then play went on"
                raise SeveralMatches(why, message, may_be_one=True)
            found.after_pauses.append(message)
            last_attempt = message.sent
        if reading.kind == "chat" and not reading.message.unusual:
            found.chat += 1
        elif reading.kind in ("move", "proposal") and (_is_plain(reading) or confirm(reading)):
            _enter(timeline, reading, Stamp.of(host, message.sent))
            found.taken.append(reading)
            _require_no_scripted_draw(timeline)
            spotter.learn_position()
            last_attempt = message.sent
            if bout := timeline.now.game.bout():
                _require_draws(fields, bout[0])
        else:
            found.left_out.append(reading)
            # Where the rules have parted from the log, the players' refused moves show that play went on.
            if found.taken and reading.kind != "chat" and not follows_a_pause:
                last_attempt = message.sent
    if len({message.seat for message in after_the_end}) > (1 if is_bounded else 0):
        raise SeveralMatches("By the rules the match had ended, and then play went on", after_the_end[0])
    found.left_out += [Reading(message, "chat", "The match had ended.") for message in after_the_end]
    return found


def entries_of(found: Rebuilt, times: Mapping[int, datetime]) -> list[Entry]:
    """The record's entries. It is dated by its first move, on the log's own calendar, as the channel may be older."""
    first, *rest = found.timeline.entries
    assert first["kind"] == "new"
    first = first.copy()
    first["at"] = rest[0]["at"] if rest else first["at"]
    first["date"] = times[found.taken[0].message.id if found.taken else min(times)].date().isoformat()
    return [first, *rest]


class _MoveSpotter:
    """Tells moves from talk by what the game has asked for so far, even where no move would now be accepted."""

    def __init__(self, timeline: Timeline, is_long_log: bool) -> None:
        self._timeline, self._is_long_log = timeline, is_long_log
        self._words: set[str] = set()
        self._first_positions: dict[tuple[Seat, str], AnyGame] = {}
        """The first position in which each player was given each kind of prompt."""
        self.learn_position()

    def learn_position(self) -> None:
        game = self._timeline.now.game
        if self._is_long_log:
            self._words |= _move_words(self._timeline)
        for seat, prompt in game.waiting().items():
            if len(self._first_positions) < MOST_POSITIONS_KEPT:
                self._first_positions.setdefault((seat, re.sub(r"\d+", "", prompt.text)), game)

    def is_surely_talk(self, message: Received) -> bool:
        return self._is_long_log and _is_mostly_talk(message.text, self._words)

    def was_ever_a_move(self, message: Received) -> bool:
        for (seat, _), game in self._first_positions.items():
            if seat is message.seat and 0 < len(message.text) <= LONGEST_LINE:
                with suppress(Refusal):
                    referee.apply(game, referee.read(game, seat, message.text))
                    return True
        return False


def _is_plain(reading: Reading) -> bool:
    return reading.doubt in PLAIN and not reading.message.unusual


def _longest_pause(game: AnyGame) -> int:
    turns = (TURNS_IN_A_PAUSE * (prompt.prepare + (prompt.seconds or 0)) for prompt in game.waiting().values())
    return max([HOUR, *turns])


def _roughly(seconds: float) -> str:
    hours = round(seconds / HOUR)
    return counted(hours, "hour") if hours < 48 else counted(round(hours / 24), "day")


def _enter(timeline: Timeline, reading: Reading, stamp: Stamp) -> None:
    sent = message_reading.submission(reading.message, is_timed=False)
    for each in (sent, *([Submission(sent.seat, reading.text)] if reading.kind == "proposal" else [])):
        verdict = submissions.verdict_on(timeline, each)
        verdict.fields["line"] = f"{timeline.details.names[each.seat]}: {each.text}"
        timeline.push(timeline.complete(stamp, verdict.fields, verdict.moment, verdict.events), verdict.moment)


def _move_words(timeline: Timeline) -> frozenset[str]:
    game = timeline.now.game
    notation = catalogue.page(bout[0] if (bout := game.bout()) else timeline.game_id).notation
    examples = " ".join(line.strip().partition("  ")[0] for line in notation.splitlines())
    return frozenset(_WORD.findall(examples.lower())).union(
        *(Finder(game.in_play, seat).vocabulary.words for seat in game.waiting())
    )


def _is_mostly_talk(text: str, move_words: Container[str]) -> bool:
    said = [word for word in _WORD.findall(text.lower()) if word not in SMALL_WORDS or word in move_words]
    terms = sum(word in move_words or bool(_FIGURE.fullmatch(word)) for word in said)
    return terms == 0 or len(said) > 2 * terms


def _require_draws(fields: NewFields, bout: str | None) -> None:
    """Refuse unless the setup gives the real match's draws, which a new seed cannot make again."""
    model = catalogue.game_class(bout or game_id_in(fields)).setup_model()
    keys = [f"{bout}.{key}" if bout else key for key in _drawn_keys(model)]
    if missing := [key for key in keys if key not in fields.get("given", ())]:
        raise Refusal(
            "usage",
            f"This game has draws that a log cannot give. Supply {listed(missing)} in a setup file, with --setup. "
            f"`dmhost setup {fields['game']}` shows how.",
        )


def _require_no_scripted_draw(timeline: Timeline) -> None:
    if timeline.now.game.script_draws():
        keys = [key for key in timeline.now.setup if key != TURN_SECONDS]
        own = f" Its settings are {listed(keys)}." if keys else ""
        advice = "Let a setting of the script stand in for each draw, and supply the real ones with --setup."
        raise Refusal("usage", f"This script makes draws that a log cannot give. {advice}{own}")


def _drawn_keys(model: type[Setup]) -> list[str]:
    one, other = (model.checked({}).resolved(Chance(seed)).plain() for seed in ("one", "other"))
    differs = [key for key in one if one[key] != other[key] and key not in catalogue.shipped_ids()]
    return differs + [key for key, option in model.options().items() if flag(option, "draws")]
