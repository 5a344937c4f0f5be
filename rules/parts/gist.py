"""The words of a loose message that bear on a move, for a game to rephrase."""

import re
from collections.abc import Collection
from difflib import get_close_matches

from rules.messages import talk, words
from rules.reading import SMALL_WORDS, Message

_DOUBT = re.compile(r"\b(?:not|no|dont|cant|wont|never|or|instead|except|avoid\w*|stop\w*|away|but)\b")


def gist(text: str, known: Collection[str], strangers: int = 0) -> str:
    """The clauses that hold a figure or a known word, spelt right, and less every word that is not small or known.

    It is empty if they deny or discuss something, or if more than `strangers` words have to be left out.
    """
    kept = []
    for clause in re.split(r"[,;.!\n]\s", text):
        said = [_spelt_right(word, known) for word in Message(clause).words]
        if all(word.isalpha() and len(word) > 1 and word not in known for word in said):
            continue
        if _DOUBT.search(clause) or talk.COMMENTARY.search(clause):
            return ""
        for word in said:
            if word in known or word in SMALL_WORDS or len(word) == 1 or not word.isalpha():
                kept.append(word)
            elif word not in words.CASUAL:
                strangers -= 1
    return " ".join(kept) if strangers >= 0 else ""


def _spelt_right(word: str, known: Collection[str]) -> str:
    if len(word) < 4 or word in known or word in SMALL_WORDS or word in words.CASUAL:
        return word
    near = [each for each in known if each[0] == word[0] and abs(len(each) - len(word)) < 2]
    return next(iter(get_close_matches(word, near, 1, 0.8)), word)
