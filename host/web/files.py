"""Files that the page sends, and files that it is given."""

from __future__ import annotations

import json
import os
import re
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory
from urllib.parse import quote

from aiohttp import web
from pydantic import Base64Bytes, BaseModel

from host.web.guard import largest_for
from rules.events import Refusal

_DEVICES = {"CON", "PRN", "AUX", "NUL", *(f"{port}{number}" for port in ("COM", "LPT") for number in range(10))}
"""Windows takes a file of such a name for a device."""


class Upload(BaseModel):
    name: str
    content: Base64Bytes

    def saved_in(self, folder: Path) -> Path:
        path = folder / _safe_name(self.name)
        path.write_bytes(self.content)
        return path


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """For uploads. A refusal names a file in it as the host knows it, without the folder."""
    with TemporaryDirectory() as folder:
        try:
            yield Path(folder)
        except Refusal as refusal:
            raise Refusal(refusal.kind, refusal.message.replace(f"{folder}{os.sep}", "")) from None


@asynccontextmanager
async def received_file(request: web.Request) -> AsyncIterator[Path]:
    """The request's body as a file, with the name that its query gives."""
    with scratch_folder() as folder:
        path, largest = folder / _safe_name(request.query.get("name", "")), largest_for(request)
        with path.open("wb") as file:
            async for part in request.content.iter_chunked(2**20):
                if file.tell() + len(part) > largest:
                    raise web.HTTPRequestEntityTooLarge(largest, file.tell() + len(part))
                file.write(part)
        yield path


def _safe_name(name: str) -> str:
    """It keeps whatever a person's name may hold, since a face is given to whoever its file is named after."""
    safe = re.sub(r'[\x00-\x1f<>:"/\\|?*]', "_", name)[-60:].strip(". ")
    return f"_{safe}" if not safe or PureWindowsPath(safe).stem.upper() in _DEVICES else safe


def download(name: str, content: bytes, notes: Sequence[str] = ()) -> web.Response:
    """The answer that `download` in the page's files.js saves. `notes` are for the host to read."""
    safe = re.sub(r"[^\w.-]+", "-", name)
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(safe)}", "X-Notes": json.dumps(notes)}
    return web.Response(body=content, headers=headers)
