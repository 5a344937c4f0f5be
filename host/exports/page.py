"""The HTML export: one file that works offline, and asks the network for nothing."""

from __future__ import annotations

from base64 import b64encode
from collections import deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from hashlib import sha256
from importlib.resources import files
from pathlib import Path
from typing import Any

from jinja2 import Environment, StrictUndefined

from host.exports import results
from host.exports.account import Account
from host.exports.job import Job
from host.posts.pictures import band_for
from matches.textfiles import whole_file
from render import picture
from render.patches import Patcher
from rules.seats import View, named

PAINTED_AHEAD = 3


def write(job: Job, path: Path) -> list[Path]:
    path = job.one_file(path, "html")
    template, style, script = (_asset(f"page.{kind}") for kind in ("html", "css", "js"))
    found, first, season = job.standings(), job.rows[0], job.story_of_season()
    page = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    parts = page.from_string(template).generate(
        title=f"{first['dmo']} against {first['ec']}" if job.is_single else job.title,
        has_index=not job.is_single,
        matches=None if job.is_single else job.index(),
        tables={"Players": results.player_table(found), "Games": results.game_table(found)},
        season=season and (results.season_result(season), *results.season_table(season)),
        draws=job.draws,
        band=lambda account: named(band_for(account.view), account.names) if _is_secret(account) else "",
        accounts=job.accounts(),
        steps=lambda account: _steps(job, account),
        style=style,
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )
    with whole_file(path) as file:
        file.writelines(part.encode() for part in parts)
    return [path]


def _is_secret(account: Account) -> bool:
    return account.view is not View.SPECTATOR or account.winner is None


def _asset(name: str) -> str:
    return (files("host.exports") / name).read_text(encoding="utf-8")


def _steps(job: Job, account: Account) -> Iterator[dict[str, Any]]:
    """Pictures are packed on other cores while the next are painted. The page's own text stands for their captions."""
    look, patcher, waiting = job.look(account), Patcher(), deque[dict[str, Any]]()
    with ThreadPoolExecutor(PAINTED_AHEAD) as packers:
        for (turn, frame), anchor in zip(job.illustrated(account), account.anchors(), strict=True):
            waiting.append({"turn": turn, "anchor": anchor, "picture": None})
            if frame:
                image = picture.paint(replace(frame, scene=replace(frame.scene, caption="")), look)
                patch = patcher.patch(image)
                waiting[-1] |= {"picture": packers.submit(patch.webp), "corner": patch.corner}
                waiting[-1]["board"] = image.info.get("board")
            if len(waiting) > PAINTED_AHEAD:
                yield _packed(waiting.popleft())
        yield from map(_packed, waiting)


def _packed(step: dict[str, Any]) -> dict[str, Any]:
    return step | {"picture": step["picture"] and b64encode(step["picture"].result()).decode()}
