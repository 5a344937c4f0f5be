"""What a game says: events when it accepts a line, and a refusal when it does not."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import TYPE_CHECKING, Literal

from rules.seats import Pair, View

if TYPE_CHECKING:
    from rules.game import AnyGame


@dataclass(frozen=True)
class Event:
    """One sentence of the match, for one audience."""

    text: str
    rule: str
    cells: Sequence[object] = ()
    """The cells that it touches, as cells or as their names. The picture marks them."""
    to: View = View.PUBLIC
    working: Sequence[str] = ()
    """How the result was reached, for `explain`. It must be fit for the same audience."""
    quiet: bool = False
    """Posted, but not made the picture's caption: nothing on the table changed."""
    reveals: str = ""
    """The secret that comes out with this event or those after it, such as "both sealed moves"."""
    continues: bool = False
    """Whether the player's turn goes on after this, on the same clock, as after a claim or an item."""
    acknowledges: bool = False
    """Whether it only says that a sealed move is in."""
    completes: bool = False
    """Whether that move was the last one that its step awaited."""
    expires: bool = False
    """Whether it is out of date once a later event reveals the same thing, as a hand of cards is."""
    is_aside: bool = False
    """Whether it tells of something hidden that the line only happened upon, so that the line itself is no secret."""
    picture: str = ""
    """The SHA-256 of a picture of the host's own that is posted with it."""
    picture_file: str = ""
    """The name of such a picture, which lies beside the game's script."""
    boards: Sequence[AnyGame] = field(default=(), compare=False)
    """Positions that the line passed through just after this event, and whose pictures are posted too."""
    warnings: Pair[int] | None = None
    """How many warnings each player has after this, if it may change that."""


WHAT_FOLLOWS = "what the script does next"
"""Nobody can tell whether that holds a secret."""
SEALED_MOVES = "the sealed moves"
PAST_THE_DEADLINE = "common.late"
"""The rule of a refusal by the clock. A game's own refusal of kind `late` has nothing to do with the clock."""


def is_stale(event: Event, since: Iterable[Event]) -> bool:
    """Whether it is an acknowledgement that these events, of its own line and later ones, have made pointless."""
    is_public = event.to is View.PUBLIC
    return event.acknowledges and any(e.completes if is_public else e.reveals == SEALED_MOVES for e in since)


def addressed(events: Iterable[Event], audience: View) -> list[Event]:
    """What is posted in this audience's own channel. A player reads the room too, but a spectator does not."""
    return heard(events, audience) if audience is View.SPECTATOR else [e for e in events if e.to is audience]


def heard(events: Iterable[Event], view: View) -> list[Event]:
    return [event for event in events if view.hears(event.to)]


def before_any_secret(events: Iterable[Event]) -> list[Event]:
    """What may be said of a line that has not happened, or has been taken back."""
    return list(takewhile(lambda event: not event.reveals, events))


def preview(events: Sequence[Event]) -> list[str]:
    """What a dry run says would happen, up to the first secret that it would turn up."""
    sayable = before_any_secret(events)
    texts = [event.text for event in sayable]
    if len(sayable) < len(events) and events[len(sayable)].reveals == WHAT_FOLLOWS:
        texts.append("The script goes on, and may end the match. That is not shown here, since it may be secret.")
    elif len(sayable) < len(events):
        texts.append(f"It then reveals {events[len(sayable)].reveals}, so the rest is not shown here.")
    return texts


Kind = Literal[
    "unreadable", "ambiguous", "illegal", "out-of-turn", "late", "stale", "storage", "usage", "delivery", "fault"
]


class Refusal(Exception):
    """A line that changes nothing. The message is for its sender and holds only what they may know."""

    def __init__(self, kind: Kind, message: str, rule: str | None = None, advice: str = "") -> None:
        super().__init__(message)
        self.kind: Kind = kind
        self.message = message
        self.rule = rule
        self.advice = advice
        """For the host alone."""

        self.proposal: str | None = None
        """A command that the host may confirm, in place of the one that is refused."""
        self.question = ""
        """What the sender must now decide, if the rules give them more to do than try again."""


class Unreadable(Refusal):
    def __init__(self, message: str, rule: str = "reading") -> None:
        super().__init__("unreadable", message, rule)


class Ambiguous(Refusal):
    def __init__(self, message: str, rule: str = "reading") -> None:
        super().__init__("ambiguous", message, rule)


class Illegal(Refusal):
    def __init__(self, message: str, rule: str, advice: str = "") -> None:
        super().__init__("illegal", message, rule, advice)


class OutOfTurn(Refusal):
    def __init__(self, message: str, rule: str = "turn") -> None:
        super().__init__("out-of-turn", message, rule)


def refuse_any(faults: Iterable[str], rule: str) -> None:
    """Refuse a move for all of its faults at once, if it has any."""
    if found := list(dict.fromkeys(faults)):
        raise Illegal(" ".join(found), rule)
