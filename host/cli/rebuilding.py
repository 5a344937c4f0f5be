"""The command that makes a record from saved chat channels."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from host import archives, screen
from host.cli.options import ArchiveDir, AsJson, Season, SetupFile, SetupPairs
from rules import catalogue
from rules.events import Refusal
from rules.seats import Pair, named
from rules.wording import counted

MOST_LISTED = 40


def rebuild(
    files: Annotated[list[Path], Argument(metavar="FILE", help="Channels that DiscordChatExporter saved as JSON.")],
    game: Annotated[str, Option("--game", metavar="GAME", help="The game that was played.")],
    dmo: Annotated[str, Option(metavar="NAME", help="The Death Match Opponent.")],
    ec: Annotated[str, Option(metavar="NAME", help="The Elimination Candidate.")],
    match_id: Annotated[str | None, Option("--id", metavar="ID", help="By default, one is made up.")] = None,
    setup: SetupFile = None,
    pairs: SetupPairs = None,
    season: Season = None,
    archive: ArchiveDir = None,
    as_json: AsJson = False,
) -> None:
    """Make a record of a match that was hosted by hand, from its saved Discord channels.

    Example: dmhost rebuild room.json ana.json ben.json --game GAME --dmo Ana --ec Ben
    """
    from host.chat.saved_channels import players_messages
    from host.cli.new_match import fresh_id
    from host.session import rebuilding
    from host.session.message_reading import Reading
    from host.settings import Settings
    from host.setups.setup_files import given_setup
    from matches.entries import Stamp
    from matches.match import Match, opening_fields
    from matches.names import checked_id
    from matches.people import People

    def line(reading: Reading) -> str:
        return named(f"{Stamp.of('', reading.message.sent).at} {reading.summary(is_live=False)}", names)

    def confirm(reading: Reading) -> bool:
        if as_json or not screen.at_terminal():
            return False
        from host.console import wizard

        return wizard.confirm(f"{line(reading)}\nDid this count as a move?")

    def data(reading: Reading) -> dict[str, object]:
        message = reading.message
        said = {"id": str(message.id), "at": Stamp.of("", message.sent).at, "player": names[message.seat]}
        return said | {"text": message.text, "edited": message.edited, "why": named(reading.verdict(False), names)}

    given = given_setup(catalogue.game_class(game).setup_model(), setup, pairs or (), screen.warn)
    with archives.open_archive(archive) as opened:
        match = Match(opened, checked_id(match_id) if match_id else fresh_id(opened, game))
        if match.timeline.entries or opened.record_path(match.id).exists():
            raise Refusal("usage", f"There is already a match “{match.id}”. Choose another --id.")
        people = People(opened.folder)
        players = Pair(people.named(dmo), people.named(ec))
        names = Pair(players.dmo.name, players.ec.name)
        fields = opening_fields(game, names, given, season=season or "")
        found = rebuilding.rebuild(fields, players_messages(files, players), Settings.load(opened.folder).name, confirm)
        match.copy_in(list(rebuilding.entries_of(found)))
        screen.warn(*match.mend_files())
    last, parting = match.timeline.entries[-1], found.parting
    winner = match.timeline.details.name(last["winner"])
    if as_json:
        facts = {"match": match.id, "game": game, "entry": last["entry"], "over": last["over"], "winner": winner}
        lists = {"left_out": list(map(data, found.left_out)), "parts_ways": parting and data(parting)}
        screen.emit({"ok": True, **facts, "taken": len(found.taken), "chat": found.chat, **lists})
        return
    screen.say(
        f"{match.id}: {counted(len(found.taken), 'move')} taken, and {counted(found.chat, 'message')} of chat.", "bold"
    )
    for reading in found.left_out[:MOST_LISTED]:
        screen.say(f"Left out: {line(reading)}", "yellow")
    if len(found.left_out) > MOST_LISTED:
        screen.say(f"{len(found.left_out) - MOST_LISTED} more were left out. --json lists them all.", "yellow")
    if parting:
        screen.say(f"The rules and the log part ways here: {line(parting)}", "red")
    screen.say(f"By the rules, {winner} won." if winner else "By the rules, the match had not ended.", "bold")
    screen.say(f"A log holds no time-outs or rulings. Add any with /fix, in: dmhost play {match.id}")
