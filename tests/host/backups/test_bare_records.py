"""Import, the mirror, and a co-host who carries on from one file."""

import json
import shutil
from pathlib import Path

import pytest

from matches.files import yaml_text

RECORD = Path("archive/m/record.yaml")


@pytest.fixture
def started(dmhost):
    dmhost("new", "line-control", "--dmo", "Ana", "--ec", "Ben", "--id", "m", "--no-images")
    dmhost("play", "m", "--no-images", text="Ana: placer\nAna: a1 b2 c3\n")


def status(dmhost, *arguments):
    return [result["status"] for result in dmhost("import", *arguments, "--json", status=None).json["results"]]


def test_a_co_host_carries_on_from_the_mirror_and_the_host_takes_it_back(started, dmhost):
    dmhost("config", "mirror", "drive")
    dmhost("config", "mirror", "drive", "--archive", "other")
    answer = dmhost("play", "drive/m/record.yaml", "--archive", "other", "--json", text="Ben: g7\n").json
    assert "Ana names A1 B2 C3" in answer["public"]
    assert status(dmhost, "drive") == ["extended"]
    assert RECORD.read_bytes() == Path("other/m/record.yaml").read_bytes() == Path("drive/m/record.yaml").read_bytes()
    assert dmhost("submit", "m", "Ben: d4 d5 d6", "--json").json["warnings"] == []


def test_the_chat_dialect_goes_with_the_match(dmhost):
    dmhost("config", "chat", "discord")
    dmhost("new", "squava", "--dmo", "_Ana_", "--ec", "Ben", "--id", "m", "--no-images")
    assert "\\_Ana\\_" in dmhost("play", RECORD, "--archive", "other", "--json", text="dmo: first\n").json["public"]


def test_a_mirror_that_differs_is_never_overwritten(started, dmhost):
    dmhost("config", "mirror", "drive")
    Path("drive/m/record.yaml").write_text("something else")
    assert "left alone" in dmhost("submit", "m", "Ben: g7", "--json").json["host"]
    assert Path("drive/m/record.yaml").read_text() == "something else"


def test_a_mirror_that_was_away_is_made_good(started, dmhost):
    dmhost("config", "mirror", "drive")
    shutil.rmtree("drive")
    assert "is not there" in dmhost("submit", "m", "Ben: g7", "--json").json["host"]
    Path("drive").mkdir()
    dmhost("submit", "m", "/note back")
    assert Path("drive/m/record.yaml").read_bytes() == RECORD.read_bytes()


def test_each_file_is_new_same_extended_older_or_diverged(started, dmhost):
    Path("early.yaml").write_bytes(RECORD.read_bytes())
    other = ("--archive", "other")
    assert status(dmhost, "early.yaml", "early.yaml", *other) == ["new", "same"]
    dmhost("submit", "m", "Ben: g7")
    assert status(dmhost, RECORD, "early.yaml", *other) == ["extended", "older"]
    dmhost("submit", "m", "/note here")
    dmhost("submit", "m", "/note there", *other)
    theirs = Path("other/m/record.yaml").read_bytes()
    assert status(dmhost, RECORD, *other) == ["diverged at 4"]
    assert "diverged at 4" in dmhost("play", RECORD, *other, status=1).err
    assert status(dmhost, RECORD, "--id", "beside", *other) == ["new"]
    assert Path("other/m/record.yaml").read_bytes() == theirs
    dmhost("verify", "beside", *other)


def test_a_bad_file_is_left_out_whole_and_stops_no_other(started, dmhost):
    Path("bad.yaml").write_bytes(
        RECORD.read_bytes().replace(b'match: "m"', b'match: "n"').replace(b"A1 B2 C3", b"A1 B2 C4")
    )
    Path("sly.yaml").write_bytes(RECORD.read_bytes().replace(b'match: "m"', b'match: "../n"'))
    assert status(dmhost, "bad.yaml", "sly.yaml", "absent.yaml", RECORD, "--archive", "other") == [
        *["refused"] * 3,
        "new",
    ]
    assert [row["id"] for row in dmhost("list", "--archive", "other", "--json").json["matches"]] == ["m"]


def test_a_record_torn_at_any_byte_of_its_last_entry_opens_without_it(started, dmhost):
    whole = RECORD.read_bytes()
    for end in range(whole.rindex(b"- entry: 2") + 1, len(whole) - 2, 7):
        Path("torn.yaml").write_bytes(whole[:end])
        report = dmhost("verify", "torn.yaml", "--json").json
        assert report["entry"] == 1 and "torn" in report["warnings"][0]


def test_a_transcript_says_that_it_is_not_a_backup_and_is_refused_in_those_words(started, dmhost):
    dmhost("export", "m", "--format", "yaml", "--as", "Ana", "-o", "story.yaml")
    text = Path("story.yaml").read_text(encoding="utf-8")
    assert "not a backup" in yaml_text.load(text, 10**6)["transcript"]
    assert not any(key in text for key in ("seed:", "key:", "line:", "entry:", "receipt:"))
    assert "not a backup" in dmhost("import", "story.yaml", status=1).out


SAVED = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "ansi": lambda text: text.encode("cp1252"),
    "trailing spaces": lambda text: text.replace("\n", "  \n").encode(),
    "no last line end": lambda text: text.rstrip().encode(),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_record_as_an_editor_saves_it_is_the_same_match(started, dmhost, how):
    Path("saved.yaml").write_bytes(SAVED[how](RECORD.read_text(encoding="utf-8")))
    assert status(dmhost, "saved.yaml", "--archive", "other") == ["new"]
    assert Path("other/m/record.yaml").read_bytes() == RECORD.read_bytes()


def test_a_record_that_another_program_laid_out_is_the_same_match(started, dmhost):
    Path("saved.yaml").write_text(json.dumps(yaml_text.load(RECORD.read_text(encoding="utf-8"), 10**6), indent=1))
    assert status(dmhost, "saved.yaml") == ["same"]


@pytest.mark.parametrize("command", [("edit", "m", "--title", "Final"), ("player", "Ana", "--rename", "Anna")])
def test_every_writer_takes_in_a_co_hosts_entries_first(dmhost, tmp_path, command):
    (mirror := tmp_path / "mirror").mkdir()
    for archive in ("archive", "theirs"):
        dmhost("config", "mirror", mirror, "--archive", archive)
    dmhost("new", "square-up", "--dmo", "Ana", "--ec", "Ben", "--id", "m", "--no-images")
    dmhost("play", mirror / "m/record.yaml", "--archive", "theirs", "--no-images", text="Ana: first\nAna: c3\n")
    dmhost(*command)
    assert "C3" in dmhost("show", "m", "--json").json["cells"]
    assert dmhost("import", mirror / "m/record.yaml", "--archive", "theirs").out.startswith("m: extended")
