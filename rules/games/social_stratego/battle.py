"""How the numbers settle a battle."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from rules.games.social_stratego.army import March, Soldier
from rules.games.social_stratego.cast import Cast
from rules.games.social_stratego.setup import StrategoSetup
from rules.wording import listed


@dataclass(frozen=True)
class Battle:
    march: March
    attacker: Soldier
    defender: Soldier
    category: str | None = None
    """The attacker's, once it is named."""


class BattleResult(NamedTuple):
    """Its words hold only the numbers used, and whether there was an upset."""

    survivor: Soldier | None
    text: str
    rule: str
    working: list[str]


def against_bomb(battle: Battle, category: str, cast: Cast, setup: StrategoSetup) -> BattleResult:
    attacker, number = battle.attacker, cast.ranks[battle.attacker.name][category]
    shown = f"{attacker} has {number}"
    working = [f"The numbers that defuse: {listed(setup.defuse) or 'none'}."]
    if number in setup.defuse:
        return BattleResult(attacker, f"{shown}, defuses the bomb and takes {battle.march.end}.", "bomb", working)
    return BattleResult(None, f"{shown}, which does not defuse the bomb. Both are removed.", "bomb", working)


def against_member(battle: Battle, attack_in: str, defence_in: str, cast: Cast, setup: StrategoSetup) -> BattleResult:
    attacker, defender, cell = battle.attacker, battle.defender, battle.march.end
    attack, defence = cast.ranks[attacker.name][attack_in], cast.ranks[defender.name][defence_in]
    shown = f"{attacker} has {attack}, and {defender} has {defence}."
    working = [f"{attacker.name} placed {attack} in {attack_in}, and {defender.name} {defence} in {defence_in}."]
    takes = f"{attacker} takes {cell}, and {defender} is removed."
    if attack in setup.upset:
        if firsts := cast.firsts(defender.name):
            where = listed(firsts) if setup.placements == "public" else "some category"
            working.append(f"An attack with {attack} upsets {defender.name}, who placed first in {where}.")
            return BattleResult(attacker, f"{shown} An upset! {takes}", "upset", working)
        working.append(f"There is no upset, since {defender.name} never placed first.")
    if attack == defence:
        return BattleResult(None, f"{shown} The numbers are equal, so both are removed.", "battle", working)
    if attack < defence:
        return BattleResult(attacker, f"{shown} {takes}", "battle", working)
    return BattleResult(defender, f"{shown} {defender} holds {cell}, and {attacker} is removed.", "battle", working)
