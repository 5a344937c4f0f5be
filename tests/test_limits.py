"""Each stated limit gives a refusal that names it, in a process capped at 1 GiB and 5 seconds of processor time."""

import json
import sys
from pathlib import Path

import pytest

from tests.support import spawn

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the caps need POSIX resource limits")

ALIASES = "a: &a [x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"{name}: &{name} [{', '.join([f'*{last}'] * 9)}]\n"
    for last, name in zip("abcdefghijk", "bcdefghijkl", strict=True)
)
CARD = {"quantity": 5, "cost": 1, "worth": 1, "pattern": "x\n@"}
SETUPS = {
    "map": ("squava", {"board": ("." * 27 + "\n") * 27}, "26 by 26"),
    "triangles": ("geonim", {"board": ("^v" * 13 + "\n" + "v^" * 13 + "\n") * 10}, "500"),
    "deck": ("playthings", {"deck": [CARD | {"name": f"Kind{a}"} for a in "abcdefghijklmnopqrstu"]}, "100"),
    "cast": (
        "social-stratego",
        {"cast": [{"name": f"Example {n}", "a": n, "b": n, "c": n} for n in range(1, 52)]},
        "50",
    ),
    "size": ("squava", "#" * 300_000, "256 KiB"),
    "depth": ("squava", "board: " + "[" * 100_000, "20 deep"),
    "aliases": ("squava", ALIASES, "aliases expand"),
    "a loop of aliases": ("squava", "board: &a [*a]", "20 deep"),
}


def capped(*arguments, **options):
    import resource

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
        resource.setrlimit(resource.RLIMIT_CPU, (5, 5))

    done = spawn(*arguments, preexec_fn=cap, **options)
    assert done.returncode in (0, 1) and "Traceback" not in done.stderr
    return done.stdout + done.stderr


@pytest.mark.parametrize("limit", SETUPS)
def test_a_setup(dmhost, limit):
    game, setup, words = SETUPS[limit]
    Path("setup.yaml").write_text(setup if isinstance(setup, str) else json.dumps(setup))
    assert words in capped("preview", game, "--setup", "setup.yaml")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("#" * (32 * 2**20 + 1), "32 MiB"),
        (f"key: {'0' * 64}\nentries: " + "[" * 10**6, "20 deep"),
        (ALIASES, "aliases expand"),
    ],
    ids=range(3),
)
def test_a_record(dmhost, text, words):
    Path("big.yaml").write_text(text)
    assert words in capped("import", "big.yaml")


def test_a_line_of_any_length_is_one_refusal(dmhost):
    dmhost("new", "squava", "--dmo", "Ana", "--ec", "Ben", "--id", "m")
    first, second = capped("play", "m", "--json", text="Ana: " + "x" * 20_000_000 + "\nAna: first\n").splitlines()
    assert "4,000 characters" in first and json.loads(second)["entry"] == 1


def test_a_turn(dmhost):
    dmhost("new", "playthings", "--dmo", "Ana", "--ec", "Ben", "--id", "m")
    dmhost("play", "m", text="Ana: 2\nBen: 2\nAna: first\nAna: keep\nBen: keep\n")
    assert "40 actions" in capped("submit", "m", "Ana: " + "a1 a2; " * 41)
