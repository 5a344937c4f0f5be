"""Reading the host's commands for pieces and paint."""

from __future__ import annotations

from collections.abc import Mapping
from difflib import get_close_matches

from rules.events import Ambiguous, Unreadable
from rules.games.freeform.layout import Spot
from rules.games.freeform.orders import HIDDEN, UNSEEN, BoardOrder, Handle, Put, Repaint
from rules.games.freeform.table import COLOURS, SHAPES, Paint, TablePiece
from rules.games.freeform.words import Phrases, Word, Words, trimmed
from rules.reading import Message, as_cell
from rules.wording import listed

VERBS = ("put", "paint", "hide", "reveal", "clear", "move")
SECRET_WORDS = (HIDDEN, UNSEEN, "secret", "secretly", "private", "privately", "invisible")

_SAME_AS = {"gray": "grey", "color": "colour", "disc": "circle", "hex": "hexagon"}


def read(phrases: Phrases, verb: str, words: Words) -> BoardOrder:
    if verb == "put":
        return _put(phrases, words)
    return _paint(phrases, words) if verb == "paint" else _handle(phrases, verb, words)


def names_a_cell(words: Words) -> bool:
    return any(Message(word.bare).cells() for word in words)


def _put(phrases: Phrases, words: Words) -> Put:
    spots, words = phrases.leading_spots(words)
    owner, label = phrases.leading_seat(words)
    if owner and len(words) - len(label) == 1 and words[0].bare in (HIDDEN, UNSEEN):
        raise Ambiguous(f"“{words[0].bare}” could be {owner}. Write dmo or ec, or a label before {words[0].bare}.")
    looks = dict(filter(None, map(_look, label)))
    label = trimmed([word for word in label if not _look(word)])
    veil = label[-1].bare if label and label[-1].bare in (HIDDEN, UNSEEN) else ""
    label = label[:-1] if veil else label
    # A misspelt or misplaced `hidden` would show the label to everyone, and such an `unseen` the cell.
    feared = [UNSEEN] if veil else [HIDDEN, UNSEEN]
    slips = [w for w in label if (not veil and w.bare in SECRET_WORDS) or get_close_matches(w.bare, feared, 1, 0.8)]
    if slips and veil != UNSEEN:
        advice = "Then end with hidden or unseen. If not, put the label in quotes."
        raise Ambiguous(f"Does “{slips[0].text}” hide it? {advice}")
    return Put(spots, TablePiece(owner, phrases.text(label), veil == HIDDEN, veil == UNSEEN, **looks))


def _look(word: Word) -> tuple[str, str] | None:
    key, equals, value = (_SAME_AS.get(part, part) for part in word.bare.partition("="))
    if not equals or key not in ("colour", "shape"):
        return None
    return key, _one_of(value, key, COLOURS if key == "colour" else SHAPES)


def _one_of(value: str, what: str, known: Mapping[str, object]) -> str:
    if value not in known:
        raise Unreadable(f"“{value[:20]}” is no {what}. Choose {listed(known, 'or')}.")
    return value


def _paint(phrases: Phrases, words: Words) -> Repaint:
    spots, words = phrases.leading_spots(words)
    if not (words := trimmed(words)):
        raise Unreadable("Give a colour, a text in quotes, or both; or none.")
    first = words[0].bare.removeprefix("colour=").removeprefix("color=")
    if [word.bare for word in words] == ["none"]:
        return Repaint(spots, Paint())
    if secret := next((word for word in words if word.bare in SECRET_WORDS), None):
        raise Ambiguous(f"Paint is always public, so it cannot be {secret.text}. An unseen piece can mark a cell.")
    if not first.isalpha():
        return Repaint(spots, Paint("", phrases.text(words)))
    return Repaint(spots, Paint(_one_of(_SAME_AS.get(first, first), "colour", COLOURS), phrases.text(words[1:])))


def _handle(phrases: Phrases, verb: str, words: Words) -> Handle:
    boards = phrases.layout.boards
    whose, rest = (None, words) if as_cell(words[0].bare) or words[0].bare in boards else phrases.leading_seat(words)
    # A small word such as "a" may begin a name, but "the" or "on" does not pick a player's piece.
    whose, words = (whose, rest) if whose and len(words[0].bare) > 1 else (None, words)
    unseen = verb == "hide" and bool(words) and words[-1].bare == UNSEEN
    parts: list[tuple[str | None, list[str]]] = [(next(iter(boards), "") if len(boards) < 2 else None, [])]
    for word in words[:-1] if unseen else words:
        if word.bare and word.bare in boards:
            parts.append((word.bare, []))
        else:
            parts[-1][1].append(word.text)
    spots: list[Spot] = []
    for board, texts in parts:
        message = Message(" ".join(texts))
        cells = message.cells()
        if cells and board is None:
            raise Unreadable(f"Name the board before the cell: {listed(boards, 'or')}.")
        spots += [Spot(board or "", cell) for cell in cells]
        if not spots and len(parts) == 1:
            message.fault("Name a cell, such as c4.")
        message.done()
    if not spots or (verb == "move" and len(spots) != 2):
        raise Unreadable(f"This needs {'2 cells' if verb == 'move' else 'a cell'}, and it names {len(spots)}.")
    return Handle(verb, tuple(spots), whose, unseen)  # type: ignore[arg-type]
