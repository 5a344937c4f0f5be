"""Themes and faces, as a host gives them."""

import base64
import io
import json
import re
import shutil
import struct
import zlib
from dataclasses import replace
from pathlib import Path
from random import Random

import pillow_heif
import pytest
from PIL import Image

from docs import example_season
from host.posts import pictures
from host.setups.themes import read_theme
from matches.examples import example
from render.theme import contrast_checks, photos
from render.theme.look import THEMES, art_key
from rules.seats import View
from tests.support import Table

NEW = ("new", "square-up", "--dmo", "Ana", "--ec", "Ben", "--id", "m")
PLUM, LIME = (64, 0, 64), (0, 252, 0)


def corner(path):
    with Image.open(path) as image:
        return image.convert("RGB").getpixel((1, 1))


def colours(path):
    return {rgb for _, rgb in Image.open(path).convert("RGB").getcolors()}


def theme(text, name="theme.yaml"):
    Path(name).write_text(text, encoding="utf-8")
    return name


@pytest.mark.parametrize("base", THEMES)
def test_the_written_theme_is_the_shipped_one_and_raises_no_doubt(dmhost, base):
    dmhost("theme", "-o", "look", "--from", base)
    assert read_theme("look").colours == THEMES[base]
    assert dmhost("preview", "squava", "--theme", "look/theme.yaml", "--json").json["doubts"] == []


@pytest.mark.parametrize(
    "written", ["#400040", '"#400040"', "“#400040”", "#400040  # plum", "400040", "rgb(64, 0, 64)"]
)
def test_a_colour_is_read_as_people_write_it(dmhost, written):
    assert read_theme(theme(f"Colors:\r\n\tbackdrop: {written}\r\n"))["backdrop"] == PLUM


def test_every_fault_of_a_theme_is_named_and_no_match_is_started(dmhost):
    Path("logo.png").write_text("words")
    given = theme("colours: {bakdrop: red, cell: blurple}\nlogo: logo.png\nfont: Nowhere Sans\nart: cast\nlogos: x")
    said = dmhost(*NEW, "--theme", given, status=1).err
    for fault in (
        "mean backdrop?",
        "“blurple” is no colour",
        "no whole picture",
        "Nowhere Sans",
        "no folder",
        "“logos”",
    ):
        assert fault in " ".join(said.split())
    dmhost(*NEW)


def test_a_matchs_own_theme_beats_the_hosts_and_its_loss_stops_nothing(dmhost):
    dmhost("config", "theme", "light")
    answer = dmhost(*NEW, "--theme", theme("colours: {backdrop: '#400040'}"), "--json").json
    assert corner(answer["images"]["public"]) == PLUM
    assert corner(dmhost("submit", "m", "Ana: first", "--json").json["images"]["public"]) == PLUM
    assert corner(dmhost("board", "m", "--theme", "default").out.strip()) == THEMES["default"]["backdrop"]
    dmhost("export", "m", "--format", "html", "-o", "m.html")
    shown = re.search(r'data-strips="([^ "]*)', Path("m.html").read_text(encoding="utf-8"))[1]
    assert corner(io.BytesIO(base64.b64decode(shown))) == PLUM
    dmhost("export", "m", "--format", "gif", "-o", "m.gif")
    assert corner("m.gif") == PLUM and "theme" not in Path("archive/m/record.yaml").read_text(encoding="utf-8")
    Path("theme.yaml").unlink()
    assert corner(dmhost("submit", "m", "Ana: c3", "--json").json["images"]["public"]) == PLUM
    shutil.copytree("archive", "copy", ignore=shutil.ignore_patterns("_themes"))
    answer = dmhost("submit", "m", "Ben: d4", "--json", "--archive", "copy").json
    assert corner(answer["images"]["public"]) == THEMES["default"]["backdrop"] and "is missing" in answer["host"]


def test_a_theme_for_one_season_repaints_no_other(dmhost):
    def backdrops():
        return [corner(dmhost("board", name).out.strip()) for name in ("s2", "s3", "s4", "loose")]

    plain, light = THEMES["default"]["backdrop"], THEMES["light"]["backdrop"]
    dmhost(*NEW[:-1], "loose")
    dmhost(*NEW[:-1], "s2", "--season", "2")
    assert "keep their look" in dmhost("config", "theme", theme("colours: {backdrop: '#400040'}")).err
    dmhost(*NEW[:-1], "s3", "--season", "3")
    dmhost("config", "theme", theme("colours: {backdrop: '#00fc00'}"), "--season", "Four")
    dmhost(*NEW[:-1], "s4", "--season", "four")
    assert backdrops() == [plain, PLUM, LIME, PLUM]
    dmhost("config", "theme", "light")
    assert backdrops() == [plain, PLUM, LIME, light]
    dmhost("season", "3", "-o", "3.png")
    assert corner("3.png") == PLUM
    dmhost("config", "theme", "light", "--match", "s3")
    dmhost("edit", "s2", "--season", "four")
    assert backdrops() == [LIME, light, LIME, light]
    dmhost("config", "theme", "", "--match", "s3")
    assert backdrops()[1] == PLUM


def test_the_themes_that_the_last_release_only_pointed_at_are_taken_into_the_archive(dmhost):
    dmhost(*NEW)
    dmhost(*NEW[:-1], "own")
    for pointer, colour in (("settings.json", "#400040"), ("own/look.json", "#00fc00")):
        file = Path(theme(f"colours: {{backdrop: '{colour}'}}", f"{colour}.yaml")).absolute()
        Path("archive", pointer).write_text(json.dumps({"theme": str(file)}))
    for _ in range(2):
        assert [corner(dmhost("board", name).out.strip()) for name in ("m", "own")] == [PLUM, LIME]
        for file in Path().glob("*.yaml"):
            file.unlink()


@pytest.mark.parametrize(
    ("given", "doubt"),
    [
        ("{dmo: '#c03028', ec: '#588020'}", "(dmo and ec) look alike in grey, to red-blind eyes and to green-blind"),
        ("{dmo: navy, ec: darkblue}", "(dmo and ec) look alike in full colour"),
        ("{accent: white}", "(card and accent) look alike"),
        ("{card: '#808080'}", "hard to read on card"),
    ],
)
def test_preview_warns_of_what_looks_alike(dmhost, given, doubt):
    found = dmhost("preview", "squava", "--theme", theme(f"colours: {given}"), "-o", "out", "--json").json
    assert doubt in " ".join(found["doubts"]) and found["files"][1].endswith("in-play.png")


def test_preview_warns_of_two_pieces_with_the_same_art(tmp_path):
    path = example_season.write_theme(tmp_path, ["Pawn", "Rook"])
    shutil.copy(tmp_path / "art/Pawn.jpg", tmp_path / "art/King.jpg")
    assert list(contrast_checks.warnings_about(read_theme(str(path)))) == [
        "The art for “king” and for “pawn” looks alike at the size of a piece."
    ]


@pytest.mark.parametrize(
    ("suffix", "mode"),
    [("jpg", "RGB"), ("jpg", "CMYK"), ("webp", "RGBA"), ("png", "RGBA"), ("png", "P"), ("heic", "RGB")],
)
def test_a_phones_photograph_is_set_upright_made_small_and_stripped(tmp_path, suffix, mode):
    pillow_heif.register_heif_opener()
    sideways, notes = Image.new("RGB", (2000, 1500), "blue"), Image.Exif()
    sideways.paste("red", (0, 0, 1000, 1500))
    notes.update({0x0112: 6, 0x010E: "taken at home"})
    sideways.convert(mode).save(path := tmp_path / f"photo.{suffix}", exif=notes.tobytes())
    small = photos.opened(data := photos.small_copy(path, 192))
    assert small.size == (144, 192) and small.getpixel((70, 10))[0] > 200 and b"taken at home" not in data


def claiming_to_be(width, height):
    Image.new("L", (1, 1)).save(file := io.BytesIO(), "PNG")
    head = b"IHDR" + struct.pack(">II", width, height) + file.getvalue()[24:29]
    return file.getvalue()[:12] + head + struct.pack(">I", zlib.crc32(head)) + file.getvalue()[33:]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.png", b"", "no whole picture"),
        ("a.png", claiming_to_be(500, 500), "no whole picture"),
        ("a.png", claiming_to_be(9000, 9000), "million pixels"),
        ("a.png", claiming_to_be(90_000, 90_000), "million pixels"),
        ("a.heic", b"\0\0\0\x18ftypheic", "no whole picture"),
    ],
    ids=["empty", "cut short", "huge", "vast", "heic"],
)
def test_what_is_no_usable_picture_is_refused(dmhost, name, data, cause):
    Path(name).write_bytes(data)
    assert cause in " ".join(dmhost("player", "Ana", "--avatar", name, status=1).err.split())
    assert dmhost("player", "--json").json["players"] == []


def test_a_face_is_kept_in_the_archive_follows_a_rename_and_can_be_dropped(dmhost):
    Image.new("RGB", (900, 900), LIME).save("me.png")
    dmhost("player", "Ana", "--avatar", "me.png")
    Path("me.png").unlink()
    assert LIME in colours(dmhost(*NEW, "--json").json["images"]["public"])
    dmhost("player", "Ana", "--rename", "Anna")
    assert LIME in colours(dmhost("board", "m").out.strip())
    dmhost("player", "Anna", "--avatar", "off")
    assert LIME not in colours(dmhost("board", "m").out.strip())


def test_a_face_changes_no_picture_of_a_match_that_its_owner_is_not_in(dmhost):
    Image.new("RGB", (90, 90), LIME).save("me.png")
    dmhost(*NEW)
    dmhost("board", "m", "-o", "before.png")
    dmhost("player", "Cleo", "--avatar", "me.png")
    dmhost("board", "m", "-o", "after.png")
    assert Path("before.png").read_bytes() == Path("after.png").read_bytes()


def test_a_folder_gives_the_cast_their_faces_which_only_those_who_know_a_piece_see(dmhost):
    Path("cast").mkdir()
    Image.new("RGB", (300, 400), LIME).save("cast/OWL.webp", lossless=True)
    Path("cast/broken.jpg").write_text("no")
    assert "broken.jpg is left out" in dmhost("player", "--avatar", "cast").err
    dmhost("new", "social-stratego", *NEW[2:])
    dmhost("play", "m", text="\n".join(example("social-stratego").lines[:2]))
    pictured = {view: dmhost("board", "m", "--as", view, "--bare").out.strip() for view in ("Ana", "public")}
    where = [Image.open(path).convert("RGB").crop((0, 0, 680, 660)).getcolors() for path in pictured.values()]
    assert [LIME in {rgb for _, rgb in found} for found in where] == [True, False]


def test_a_board_full_of_the_noisiest_pictures_stays_under_the_forum_limit(tmp_path):
    def noise(name):
        Image.frombytes("RGB", (70, 70), Random(name).randbytes(70 * 70 * 3)).save(file := io.BytesIO(), "PNG")
        return file.getvalue()

    shipped = example("playthings-final")
    timeline = Table("playthings-final", shipped.setup, shipped.seed).play(*shipped.lines[: shipped.shown]).timeline
    art = {art_key(name): noise(name) for name in timeline.now.game.deck.kinds}
    look = replace(read_theme("default"), art=art, background=noise("sea"), logo=noise("logo"))
    size = len(pictures.png_of(pictures.bare_frame(timeline, timeline.now.position, View.PUBLIC), look))
    assert 100 * 1024 < size < 256 * 1024
