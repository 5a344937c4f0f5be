"""Commands that set this host's settings and a match's channels."""

from dataclasses import asdict
from typing import Annotated

from typer import Argument

from host import opening, screen
from host.commands.options import ArchiveDir, AsJson, MatchId
from rules.events import Refusal
from rules.seats import View


def config(
    key: Annotated[str | None, Argument(metavar="[KEY]", help="name, chat or mirror.")] = None,
    value: Annotated[str | None, Argument(metavar="[VALUE]", help='The new value; "" for the default.')] = None,
    archive: ArchiveDir = None,
    as_json: AsJson = False,
) -> None:
    """Show or change your settings: your name in records, your chat platform, and a mirror folder."""
    from host.settings import Settings, checked_key

    folder = opening.archive_folder(archive)
    settings = Settings.load(folder)
    if key and value is not None:
        settings = settings.changed(key.lower(), value, folder)
    values = asdict(settings)
    if as_json:
        screen.emit({"ok": True, **values, "archive": str(folder)})
    elif key:
        screen.say(values[checked_key(key.lower())] if value is None else f"{key}: {values[key.lower()] or 'none'}")
    else:
        screen.table(["Setting", "Value"], [*values.items(), ("(archive)", folder)])


def channel(
    match: MatchId,
    audience: Annotated[str | None, Argument(metavar="[public|NAME]", help="Who reads the channel.")] = None,
    url: Annotated[str | None, Argument(metavar="[URL]", help="Its Discord webhook, or off.")] = None,
    archive: ArchiveDir = None,
    as_json: AsJson = False,
) -> None:
    """Set the Discord webhook that /send posts to, for the room or for one player."""
    from host.answer import audience_name
    from host.channels import Channels
    from host.lines import view_named
    from host.posts import AUDIENCES

    with opening.open_archive(archive) as opened:
        names = opening.open_match(opened, match).timeline.details.names
    channels = Channels(opened.folder, match)
    if audience is not None:
        # A webhook given in the wrong place must not be quoted back.
        view = View.HOST if "://" in audience or url is None else view_named(audience, names)
        if view not in AUDIENCES or url is None:
            raise Refusal("usage", f"Write: dmhost channel {match} public|{names.dmo}|{names.ec} URL")
        channels.set(view, None if url.lower() == "off" else url)
    are_set = {audience_name(view, names): view in channels.all() for view in AUDIENCES}
    if as_json:
        screen.emit({"ok": True, "match": match, "channels": are_set})
    else:
        screen.table(["Channel", "Webhook"], ([name, "set" if is_set else "none"] for name, is_set in are_set.items()))
