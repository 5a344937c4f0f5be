from pathlib import Path
from textwrap import dedent

import pytest


@pytest.fixture
def start(dmhost):
    """Save a script, and start the match `m` of it."""

    def started(text, *options, name="mine.game"):
        Path(name).write_text(dedent(text).lstrip("\n"), encoding="utf-8")
        return dmhost("new", name, "--dmo", "Ana", "--ec", "Ben", "--id", "m", "--json", *options).json

    return started


@pytest.fixture
def play(dmhost):
    return lambda *lines: dmhost("play", "m", "--json", text="\n".join(lines) + "\n").answers
