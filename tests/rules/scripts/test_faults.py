"""A wrong or hostile script gives a fault that names its line, and harms nothing."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from matches.replay.timeline import Timeline
from rules.events import Ambiguous
from rules.referee import Act
from rules.scripts import limits, pauses
from rules.scripts.faults import OverLimit, ScriptFault
from rules.scripts.worker import WORKER
from rules.seats import Seat, View
from tests.rules.scripts.support import Scripted, fault_in, script
from tests.support import Table


@pytest.fixture
def little_time():
    token = limits._seconds.set(0.1)
    yield
    limits._seconds.reset(token)


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("import random", "shuffled(), pick() or roll()"),
        ("from os import path", "may not import os"),
        ("import collections.abc", "Only math, itertools"),
        ("x = eval('1')", "may not use eval()"),
        ("say(f'{id(dmo)}')", "may not use eval, exec, id or hash"),
        ("del x[1]", "things.pop(key)"),
        ("def f(): yield 1", "Gather the values"),
        ("class A(Exception): pass", "cannot inherit"),
        ("if x = 1: pass", "cannot be read as Python"),
        ("say(“hello”)", "curly quotes"),
        ("_dmhost_pause('[]')", "dmhost's own"),
        ("open('secrets.txt').read()", "has no files"),
        ("sya('hello')", "Did you mean say?"),
        ("x = random.choice([1])", "shuffled(), pick() or roll()"),
        ("x = math.floor(1.5)", "import math"),
        ("dmo.chips += 1", "for p in players: p.chips = 0"),
        ("Board(2, 2)['A1'].name", "Something is None here"),
        ("Board(2, 2).cells()", "takes no brackets"),
        ("Board(2, 2).neighbours('A1')", "A board has move, owner"),
        ("Board(2, 2).step('A1', 'north')", "not of the kind"),
        ("Board(2, 2)['A1'] = dmo", "such as Piece(p)"),
        ("Board(27, 2)", "1 to 26"),
        ("Piece('King')", "begins with its owner"),
        ("Piece(dmo, color='red')", "It is spelt colour"),
        ("Piece(dmo, colour='mauve')", "Choose red, green"),
        ("list(map(str.swapcase, ['a']))", "lambda x: x.swapcase()"),
        ("sorted(players)", "have no order"),
        ("', '.join(players)", "listed(things)"),
        ("{}['a']", "There is no entry"),
        ("show(dmo.score)", 'show("chips")'),
        ("win('dmo', 'luck')", "must be a player"),
        ("ask(dmo, 'go', [])", "has no legal move"),
        ("ask(dmo, 'go', ('a', several([1], 2)))", "has no legal move"),
        ("ask(dmo, 'go', [1, None])", 'such as "pass"'),
        ("ask(dmo, 'go', (TEXT, 1))", "TEXT may only stand last"),
        ("ask(dmo, 'go', lambda: [1])", "lambda p: ..."),
        ("list(map(lambda p: ask(p, 'go', [1]), players))", "Use a for loop"),
        ("picture('../secret.png')", "beside the script"),
        ("def f(): f()\nf()", "calls itself"),
        ("x = 'a' * 10**9", "64 MiB"),
        ("say('a' * 10**6)", "at most 4000 characters"),
        ("for _ in range(201): say('a')", "at most 200 times"),
        ("ask(dmo, 'go', list(range(100001)))", "at most 100,000 options"),
        ("ask(dmo, 'go', several((range(999), range(999)), 2))", "at most 100,000 options"),
        ("ask(dmo, 'go', range(10**30))", ""),
        ("ask(dmo, 'go', [(n, several(range(99999), 1)) for n in range(99)])", "at most 1,000,000 options"),
        ("ask(dmo, 'go', tuple(range(101)))", "For a choice, give a list"),
        ("ask(dmo, 'go', several(range(9999), 501))", "at most 500 options"),
        ("table.a = ['x' * 99] * 500; show('a'); ask(dmo, 'go', [1])", "too large to draw"),
        ("x = []; x.append(x); ask(dmo, 'go', x)", ""),
        ("table.a = [1] * 501; show('a'); ask(dmo, 'go', [1])", "at most 500 cards"),
        ("[Board(1, 1) for _ in range(7)]; ask(dmo, 'go', [1])", "at most 6 boards"),
        ("setting('script', 1, '')", "cannot be called script"),
    ],
)
def test_a_fault_names_its_line_and_says_what_to_do(code, words):
    fault = fault_in(f'"""Title"""\n\n{code}')
    assert (fault.kind, fault.line) == ("fault", 3) and words in fault.message
    assert f"Line 3: {code.splitlines()[0]}" in fault.message


@pytest.mark.parametrize(
    "loop",
    ["while True: pass", "while True:\n    try:\n        while True: pass\n    except BaseException: pass"],
)
def test_an_endless_loop_is_stopped_and_named_and_the_match_goes_on(little_time, loop):
    table = Scripted(f"def spin():\n    pass\nif ask(dmo, 'go', [1, 2]) == 1:\n    spin()\n{_indented(loop)}")
    with pytest.raises(OverLimit, match=r"loop that begins on line [57]"):
        table.play("Ana: 1")
    assert table.told("Ana: 2") == "Ana: 2"


def _indented(code):
    return "\n".join(f"    {line}" for line in code.split("\n"))


def test_memory_that_grows_by_degrees_is_stopped_at_its_line():
    fault = fault_in("x = []\nwhile True:\n    x.append('a' * 100000 + str(len(x)))")
    assert "64 MiB" in fault.message and fault.line == 3


def test_large_questions_cannot_fill_the_hosts_memory_turn_by_turn(monkeypatch):
    monkeypatch.setattr(limits, "MOST_HELD", sum(pauses._HELD.values()) + 400_000)
    table = Scripted("for n in range(99): ask(dmo, 'go', [1] + [f'{n} {k} ' + 'x' * 150 for k in range(400)])")
    table.play("Ana: 1", "Ana: 1")
    with pytest.raises(OverLimit, match="too large to keep"):
        table.play(*["Ana: 1"] * 98)


@pytest.mark.parametrize("options", ["(several([1] * 3, 1, 3),) * 20", "([1, (1, 1), (1, 1, 1)],) * 20"])
def test_a_record_cannot_stall_a_replay_with_a_move_of_millions_of_readings(options):
    with pytest.raises(Ambiguous):
        Scripted(f"ask(dmo, 'go', {options})").apply(Act("move", Seat.DMO, " ".join("1" * 40)))


def test_a_replay_has_more_time_than_play(little_time, monkeypatch):
    text = "ask(dmo, 'go', [1])\nfor _ in range(3000000): pass"
    with limits.replaying():
        entries = Scripted(text).play("Ana: 1").timeline.entries
    assert fault_in(text, "Ana: 1").line == 2
    table = Table.__new__(Table)
    table.timeline = Timeline(entries)
    assert table.play("Ana: stop", "/undo", "/undo").waiting == ["Ana"]


def test_a_script_that_ends_without_a_win_is_a_fault():
    with pytest.raises(ScriptFault, match=r"line 2\. The script ended here, with no win"):
        Table(script("ask(dmo, 'go', [1])\nsay('bye')")).play("Ana: 1")


@pytest.mark.parametrize(
    "text", ["#" * 70000, "x = " + "-" * 60000 + "1", "x = " + "(" * 999, "x = 1\0", "x=" + "1+" * 30000 + "1"]
)
def test_a_text_that_is_too_large_or_too_deep_is_refused(text):
    """By Python's own parser, or else by the sandbox's."""
    with pytest.raises(ScriptFault):
        Table(script(f"{text}\nask(dmo, 'go', [1])\nwin(dmo)"))


@pytest.mark.parametrize(
    "tampering",
    ["dmo._seat = 'host'; tell(dmo, 'x'); show('score')", "b._pieces['Z99'] = Piece()", "b._geometry.rows = 10**6"],
)
def test_a_script_cannot_forge_what_it_reports(tampering):
    with pytest.raises(ScriptFault):
        Scripted(f"b = Board(2, 2)\n{tampering}").play("Ana: stop")


def test_print_is_a_note_and_reaches_no_stream(capfd):
    assert Scripted("print('x', 1)").heard(View.HOST) == ["x 1"] and capfd.readouterr() == ("", "")


def test_a_killed_worker_loses_nothing():
    table = Scripted("for n in range(9): ask(dmo, 'go', [n]); say(roll(1000))")
    expected = Scripted("for n in range(9): ask(dmo, 'go', [n]); say(roll(1000))").play("Ana: 0").told("Ana: 1")
    table.play("Ana: 0")
    os.kill(WORKER.process_id(), signal.SIGTERM)
    assert table.told("Ana: 1") == expected


@pytest.mark.skipif(sys.platform != "linux", reason="it looks in /proc")
@pytest.mark.parametrize("busy", ["", "table.play('Ana: 1')"])
def test_no_worker_outlives_a_killed_dmhost(busy):
    code = f"""if True:
        from rules.scripts.worker import WORKER
        from tests.rules.scripts.support import Scripted
        table = Scripted("ask(dmo, 'go', [1])\\nwhile True: pass")
        print(WORKER.process_id(), flush=True)
        {busy}
        input()
    """
    with subprocess.Popen([sys.executable, "-c", code], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as host:
        status = Path(f"/proc/{int(host.stdout.readline())}/status")
        time.sleep(0.1)
        host.kill()
    for _ in range(200):
        if not status.exists() or "zombie" in status.read_text():
            return
        time.sleep(0.05)
    pytest.fail("the worker is still running")
