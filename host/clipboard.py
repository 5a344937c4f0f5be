"""The system clipboard, where there is one."""

from __future__ import annotations

import sys
from pathlib import Path


class Clipboard:
    def __init__(self) -> None:
        self.outlives_process = False
        self.missing = False

    def copy(self, content: str | Path) -> bool:
        """Copy some text or a picture. False if this machine has no clipboard to copy to."""
        try:
            import copykitten
        except ImportError:
            return False
        try:
            if self.outlives_process and sys.platform == "linux":
                copykitten.clear()
                return _copied_by_a_helper(content)
            _put(content, detach=False)
        except copykitten.CopykittenError:
            return False
        return True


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
    from subprocess import DEVNULL, run

    kind = "text" if isinstance(content, str) else "picture"
    given = str(content).encode(errors="surrogateescape")
    done = run([sys.executable, "-P", __file__, kind], input=given, stdout=DEVNULL, stderr=DEVNULL)
    return done.returncode == 0


if __name__ == "__main__":
    given = sys.stdin.buffer.read().decode(errors="surrogateescape")
    _put(given if sys.argv[1] == "text" else Path(given), detach=True)
