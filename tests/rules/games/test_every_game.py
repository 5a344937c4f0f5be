"""What every shipped game must do, present and future."""

import pytest

from host.plugins.contract import check_game
from host.posts.rule_texts import setup_template
from host.session.in_memory.rehearsal import Rehearsal
from matches.examples import example
from matches.files import yaml_text
from rules import catalogue

pytestmark = pytest.mark.parametrize("game", catalogue.shipped_ids())


def test_it_keeps_the_contract(game):
    report = check_game(game)
    assert report.faults == []
    assert report.lines > 0


def test_its_example_is_a_whole_match(game):
    shipped = example(game)
    assert Rehearsal(game, shipped.setup, shipped.seed).play(*shipped.lines).game.outcome.winner
    assert 0 < shipped.shown <= len(shipped.lines)


def test_its_setup_template_holds_every_key_at_its_default(game):
    model = catalogue.game_class(game).setup_model()
    template = yaml_text.load(setup_template(game), 10**6) or {}
    assert set(template) == set(model.options())
    assert model.checked(template).plain() == model.checked({}).plain()


def test_its_page_names_only_keys_of_its_setup(game):
    keys, page = catalogue.game_class(game).setup_model().options(), catalogue.page(game)
    assert page.summary and page.notation
    for rule in page.rules:
        assert {*rule.replaced_by, *(rule.condition or ())[:1]} <= set(keys)
