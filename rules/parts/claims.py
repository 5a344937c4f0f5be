"""A turn of a placement and a claim, which may come in one message or two."""

import re
from collections.abc import Sequence

from rules.cells import Cell, Grid
from rules.events import Event, Unreadable
from rules.reading import SMALL_WORDS, Message, as_cell
from rules.seats import Seat
from rules.wording import spaced

_CLAIMING = ("claim", "claiming", "declare", "declaring", "call", "calling")
_PLACING = ("place", "placing", "put", "play")
_MAKING = ("that", "which", "makes", "making", "completes", "completing", "forms", "forming")
_GIVING_UP = re.compile(
    r"\b(?:nothing|none|skip|passing|(?:dont|cant|do not|cannot) (?:see|find|spot|have|claim) (?:a|any\w*|one)"
    r"|leave (?:it|them|everything)|no (?:thanks|changes?|replacements?))\b|\A(?:nope|nah)\W*\Z"
)


def claim_message(text: str, keyword: str, claim_is_due: bool) -> Message:
    """The message, with the keyword in it if it makes a claim in other words or, when one is due, in bare cells."""
    message = Message(text)
    placing = Message(
        re.sub(rf"{_no_claim(keyword)}[\s.!*_)]*\Z|\A{_no_claim(keyword)}[.,;\n]", " ", text, flags=re.IGNORECASE)
    )
    claims_too = not {keyword, *_CLAIMING}.isdisjoint(placing.words)
    if not claim_is_due and not claims_too and len(list(filter(as_cell, placing.words))) == 1:
        message = placing
    if keyword not in message.words:
        # Dropping the word from "c3, claim" would cost the player their claim.
        message.words = [keyword if word in _CLAIMING else word for word in message.words]
    if keyword not in message.words and claim_is_due and len(list(filter(as_cell, message.words))) > 1:
        message.words.insert(0, keyword)
    return message


def declines_claim(text: str, keyword: str) -> bool:
    """Whether it says "no square" or "no claim", and nothing more. "No, square" may be a claim."""
    rest, found = re.subn(_no_claim(keyword), " ", text, flags=re.IGNORECASE)
    spare = SMALL_WORDS.union(("pass", "there", "theres", "see", "so", "nope", "nah"))
    return bool(found) and spare.issuperset(Message(rest).words)


def likely_pass(text: str) -> list[str]:
    """A pass, for words such as "I can't find any" that name no cell."""
    return ["pass"] if _GIVING_UP.search(text) and not re.search(r"\d|\b(?:yet|still|wait|if|rules?)\b", text) else []


def _no_claim(keyword: str) -> str:
    return (
        rf"(?<![^\W_])(?:no[ *_]+(?:{keyword}|claim)s?(?: to claim)?|nothing to claim"
        rf"|not claiming(?: anything| a {keyword})?)(?![^\W_])"
    )


def split_claim(message: Message, keyword: str, size: int, grid: Grid) -> tuple[Cell, ...] | None:
    """Take the keyword and its cells, of which there may be none. The message keeps the placement."""
    after = message.split(keyword)
    if after is None:
        return None
    for part in (message, after):
        part.skip(keyword, *_CLAIMING, *_MAKING, "corners", "are", "by")
    placement = after.split(*_PLACING)
    spots = [i for i, word in enumerate(after.words) if as_cell(word)]
    if not spots and len(list(filter(as_cell, message.words))) == size:
        # "a1 b2 d4 is a hap": a placement has only one cell.
        before = [word for word in message.words if as_cell(word)]
        message.skip(*before)
        after.words, spots = before + after.words, list(range(size))
    end = spots[size - 1] + 1 if len(spots) >= size else len(after.words)
    rest = after.words[end:] + (placement.words if placement else [])
    if not placement and _continues_a_list(rest):
        end, rest = len(after.words), []
    message.words += rest
    claim = Message(after.words[:end])
    if spots:
        return read_claim(claim, size, grid)
    claim.done()
    return ()


def _continues_a_list(words: Sequence[str]) -> bool:
    """A further cell might be part of the claim, unless a word such as "with" or a symbol marks it as the placement."""
    first = next((word for word in words if word != "and"), "")
    return bool(as_cell(first)) and all(as_cell(word) or word in SMALL_WORDS for word in words)


def read_claim(message: Message, size: int, grid: Grid) -> tuple[Cell, ...]:
    cells = message.cells(size)
    for fault in grid.off_board(cells):
        message.fault(fault)
    try:
        message.done()
    except Unreadable as fault:
        raise Unreadable(f"The claim cannot be read. {fault.message}", "readable") from None
    return tuple(cells)


def judge_claim(seat: Seat, what: str, cells: Sequence[Cell], faults: Sequence[str]) -> tuple[int, Event]:
    """The points for a claim, which is right if it has no faults."""
    if faults:
        return -1, Event(f"{seat} claims {what} {spaced(cells)}, wrongly: {'; '.join(faults)}. −1.", "claim", cells)
    return 1, Event(f"{seat} claims {what} {spaced(cells)}: +1.", "claim", cells)
