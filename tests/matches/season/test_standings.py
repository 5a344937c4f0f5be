import csv

import pytest

from rules.seats import Pair


@pytest.fixture(autouse=True)
def season(new_session, dmhost):
    played = [
        ("a", "squava", "Ana", "Ben", "dmo", "One"),
        ("b", "squava", "Ben", "ANA", "ec", "One"),
        ("c", "square-up", "=Cy", "Ana", "dmo", "Two"),
        ("d", "square-up", "Ben", "=Cy", None, "One"),
        ("e", "squava", "Ben", "Ana", "dmo", "One"),
    ]
    for match_id, game, dmo, ec, winner, name in played:
        new_session(game, *[f"/winner {winner} example"] * bool(winner), names=Pair(dmo, ec), match_id=match_id)
        dmhost("edit", match_id, "--season", name)
    dmhost("edit", "e", "--void")


@pytest.mark.parametrize(
    ("options", "ids"),
    [
        ((), "edcba"),
        (("--player", "ana"), "ecba"),
        (("--game", "square-up"), "dc"),
        (("--season", "two"), "c"),
        (("--in-play",), "d"),
    ],
)
def test_the_list_is_newest_first_and_can_be_filtered(dmhost, options, ids):
    assert "".join(row["id"] for row in dmhost("list", *options, "--json").json["matches"]) == ids


def test_the_list_stops_at_the_latest_unless_asked(dmhost, monkeypatch):
    monkeypatch.setattr("host.cli.publishing.LATEST", 2)
    assert "--all lists the rest" in dmhost("list").out
    assert len(dmhost("list", "--all", "--json").json["matches"]) == 5


def test_standings_count_by_seat_and_game_and_never_a_void_match(dmhost):
    found = dmhost("standings", "--json").json
    assert [(p["name"], p["won"], p["lost"]) for p in found["players"]] == [("Ana", 2, 1), ("=Cy", 1, 0), ("Ben", 0, 2)]
    assert found["players"][0]["as_ec"] == {"played": 2, "won": 1, "lost": 1}
    assert found["games"][1] == {"game": "squava", "played": 2, "dmo_won": 1, "ec_won": 1}
    assert len(dmhost("standings", "--season", "One", "--json").json["players"]) == 2


def test_an_undo_and_an_edit_reach_the_standings(dmhost):
    dmhost("submit", "c", "/undo")
    dmhost("edit", "e", "--no-void", "--rename", "Ben=Benedict")
    assert [(p["name"], p["won"]) for p in dmhost("standings", "--json").json["players"]] == [
        ("Ana", 2),
        ("Benedict", 1),
        ("Ben", 0),
    ]


def test_standings_can_be_pasted_into_a_page_or_a_sheet(dmhost):
    assert "| \\=Cy | 1 | 1 | 0 | 1–0 | 0–0 |" in dmhost("standings", "--format", "md").out
    assert "| <nowiki>=Cy</nowiki> || 1 || 1 || 0" in dmhost("standings", "--format", "wiki").out
    assert list(csv.reader(dmhost("standings", "--format", "csv").out.splitlines()))[2][:4] == ["'=Cy", "1", "1", "0"]


def test_a_rename_changes_how_every_turn_is_shown_and_nothing_else(dmhost):
    dmhost("edit", "a", "--rename", "Ana=Ben", "--rename", "Ben=Ana")
    assert "Ben wins" in dmhost("replay", "a").out
    assert dmhost("verify", "a", "--json").json["winner"] == "Ben"
    assert "different names" in dmhost("edit", "a", "--rename", "Ana=ben", status=1).err
