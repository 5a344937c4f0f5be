"""What to make of a message that is not all a move: a likely move, chat, or neither."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from rules.events import Refusal
from rules.moves import clauses, exact, talk
from rules.moves.finder import Finder
from rules.moves.shapes import OwnNotation, Several
from rules.moves.spelling import with_emoji_as_words, with_latin_cells
from rules.moves.tokens import LIST_NUMBER, SMILEY, as_cell, own_words
from rules.seats import Seat

if TYPE_CHECKING:
    from rules.game import AnyGame

MOST_UNKNOWN_WORDS = 2
"""A clause with more words than this that are no part of a move is about something else."""
LONGEST_CONSIDERED = 600
_ASIDE = re.compile(
    r"(?<![\w:])\d{1,2}:[0-5]\d(?![\w:])|(?<!\S)(?:[:;=]['’-]?[oOsSpv3/|*]|<3+|T_T|-_-)(?!\S)"
    r"|(?<!\w)@\w+(?: \w+)? (?:hosts?|team|mods?|admins?|staff|dealers?|masters?|crew|bot|organi[sz]ers?)\b"
    r"|\b(?:sorry|sry|soz|apologies),? (?:(?:for|about|abt) (?:the |that |taking |being )?(?:so )?"
    r"(?:long wait|wait|delay|hold ?up|long|slow|late)|(?:that |it |this )?took (?:so long|forever|a while|ages))",
    re.IGNORECASE,
)
"""A time of day, a smiley that holds a letter or a digit, a mention of a role of several words, or an apology."""
_OF_OTHERS = re.compile(r"\b(?:he|she|they|you|did|had|took|moved|played|might|thinking|if|would|or)\b")


class Guess(NamedTuple):
    move: str | None = None
    """A legal move, in canonical form, for the host to confirm."""
    is_chat: bool = False


def guess(game: AnyGame, seat: Seat, text: str, refusal: Refusal, names: exact.ChatNames = exact.NO_NAMES) -> Guess:
    """Only a message that was not read is guessed at, so an illegal move is never proposed as a legal one."""
    if refusal.kind not in ("unreadable", "ambiguous", "out-of-turn"):
        return Guess()
    if game.outcome:
        return Guess(is_chat=not re.search(r"\b[a-z]?\d", talk.plain(text)))
    game = game.in_play
    if refusal.kind == "out-of-turn":
        return Guess(is_chat=all(_is_chat_from(game, each, text) for each in game.waiting()))
    finder = Finder(game, seat)
    if (free := exact.free_text(finder.shape, text, names)) is not None:
        return Guess(finder.legal(str(free)))
    for each, pronoun in ((seat, "i"), (seat.other, "they")):
        for name in names[each]:
            # "Ben first" gives the first turn to Ben, while "sorry Ben, first" does not.
            text = re.sub(rf"(?i)\A\W*{re.escape(name)}(?= (?:first|second|1st|2nd|starts|goes)\b)", pronoun, text)
    return _Guesser(finder).guess(exact.with_seats(finder.shape, text, names))


def _is_chat_from(game: AnyGame, seat: Seat, text: str) -> bool:
    finder = Finder(game, seat)
    try:
        exact.read(finder.shape, text, seat)
    except Refusal:
        return _Guesser(finder).guess(text).is_chat
    return False


class _Guesser:
    def __init__(self, finder: Finder) -> None:
        self.finder, shape = finder, finder.shape
        is_a_list = any(isinstance(part, Several) and part.least < part.most for part in shape.walk())
        self._has_several_actions = shape.has_several_actions if isinstance(shape, OwnNotation) else is_a_list

    def guess(self, text: str) -> Guess:
        meant = _as_meant(text)[:LONGEST_CONSIDERED]
        if talk.is_question(meant) and not talk.is_request(meant):
            beside = self._beside_a_question(meant)
            return Guess(beside, is_chat=beside is None)
        # A list begins at 1, so in "8. 9" the 8 is more likely part of the move.
        numbered = LIST_NUMBER.sub(r"\1\2", meant)
        readings = (meant, numbered) if re.match(r"\W*1\b", meant) else (numbered, meant)
        move = next(filter(None, (self._corrected_move(self._plain(each)) for each in dict.fromkeys(readings))), None)
        said = self._plain(meant)
        if move and not clauses.is_taken_back(said):
            return Guess(move)
        return Guess(is_chat=not self._attempts_a_move(clauses.split(said)))

    def _corrected_move(self, said: str) -> str | None:
        earlier, last = clauses.corrected(said)
        if not earlier:
            return self._move_in(said)
        if not self._terms(last):
            return self._move_in(earlier) if re.search(r"\b(?:sorry|sry)\b", said) else None
        if self._has_several_actions:
            # A correction of one action leaves the others standing.
            return self._amended(earlier, last) or self._move_in(last)
        return self._move_in(last) or self._amended(earlier, last)

    def _plain(self, text: str) -> str:
        # A star after a space marks a correction, and must outlast the stars that are only markup.
        starred = with_emoji_as_words(text).replace(" *", " ⁎").replace("\n*", "\n⁎")
        said = with_latin_cells(talk.plain(starred).replace("⁎", "*"))
        # One slash may offer a choice, but two part a list.
        said = re.sub(r"\b\w\d+(?: ?/ ?\w\d+){2,}", lambda cells: cells[0].replace("/", " "), said).replace(
            "w/ ", "with "
        )
        # That "up" is no direction.
        return self.finder.with_synonyms(said.replace("give up", "concede"))

    def _terms(self, text: str) -> list[str]:
        return self.finder.parts_in(text).terms

    def _beside_a_question(self, text: str) -> str | None:
        """In "c3. how long do I have?" and "is it me? c3" the move has a sentence to itself."""
        sentences = re.split(r"(?<=[.!?,])\s+|\n", text)
        plain = [self._plain(sentence) for sentence in sentences]
        naming = [at for at, sentence in enumerate(plain) if self._terms(sentence)]
        if len(naming) != 1 or talk.is_question(sentences[naming[0]]) or "?" in plain[naming[0]]:
            return None
        return None if self.finder.parts_in(plain[naming[0]]).unknown_words else self._move_in(plain[naming[0]])

    def _move_in(self, said: str) -> str | None:
        if not self._has_several_actions:
            return self._move_among_clauses(said)
        if not _OF_OTHERS.search(said) and len(whole := self.finder.rephrased(said)) == 1:
            return whole[0]
        move = self._move_among_clauses(said)
        # Part of a turn is no reading of it.
        named = {cell for c in clauses.split(said) if not c.is_denied for cell in re.findall(r"[a-z]\d", c.text)}
        return move if move and named <= set(re.findall(r"[a-z]\d", move.lower())) else None

    def _move_among_clauses(self, said: str) -> str | None:
        for part in dict.fromkeys((clauses.conclusion(said), said)):
            found = clauses.split(part)
            stated = [clause.text for clause in found if not clause.is_denied and not talk.is_remark(clause.text)]
            denied = {term for clause in found if clause.is_denied for term in self._terms(clause.text)}
            if any(clauses.hedges(text) for text in stated):
                return None
            if stated and (move := self._move_stated(part, stated)):
                return None if denied and denied >= set(self._terms(move.lower())) else move
        return None

    def _move_stated(self, said: str, stated: Sequence[str]) -> str | None:
        """Clauses that are mostly about something else are left out, the loosest first."""
        for text in dict.fromkeys((", ".join(stated), said)):
            if rephrased := self.finder.rephrased(text):
                return rephrased[0] if len(rephrased) == 1 else None
        parts = {text: self.finder.parts_in(text) for text in stated}
        tight = [t for t, (terms, unknown) in parts.items() if len(unknown) <= MOST_UNKNOWN_WORDS + len(terms) // 2]
        tightest = [text for text in tight if not parts[text].unknown_words]
        # By itself, "easy" is no slip for "east".
        spelt = [text for text in tightest if any(term in text for term in parts[text].terms)]
        chosen = dict.fromkeys(" ".join(texts) for texts in (tight, tightest, spelt) if texts)
        return next(filter(None, map(self.finder.move_in, chosen)), None)

    def _amended(self, earlier: str, correction: str) -> str | None:
        """A correction may replace only a part, as in "3 8 20, no wait, 21"."""
        first, (new, old) = self._terms(earlier), map(self._terms, clauses.replacement(correction))
        if not new or not first or clauses.hedges(correction):
            return None
        if old:
            options = [[term for term in first if term not in old] + new]
        else:
            # What is corrected is most likely the last thing of its kind.
            starts = [at for at in range(len(first)) if _kinds(first[at : at + len(new)]) == _kinds(new)]
            options = [[*first[:at], *new, *first[at + len(new) :]] for at in reversed(starts)]
        return next(filter(None, (self._move_in(" ".join(option)) for option in options[:4])), None)

    def _attempts_a_move(self, found: Sequence[clauses.Clause]) -> bool:
        """Whether any clause tries to make a move, however unclearly."""
        for text in (clause.text for clause in found if not talk.is_remark(clause.text)):
            terms, unknown_words = self.finder.parts_in(text)
            if terms and len(unknown_words) <= len(terms) + MOST_UNKNOWN_WORDS:
                return True
            if re.search(r"\b[a-z]\d|\b(?:row|col|column|corner|middle|centre|center)\b", text):
                return len(unknown_words) <= 2 * MOST_UNKNOWN_WORDS
        return False


def _as_meant(text: str) -> str:
    return SMILEY.sub(" ", _ASIDE.sub(" ", own_words(text)))


def _kinds(terms: Sequence[str]) -> list[str]:
    return ["cell" if as_cell(term) else "number" if term.isdigit() else "word" for term in terms]
