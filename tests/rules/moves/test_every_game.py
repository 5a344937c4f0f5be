"""In every game, all of a message must be a move, and no chatter turns one move into another."""

from functools import cache
from random import Random

import pytest

from rules import catalogue, referee
from rules.events import Refusal
from rules.moves import exact, matching, proposer
from rules.seats import Seat
from tests.support import continued, random_table

pytestmark = pytest.mark.parametrize(
    "game", [game for game in catalogue.shipped_ids() if not catalogue.game_class(game).host_judges]
)

OTHER_WORDS = [
    "not",
    "or",
    "no",
    "hmm",
    "lol",
    "ok",
    "me",
    "im",
    "is",
    "have",
    "gimme",
    "maybe",
    "wait",
    "banana",
    "?",
    "...",
]
BEFORE = [
    "",
    "ok ",
    "hmm, ",
    "i think ",
    "im gonna go with ",
    "@Host ",
    "lol ",
    "sorry for the wait! ",
    "😅 ",
    "alright then, ",
]
AFTER = ["", " pls", " :D", " 👍", ", i guess", " because why not", ". good luck!", " :3", " <3", "\nlol", " this time"]
WRAPS = ["{}", "**{}**", "„{}“", "||{}||", "`{}`"]


@cache
def turns_of(game):
    """Each move of some random matches, with the timeline before it."""
    timelines = [random_table(game, seed, 40).timeline for seed in (7, 8)]
    moves = [(timeline, entry) for timeline in timelines for entry in timeline.entries if entry["kind"] == "move"]
    return [(timeline.until(entry["entry"] - 1), Seat(entry["seat"]), entry["move"]) for timeline, entry in moves]


def test_canonical_text_is_read_outright_and_with_any_other_word_it_is_not(game):
    random = Random(game)
    for timeline, seat, played in turns_of(game):
        position = timeline.now.game
        listed = (
            [str(move) for move, _ in zip(position.in_play.moves(seat), range(30), strict=False)]
            if seat in position.waiting()
            else []
        )
        for move in {played, *random.sample(listed, min(2, len(listed)))}:
            assert referee.read(position, seat, move).move == referee.read(position, seat, move.lower()).move == move
            words = move.split()
            for at in {0, random.randint(0, len(words)), len(words)}:
                with pytest.raises(Refusal):
                    text = " ".join([*words[:at], random.choice(OTHER_WORDS), *words[at:]])
                    print(text, referee.read(position, seat, text))


def test_a_move_in_chatter_never_becomes_another_move(game):
    random, reached = Random(game), 0
    for timeline, seat, move in random.choices(turns_of(game), k=50):
        text = random.choice(BEFORE) + random.choice(WRAPS).format(move) + random.choice(AFTER)
        found = (continued(timeline).fate(text, seat.value) or "").removesuffix("?")
        assert found in ("", "chat", move), text
        reached += found == move
    assert reached >= 45


def test_a_replay_uses_no_reader_of_messages(game, monkeypatch):
    turns = turns_of(game)
    for module, name in ((exact, "read"), (matching, "_Matcher"), (proposer, "guess")):
        monkeypatch.delattr(module, name)
    for timeline, seat, move in turns:
        referee.apply(timeline.now.game, referee.Act("move", seat, move))
        with pytest.raises(Refusal):
            referee.apply(timeline.now.game, referee.Act("move", seat, f"**{move}**"))
