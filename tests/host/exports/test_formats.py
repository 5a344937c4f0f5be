import csv
import json
import sqlite3
from contextlib import closing
from importlib.resources import files
from pathlib import Path

import jsonschema
import pytest
from PIL import Image, ImageSequence

from host.exports import animation, painters
from host.exports.account import Account
from host.exports.markup import MARKUPS
from matches.files import yaml_text
from rules import catalogue
from rules.seats import Pair, View

SCHEMA = json.loads((files("host.exports") / "schema.json").read_text(encoding="utf-8"))
VALIDATOR = jsonschema.validators.validator_for(SCHEMA)(SCHEMA)
AWKWARD = ["=1+1", "<b>", "{{x}}", "No", "1e3", "'; DROP TABLE x"]
LINES = (
    "dmo: first",
    "dmo: a1",
    "ec: e5",
    "dmo: b2",
    "/posted",
    "/undo a slip",
    "/award ec -2 spoke",
    "/note 1:10",
    "/forfeit ec left",
)


@pytest.fixture
def export(dmhost):
    def run(form, *arguments):
        return [
            Path(name)
            for name in dmhost("export", *arguments, "--format", form, "-o", f"out/x.{form}", "--json").json["files"]
        ]

    return run


def text_of(path):
    return path.read_text(encoding="utf-8-sig")


@pytest.mark.parametrize("game", catalogue.shipped_ids())
def test_a_backup_comes_back_to_the_byte_and_every_view_fits_the_schema(dmhost, export, game):
    record = Path(dmhost("demo", game, "--no-images", "--json").json["record"])
    dmhost("import", record)
    [backup] = export("yaml", "demo", "--as", "host")
    dmhost("import", backup, "--archive", "empty")
    first = backup.read_bytes()
    assert export("yaml", "demo", "--as", "host", "--archive", "empty")[0].read_bytes() == first == record.read_bytes()
    for view in ("public", "spectator", "host"):
        VALIDATOR.validate(json.loads(text_of(*export("json", "demo", "--as", view))))


def test_the_schema_is_itself_valid():
    VALIDATOR.check_schema(SCHEMA)


@pytest.mark.parametrize("form", ["html", "md", "wiki", "csv", "json", "sqlite", "yaml"])
def test_every_format_has_the_players_the_rulings_the_result_and_its_cause(new_session, export, form):
    new_session("square-up", *LINES, setup={"tilted": False})
    data = export(form, "m")[0].read_bytes()
    assert all(words in data for words in (b"Ana", b"Ben forfeits", b"upright squares"))


@pytest.mark.parametrize("name", AWKWARD)
def test_users_text_comes_out_as_typed(new_session, export, name):
    new_session("square-up", *LINES, names=Pair(name, "Ben"))
    transcript = yaml_text.load(text_of(*export("yaml", "m")), 10**6)
    [match] = json.loads(text_of(*export("json", "m", "--as", "host")))["matches"]
    assert transcript["players"]["dmo"] == match["winner"] == name and match["turns"][-2]["text"] == "1:10"
    with closing(sqlite3.connect(*export("sqlite", "m"))) as db:
        assert db.execute("SELECT name FROM matches JOIN players ON players.id = winner").fetchall() == [(name,)]
    rows = list(csv.DictReader(text_of(*export("csv", "m")).splitlines()))
    assert rows[-1]["dmo"] == ("'=1+1" if name == "=1+1" else name)
    assert not any(cell.startswith(("=", "+", "@")) for row in rows for cell in row.values())


def test_csv_has_a_row_a_turn_with_numbers_as_numbers(new_session, export):
    new_session("square-up", *LINES)
    [path] = export("csv", "m")
    rows = list(csv.DictReader(text_of(path).splitlines()))
    assert path.read_bytes().startswith(b"\xef\xbb\xbfmatch,")
    assert [(row["kind"], row["stands"], row["ec_score"]) for row in rows[3:]] == [
        ("move", "True", "0"),
        ("move", "False", "0"),
        ("correction", "True", "0"),
        ("award", "True", "-2"),
        ("forfeit", "True", "-2"),
    ]


@pytest.mark.parametrize(
    ("text", "markdown", "wiki"),
    [
        ("<b>", r"\<b\>", "<nowiki>&lt;b&gt;</nowiki>"),
        ("{{x}}", r"\{\{x\}\}", "<nowiki>{{x}}</nowiki>"),
        ("[a](b) | _c_", r"\[a\](b) \| \_c\_", "<nowiki>[a](b) | _c_</nowiki>"),
        ("- x\n# y", r"\- x<br>\# y", "<nowiki>- x</nowiki><br><nowiki># y</nowiki>"),
        ("~~~~", r"\~\~\~\~", "<nowiki>~~~~</nowiki>"),
        ("Zoë's turn, 1:10.", "Zoë's turn, 1:10.", "Zoë's turn, 1:10."),
    ],
)
def test_markup_in_text_is_escaped(text, markdown, wiki):
    assert (MARKUPS["md"].text(text), MARKUPS["wiki"].text(text)) == (markdown, wiki)


@pytest.mark.parametrize("form", ["md", "wiki"])
def test_an_account_has_its_pictures_beside_it_under_names_of_their_own(new_session, dmhost, form):
    new_session("square-up", *LINES)
    new_session("square-up", *LINES, match_id="n")
    index, first, second, *drawn = map(
        Path, dmhost("export", "--all", "--format", form, "-o", "out", "--json").json["files"]
    )
    assert len(set(drawn)) == len(drawn) == 12 and "Standings" in text_of(index)
    assert all(picture.exists() and picture.name in text_of(first) + text_of(second) for picture in drawn)
    assert "taken back" in text_of(first) and "Correction by the host: a slip" in text_of(first)


def test_the_database_has_keys_that_hold(new_session, export):
    new_session("square-up", *LINES)
    new_session("squava", "Ana: first", match_id="n", names=Pair("ana", "Cy"))
    with closing(sqlite3.connect(*export("sqlite", "--all"))) as db:
        assert db.execute("PRAGMA foreign_key_check").fetchall() == []
        assert db.execute("SELECT name FROM players").fetchall() == [("Ana",), ("Ben",), ("Cy",)]
        assert db.execute(
            "SELECT count(*) FROM events JOIN turns ON turns.id = events.turn WHERE match = 'n'"
        ).fetchone() == (2,)


def test_a_gif_shows_each_picture_exactly(new_session, export, dmhost):
    new_session("square-up", *LINES)
    dmhost("board", "m", "--bare", "-o", "last.png")
    with Image.open(*export("gif", "m")) as gif, Image.open("last.png") as last:
        frames = [frame.convert("RGB").tobytes() for frame in ImageSequence.Iterator(gif)]
        assert len(frames) == 7 and frames[5] == last.convert("RGB").tobytes()


def test_a_gif_that_would_not_fit_keeps_fewer_turns(dmhost, export, monkeypatch):
    dmhost("demo", "square-up", "-o", "archive", "--no-images")
    monkeypatch.setattr(animation, "LARGEST", export("gif", "demo")[0].stat().st_size - 1)
    assert "one turn in 2" in dmhost("export", "demo", "-o", "x.gif").err
    assert Path("x.gif").stat().st_size <= animation.LARGEST


def test_a_spectator_sees_sealed_moves_but_no_notes_or_refused_lines(new_session, export, dmhost):
    session = new_session("line-control", "Ana: placer", "Ana: a1 b2 c3", "/note whisper")
    session.answer("Ben: mumble")
    dmhost("export", "m", "--as", "spectator", "-o", "x.json", status=1)
    told = text_of(*export("json", "m", "--as", "spectator", "--live"))
    assert "A1 B2 C3" in told and "whisper" not in told and "mumble" not in told
    assert "A1 B2 C3" not in text_of(*export("json", "--all", "--as", "spectator"))


def test_a_players_view_of_a_season_is_public_where_they_did_not_play(new_session, export):
    new_session("line-control", "Ana: placer", "Ana: a1 b2 c3")
    new_session("line-control", "Ana: placer", "Ana: d4 d5 d6", match_id="n", names=Pair("Anastasia", "Ben"))
    told = text_of(*export("json", "--all", "--as", "Ana"))
    assert "A1 B2 C3" in told and "D4 D5 D6" not in told


@pytest.mark.parametrize("form", ["html", "md", "wiki"])
def test_a_seasons_index_calls_a_hosts_own_game_by_its_name(new_session, dmhost, form):
    new_session("freeform", setup={"title": "Toll Bridge"})
    index = Path(dmhost("export", "--all", "--format", form, "-o", "out", "--json").json["files"][0])
    assert "Toll Bridge" in index.read_text(encoding="utf-8").partition("<article")[0]


@pytest.mark.parametrize("can_be_sent", [True, False])
def test_a_page_is_the_same_whichever_process_paints_it(dmhost, export, monkeypatch, can_be_sent):
    dmhost("demo", "square-up", "-o", "archive", "--no-images")
    monkeypatch.setattr(painters, "RUN", 7)
    alone, painted_here, paint = text_of(*export("html", "demo")), [], painters.tile_frames
    monkeypatch.setattr(painters, "FEWEST_TO_SHARE", 1)
    monkeypatch.setattr("os.cpu_count", lambda: 2)
    monkeypatch.setattr(painters, "tile_frames", lambda *run: painted_here.append(run) or paint(*run))
    if not can_be_sent:
        monkeypatch.setattr(painters, "_painted", lambda *run: None)
    assert text_of(*export("html", "demo")) == alone
    assert bool(painted_here) != can_be_sent


@pytest.mark.parametrize("form", ["html", "md", "wiki", "csv", "json", "sqlite", "yaml"])
@pytest.mark.parametrize("view", ["host", "spectator", "public", "Ana"])
def test_only_the_host_and_spectators_get_receipts(new_session, export, form, view):
    entries = new_session("square-up", *LINES).timeline.entries
    data = export(form, "m", "--as", view, "--no-images")[0].read_bytes()
    found = [entries[number]["receipt"][:20].encode() in data for number in (0, 2, -1)]
    assert found == [view in ("host", "spectator")] * 3


def test_a_seasons_spreadsheet_names_every_game(new_session, export, dmhost):
    new_session("freeform", setup={"title": "Toll Bridge"})
    new_session("squava", match_id="n")
    for game in ("Coin Toss", "Square Up"):
        dmhost("result", "--game", game, "--dmo", "Ana", "--ec", "Ben", "--winner", "Ben", "--date", "2026-11-02")
    rows = csv.DictReader(text_of(*export("csv", "--all")).splitlines())
    assert {row["game"]: row["game_title"] for row in rows} == {
        "Toll Bridge": "Toll Bridge",
        "Coin Toss": "Coin Toss",
        "squava": "Squava",
        "square-up": "Square Up",
    }


def test_a_corrected_title_reaches_replays_and_exports(new_session, export, dmhost):
    new_session("freeform", "/fix setup title=New Bridge", setup={"title": "Old Bridge"})
    told = [dmhost("replay", "m").out, *(text_of(export(form, "m")[0]) for form in ("html", "md", "csv", "json"))]
    assert all("New Bridge" in text and "Old Bridge" not in text for text in told)
    dmhost("submit", "m", "/undo")
    assert dmhost("replay", "m", "--json").json["game_title"] == "Old Bridge"


def test_a_replays_picture_follows_who_is_awaited(new_session):
    timeline = new_session("freeform", "/turn both", "Ana: rock").timeline
    pictures = [frame for _, frame in Account("m", timeline, View.PUBLIC).illustrated() if frame]
    assert [tuple(map(bool, frame.awaited)) for frame in pictures[-2:]] == [(True, True), (False, True)]


def test_a_yaml_transcript_is_said_to_be_no_backup(new_session, dmhost):
    new_session("square-up", *LINES)
    assert "cannot be imported" in dmhost("export", "m", "-o", "m.yaml").err
    assert "--as host" in dmhost("export", "--all", "--format", "yaml", "-o", "all", "--json").json["warnings"][0]
    assert dmhost("export", "m", "--as", "host", "-o", "backup.yaml").err == ""
