"""A script under the clock, with the bot's inbox, and at the desk."""

import re
from itertools import count

import pytest
from playwright.sync_api import expect

from host.session import inbox
from host.session.lines.inbox_storage import Received
from host.settings import Settings
from matches.examples import PLAYERS
from matches.store.match import Match, opening_fields
from rules.seats import DMO, EC, View
from tests.host.web.desks import RunningDesk, Tab
from tests.rules.scripts.support import script
from tests.support import session_for

QUIZ = """
    clock(60)
    while True:
        p, word = race("answer", ["pass", TEXT], same_clock=True)
        if p is None or ask_host("Is it right?", [True, False]):
            win(p)
"""
CORNER_GAME = """'Corner Game'
b = Board(setting('side', 3, 'How wide the board is.'), 2)
_, cell = ask(dmo, 'drop', ('drop', b.cells), timed=True)
b[cell] = Peace(dmo)
win(ask_host('Who was bolder?', players), 'boldness')
"""


class Hosted:
    """With a clock that moves only when it is told to, and a bot that takes plain moves unasked."""

    def __init__(self, archive, text):
        self.now, self.ids = 10**9, count(1)
        self.session = session_for(Match(archive, "m"), Settings(), draws=False, now=lambda: self.now)
        self.session.open(opening_fields(script(text), PLAYERS, {}, "test"))
        self.enter("/posted")

    def enter(self, line, after=0):
        self.now += after
        answer = self.session.answer(line)
        assert answer.refusal is None, answer.refusal.message
        return answer

    def hear(self, seat, text, after=0, place=None):
        self.now += after
        inbox.receive(self.session, [Received(next(self.ids), seat, place or seat.view, 1, text, self.now)], {})
        return inbox.process(self.session, takes_plain=True)

    def left(self, seat):
        return self.session.outbox.deadlines().left(seat, self.now)


def test_a_race_goes_on_under_its_first_deadline_and_a_message_waits_while_the_host_judges(archive):
    hosted = Hosted(archive, QUIZ)
    assert hosted.hear(DMO, "Paris", after=10).waiting.doubt == "any text"
    hosted.enter("/accept")
    assert hosted.hear(EC, "Lyon", after=5).waiting.doubt == "host asked"
    assert hosted.session.status().offer(hosted.now) is None
    assert "on the same clock" in hosted.enter("/answer no", after=5).posts[View.PUBLIC]
    hosted.enter("/posted", after=5)
    assert (hosted.left(DMO), hosted.left(EC)) == (35, 35)
    hosted.enter("/accept")
    assert (hosted.session.timeline.entries[-1]["move"], hosted.session.timeline.entries[-1]["took"]) == ("Lyon", 15)


def test_the_opponent_takes_over_a_deadline_and_an_ordinary_question_starts_anew(archive):
    hosted = Hosted(archive, "clock(60)\nask(dmo, 'a', [1])\nask(ec, 'b', [1], same_clock=True)\nask(ec, 'b', [1])")
    hosted.enter("Ana: 1", after=20), hosted.enter("/posted")
    assert hosted.left(EC) == 40
    hosted.enter("Ben: 1", after=20), hosted.enter("/posted")
    assert hosted.left(EC) == 60


def test_the_bot_gives_a_timed_move_its_time_and_holds_a_secret_that_was_sent_to_the_room(archive):
    text = "ask(dmo, 'a', [1], timed=True)\nsay(dmo.took)\nask(ec, 'b', [1, 2], secret=lambda p, n: n == 2)\nwin(dmo)"
    hosted = Hosted(archive, text)
    assert "Ana: 1\n7" in hosted.hear(DMO, "1", after=7, place=View.PUBLIC).answer.posts[View.PUBLIC]
    hosted.enter("/posted")
    assert hosted.hear(EC, "2", after=1, place=View.PUBLIC).waiting.doubt == "in the room"


def test_a_message_on_which_the_script_fails_waits_in_the_inbox_with_the_clock_paused(archive):
    hosted = Hosted(archive, "clock(60)\nsay(1 / ask(dmo, 'a', [0, 1]))\nwin(dmo)")
    assert hosted.hear(DMO, "0", after=10).waiting.doubt == "fault"
    hosted.now += 100
    assert (hosted.left(DMO), hosted.session.outbox.waiting(), len(hosted.session.timeline.entries)) == (50, [], 1)


def test_in_a_silent_question_no_time_out_is_offered_against_a_player_whose_move_is_in(archive):
    hosted = Hosted(archive, "clock(60)\nask_both('a', [1], silent=True, missed=1)\nwin(dmo)")
    assert View.PUBLIC not in hosted.hear(DMO, "1", after=10).answer.posts
    assert hosted.session.status()._replace(read_until=hosted.now + 99).timed_out() == [EC]


@pytest.fixture
def tab(browser, tmp_path):
    (tmp_path / "games").mkdir()
    (tmp_path / "games" / "mine.game").write_text(CORNER_GAME)
    expect.set_options(timeout=30_000)
    with RunningDesk(tmp_path / "archive") as desk:
        opened = Tab(browser, desk.url)
        yield opened
        opened.context.close()
    assert [error for error in opened.errors if "not answering" not in error] == []


def test_at_the_desk_a_script_is_found_set_up_played_by_clicks_and_mended(tab):
    expect(tab.page.get_by_role("link", name="Fox Hunt")).to_contain_text("A starter script")
    tab.page.get_by_role("link", name="Corner Game").click()
    tab.page.get_by_label("Death Match Opponent").fill("Ana")
    tab.page.get_by_label("Elimination Candidate").fill("Ben")
    tab.page.get_by_label(re.compile("^side", re.IGNORECASE)).fill("5")
    tab.button("Start the match").click()
    tab.page.get_by_role("button", name="drop", exact=True).click()
    tab.spot("E2").click()
    expect(tab.box).to_have_value("drop E2")
    expect(tab.reading).to_contain_text("The script has a fault on line 4")
    tab.button("Enter it").click()
    tab.button("Mend the script…").click()
    tab.field("The script").wait_for()
    tab.look("mending")
    tab.field("The script").fill(CORNER_GAME.replace("Peace", "Piece"))
    tab.button("Use this script").click()
    expect(tab.reading).to_contain_text("in the box called time taken")
    expect(tab.box).to_have_value("drop E2")
    tab.box.fill("Ana (12s): drop E2")
    expect(tab.reading).to_contain_text("Reads as drop E2")
    tab.press("Enter")
    tab.page.get_by_role("group", name="Who was bolder?").get_by_role("button", name="Ben").click()
    expect(tab.reading).to_contain_text("may end the match")
    tab.press("Enter")
    expect(tab.page.get_by_text("Ben wins: boldness.").first).to_be_visible()
