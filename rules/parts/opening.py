"""The choice that opens most games, as a position that holds the game to come."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from rules.events import Ambiguous, Event
from rules.game import AnyGame, Prompt, Step
from rules.parts import choosing
from rules.parts.wrapper import Prelude
from rules.reading import Message, Names
from rules.scene import Scene
from rules.seats import DMO, Pair, Seat, View
from rules.setup import ScaledSetup, Setup, option

_STARTING = re.compile(
    r"(?:\bi(?:['’]?ll| will| want to| wanna|['’]?d like to)|\blet me|\blemme) (?:start|begin)\W*\Z", re.IGNORECASE
)
"""A bare "start" may only urge the host on."""

TURN_SECONDS = 90
STUDY_SECONDS = 120
"""How long the players get a secret board before the opening choice."""
CHALLENGER_LOSES = "the Challenger loses a level game"


class ChallengerSetup(Setup):
    challenger: Seat = option(DMO, "Who makes the opening choice, and loses a level game: dmo or ec.")


@dataclass(frozen=True)
class Choice:
    """Two words. Whoever ends up with the first one has the game's `turn`."""

    words: tuple[str, str]
    result: str
    """Follows the name of that player."""
    synonyms: tuple[tuple[str, str], ...] = ()

    @property
    def _spellings(self) -> dict[str, str]:
        return {word: word for word in self.words} | dict(self.synonyms)

    def read(self, text: str) -> str:
        if "first" in self.words:
            message = Message(_STARTING.sub(" first", text) if "?" not in text else text)
        else:
            # Roles swap, so to block first is to begin as the Blocker.
            message = Message(text)
            message.skip("first", "start", "starting", "begin", "role")
        message.skip("prefer", "player", "gotta")
        names = Names("one choice", self._spellings)
        word = message.one(names)
        message.done()
        # "Place" is a small word, but in "I place, then block" it is a choice too.
        if any(len(small) > 3 and set(names.fitting(small)) - {word} for small in message.words):
            raise Ambiguous(f"This could mean {self.words[0]} or {self.words[1]}. Name just one.")
        return word

    def rephrase(self, text: str) -> list[str]:
        """ "I want to start" is the first word, and "let Ben be the placer" or "you go first" is the other one."""
        return sorted(choosing.meant(text, self._spellings))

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

    def read(self, seat: Seat, text: str) -> str:
        self.require_turn(seat)
        return self.choice.read(text)

    def play(self, seat: Seat, move: str, took: int | None) -> Step:
        holder, event = self.choice.settle(seat, move)
        game, events = replace(self.game, turn=holder).opened()
        return game, [event, *events]

    def miss(self, seat: Seat) -> Step:
        # The time to prepare is given only once.
        return replace(self, prompt=replace(self.prompt, prepare=0, board_for=None)), super().miss(seat)[1]

    def rephrase(self, seat: Seat, text: str) -> Iterable[str]:
        return self.choice.rephrase(text)

    def move_words(self, seat: Seat) -> Iterable[str]:
        # "I pass the first move to you" must not lose the word that turns it round.
        return ("second", "2nd", "pass", "leave", "defer", "avoid")

    def moves(self, seat: Seat) -> Iterable[str]:
        return self.choice.words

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
