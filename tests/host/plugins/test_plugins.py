"""Plug-ins, tried with the guide's own game."""

import sys
from pathlib import Path

import pytest

from host.plugins import loading, scaffolding
from rules import api
from tests.support import DOCS, ROOT, code_in

GUIDE = code_in("developers/plug-ins.md")
MATCH = "Ana: a1\nBen: b2\nAna: c3\n/undo\nAna: d4\nBen: a2\n/fix 5 Ana: d3\nAna: b2\n"


@pytest.fixture
def install(tmp_path):
    def put(code, name="buried_coin.py"):
        (tmp_path / "games").mkdir(exist_ok=True)
        (tmp_path / "games" / name).write_text(code, encoding="utf-8")
        loading.loaded.cache_clear()

    return put


def test_the_guides_game_is_short_and_keeps_the_contract(install, dmhost):
    install(GUIDE)
    assert len(GUIDE.splitlines()) <= 80
    assert "keeps the contract" in dmhost("check", "buried-coin").out


def test_it_is_hosted_like_any_other_and_its_record_outlives_it(install, dmhost, tmp_path):
    install(GUIDE)
    dmhost("new", "buried-coin", "--dmo", "Ana", "--ec", "Ben", "--id", "m", "--set", "size=5")
    first, *_, last = dmhost("play", "m", "--json", text=MATCH).answers
    assert list(first["images"]) == ["public", "Ana"] and last["winner"] == "Ana"
    assert "5 by 5" in dmhost("rules", "m").out
    dmhost("export", "m", "-o", "m.html")
    assert "Ana digs B2." in Path("m.html").read_text(encoding="utf-8")

    (tmp_path / "games" / "buried_coin.py").rename(tmp_path / "archive" / "m" / "buried_coin.py")
    loading.loaded.cache_clear()
    assert "buried-coin, which is not installed" in dmhost("play", "m", status=1).err
    assert "cannot be checked" in dmhost("verify", "m", status=1).err
    assert "Ana won" in dmhost("list").out
    replay = dmhost("replay", "m").out
    assert "Ana digs D3." in replay and "Ana wins" in replay and "picks" not in replay
    for form in ("md", "wiki", "csv", "json", "sqlite", "html", "yaml"):
        dmhost("export", "m", "-o", f"text.{form}")
        assert b"the coin was at B2" in Path(f"text.{form}").read_bytes()
    assert "opens only as text" in dmhost("import", "archive/m", "--archive", "other").err


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("def broken(:", "SyntaxError"),
        ("import sys; sys.exit(3)", "SystemExit"),
        ("print('hello')", "must set GAME"),
        (GUIDE.replace("def scene", "def options"), "lacks scene"),
        (GUIDE.replace("@dataclass(frozen=True, kw_only=True)\n", ""), "needs @dataclass"),
    ],
)
def test_a_faulty_plugin_is_reported_and_stops_nothing_else(install, dmhost, code, words):
    install(GUIDE)
    install(code, "faulty.py")
    listing = dmhost("games", "--json").json
    assert words in listing["warnings"][0] and listing["games"][-1]["id"] == "buried-coin"


def test_a_plugin_cannot_take_a_shipped_games_place(install, dmhost):
    install(GUIDE, "squava.py")
    assert "is taken" in dmhost("games").err


def test_a_package_offers_a_game_through_an_entry_point(dmhost, tmp_path, monkeypatch):
    (info := tmp_path / "site" / "coin-1.dist-info").mkdir(parents=True)
    (info / "METADATA").write_text("Name: coin\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[dmhost.games]\ncoin = coin_package:GAME\n")
    (info.parent / "coin_package.py").write_text(GUIDE, encoding="utf-8")
    monkeypatch.syspath_prepend(info.parent)
    assert dmhost("new", "coin", "--dmo", "Ana", "--ec", "Ben", "--json").json["waiting"] == ["Ana", "Ben"]
    del sys.modules["coin_package"]


@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        (", to=seat.view", "", "is given away by what the room or the opponent is told"),
        ('"gold"', '"yellow"', "'yellow' is no colour. Choose from DMO, EC, ink,"),
        ('"$")', '"$", "circle")', "(in buried_coin.py, line 60)"),
        ("(view.knows(seat) or self.outcome)", "True", "changes what the public or the opponent sees"),
        (" if cell not in self.holes[seat.other]]", "]", "which is refused"),
        ('"dig", [move]', '"digging", [move]', "buried-coin.digging is not on the page"),
        ("{seat} digs {move}.", "{seat} digs {__import__('random').random()}.", "A replay differs"),
        (
            "        if move in self.h",
            "        object.__setattr__(self, 'turn', seat.other)\n        if move in self.h",
            "changed the position",
        ),
        ("move == self.coins[seat.other]", "False", "has no legal move"),
    ],
)
def test_check_explains_what_it_finds(install, dmhost, right, wrong, words):
    assert right in GUIDE
    install(GUIDE.replace(right, wrong))
    assert words in dmhost("check", "buried-coin", "--json", status=1).json["faults"][0]


def test_the_guide_mentions_every_promised_name():
    guide = (DOCS / "developers/plug-ins.md").read_text(encoding="utf-8").lower()
    assert [name for name in api.__all__ if name.lower() not in guide] == []


@pytest.mark.parametrize("source", scaffolding.sources())
def test_a_scaffold_runs_under_its_new_name_and_is_never_overwritten(dmhost, source):
    path = Path(dmhost("scaffold", "my-game", "--from", source, "--json").json["file"])
    assert dmhost("rules", "my-game", "--json").json["pages"]["my-game"]["title"] == "My Game"
    assert dmhost("check", "my-game", "--matches", 1, "--json").json["ended"] == 1
    path.write_text("mine")
    dmhost("scaffold", "my-game", status=1)
    assert path.read_text() == "mine"


def test_the_six_classics_need_nothing_but_the_api():
    classics = {"gyul-hap", "black-and-white", "black-and-white-2", "indian-poker", "twelve-janggi", "monorail"}
    assert set(scaffolding.sources()) == classics | {"starter"}


def test_check_catches_a_declared_private_move_and_claims_no_more_than_it_checked(install, dmhost):
    code = scaffolding.sources()["black-and-white"]
    install(code.replace("to=seat.view, ", ""), "leaky.py")
    assert "is given away" in dmhost("check", "leaky", status=1).out
    assert "no secret was checked" in " ".join(dmhost("check", "squava", "--matches", 1).out.split())


def test_a_file_that_notepad_has_renamed_is_reported(install, dmhost):
    install(GUIDE, "mine.py.txt")
    assert "mine.py.txt was left out" in dmhost("games", "--json").json["warnings"][0]


def test_a_tie_is_posted_as_a_sentence(install, dmhost):
    install(GUIDE.replace('seat, f"the coin was at {move}"', 'None, "the tiles are gone"'))
    dmhost("new", "buried-coin", "--dmo", "Ana", "--ec", "Ben", "--id", "m")
    last = dmhost("play", "m", "--json", text="Ana: a1\nBen: b2\nAna: b2").answers[-1]
    assert "Play has ended: the tiles are gone." in last["public"]


@pytest.mark.parametrize("release", [1, 2])
def test_an_earlier_releases_example_still_works_and_plays_no_talk(install, dmhost, release):
    install((ROOT / f"tests/matches/fixtures/plug-in-{release}.txt").read_text(encoding="utf-8"))
    dmhost("new", "buried-coin", "--dmo", "Ana", "--ec", "Ben", "--id", "m", "--no-images")
    lines = "Ana: im on a1\nAna: a1 no wait b2\nAna: bury **b2** please"
    answers = dmhost("play", "m", "--json", "--no-images", text=lines).answers
    assert [(each["ok"], each["proposal"]) for each in answers] == [
        (False, "Ana: A1"),
        (False, "Ana: B2"),
        (True, None),
    ]
    assert "keeps the contract" in dmhost("check", "buried-coin").out
