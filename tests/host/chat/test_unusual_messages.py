"""Forwards, attachments, threads and direct messages are shown to the host as what they are, and never played."""

import pytest

from tests.host.chat.fake_discord import (
    ANA,
    ANAS,
    BEN,
    BENS,
    BYSTANDER,
    OTHER_THREAD,
    ROOM,
    THREAD,
    Thread,
    attachment,
    direct,
    forward_of,
)
from tests.host.chat.hosting import entries, prepare, settled


def test_each_is_shown_as_what_it_is_and_waits(start, discord):
    discord.threads[THREAD], discord.threads[OTHER_THREAD] = Thread(ROOM), Thread(ANAS, archived=True)
    host = start("square-up", "Ana: first")
    discord.say(ANA, ANAS, "", attachments=[attachment("message.txt")])
    host.hears("It has the attachment message.txt")
    for channel, text, fields, shown in [
        (ROOM, "", forward_of("a1"), "“a1” It is a forward"),
        (ROOM, "a2", {"attachments": [attachment("cat.png")]}, "“a2” It has the attachment cat.png"),
        (THREAD, "a3", {}, "“a3” It was sent in the thread aside"),
        (OTHER_THREAD, "a4", {}, "“a4” It was sent in the thread aside"),
        (direct(ANA), "a5", {}, "“a5” It is a direct message"),
        (ROOM, f"<@{BEN}> b1", {}, "b1” It mentions the opponent"),
    ]:
        discord.say(ANA, channel, text, **fields)
        host.hears(shown)
        assert "Dismissed 1" in host.enters("/dismiss")["host"]
    assert len(entries(host.folder)) == 2


def test_nobody_else_and_nowhere_else_is_read(start, discord):
    discord.threads[THREAD], discord.threads[OTHER_THREAD] = Thread(BENS), Thread(ROOM)
    host = start("square-up", "Ana: first")
    discord.say(ANA, THREAD, "unread"), discord.say(BYSTANDER, OTHER_THREAD, "unread")
    discord.say(BYSTANDER, direct(BYSTANDER), "unread"), discord.say(ANA, ROOM, "c3")
    settled(host, 3)
    assert "unread" not in "".join(host.news)


@pytest.mark.parametrize("channel", [THREAD, OTHER_THREAD, direct(ANA)], ids=["thread", "archived thread", "direct"])
def test_one_that_came_while_the_bot_was_away_is_shown_and_can_be_accepted(start, discord, tmp_path, channel):
    discord.threads[THREAD], discord.threads[OTHER_THREAD] = Thread(ROOM), Thread(ANAS, archived=True)
    prepare(tmp_path / "archive", "square-up", lines=["Ana: first"])
    discord.say(ANA, channel, "c3")
    assert list(start().hears("Reads as C3").enters("/accept")["cells"]) == ["C3"]


def test_a_forward_that_gains_a_preview_was_not_edited(start, discord):
    host = start("square-up", "Ana: first")
    discord.edit(discord.say(ANA, ROOM, "", **forward_of("c3")), "")
    discord.say(BEN, ROOM, "hello")
    host.hears("hello")
    assert len(entries(host.folder)) == 2
