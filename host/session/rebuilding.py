"""A record for a match that was hosted by hand, made from its players' messages."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from host.session import message_reading, submissions
from host.session.message_reading import Reading
from host.session.parse import Submission
from matches.entries import Stamp
from matches.entry_types import Entry, NewFields
from matches.inbox_state import Received
from matches.timeline import Timeline
from rules import catalogue
from rules.chance import Chance
from rules.events import Refusal
from rules.messages.salvage import Salvager
from rules.reading import SMALL_WORDS
from rules.setup import Setup, flag
from rules.wording import listed

LONG_LOG = 1500
"""With more messages than this, those that are mostly other words are passed over without a full reading."""
PLAIN = ("", "claim", "edited", "after a slip")
"""A saved log has no host to wait for, and these doubts do not touch what the message says."""

_WORD = re.compile(r"[^\W_]+")
_FIGURE = re.compile(r"[a-z]?\d{1,3}[a-z]?|(?:[a-z]\d{1,2})+")


@dataclass
class Rebuilt:
    timeline: Timeline
    taken: list[Reading] = field(default_factory=list)
    left_out: list[Reading] = field(default_factory=list)
    chat: int = 0

    @property
    def parting(self) -> Reading | None:
        """The first refused move that its sender did not follow with one that stands."""
        for reading in (each for each in self.left_out if each.kind != "move"):
            later = sorted(
                other.message for other in (*self.taken, *self.left_out) if other.message.id > reading.message.id
            )
            mended = next((taken.message for taken in self.taken if taken.message.id > reading.message.id), None)
            if mended is None or any(m.seat is not reading.message.seat for m in later if m.id <= mended.id):
                return reading
        return None


def rebuild(fields: NewFields, messages: Sequence[Received], host: str, confirm: Callable[[Reading], bool]) -> Rebuilt:
    """`confirm` is asked about each doubtful move."""
    found = Rebuilt(Timeline())
    timeline, fields = found.timeline, {**fields, "rebuilt": True}
    _require_draws(fields, None)
    moment = timeline.after(fields)
    timeline.push(timeline.complete(Stamp.of(host, messages[0].sent if messages else 0), fields, moment), moment)
    words = _move_words(timeline)
    for message in messages:
        is_talk = timeline.now.game.outcome or (len(messages) > LONG_LOG and _is_mostly_talk(message.text, words))
        reading = None if is_talk else message_reading.read(timeline, message, None)
        if reading is None or reading.kind == "chat":
            found.chat += 1
        elif reading.kind != "refusal" and (reading.doubt in PLAIN or confirm(reading)):
            _enter(timeline, reading, Stamp.of(host, message.sent))
            found.taken.append(reading)
            words = _move_words(timeline)
            if bout := timeline.now.game.bout():
                _require_draws(fields, bout[0])
        else:
            found.left_out.append(reading)
    return found


def entries_of(found: Rebuilt) -> Iterator[Entry]:
    """The match is dated by its first move, since the channel may be far older."""
    first, *rest = found.timeline.entries
    first = first.copy()
    first["at"] = rest[0]["at"] if rest else first["at"]
    return iter([first, *rest])


def _enter(timeline: Timeline, reading: Reading, stamp: Stamp) -> None:
    sent = message_reading.submission(reading.message, None)
    for each in (sent, *([Submission(sent.seat, reading.text)] if reading.kind == "proposal" else [])):
        verdict = submissions.verdict_on(timeline, each)
        verdict.fields["line"] = f"{timeline.details.names[each.seat]}: {each.text}"
        timeline.push(timeline.complete(stamp, verdict.fields, verdict.moment, verdict.events), verdict.moment)


def _move_words(timeline: Timeline) -> frozenset[str]:
    game = timeline.now.game
    notation = catalogue.page(bout[0] if (bout := game.bout()) else timeline.game_id).notation
    examples = " ".join(line.strip().partition("  ")[0] for line in notation.splitlines())
    return frozenset(_WORD.findall(examples.lower())).union(
        *(Salvager(game, seat).vocabulary for seat in game.waiting())
    )


def _is_mostly_talk(text: str, move_words: frozenset[str]) -> bool:
    said = [word for word in _WORD.findall(text.lower()) if word not in SMALL_WORDS or word in move_words]
    terms = sum(word in move_words or bool(_FIGURE.fullmatch(word)) for word in said)
    return terms == 0 or len(said) > 2 * terms


def _require_draws(fields: NewFields, bout: str | None) -> None:
    """The real match's draws cannot be made again from a new seed."""
    model = catalogue.game_class(bout or fields["game"]).setup_model()
    keys = [f"{bout}.{key}" if bout else key for key in _drawn_keys(model)]
    if missing := [key for key in keys if key not in fields.get("given", ())]:
        raise Refusal(
            "usage",
            f"This game has draws that a log cannot give. Supply {listed(missing)} in a setup file, with --setup. "
            f"`dmhost setup {fields['game']}` shows how.",
        )


def _drawn_keys(model: type[Setup]) -> list[str]:
    one, other = (model.checked({}).resolved(Chance(seed)).plain() for seed in ("one", "other"))
    differs = [key for key in one if one[key] != other[key] and key not in catalogue.shipped_ids()]
    return differs + [key for key, option in model.options().items() if flag(option, "draws")]
