"""A record from channels that DiscordChatExporter saved."""

import json
from pathlib import Path

import pytest

from matches.examples import example
from tests.chat.hosting import players_moves

AUTHORS = {"Ana": ("1", "ana_b", "Ana"), "Ben": ("2", "tonyyy", "Tony"), "Host": ("3", "host", "Host")}


def save(name, said, first_id=0):
    messages = [
        {
            "id": str(10**17 + first_id + 2 * number),
            "type": "Default",
            "timestamp": f"2025-11-03T20:{number // 60 % 60:02}:{number % 60:02}.123-10:00",
            "timestampEdited": "2025-11-03T21:00:00-10:00" if edited else None,
            "content": text,
            "author": dict(zip(("id", "name", "nickname"), AUTHORS[who], strict=True)) | {"isBot": False},
        }
        for number, (who, text, *edited) in enumerate(said)
    ]
    Path(name).write_text(
        json.dumps({"channel": {"id": "9", "name": name}, "messages": messages}), encoding="utf-8-sig"
    )
    return name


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
        ("Ana", "c3", "edited"),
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
