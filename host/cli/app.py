"""The `dmhost` command."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from host import plugins, screen
from host.cli import (
    configuring,
    desk,
    discord,
    disputes,
    games,
    people,
    playing,
    practice,
    publishing,
    rebuilding,
    records,
    reporting,
)
from host.cli.options import switch
from host.errors import as_refusal
from rules import catalogue
from rules.events import Refusal

INTERRUPTED = 130

app = typer.Typer(
    add_completion=False, pretty_exceptions_enable=False, context_settings={"help_option_names": ["-h", "--help"]}
)


def _add(panel: str, *commands: Callable[..., None]) -> None:
    for command in commands:
        app.command(command.__name__.rstrip("_"), rich_help_panel=panel)(command)


_add("Host a match", practice.demo, desk.desk, playing.new, playing.play, playing.submit, practice.try_)
_add(
    "Prepare",
    games.games,
    games.rules,
    games.setup,
    games.preview,
    people.player,
    configuring.theme,
    configuring.config,
    discord.discord,
    discord.channel,
)
_add("Settle a dispute", disputes.show, disputes.board, disputes.replay, disputes.explain, records.verify)
_add("Publish", publishing.list_, publishing.standings, publishing.season, publishing.export)
_add("Keep the archive", records.import_, rebuilding.rebuild, reporting.result, records.edit, records.repair)
_add("Write a game", games.scaffold, games.check)


@app.callback(invoke_without_command=True)
def welcome(
    context: typer.Context,
    archive: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The archive; else DMHOST_ARCHIVE, else your data folder.")
    ] = None,
    version: Annotated[bool, switch("--version", "Show the version.")] = False,
) -> None:
    """Judge, draw and record Death Matches. New here? Try `dmhost demo`, then `dmhost desk`."""
    if archive:
        os.environ["DMHOST_ARCHIVE"] = str(archive)
    if version:
        from importlib.metadata import version as version_of

        screen.say(f"dmhost {version_of('dmhost')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        from host.console import wizard

        if chosen := wizard.welcome():
            app(chosen, prog_name="dmhost")


def main() -> None:
    screen.use_utf8()
    catalogue.add_source(plugins.games)
    try:
        # On Windows, typer would otherwise expand `*` and `%` inside a player's message.
        app(prog_name="dmhost", windows_expand_args=False)
    except (BrokenPipeError, KeyboardInterrupt) as stop:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(INTERRUPTED if isinstance(stop, KeyboardInterrupt) else 1)
    except Exception as error:
        _fail(as_refusal(error))


def _fail(refusal: Refusal) -> None:
    message = screen.without_names(refusal.message)
    if "--json" in sys.argv:
        details = {key: getattr(refusal, key) for key in ("faults", "entry") if hasattr(refusal, key)}
        screen.emit({"ok": False, "error": {"kind": refusal.kind, "message": message, "rule": refusal.rule}, **details})
    else:
        screen.say(message, "red", sys.stderr)
    sys.exit(1)
