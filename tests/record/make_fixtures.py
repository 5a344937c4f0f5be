"""Keep a record of each game that has none at its current revision: python -m tests.record.make_fixtures"""

from contextlib import suppress
from pathlib import Path
from random import Random

from host.contract import random_lines
from matches.entries import FORMAT
from matches.examples import example
from matches.record_file import entry_text, header
from rules import catalogue
from rules.events import Refusal
from tests.support import Table


def played(game):
    """The example match, with a detour of slips and random play that is taken back, and a fix."""
    shipped = example(game)
    table = Table(game, shipped.setup, shipped.seed).play(*shipped.lines[: shipped.shown])
    moment, random = table.timeline.now, Random(game)
    for seat in list(table.game.waiting())[:1]:
        table.enter(f"{seat.value}: not a1 or b2")
        with suppress(Refusal):
            table.enter(f"/enforce {seat.value}")
    for _, line in zip(range(12), random_lines(table, random), strict=False):
        table.enter(line)
    while table.timeline.now is not moment:
        table.play("/undo")
    last = table.timeline.now.position.line.entry
    table.play("/note an example", f"/fix {last} {table.timeline.entries[last]['line']} -- an example")
    return table.play(*shipped.lines[shipped.shown :]).timeline.entries


if __name__ == "__main__":
    for game in catalogue.shipped_ids():
        folder = f"format-{FORMAT}-revision-{catalogue.game_class(game).latest_revision}"
        path = Path(__file__).parent / "fixtures" / folder / f"{game}.yaml"
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes((header(game) + "".join(map(entry_text, played(game)))).encode())
