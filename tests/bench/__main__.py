"""The benchmark: uv run --group bench python -m tests.bench

What is compared is run alternately, so that a busy machine slows both sides alike. Each figure is a median.
"""

import compileall
import io
import json
import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import redirect_stdout
from datetime import datetime
from functools import partial
from itertools import takewhile
from multiprocessing import get_context
from pathlib import Path
from random import Random
from statistics import median

from docs import example_season
from host.console.reports import report
from host.playtest.practice import Practice
from host.scripts.finding import game_named, game_with_id
from host.scripts.trials import demo_match
from host.settings import Settings
from matches.examples import PLAYERS, example
from matches.store.archive import Archive
from matches.store.match import Match, opening_fields
from rules.random_play import random_move
from rules.seats import DMO
from tests.bench import archives, rivals
from tests.host.chat.fake_discord import ROOM, FakeDiscord
from tests.host.chat.hosting import USERS, Host, is_settled, players_moves, prepare
from tests.host.web.desks import RunningDesk, Tab
from tests.support import ROOT, Table, session_for

DMHOST = str(Path(sys.executable).with_name("dmhost"))
RUNS = 11


def row(measure, ours, theirs, target, unit="ms"):
    ratio = ours / theirs
    figures = f"{ours:,.1f} {unit} | {theirs:,.1f} {unit} | {ratio:.2f} | {target}"
    print(f"| {measure} | {figures} | {'met' if ratio <= target else '**missed**'} |", flush=True)


def timed(action, *arguments):
    start = time.perf_counter()
    action(*arguments)
    return (time.perf_counter() - start) * 1000


def process(*command):
    """The milliseconds that a command takes."""
    return timed(partial(subprocess.run, list(map(str, command)), stdout=subprocess.DEVNULL, check=True))


def alternately(*commands, runs=RUNS):
    """Each command's median time. A command is a function of the run's number."""
    results = [[process(*command(run)) for command in commands] for run in range(runs)]
    return [median(times) for times in zip(*results, strict=True)]


def example_turns(folder, games, examples=example):
    """The median time of each example's lines at an open console, with all their pictures, and the rivals' times."""
    random, times = Random(1), defaultdict(list)
    others = {
        "chess": rivals.Chess(tempfile.mkdtemp(dir=folder)),
        "four": rivals.ConnectFour(tempfile.mkdtemp(dir=folder)),
    }
    with Archive(folder) as archive, redirect_stdout(io.StringIO()):
        for game in games:
            shipped, session = examples(game), session_for(Match(archive, game), Settings())
            session.open(opening_fields(game, PLAYERS, shipped.setup, shipped.seed))
            for number, line in enumerate(shipped.lines):
                start, answer = time.perf_counter(), session.answer(line)
                report(session, answer, as_json=False)
                if answer.images:
                    times[game].append((time.perf_counter() - start) * 1000)
                if len(games) == 1 or number % 4 == 0:
                    for name, rival in others.items():
                        times[name, game].append(timed(rival.turn, random.choice))
    return {key: median(values) for key, values in times.items()}


def photographs(folder):
    """With a background, a logo, and a photograph on every player and piece."""
    named = (*PLAYERS, *Table("social-stratego").game.cast.members, *Table("playthings").game.game.deck.kinds)
    Settings().changed("theme", str(example_season.write_theme(folder / "theme", named)), folder / "themed")
    games = ("square-up", "playthings", "social-stratego")
    took = example_turns(folder / "themed", games)
    slowest = max(games, key=took.get)
    measure = f"The slowest turn with photographs (`{slowest}`), against python-chess's"
    row(measure, took[slowest], took["chess", slowest], 0.3)


def in_new_processes(folder, measure):
    """One example is over in seconds, so it is played several times, each in a process with nothing cached."""
    rounds = []
    for _ in range(RUNS):
        with get_context("fork").Pool(1) as pool:
            rounds.append(pool.apply(measure, (Path(tempfile.mkdtemp(dir=folder)),)))
    return {key: median(each[key] for each in rounds) for key in rounds[0]}


def square_up_turns(folder):
    return example_turns(folder, ["square-up"])


def script_turns(folder):
    took = example_turns(folder, [game_named("in-a-row")], demo_match)
    return {"script": took["in-a-row"], "chess": took["chess", "in-a-row"]}


def turns(folder):
    took = in_new_processes(folder, square_up_turns)
    row("A Square Up turn, against python-chess's", took["square-up"], took["chess", "square-up"], 0.11)
    row("A Square Up turn, against Connect Four's", took["square-up"], took["four", "square-up"], 0.6)


def scripts(folder):
    """The script is only ever run in other processes, since a forked one could not use this one's sandbox."""
    took = in_new_processes(folder, script_turns)
    row("A turn of the script `in-a-row`, against python-chess's", took["script"], took["chess"], 0.15)

    where = ("--archive", folder / "scripts")
    (folder / "long.game").write_text(archives.LONG_SCRIPT, encoding="utf-8")
    for turns in (100, 1000):
        process(DMHOST, "new", folder / "long.game", "--dmo", "Ana", "--ec", "Ben", "--id", turns, *where)
        memory = console_memory(archives.long_script_lines(turns), DMHOST, "play", turns, "--json", *where)
    long, short = alternately(lambda run: (DMHOST, "show", 1000, *where), lambda run: (DMHOST, "show", 100, *where))
    row("Opening a script's match of 1,000 turns, against 100", long, short, 10)
    row("The console and its sandbox after those 1,000 turns, against the limit", memory, 150, 1, "MiB")


def console_memory(lines, *command):
    """The most MiB that a console has held while it played these lines, and its sandbox's most, added up."""
    with subprocess.Popen(list(map(str, command)), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as console:
        for line in lines:
            print(line, file=console.stdin, flush=True)
            assert json.loads(console.stdout.readline())["ok"]
        tasks = Path(f"/proc/{console.pid}/task").glob("*/children")
        [sandbox] = [child for task in tasks for child in task.read_text().split()]
        statuses = [Path(f"/proc/{each}/status").read_text() for each in (console.pid, sandbox)]
    return sum(int(re.search(r"VmHWM:\s*(\d+)", status)[1]) for status in statuses) / 1024


def submit(folder):
    where, shipped = ("--archive", folder / "submit"), example("square-up")
    process(DMHOST, "new", "square-up", "--dmo", "Ana", "--ec", "Ben", "--id", "m", *where)
    ours, theirs = alternately(
        lambda run: (DMHOST, "submit", "m", shipped.lines[run], *where),
        lambda run: (sys.executable, rivals.__file__, folder),
        runs=21,
    )
    row("`submit`, against a python-chess process", ours, theirs, 0.75)


def bot(folder):
    """From a player's message to the posted board, by the server's own clock, while both bots are connected."""
    example_moves = [(name, move) for name, move, _ in players_moves("square-up")[:-1]]
    prepare(folder / "bot", "square-up")
    times = defaultdict(list)
    with FakeDiscord() as ours, FakeDiscord() as theirs:
        host = Host(ours, folder / "bot", "--auto").hears("Connected")
        command = [sys.executable, str(Path(rivals.__file__).with_name("rival_bot.py"))]
        with subprocess.Popen(command, env=os.environ | theirs.environment, stdout=subprocess.PIPE) as rival:
            rival.stdout.readline()
            for count, (name, move) in enumerate(takewhile(lambda each: each[1], example_moves), 1):
                ours.until(lambda count=count: is_settled(folder / "bot", count))
                for server in (ours, theirs):
                    time.sleep(0.1)
                    known, sent = len(server.posts(ROOM)), server.say(USERS[name][0], ROOM, move)
                    [post, *_] = server.until(lambda server=server, known=known: server.posts(ROOM)[known:])
                    taken = datetime.fromisoformat(post["timestamp"]) - datetime.fromisoformat(sent["timestamp"])
                    times[server].append(taken.total_seconds() * 1000)
            rival.kill()
        host.close()
    row("A message to a posted board, against a bare python-chess bot", median(times[ours]), median(times[theirs]), 0.3)


BOARD_SHOWN = """() => {
    window.took = new Promise((resolve) => addEventListener("keydown", ({ timeStamp }) => {
        const picture = document.querySelector(".frame img");
        const painted = () => requestAnimationFrame(() => resolve(performance.now() - timeStamp));
        const observer = new MutationObserver(() => picture.decode().then(painted));
        observer.observe(document.querySelector(".awaited"), { childList: true });
    }, { once: true }));
}"""


def desk(folder):
    """From the Enter key to the frame in which Chromium has the new board, by the page's own clock."""
    from playwright.sync_api import sync_playwright

    prepare(folder / "desk", "square-up")
    times = []
    with RunningDesk(folder / "desk", "m") as running, sync_playwright() as playwright:
        tab = Tab(playwright.chromium.launch(executable_path=shutil.which("chromium")), f"{running.url}#match/m")
        for _, move, _ in takewhile(lambda each: each[1], players_moves("square-up")):
            tab.paste(move)
            time.sleep(0.3)
            tab.page.evaluate(BOARD_SHOWN)
            tab.press("Enter")
            times.append(tab.page.evaluate("window.took"))
            tab.press("Enter")
            time.sleep(0.3)
    row("The desk, from the key to the board, against the limit", median(times), 100, 1)


def long_match(folder):
    played = archives.long_playthings(1500)
    for turns in (150, 1500):
        (folder / f"{turns}.yaml").write_text(archives.record_text("m", played[: turns + 6]), encoding="utf-8")
    long, short = alternately(
        lambda run: (DMHOST, "verify", folder / "1500.yaml"), lambda run: (DMHOST, "verify", folder / "150.yaml")
    )
    row("`verify` of 1,500 turns, against 150", long, short, 10)


def large_archive(folder):
    for count in (10_000, 10):
        archives.season(folder / str(count), count)
    large, small = alternately(
        lambda run: (DMHOST, "standings", "--archive", folder / "10000"),
        lambda run: (DMHOST, "standings", "--archive", folder / "10"),
    )
    row("`standings` on 10,000 matches, against 10", large, small, 2)


def backups(folder):
    """Each match is Square Up's example, with its outbox and all its pictures."""
    for count in (300, 30):
        archives.played_season(folder / f"played-{count}", count)

    def round_trip(count):
        packed, restored = folder / f"{count}.zip", folder / "restored"
        packed.unlink(missing_ok=True), shutil.rmtree(restored, ignore_errors=True)
        packing = process(DMHOST, "backup", "-o", packed, "--archive", folder / f"played-{count}")
        return packing + process(DMHOST, "import", packed, "--archive", restored)

    large, small = map(median, zip(*[(round_trip(300), round_trip(30)) for _ in range(5)], strict=True))
    row("Backing up and restoring 300 matches, against 30", large, small, 10)


def playtest(folder):
    ours, theirs = alternately(
        lambda run: (DMHOST, "playtest", "in-a-row", "--matches", 1000, "--seed", run, "--json"),
        lambda run: (sys.executable, rivals.__file__, "--matches", 1000),
        runs=5,
    )
    row("A playtest of 1,000 matches of `in-a-row`, against Connect Four's", ours, theirs, 4)


def practice(folder):
    """The computer's slowest reply, as the practice console gives it, to a person who plays at random."""
    slowest = {}
    for game in ("squava", "twelve-janggi", "in-a-row"):
        practised, random, times = Practice(opening_fields(game_with_id(game), PLAYERS, {})), Random(1), []
        while not practised.game.outcome:
            times.append(timed(practised.answer, random_move(practised.game, DMO, random)))
        slowest[game] = max(times)
    game = max(slowest, key=slowest.get)
    row(f"The computer's slowest reply in practice (`{game}`), against the limit", slowest[game], 2000, 1)


PARTS = (turns, photographs, scripts, playtest, practice, submit, bot, desk, long_match, large_archive, backups)

if __name__ == "__main__":
    for package in ("host", "matches", "render", "rules"):
        compileall.compile_dir(ROOT / package, quiet=1)
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}\n")
    print("| Measure | dmhost | Against | Ratio | Target | |\n|---|--:|--:|--:|--:|---|")
    with tempfile.TemporaryDirectory(prefix="dmhost-bench-") as scratch:
        for part in PARTS:
            if part.__name__ in sys.argv[1:] or len(sys.argv) == 1:
                part(Path(scratch))
