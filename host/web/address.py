"""The desk's address, which is the same at each start so that its tabs and a stream's link go on working."""

from __future__ import annotations

import hmac
import secrets
import socket
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException

from host.web.guard import CHALLENGE, LOOPBACK, PROOF, proof_of
from host.web.kept import Kept
from matches.files.text_files import os_error_text
from rules.events import Refusal

PORTS = range(20_000, 32_000)
"""Systems give out higher ones for other programs' connections, so one of these is likelier to be free next time."""
ANSWER_SECONDS = 3


def address_of(token: str, port: int, match_id: str | None = None) -> str:
    return f"http://{LOOPBACK}:{port}/{token}/" + (f"#match/{match_id}" if match_id else "")


def listen(kept: Kept, wanted: int) -> socket.socket | None:
    """Listen on the wanted port, or else on the last one. None means that this archive's desk is already there."""
    if wanted:
        listening = _listen_on(wanted)
        if not (kept.port and kept.port != wanted and is_open(kept)):
            kept.keep_address(wanted)
        return listening
    if kept.port:
        with suppress(Refusal):
            return _listen_on(kept.port)
        if is_open(kept):
            return None
    listening = any_port()
    # An old tab may have told the token to whichever program has that port now.
    kept.keep_address(listening.getsockname()[1], with_new_token=True)
    return listening


def any_port() -> socket.socket:
    for _ in range(20):
        with suppress(Refusal):
            return _listen_on(secrets.choice(PORTS))
    return _listen_on(0)


def is_open(kept: Kept) -> bool:
    """Whether the program on the last port is this archive's desk. It is asked without being sent the token."""
    challenge = secrets.token_hex()
    with suppress(OSError, HTTPException), closing(HTTPConnection(LOOPBACK, kept.port, ANSWER_SECONDS)) as connection:
        connection.request("GET", "/", headers={CHALLENGE: challenge})
        with connection.getresponse() as response:
            given = response.headers.get(PROOF, "")
        return hmac.compare_digest(given.encode(), proof_of(kept.token, challenge).encode())
    return False


def _listen_on(port: int) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        advice = "Leave --port out, and a free one is used."
        raise Refusal("usage", f"Cannot use port {port}: {os_error_text(error)}. {advice}") from None
