"""The pictures that the page is showing, each painted once and fetched by a key."""

from __future__ import annotations

from collections import OrderedDict
from hashlib import sha256
from threading import Lock
from typing import Any

from render.canvas.click_areas import click_areas_on
from render.layout import picture
from render.output import png_file
from render.theme.look import Look
from rules.events import Refusal
from rules.frame import Frame
from rules.scene import Sheet
from rules.seats import named

MOST_KEPT = 96


class PictureCache:
    def __init__(self) -> None:
        self._kept: OrderedDict[tuple[Frame | Sheet, Look], tuple[dict[str, Any], bytes]] = OrderedDict()
        self._lock = Lock()

    def show(self, shown: Frame | Sheet, look: Look) -> dict[str, Any]:
        """Its address and size, what it shows in words, and where it can be clicked."""
        with self._lock:
            if (key := (shown, look)) not in self._kept:
                self._kept[key] = _painted(shown, look)
                if len(self._kept) > MOST_KEPT:
                    self._kept.popitem(last=False)
            self._kept.move_to_end(key)
            return self._kept[key][0]

    def png(self, key: str) -> bytes:
        with self._lock:
            found = next((png for data, png in self._kept.values() if data["url"] == f"picture/{key}"), None)
        if found is None:
            raise Refusal("stale", "That picture is no longer kept. Reload the page.")
        return found


def _painted(shown: Frame | Sheet, look: Look) -> tuple[dict[str, Any], bytes]:
    if isinstance(shown, Frame):
        image, words = picture.paint(shown, look), named(f"{shown.scene.label}. {shown.scene.caption}", shown.names)
    else:
        image, words = picture.paint_sheet(shown, look=look), shown.title
    png, spots = png_file.png(image), [spot._asdict() for spot in click_areas_on(image)]
    return {"url": f"picture/{sha256(png).hexdigest()[:24]}", "size": image.size, "alt": words, "spots": spots}, png
