"""A readable account in Markdown or MediaWiki, with its pictures beside it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from host.exports import results
from host.exports.account import Account
from host.exports.job import Job
from host.exports.markup import MARKUPS, Markup
from host.posts import pictures
from matches.files.text_files import write_atomically
from matches.season.episodes import season_title
from matches.views.story import StoryTurn

INDEX = "_index"
"""No match's id begins with an underscore."""


def _write(markup: Markup, job: Job, path: Path) -> list[Path]:
    files, drawn = [], []
    if not job.is_single:
        files.append(job.file_for(INDEX, path, markup.suffix))
        write_atomically(files[0], _joined(_index(markup, job)))
    for account in job.accounts():
        files.append(job.file_for(account.id, path, markup.suffix))
        paragraphs, name = list(_head(markup, account)), _page_name(markup, job, account.id)
        if name != account.id:
            paragraphs.insert(0, f"<!-- The index links to this page as: {name} -->")
        for step, (turn, frame) in enumerate(job.illustrated(account)):
            paragraphs.append(_turn(markup, turn, account.receipt(turn)))
            if frame:
                # A wiki keeps every upload in one namespace, so the name holds the match and the view.
                drawn.append(files[-1].with_name(f"{name.replace(' ', '_')}-{account.view.value}-{step:03}.png"))
                pictures.save(frame, drawn[-1], job.look(account))
                paragraphs.append(markup.picture.format(drawn[-1].name))
        write_atomically(files[-1], _joined(paragraphs))
    return files + drawn


write_markdown = partial(_write, MARKUPS["md"])
write_wiki = partial(_write, MARKUPS["wiki"])


def _page_name(markup: Markup, job: Job, match_id: str) -> str:
    """A match's page name. In a wiki it begins with the season, since each season may have a match called final."""
    if markup.suffix != "wiki":
        return match_id
    row = next(row for row in job.rows if row["id"] == match_id)
    season = " ".join(re.findall(r"\w+", season_title(row["season"])))[:60]
    return f"{season or row['date']} {match_id}"


def _joined(paragraphs: Iterable[str]) -> bytes:
    return ("\n\n".join(paragraphs) + "\n").encode()


def _index(markup: Markup, job: Job) -> Iterator[str]:
    found, (header, rows) = job.standings(), job.index()
    texts = ((key, [markup.text(str(cell)) for cell in row]) for key, *row in rows)
    cells = [[markup.link.format(_page_name(markup, job, str(key)), name), *rest] for key, (name, *rest) in texts]
    yield markup.title.format(markup.text(job.title))
    if season := job.story_of_season():
        yield markup.bold.format(markup.text(results.season_result(season)))
    yield markup.section.format("Matches")
    yield markup.layout(header, cells)
    yield markup.section.format("Standings")
    yield markup.table(*results.player_table(found))
    yield markup.table(*results.game_table(found))


def _head(markup: Markup, account: Account) -> Iterator[str]:
    yield markup.title.format(markup.text(account.heading))
    yield markup.text(account.about)
    yield markup.bold.format(markup.text(account.result))
    if rulings := account.ruling_lines():
        yield markup.section.format("Rulings in force")
        yield "\n".join(markup.bullet.format(markup.text(ruling)) for ruling in rulings)
    yield markup.section.format("The match")


def _turn(markup: Markup, turn: StoryTurn, receipt: str) -> str:
    label = markup.text(turn.label + (f" ({', '.join(turn.marks)})" if turn.marks else "") + ".")
    text = markup.text(turn.text)
    told = f"{markup.bold.format(label)} {text if turn.stands else markup.struck.format(text)}"
    return f"{told} (entry {turn.number}, receipt {receipt})" if receipt else told
