"""No secret goes to a channel unless the bot has seen, or the host has confirmed, that it is hidden."""

import json
from pathlib import Path

import pytest

from rules.seats import View
from tests.host.chat.fake_discord import ANA, ANAS, BEN, BENS, BOT, OTHER_THREAD, ROOM, SPECTATORS, THREAD, Thread
from tests.host.chat.hosting import PLACES, prepare, settled

DEALT = ("indian-poker", "Ana: first")
"""Ana is to be told Ben's card, and Ben Ana's."""


def secrets_in(discord, channel):
    return [post["content"] for post in discord.posts(channel) if "card is" in post["content"]]


@pytest.fixture
def by_webhooks(dmhost, discord, tmp_path):
    """A deal that waits to be sent, with a webhook for the room."""
    prepare(tmp_path / "archive", DEALT[0], {View.PUBLIC: discord.webhook(ROOM)}, lines=DEALT[1:])
    return lambda: dmhost("submit", "m", "/send", "--json", status=None).json


@pytest.mark.parametrize("is_open", [True, False])
def test_a_channel_counts_as_seen_by_an_opponent_who_has_not_joined(start, discord, is_open):
    discord.absent.add(BEN)
    if is_open:
        discord.overwrites[ANAS] = []
    start(*DEALT, settles=False).hears("Ben is not in the server")
    discord.until(lambda: secrets_in(discord, BENS))
    assert discord.posts(ANAS) == []
    discord.absent.clear()
    assert is_open or discord.until(lambda: secrets_in(discord, ANAS))


@pytest.mark.parametrize("archived", [False, True])
def test_a_private_thread_of_the_room_serves_as_a_players_own_channel(start, discord, archived):
    discord.threads[THREAD] = Thread(ROOM, members=(BOT, ANA), archived=archived)
    host = start(*DEALT, places=PLACES | {View.DMO: THREAD})
    assert len(secrets_in(discord, THREAD)) == 1
    discord.say(ANA, THREAD, "raise 2")
    settled(host, 3)
    assert "missed" not in "".join(host.news)


@pytest.mark.parametrize(
    ("members", "role", "advice"),
    [(None, [], "as open as its channel"), ((BOT, ANA, BEN), [], "Remove Ben"), ((BOT, ANA), ["8"], "Manage Threads")],
)
def test_a_thread_that_the_opponent_can_see_takes_no_secret(start, discord, members, role, advice):
    discord.threads[THREAD], discord.roles[BEN] = Thread(ROOM, members), role
    start(*DEALT, places=PLACES | {View.DMO: THREAD}, settles=False).hears(advice)
    assert discord.posts(THREAD) == []


def test_the_bot_checks_a_players_webhook_itself(start, discord):
    start(*DEALT, places=PLACES | {View.DMO: discord.webhook(ANAS)})
    assert len(secrets_in(discord, ANAS)) == 1


@pytest.mark.parametrize("has_joined", [True, False])
def test_the_bot_overrules_a_host_who_confirmed_an_open_channel(start, dmhost, discord, tmp_path, has_joined):
    discord.overwrites[ANAS], discord.absent = [], set() if has_joined else {BEN}
    prepare(tmp_path / "archive", DEALT[0], lines=DEALT[1:])
    dmhost("channel", "m", "Ana", discord.webhook(ANAS), "--hidden")
    start().hears("can see #ana")
    assert discord.posts(ANAS) == []


def test_a_webhook_that_the_bot_cannot_check_waits_for_the_host(start, dmhost, discord):
    elsewhere = 77
    host = start(*DEALT, places=PLACES | {View.DMO: discord.webhook(elsewhere)}, settles=False).hears("--hidden")
    assert discord.posts(elsewhere) == []
    dmhost("channel", "m", "Ana", "--hidden")
    settled(host, 2)
    assert len(secrets_in(discord, elsewhere)) == 1


def test_the_evening_before_a_players_webhook_is_checked_too(dmhost, discord, tmp_path):
    discord.overwrites[ANAS] = []
    prepare(tmp_path / "archive", DEALT[0], PLACES | {View.DMO: discord.webhook(ANAS), View.EC: discord.webhook(77)})
    faults = " ".join(dmhost("discord", "m", "--json", status=1).json["faults"])
    assert "Ben can see #ana" in faults and "dmhost channel m ec --hidden" in faults


def test_without_the_bot_a_players_webhook_waits_for_the_host(by_webhooks, dmhost, discord):
    told = dmhost("channel", "m", "Ana", discord.webhook(ANAS), "--json").json
    assert told["unconfirmed"] == ["Ana"] and "--hidden" in told["warnings"][0]
    dmhost("channel", "m", "Ben", discord.webhook(BENS), "--hidden")
    assert "Ben cannot see" in by_webhooks()["error"]["message"]
    assert discord.posts(ANAS) == [] and secrets_in(discord, BENS)
    dmhost("channel", "m", "Ana", "--hidden")
    assert by_webhooks()["ok"] and secrets_in(discord, ANAS)


@pytest.mark.parametrize("change", ["replaced", "moved in Discord"])
def test_a_confirmation_holds_only_for_the_channel_that_it_was_given_for(by_webhooks, dmhost, discord, change):
    dmhost("channel", "m", "Ana", discord.webhook(ANAS), "--hidden")
    if change == "replaced":
        dmhost("channel", "m", "Ana", discord.webhook(SPECTATORS))
    else:
        discord.webhooks[max(discord.webhooks)] = SPECTATORS
    assert "dmo --hidden" in by_webhooks()["error"]["message"] and discord.posts(SPECTATORS) == []


def test_threads_of_one_channel_cannot_serve_two_audiences(by_webhooks, dmhost, discord):
    one, other = discord.webhook(ANAS), discord.webhook(ANAS)
    dmhost("channel", "m", "Ana", f"{one}?thread_id={THREAD}", "--hidden")
    for where in (f"{one}?thread_id={OTHER_THREAD}", f"{other}?thread_id={OTHER_THREAD}", THREAD):
        dmhost("channel", "m", "Ben", where, "--hidden", status=1)
    assert dmhost("channel", "m", "--json").json["channels"]["Ben"] is False


def test_such_threads_that_an_earlier_release_took_get_no_secret_and_can_be_replaced(by_webhooks, dmhost, discord):
    url = discord.webhook(ROOM)
    kept = {view: f"{url}?thread_id={number}" for number, view in enumerate(("public", "dmo", "ec"), 1)}
    Path("archive/channels.json").write_text(json.dumps({"m": kept}))
    dmhost("channel", "m", "Ana", "--hidden", status=1)
    assert "share one channel" in by_webhooks()["error"]["message"]
    assert discord.posts(1) and discord.posts(2) == discord.posts(3) == []
    dmhost("channel", "m", "Ana", discord.webhook(ANAS), "--hidden")
    by_webhooks()
    assert secrets_in(discord, ANAS) and discord.posts(3) == []


def test_a_confirmation_is_not_carried_to_the_seasons_next_match(dmhost, discord):
    for match_id, opponent in (("one", "Ben"), ("two", "Cy")):
        dmhost("new", "squava", "--dmo", "Ana", "--ec", opponent, "--id", match_id, "--season", "3", "--no-images")
        if match_id == "one":
            dmhost("channel", "one", "Ana", discord.webhook(ANAS), "--hidden")
    assert [dmhost("channel", name, "--json").json["unconfirmed"] for name in ("one", "two")] == [[], ["Ana"]]


def test_the_setup_questions_keep_a_thread_that_was_given_by_its_link(dmhost, discord, tmp_path, monkeypatch):
    discord.threads[THREAD] = Thread(ROOM, members=(BOT, ANA), archived=True)
    prepare(tmp_path / "archive", DEALT[0], PLACES | {View.DMO: THREAD})
    monkeypatch.setattr("host.screen.at_terminal", lambda: True)
    monkeypatch.setattr("host.console.wizard.choose", lambda question, options, default: default)
    assert "All is ready" in dmhost("discord").out
    assert json.loads(Path("archive/channels.json").read_text())["m"]["dmo"] == str(THREAD)
