"""The outbox and the clock."""

import pytest

from host.console.clipboard import Clipboard
from host.session.lines.parse import DISCORD_EPOCH_MS
from host.settings import Settings
from matches.examples import PLAYERS, example
from matches.store.match import Match
from rules.seats import View, named
from tests.support import session_for

REAL_COPY = Clipboard.copy
NOON = 1_800_000_000


@pytest.fixture
def now(monkeypatch):
    time = [NOON]
    monkeypatch.setattr("time.time", lambda: time[0])
    return time


def said(session, line):
    answer = session.answer(line)
    told = [answer.refusal.message] if answer.refusal else [*answer.warnings, *answer.told(), answer.to_copy]
    return named("\n".join(told).strip(), session.timeline.details.names)


def listing(session):
    return named(session.outbox.listing(), session.timeline.details.names)


def link(seconds):
    return f"https://discord.com/channels/1/2/{(int(seconds * 1000) - DISCORD_EPOCH_MS) << 22}"


def test_each_item_names_its_destination_and_waits_through_a_restart(new_session, archive):
    new_session("line-control", "/skip all", "Ana: placer", "Ben: c4", draws=True)
    again = session_for(Match(archive, "m"), Settings())
    assert listing(again) == "1 ROOM text, 2 ROOM picture, 3 ROOM text, 4 ONLY Ben text"


def test_copying_goes_through_the_items_in_order_and_the_last_starts_the_clock(new_session, monkeypatch, now):
    copied = []
    monkeypatch.setattr("host.console.clipboard.Clipboard.copy", lambda self, content: copied.append(content) or True)
    session = new_session("square-up", "/skip all", "Ana: first", draws=True)
    assert said(session, "/copy") == "Copied: ROOM text. Paste it in the public room."
    assert said(session, "/clock") == "Clock: 1:30, starts when posted."
    said(session, "/copy")
    now[0] += 20
    assert said(session, "/clock") == "Clock: 1:10 left."
    assert said(session, "/copy") == "Nothing is waiting to be posted."
    said(session, "/copy 1")
    assert copied[0] == copied[2] and copied[1].name == "001.png"


def test_without_a_clipboard_it_says_so_once_and_gives_the_paths(new_session):
    session = new_session("square-up", draws=True)
    assert said(session, "/copy").startswith("There is no clipboard here")
    assert said(session, "/copy") == f"ROOM picture:\n{session.match.folder / 'public' / '000.png'}"


def test_a_correction_withdraws_what_it_cancels(new_session):
    session = new_session("line-control", "Ana: placer", "Ana: a1 b2 c3", "/skip all", "Ben: g7", draws=True)
    assert "Withdrawn from the outbox, as no longer true: ROOM text of entry 3 and ROOM" in said(session, "/undo")
    assert session.outbox.waiting() == []


def test_a_notice_quotes_only_what_was_posted(new_session):
    session = new_session("square-up", "Ana: first", "/skip all", "Ana: c3", "/undo")
    assert not any("C3" in item.content for item in session.outbox.waiting())
    for line in ("Ana: d4", "/posted", "/undo"):
        session.answer(line)
    assert "Taken back: Ana places D4." in session.outbox.waiting()[0].content


@pytest.mark.parametrize(
    "lines",
    [
        ("Ana: secret", "/skip all", "Ben: oops", "/fix 2 Ben: paper", "/undo", "/undo"),
        ("Ana: rock", "/skip all", "Ben: oops", "/fix 1 Ana: secret", "/fix 2 drop"),
        ("Ana: secret", "/skip all", "Ben: oops", "/explain 2 public", "/undo"),
    ],
)
def test_nothing_that_waits_shows_a_move_that_is_sealed_again(new_session, lines):
    session = new_session("freeform", *lines, setup={"turns": "simultaneous"}, draws=True)
    waiting = [item for item in session.outbox.waiting() if item.audience != "dmo"]
    assert {item.entry for item in waiting} <= {len(session.timeline.entries) - 1}
    assert not any("secret" in item.content for item in waiting)


def test_corrections_that_were_not_posted_become_one_notice(new_session):
    session = new_session(
        "square-up", "Ana: first", "Ana: c1", "Ben: d4", "/posted", "/fix 2 Ana: a1", "/fix 2 Ana: a2 -- misread"
    )
    [notice] = session.outbox.waiting()
    assert notice.content.startswith(
        "Correction by the host: misread\nStone 1 of 24:\nTaken back: Ana places C1.\nNow: Ana places A2.\n\n"
    )


def test_a_change_of_ruling_is_announced_even_if_no_result_changes(new_session):
    session = new_session("square-up", "Ana: first", "/skip all", "/fix setup tilted=false")
    assert "Now in force: Only" in session.outbox.waiting()[0].content


def test_a_clock_that_is_brought_in_is_announced(new_session):
    session = new_session(
        "social-stratego", *example("social-stratego").lines[:2], "/skip all", "/fix setup turn_seconds=60"
    )
    assert session.outbox.waiting()[0].content.startswith(
        "The host brings in a time limit, as the rules allow. From now on, each move has 60 seconds.\n\n"
        "Turn 1. Ana to move (60 seconds)."
    )


def test_a_refusal_that_was_never_passed_on_goes_when_the_move_is_accepted(new_session):
    session = new_session("square-up", "Ana: first", "/skip all")
    session.answer("Ana: c33"), session.answer("Ana: c333")
    assert listing(session) == "1 ONLY Ana text"
    session.answer("Ana: c3")
    assert listing(session) == "1 ROOM text"


def test_a_message_under_the_wrong_name_is_noticed_and_its_refusal_goes_when_that_is_mended(new_session):
    session = new_session("line-control", "Ana: placer", "/skip all")
    assert "It would be accepted from Ana" in named(" ".join(session.answer("Ben: a1 b2 c3").told()), PLAYERS)
    session.answer("Ana: a1 b2 c3")
    assert listing(session) == "1 ROOM text, 2 ONLY Ana text"


def test_the_clock_pauses_resumes_and_only_advises(new_session, now):
    session = new_session("square-up", "Ana: first", "/posted")
    now[0] += 30
    said(session, "/clock pause")
    now[0] += 500
    assert said(session, "/clock resume") == "Clock: 1:00 left."
    now[0] += 70
    assert said(session, "/clock") == "Clock: TIME IS UP, 0:10 over."
    assert said(session, "/clock 45") == "Clock: 0:45 left."
    now[0] += 100
    assert session.answer("Ana: c3").refusal is None
    assert session.timeline.entries[-1]["scores"] == {"dmo": 0, "ec": 0}


def test_the_clock_runs_on_through_a_refusal_and_the_first_sealed_move(new_session, now):
    session = new_session("line-control", "Ana: placer", "/skip all")
    now[0] += 30
    for line in ("Ana: what", "Ana: a1 b2 c3", "/skip all", "Ana: a1 b2 c4", "/note hm"):
        session.answer(line)
        assert said(session, "/clock") == "Clock: 1:00 left."
    session.answer("Ben: g7")
    assert said(session, "/clock") == "Clock: 1:30, starts when posted."


@pytest.mark.parametrize("draws", [True, False])
def test_a_board_is_held_until_its_part_of_the_preparation(new_session, now, draws):
    session = new_session("victory-in-choice", "/skip all", draws=draws)
    assert "Hold the board until 2 minutes of preparation remain." in said(session, "Ana: squava")
    assert "Rulings in force" in said(session, "/copy") and listing(session).endswith("(held)")
    now[0] += 179
    assert said(session, "/copy").startswith("The board is not due yet.")
    now[0] += 1
    assert said(session, "/copy").startswith("ROOM") and said(session, "/clock") == "Clock: 2:00 to prepare."


def test_a_bouts_rulings_are_posted_once_unless_the_room_never_had_them(new_session):
    session = new_session("victory-in-choice", "Ana: squava", "/undo", "Ana: geonim", "/posted", "/fix 3 Ana: squava")
    assert "Rulings in force" in said(session, "/copy")
    for line in ("Ana: first", "Ana: a1", "Ben: f6", "Ana: b1", "Ben: f4", "Ana: c1", "/skip all"):
        assert not session.answer(line).refusal
    assert not session.timeline.now.game.bout()
    session.answer("/undo")
    [notice] = [item.content for item in session.outbox.waiting() if item.kind == "text"]
    assert "Correction" in notice and "Rulings in force" not in notice


def test_where_the_whole_time_is_charged_the_clock_runs_on_through_a_time_out(new_session, now):
    session = new_session(
        "playthings", "Ana: 2", "Ben: 2", "Ana: first", "Ana: keep", "Ben: keep", f"/posted {link(NOON)}"
    )
    now[0] += 95
    session.answer("/timeout Ana")
    session.answer(f"Ana ({link(NOON + 190)}): pass")
    assert session.timeline.entries[-1]["took"] == 190


def test_links_time_a_move_exactly(new_session, now):
    session = new_session("square-up", "Ana: first")
    assert "/posted LINK" in said(session, f"Ana ({link(NOON)}): c3")
    said(session, f"/posted {link(NOON - 200)}")
    assert "before the post" in said(session, f"Ana ({link(NOON - 201)}): c3")
    said(session, f"Ana ({link(NOON - 95.1)}): c3")
    assert session.timeline.entries[-1]["took"] == 104


def test_a_late_move_without_a_time_is_offered_its_fix(new_session, now):
    session = new_session("maths-matters", "Ana: solver", "/posted")
    now[0] += 104
    offer = said(session, "Ana: 7 12 30").partition("true time: ")[2].splitlines()[0]
    assert offer == "/fix 2 Ana (104s): 7 12 30"
    assert session.answer(offer).refusal is None
    assert session.timeline.now.position.line.act.took == 104


def texts(session):
    return [item.content.partition("\n")[0] for item in session.outbox.waiting() if item.kind == "text"]


def test_a_refusal_goes_when_its_player_has_lost_the_turn(new_session):
    session = new_session("square-up", "Ana: first", "/posted")
    session.answer("Ana: c33")
    assert "Withdrawn from the outbox, as no longer true: ONLY Ana text of entry 2." in said(session, "/timeout Ana")
    assert texts(session) == ["Ana misses the turn: +1 to Ben."]


def test_a_refusal_is_not_withdrawn_by_another_message_that_ends_the_same_way(new_session):
    session = new_session("line-control", "Ana: placer", "/posted")
    session.answer("Ben: 3"), session.answer("Ana: a1 b2 c3")
    assert texts(session)[0].startswith("Not accepted")


def test_a_sealed_step_that_resolves_before_any_posting_leaves_only_its_result(new_session):
    session = new_session("line-control", "Ana: placer", "/posted", "Ana: a1 b2 c3", draws=True)
    assert "Sealed for Ben" in session.answer("Ben: g7").posts[View.EC]
    assert listing(session) == "1 ROOM text, 2 ROOM picture"
    session.answer("/undo")
    assert session.outbox.waiting() == []


def test_an_army_is_acknowledged_before_the_result_and_not_after_it(new_session):
    session = new_session("social-stratego", "/posted", *example("social-stratego").lines[:2])
    assert [text[:14] for text in texts(session)][:3] == ["Sealed for Ana", "Sealed for Ben", "Both armies ar"]


def test_a_replaced_sealed_move_is_not_acknowledged(new_session):
    session = new_session("line-control", "Ana: placer", "/posted", "Ana: a1 b2 c3", "Ana: a1 b2 c4")
    assert texts(session)[1:] == ["Sealed for Ana, in place of the last: A1 B2 C4"]


def test_a_slip_that_never_went_out_queues_nothing_and_gives_back_the_clock(new_session, now):
    session = new_session("square-up", "Ana: first", "/posted", draws=True)
    now[0] += 30
    session.answer("Ana: c3"), session.answer("Ben: d4"), session.answer("/undo")
    answer = session.answer("/undo")
    assert session.outbox.waiting() == [] and said(session, "/clock") == "Clock: 1:00 left."
    assert answer.posts[View.PUBLIC].startswith("Correction by the host.") and answer.images[View.PUBLIC].is_file()


def test_a_fix_of_what_never_went_out_is_posted_as_a_plain_turn(new_session):
    session = new_session("square-up", "Ana: first", "/posted", "Ana: c3", "/fix 2 Ana: d4 -- misread")
    assert texts(session) == ["Ana places D4."]


def test_a_fix_of_the_setup_before_any_posting_gives_a_new_opening_post(new_session):
    [post] = new_session("square-up", "/fix setup tilted=false").outbox.waiting()
    assert post.content.startswith("Square Up") and "Only" in post.content and "Correction" not in post.content


def test_an_explanation_that_is_withdrawn_is_named(new_session):
    session = new_session("square-up", "Ana: first", "Ana: c3", "/posted", "/explain 2 public")
    assert "ROOM text of the explanation" in said(session, "/undo")


@pytest.mark.parametrize(("failures", "is_copied"), [(2, True), (99, False)])
def test_a_busy_clipboard_is_tried_again_and_the_item_waits(new_session, monkeypatch, failures, is_copied):
    import copykitten

    tries = []

    def busy(content, detach):
        if len(tries) < failures:
            raise copykitten.CopykittenError(tries.append(content) or "held by another party")

    monkeypatch.setattr("host.console.clipboard.Clipboard.copy", REAL_COPY)
    monkeypatch.setattr("host.console.clipboard._put", busy)
    monkeypatch.setattr("host.console.clipboard.PAUSES", (0.001,) * 5)
    monkeypatch.setenv("DISPLAY", "imitated")
    session = new_session("square-up")
    assert said(session, "/copy").startswith("Copied" if is_copied else "NOT copied")
    assert listing(session) == ("" if is_copied else "1 ROOM text")


def test_a_system_clock_that_is_set_back_is_no_time_to_prepare(new_session, now):
    session = new_session("square-up", "Ana: first", "/posted")
    now[0] -= 3600
    assert "set back" in said(session, "/clock")


def test_where_a_time_out_costs_a_move_after_the_bell_is_offered_one(new_session, now):
    session = new_session("square-up", "Ana: first", "/posted")
    now[0] += 104
    assert "If Ana was late: /fix 2 /timeout Ana" in said(session, "Ana: c3")


def test_a_refusal_goes_with_the_move_that_caused_it_but_not_with_chat(new_session):
    session = new_session("square-up", "Ana: first", "Ana: c3", "/posted")
    session.answer("Ben: c3"), session.answer("Ben: oh no sorry")
    assert listing(session) == "1 ONLY Ben text"
    session.answer("/undo")
    assert listing(session) == "1 ROOM text" and said(session, "/clock") == "Clock: 1:30, starts when posted."


def test_skipping_what_was_copied_does_not_take_back_its_delivery(new_session):
    session = new_session("square-up", "Ana: first", "/posted", "Ana: c3", "/copy 1", "/skip 1", "/undo")
    assert "Taken back: Ana places C3." in session.outbox.waiting()[0].content


def test_a_post_that_went_out_only_in_part_is_not_quoted(new_session):
    session = new_session("freeform", "/posted", "Ana: " + "word " * 700 + "secret", "/copy", "/undo")
    assert texts(session) == ["Correction by the host."] and "secret" not in session.outbox.waiting()[0].content


def test_what_a_long_notice_left_out_does_not_count_as_told(new_session):
    moves = [f"{('Ana', 'Ben')[number % 2]}: move{number}" for number in range(20)]
    session = new_session("freeform", *moves, "/skip all", "/fix 1 Ana: other", "/posted", "/fix 20 drop")
    assert "Taken back" not in session.outbox.waiting()[0].content


def test_a_held_board_gives_way_to_the_one_that_play_has_moved_on_to(new_session):
    session = new_session("victory-in-choice", "Ana: Geonim", "/posted", "Ana: first", "Ana: 1", draws=True)
    assert [item.entry for item in session.outbox.waiting() if item.held] == [3]
