"""What to make of a message that could not be read outright: a likely move, chat, or neither."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from rules.events import Refusal
from rules.game import AnyGame
from rules.messages import clauses, outright, talk, words
from rules.messages.salvage import Salvager
from rules.reading import as_cell
from rules.seats import Seat

MOST_STRANGERS = 2
"""A clause with more words than this that are no part of a move is about something else."""
MOST_REPHRASINGS = 12
LONGEST_CONSIDERED = 600
_OF_OTHERS = re.compile(r"\b(?:he|she|they|you|did|had|took|moved|played|might|thinking|if|would|or)\b")
_ONE_PIECE = re.compile(r"(?<=[a-z] )one (?=(?:at|on) )")
"""In "putting one at d2", it is no number."""


class Guess(NamedTuple):
    move: str | None = None
    """A legal move, in canonical form, for the host to confirm."""
    is_chat: bool = False


def guess(game: AnyGame, seat: Seat, text: str, refusal: Refusal) -> Guess:
    """Only a message that was not read is guessed at, so an illegal move is never proposed as a legal one."""
    if game.takes_any_text or refusal.kind in ("late", "illegal"):
        return Guess()
    if game.outcome:
        return Guess(is_chat=not re.search(r"\b[a-z]?\d", talk.plain(text)))
    if refusal.kind == "out-of-turn":
        return Guess(is_chat=all(_is_chat(game, each, text) for each in game.waiting()))
    if isinstance(refusal, outright.Doubtful) and refusal.likely and not talk.DELAY.search(talk.plain(text)):
        return Guess(refusal.likely if outright.is_legal(game, seat, refusal.likely) else None)
    return _Guesser(game, seat).guess(text)


def _is_chat(game: AnyGame, seat: Seat, text: str) -> bool:
    try:
        outright.read(game, seat, text)
    except Refusal:
        return _Guesser(game, seat).guess(text).is_chat
    return False


class _Guesser:
    def __init__(self, game: AnyGame, seat: Seat) -> None:
        self.game, self.seat, self.salvager = game, seat, Salvager(game, seat)

    def guess(self, text: str) -> Guess:
        meant = outright.as_meant(text)[:LONGEST_CONSIDERED]
        if talk.is_question(meant) and not talk.is_request(meant):
            first = self._before_a_question(meant)
            return Guess(first, is_chat=first is None)
        said = self._said(meant)
        earlier, last = clauses.corrected(said)
        move = self._move_in(last) or (earlier and self._amended(earlier, last))
        if not move and earlier and not self.salvager.terms(last) and re.search(r"\b(?:sorry|sry)\b", said):
            move = self._move_in(earlier)
        if not move and (numbered := outright.with_list_numbers(meant)) != meant:
            move = self._move_in(self._said(numbered))
        if not move and (unnumbered := _ONE_PIECE.sub("", meant)) != meant:
            move = self._move_in(clauses.corrected(self._said(unnumbered))[1])
        if move and not clauses.is_taken_back(said):
            return Guess(move)
        return Guess(is_chat=not self._attempts(clauses.split(said)))

    @staticmethod
    def _said(text: str) -> str:
        said = talk.plain(words.with_emoji_as_words(text).replace(" *", " ⁎").replace("\n*", "\n⁎")).replace("⁎", "*")
        # That "up" is no direction.
        return said.replace("give up", "concede")

    def _before_a_question(self, text: str) -> str | None:
        """In "c3. how long do I have?" the move comes first."""
        first, *rest = re.split(r"[.!\n]\s|\n|,\s", text, maxsplit=1)
        is_apart = rest and not talk.is_question(first) and not self.salvager.strangers(self._said(first))
        return self._move_in(self._said(first)) if is_apart and not self.salvager.terms(self._said(rest[0])) else None

    def _move_in(self, said: str) -> str | None:
        if not self.game.has_several_actions:
            return self._move_among_clauses(said)
        whole = None if _OF_OTHERS.search(said) else self._rephrased(said, [said])
        move = whole or self._move_among_clauses(said)
        # Part of a turn is no reading of it.
        named = {cell for c in clauses.split(said) if not c.is_denied for cell in re.findall(r"[a-z]\d", c.text)}
        return move if whole or (move and named <= set(re.findall(r"[a-z]\d", move.lower()))) else None

    def _move_among_clauses(self, said: str) -> str | None:
        for part in dict.fromkeys((clauses.conclusion(said), said)):
            found = clauses.split(part)
            stated = [c.text for c in found if not c.is_denied and not self._is_talk(c.text)]
            denied = {term for clause in found if clause.is_denied for term in self.salvager.terms(clause.text)}
            if any(clauses.hedges(text) for text in stated):
                return None
            if stated and (move := self._rephrased(part, stated) or self._stated_if_unrivalled(stated)):
                return None if denied and denied >= set(self.salvager.terms(move)) else move
        return None

    def _rephrased(self, said: str, stated: Sequence[str]) -> str | None:
        """The game may know what its own kind of loose words mean."""
        for text in dict.fromkeys((", ".join(stated), said)):
            if move := self.salvager.only_legal(islice(self.game.rephrase(self.seat, text), MOST_REPHRASINGS)):
                return move
        return None

    def _stated_if_unrivalled(self, stated: Sequence[str]) -> str | None:
        """Where the game itself sees several legal moves in the words, no guess may pick one of them."""
        move, rivals = (
            self._stated(stated),
            set(islice(self.game.rephrase(self.seat, ", ".join(stated)), MOST_REPHRASINGS)),
        )
        others = (outright.is_legal(self.game, self.seat, rival) for rival in rivals - {move})
        return None if move in rivals and any(others) else move

    def _stated(self, stated: Sequence[str]) -> str | None:
        salvager = self.salvager
        about = [text for text in stated if salvager.terms(text) or not salvager.strangers(text)]
        tight = [
            text for text in about if len(salvager.strangers(text)) <= MOST_STRANGERS + len(salvager.terms(text)) // 2
        ]
        tightest = [text for text in tight if not salvager.strangers(text)]
        short = [text for text in stated if len(salvager.strangers(text)) <= MOST_STRANGERS]
        for chosen in dict.fromkeys(map(tuple, (tight, short, tightest))):
            if chosen and (move := salvager.move_in("\n".join(chosen)) or salvager.move_in(" ".join(chosen))):
                return move
        return None

    def _amended(self, earlier: str, correction: str) -> str | None:
        """A correction may replace only a part, as in "3 8 20, no wait, 21"."""
        first, (new, old) = self.salvager.terms(earlier), map(self.salvager.terms, clauses.replacement(correction))
        said = earlier.split()
        if not new or not first or clauses.hedges(correction):
            return None
        if old:
            options = [[word for word in said if word.strip(",.;") not in old] + new]
        else:
            # What is corrected is most likely the last thing of its kind.
            starts = [at for at in range(len(said)) if _kinds(said[at : at + len(new)]) == _kinds(new)]
            options = [[*said[:at], *new, *said[at + len(new) :]] for at in reversed(starts)]
        return next(filter(None, (self._move_in(" ".join(option)) for option in options[:4])), None)

    def _is_talk(self, clause: str) -> bool:
        return bool(talk.COMMENTARY.search(clause) or talk.DELAY.search(clause))

    def _attempts(self, found: Sequence[clauses.Clause]) -> bool:
        """Whether any clause tries to make a move, however unclearly."""
        for text in (clause.text for clause in found if not self._is_talk(clause.text)):
            terms, strangers = self.salvager.terms(text), self.salvager.strangers(text)
            if terms and len(strangers) <= len(terms) + MOST_STRANGERS:
                return True
            if re.search(r"\b[a-z]\d|\b(?:row|col|column|corner|middle|centre|center)\b", text):
                return len(strangers) <= 2 * MOST_STRANGERS
        return False


def _kinds(said: Sequence[str]) -> list[str]:
    bare = (word.strip(",.;") for word in said)
    return ["cell" if as_cell(word) else "number" if word.isdigit() else "word" for word in bare]
