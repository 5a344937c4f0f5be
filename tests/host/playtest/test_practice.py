"""`try --against-computer`: the computer takes the EC's seat, and the person sees only the DMO's view."""

import json
from pathlib import Path
from random import Random

import pytest

from host.playtest.players import Player
from host.playtest.practice import Practice
from matches.examples import PLAYERS
from matches.store.match import opening_fields
from rules import catalogue
from rules.seats import DMO, EC, View
from tests.host.playtest.small_games import TAKE_AWAY, script, starter


def practice_of(game, setup=None):
    practice = Practice(opening_fields(game, PLAYERS, setup or {}, "test"), effort=0.01)
    practice.begin()
    return practice


def against_computer(dmhost, game, *lines, options=()):
    return dmhost("try", game, "--against-computer", "--json", *options, text="\n".join(lines)).answers


def test_each_line_gets_one_answer_with_the_computers_reply(dmhost, tmp_path):
    (path := tmp_path / "take.game").write_text(TAKE_AWAY.text, encoding="utf-8")
    first, undone, again, *_, last = against_computer(dmhost, path, "Ana: 1", "/undo", "dmo: 1", "3", "2")
    assert "Take Away" in first["public"], "the opening post comes with the first answer"
    assert (first["counters"], first["waiting"]) == ({"stones": 8}, ["Ana"])
    assert (undone["counters"], again["counters"]) == ({"stones": 10}, {"stones": 8})
    assert (last["winner"], last["public"].split("\n")[0]) == ("Ben", "Ana: 2")
    assert Path(last["images"]["Ana"]).read_bytes().startswith(b"\x89PNG")
    assert not (tmp_path / "archive").exists()


def test_nothing_shows_what_the_computer_holds(dmhost):
    peeks = ["/show host", "/show Ben", "/moves Ben", "/explain 2", "/check Ben: 3", "/take 3 Ben hand", "Ben: 3"]
    lines = ["second", *peeks, "/log", "/show", "/help", "/moves", "/check 4"]
    answers = against_computer(dmhost, "black-and-white", *lines, options=["--no-images"])
    assert [answer["ok"] for answer in answers] == [True, *[False] * len(peeks), *[True] * 5]
    assert "Ben plays a" in answers[0]["public"]
    assert all(answer["hands"]["Ben"] is None and "Ben" not in answer["private"] for answer in answers)
    assert not any(secret in json.dumps(answers) for secret in ("tile is", "Ben has"))


def test_the_terminal_says_when_the_computer_can_only_play_at_random(dmhost):
    shown = dmhost("try", "indian-poker", "--against-computer", "--no-images", text="first\ngl hf\n")
    assert "plays at random" in shown.err
    assert "ONLY FOR YOU\n  Ben's card is" in shown.out
    assert "Ana's card is" not in shown.out
    assert "raise" in shown.out.partition("REFUSED")[2], "even chat is told what a move looks like"


def test_a_copy_goes_on_from_its_entry_whatever_its_seed_and_leaves_the_match_alone(dmhost):
    replies = []
    for name, tile in (("low", 0), ("high", 8)):
        dmhost("new", "black-and-white", "--dmo", "Ana", "--ec", "Ben", "--id", name, "--no-images")
        dmhost("play", name, "--no-images", text=f"Ana: first\nAna: {tile}")
        before = dmhost("show", name, "--json").json
        [answer] = against_computer(dmhost, name, "/show", options=["--at", "2", "--no-images"])
        replies.append(answer["public"].split("Ben plays a ")[1].split()[0])
        assert dmhost("show", name, "--json").json == before
    assert replies[0] == replies[1]


def test_in_a_sealed_step_and_a_race_the_person_goes_first():
    bids = practice_of(starter("sealed-bids"))
    assert list(bids.game.waiting()) == [DMO, EC]
    assert "Ben: " in bids.answer("5").posts[View.PUBLIC]
    assert list(bids.game.waiting()) == [DMO, EC]
    race = script('p, _ = race("buzz", "buzz", timed=True)\nwin(p, "quicker")')
    for line, winner in (("buzz", DMO), ("/timeout dmo", EC)):
        practice = practice_of(race)
        assert not practice.answer(line).refusal
        assert practice.game.outcome.winner is winner


def test_the_person_answers_what_a_script_asks_the_host():
    practice = practice_of(script('ask(ec, "go", "go")\nwin(ask_host("Who wins?", [dmo, ec]), "judged")'))
    assert practice.game.host_question().prompt == "Who wins?"
    assert "Ana wins: judged" in practice.answer("/answer Ana").posts[View.PUBLIC]


def test_a_fault_in_the_computers_move_is_told_and_can_be_taken_back():
    practice = practice_of(script('ask(dmo, "go", "go")\nask(ec, "go", "go")\nwin(dmo, 1 // 0)'))
    [warning] = practice.answer("go").warnings
    assert "ine 4" in warning
    practice.answer("/undo")
    assert list(practice.game.waiting()) == [DMO]


@pytest.mark.parametrize("game", catalogue.shipped_ids())
def test_every_shipped_game_can_be_practised(game):
    practice, random = practice_of(game), Random(0)
    for _ in range(4):
        if practice.game.outcome:
            break
        answer = practice.answer(Player().act(practice.game, DMO, random).move)
        answer = practice.answer(answer.proposal) if answer.proposal else answer
        assert (answer.refusal, answer.warnings) == (None, [])
        assert answer.posts.keys() <= {View.PUBLIC, View.DMO}
    assert any(entry.get("seat") == "ec" for entry in practice.timeline.entries)
