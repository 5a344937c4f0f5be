import re
from dataclasses import replace

import pytest

from host.posts import pictures
from host.posts.texts import posts_for
from host.session.commands.dispatch import decide
from rules.events import preview
from rules.seats import EC, View
from tests.support import Table

OUTSIDERS = (View.PUBLIC, View.EC)


def choosing():
    """Ana is the Solver."""
    return Table("maths-matters").play("Ana: solver")


def solving(three="7 12 30", target=19):
    return choosing().play(f"Ana: {three}", f"Ben: {target}")


def grid(table, view=View.PUBLIC):
    return {token.cell: int(token.text) for token in table.game.scene(view).boards[0].marks}


def seven_rounds(**setup):
    """Each Solver misses by 1 with their largest number. Ben is left to solve, and Ana is a point behind."""
    table = Table("maths-matters", setup).play("Ben: setter" if setup else "Ana: solver")
    for index in range(7):
        solver, setter = ("Ben", "Ana") if index % 2 else ("Ana", "Ben")
        low = 4 * index + 1
        table.play(f"{solver}: {low} {low + 1} {low + 2}", f"{setter}: {low + 3}", f"{solver}: {low + 2}")
    return table.play("Ben: 29 30 31", "Ana: 32")


def test_the_grid_begins_with_1_to_36_in_an_order_from_the_seed():
    assert sorted(grid(choosing()).values()) == list(range(1, 37))
    assert grid(choosing()) == grid(choosing()) != grid(Table("maths-matters", seed="another"))


def test_the_gaps_are_shuffled_along_with_the_numbers():
    before, after = grid(choosing()), grid(choosing().play("Ana: 7 12 30"))
    assert set(before.values()) - set(after.values()) == {7, 12, 30}
    assert {before[cell] for cell in before.keys() - after.keys()}.isdisjoint({7, 12, 30})
    assert sum(before[cell] == after[cell] for cell in after) < 6


def test_the_next_solver_picks_from_the_last_grid_less_its_target():
    table = solving()
    last = grid(table)
    assert grid(table.play("Ana: 30")) == {cell: number for cell, number in last.items() if number != 19}


def test_an_undo_cannot_deal_another_grid():
    table = choosing().play("Ana: 7 12 30")
    assert grid(table) == grid(table.play("/undo", "Ana: 30, 7 and 12"))


def test_the_grids_before_and_after_a_corrected_selection_cannot_be_compared():
    table = choosing().play("Ana: 7 12 31")
    wrong, right = grid(table), grid(table.play("/fix 2 Ana: 7 12 30"))
    assert len(wrong.items() & right.items()) < 6


def seen_by_outsiders(table):
    """All that the public and the Setter are given at each entry, but for the marks on the grid."""
    timeline, seen = table.timeline, []
    for number, moment in enumerate(timeline.moments):
        posts = posts_for(timeline, number)
        for view in OUTSIDERS:
            frame = pictures.bare_frame(timeline, moment.position, view)
            gridless = replace(frame.scene, boards=tuple(replace(board, marks=()) for board in frame.scene.boards))
            game, events = moment.game, timeline.entries[number].get("events", ())
            heard = [event for event in events if view.hears(View(event.get("to", "public")))]
            seen.append(
                (
                    posts.get(view),
                    heard,
                    replace(frame, scene=gridless),
                    game.observe(view).cells,
                    game.observe(view).scores,
                )
            )
        seen.append(pictures.viewers_of(timeline, number))
    return seen


@pytest.mark.parametrize(
    "then",
    [
        (),
        ("/timeout Ben",),
        ("Ben: 99", "/enforce Ben"),
        ("Ben: 12", "/enforce Ben"),
        ("Ana: 1 2 3",),
        ("/undo",),
        ("/fix 2 Ana: 4 5 6",),
        ("/forfeit Ben gone",),
    ],
)
def test_until_the_target_is_named_only_the_grid_depends_on_the_solvers_three(then):
    def match(three):
        table = choosing().play(f"Ana (35s): {three}")
        for line in then:
            table.enter(line)
        return table

    assert seen_by_outsiders(match("7 12 30")) == seen_by_outsiders(match("12 21 36"))


@pytest.mark.parametrize(("view", "form"), [("public", "md"), ("Ben", "json")])
def test_an_export_does_not_depend_on_the_solvers_three(dmhost, tmp_path, view, form):
    def exported(three):
        archive, path = ("--archive", tmp_path / three), tmp_path / three / f"out.{form}"
        dmhost(*archive, "new", "maths-matters", "--dmo", "Ana", "--ec", "Ben", "--id", "m", "--seed", "s")
        dmhost(*archive, "play", "m", "--no-images", text=f"Ana: solver\nAna: {three}\n")
        dmhost(*archive, "export", "m", "--format", form, "--as", view, "-o", path)
        return re.sub(r"\d{4}-\d\d-\d\d[T ]?[\d:+Z.]*", "", path.read_text(encoding="utf-8"))

    assert exported("7 12 30") == exported("12 21 36")


def test_the_solver_and_the_host_are_told_the_three():
    table = choosing()
    assert table.told("Ana: I take 30, 7 and 12.", View.DMO).startswith("Ana takes 7, 12 and 30.")
    assert table.named(*table.game.observe(View.HOST).hints) == "Ana holds 7, 12 and 30, in secret."
    assert [item.picture.text for item in table.game.scene(View.HOST).panels.dmo.items] == ["7", "12", "30"]
    assert len(table.game.observe(View.HOST).cells) == 33


def test_the_three_come_out_with_the_target_but_not_in_a_dry_run_or_an_undo():
    table = choosing().play("Ana: 7 12 30")
    assert "7" not in " ".join(preview(decide(table.timeline, "Ben: 19").events))
    assert table.told("Ben: 19") == "Ben sets the target: 19. Ana holds 7, 12 and 30."
    assert table.told("/undo") == "Correction by the host. What was last entered is taken back."


def test_a_refused_target_does_not_say_when_its_number_went():
    table = solving().play("Ana: 30", "Ben: 1 2 3")
    assert [table.refused(f"Ana: {n}") for n in (2, 12)] == [f"illegal: {n} is not in the grid." for n in (2, 12)]


def test_a_refused_selection_lists_every_fault():
    assert choosing().refused("Ana: 7 7 37") == "illegal: 37 is not in the grid. 7 is named twice."
    assert "needs 3 numbers, and it names 2" in choosing().refused("Ana: 7 12")


def test_the_working_is_posted_step_by_step():
    assert solving("2 3 7", 36).told("Ana: 7/2*3") == (
        "Ana answers 7 ÷ 2 × 3. First 7 ÷ 2 = 3.5, rounded to 4. Then 4 × 3 = 12. That is 24 from 36: +24 to Ben."
    )
    assert "Then 5 − 42 = −37. That is 38 from 1" in solving("5 6 7", 1).told("Ana: 5-6*7")
    assert "25 ÷ 11 = 2.27…, rounded to 2. That is the target" in solving("11 12 25", 2).told("Ana: 25/11")


def test_only_the_host_is_told_the_best_answer_before_the_end():
    table = solving()
    assert table.game.observe(View.HOST).hints == ["The best answer is 7 + 12 = 19, on the target."]
    assert table.told("Ana: 30-12") == "Ana answers 30 − 12 = 18. That is 1 from 19: +1 to Ben."


@pytest.mark.parametrize(("took", "cost"), [(0, 0), (30, 0), (31, 1), (40, 1), (41, 2), (104, 8)])
def test_each_started_10_seconds_over_costs_a_point(took, cost):
    assert choosing().play(f"Ana ({took}s): 7 12 30", f"Ben ({took}s): 19").scores == (-cost, -cost)


def test_a_late_expression_is_refused():
    assert solving().refused("Ana (500s): 7+12").startswith("late")


def test_each_enforced_selection_costs_3_and_leaves_15_seconds_for_that_step_alone():
    table = choosing()
    for _ in range(2):
        table.refused("Ana (90s): 7 7 12")
        assert table.told("/enforce Ana") == "Ana's selection is invalid: −3, and 15 seconds to try again."
    assert table.play("Ana (16s): 7 12 30").scores == (-7, 0)
    assert table.game.waiting()[EC].seconds == 30


def test_a_time_out_in_a_selection_changes_nothing():
    table = choosing()
    assert table.game is table.play("/timeout Ana").game


def test_without_a_valid_expression_the_closest_number_stands():
    assert "closest number stands: 12. That is 7 from 19" in solving().told("/timeout Ana")
    table = solving()
    table.refused("Ana: 7+7")
    assert (table.play("/enforce Ana").scores, table.waiting) == ((0, 7), ["Ben"])


@pytest.mark.parametrize(("setup", "winner"), [({}, "Ben"), ({"challenger": "ec"}, "Ana")])
def test_on_level_points_the_challenger_loses(setup, winner):
    table = seven_rounds(**setup).play("Ben: 31")
    assert (table.scores, table.winner) == ((4, 4), winner)


def test_the_closing_post_shows_the_closer_answers_and_an_undo_does_not():
    table = seven_rounds()
    closing = table.told("Ben: 29")
    assert "Round 1, target 4: Ana had 1 + 3 = 4." in closing
    assert closing.endswith("Round 8, target 32: Ben had 30 − 29 + 31 = 32. Ana wins: more points, 6 to 4.")
    assert "had" not in table.told("/undo")
