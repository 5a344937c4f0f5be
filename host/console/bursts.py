"""Telling a paste from typing, in a terminal that does not mark its pastes: its keys all come at once."""

from __future__ import annotations

import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from itertools import groupby

from prompt_toolkit.input import Input
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from matches.record.names import with_whole_emoji

LULL = 0.02
"""Seconds of quiet that end a burst. No fingers are so quick."""
_AS_TEXT: dict[Keys | str, str] = {Keys.ControlM: "\r", Keys.ControlJ: "\n", Keys.ControlI: "\t"}
_SEVERAL_LINES = re.compile(r"\S\s*[\r\n]\s*\S")


class BurstsAsPastes(Input):
    def __init__(self, source: Input) -> None:
        self.source, self._last_read = source, 0.0

    def read_keys(self) -> list[KeyPress]:
        keys = self.source.read_keys()
        is_burst = sum(map(_is_text, keys)) > 1 or time.monotonic() - self._last_read < LULL
        while keys and is_burst:
            time.sleep(LULL)
            keys += (more := self.source.read_keys())
            is_burst = bool(more)
        self._last_read = time.monotonic()
        return [key for is_text, run in groupby(keys, _is_text) for key in (_as_meant(list(run)) if is_text else run)]

    def flush_keys(self) -> list[KeyPress]:
        return self.source.flush_keys()

    def fileno(self) -> int:
        return self.source.fileno()

    def typeahead_hash(self) -> str:
        return self.source.typeahead_hash()

    @property
    def closed(self) -> bool:
        return self.source.closed

    def raw_mode(self) -> AbstractContextManager[None]:
        return self.source.raw_mode()

    def cooked_mode(self) -> AbstractContextManager[None]:
        return self.source.cooked_mode()

    def attach(self, input_ready_callback: Callable[[], None]) -> AbstractContextManager[None]:
        return self.source.attach(input_ready_callback)

    def detach(self) -> AbstractContextManager[None]:
        return self.source.detach()


def _is_text(press: KeyPress) -> bool:
    return press.key in _AS_TEXT or not isinstance(press.key, Keys)


def _as_meant(run: list[KeyPress]) -> Iterator[KeyPress]:
    text = with_whole_emoji("".join(_AS_TEXT.get(press.key, press.key) for press in run))
    if _SEVERAL_LINES.search(text):
        yield KeyPress(Keys.BracketedPaste, text.strip())
        return
    # Only on Windows are pastes often unmarked. There, a command that came at once waits for the host's own Enter.
    if sys.platform == "win32" and text.lstrip().startswith("/"):
        text = text.strip("\r\n")
    keys = {letter: key for key, letter in _AS_TEXT.items()}
    yield from (KeyPress(keys.get(letter, letter), letter) for letter in text)
