"""Long matches and large archives to measure."""

from itertools import cycle
from random import Random

from host.backups.packing import write_backup
from host.backups.restoring import Options, import_file
from host.session.commands.dispatch import decide
from host.settings import Settings
from matches.examples import PLAYERS, example
from matches.record.entries import Details, header
from matches.record.record_file import entry_text
from matches.store.archive import Archive
from matches.store.match import Match, opening_fields
from rules import catalogue
from rules.random_play import random_move
from rules.seats import Pair
from tests.support import Table, session_for


def long_playthings(turns):
    """Random turns of real actions, leaving out those that would score, so that the match goes on."""
    table, random = Table("playthings", {"turn_limit": 2000}), Random(1)
    table.play("Ana: 3", "Ben: 3", "Ana: first", "Ana: keep", "Ben: keep")
    while len(table.timeline.entries) < turns + 6:
        [seat] = table.game.waiting()
        line = f"{seat.value}: {random_move(table.game, seat, random)}"
        table.play(line if not any(decide(table.timeline, line).moment.game.points) else f"{seat.value}: pass")
    return table.timeline.entries


def record_text(match_id, entries):
    return header(match_id) + "".join(map(entry_text, entries))


def season(folder, matches):
    """Finished matches among 20 players, each with its entries and its summary."""
    random, players = Random(1), [f"Player {number}" for number in range(1, 21)]
    played = [
        Table(game).play(f"/winner {seat} example").timeline.entries
        for game in ("squava", "square-up")
        for seat in ("dmo", "ec")
    ]
    texts = [list(map(entry_text, entries)) for entries in played]
    with Archive(folder) as archive, archive.db.writing():
        for number, game in zip(range(matches), cycle(catalogue.shipped_ids())):
            entries, text = played[which := random.randrange(4)], texts[which]
            details = Details(Pair(*random.sample(players, 2)), f"Season {number // 100}")
            archive.insert(f"m{number}", entries[0] | {"game": game}, details, entries, text)


def played_season(folder, matches):
    """One match is played and drawn, and copied under the other ids."""
    shipped = example("square-up")
    with Archive(folder) as archive:
        session = session_for(Match(archive, "m0"), Settings())
        session.open(opening_fields("square-up", PLAYERS, shipped.setup, shipped.seed))
        for line in shipped.lines:
            session.answer("/posted"), session.answer(line)
        packed = write_backup(archive, ["m0"], folder / "m0.zip").path
        for number in range(1, matches):
            import_file(archive, packed, Options(f"m{number}"))


LONG_SCRIPT = """
board = Board(8, 8)
show("score")
for p in turns(dmo, 1001):
    cell = ask(p, "place a stone", board.empty())
    board[cell] = Piece(p)
    p.score += sum(board.owner(near) is p for near in board.around(cell, diagonals=True))
    if not board.empty():
        board.clear()
win(higher(lambda p: p.score), "more neighbours")
"""


def long_script_lines(turns):
    cells, random = [f"{column}{row}" for column in "abcdefgh" for row in range(1, 9)], Random(1)
    moves = [cell for _ in range(turns // 64 + 1) for cell in random.sample(cells, 64)]
    return [f"{name}: {cell}" for name, cell in zip(cycle(PLAYERS), moves[:turns])]
