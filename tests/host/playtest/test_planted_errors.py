"""A wrong rule in a starter must be plain from the report, and a right one must raise no such doubt."""

from host.playtest.page import page_of
from host.playtest.story import last_boards
from rules.seats import View
from tests.host.playtest.small_games import report_of, starter

LOWER_SCORE = "The winner had the lower score in 100% of the wins. Is that the rule?"


def test_the_loser_wins():
    wrong = starter("sealed-bids", "win(higher(lambda p: p.score)", "win(higher(lambda p: -p.score)")
    assert LOWER_SCORE in report_of(wrong, 8).doubts()
    assert LOWER_SCORE not in report_of(starter("sealed-bids"), 8).doubts()
    wrong = starter("in-a-row", 'win(p, f"{LENGTH}', 'win(p.other, f"{LENGTH}')
    assert "Whoever made the last move lost, every time. Is that the rule?" in report_of(wrong, 8).doubts()
    wrong = starter("blind-lots", "higher(lambda p: p.chips)", "higher(lambda p: -p.chips)")
    assert "The winner had fewer chips in 100% of the wins. Is that the rule?" in report_of(wrong, 2).doubts()


def test_a_diagonal_counts():
    """The rules are made to say that only rows and columns do. Some last picture must then show a win without one."""
    report = report_of(starter("in-a-row", "in any\ndirection", "across or\ndown"), 6)
    frames = list(last_boards(report.playtest.plan, report.endings))

    def has_a_straight_four(frame):
        own = {mark.cell for mark in frame.scene.boards[0].marks if getattr(mark, "colour", None) is frame.winner}
        assert len(own) >= 4
        return any(all(cell.step(way, n) in own for n in range(4)) for cell in own for way in ((1, 0), (0, 1)))

    assert {has_a_straight_four(frame) for frame in frames if frame.winner} == {True, False}


def test_a_hidden_name_is_said():
    right = "    else:\n        board.move(*move)\n"
    wrong = starter("hidden-ranks", right, right + '        say(f"The {board[move[1]].name} steps up.")\n')
    report = report_of(wrong, 1, setup={"turns": 2})
    step = next(step for step in map(report.story.step, range(len(report.story))) if step.doubts)
    assert "steps up" in step.columns[View.PUBLIC].text
    assert "which is the name of the hidden piece on" in step.doubts[0]
    assert page_of(report).count(step.doubts[0]) >= 2, "at the top, and beside the step"
    assert not any("hidden piece" in doubt for doubt in report_of(starter("hidden-ranks"), 1).doubts())
