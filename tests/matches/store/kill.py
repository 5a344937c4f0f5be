"""Kill the console at random moments, and check that no answered line is lost.

python -m tests.matches.store.kill COUNT
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from host.plugins.contract import random_lines
from host.settings import Settings
from matches.examples import PLAYERS
from matches.replay.verify import replay_and_compare
from matches.store.archive import Archive
from matches.store.match import Match, opening_fields
from matches.store.stored_record import stored_record
from tests.support import DMHOST, continued, session_for

GAME = "line-control"
KILLS_A_MATCH = 10


def kill_repeatedly(folder, kills, seed=0):
    """Answers with how many entries were answered, and how many were stored but never answered."""
    random, answered, unanswered = Random(seed), 0, 0
    for kill in range(kills):
        match_id = f"m{kill // KILLS_A_MATCH}"
        with Archive(folder) as archive:
            if not archive.holds(match_id):
                session_for(Match(archive, match_id), Settings()).open(opening_fields(GAME, PLAYERS, {}))
            timeline = Match(archive, match_id).timeline
        known = len(timeline.entries)
        answers = _answers_until_killed(folder, match_id, _next_lines(timeline, random), random)
        with Archive(folder) as archive:
            entries = replay_and_compare(stored_record(archive, match_id).entries).entries
            for answer in answers:
                assert entries[answer["entry"]]["receipt"].startswith(answer["receipt"]), f"kill {kill} lost an entry"
            answered, unanswered = answered + len(answers), unanswered + len(entries) - known - len(answers)
            session = session_for(Match(archive, match_id), Settings())
            assert session.answer("/note after the kill").warnings == []
            assert archive.record_path(match_id).read_bytes() == session.match.record
            assert all(session.outbox.path(item).exists() for item in session.outbox.recent_pictures())
    return answered, unanswered


def _next_lines(timeline, random):
    table, lines = continued(timeline), []
    while len(lines) < 8:
        lines.append(next(random_lines(table, random), "/undo"))
        table.enter(lines[-1])
    return lines


def _answers_until_killed(folder, match_id, lines, random):
    command = [*DMHOST, "play", match_id, "--json", "--archive", str(folder)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as console:
        console.stdin.write("".join(f"{line}\n" for line in lines).encode())
        console.stdin.flush()
        # Most kills wait for the first answer, so that they land among the writes and not the imports.
        output = console.stdout.readline() if random.random() < 0.9 else b""
        time.sleep(random.uniform(0, 0.04 if output else 0.6))
        console.kill()
        output += console.stdout.read()
    return [json.loads(line) for line in output.split(b"\n")[:-1]]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        answered, unanswered = kill_repeatedly(Path(scratch), int(sys.argv[1]))
    print(f"{sys.argv[1]} kills: all {answered} answered entries were kept, and so were {unanswered} not yet answered.")
