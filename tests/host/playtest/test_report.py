"""`dmhost playtest`: its figures, its JSON, its page, and what it makes plain."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from host.playtest import figures, run
from host.playtest.page import page_of
from host.playtest.players import Players
from host.playtest.report import Report
from rules import catalogue
from tests.host.playtest.small_games import TAKE_AWAY, report_of, script, starter
from tests.support import DMHOST

RANDOM = Players.RANDOM


def saved(tmp_path, game):
    (path := tmp_path / f"{game.name}.game").write_text(game.text, encoding="utf-8")
    return path


@pytest.mark.parametrize("game", catalogue.shipped_ids())
def test_every_shipped_game_can_be_playtested(game):
    short = {"gyul-hap": {"rounds": 1}, "victory-in-choice": {"bouts_to_win": 1}}
    found = report_of(game, 1, setup=short.get(game)).as_json()
    assert (found["matches"], found["faults"]) == (1, [])
    assert found["wins"]["unfinished"] == (game == "freeform")
    assert "never_reached" not in found


def test_the_json_and_the_terminal(dmhost, tmp_path):
    game = script("""clock(60, bank=120)
for p in turns(dmo, 3):
    word = ask(p, "speak", ["go", "stop"], missed=None)
    if word is None:
        win(p.other, "too slow")
    if word == "stop":
        win(p.other, f"{p} stopped")
    if word == "never":
        say("Never said.")
win(None, "nobody stopped")
""")
    arguments = "playtest", saved(tmp_path, game), "--matches", 20, "--seed", "x"
    found = dmhost(*arguments, "--json").json
    wins = found["wins"]
    assert (found["matches"], found["players"], sum(wins.values())) == (20, "random", 20)
    assert list(wins) == ["dmo", "ec", "tie", "unfinished"]
    assert found["endings"] == {"the loser stopped": wins["dmo"] + wins["ec"], "nobody stopped": wins["tie"]}
    assert (found["turns"]["least"], found["turns"]["most"]) == (1, 3)
    assert (found["minutes"]["least"], found["minutes"]["most"]) == (1 + 2, 3 + 2 + 2)
    assert found["never_reached"] == [6, 10]
    assert found["doubts"] == [
        "Whoever made the last move lost, every time. Is that the rule?",
        'No match reached line 10: say("Never said.")',
    ]
    shown = dmhost(*arguments).out
    assert 'Line 6: win(p.other, "too slow")  (a time-out reaches it)' in shown
    assert all(words in shown for words in ("20 matches between random players", "The room", "Only Ben", "likely"))
    assert "Did the right player win?" in shown
    assert not (tmp_path / "archive").exists()


def test_the_terminal_shows_each_players_own_picture(dmhost, tmp_path):
    game = script("""dmo.word, ec.word = "plum", "fig"
show("word", to="owner")
ask(dmo, "go", "go")
ask(ec, "go", "go")
win(dmo, "done")
""")
    shown = dmhost("playtest", saved(tmp_path, game), "--matches", 1).out
    title, *rows = shown.partition("sees the room's.\n")[2].partition("Did the right")[0].strip().splitlines()
    assert re.findall("The room|Only Ana|Only Ben", title) == ["The room", "Only Ana", "Only Ben"]
    boxes = ["".join(row.split("│")[at] for row in rows[:-1]) for at in (1, 3, 5)]
    assert [re.findall("plum|fig", box) for box in boxes] == [[], ["plum"], ["fig"]]


def test_a_script_with_checks_gets_fewer_matches_since_they_are_slower():
    def usual_count(check):
        playtest = run.prepared(script(f'for p in turns(dmo, 6):\n    ask(p, "go", "go"{check})\nwin(dmo)'), {}, RANDOM)
        run.run(playtest, None, 0, should_stop=lambda: playtest.wanted > 0)
        return playtest.wanted

    assert (usual_count(""), usual_count(", check=lambda p, move: None")) == (1000, 500)


def test_the_same_seed_gives_the_same_report_on_any_number_of_cores():
    alone, shared = (report_of(TAKE_AWAY, 12, cores=cores).as_json() for cores in (0, 2))
    assert alone == shared != report_of(TAKE_AWAY, 12, seed="another").as_json() | {"seed": "test"}


def test_search_says_where_it_plays_at_random():
    found = report_of(starter("sealed-bids"), 2, "search").as_json()
    assert found["players"] == "random"
    assert any("secrets or chance" in note for note in found["notes"])
    assert found["wins_by_order"] is None
    assert (found["turns"]["most"], found["minutes"]["most"]) == (10, 5), "both bid in the same minute"


def test_the_first_mover_is_whoever_plays_first_after_the_opening_choice():
    for match in report_of("squava", 6).matches:
        chooser, word = match.acts[0].seat, match.acts[0].move
        assert match.first is (chooser if word == "first" else chooser.other)


def test_a_fault_and_an_endless_match_are_counted_and_shown(monkeypatch):
    monkeypatch.setattr("host.playtest.self_play.MOST_TURNS", 12)
    game = script("""how = ask(dmo, "choose", ["fault", "endless", "fine"])
while how == "endless":
    ask(ec, "wait", "ok")
win(dmo, 1 // (how == "fine"))
""")
    report = report_of(game, 12)
    [fault] = report.faults()
    assert "ine 5" in fault
    assert "Ana: fault" in fault
    shares = {share.label: share.part for share in report.ending_shares()}
    assert shares["no end: a fault"] + shares["no end: still going after 12 turns"] == report.by_seat["unfinished"].part
    assert "did not end" in next(report.doubts())


def test_races_timed_moves_silent_steps_and_the_hosts_answers_are_played():
    game = script("""clock(10)
p, _ = race("buzz", "buzz", timed=True)
took = p.took
ask_both("choose", [1, 2], silent=True)
win(p if ask_host("Right?", ["yes", "no"]) == "yes" else p.other, "quick" if 1 <= took <= 10 else "untimed")
""")
    report = report_of(game, 12)
    assert [(ending.cause, len(ending.matches)) for ending in report.endings] == [("quick", 12)]
    assert (report.turns, report.seconds) == ((3, 3, 3), (20, 20, 20))
    assert report.by_seat["dmo"].part not in (0, 12)


def test_whoever_is_asked_after_a_race_is_no_first_mover():
    assert not report_of(script('p, _ = race("buzz", "buzz")\nask(p, "go", "go")\nwin(p)'), 2).by_order


def test_causes_that_differ_only_in_their_cells_count_as_one():
    assert report_of("squava", 20).endings[0].cause == "the loser made three in a row, …"


def test_a_tie_is_not_counted_with_the_wins_of_the_same_line():
    found = report_of(script('win(higher(ask_both("bid", [1, 2])), "more")'), 12).as_json()
    assert found["endings"] == {"more": 12 - found["wins"]["tie"], "a tie (more)": found["wins"]["tie"]}


def test_intervals_are_wilsons_and_a_small_lead_is_not_called_one():
    # Newcombe (1998), "Two-sided confidence intervals for the single proportion", gives these.
    assert figures.Share("", 81, 263).interval == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert figures.Share("", 0, 20).interval == pytest.approx((0, 0.1611), abs=1e-4)
    ahead, behind = figures.Share("a", 13, 20), figures.Share("b", 7, 20)
    assert figures.favoured(ahead, behind) is None
    assert figures.favoured(ahead._replace(part=130), behind._replace(part=70)).label == "a"
    assert [figures.Share("", part, 5000).percent for part in (0, 1, 4999)] == ["0%", "0.1%", "99.9%"]


def test_a_scripts_words_stay_text_on_the_page():
    game = script('say("<script>x</script>")\nwin(dmo, "<img src=x>")\nsay("<b>")', "<i>")
    page = page_of(report_of(game, 2))
    assert not any(markup in page for markup in ("<script", "<img src=x", '"<b>"', "://"))
    assert "&lt;script&gt;x" in page


def test_the_page_does_not_replace_the_script(dmhost, tmp_path):
    path = saved(tmp_path, TAKE_AWAY)
    assert "report.html" in dmhost("playtest", path, "-o", path, status=1).err
    assert path.read_text(encoding="utf-8") == TAKE_AWAY.text


def test_a_stopped_playtest_reports_what_it_has():
    game = script('if ask(dmo, "go", "go", missed=None) is None:\n    win(ec, "too slow")\nwin(dmo)')
    playtest = run.prepared(game, {}, RANDOM, "test")
    run.run(playtest, 1000, 0, should_stop=lambda: len(playtest.matches) == 13)
    found = Report(playtest).as_json()
    assert (found["matches"], found["interrupted"], found["never_reached"], found["doubts"]) == (13, True, [3], [])
    assert "the DMO, who was always the first mover, won more" in found["notes"][-2]
    playtest.matches.clear()
    assert "stopped early" in page_of(Report(playtest))
    assert not list(Report(playtest).doubts())


def processes_in_group(group):
    found = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        try:
            name, _, rest = stat.read_text().rpartition(")")
        except OSError:
            continue
        found += [name.partition("(")[2]] if int(rest.split()[2]) == group and rest.split()[0] != "Z" else []
    return found


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_ctrl_c_gives_a_report_and_leaves_no_process(tmp_path):
    command = [*DMHOST, "playtest", str(saved(tmp_path, TAKE_AWAY)), "--matches", "100000", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, process_group=0) as process:
        # One sandbox is the command's own, and a second means that matches are being played.
        until(lambda: processes_in_group(process.pid).count("monty") > 1)
        time.sleep(0.5)
        os.killpg(process.pid, signal.SIGINT)
        out, err = process.communicate(timeout=60)
    found = json.loads(out)
    assert (process.returncode, err, found["interrupted"], found["faults"]) == (0, b"", True, [])
    assert sum(found["wins"].values()) == found["matches"] < 100000
    until(lambda: not processes_in_group(process.pid))
