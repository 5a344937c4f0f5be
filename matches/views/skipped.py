"""What a viewer may not be shown of the lines that stand, because their posts were skipped.

A skipped post was not told. Most hold nothing that the board does not show anyway, and stay in the replay. One that
named a secret is left out, until the viewer has learned that secret in another way.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from matches.replay.timeline import Position, Timeline
from rules.events import Event, before_any_secret, heard
from rules.game import AnyGame
from rules.seats import View

NOT_POSTED = Event("This was not posted.", "common.host", quiet=True)
_COMMANDS = ("command", "overrule")


def skipped_audiences(timeline: Timeline, position: Position, view: View) -> set[View]:
    """Those of the viewer's channels in which this line's post was skipped."""
    audiences = () if view.sees_both else (View.PUBLIC, view)
    return {audience for audience in audiences if (position.entry, audience) in timeline.skipped}


def tellable_events(timeline: Timeline, position: Position, view: View) -> list[Event]:
    """The events of a line that this viewer hears, less the secrets in a post that was skipped."""
    events = heard(position.events, view)
    skipped = skipped_audiences(timeline, position, view)
    if not (skipped and position.line and position.before):
        return events
    kind = position.line.act.kind
    hides_more = kind in _COMMANDS and _hidden_count(position, view) > _hidden_count(position.before, view)
    harmless: Sequence[Event] = position.events
    if kind == "say" or hides_more:
        # The host's own words, and a command that turns something face down, may name anything.
        harmless = ()
    elif kind in _COMMANDS or _hidden_count(timeline.now.position, view):
        harmless = before_any_secret(position.events)

    def is_tellable(event: Event) -> bool:
        is_private_news = event.to is not View.PUBLIC and not event.acknowledges
        return event.to not in skipped or (event in harmless and not is_private_news)

    return list(filter(is_tellable, events))


def concealed_positions(timeline: Timeline, view: View) -> set[Position]:
    """The positions that were never posted, and that show something that was then put out of sight."""
    if view.sees_both or timeline.text_only or not timeline.skipped:
        return set()
    chain = list(timeline.now.position.backwards())[::-1]
    concealed: set[Position] = set()
    unposted: list[Position] = []
    for position in chain:
        is_command = position.line and position.line.act.kind in _COMMANDS
        if unposted and (is_command or _hidden_count(position, view) > _hidden_count(unposted[-1], view)):
            concealed |= _concealed_by(timeline, unposted, chain[position.depth :], view)
        if _was_posted(timeline, position, view):
            unposted = []
        elif unposted or skipped_audiences(timeline, position, view):
            unposted.append(position)
    return concealed


def _concealed_by(
    timeline: Timeline, unposted: Sequence[Position], since: Sequence[Position], view: View
) -> set[Position]:
    """Which of a run of unposted positions show a name that the next line hid, and that no post has shown since.

    `since` is every position after the run, beginning with that next line's.
    """
    last_posted = unposted[0].before
    shown = _visible_names(unposted[-1].game, view)
    known = _visible_names(last_posted.game, view) if last_posted else Counter()
    lost = set(shown - known) & set(shown - _visible_names(since[0].game, view))
    # On a table that hides nothing, a piece that has gone was merely taken.
    if not lost or all(_visible_names(later.game, view) == _visible_names(later.game, View.HOST) for later in since):
        return set()
    for later in since:
        if later is since[-1] or _was_posted(timeline, later, view):
            lost &= set(shown - _visible_names(later.game, view))
    showing = {position for position in unposted if lost & set(_visible_names(position.game, view) - known)}
    # The line that took it away may name it too.
    return showing | ({since[0]} if showing and skipped_audiences(timeline, since[0], view) else set())


def _was_posted(timeline: Timeline, position: Position, view: View) -> bool:
    has_board = not position.line or any(not event.quiet for event in heard(position.events, view))
    return has_board and not skipped_audiences(timeline, position, view)


def _visible_names(game: AnyGame, view: View) -> Counter[object]:
    """The pieces and cards whose names the viewer sees."""
    seen = game.observe(view)
    pieces = [piece for piece in seen.cells.values() if piece.name]
    return Counter([*pieces, *(card for cards in seen.piles.values() for card in cards if card)])


@lru_cache(maxsize=512)
def _hidden_count(position: Position, view: View) -> int:
    """How many pieces, cards, counters and hands the viewer sees only face down. Every replay asks it often."""
    game = position.game
    seen = game.observe(view)
    named = {cell for cell, piece in game.observe(View.HOST).cells.items() if piece.name}
    pieces = [piece.name for cell, piece in seen.cells.items() if cell in named]
    cards = [card for cards in seen.piles.values() for card in cards]
    return [*pieces, *cards, *seen.counters.values(), *(seen.hands or ())].count(None)
