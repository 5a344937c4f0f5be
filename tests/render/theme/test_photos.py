"""Hosts' own pictures, as cameras and drawing programs save them."""

import io
import struct
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from PIL import Image, ImageCms, ImageDraw

from render.draw import sprites
from render.layout import panels, picture
from render.theme import photos
from render.theme.look import DEFAULT, THEMES, Look, contrast
from rules.cells import Cell
from rules.events import Refusal
from rules.scene import Token
from rules.seats import DMO, EC


def notes_with_altitude_as_text():
    """A camera's notes: lie on your side, and a GPS altitude of the wrong type."""
    main = struct.pack(">HHHIHHHHIII", 2, 0x0112, 3, 1, 6, 0, 0x8825, 4, 1, 38, 0)
    gps = struct.pack(">HHHI4sI", 1, 6, 2, 4, b"12m\0", 0)
    return b"Exif\0\0MM\0*\0\0\0\x08" + main + gps


def small(path):
    return photos.opened(photos.small_copy(path, 100))


@pytest.mark.parametrize("suffix", ["jpg", "png", "webp"])
def test_a_sound_picture_is_read_whatever_its_cameras_notes_hold(tmp_path, suffix):
    path, chance = tmp_path / f"photo.{suffix}", Random(1)
    Image.new("RGB", (40, 20), "blue").save(path, exif=notes_with_altitude_as_text())
    assert small(path).size == (20, 40)
    for _ in range(100):
        notes = bytearray(notes_with_altitude_as_text())
        notes[chance.randrange(6, len(notes))] = chance.randrange(14)
        Image.new("RGB", (40, 20), "blue").save(path, exif=bytes(notes))
        assert small(path).getpixel((5, 5))[2] > 240


def test_such_a_picture_serves_in_a_folder_of_faces_and_in_a_theme(dmhost):
    Path("look/art").mkdir(parents=True)
    Path("look/theme.yaml").write_text("logo: art/Ana.jpg")
    Image.new("RGB", (40, 20), "blue").save("look/art/Ana.jpg", exif=notes_with_altitude_as_text())
    assert dmhost("player", "--avatar", "look/art", "--json").json["players"][0]["avatar"]
    dmhost("preview", "squava", "--theme", "look", "-o", "out")


def test_any_failure_to_decode_is_a_refusal_that_names_the_file(tmp_path, monkeypatch):
    Image.new("RGB", (40, 20)).save(path := tmp_path / "odd.png")
    monkeypatch.setattr("PIL.PngImagePlugin.PngImageFile.load_prepare", lambda self: struct.unpack(">I", b""))
    with pytest.raises(Refusal, match=r"odd\.png"):
        small(path)


def profile_with_red_and_green_swapped():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return srgb.replace(b"rXYZ", b"?XYZ").replace(b"gXYZ", b"rXYZ").replace(b"?XYZ", b"gXYZ")


@pytest.mark.parametrize(("suffix", "mode"), [("jpg", "RGB"), ("png", "RGBA"), ("png", "P"), ("webp", "RGB")])
def test_a_colour_profile_is_converted(tmp_path, suffix, mode):
    drawn = Image.new("RGBA", (20, 20), (255, 0, 0, 128)).convert(mode)
    drawn.save(path := tmp_path / f"a.{suffix}", icc_profile=profile_with_red_and_green_swapped())
    red, green, _, alpha = small(path).getpixel((5, 5))
    assert red < 30 and green > 230 and alpha == (128 if suffix == "png" else 255)


@pytest.mark.parametrize(
    ("mode", "profile"),
    [("RGB", b"nonsense"), ("CMYK", profile_with_red_and_green_swapped())],
    ids=["broken", "unfitting"],
)
def test_a_profile_that_cannot_be_used_is_passed_over(tmp_path, mode, profile):
    Image.new("RGB", (20, 20), "red").convert(mode).save(path := tmp_path / "a.jpg", icc_profile=profile)
    assert small(path).getpixel((5, 5))[0] > 240


def bars(*colours):
    """Upright bars on a clear ground, as a PNG. The first is in the middle."""
    art, file = Image.new("RGBA", (100, 100), (255, 255, 255, 0)), io.BytesIO()
    for number, colour in enumerate(colours):
        ImageDraw.Draw(art).rectangle((42 + 30 * number, 10, 58 + 30 * number, 90), colour)
    art.save(file, "PNG")
    return file.getvalue()


def stands_out(image, x, y, ground_x):
    return contrast(*(image.convert("RGB").getpixel((at, y)) for at in (x, ground_x))) > 2


@pytest.mark.parametrize("colours", [["white"], ["black"], ["#ffffc0"], ["white", "black"]])
def test_art_on_a_clear_ground_is_posted_on_one_that_shows_it(tmp_path, colours):
    (path := tmp_path / "art.png").write_bytes(bars(*colours))
    posted = Image.open(io.BytesIO(picture.own_picture(path, "")))
    assert all(stands_out(posted, 50 + 30 * number, 50, 10) for number in range(len(colours)))


@pytest.mark.parametrize("colour", ["white", "black"])
@pytest.mark.parametrize("theme", THEMES)
def test_it_shows_as_a_piece_a_face_and_a_logo_too(theme, colour):
    look = Look(THEMES[theme], art={"spy": bars(colour)}, logo=bars(colour))
    for owner in (DMO, EC, "white", "black"):
        piece = sprites.token(look, Token(Cell(0, 0), owner, name="Spy"), 100)
        assert stands_out(piece, piece.width // 2, piece.height // 2, piece.width // 3)
    for seat in (DMO, EC):
        assert stands_out(sprites.portrait(look, bars(colour), seat, 90), 45, 45, 25)
    side = panels.LOGO[1]
    assert stands_out(panels.heading(look, "Title", "", "", 1000), side // 2, 35, side // 4)


def test_art_that_shows_on_its_piece_keeps_the_owners_colour_behind_it():
    piece = sprites.token(replace(DEFAULT, art={"spy": bars("white")}), Token(Cell(0, 0), DMO, name="Spy"), 100)
    assert piece.getpixel((piece.width // 3, piece.height // 2))[:3] == DEFAULT["dmo"]
