"""Commands that start a match or play one."""

from typing import Annotated

from typer import Argument, BadParameter, Exit, Option

from host import archives, screen
from host.cli import consoles
from host.cli.options import (
    ArchiveDir,
    AsJson,
    Chat,
    Episode,
    IsAuto,
    MatchId,
    MaybeGame,
    NoImages,
    Season,
    Seed,
    SetupFile,
    SetupPairs,
    Theme,
    WithBot,
)
from host.console import reports, wizard
from host.settings import Settings
from host.setups import setup_files
from matches.store.match import opening_fields
from rules import catalogue
from rules.events import Refusal
from rules.seats import Pair


def new(
    game: MaybeGame = None,
    dmo: Annotated[str | None, Option(metavar="NAME", help="The Death Match Opponent.")] = None,
    ec: Annotated[str | None, Option(metavar="NAME", help="The Elimination Candidate.")] = None,
    match_id: Annotated[str | None, Option("--id", metavar="ID", help="By default, one is made up.")] = None,
    setup: SetupFile = None,
    pairs: SetupPairs = None,
    seed: Seed = None,
    season: Season = None,
    episode: Episode = None,
    title: Annotated[str | None, Option(metavar="TEXT", help="A title, such as “Episode 4”.")] = None,
    theme: Theme = None,
    chat: Chat = None,
    no_images: NoImages = False,
    archive: ArchiveDir = None,
    as_json: AsJson = False,
) -> None:
    """Start a match. At a terminal, it asks for what is missing.

    Example: dmhost new GAME --dmo Ana --ec Ben --id ep4
    """
    settings = Settings.load(archives.archive_folder(archive))
    guided = game is None or dmo is None or ec is None
    if game is None or dmo is None or ec is None:
        if as_json or not screen.at_terminal():
            raise BadParameter("give the game and both players, as in: dmhost new GAME --dmo NAME --ec NAME")
        game, dmo, ec, chat = wizard.ask_for_match(game, dmo, ec, chat, settings)
        with archives.open_archive(archive) as opened:
            latest = opened.summaries(limit=1)
        season = wizard.ask_season(latest[0]["season"] if latest else "") if season is None else season
    if game == catalogue.REPORTED:
        raise Refusal("usage", "To record a match that was hosted elsewhere, use: dmhost result")
    doubts: list[str] = []
    if guided and not (setup or pairs):
        given = wizard.ask_setup(game)
    else:
        model = catalogue.game_class(game).setup_model()
        given = setup_files.given_setup(model, setup, pairs or (), doubts.append)
        if setup and screen.at_terminal() and not as_json:
            given = wizard.clarify(model, given)
    details = {"season": season or "", "episode": episode or "", "title": title or ""}
    details["chat"] = settings.chat_to_record(chat)
    fields = opening_fields(game, Pair(dmo, ec), given, seed, **details)
    with archives.open_archive(archive) as opened:
        session, answer = consoles.start_match(opened, fields, match_id, not no_images, seed is not None, theme)
        match, answer.warnings = session.match, [*doubts, *answer.warnings]
        if not guided:
            reports.report(session, answer, as_json)
    if guided:
        screen.warn(*answer.warnings)
        consoles.serve(consoles.session_in(archive, match.id, not no_images, None), as_json=False)
    elif not as_json:
        where = f' --archive "{archive}"' if archive else ""
        screen.say(f"\nThe match is {match.id}. To host it: dmhost play {match.id}{where}", "bold green")


def play(
    match: Annotated[
        str | None, Argument(metavar="MATCH|FILE", help="A match, a backup or a record; else the one in play.")
    ] = None,
    chat: Chat = None,
    no_images: NoImages = False,
    with_bot: WithBot = False,
    is_auto: IsAuto = False,
    archive: ArchiveDir = None,
    as_json: AsJson = False,
) -> None:
    """Open the live console. With piped input, answer each line before reading the next."""
    from host.cli.hand_overs import match_to_play

    if is_auto and not with_bot:
        raise BadParameter("--auto goes with --discord")
    with archives.open_archive(archive, whole=match is None) as opened:
        match_id = match_to_play(opened, match, as_json)
    session = consoles.session_in(archive, match_id, not no_images, "discord" if with_bot else chat)
    consoles.serve(session, as_json, with_bot, is_auto)


def submit(
    match: MatchId,
    line: Annotated[list[str], Argument(metavar="LINE", help="One console line, in quotes.")],
    no_images: NoImages = False,
    archive: ArchiveDir = None,
    as_json: AsJson = False,
) -> None:
    """Enter one console line.

    Example: dmhost submit ep4 "Ana: c3"
    """
    raise Exit(consoles.submit_line(archive, match, " ".join(line), not no_images, as_json))
