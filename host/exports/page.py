"""The HTML export: one file that works offline, and asks the network for nothing."""

from __future__ import annotations

import re
from base64 import b64encode
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from hashlib import sha256
from importlib.resources import files
from itertools import tee
from pathlib import Path
from typing import Any

from jinja2 import Environment, StrictUndefined, Template

from host.exports import results
from host.exports.account import Account
from host.exports.job import Job
from host.exports.links import keys_for
from host.exports.painters import Painters
from host.posts.pictures import band_for
from matches.files.text_files import atomic_file
from render.output import tiles
from rules.seats import View, named


def write(job: Job, path: Path) -> list[Path]:
    path = job.one_file(path, "html")
    style, script = _asset("page.css"), _asset("page.js")
    found, first, season = job.standings(), job.rows[0], job.story_of_season()
    painters = Painters(sum(row["entry"] for row in job.rows) if job.draws else 0)
    parts = _template().generate(
        title=f"{first['dmo']} against {first['ec']}" if job.is_single else job.title,
        has_index=not job.is_single,
        matches=None if job.is_single else job.index(),
        tables={"Players": results.player_table(found), "Games": results.game_table(found)},
        season=season and results.season_result(season),
        draws=job.draws,
        band=lambda account: named(band_for(account.view), account.names) if _is_secret(account) else "",
        accounts=job.accounts(),
        steps=lambda account: _steps(job, account, painters),
        tile=(tiles.WIDTH, tiles.HEIGHT),
        style=style,
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )
    with painters, atomic_file(path) as file:
        file.writelines(part.encode() for part in parts)
    return [path]


@cache
def _template() -> Template:
    jinja = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    jinja.filters["base64"] = lambda data: b64encode(data).decode()
    return jinja.from_string(_asset("page.html"))


def _is_secret(account: Account) -> bool:
    return account.view is not View.SPECTATOR or account.winner is None


def _asset(name: str) -> str:
    return (files("host.exports") / name).read_text(encoding="utf-8")


def _steps(job: Job, account: Account, painters: Painters) -> Iterator[dict[str, Any]]:
    """Each row of the page. Its picture has no caption, since the row's own text says the same."""
    steps, ahead = tee(job.illustrated(account))
    frames = (replace(frame, scene=replace(frame.scene, caption="")) for _, frame in ahead if frame)
    pictures = painters.paint(job.look(account), frames)
    for (turn, frame), keys in zip(steps, keys_for(account.timeline, account.view, account.turns), strict=True):
        yield {"turn": turn, "name": _turn_name(turn.label), "keys": keys, "picture": next(pictures) if frame else None}


def _turn_name(label: str) -> str:
    """A turn's label as part of a link."""
    name = re.sub(r"\W+", "-", label.lower()).strip("-") or "turn"
    return f"turn-{name}" if name.isdigit() else name
