"""Reading an expression from a chat message, in which a star may be a product or markup."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise, product

from rules.events import Unreadable, refuse_any
from rules.games.maths_matters.expression import DIVIDED, MINUS, PLUS, SIGNS, TIMES, Expression
from rules.moves.message import Message, as_number
from rules.moves.tokens import folded, undecorated
from rules.wording import listed

RULE = "expression"
MOST_NUMBERS = 3
MOST_STARS = 40

_SPELLINGS = {
    PLUS: "➕ plus",
    MINUS: "- ‐ ‒ – — ― ➖ minus",
    TIMES: r"x х \* ∗ · ⋅ ✕ ✖ times multiplied",
    DIVIDED: "/ ∕ ⁄ ➗ divided over",
    "=": "≈ equals",
}
_MEANINGS = {spelling: sign for sign, spellings in _SPELLINGS.items() for spelling in spellings.split()}
_FILLERS = ("by", "answer", "expression", "equation", "solution", "final", "use", "using", "number", "do")
_REORDERING = ("then", "into", "from")
_BRACKETS = frozenset("()[]{}")
_TOKEN = re.compile(r"[0-9]+|[^\W\d_]+(?:['’][^\W\d_]+)*|\\\*|\s+|.")
_STAR_BULLET = re.compile(r"\A\* +")
_RESULT = re.compile(rf"[ *]*{MINUS}?[ *]*[0-9]+(?:[.,][0-9]+)?([^0-9{''.join(SIGNS)}=]*)")
_EMPHASIS = re.compile(r"\*\*([^*]+)\*\*|(?<![0-9])\*(?! )([^*]+)(?<! )\*(?![0-9])")


def read_expression(text: str, held: Sequence[int]) -> Expression:
    """The expression that the text gives of the numbers held, or a refusal with all its faults."""
    tokens = _tokens(text)
    end = tokens.index("=") if "=" in tokens else len(tokens)
    body, result = tokens[:end], "".join(tokens[end + 1 :])
    places = [at for at, token in enumerate(body) if token.isascii() and token.isdigit()]
    if not places:
        raise Unreadable(f"This names no number. Use one to three of yours: {listed(held)}.", RULE)
    numbers = [as_number(body[at]) for at in places]
    broken = _number_faults(numbers, held) + _shape_faults(body, places)
    gaps = [range(left + 1, right) for left, right in pairwise(places)]
    unread = _word_faults(body, places, result if "=" in tokens else None)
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
    return [" " if token.isspace() else _MEANINGS.get(token, token) for token in _TOKEN.findall(plain)]


def _number_faults(numbers: Sequence[int | None], held: Sequence[int]) -> list[str]:
    faults = []
    if len(numbers) > MOST_NUMBERS:
        faults.append(f"An expression has at most three numbers, and this has {len(numbers)}.")
    if foreign := list(dict.fromkeys(number for number in numbers if number not in held))[:6]:
        named = listed(("a number that long" if number is None else number for number in foreign), "or")
        faults.append(f"You hold {listed(held)}, not {named}.")
    return faults + [f"{number} may be used only once." for number in held if numbers.count(number) > 1]


def _shape_faults(body: Sequence[str], places: Sequence[int]) -> list[str]:
    faults = []
    if not _BRACKETS.isdisjoint(body):
        faults.append("Brackets are not allowed.")
    if any(token in SIGNS for token in body[: places[0]]):
        faults.append("An expression may not begin with a sign.")
    if any(token in SIGNS for token in body[places[-1] :]):
        faults.append("An expression may not end with a sign.")
    return faults


def _word_faults(body: Sequence[str], places: Sequence[int], result: str | None) -> list[str]:
    faults, taken = [], set(places)
    rest = {at: token for at, token in enumerate(body) if at not in taken and token not in (*SIGNS, *_BRACKETS, *"* ")}
    words = list(rest.values())
    if result is not None and (stated := _RESULT.fullmatch(result)):
        words.append(stated[1])
    elif result is not None and result.strip("* ."):
        faults.append("Only the result may follow “=”, as in 30 − 12 = 18.")
    # Between the numbers, a comma or a “then” may be meant as a bracket, and a point or a colon as arithmetic.
    # “7 divided into 21” is 21 ÷ 7.
    inner = [token for at, token in rest.items() if places[0] < at < places[-1]]
    if pause := next((token for token in inner if token in _REORDERING or not token[0].isalnum()), None):
        faults.append(f"Could not read “{pause}” between the numbers.")
    message = Message(" ".join(word for word in words if word != pause))
    message.skip(*_FILLERS)
    try:
        message.done()
    except Unreadable as fault:
        faults.append(fault.message)
    return faults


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
