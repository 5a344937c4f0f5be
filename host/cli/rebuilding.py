"""The command that makes a record from saved chat channels."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from host import archives, screen
from host.chat.saved_channels import SavedLog, read_log
from host.chat.time_window import Window
from host.cli.new_match import fresh_id
from host.cli.options import ArchiveDir, AsJson, Season, SetupFile, SetupPairs, game_or_script
from host.console import wizard
from host.session.in_memory import rebuilding
from host.session.in_memory.rebuilding import Rebuilt, SeveralMatches
from host.session.lines.inbox_storage import Received
from host.session.lines.message_reading import Reading
from host.settings import Settings
from host.setups.setup_files import given_setup
from matches.record.entries import Stamp
from matches.record.names import checked_id
from matches.season.people import People
from matches.store.match import Match, opening_fields
from rules import catalogue
from rules.events import Refusal
from rules.seats import Pair, named
from rules.wording import counted

MOST_LISTED = 40


def rebuild(
    files: Annotated[list[Path], Argument(metavar="FILE", help="Channels that DiscordChatExporter saved as JSON.")],
    game: Annotated[str, Option("--game", metavar="GAME", help="The game that was played.", callback=game_or_script)],
    dmo: Annotated[str, Option(metavar="NAME", help="The Death Match Opponent.")],
    ec: Annotated[str, Option(metavar="NAME", help="The Elimination Candidate.")],
    match_id: Annotated[str | None, Option("--id", metavar="ID", help="By default, one is made up.")] = None,
    after: Annotated[str | None, Option(metavar="WHEN", help="Start at this date, time or message link.")] = None,
    before: Annotated[str | None, Option(metavar="WHEN", help="Stop at this date, time or message link.")] = None,
    setup: SetupFile = None,
    pairs: SetupPairs = None,
    season: Season = None,
    archive: ArchiveDir = None,
    as_json: AsJson = False,
) -> None:
    """Make a record of a match that was hosted by hand, from its saved Discord channels.

    Example: dmhost rebuild room.json ana.json ben.json --game GAME --dmo Ana --ec Ben
    """

    def confirm(reading: Reading) -> bool:
        if as_json or not screen.at_terminal():
            return False
        return wizard.confirm(f"{_line(reading, log, names)}\nDid this count as a move?")

    window = Window.of(after, before)
    given = given_setup(catalogue.game_class(game).setup_model(), setup, pairs or (), screen.warn)
    with archives.open_archive(archive) as opened:
        match = Match(opened, checked_id(match_id) if match_id else fresh_id(opened, game))
        if match.timeline.entries or opened.record_path(match.id).exists():
            raise Refusal("usage", f"There is already a match “{match.id}”. Choose another --id.")
        people = People(opened.folder)
        players = Pair(people.named(dmo), people.named(ec))
        names = Pair(players.dmo.name, players.ec.name)
        fields = opening_fields(game, names, given, season=season or "")
        log = read_log(files, players, window)
        host = Settings.load(opened.folder).name
        try:
            found = rebuilding.rebuild(fields, log.messages, host, confirm, window.is_given)
        except rebuilding.SeveralMatches as several:
            raise Refusal("usage", _how_to_choose(several, log, names)) from None
        match.copy_in(rebuilding.entries_of(found, log.times))
        screen.warn(*match.mend_files())
    screen.warn(*(f"Play went on after a long pause, at {_when(message, log)}." for message in found.after_pauses))
    if as_json:
        _emit(match, found, log)
    else:
        _report(match, found, log)


def _how_to_choose(several: SeveralMatches, log: SavedLog, names: Pair[str]) -> str:
    first, when = several.first, _when(several.first, log)
    lines = [
        f"{several}: {names[first.seat]} sent “{' '.join(first.text.split())[:60]}” at {when}.",
        "The log may hold a practice game too, so nothing was recorded.",
        f'For the later game, add --after "{when}"',
        f'For the earlier one, add --before "{when}"',
    ]
    if several.may_be_one:
        lines.append(f"If it is all one match, add --after {log.times[log.messages[0].id].date()}")
    return "\n".join(lines)


def _when(message: Received, log: SavedLog) -> str:
    return f"{log.times[message.id]:%Y-%m-%d %H:%M:%S}"


def _line(reading: Reading, log: SavedLog, names: Pair[str]) -> str:
    return named(f"{_when(reading.message, log)} {reading.summary(is_live=False)}", names)


def _emit(match: Match, found: Rebuilt, log: SavedLog) -> None:
    timeline = match.timeline
    last, names, parting = timeline.entries[-1], timeline.details.names, found.parting

    def data(reading: Reading) -> dict[str, object]:
        message = reading.message
        said = {"id": str(message.id), "at": Stamp.of("", message.sent).at, "player": names[message.seat]}
        return said | {"text": message.text, "edited": message.edited, "why": named(reading.verdict(False), names)}

    facts = {"match": match.id, "game": timeline.game_id, "entry": last["entry"], "over": last["over"]}
    counts = {"winner": timeline.details.name(last["winner"]), "taken": len(found.taken), "chat": found.chat}
    lists = {"left_out": list(map(data, found.left_out)), "parts_ways": parting and data(parting)}
    screen.emit({"ok": True, **facts, **counts, **lists})


def _report(match: Match, found: Rebuilt, log: SavedLog) -> None:
    details = match.timeline.details
    taken, chat = counted(len(found.taken), "move"), counted(found.chat, "message")
    screen.say(f"{match.id}: {taken} taken, and {chat} of chat.", "bold")
    # A busy channel's pictures must not crowd the refused moves off the list.
    listed = sorted(found.left_out, key=lambda reading: reading.kind == "chat")[:MOST_LISTED]
    for reading in sorted(listed):
        screen.say(f"Left out: {_line(reading, log, details.names)}", "yellow")
    if more := len(found.left_out) - len(listed):
        screen.say(f"{more} more were left out. --json lists them all.", "yellow")
    if parting := found.parting:
        screen.say(f"The rules and the log part ways here: {_line(parting, log, details.names)}", "red")
    winner = details.name(match.timeline.entries[-1]["winner"])
    screen.say(f"By the rules, {winner} won." if winner else "By the rules, the match had not ended.", "bold")
    screen.say(f"A log holds no time-outs or rulings. Add any with /fix, in: dmhost play {match.id}")
