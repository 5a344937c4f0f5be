"""What clicks at the desk write, in the games that have a notation of their own."""

import pytest

from matches.examples import example
from tests.support import Table


@pytest.mark.parametrize(
    ("game", "clicks", "written"),
    [
        ("playthings", ["C2 C4", "D2", "D4", "score"], "C2 C4; D2 D4 score"),
        ("playthings", ["Knight", "C2", "Pawn", "D2", "B2 B4"], "summon Knight C2; summon Pawn D2; B2 B4"),
        ("playthings", ["summon", "Rook", "C2", "pay", "Pawn", "Rally", "B2"], "summon Rook C2 pay Pawn Rally; B2"),
        ("playthings", [";", "C2", "C3", ";", ";", "King"], "C2 C3; summon King"),
        ("playthings-final", ["Lava", "C1", "C2", "D2"], "summon Lava C1 C2; D2"),
    ],
)
def test_clicks_are_parted_into_actions(game, clicks, written):
    shipped, text = example(game), ""
    position = Table(game, shipped.setup, shipped.seed).play(*shipped.lines[:12]).game.in_play
    for click in clicks:
        text = position.after_click(text, click.split())
    assert text == written
