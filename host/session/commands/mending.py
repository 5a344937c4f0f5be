"""`/fix setup script=FILE`: the match, replayed with a mended script."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from host.setups import script_files
from matches.record.entry_types import FixFields
from matches.replay.timeline import Moment, Timeline
from matches.views.notices import Notice
from rules import catalogue
from rules.events import Refusal
from rules.seats import View
from rules.setup import given_keys

CONFIRM = "confirm"
MOST_LISTED = 12
_MEND = re.compile(
    rf"setup\s+script\s*=\s*(?:& )?(?P<file>.*?)(?P<confirm>\s+{CONFIRM})?\s*", re.IGNORECASE | re.DOTALL
)


class Unconfirmed(Refusal):
    """The fix would change what the players have been told, or what was drawn."""

    def __init__(self, changes: Sequence[str], proposal: str) -> None:
        more = [f"and {len(changes) - MOST_LISTED} more."] if len(changes) > MOST_LISTED else []
        listing = "\n".join(
            ["The mended script would change what has already happened:", *changes[:MOST_LISTED], *more]
        )
        super().__init__("illegal", listing, "correction", f"To mend it all the same: {proposal}")
        self.proposal = proposal


def is_a_mend(timeline: Timeline, text: str) -> bool:
    """`text` is what follows `/fix`, without its reason."""
    return timeline.now.script is not None and _MEND.fullmatch(text) is not None


def fields_for(timeline: Timeline, text: str) -> FixFields:
    """The host's own settings are kept, where the new script still has them. All others get its defaults."""
    found, now = _MEND.fullmatch(text), timeline.now
    assert found and now.script
    if not (typed := found["file"].strip("\"'“”")):
        raise Refusal("usage", "Name the mended script, as in: /fix setup script=my-game.game")
    path = Path(typed).expanduser()
    beside = script_files.FOLDERS.get(now.script.text, Path()) / path
    mended = script_files.read_script(beside if beside.is_file() and not path.exists() else path)
    if mended.text == now.script.text:
        raise Refusal("usage", f"{typed} is the script that the match already has. Has the mended one been saved?")
    model = catalogue.game_class(mended).setup_model()
    setup = model.checked({key: now.setup[key] for key in now.given if key in model.options()})
    return {"kind": "fix", "how": "setup", "setup": setup.plain(), "given": given_keys(setup), "script": mended.text}


def require_confirmed(text: str, reason: str, before: Moment, after: Moment, told: Mapping[View, Notice]) -> None:
    found = _MEND.fullmatch(text)
    if found and not found["confirm"] and (changes := [*_changed_draws(before, after), *_changed_posts(told)]):
        raise Unconfirmed(changes, f"/fix {text.strip()} {CONFIRM}" + (f" -- {reason}" if reason else ""))


def _changed_draws(before: Moment, after: Moment) -> Iterator[str]:
    def draws(moment: Moment) -> Sequence[str]:
        return next(filter(None, (position.game.script_draws() for position in moment.position.backwards())), ())

    new = draws(after)
    for number, old in enumerate(draws(before)):
        if number >= len(new):
            yield f"• Draw {number + 1} ({old[:80]}) would not be made."
        elif old != new[number]:
            yield f"• Draw {number + 1}: {old[:80]}. It would be: {new[number][:80]}."


def _changed_posts(told: Mapping[View, Notice]) -> Iterator[str]:
    for audience, notice in told.items():
        if notice.is_owed and audience is not View.SPECTATOR:
            changes = [*notice.rules.texts, *notice.differences] or ["Their picture or their prompt would change."]
            yield f"• Posted to {audience.seat or 'the room'}: {' '.join(changes)[:600]}"
