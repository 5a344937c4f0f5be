"""A message as tokens. Decoration is gone, and every mark that could show doubt is kept as a token of its own."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache

from rules.cells import Cell

_EDITED = re.compile(r"\(edited\)", re.IGNORECASE)
# `@c3` may mean a cell, so it is no mention.
MENTION = re.compile(r"<[@#][!&]?\w+>|(?<!\w)@(?![a-z]?\d{1,2}[a-z]?\b)\w+(?:\.\w+)*(?:#\d{4})?", re.IGNORECASE)
_AT = re.compile(r"@(?=\s)")
# Any other word that opens a code block may be part of the move.
_CODE_MARK = re.compile(r"```(?:text|txt|plaintext|md|markdown|yaml|diff|fix|css|ini|py|js)?\n|`|\|\|", re.IGNORECASE)
_FORUM_TAG = re.compile(r"\[/?(?:b|i|u|code|spoiler)\]", re.IGNORECASE)
# In `7. 12. 30.` no number is a bullet.
_NUMBERING = r"\d{1,2}[.)](?![ \t]+\d+[.)][ \t]+\d)"
_BULLET = re.compile(rf"^[ \t*_]*(?:(?:[-•>]|-?#{{1,3}}|{_NUMBERING})[*_]*[ \t]+(?=\S))+", re.MULTILINE)
_INVISIBLE = re.compile("[\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0f\ufeff]")
_APOSTROPHE = re.compile(r"(?<=[^\W\d])['’](?=[^\W\d])")

LIST_NUMBER = re.compile(r"^([ \t*_]*)(\d{1,2})[.)](?=[*_]*[ \t]+\S)", re.MULTILINE)
QUOTED_LINE = re.compile(r"^[ \t*_`|]*>+(?![>=]*\s*$).*$", re.MULTILINE)
STRUCK = re.compile(r"~~(?=[^~]*[^\W_])[^~]+~~|\[s\].*?\[/s\]|(?:.?[\u0335-\u0338])+|(?<!\S)~[^~\s][^~]*~(?!\S)")
SMILEY = re.compile(r"(?<![^\s!.,])(?:[:;=]['’-]?[)(DP]+|[xX]D+|\^_?\^)(?![^\s!.,])")

DASH = "through"
"""The token for a dash between two numbers, which may make a range of them."""
_DASHES = "‐‑‒–—―−-"
_BRACKETED = re.compile(r"\(([^()]*)\)|\[([^\[\]]*)\]")
_TOKEN = re.compile(
    rf"\d+[.:]\d+(?![a-z])|(?<![^\s(,])[-−]\d+(?![a-z\d])|(?<!\S)[:;=<][^\W_](?!\S)|\.{{2,}}|[^\W_]+"
    rf"|(?<=\d)(?P<dash> ?[{_DASHES}] ?)(?=\d+(?![a-z\d]))|[→➡](?=\W*\Z)|[^\s_*,.;:!°>=→⇒⟶➡➜{_DASHES}]"
)
# A board's letter before a cell, as in `xb3`, or a tile's sides after one, as in `f7ne`.
_TOUCHING_A_CELL = re.compile(r"(?<=\b[xy])(?=[a-z][0-9]{1,2}\b)|\b[a-z][0-9]{1,2}(?=[nesw]{2}\b)")
_CELL = re.compile(r"([a-z])([0-9]{1,2})|([0-9]{1,2})([a-z])")
_JOINED_CELLS = re.compile(r"(?:[a-z][0-9]{1,2}){2,}|(?:[0-9]{1,2}[a-z]){2,}")
_CAPTURE = re.compile(r"([a-z][0-9]{1,2})x([a-z][0-9]{1,2})")
_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,8}|0[1-9]")


def undecorated(text: str) -> str:
    """The text without mentions, bullets, code marks and spoilers. Stars stay, since they may be products."""
    text = _INVISIBLE.sub("", text)
    # Without a closing tag, `[I]` is a piece.
    for decoration in (_EDITED, MENTION, _AT, _CODE_MARK, *([_FORUM_TAG] if "[/" in text else [])):
        text = decoration.sub(" ", text)
    return _BULLET.sub("", text).strip()


def own_words(text: str) -> str:
    """The text without what is struck through, and without the lines that it quotes, unless they are all it has."""
    unquoted = QUOTED_LINE.sub("", text)
    is_all_quoted = not undecorated(unquoted) or text.startswith("> ```")
    return STRUCK.sub(" ", re.sub(r"(?m)^[ \t]*>+", "", text) if is_all_quoted else unquoted)


def folded(text: str) -> str:
    """The text without case or accents."""
    if text.isascii():
        return text.lower()
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))


def without_apostrophes(text: str) -> str:
    return _APOSTROPHE.sub("", text)


@lru_cache(maxsize=4096)
def tokens(text: str) -> tuple[str, ...]:
    """Words, numbers, cells and signs, in small letters. Commas, dashes, brackets and arrows only part them.

    An arrow that has no word after it parts nothing, so it is kept.
    """
    plain = _BRACKETED.sub(lambda found: f" {found[1] or found[2] or ''} ", without_apostrophes(folded(text)))
    plain = _TOUCHING_A_CELL.sub(r"\g<0> ", _CAPTURE.sub(r"\1 x \2", plain))
    found = [DASH if token["dash"] else token[0].replace("−", "-") for token in _TOKEN.finditer(plain)]
    return tuple(part for token in found for part in split_cells("grey" if token == "gray" else token))


def split_cells(token: str) -> list[str]:
    """`a1a2` as two cells."""
    return [cell[0] for cell in _CELL.finditer(token)] if _JOINED_CELLS.fullmatch(token) else [token]


def as_cell(token: str) -> Cell | None:
    found = _CELL.fullmatch(token)
    return Cell(ord(found[1] or found[4]) - ord("a"), int(found[2] or found[3]) - 1) if found else None


def as_integer(token: str) -> int | None:
    return int(token) if _NUMBER.fullmatch(token) else None
