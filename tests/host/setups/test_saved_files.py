"""A setup as people save or type it gives the same match as a clean one, or a message that names the line."""

from pathlib import Path

import pytest

CLEAN = (
    'bouts_to_win: 2\nsquare-up:\n  tilted: false\nsquava:\n  four_and_three: "win"\n  board: |\n    #....\n    ..#..\n'
)
SAVED = {
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "old mac": CLEAN.replace("\n", "\r").encode(),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "ansi": ("# Zoë’s setup\n" + CLEAN).encode("cp1252"),
    "tabs": CLEAN.replace("  ", "\t").replace(": ", ":\t").encode(),
    "hard spaces": CLEAN.replace(" ", "\xa0").encode(),
    "curly quotes": CLEAN.replace('"win"', "“win”").encode(),
    "an ellipsis": CLEAN.replace("...", "…").encode(),
    "capitals": CLEAN.upper().encode(),
    "spaces in keys": CLEAN.replace("_", " ").replace("square-up", "Square Up").encode(),
    "trailing spaces": CLEAN.replace("\n", "  \n").encode(),
    "from a chat message": f"```yaml\n{CLEAN}```".encode(),
    "no for false": CLEAN.replace("false", "No").encode(),
    "no last line end": CLEAN.strip().encode(),
}


@pytest.fixture
def setup_of(dmhost):
    def read(data):
        Path("setup.yaml").write_bytes(data)
        match = dmhost(
            "new",
            "victory-in-choice",
            "--dmo",
            "A",
            "--ec",
            "B",
            "--seed",
            "s",
            "--setup",
            "setup.yaml",
            "--no-images",
            "--json",
        )
        return dmhost("replay", match.json["match"], "--as", "host", "--json").json["setup"]

    return read


@pytest.mark.parametrize("how", SAVED)
def test_it_is_the_same_match(setup_of, how):
    setup = setup_of(SAVED[how])
    assert setup == setup_of(CLEAN.encode())
    assert setup["squava"] == {"board": "#....\n..#..\n", "four_and_three": "win", "turn_seconds": "own"}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("board:\n  ....\n  #...\n", "line 1: write | after the colon"),
        ("board: #...\n", "line 1"),
        ("challenger: ec\nchallenger: dmo\n", "line 2"),
        ("challenger: ec\n  board: x\n", "line 2"),
        ("just words\n", "key: value"),
        ("PK\x03\x04", "workbook or a document"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(dmhost, text, words):
    Path("setup.yaml").write_text(text)
    assert words in dmhost("preview", "squava", "--setup", "setup.yaml", status=1).err


def test_preview_gives_every_fault_at_once_with_what_is_allowed(dmhost):
    Path("setup.yaml").write_text("widht: 8\nheight: 99\nholes: never\n")
    assert dmhost("preview", "cheese-hole", "--setup", "setup.yaml", "--json", status=1).json["faults"] == [
        "height: it must be less than or equal to 22, not 99.",
        "holes: it must be 'before-clear' or 'after-clear', not never.",
        "widht: there is no such key. Did you mean width?",
    ]


def test_a_match_keeps_its_deck_when_the_file_has_gone(dmhost):
    Path("decks").mkdir()
    Path("decks/mine.yaml").write_text('- {name: Pebble, quantity: 10, cost: 0, worth: 1, pattern: "x\\n@"}\n')
    Path("decks/setup.yaml").write_text("deck: mine.yaml\n")
    dmhost("new", "playthings", "--dmo", "Ana", "--ec", "Ben", "--id", "m", "--setup", "decks/setup.yaml")
    Path("decks/mine.yaml").unlink()
    assert (
        dmhost("play", "m", "--json", text="Ana: 2\nBen: 2\nAna: first\n").answers[-1]["hands"]["Ana"] == ["Pebble"] * 5
    )


def test_an_empty_deck_file_is_not_taken_for_the_shipped_deck(dmhost):
    Path("deck.yaml").write_text("# To do\n")
    assert "deck.yaml is empty" in dmhost("preview", "playthings", "--set", "deck=deck.yaml", status=1).err


def test_an_unchanged_template_leaves_a_stand_in_a_stand_in(dmhost):
    dmhost("setup", "playthings", "-o", "mine.yaml")
    assert "Stand-in: The cards" in dmhost("rules", "playthings", "--setup", "mine.yaml").out


def test_a_template_never_overwrites_a_hosts_work(dmhost):
    Path("mine.yaml").write_text("challenger: ec\n")
    assert "left as it is" in dmhost("setup", "squava", "-o", "mine.yaml", status=1).err
