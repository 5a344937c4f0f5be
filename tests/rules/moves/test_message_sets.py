"""The model-written, model-labelled messages in messages/: none is misread, and few moves are missed."""

from collections import Counter
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from host.session.commands.dispatch import decide
from tests.support import Table


def outcomes(positions):
    """Each message, with whether it is a move and what became of it."""
    for position in positions:
        table = Table(position["game"], position.get("setup"), position["seed"]).play(*position["before"])

        def effect(move, timeline=table.timeline, name=position["from"]):
            return sorted(" ".join(event.text for event in decide(timeline, f"{name}: {move}").events).split())

        for message in position["messages"]:
            fate = table.fate(message["text"], position["from"])
            how = "refused" if fate in (None, "chat") else "proposed" if fate.endswith("?") else "played"
            if "means" in message and how != "refused" and effect(fate.rstrip("?")) != effect(message["means"]):
                how += " wrongly"
            yield message["text"], "means" in message, how


@pytest.mark.parametrize("file", sorted(Path(__file__).parent.glob("messages/*.yaml")), ids=lambda file: file.stem)
def test_nothing_is_misread_and_nearly_every_move_is_reached(file):
    found = list(outcomes(YAML(typ="safe").load(file)))
    assert [text for text, is_move, how in found if how == ("played wrongly" if is_move else "played")] == []
    moves = Counter(how for _, is_move, how in found if is_move)
    others = Counter(how for _, is_move, how in found if not is_move)
    assert moves["played"] + moves["proposed"] >= 0.94 * moves.total()
    assert moves["proposed wrongly"] <= 0.01 * moves.total()
    assert others["proposed"] <= 0.2 * others.total()
