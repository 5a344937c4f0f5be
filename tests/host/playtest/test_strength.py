"""Whole matches at the strength of practice. They take minutes, so they run only with --hypothesis-profile long."""

from random import Random

import pytest
from hypothesis import settings

from host.playtest.players import Player
from host.playtest.practice import EFFORT_FOR_A_MOVE, Practice
from host.scripts.finding import game_with_id
from matches.examples import PLAYERS
from matches.store.match import opening_fields
from rules.seats import DMO, SEATS, Pair
from tests.host.playtest.small_games import NOUGHTS_AND_CROSSES, TAKE_AWAY, report_of, winner_between

pytestmark = pytest.mark.skipif(settings.get_current_profile_name() != "long", reason="it takes minutes")


@pytest.mark.parametrize("game", ["squava", "twelve-janggi", "in-a-row"])
def test_search_beats_random_in_nine_matches_of_ten(game):
    def search_wins(number):
        seat, searching = SEATS[number % 2], Player(EFFORT_FOR_A_MOVE)
        return winner_between(Pair(Player(), Player()).set(seat, searching), game_with_id(game), number) is seat

    wins = sum(map(search_wins, range(20)))
    print(f"{game}: {wins} of 20")
    assert wins >= 18


def test_ten_thousand_random_matches_of_noughts_and_crosses():
    found = report_of(NOUGHTS_AND_CROSSES, 10_000, cores=2).by_seat
    print(found)
    assert (found["dmo"].value, found["tie"].value) == pytest.approx((0.585, 0.127), abs=0.012)


def test_search_proves_noughts_and_crosses_a_tie():
    found = report_of(NOUGHTS_AND_CROSSES, None, "search", cores=1).as_json()
    assert (found["solved"], found["wins"]["tie"]) == ("tie", found["matches"])


@pytest.mark.parametrize(
    ("game", "setup", "opening", "winner"),
    [*((NOUGHTS_AND_CROSSES, {}, cell, None) for cell in ("a1", "b1", "b2")), (TAKE_AWAY, {"stones": 32}, "1", "ec")],
    ids=["corner", "edge", "centre", "take-away"],
)
def test_in_practice_a_perfect_player_gets_no_more_than_theory_allows(game, setup, opening, winner):
    practice, perfect = Practice(opening_fields(game, PLAYERS, setup)), Player(1, 20)
    practice.answer(opening)
    while not practice.game.outcome:
        practice.answer(perfect.act(practice.game, DMO, Random(0)).move)
    assert practice.game.outcome.winner == winner
