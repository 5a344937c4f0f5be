"""The command in which the computer plays a game against itself."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

from typer import Option

from host import archives, screen
from host.cli.options import ArchiveDir, AsJson, GameId, SetupFile, SetupPairs
from host.playtest import run
from host.playtest.players import Players
from host.playtest.processes import core_count
from host.playtest.report import Report
from host.setups import looks, setup_files
from matches.files.text_files import write_atomically
from rules import catalogue
from rules.events import Refusal

FEWEST_TO_SHARE = 21
"""Fewer random matches than this are over before other processes would have started."""


def playtest(
    game: GameId,
    setup: SetupFile = None,
    pairs: SetupPairs = None,
    matches: Annotated[
        int | None,
        Option(metavar="N", min=1, max=run.MOST_MATCHES, help="How many; else 1,000, or fewer if they are slow."),
    ] = None,
    seed: Annotated[str | None, Option(metavar="TEXT", help="The same seed gives the same report.")] = None,
    players: Annotated[
        Players, Option(metavar="random|search", case_sensitive=False, help="search looks ahead, and is slower.")
    ] = Players.RANDOM,
    out: Annotated[
        Path | None, Option("-o", "--out", metavar="FILE", help="Write the report as a page, with pictures.")
    ] = None,
    archive: ArchiveDir = None,
    as_json: AsJson = False,
) -> None:
    """Let the computer play both seats, and report how matches end, how long they take, and who wins."""
    given = setup_files.given_setup(catalogue.game_class(game).setup_model(), setup, pairs or (), screen.warn)
    if out and (out.is_dir() or out.suffix.lower() in (".game", ".py", ".yaml", ".yml")):
        raise Refusal("usage", f"The page cannot take the place of {out}. Give -o a name such as report.html.")
    tested = run.prepared(game, given, players, seed)
    is_brief = tested.players is Players.RANDOM and matches is not None and matches < FEWEST_TO_SHARE
    with _noting_ctrl_c() as was_pressed, screen.progress_bar("Playing. Ctrl-C reports what there is.") as show_share:

        def on_progress(so_far: run.Playtest) -> None:
            show_share(len(so_far.matches) / so_far.wanted if so_far.wanted else 0)

        run.run(tested, matches, 0 if is_brief else core_count(), on_progress, was_pressed)
    report = Report(tested)
    if not as_json:
        from host.console import playtest_report

        playtest_report.show(report)
    if out:
        from host.playtest.page import page_of

        write_atomically(out, page_of(report, looks.look_in(archives.archive_folder(archive))).encode())
    if as_json:
        screen.emit(report.as_json() | {"page": out and str(out)})
    elif out:
        screen.say(f"\nThe page, with plots and pictures: {out}", "bold")
    else:
        screen.say("\nFor a page with plots and every picture, add -o report.html", "dim")


@contextmanager
def _noting_ctrl_c() -> Iterator[Callable[[], bool]]:
    """It yields a function that says whether Ctrl-C has been pressed. A second press leaves at once."""
    presses = []

    def note(number: int, frame: object) -> None:
        presses.append(number)
        if len(presses) > 1:
            raise KeyboardInterrupt

    usual = signal.signal(signal.SIGINT, note)
    try:
        yield lambda: bool(presses)
    finally:
        signal.signal(signal.SIGINT, usual)
