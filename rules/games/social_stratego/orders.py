"""Reading a turn's move, and a battle's category."""

from __future__ import annotations

import re
from collections.abc import Iterator

from rules.cells import Cell
from rules.events import Ambiguous
from rules.games.social_stratego.army import Battlefield, March
from rules.games.social_stratego.arrangement import titled
from rules.games.social_stratego.cast import Cast
from rules.games.social_stratego.headings import forward, heading_in
from rules.games.social_stratego.words import Stray, Term, cells_in, names_in
from rules.moves.message import Message
from rules.moves.tokens import undecorated
from rules.seats import Seat
from rules.wording import listed

Led = list[tuple[list[str], Term]]

FIGHTING = (
    "attack",
    "attacks",
    "attacking",
    "battle",
    "battles",
    "fight",
    "fights",
    "hit",
    "hits",
    "capture",
    "captures",
)
_USING = ("using", "use", "uses")
_AT_TARGET = (*FIGHTING, "takes", "x", "×", "your", "their", "enemy")
_AT_MOVER = (*_USING, "with", "my", "from")
_GOING = ("moves", "goes", "advance", "advances", "push", "send", "slide", "retreat", "retreats", "step", "steps")
MARCHING = (*_AT_TARGET, *_USING, *_GOING, "member", "guy", "unit", "by", "space", "spaces", "square", "squares")
_DECLARING = (*FIGHTING, *_USING, "defend", "defends", "defending", "category", "name", "declare", "placement", "game")
_CAPTURE = re.compile(r"(?<=[0-9])x(?=[a-z][0-9])")


def read_march(text: str, cast: Cast, field: Battlefield, seat: Seat) -> March:
    """Two cells, a piece's name and where it goes, or a piece with a direction and a distance."""
    if march := _by_heading(text, cast, field, seat):
        cast.piece_words.refuse_any([], field.faults(seat, march), "move")
        return march
    words, own = cast.piece_words, field.own(seat)
    led = list(words.led_terms(_CAPTURE.sub(" ", words.plain(text)), MARCHING))
    terms = [term for _, term in led]
    cells, (mover, targets) = cells_in(terms), mover_and_targets(led)
    if len(cells) == 1 and mover and not any("from" in lead for lead, term in led if isinstance(term, Cell)):
        if mover not in own.values():
            words.refuse_any(terms, [f"You have lost {titled(mover)}."], "move")
        cells.insert(0, next(cell for cell, name in own.items() if name == mover))
    elif len(cells) != 2:
        has = f"{len(cells)} ({listed(cells[:8])})" if cells else "none"
        words.refuse_any(terms, [f"A move is two cells, from and to, and this names {has}."])
    elif _target_comes_first(led):
        cells.reverse()
    march, faults = March(*cells), []
    if any(isinstance(term, Stray) and names_in(cast.category_words.terms(term.words)) for term in terms):
        faults.append("Send the move alone: a category is named once both pieces are revealed.")
    if march.start in own:
        faults += _misnamed(march, mover, targets, field, seat)
    words.refuse_any(terms, faults + field.faults(seat, march), "move")
    return march


def _by_heading(text: str, cast: Cast, field: Battlefield, seat: Seat) -> March | None:
    words = cast.piece_words
    heading = heading_in(words.plain(undecorated(text)), words, forward(field.terrain, seat))
    if not (heading and heading.distance and heading.is_sure):
        return None
    if not {"is", "have", "am", "im", "take", *_AT_TARGET}.isdisjoint(Message(heading.rest).words):
        return None
    terms = set(words.terms(heading.rest, MARCHING))
    starts = [cell for cell, name in field.own(seat).items() if terms and terms <= {cell, name}]
    end = starts[0].step(heading.way, heading.distance) if len(starts) == 1 else None
    return March(starts[0], end) if end and end in field.terrain.grid else None


def mover_and_targets(led: Led) -> tuple[str | None, list[str]]:
    """Both armies have the same names, so only the wording shows whose piece is meant."""
    mover, targets, attacking = None, [], False
    # "Take Ada to b4" moves her, but "take Ada on b4" attacks her.
    at_target = _AT_TARGET if any("to" in lead for lead, _ in led[1:]) else (*_AT_TARGET, "take", "taking")
    for lead, term in led:
        for word in lead:
            attacking = word in at_target or (attacking and word not in _AT_MOVER)
        if isinstance(term, str) and (attacking or mover or (lead[-1:] in (["to"], ["onto"]))):
            targets.append(term)
        elif isinstance(term, str):
            mover = term
    return mover, targets


def _target_comes_first(led: Led) -> bool:
    """As in "attack b4 with b2" and "to b4 from b2"."""
    first, second = (at for at, (_, term) in enumerate(led) if isinstance(term, Cell))
    between = {word for lead, _ in led[first + 1 : second + 1] for word in lead}
    return not between.isdisjoint(("from", "with", "using")) and "to" not in between


def _misnamed(march: March, mover: str | None, targets: list[str], field: Battlefield, seat: Seat) -> Iterator[str]:
    moving, met = field.pieces[march.start].name, field.pieces.get(march.end)
    if mover and mover != moving:
        yield f"{march.start} holds {titled(moving)}, not {titled(mover)}."
    # A hidden target's name is never checked, or a refusal would answer a guess.
    seen = met and met.name_for(seat.view)
    # In "attack: Ada b2 b4" the cells settle the move, and the one name may be the attacker's.
    if wrong := [name for name in targets if name != seen and (mover or name != moving)]:
        if met and not seen:
            yield f"The piece on {march.end} is face down, so leave its name out."
        else:
            yield f"{march.end} holds {titled(seen) if seen else 'no piece'}, not {titled(wrong[0])}."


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
