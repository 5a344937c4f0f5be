"""The language's plain functions: boards, draws, cards and small helpers."""

import ast
import re
from collections import Counter
from itertools import combinations
from pathlib import Path
from random import Random

import pytest

from rules.cells import Cell, Hexes
from rules.chance import Chance
from rules.moves.options import CARDS
from rules.scripts import language
from tests.rules.scripts.support import Scripted, fault_in, value_of

BOARDS = """
    import copy
    b = Board(4, 3, without=["B2"])
    h = HexBoard(3)
    b["A1"], b["C3"], b["D1"] = Piece(dmo, "King"), Piece(ec, unseen=True), Piece(dmo)
"""


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("b.cells", ["A1", "B1", "C1", "D1", "A2", "C2", "D2", "A3", "B3", "C3", "D3"]),
        ("b['A1'].name, b['B1'], b.owner('C3') is ec, b.owner('B1'), b.owner(None)", ("King", None, True, None, None)),
        ("b.of(dmo), b.of(ec)", (["A1", "D1"], ["C3"])),
        ("'C3' in b.empty(), 'C3' in b.empty(seen_by=dmo), 'C3' in b.empty(seen_by=ec)", (False, True, False)),
        ("b.row(2), b.column('B'), b.column(4)", (["A2", "C2", "D2"], ["B1", "B3"], ["D1", "D2", "D3"])),
        ("b.at(3, 2), b.at(2, 2), b.at(0, 1), b.at(5, 1), b.position('D3')", ("C2", None, None, None, (4, 3))),
        ("b.directions(), len(b.directions(diagonals=True))", ([(0, -1), (-1, 0), (1, 0), (0, 1)], 8)),
        ("b.step('A1', (1, 2)), b.step('A2', (1, 0), 2), b.step('A1', (0, -1))", ("B3", "C2", None)),
        ("b.ray('A1', (1, 0)), b.ray('D2', (-1, 0)), b.ray('A1', (0, -1))", (["B1", "C1", "D1"], ["C2"], [])),
        ("b.around('B1'), b.around('B1', diagonals=True)", (["A1", "C1"], ["A1", "C1", "A2", "C2"])),
        ("len(Board(7, 6).lines(4)), len(Board(3, 3).lines(3)), len(b.lines(1)), len(b.lines(4))", (69, 8, 11, 2)),
        ("b.groups(['D3', 'A1', 'C3', 'C1', 'D2'])", [["D2", "C3", "D3"], ["A1"], ["C1"]]),
        ("b.groups({'A2', 'B3'}, diagonals=True), b.groups([])", ([["A2", "B3"]], [])),
        ("b.move('A1', 'C3').owner is ec, b['A1'], b['C3'].name", (True, None, "King")),
        ("b.move('A1', 'A1'), b['A1'].name, b.move('A1', 'B1')", (None, "King", None)),
        ("[c.owner('A1') is dmo and c['A1'] is not b['A1'] for c in [copy.deepcopy(b)]]", [True]),
        ("h.row(1), h.row(3)[-1], len(h.cells)", (["A1", "B1", "C1"], "E3", 19)),
        ("h.at(2, 5), h.position('B1')", ("B5", (2, 1))),
        ("h.ray('A1', (0, 1)), len(h.lines(5)), len(h.directions())", (["B2", "C3", "C4", "C5"], 3, 6)),
        ("higher({dmo: 1, ec: 1}), higher(lambda p: (1, p is ec)) is ec", (None, True)),
        ("higher({dmo: 2, ec: 1}) is dmo", True),
        ("[p is ec for p in turns(ec, 3)], turns(dmo, 0)", ([True, False, True], [])),
        ("players == [dmo, ec], dmo.score", (True, 0)),
        ("listed([3, 5, 8]), listed(['a']), listed(range(2))", ("3, 5 and 8", "a", "0 and 1")),
        ("CARDS", list(CARDS)),
    ],
)  # fmt: skip
def test_a_name_gives_what_the_page_says(expression, expected):
    assert value_of(f"({expression})", BOARDS) == repr(expected)


def test_hexes_have_the_neighbours_that_the_table_draws():
    grid = Hexes.of(4)
    expected = {str(cell): [str(each) for each in grid.neighbours(Cell(*cell))] for cell in grid}
    assert value_of("{cell: h.around(cell) for cell in h.cells}", "h = HexBoard(4)") == repr(expected)


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("next((n for n in range(9) if n > 3), None), next((n for n in []), 0)", (4, 0)),
        ("[next(g), next(g)]", [0, 1]),
        ("max(counts, key=counts.get), sorted('ba', key=['b', 'a'].index)", ("b", ["b", "a"])),
        ("'Go, ' + dmo + '!', f'{ec}'.upper(), dmo.name", ("Go, Ana!", "Ben", "Ana")),
        ("f\"{counts[\"a\"]}\"", "1"),
        ("callable(higher), callable(3), len(list)", (True, False, 1)),
        ("Board(2, 2).row(1), listed(players)", (["A1", "B1"], "Ana and Ben")),
    ],
)  # fmt: skip
def test_ordinary_python_works_even_where_the_sandbox_alone_would_fail(expression, expected):
    before = "g = (n for n in range(3))\ncounts = {'a': 1, 'b': 2}\nlist, str, id, table, type = [1], 0, 0, 0, 0"
    assert value_of(f"({expression})", before) == repr(expected)


def test_the_nth_draw_is_the_records_shuffle_with_the_label_script_n():
    chance = Chance("test")
    expected = (chance.shuffle(range(30), "script/1"), chance.pick("abcdef", "script/2"))
    expected += (chance.pick(range(1, 21), "script/3"), [chance.pick([7, 8, 9], "script/4")])
    drawn = "(shuffled(range(30)), pick('abcdef'), roll(20), list(map(pick, [[7, 8, 9]])))"
    assert value_of(drawn) == repr(expected)


def test_a_refused_or_replaced_move_changes_no_later_draw():
    text = """
        ask_both("bid", lambda p: [roll(1), 2, 3], check=lambda p, n: n == 3 and "No.")
        say(shuffled(range(20)))
    """
    untidy = Scripted(text).play("Ana: 1", "Ana: 2")
    assert untidy.refused("Ben: 3") == "illegal: No."
    assert untidy.told("Ben: 2") == Scripted(text).play("Ana: 2").told("Ben: 2")


def _five_card_value(cards):
    """A plain second way to rank five cards."""
    ranks = sorted((CARDS.index(card) // 4 for card in cards), reverse=True)
    by_count = sorted(Counter(ranks).items(), key=lambda pair: pair[::-1], reverse=True)
    counts, order = tuple(count for _, count in by_count), [rank for rank, _ in by_count]
    order = [3, 2, 1, 0, -1] if order == [12, 3, 2, 1, 0] else order
    is_straight, is_flush = len(order) == 5 and order[0] - order[4] == 4, len({card[-1] for card in cards}) == 1
    kinds = {(2, 1, 1, 1): 1, (2, 2, 1): 2, (3, 1, 1): 3, (3, 2): 6, (4, 1): 7}
    return kinds.get(counts, 8 if is_straight and is_flush else 5 if is_flush else 4 if is_straight else 0), order


def test_poker_orders_hands_as_the_best_five_of_them_do():
    random, small_decks = Random(1), (CARDS, CARDS[:16] + CARDS[-4:], CARDS[::2][:14])
    hands = [random.sample(random.choice(small_decks), random.randint(5, 7)) for _ in range(200)]
    strengths = eval(value_of(f"[poker(hand)[0] for hand in {hands}]"))
    values = [max(map(_five_card_value, combinations(hand, 5))) for hand in hands]
    assert {kind for kind, _ in values} == set(range(9))
    for (one, its), (other, theirs) in combinations(zip(strengths, values, strict=True), 2):
        assert (one > other, one == other) == (its > theirs, its == theirs)
    assert value_of("poker(['AS', '2D', '3C', '4C', '5C', 'KD'])[1]") == "'straight'"


@pytest.mark.parametrize("code", ["b['E1']", "b['B2'] = Piece()", "b.around('a1')", "b.move('B1', 'C1')", "b[1, 1]"])
def test_a_cell_that_is_not_there_is_an_error(code):
    assert fault_in(f"b = Board(4, 3, without=['B2'])\n{code}").line == 2


def test_every_call_takes_its_arguments_by_the_names_on_the_page():
    page = (Path(language.__file__).parent.parent / "language.md").read_text(encoding="utf-8")
    trees = [ast.parse(path.read_text(encoding="utf-8")) for path in Path(language.__file__).parent.glob("*.py")]
    functions = [node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    own = {node.name: [each.arg for each in node.args.args if each.arg != "self"] for node in functions}
    calls = re.findall(r"(?:^\| |`, )`(?:board\.)?([a-z_]+)\(([a-z][^`]*)\)`", page, re.MULTILINE)
    written = {name: [each.split("=")[0] for each in given.split(", ")] for name, given in calls if "..." not in given}
    assert len(written) > 25
    assert {name: own[name][: len(names)] for name, names in written.items()} == written


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("higher(Counter([ec]))", "Ben"),
        ("sorted(['b', 'A', 'C'], key=str.lower)", "['A', 'b', 'C']"),
        ("list(map(str.upper, 'a')) + list(map({1: 2}.get, [1])) + list(filter(str.isdigit, 'a3'))", "['A', 2, '3']"),
    ],
)
def test_an_assistants_habits_work(expression, expected):
    assert value_of(expression, "from collections import Counter") == expected
