"""Reading the commands that change nothing on the table: dice, shuffles, and the host's own words and pictures."""

from __future__ import annotations

import re

from rules.events import Ambiguous, Unreadable
from rules.seats import SEATS, View
from rules.table.commands import Picture, Roll, Say, Shuffle
from rules.table.reading.words import LONGEST_SPEECH, SECRET_WORDS, LineReader, Word, Words, bare, trimmed
from rules.wording import listed

MOST_ITEMS = 100
MOST_DICE = 100
MOST_SIDES = 1000
MOST_PIPS = 10_000
"""Dice times sides, which is what a roll costs to work out."""

_DICE = re.compile(r"([0-9]{0,9}) ?d ?([0-9]{1,9})")


def say(reader: LineReader, words: Words) -> list[Say]:
    return [Say(reader.text(words, LONGEST_SPEECH), View.PUBLIC)]


def tell(reader: LineReader, words: Words) -> list[Say]:
    seat, rest = reader.leading_seat(words)
    if seat is None or not rest:
        raise Unreadable(f"Name {listed(SEATS, 'or')}, and then your words.")
    return [Say(reader.text(rest, LONGEST_SPEECH), seat.view)]


def picture(reader: LineReader, words: Words) -> list[Picture]:
    words, audience = _split_audience(reader, words)
    if not re.fullmatch("[0-9a-f]{64}", digest := reader.text(words, LONGEST_SPEECH)) or audience is View.HOST:
        raise Unreadable("Type it as a line of the match, with its file, for the room or for one player.")
    return [Picture(digest, audience)]


def roll(reader: LineReader, words: Words) -> list[Roll]:
    words, audience = _split_audience(reader, words)
    found = _DICE.fullmatch(" ".join(bare(trimmed(words))))
    if not found:
        raise Unreadable("Name the dice, as in 2d6 or d20.")
    dice, sides = int(found[1] or 1), int(found[2])
    if not (1 <= dice <= MOST_DICE and 2 <= sides <= MOST_SIDES and dice * sides <= MOST_PIPS):
        limits = f"1 to {MOST_DICE} dice of 2 to {MOST_SIDES:,} sides, which can total at most {MOST_PIPS:,}"
        raise Unreadable(f"Roll {limits}.")
    return [Roll(dice, sides, audience)]


def shuffle(reader: LineReader, words: Words) -> list[Shuffle]:
    words, audience = _split_audience(reader, words)
    groups: list[list[Word]] = [[]]
    for word in words:
        if word.bare in (",", "\n"):
            groups.append([])
        else:
            groups[-1].append(word)
    items = tuple(filter(None, map(reader.text, groups)))
    if not 2 <= len(items) <= MOST_ITEMS:
        raise Unreadable(f"Give 2 to {MOST_ITEMS} items with commas between them. This has {len(items)}.")
    return [Shuffle(items, audience)]


def _split_audience(reader: LineReader, words: Words) -> tuple[Words, View]:
    """The words before a closing "for Ana" or "for host", and whom that names."""
    for index in (index for index, word in enumerate(words) if word.bare == "for"):
        if bare(who := words[index + 1 :]) in (["host"], ["the", "host"]):
            return words[:index], View.HOST
        if seat := reader.seat(who):
            return words[:index], seat.view
    for index, word in enumerate(words):
        is_addressed = word.bare in ("to", "only") and _names_someone(reader, words, index)
        if is_addressed or word.bare in ("for", *SECRET_WORDS):
            ways = listed((f"for {who}" for who in (*SEATS, "host")), "or")
            advice = f"If “{word.text}” is part of an item, put that in quotes."
            raise Ambiguous(f"A private draw ends with {ways}. {advice}")
    return words, View.PUBLIC


def _names_someone(reader: LineReader, words: Words, index: int) -> bool:
    """Whether the list ends in the likes of "to Ana" or "Ana only", at this word."""
    who = words[index + 1 :] or words[index - 1 : index]
    return bool(who) and len(who[-1].bare) > 1 and (who[-1].bare == "host" or reader.seat(who) is not None)
