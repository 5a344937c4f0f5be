import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from host.posts.dialects import DIALECTS, Block, length
from rules.seats import Pair

LIVE_MARKUP = re.compile(r"@\w|<[@#!t]|\[/?\w+\]|:\w+:|\|\||[*~`]|\b_|_\b")
HOSTILE = ["@everyone", "__x__", "[red]", "_x_", "**", "<@1>", "[b]", ":smile:", "||x||", "`x`", "~~x~~"]


@pytest.mark.parametrize("text", HOSTILE)
@pytest.mark.parametrize("dialect", ["plain", "slack", "telegram"])
def test_text_is_inert_where_nothing_can_be_escaped(dialect, text):
    worded = DIALECTS[dialect].whole([Block(f"{text} beats {text}.")])
    assert not LIVE_MARKUP.search(worded)
    assert len(worded.replace("\u200b", "")) == len(f"{text} beats {text}.")


@pytest.mark.parametrize("text", HOSTILE)
def test_discord_shows_text_as_typed(text):
    worded = DIALECTS["discord"].whole([Block(text)])
    assert not LIVE_MARKUP.search(re.sub(r"\\.", " ", worded))
    assert re.sub(r"\\(.)", r"\1", worded).replace("\u200b", "") == text


@pytest.mark.parametrize("text", ["[red]", "[b]x[/b]", "[url=x]", "@everyone", ":smile:"])
def test_a_forum_finds_no_tag_in_text(text):
    worded = DIALECTS["bbcode"].whole([Block(text)])
    assert not re.search(r"\[/?\w|@\w|:\w+:", worded) and worded.replace("\u200b", "") == text


@pytest.mark.parametrize("dialect", DIALECTS)
def test_ordinary_text_is_left_alone(dialect):
    text = "Zoë (DMO) scores 2 × 3: −1, at 1:44 & A1–B2."
    assert DIALECTS[dialect].whole([Block(text)]) == text


def test_text_cannot_close_its_code_block():
    assert DIALECTS["discord"].whole([Block("```", "code")]).count("```") == 2
    assert DIALECTS["bbcode"].whole([Block("[/CODE]", "code")]).lower().count("[/code]") == 1


paragraphs = st.builds(
    lambda word, gap, times, kind: Block(gap.join([word] * times), kind),
    st.sampled_from(["word", "*_*", "😀", "x" * 900]),
    st.sampled_from([" ", "\n", ""]),
    st.integers(1, 30).map(lambda n: n**2 // 8 + 1),
    st.sampled_from(["text", "code"]),
)


@given(st.lists(paragraphs, min_size=1, max_size=6))
def test_a_long_post_is_split_into_numbered_messages_that_fit_and_lose_nothing(post):
    messages = DIALECTS["discord"].messages(post)
    assert all(length(message) <= 2000 and message.count("```") % 2 == 0 for message in messages)
    if len(messages) > 1:
        assert [m.split("\n")[0] for m in messages] == [f"({n + 1}/{len(messages)})" for n in range(len(messages))]
    assert all("".join(messages).count(mark) == sum(b.text.count(mark) for b in post) for mark in "w*😀x")


def test_a_split_falls_between_paragraphs():
    board = Block("\n".join(["x" * 30] * 20), "code")
    first, second = DIALECTS["discord"].messages([Block("a" * 1500), board])
    assert (first, second) == (f"(1/2)\n{'a' * 1500}", f"(2/2)\n```\n{board.text}\n```")


@pytest.mark.parametrize("dialect", DIALECTS)
def test_names_and_reasons_go_through_the_dialect(new_session, dialect):
    session = new_session("squava", names=Pair("@everyone", "[red]"), chat=dialect)
    answer = session.answer("/forfeit dmo pinged @here")
    for text in (*answer.posts.values(), *(item.content for item in answer.items)):
        assert not re.search(r"@\w|(?<!\\)\[red", text)


def test_discord_leaves_an_address_whole_and_keeps_a_leading_number_from_making_a_list():
    text = "1. See https://example.invalid/a_b_c~d, _now_"
    assert DIALECTS["discord"].escaped(text) == "1\\. See https://example.invalid/a_b_c~d, \\_now\\_"
