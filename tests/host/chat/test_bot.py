"""The bot, through discord.py, against a server on loopback."""

import json
import re
from pathlib import Path
from random import Random

import jsonschema
import pytest

from rules.seats import View
from tests.host.chat.fake_discord import (
    ANA,
    ANAS,
    ATTACH,
    BEN,
    BENS,
    BOT,
    BYSTANDER,
    HISTORY,
    ROOM,
    SEND,
    SPECTATORS,
    THREAD,
    TOKEN,
    VIEW,
    FakeDiscord,
    Thread,
    overwrite,
)
from tests.host.chat.hosting import PLACES, USERS, Host, entries, players_moves, prepare, settled
from tests.host.chat.kill_the_bot import troubled_match
from tests.support import ROOT

DESCRIPTION = ROOT.parent / "shared/discord/openapi.json"


def require_as_described(requests):
    """Each request is one that Discord's own description of its API allows."""
    api = json.loads(DESCRIPTION.read_text(encoding="utf-8"))
    for request in requests:
        fitting = [path for path in api["paths"] if re.fullmatch(re.sub(r"\{\w+\}", "[^/]+", path), request.path)]
        operation = api["paths"][min(fitting, key=lambda path: path.count("{"))][request.method.lower()]
        assert set(request.query) <= {parameter["name"] for parameter in operation.get("parameters", ())}
        if request.body:
            schema = operation["requestBody"]["content"]["application/json"]["schema"]
            # The library numbers a message's files, where the description has only strings; Discord takes both.
            files = [each | {"id": str(each["id"])} for each in request.body.get("attachments", ())]
            jsonschema.validate(request.body | {"attachments": files}, schema | {"components": api["components"]})


@pytest.mark.parametrize("game", ["square-up", "line-control", "social-stratego", "playthings"])
def test_a_whole_match_needs_no_key_until_its_last_post(start, discord, game):
    host, moves = start(game), players_moves(game)
    for count, (name, move, line) in enumerate(moves, 1):
        settled(host, count)
        if move is None:
            assert host.enters(line)["ok"]
        else:
            discord.say(*USERS[name], move)
            discord.until(lambda count=count: host.answers and host.answers[-1]["entry"] == count)
    assert host.enters("/say well played")["over"] and " wins" not in discord.posts(ROOM)[-1]["content"]
    assert host.enters("/send")["ok"] and " wins" in discord.posts(ROOM)[-2]["content"]
    assert not any("Sealed for" in post["content"] for post in discord.posts(ROOM))
    assert host.close() == 0


@pytest.mark.skipif(not DESCRIPTION.exists(), reason="needs Discord's openapi.json, in ../shared/discord")
def test_each_kind_of_request_is_one_that_discords_own_description_allows(start, discord):
    discord.threads[THREAD] = Thread(ROOM, members=(BOT, ANA), archived=True)
    host = start("line-control", "Ana: placer", places=PLACES | {View.DMO: THREAD, View.EC: discord.webhook(BENS)})
    discord.say(ANA, THREAD, "a1 b2 c3")
    settled(host, 3)
    assert host.enters("/tell Ben your turn")["ok"]
    discord.until(lambda: discord.reactions and discord.posts(BENS))
    kinds = {(r.method, re.sub(r"\d+", "", r.path), repr(sorted(r.body or r.query))): r for r in discord.requests}
    assert len(kinds) > 12
    require_as_described(kinds.values())


def test_a_message_waits_for_one_key_through_a_restart_and_is_then_posted_and_marked(start, discord):
    host = start("square-up", "Ana: first", auto=False)
    assert discord.posts(ROOM) == [] and host.enters("/send")["ok"]
    discord.say(BYSTANDER, ROOM, "a1"), discord.say(ANA, BENS, "b2"), discord.say(BEN, ROOM, "how long does she have")
    discord.ahead = 12.5
    move = discord.say(ANA, ROOM, "c3 no wait d4")
    host.hears("Chat.").hears("Probably D4").kill()
    host = start(auto=False).hears("Ana, in the room, after 1")
    assert list(host.enters("/accept")["cells"]) == ["D4"]
    settled(host, 4)
    post = discord.posts(ROOM)[-1]
    assert post["attachments"] and re.search(rf"D4.*<@{BEN}>\nTime is up <t:\d+:R>", post["content"], re.S)
    assert (post["pings"]["parse"], list(map(int, post["pings"]["users"]))) == ([], [BEN])
    assert discord.until(lambda: discord.reactions) == [move["id"]] and entries(host.folder)[-1]["took"] >= 12


def test_an_illegal_move_is_answered_in_private_and_a_late_one_waits(start, discord):
    host = start("square-up", "Ana: first", "Ana: c3")
    discord.say(BEN, ROOM, "c3")
    assert "already holds" in discord.until(lambda: discord.posts(BENS))[0]["content"]
    discord.ahead = 100
    discord.say(BEN, ROOM, "d4"), discord.say(ANA, ROOM, "a1")
    host.hears("as it came late")
    assert host.enters("/enforce Ben")["ok"] and entries(host.folder)[4]["error"]["kind"] == "late"
    settled(host, 6)
    host.hears("before its prompt was posted")
    assert entries(host.folder)[-1]["scores"] == {"dmo": 1, "ec": 0} and host.enters("/dismiss")["ok"]


def test_an_edit_or_a_deletion_is_noted_and_changes_nothing(start, discord):
    host = start("square-up", "Ana: first")
    message = discord.say(ANA, ROOM, "c3")
    settled(host, 3)
    discord.edit(message, "d4"), discord.edit(message, "d4"), discord.delete(message)
    settled(host, 5)
    assert ["edited it to “d4”" in entry["text"] for entry in entries(host.folder)[3:]] == [True, False]
    host.kill()
    discord.edit(discord.say(BEN, ROOM, "a1"), "b2")
    assert list(start().hears("edited before it could be read").enters("/show")["cells"]) == ["C3"]


@pytest.mark.parametrize(
    ("harm", "advice"),
    [
        (lambda d: d.set_overwrites(ANAS, [*d.overwrites[ANAS], overwrite(BEN, VIEW)]), "Ben can see #ana"),
        (lambda d: d.roles[BEN].append("7"), "An Administrator sees every channel"),
        (lambda d: d.set_overwrites(ANAS, [d.overwrites[ANAS][0], overwrite(BOT, VIEW, SEND)]), "allow Send Messages"),
        (lambda d: d.delete_channel(ANAS), "its channel was deleted"),
    ],
)
def test_a_secret_waits_while_its_channel_is_unsafe_or_lost_and_can_be_pasted(start, discord, harm, advice):
    host = start("line-control", "Ana: placer")
    harm(discord)
    assert host.enters("Ana: a1 b2 c3")["ok"]
    host.hears(advice)
    discord.until(lambda: "Ana has submitted" in discord.posts(ROOM)[-1]["content"])
    assert discord.posts(ANAS) == [] and "A1 B2 C3" in host.enters("/copy")["host"]


def test_a_rate_limit_a_server_fault_and_a_lost_answer_post_once_and_charge_nobody(start, discord):
    host, before = start("square-up", "Ana: first"), len(discord.posts(ROOM))
    discord.faults += [429, 503, "lost"]
    discord.remembers_nonces = False
    discord.say(ANA, ROOM, "c3")
    settled(host, 3)
    discord.say(BEN, ROOM, "d4")
    settled(host, 4)
    assert len(discord.posts(ROOM)) == before + 2 and discord.faults == []


def test_a_post_that_was_on_its_way_is_corrected_when_its_move_is_undone(start, discord):
    host = start("square-up", "Ana: first")
    discord.faults.append(lambda: host.enters("/undo"))
    discord.say(ANA, ROOM, "c3")
    discord.until(lambda: "Correction by the host" in discord.posts(ROOM)[-1]["content"])


def test_a_flood_holds_up_no_move(start, discord):
    host = start("square-up", "Ana: first")
    for number in range(1000):
        discord.say((ANA, BEN, BYSTANDER)[number % 3], ROOM, f"spam {'a' * (number % 7)}")
    discord.say(ANA, ROOM, "c3")
    settled(host, 3)
    assert len(host.news) < 700


def test_spectators_see_sealed_moves_and_corrections(start, discord):
    host = start("line-control", "Ana: placer", places=PLACES | {View.SPECTATOR: SPECTATORS})
    discord.say(ANA, ANAS, "a1 b2 c3")
    settled(host, 3)
    host.enters("/undo")
    settled(host, 4)
    sealed, corrected = discord.posts(SPECTATORS)[-2:]
    assert "A1 B2 C3" in sealed["content"] and "Taken back: Sealed" in corrected["content"]
    assert "A1" not in repr([post["content"] for channel in (ROOM, BENS) for post in discord.posts(channel)])


@pytest.mark.parametrize("faults", [("kill", "kill in a post"), ("drop",), ("refused resume",)], ids=" or ".join)
def test_a_kill_or_a_disconnection_loses_and_doubles_nothing(tmp_path, faults):
    most = 4 if "kill" in faults else 1
    assert troubled_match(tmp_path / "archive", "line-control", Random(3), most, faults).total() == most


def test_the_evening_before_every_fault_is_named_with_its_cure(discord, tmp_path):
    prepare(tmp_path / "archive", "square-up")

    def check(status):
        from tests.support import spawn

        done = spawn("discord", "m", "--json")
        assert done.returncode == status, done
        return " ".join(json.loads(done.stdout)["faults"])

    assert check(0) == ""
    discord.overwrites |= {
        ROOM: [overwrite(BOT, deny=ATTACH | HISTORY)],
        BENS: [],
        ANAS: discord.overwrites[SPECTATORS],
    }
    faults = check(1)
    assert all(
        cure in faults
        for cure in ("allow Attach Files and Read Message History", "add Ana, and allow", "Ana can see #ben")
    )
    discord.has_intent = False
    assert "switch on Message Content Intent" in check(1)


@pytest.mark.parametrize(
    ("fault", "words"), [("token", "does not accept the bot's token"), ("intent", "Message Content Intent")]
)
def test_a_bot_that_cannot_start_says_why(discord, tmp_path, monkeypatch, fault, words):
    prepare(tmp_path / "archive", "square-up")
    discord.has_intent = fault != "intent"
    monkeypatch.setattr(
        FakeDiscord, "environment", discord.environment | {"DMHOST_DISCORD_TOKEN": TOKEN if fault == "intent" else "x"}
    )
    host = Host(discord, tmp_path / "archive")
    assert host.close() == 1 and words in host.answers[0]["error"]["message"] and discord.identifies < 2


def test_channels_carry_over_to_the_seasons_next_match_with_their_owners(dmhost):
    for match_id, dmo, ec in (("one", "Ana", "Ben"), ("two", "Cy", "Ana")):
        dmhost("new", "squava", "--dmo", dmo, "--ec", ec, "--id", match_id, "--season", "3", "--no-images")
        for who, where in (
            (("public", f"https://discord.com/channels/1/{ROOM}"), ("Ana", ANAS), ("Ben", BENS))
            if match_id == "one"
            else ()
        ):
            dmhost("channel", "one", who, where)
    assert json.loads(Path("archive/channels.json").read_text())["two"] == {"public": str(ROOM), "ec": str(ANAS)}
