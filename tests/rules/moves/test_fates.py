"""What becomes of a message, whatever the game: it is played, proposed (with a ?), chat, or refused (None)."""

import pytest

from tests.support import Table


def squava():
    return Table("squava", {"board": ".....\n" * 5}).play("Ana: first")


def poker():
    return Table("indian-poker").play("Ana: first", "Ana: raise 2")


@pytest.mark.parametrize(
    "text",
    [
        *("3c", " C3. ", "**c3**", "||`c3`||", "[b]c3[/b]", "```text\nc3\n```", "- c3", "1. c3", "c3 (edited)"),
        *("@Host c3", "c3 :D", "c3 👍🏽", "c3 :+1:", "c3 <:pog:123456789012345678>", "a stone on c3"),
        *("I play c3", "**I**  play c3", "ill go c3 pls", "c3 please", "my move is c3", "place on c3"),
    ],
)
def test_decoration_and_a_whole_frame_do_not_matter(text):
    assert squava().fate(text) == "C3"


@pytest.mark.parametrize(
    "text",
    [
        *("hmm c3", "c3...", "c3 and", "c3,", "> c3", "„c3“", "c3?", "c3 🤔", "@Ben c3", "c3 gl hf", "ok c3", "C 3"),
        *("I'm gonna go with c3", "can i get c3", "in the middle", "row 3 col c", "\u04413", "@Game Host c3"),
        *("d4 no wait c3", "~~d4~~ c3", "d\u03364\u0336 c3", "> b2\nc3", "c3 to stop her getting c1 e3 c5"),
        *("okok c3, sry for the wait", "c3. how long do I have?", "cant do a1 so c3"),
    ],
)
def test_any_other_word_or_a_sign_of_doubt_makes_it_a_proposal(text):
    assert squava().fate(text) == "C3?"


@pytest.mark.parametrize("text", ["would a1 be ok", "is c3 free", "gl hf", "> b2\nok", "~~c3~~", "give me 2 mins"])
def test_talk_is_chat(text):
    assert squava().fate(text) == "chat"


@pytest.mark.parametrize(
    "text", ["c3 or d4", "c3 d4", "c3 no wait", "c3 no d4", "c3 <:no:123456789012345678> d4", "z9", "z9 lol", "not c3"]
)
def test_an_unclear_or_illegal_move_is_refused(text):
    assert squava().fate(text) is None


@pytest.mark.parametrize("text", ["fold", "Fold!", "**fold**", "I fold", "I'll fold", "my move is fold"])
def test_an_everyday_word_is_played_bare_or_where_the_player_says_that_they_do_it(text):
    assert poker().fate(text) == "fold"


@pytest.mark.parametrize("text", ["please fold", "fold please", "go fold", "a fold", "fold 😂", "@Ana fold"])
def test_an_everyday_word_is_not_played_in_any_other_frame(text):
    assert poker().fate(text) == "fold?"


@pytest.mark.parametrize("game", ["black-and-white-2", "indian-poker"])
@pytest.mark.parametrize("text", ["hi all", "thanks all", "gl all!", "ok all", "all good", "that's all", "you fold"])
def test_a_greeting_is_no_bet(game, text):
    assert Table(game).play("Ana: first").fate(text) in ("chat", None)


def test_a_list_number_that_could_be_part_of_the_move_gives_a_proposal():
    table = Table("geonim", seed="example").play("Ana: first")
    assert [table.fate(text) for text in ("8. 9", "1. 9", "1. 2. 3.")] == [
        "diamond 8 9?",
        "triangle 9?",
        "trapezium 1 2 3",
    ]


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        ("b1 crwo", "unreadable: Could not read “crwo”. Did you mean crow? Write a cell, a statue ("),
        ("b1", "unreadable: This is not a whole move. It names no statue: "),
        ("~~b1~~ d1 crow", "unreadable: Struck-through text is never read."),
        ("\u04412 crow", "unreadable: Could not read “\u04412”. Did you mean C2 (in Latin letters)?"),
    ],
)
def test_a_refusal_says_what_was_not_read_and_what_to_write(text, refusal):
    assert Table("hierarchy-matters").play("Ana: first").refused(f"Ana: {text}").startswith(refusal)
