"""`/by-hand`: the script stops, and its table goes on as a freeform one, which the host judges."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from rules.events import Event
from rules.game import Step
from rules.parts.sealed import Slots
from rules.scripts.faults import ScriptFault
from rules.scripts.position import ScriptPosition
from rules.scripts.shown import SCORE
from rules.seats import DMO, SEATS, Pair, Seat, View
from rules.table.layout import Layout, Place
from rules.table.state import Table

RULE = "common.overrule"
FREEFORM_REVISION = 2
"""It must not follow the freeform game's own, or an old record would replay by newer rules."""
MOST_DRAWS_TOLD = 2000


def handed_over(game: ScriptPosition) -> Step:
    # Most scripts never come to this, and need not wait for the freeform game to be imported.
    from rules.games.freeform.game import Freeform
    from rules.games.freeform.move_shapes import Given, TableMove
    from rules.games.freeform.setup import FreeformSetup

    question, scores = game.question, game.scores(View.PUBLIC)
    seconds = game.clock.free_time(DMO, game.setup.turn_seconds) if game.clock.given else None
    table = _without_scores(game.shown.table) if scores else game.shown.table
    free = Freeform(
        setup=FreeformSetup.checked({"title": game.script.title[:60], "turn_seconds": seconds or "none"}),
        chance=game.chance,
        revision=FREEFORM_REVISION,
        table=table,
        awarded=scores or Pair(0, 0),
        turn=game.slots.empty[0] if game.slots.empty else DMO,
        step=max(1, game.asked),
        round=game.stage,
        round_began=game.stage_began + 1,
    )
    if question:
        is_both = question.kind == "ask_both" and len(question.options) > 1
        is_held = question.secrecy != "never" or (question.kind == "ask_both" and not is_both)
        free = replace(free, who="both" if is_both else "any" if question.kind == "race" else "one", is_held=is_held)
        [text_part] = free.ask.parts()
        sealed = Pair.of(
            lambda seat: (
                (sent := game.slots.moves[seat])
                and free.submission_of(seat, TableMove((Given(text_part, str(sent)),)), sent.took)
            )
        )
        free = replace(free, slots=Slots(sealed, game.slots.empty) if question.kind != "ask" else Slots())
    told = [Event(text, RULE, to=View.HOST, quiet=True, reveals="the script's secrets") for text in _secrets(game)]
    return free, [Event("From here on, the host judges the game by hand.", RULE), *told]


def _without_scores(table: Table) -> Table:
    gone = {Place(SCORE, seat) for seat in SEATS}
    stocks = {place: stock for place, stock in table.layout.stocks.items() if place not in gone}
    counters = {place: value for place, value in table.counters.items() if place not in gone}
    return replace(table, layout=Layout(table.layout.boards, stocks), counters=counters)


def _secrets(game: ScriptPosition) -> Iterator[str]:
    """What the script knew and the table does not show."""
    yield "The script has stopped. /help lists the table's commands, and /undo brings the script back."
    if game.pause.asking:
        yield f"Its open question, on line {game.pause.line}, was: {game.pause.asking.prompt}"
    try:
        for holder, name, value in game.pause.unshown_attributes():
            yield f"Not shown, {Place(name, Seat(holder) if holder else None)}: {value}"
    except ScriptFault as fault:
        yield f"The attributes that it does not show could not be read. {fault.problem}"
    draws = list(enumerate(game.pause.draws_so_far(), 1))
    yield from (f"Draw {number}, on line {line}: {result}" for number, (line, result) in draws[-MOST_DRAWS_TOLD:])
