"""A backup is a stranger's zip. One that is wrong in any way is refused, and changes nothing."""

import json
import stat
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from random import Random
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile, ZipInfo

import pytest
from PIL import Image

from host.backups.packing import write_backup
from host.backups.restoring import Options, import_file
from host.settings import Settings
from host.setups import kept_themes
from matches.examples import PLAYERS
from matches.store.archive import Archive
from matches.store.match import Match, opening_fields
from render.theme.look import THEMES, Look
from rules.events import Refusal
from tests.host.setups.test_themes import claiming_to_be
from tests.support import session_for

STATE = "m/state.json"


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stranger")
    with Archive(folder) as archive:
        session = session_for(Match(archive, "m"), Settings())
        session.open(opening_fields("squava", PLAYERS, {}))
        session.answer("/posted"), session.answer("Ana: first")
        kept_themes.choose_for_match(folder / "m", kept_themes.keep(folder, Look(THEMES["light"])))
        return write_backup(archive, ["m"], folder / "m.zip").path


def refusal_of(archive, path):
    with pytest.raises(Refusal) as refused:
        import_file(archive, path, Options())
    assert archive.count() == 0 and [each.name for each in archive.folder.iterdir()] == ["archive.sqlite"]
    return refused.value.message


def repacked(sound, path, change):
    with ZipFile(sound) as original, ZipFile(path, "w", ZIP_DEFLATED) as packed:
        members = {name: original.read(name) for name in original.namelist()}
        change(members)
        for name, content in members.items():
            packed.writestr(name, content)
    return path


def adding(name, content=b"x", **about):
    member = ZipInfo(name)
    for key, value in {"compress_type": ZIP_DEFLATED, **about}.items():
        setattr(member, key, value)
    return lambda members: members.update({member: content})


def setting(*keys, value, file=STATE):
    def change(members):
        inner = data = json.loads(members[file])
        for key in keys[:-1]:
            inner = inner[key]
        inner[keys[-1]] = value
        members[file] = json.dumps(data)

    return change


def with_theme(description=None, logo=b""):
    """A theme whose files are all named as they should be."""

    def change(members):
        def kept(content, suffix):
            members[f"_themes/{(name := sha256(content).hexdigest()[:16] + suffix)}"] = content
            return name

        plain = {
            "colours": {},
            "fonts": ["", ""],
            "logo": (logo and kept(logo, ".png")) or "",
            "background": "",
            "art": {},
        }
        setting("theme", value=kept(json.dumps(plain | (description or {})).encode(), ".json"))(members)
        setting("shared_files", value=[name for name in members if name.startswith("_themes")])(members)

    return change


ITEM = ("progress", "outbox", 1, "item")
HARMS = {
    "climbs out": (adding("m/../../x"), "leads out"),
    "climbs out on Windows": (adding("m\\..\\..\\x"), "leads out"),
    "absolute": (adding("/x"), "leads out"),
    "a drive": (adding("C:x"), "leads out"),
    "a link": (adding("m/public/002.png", b"../../x", external_attr=stat.S_IFLNK << 16), "is a link"),
    "one name twice": (adding("M/Record.yaml"), "two files of one name"),
    "another packing": (adding("x", compress_type=ZIP_BZIP2), "unusual way"),
    "a bomb": (lambda members: members.update(x=bytes(80 << 20)), "would unpack to"),
    "a huge record": (lambda members: members.update({"m/record.yaml": bytes(33 << 20)}), "limit of 32 MiB"),
    "no backup": (lambda members: members.pop("backup.json"), "no backup"),
    "a lost picture": (lambda members: members.pop("m/public/000.png"), "lacks m/public/000.png"),
    "an altered record": (lambda m: m.update({"m/record.yaml": m["m/record.yaml"].replace(b"Ben", b"Bo")}), "altered"),
    "a cut record": (lambda m: m.update({"m/record.yaml": m["m/record.yaml"][:-200]}), "not the record"),
    "deep JSON": (lambda members: members.update({STATE: "[" * 100_000}), "damaged"),
    "a later format": (setting("format", value=99, file="backup.json"), "newer dmhost"),
    "an id that climbs": (setting("matches", value=["../m"], file="backup.json"), "cannot be a match's id"),
    "a post of another file": (setting(*ITEM, "content", value="../channels.json"), "a post's picture"),
    "a post of no entry": (setting(*ITEM, "entry", value=9), "a post's entry"),
    "a picture that climbs": (setting("pictures", value={"../people.json": 1}), "a picture's name"),
    "a file that climbs": (setting("shared_files", value=["_games/../../x.py"]), "a file's name"),
    "a script for a match": (setting("shared_files", value=["_games/x.game"]), "a file's name"),
    "a face elsewhere": (setting("people", value=[{"name": "Ana", "avatar": "../../x.png"}]), "a face"),
    "a theme elsewhere": (setting("theme", value="theme.yaml"), "a theme"),
    "a webhook": (setting("channels", value={"dmo": "http://127.0.0.1:9/webhooks/1/a"}), "damaged"),
    "a clock beyond time": (setting("progress", "clock", "deadlines", "paused_at", value=1e300), "the clock"),
    "a logo elsewhere": (with_theme({"logo": "../../x.png"}), "_themes/"),
    "no colour": (with_theme({"colours": {"cell": [999, 0, 0]}}), "a theme"),
    "a vast logo": (with_theme(logo=claiming_to_be(9000, 9000)), ".png is not as"),
    "a torn logo": (with_theme(logo=claiming_to_be(90, 90)), ".png is not as"),
}


@pytest.mark.parametrize("harm", HARMS)
def test_a_harmful_backup_is_refused_by_its_cause(sound, archive, tmp_path, harm):
    change, cause = HARMS[harm]
    assert cause in refusal_of(archive, repacked(sound, tmp_path / "x.zip", change))


def test_a_file_that_dmhost_does_not_ask_for_is_never_written(sound, archive, tmp_path):
    def add_strays(members):
        members |= dict.fromkeys(("settings.json", "m/look.json", "m/run.py", "__MACOSX/._m"), b"stray")

    assert not import_file(archive, repacked(sound, tmp_path / "x.zip", add_strays), Options()).errors
    assert not any(path.read_bytes() == b"stray" for path in archive.folder.rglob("*") if path.is_file())


def test_a_torn_or_flipped_file_is_refused_or_is_whole(sound, tmp_path):
    whole, random, path = sound.read_bytes(), Random(1), tmp_path / "x.zip"
    with Archive(tmp_path / "torn") as archive:
        for end in (*random.sample(range(len(whole)), 30), len(whole) - 1):
            path.write_bytes(whole[:end])
            refusal_of(archive, path)
    outcomes = set()
    # The zip's own directory is at its end.
    for place in (*random.sample(range(len(whole)), 20), *random.sample(range(len(whole) - 450, len(whole)), 60)):
        path.write_bytes(whole[:place] + bytes([whole[place] ^ 1 << random.randrange(8)]) + whole[place + 1 :])
        with Archive(tmp_path / f"flipped-{place}") as archive:
            try:
                import_file(archive, path, Options())
                assert archive.record("m") == sound.with_name("m").joinpath("record.yaml").read_bytes()
                Image.open(archive.folder / "m/public/001.png").verify()
            except Refusal:
                assert archive.count() == 0
            outcomes.add(archive.count())
    assert outcomes == {0, 1}


def test_a_link_in_an_unpacked_backup_is_not_followed(sound, archive, tmp_path):
    ZipFile(sound).extractall(folder := tmp_path / "unpacked")
    picture = Path(folder, "m/public/000.png")
    with suppress(OSError):
        picture.symlink_to(picture.rename(tmp_path / "private.png"))
    if not picture.is_symlink():
        pytest.skip("needs the right to make links")
    assert "has a link" in refusal_of(archive, folder)
