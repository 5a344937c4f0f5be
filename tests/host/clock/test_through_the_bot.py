"""Deadlines on a made-up time, with the loopback Discord."""

import pytest

from matches.replay.verify import replay_and_compare
from rules.seats import DMO, EC
from tests.host.chat.fake_discord import ANA, ANAS, BEN, BENS, BOT, ROOM, SEND, VIEW, overwrite
from tests.host.clock.hosting import NOON, countdown_in, told

HOUR = 3600


def times(entry):
    return entry.get("took"), entry.get("allowed")


def test_no_time_out_is_offered_while_the_bot_is_away_and_a_timely_move_then_stands(hosted, discord, time):
    host = hosted("indian-poker", "Ana: first").has_posted()
    host.loses_the_connection()
    time.passes(20)
    discord.say(ANA, ROOM, "raise 2")
    time.passes(100)
    assert host.offer is None
    host.reconnects()
    assert times(host.has_posted(3).entries[2]) == (20, 60) and host.offer is None


def test_a_connection_that_died_unnoticed_hides_no_timely_move(hosted, discord, time):
    host = hosted("indian-poker", "Ana: first").has_posted()
    time.passes(20)
    discord.say_unheard(ANA, ROOM, "raise 2")
    time.passes(100)
    assert host.offer is None or not host.offer.line.startswith("/timeout")
    assert times(host.has_posted(3).entries[2]) == (20, 60)


def test_a_time_out_is_offered_once_the_history_shows_no_message(hosted, discord, time):
    host = hosted("indian-poker", "Ana: first").has_posted()
    time.passes(62)
    assert discord.until(lambda: host.offer).line == "/timeout dmo"
    host.loses_the_connection()
    assert host.offer is None and "cannot tell whether Ana moved" in told(host.enters("/timeout Ana"))


@pytest.mark.parametrize(("after", "text", "is_refused"), [(20, "c3", True), (91, "c3", False), (20, "gl hf", False)])
def test_a_time_out_is_refused_once_while_a_timely_move_waits(hosted, discord, time, after, text, is_refused):
    host = hosted("square-up", "Ana: first", auto=False)
    host.enters("/send")
    time.passes(after)
    sent = discord.say(ANA, ROOM, text)
    discord.until(lambda: host.worker.wait_for(lambda session: session.inbox.find(int(sent["id"]))))
    time.passes(100)
    if is_refused:
        assert "waits in the inbox" in host.enters("/timeout Ana").refusal.message and len(host.entries) == 2
    assert host.enters("/timeout Ana").refusal is None


def test_a_move_is_judged_by_the_time_that_the_host_has_added(hosted, discord, time):
    host = hosted("square-up", "Ana: first").has_posted()
    time.passes(80)
    host.enters("/clock 60")
    assert host.has_posted().countdown == NOON + 140
    time.passes(60)
    discord.say(ANA, ROOM, "c3")
    assert times(host.has_posted(3).entries[2]) == (140, 140) and host.entries[2]["kind"] == "move"


def test_a_later_pause_or_gift_does_not_make_a_late_move_timely(hosted, discord, time):
    host = hosted("square-up", "Ana: first").has_posted()
    time.passes(90.5)
    discord.say(ANA, ROOM, "c3")
    host.waiting_message()
    for line in ("/clock pause", "/clock resume", "/clock +5m"):
        time.passes(120)
        assert host.enters(line).refusal is None
        host.has_posted()
    assert (host.waiting_message().doubt, host.waiting_message().took) == ("late", 91)
    assert host.presses_the_green_key().refusal.kind == "late" and times(host.entries[2]) == (91, 90)


@pytest.mark.parametrize(
    ("lines", "wait", "reading"),
    [((), 30, "1:00 left"), (("/clock pause",), 30, "1:30 left, paused"), ((), 100, "TIME IS UP, 0:10 over")],
)
def test_posting_a_refusal_starts_no_time_again(hosted, time, lines, wait, reading):
    host = hosted("square-up", "Ana: first", auto=False)
    for line in ("/send", *lines):
        host.enters(line)
    time.passes(wait)
    host.enters("Ana: z9")
    assert told(host.enters("/posted")) == f"Clock: {reading}."


def test_one_players_stuck_post_does_not_hold_up_the_others_time(hosted, discord, time):
    discord.overwrites[ANAS] = [*discord.overwrites[ANAS], overwrite(BOT, VIEW, SEND)]
    host = hosted("indian-poker", "Ana: second")
    discord.until(lambda: {item.audience for item in host.status.outbox} == {DMO.view})
    time.passes(600)
    assert discord.until(lambda: host.offer.line != "/send" and host.offer).line == "/timeout ec"
    discord.say(BEN, ROOM, "raise 2")
    assert (host.waiting_message().doubt, host.waiting_message().took) == ("late", 600)


def test_a_players_time_waits_for_their_own_post_which_then_says_when_it_is_up(hosted, discord, time):
    hidden = discord.overwrites[ANAS]
    discord.overwrites[ANAS] = [*hidden, overwrite(BOT, VIEW, SEND)]
    host = hosted("indian-poker", "Ana: first")
    discord.until(lambda: "Not posted" in host.news and {item.audience for item in host.status.outbox} == {DMO.view})
    time.passes(600)
    assert told(host.enters("/clock")) == "Clock: 1:00, starts when posted."
    discord.set_overwrites(ANAS, hidden)
    host.has_posted()
    assert countdown_in(discord.posts(ANAS)[-1]["content"]) == NOON + 660


@pytest.mark.parametrize("fast_by", [30, -30])
def test_the_posted_countdown_is_the_deadline_whatever_the_computers_clock_says(hosted, discord, time, fast_by):
    host = hosted("square-up", fast_by=fast_by).has_posted()
    # Before its first post the bot cannot know the offset. It then keeps to what it said, or corrects it.
    assert host.countdown == host.status.deadlines.due_at(DMO, time()) == NOON + max(90, 90 + fast_by)
    time.now = host.countdown
    discord.say(ANA, ROOM, "first")
    assert "warning" not in host.has_posted(2).entries[1] and host.countdown == time() + 90
    time.passes(91)
    discord.say(ANA, ROOM, "c3")
    assert host.waiting_message().doubt == "late"


def test_a_move_that_was_pasted_during_a_drop_is_not_entered_again_by_a_slow_computer(hosted, discord, time):
    host = hosted("black-and-white-2", "Ana: first", "Ana: 1", fast_by=-30).has_posted()
    host.loses_the_connection()
    time.passes(10)
    discord.say(BEN, BENS, "5")
    time.passes(5)
    host.enters("Ben: 5"), host.enters("/posted")
    assert list(host.status.waiting) == [EC]
    host.reconnects()
    assert host.waiting_message().doubt == "early" and len(host.entries) == 4


@pytest.mark.parametrize("game", ["squava", "geonim"])
def test_an_early_choice_shortens_nobodys_preparation(hosted, discord, time, game):
    host = hosted("victory-in-choice", f"Ana: {game}").has_posted()
    time.passes(1)
    discord.say(ANA, ROOM, "second")
    host.has_posted(3)
    assert host.countdown == NOON + 300 + 90 and host.enters("/post board").refusal

    def boards():
        return sum("```" in post["content"] for post in discord.posts(ROOM))

    before = boards()
    time.now = NOON + 179
    assert host.has_posted() and boards() == before and host.status.outbox
    time.passes(1)
    assert host.has_posted() and boards() == before + 1 and told(host.enters("/clock")) == "Clock: 2:00 to prepare."
    time.now = NOON + 390
    assert told(host.enters("/clock")) == "Clock: 0:00 left."


def test_a_stalling_player_is_warned_and_the_third_time_the_host_is_offered_a_forfeit(hosted, discord, time):
    host = hosted("cheese-hole", "Ana: first", turn_seconds=90).has_posted()
    for count in (1, 2):
        time.passes(92)
        discord.until(lambda: host.offer)
        assert "/forfeit" not in told(host.presses_the_green_key())
        assert f"now has {count} warning" in host.has_posted().discord.posts(ROOM)[-1]["content"]
    time.passes(9000)
    discord.say(ANA, ROOM, "T 180 4")
    assert host.waiting_message().doubt == "late"
    offer = told(host.presses_the_green_key()).partition("If that is enough: ")[2].splitlines()[0]
    assert offer.startswith("/forfeit Ana") and host.enters(offer).refusal is None


def test_a_match_of_four_hour_turns_runs_for_two_days_with_dmhost_closed_between_moves(hosted, discord, time):
    host = hosted("square-up", turn_seconds="4h").has_posted()
    lines = ["Ana: first", *(f"{('Ana', 'Ben')[n % 2]}: {'abcde'[n % 5]}{n // 5 + 1}" for n in range(4))]
    for number, line in enumerate(lines, 1):
        assert host.countdown == time() + 4 * HOUR and f"<t:{host.countdown}:F>" in discord.posts(ROOM)[-1]["content"]
        host.close()
        time.passes(3 * HOUR)
        name, move = line.split(": ")
        discord.say({"Ana": ANA, "Ben": BEN}[name], ROOM, move)
        # The host comes back long after the deadline.
        time.passes(7 * HOUR)
        assert times(host.open().has_posted(number + 1).entries[number]) == (3 * HOUR, 4 * HOUR)
    assert time() - NOON > 48 * HOUR and replay_and_compare(host.entries)


def test_an_overtaken_claim_is_no_matter_of_the_clock(hosted, discord):
    moves = ("Ana: first", "Ana: a1 RTB", "Ben: a2 GTB", "Ana: a3 BTB", "Ben: e5 RCW", "Ana: e1 GSW")
    host = hosted("hap-in-a-row", *moves).has_posted()
    discord.say(BEN, ROOM, "hap a1 a2 a3")
    assert host.has_posted(8).entries[7]["error"]["rule"] == "hap-in-a-row.overtaken"
    assert "You are still to place" in discord.posts(BENS)[-1]["content"]
    assert "costs nothing" in host.enters("/enforce Ben").refusal.message
