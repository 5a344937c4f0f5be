"""The commands that connect a match to Discord."""

from typing import Annotated

from typer import Argument, Exit

from host import archives, screen
from host.backups import mirror
from host.chat.channels import REACHABLE, Channels, Where, checked
from host.chat.setting_up import check, set_channel
from host.cli.options import ArchiveDir, AsJson, MatchId, switch
from host.console import wizard
from matches.record.players import audience_name, view_named
from rules.events import Refusal
from rules.seats import AUDIENCES, Pair, View


def channel(
    match: MatchId,
    words: Annotated[
        list[str] | None,
        Argument(metavar="public|spectator|NAME WHERE", help="Who reads it; then its link, a webhook, or off."),
    ] = None,
    is_hidden: Annotated[
        bool, switch("--hidden", "Confirm that no opponent can see a player's webhook, and no player the spectators'.")
    ] = False,
    archive: ArchiveDir = None,
    as_json: AsJson = False,
) -> None:
    """Set where the room, the spectators or one player is reached: a channel for the bot, or a webhook for /send."""
    # A webhook given in the wrong place must not be quoted back.
    how = Refusal("usage", "Write: dmhost channel MATCH public WHERE, or with spectator or a player's name.")
    if any("://" in word or "/webhooks/" in word for word in (match, *(words or ())[:-1])):
        raise how
    warnings: list[str] = []
    with archives.open_archive(archive) as opened:
        names, channels = archives.open_match(opened, match).timeline.details.names, Channels(opened, match)
        if words and is_hidden and (view := _audience_named(words, names)):
            if not isinstance(where := channels.all().get(view), str):
                raise Refusal("usage", f"--hidden confirms a webhook, and {audience_name(view, names)} has none.")
            warnings = set_channel(channels, view, where, names, lambda question: True)
        elif words:
            view = view_named(" ".join(words[:-1]), names) if words[1:] else None
            if view is None or view not in REACHABLE:
                raise how
            where = None if words[-1].lower() == "off" else checked(words[-1])
            may_ask = screen.at_terminal() and not as_json
            warnings = set_channel(
                channels, view, where, names, lambda question: is_hidden or (may_ask and wizard.confirm(question))
            )
        warnings += mirror.update_all(opened) if words else []
        places, unconfirmed = channels.all(), channels.unconfirmed()
    audiences = {view: audience_name(view, names) for view in (*AUDIENCES, *places)}
    if as_json:
        are_set = {name: view in places for view, name in audiences.items()}
        to_confirm = [audiences[view] for view in unconfirmed]
        screen.emit({"ok": True, "match": match, "channels": are_set, "unconfirmed": to_confirm, "warnings": warnings})
        return
    screen.warn(*warnings)
    rows = ((name, _described(places.get(view), view in unconfirmed)) for view, name in audiences.items())
    screen.table(["For", "Channel"], rows)


def _audience_named(words: list[str], names: Pair[str]) -> View | None:
    """The audience, if these words are only its name."""
    try:
        return view_named(" ".join(words), names)
    except Refusal:
        return None


def _described(where: Where | None, is_unconfirmed: bool) -> str:
    if isinstance(where, str):
        return "a webhook, not confirmed with --hidden" if is_unconfirmed else "a webhook"
    return str(where or "none")


def discord(
    match: Annotated[str | None, Argument(metavar="MATCH", help="The match to check.")] = None,
    archive: ArchiveDir = None,
    as_json: AsJson = False,
) -> None:
    """Set up the Discord bot, by questions. With a match, check all that the bot needs for it."""
    from host.cli import bot_setup

    with archives.open_archive(archive) as opened:
        if match is None and (as_json or not screen.at_terminal()):
            raise Refusal("usage", "Setting up asks questions, so it needs a terminal. To check a match, name it.")
        match = match or bot_setup.walk_through(opened)
        if match is None:
            return
        faults = check(archives.open_match(opened, match))
    if as_json:
        screen.emit({"ok": not faults, "match": match, "faults": faults})
    elif faults:
        screen.say("\n".join(f"• {fault}" for fault in faults), "red")
        screen.say(f"When that is mended, check again: dmhost discord {match}")
    else:
        screen.say(f"All is ready. To host it: dmhost play {match} --discord", "green")
    if faults:
        raise Exit(1)
