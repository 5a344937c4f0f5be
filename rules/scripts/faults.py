"""A script's faults, in words that a host can act on or paste to their assistant."""

from __future__ import annotations

import re
from difflib import get_close_matches

from rules.events import Refusal
from rules.scripts.prelude import NAMES, PAUSE

LONGEST_QUOTE = 300
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_BOARD_NAMES = (
    "move owner cells empty of row column at position directions step ray around lines groups paint clear remove "
    "seen_by"
)
_BUILT_IN = "(?:list|dict|str|set|tuple|int|float|range)"
_HINTS = {
    r"'Player' object has no attribute '(\w+)'": (
        "Give both players a first value before it is used, as in: for p in players: p.{0} = 0"
    ),
    r"'Table' object has no attribute '(\w+)'": "Give it a first value before it is used, as in: table.{0} = 0",
    r"'Piece' object has no attribute '(\w+)'": (
        "A piece has owner, name, colour, shape, note, hidden and unseen. Set any other before it is used."
    ),
    r"'Board' object has no attribute": f"A board has {_BOARD_NAMES.replace(' ', ', ')}.",
    r"'NoneType' object (?:has no attribute|is not subscriptable|is not iterable)|non-iterable NoneType": (
        "Something is None here: perhaps an empty cell, a place off the board, a tie from higher(), or a missed move."
    ),
    rf"type object '{_BUILT_IN}' has no attribute '(\w+)'": "Call the method on its value, as in: lambda x: x.{0}()",
    rf"'{_BUILT_IN}' object has no attribute '(\w+)'": (
        "If that is a real method, the sandbox either lacks it or can only call it at once: write "
        "lambda x: things.{0}(x), and not things.{0} alone."
    ),
    r"'list' object is not callable": "That is a list, and takes no brackets: write board.cells, not board.cells().",
    r"'function' object is not (?:iterable|subscriptable)|type 'function' has no len": (
        "That is a function, so call it, as in board.empty()."
    ),
    r"not supported between instances of '(?:Player|Piece)'": (
        "Players and pieces have no order. Use higher(), or sort with key=lambda x: ..."
    ),
    r"not supported between instances of .*'NoneType'|unsupported operand.*'NoneType'": (
        "One of the two is None: perhaps a missed move, a player who was not asked, or p.took without timed=True."
    ),
    r"not supported between instances of '\w+' and '\w+'": (
        "Only numbers, texts, and tuples or lists of those, can be compared. To sort anything else, give key=."
    ),
    r"expected str instance, (?:Player|int|Piece) found": "Use listed(things), or turn each into a text with str().",
    r"object of type 'Board' has no len": "Write len(board.cells).",
    r"cannot suspend in this synchronous context": (
        "A question or win() cannot stand inside map(), filter(), a sort's key or a special method. Use a for loop."
    ),
    r"unexpected keyword argument 'color'": "It is spelt colour.",
    r"__init__\(\) got an unexpected keyword argument": (
        "Piece() and Board() take only the keywords on the language page. Set any other attribute afterwards."
    ),
    r"<lambda>\(\) (?:takes|missing)": (
        "options, missed and seconds are given the player (lambda p: ...), and check and secret the player and the "
        "move (lambda p, move: ...)."
    ),
    r"UnboundLocalError|cannot access local variable": (
        "To change a variable of the script from inside a function, declare it global there, or keep it on the table."
    ),
    r"RecursionError": "A function calls itself too deeply. Use a loop, or give it a case in which it stops.",
    r"pop from (?:an )?empty": "The list has run out, perhaps a deck. Test for that, and refill it or end the game.",
    r"does not yet support|NotImplementedError": "The sandbox lacks this part of Python. Write it in a plainer way.",
}
"""For each pattern of the sandbox's own messages, what to do about it. Its groups fill the hint's braces."""


class ScriptFault(Refusal):
    """It is for the host alone, since it may quote a secret."""

    def __init__(self, text: str, line: int, problem: str, hint: str = "") -> None:
        """`text` is the script's. `line` is 0 if the fault has none."""
        problem = printable(problem[: LONGEST_QUOTE * 2]).rstrip(".") + "."
        where = f" on line {line}" if line else ""
        parts = f"The script has a fault{where}. {problem}", quoted_line(text, line) if line else "", hint
        super().__init__("fault", "\n".join(filter(None, parts)))
        self.line, self.problem = line, problem


class OverLimit(ScriptFault):
    """The script took too much time or memory."""


def quoted_line(text: str, line: int) -> str:
    source = "".join(text.split("\n")[line - 1 : line]).strip()
    return f"Line {line}: {printable(source[:LONGEST_QUOTE])}"


def printable(text: str) -> str:
    return _CONTROL.sub(" ", text)


def in_plain_words(kind: str, message: str, is_ours: bool) -> str:
    """An error of the sandbox's. The language's own are whole sentences already."""
    if is_ours:
        return message
    if PAUSE in message:
        return "The script cannot pause here"
    return f"There is no entry {message} in that dict or set" if kind == "KeyError" else f"{kind}: {message}"


def hint_for(kind: str, message: str) -> str:
    for pattern, hint in _HINTS.items():
        if found := re.search(pattern, f"{kind}: {message[: LONGEST_QUOTE * 2]}"):
            return hint.format(*found.groups())
    return ""


def hint_for_unknown(name: str, text: str) -> str:
    """For a name that has no value."""
    if name in ("random", "randint", "choice", "shuffle", "sample"):
        return "Draw with shuffled(), pick() or roll(), which come from the match's seed."
    if name in ("math", "itertools", "collections", "copy", "re"):
        return f"Write import {name} at the top."
    if name in ("input", "exit", "quit"):
        return "Ask with ask(), and end the match with win()."
    if name in ("vars", "dir", "globals", "issubclass", "delattr", "super", "compile", "__import__", "bytearray"):
        return "The sandbox lacks that part of Python."
    known = {*(each for names in NAMES.values() for each in names), *re.findall(r"(\w+)(?: ?=|\()", text)} - {name}
    close = get_close_matches(name[:60], known, 1, 0.65)
    return f"Did you mean {close[0]}?" if close else "Give it a value before this line is reached."
