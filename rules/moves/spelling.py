"""Loose spellings made regular: slips, numbers in words, cells with a space in them, emoji and their codes."""

from __future__ import annotations

import re
import unicodedata
from difflib import SequenceMatcher
from functools import lru_cache

from rules.moves.tokens import folded


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


_UNITS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"),
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_NUMBER = re.compile(
    rf"\b(?:(?P<tens>{'|'.join(_TENS)})(?:[- ](?P<unit>{'|'.join(_UNITS[1:10])}))?|(?P<small>{'|'.join(_UNITS)}))\b",
    re.IGNORECASE,
)
# In "the long one" and "one sec", it is no number.
_ONE_AS_A_WORD = re.compile(r"\b(?:the|this|that|last|which|nice|good|new|free|another|other|no|my)\b(?: \w+)? one$")
_SPACED_CELL = re.compile(r"(?<![\w'’])([a-z])[ -](\d{1,2})(?![\w:])", re.IGNORECASE)
_COLUMN, _ROW = r"col(?:umn)?\.? ?([a-z])\b", r"row ?(\d{1,2})\b"
_COLUMN_THEN_ROW = re.compile(rf"\b{_COLUMN}(?:[ ,/&]|and)*{_ROW}", re.IGNORECASE)
_ROW_THEN_COLUMN = re.compile(rf"\b{_ROW}(?:[ ,/&]|and)*{_COLUMN}", re.IGNORECASE)
_RANGE = re.compile(r"(?<![\w.])(\d{1,3}) ?(?:[-–—]|to|through|thru) ?(\d{1,3})(?!\w|[-–—]\d)")
LONGEST_RANGE = 8
LEAST_LIKENESS = 0.75
MOVING_VERBS = "place put play move go take pick choose select drop want will would submit like have am"
SMALL_WORDS = word_set(
    f"{MOVING_VERBS} placing putting playing moving going taking picking choosing dropping i ill id im a an the my me "
    "on at to in into onto from and then with for as is it its of be lets please pls thanks ok okay stone stones "
    "piece cell cells"
)
COMMON_WORDS = SMALL_WORDS | word_set(
    "gonna wanna gotta ive imma ima lemme gimme do doing try trying use using add set slap stick throw chuck pop plop "
    "lay lock locking send sending say guess think just now this that there here again also too definitely def "
    "obviously final answer turn bit little lil one goes next uh um hmm well so yes yeah grab make get grabbing mine "
    "lol plz thx alright fine let no not nah hi gg gl oh ha he we"
    " row rows col cols column columns"
)
"""Words that often come with a move. They are no sign of talk, and never the start of a name."""
_LOOKALIKES = str.maketrans("авсенкмортхαβεζηικμνορτυχ", "abcehkmoptxabezhikmnoptyx")

EMOJI_CODE = re.compile(r"<a?:(\w{1,40}):\d{6,20}>|(?<![^\W_]):([a-z0-9_+-]*[a-z][a-z0-9_]*|[+-]1|100):", re.IGNORECASE)
_EMOJI = re.compile("[\u2600-\u27bf\u2b00-\u2bff\u2190-\u21ff\u23e9-\u23ff\u25a0-\u25ff\U0001f000-\U0001faff]")
_EMOJI_PARTS = re.compile("[\ufe0f\u200d\u20e3\U0001f3fb-\U0001f3ff]")
_DECORATIVE = re.compile(
    "face|smil|grin|laugh|joy|wink|cry|sob|sweat|sweat|skull|heart|fire|sparkle|party|tada|trophy|crown|clap|pray|fold"
    r"|wave|waving|salute|thumbs ?up|\+1|ok hand|flexed|muscle|fingers crossed|crossed fingers|handshake|eyes|clover"
    "|raising both|raised hands|hundred|100|swords|index and middle|victory hand|sunglasses|relieved|blush|rofl"
)
_DOUBTFUL = re.compile("think|question|eyebrow|monocle|confused|no good|shrug|shaking")
_MEANINGFUL = re.compile(
    rf"arrow|point|circle|square|triangle|diamond|indicator|cross|lock|plus|minus|sign|thumbs ?down|-1"
    rf"|{_DOUBTFUL.pattern}"
    rf"|\b(?:no|not|x|[a-z]\d*|\d+|up|down|left|right|red|green|blue|black|white|{'|'.join(_UNITS)})\b"
)


@lru_cache(maxsize=1024)
def nearest(word: str, known: tuple[str, ...]) -> str | None:
    """The one spelling corrector: the known word that this is a slip for, if there is just one."""
    alike = {folded(name): name for name in known[::-1] if abs(len(name) - len(word)) < 3 and folded(name) != word}
    likeness = {name: SequenceMatcher(None, word, name).ratio() for name in alike}
    # People seldom get the first letter wrong, so such a slip must be slighter.
    likely = {n: ratio for n, ratio in likeness.items() if ratio >= (LEAST_LIKENESS if n[:1] == word[:1] else 0.9)}
    close = [name for name, ratio in likely.items() if ratio == max(likely.values())]
    return alike[close[0]] if len(close) == 1 and len(word) > 2 else None


def with_latin_cells(text: str) -> str:
    """A cell that was typed with a Cyrillic or Greek letter, with the Latin one that looks the same."""
    return re.sub(r"(?<!\w)\w(?=\d{1,2}(?!\w))", lambda letter: letter[0].translate(_LOOKALIKES), text)


def with_digits(text: str) -> str:
    def figure(found: re.Match[str]) -> str:
        if _ONE_AS_A_WORD.search(text[max(0, found.start() - 30) : found.end()].lower()):
            return found[0]
        tens = 20 + 10 * _TENS.index(found["tens"].lower()) if found["tens"] else 0
        return str(tens + _UNITS.index((found["unit"] or found["small"] or "zero").lower()))

    return _NUMBER.sub(figure, text)


def with_joined_cells(text: str, articles: bool = False) -> str:
    """`row 3 col e` and `e 3` as `e3`. Unless `articles`, "play a 3" and "then I 4" are left alone."""

    def joined(found: re.Match[str]) -> str:
        is_a_word = found[1].lower() in "ai" and text[: found.start()].strip(" *_|`")
        return found[0] if is_a_word and not articles else found[1] + found[2]

    return _SPACED_CELL.sub(joined, _ROW_THEN_COLUMN.sub(r"\2\1", _COLUMN_THEN_ROW.sub(r"\1\2", text)))


def with_ranges(text: str) -> str:
    """`34-36` as `34 35 36`."""

    def each(found: re.Match[str]) -> str:
        first, last = int(found[1]), int(found[2])
        return " ".join(map(str, range(first, last + 1))) if 0 < last - first < LONGEST_RANGE else found[0]

    return _RANGE.sub(each, text)


def without_decorative_emoji(text: str) -> str:
    """An emoji that could be a direction, a colour, a piece, a doubt or a "no" is kept."""

    def code(found: re.Match[str]) -> str:
        name = (found[1] or found[2]).lower().replace("_", " ")
        # A server's own emoji can be called anything, so only a name that could matter keeps it.
        return " " if _is_decorative(name) or (found[1] and not _MEANINGFUL.search(name)) else found[0]

    text = _EMOJI.sub(lambda found: " " if _is_decorative(_name(found[0])) else found[0], EMOJI_CODE.sub(code, text))
    return re.sub(rf"(?<=\s){_EMOJI_PARTS.pattern}+", "", text)


def with_emoji_as_words(text: str) -> str:
    """🐀 as "rat" and `:red_circle:` as "red circle"."""
    text = EMOJI_CODE.sub(lambda found: f" {(found[1] or found[2]).replace('_', ' ')} ", without_decorative_emoji(text))
    named = _EMOJI.sub(lambda found: found[0] if "arrow" in _name(found[0]) else f" {_name(found[0])} ", text)
    return _EMOJI_PARTS.sub("", re.sub(r"\b(?:large|medium|small|heavy|\w+-pointing|thinking face)\b", "", named))


def _name(emoji: str) -> str:
    return unicodedata.name(emoji, "").lower().replace("emoji modifier", "face")


def _is_decorative(name: str) -> bool:
    return bool(_DECORATIVE.search(name)) and not _DOUBTFUL.search(name)
