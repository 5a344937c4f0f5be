"""What a command loads before it answers."""

from tests.support import spawn


def test_submit_loads_nothing_that_only_other_commands_need(dmhost, monkeypatch):
    dmhost("new", "square-up", "--dmo", "Ana", "--ec", "Ben", "--id", "m")
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    done = spawn("submit", "m", "Ana: first")
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert done.stdout.startswith("OK") and "PIL.Image" in loaded
    assert not loaded & {"rich", "ruamel.yaml", "sqlite_utils", "prompt_toolkit", "aiohttp", "discord", "jinja2"}
    assert "rules.games.squava" not in loaded
