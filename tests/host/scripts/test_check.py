"""`dmhost check` finds each kind of fault in a script, and none in a sound one."""

from pathlib import Path

import pytest

from host.scripts.check import Effort, check_script
from tests.rules.scripts.support import script

SMALL = Effort(matches=12, steps=1500, seconds=60)
DEAL = """
    deck = shuffled(range(20))
    for p in players:
        p.card = deck.pop()
    show("card", to="owner")
"""
HIDE = "    spot = ask(dmo, 'hide', range(4), secret=True)\n"
END = "\n    win(dmo)"
GO = "\nask(dmo, 'go', [1])\nwin(dmo)"
PEEK = "lambda p, n: n == ec.card and 'No.'"
UNSEEN = """
    b = Board(3, 3)
    b[ask(dmo, 'hide', b.cells, secret=True)] = Piece(dmo, unseen=True)
    ask(ec, 'go', b.empty())"""

FAULTY = {
    "it does not parse": ("x = 1\nif x\n", "fault", 2),
    "too many posts": ("ask(dmo, 'go', [1])\nfor _ in range(999): say(1)", "fault", 2),
    "a rare branch": ("if ask(dmo, 'go', range(4)) == 3:\n    say(nothing)\nwin(dmo)", "fault", 2),
    "only after a time-out": ("n = ask(dmo, 'go', [1], missed=None)\nsay(n + 1)\nwin(dmo)", "fault", 2),
    "options that run out": ("h = [1, 2]\nwhile True: h.remove(ask(dmo, 'go', h))", "fault", 2),
    "a check that refuses all": ("ask(dmo, 'go', range(9), check=lambda p, n: 'No.')", "fault", 1),
    "no win": ("x = 1\nif ask(dmo, 'go', [1, 2]) == 1: win(dmo)", "fault", 2),
    "a wrong winner": ("example('a', ['dmo: 1'], winner=ec)\nask(dmo, 'go', [1])\nwin(dmo)", "example", 1),
    "an example after the end": (GO + "\nL = ['dmo: 1']\nexample('a', L, scores=(1, 0))", "example", 4),
    "an accepted line": ("example('a', ['dmo: 1'], refused=True)" + GO, "example", 1),
    "an example that opens a file": ("example('a', ['/fix setup script=x'])" + GO, "example", 1),
    "two readings": ("some = several(['a'] * 3, 1, 2)\nask(dmo, 'go', (some, some))\nwin(dmo)", "ambiguous", 2),
    "no end": ("while True:\n    ask(dmo, 'go', [1])", "endless", 2),
    "options from a dealt card": (DEAL + "    ask(dmo, 'go', [n for n in range(20) if n != ec.card])" + END, "leak", 5),
    "a check on a dealt card": (DEAL + f"    ask(dmo, 'go', range(20), check={PEEK})" + END, "leak", 5),
    "a prompt with a card": (DEAL + "    ask(dmo, f'beat your {dmo.card}', [1])" + END, "leak", 5),
    "options from a secret move": (HIDE + "    ask(ec, 'seek', [n for n in range(4) if n != spot])" + END, "leak", 2),
    "a time from a secret move": (HIDE + "    ask(ec, 'seek', [1], seconds=10 + spot)" + END, "leak", 2),
    "a secret setting": ("n = setting('n', 3, '', secret=True)\nask(dmo, 'guess', range(n))\nwin(dmo)", "leak", 2),
    "cells beside an unseen piece": (UNSEEN + END, "leak", 3),
}
SOUND = {
    "one's own card": DEAL + "    ask_both('go', lambda p: [p.card, 'pass'])" + END,
    "a card that was told": DEAL + "    tell(dmo, ec.card)\n    ask(dmo, 'go', [ec.card])" + END,
    "a drawn first player": "    ask(pick(players), 'go', shuffled(range(5)))" + END,
    "one's own secret move": HIDE + "    ask(dmo, 'again', range(spot + 1))" + END,
    "cells that look empty": UNSEEN.replace("empty()", "empty(seen_by=ec)") + END,
    "an example of every line": """
        example("a", ["dmo: hello", "/timeout ec", "/answer yes", "dmo: 1"], winner=dmo, scores=(2, 0))
        ask_both("greet", TEXT, missed="")
        dmo.score = 2 * ask_host("Polite?", [True, False])
        ask(dmo, "go", [1], timed=True)
        win(dmo)
    """,
}


@pytest.mark.parametrize("name", FAULTY)
def test_a_fault_is_found_with_its_line(name, monkeypatch):
    monkeypatch.setattr("host.scripts.check.MOST_LINES", 50)
    text, kind, line = FAULTY[name]
    report = check_script(script(text), effort=SMALL)
    assert [(finding.kind, finding.line) for finding in report.findings] == [(kind, line)], report.faults


@pytest.mark.parametrize("name", SOUND)
def test_a_sound_script_passes(name):
    assert check_script(script(SOUND[name]), effort=SMALL).faults == []


def test_the_match_that_is_printed_shows_the_fault(dmhost):
    Path("a.game").write_text("while ask(dmo, 'go', range(3)) != roll(2): pass\nsay(1 / 0)")
    report = dmhost("check", "a.game", "--matches", 9, "--json", status=1).json
    [finding] = report["findings"]
    assert not report["ok"] and " | ".join(finding["match"]) in report["faults"][0] and len(finding["match"]) == 1
    dmhost("new", "a.game", "--dmo", "Ana", "--ec", "Ben", "--id", "m", "--seed", finding["seed"])
    assert dmhost("submit", "m", finding["match"][0], "--json", status=1).json["error"]["kind"] == "fault"


def test_new_tells_the_host_what_the_quick_check_found(start):
    opening = start("example('wrong', ['dmo: 1'], winner=ec)" + GO)
    assert opening["ok"] and "“wrong”, on line 1, does not hold" in opening["host"] and "wrong" not in opening["public"]
