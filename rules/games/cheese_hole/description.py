"""A drop that is described in words: which way the piece lies, and over which columns."""

from __future__ import annotations

import re
from dataclasses import dataclass

from rules.games.cheese_hole.well import Drop
from rules.messages import words
from rules.parts import nicknames
from rules.parts.gist import gist
from rules.parts.tetrominoes import FIXED, LETTERS, ROTATIONS, SHAPES
from rules.reading import SMALL_WORDS, Message, word_set

_BACKWARDS = r"(?:ccw|acw|(?:counter|anti) ?clockwise|(?:to the )?left(?! wall| side| edge| col| corner| at| in))"
_TURN = r"(?:rotated?|turn(?:ed)?|spun)"
_POINTING = r"(?:point\w*|facing|(?:stem|nub|bump|tip)(?: point\w*| facing)?)(?: to the| on the)?"
_UNTURNED = r"\b(?:(?:no|without|zero) (?:rotation|rotating|turn|spin)|not (?:rotated|turned)|unturned|as is)\b"
_LYING = {
    rf"{_TURN} (?:once )?{_BACKWARDS}(?: once)?|{_TURN} (?:thrice|3 times)": (270,),
    rf"{_TURN} twice|upside ?down|flipped|inverted|flat side (?:up|on top)": (180,),
    rf"{_TURN} (?:once(?: clockwise| cw| right)?|(?:clockwise|cw|right)(?: once)?)(?! 90| 180| 270)": (90,),
    r"unrotated|default|normal|standard|flat side down|right ?(?:way|side) up": (0,),
    r"vertical(?:ly)?|vert|upright|standing(?: up)?|on end|tall": (90, 270),
    r"horizontal(?:ly)?|flat|lying(?: down)?|laying(?: down)?": (0, 180),
}
_POINTS = {"up": 0, "right": 90, "down": 180, "left": 270}
_FILLERS = word_set(
    "col cols column columns across over covering spanning through thru rotation rotated rotate"
    " turned orientation degrees deg"
    " clockwise cw block shape tetromino leftmost starting bit part"
)
WORDS = word_set(
    "upside flipped inverted unrotated vertical vertically upright standing horizontal horizontally flat sideways"
    " pointing facing left right rightmost centred centered ccw counterclockwise anticlockwise twice"
)
"""Words that change a drop."""
_KNOWN = {*WORDS, *_FILLERS, *nicknames.WORDS, *nicknames.MIRROR_WORDS} | word_set(
    "up down points stem nub bump tip turn turned spun once thrice times counter anti acw default normal standard side"
    " way top vert end tall lying laying far wall edge corner most middle centre center ending"
)


@dataclass(frozen=True)
class _Description:
    letter: str
    rotations: frozenset[int]
    columns: tuple[int, ...]
    rest: tuple[str, ...]

    def drops(self, well_width: int) -> list[Drop]:
        turned = {FIXED[SHAPES[self.letter][rotation]][1] for rotation in self.rotations}
        starts = {turn: self._start(Drop(self.letter, turn, 1).width, well_width) for turn in sorted(turned)}
        return [Drop(self.letter, turn, start) for turn, start in starts.items() if start is not None]

    def _start(self, width: int, well_width: int) -> int | None:
        said = set(self.rest)
        if len(self.columns) > 1:
            first, last = min(self.columns), max(self.columns)
            return first if last - first + 1 == width else None
        is_left, is_right = bool(said & {"left", "leftmost"}), bool(said & {"right", "rightmost", "ending"})
        if is_left and is_right:
            return None
        if not self.columns:
            return 1 if is_left else well_width - width + 1 if is_right else None
        if said & {"centred", "centered", "centre", "center", "middle", "stem"} and width > 1:
            return self.columns[0] - 1 if width == 3 else None
        return self.columns[0] - (width - 1 if is_right else 0)


def sure_drop(text: str, well_width: int) -> Drop | None:
    """The drop, if every word is understood and none is loose.

    "Flat" and "upside down" depend on how the player pictures the piece, and one column may be any that it covers.
    """
    said = _spaced(" ".join(Message(re.sub(_UNTURNED, "unrotated", text, flags=re.IGNORECASE)).words))
    found = _described(said)
    # An "I" beside another letter may be a piece too.
    if not found or "i" in found.rest or not (SMALL_WORDS | _FILLERS).issuperset(found.rest):
        return None
    if len(drops := found.drops(well_width)) != 1:
        return None
    [drop] = drops
    exact = {"unrotated", "vertical", "vertically", "horizontal", "horizontally"}
    if not {*exact, *SMALL_WORDS, *_FILLERS}.issuperset(word for word in said.split() if word.isalpha() and word[1:]):
        return None
    covered = tuple(range(drop.column, drop.column + drop.width))
    if len(found.columns) == 1:
        is_placed = drop.width == 1 or not {"leftmost", "starting", "unrotated"}.isdisjoint(said.split())
    else:
        # In `O 1 2` the 1 may count turns.
        is_placed = found.columns in (covered, (covered[0], covered[-1])) and ("col" in said or len(covered) > 2)
        is_placed = is_placed and (found.columns == covered or len(found.rotations) < len(ROTATIONS))
    return drop if is_placed and found.columns else None


def likely_drops(text: str, well_width: int) -> list[Drop]:
    text = re.sub(r"(?<!\d)-90\b", "270", re.sub(_UNTURNED, "unrotated", nicknames.unmirrored(text)))
    text = re.sub(r"\b(\d+)(?:st|nd|rd|th)\b", r"\1", text)
    text = re.sub(r"\blast col", "rightmost col", re.sub(r"\bfirst col", "leftmost col", text))
    said = gist(_spaced(words.with_digits(nicknames.with_letters(text))), _KNOWN, strangers=2)
    if re.search(r"\bflipped [ljsz]\b|\b[ljsz] flipped", said):
        return []
    found = _described(re.sub(r"\bc(\d+)\b", r"col \1", nicknames.with_letters(said), count=1))
    if not found or (WORDS - {"left", "right", "rightmost", "centred", "centered"}) & set(found.rest):
        return []
    return found.drops(well_width)


def _spaced(text: str) -> str:
    return re.sub(r"(?<=\d)(?=c?cw|deg)|(?<=col)(?=\d)|(?<=\b[iotszjl])(?=(?:90|180|270)\b)", " ", text)


def _described(said: str) -> _Description | None:
    letters = {word.upper() for word in said.split()} & set(LETTERS)
    if len(letters) > 1 and not re.search(r"\bi (?:piece|block|\d)", said):
        letters.discard("I")
    if len(letters) != 1:
        return None
    [letter] = letters
    rotations, said = _rotations(letter, said)
    rest = [word for word in said.split() if word.upper() != letter]
    columns = tuple(int(word) for word in rest if word.isascii() and word.isdigit() and len(word) < 4)
    others = tuple(word for word in rest if word not in map(str, columns))
    return (
        None
        if any(char.isdigit() for word in others for char in word)
        else _Description(letter, rotations, columns, others)
    )


def _rotations(letter: str, said: str) -> tuple[frozenset[int], str]:
    """The rotations that fit all that is said of them, and the rest of the words."""
    meanings = {
        rf"{turn}(?: deg\w*)? {_BACKWARDS}|{_BACKWARDS} {turn}(?<!left {turn})": (360 - turn,) for turn in (90, 270)
    }
    if letter == "T":
        meanings |= {rf"{_POINTING} {way}(?:wards?)?": (turn,) for way, turn in _POINTS.items()}
    meanings |= {rf"(?:r|rot)?{turn}": (turn,) for turn in ROTATIONS}
    rotations = frozenset(ROTATIONS)
    for pattern, turns in (*meanings.items(), *_LYING.items(), ("sideways", (0,) if letter == "I" else (90, 270))):
        said, count = re.subn(rf"\b(?:{pattern})\b", " ", said)
        if count:
            rotations = rotations.intersection(turns)
    return rotations, said
