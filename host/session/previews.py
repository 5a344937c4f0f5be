"""What a line would do, in words and on the board, before it is entered. It hides whatever `/check` hides."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import islice
from random import Random
from typing import Literal

from host.errors import as_refusal
from host.posts import pictures
from host.session.lines import submissions
from host.session.session import Session
from matches.replay.timeline import Timeline
from rules.events import PAST_THE_DEADLINE, before_any_secret
from rules.frame import Frame
from rules.game import AnyGame
from rules.moves.listing import offered_words
from rules.moves.shapes import OwnNotation
from rules.moves.tokens import as_cell
from rules.seats import Seat, View

MOST_MOVES_READ = 300
MOST_WORDS = 40


@dataclass
class Preview:
    fate: Literal["accepted", "proposal", "chat", "refused", "no entry"]
    heading: str = ""
    sentences: list[str] = field(default_factory=list)
    proposal: str | None = None
    """The line that would confirm it."""
    frame: Frame | None = None
    """The board afterwards, unless that would show a secret coming out."""
    withheld_frame: Frame | None = None
    """The board that would show it. It may be drawn in readiness, but never shown."""
    cells: list[str] = field(default_factory=list)
    is_late: bool = False
    """Whether it is refused for its time alone."""
    is_logged: bool = True
    """If not, the fault is the host's or a script's, and entering the line refuses no player."""


def preview_of(session: Session, line: str, view: View) -> Preview:
    try:
        verdict = session.dry_run(line)
    except Exception as error:
        # `/check` knows which reasons could give a secret away.
        refusal = session.answer(f"/check {line}").refusal or as_refusal(error)
        return Preview("refused", refusal.message, is_logged=False)
    if verdict is None:
        return Preview("no entry")
    timeline, fields = session.timeline, verdict.fields
    if fields["kind"] == "refusal":
        if proposal := submissions.proposed_line(timeline, fields):
            found = preview_of(session, proposal, view)
            found.fate, found.heading, found.proposal = "proposal", f"Probably {fields['proposal']}", proposal
            return found
        if "chatter" in fields:
            return Preview("chat", "This is chat, and no move.")
        other = Seat(fields["seat"]).other
        is_theirs = submissions.is_accepted(timeline, other, fields["text"])
        sentences = [f"It would be accepted from {other}."] if is_theirs else []
        is_late = fields["error"]["rule"] == PAST_THE_DEADLINE
        return Preview("refused", fields["error"]["message"], sentences, is_late=is_late)
    found = Preview("accepted", f"Reads as {fields['move']}" if fields["kind"] == "move" else "", verdict.preview())
    sayable = before_any_secret(verdict.events)
    found.cells = [str(cell) for event in sayable for cell in event.cells]
    if len(sayable) == len(verdict.events) and not verdict.change:
        # The room's picture would show nothing of a sealed move.
        sealed = (event.to for event in verdict.events if event.acknowledges and event.to.seat)
        view = next(sealed, view) if view is View.PUBLIC else view
        found.frame = pictures.bare_frame(timeline, verdict.moment.position, view)
    elif not verdict.change:
        found.withheld_frame = pictures.bare_frame(timeline, verdict.moment.position, view)
    return found


def move_words(timeline: Timeline, seat: Seat) -> list[str]:
    """The words, other than cells, that the player's move can be clicked together from."""
    game = timeline.now.game.in_play
    if seat not in timeline.now.game.really_awaited():
        return []
    if (own := game.click_words(seat)) is not None:
        return list(own)
    shape = game.shape(seat)
    if isinstance(shape, OwnNotation):
        return _words_of_moves(game, seat, shape)[:MOST_WORDS]
    return offered_words(shape, MOST_WORDS)[:MOST_WORDS]


def _words_of_moves(game: AnyGame, seat: Seat, notation: OwnNotation) -> list[str]:
    moves = [str(move) for move in islice(game.moves(seat), MOST_MOVES_READ)]
    # A game may list few of its moves, and still name its pieces in the picture's key.
    pieces = [item.text for item in game.scene(seat.view).key if item.text in set(notation.words())]
    if 0 < len(moves) <= 8 and not pieces:
        return moves
    improvised = [notation.improvise(Random(seed)) for seed in range(6)] if notation.improvise else []
    samples = " ".join([*moves, *pieces, game.waiting()[seat].example, *improvised])
    words = {word.lower(): word for word in reversed(samples.replace(";", " ; ").replace(",", " ").split())}
    kept = [word for word in words.values() if word != "..." and not as_cell(word.lower())]
    return sorted(kept, key=lambda word: (word == ";", word.isdigit(), len(word) * word.isdigit(), word.lower()))
