"""The adjudication cases of the specification, where it stands beside the project, played through the command."""

import runpy
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from rules import catalogue
from tests.support import ROOT

RUNNER = ROOT.parent / "shared/run-cases"


@pytest.mark.skipif(not RUNNER.exists(), reason="needs the cases and their runner, in ../shared")
@pytest.mark.parametrize("file", sorted(RUNNER.parent.glob("cases/*.yaml")), ids=lambda file: file.stem)
def test_every_case_comes_out_as_written(dmhost, tmp_path, file):
    """The runner judges the answers. Left to itself, it would also start two processes for each case."""
    runner = runpy.run_path(str(RUNNER))
    cases = [case for case in runner["load"]([file]) if case["game"] in catalogue.shipped_ids()]
    if not cases:
        pytest.skip("its games are not shipped")
    writer = YAML(typ="safe")
    writer.width = 100_000

    def play(case):
        where = ("--archive", tmp_path / str(cases.index(case)), "--json")
        writer.dump(case.get("setup") or {}, Path("setup.yaml"))
        players = ("--dmo", "Ana", "--ec", "Ben")
        dmhost("new", case["game"], *players, "--id", "case", "--seed", "case", "--setup", "setup.yaml", *where)
        lines = "".join(f"{step['line']}\n" for step in runner["steps_of"](case))
        return dmhost("play", "case", "--no-images", *where, text=lines).answers

    assert [f"{case['name']}: {fault}" for case in cases if (fault := runner["fault"](case, play))] == []
