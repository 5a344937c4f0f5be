"""Who is who in chat."""

import pytest

from matches.record.names import name_key

HEADED = "tonyyy — Today at 7:10 PM\n3"


@pytest.fixture
def match(dmhost):
    dmhost("new", "playthings", "--dmo", "Ana", "--ec", "Ben", "--id", "m", "--no-images")


def test_a_strangers_message_is_not_logged_until_their_name_is_known(match, dmhost):
    answer = dmhost("submit", "m", f"Ana: {HEADED}", "--json", status=1).json
    assert (answer["error"]["kind"], answer["entry"], answer["private"]) == ("ambiguous", 0, {})
    dmhost("player", "ben", "--alias", "Tonyyy")
    assert "headed as Ben's" in dmhost("submit", "m", f"Ana: {HEADED}", status=1).out
    assert dmhost("submit", "m", HEADED, "--json").json["waiting"] == ["Ana"]


def test_one_name_or_id_cannot_be_two_people(match, dmhost):
    dmhost("player", "Ben", "--alias", "tonyyy", "--discord", "<@42>")
    for option, value in (("--alias", "TONYYY"), ("--alias", "ben"), ("--discord", "42")):
        assert "already Ben" in dmhost("player", "Ana", option, value, status=1).err
    dmhost("player", "tonyyy", "--forget", "tonyyy")
    assert dmhost("player", "--json").json["players"] == [
        {"name": "Ana", "aliases": [], "discord": None, "avatar": None},
        {"name": "Ben", "aliases": [], "discord": "42", "avatar": None},
    ]


def test_a_rename_reaches_every_match_and_the_old_name_still_finds_them(match, dmhost):
    dmhost("new", "squava", "--dmo", "Ben", "--ec", "Cy", "--no-images")
    dmhost("player", "Ben", "--rename", "Cy", status=1)
    dmhost("player", "Ben", "--rename", "Benedict")
    found = dmhost("list", "--player", "Ben", "--json").json["matches"]
    assert [(row["dmo"], row["ec"]) for row in found] == [("Benedict", "Cy"), ("Ana", "Benedict")]


@pytest.mark.parametrize(("one", "other"), [("O'Neil", "o’neil"), ("Zoë", "ZOE\u0308"), ("Ana", "A\u200bna\u200e")])
def test_names_that_look_alike_are_one_person(dmhost, one, other):
    assert name_key(one) == name_key(other)
    assert "different names" in dmhost("new", "squava", "--dmo", one, "--ec", other, status=1).err


def test_an_older_record_whose_names_now_look_alike_still_opens(new_session, dmhost, monkeypatch):
    from rules.seats import Pair

    with monkeypatch.context() as patch:
        patch.setattr("matches.store.match.checked_names", lambda names: names)
        new_session("squava", "dmo: first", names=Pair("O'Neil", "O’Neil"))
    dmhost("verify", "archive/m/record.yaml")
