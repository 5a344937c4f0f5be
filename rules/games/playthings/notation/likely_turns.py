"""The turn that loose words could mean, such as “pawn forward two, bishop takes the rook”. The host confirms it.

The words are cut into one order for each action, and each order picks the one legal action of which all of it is true.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from rules.games.playthings.cards.kinds import FLOW, HOME_ROW, RALLY, Deck
from rules.games.playthings.notation.card_names import any_of, card_names, without_plurals
from rules.games.playthings.rules.actions import PASS, USE_RALLY, Action, PieceMove, Summon, Turn, Use
from rules.games.playthings.rules.turn import TurnAttempt
from rules.games.playthings.rules.working_board import WorkingBoard
from rules.games.playthings.setup.editions import REWIND
from rules.moves import talk
from rules.moves.finder import Vocabulary, only_survivor, with_synonyms
from rules.moves.matching import key_of
from rules.moves.places import DIRECTION_SYNONYMS, TO, step_words
from rules.moves.shapes import Synonyms, Words
from rules.moves.spelling import with_digits, with_joined_cells
from rules.moves.tokens import as_cell
from rules.seats import DMO

MOST_UNKNOWN_WORDS = 2
_WAYS = ("up", "down", "forward", "back", "diagonal")
_DIRECTIONS = (*_WAYS, "left", "right", *(way + side for way in _WAYS for side in ("left", "right")))
_VERBS = ("summon", "move", "place")
_LINKS = ("and", "with", "for", "from", TO)
_RALLY_ITEM = "userally"
TURN_WORDS = (*_VERBS, *_DIRECTIONS, "takes", "score", "pay", PASS, REWIND, _RALLY_ITEM)
_COLUMNS = tuple(f"column{letter}" for letter in "abcdefgh")

_NO_ORDER = re.compile(r"\b(?:is|are|or|not|no|dont|cant|wont|never|instead|unless|later)\b")
_AT_THE_END = r"(?=\W*$|[,;\n]| and| then)"
_SYNONYMS: Synonyms = {
    r"^(?:(?:i|ill|im|just|do|doing|got|have) )*(?:nothing|no (?:moves?|actions?)|end (?:my )?turn)": PASS,
    r"a second(?= \w+ (?:on|at|to|\w\d))": "",
    "skip|skipping|passing": PASS,
    rf"(?:us|play|activat|pop)\w* (?:my |the )?rally{_AT_THE_END}|rally item|^rally(?=\W*$)": _RALLY_ITEM,
    r"cash(?:es|ing)?(?: it)? (?:in|out)|for (?:the|a|[1-9]) (?:points?|pts?)|scor(?:es|ing)": "score",
    rf"remov(?:e|ing)(?: it)?{_AT_THE_END}": "score",
    r"summon(?:s|ing)|deploy\w*|spawn\w*|bring (?:out|in)": "summon",
    r"(?:put|putting|play|playing|placing|drop|dropping)(?:((?: \w+){0,2}) down)?": r"place\1",
    r"mov(?:es|ing)|slides?|jumps?|hops?|grows?|take(?= my)": "move",
    r"push(?:es|ing)?|advancing|fwd": "forward",
    r"pay(?:s|ing|ment)|paid|(?:discard|spend|burn|toss|ditch|dump)(?:s|ed|ing)?|sac(?:rific\w+)?|use|using": "pay",
    r"tak(?:e|ing)|captur\w+|(?:kill|eat|attack)(?:s|ing)?|(?:swap|switch)\w* with|[x×]": "takes",
    r"(?:swap|switch)\w*((?: \w+){1,4}) with": r"\1 takes",
    r"a(?= (?:space|square|step))|once": "1",
    "twice": "2",
    **DIRECTION_SYNONYMS,
    r"then|[&+]": "and",
}


@dataclass
class _Order:
    terms: list[str] = field(default_factory=list)
    pay: list[str] | None = None

    @property
    def cells(self) -> list[str]:
        return [term for term in self.terms if as_cell(term)]

    @property
    def is_aimed(self) -> bool:
        """Whether it says where something goes."""
        return bool(self.cells or {*_DIRECTIONS, "takes", _RALLY_ITEM} & set(self.terms))


def likely_turns(text: str, deck: Deck, attempt: Callable[[Sequence[Action]], TurnAttempt]) -> list[str]:
    """The legal turn that does all that the words say. If any part fits no action, or several, there is none."""
    cards = {key_of(name): name for name in (*deck.kinds, RALLY)}
    terms = _terms(text, deck, attempt(()).held)
    said = set(terms) - {*_LINKS, *_VERBS, "pay"}
    if said in ({PASS}, {REWIND}, {_RALLY_ITEM}):
        return [PASS if PASS in said else str(Use(REWIND) if REWIND in said else USE_RALLY)]
    actions: list[Action] = []
    for order in _orders(terms, deck, cards):
        action = USE_RALLY if _RALLY_ITEM in order.terms else _action(order, attempt(actions), cards)
        if action is None:
            return []
        actions.append(action)
    return [str(Turn(tuple(actions)))] if actions else []


def _terms(text: str, deck: Deck, held: Sequence[str]) -> list[str]:
    """With “and” for each comma. None at all if the words deny something, or are mostly about something else."""
    names = (*deck.kinds, RALLY)
    # "Pawns on a1 and b1" gets its second pawn from the second cell.
    text = re.sub(rf"\b(?:(?:two|2|both) )?({any_of(names)})s(?= (?:on |at |to )?[a-h][1-8])", r"\1", text)
    text = re.sub(rf"\b([b-h])[ -](?={any_of(names)})", r"column\1 ", text)
    text = with_synonyms(without_plurals(with_joined_cells(text), names, held), _SYNONYMS)
    if _NO_ORDER.search(text) or talk.is_remark(text):
        return []
    words = Words((*TURN_WORDS, *_LINKS, *_COLUMNS), {"discard": "pay"})
    vocabulary = Vocabulary(
        [card_names(names), words], ("space", "spaces", "square", "squares", "step", "steps", "card")
    )
    found = [vocabulary.parts_in(with_digits(clause)) for clause in re.split(r"[,;\n]|\.(?=\s)", text)]
    if any(set(terms) - set(_LINKS) and len(unknown) > MOST_UNKNOWN_WORDS for terms, unknown in found):
        return []
    return [term for terms, _ in found for term in (*terms, "and")]


def _orders(terms: Sequence[str], deck: Deck, cards: dict[str, str]) -> list[_Order]:
    """A phrase that is only a payment, a "score" or one more cell belongs to the order before it."""
    orders: list[_Order] = []
    for phrase in _phrases(list(terms), cards):
        last = orders[-1] if orders else None
        said = [term for term in phrase.terms if term not in _LINKS]
        summoned = [term for term in last.terms if term in cards] if last and len(last.cells) == 1 else []
        if not said and phrase.pay is None:
            continue
        if last and summoned and said == phrase.cells[:1] != [] and TO not in phrase.terms:
            kind = deck.kinds.get(cards[summoned[0]])
            if not (kind and FLOW in kind.traits):
                orders.append(_Order(["summon", summoned[0], *said], phrase.pay))
                continue
        elif not last or (last.terms and (phrase.is_aimed or not set(said) <= {"score", *last.terms} - set(_VERBS))):
            orders.append(phrase)
            continue
        last.terms += [term for term in phrase.terms if term not in last.terms]
        last.pay = last.pay if phrase.pay is None else [*(last.pay or ()), *phrase.pay]
    return orders


def _phrases(terms: list[str], cards: dict[str, str]) -> Iterator[_Order]:
    phrase = _Order()
    while terms:
        term = terms.pop(0)
        is_paying = term == "pay" or (term == "with" and phrase.cells and "takes" not in phrase.terms)
        pay = _take_payment(terms, cards) if is_paying else []
        buys = terms[:1] == ["for"] or (terms[:1] == [TO] and terms[1:2] != ["score"])
        is_next_piece = (
            term in cards and phrase.terms[-1:] not in (["takes"], ["with"]) and any(map(as_cell, terms[:2]))
        )
        is_third_cell = as_cell(term) and len(phrase.cells) == 2
        begins = term in _VERBS or (pay and buys) or (is_next_piece and phrase.cells) or is_third_cell
        if term == "and" or (begins and phrase.is_aimed):
            yield phrase
            phrase = _Order()
        if pay:
            phrase.pay = [*(phrase.pay or ()), *pay]
        elif term not in ("and", "pay"):
            phrase.terms.append(term)
    yield phrase


def _take_payment(terms: list[str], cards: dict[str, str]) -> list[str]:
    """Take the cards with which the terms begin, but for a last one that goes somewhere, and so is no payment."""
    end = next((at for at, term in enumerate(terms) if term not in (*cards, "and", "with", "pay")), len(terms))
    places = [at for at in range(end) if terms[at] in cards]
    after = [term for term in terms[end : end + 2] if term not in (TO, "from")][:1]
    if places[-1:] == [end - 1] and after and (as_cell(after[0]) or after[0] in (*_DIRECTIONS, "takes")):
        places.pop()
    pay = [cards[terms[at]] for at in places]
    del terms[: places[-1] + 1 if places else 0]
    return pay


def _action(order: _Order, attempt: TurnAttempt, cards: dict[str, str]) -> Action | None:
    terms = list(_with_roles(order, cards))
    options = (action for action in attempt.options() if not isinstance(action, Use))
    candidates = [(action, *_described(action, attempt.field)) for action in options]
    # To name a piece is not yet to move it, and a piece on the Line of Defence scores only if it is told to.
    if not (
        {*_DIRECTIONS, "takes", "score"} & set(terms) or any(term.startswith(TO) or term.isdigit() for term in terms)
    ):
        candidates = [
            each for each in candidates if isinstance(each[0], Summon) or str(each[0].target).lower() in terms
        ]
    candidates = [each for each in candidates if "score" in terms or not getattr(each[0], "scores", False)]
    action = (
        only_survivor(terms, candidates) if order.is_aimed or "score" in terms or any(map(str.isdigit, terms)) else None
    )
    return action and action._replace(pay=None if order.pay is None else tuple(order.pay))


def _with_roles(order: _Order, cards: dict[str, str]) -> Iterator[str]:
    """Each cell as where the piece comes from or goes to, if the words say, and a victim's name with its verb."""
    role, is_in_turn = "", len(order.cells) == 2 and not {"from", "with", "takes"} & set(order.terms)
    for term in order.terms:
        if as_cell(term) and is_in_turn:
            yield f"{'from' if term == order.cells[0] else TO}{term}"
        elif as_cell(term):
            yield {"takes": TO, TO: TO, "from": "from"}.get(role, "") + term
        elif term in cards and role == "takes":
            yield f"takes{term}"
        elif term not in _LINKS:
            yield term
        role = term if term in (*_LINKS, "takes") else "" if as_cell(term) else role


def _described(action: Summon | PieceMove, board: WorkingBoard) -> tuple[list[str], list[str]]:
    """The terms that say this action, and those that are only true of it. So "pawn to b2" is sooner a move."""
    if isinstance(action, Summon):
        cells = [str(cell).lower() for cell in action.cells]
        return [key_of(action.name), *cells, "summon", "place"], [way + cell for way in (TO, "from") for cell in cells]
    source, target = str(action.source).lower(), str(action.target).lower()
    forward, met = 1 if board.seat is DMO else -1, board.units.get(action.target)
    # Row 1 is at the bottom of the picture, so rows run the other way.
    start, end = (cell._replace(row=-cell.row) for cell in (action.source, action.target))
    ways = step_words(start, end, -forward)[:-1]
    true = [source, target, "place", f"column{source[0]}", *ways]
    true += ["takes", f"takes{key_of(met.card.name)}"] if met and met.owner is not board.seat else []
    true += ["score"] if action.scores or action.target.row == HOME_ROW[board.seat.other] else []
    return [key_of(board.units[action.source].card.name), "move", f"from{source}", TO + target], true
