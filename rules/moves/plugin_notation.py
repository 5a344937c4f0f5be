"""The notation of a plug-in that has its own `read`, and no shape.

Such a reader may pass over words, so what it read is held to the rule that all of a message must be a move.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from rules.events import Refusal, Unreadable
from rules.moves.exact import JOINING_WORDS, MOST_QUOTED
from rules.moves.shapes import OwnNotation
from rules.moves.spelling import SMALL_WORDS
from rules.moves.tokens import tokens
from rules.seats import Seat
from rules.wording import listed

Read = Callable[[str], Any]

_HOOKS = {"words": "move_words", "rephrase": "rephrase", "improvise": "improvise"}
_DOUBT_MARK = re.compile(r"""[?"“”„«»~¿()]|\.\.|[:;=<]\w""")
_NO_GAMES_WORD = "zzyzx"


def notation_of(game: Any, seat: Seat) -> OwnNotation:
    hooks: dict[str, Any] = {
        name: partial(getattr(game, hook), seat) for name, hook in _HOOKS.items() if hasattr(game, hook)
    }
    read = partial(game.read, seat)
    return OwnNotation(read, partial(_read_whole, read, hooks.get("words", tuple)), **hooks)


def _read_whole(read: Read, words: Callable[[], Iterable[str]], text: str) -> Any:
    move = read(text)
    said, canonical = tokens(text), tokens(str(move))
    known = {*canonical, *JOINING_WORDS, *(token for word in words() for token in tokens(word))}
    unused = [token for token in said if token not in known]
    if unused and not _reads_anything(read, text):
        # The reader refuses strange words, so any that it took and that is no small word is one of the game's own.
        unused = [token for token in unused if token in SMALL_WORDS or _DOUBT_MARK.match(token)]
    unused += [token for token in said[-1:] if token in JOINING_WORDS and token not in canonical]
    if unused:
        quoted = listed(f"“{token[:30]}”" for token in unused[:MOST_QUOTED])
        raise Unreadable(f"Could not read {quoted} as part of a move.")
    return move


def _reads_anything(read: Read, text: str) -> bool:
    try:
        read(f"{text} {_NO_GAMES_WORD}")
    except Refusal:
        return False
    return True
