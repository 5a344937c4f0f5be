"""A record that 0.2.0 wrote of a rule since corrected: it is told as it was, and today's rules would differ."""

import pytest

from matches.record.record_file import parse_record, read_record
from matches.replay.timeline import Timeline
from matches.replay.verify import Disputed, replay_and_compare
from rules import catalogue, referee
from rules.events import Refusal
from tests.support import FIXTURES

FOLDER = FIXTURES / "format-2-revision-1"
CORRECTED = [
    "geonim-two-strikes",
    "tetranim-two-strikes",
    "hierarchy-matters-endless-misses",
    "hap-in-a-row-overtaken-claims",
    "victory-in-choice-corrected-games",
    "freeform-rounds-and-cards",
]


def entries_of(name):
    return read_record(FOLDER / f"{name}.yaml").entries


@pytest.mark.parametrize("name", CORRECTED)
def test_an_old_record_is_told_as_it_was(name):
    entries = entries_of(name)
    for entry, moment in zip(entries, replay_and_compare(entries).moments, strict=True):
        assert [event.text for event in moment.position.events] == [event["text"] for event in entry.get("events", ())]


@pytest.mark.parametrize("name", CORRECTED)
def test_todays_rules_would_not_accept_the_old_record(name):
    first, *rest = entries_of(name)
    with pytest.raises(Disputed):
        replay_and_compare([first | {"revision": catalogue.game_class(first["game"]).latest_revision}, *rest])


def test_an_old_match_of_hap_in_a_row_has_no_declaration():
    game = Timeline(entries_of("hap-in-a-row-overtaken-claims")[:3]).now.game
    with pytest.raises(Refusal, match="needs 3 cells"):
        referee.read(game, game.turn, "e5 BCW hap")


@pytest.mark.parametrize("path", sorted(FOLDER.parent.glob("format-1-*/*.yaml")), ids=lambda path: path.stem)
def test_the_oldest_setups_still_fill_their_rule_pages(path):
    first = parse_record(path.read_text("utf-8").partition("- entry: 1\n")[0], path.name).entries
    timeline = Timeline(first)
    assert "{" not in "".join(rule.text for page in timeline.pages(timeline.now).values() for rule in page.rules)


@pytest.mark.parametrize("name", ["geonim-two-strikes", "victory-in-choice-corrected-games"])
def test_an_old_match_shows_the_rules_that_it_was_played_under(dmhost, name):
    dmhost("import", FOLDER / f"{name}.yaml", "--id", "old")
    texts = (str(dmhost("rules", which, "--json").json["pages"]["geonim"]) for which in ("old", "geonim"))
    assert ["never counts as two misses" in text for text in texts] == [False, True]
