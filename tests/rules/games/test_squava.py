from tests.support import Table, picture

OPEN = {"board": "......\n" * 6}


def squava(*cells, **setup):
    table = Table("squava", OPEN | setup).play("Ana: first")
    return table.play(*(f"{'Ben' if turn % 2 else 'Ana'}: {cell}" for turn, cell in enumerate(cells)))


def test_filling_the_gap_of_a_four_wins():
    table = squava("a1", "a6", "b1", "c6", "d1", "f6", "c1")
    assert table.board() == picture("""
        A B C D E F
        1 X X X X . .
        2 . . . . . .
        3 . . . . . .
        4 . . . . . .
        5 . . . . . .
        6 O . O . . O
    """)
    assert table.winner == "Ana"


def test_three_on_a_diagonal_loses():
    table = squava("a1", "a6", "b2", "c6")
    assert table.told("Ana: c3") == "Ana places C3. Ben wins: Ana made three in a row, A1 B2 C3."


def test_a_four_with_a_three_loses_unless_the_setup_says_otherwise():
    cells = ("a1", "a6", "b1", "c6", "d1", "f6", "c2", "f4", "c3", "a4", "c1")
    assert squava(*cells).winner == "Ben"
    assert squava(*cells, four_and_three="win").winner == "Ana"


def test_a_removed_cell_breaks_a_run_and_takes_no_stone():
    table = squava("a1", "a3", "b1", "c3", "d1", board="..#..\n.....\n.....")
    assert table.winner is None
    assert table.refused("Ben: c1") == "illegal: C1 has been removed from the board."


def test_a_refusal_says_whose_stone_is_in_the_way():
    assert squava("a1", "c3").refused("Ana: c3") == "illegal: C3 already holds Ben's stone."


def test_the_challenger_loses_a_full_board():
    assert squava("a1", "b1", board="..").winner == "Ben"


def test_the_seed_removes_four_cells():
    boards = {Table("squava", seed=seed).timeline.now.setup["board"] for seed in "abcde"}
    assert len(boards) == 5
    assert {board.count("#") for board in boards} == {4}


def test_the_time_to_study_the_board_is_given_only_once():
    table = Table("squava")
    assert [(prompt.prepare, prompt.board_for) for prompt in table.game.waiting().values()] == [(120, 120)]
    table.play("/timeout Ana")
    assert [(prompt.prepare, prompt.seconds) for prompt in table.game.waiting().values()] == [(0, 90)]


def test_a_board_with_no_room_for_a_four_is_doubted():
    assert Table("squava", {"board": "...#\n#...\n"}).game.setup.doubts()
    assert not Table("squava", {"board": "....\n"}).game.setup.doubts()
