"""A script's own examples, played as a host would enter them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from host.scripts.trials import Finding
from host.session.in_memory.rehearsal import Rehearsal
from rules.events import Refusal
from rules.referee import NeedsTime
from rules.script_id import ScriptId
from rules.scripts.faults import ScriptFault, printable, quoted_line
from rules.scripts.game import ScriptGame
from rules.scripts.settings import declarations_of
from rules.scripts.source import script_of
from rules.seats import SEATS, Pair, Seat, View, named
from rules.wording import listed

SEEDS = ("example", *(f"example-{number}" for number in range(2, 13)))
"""Its author cannot know the seed, so an example of a script that draws need hold only with one of these."""
COMMANDS = ("/timeout", "/enforce", "/answer", "/undo", "/put", "/move", "/clear", "/add", "/set", "/take")
"""No other may stand in an example. Some would open a file."""


class Example(NamedTuple):
    line: int
    title: str
    lines: Sequence[str]
    settings: dict[str, Any]
    winner: str | None
    scores: Sequence[Any] | None
    refused: bool


def examples_of(game_id: ScriptId) -> list[Example]:
    script = script_of(game_id.text)
    found = declarations_of(script) if "example" in script.names_called else []
    return [Example(line, *parts) for kind, line, parts in found if kind == "example"]


def fault_of(game_id: ScriptId, example: Example) -> Finding | None:
    whys = []
    for seed in SEEDS:
        try:
            rehearsal = Rehearsal(game_id, example.settings, seed)
        except Refusal as refusal:
            whys.append(f"It cannot begin. {refusal.message}")
            break
        if not (why := " ".join(_faults_in(rehearsal, example))):
            return None
        whys.append(why)
        if not rehearsal.game.script_draws():
            break
    hint = "\nThe script draws. Give the example settings that leave nothing to chance." if len(whys) > 1 else ""
    told = f"The example “{printable(example.title)[:80]}”, on line {example.line}, does not hold. {whys[0]}"
    message = f"{named(told, Pair('dmo', 'ec'))}\n{quoted_line(game_id.text, example.line)}{hint}"
    return Finding("example", example.line, message, SEEDS[0], list(map(printable, example.lines)))


def _faults_in(rehearsal: Rehearsal, example: Example) -> Iterator[str]:
    for number, line in enumerate(example.lines, 1):
        refusal, quoted = _refusal_of(rehearsal, line), f"“{printable(line)[:60]}”"
        must_be_refused = example.refused and number == len(example.lines)
        if refusal and (not must_be_refused or refusal.kind in ("fault", "usage")):
            yield f"Its line {number}, {quoted}, is refused: {refusal.message}"
            return
        if must_be_refused and not refusal:
            yield f"Its last line, {quoted}, is accepted."
    game = rehearsal.game
    assert isinstance(game, ScriptGame)
    if example.winner and not (game.outcome and game.outcome.winner == example.winner):
        yield f"It says that {Seat(example.winner)} has won, but {_standing(game)}."
    if example.scores is not None and list(example.scores) != (scores := _scores(game)):
        yield f"It gives the scores as {listed(example.scores)}, but they are {listed(scores)}."


def _refusal_of(rehearsal: Rehearsal, line: str) -> Refusal | None:
    """The example's author stands in for the host, who would confirm free text and give a timed move its time."""
    line = line.strip()
    if line.startswith("/") and line.split()[0].lower() not in COMMANDS:
        return Refusal("usage", f"Besides moves, an example may have only {listed(COMMANDS)}.")
    try:
        verdict = rehearsal.enter(line)
        is_free_text = verdict.fields["kind"] == "refusal" and verdict.fields.get("proposal") == verdict.fields["text"]
        return rehearsal.enter(line).refusal if is_free_text else verdict.refusal
    except NeedsTime:
        return _refusal_of(rehearsal, line.replace(":", " (1s):", 1))
    except Refusal as refusal:
        return refusal


def _standing(game: ScriptGame) -> str:
    if game.outcome:
        return f"{game.outcome.winner} has: {game.outcome.cause}" if game.outcome.winner else "it is a tie"
    return f"the match is not over: the question on line {game.pause.line} is open"


def _scores(game: ScriptGame) -> list[Any]:
    """A score counts even if the script never shows it."""
    if shown := game.scores(View.HOST):
        return list(shown)
    try:
        kept = {holder: value for holder, name, value in game.pause.unshown_attributes() if name == "score"}
        return [float(kept[seat.value]) if "." in kept[seat.value] else int(kept[seat.value]) for seat in SEATS]
    except (KeyError, ValueError, ScriptFault):
        return ["not numbers"]
