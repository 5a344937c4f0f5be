"""What a viewer may not be shown of the lines that stand, because their posts were skipped.

A skipped post was not told. Most hold nothing that the board does not show anyway, and stay in the replay. One that
named a secret is left out, until the viewer has learned that secret in another way.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from matches.replay.timeline import Position, Timeline
from rules.events import Event, before_any_secret, heard
from rules.game import AnyGame
from rules.seats import View

NOT_POSTED = Event("This was not posted.", "common.host", quiet=True)


def skipped_audiences(timeline: Timeline, position: Position, view: View) -> set[View]:
    """Those of the viewer's channels in which this line's post was skipped."""
    audiences = () if view.sees_both else (View.PUBLIC, view)
    return {audience for audience in audiences if (position.entry, audience) in timeline.skipped}


def tellable_events(timeline: Timeline, position: Position, view: View) -> list[Event]:
    """The events of a line that this viewer hears, less the secrets in a post that was skipped."""
    events, skipped = heard(position.events, view), skipped_audiences(timeline, position, view)
    if not (skipped and position.line and position.before):
        return events
    kind = position.line.act.kind
    harmless: Sequence[Event] = position.events
    if kind == "say" or (kind == "command" and _blanks(position.game, view) > _blanks(position.before.game, view)):
        harmless = ()
    elif kind == "command" or _blanks(timeline.now.game, view):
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
        is_command = position.line and position.line.act.kind == "command"
        if unposted and (is_command or _blanks(position.game, view) > _blanks(unposted[-1].game, view)):
            concealed |= _concealed_by(timeline, unposted, chain[position.depth :], view)
        if _was_posted(timeline, position, view):
            unposted = []
        elif unposted or skipped_audiences(timeline, position, view):
            unposted.append(position)
    return concealed


def _concealed_by(
    timeline: Timeline, unposted: Sequence[Position], since: Sequence[Position], view: View
) -> set[Position]:
    """Those of an unposted run of positions that show what the next one, the first of `since`, no longer does."""
    last_posted, shown = unposted[0].before, _in_sight(unposted[-1].game, view)
    known = _in_sight(last_posted.game, view) if last_posted else Counter()
    lost = set(shown - known) & set(shown - _in_sight(since[0].game, view))
    # On a table that hides nothing, a piece that has gone was merely taken.
    if not lost or all(_in_sight(later.game, view) == _in_sight(later.game, View.HOST) for later in since):
        return set()
    for later in since:
        if later is since[-1] or _was_posted(timeline, later, view):
            lost &= set(shown - _in_sight(later.game, view))
    showing = {position for position in unposted if lost & set(_in_sight(position.game, view) - known)}
    # The line that took it away may name it too.
    return showing | ({since[0]} if showing and skipped_audiences(timeline, since[0], view) else set())


def _was_posted(timeline: Timeline, position: Position, view: View) -> bool:
    has_board = not position.line or any(not event.quiet for event in heard(position.events, view))
    return has_board and not skipped_audiences(timeline, position, view)


def _in_sight(game: AnyGame, view: View) -> Counter[object]:
    """The pieces and cards whose names the viewer sees."""
    pieces = [piece for piece in game.observe(view).cells.values() if piece.name]
    return Counter([*pieces, *(card for cards in game.observe(view).piles.values() for card in cards if card)])


def _blanks(game: AnyGame, view: View) -> int:
    """How many things the viewer can tell are hidden from them."""
    named = {cell for cell, piece in game.observe(View.HOST).cells.items() if piece.name}
    pieces = [piece.name for cell, piece in game.observe(view).cells.items() if cell in named]
    cards = [card for cards in game.observe(view).piles.values() for card in cards]
    return [*pieces, *cards, *game.observe(view).counters.values(), *(game.observe(view).hands or ())].count(None)
