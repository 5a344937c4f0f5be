"""A preview hides what `/check` hides."""

from host.session.previews import preview_of
from matches.examples import example
from rules.seats import View


def test_a_line_that_would_bring_a_secret_out_gets_no_picture_and_the_words_of_check(new_session):
    shipped = example("social-stratego")
    session, hidden = new_session("social-stratego", setup=shipped.setup, seed=shipped.seed), 0
    for line in shipped.lines[: shipped.shown]:
        entries, found = len(session.timeline.entries), preview_of(session, line, View.PUBLIC)
        checked = session.answer(f"/check {line}").told()
        assert len(session.timeline.entries) == entries and set(found.sentences) <= set(checked)
        reveals = any("reveals" in remark for remark in checked)
        assert (found.frame is None) == reveals
        hidden += reveals
        session.answer(line)
    assert hidden


def test_each_fate_of_a_message(new_session):
    session = new_session("square-up", "Ana: first", "Ana: a1")
    fates = {
        text: preview_of(session, text, View.PUBLIC)
        for text in ("Ben: b2", "Ben: c3 no wait d4", "Ben: gl hf", "Ana: b2", "/log", "/oops")
    }
    assert [found.fate for found in fates.values()] == [
        "accepted",
        "proposal",
        "chat",
        "refused",
        "no entry",
        "refused",
    ]
    assert fates["Ben: c3 no wait d4"].frame.scene.boards[0].lit[0].col == 3
    assert fates["Ana: b2"].sentences == ["It would be accepted from ‹ec›."]
