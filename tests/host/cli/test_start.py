"""What a command loads before it answers."""

import subprocess
import sys

from tests.support import ROOT, spawn


def test_submit_loads_nothing_that_only_other_commands_need(dmhost, monkeypatch):
    dmhost("new", "square-up", "--dmo", "Ana", "--ec", "Ben", "--id", "m")
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    done = spawn("submit", "m", "Ana: first")
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert done.stdout.startswith("OK") and "PIL.Image" in loaded
    assert not loaded & {"typer", "rich", "ruamel.yaml", "sqlite_utils", "importlib.metadata"}


def test_pydantic_still_finds_the_rest_of_its_plugin_loader():
    code = (
        "from host.__main__ import _give_pydantic_no_plugins; _give_pydantic_no_plugins();"
        "from pydantic.plugin._loader import PYDANTIC_ENTRY_POINT_GROUP as group; print(group)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).strip() == "pydantic"
