"""Reading a line of the host's commands. Whatever may be a slip that would make a secret public is refused."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from itertools import islice

from rules.events import Ambiguous, Refusal, Unreadable
from rules.games.freeform import board_reader, stock_reader
from rules.games.freeform.board_reader import SECRET_WORDS
from rules.games.freeform.layout import Layout
from rules.games.freeform.orders import (
    ALL,
    ANY,
    BOTH,
    Ask,
    Award,
    Order,
    Picture,
    Roll,
    RoundCommand,
    Say,
    Show,
    Shuffle,
    TurnCommand,
)
from rules.games.freeform.words import Phrases, SeatNamed, Word, Words, amount_in, bare, commands_in, trimmed
from rules.seats import SEATS, View
from rules.wording import listed

COMMANDS = {
    "/turn": "NAME|both|any [private]: say who is awaited. A private submission is held.",
    "/reveal": "NAME|both, a pile, or CELLS: show it to the room.",
    "/award": "NAME POINTS [REASON]: add points, or halves.",
    "/round": "[NAME]: the next round, or a name for it.",
    "/put": "CELLS [NAME] [LABEL] [colour=red] [shape=circle] [hidden|unseen]: a piece.",
    "/move": "FROM TO: move a piece, and capture any that is there.",
    "/hide": "CELLS [unseen]: only the owner and the host see the label, or the piece.",
    "/clear": "CELLS: empty them.",
    "/paint": "CELLS [COLOUR] [TEXT]: paint that stays under any piece; or none.",
    "/add": "COUNTER NUMBER, or PILE CARD, CARD: add them.",
    "/set": "COUNTER NUMBER: set it.",
    "/pay": "NUMBER|all COUNTER to COUNTER: move that much.",
    "/deal": "NUMBER|all PILE to PILE: move the first cards.",
    "/take": "CARD PILE [to PILE]: move that card.",
    "/mix": "PILE: shuffle it.",
    "/reset": "PILE|COUNTER: as it was in the setup.",
    "/roll": "2d6 [for NAME|host]: roll dice, in public or in private.",
    "/shuffle": "A, B, C [for NAME|host]: shuffle a list, in public or in private.",
    "/picture": "FILE [for NAME]: post a picture of your own.",
}
SPEECH = {"/say": "TEXT", "/tell": "NAME TEXT"}
"""The console's own commands, which may also share a line with the table's."""
MOST_TYPED = 40
MOST_ORDERS = 400
"""In one line, once its shortcuts are written out."""
DEEPEST_SHORTCUT = 8
MOST_ITEMS = 100
MOST_DICE = 100
MOST_SIDES = 1000
MOST_PIPS = 10_000
"""Dice times sides, which is what a roll costs to work out."""
LONGEST_SPEECH = 2000

_DICE = re.compile(r"([0-9]{0,9}) ?d ?([0-9]{1,9})")
_ASK = re.compile(r"(?:an? )?(text|cell|card|amount)s?(?: from (?:the )?(.+?)(?: (?:in)?to (?:the )?(.+))?)?")


def read_orders(
    line: str,
    seat_named: SeatNamed,
    layout: Layout,
    shortcuts: Mapping[str, str] | None = None,
    adds_one_card: bool = False,
) -> list[Order]:
    """Every command of the line, or one refusal with the faults of them all."""
    whole = Phrases(line, seat_named, layout, adds_one_card)
    commands = list(islice(_written_out(whole, shortcuts or {}, ()), MOST_ORDERS + 1))
    orders: list[Order] = []
    refusals = []
    for phrases, (name, *words) in commands:
        try:
            orders += _orders(phrases, name, words, shortcuts or {})
        except Refusal as refusal:
            refusals.append((name.text[:20], refusal))
    if max(len(commands), len(orders)) > MOST_ORDERS:
        raise Unreadable(f"With its shortcuts written out, a line holds at most {MOST_ORDERS} commands.", "lines")
    if refusals:
        faults = dict.fromkeys(f"{name}: {refusal.message}" for name, refusal in refusals[:MOST_TYPED])
        raise Refusal(refusals[0][1].kind, " ".join(faults), "lines")
    # Every face of every die is hashed, and again at each replay.
    if sum(order.dice * order.sides for order in orders if isinstance(order, Roll)) > MOST_PIPS:
        raise Unreadable(f"The dice of one line can total at most {MOST_PIPS:,}.", "lines")
    return orders


def require_few_commands(line: str) -> None:
    if (count := sum(1 for _ in commands_in(line))) > MOST_TYPED:
        raise Unreadable(f"A line holds at most {MOST_TYPED} commands, and this has {count}.", "lines")


def _written_out(
    phrases: Phrases, shortcuts: Mapping[str, str], within: Sequence[str]
) -> Iterator[tuple[Phrases, list[Word]]]:
    for words in commands_in(phrases.line):
        if (name := words[0].bare.removeprefix("/")) not in shortcuts:
            yield phrases, words
        elif trimmed(words[1:]):
            raise Unreadable(f"/{name} is a shortcut, and takes no words after it.", "lines")
        elif name in within:
            raise Unreadable(f"The shortcut /{name} calls itself.", "lines")
        elif len(within) >= DEEPEST_SHORTCUT:
            raise Unreadable(f"Shortcuts may call each other at most {DEEPEST_SHORTCUT} deep.", "lines")
        else:
            yield from _written_out(replace(phrases, line=shortcuts[name]), shortcuts, (*within, name))


def _orders(phrases: Phrases, name: Word, words: Words, shortcuts: Mapping[str, str]) -> Sequence[Order]:
    command, words = "/" + name.bare.removeprefix("/"), trimmed(words)
    known = {**COMMANDS, **SPEECH, **{f"/{name}": "" for name in shortcuts}}
    if command not in known:
        close = get_close_matches(command[:40], known, 1, 0.75)
        advice = f"Did you mean {close[0]}?" if close else "For a semicolon in a label, put the label in quotes."
        raise Unreadable(f"Only the table's own commands can share a line, and /help lists them. {advice}")
    if stray := next((word for word in words if word.bare in known), None):
        raise Unreadable(f"Put a semicolon before {stray.text}.")
    if not words and command != "/round":
        raise Unreadable(f"Write {command} {known[command]}")
    if command == "/shuffle":
        return [_shuffle(phrases, words)]
    if any(word.bare == "\n" for word in words):
        raise Unreadable("It runs over a line break. Begin each line with a command.")
    verb = command[1:]
    if verb in ("reveal", "hide") and (found := phrases.leading_places(words)) and not found[1]:
        return stock_reader.tended(phrases, verb, words)
    if verb == "reveal" and (shown := _show(phrases, words)):
        return [shown]
    if verb in stock_reader.VERBS:
        return stock_reader.read(phrases, verb, words)
    if verb in board_reader.VERBS:
        return [board_reader.read(phrases, verb, words)]
    return [_READERS[verb](phrases, words)]


def _show(phrases: Phrases, words: Words) -> Show | None:
    if bare(words) in ([BOTH], [ALL], [BOTH, ALL]):
        return Show(SEATS, words[-1].bare == ALL)
    if board_reader.names_a_cell(words):
        return None
    shows_all = words[-1].bare == ALL
    seat = phrases.seat(words[:-1] if shows_all else words)
    if seat is None and phrases.layout.stocks:
        raise phrases.no_such_place(words, None)
    return Show((seat,), shows_all) if seat else None


def _turn(phrases: Phrases, words: Words) -> TurnCommand:
    seat, rest = (None, words[1:]) if words[0].bare in (BOTH, ANY) else phrases.leading_seat(words)
    if len(rest) == len(words):
        raise Unreadable(f"“{phrases.typed(words)[:40]}” is no one player. Write {listed((*SEATS, BOTH, ANY), 'or')}.")
    more = [word for word in bare(rest) if word not in (",", "in")]
    ways = {word: word != "open" for word in more if word in ("open", "private", "privately")}
    asked = " ".join(word for word in more if word not in ways)
    if len(set(ways.values())) > 1 or (asked and not _ASK.fullmatch(asked)) or any(word.quoted for word in rest):
        raise Ambiguous("After the name, write private or open, and then if you wish what is to be submitted.")
    ask = read_ask(asked, phrases.layout) if asked else None
    return TurnCommand(seat or ("both" if words[0].bare == BOTH else "any"), next(iter(ways.values()), None), ask)


def read_ask(text: str, layout: Layout) -> Ask:
    found = _ASK.fullmatch(" ".join(text.lower().split()))
    if not found or bool(found[2]) != (found[1] in ("card", "amount")):
        raise Unreadable("Write text, cell, card from PILE or amount from COUNTER; the last two may add to PLACE.")
    if found[1] == "cell" and not layout.boards:
        raise Unreadable("A cell needs a board, and this table has none.")
    for name in filter(None, found.groups()[1:]):
        if name not in layout.stocks or layout.stocks[name].is_pile != (found[1] == "card"):
            raise Unreadable(f"There is no {'pile' if found[1] == 'card' else 'counter'} called “{name[:40]}”.")
    if found[2] and found[2] == found[3]:
        raise Unreadable(f"It cannot go from {found[2]} to {found[3]}.")
    return Ask(found[1], found[2] or "", found[3] or "")  # type: ignore[arg-type]


def _round(phrases: Phrases, words: Words) -> RoundCommand:
    name = phrases.text(words)
    return RoundCommand(f"Round {name}" if name.isdigit() else name)


def _award(phrases: Phrases, words: Words) -> Award:
    for at, word in enumerate(words):
        if (seat := phrases.seat(words[:at])) and (points := amount_in(word)) is not None:
            return Award(seat, points, phrases.text(words[at + 1 :], LONGEST_SPEECH).removeprefix("-- "))
    raise Unreadable("Name the player and then the points, as a whole number or a half, such as 2 or 1.5.")


def _say(phrases: Phrases, words: Words) -> Say:
    return Say(phrases.text(words, LONGEST_SPEECH), View.PUBLIC)


def _tell(phrases: Phrases, words: Words) -> Say:
    seat, rest = phrases.leading_seat(words)
    if seat is None or not rest:
        raise Unreadable(f"Name {listed(SEATS, 'or')}, and then your words.")
    return Say(phrases.text(rest, LONGEST_SPEECH), seat.view)


def _picture(phrases: Phrases, words: Words) -> Picture:
    words, audience = _audience(phrases, words)
    if not re.fullmatch("[0-9a-f]{64}", digest := phrases.text(words, LONGEST_SPEECH)) or audience is View.HOST:
        raise Unreadable("Type it as a line of the match, with its file, for the room or for one player.")
    return Picture(digest, audience)


def _audience(phrases: Phrases, words: Words) -> tuple[Words, View]:
    """What is to be drawn, and for whom."""
    for index in (index for index, word in enumerate(words) if word.bare == "for"):
        if bare(who := words[index + 1 :]) in (["host"], ["the", "host"]):
            return words[:index], View.HOST
        if seat := phrases.seat(who):
            return words[:index], seat.view
    for index, word in enumerate(words):
        if word.bare in ("for", *SECRET_WORDS) or (word.bare in ("to", "only") and _is_told(phrases, words, index)):
            ways = listed((f"for {who}" for who in (*SEATS, "host")), "or")
            advice = f"If “{word.text}” is part of an item, put that in quotes."
            raise Ambiguous(f"A private draw ends with {ways}. {advice}")
    return words, View.PUBLIC


def _is_told(phrases: Phrases, words: Words, index: int) -> bool:
    """Whether the list ends in the likes of "to Ana" or "Ana only", at this word."""
    who = words[index + 1 :] or words[index - 1 : index]
    return bool(who) and len(who[-1].bare) > 1 and (who[-1].bare == "host" or phrases.seat(who) is not None)


def _roll(phrases: Phrases, words: Words) -> Roll:
    words, audience = _audience(phrases, words)
    found = _DICE.fullmatch(" ".join(bare(trimmed(words))))
    if not found:
        raise Unreadable("Name the dice, as in 2d6 or d20.")
    dice, sides = int(found[1] or 1), int(found[2])
    if not (1 <= dice <= MOST_DICE and 2 <= sides <= MOST_SIDES and dice * sides <= MOST_PIPS):
        limits = f"1 to {MOST_DICE} dice of 2 to {MOST_SIDES:,} sides, which can total at most {MOST_PIPS:,}"
        raise Unreadable(f"Roll {limits}.")
    return Roll(dice, sides, audience)


def _shuffle(phrases: Phrases, words: Words) -> Shuffle:
    words, audience = _audience(phrases, words)
    groups: list[list[Word]] = [[]]
    for word in words:
        if word.bare in (",", "\n"):
            groups.append([])
        else:
            groups[-1].append(word)
    items = tuple(filter(None, map(phrases.text, groups)))
    if not 2 <= len(items) <= MOST_ITEMS:
        raise Unreadable(f"Give 2 to {MOST_ITEMS} items with commas between them. This has {len(items)}.")
    return Shuffle(items, audience)


_READERS: dict[str, Callable[[Phrases, Words], Order]] = {
    "turn": _turn, "round": _round, "award": _award, "roll": _roll, "picture": _picture, "say": _say, "tell": _tell,
}  # fmt: skip
