"""The system clipboard, where there is one."""

from __future__ import annotations

import sys
from pathlib import Path


class Clipboard:
    def __init__(self, outlives_process: bool = False) -> None:
        self.outlives_process = outlives_process
        self.missing = False

    def copy(self, content: str | Path) -> bool:
        """Copy some text or a picture. False if this machine has no clipboard to copy to."""
        try:
            import copykitten
        except ImportError:
            return False
        # On Linux a copy lasts only as long as the process that made it.
        detach = self.outlives_process and sys.platform == "linux"
        try:
            if detach:
                copykitten.clear()
            if isinstance(content, str):
                copykitten.copy(content, detach=detach)
            else:
                from PIL import Image

                with Image.open(content) as image:
                    pixels = image.convert("RGBA").tobytes()
                copykitten.copy_image(pixels, *image.size, detach=detach)
        except copykitten.CopykittenError:
            return False
        return True
