"""The arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from host.scripts.finding import game_named


def switch(name: str, meaning: str) -> Any:
    """An option without a value. Typer's help would put `<bool>` after it, as if it took one."""
    return Option(name, metavar="", help=meaning)


def game_or_script(name: str | None) -> str | None:
    return name and game_named(name)


A_GAME = "A game's id, as `dmhost games` lists them, or a script's file."
GameId = Annotated[str, Argument(metavar="GAME", help=A_GAME, callback=game_or_script)]
MaybeGame = Annotated[str | None, Argument(metavar="GAME", help=A_GAME, callback=game_or_script)]
MatchId = Annotated[str, Argument(metavar="MATCH", help="A match's id, as `dmhost list` shows them.")]
GameOrMatch = Annotated[
    str, Argument(metavar="GAME|MATCH", help="A game's id or script, or a match's id.", callback=game_or_script)
]

AsJson = Annotated[bool, switch("--json", "Answer in JSON.")]
ArchiveDir = Annotated[
    Path | None,
    Option("--archive", metavar="DIR", help="The archive; else DMHOST_ARCHIVE, else your data folder."),
]
ViewName = Annotated[str, Option("--as", metavar="VIEW", help="public, a player, spectator or host.")]
Live = Annotated[bool, switch("--live", "Allow the spectator's view of a match in play.")]
At = Annotated[str | None, Option("--at", metavar="N", help='The position after entry N, or after "turn 7".')]
SetupFile = Annotated[Path | None, Option("--setup", metavar="FILE", help="A setup, as `dmhost setup` writes it.")]
SetupPairs = Annotated[list[str] | None, Option("--set", metavar="KEY=VALUE", help="One setup key. Repeat for more.")]
Seed = Annotated[str | None, Option(metavar="TEXT", help="A seed, for tests and re-enactments. Random by default.")]
Chat = Annotated[str | None, Option(metavar="DIALECT", help="plain, discord, slack, telegram or bbcode.")]
Season = Annotated[str | None, Option(metavar="NAME", help="The season's name.")]
NoImages = Annotated[bool, switch("--no-images", "Draw no pictures; boards go in the posts, as text.")]
WithBot = Annotated[bool, switch("--discord", "Let the Discord bot read the players' messages, and post.")]
IsAuto = Annotated[bool, switch("--auto", "With --discord: enter and post plain, timely moves without asking.")]
Theme = Annotated[
    str | None, Option("--theme", metavar="FILE", help="A theme's file; or default, light or high-contrast.")
]
Episode = Annotated[str | None, Option(metavar="TEXT", help="The episode, such as 4, or final.")]
Date = Annotated[str | None, Option("--date", metavar="DATE", help="The day on which it was played, as 2026-11-02.")]
