"""Reading the host's commands for pieces and paint."""

from __future__ import annotations

from collections.abc import Mapping
from difflib import get_close_matches

from rules.events import Ambiguous, Unreadable
from rules.moves.message import Message
from rules.moves.tokens import as_cell
from rules.table.commands import HIDDEN, UNSEEN, PieceCommand, Put, Repaint
from rules.table.layout import Spot
from rules.table.reading.words import SECRET_WORDS, LineReader, Word, Words, trimmed
from rules.table.state import COLOURS, SHAPES, Paint, TablePiece
from rules.wording import listed

_SAME_AS = {"gray": "grey", "color": "colour", "disc": "circle", "hex": "hexagon"}


def names_a_cell(words: Words) -> bool:
    return any(Message(word.bare).cells() for word in words)


def put(reader: LineReader, words: Words) -> list[Put]:
    spots, words = reader.leading_spots(words)
    owner, label = reader.leading_seat(words)
    if owner and len(words) - len(label) == 1 and words[0].bare in (HIDDEN, UNSEEN):
        raise Ambiguous(f"“{words[0].bare}” could be {owner}. Write dmo or ec, or a label before {words[0].bare}.")
    looks = dict(filter(None, map(_look, label)))
    label = trimmed([word for word in label if not _look(word)])
    secrecy = label[-1].bare if label and label[-1].bare in (HIDDEN, UNSEEN) else ""
    label = label[:-1] if secrecy else label
    # A misspelt or misplaced `hidden` would show the label to everyone, and such an `unseen` the cell.
    keywords = [UNSEEN] if secrecy else [HIDDEN, UNSEEN]
    misplaced = () if secrecy else SECRET_WORDS
    slips = [word for word in label if word.bare in misplaced or get_close_matches(word.bare, keywords, 1, 0.8)]
    if slips and secrecy != UNSEEN:
        advice = "Then end with hidden or unseen. If not, put the label in quotes."
        raise Ambiguous(f"Does “{slips[0].text}” hide it? {advice}")
    colour, shape = looks.get("colour", ""), looks.get("shape", "")
    return [Put(spots, TablePiece(owner, reader.text(label), secrecy == HIDDEN, secrecy == UNSEEN, colour, shape))]


def _look(word: Word) -> tuple[str, str] | None:
    key, equals, value = (_SAME_AS.get(part, part) for part in word.bare.partition("="))
    if not equals or key not in ("colour", "shape"):
        return None
    return key, _one_of(value, key, COLOURS if key == "colour" else SHAPES)


def _one_of(value: str, what: str, known: Mapping[str, object]) -> str:
    if value not in known:
        choices = listed((name for name in known if name not in _SAME_AS), "or")
        raise Unreadable(f"“{value[:20]}” is no {what}. Choose {choices}.")
    return value


def paint(reader: LineReader, words: Words) -> list[Repaint]:
    spots, words = reader.leading_spots(words)
    if not (words := trimmed(words)):
        raise Unreadable("AddCards a colour, a text in quotes, or both; or none.")
    first = words[0].bare.removeprefix("colour=").removeprefix("color=")
    if [word.bare for word in words] == ["none"]:
        return [Repaint(spots, Paint())]
    if secret := next((word for word in words if word.bare in SECRET_WORDS), None):
        raise Ambiguous(f"Paint is always public, so it cannot be {secret.text}. An unseen piece can mark a cell.")
    if not first.isalpha():
        return [Repaint(spots, Paint("", reader.text(words)))]
    return [Repaint(spots, Paint(_one_of(_SAME_AS.get(first, first), "colour", COLOURS), reader.text(words[1:])))]


def on_cells(verb: str, reader: LineReader, words: Words) -> list[PieceCommand]:
    """A /move, /clear, /hide or /reveal: perhaps whose piece is meant, and then its cells."""
    whose = None
    # A single letter such as "a" may begin a player's name, but is more likely an article.
    if not as_cell(words[0].bare) and not reader.leading_board(words)[0] and len(words[0].bare) > 1:
        whose, words = reader.leading_seat(words)
    unseen = verb == "hide" and bool(words) and words[-1].bare == UNSEEN
    parts = _by_board(reader, words[:-1] if unseen else words)
    spots: list[Spot] = []
    for board, texts in parts:
        message = Message(" ".join(texts))
        cells = message.cells()
        if cells and board is None:
            raise reader.no_board_named()
        spots += [Spot(board or "", cell) for cell in cells]
        if not spots and len(parts) == 1:
            message.fault("Name a cell, such as c4.")
        message.done()
    if not spots or (verb == "move" and len(spots) != 2):
        raise Unreadable(f"This needs {'2 cells' if verb == 'move' else 'a cell'}, and it names {len(spots)}.")
    return [PieceCommand(verb, tuple(spots), whose, unseen)]  # type: ignore[arg-type]


def _by_board(reader: LineReader, words: Words) -> list[tuple[str | None, list[str]]]:
    """The words before any board is named, and then those that follow each board's name."""
    parts: list[tuple[str | None, list[str]]] = [(reader.only_board, [])]
    while words:
        board, words = reader.leading_board(words)
        if board:
            parts.append((board, []))
        else:
            parts[-1][1].append(words[0].text)
            words = words[1:]
    return parts
