"""The GIF export: the match, then its result and rulings, small enough for a chat message."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

from PIL import Image

from host.exports.account import Account
from host.exports.job import Job
from matches.files.text_files import atomic_file
from render.layout import picture
from render.output import animation
from rules.events import Refusal
from rules.scene import Sheet
from rules.seats import named

LARGEST = 10 * 1000 * 1000
"""Within Discord's limit for a file."""
TURN_MS, CARD_MS = 1200, 5000
RULINGS_A_CARD = 9


def write(job: Job, path: Path) -> list[Path]:
    files = []
    for account in job.accounts():
        if account.timeline.text_only or not job.draws:
            if job.is_single or not job.draws:
                raise Refusal("usage", f"A GIF is pictures, and there are none of {account.id}.")
            continue
        files.append(job.file_for(account.id, path, "gif"))
        with atomic_file(files[-1]) as file:
            every = 1
            while not _fits(animation.gif(_frames(job, account, every)), file):
                every *= 2
        if every > 1:
            job.warnings.append(f"To stay under {LARGEST // 10**6} MB, {files[-1].name} has one turn in {every}.")
    return files


def _fits(parts: Iterable[bytes], file: BinaryIO) -> bool:
    """Write the file from its start, and give up as soon as it is too large."""
    file.seek(0)
    file.truncate()
    for part in parts:
        file.write(part)
        if file.tell() > LARGEST:
            return False
    return True


def _frames(job: Job, account: Account, every: int) -> Iterator[tuple[Image.Image, int]]:
    """One picture in `every`, then the last, then cards with the result and the rulings."""
    frames = (frame for _, frame in job.illustrated(account) if frame)
    last, look = next(frames), job.look(account)
    for number, frame in enumerate(frames):
        if number % every == 0:
            yield picture.paint(last, look), TURN_MS
        last = frame
    yield picture.paint(last, look), CARD_MS
    rulings = account.ruling_lines()
    for start in range(0, len(rulings) or 1, RULINGS_A_CARD):
        notes = (account.about, account.result, *rulings[start : start + RULINGS_A_CARD])
        yield picture.paint_sheet(Sheet(account.heading, notes=notes), named(last.band, account.names), look), CARD_MS
