import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from host.clock import wording
from host.settings import Settings
from matches.record.entries import header, receipt_for, shown_receipt
from matches.record.record_file import entry_text
from matches.store.archive import Archive
from matches.store.database import SCHEMA
from matches.store.match import Match
from rules import catalogue
from rules.seats import View
from tests.support import FIXTURES, session_for

LINES = ("Ana: placer", "Ana: a1 b2 c3", "Ben: g7", "/note so far so good", "Ben: d4 d5 d6", "Ana: a4")
RECORDS = sorted(FIXTURES.glob("*/*.yaml"))


@pytest.fixture
def match(new_session):
    return new_session("line-control", *LINES).match


@pytest.fixture
def verify(dmhost):
    def run(texts, *options, status=1):
        Path("copy.yaml").write_text(header("m") + "".join(texts), encoding="utf-8")
        return dmhost("verify", "copy.yaml", "--archive", "unused", "--json", *options, status=status).json

    return run


def texts_of(match):
    return [entry_text(entry) for entry in match.timeline.entries]


def rebuilt(entries):
    previous = ""
    for entry in entries:
        previous = receipt_for(entries[0]["key"], previous, entry)
        yield entry_text(entry | {"receipt": previous})


def test_a_bare_file_verifies_with_no_archive(match, verify):
    assert verify(texts_of(match), status=0)["receipt"] == shown_receipt(match.timeline.entries[-1])
    assert not Path("unused").exists()


@pytest.mark.parametrize(
    ("forged", "why"),
    [
        (lambda entry: entry | {"kind": "award", "move": ""}, "whole number of points"),
        (lambda entry: entry | {"kind": "award", "move": "9" * 5000}, "whole number of points"),
        (lambda entry: {key: entry[key] for key in entry if key != "turn"}, "its turn is missing"),
    ],
)
def test_a_forged_entry_that_dmhost_would_never_write_is_named(match, verify, forged, why):
    *before, last = match.timeline.entries
    answer = verify(rebuilt([*before, forged(last)]))
    assert answer["entry"] == last["entry"] and why in answer["error"]["message"]


def test_a_record_whose_id_was_deleted_is_refused(match, dmhost):
    Path("copy.yaml").write_text(re.sub("match: .*", "match:", header("m")) + "".join(texts_of(match)), "utf-8")
    assert "no match id" in dmhost("import", "copy.yaml", "--archive", "other", "--json", status=1).out


@pytest.mark.parametrize("number", range(len(LINES)))
@pytest.mark.parametrize("harm", ["change", "drop", "swap", "repeat"])
def test_harm_to_an_entry_is_found_and_named(match, verify, number, harm):
    texts = texts_of(match)
    this, following = texts[number : number + 2]
    texts[number : number + 2] = {
        "change": [this.replace("host: host", "host: other"), following],
        "drop": [following],
        "swap": [following, this],
        "repeat": [this, this, following],
    }[harm]
    report = verify(texts)
    assert report["entry"] == number + (harm == "repeat") and "was altered at entry" in report["error"]["message"]


def test_a_changed_file_in_the_archive_is_found_too(match, dmhost):
    path = match.folder / "record.yaml"
    path.write_text(path.read_text(encoding="utf-8").replace("move: G7", "move: G6"), encoding="utf-8")
    assert "altered at entry 3" in dmhost("verify", "m", status=1).err
    dmhost("repair")
    dmhost("verify", "m")


def test_a_cut_tail_fails_only_against_a_later_receipt(match, verify):
    early, late = (shown_receipt(match.timeline.entries[number]) for number in (2, 5))
    assert (
        verify(texts_of(match)[:4], "--receipt", early, status=0)["found"]["posts"]["Ana"] == "Sealed for Ana: A1 B2 C3"
    )
    assert "cut short after entry 3" in verify(texts_of(match)[:4], "--receipt", late)["error"]["message"]


def test_a_rebuilt_chain_fails_against_a_later_receipt(match, verify):
    entries = [dict(entry) for entry in match.timeline.entries]
    entries[3]["move"] = "G6"
    verify(list(rebuilt(entries)), status=0)
    assert "chain rebuilt" in verify(list(rebuilt(entries)), "--receipt", shown_receipt(entries[5]))["error"]["message"]


def test_a_wrong_result_is_told_apart_from_an_alteration_and_wording_is_neither(match, verify):
    entries = [dict(entry) for entry in match.timeline.entries]
    entries[1]["events"] = [{"text": "Other words.", "rule": "common.opening"}]
    verify(list(rebuilt(entries)), status=0)
    entries[3]["scores"] = {"dmo": 9, "ec": 0}
    assert verify(list(rebuilt(entries)))["error"]["message"].startswith("The rules give another result at entry 3")


def test_no_post_shows_the_seed_or_the_key(new_session):
    session = new_session("line-control", *LINES[:2], seed="a-very-particular-seed")
    posts = "".join(item.content for item in session.outbox.waiting())
    assert "particular" not in posts and session.timeline.entries[0]["key"][:20] not in posts
    assert (
        len(set(re.findall("Receipt ([0-9a-f]{20})$", "\n".join(i.content for i in session.outbox.waiting()), re.M)))
        == 3
    )


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_a_record_of_an_earlier_release_still_verifies_and_opens_whole(dmhost, path):
    assert dmhost("verify", path, "--json").json["over"]
    dmhost("import", path, "--id", "old")
    dmhost("export", "old", "--format", "yaml", "--as", "host", "-o", "again.yaml")
    assert Path("again.yaml").read_bytes().partition(b"entries:")[2] == path.read_bytes().partition(b"entries:")[2]


@pytest.mark.parametrize("schema", range(1, SCHEMA + 1))
def test_an_archive_of_an_earlier_release_opens_with_its_sealed_move_outbox_and_clock(dmhost, schema):
    Path("archive").mkdir()
    with closing(sqlite3.connect("archive/archive.sqlite")) as old:
        old.executescript((FIXTURES / f"archive-schema-{schema}.sql").read_text("utf-8"))
    with Archive(Path("archive")) as archive:
        outbox = session_for(Match(archive, "m"), Settings()).outbox
        assert any(item.audience is View.DMO and "A1 B2 C3" in item.content for item in outbox.waiting())
        assert wording.reading(outbox.deadlines(), outbox.timekeeper.now()) == "0:45 left, paused"
    assert [match["season"] for match in dmhost("list", "--json").json["matches"]] == ["1"]
    assert set(dmhost("submit", "m", "Ben: g7", "--json").json["cells"]) == {"A1", "B2", "C3"}
    assert dmhost("verify", "archive/m/record.yaml", "--json").json["ok"]


def test_every_game_has_a_record_among_the_fixtures():
    assert {path.stem for path in RECORDS} >= set(catalogue.shipped_ids())


def test_what_waited_in_an_archive_of_schema_1_may_have_been_posted_but_is_not_quoted(dmhost):
    Path("archive").mkdir()
    with closing(sqlite3.connect("archive/archive.sqlite")) as old:
        old.executescript((FIXTURES / "archive-schema-1.sql").read_text("utf-8"))
    for _ in range(2):
        [notice, *_] = dmhost("submit", "m", "/undo", "--json").json["outbox"]
        assert notice["content"].startswith("Correction by the host.\nWhat was last entered is taken back.")


def test_a_reported_match_of_schema_2_is_listed_under_the_game_that_it_was_corrected_to(dmhost):
    Path("archive").mkdir()
    with closing(sqlite3.connect("archive/archive.sqlite")) as old:
        old.executescript((FIXTURES / "archive-schema-2.sql").read_text("utf-8"))
        old.executescript("UPDATE matches SET reported = 1, game = 'squava', game_title = 'Square Up'")
    assert [match["game"] for match in dmhost("list", "--game", "square-up", "--json").json["matches"]] == ["square-up"]
