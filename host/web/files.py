"""Files that the page sends, and files that it is given."""

from __future__ import annotations

import re
from pathlib import Path
from urllib.parse import quote

from aiohttp import web
from pydantic import Base64Bytes, BaseModel


class Upload(BaseModel):
    name: str
    content: Base64Bytes

    def saved_in(self, folder: Path) -> Path:
        path = folder / (re.sub(r"[^\w .()-]", "_", self.name)[-60:].strip(". ") or "upload")
        path.write_bytes(self.content)
        return path


def download(name: str, content: bytes) -> web.Response:
    """The answer that `download` in the page's files.js saves."""
    safe = re.sub(r"[^\w.-]+", "-", name)
    return web.Response(body=content, headers={"Content-Disposition": f"attachment; filename*=UTF-8''{quote(safe)}"})
