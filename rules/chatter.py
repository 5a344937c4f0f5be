"""What a chat message may hold besides its move: pleasantries, friendly emoji and struck-through text.

A host may call a piece "GG" or "Lol", so these are dropped only from a message that cannot be read with them.
"""

import re

from rules.reading import SMALL_WORDS, Message, undecorated

MOST_PLEASANTRIES = 4
LONGEST_SUGGESTION = 200

# None of these hedges, says no, or could stand for a direction, colour, shape, number or piece.
_FRIENDLY = "😀😃😄😁😆😅😂🤣🙂🙃😉😊☺😇😌😎😛😜😬🥲😢😭🫡👍👌👏👋🙏🤞🤝💪🎉"
_EMOJI = re.compile(
    rf"[{_FRIENDLY}][\ufe0f\U0001f3fb-\U0001f3ff]*|:(?:thumbsup|slight_smile|smile|sweat_smile|joy|wink|pray):"
)
_PLEASANTRY = re.compile(
    r"(?<![^\W_])(?:gl|hf|glhf|gg|ggs|ggwp|wp|lol|lmao|ha(?:ha)+|hehe|sorry|sry|ty|thx|thanks|thank you|cheers|please"
    r"|pls|good luck|have fun|good game|well played)[\s.,!/&*_()]*\Z",
    re.IGNORECASE,
)
_TALK = frozenset(
    [
        "oh",
        "no",
        "oops",
        "sorry",
        "sry",
        "wait",
        "hm",
        "hmm",
        "ah",
        "ugh",
        "lol",
        "gg",
        "gl",
        "hf",
        "glhf",
        "what",
        "why",
        "damn",
        "bad",
        "mistake",
        "sec",
        "hold",
        "ty",
        "thx",
        "?",
    ]
)
_STRUCK = re.compile(r"~~(?=[^~]*[^\W_])[^~]+~~")


def plainer(text: str) -> list[str]:
    """The text without its emoji, and then with one pleasantry fewer at its end each time."""
    steps = [text, _EMOJI.sub(" ", text)]
    for _ in range(MOST_PLEASANTRIES):
        # Only at the end: between two actions, "sorry" may take the first back.
        if found := _PLEASANTRY.search(said := undecorated(steps[-1])):
            steps.append(said[: found.start()].rstrip(" \t\n,(/&"))
    shorter = [step for step in dict.fromkeys(steps) if step != text]
    # A message of nothing but chatter is refused as it came.
    return shorter if shorter and undecorated(shorter[-1]) else []


def unstruck(text: str) -> str | None:
    """What is left, if some of the text is struck through."""
    left, found = _STRUCK.subn(" ", text)
    return undecorated(left).strip(" \n,;") if found else None


def struck_fault(left: str) -> str:
    """`left` is the rest of the message, if that can be read."""
    why = "Struck-through text is never read or skipped, since that would be a guess."
    meant = " ".join("; ".join(filter(str.strip, left.splitlines())).split())
    if 0 < len(meant) <= LONGEST_SUGGESTION:
        return f"{why} Did you mean “{meant}”?"
    return f"{why} Send the move without it."


def is_small_talk(text: str) -> bool:
    """Whether the message holds nothing but words that people say between moves."""
    words = Message(_EMOJI.sub(" ", text)).words
    return all(word in _TALK or word in SMALL_WORDS for word in words)
