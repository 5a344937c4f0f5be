"""What every request passes through. Any other program or web page on this computer can reach the port."""

from __future__ import annotations

import hmac
from collections.abc import Callable
from typing import TypeVar

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware
from pydantic import BaseModel, ValidationError

from host.errors import as_refusal
from host.web.kept import Kept
from host.web.wording import for_page
from matches.files.text_files import size_text
from rules.events import Refusal

Model = TypeVar("Model", bound=BaseModel)

LARGEST_REQUEST = 8 * 1024 * 1024
LOOPBACK = "127.0.0.1"
CHALLENGE, PROOF = "X-Desk-Challenge", "X-Desk-Proof"
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; "
    "connect-src 'self'; frame-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_LARGEST_FOR: dict[Handler, int] = {}


def stream_key(token: str, match_id: str) -> str:
    """It opens one match's stream view, and tells nothing of the token."""
    return hmac.new(token.encode(), match_id.encode(errors="replace"), "sha256").hexdigest()[:32]


def proof_of(token: str, challenge: str) -> str:
    """It shows that a desk has the token. It is no stream's key, since no match's id holds a space."""
    return stream_key(token, f"proof {challenge}")


def takes_up_to(size: int) -> Callable[[Handler], Handler]:
    """For a handler that is sent one file, which may be larger than any other request."""

    def marked(handler: Handler) -> Handler:
        _LARGEST_FOR[handler] = size
        return handler

    return marked


def largest_for(request: web.Request) -> int:
    return _LARGEST_FOR.get(request.match_info.handler, LARGEST_REQUEST)


def _has_key(request: web.Request, token: str) -> bool:
    found = request.match_info
    given, wanted = (
        (found["key"], stream_key(token, found["match"])) if "key" in found else (found.get("token", ""), token)
    )
    return hmac.compare_digest(given.encode(errors="replace"), wanted.encode())


def guard(kept: Kept) -> Middleware:
    @web.middleware
    async def guarded(request: web.Request, handler: Handler) -> web.StreamResponse:
        if not (_is_from_here(request) and _has_key(request, kept.token)):
            proof = {PROOF: proof_of(kept.token, request.headers[CHALLENGE])} if CHALLENGE in request.headers else {}
            raise web.HTTPForbidden(text="Start dmhost, and use the page that it opens.", headers=proof)
        largest = largest_for(request)
        try:
            if (request.content_length or 0) > largest:
                raise web.HTTPRequestEntityTooLarge(largest, request.content_length or 0)
            return await handler(request)
        except web.HTTPRequestEntityTooLarge:
            return _refused(Refusal("usage", f"That is too large: the desk takes at most {size_text(largest)}."), 413)
        except web.HTTPException:
            raise
        except Exception as error:
            return _refused(as_refusal(error), 400)

    return guarded


def _is_from_here(request: web.Request) -> bool:
    """A foreign Host is a name that was pointed at this computer; a foreign Origin is another site's page."""
    port = request.transport.get_extra_info("sockname")[1] if request.transport else 0
    host = request.headers.get("Host", "")
    is_ours = host.lower() in (f"{name}{f':{port}' if port != 80 else ''}" for name in (LOOPBACK, "localhost"))
    return is_ours and request.headers.get("Origin", f"http://{host}") == f"http://{host}"


def _refused(refusal: Refusal, status: int) -> web.Response:
    return web.json_response({"error": for_page(refusal.message)}, status=status)


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    for name, value in HEADERS.items():
        response.headers.setdefault(name, value)


async def body_of(request: web.Request, model: type[Model]) -> Model:
    try:
        return model.model_validate_json(await request.read())
    except ValidationError as error:
        first = error.errors()[0]
        raise Refusal("usage", f"The desk cannot read that request ({first['msg']}). Reload the page.") from None
