"""Commands that set this host's settings and a match's channels."""

from dataclasses import asdict
from typing import Annotated

from typer import Argument

from host import archives, screen
from host.cli.options import ArchiveDir, AsJson, MatchId
from rules.events import Refusal


def config(
    key: Annotated[str | None, Argument(metavar="KEY", help="name, chat or mirror.")] = None,
    value: Annotated[str | None, Argument(metavar="VALUE", help='The new value; "" for the default.')] = None,
    archive: ArchiveDir = None,
    as_json: AsJson = False,
) -> None:
    """Show or change your settings: your name in records, your chat platform, and a mirror folder."""
    from host.settings import Settings, checked_key

    folder = archives.archive_folder(archive)
    settings = Settings.load(folder)
    key = key and checked_key(key.lower())
    if key and value is not None:
        settings = settings.changed(key, value, folder)
    values = asdict(settings)
    if as_json:
        screen.emit({"ok": True, **values, "archive": str(folder)})
    elif key:
        screen.say(values[key] if value is None else f"{key}: {values[key] or 'none'}")
    else:
        screen.table(["Setting", "Value"], [*values.items(), ("(archive)", folder)])


def channel(
    match: MatchId,
    words: Annotated[
        list[str] | None, Argument(metavar="public|NAME URL", help="Who reads it, and its Discord webhook or off.")
    ] = None,
    archive: ArchiveDir = None,
    as_json: AsJson = False,
) -> None:
    """Set the Discord webhook that /send posts to, for the room or for one player."""
    from host.chat.channels import Channels
    from matches.players import audience_name, view_named
    from rules.seats import AUDIENCES, named

    # A webhook given in the wrong place must not be quoted back.
    how = Refusal("usage", "Write: dmhost channel MATCH public URL, or with a player's name in place of public.")
    if any("://" in word or "/webhooks/" in word for word in (match, *(words or ())[:-1])):
        raise how
    with archives.open_archive(archive) as opened:
        names = archives.open_match(opened, match).timeline.details.names
    channels = Channels(opened.folder, match)
    warnings = []
    if words:
        *audience, url = words
        if not audience or (view := view_named(" ".join(audience), names)) not in AUDIENCES:
            raise how
        if url.lower() != "off":
            from host.chat.webhooks import require_apart

            try:
                warnings = [named(text, names) for text in require_apart(channels.with_another(view, url))]
            except Refusal as refusal:
                raise Refusal("usage", named(refusal.message, names)) from None
        channels.set(view, None if url.lower() == "off" else url)
    are_set = {audience_name(view, names): view in channels.all() for view in AUDIENCES}
    if as_json:
        screen.emit({"ok": True, "match": match, "channels": are_set, "warnings": warnings})
    else:
        screen.warn(*warnings)
        screen.table(["Channel", "Webhook"], ([name, "set" if is_set else "none"] for name, is_set in are_set.items()))
