"""The choice that opens most games, as a position that holds the game to come."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from rules.events import Event
from rules.game import AnyGame, Prompt, Step
from rules.moves.shapes import (
    MoveShape,
    Synonyms,
    WithSynonyms,
    Words,
)
from rules.parts.wrapper import Prelude
from rules.scene import Scene
from rules.seats import DMO, Pair, Seat, View
from rules.setup import ScaledSetup, Setup, option

TURN_SECONDS = 90
STUDY_SECONDS = 120
"""How long the players get a secret board before the opening choice."""
CHALLENGER_LOSES = "the Challenger loses a level game"


_ORDER_SYNONYMS: Synonyms = {
    r"(?:go(?:ing)?|play|move) last|after (?:you|u|him|her|them)|(?:player |p)(?:2|two)": "second",
    r"(?:player |p)(?:1|one)|(?<!lets )(?<!we )(?<!^)(?:start|begin|open|lead)(?:s|ing)?(?! second| 2nd)": "first",
    "1st": "first",
    "2nd": "second",
}
_FOR_THE_OTHER = (
    r"(?<!after )(?:you|u|he|she|they|him|her|them|opponent)|let (?!me\b)\w+|(?!i\b|we\b)\w+ (?:can|may|goes)"
)
_UNWANTED = r"(?:dont|do not) (?:want|wanna)|rather not|not going"


class ChallengerSetup(Setup):
    challenger: Seat = option(DMO, "Who makes the opening choice, and loses a level game: dmo or ec.")


@dataclass(frozen=True)
class Choice:
    """Two words. Whoever ends up with the first one has the game's `turn`."""

    words: tuple[str, str]
    result: str
    """Follows the name of that player."""
    synonyms: tuple[tuple[str, str], ...] = ()

    @cached_property
    def shape(self) -> MoveShape:
        synonyms = dict(_ORDER_SYNONYMS) if "first" in self.words else {}
        synonyms |= {rf"{role[:-2]}(?:e|es|s|ing)?": role for role in self.words if role.endswith("er")}
        for named, other in (self.words, self.words[::-1]):
            synonyms[rf"(?:{_FOR_THE_OTHER}|{_UNWANTED})(?: \w+){{0,3}} {named}"] = other
        return WithSynonyms(Words(self.words, dict(self.synonyms)), synonyms)

    def settle(self, chooser: Seat, word: str) -> tuple[Seat, Event]:
        holder = chooser if word == self.words[0] else chooser.other
        return holder, Event(f"{chooser} chooses “{word}”, so {holder} {self.result}.", "opening")

    def prompt(self, seconds: int | None) -> Prompt:
        return Prompt(f"choose {self.words[0]} or {self.words[1]}", self.words[0], seconds)


ORDER = Choice(("first", "second"), "goes first", (("1st", "first"), ("2nd", "second")))


@dataclass(frozen=True, kw_only=True)
class Opening(Prelude[Setup]):
    draws_scores = False

    choice: Choice
    prompt: Prompt
    follows_setup: bool = False
    """Whether its time is the setup's `turn_seconds`, which `/clock limit` may change."""

    def awaited(self) -> Mapping[Seat, Prompt]:
        if self.follows_setup:
            return {self.turn: replace(self.prompt, seconds=getattr(self.setup, "turn_seconds", None))}
        return {self.turn: self.prompt}

    def shape(self, seat: Seat) -> MoveShape:
        self.require_turn(seat)
        return self.choice.shape

    def play(self, seat: Seat, move: str, took: int | None) -> Step:
        holder, event = self.choice.settle(seat, move)
        game, events = replace(self.game, turn=holder).opened()
        return game, [event, *events]

    def for_search(self) -> AnyGame | None:
        return self if self.game.for_search() is self.game else None

    def with_turn(self, seat: Seat) -> Opening:
        return replace(self, turn=seat)

    def miss(self, seat: Seat) -> Step:
        # The time to prepare is given only once.
        return replace(self, prompt=replace(self.prompt, prepare=0, board_for=None)), super().miss(seat)[1]

    def scene(self, view: View) -> Scene:
        scene = self.game.observe(view).scene
        # Nobody has a role until the choice is made.
        panels = Pair.of(lambda seat: replace(scene.panels[seat], role=""))
        return replace(scene, label="Opening", panels=panels)


def opening(
    game: AnyGame,
    chooser: Seat = DMO,
    choice: Choice = ORDER,
    seconds: int | None = TURN_SECONDS,
    board_for: int | None = None,
) -> Opening:
    """`board_for` is how long the players may study the board before the choice is due."""
    prompt = replace(choice.prompt(seconds), prepare=board_for or 0, board_for=board_for)
    return Opening(
        setup=game.setup,
        chance=game.chance,
        revision=game.revision,
        turn=chooser,
        game=game,
        choice=choice,
        prompt=prompt,
        follows_setup=not isinstance(game.setup, ScaledSetup) and seconds == getattr(game.setup, "turn_seconds", 0),
    )
