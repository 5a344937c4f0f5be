"""What each audience is told of a script's step."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from rules.events import Event
from rules.scripts.page import RULES
from rules.scripts.position import ScriptPosition, Sent
from rules.scripts.reports import Happening, one_line
from rules.seats import Seat, View

LONGEST_STAGE = 60


def move_told(seat: Seat, sent: Sent, is_free_text: bool) -> Event:
    return Event(f"{seat}: “{sent}”" if is_free_text else f"{seat}: {sent}", RULES)


def move_is_in(seat: Seat) -> Event:
    return Event(f"{seat}'s move is in.", RULES)


def miss_told(seat: Seat, is_enforced: bool, to: View = View.PUBLIC) -> Event:
    text = f"{seat}'s message was invalid." if is_enforced else f"{seat} ran out of time."
    return Event(text, RULES, to=to, quiet=to is not View.PUBLIC)


def stage_name(text: str) -> str:
    name = one_line(text).rstrip(".")
    return name if len(name) <= LONGEST_STAGE else f"{name[: LONGEST_STAGE - 1]}…"


def with_posts(first: Sequence[Event], before: ScriptPosition, after: ScriptPosition) -> list[Event]:
    """Those events, and then whatever the script posted on its way to the new position."""
    events, passing = list(first), before
    happened = after.pause.happened
    public = [each for each, _ in happened if each.to is View.PUBLIC]
    for each, shown in happened:
        if each.kind == "stage":
            passing = replace(passing, stage=stage_name(each.text), stage_began=passing.asked)
            # The post ends with the step's label, which is this name.
            is_said_anyway = each is public[-1] and after.question and passing.stage == one_line(each.text).rstrip(".")
            if passing.stage and not is_said_anyway:
                events.append(Event(f"{one_line(each.text).rstrip('.')}.", RULES, quiet=True))
        elif shown:
            events = _with_board(events, replace(passing, pause=after.pause, clock=after.clock, passing=shown))
        elif each.kind != "draw" and each.text.strip():
            events.append(_post(each))
    return events


def _post(post: Happening) -> Event:
    """What is told in private is an aside, so that whether it was told changes nothing for anybody else."""
    is_private = post.to is not View.PUBLIC
    if post.kind == "picture":
        return Event("The picture follows.", RULES, to=post.to, quiet=True, is_aside=is_private, picture_file=post.text)
    return Event(post.text.strip(), RULES, to=post.to, quiet=is_private, is_aside=is_private)


def _with_board(events: list[Event], position: ScriptPosition) -> list[Event]:
    """The picture goes with the room's latest sentence."""
    latest = max((at for at, event in enumerate(events) if event.to is View.PUBLIC), default=None)
    if latest is None:
        return [*events, Event("The table is shown as it stands.", RULES, quiet=True, boards=(position,))]
    event = replace(events[latest], boards=(*events[latest].boards, position))
    return [*events[:latest], event, *events[latest + 1 :]]


def with_marks(events: list[Event], after: ScriptPosition, reveals: str) -> list[Event]:
    """The room's first sentence marks the cells that changed.

    It is also where a dry run stops, if the script has secrets. That must not depend on what the script went on to do.
    """
    first = next((at for at, event in enumerate(events) if event.to is View.PUBLIC), None)
    cells = after.shown.changed_spots() if after.shown.changed else ()
    if first is not None and (cells or reveals):
        events[first] = replace(events[first], cells=cells, reveals=reveals)
    return events
