"""An expression that is put in words, or that stands among remarks."""

import re
from collections.abc import Sequence

from rules.moves import spelling
from rules.moves.spelling import word_set

OPERATIONS = word_set("plus minus times divided subtract multiply divide squared cubed root power")
_IN_WORDS = {
    "+": "add|added to",
    "-": "take away|takeaway|subtract|less",
    "x": "multiply(?: by)?",
    "/": "div(?:ide)?(?: by)?",
}
_SIGN = r"(?:[-+*/x×÷−]|plus|minus|times|over|(?:divided|multiplied) by)"
_SUM = re.compile(rf"(?<![\d.])\d+(?: *{_SIGN} *\d+)+")
_GIVES = re.compile(
    r"(?<=\d)[ ,]*(?:[-=]>|→|(?:which |that )?(?:gives|makes|equals)|(?:which )?is|to get) *(?=\d+\W*\Z)"
)
_DISTANCE = re.compile(r"\d+ (?:off|away|short|over|under)\b|\b(?:off|out|short|over) by \d+")
_WHOLE = {"+": r"\b(?:add|sum)\b", "x": r"\b(?:multiply|product)\b"}


def with_signs(text: str) -> str:
    for sign, spellings in _IN_WORDS.items():
        text = re.sub(rf"(?<=\d) +(?:{spellings}) +(?=\d)", f" {sign} ", text, flags=re.IGNORECASE)
    # After one number alone, an arrow may be a correction.
    return _GIVES.sub(" = ", text) if _SUM.search(text) else text


def likely_sums(text: str, held: Sequence[int]) -> list[str]:
    said = with_signs(spelling.with_digits(text))
    if re.search(r"\b(?:would|if|was|not|cant|dont|squared|cubed|root|power)\b|[(\[]\s*\d+\s*[-+*/x×÷]", said):
        return []
    rest = _DISTANCE.sub(" ", _SUM.sub(" ", said))
    others = [number for number in map(int, re.findall(r"\d{1,9}", rest)) if number in held]
    if sums := _SUM.findall(said):
        return [] if others or re.search(rf"(?<![a-z]){_SIGN}(?![a-z])", rest) else sums
    if found := re.search(r"\b(?:subtract|take) (\d+) (?:away )?from (\d+)\W*\Z", said):
        return [f"{found[2]} - {found[1]}"] if len(others) == 2 else []
    if not others and re.search(r"\b(?:all|them|everything)\b", said):
        others = list(held)
    is_plain = len(others) > 1 and not re.search(r"\b(?:then|subtract|divide|minus|times|take)\b", said)
    return [f" {sign} ".join(map(str, others)) for sign, verb in _WHOLE.items() if is_plain and re.search(verb, said)]
