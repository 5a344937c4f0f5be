"""Reading a turn's move, and a battle's category."""

from __future__ import annotations

import re

from rules.cells import Cell
from rules.events import Ambiguous
from rules.games.social_stratego.army import Field, March
from rules.games.social_stratego.arrangement import titled
from rules.games.social_stratego.cast import Cast
from rules.games.social_stratego.words import Stray, cells_in, names_in
from rules.reading import Message, as_cell
from rules.seats import Seat
from rules.wording import listed

_FIGHTING = ("attack", "attacks", "attacking", "battle", "battles", "fight", "fights", "using", "use", "uses")
_MARCHING = (*_FIGHTING, "moves", "goes", "takes", "x", "×", "member", "your", "their", "enemy")
_DECLARING = (*_FIGHTING, "defend", "defends", "defending", "category", "name", "declare", "placement")
_CAPTURE = re.compile(r"(?<=[0-9])x(?=[a-z][0-9])")


def read_march(text: str, cast: Cast, field: Field, seat: Seat) -> March:
    """Two cells, or a piece's name and where it goes."""
    words, own = cast.piece_words, field.own(seat)
    text = _CAPTURE.sub(" ", words.plain(text))
    terms = words.terms(text, _MARCHING)
    cells, names = cells_in(terms), names_in(terms)
    faults = []
    if len(cells) == 1 and names:
        if names[0] not in own.values():
            words.refuse_any(terms, [f"You have lost {titled(names[0])}."], "move")
        cells.insert(0, next(cell for cell, name in own.items() if name == names[0]))
    elif len(cells) != 2:
        has = f"{len(cells)} ({listed(cells[:8])})" if cells else "none"
        words.refuse_any(terms, [f"A move is two cells, from and to, and this names {has}."])
    elif _target_comes_first(text):
        cells.reverse()
    march = March(*cells)
    if any(isinstance(term, Stray) and names_in(cast.category_words.terms(term.words)) for term in terms):
        faults.append("Send the move alone: a category is named once both pieces are revealed.")
    # A hidden target's name is never checked, or a refusal would answer a guess.
    target = field.pieces.get(march.end)
    known = (own.get(march.start), target.name_for(seat.view) if target and target.owner is not seat else None)
    if march.start in own and (wrong := [name for name in names if name not in known]):
        faults.append(f"{march.start} holds {titled(own[march.start])}, not {titled(wrong[0])}.")
    faults += field.faults(seat, march)
    words.refuse_any(terms, faults, "move")
    return march


def _target_comes_first(text: str) -> bool:
    """As in "attack b4 with b2" and "to b4 from b2"."""
    words = Message(text).words
    *_, first, second = (at for at, word in enumerate(words) if isinstance(as_cell(word), Cell))
    return not {"from", "with", "using"}.isdisjoint(words[first:second]) and "to" not in words[first:second]


def read_category(text: str, cast: Cast, fighter: str) -> str:
    """The player may name their own piece too."""
    if text in cast.categories:
        return text
    words = cast.category_words
    filler = (*_DECLARING, *Message(fighter).words)
    terms = words.terms(words.plain(text), filler) or words.terms(words.plain(text), _DECLARING, eager=True)
    names = list(dict.fromkeys(names_in(terms)))
    if len(names) > 1:
        raise Ambiguous(f"This names {listed(names)}, but it needs just one category.")
    asked = [f"Name a category, and nothing else: {listed(cast.categories, 'or')}."]
    words.refuse_any(terms, asked if cells_in(terms) or not names else [])
    return names[0]
