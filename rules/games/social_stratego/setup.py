"""What a host may set, and what is odd about what they have set."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import Field, ValidationInfo, field_validator

from rules.cells import flood, tidy_map
from rules.chance import Chance
from rules.games.social_stratego.cast import EXAMPLE_CAST, PUBLISHED_CATEGORIES, Cast, CastFaults, Rows, read_cast
from rules.games.social_stratego.terrain import COLOURS, HOME_MARKS, MARKS, Terrain, stand_in_board
from rules.games.social_stratego.words import spoken
from rules.rosters.placements import NO_RESULT, SCORES_HINT, WORST_PLACE, Kind, quoted
from rules.rosters.roster import RosterKeys
from rules.seats import SEATS
from rules.setup import Setup, option, refuse_each, time_option
from rules.wording import counted, listed

Places = list[Annotated[int, Field(ge=1, le=WORST_PLACE, strict=True)]]

# What a sheet saved in another alphabet's Windows or Mac encoding looks like when read as Western text.
_GARBLED = re.compile(r"[À-ÿ]{4}|[a-z][À-ÞŠŽŒŸ]|\w[?‘‚„†‡ˆ‰‹›˜•—–¡-¿]\w|\?\?|[‚†‡ˆ‰˜£¥³¹]")


class StrategoSetup(Setup):
    roster_keys = RosterKeys("cast", "categories", "missing", PUBLISHED_CATEGORIES)

    # The cast is read by these two, so they are checked first.
    categories: dict[str, Kind] | None = option(
        None,
        "Only for a cast with other columns or with scores: the columns that count, each as place, time, high (the "
        "highest score is first) or low, such as {Lphabet: place, Minus One: high, Outnumbered: time}.",
        secret=True,
    )
    missing: Literal["refuse", "last"] = option("refuse", "What a blank or a DNF in the cast does: refuse, or last.")
    cast: Rows | None = option(
        None,
        "The path of your spreadsheet: a row of headings, then a row for each member, with the name "
        "first and a placement (3, T-3rd) or a time (1:07) in each category. Or a list of rows such as "
        "{name: Ada, Minus One: 3, Lphabet: 1, Outnumbered: 12}. Without it, 13 example animals play.",
        secret=True,
        file="table",
        validate_default=True,
    )
    board: str | None = option(
        None,
        "A map of r (the DMO's home), b (the EC's), ~ (water) and . (open), after a |. Without it, a stand-in.",
        marks={".": "open", "~": "water", "r": "DMO's home", "b": "EC's home"},
    )
    upset: Places = option([12, 13], "An attack with one of these removes a defender who placed first in anything.")
    defuse: Places = option([6, 7, 8], "An attack with one of these removes the bomb, and survives.")
    quiet_turns: int = option(20, "How many turns without a battle end the match.", ge=1, le=1000)
    cross_water: bool = option(False, "Whether a move of two cells may pass over water: true or false.")
    reveal: Literal["stay", "battle"] = option(
        "stay", "How long a revealed piece is face up: stay (for good) or battle (only during it)."
    )
    placements: Literal["secret", "public"] = option(
        "secret", "Whether the players get the table of placements with the rules: secret or public."
    )
    turn_seconds: int | None = time_option(
        None,
        "The time for a move or a category. To bring it in during play: /clock limit 60.",
        "The host brings in a time limit, as the rules allow. From now on, each move has {} seconds.",
    )

    @field_validator("categories", mode="before")
    @classmethod
    def _kinds(cls, given: Any) -> Any:
        given = given.split(",") if isinstance(given, str) else given
        if not isinstance(given, list | Mapping):
            raise ValueError("it must name columns, such as {Lphabet: place, Minus One: high}")
        kinds: dict[str, str] = {}
        faults = []
        for typed, kind in given.items() if isinstance(given, Mapping) else ((name, None) for name in given):
            name = " ".join(str(typed).split())
            if spoken(name) in map(spoken, kinds):
                faults.append(f"{quoted(name)} is given twice")
            kinds[name] = str(kind or "auto").strip().lower()
            if kinds[name] not in get_args(Kind):
                faults.append(f"{quoted(name)} must be place, time, high or low, not {quoted(kinds[name])}")
            if len(kinds) > 50:
                raise ValueError("it names far too many columns")
        if faults:
            refuse_each(faults)
        return kinds or None

    @field_validator("cast", mode="before")
    @classmethod
    def _members(cls, given: Any, info: ValidationInfo) -> Rows | None:
        if given is None:
            if info.data.get("categories"):
                raise ValueError("it is needed, since categories names its columns")
            return None
        if "categories" not in info.data:
            raise ValueError("it can be checked once categories is mended")
        try:
            return read_cast(given, info.data["categories"], info.data.get("missing") != "refuse").rows()
        except CastFaults as found:
            refuse_each(found.faults)

    @field_validator("board")
    @classmethod
    def _has_room(cls, given: str, info: ValidationInfo) -> str:
        board = tidy_map(given, MARKS)
        # While the cast has faults its size is unknown, but an army is at least a member, a bomb and a flag.
        army = 2 + (len(info.data["cast"] or EXAMPLE_CAST) if "cast" in info.data else 1)
        if short := [seat for seat in SEATS if board.count(HOME_MARKS[seat]) < army]:
            has = listed(f"{COLOURS[s]} ({HOME_MARKS[s]}) has {board.count(HOME_MARKS[s])}" for s in short)
            raise ValueError(f"a home area needs {army} cells, for the members, the bomb and the flag, but {has}")
        return board

    @field_validator("upset", "defuse", mode="before")
    @classmethod
    def _numbers(cls, given: Any) -> Any:
        if isinstance(given, str):
            given = [word for word in re.split(r"[\s,;]+", given.lower()) if word not in ("", "or", "and", "none")]
        parts = given if isinstance(given, list) else [given]
        return [int(part) if isinstance(part, str) and re.fullmatch("[0-9]{1,9}", part) else part for part in parts]

    @classmethod
    def page_facts(cls, public: Mapping[str, Any]) -> Mapping[str, Any]:
        return {"water": "~" in (public["board"] or "~")}

    def resolved(self, chance: Chance) -> Self:
        cast = self.cast or EXAMPLE_CAST
        return self.model_copy(update={"cast": cast, "board": self.board or stand_in_board(len(cast) + 2)})

    def read_cast(self) -> Cast:
        return read_cast(self.cast or EXAMPLE_CAST, self.categories, missing_last=True)

    def terrain(self) -> Terrain:
        return Terrain.of(self.board or stand_in_board(len(self.cast or EXAMPLE_CAST) + 2))

    @property
    def has_example_cast(self) -> bool:
        return self.cast in (None, EXAMPLE_CAST)

    def doubts(self) -> list[str]:
        cast = self.read_cast()
        example = ["The cast is the example, whose placements anyone can look up. Give your own as a spreadsheet."]
        held = {rank for ranks in cast.ranks.values() for rank in ranks.values()}
        unheld = [
            f"Nobody has the {key} {'number' if len(numbers) == 1 else 'numbers'} {listed(numbers)} in any category."
            for key, given in (("upset", self.upset), ("defuse", self.defuse))
            if (numbers := [number for number in given if number not in held])
        ]
        return [*(example if self.has_example_cast else []), *_cast_doubts(cast), *unheld, *self._board_doubts()]

    def _board_doubts(self) -> Iterator[str]:
        terrain = self.terrain()
        red, blue = terrain.homes
        if len(red) != len(blue):
            yield f"The home areas differ: red has {len(red)} cells, and blue {len(blue)}."
        reached = flood(red, lambda cell: cell in terrain.grid and cell not in terrain.water)
        if not self.cross_water and not reached.issuperset(blue):
            yield "Water cuts some of the blue home area off from the red, so a flag there can never be taken."


def _cast_doubts(cast: Cast) -> Iterator[str]:
    if len(cast.categories) != len(PUBLISHED_CATEGORIES):
        has = f"{counted(len(cast.categories), 'category', 'categories')} ({listed(cast.categories)})"
        yield f"The cast has {has}, and the published game has 3. The key categories chooses the columns."
    for category in cast.categories:
        written = [ranks[category] for name, ranks in cast.ranks.items() if cast.results[name][category] != NO_RESULT]
        if min(written) > 1:
            yield f"Nobody placed first in {category}; {SCORES_HINT}."
        elif max(written) > len(cast.members):
            yield f"{category} has a placement of {max(written)}, in a cast of {len(cast.members)}; {SCORES_HINT}."
    if blank := [name for name, results in cast.results.items() if set(results.values()) == {NO_RESULT}]:
        yield f"Counted as a member, with no result at all: {listed(blank)}."
    if garbled := [quoted(name) for name in (*cast.members, *cast.categories) if _GARBLED.search(name)]:
        yield f"Some letters may be garbled, in {listed(garbled)}. If so, save the sheet as CSV UTF-8."
