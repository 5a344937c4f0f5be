"""Changes to files that can be taken back, so that an import which fails leaves nothing behind."""

from __future__ import annotations

from contextlib import suppress
from itertools import takewhile
from os.path import lexists
from pathlib import Path

from matches.files.text_files import write_atomically


class FileChanges:
    """A context manager. If its block raises, every file that it was told of is put back as it was."""

    def __init__(self) -> None:
        self._before: dict[Path, bytes | None] = {}
        self._new_folders: list[Path] = []

    def __enter__(self) -> FileChanges:
        return self

    def __exit__(self, failure: type[BaseException] | None, *details: object) -> None:
        if failure is None:
            return
        for path, content in self._before.items():
            with suppress(OSError):
                if content is None:
                    path.unlink()
                else:
                    write_atomically(path, content)
        for folder in sorted(self._new_folders, reverse=True):
            with suppress(OSError):
                folder.rmdir()

    def expect(self, path: Path) -> Path:
        """This file is about to be written or deleted."""
        if path not in self._before:
            self._before[path] = path.read_bytes() if path.is_file() else None
            self._new_folders += takewhile(lambda folder: not folder.exists(), path.parents)
        return path

    def add(self, path: Path, content: bytes) -> None:
        """Write a file, unless there is one."""
        if not lexists(path):
            self.write(path, content)

    def write(self, path: Path, content: bytes) -> None:
        write_atomically(self.expect(path), content)
