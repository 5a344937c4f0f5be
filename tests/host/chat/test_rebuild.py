"""A record from channels that DiscordChatExporter saved."""

import json
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from matches.examples import example
from tests.host.chat.hosting import entries, players_moves
from tests.support import Table

AUTHORS = {"Ana": ("1", "ana_b", "Ana"), "Ben": ("2", "tonyyy", "Tony"), "Host": ("3", "host", "Host 2")}


START = datetime.fromisoformat("2025-11-03T20:00:00.123-10:00")
EDITED = {"timestampEdited": "2025-11-03T21:00:00-10:00"}


def author(who):
    return dict(zip(("id", "name", "nickname"), AUTHORS[who], strict=True)) | {"isBot": False}


def save(name, said, first_id=0, start=START):
    """Each of `said` is an author, a text and perhaps more fields. They come at most a second apart."""
    messages = [
        {
            "id": str(10**17 + first_id + 2 * number),
            "type": "Default",
            "timestamp": (start + timedelta(seconds=number * min(1, 3000 / len(said)))).isoformat(),
            "timestampEdited": None,
            "content": text,
            "author": author(who),
            **(more[0] if more else {}),
        }
        for number, (who, text, *more) in enumerate(said)
    ]
    Path(name).write_text(
        json.dumps({"channel": {"id": "9", "name": name}, "messages": messages}), encoding="utf-8-sig"
    )
    return name


def black_and_white(winner):
    """A whole match, as it was said, that this player wins."""
    table, said = Table("black-and-white"), [("Ana", "first")]
    table.play("Ana: first")
    tiles = {name: list(range(9)) for name in ("Ana", "Ben")}
    tiles[winner] = [*range(1, 9), 0]
    while table.waiting:
        said.append((table.waiting[0], str(tiles[table.waiting[0]].pop(0))))
        table.play(": ".join(said[-1]))
    assert table.winner == winner
    return said


@pytest.fixture
def rebuild(dmhost):
    dmhost("player", "Ben", "--alias", "tonyyy")
    return lambda game, *files, status=0: (
        dmhost(
            "rebuild", *files, "--game", game, "--dmo", "Ana", "--ec", "Ben", "--id", "m", "--json", status=status
        ).json
    )


def test_two_channels_become_one_match_that_verifies_and_keeps_its_own_times(rebuild, dmhost):
    moves = players_moves("line-control")
    files = [
        save(f"{who}.json", [(who, move if name == who else "hm") for name, move, _ in moves if move])
        for who in ("Ana", "Ben")[:1]
    ]
    files.append(save("Ben.json", [("Ben", move if name == "Ben" else "gl") for name, move, _ in moves if move], 1))
    found = rebuild("line-control", *reversed(files))
    assert found["taken"] > 20 and dmhost("verify", "m", "--json").json["entry"] == found["entry"]
    assert dmhost("list", "--json").json["matches"][0]["started"] == "2025-11-04T06:00:00Z"
    assert "rebuilt from a chat log" in dmhost("replay", "m").out


def test_it_lists_what_it_left_out_and_where_the_rules_and_the_log_part(rebuild):
    said = [
        ("Host", "a1"),
        ("Ana", "first"),
        ("Ana", "z9"),
        ("Ana", "c3", EDITED),
        ("Ben", "gl"),
        ("Ben", "c3"),
        ("Ana", "d4"),
    ]
    found = rebuild("square-up", save("room.json", said))
    assert [left["text"] for left in found["left_out"]] == ["z9", "c3", "d4"] and found["chat"] == 1
    assert "already holds Ana's stone" in found["parts_ways"]["why"]
    assert "edited: true" in Path("archive/m/record.yaml").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("game", "key"), [("squava", "board"), ("playthings", "stack"), ("victory-in-choice", "geonim.board")]
)
def test_draws_that_the_log_cannot_give_are_asked_for_by_key(rebuild, dmhost, game, key):
    assert key in rebuild(game, save("room.json", [("Ana", "geonim"), ("Ben", "ok")]), status=1)["error"]["message"]
    assert dmhost("list", "--json").json["matches"] == []


def test_a_long_log_of_talk_gives_the_same_match(rebuild):
    talk = [("Ben", f"that was round {number} of my week") for number in range(40)]
    lines = (line.split(": ") for line in example("square-up").lines if not line.startswith("/"))
    said = [each for name, text in lines for each in ((name.split()[0], text), *talk, *talk)]
    assert rebuild("square-up", save("room.json", said))["taken"] > 20


@pytest.mark.parametrize(
    "text", ["<html>", "[]", '{"channel": {}, "messages": [{"id": 1}]}', '{"channel": {}, "messages": [', "{}"]
)
def test_anything_else_is_refused(rebuild, text):
    Path("other.json").write_text(text)
    assert "DiscordChatExporter" in rebuild("square-up", "other.json", status=1)["error"]["message"]


def two_games(practice, hours_apart):
    earlier = START - timedelta(hours=hours_apart)
    return save("practice.json", practice, start=earlier), save("match.json", black_and_white("Ben"), 1000)


@pytest.mark.parametrize(
    ("moves", "hours_apart", "cause"),
    [(99, 24, "ended"), (99, 0.1, "ended"), (4, 24, "no move for"), (4, 2, "no move")],
)
def test_a_practice_game_stops_it_and_the_option_that_it_offers_finds_the_match(rebuild, moves, hours_apart, cause):
    files = two_games(black_and_white("Ana")[:moves], hours_apart)
    message = rebuild("black-and-white", *files, status=1)["error"]["message"]
    assert cause in message and '--after "2025-11-03 20:00:00"' in message and not Path("archive/m").exists()
    found = rebuild("black-and-white", *files, "--after", "2025-11-03 20:00:00")
    assert (found["winner"], found["left_out"]) == ("Ben", [])


@pytest.mark.parametrize(
    ("option", "when", "winner"),
    [
        ("--after", "2025-11-03", "Ben"),
        ("--after", "3 Nov 2025 7:30 PM", "Ben"),
        ("--after", "2025-11-04T05:00:00Z", "Ben"),
        ("--after", f"https://discord.com/channels/1/9/{10**17 + 999}", "Ben"),
        ("--before", "2025-11-03", "Ana"),
        ("--before", "2025-11-03T20:00", "Ana"),
        ("--before", str(10**17 + 1000), "Ana"),
    ],
)
def test_a_time_is_by_the_logs_own_clock_unless_it_names_another(rebuild, option, when, winner):
    found = rebuild("black-and-white", *two_games(black_and_white("Ana"), 24), option, when)
    assert (found["winner"], found["left_out"]) == (winner, [])


@pytest.mark.parametrize(
    ("when", "cause"),
    [("2025-11-01", "ended"), ("2026-01-01", "no message"), ("soon", "--after"), ("2025-11-03 25:00", "--after")],
)
def test_a_time_that_does_not_pick_out_one_match_is_refused(rebuild, when, cause):
    files = two_games(black_and_white("Ana"), 24)
    assert cause in rebuild("black-and-white", *files, "--after", when, status=1)["error"]["message"]


def test_a_long_pause_or_a_stray_move_is_let_through_once_the_host_has_said_when(rebuild):
    said = [*black_and_white("Ben"), ("Ana", "gg"), ("Ana", "8")]
    files = save("one.json", said[:4], start=START - timedelta(hours=5)), save("two.json", said[4:], 1000)
    rebuild("black-and-white", *files, status=1)
    found = rebuild("black-and-white", *files, "--after", "2025-11-03")
    assert found["winner"] == "Ben" and [left["text"] for left in found["left_out"]] == ["8"]


def test_talk_before_and_after_a_match_does_not_stop_it_or_date_it(rebuild, dmhost):
    talk = [("Ana", "gg"), ("Ben", "I should have played 8 there"), ("Ana", "see you at 7")]
    days = [save(f"day{days}.json", talk, 1000 + days * 100, START + timedelta(days=days)) for days in (-3, 2)]
    assert rebuild("black-and-white", *days, save("match.json", black_and_white("Ben"), 1000))["winner"] == "Ben"
    assert dmhost("list", "--json").json["matches"][0]["date"] == "2025-11-03"


def test_a_mention_is_no_part_of_a_move_and_one_of_the_opponent_is_not_played(rebuild, dmhost):
    host, ben = ({"mentions": [author(who)]} for who in ("Host", "Ben"))
    in_a_role = {"author": author("Ben") | {"roles": [{"name": "Team 3"}]}}
    said = [("Ana", "first"), ("Ana", "@Host 2", host), ("Ana", "@Team 3"), ("Ana", "@Tony 5", ben)]
    said += [("Ana", "@Host 2 4", host), ("Ben", "@Ana gl", in_a_role | {"mentions": [author("Ana")]})]
    found = rebuild("black-and-white", save("room.json", said))
    assert [entry["move"] for entry in entries("archive")[1:]] == ["first", "4"]
    assert ["mentions the opponent" in left["why"] for left in found["left_out"]] == [True]


@pytest.mark.parametrize("talk", [0, 2000])
def test_forwards_and_attachments_are_left_out_as_what_they_are(rebuild, talk):
    said = [
        *[("Ben", "nice weather today")] * talk,
        ("Ana", "first"),
        ("Ana", "", {"reference": {"type": "Forward"}, "forwardedMessage": {"content": "4"}}),
        ("Ana", "", {"reference": {"messageId": "1"}}),
        ("Ben", "", {"attachments": [{"fileName": "message.txt"}]}),
        ("Ana", "5", {"type": "Reply", "reference": {"messageId": "1"}}),
    ]
    found = rebuild("black-and-white", save("room.json", said))
    assert (found["taken"], found["chat"], found["parts_ways"]) == (2, talk, None)
    causes = ["It is a forward. Reads as 4", "It is a forward", "It has the attachment message.txt"]
    assert all(left["why"].startswith(cause) for left, cause in zip(found["left_out"], causes, strict=True))


def test_an_export_without_any_text_is_refused_with_its_cause(rebuild):
    files = save("room.json", black_and_white("Ben")), save("ana.json", [("Ana", ""), ("Host", "")], 1000)
    message = rebuild("black-and-white", *files, status=1)["error"]["message"]
    assert "ana.json" in message and "Message Content Intent" in message
