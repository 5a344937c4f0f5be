"""Whatever fails, the host is told what to do, and nothing is lost."""

import errno
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from host.settings import Settings
from matches.store.archive import Archive
from matches.store.match import Match
from tests.matches.store.kill import kill_repeatedly
from tests.support import DMHOST, json_lines, session_for, spawn

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals or limits")


@pytest.fixture
def session(new_session):
    return new_session("square-up", "Ana: first", "Ana: a1", draws=True)


@pytest.fixture
def record(session):
    return session.match.folder / "record.yaml"


@pytest.fixture
def closed(dmhost):
    """A match that no console has open."""
    dmhost("new", "square-up", "--dmo", "Ana", "--ec", "Жан", "--id", "m")
    dmhost("submit", "m", "Ana: first")
    return Path("archive").absolute()


def test_a_killed_console_loses_no_answered_entry(tmp_path):
    answered, _ = kill_repeatedly(tmp_path / "killed", 5)
    assert answered


def test_a_second_console_is_shown_the_firsts_entries_and_its_command_is_stale_once(session, archive):
    with Archive(archive.folder) as same:
        other = session_for(Match(same, "m"), Settings(name="co-host"))
        assert other.answer("Ben: b2").refusal is None
        answer = session.answer("/undo")
        assert answer.refusal.kind == "stale" and answer.warnings == [
            "Made elsewhere, by co-host: 3 [Stone 2 of 24] ‹ec›: B2"
        ]
        assert session.answer("/undo").entry == 4
        assert other.answer("Ben: c3").entry == 5


def test_two_consoles_that_write_at_once_lose_nothing(closed, dmhost):
    command = [*DMHOST, "play", "m", "--json"]
    consoles = [subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) for _ in range(2)]
    for console in consoles:
        console.stdin.write(b"/note hello\n" * 20)
        console.stdin.flush()
    answers = [answer for console in consoles for answer in json_lines(console.communicate()[0])]
    assert sorted(answer["entry"] for answer in answers) == list(range(2, 42))
    assert dmhost("verify", "m", "--json").json["warnings"] == []


def test_a_locked_database_refuses_the_line_which_can_then_be_given_again(session, archive):
    archive.db.rows("PRAGMA busy_timeout = 10")
    with closing(sqlite3.connect(archive.db.path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert "locked. Close it" in session.answer("Ben: b2").refusal.message
    assert session.answer("Ben: b2").entry == 3


@pytest.mark.parametrize(
    ("pragma", "cure", "words"),
    [
        ("max_page_count = 1", "max_page_count = 99999", "Free some space"),
        ("query_only = 1", "query_only = 0", "read-only"),
    ],
)
def test_a_commit_that_fails_changes_nothing(session, archive, pragma, cure, words):
    archive.db.rows(f"PRAGMA {pragma}")
    refusal = session.answer("Ben: b2" + " please" * 550).refusal
    assert refusal.kind == "storage" and words in refusal.message and len(session.timeline.entries) == 3
    archive.db.rows(f"PRAGMA {cure}")
    assert session.answer("Ben: b2").entry == 3


@posix_only
def test_a_disk_that_takes_no_more_is_a_storage_refusal(closed, dmhost):
    import resource

    def no_room():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    assert (
        json_lines(spawn("submit", "m", "Ana: c3", "--json", preexec_fn=no_room).stdout)[0]["error"]["kind"]
        == "storage"
    )
    assert dmhost("submit", "m", "Ana: c3", "--json").json["entry"] == 2


@posix_only
def test_a_folder_that_vanishes_is_reported_and_can_come_back(session, archive):
    archive.folder.rename(away := archive.folder.with_name("away"))
    assert "has vanished" in session.answer("Ben: b2").refusal.message
    away.rename(archive.folder)
    assert session.answer("Ben: b2").entry == 3


@pytest.mark.parametrize("name", ["record.yaml", "003.png"])
def test_a_locked_file_is_a_warning_and_is_made_good_at_the_next_entry(session, record, monkeypatch, name):
    def locked(real):
        def guarded(path, *arguments, **options):
            if name in str(path):
                raise PermissionError(errno.EACCES, "Used by another process")
            return real(path, *arguments, **options)

        return guarded

    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", locked(Path.open))
        patch.setattr(Path, "replace", locked(Path.replace))
        answer = session.answer("Ben: b2")
    assert answer.refusal is None and "used by another process" in answer.warnings[0]
    assert session.answer("/note next").warnings == []
    assert record.read_bytes() == session.match.record and (record.parent / "public" / "003.png").exists()


@pytest.mark.parametrize(
    "harm",
    [Path.unlink, lambda path: os.truncate(path, path.stat().st_size - 30), lambda path: shutil.rmtree(path.parent)],
)
def test_a_torn_or_deleted_record_is_written_again(session, record, harm):
    harm(record)
    assert session.answer("Ben: b2").warnings == []
    assert record.read_bytes() == session.match.record


def test_an_edited_record_is_kept_under_another_name(session, record):
    record.write_bytes(edited := record.read_bytes().replace(b"move: A1", b"move: A2"))
    assert "kept as record.edited-1.yaml" in session.answer("Ben: b2").warnings[0]
    assert (record.read_bytes(), record.with_name("record.edited-1.yaml").read_bytes()) == (
        session.match.record,
        edited,
    )


def test_a_record_that_is_ahead_of_the_database_stops_play_until_it_is_imported(closed, dmhost):
    shutil.copy(closed / "archive.sqlite", "yesterday")
    dmhost("submit", "m", "Ana: c3")
    shutil.copy("yesterday", closed / "archive.sqlite")
    assert "dmhost import" in dmhost("submit", "m", "Ana: d4", status=1).out
    dmhost("import", closed / "m" / "record.yaml")
    assert list(dmhost("submit", "m", "ec: d4", "--json").json["cells"]) == ["C3", "D4"]


def test_a_deleted_database_is_rebuilt_and_no_picture_is_overwritten(closed, dmhost):
    (closed / "archive.sqlite").unlink()
    result = dmhost("submit", "m", "Ana: c3", "--json")
    assert "rebuilt from the records" in result.err and result.json["images"]["public"].endswith("002.png")


@pytest.mark.parametrize(
    "harm",
    [
        lambda data: b"not a database" * 99,
        lambda data: data[:5000],
        lambda data: data[:4096] + b"\xff" * (len(data) - 4096),
    ],
)
def test_a_corrupt_database_is_kept_aside_and_repaired(closed, dmhost, harm):
    database = closed / "archive.sqlite"
    database.write_bytes(harmed := harm(database.read_bytes()))
    assert "dmhost repair" in dmhost("submit", "m", "Ana: c3", status=1).err
    dmhost("repair")
    assert dmhost("submit", "m", "Ana: c3", "--json").json["entry"] == 2
    assert (closed / "archive.damaged-1.sqlite").read_bytes() == harmed


def test_what_a_newer_release_wrote_is_left_alone(closed, dmhost):
    Path("new.yaml").write_bytes((closed / "m" / "record.yaml").read_bytes().replace(b"format: ", b"format: 99"))
    assert "newer dmhost" in dmhost("import", "new.yaml", status=1).out
    with closing(sqlite3.connect(closed / "archive.sqlite")) as database:
        database.execute("PRAGMA user_version = 999")
    before = (closed / "archive.sqlite").read_bytes()
    assert all("newer dmhost" in dmhost(command, status=1).err for command in ("list", "repair"))
    assert (closed / "archive.sqlite").read_bytes() == before


def test_an_archive_that_cannot_be_made_is_a_plain_message(dmhost):
    Path("file").touch()
    assert dmhost("list", "--archive", "file/inside", status=1).err.startswith("Cannot use the archive in")


def test_ctrl_c_waits_for_the_lines_answer(closed, dmhost, monkeypatch):
    real = Match.mend_files
    monkeypatch.setattr(Match, "mend_files", lambda *given: signal.raise_signal(signal.SIGINT) or real(*given))
    assert dmhost("play", "m", "--json", text="Ana: c3\nec: d4\n", status=130).json["entry"] == 2


def test_a_closed_pipe_ends_the_console_quietly_and_keeps_the_entry(closed, dmhost):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*DMHOST, "play", "m", "--json"], **pipes) as console:
        console.stdout.close()
        console.stdin.write(b"Ana: c3\nec: d4\n")
        console.stdin.close()
        assert console.stderr.read() == b""
    assert dmhost("verify", "m", "--json").json["entry"] == 2


def test_pipes_and_files_are_utf8_whatever_the_locale(closed):
    environment = os.environ | {
        "PYTHONIOENCODING": "cp1252",
        "LC_ALL": "C",
        "PYTHONUTF8": "0",
        "PYTHONCOERCECLOCALE": "0",
    }
    done = spawn("play", "m", text="Ana: c3\nЖан: d4\n/show\n", env=environment)
    assert "Жан places D4." in done.stdout and done.stderr == ""
    assert "Жан places" in spawn("replay", "m", env=environment).stdout


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_piped_lines_may_come_from_an_older_windows_program(closed, dmhost, encoding):
    answers = dmhost("play", "m", "--json", text="Ana: c3\r\n/award Ana 1 café\r\n".encode(encoding)).answers
    assert answers[0]["ok"] and "Reason: café" in answers[1]["public"]


def test_a_fault_in_a_games_code_changes_nothing_and_the_console_goes_on(session, monkeypatch):
    with monkeypatch.context() as patch:
        patch.delenv("DMHOST_DEBUG")
        patch.setattr(type(session.timeline.now.game), "hints", lambda game: 1 / 0)
        assert "ZeroDivisionError" in session.answer("Ben: b2").refusal.message
    assert session.answer("Ben: b2").entry == 3
