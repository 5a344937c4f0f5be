"""This host's settings, which are kept in the archive's folder, outside any record."""

from __future__ import annotations

from dataclasses import asdict, dataclass, replace
from pathlib import Path

from host.posts.dialects import checked_dialect
from host.setups import kept_themes, themes
from matches.files.json_files import read_json, write_json
from matches.files.text_files import os_error_text
from matches.record.entries import UNNAMED_HOST
from matches.record.names import LONGEST_NAME, one_line
from matches.store.archive import SETTINGS, Archive
from rules.events import Refusal
from rules.wording import listed


@dataclass(frozen=True)
class Settings:
    name: str = UNNAMED_HOST
    chat: str = "plain"
    mirror: str = ""
    theme: str = "default"
    """Where the host's theme came from. Pictures are drawn from the archive's own copy of it."""
    posts: str = "one"
    """With "both", a text is copied even where its picture carries it."""

    @staticmethod
    def load(folder: Path) -> Settings:
        kept, defaults = read_json(folder / SETTINGS), asdict(Settings())
        settings = Settings(**{key: one_line(str(kept.get(key) or defaults[key])) for key in ("name", "chat", "posts")})
        paths = {key: str(kept.get(key) or defaults[key]) for key in ("mirror", "theme")}
        return replace(settings, chat=checked_dialect(settings.chat), **paths)

    @property
    def mirror_folder(self) -> Path | None:
        return Path(self.mirror) if self.mirror else None

    def chat_to_record(self, chosen: str | None) -> str:
        """The dialect for a new match's record, so that a co-host posts in it too. The default is not recorded."""
        if chosen:
            return checked_dialect(chosen)
        return "" if self.chat == Settings.chat else self.chat

    def changed(self, key: str, value: str, folder: Path) -> Settings:
        """Check and save one setting. An empty value restores the default."""
        value = value.strip() or asdict(Settings())[key]
        if key == "chat":
            value = checked_dialect(value)
        elif key == "posts":
            if (value := value.lower()) not in ("one", "both"):
                raise Refusal("usage", "Choose one, for a picture alone where it carries the text, or both.")
        elif key == "theme":
            value = themes.located(value)
            with Archive(folder) as archive:
                kept_themes.choose_for_season(archive, kept_themes.NO_SEASON, kept_themes.keep_file(folder, value))
        elif key == "mirror":
            value = "" if value.lower() in ("", "off", "none") else _checked_mirror(Path(value), folder)
        elif len(value := one_line(value)) > LONGEST_NAME:
            raise Refusal("usage", f"A host's name has at most {LONGEST_NAME} characters.")
        settings = replace(self, **{key: value})
        write_json(folder / SETTINGS, asdict(settings))
        return settings


def checked_key(key: str) -> str:
    if key not in (keys := asdict(Settings())):
        raise Refusal("usage", f"There is no setting “{key[:40]}”. The settings are {listed(keys)}.")
    return key


def _checked_mirror(mirror: Path, archive: Path) -> str:
    mirror = mirror.expanduser().resolve()
    if mirror == archive.resolve():
        raise Refusal("usage", "The mirror must be another folder than the archive.")
    try:
        mirror.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal("storage", f"Cannot use {mirror} as the mirror: {os_error_text(error)}.") from None
    return str(mirror)
