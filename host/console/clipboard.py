"""The system clipboard, where there is one."""

from __future__ import annotations

import os
import sys
import time
from pathlib import Path
from subprocess import DEVNULL, run

PAUSES = (0.02, 0.05, 0.1, 0.2, 0.4)
"""Seconds between tries. Clipboard managers and remote desktops hold the clipboard for a moment after each copy."""


class ClipboardBusy(Exception):
    """There is a clipboard, but it still holds what it held before."""


class Clipboard:
    def __init__(self, outlives_process: bool = True) -> None:
        self.outlives_process = outlives_process
        self.missing = False

    def copy(self, content: str | Path) -> bool:
        """Copy some text or a picture. False if this machine has no clipboard to copy to."""
        try:
            import copykitten
        except ImportError:
            return False
        for pause in (*PAUSES, None):
            try:
                if not (self.outlives_process and sys.platform == "linux"):
                    _put(content, detach=False)
                    return True
                copykitten.clear()
                if _copied_by_a_helper(content):
                    return True
            except copykitten.CopykittenError as error:
                if _has_no_screen(error):
                    return False
            if pause:
                time.sleep(pause)
        raise ClipboardBusy


def _has_no_screen(error: Exception) -> bool:
    """Windows and macOS always have a clipboard. Elsewhere it belongs to the screen."""
    if sys.platform in ("win32", "darwin"):
        return False
    return not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")) or "never initialized" in str(error)


def _put(content: str | Path, detach: bool) -> None:
    import copykitten

    if isinstance(content, str):
        copykitten.copy(content, detach=detach)
        return
    from PIL import Image

    with Image.open(content) as image:
        pixels = image.convert("RGBA").tobytes()
    copykitten.copy_image(pixels, *image.size, detach=detach)


def _copied_by_a_helper(content: str | Path) -> bool:
    """On Linux a copy lasts only as long as its process, and one that has used the clipboard cannot fork a keeper."""
    kind = "text" if isinstance(content, str) else "picture"
    given = str(content).encode(errors="surrogateescape")
    done = run([sys.executable, "-P", __file__, kind], input=given, stdout=DEVNULL, stderr=DEVNULL)
    return done.returncode == 0


if __name__ == "__main__":
    given = sys.stdin.buffer.read().decode(errors="surrogateescape")
    _put(given if sys.argv[1] == "text" else Path(given), detach=True)
