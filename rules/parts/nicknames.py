"""What players call the tetrominoes."""

import re

from rules.reading import word_set

_NICKNAMES = {
    "I": r"(?:(?:long|straight) )*(?:line|bar)|long (?:stick|boi|boy)|(?:long|straight)(?= one| piece| block)"
    r"|(?:the |\A)(?:long|straight|stick)(?=\W*$)|1 ?[x×] ?4|4 ?[x×] ?1",
    "O": r"(?:2 ?[x×] ?2 )?(?:square|box|cube)|2 ?[x×] ?2",
    "T": "tee",
    "Z": "zed|zee",
}
_PATTERNS = {letter: re.compile(rf"\b(?:{names})(?: one)?\b", re.IGNORECASE) for letter, names in _NICKNAMES.items()}
_LETTER = re.compile(r"(?<![\w'’])[otszjl](?:0|90|180|270)?(?![\w'’])", re.IGNORECASE)
_MIRRORED = re.compile(r"\b(?:backwards?|reversed?|mirror(?:ed)?) ([ljsz])\b")
_MIRROR = {"l": "j", "j": "l", "s": "z", "z": "s"}

WORDS = word_set("long straight line bar square box cube block shape shaped tetromino tee zed zee")
MIRROR_WORDS = word_set("backward backwards reverse reversed mirror mirrored flipped")
VAGUE_WORDS = word_set("squiggle squiggly zigzag snake wiggly bendy")
"""Each fits more than one piece."""


def with_letters(text: str) -> str:
    """Beside a piece's letter, "square" and "line" are left alone, as they may be a cell and a row."""
    if not _LETTER.search(text):
        for letter, pattern in _PATTERNS.items():
            text = pattern.sub(f"{letter.lower()} piece", text)
    return text


def unmirrored(text: str) -> str:
    """A backwards L is the J."""
    return _MIRRORED.sub(lambda found: _MIRROR[found[1]], text)
