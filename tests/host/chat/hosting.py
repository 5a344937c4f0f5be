"""A host's `dmhost play --discord --json`, as a process that can be killed, and players who answer its posts."""

import json
import os
import subprocess
import threading
from pathlib import Path

from host.chat.channels import Channels
from host.settings import Settings
from matches.examples import PLAYERS, example
from matches.season.people import People, Person
from matches.store.archive import Archive
from matches.store.match import Match, opening_fields
from rules.seats import View
from tests.host.chat.fake_discord import ANA, ANAS, BEN, BENS, ROOM
from tests.support import DMHOST, session_for

PLACES = {View.PUBLIC: ROOM, View.DMO: ANAS, View.EC: BENS}
USERS = {"Ana": (ANA, ANAS), "Ben": (BEN, BENS)}


def prepare(folder, game, places=PLACES, users=(ANA, BEN), lines=()):
    shipped = example(game)
    with Archive(Path(folder)) as archive:
        session = session_for(Match(archive, "m"), Settings(), draws=True)
        session.open(opening_fields(game, PLAYERS, shipped.setup, shipped.seed, chat="discord"))
        for name, user in zip(PLAYERS, users, strict=True):
            People(archive.folder).keep(Person(name, (), str(user)))
        for view, channel in places.items():
            Channels(archive, "m").set(view, channel)
        for line in lines:
            assert session.answer(line).refusal is None, line


def players_moves(game):
    """The example's match, without the lines that are the host's own or that only the host can let in."""
    from tests.support import Table

    shipped = example(game)
    table, moves = Table(game, shipped.setup, shipped.seed), []
    for line in shipped.lines:
        awaited = table.waiting
        entry = table.play(line).timeline.entries[-1]
        name = table.timeline.details.name(entry.get("seat"))
        is_plain = entry["kind"] == "move" and name in awaited
        moves.append((name, entry["move"] if is_plain else None, line))
    return moves


class Host:
    def __init__(self, discord, folder, *flags, with_bot=True):
        self.discord, self.folder, self.answers, self.news = discord, Path(folder), [], []
        self.process = subprocess.Popen(
            [*DMHOST, "play", "m", "--json", "--archive", str(folder), *flags, *(["--discord"] if with_bot else [])],
            **dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE),
            env=os.environ | discord.environment,
            encoding="utf-8",
        )
        self._readers = [
            threading.Thread(
                target=lambda: self.answers.extend(json.loads(t) for t in self.process.stdout if t.endswith("\n"))
            ),
            threading.Thread(target=lambda: self.news.extend(iter(self.process.stderr))),
        ]
        for reader in self._readers:
            reader.start()

    def hears(self, words, times=1):
        try:
            self.discord.until(lambda: "".join(self.news).count(words) >= times)
        except AssertionError as error:
            raise AssertionError(f"{words!r} is not in {self.news}") from error
        return self

    def types(self, line):
        self.process.stdin.write(f"{line}\n")
        self.process.stdin.flush()

    def enters(self, line):
        known = len(self.answers)
        self.types(line)
        return self.discord.until(lambda: self.answers[known:])[0]

    def kill(self):
        self.process.kill()
        return self.close()

    def close(self):
        self.process.stdin.close()
        status = self.process.wait(30)
        for reader in self._readers:
            reader.join()
        self.process.stdout.close(), self.process.stderr.close()
        return status


def rows(folder, sql):
    with Archive(Path(folder)) as archive:
        return [tuple(row) for row in archive.db.rows(sql)]


def entries(folder):
    return [json.loads(text) for (text,) in rows(folder, "SELECT json FROM entries ORDER BY entry")]


def is_settled(folder, count):
    """Whether the record has that many entries, and all their posts have gone out."""
    sql = "SELECT (SELECT count(*) FROM entries), (SELECT count(*) FROM outbox WHERE done = 0)"
    return rows(folder, sql) == [(count, 0)]


def settled(host, count):
    host.discord.until(lambda: is_settled(host.folder, count))
