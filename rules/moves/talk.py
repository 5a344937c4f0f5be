"""Tells talk from an attempt at a move, by the shape of the sentence."""

from __future__ import annotations

import re
from typing import Literal

from rules.moves.spelling import word_set
from rules.moves.tokens import folded, undecorated

Topic = Literal["time", "score", "board", "rule"]

_FILLERS = (
    r"(?:(?:so|wait|ok|okay|hey|hi|um+|uh+|hm+|and|but|also|sorry|sry|btw|lol|oh|host|yo|quick question)[ ,.!]+)*"
)
_WONDERING = r"(?:what|whats|which|why|how|hows|who|whos|whose|where|wheres|when|wdym)\b(?![.!,] *\w)"
_AUXILIARY = (
    r"(?:is|isnt|are|arent|was|wasnt|were|does|doesnt(?! (?:really |even )?matter)|did|didnt|has|hasnt"
    r"|should|shouldnt|wouldnt|could|couldnt|can"
    r"|would(?! (?:like|love|prefer|rather))|will(?! (?:go|take|play|do|pick|place|put|move|choose|use|drop|summon|be))"
    r"|am(?= i\b)|(?:do|dont|have|havent|cant|may|shall|must)(?= (?:i|we|you|u|they)\b)"
    r"|do(?= \w+(?: \w+)? (?:count|work)\b))\b"
)
_QUESTION = re.compile(rf"(?:\A|[,.!;\n] *){_FILLERS}(?:{_WONDERING}|{_AUXILIARY})")
_CHECKING = re.compile(
    r"\A(?:so )?(?:im|i am|its|it is|thats|hes|shes|were|youre)(?! \w+ing\b"
    r"| gonna)(?: \w+){1,3},? (?:right|correct|yeah)\W*\Z"
    r"|\b(?:is|are)\b.*(?:,| ) ?(?:yeah|correct)\W*\Z|, ?right\?|\bright ?\?"
)
_REQUEST = re.compile(
    r"\A(?:(?:can|could|may) (?:i|we) (?:please |pls |just )?(?:get|have|go|take|do|play|pick)"
    r"|(?:can|could|would|will) (?:you|u) (?:please |pls )?(?:put|place|move|play|do|drop|summon)|(?:how|what) about)\b"
)
COMMENTARY = re.compile(
    r"\b(?:if|rn|would|wouldve|wish|should(?:ve| have)|couldve|was|were|had|did|last (?:time|round|turn|game)"
    r"|(?:hurry|shut|messed|screwed|gave) up|is (?:so|such|too)|rip"
    r"|earlier|i bet(?! \d)|seems?|looks?|feels?|thinking|wonder(?:ing)?|considering|deciding|looking"
    r"|might|maybe|probably"
    r"|next (?:turn|round)"
    r"|there (?:is|are)|theres|nice|huh|hers|wanted|so many|(?:good|bad) at"
    r"|(?:is|thats|its) (?:so|too|such|really|kinda|evil|better|worse)"
    r"|(?:good|bad|tough|hard|close|great) (?:call|choice|pick)|oh man|better not|th(?:is|e) game is"
    r"|blocked|locked|played|placed|picked|took|went|moved|(?<!i )got(?! a )|said|thought|forgot|missed|hate|love|hope"
    r"|(?:first|second|1st|2nd) (?:time|game|thought)|is (?:so |too |such |really |kinda )?(?:not|a real"
    r"|evil|good|bad|op))\b"
)
"""Words of a clause that talks about a move, and does not make one."""
_OF_ANOTHER = re.compile(
    r"\b(?:(?<!after )(?:he|she|they|hes|shes|theyre|everyone|you|u|youre)"
    r"(?! (?:choose|pick|(?:can |may )?(?:go(?:es)? )?(?:first|second|1st|2nd|starts?|be)\b))\b"
    r"|(?:his|her|your|ur) (?!board|side)\b)"
)
_DOING = re.compile(
    r"(?:(?:ok|so|and|then|now|i|ill|im|lets|gonna|just|will) )*"
    r"(?:(?:block|attack|lock|rais|tak|captur|kill|hit|mak|giv|call|trapp?|stopp?)(?:e|es|s|t?ing)?\b"
    r"|[\w ]{1,20} (?:takes|attacks|captures|kills) )"
)
"""In "take his rook" the other player is named, but it is the sender who acts."""
DELAY = re.compile(
    r"\b(?:\d+|a|an|one|two|few|couple) ?(?:more )?(?:secs?|seconds?|mins?|minutes?|moment|mo|hours?)\b"
    r"|\b(?:hold on|hang on|brb|afk|still (?:thinking|looking|deciding|reading)"
    r"|(?:lemme|let me|need to|have to|gotta) (?:think|see|check|look))\b"
)
_PLEASANTRIES = re.compile(
    r"(?:(?:gl|hf|glhf|gg|ggs|ggwp|wp|lol|lmao|lmfao|rofl|ha(?:ha)+|he(?:he)+|ty|tysm|thx|thanks|thank you|cheers"
    r"|please|pl[sz]+|good luck|have fun|good game|well played|sorry|sry|bro|bruh|dude|mate|host"
    r"|o?k(?:ay|k|ok)?|alright|hi+|hey+|hello|hm+|wait)\b\W*){1,4}"
)
VERBS = word_set(
    "accept attack bet bid buy call challenge check choose claim decline discard draw drop fold guess hit hold keep "
    "lay move pass play raise redraw roll sell skip stand stay steal stop summon swap take trade use"
)
"""Moves that a player says of themselves, as in "I fold"."""


_TOPICS: dict[Topic, re.Pattern[str]] = {
    "time": re.compile(r"\bhow (?:long|much (?:time|longer))\b|\b(?:time|timer|clock|deadline|seconds|minutes)\b"),
    "score": re.compile(
        r"\b(?:scores?|winning|ahead|leading|standings|how many points|points (?:do|have))\b(?! (?:for|if))"
    ),
    "board": re.compile(r"\b(?:board|grid|picture|image|pic|map|still (?:free|empty|open)|free|taken|empty)\b"),
}


def plain(text: str) -> str:
    """In small letters, without markup or apostrophes."""
    return re.sub(r"(?<=\w)['’](?=\w)|(?<![\d)])\*+|\*+(?![\d(])|_+", "", folded(undecorated(text))).strip()


def is_question(text: str) -> bool:
    said = plain(text)
    return bool(_QUESTION.search(said) or _CHECKING.search(said))


def is_request(text: str) -> bool:
    """Whether it asks for a move politely, as "can I get c3" does."""
    return bool(_REQUEST.match(plain(text)))


def is_remark(clause: str) -> bool:
    """Whether a clause, in plain letters, talks about a move or asks for time, and does not make one."""
    is_about_another = _OF_ANOTHER.search(clause) and not (_DOING.match(clause) and not _OF_ANOTHER.match(clause))
    return bool(is_about_another or COMMENTARY.search(clause) or DELAY.search(clause))


def is_only_talk(text: str) -> bool:
    """Whether it is just pleasantries, a question or a plea for time."""
    return bool(_PLEASANTRIES.fullmatch(plain(text)) or is_question(text) or DELAY.search(plain(text)))


def topic(text: str) -> Topic | None:
    """What a question is about."""
    said = plain(text)
    found = next((name for name, pattern in _TOPICS.items() if pattern.search(said)), None)
    is_asked = is_question(text) or "?" in text
    return (found or "rule") if is_asked else None
