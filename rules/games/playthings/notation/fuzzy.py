"""The turns that loose words could mean, such as “pawn forward two, bishop takes the rook”. The host confirms one."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from difflib import get_close_matches

from rules.cells import Cell
from rules.events import Refusal
from rules.games.playthings.cards.kinds import FLOW, HOME_ROW, LINE_OF_DEFENCE, Deck
from rules.games.playthings.cards.patterns import BOARD
from rules.games.playthings.notation.reader import (
    ACTION_WORDS,
    NUMBERS,
    Words,
    cells_of,
    payment_apart,
    read_payment,
    with_leading_payments_whole,
    words_of,
)
from rules.games.playthings.rules.actions import PASS, USE_RALLY, Action, PieceMove, Summon, Turn, Use
from rules.games.playthings.rules.turn import TurnAttempt
from rules.games.playthings.rules.working_board import WorkingBoard
from rules.games.playthings.setup.editions import RALLY_ITEM, REWIND
from rules.moves.spelling import SMALL_WORDS, with_joined_cells
from rules.moves.tokens import as_cell
from rules.seats import DMO

MOST_STRANGERS = 2
MOST_READINGS = 8

_FORWARD = ("forward", "forwards", "fwd", "ahead")
_BACK = ("back", "backward", "backwards")
_SIDEWAYS = {"left": -1, "right": 1}
_DIAGONAL = ("diagonal", "diagonally")
_DIRECTIONS = frozenset((*_FORWARD, *_BACK, *_SIDEWAYS, *_DIAGONAL, "up", "down"))
_PLACING = frozenset(("play", "put", "place", "drop", "on", "at", "in"))
_COLUMNS = "bcdefgh"
"""Without “a”, which is an article."""
_HARMLESS = frozenset(("space", "spaces", "square", "squares", "step", "steps", "over", "out", "other", "that", "use"))
_NO_ORDER = re.compile(r"\b(?:is|are|was|were|if|or|not|no|dont|cant|wont|never|maybe|would|instead|unless|later)\b")
_DOING_NOTHING = re.compile(r"(?:(?:i|ill|im|just|do|doing) )*(?:nothing|no (?:moves?|actions?))(?: this turn)?\W*")

TURN_WORDS = frozenset((*ACTION_WORDS, *_DIRECTIONS, RALLY_ITEM, REWIND, "point", "points", "cash", "move"))


def loose_turns(text: str, deck: Deck, attempt: Callable[[Sequence[Action]], TurnAttempt]) -> list[str]:
    """Each legal turn that does all that the words say. If any part fits nothing, there is none."""
    if _DOING_NOTHING.fullmatch(text):
        return [PASS]
    if _NO_ORDER.search(text):
        return []
    words = mended(words_of(re.sub(r"[;\n]", ",", with_joined_cells(text)), deck), deck)
    if REWIND in words:
        asks = {"use", "pay", "play", "lets", "time"} & set(words) and not cells_of(words)
        return [str(Use(REWIND))] if asks else []
    turns: list[tuple[Action, ...]] = [()]
    for order in _orders(words, deck):
        longer: list[tuple[Action, ...]] = []
        for turn in turns:
            for rank in _meanings(order, deck, attempt(turn).field):
                if legal := [(*turn, action) for action in rank if not attempt((*turn, action)).faults]:
                    longer += legal
                    break
        if not 0 < len(longer) <= MOST_READINGS:
            return []
        turns = longer
    return [str(Turn(turn)) for turn in turns if turn]


def mended(words: Words, deck: Deck) -> Words:
    """With each shortened or misspelt card or keyword in full."""
    keys = {name: key for key, name in deck.names.meanings.items()}
    known = [*keys.values(), "summon", "score", "takes", "forward", "discard", REWIND]

    def mend(word: str) -> str:
        if len(word) < 3 or not word.isalpha() or word in SMALL_WORDS or word in TURN_WORDS or word in _HARMLESS:
            return word
        if len(fitting := list(deck.names.fitting(word))) == 1:
            return keys[fitting[0]]
        close = get_close_matches(word, [each for each in known if each[0] == word[0]], 2, 0.75)
        return words_of(close[0], deck)[0] if len(close) == 1 and len(word) > 3 else word

    return [mend(word) for word in words]


def _names(words: Words, deck: Deck) -> list[str]:
    return [deck.names.meanings[word] for word in words if word in deck.names.meanings]


def _aims(words: Words, deck: Deck) -> bool:
    """Whether the words say where something goes."""
    if "pay" in words and not cells_of(words):
        words = words[: words.index("pay")]
    said = set(words)
    is_told = {"takes", "swap", "score"} & said or ("move" in said and NUMBERS.keys() & said)
    return bool(cells_of(words) or _DIRECTIONS & said or (is_told and _names(words, deck)))


def _phrases(words: Words, deck: Deck) -> Iterator[Words]:
    phrase: Words = []
    for at, word in enumerate(words):
        is_whole = bool(cells_of(phrase[-1:]) and _names(phrase, deck))
        starts = word in ("summon", "move") or (word in deck.names.meanings and is_whole and cells_of(words[at:][:3]))
        if word in ("and", "then") or (starts and _aims(phrase, deck)):
            yield phrase
            phrase = []
        if word not in ("and", "then"):
            phrase.append(word)
    yield phrase


def _orders(words: Words, deck: Deck) -> list[Words]:
    """The words of each action. Only a phrase with nothing of a turn in it is left out."""
    orders: list[Words] = []
    for phrase in _phrases(with_leading_payments_whole(_with_purchases(words, deck)), deck):
        last, names = orders[-1] if orders else [], _names(phrase, deck)
        if not (names or cells_of(phrase) or any(word in TURN_WORDS or word in NUMBERS for word in phrase)):
            continue
        said = [word for word in phrase if word not in SMALL_WORDS]
        summoned = _names(last, deck)[:1] if len(cells_of(last)) == 1 and "move" not in last else []
        if summoned and len(said) == len(cells_of(phrase)) == 1:
            if FLOW in deck.kinds[summoned[0]].traits:
                last += said
            else:
                orders.append(["summon", next(word for word in last if word in deck.names.meanings), *said])
        elif last and "score" in phrase and not cells_of(phrase) and set(names) <= set(_names(last, deck)):
            last.append("score")
        elif (
            last
            and not _aims(phrase, deck)
            and {"pay", "with"} & {*last, *phrase}
            and not {"summon", "move"} & set(phrase)
        ):
            last += phrase
        else:
            orders.append(phrase)
    return orders


def _with_purchases(words: Words, deck: Deck) -> Words:
    """“discard a pawn for a rook” as “discard a pawn to summon a rook”."""
    said, is_paying = list[str](), False
    for at, word in enumerate(words):
        is_paying = word == "pay" or (is_paying and not as_cell(word))
        buys = is_paying and word in ("for", "play", "place", "put") and _names(words[at:][:3], deck)
        said += ["to", "summon"] if buys else [word]
    return said


def _meanings(order: Words, deck: Deck, field: WorkingBoard) -> list[list[Action]]:
    """What one action could be, in ranks: a later one counts only if nothing in an earlier one is legal."""
    if RALLY_ITEM in order and not cells_of(order) and not _names(order, deck):
        return [[USE_RALLY]] if field.piles[field.seat].has_rally_item else []
    if {"put", "place", "summon"} & set(order) and cells_of(order) and not NUMBERS.keys() & set(order):
        # To put a piece down is no direction.
        order = [word for word in order if word != "down"]
    words, paying = payment_apart(order, "takes" not in order and "swap" not in order and "score" not in order)
    try:
        pay = read_payment(paying, deck)
    except Refusal:
        return []
    said, names, cells = set(words), _names(words, deck), cells_of(words)
    strangers = said - SMALL_WORDS - TURN_WORDS - _HARMLESS - set(NUMBERS) - set(deck.names.meanings)
    if len(strangers) - len(set(cells)) > MOST_STRANGERS or len(cells) > 2 or not _aims(words, deck):
        return []
    only_moves = said & {"move", "takes", "swap", "score", "from", *_DIRECTIONS}
    summons: list[Action] = []
    if len(names) == 1 and cells and ("summon" in said or not only_moves):
        summons = [Summon(names[0], tuple(sorted(cells)), pay)]
    if "summon" in said:
        return [summons]
    moves: list[Action] = [move._replace(pay=pay) for move in _moves(words, deck, field)]
    return [moves, summons] if "to" in said else [summons, moves] if said & _PLACING else [summons + moves]


def _moves(words: Words, deck: Deck, field: WorkingBoard) -> Iterator[PieceMove]:
    said, cells = set(words), cells_of(words)
    mover, victim = _sides(words)
    names, victims = _names(mover, deck), _names(victim, deck)
    if len(names) > 1 or len(victims) > 1 or not (names or victim or len(cells) == 2 or said & _DIRECTIONS):
        return
    if "from" in words and len(cells_of(words[: words.index("from")])) == 1:
        cells.reverse()
    elif victim:
        cells = cells_of(mover) + cells_of(victim)
    # One cell is where the piece stands if something else says where it goes.
    own = field.units.get(cells[0]) if len(cells) == 1 else None
    is_source = own and own.owner is field.seat and (victim or said & {"score", *_DIRECTIONS, *NUMBERS})
    sources, targets = (cells[:1], cells[1:]) if is_source or len(cells) == 2 else ([], cells)
    columns = [ord(word) - ord("a") for word in mover if len(word) == 1 and word in _COLUMNS]
    enemy = field.seat.other
    for source, (owner, card, other_half) in field.units.items():
        if owner is enemy or names not in ([], [card.name]):
            continue
        if sources not in ([], [source]) or columns not in ([], [source.col]):
            continue
        reach = [source.step(at) for at in card.reach(owner, not field.points.leader()).marks]
        for target in targets or ((other_half or source).neighbours() if FLOW in card.traits else reach):
            met = field.units.get(target)
            if victim and not (met and met.owner is enemy and victims in ([], [met.card.name])):
                continue
            if "score" in said and target.row not in (HOME_ROW[enemy], LINE_OF_DEFENCE[enemy]):
                continue
            if target in BOARD and _goes_as_told(words, source, target, 1 if owner is DMO else -1):
                yield PieceMove(source, target, "score" in said and target.row != HOME_ROW[enemy])


def _sides(words: Words) -> tuple[Words, Words]:
    """The words about the mover, and from the verb on those about what it takes."""
    verb = next((at for at, word in enumerate(words) if word in ("takes", "swap")), None)
    if verb is None or (not verb and "to" in words and "with" not in words):
        return words, []
    before, after = words[:verb], words[verb:]
    if "with" in after[2:]:
        first, second = after[: after.index("with", 2)], after[after.index("with", 2) :]
        return (before + first, second) if words[verb] == "swap" else (before + second, first)
    return before, after


def _goes_as_told(words: Words, source: Cell, target: Cell, facing: int) -> bool:
    said, across, along = set(words), target.col - source.col, target.row - source.row
    distances = {NUMBERS[word] for word in said if word in NUMBERS}
    if distances and distances != {abs(across), abs(along)} - {0}:
        return False
    if not said & _DIRECTIONS:
        return not distances or bool(cells_of(words)[1:]) or along * facing > 0
    # On the cards forward is up, so the EC's “up” may be either way.
    ways = {"up": {1, facing}, "down": {-1}} | {w: {facing} for w in _FORWARD} | {w: {-facing} for w in _BACK}
    rows = [signs for word, signs in ways.items() if word in said]
    columns = [{sign} for word, sign in _SIDEWAYS.items() if word in said]
    is_free = target in cells_of(words) or bool(said & {"takes", *_DIAGONAL})
    if said & set(_DIAGONAL) and abs(across) != abs(along):
        return False
    return all(
        all((offset > 0) - (offset < 0) in signs for signs in told) if told else is_free or not offset
        for offset, told in ((along, rows), (across, columns))
    )
