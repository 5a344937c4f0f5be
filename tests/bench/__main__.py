"""The benchmark: uv run --group bench python -m tests.bench

What is compared is run alternately, so that a busy machine slows both sides alike. Each figure is a median.
"""

import compileall
import io
import os
import platform
import shutil
import subprocess
import sys
import tarfile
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
from host.session.commands.dispatch import decide
from host.settings import Settings
from matches.examples import PLAYERS, example
from matches.store.archive import Archive
from matches.store.match import Match, opening_fields
from rules import catalogue
from tests.bench import archives, rivals
from tests.host.chat.fake_discord import ROOM, FakeDiscord
from tests.host.chat.hosting import USERS, Host, entries, is_settled, players_moves, prepare
from tests.host.chat.test_rebuild import save
from tests.host.web.desks import RunningDesk, Tab
from tests.support import ROOT, Table, session_for

DMHOST = str(Path(sys.executable).with_name("dmhost"))
RUNS = 11
LAST_RELEASE = "ef08475"


def row(measure, ours, theirs, target, unit="ms"):
    ratio = ours / theirs
    figures = f"{ours:,.1f} {unit} | {theirs:,.1f} {unit} | {ratio:.2f} | {target}"
    print(f"| {measure} | {figures} | {'met' if ratio <= target else '**missed**'} |", flush=True)


def timed(action, *arguments):
    start = time.perf_counter()
    action(*arguments)
    return (time.perf_counter() - start) * 1000


# A child's peak memory starts from its parent's, so a small process stands between.
LAUNCHER = """
import os, subprocess, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL).pid, 0)
print((time.perf_counter() - start) * 1000, usage.ru_maxrss / 1024)
sys.exit(status != 0)
"""


def process(*command):
    """Its milliseconds, and its peak memory in MiB."""
    done = subprocess.run(
        [sys.executable, "-S", "-c", LAUNCHER, *map(str, command)], stdout=subprocess.PIPE, check=True
    )
    return tuple(map(float, done.stdout.split()))


def alternately(*commands, runs=RUNS):
    """Each command is a function of the run's number. Answers with each one's median time and memory."""
    results = [[process(*command(run)) for command in commands] for run in range(runs)]
    return [tuple(map(median, zip(*each, strict=True))) for each in zip(*results, strict=True)]


def example_turns(folder, games):
    """The median time of each example's lines at an open console, with all their pictures, and the rivals' times."""
    random, times = Random(1), defaultdict(list)
    others = {
        "chess": rivals.Chess(tempfile.mkdtemp(dir=folder)),
        "four": rivals.ConnectFour(tempfile.mkdtemp(dir=folder)),
    }
    with Archive(folder) as archive, redirect_stdout(io.StringIO()):
        for game in games:
            shipped, session = example(game), session_for(Match(archive, game), Settings())
            session.open(opening_fields(game, PLAYERS, shipped.setup, shipped.seed))
            for number, line in enumerate(shipped.lines):
                start, answer = time.perf_counter(), session.answer(line)
                report(session, answer, as_json=False)
                if answer.images:
                    times[game].append((time.perf_counter() - start) * 1000)
                if game == "square-up" or number % 4 == 0:
                    for name, rival in others.items():
                        times[name, game].append(timed(rival.turn, random.choice))
    return {key: median(values) for key, values in times.items()}


def themed(folder):
    """With a background, a logo, and a photograph on every player and piece."""
    named = (*PLAYERS, *Table("social-stratego").game.cast.members, *Table("playthings").game.game.deck.kinds)
    Settings().changed("theme", str(example_season.write_theme(folder / "theme", named)), folder / "themed")
    games = ("square-up", "playthings", "social-stratego")
    took = example_turns(folder / "themed", games)
    for game in games:
        row(f"A `{game}` turn with photographs, against python-chess's", took[game], took["chess", game], 0.3)
    largest = max(path.stat().st_size for path in (folder / "themed").glob("[!_]*/**/*.png")) / 1024
    row("The largest of their pictures, against the limit", largest, 256, 1, "KiB")


def turns(folder):
    """One example is over in seconds, so it is played several times, each in a process with nothing cached."""
    rounds = []
    for _ in range(5):
        with get_context("fork").Pool(1) as pool:
            rounds.append(pool.apply(example_turns, (Path(tempfile.mkdtemp(dir=folder)), catalogue.shipped_ids())))
    took = {key: median(each[key] for each in rounds) for key in rounds[0]}
    slowest = max(catalogue.shipped_ids(), key=took.get)
    row("A Square Up turn, against python-chess's", took["square-up"], took["chess", "square-up"], 0.1)
    row("A Square Up turn, against Connect Four's", took["square-up"], took["four", "square-up"], 0.6)
    row(f"The slowest game's turn (`{slowest}`), against python-chess's", took[slowest], took["chess", slowest], 0.2)


def submit(folder):
    where, shipped = ("--archive", folder / "submit"), example("square-up")
    process(DMHOST, "new", "square-up", "--dmo", "Ana", "--ec", "Ben", "--id", "m", *where)
    ours, theirs = alternately(
        lambda run: (DMHOST, "submit", "m", shipped.lines[run], *where),
        lambda run: (sys.executable, rivals.__file__, folder),
        runs=21,
    )
    row("`submit`, against a python-chess process", ours[0], theirs[0], 0.55)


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
        peak = peak_memory(host.process.pid)
        host.close()
    row("A message to a posted board, against a bare python-chess bot", median(times[ours]), median(times[theirs]), 0.3)
    row("The bot's peak memory, against the limit", peak, 150, 1, "MiB")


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
            tab.press("Enter", "Enter")
            time.sleep(0.3)
    row("The desk, from the key to the board, against the limit", median(times), 100, 1)


def desk_with_bot(folder):
    """Through the whole of the longest example, with a page open."""
    from playwright.sync_api import expect, sync_playwright

    game = "victory-in-choice"
    prepare(folder / "both", game)
    with (
        FakeDiscord() as discord,
        RunningDesk(folder / "both", "m", "--discord", environment=discord.environment) as running,
        sync_playwright() as playwright,
    ):
        tab = Tab(playwright.chromium.launch(executable_path=shutil.which("chromium")), f"{running.url}#match/m")
        for line in example(game).lines:
            for typed in (line, "/send"):
                tab.box.fill("")
                tab.box.press_sequentially(typed) if typed.startswith("/") else tab.box.fill(typed)
                tab.press("Enter")
                expect(tab.box).to_have_value("")
        assert len(entries(folder / "both")) > len(example(game).lines) and discord.posts(ROOM)
        row("The desk's peak memory with the bot, against the limit", peak_memory(running.process.pid), 150, 1, "MiB")


def peak_memory(pid):
    return int(Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")[2].split()[0]) / 1024


def reading(folder):
    """Each example move, inside more chatter than can be read outright, which is the slowest way."""
    slowest = {}
    for game in catalogue.shipped_ids():
        shipped = example(game)
        timeline = Table(game, shipped.setup, shipped.seed).play(*shipped.lines).timeline
        for entry in (entry for entry in timeline.entries if entry["kind"] == "move"):
            line = f"{entry['seat']}: hmm im gonna go with {entry['move']} because why not, no wait, idk, yeah that"
            before = timeline.until(entry["entry"] - 1)
            slowest[game] = max(slowest.get(game, 0), median(timed(decide, before, line) for _ in range(3)))
    game = max(slowest, key=slowest.get)
    row(f"The slowest message to read (`{game}`), against the limit", slowest[game], 20, 1)


def saved_channel(folder):
    moves = [(name, move) for name, move, _ in players_moves("square-up") if move]
    talk = [
        (("Ana", "Ben", "Host")[n % 3], f"message {n} about nothing much, as people write them all day")
        for n in range(7500)
    ]
    path = save(str(folder / "room.json"), [each for move in moves for each in (move, *talk)])
    process(DMHOST, "player", "Ben", "--alias", "tonyyy", "--archive", folder / "rebuilt")
    names = ("--game", "square-up", "--dmo", "Ana", "--ec", "Ben", "--archive", folder / "rebuilt")
    row(
        f"`rebuild` of {Path(path).stat().st_size / 10**6:.0f} MB, against the limit",
        process(DMHOST, "rebuild", path, *names)[0],
        10_000,
        1,
    )


def lengths(folder):
    played, where = archives.long_playthings(1500), ("--archive", folder / "long")
    for name, length in (("short", 150), ("long", 1500)):
        (folder / f"{name}.yaml").write_text(archives.record_text(name, played[: length + 6]), encoding="utf-8")
        process(DMHOST, "import", folder / f"{name}.yaml", *where)

    def both(command, runs):
        return alternately(
            *(lambda run, name=name: (DMHOST, *command(name, run)) for name in ("long", "short")), runs=runs
        )

    long, short = both(lambda name, run: ("submit", name, f"{('dmo', 'ec')[run % 2]}: pass", *where), RUNS)
    row("`submit` at turn 1,500 of Playthings, against turn 150", long[0], short[0], 1.25)
    for what, command in {
        "verify": lambda name, run: ("verify", folder / f"{name}.yaml"),
        "import": lambda name, run: ("import", folder / f"{name}.yaml", "--archive", folder / f"{name}{run}"),
        "export --format json": lambda name, run: ("export", name, "-o", folder / "out.json", *where),
        "export --format html": lambda name, run: ("export", name, "-o", folder / "out.html", *where),
    }.items():
        long, short = both(command, 1 if "html" in what else 3)
        row(f"`{what}`, 1,500 turns against 150", long[0], short[0], 10)
        row("Its memory", long[1], short[1], 10, "MiB")


def release(folder):
    """The same commands in the last release and in this one, on a match of 1,500 turns that the last release wrote."""
    old, record = folder / "release", folder / "released.yaml"
    packed = subprocess.run(["git", "archive", LAST_RELEASE], cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout
    with tarfile.open(fileobj=io.BytesIO(packed)) as files:
        files.extractall(old, filter="data")
    compileall.compile_dir(old, quiet=1)
    write = "from tests.bench.archives import *; print(record_text('m', long_playthings(1500)), end='')"
    record.write_bytes(subprocess.run([sys.executable, "-c", write], cwd=old, capture_output=True, check=True).stdout)

    def command(source, what, run):
        archive = folder / f"{source.name}-archive{run}"
        if what == "list":
            for path in archive.glob("archive.sqlite*"):
                path.unlink()
        given = {"list": (), "export": ("m", "-o", archive.with_suffix(".html"))}.get(what, (record,))
        return "env", "-C", source, sys.executable, "-m", "host", what, *given, "--archive", archive

    measures = {
        "verify": "`verify`",
        "import": "`import`",
        "list": "Rebuilding the database",
        "export": "An HTML export",
    }
    for what, measure in measures.items():
        ours, theirs = alternately(partial(command, ROOT, what), partial(command, old, what), runs=3)
        row(f"{measure}, against the last release", ours[0], theirs[0], 0.4)


def page_size(folder):
    for game in ("victory-in-choice", "playthings", "cheese-hole"):
        process(DMHOST, "demo", game, "--no-images", "-o", folder / "demos")
    process(DMHOST, "export", "--all", "-o", folder / "demos.html", "--archive", folder / "demos")
    row(
        "The page of three long demos, against the limit", (folder / "demos.html").stat().st_size / 1024, 3072, 1, "KiB"
    )


def seasons(folder):
    for count in (10_000, 10):
        archives.season(folder / str(count), count)
    for name in ("list", "standings"):
        large, small = alternately(
            *(lambda run, n=n, name=name: (DMHOST, name, "--archive", folder / n) for n in ("10000", "10"))
        )
        row(f"`{name}` on 10,000 matches, against 10", large[0], small[0], 2)


def console(folder):
    """The real console in a terminal, through the whole of the two longest examples."""
    import pexpect

    for game in ("victory-in-choice", "playthings-final"):
        shipped = example(game)
        with Archive(folder / "console") as archive:
            session_for(Match(archive, game), Settings()).open(
                opening_fields(game, PLAYERS, shipped.setup, shipped.seed)
            )
        environment = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
        child = pexpect.spawn(DMHOST, ["play", game, "--archive", str(folder / "console")], env=environment)
        for number, line in enumerate(shipped.lines, 1):
            child.expect_exact("\x1b[?2004h")
            child.send(f"\x15\x1b[200~{line}\x1b[201~\r")
            child.expect_exact(f"OK, entry {number}")
        peak = peak_memory(child.pid)
        child.close(force=True)
        row(f"The console's peak memory through `{game}`, against the limit", peak, 100, 1, "MiB")


if __name__ == "__main__":
    for package in ("host", "matches", "render", "rules"):
        compileall.compile_dir(ROOT / package, quiet=1)
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}\n")
    print("| Measure | dmhost | Against | Ratio | Target | |\n|---|--:|--:|--:|--:|---|")
    scratch = Path(tempfile.mkdtemp(prefix="dmhost-bench-"))
    try:
        for part in (
            turns,
            themed,
            submit,
            bot,
            desk,
            desk_with_bot,
            reading,
            saved_channel,
            lengths,
            release,
            page_size,
            seasons,
            console,
        ):
            if part.__name__ in sys.argv[1:] or len(sys.argv) == 1:
                part(scratch)
    finally:
        shutil.rmtree(scratch)
