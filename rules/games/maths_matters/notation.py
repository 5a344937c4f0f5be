"""The Solver's expression: its canonical text, and as players write it, where a star may be a product or markup."""

import re
import unicodedata
from collections.abc import Sequence
from functools import partial
from itertools import pairwise, product

from rules.events import Unreadable, refuse_any
from rules.games.maths_matters.expression import (
    DIVIDED,
    MINUS,
    MOST_NUMBERS,
    PLUS,
    SIGNS,
    TIMES,
    Expression,
    number_faults,
)
from rules.moves.message import as_number
from rules.moves.shapes import OwnNotation
from rules.moves.spelling import COMMON_WORDS, with_digits
from rules.moves.tokens import folded, undecorated
from rules.wording import listed

RULE = "expression"
MOST_STARS = 40

_CANONICAL = re.compile(rf"[1-9][0-9]?(?: [{''.join(SIGNS)}] [1-9][0-9]?){{0,2}}")
_SPELLINGS = {
    PLUS: "➕ plus",
    MINUS: "- ‐ ‒ – — ― ➖ minus",
    TIMES: r"x х \* ∗ · ⋅ ✕ ✖ times multiplied",
    DIVIDED: "/ ∕ ⁄ ➗ divided over",
    "=": "≈ equals",
}
_MEANINGS = {spelling: sign for sign, spellings in _SPELLINGS.items() for spelling in spellings.split()}
_BRACKETS = frozenset("()[]{}")
_TOKEN = re.compile(r"[0-9]+|[^\W\d_]+(?:['’][^\W\d_]+)*|\\\*|\s+|.")
_STAR_BULLET = re.compile(r"\A\* +")
_RESULT = re.compile(rf"[ *]*+(?:{MINUS}?[ *]*+[0-9]++(?:[.,][0-9]+)?)?[ *!]*+\.?[ *]*")
_EMPHASIS = re.compile(r"\*\*([^*]+)\*\*|(?<![0-9])\*(?! )([^*]+)(?<! )\*(?![0-9])")


def sums_of(held: Sequence[int]) -> OwnNotation:
    read, rephrase = partial(read_expression, held=held), partial(_likely_sums, held=held)
    return OwnNotation(_parse, read, lambda: _OPERATIONS, rephrase, has_several_actions=True)


def _parse(text: str) -> Expression:
    if not _CANONICAL.fullmatch(text):
        raise Unreadable(f"“{text[:60]}” is not an expression.", RULE)
    return Expression(tuple(map(int, text.split()[::2])), tuple(text.split()[1::2]))


def read_expression(text: str, held: Sequence[int]) -> Expression:
    """The expression that the text gives of the numbers held, or a refusal with all its faults."""
    tokens = _tokens(text)
    end = tokens.index("=") if "=" in tokens else len(tokens)
    body, result = tokens[:end], "".join(tokens[end + 1 :])
    places = [at for at, token in enumerate(body) if token.isascii() and token.isdigit()]
    if not places:
        raise Unreadable(f"This names no number. Use one to three of yours: {listed(held)}.", RULE)
    numbers = [as_number(body[at]) for at in places]
    broken = number_faults(numbers, held) + _shape_faults(body, places)
    gaps = [range(left + 1, right) for left, right in pairwise(places)]
    unread = _word_faults(body, places, result)
    if len(places) <= MOST_NUMBERS:
        unread += _gap_faults(body, gaps) or _star_faults(tokens, gaps)
    else:
        # The further number may belong to a remark, as in “30 − 12, 1 off”.
        unread += _gap_faults(body, gaps)[:1]
    if unread:
        raise Unreadable(" ".join(dict.fromkeys(unread + broken)), RULE)
    refuse_any(broken, RULE)
    signs = [next((body[at] for at in gap if body[at] in SIGNS), TIMES) for gap in gaps]
    return Expression(tuple(filter(None, numbers)), tuple(signs))


def _tokens(text: str) -> list[str]:
    """Numbers, words, single spaces and symbols, with one spelling for each sign."""
    # Folding would make 32 of 3².
    if raised := next((char for char in text if unicodedata.category(char) == "No"), None):
        raise Unreadable(f"Could not read “{raised}”. There are only whole numbers and {listed(SIGNS)}.", RULE)
    plain = _STAR_BULLET.sub("", folded(undecorated(text)).replace("_", " ").strip())
    plain = re.sub(r"\b(multiplied|divided) by\b", r"\1", plain)
    return [" " if token.isspace() else _MEANINGS.get(token, token) for token in _TOKEN.findall(plain)]


def _shape_faults(body: Sequence[str], places: Sequence[int]) -> list[str]:
    faults = []
    if not _BRACKETS.isdisjoint(body):
        faults.append("Brackets are not allowed.")
    if any(token in SIGNS for token in body[: places[0]]):
        faults.append("An expression may not begin with a sign.")
    if any(token in SIGNS for token in body[places[-1] :]):
        faults.append("An expression may not end with a sign.")
    return faults


def _word_faults(body: Sequence[str], places: Sequence[int], result: str) -> list[str]:
    ending = "".join(body[places[-1] + 1 :]).strip("* ")
    # Between the numbers, a comma may be meant as a bracket, and a point or a colon as arithmetic.
    said = body[: places[-1]] if re.fullmatch(r"\.|!+", ending) else body
    known = {*SIGNS, *_BRACKETS, *"* ", *(body[at] for at in places)}
    unread = list(dict.fromkeys(f"“{token[:30]}”" for token in said if token not in known))[:6]
    faults = [f"Could not read {listed(unread)}."] if unread else []
    return faults + ([] if _RESULT.fullmatch(result) else ["Only the result may follow “=”, as in 30 − 12 = 18."])


def _gap_faults(body: Sequence[str], gaps: Sequence[range]) -> list[str]:
    faults = []
    for gap in gaps:
        between = [body[at] for at in gap]
        signs = sum(token in SIGNS for token in between)
        # Two stars alone may be meant as a power.
        if signs > 1 or (not signs and ("*" not in between or "".join(between).strip() == "**")):
            left, right = body[gap.start - 1][:12], body[gap.stop][:12]
            faults.append(f"Put exactly one of {listed(SIGNS, 'or')} between {left} and {right}.")
    return faults


def _star_faults(tokens: Sequence[str], gaps: Sequence[range]) -> list[str]:
    """Between two numbers with no other sign, one star is a product. All the other stars must pair up as markup."""
    bare = [gap for gap in gaps if not any(tokens[at] in SIGNS for at in gap)]
    if tokens.count("*") <= MOST_STARS:
        # Only what touches a star bears on it, which keeps a long message quick.
        near = {at: token[-1] for at, token in enumerate(tokens) if "*" in tokens[max(0, at - 1) : at + 2]}
        for products in product(*([at for at in gap if tokens[at] == "*"] for gap in bare)):
            if _stars_pair_up("".join(TIMES if at in products else token for at, token in near.items())):
                return []
    return ["Could not tell which stars multiply. Write × or x for a product."]


def _stars_pair_up(text: str) -> bool:
    stripped = 1
    while stripped:
        text, stripped = _EMPHASIS.subn(r"\1\2", text)
    return "*" not in text


# Sums that are put in words, or that stand among remarks. These are only ever proposed.

_OPERATIONS = (
    "plus",
    "minus",
    "times",
    "divided",
    "subtract",
    "multiply",
    "divide",
    "squared",
    "cubed",
    "root",
    "power",
)
_IN_WORDS = {
    PLUS: r"\+|plus|add|added to",
    MINUS: "[-−–]|minus|take away|takeaway|subtract|less",
    TIMES: r"[*x×]|times(?: by)?|multipl(?:y|ied)(?: by)?",
    DIVIDED: "[/÷]|over|div(?:ided?)?(?: by)?",
}
_SUM = re.compile(rf"(?<![\d.])\d+(?: [{''.join(SIGNS)}] \d+)+")
_DISTANCE = re.compile(r"\d+ (?:off|away|short|over|under)\b|\b(?:off|out|short|over) by \d+")
_NOT_A_SUM = re.compile(r"\b(?:would|if|was|not|cant|dont|squared|cubed|root|power)\b|[(\[]\s*\d+\s*[-+*/x×÷]")
_OF_THEM_ALL = {PLUS: r"\b(?:add|sum)\b", TIMES: r"\b(?:multiply|product)\b"}


def _likely_sums(text: str, held: Sequence[int]) -> list[str]:
    said = with_digits(text)
    if _NOT_A_SUM.search(said):
        return []
    for sign, spellings in _IN_WORDS.items():
        said = re.sub(rf"(?<=\d) *(?:{spellings}) *(?=\d)", f" {sign} ", said)
    rest = _DISTANCE.sub(" ", _SUM.sub(" ", said))
    if sums := _SUM.findall(said):
        rest = re.sub(r"(?:=|\b(?:is|gives|makes|equals|thats)) *\d+", " ", rest)
        has_more = re.search(r"(?<![a-z])(?:[+*/x×÷]|plus|minus|times|divided)(?![a-z])", rest)
        return [] if has_more or _numbers_held(rest, held) else sums
    others = _numbers_held(rest, held)
    if found := re.search(r"\b(?:subtract|take) (\d+) (?:away )?from (\d+)\W*\Z", said):
        return [f"{found[2]} {MINUS} {found[1]}"] if len(others) == 2 else []
    if len(others) == 1 and set(re.findall(r"\w+", said)) <= {str(others[0]), *COMMON_WORDS}:
        return [str(others[0])]
    if not others and re.search(r"\b(?:all|them|everything)\b", said):
        others = list(held)
    is_plain = len(others) > 1 and not re.search(r"\b(?:then|subtract|divide|minus|times|take)\b", said)
    signs = [sign for sign, verb in _OF_THEM_ALL.items() if is_plain and re.search(verb, said)]
    return [f" {sign} ".join(map(str, others)) for sign in signs]


def _numbers_held(text: str, held: Sequence[int]) -> list[int]:
    return [number for number in map(int, re.findall(r"\d{1,9}", text)) if number in held]
