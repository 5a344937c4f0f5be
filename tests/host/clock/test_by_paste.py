"""Deadlines for a host who copies and pastes, on a made-up time."""

import os
import sqlite3
import time as system_time
from contextlib import closing

import pytest

from host.clock.wording import moment_in_words
from tests.host.clock.hosting import NOON, countdown_in, link, told
from tests.support import FIXTURES

HOUR = 3600
PLAYTHINGS = ("Ana: 2", "Ben: 2", "Ana: first", "Ana: keep", "Ben: keep")
OPEN_BOARD = {"board": ".....\n" * 5}

pytestmark = pytest.mark.usefixtures("time")


@pytest.fixture
def in_paris(monkeypatch):
    if os.name == "nt":
        pytest.skip("Windows cannot change a running program's zone")
    monkeypatch.setenv("TZ", "CET-1")
    system_time.tzset()
    yield
    monkeypatch.undo()
    system_time.tzset()


def clock(session, rest=""):
    return told(session.answer(f"/clock {rest}")).removeprefix("Clock: ").removesuffix(".")


def last(session):
    entry = session.timeline.entries[-1]
    return entry["kind"], entry.get("took"), entry.get("allowed")


def test_a_match_of_four_hour_turns_runs_for_two_days_with_dmhost_closed_between_moves(dmhost, time):
    def submit(line):
        return dmhost("submit", "m", line, "--json", "--no-images").json

    new = ("new", "playthings", "--dmo", "Ana", "--ec", "Ben", "--id", "m", "--set", "turn_seconds=4h", "--no-images")
    answer = dmhost(*new, "--json").json
    for line in (*PLAYTHINGS, *["Ana: pass", "Ben: pass"] * 6):
        if "(4 hours)" in answer["public"]:
            assert answer["public"].endswith(f"Time is up on {moment_in_words(time() + 4 * HOUR)}.")
            submit("/posted")
            time.passes(3 * HOUR + 1800)
            assert submit("/clock")["host"].startswith("Clock: 30:00 left, until ")
        answer = submit(line.replace(":", " (3h30m):"))
        assert "reserve" not in answer["public"] and "warn" not in answer["public"]
    assert time() - NOON > 48 * HOUR and dmhost("verify", "m", "--json").json["ok"]
    assert "It took 3 hours 30 minutes, of 4 hours allowed." in dmhost("explain", "m", answer["entry"]).out


def test_a_long_turns_end_is_that_of_the_moment_of_copying_and_names_its_zone(new_session, time, in_paris):
    session = new_session("square-up", "/skip all", "Ana: first", setup={"turn_seconds": "1d"})
    time.passes(HOUR)
    assert session.answer("/copy").to_copy.endswith("\nTime is up on Sat 16 Jan at 14:00 CET (UTC+01:00).")
    time.passes(90)
    assert clock(session) == "23 hours 58 minutes left, until Sat 16 Jan at 14:00 CET (UTC+01:00)"
    assert session.answer("/post time").posts["public"].endswith("at 14:00 CET (UTC+01:00).")


def test_a_post_that_fills_a_message_still_says_when_a_long_turn_ends(new_session):
    for length in range(1700, 2000, 60):
        session = new_session("freeform", "/posted", setup={"turn_seconds": "4h"}, match_id=f"m{length}")
        session.answer("Ana: " + "x" * length)
        pastes = list(iter(lambda session=session: session.answer("/copy").to_copy, ""))
        assert "Time is up on" in pastes[-1] and max(map(len, pastes)) <= 2000


def test_time_that_is_taken_away_holds_only_once_the_room_is_told(new_session, time):
    session = new_session("square-up", "Ana: first", "/posted")
    assert clock(session, "10") == "1:30 left; at most 0:10 once the room is told"
    time.passes(30)
    assert session.answer("/check Ana (30s): c3").refusal is None
    assert session.answer("/copy").to_copy == "The host sets the clock to 10 seconds.\n0:10 left."
    assert session.answer("Ana (41s): c3").refusal.kind == "late" and last(session) == ("refusal", 41, 40)


def test_a_cut_that_is_skipped_never_holds(new_session):
    assert clock(new_session("square-up", "Ana: first", "/posted", "/clock 10", "/skip all")) == "1:30 left"


def test_a_pause_that_the_room_knows_of_ends_when_the_room_is_told(new_session, time):
    session = new_session(
        "square-up", "Ana: first", "/posted", "/clock pause", "/posted", "/clock resume", chat="discord"
    )
    time.passes(500)
    assert clock(session) == "1:30 left, paused until the room is told"
    assert countdown_in(session.answer("/copy").to_copy) == time() + 90 and clock(session) == "1:30 left"


def test_added_time_moves_the_price_of_lateness_and_a_fix_keeps_it(new_session):
    session = new_session("playthings", *PLAYTHINGS, "/posted", "/clock +30", "Ana: pass")
    assert last(session) == ("move", None, 120)
    for took, reserves in ((120, 3), (121, 2), (210, 2), (211, 1)):
        session.answer(f"/fix 6 Ana ({took}s): pass")
        assert session.timeline.now.game.reserves.dmo == reserves


@pytest.mark.parametrize(("change", "took", "bank_left"), [("+30", 100, 410), ("100", 90, 390), ("+0:01", 60, 420)])
def test_added_time_is_free_and_the_bank_pays_for_the_rest(new_session, change, took, bank_left):
    setup = {"turn_seconds": 60, "bank_seconds": "7m"}
    session = new_session("freeform", "/posted", f"/clock {change}", "/posted", f"Ana ({took}s): x", setup=setup)
    assert session.timeline.now.game.waiting() and session.answer("Ben: y").refusal is None
    assert clock(session).startswith(f"{(60 + bank_left) // 60}:{bank_left % 60:02}")


def test_one_player_can_be_given_time(new_session):
    session = new_session("line-control", "Ana: placer", "/posted")
    assert clock(session, "+1m for Ben") == "Ana 1:30 left; Ben 2:30 left"
    assert session.answer("Ben (150s): g7").refusal is None and session.answer("Ana (91s): a1 b2 c3").refusal


def test_one_players_warning_gives_the_other_no_new_clock(new_session, time):
    session = new_session("playthings", "/posted")
    time.passes(60)
    assert "CHECK: by the clock, Ana still had 0:30" in told(session.answer("/timeout Ana"))
    assert session.answer("/copy").to_copy.endswith("Ana: 1:30 left.\nBen: 0:30 left.")


def test_a_pause_counts_for_a_player_only_from_when_their_time_started(new_session, time):
    session = new_session("playthings", "/posted", "/clock pause", "/timeout Ana")
    time.passes(100)
    session.answer("/posted"), session.answer("/clock resume"), session.answer("/posted")
    time.passes(30)
    assert clock(session) == "1:00 left"


def test_a_longer_limit_counts_from_the_start_of_the_turn_and_a_shorter_one_from_its_post(new_session, time):
    session = new_session("square-up", "Ana: first", "/posted")
    time.passes(60)
    assert session.answer("/clock limit 4h").posts["public"].endswith(f"{moment_in_words(NOON + 4 * HOUR)}.")
    assert clock(session).startswith("3 hours 59 minutes left")
    session.answer("/posted"), session.answer("/clock limit 2m")
    time.passes(HOUR)
    assert clock(session).startswith("2 hours 59 minutes left")
    assert told(session.answer("/posted")).startswith("Clock: 2:00 left")


def test_a_limit_that_is_brought_in_makes_no_earlier_message_late(new_session, time):
    session = new_session("monorail", "Ana: first", f"/posted {link(NOON)}")
    time.passes(HOUR)
    session.answer("/clock limit 60"), session.answer("/posted")
    move = session.timeline.now.game.waiting()[next(iter(session.status().waiting))].example
    assert session.answer(f"Ana ({link(NOON + 1800)}): {move}").refusal is None
    assert "warning" not in session.timeline.entries[-1]


def test_a_limit_that_is_undone_before_it_is_posted_leaves_the_deadline_as_it_was(new_session):
    session = new_session("square-up", "Ana: first", "/posted", "/clock limit 4h", "/undo")
    assert clock(session) == "1:30 left" and session.outbox.waiting() == []


def test_an_explanation_quotes_the_limit_of_its_own_turn(new_session):
    session = new_session("playthings", *PLAYTHINGS, "Ana (100s): pass", "/posted", "/clock limit 4h")
    text = session.answer("/explain 6 public").posts["public"]
    assert "It took 100 seconds, of 90 seconds allowed." in text and "A turn has 90 seconds" in text
    assert "/clock limit" in session.answer("/fix setup turn_seconds=1h").refusal.message


def test_a_link_makes_a_copied_prompts_time_exact_but_a_later_posts_link_does_not(new_session, time):
    session = new_session("square-up", "Ana: first", "/posted")
    time.passes(80)
    session.answer("Ana: z9")
    assert told(session.answer(f"/posted {link(NOON + 80)}")).endswith("0:10 left.")
    assert told(session.answer(f"/posted {link(NOON + 4)}")) == "Clock: 0:14 left."
    assert told(session.answer(f"/posted {link(NOON + 20)}")).endswith("0:14 left.")


def test_the_players_time_starts_when_the_preparation_ends_or_both_are_ready(new_session, time):
    session = new_session("squava", f"/posted {link(NOON)}", "Ana: second", setup=OPEN_BOARD)
    assert session.answer("/copy").to_copy.endswith("2:00 of preparation remain. The turn then has 1:30.")
    time.passes(130)
    assert clock(session) == "1:20 left" and session.answer("/clock ready").refusal
    session = new_session("victory-in-choice", "Ana: squava", "/posted", "Ana: second", "/posted", match_id="n")
    held = str(len(session.outbox.state.outbox()))
    assert session.answer(f"/copy {held}").refusal and "```" not in session.answer("/explain 2 public").posts["public"]
    session.answer("/clock ready"), session.answer("/posted")
    assert clock(session) == "1:30 left" and session.outbox.waiting() == []


def test_a_board_that_goes_out_late_is_still_seen_for_two_minutes(new_session, time):
    session = new_session("victory-in-choice", "Ana: geonim", "/posted")
    time.passes(HOUR)
    assert told(session.answer("/posted")) == "Clock: 2:00 to prepare."
    time.passes(130)
    assert clock(session) == "1:20 left"


def test_a_pause_lengthens_the_preparation_and_an_undo_does_not_begin_it_again(new_session, time):
    session = new_session("squava", "/posted", "/clock pause", setup=OPEN_BOARD)
    time.passes(500)
    session.answer("/clock resume")
    time.passes(20)
    for line in ("Ana: first", "/posted", "/undo", "/posted"):
        session.answer(line)
    assert clock(session) == "1:40 to prepare"


@pytest.mark.parametrize("rest", ["soon", "0", "-30", "+", "limit", "limit 0", "limit 99d", "60 for Cy", "resume"])
def test_a_slip_changes_no_deadline(new_session, rest):
    session = new_session("square-up", "Ana: first", "/posted")
    assert session.answer(f"/clock {rest}").refusal.kind == "usage" and clock(session) == "1:30 left"


@pytest.fixture
def released(dmhost, tmp_path):
    """An archive that the last release wrote at NOON, with a clock in each state."""
    (tmp_path / "archive").mkdir()
    with closing(sqlite3.connect(tmp_path / "archive" / "archive.sqlite")) as old:
        old.executescript((FIXTURES / "archive-schema-2-with-clocks.sql").read_text("utf-8"))
    return lambda match, line: dmhost("submit", match, line, "--json", "--no-images", status=None).json


def test_the_open_matches_of_the_last_release_go_on_with_their_clocks(released, dmhost, time):
    time.passes(60)
    readings = {"linked": "0:30 left", "given-time": "1:20 left", "paused": "1:30 left, paused"}
    readings |= {"unposted": "1:30, starts when posted", "preparing": "4:00 to prepare"}
    assert {match: released(match, "/clock")["host"][7:-1] for match in readings} == readings
    assert released("linked", f"Ana ({link(NOON + 91)}): c3")["error"]["kind"] == "late"
    assert released("given-time", f"Ana ({link(NOON + 140)}): c3")["ok"]
    assert released("paused", "/clock resume")["ok"] and released("paused", "Ben (90s): g7")["ok"]
    assert released("preparing", "Ana: first")["ok"] and not released("preparing", "/post board")["ok"]
    assert released("unposted", "/undo")["ok"] and released("unposted", "/clock")["host"] == "Clock: 0:30 left."
    assert "now has 1 warning" in released("unposted", "/timeout Ben")["public"]
    assert "warn" not in dmhost("replay", "unposted", "--to", "3").out
    assert all(dmhost("verify", match, "--json").json["ok"] for match in readings)
