"""An opening choice that is put loosely: for oneself, for the opponent, or by what one does not want."""

import re
from collections.abc import Mapping

from rules.messages import talk, words
from rules.reading import SMALL_WORDS

_ORDER = {
    r"(?:go(?:ing)?|play|move) last|after (?:you|u|him|her|them)(?: \w+)?|(?:player |p)(?:2|two)": "second",
    r"(?:player |p)(?:1|one)|(?:start|begin|open|lead)(?:s|ing)?(?! \w*(?:second|2nd))(?: us)?(?: off)?": "first",
}
_OTHER = r"you|u|he|she|they|him|her|them|opponent"
_FOR_THE_OTHER = re.compile(
    rf"\b(?:{_OTHER})\b|\blet (?!me\b)\w+|\b(?:want|like) (?!to\b)\w+ to\b"
    r"|^(?!i\b|me\b|we\b|first|second)\w+ (?:can|may|should|goes|gets)\b"
)
_UNWANTED = re.compile(r"\b(?:(?:dont|do not) (?:want|wanna)|rather not|not going)\b|^not\b")
_USUAL = frozenset(
    f"{_OTHER.replace('|', ' ')} let can may should gets prefer rather dont not role round player sure fine ugh eh prob"
    " always gimme give".split()
)


def meant(text: str, spellings: Mapping[str, str]) -> set[str]:
    """The choices that its clauses make. `spellings` gives the choice for each word that names one."""
    found, both = set(), set(spellings.values())
    for clause in re.split(r"[,.;!]+ *|\b(?:so|and)\b", text):
        if re.search(r"\b(?:lets|we|game|ready|when|time)\b.*\b(?:start|begin)|^(?:start|begin)\W*$", clause):
            continue
        for pattern, word in _ORDER.items() if "first" in both else ():
            clause = re.sub(rf"\b(?:{pattern})\b", word, clause)
        said = re.findall(r"\w+", clause)
        named = {word: choice for word in said for name, choice in spellings.items() if _is_form_of(word, name)}
        others = [word for word in said if word not in (*named, *SMALL_WORDS, *words.CASUAL, *_USUAL, "first", "start")]
        if len(set(named.values())) != 1 or len(others) > 1 or talk.DELAY.search(clause):
            continue
        # A lone strange word before the choice is most likely the opponent's name.
        is_a_name = len(said) == 2 and said[:1] == others and not said[0].endswith("ly")
        is_for_the_other = is_a_name or bool(_FOR_THE_OTHER.search(clause.strip()))
        if others and not is_for_the_other:
            continue
        choice = set(named.values())
        found |= both - choice if is_for_the_other != bool(_UNWANTED.search(clause.strip())) else choice
    return found


def _is_form_of(word: str, name: str) -> bool:
    """ "Block" and "blocks" are forms of "blocker"."""
    return word == name or (name.endswith("er") and len(word) > 2 and name.startswith(word.removesuffix("s")))
