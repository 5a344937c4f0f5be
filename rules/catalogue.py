"""The games by id. A game's code is imported only when it is asked for."""

from __future__ import annotations

import pkgutil
import sys
from collections.abc import Callable, Collection, Mapping
from difflib import get_close_matches
from functools import cache, partial
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import TYPE_CHECKING, Any

from rules.events import Refusal
from rules.rulebook import COMMON, Circumstances, Page, Rule, parse_page, shipped_page
from rules.script_id import ScriptId
from rules.setup import TURN_SECONDS, ScaledSetup, with_added_keys, with_inherited_limit
from rules.timing import OWN, scaled

if TYPE_CHECKING:
    from rules.game import AnyGame

REPORTED = "reported"
"""In place of a game's id, for a match that was hosted elsewhere."""
_SHIPPED = "rules.games"
Source = Callable[[], Mapping[str, "type[AnyGame]"]]
_sources: list[Source] = []


class UnknownGame(Refusal):
    def __init__(self, game_id: str) -> None:
        close = get_close_matches(game_id, game_ids(), 1)
        hint = f"Did you mean {close[0]}?" if close else "`dmhost games` lists the games."
        super().__init__("usage", f"There is no game “{game_id}” here. {hint}")
        self.game_id = game_id


class NoSandbox(UnknownGame):
    """The sandbox is not built for every machine. A script's record can then still be read, as text."""

    def __init__(self, game_id: str) -> None:
        why = "On Windows on Arm, install dmhost with the x64 edition of Python."
        Refusal.__init__(self, "usage", f"Game scripts need pydantic-monty, which is not installed here. {why}")
        self.game_id = game_id


@cache
def shipped_ids() -> tuple[str, ...]:
    modules = pkgutil.iter_modules(import_module(_SHIPPED).__path__)
    return tuple(sorted(module.name.replace("_", "-") for module in modules))


def game_ids() -> list[str]:
    return [*shipped_ids(), *sorted(_added())]


def add_source(source: Source) -> None:
    """More games, asked for only when the shipped ones will not do."""
    if source not in _sources:
        _sources.append(source)


def sources() -> list[Source]:
    """For another process to add."""
    return list(_sources)


def _added() -> dict[str, type[AnyGame]]:
    return {game_id: game for source in _sources for game_id, game in source().items()}


def game_class(game_id: str) -> type[AnyGame]:
    if isinstance(game_id, ScriptId):
        scripted: type[AnyGame] = _script_games(game_id).game_of(game_id.text)
        return scripted
    if game_id in shipped_ids():
        game: type[AnyGame] = import_module(f"{_SHIPPED}.{game_id.replace('-', '_')}").GAME
        return game
    if game_id == REPORTED:
        reported: type[AnyGame] = import_module("rules.reported").Reported
        return reported
    if added := _added().get(game_id):
        return added
    raise UnknownGame(game_id)


def _script_games(game_id: ScriptId) -> ModuleType:
    if "pydantic_monty" not in sys.modules and not find_spec("pydantic_monty"):
        raise NoSandbox(game_id)
    return import_module("rules.scripts.game")


def page(game_id: str) -> Page:
    if isinstance(game_id, ScriptId):
        listed: Page = import_module("rules.scripts.page").listing_page(game_id)
        return listed
    if game_id == COMMON or game_id in shipped_ids():
        return shipped_page(game_id)
    return parse_page(game_class(game_id).page or f"# {game_id}")


def pages(
    game_id: str,
    setup: Mapping[str, Any],
    given: Collection[str] = (),
    revision: int | None = None,
    is_whole: bool = False,
) -> dict[str, Page]:
    """A game's page as its setup and revision have it, then that of each game whose setup it holds.

    The revision is the latest by default. `is_whole` keeps the rules that only other setups bring in.
    """
    game = game_class(game_id)
    model, revision = game.setup_model(), revision or game.latest_revision
    if isinstance(game_id, ScriptId):
        return {game_id: import_module("rules.scripts.page").page_of(game_id, setup, model.secret_keys())}
    ours = {key: model.still_ours(key, setup[key]) for key in given if key in setup}
    facts = with_added_keys(model, setup)
    limit, usual = facts.get(TURN_SECONDS, OWN), model.usual_seconds if issubclass(model, ScaledSetup) else None
    # The limit can also come from a series, or from `/clock limit`.
    given = [key for key in given if key != TURN_SECONDS]
    given += [TURN_SECONDS] if limit != with_added_keys(model, {}).get(TURN_SECONDS, OWN) else []
    facts |= model.page_facts(facts) if setup else {}
    scale = partial(scaled, usual=usual, limit=limit)
    found = {game_id: page(game_id).under(Circumstances(facts, given, ours, revision, is_whole, scale))}
    for key, revisions in game.held_revisions.items():
        if key in setup:
            inner_given = [name.removeprefix(f"{key}.") for name in given if name.startswith(f"{key}.")]
            found |= pages(key, with_inherited_limit(setup[key], limit), inner_given, revisions[revision - 1], is_whole)
    return found


def common_page(in_force: Collection[Page]) -> Page:
    """The common rules that hold beside these pages."""
    picked = {line.text: True for each in in_force for line in each.common or ()}
    return page(COMMON).under(Circumstances(picked, is_whole=any(each.common is None for each in in_force)))


def qualified(game_id: str, rule: str) -> str:
    """A rule's full id, `page.rule`. A game names its own rules and the common ones without their page."""
    if "." in rule:
        return rule
    is_common = rule not in _rule_ids(game_id) and rule in _rule_ids(COMMON)
    return f"{COMMON if is_common else game_id}.{rule}"


def find_rule(full_id: str, in_force: Mapping[str, Page]) -> list[Rule]:
    game_id, _, rule_id = full_id.partition(".")
    if game_id != COMMON and game_id not in in_force:
        return []
    # A script's id must be the one that brings its text.
    game_id = next((key for key in in_force if key == game_id), game_id)
    # A line may break a rule that its match is without, as by using an item that nobody holds.
    found = (
        [rule for rule in each.rules if rule.id == rule_id] for each in (in_force.get(game_id), page(game_id)) if each
    )
    return next(filter(None, found), [])


def _rule_ids(game_id: str) -> set[str]:
    return {rule.id for rule in page(game_id).rules}
