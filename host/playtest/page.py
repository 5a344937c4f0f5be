"""A playtest's report as one page that works offline, and runs no script."""

from __future__ import annotations

from base64 import b64encode
from dataclasses import replace
from importlib.resources import files

from jinja2 import Environment, StrictUndefined

from host.playtest import figures
from host.playtest.posted_pictures import jpeg_of
from host.playtest.report import Report
from host.playtest.story import last_boards
from host.posts import pictures
from render.theme.look import DEFAULT, Look
from rules.frame import Frame
from rules.seats import AUDIENCES

POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
MOST_STEPS = 300
MOST_STEPS_DRAWN = 80
"""Of a longer match, the first and the last steps have pictures."""


def page_of(report: Report, look: Look = DEFAULT) -> str:
    def picture(frame: Frame, has_caption: bool = True) -> str:
        frame = frame if has_caption else replace(frame, scene=replace(frame.scene, caption=""))
        return f"data:image/png;base64,{b64encode(pictures.png_of(frame, look)).decode()}"

    def own_picture(name: str) -> str | None:
        jpeg = jpeg_of(story.timeline, name) if story else None
        return f"data:image/jpeg;base64,{b64encode(jpeg).decode()}" if jpeg else None

    story, folder = report.story, files("host.playtest")
    numbers = range(len(story) if story else 0)
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    return environment.from_string((folder / "page.html").read_text(encoding="utf-8")).render(
        report=report,
        story=story,
        policy=POLICY,
        style=(folder / "page.css").read_text(encoding="utf-8"),
        bars=figures.histogram([match.turns for match in report.finished]),
        last_boards=list(last_boards(report.playtest.plan, report.endings)),
        steps=[story.step(number) for number in both_ends(numbers, MOST_STEPS)] if story else [],
        drawn=set(both_ends(numbers, MOST_STEPS_DRAWN)),
        audiences=AUDIENCES,
        picture=picture,
        own_picture=own_picture,
    )


def both_ends(numbers: range, most: int) -> list[int]:
    """All of them, or else the first and the last."""
    return list(numbers) if len(numbers) <= most else [*numbers[: most - most // 4], *numbers[-(most // 4) :]]
