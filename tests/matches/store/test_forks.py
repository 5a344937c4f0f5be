"""No backup is silently bad, and no match forks unnoticed."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from matches.files import yaml_text
from matches.store import importing

RECORD, MIRROR, OTHER = Path("archive/m/record.yaml"), Path("drive/m/record.yaml"), ("--archive", "other")
BACKUP = ("export", "--all", "--format", "yaml", "--as", "host", "-o", "bk")


@pytest.fixture
def start(dmhost):
    def run(match_id="m", *where):
        dmhost("new", "square-up", "--dmo", "Ana", "--ec", "Ben", "--id", match_id, "--no-images", *where)
        dmhost("submit", match_id, "Ana: first", "--no-images", *where)

    run()
    return run


@pytest.fixture
def shared(start, dmhost):
    dmhost("config", "mirror", "drive"), dmhost("config", "mirror", "drive", *OTHER)
    dmhost("submit", "m", "Ana: a1")
    dmhost("import", MIRROR, *OTHER)


@pytest.mark.parametrize(
    "arguments", [("--all", "--format", "yaml", "-o", "bk"), ("m", "--format", "md", "-o", "bk/m.yaml")]
)
def test_nothing_but_a_backup_replaces_a_backup(start, dmhost, arguments):
    dmhost(*BACKUP)
    start("a-first")
    assert "--as host" in dmhost("export", *arguments, status=1).err
    assert [path.read_bytes() for path in Path("bk").iterdir()] == [RECORD.read_bytes()]


def test_a_backup_that_goes_further_than_the_archive_is_kept(start, dmhost):
    dmhost("import", RECORD, *OTHER), dmhost("submit", "m", "Ana: c3"), dmhost(*BACKUP)
    assert "m.replaced-1.yaml" in dmhost(*BACKUP, *OTHER).err
    assert Path("bk/m.replaced-1.yaml").read_bytes() == RECORD.read_bytes()


@pytest.mark.parametrize("command", [("standings",), ("list",), BACKUP])
def test_a_rebuild_that_was_interrupted_resumes(start, dmhost, monkeypatch, command):
    start("n"), start("o")
    Path("archive/archive.sqlite").unlink()

    def interrupted(archive, match_id, real=importing.recover):
        if match_id == "n":
            raise KeyboardInterrupt
        return real(archive, match_id)

    with monkeypatch.context() as patch:
        patch.setattr(importing, "recover", interrupted)
        dmhost("list", status=130)
    assert "Matches recovered: 2" in dmhost(*command).err


def test_an_older_database_passes_neither_verify_nor_a_backup(start, dmhost):
    shutil.copy("archive/archive.sqlite", "yesterday")
    dmhost("submit", "m", "Ana: c3"), start("n")
    shutil.copy("yesterday", "archive/archive.sqlite")
    assert all("dmhost import" in dmhost(*command, status=1).err for command in (("verify", "m"), BACKUP))
    assert "dmhost import" in dmhost("standings").err
    dmhost("import", "archive"), dmhost(*BACKUP)
    assert Path("bk/m.yaml").read_bytes() == RECORD.read_bytes() and Path("bk/n.yaml").exists()


def test_a_mirror_that_is_ahead_is_read_before_the_next_entry(shared, dmhost):
    dmhost("submit", "m", "Ben: b2", *OTHER)
    answer = dmhost("submit", "m", "Ben: c3", "--json", status=1).json
    assert answer["error"]["kind"] == "stale" and "Ben: B2" in answer["host"]
    dmhost("submit", "m", "Ana: c3")
    assert dmhost("play", "m", "--json", *OTHER, text="Ben: d4\n").json["ok"]


def test_the_other_copy_of_a_forked_match_can_be_adopted(shared, dmhost):
    dmhost("config", "mirror", "off", *OTHER)
    dmhost("submit", "m", "/winner Ben there", *OTHER), dmhost("submit", "m", "/winner Ana here")
    assert "--adopt" in dmhost("import", "other/m/record.yaml", status=1).out
    assert "adopted" in dmhost("import", "other/m/record.yaml", "--adopt").out
    assert RECORD.read_bytes() == MIRROR.read_bytes() == Path("other/m/record.yaml").read_bytes()
    assert dmhost("verify", "m-kept", "--json").json["winner"] == "Ana"
    assert [(p["name"], p["won"]) for p in dmhost("standings", "--json").json["players"]] == [("Ben", 1), ("Ana", 0)]


def test_a_console_that_is_open_follows_an_adoption(new_session, dmhost):
    session = new_session("square-up", "Ana: first")
    dmhost("import", RECORD, *OTHER), dmhost("submit", "m", "Ana: b2", *OTHER), session.answer("Ana: a1")
    dmhost("import", "other/m/record.yaml", "--adopt")
    assert session.answer("/undo").refusal.kind == "stale" and session.answer("Ben: a1").refusal is None
    dmhost("verify", "m")


@pytest.mark.skipif(os.name == "nt", reason="Windows lets no program replace a file that is open")
@pytest.mark.parametrize("copy", ["the same", "older", "without the match"])
def test_a_console_reopens_a_database_that_a_syncing_program_swapped(new_session, dmhost, copy):
    new_session("square-up", match_id="another")
    shutil.copy("archive/archive.sqlite", "without the match")
    session = new_session("square-up", "Ana: first")
    shutil.copy("archive/archive.sqlite", "older")
    session.answer("Ana: a1")
    shutil.copy("archive/archive.sqlite", "the same")
    Path(copy).replace("archive/archive.sqlite")
    if copy != "the same":
        RECORD.write_bytes(RECORD.read_bytes().partition(b"- entry: 2")[0])
        assert "dmhost import" in session.answer("Ben: b2").refusal.message
        dmhost("import", RECORD)
    assert session.answer("Ben: b2").refusal is None
    assert set(dmhost("show", "m", "--json").json["cells"]) == {"A1", "B2"}


def test_two_hosts_get_different_ids_and_a_clash_is_called_what_it_is(start, dmhost):
    new = ("new", "squava", "--dmo", "Ana", "--ec", "Ben", "--json", "--no-images")
    assert len({dmhost(*new, "--archive", name).json["match"] for name in "abc"}) > 1
    start("m", *OTHER)
    assert "unrelated. Nothing was changed: another match" in dmhost("import", RECORD, *OTHER, status=1).out


@pytest.mark.parametrize(
    "harm",
    [lambda data: data.replace(b"\n", b"\r\n"), lambda data: data[:-300] + bytes(300), lambda data: bytes(len(data))],
)
def test_a_mirror_that_was_saved_again_or_lost_its_tail_is_mended(shared, dmhost, harm):
    MIRROR.write_bytes(harm(MIRROR.read_bytes()))
    assert dmhost("submit", "m", "Ben: b2", "--json").json["warnings"] == []
    assert MIRROR.read_bytes() == RECORD.read_bytes()


def test_a_locked_database_does_not_end_the_console(start, dmhost, monkeypatch):
    monkeypatch.setattr("matches.store.database.PATIENCE_SECONDS", 0.01)
    with closing(sqlite3.connect("archive/archive.sqlite", isolation_level=None)) as other:

        def lines():
            for line in ("Ana: c3", "/log"):
                other.execute("BEGIN EXCLUSIVE")
                yield line
                other.execute("ROLLBACK")
            yield "Ana: c3"

        monkeypatch.setattr("host.console.piped.input_lines", lines)
        out = dmhost("play", "m").out
    assert "locked" in out and "OK, entry 2" in out


@pytest.mark.parametrize(
    "start_of_file", ['{"format": "dmhost-export", "matches": [', "[", "match,game\n", "a:\n- b\n"]
)
def test_a_large_file_of_another_kind_is_refused_unread(dmhost, monkeypatch, start_of_file):
    monkeypatch.setattr(yaml_text, "load", None)
    Path("big.json").write_text(start_of_file + '{"text": "words"},\n' * 100_000)
    assert "not a" in dmhost("verify", "big.json", status=1).err


def test_commits_survive_a_power_cut(archive):
    assert [archive.db.rows(f"PRAGMA {name}")[0][0] for name in ("synchronous", "fullfsync")] == [3, 1]


@pytest.mark.parametrize(
    ("line", "is_cut"),
    [
        ("rules: The player with the highest # wins", True),
        ('rules: "Round #1 is sealed"', False),
        ("rules: |\n  Round #1 is sealed", False),
        ("turns: alternate # as usual", False),
        ("title: Final Duel  # for the wiki", False),
    ],
)
def test_a_text_that_a_hash_may_have_cut_is_pointed_out(dmhost, line, is_cut):
    Path("my.yaml").write_text(f"{line}\n")
    answer = dmhost(
        "new", "freeform", "--dmo", "Ana", "--ec", "Ben", "--setup", "my.yaml", "--no-images", "--json"
    ).json
    assert any("line 1: # begins a comment" in warning for warning in answer["warnings"]) == is_cut


@pytest.mark.parametrize("title", ["Round #1 is sealed", "#1 contender", "The Final #deathmatch", "match #4"])
def test_a_hash_that_begins_a_word_is_part_of_the_text(dmhost, archive, title):
    Path("my.yaml").write_text(f"title: {title}\nturn_seconds: 60 #1 minute\n")
    dmhost("new", "freeform", "--dmo", "Ana", "--ec", "Ben", "--setup", "my.yaml", "--no-images", "--id", "m")
    setup = archive.entries("m")[0][0]["setup"]
    assert (setup["title"], setup["turn_seconds"]) == (title, 60)


@pytest.mark.parametrize("adopts", [False, True])
def test_what_a_co_host_posted_is_corrected_and_our_old_outbox_is_gone(start, dmhost, adopts):
    dmhost("import", RECORD, *OTHER), dmhost("submit", "m", "Ana: c3", *OTHER)
    if adopts:
        dmhost("submit", "m", "Ana: a1")
    dmhost("import", "other/m/record.yaml", *(["--adopt"] if adopts else []))
    assert "Nothing is waiting" in dmhost("submit", "m", "/copy").out
    assert dmhost("submit", "m", "/undo", "--json").json["outbox"][0]["content"].startswith("Correction")
