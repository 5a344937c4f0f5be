"""Names in any script are drawn, or else the host is told which font would draw them."""

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from hypothesis import given, strategies
from PIL import Image

from render.text import letters, typefaces
from render.text.lines import _width, text
from render.theme.look import DEFAULT, WHITE

CACHES = (typefaces.installed, typefaces.file_for, letters.draw_word, letters.width_of, _width)


@pytest.fixture
def fonts(tmp_path, monkeypatch):
    """An empty folder, which stands for all of the computer's fonts."""
    monkeypatch.setenv("DMHOST_FONTS", str(folder := tmp_path / "fonts"))
    folder.mkdir()
    for cache in CACHES:
        cache.cache_clear()
    yield folder
    for cache in CACHES:
        cache.cache_clear()


def write_font(path, letter):
    """Its one letter is a solid block."""
    builder, pen = FontBuilder(1000), TTGlyphPen(None)
    pen.moveTo((0, 0))
    for corner in ((0, 800), (900, 800), (900, 0)):
        pen.lineTo(corner)
    pen.closePath()
    builder.setupGlyphOrder([".notdef", "block"])
    builder.setupCharacterMap({ord(letter): "block"})
    builder.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "block": pen.glyph()})
    builder.setupHorizontalMetrics({".notdef": (500, 0), "block": (1000, 0)})
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Example Block", "styleName": "Regular"})
    builder.setupOS2()
    builder.setupPost()
    builder.save(path)


def drawn(words):
    image = Image.new("RGB", (400, 60))
    text(DEFAULT, words, 40).fitted(390).draw(image, 0, 30, WHITE)
    return image


def test_a_letter_comes_from_whichever_font_has_it_and_a_broken_font_is_passed_over(fonts):
    (fonts / "a.ttf").write_bytes(b"not a font")
    write_font(fonts / "block.ttf", "王")
    assert drawn("王").crop((2, 14, 34, 42)).getcolors() == [(32 * 28, WHITE)]
    assert letters.missing_from("Zoë Жанна 王芳", DEFAULT.typeface) == ["芳"]
    assert typefaces.family("example block").regular == str(fonts / "block.ttf")


def test_with_no_font_the_host_is_told_at_the_start_and_the_names_still_differ(fonts, dmhost):
    said = dmhost("new", "freeform", "--dmo", "Player 李", "--ec", "Player 王", "--set", "board=3x3", "--id", "m")
    assert "has 李 or 王" in said.out + said.err and "Noto Sans SC" in said.out + said.err
    assert drawn("Player 李") != drawn("Player 王")
    said = dmhost("submit", "m", "/put a1 왕; /put a2 🔺")
    assert "Noto Sans KR" in said.out + said.err and "Noto Color Emoji" in said.out + said.err


def test_right_to_left_names_are_turned_and_joined_and_leave_a_score_where_it_was():
    assert letters.in_visual_order(f"Score: {letters.with_direction_mark('אבי')} 2, Ben 0") == "Score: יבא 2, Ben 0"
    assert letters.in_visual_order("محمد") == "ﺪﻤﺤﻣ"
    assert letters.in_visual_order("אב 🏳️‍🌈") == "🏳️‍🌈 בא"


def test_a_long_caption_without_spaces_is_wrapped_and_not_cut():
    assert "".join(line.words for line in text(DEFAULT, "王" * 60).wrapped(300)) == "王" * 60


@pytest.mark.skipif(not any(map(typefaces.is_colour_font, typefaces.installed())), reason="needs a colour emoji font")
def test_an_emoji_is_drawn_in_colour():
    assert any(red > 200 and green < 100 for _, (red, green, _) in drawn("🔴").getcolors(10_000))


@given(
    strategies.text(
        strategies.sampled_from("aא ب(1\u200d\ufe0f\u202e\u2067\u0301\u05b0\u08d2🇰🏽王\U00011f04"), max_size=9
    )
)
def test_any_text_is_drawn_within_its_room(words):
    assert text(DEFAULT, words, 40).fitted(390).width <= 390 and drawn(words).size == (400, 60)
