"""The HTML export: one file that works offline, and asks the network for nothing."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Iterator
from hashlib import sha256
from importlib.resources import files
from pathlib import Path
from typing import Any

from jinja2 import Environment, StrictUndefined

from host.exports import results
from host.exports.account import Account
from host.exports.job import Job
from matches.textfiles import whole_file
from render import picture


def write(job: Job, path: Path) -> list[Path]:
    path = job.one_file(path, "html")
    template, style, script = (_asset(f"page.{kind}") for kind in ("html", "css", "js"))
    found, first = job.standings(), job.rows[0]
    page = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    parts = page.from_string(template).generate(
        title=f"{first['dmo']} against {first['ec']}" if job.is_single else job.title,
        has_index=not job.is_single,
        matches=None if job.is_single else job.index(),
        tables={"Players": results.player_table(found), "Games": results.game_table(found)},
        accounts=job.accounts(),
        steps=lambda account: _steps(job, account),
        style=style,
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )
    with whole_file(path) as file:
        file.writelines(part.encode() for part in parts)
    return [path]


def _asset(name: str) -> str:
    return (files("host.exports") / name).read_text(encoding="utf-8")


def _steps(job: Job, account: Account) -> Iterator[dict[str, Any]]:
    look = job.look(account)
    for turn, frame in job.illustrated(account):
        step: dict[str, Any] = {"turn": turn, "picture": None}
        if frame:
            image = picture.paint(frame, look)
            step |= {"picture": b64encode(picture.png(image)).decode(), "board": image.info.get("board")}
        yield step
