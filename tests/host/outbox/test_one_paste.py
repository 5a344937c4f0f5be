"""A host who copies pastes one item for each audience."""

from dataclasses import replace

import pytest
from PIL import ImageChops

from host.posts import pictures
from matches.examples import example
from render.layout import picture, post_text
from rules.seats import Pair, View, named


@pytest.fixture
def copier(new_session):
    """A session as the desk and the live console have it, with all before its last line posted."""

    def start(game, *lines, **options):
        session = new_session(game, draws=True, **options)
        session.copy_by_hand()
        for line in lines:
            session.answer("/posted")
            assert session.answer(line).refusal is None, line
        return session

    return start


def paste_all(session):
    """Each paste's audience and kind."""
    found = []
    while items := session.outbox.next_paste():
        found.append(f"{items[0].audience} {items[0].kind}")
        session.outbox.finish(items)
    return found


def words_on_picture(session, item):
    return pictures.post_in(session.outbox.path(item))


@pytest.mark.parametrize("game", ["square-up", "squava", "playthings", "monorail", "tetranim"])
def test_an_ordinary_turn_is_one_picture_that_holds_every_word_of_its_text(copier, game):
    shipped = example(game)
    session = copier(game, *shipped.lines[:2], setup=shipped.setup, seed=shipped.seed)
    session.answer("/clock ready")
    paste_all(session)
    for line in shipped.lines[2:5]:
        told = session.answer(line).posts[View.PUBLIC]
        board, text = session.outbox.next_paste()
        assert words_on_picture(session, board).split() == told.split() == text.content.split()
        assert paste_all(session) == ["public picture"]
        assert session.outbox.unprompted() == []


def test_a_doors_round_is_the_first_senders_receipt_and_one_picture(copier):
    shipped = example("doors-from-failure")
    session = copier("doors-from-failure", shipped.lines[0], setup=shipped.setup, seed=shipped.seed)
    paste_all(session)
    for first, second in (shipped.lines[1:3], shipped.lines[3:5]):
        session.answer(first)
        [receipt] = session.outbox.waiting()
        assert receipt.audience.seat and "Receipt" in receipt.content and session.status().slot_notice
        pastes = paste_all(session)
        session.answer(second)
        assert [*pastes, *paste_all(session)] == [f"{receipt.audience} text", "public picture"]
        assert session.status().slot_notice is None


def test_the_notice_of_a_sealed_move_is_posted_on_request_or_wherever_posts_are_sent(copier):
    session = copier("line-control", "Ana: placer", "Ben: c4")
    assert session.take(session.status().slot_notice).refusal is None
    assert session.outbox.waiting()[-1].content.startswith("Ben has submitted.")
    assert session.status().slot_notice is None and session.answer("/post submitted").refusal
    session.answer("Ana: a1 b2 c3")
    assert not any("has submitted" in item.content for item in session.outbox.waiting())

    session.has_channels = lambda: True
    paste_all(session)
    session.answer("Ana: d5")
    assert paste_all(session) == ["public text", "dmo text"]


def test_the_text_goes_too_where_a_picture_cannot_say_it_all(copier):
    both = ["public text", "public picture"]
    assert paste_all(copier("square-up", "Ana: first", "Ana: a1", match_id="both", posts="both")) == both
    assert (
        paste_all(copier("square-up", "Ana: first", "Ana: a1", match_id="slow", setup={"turn_seconds": "4h"})) == both
    )
    for number, reason in enumerate(["see https://example.com/rules", "a long story " * 60, "x" * 90, "\U00013000"]):
        assert paste_all(copier("square-up", "Ana: first", f"/award Ana 1 {reason}", match_id=f"m{number}")) == both
    session = copier("square-up", "Ana: first", "Ana: a1")
    session.answer("/clock 20")
    session.outbox.finish(session.outbox.next_paste())
    assert "0:20" in session.outbox.text_to_paste(session.outbox.next_paste())


def test_a_held_board_carries_no_text_and_an_unposted_slip_is_on_no_picture(copier):
    session = copier("victory-in-choice", "Ana: squava", "Ana: first")
    assert [words_on_picture(session, item) for item in session.outbox.waiting() if item.kind == "picture"] == [""]

    session = copier("square-up", "Ana: first", "Ana: a1", match_id="n")
    session.answer("/fix 2 Ana: b2")
    board = session.outbox.waiting()[-1]
    assert words_on_picture(session, board).startswith("Ana places B2.\nScore")


@pytest.mark.parametrize("chat", ["discord", "slack", "bbcode"])
def test_a_picture_has_the_words_without_their_markup(copier, chat):
    session = copier("gyul-hap", chat=chat, names=Pair("A.[b]na", "@Ben"))
    words = words_on_picture(session, session.outbox.waiting()[-1])
    assert words.startswith("Gyul! Hap!\nA.[b]na (DMO) against @Ben (EC).")


def test_numbers_skips_and_the_text_key_go_by_pastes(copier):
    session = copier("square-up", "Ana: first", "Ana: a1")
    session.answer("Ben: b2")
    assert named(session.outbox.listing(), session.timeline.details.names) == "1 ROOM picture, 2 ROOM picture"
    assert session.answer("/skip 1").told() == ["Skipped: ROOM picture."]
    session.answer("/copy")
    assert session.outbox.waiting() == [] and session.answer("/copy text").to_copy.startswith("Ben places B2.")


def test_the_post_the_time_and_the_receipt_are_in_print_for_a_phone(copier):
    session = copier("square-up", "Ana: first", "Ana: a1")
    frame = pictures.full_frame(session.timeline, 2, View.PUBLIC, "m")
    assert frame.time_allowed == "90 seconds" and len(frame.receipt) == 20
    plain = picture.paint(frame)
    for other in (replace(frame, time_allowed="60 seconds"), replace(frame, receipt="0" * 20)):
        _, top, _, bottom = ImageChops.difference(plain, picture.paint(other)).getbbox()
        assert (bottom - top) * 360 / plain.width >= 7
    long = picture.paint(replace(frame, post=("Ana places A1, and much more happens. " * 12,)))
    assert "post" in long.info and long.height <= post_text.TALLEST_PICTURE
    assert "post" not in picture.paint(replace(frame, post=("A1.",) * 12)).info


def test_the_stream_shows_the_board_that_went_out_last(copier):
    session = copier("victory-in-choice", "Ana: squava")
    session.answer("/post rules")
    paste_all(session)
    [board] = session.outbox.waiting()
    session.answer("/clock ready")
    paste_all(session)
    assert session.outbox.state.last_public_picture().id == board.id
