import pytest

from tests.host.chat.fake_discord import TOKEN, FakeDiscord
from tests.host.chat.hosting import Host, entries, is_settled, prepare


@pytest.fixture
def discord(monkeypatch):
    with FakeDiscord() as server:
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        yield server


@pytest.fixture
def start(discord, tmp_path):
    hosts = []

    def run(game=None, *lines, auto=True, settles=True, **options):
        if game:
            prepare(tmp_path / "archive", game, lines=lines, **options)
        hosts.append(Host(discord, tmp_path / "archive", *(["--auto"] if auto else [])))
        hosts[-1].hears("Connected to Discord")
        if auto and game and settles:
            discord.until(lambda: is_settled(hosts[-1].folder, len(entries(hosts[-1].folder))))
        return hosts[-1]

    yield run
    for host in hosts:
        host.kill()
        assert TOKEN not in repr((host.answers, host.news)) and "Traceback" not in "".join(host.news)
