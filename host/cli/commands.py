"""Every command, as typer knows it."""

from __future__ import annotations

import os
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from host import __version__, screen
from host.cli.options import switch
from host.console import wizard

PANELS = {
    "Host a match": ("practice.demo", "desk.desk", "playing.new", "playing.play", "playing.submit", "practice.try_"),
    "Prepare": (
        "games.games",
        "games.rules",
        "games.setup",
        "games.preview",
        "people.player",
        "configuring.theme",
        "configuring.config",
        "discord.discord",
        "discord.channel",
    ),
    "Settle a dispute": ("disputes.show", "disputes.board", "disputes.replay", "disputes.explain", "records.verify"),
    "Publish": ("publishing.list_", "publishing.standings", "publishing.season", "publishing.export"),
    "Keep the archive": (
        "backups.backup",
        "backups.import_",
        "rebuilding.rebuild",
        "reporting.result",
        "records.edit",
        "records.repair",
    ),
    "Write a game": ("writing.brief", "writing.scaffold", "writing.check", "playtesting.playtest"),
}
"""The sections of --help. Each command is a module of this folder and its function."""
COMMANDS = {
    place.partition(".")[2].rstrip("_"): (panel, *place.split("."))
    for panel, places in PANELS.items()
    for place in places
}
"""Each command's section, module and function, by its name."""


class _WithPlainHelp(TyperCommand):
    def get_help_option(self, ctx: Any) -> Any:
        return _without_value(super().get_help_option(ctx))


class _GroupWithPlainHelp(TyperGroup):
    def get_help_option(self, ctx: Any) -> Any:
        return _without_value(super().get_help_option(ctx))


def _without_value(option: Any) -> Any:
    """Typer would show --help as if it took a value."""
    if option:
        option.metavar = ""
    return option


def typer_app(wanted: str = "") -> typer.Typer:
    """The app with only the wanted command, so that no other's libraries are loaded; or else with all of them."""
    app = typer.Typer(
        cls=_GroupWithPlainHelp,
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback(invoke_without_command=True)(welcome)
    for name in [wanted] if wanted in COMMANDS else COMMANDS:
        panel, module, function = COMMANDS[name]
        command = getattr(import_module(f"host.cli.{module}"), function)
        app.command(name, cls=_WithPlainHelp, rich_help_panel=panel)(command)
    return app


def run(arguments: list[str]) -> None:
    # On Windows, typer would otherwise expand `*` and `%` inside a player's message.
    typer_app(arguments[0] if arguments else "")(arguments, prog_name="dmhost", windows_expand_args=False)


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
        screen.say(f"dmhost {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None and (chosen := wizard.welcome()):
        run(chosen)
