"""The commands that connect a match to Discord."""

from typing import Annotated

from typer import Argument, Exit

from host import archives, screen
from host.chat.channels import REACHABLE, Channels, checked
from host.cli.options import ArchiveDir, AsJson, MatchId, switch
from matches.players import audience_name, view_named
from rules.events import Refusal
from rules.seats import AUDIENCES, Pair, View, named


def channel(
    match: MatchId,
    words: Annotated[
        list[str] | None,
        Argument(metavar="public|spectator|NAME WHERE", help="Who reads it; then its link, a webhook, or off."),
    ] = None,
    is_hidden: Annotated[bool, switch("--hidden", "Confirm that no player can see the spectators' webhook.")] = False,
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
        if is_hidden and [word.lower() for word in words or ()] == [View.SPECTATOR]:
            channels.set(View.SPECTATOR, channels.all().get(View.SPECTATOR), is_hidden)
        elif words:
            if len(words) < 2 or (view := view_named(" ".join(words[:-1]), names)) not in REACHABLE:
                raise how
            warnings = set_channel(channels, view, words[-1], names, is_hidden or None if as_json else is_hidden)
        places = channels.all()
    shown = {audience_name(view, names): places.get(view) for view in dict.fromkeys((*AUDIENCES, *places))}
    if as_json:
        are_set = {name: where is not None for name, where in shown.items()}
        screen.emit({"ok": True, "match": match, "channels": are_set, "warnings": warnings})
        return
    screen.warn(*warnings)
    kinds = {name: "a webhook" if isinstance(where, str) else where or "none" for name, where in shown.items()}
    screen.table(["For", "Channel"], kinds.items())


def set_channel(channels: Channels, view: View, given: str, names: Pair[str], is_hidden: bool | None) -> list[str]:
    """Answers with warnings. If `is_hidden` is False, a host at a terminal is asked."""
    import asyncio

    from host.chat.webhooks import require_apart

    where = None if given.lower() == "off" else checked(given)
    try:
        warnings = asyncio.run(require_apart(channels.with_another(view, where))) if where else []
    except Refusal as refusal:
        raise Refusal("usage", named(refusal.message, names)) from None
    if view is View.SPECTATOR and isinstance(where, str) and not is_hidden:
        if is_hidden is False and screen.at_terminal():
            from host.console import wizard

            is_hidden = wizard.confirm(
                f"Spectators see every secret. Is that channel hidden from both {names.dmo} and {names.ec}?"
            )
        if not is_hidden:
            warnings.append("Nothing is posted there until you confirm, with --hidden, that neither player can see it.")
    channels.set(view, where, bool(is_hidden))
    return [named(warning, names) for warning in warnings]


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
        faults = bot_setup.check(archives.open_match(opened, match))
    if as_json:
        screen.emit({"ok": not faults, "match": match, "faults": faults})
    elif faults:
        screen.say("\n".join(f"• {fault}" for fault in faults), "red")
        screen.say(f"When that is mended, check again: dmhost discord {match}")
    else:
        screen.say(f"All is ready. To host it: dmhost play {match} --discord", "green")
    if faults:
        raise Exit(1)
