import json
import threading
from email import message_from_bytes
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

TOKEN = "s3cr3t-t0ken"


class Discord(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        form = message_from_bytes(f"Content-Type: {self.headers['Content-Type']}\r\n\r\n".encode() + body)
        parts = {
            p.get_param("name", header="content-disposition"): p.get_payload(decode=True) for p in form.get_payload()
        }
        channel = self.path.split("/")[1]
        status, reply = (self.server.replies.get(channel) or [(200, {})]).pop(0)
        if status == 200:
            self.server.posts.append((channel, json.loads(parts.pop("payload_json")), parts, self.path, self.headers))
        if status:
            self.send_response(status)
            self.send_header("Retry-After", "77")
            self.end_headers()
            self.wfile.write(json.dumps(reply).encode())

    def do_GET(self):
        name = self.path.split("/")[1]
        self.send_response(500 if name == "silent" else 200)
        self.end_headers()
        self.wfile.write(json.dumps({} if name == "silent" else {"channel_id": name.partition("-")[0]}).encode())

    def log_message(self, *arguments):
        pass


@pytest.fixture
def discord():
    with HTTPServer(("127.0.0.1", 0), Discord) as server:
        server.posts, server.replies = [], {}
        server.url = lambda channel: f"http://127.0.0.1:{server.server_port}/{channel}/{TOKEN}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def send(dmhost, discord):
    """A match with a public post and its picture waiting, then a public post and one for Ana."""
    dmhost("new", "line-control", "--dmo", "Ana", "--ec", "Ben", "--id", "m", "--chat", "discord")
    dmhost("play", "m", text="/skip all\nAna: placer\nAna: a1 b2 c3\n")
    dmhost("channel", "m", "public", discord.url("room"))

    def run():
        result = dmhost("submit", "m", "/send", "--json", status=None)
        assert TOKEN not in result.out + result.err and result.json["entry"] == 2
        return result.json

    return run


def test_each_item_reaches_its_own_channel_once(send, dmhost, discord):
    dmhost("channel", "m", "Ana", discord.url("ana"), "--hidden")
    assert discord.posts == []
    assert send()["ok"] and send()["host"] == "Nothing is waiting to be posted."
    assert [(channel, list(files)) for channel, _, files, *_ in discord.posts] == [
        ("room", ["files[0]"]),
        ("room", []),
        ("ana", []),
    ]
    _, payload, files, path, headers = discord.posts[0]
    assert payload["allowed_mentions"] == {"parse": []} and files["files[0]"].startswith(b"\x89PNG")
    assert path.endswith("?wait=true") and headers["User-Agent"].startswith("DiscordBot (")
    assert "Time is up <t:" in discord.posts[1][1]["content"]
    assert "left" in dmhost("submit", "m", "/clock", "--json").json["host"]


def test_a_private_item_never_falls_back_to_the_room(send, discord):
    message = send()["error"]["message"]
    assert "Posted: ROOM text, ROOM picture and ROOM text. Not posted: ONLY Ana text, as no channel is set" in message
    assert not any("B2" in payload["content"] for _, payload, *_ in discord.posts)


def test_a_failure_holds_that_channels_items_in_order_for_the_next_try(send, dmhost, discord):
    dmhost("channel", "m", "Ana", discord.url("ana"), "--hidden")
    discord.replies["room"] = [(500, {})]
    assert "Posted: ONLY Ana text. Not posted: ROOM text, ROOM picture and ROOM text" in send()["error"]["message"]
    assert send()["ok"]
    assert [channel for channel, *_ in discord.posts] == ["ana", "room", "room"]


def test_a_short_rate_limit_is_waited_out_and_a_long_one_is_not(send, discord):
    discord.replies["room"] = [(429, {"retry_after": 0.01}), (200, {}), (429, {"retry_after": 600})]
    assert "a pause of 600 seconds" in send()["error"]["message"]
    assert len(discord.posts) == 1


def test_a_webhook_that_is_gone_is_forgotten(send, dmhost, discord):
    discord.replies["room"] = [(404, {"code": 10015})]
    assert "webhook is gone" in send()["error"]["message"]
    assert dmhost("channel", "m", "--json").json["channels"]["public"] is False


def test_another_404_keeps_the_webhook_and_passes_on_discords_own_words(send, dmhost, discord):
    discord.replies["room"] = [(404, {"code": 10003, "message": "Unknown Channel"}), (502, {})]
    assert "404 (Unknown Channel)" in send()["error"]["message"]
    assert "look in the channel" in send()["error"]["message"]


def test_the_address_gets_its_version_and_the_header_says_how_long_to_wait(send, dmhost, discord):
    dmhost("channel", "m", "public", discord.url("room/api/webhooks/1"))
    discord.replies["room"] = [(429, {})]
    assert "a pause of 77 seconds" in send()["error"]["message"]
    send()
    assert "/api/v10/webhooks/1/" in discord.posts[0][3]


def test_the_spectators_webhook_is_used_only_once_the_host_has_vouched_for_it(send, dmhost, discord):
    dmhost("channel", "m", "spectator", discord.url("gallery")), dmhost("submit", "m", "/skip all")
    dmhost("submit", "m", "Ana: a1 b2 c4")
    assert "--hidden" in dmhost("submit", "m", "/send", status=1).out
    dmhost("channel", "m", "spectator", "--hidden"), dmhost("submit", "m", "/send", status=1)
    assert ["C4" in payload["content"] for channel, payload, *_ in discord.posts if channel == "gallery"] == [True]


def test_a_dropped_connection_may_have_posted(send, discord):
    discord.replies["room"] = [(0, {})]
    assert "look in the channel" in send()["error"]["message"]


def test_one_webhook_cannot_serve_two_audiences(send, dmhost, discord):
    assert "another audience" in dmhost("channel", "m", "Ben", discord.url("room") + "/", status=1).err


@pytest.mark.parametrize("query", ["", "?thread_id=5"])
def test_a_second_webhook_of_the_room_is_no_private_channel(send, dmhost, discord, query):
    refused = dmhost("channel", "m", "Ben", discord.url("room-2") + query, status=1).err
    assert "Ben and the room would share one channel" in refused


def test_a_webhook_whose_channel_cannot_be_learned_takes_a_secret_only_on_the_hosts_word(send, dmhost, discord):
    assert "which channel the webhook of Ana" in dmhost("channel", "m", "Ana", discord.url("silent")).err
    assert "--hidden" in send()["error"]["message"] and "silent" not in [channel for channel, *_ in discord.posts]
    dmhost("channel", "m", "Ana", "--hidden")
    assert send()["ok"] and discord.posts[-1][0] == "silent"


@pytest.mark.parametrize(
    "url", [f"https://example.invalid/api/webhooks/1/{TOKEN}", f"http://127.0.0.1@example.invalid/{TOKEN}"]
)
def test_only_a_webhook_is_taken_and_it_is_never_quoted(send, dmhost, url):
    assert TOKEN not in dmhost("channel", "m", "public", url, status=1).err
    for arguments in (["m", url], [url], ["m", url, "public"], ["m", "public", "Ana", url]):
        assert TOKEN not in dmhost("channel", *arguments, status=1).err


def test_the_token_stays_out_of_the_record_and_the_database(send):
    send()
    holders = [
        path.name for path in Path("archive").rglob("*") if path.is_file() and TOKEN.encode() in path.read_bytes()
    ]
    assert holders == ["channels.json"]
