"""Commands that set this host's settings, and the look of their pictures."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from host import archives, screen
from host.cli.options import ArchiveDir, AsJson
from host.settings import Settings, checked_key
from host.setups import themes
from matches.files.text_files import write_atomically
from render.theme.look import THEMES
from rules.events import Refusal


def config(
    key: Annotated[str | None, Argument(metavar="KEY", help="name, chat, mirror or theme.")] = None,
    value: Annotated[str | None, Argument(metavar="VALUE", help='The new value; "" for the default.')] = None,
    archive: ArchiveDir = None,
    as_json: AsJson = False,
) -> None:
    """Show or change your settings: your name in records, your chat platform, a mirror folder and a theme."""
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


def theme(
    out: Annotated[Path | None, Option("-o", "--out", metavar="DIR", help="Write theme.yaml in this folder.")] = None,
    base: Annotated[str, Option("--from", metavar="NAME", help="default, light or high-contrast.")] = "default",
    as_json: AsJson = False,
) -> None:
    """Write a commented theme to edit: the colours, font, logo, background and art of your pictures."""
    if base.lower() not in THEMES:
        raise Refusal("usage", f"There is no shipped theme “{base[:40]}”. They are {', '.join(THEMES)}.")
    text = themes.template(base.lower())
    path = out / themes.FILE if out else None
    if path:
        if path.exists() and path.read_bytes() not in (b"", text.encode()):
            raise Refusal("usage", f"{path} is already there, and was left as it is. Choose another folder.")
        write_atomically(path, text.encode())
        path.with_name(themes.ART).mkdir(exist_ok=True)
    if as_json:
        screen.emit({"ok": True, "text": text, "file": path and str(path)})
    else:
        said = f'Wrote {path}. Edit it, then: dmhost preview GAME --theme "{path}" -o preview'
        screen.say(said if path else text, wrap=False)
