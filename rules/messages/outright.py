"""The move in a message that has only one reading. Anything less sure is refused here, and may be proposed."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress

from rules.events import Ambiguous, Refusal, Unreadable
from rules.game import AnyGame
from rules.messages import talk, words
from rules.reading import undecorated
from rules.seats import Seat

MOST_PLEASANTRIES = 4
LONGEST_SUGGESTION = 200

# None of these hedges, says no, or could stand for a direction, colour, shape, number or piece.
_POLITE = (
    r"gl|hf|glhf|gg|ggs|ggwp|wp|lol|lmao|lmfao|rofl|ha(?:ha)+|he(?:he)+|ty|tysm|thx|thanks|thank you"
    r"|cheers|please|pl[sz]+"
    r"|good luck|have fun|good game|well played|(?:sorry|sry|soz)(?: (?:for|about) (?:the|that) ?(?:wait|delay)?)?"
    r"|bro|bruh|dude|mate|host|o?k(?:ay|k|ok)?|alright|aight"
)
_GREETING = r"hi+|hey+|hello"
_CLOSING = re.compile(
    rf"(?<![^\W_])(?:{_POLITE}|i guess|i suppose|for the win|ftw"
    r"|for me|from me|this (?:time|turn|round)|for now|it is|final answer|tho"
    r"|(?:and )?(?:that['’]?s (?:it|all)|(?:i['’]?m )?done|end (?:of )?(?:my )?turn))[\s.,!/&*_()]*\Z",
    re.IGNORECASE,
)
_OPENING = re.compile(
    rf"\A[\s*_]*(?:{_POLITE}|u+[mh]+|h+m+|er+m*|{_GREETING}|yo|well|so|sure|yeah|fine|just|gimme"
    rf"|give me|lemme(?: do| go)?"
    r"|(?:i(?:['’]?ll| will)? )?grab|i wanna|i(?:['’]?ll| will) try|mine (?:is|goes)"
    r"|let['’]?s (?:try|say|make it)|my (?:pick|two|three|four) (?:is|are)|(?:i['’]?ll )?(?:slap|throw|pop|lay)"
    r"|let me(?: do| go)?|(?:my )?(?:move|answer|choice|submission|turn)(?: is|:))(?![^\W_])[\s.,!:…]*",
    re.IGNORECASE,
)
_PLEASANTRIES = re.compile(rf"(?:(?:{_POLITE}|{_GREETING})\b\W*){{1,{MOST_PLEASANTRIES}}}", re.IGNORECASE)
_NOT_ALL_IN = re.compile(
    rf"\b(?:(?:{_POLITE}|{_GREETING}|morning|evening|bye),? (?:to )?(?:you )?all(?![ -]in\b)"
    r"|that['’]?s all(?![ -]in\b)|all (?:good|right|set|done|the best))\b",
    re.IGNORECASE,
)
_ROLE_MENTION = re.compile(
    r"(?<!\w)@\w+(?: \w+)? (?:hosts?|team|mods?|admins?|staff|dealers?|masters?|crew|bot|organi[sz]ers?)\b",
    re.IGNORECASE,
)
_SMILEY = re.compile(r"(?<![^\s!.,])(?:[:;=]['’-]?[DPpOoSs3v/|*]+|<3+|[xX]D+|\^\^|\^_\^|o7|T_T|-_-)(?![^\s!.,])")
_TIME_STAMP = re.compile(r"(?<![\w:])\d{1,2}:[0-5]\d(?![\w:])")
_LIST_NUMBER = re.compile(r"^([ \t*_]*)(\d{1,2})[.)](?=[*_]*[ \t]+\S)", re.MULTILINE)
_QUOTED_LINE = re.compile(r"^[ \t]*>+ .*$", re.MULTILINE)
_STRUCK = re.compile(r"~~(?=[^~]*[^\W_])[^~]+~~|\[s\].*?\[/s\]|(?:.?[\u0335-\u0338])+|(?<!\S)~[^~\s][^~]*~(?!\S)")


class Doubtful(Ambiguous):
    """The message reads as a move, but may not have been meant as that one."""

    def __init__(self, message: str, likely: str = "") -> None:
        super().__init__(message)
        self.likely = likely


def read(game: AnyGame, seat: Seat, text: str) -> str:
    """The move in canonical form, or a Refusal."""
    if game.takes_any_text:
        return str(game.read(seat, text))
    if (exact := attempt(game, seat, text)) and exact.casefold() == text.casefold():
        return exact
    if (left := what_is_left(text)) is not None:
        # This raises if it is not the player's turn, which is the more useful answer.
        with suppress(Unreadable, Ambiguous):
            game.read(seat, text)
        raise Unreadable(withdrawn_fault(text, left if left and _quietly(game, seat, left) else ""))
    move = _with_least_left_out(game, seat, text)
    if text.strip().casefold() != move.casefold():
        _require_sure(game, seat, text, move)
    return move


def is_only_talk(text: str) -> bool:
    """Whether it is just pleasantries, a question or a plea for time."""
    return bool(_PLEASANTRIES.fullmatch(undecorated(text))) or talk.is_question(text) or bool(talk.DELAY.search(text))


def what_is_left(text: str) -> str | None:
    """The rest of the text, if some of it is struck through or quoted."""
    return undecorated(as_meant(text)).strip(" \n,;") if _STRUCK.search(text) or text != unquoted(text) else None


def withdrawn_fault(text: str, left: str) -> str:
    """`left` is the rest of the message, if that can be read."""
    what = "Struck-through text" if _STRUCK.search(text) else "A quotation"
    why = f"{what} is never read or skipped, since that would be a guess."
    meant = " ".join("; ".join(filter(str.strip, left.splitlines())).split())
    return (
        f"{why} Did you mean “{meant}”?" if 0 < len(meant) <= LONGEST_SUGGESTION else f"{why} Send the move without it."
    )


def unquoted(text: str) -> str:
    """Without the lines that it quotes, if it has any others."""
    own = _QUOTED_LINE.sub("", text)
    is_one_block = text.startswith("> ```")
    return own if undecorated(own) and not is_one_block else text


def as_meant(text: str) -> str:
    """Without what is quoted, struck through or only decoration."""
    own = _NOT_ALL_IN.sub(" ", _ROLE_MENTION.sub(" ", _STRUCK.sub(" ", unquoted(text))))
    return _SMILEY.sub(" ", _TIME_STAMP.sub(" ", own))


def with_list_numbers(text: str) -> str:
    return _LIST_NUMBER.sub(r"\1\2", text)


def is_legal(game: AnyGame, seat: Seat, move: str) -> bool:
    try:
        game.play(seat, game.read(seat, move), None)
    except Refusal:
        return False
    return True


def attempt(game: AnyGame, seat: Seat, text: str) -> str | None:
    try:
        return str(game.read(seat, text))
    except Refusal:
        return None


def _with_least_left_out(game: AnyGame, seat: Seat, text: str) -> str:
    """A host may call a piece "GG" or "Lol", so a word is dropped only from a message that cannot be read with it."""
    fault, said, unsure = None, text, None
    for said in plainer(text):
        try:
            move = str(game.read(seat, said))
        except Unreadable as unreadable:
            fault = unreadable
            continue
        # Some games read what they cannot make out as an invalid move.
        if said == text and not _has_extras(text):
            return move
        if is_legal(game, seat, move):
            return move
        unsure = move
    if unsure is not None:
        return unsure
    for respelt in dict.fromkeys(_respelt(said)):
        if respelt != said and (found := attempt(game, seat, respelt)) and is_legal(game, seat, found):
            return found
    assert fault
    raise fault


def _has_extras(text: str) -> bool:
    return any(said != text for said in plainer(text))


def plainer(text: str) -> Iterator[str]:
    """The text, and then with less and less around it. A message of nothing but pleasantries is left as it came."""
    steps = [text, _SMILEY.sub(" ", _ROLE_MENTION.sub(" ", words.without_decorative_emoji(text)))]
    for _ in range(MOST_PLEASANTRIES):
        # Only at the ends: between two actions, "sorry" may take the first back.
        if found := _CLOSING.search(said := undecorated(steps[-1])):
            steps.append(said[: found.start()].rstrip(" \t\n,(/&"))
    for _ in range(MOST_PLEASANTRIES):
        if found := _OPENING.match(said := undecorated(steps[-1])):
            steps.append(said[found.end() :])
    yield from dict.fromkeys(steps) if undecorated(steps[-1]) else [text]


def _respelt(text: str) -> list[str]:
    return [words.with_digits(text), words.with_joined_cells(words.with_digits(text)), words.with_number_words(text)]


def _require_sure(game: AnyGame, seat: Seat, text: str, move: str) -> None:
    """Refuse a reading that rests on a question, a time stamp, a smiley or a list's number."""
    if talk.is_question(text) and not _opens_with_a_name(game, seat, text, move):
        raise Doubtful("This reads as a question, so it is not taken as a move.")
    if talk.is_remark(text):
        raise Doubtful("This may be a remark, and not a move.", move)
    if _NOT_ALL_IN.search(text) and _quietly(game, seat, _NOT_ALL_IN.sub(" ", text)) != move:
        raise Unreadable("“All” may be only small talk here, so it is not taken as a move.")
    for pattern, what in ((_TIME_STAMP, "a time"), (_SMILEY, "a smiley")):
        if (found := pattern.search(text)) and (plain := _quietly(game, seat, pattern.sub(" ", text))) != move:
            raise Doubtful(f"“{found[0]}” could be {what}, or part of the move.", plain or move)
    if (found := _SMILEY.search(text)) and (whole := attempt(game, seat, text)) not in (None, move):
        raise Doubtful(f"“{found[0]}” could be a smiley, or part of the move.", move)
    if numbers := [int(number) for _, number in _LIST_NUMBER.findall(text)]:
        whole = _quietly(game, seat, with_list_numbers(text))
        is_legal_too = whole is not None and is_legal(game, seat, whole)
        if whole not in (None, move) and (is_legal_too or numbers != list(range(1, len(numbers) + 1))):
            likely = whole if whole and is_legal_too and numbers != [1] else move
            raise Doubtful(f"“{numbers[0]}” could number a list, or be part of the move.", likely)


def _opens_with_a_name(game: AnyGame, seat: Seat, text: str, move: str) -> bool:
    """A piece may be called Will."""
    first = undecorated(text).split()[0].strip("*_,:").casefold()
    return first in move.casefold().split()


def _quietly(game: AnyGame, seat: Seat, text: str) -> str | None:
    try:
        return _with_least_left_out(game, seat, text)
    except Refusal:
        return None
