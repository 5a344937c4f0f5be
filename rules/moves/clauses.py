"""A message as clauses: those that give the move, those that give reasons, and those that take something back."""

from __future__ import annotations

import re
from typing import NamedTuple

_CORRECTION = re.compile(
    r"[,.;…!\s-]*\b(?:(?:no+|nah|oh|wait|sorry|sry|actually|oops|whoops)[, ]+)*"
    r"(?:no+[, ]+wait|wait[, ]+no+|no[, ]+sorry|sorry[, ]+no|actually|i meant?|oops|whoops|scratch that|nvm|never ?mind"
    r"|make (?:that|it)|change (?:that |it )?to|correction|on second thoughts?|rather|jk|sorry|sry|typo|wait|nah"
    r"|no(?=[,.!]))\b(?:[, ]+(?:no|wait|sorry|actually|i meant?|make (?:that|it)))*[,.:!\s]*"
)
_CONCLUSION = re.compile(
    r"\b(?:so|therefore|hence|which leaves|that leaves)\b(?! (?:that|she|he|they|i can|i cant|far|long|many|much))"
)
_BREAK = re.compile(
    r"\n|;|[,.!:…]+(?=\s|$)|\s[-–—]+\s(?=[a-z]{2,}\b)|\((?=[a-z]{2})|(?<=[a-z]{2})\)|\b(?:but|though)\b"
)
_REASON = re.compile(
    r"\b(?:because|bc|cause|cuz|coz|cos|since|tryna|trying to|hoping|keeping|next to|near|beside"
    r"|so (?:that|she|he|they|i can)"
    r"|(?:to|and) (?:block|stop|prevent|avoid|cut|deny|keep|make|get|set|extend|protect|cover|defend"
    r"|threaten|force|mess)"
    r"|setting up|threatening|almost|nearly|aiming|building|one away"
    r"|thats \d|blocking|stopping|which|(?:for|as) (?:the|my|some|a) (?:win|hole|lols|fun|block|defen[cs]e|bait))\b"
)
_NEGATION = re.compile(
    r"\b(?:no(?! \d+$| route| path| way)|not|dont|do not|cant|cannot|wont|never|instead of|rather than|except|without"
    r"|ignore|forget|nothing to|anything but)\b"
)
_IN_PLACE_OF = re.compile(r"\b(?:instead of|rather than|in place of|not)\b")
_HEDGE = re.compile(
    r"\b(?:or|either|whichever|whatever|idk|dunno|anywhere|somewhere|unless)\b|[a-z]\d{1,2} ?/ ?[a-z]\d"
)
"""A slash between numbers is a division."""


class Clause(NamedTuple):
    text: str
    is_denied: bool = False
    """Whether it says what the move is not."""


def corrected(said: str) -> tuple[str, str]:
    """What was said first, and what the last correction puts in its place. Without one, the first is empty."""
    breaks = [found for found in _CORRECTION.finditer(said) if said[: found.start()].strip()]
    if starred := re.search(r"\s\*(\w[\w ]*)$|\s(\w+)\*$", said):
        return said[: starred.start()], starred[1] or starred[2]
    last = next((found for found in reversed(breaks) if re.search(r"\w", said[found.end() :])), None)
    return (said[: last.start()], said[last.end() :]) if last else ("", said)


def is_taken_back(said: str) -> bool:
    """Whether it ends by cancelling itself, as "c3 no wait" does."""
    return bool(re.search(r"\b(?:wait|no+|nah|nope|nvm|never ?mind|scratch that|jk|oops|cancel(?: that)?)\W*\Z", said))


def replacement(correction: str) -> tuple[str, str]:
    """From "21 instead of 20": what comes in, and what goes out, if it says."""
    if found := re.search(r"\b(?:swap|change|replace|switch) (.+) (?:for|to|with) (.+)", correction):
        return found[2], found[1]
    new, *old = _IN_PLACE_OF.split(correction, 1)
    return new, "".join(old)


def conclusion(said: str) -> str:
    """What follows the last "so", if anything does."""
    *reasons, last = _CONCLUSION.split(said)
    return last if reasons and re.search(r"\w", last) else said


def split(said: str) -> list[Clause]:
    """The clauses in order, less their reasons."""
    found = []
    # "C3 no d4" may be a correction or a denial.
    said = re.sub(r"(?<=\d) +no +(?=[a-z]\d)", " or ", said.replace("anything but", "not"))
    # With nothing before it, "blocking him at d5" is the move, and no reason for one.
    said = re.sub(r"\A(?:im )?(?:blocking|stopping) (?=(?:\w+ )?(?:at|on|with) )", "", said)
    for part in _BREAK.split(said):
        stated, *denied = _NEGATION.split(_REASON.split(part, 1)[0], 1)
        found += [Clause(stated.strip()), Clause("".join(denied).strip(), is_denied=True)]
    return [clause for clause in found if clause.text]


def hedges(said: str) -> bool:
    return bool(_HEDGE.search(said))
