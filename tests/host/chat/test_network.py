"""The bot and webhooks reach Discord in the same way: through this computer's proxy, trusting its certificates."""

import select
import socket
import ssl
import threading
from contextlib import suppress
from socketserver import StreamRequestHandler, ThreadingTCPServer

import pytest

from tests.host.chat.fake_discord import ROOM, FakeDiscord
from tests.host.chat.hosting import PLACES, prepare

trustme = pytest.importorskip("trustme", reason="only Linux's certificate store can be replaced for one process")


@pytest.fixture
def secure_discord(monkeypatch, tmp_path):
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    with FakeDiscord(tls) as discord:
        for name, value in discord.environment.items():
            monkeypatch.setenv(name, value)
        prepare(tmp_path / "archive", "square-up", PLACES)
        yield discord


@pytest.fixture
def trusted(monkeypatch, tmp_path):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))


class Tunnel(StreamRequestHandler):
    """A proxy that leads only to the stand-in."""

    def handle(self):
        self.server.asked.append(b"".join(iter(self.rfile.readline, b"\r\n")).decode())
        with socket.create_connection(("127.0.0.1", self.server.target)) as onward, suppress(ConnectionError):
            self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
            peers = {self.connection: onward, onward: self.connection}
            while data := (ready := select.select(list(peers), [], [])[0][0]).recv(2**16):
                peers[ready].sendall(data)


def test_an_untrusted_certificate_is_named_as_the_cause(secure_discord, dmhost):
    assert "certificate" in dmhost("discord", "m", "--json", status=1).json["faults"][0]
    dmhost("channel", "m", "public", secure_discord.webhook(ROOM))
    refusal = dmhost("submit", "m", "/send", "--json", status=1).json["error"]["message"]
    assert "certificate" in refusal and "look in the channel" not in refusal


def test_the_bot_its_gateway_and_webhooks_use_the_systems_store_and_proxy(secure_discord, trusted, dmhost, monkeypatch):
    with ThreadingTCPServer(("127.0.0.1", 0), Tunnel) as proxy:
        proxy.asked, proxy.target, proxy.daemon_threads = [], secure_discord.port, True
        threading.Thread(target=proxy.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("https_proxy", f"http://ana:secret@127.0.0.1:{proxy.server_address[1]}")
        monkeypatch.setenv("no_proxy", "")
        try:
            dmhost("discord", "m")
            assert proxy.asked == []
            monkeypatch.setattr("host.chat.network.THIS_COMPUTER", ())
            dmhost("discord", "m")
            assert len(proxy.asked) >= 2 and all("Proxy-Authorization: Basic" in each for each in proxy.asked)
            proxy.asked.clear()
            dmhost("channel", "m", "public", secure_discord.webhook(ROOM)), dmhost("submit", "m", "/send")
            assert proxy.asked and secure_discord.posts(ROOM)
        finally:
            proxy.shutdown()
