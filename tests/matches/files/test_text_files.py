"""Bytes as text, where there are only a few letters to tell the encoding by."""

import pytest

from matches.files.text_files import decoded, decoded_utf8

WESTERN = ["Zoë", "José", "Léa", "Émile", "Björn", "João", "Seán", "Müller", "Iñaki", "Søren", "O’Neil", "Ana – Ben"]
OTHERS = ["Жан", "李雷", "😀", "★彡Ann彡★", "“Ace”", "Ana"]
FILES = ["title: {}\n", "Name,Tall,Funny\nAda,1,2\n{},2,1\n", "# For the final\nplayers: [{}, Ben]\n"]


@pytest.mark.parametrize(
    ("encoding", "line_end", "names"),
    [
        ("utf-8", "\n", WESTERN + OTHERS),
        ("utf-8", "\r", WESTERN + OTHERS),
        ("utf-8-sig", "\r\n", WESTERN + OTHERS),
        ("utf-16", "\r\n", WESTERN + OTHERS),
        ("cp1252", "\r\n", [*WESTERN, "€5", "Bob™"]),
        ("cp1252", "\n", WESTERN),
        ("mac_roman", "\r", WESTERN),
    ],
)
def test_a_short_file_is_read_as_it_was_saved(encoding, line_end, names):
    for text in (file.format(name) for file in FILES for name in names):
        saved = text.replace("\n", line_end).encode(encoding)
        assert decoded(saved) == decoded_utf8(saved) == text


@pytest.mark.parametrize("text", ["", *WESTERN, *OTHERS])
def test_valid_utf8_is_never_taken_for_anything_else(text):
    assert decoded(text.encode()) == text


@pytest.mark.parametrize("zeros", [0, 1, 512])
def test_a_file_of_ours_that_ends_in_half_a_character_keeps_the_rest(zeros):
    assert decoded_utf8("Zoë ‹dmo›".encode()[:-1] + bytes(zeros)) == "Zoë ‹dmo"
