"""A counter and a pile, as a setup gives them."""

from __future__ import annotations

import re
from typing import Any, Self

from pydantic import field_validator, model_validator

from rules.setup import Setup, option
from rules.table.layout import MOST_CARDS, SeenBy, Stock
from rules.table.reading.card_lists import cards_in
from rules.table.reading.words import LARGEST_AMOUNT, LONGEST_LABEL
from rules.table.state import tidy_number


class _Owned(Setup):
    shared: bool = option(False, "One for the table, in place of one for each player.")
    seen_by: SeenBy = option("public", "Who sees what it holds.")

    @model_validator(mode="after")
    def _has_an_owner(self) -> Self:
        if self.shared and self.seen_by in ("owner", "opponent"):
            raise ValueError(f"a shared one has no {self.seen_by}, so it is seen_by public or host")
        return self


class CounterSetup(_Owned):
    start: int | float = option(0, "What it holds at first.")

    @model_validator(mode="before")
    @classmethod
    def _just_a_number(cls, given: Any) -> Any:
        return {} if given is None else given if isinstance(given, dict) else {"start": given}

    @field_validator("start", mode="before")
    @classmethod
    def _whole_or_half(cls, start: Any) -> float:
        if not re.fullmatch(r"-?[0-9]{1,10}(\.[05])?", str(start)) or abs(float(start)) > LARGEST_AMOUNT:
            raise ValueError(f"it must be a whole number or a half, of at most {LARGEST_AMOUNT:,}")
        return tidy_number(float(start))

    @property
    def stock(self) -> Stock:
        return Stock("number", self.seen_by, self.start)


class PileSetup(_Owned):
    cards: tuple[str, ...] = option((), "Such as: Rat, Cat, Dog x3. Or: 1-10 x2.")
    shuffled: bool = option(False, "Shuffled from the match's seed, at the start and at each /reset.")

    @model_validator(mode="before")
    @classmethod
    def _just_cards(cls, given: Any) -> Any:
        return {} if given is None else given if isinstance(given, dict) else {"cards": given}

    @field_validator("cards", mode="before")
    @classmethod
    def _written_out(cls, given: Any) -> tuple[str, ...]:
        parts = given if isinstance(given, list | tuple) else str(given).split(",")
        if any(isinstance(part, bool | dict | list) or part is None for part in parts) or isinstance(given, dict):
            raise ValueError("each card is a name or a number. Put a name such as yes or null in quotes")
        cards: list[str] = []
        for card in (card for part in parts for card in cards_in(" ".join(str(part).split()))):
            cards.append(card)
            if len(cards) > MOST_CARDS or len(card) > LONGEST_LABEL:
                raise ValueError(f"a pile has at most {MOST_CARDS} cards, and a card {LONGEST_LABEL} characters")
        return tuple(cards)

    @property
    def stock(self) -> Stock:
        return Stock("pile", self.seen_by, 0, self.cards, self.shuffled)
