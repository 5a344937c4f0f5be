"""A backup, restored on another computer."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import pytest
from PIL import Image

from docs import example_season
from host.backups import restoring
from host.chat.channels import Channels
from matches.examples import example
from matches.store.archive import Archive
from render.text.typefaces import SHIPPED
from rules.seats import View
from tests.host.chat.hosting import rows
from tests.support import FIXTURES

OTHER = ("--archive", "other")
PLAYERS = ("--dmo", "Ana", "--ec", "Ben")
QUIZ = """\
'''Quiz'''
ask(dmo, "pick a number", options=[1, 2])
picture("clue 1.png")
ask(ec, "name it", options=[1, 2])
win(ec, "named it")
"""
WEBHOOK = "http://127.0.0.1:9/webhooks/1/s3cret"


def files_in(folder, pattern="*"):
    return {path.relative_to(folder): path.read_bytes() for path in Path(folder).rglob(pattern) if path.is_file()}


def picture(name, colour):
    Image.new("RGB", (60, 60), colour).save(name)
    return name


def board(dmhost, match="m", *where):
    dmhost("board", match, "-o", "board.png", *where)
    return Path("board.png").read_bytes()


def test_a_season_is_restored_on_a_clean_home_byte_for_byte_and_play_goes_on(dmhost, monkeypatch):
    theme = example_season.write_theme(Path("theme"), ["Pawn"])
    shutil.copy(SHIPPED.bold, "theme/own.ttf")
    theme.write_text(theme.read_text() + "font: own.ttf\n")
    dmhost("config", "theme", theme, "--season", "3")
    dmhost("player", "Ana", "--alias", "ana_b", "--discord", "11", "--avatar", picture("ana.png", "lime"))
    dmhost("player", "Owl", "--avatar", picture("owl.png", "pink"))
    dmhost("result", "--game", "Coin Toss", *PLAYERS, "--winner", "Ben", "--date", "2026-11-02", "--season", "3")
    dmhost("new", "freeform", *PLAYERS, "--id", "table", "--season", "3", "--theme", "light")
    dmhost("submit", "table", f"/picture {picture('clue.jpg', 'red')} for Ana")
    Path("games").mkdir(), picture("games/clue 1.png", "blue"), Path("games/Quiz.game.txt").write_text(QUIZ)
    dmhost("new", "quiz", *PLAYERS, "--id", "quiz", "--season", "3")
    dmhost("new", "social-stratego", *PLAYERS, "--id", "m", "--season", "3")
    first, second = example("social-stratego").lines[:2]
    dmhost("play", "m", text=f"/posted\n{first}\n")
    with Archive(Path("archive")) as archive:
        Channels(archive, "m").set(View.PUBLIC, 77), Channels(archive, "m").set(View.DMO, WEBHOOK)

    def everything(folder):
        for form in ("html", "json", "csv"):
            dmhost("export", "--season", "3", "--format", form, "--as", "host", "-o", f"{folder}/season.{form}")
        dmhost("season", "3", "-o", f"{folder}/season.png")
        return files_in(folder), dmhost("player", "Ana").out, dmhost("show", "m", "--as", "host", "--json").out

    before = everything("before")
    assert "token" in dmhost("backup", "-o", "season.zip").out
    with ZipFile("season.zip") as packed:
        assert not any(b"s3cret" in packed.read(name) for name in packed.namelist())
    shutil.rmtree("theme"), Path("archive").rename("old"), Path("games").rename("old games")
    assert "webhook" in dmhost("import", "season.zip").err
    assert everything("after") == before
    for pattern in ("*.png", "*.jpg", "record.yaml"):
        assert files_in("archive", pattern) == files_in("old", pattern)
    assert dmhost("channel", "m", "--json").json["channels"] == {"public": True, "Ana": False, "Ben": False}
    assert set(files_in("games").values()) == set(files_in("old games").values())
    shutil.rmtree("games")
    assert (
        dmhost("submit", "quiz", "Ana: 1", "--json").json["warnings"]
        == []
        != list(Path("archive/quiz").glob("posts/*"))
    )
    here, there = (dmhost("submit", "m", second, "--json", "--archive", name).json for name in ("archive", "old"))
    assert here["public"] == there["public"] and here["private"] == there["private"]
    names = [[Path(path).name for path in answer["images"].values()] for answer in (here, there)]
    assert names[0] == names[1] != []


@pytest.fixture
def namesakes(dmhost):
    """Both archives have an Ana and a season 3, and they are not the same."""
    for where, match, theme, user, colour in (((), "m", "light", 1, "lime"), (OTHER, "own", "high-contrast", 2, "red")):
        dmhost("config", "theme", theme, "--season", "3", *where)
        dmhost("player", "Ana", "--discord", user, "--avatar", picture("ana.png", colour), *where)
        dmhost("new", "squava", *PLAYERS, "--id", match, "--season", "3", "--no-images", *where)
    dmhost("player", "Ben", "--alias", "benny"), dmhost("player", "Stranger", "--discord", "5")
    dmhost("backup", "m", "-o", "m.zip")


def user_id(dmhost, *options):
    return dmhost("player", "Ana", "--json", *OTHER, *options).json["players"][0]["discord"]


def test_with_nobody_to_ask_both_namesakes_are_kept_and_every_match_keeps_its_look(namesakes, dmhost):
    own = board(dmhost, "own", *OTHER)
    told = dmhost("import", "m.zip", *OTHER).err
    assert "Discord id is 1, not 2" in told and "theme for season 3 differs" in told
    assert board(dmhost, "own", *OTHER) == own and board(dmhost, "m", *OTHER) == board(dmhost)
    assert (user_id(dmhost), user_id(dmhost, "--match", "m")) == ("2", "1")
    people = dmhost("player", *OTHER).out
    assert "benny" in people and "Stranger" not in people
    assert "differs" not in dmhost("import", "m.zip", *OTHER).err
    dmhost("import", "m.zip", "--prefer", "mine", *OTHER)
    assert user_id(dmhost, "--match", "m") == "2" and board(dmhost, "m", *OTHER) != board(dmhost)


@pytest.mark.parametrize(("answer", "user"), [("mine", "2"), ("theirs", "1")])
def test_at_a_terminal_the_host_is_asked_about_each_namesake(namesakes, dmhost, monkeypatch, answer, user):
    asked, own = [], board(dmhost, "own", *OTHER)
    monkeypatch.setattr("host.screen.at_terminal", lambda: True)
    monkeypatch.setattr("host.console.wizard.choose", lambda question, *rest: asked.append(question) or answer)
    dmhost("import", "m.zip", *OTHER)
    assert len(asked) == 2 and user_id(dmhost) == user_id(dmhost, "--match", "m") == user
    assert (board(dmhost, "own", *OTHER) == own) == (answer == "mine")
    assert (board(dmhost, "m", *OTHER) == board(dmhost)) == (answer == "theirs")


@pytest.fixture
def two_matches(dmhost):
    dmhost("player", "Ana", "--avatar", picture("ana.png", "lime"))
    for match in ("a", "b"):
        dmhost("new", "squava", *PLAYERS, "--id", match)
    dmhost("backup", "-o", "all.zip")


def statuses(dmhost, *arguments):
    return {
        each["match"]: each["status"] for each in dmhost("import", *arguments, "--json", status=None).json["results"]
    }


@pytest.mark.parametrize(("way", "taken"), [(["--adopt"], {"b": "adopted"}), (["--id", "beside"], {"beside": "new"})])
def test_one_forked_match_keeps_the_whole_file_out_until_the_host_chooses(two_matches, dmhost, way, taken):
    dmhost("import", "archive/b/record.yaml", *OTHER), dmhost("submit", "b", "Ana: second", *OTHER)
    dmhost("submit", "b", "Ana: first"), dmhost("backup", "-o", "all.zip")
    before = files_in("other")
    assert statuses(dmhost, "all.zip", *OTHER) == {"b": "diverged at 1"} and files_in("other") == before
    assert statuses(dmhost, "all.zip", *way, *OTHER) == {"a": "new"} | taken
    [match] = taken
    waiting = [Path(line) for line in dmhost("play", match, *OTHER, text="/copy\n" * 4).out.split() if ".png" in line]
    assert [path.read_bytes() for path in waiting] == [Path(f"archive/b/public/00{n}.png").read_bytes() for n in (0, 1)]
    assert files_in("other", "*.png").items() >= {key: before[key] for key in before if key.suffix == ".png"}.items()


def test_a_failure_half_way_leaves_nothing_behind(two_matches, dmhost, monkeypatch):
    def fill_the_disk(archive, record, match_id, real=restoring.importing.add_entries):
        if match_id == "b":
            raise OSError(28, "No space left on device")
        real(archive, record, match_id)

    monkeypatch.setattr(restoring.importing, "add_entries", fill_the_disk)
    assert "no space left" in dmhost("import", "all.zip", *OTHER, status=1).out
    assert [path.name for path in Path("other").iterdir()] == ["archive.sqlite"]
    assert dmhost("list", "--json", *OTHER).json["matches"] == []


def test_a_backup_is_replaced_only_by_one_that_holds_all_of_it(two_matches, dmhost):
    dmhost("submit", "a", "Ana: first")
    assert dmhost("backup", "-o", "all.zip").err == ""
    assert "is a backup" in dmhost("export", "a", "--format", "md", "-o", "all.zip", status=1).err
    assert "all.replaced-1.zip" in dmhost("backup", "a", "-o", "all.zip").err
    assert statuses(dmhost, "all.replaced-1.zip", *OTHER) == {"a": "new", "b": "new"}


def test_a_backup_that_was_unpacked_or_zipped_again_still_opens(two_matches, dmhost):
    shutil.unpack_archive("all.zip", "my backup")
    shutil.make_archive("again", "zip", ".", "my backup")
    for number, source in enumerate(("my backup", "again.zip", "my backup/a/record.yaml")):
        assert statuses(dmhost, source, "--archive", number)["a"] == "new"
        assert board(dmhost, "a", "--archive", number) == board(dmhost, "a")


def test_a_plug_in_is_carried_and_passed_on_but_never_installed_or_run(dmhost, monkeypatch, tmp_path):
    dmhost("scaffold", "my-game")
    with Path("games/my_game.py").open("a") as file:
        file.write("\nopen('it ran', 'w').close()\n")
    dmhost("new", "my-game", *PLAYERS, "--id", "m", "--no-images"), dmhost("backup", "m", "-o", "m.zip")
    Path("it ran").unlink()
    monkeypatch.setenv("DMHOST_GAMES", str(tmp_path / "no games"))
    assert "If you trust" in dmhost("import", "m.zip", *OTHER).err
    dmhost("backup", "m", "-o", "on.zip", *OTHER)
    assert ZipFile("on.zip").read("_games/my_game.py") == Path("games/my_game.py").read_bytes()
    assert "not installed" in dmhost("play", "on.zip", *OTHER, status=1).err
    assert not Path("it ran").exists() and not Path("no games").exists()


@pytest.mark.parametrize("dump", sorted(FIXTURES.glob("archive-*.sql")), ids=lambda path: path.stem)
def test_an_archive_of_any_release_is_backed_up_and_restored(dmhost, dump):
    Path("archive").mkdir()
    with closing(sqlite3.connect("archive/archive.sqlite")) as database:
        database.executescript(dump.read_text(encoding="utf-8"))
    dmhost("backup", "-o", "all.zip"), dmhost("import", "all.zip", *OTHER)
    outbox = "SELECT match, entry, audience, content, done, fate FROM outbox ORDER BY match, id"
    assert rows("other", outbox) == rows("archive", outbox) != []


def test_the_first_backup_format_still_opens(dmhost):
    answer = dmhost("play", FIXTURES / "backup-1.zip", "--json", text="/copy\n").json
    assert answer["ok"] and "Nothing is waiting" not in answer["host"]
    assert json.loads(Path("archive/people.json").read_text())["Ana"]["aliases"] == ["ana_b"]
