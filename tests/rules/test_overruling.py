"""The host's overrulings, in every game."""

import os
from collections import Counter
from itertools import islice
from random import Random

import pytest

from host.plugins.contract import random_lines
from matches.replay.verify import replay_and_compare
from render.output.terminal import board_text
from rules import catalogue
from rules.events import Refusal
from rules.overruling.as_table import innermost, table_of
from rules.reach import Reach
from rules.seats import DMO, SEATS, View, named
from tests.support import Table, everything_seen, random_table

SEEDS = int(os.environ.get("OVERRULING_SEEDS", 2))


def random_overruling(table, random):
    """One to three commands that are mostly about things that are there."""
    position = table.timeline.now.position
    reach = innermost(table.game).overrulable() or Reach()
    laid = table_of(table.game, reach, position.warnings)
    spots, taken = list(laid.layout.spots()) or ["a1"], [spot for spot, _ in laid.pieces] or ["a1"]

    def anywhere():
        return random.choice(spots)

    def on_board():
        here, owner = random.choice(taken), random.choice(SEATS).value
        piece = random.choice([f'{owner} "{name}"' for name in reach.pieces] + [f'"{name}"' for name in reach.neutral])
        beside = spots[min(spots.index(start := anywhere()) + 1, len(spots) - 1)]
        puts = [f"/put {start} {piece}", f"/put {here} {piece}", f"/put {start} {beside} {piece}"]
        return random.choice([*puts, f"/clear {here}", f"/move {here} {anywhere()}", f"/move {here} {start}", f"/reveal {here}"])

    def of_counters():
        place = random.choice(list(laid.counters)).key
        return random.choice([f"/add {place} {random.randint(-2, 2)}", f"/set {place} {random.randint(0, 1)}"])

    def of_piles():
        if not laid.piles:
            return of_counters()
        (place, cards), other = random.choice(list(laid.piles.items())), random.choice(list(laid.piles))
        add = f'/add {place.key} "{random.choice(reach.cards)}"'
        take = f'/take "{random.choice(cards).name if cards else "none"}" {place.key}'
        return random.choice([add, take, f"{take}; {add}", f"{take} to {other.key}", f"/deal all {place.key}"])

    kinds = [on_board] * 3 * bool(reach.board) + [of_counters, of_piles, lambda: f"/turn {random.choice(SEATS).value}"]
    line = "; ".join(random.choice(kinds)() for _ in range(random.choice([1, 1, 1, 2, 3])))
    return named(line, table.timeline.details.names)


def is_drawn_for_every_viewer(game):
    seen = [game.observe(view) for view in View]
    return all(board_text(board) for each in seen for board in each.scene.boards) and seen[-1].hints is not None


@pytest.mark.parametrize("game", catalogue.shipped_ids())
def test_a_random_overruling_is_refused_or_leaves_a_match_that_plays_on(game):
    accepted = Counter()
    for seed in range(SEEDS):
        random = Random(f"{game} {seed}")
        table = Table(game, {"board": "4x4"} if game == "freeform" else {}, str(seed))
        for number, line in enumerate(random_lines(table, random)):
            table.enter(line)
            if table.game.outcome or number > 40 or random.random() < 0.5:
                continue
            before, overruling = everything_seen(table.game), random_overruling(table, random)
            try:
                table.play(overruling)
            except Refusal as refusal:
                assert refusal.kind != "fault" and len(refusal.message) > 10 and everything_seen(table.game) == before
                continue
            accepted[table.timeline.entries[-1]["kind"]] += 1
            assert is_drawn_for_every_viewer(table.game), overruling
            if random.random() < 0.2 or (table.game.outcome and random.random() < 0.8):
                assert everything_seen(table.play("/undo").game) == before, overruling
        assert table.game.outcome or table.game.host_judges
        replay_and_compare(table.timeline.entries)
    assert accepted["overrule"] >= 2
