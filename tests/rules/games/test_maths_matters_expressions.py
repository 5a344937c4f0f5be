import re
from fractions import Fraction
from math import floor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.events import Refusal
from rules.games.maths_matters.expression import SIGNS, Expression, best, expressions
from rules.games.maths_matters.notation import read_expression

HELD = (2, 3, 30)
SPELLINGS = {"+": ["+", "plus"], "−": ["-", "−", "–", "minus"], "×": ["*", "x", "X", "×", r"\*"], "÷": ["/", "÷"]}
threes = st.lists(st.integers(1, 36), min_size=3, max_size=3, unique=True)
legal = threes.flatmap(lambda held: st.sampled_from(list(expressions(held))))


def refusal(text):
    with pytest.raises(Refusal) as caught:
        read_expression(text, HELD)
    return f"{caught.value.kind}: {caught.value.message}"


def by_fractions(expression):
    """The value, reached another way: as a sum of terms."""
    terms = [(1, expression.numbers[0])]
    for sign, number in zip(expression.signs, expression.numbers[1:], strict=True):
        if sign in "+−":
            terms.append((1 if sign == "+" else -1, number))
        else:
            side, term = terms.pop()
            terms.append((side, term * number if sign == "×" else floor(Fraction(term, number) + Fraction(1, 2))))
    return sum(side * term for side, term in terms)


@pytest.mark.parametrize(("text", "value"), [("7/2*3", 12), ("7*3/2", 11), ("9-7/2", 5), ("9/2", 5), ("2/9*7", 0)])
def test_each_division_is_rounded_at_once_and_halves_round_up(text, value):
    assert read_expression(text, (2, 3, 7, 9)).value == value


@given(threes)
def test_three_numbers_make_123_expressions_which_agree_with_exact_arithmetic(held):
    every = set(expressions(held))
    assert len(every) == 123
    assert [expression.value for expression in every] == [by_fractions(expression) for expression in every]


def test_the_best_answer_is_the_shortest_of_the_closest():
    assert best((1, 5, 6), 7) == Expression((1, 6), ("+",))
    assert best((11, 15, 23), 21).equation == "23 − 11 ÷ 15 = 22"


@pytest.mark.parametrize(
    "text",
    [
        "2*3*30",
        "*2*3*30*",
        "**2*3*30** = 180",
        "***2 * 3 * 30 = 180***",
        "2*3*30 = **180**.",
        "**2** * **3** * **30**",
        "*2* * *3* * *30*",
        "**2***3*30",
        "2**x**3**x**30",
        "* 2*3*30",
        "- ||`2x3x30`||",
        "1. __2 × 3 × 30__ (edited)",
        r"2\*3\*30",
        "@Host 2 times 3 multiplied by 30!",
        "２＊３＊３０",
        "2 *\n3 *\n30",
    ],
)
def test_markup_and_small_words_do_not_change_a_product(text):
    assert str(read_expression(text, HELD)) == "2 × 3 × 30"


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("2 3", "exactly one of +, −, × or ÷ between 2 and 3"),
        ("**2** **3**", "which stars multiply"),
        ("*2* *3*", "which stars multiply"),
        ("*2* 3", "which stars multiply"),
        ("2**3", "between 2 and 3"),
        ("30**2**3", "between 30 and 2"),
        ("30*-2", "which stars multiply"),
        ("30*-2*-3", "which stars multiply"),
        ("30*2*", "which stars multiply"),
        ("30+-2", "between 30 and 2"),
        ("2^3", "“^”"),
        ("3²", "“²”"),
        ("30:3", "“:”"),
        ("2.3", "“.”"),
        ("2+3 then *30", "“then”"),
        ("2+3 or 30", "“or”"),
        ("not 2+3", "“not”"),
        ("~~2+3~~", "“~”"),
        ("30-2 = 28 no wait", "Only the result"),
        ("30-2 = 28+3", "Only the result"),
        ("2+3 = 5, 30", "Only the result"),
        ("30+", "may not end with a sign"),
        ("2+3+30+2", "at most three numbers"),
        ("pass", "names no number"),
    ],
)
def test_what_has_no_one_reading_is_refused_with_the_reason(text, why):
    assert why in refusal(text)


def test_one_refusal_lists_every_fault():
    assert refusal("-(2+2)*19") == (
        "illegal: You hold 2, 3 and 30, not 19. 2 may be used only once. Brackets are not allowed. "
        "An expression may not begin with a sign."
    )


@st.composite
def as_a_player_writes(draw):
    expression, space = draw(legal), st.sampled_from(["", " ", "  "])

    def wrapped(text, marks):
        mark = draw(st.sampled_from(marks))
        return f"{mark}{text}{mark}"

    marks = draw(st.sampled_from([["", "**", "`", "||"], ["", "*", "_"], [""]]))
    text = wrapped(expression.numbers[0], marks)
    for sign, number in zip(expression.signs, expression.numbers[1:], strict=True):
        # Stars that touch from both sides have no one reading.
        room = " " if "*" in marks else draw(space)
        text += f"{room}{draw(st.sampled_from(SPELLINGS[sign]))}{room}{wrapped(number, marks)}"
    result = draw(st.sampled_from(["", " = 18", "=-4", " = 3.5", " = " + "9" * 3000]))
    whole = ["", "||", "`", "__", *(["*", "**", "***"] if marks == [""] else [])]
    return expression, draw(st.sampled_from(["", "- ", "> ", "@Host "])) + wrapped(text + result, whole)


@given(as_a_player_writes())
def test_an_expression_is_read_however_it_is_spelt_and_marked_up(written):
    expression, text = written
    assert read_expression(text, expression.numbers) == expression


@given(legal)
def test_the_canonical_form_reads_back(expression):
    assert read_expression(str(expression), expression.numbers) == expression


@given(st.lists(st.sampled_from([*"2320***+-/x  ", "30", "**"]), max_size=9).map("".join))
def test_what_is_accepted_keeps_every_number_and_sign_in_order(text):
    try:
        expression = read_expression(f"**{text}**", HELD)
    except Refusal:
        return
    assert list(expression.numbers) == [int(digits) for digits in re.findall(r"\d+", text)]
    gaps = [gap.replace("*", "").strip() or "*" * ("*" in gap) for gap in re.findall(r"(?<=\d)\D+(?=\d)", text)]
    assert all(gap in SPELLINGS[sign] for gap, sign in zip(gaps, expression.signs, strict=True))


@given(st.text(max_size=60) | st.text("230*+-/x=(). \n_`|\\²٣", max_size=30))
def test_any_text_is_a_legal_expression_or_a_refusal(text):
    try:
        assert read_expression(text, HELD) in set(expressions(HELD))
    except Refusal as refused:
        assert refused.message and refused.rule == "expression"


@given(st.integers(3, 6000), st.sampled_from("123456789"), st.sampled_from(["{}", "2*{}", "{}/3", "**{}**+{}"]))
def test_a_very_long_number_is_refused_in_few_words(length, digit, form):
    assert len(refusal(form.replace("{}", digit * length))) < 200


@pytest.mark.parametrize("piece", ["*", "2*", "* ", "(", "2 ", "=", "2=", "*2* ", "-", "a ", *SIGNS])
def test_4000_characters_of_one_thing_are_refused_in_few_words(piece):
    assert len(refusal(f"2{piece * (4000 // len(piece))}3{piece}")) < 500
