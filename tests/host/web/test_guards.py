"""Who may reach the desk, and with what."""

import base64
import socket

from host.web import address
from host.web.guard import LARGEST_REQUEST
from tests.host.web.desks import first_word_from

LINE = {"text": "first", "seat": "dmo"}


def test_every_request_needs_the_token_and_must_come_from_this_page(new_session, desk):
    session, wrong = new_session("squava"), desk.path[:-2] + "é/".encode().hex() + "/"
    for path in (
        "/",
        "/main.js",
        wrong,
        f"{wrong}archive",
        f"{wrong}match/m/details",
        "/%00%ff/archive",
        "/favicon.ico",
    ):
        assert desk.request(path).status == 403, path
    assert desk.request(f"{wrong}match/m/line", LINE).status == 403
    for headers in (
        {"Host": "other.example"},
        {"Host": "127.0.0.1:1"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ):
        assert desk.request("match/m/line", LINE, **headers).status == 403, headers
    assert first_word_from(desk, f"{desk.path}match/m/watch", Origin="http://other.example") == 403
    assert session.catch_up() == []

    assert desk.request("match/m/line", LINE, Origin=f"http://127.0.0.1:{desk.port}").status == 200
    assert len(session.catch_up()) == 1
    for response in (desk.request(""), desk.request("/"), desk.request("archive")):
        policy = response.headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy and "unsafe" not in policy
    for path in (
        "../server.py",
        "..%2fserver.py",
        "match/..%2f..%2fm/details",
        "game/os.path/example",
        "match/no/details",
    ):
        assert desk.request(path).status in (400, 403, 404), path


def test_it_listens_on_loopback_alone_and_says_when_its_port_is_taken(dmhost):
    with address.any_port() as taken:
        assert taken.family == socket.AF_INET and taken.getsockname()[0] == "127.0.0.1"
        assert "Cannot use port" in dmhost("desk", "--port", taken.getsockname()[1], "--no-browser", status=1).err
    assert "nothing" in dmhost("desk", "nothing", "--no-browser", status=1).err


def test_the_streams_address_shows_only_what_the_room_was_given(new_session, desk):
    session = new_session("line-control", "Ana: placer", draws=True)
    new_session("squava", match_id="n")
    stream = first_word_from(desk, f"{desk.path}match/m/watch")["stream"]
    key = stream.split("/")[-2]
    assert desk.path.strip("/") not in stream and desk.request(f"{stream}picture").status == 404
    session.answer("/posted")
    posted = desk.request(f"{stream}picture").content
    assert posted == session.outbox.path(session.outbox.state.last_public_picture()).read_bytes()
    for line in ("Ana: a1 b2 c3", "Ben: d4", "/skip all", "Ana: placer", "/post board for Ana", "/copy"):
        session.answer(line)
    assert desk.request(f"{stream}picture").content == posted
    assert set(first_word_from(desk, f"{stream}watch")) == {"clock", "picture", "fault"}
    others = [
        f"/{key}/",
        f"/{key}/archive",
        f"/stream/n/{key}/picture",
        f"{stream}main.js",
        f"{stream}../../../archive",
    ]
    assert {desk.request(path).status for path in others} <= {403, 404}


def test_too_much_or_nonsense_is_refused_in_words(new_session, desk):
    new_session("squava")
    # Only the headers are sent, so an answer shows that the body was not waited for.
    huge = desk.request("game/squava/preview", b"", Content_Length=str(LARGEST_REQUEST + 1))
    assert huge.status == 413 and b"too large" in huge.content
    upload = {"name": "../../big.yaml", "content": base64.b64encode(b"#" * 300_000).decode()}
    assert (
        "larger than the limit of 256 KiB" in desk.ask("game/squava/preview", {"files": {"": upload}})["faults"][""][0]
    )
    for body in (b"{", b"[]", b'{"text": 3}', b'{"text": "a", "seat": "host"}', b"\xff"):
        assert "cannot read that request" in desk.ask("match/m/line", body)["error"]


def test_a_line_that_is_sent_twice_makes_one_entry(new_session, desk):
    session = new_session("squava", "Ana: first", "Ana: a1")
    undo = {"text": "/undo", "seen": 2}
    assert [desk.ask("match/m/line", undo)["entry"] for _ in range(2)] == [3, None]
    session.catch_up()
    assert len(session.timeline.entries) == 4


def test_an_offer_from_a_page_that_is_behind_is_not_taken(new_session, desk):
    session = new_session("square-up", "Ana: first")
    session.answer("Ana: a1 no wait b2")
    shown = first_word_from(desk, f"{desk.path}match/m/watch")
    # The same line is still on offer, but from a message that this page has not shown.
    session.answer("Ana: c3 no wait b2")
    assert first_word_from(desk, f"{desk.path}match/m/watch")["offer"] == shown["offer"]

    taken = {"text": shown["offer"]["line"], "seen": shown["entry"]}
    assert desk.ask("match/m/offer", taken)["entry"] is None and session.catch_up() == []
    assert desk.ask("match/m/offer", taken | {"seen": shown["entry"] + 1})["entry"] == shown["entry"] + 2


def test_the_board_is_the_rooms_unless_another_view_is_asked_for(new_session, desk):
    for match_id, piece in (("m", "Spy"), ("n", "Mole")):
        new_session("freeform", f"/put a1 Ana {piece} hidden", setup={"board": "3x3"}, match_id=match_id)

    def look_alike(query):
        one, other = (first_word_from(desk, f"{desk.path}match/{key}/watch{query}")["picture"] for key in "mn")
        return one == other

    assert all(map(look_alike, ["", "?view=public", "?view=ec", "?view=nonsense"]))
    assert not any(map(look_alike, ["?view=dmo", "?view=host"]))
