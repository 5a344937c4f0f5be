"""What loose words could mean. Of the enemy's pieces, only what this player sees is used."""

from __future__ import annotations

import re
from difflib import get_close_matches

from rules.games.social_stratego.army import REACH, Battlefield, March
from rules.games.social_stratego.cast import Cast
from rules.games.social_stratego.headings import HEADING_WORDS, forward, heading_in
from rules.games.social_stratego.orders import FIGHTING, MARCHING, mover_and_targets
from rules.games.social_stratego.words import Stray, Vocabulary, cells_in, names_in, spoken
from rules.moves.message import Message
from rules.moves.spelling import SMALL_WORDS, with_number_words
from rules.seats import Seat

MOST_STRANGERS = 2
_REMARK = re.compile(r"\b(?:is|are|was|were|if|or|not|dont|cant|maybe|would)\b")
_ATTACKING = frozenset((*FIGHTING, "take", "takes"))


def loose_marches(text: str, cast: Cast, field: Battlefield, seat: Seat) -> list[str]:
    """The moves that fit a piece with a direction, an attack without both its cells, or only where a move ends."""
    words, own = cast.piece_words, field.own(seat)
    plain = re.sub(r"[a-z]{4,}", lambda found: _mended(found[0], words), words.plain(text))
    heading = heading_in(plain, words, forward(field.terrain, seat))
    led = list(words.led_terms(heading.rest if heading else plain, MARCHING))
    terms, said, (mover, targets) = [term for _, term in led], set(Message(plain).words), mover_and_targets(led)
    strays = [term.words for term in terms if isinstance(term, Stray)]
    if _REMARK.search(plain) or len(strays) > MOST_STRANGERS or any(stray.isdigit() for stray in strays):
        return []
    cells, names, attacks = cells_in(terms), names_in(terms), bool(said & _ATTACKING)
    if not (heading or attacks or {"move", "to"} <= said) or not (cells or names):
        return []

    def fits(march: March) -> bool:
        met = field.pieces.get(march.end)
        if heading:
            distances = [heading.distance] if heading.distance else REACH
            if march.end not in [march.start.step(heading.way, far) for far in distances]:
                return False
        elif not attacks and cells != [march.end]:
            return False
        is_named = mover in (None, own[march.start]) and set(targets) <= {met and met.name_for(seat.view)}
        return is_named and set(cells) <= {march.start, march.end} and bool(met or not attacks)

    return [str(march) for march in field.marches(seat) if fits(march)]


def _mended(word: str, words: Vocabulary) -> str:
    is_unknown = word not in HEADING_WORDS and words.terms(word, MARCHING) == [Stray(word)]
    close = get_close_matches(word, (*HEADING_WORDS, *FIGHTING), 1, 0.8) if is_unknown else []
    return close[0] if close and close[0][0] == word[0] and abs(len(close[0]) - len(word)) < 2 else word


def loose_categories(text: str, cast: Cast) -> list[str]:
    """The categories that a run of the words nearly spells."""
    names = {spoken(name): name for name in cast.categories}
    signed = re.sub(r"(?<!\w)[-−](?=\d)", "minus ", text)
    words = Message(with_number_words(re.sub(r"(?<=[a-z]{2})(?=\d)", " ", signed))).words
    if _REMARK.search(text) or sum(word not in SMALL_WORDS for word in words) > 3 + MOST_STRANGERS:
        return []
    runs = {"".join(words[at : at + size]) for size in (1, 2, 3) for at in range(len(words))}
    return sorted({names[close] for run in runs for close in get_close_matches(run, names, 2, 0.85)})


def mended_arrangement(text: str, cast: Cast) -> str:
    """The text with each misspelt name put right."""
    words = cast.piece_words
    plain = words.plain(text)
    for stray in {term for term in words.terms(plain) if isinstance(term, Stray) and not term.fits}:
        if (name := words.guess(stray)) and spoken(name) not in plain:
            plain = re.sub(rf"\b{re.escape(stray.words)}\b", spoken(name), plain)
    return plain
