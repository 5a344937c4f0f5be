import pytest

from tests.host.chat.fake_discord import FakeDiscord
from tests.host.clock.hosting import FakeTime, SlowHost


@pytest.fixture
def time(monkeypatch):
    """The true time, which is the chat's. It stands still until a test moves it."""
    fake = FakeTime()
    monkeypatch.setattr("time.time", fake)
    return fake


@pytest.fixture
def discord(monkeypatch, time):
    with FakeDiscord() as server:
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        monkeypatch.setattr("host.chat.bot.TICK_SECONDS", 0.02)
        # The library waits for up to two seconds before it reconnects.
        monkeypatch.setattr("discord.backoff.ExponentialBackoff.delay", lambda self: 0)
        monkeypatch.setattr("host.chat.poster.RETRY_SECONDS", (0.02,))
        yield server


@pytest.fixture
def hosted(discord, time, tmp_path):
    """Start a match with some lines, and then the bot."""
    hosts = []

    def start(game, *lines, fast_by=0, auto=True, **setup):
        hosts.append(host := SlowHost(discord, tmp_path / "archive", lambda: time() + fast_by))
        host.begin(game, setup, lines)
        return host.open(auto)

    yield start
    for host in hosts:
        host.close()
