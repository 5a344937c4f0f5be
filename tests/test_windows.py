"""What Windows, Git Bash and macOS do differently, imitated so that it is tested everywhere."""

import os
from pathlib import Path

import pytest
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.keys import Keys

from host import folders
from host.console.bursts import BurstsAsPastes
from host.setups.setup_files import read_yaml
from matches.files.text_files import write_atomically

NEW = ("new", "freeform", "--dmo", "Ana", "--ec", "Cy", "--id", "m", "--no-images")


def test_an_emoji_that_comes_in_halves_is_recorded_whole(new_session):
    session = new_session("freeform")
    session.answer("Ana: I pick \ud83d\udd34 \udd34")
    assert session.timeline.entries[-1]["move"] == "I pick 🔴"


@pytest.mark.parametrize(
    ("platform", "sent", "pasted", "enters"),
    [
        ("linux", "hm\rc3\r/undo\r", ["hm\rc3\r/undo"], 0),
        ("win32", "\r\nBen\t9:01\r\n\r\nc3", ["Ben\t9:01\r\n\r\nc3"], 0),
        ("win32", "/undo\r", [], 0),
        ("win32", "c3\r", [], 1),
        ("linux", "/undo\r", [], 1),
        ("linux", "\x1b[200~a\rb\x1b[201~\r", ["a\rb"], 1),
        ("win32", "\r\r", [], 2),
    ],
)
def test_lines_that_arrive_in_one_burst_are_one_paste(monkeypatch, platform, sent, pasted, enters):
    with create_pipe_input() as keyboard, monkeypatch.context() as patch:
        keyboard.send_text(sent)
        patch.setattr("sys.platform", platform)
        keys = BurstsAsPastes(keyboard).read_keys()
    assert [press.data for press in keys if press.key == Keys.BracketedPaste] == pasted
    assert sum(press.key == Keys.Enter for press in keys) == enters


def test_a_burst_that_comes_in_pieces_is_still_one_paste(monkeypatch):
    with create_pipe_input() as keyboard:
        pieces = ["c3\r", "/undo\r"]
        monkeypatch.setattr("time.sleep", lambda seconds: pieces and keyboard.send_text(pieces.pop(0)))
        keyboard.send_text("hm\r")
        assert [press.data for press in BurstsAsPastes(keyboard).read_keys()] == ["hm\rc3\r/undo"]


def archive_in(folder, last_used):
    (folder / "archive").mkdir(parents=True)
    (folder / "archive/archive.sqlite").write_text(str(last_used))
    os.utime(folder / "archive/archive.sqlite", (last_used, last_used))
    return folder


def test_a_new_archive_is_outside_app_data_and_an_old_one_stays_in_it(tmp_path):
    usual = tmp_path / "Local/dmhost"
    assert folders.on_windows(tmp_path, usual) == tmp_path / "dmhost-data"
    assert folders.on_windows(tmp_path, archive_in(usual, 10**9)) == usual


def test_an_archive_that_the_stores_python_hid_is_copied_to_safety(tmp_path, capsys):
    usual = archive_in(tmp_path / "Local/dmhost", 10**9)
    hidden = archive_in(usual.parent / folders.IN_THE_STORE.replace("*", ".3.12_x"), 10**9 + 5)
    for _ in range(2):
        found = folders.on_windows(tmp_path, usual)
        assert found == tmp_path / "dmhost-data" and (found / "archive/archive.sqlite").read_text() == "1000000005"
    told = capsys.readouterr().err
    assert told.count("now kept in") == 1 and f'import "{usual / "archive"}"' in told and hidden.exists()


def test_a_file_that_is_held_for_a_moment_is_still_written(tmp_path, monkeypatch):
    refusals, rename = [PermissionError(13, "Access is denied")] * 3, Path.replace

    def held(path, target):
        if refusals:
            raise refusals.pop()
        return rename(path, target)

    monkeypatch.setattr(Path, "replace", held)
    write_atomically(tmp_path / "board.png", b"whole")
    assert (tmp_path / "board.png").read_bytes() == b"whole"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (r'"C:\Users\me\cast.csv"', r"C:\Users\me\cast.csv"),
        (r'"C:\temp\new.csv"  # ours', r"C:\temp\new.csv"),
        (r'"D:\faces"', r"D:\faces"),
        (r'"\\nas\our season\faces"', r"\\nas\our season\faces"),
        (r'"art\new.png"', r"art\new.png"),
        (r'"C:\\temp\\new.csv"', r"C:\temp\new.csv"),
        (r'"one\ntwo"', "one\ntwo"),
    ],
)
def test_a_path_is_read_as_explorer_copies_it(tmp_path, typed, meant):
    (tmp_path / "my.yaml").write_text(f"cast: {typed}", encoding="utf-8")
    assert read_yaml(tmp_path / "my.yaml") == {"cast": meant}


def test_a_copied_path_in_a_pair_is_looked_for_whole(dmhost):
    refusal = dmhost("preview", "social-stratego", "--set", r'cast="C:\temp\new.csv"', status=1).err
    assert "temp/new.csv" in refusal.replace("\\", "/")


@pytest.mark.parametrize("root", ["C:/Program Files/Git", "C:/Users/me/AppData/Local/Programs/Git", "D:/msys64"])
def test_a_command_that_git_bash_made_a_path_is_still_the_command(dmhost, monkeypatch, root):
    monkeypatch.setenv("MSYSTEM", "MINGW64")
    dmhost(*NEW)
    assert dmhost("submit", "m", f"{root}/award Cy 2 for 1/2 a row", "--json").json["scores"] == {"Ana": 0, "Cy": 2}


def test_git_bashs_window_is_told_why_it_has_no_live_console(dmhost, monkeypatch):
    dmhost(*NEW)
    assert "Git Bash" not in dmhost("play", "m").err
    monkeypatch.setenv("MSYSTEM", "MINGW64")
    monkeypatch.setenv("TERM_PROGRAM", "mintty")
    assert "PowerShell" in dmhost("play", "m").err


@pytest.mark.parametrize("name", ["Archive.sqlite", "archive.sqlite-journal", "M/Record.yaml", "m/Public/a.sqlite"])
def test_the_archives_files_are_guarded_in_any_case(dmhost, name):
    dmhost(*NEW)
    refusal = dmhost("export", "m", "--format", "sqlite", "-o", f"archive/{name}", status=1).err
    assert "belongs to the archive" in refusal


@pytest.mark.parametrize("command", [[], ["submit"]])
def test_help_gives_no_switch_a_value(dmhost, command):
    assert "--help" in (shown := dmhost(*command, "-h").out) and "<bool>" not in shown


@pytest.mark.parametrize("line", [["Ana: c3"], ["Ana:", "c3"], ["--", "Ana: c3"]])
def test_submit_answers_alike_with_and_without_typer(dmhost, line):
    dmhost(*NEW, "--archive", "other")
    answer = dmhost(
        "submit", "--json", "m", *(["--archive", "other", *line] if line[1:] else [*line, "--archive", "other"])
    )
    assert (answer.json["entry"], answer.json["waiting"]) == (1, ["Cy"])
