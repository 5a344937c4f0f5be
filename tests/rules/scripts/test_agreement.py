"""Two shipped games, written as scripts, come out as the shipped ones do."""

from pathlib import Path
from random import Random

import pytest

from host.setups.script_files import read_script
from rules.random_play import random_move
from rules.seats import View
from tests.support import Table

BOARD = "......\n.#....\n......\n......\n....#.\n......\n"


def _facts(table):
    seen = table.game.observe(View.HOST)
    seat = next(iter(table.game.waiting()), None)
    moves = seat and sorted(map(str, table.game.moves(seat)))
    scores = tuple(seen.scores or (0, 0))
    return table.waiting, moves, scores, bool(table.game.outcome), table.winner, dict(seen.cells)


@pytest.mark.parametrize(
    ("game", "shipped_setup", "script_setup"),
    [("squava", {"board": BOARD}, {}), ("black-and-white", {}, {}), ("black-and-white", {"tiles": 3}, {"tiles": 3})],
)
def test_random_matches_agree_at_every_line(game, shipped_setup, script_setup):
    script, winners = read_script(Path(__file__).with_name(f"{game}.game")), set()
    for seed in range(12):
        random, tables = Random(seed), (Table(game, shipped_setup), Table(script, script_setup))
        while waiting := list(tables[0].game.waiting()):
            seat, luck = waiting[0], random.random()
            line = f"{seat.value}: {random_move(tables[0].game, seat, random)}"
            line = f"/timeout {seat.value}" if luck < 0.1 else f"{seat.value}: b2" if luck < 0.15 else line
            assert len({table.enter(line).refusal is None for table in tables}) == 1
            assert _facts(tables[0]) == _facts(tables[1])
        winners.add(tables[1].winner)
    assert {"Ana", "Ben"} <= winners
