"""A webhook's post that may have arrived is sent again only when the host, having been told to look, asks for it."""

import asyncio
from random import Random

import pytest

from host.outbox.delivery import Delivery, Posted
from rules.seats import View
from tests.host.chat.fake_discord import ANA, ANAS, ROOM
from tests.host.chat.hosting import PLACES, Host, prepare, settled
from tests.host.chat.kill_the_bot import troubled_webhooks

LOOK = "look in the channel"


@pytest.fixture
def killed_in_a_post(discord, tmp_path):
    """The room has the post of Ana's move, and dmhost never heard so."""
    lines = ("Ana: first", "/posted", "Ana: c3")
    prepare(tmp_path / "archive", "square-up", {View.PUBLIC: discord.webhook(ROOM)}, lines=lines)
    host = Host(discord, tmp_path / "archive", with_bot=False)
    discord.faults.append(lambda: (host.process.kill(), host.process.wait()))
    host.types("/send")
    discord.until(lambda: host.process.poll() is not None)
    host.close()
    assert len(discord.posts(ROOM)) == 1


def test_after_a_kill_send_first_says_to_look_and_only_then_posts_again(killed_in_a_post, dmhost, discord):
    assert LOOK in dmhost("submit", "m", "/send", status=1).out and len(discord.posts(ROOM)) == 1
    dmhost("submit", "m", "/send")
    assert len(discord.posts(ROOM)) == 2


def test_after_a_kill_an_undo_corrects_what_may_have_been_posted(killed_in_a_post, dmhost, discord):
    dmhost("submit", "m", "/undo"), dmhost("submit", "m", "/send")
    assert "Correction by the host" in discord.posts(ROOM)[1]["content"]


def test_the_bot_finds_a_webhooks_doubtful_post_in_the_channel_that_it_takes_over(killed_in_a_post, start, dmhost):
    dmhost("channel", "m", "public", ROOM)
    settled(host := start(), 3)
    assert len(host.discord.posts(ROOM)) == 1


def test_the_bot_never_resends_a_doubtful_webhook_post_unasked(start, discord):
    places = PLACES | {View.DMO: discord.webhook(ANAS)}
    host = start("line-control", "Ana: placer", places=places)

    def copies():
        return sum("for your eyes" in post["content"] for post in discord.posts(ANAS))

    def accept_something(text):
        """Accepting a message also posts what waits, which is no request to post anything twice."""
        discord.say(ANA, ROOM, text)
        host.hears(text)
        assert host.enters("/accept")["ok"]
        host.enters(f"/say {text} is done")
        discord.until(lambda: f"{text} is done" in discord.posts(ROOM)[-1]["content"])

    discord.faults.append("lost")
    host.enters("/tell Ana for your eyes")
    host.hears(LOOK)
    accept_something("a1 b2 c3")
    assert copies() == 1
    host.kill()
    host = start().hears(LOOK)
    accept_something("a1 b2 c4")
    assert copies() == 1
    assert host.enters("/send")["ok"] and copies() == 2


def test_a_secret_that_is_taken_back_while_its_channel_is_checked_is_not_posted(new_session):
    session, posted = new_session("line-control", "/posted", "Ana: placer", "/posted", "Ana: a1 b2 c3"), []

    class Slow:
        can_search, users = False, None

        async def check_audience(self):
            if len(session.timeline.entries) == 3:
                assert session.answer("/undo").refusal is None

        async def post(self, message):
            posted.append(message.text)
            return Posted(None, {})

    async def with_outbox(work):
        return work(session.outbox)

    async def deliver():
        delivery = Delivery(with_outbox, lambda outbox, audience: Slow())
        return [each async for each in delivery.run(lambda box: [i for i in box.due() if i.audience is View.DMO])]

    asyncio.run(deliver())
    assert len(session.timeline.entries) == 4 and "A1" not in repr(posted)


def test_a_kill_or_a_lost_answer_doubles_no_webhook_post(tmp_path):
    assert troubled_webhooks(tmp_path / "archive", "line-control", Random(3), 4).total() == 4
