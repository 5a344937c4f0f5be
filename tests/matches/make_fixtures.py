"""Keep a record of each game's revision, and an archive of each schema, that has none yet.

python -m tests.matches.make_fixtures
"""

from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from host.plugins.contract import random_lines
from host.settings import Settings
from host.setups.script_files import read_script
from matches.examples import PLAYERS, example
from matches.record.entries import FORMAT, header
from matches.record.record_file import entry_text
from matches.store.archive import Archive
from matches.store.database import SCHEMA
from matches.store.match import Match, opening_fields
from rules import catalogue
from rules.events import Refusal
from tests.support import FIXTURES, Table, session_for

SCRIPT = Path(__file__).with_name("every-name.game")
SCRIPT_LINES = (
    "Ana: a1 a1", "Ana: a1 b2", "Ana: a1 c1", "Ben (20s): c3 b3", "Ben (3s): 4", "/timeout Ana", "Ben (9s): 1",
    "/add Ana chips 2", "/answer Ben", "Ana: say well met", "/undo", "Ana: pass", "Ben: b2", "/fix 13 Ben: a2",
    "/timeout Ben", "Ana: c2 a2", "Ana (1s): 2", "Ana (2s): 3", "/answer Ana", "Ana: pass", "Ben: pass", "/by-hand",
    "Ana: the end", "/winner Ana",
)  # fmt: skip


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


def played_script(script):
    """Every kind of line that a script's record can hold. The script itself depends on much of the sandbox."""
    table = Table(script, {"rounds": 2}, "fixture")
    for line in SCRIPT_LINES:
        table.enter(line)
    assert table.winner
    return table.timeline.entries


def archive_in_play():
    """As SQL: a match with a sealed move, an outbox that is part posted, and a paused clock."""
    with TemporaryDirectory() as folder, Archive(Path(folder)) as archive:
        session = session_for(Match(archive, "m"), Settings(name="host"))
        session.open(opening_fields("line-control", PLAYERS, {}, "example", season="1"))
        for line in ("Ana: placer", "/skip all", "/clock 45", "/posted", "/clock pause", "Ana: a1 b2 c3"):
            assert session.answer(line).refusal is None, line
        return "\n".join([*archive.db.connection.iterdump(), f"PRAGMA user_version = {SCHEMA};\n"])


if __name__ == "__main__":
    if not (dump := FIXTURES / f"archive-schema-{SCHEMA}.sql").exists():
        dump.write_bytes(archive_in_play().encode())
    for game in catalogue.shipped_ids():
        folder = f"format-{FORMAT}-revision-{catalogue.game_class(game).latest_revision}"
        path = FIXTURES / folder / f"{game}.yaml"
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes((header(game) + "".join(map(entry_text, played(game)))).encode())
    script = read_script(SCRIPT)
    path = FIXTURES / f"format-{FORMAT}-revision-{catalogue.game_class(script).latest_revision}" / f"{script}.yaml"
    if not path.exists():
        path.write_bytes((header(script) + "".join(map(entry_text, played_script(script)))).encode())
