"""Commands that set this host's settings and a match's channels."""

from dataclasses import asdict
from typing import Annotated

from typer import Argument

from host import archives, screen
from host.cli.options import ArchiveDir, AsJson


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
