"""The shapes of a trade, a starting hand and a redraw."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from rules.games.playthings.cards.kinds import HAND, Deck
from rules.games.playthings.cards.piles import Cards
from rules.games.playthings.notation.card_names import any_of, card_list, card_names, plural_synonyms
from rules.games.playthings.rules.actions import PASS
from rules.games.playthings.setup.editions import TRADE
from rules.moves.shapes import Joining, Maybe, MoveShape, OneOf, Parts, Typed, WithSynonyms, link, verb, word
from rules.moves.tokens import folded

KEEP, REDRAW = "keep", "redraw"
_CONTENT = (
    r"(?:im|all|looks|hands?|deck|these|theyre|thats|its)(?: is| are| all)? (?:good|fine|ok|okay|great|set|perfect)"
    r"|(?:good|fine|happy|ok|okay|stick|sticking|stay|staying) with|no changes?|as (?:it )?is|stand pat"
    r"|^(?:no|nope|nah|skip|none)(?:,? (?:thanks|thx|ty))?\W*$"
)
_DOING_WITHOUT = r"(?:no need to|no|not|skip|wont|(?:dont|do not) (?:need|want))(?: (?:to|be|use|using|a|the|my))*"
_GETTING = r"(?:want|get|gimme|give me|add|gain|take(?! away)|extra|another|more|trade for)"
_GIVING = r"(?:away|remove|give|lose|drop|rid of|cut|turn|change|convert|replace|trading|swapping|swap out)"
_RETURNING = (
    r"(?:mull(?:igan)?|re-?roll|redraw|replac|return|swap|discard|toss|ditch|dump|drop|(?:ex)?chang)"
    r"(?:e|s|ing|ping)?(?: out)?|(?:shuffle|put|throw|send) (?:back|away)|get rid of"
)
_ALL_BUT = r"(?:all|everything) (?:but|except(?: for)?|apart from)"
_THE_REST = r"(?:the )?(?:rest|others?(?: \w+)?|everything else)"
_A_FEW_WORDS = r"\W+(?:\w+\W+){0,3}?"


class CardChoice(NamedTuple):
    word: str
    cards: Cards = ()

    def __str__(self) -> str:
        return f"{self.word} {', '.join(self.cards)}".strip()


def trade_shape(deck: Deck) -> MoveShape:
    """It offers any two kinds, of which the game lists those of one worth."""
    card, name = card_names(deck.kind_names), f"({any_of(deck.kinds)})"
    trade = Parts(
        verb(TRADE, "trade in", "exchange", "swap"),
        card,
        Maybe(Typed(link("for", "to", "into"))),
        card,
        make=lambda _, old, __, new: CardChoice(TRADE, (old, new)),
        in_order=True,
    )
    gap = _A_FEW_WORDS
    synonyms = {
        rf"second {name}": r"extra \1",
        rf"(?:one of (?:my|the) )?{name}s": r"\1",
        rf"{_DOING_WITHOUT} (?:trad|swap)\w*|keep(?:ing)? (?:my|the) deck|{_CONTENT}": PASS,
        rf"{name} (?:instead|in place) of (?:\w+ )?{name}": r"trade \2 \1",
        rf"{_GETTING}{gap}{name}{gap}(?:for|with|from|{_GIVING}|trade){gap}{name}": r"trade \2 \1",
        rf"{_GIVING}{gap}{name}{gap}{name}|{name} ?(?:->|→|into|becomes|for|to) ?(?:an? )?{name}": r"trade \1\3 \2\4",
        rf"trade(?:{gap}trade)+": TRADE,
    }
    return WithSynonyms(OneOf(Parts(verb(PASS), make=lambda _: CardChoice(PASS)), trade), synonyms)


def hand_shape(deck: Deck, cards: Cards) -> MoveShape:
    hand = word("hand", "starting hand", "opening hand", "start with", may_be_left_out=True)
    choice = Parts(hand, card_list(deck.kind_names, cards, HAND, HAND), make=_choice, in_order=True)
    synonyms = {
        **plural_synonyms(deck.kind_names, cards),
        r"(?:a )?random(?: hand)?|(?:just )?(?:deal|draw)(?: me)?(?: in| normally)?\W*$": PASS,
    }
    return WithSynonyms(OneOf(Parts(verb(PASS), make=CardChoice), choice), synonyms)


def _choice(word: str, cards: Sequence[str]) -> CardChoice:
    return CardChoice(word, tuple(cards))


def redraw_shape(deck: Deck, hand: Cards) -> MoveShape:
    hand, name = deck.in_order(hand), any_of(deck.kinds)
    redraw, everything = verb(REDRAW, "mulligan"), word("all", "all five", "all 5", "everything", "whole hand")
    keep = verb(KEEP, PASS, "redraw nothing", "redraw none")
    moves = OneOf(
        Parts(keep, Joining("hand", "all", "them", "them all", "these", "everything"), make=CardChoice, in_order=True),
        Parts(
            redraw,
            card_list(deck.kind_names, hand, 1, HAND),
            make=lambda _, cards: CardChoice(REDRAW, deck.in_order(cards)),
            in_order=True,
        ),
        Typed(Parts(redraw, everything, make=lambda *_: CardChoice(REDRAW, hand), in_order=True)),
    )

    def all_but(found: re.Match[str]) -> str:
        kept, held = Counter(re.findall(rf"\b{name}\b", found[1] or found[2])), Counter(map(folded, hand))
        # Of two pawns, "keep the pawn" may keep one or both.
        if not kept or any(held[card] != count for card, count in kept.items()):
            return f"{REDRAW} either"
        return f"{REDRAW} {' '.join((held - kept).elements())}" if held - kept else KEEP

    cards = rf"((?:(?:{name}|the|my|a|and|only|just)\b[ ,&+]*)+)"
    synonyms = {
        **plural_synonyms(deck.kind_names, hand),
        r"(?:put|shuffle|throw|send) (.+) back": rf"{REDRAW} \1",
        _RETURNING: REDRAW,
        rf"{_DOING_WITHOUT} {REDRAW}|keeping|{_CONTENT}": KEEP,
        rf"{REDRAW} {_ALL_BUT} {cards}|{KEEP} {cards}{REDRAW} {_THE_REST}": all_but,
        rf"{KEEP} {_ALL_BUT}|{KEEP} {cards}{REDRAW}": REDRAW,
        rf"({REDRAW} {cards}){KEEP} (?:{_THE_REST}|{cards})": r"\1",
        r"(?:full|complete) redraw|new hand|(?:five|5) new|redraw (?:my |the )?(?:entire |full )?hand": "redraw all",
        # Nobody chooses what they draw, so the second card is not one to shuffle back.
        rf"({name}) (?:for|with) (?:an? )?{name}": r"\1 or",
        rf"{KEEP}(?:{_A_FEW_WORDS}{KEEP})+": KEEP,
    }
    return WithSynonyms(moves, synonyms)
