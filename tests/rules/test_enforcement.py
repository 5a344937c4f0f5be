"""An enforced message is called invalid, never late, and only to those who may know of it."""

import re

import pytest

from host.session.remarks import enforce_advice
from matches.examples import example
from rules import catalogue, referee
from rules.events import before_any_secret
from rules.referee import Act
from rules.seats import EC, View
from tests.support import Table

WARNED = "Ana is warned, and now has 1 warning."
INVALID = f"Ana's message was invalid, and Ana is still awaited. {WARNED}"
REFEREED = [game for game in catalogue.shipped_ids() if not catalogue.game_class(game).host_judges]


def positions(game):
    shipped = example(game)
    timeline = Table(game, shipped.setup, shipped.seed).play(*shipped.lines).timeline
    return [moment.game for moment in timeline.moments]


def slipped(game, *lines):
    table = Table(game).play(*lines)
    table.refused("Ana: zzz")
    return table


@pytest.mark.parametrize("game", REFEREED)
def test_at_every_step_an_enforcement_is_worded_as_invalid(game):
    for position in positions(game):
        for seat in position.waiting():
            _, events = referee.apply(position, Act("enforce", seat, position.remedy(seat, "zzz", None, "")))
            told = " ".join(event.text for event in before_any_secret(events))
            assert "invalid" in told and not re.search("deadline|in time|over time", told), told


@pytest.mark.parametrize("game", catalogue.shipped_ids())
def test_every_prompt_suits_both_the_room_and_its_player(game):
    prompts = {prompt.text for position in positions(game) for prompt in position.waiting().values()}
    assert not [text for text in prompts if re.search(r"\b(their|your|you|they)\b", text)]


@pytest.mark.parametrize(
    ("game", "lines"),
    [
        ("squava", []),
        ("squava", ["Ana: first"]),
        ("cheese-hole", ["Ana: first"]),
        ("social-stratego", example("social-stratego").lines[:2]),
        ("playthings", ["Ana: 2", "Ben: 2"]),
        ("victory-in-choice", []),
        ("victory-in-choice", ["Ana: squava", "Ana: first"]),
    ],
)
def test_where_there_is_no_penalty_it_is_a_warning(game, lines):
    table = slipped(game, *lines)
    assert (table.told("/enforce Ana"), table.waiting) == (INVALID, ["Ana"])


@pytest.mark.parametrize("game", ["social-stratego", "playthings"])
def test_a_sealed_slip_that_fills_no_slot_is_told_only_to_its_sender(game):
    table = slipped(game)
    assert table.told("/enforce Ana", View.DMO) == INVALID
    assert [table.named(event.text) for event in table.latest(View.EC)] == [WARNED]


@pytest.mark.parametrize(
    ("game", "lines"),
    [
        ("line-control", ["Ana: placer"]),
        ("doors-from-failure", ["Ana: place"]),
        ("victory-in-choice", ["Ana: line control", "Ana: placer"]),
    ],
)
def test_of_a_sealed_slip_the_room_hears_only_that_the_slot_is_filled(game, lines):
    assert slipped(game, *lines).told("/enforce Ana", View.EC) == "Ana has submitted."


@pytest.mark.parametrize(
    ("game", "lines", "own", "secret"),
    [
        ("line-control", ["Ana: placer", "Ana: a1 b2 c3"], "Ben has no move in this round.", "B2"),
        ("doors-from-failure", ["Ana: move", "Ana: up"], "an invalid submission, which does nothing.", " up "),
    ],
)
def test_the_preview_of_the_second_slot_says_what_is_sealed_and_stops(game, lines, own, secret):
    table = Table(game).play(*lines)
    table.refused("Ben: zzz")
    advice = table.named(enforce_advice(table.timeline, EC))
    assert own in advice and "the sealed moves" in advice and secret not in advice
    assert secret in table.told("/enforce Ben")


def test_a_time_out_in_the_second_slot_is_told_before_the_secret():
    table = Table("freeform", {"turns": "simultaneous"}).play("Ana: rock", "/timeout Ben")
    [own] = before_any_secret(table.latest(View.HOST))
    assert (table.named(own.text), own.to) == ("Ben has no move in this round.", View.EC)
