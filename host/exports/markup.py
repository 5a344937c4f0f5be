"""Markdown, MediaWiki and CSV, written so that users' text stays text."""

from __future__ import annotations

import csv
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from html import escape
from io import StringIO

Rows = Iterable[Sequence[object]]

_MARKDOWN_MARKS = re.compile(r"[\\`*_\[\]<>{}#|~&$]|^[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]")
_WIKI_MARKS = re.compile(r"[\[\]{}<>|&=]|''|~~~|__|!!|://|^[-+*#:;! ]|^'|'$|\b(?:ISBN|RFC|PMID)\b|[A-Za-z]{3}:\S")
_RUNS_IN_A_SPREADSHEET = re.compile(r"\s*[-=+@＝＋－＠]|[\t\r\n]")


def _markdown(text: str) -> str:
    return "<br>".join(_MARKDOWN_MARKS.sub(r"\\\g<0>", line.strip()) for line in text.split("\n"))


def _wikitext(text: str) -> str:
    lines = text.split("\n")
    return "<br>".join(
        f"<nowiki>{escape(line, False)}</nowiki>" if _WIKI_MARKS.search(line) else line for line in lines
    )


def _markdown_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))


def _wiki_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    body = "".join(f"|-\n| {' || '.join(row)}\n" for row in rows)
    return f'{{| class="wikitable sortable"\n! {" !! ".join(header)}\n{body}|}}'


@dataclass(frozen=True)
class Markup:
    """How one markup language writes each thing. `text` escapes, and the strings are templates."""

    suffix: str
    text: Callable[[str], str]
    title: str
    section: str
    bold: str
    struck: str
    bullet: str
    picture: str
    link: str
    layout: Callable[[Sequence[str], Iterable[Sequence[str]]], str]

    def table(self, header: Sequence[str], rows: Rows) -> str:
        return self.layout(header, ([self.text(str(cell)) for cell in row] for row in rows))


MARKUPS = {
    "md": Markup(
        suffix="md",
        text=_markdown,
        title="# {}",
        section="## {}",
        bold="**{}**",
        struck="~~{}~~",
        bullet="- {}",
        picture="![The board]({})",
        link="[{1}]({0}.md)",
        layout=_markdown_table,
    ),
    "wiki": Markup(
        suffix="wiki",
        text=_wikitext,
        title="== {} ==",
        section="=== {} ===",
        bold="'''{}'''",
        struck="<s>{}</s>",
        bullet="* {}",
        picture="[[File:{}|550px|alt=The board]]",
        link="[[{0}|{1}]]",
        layout=_wiki_table,
    ),
}


def csv_text(rows: Rows) -> str:
    """Rows as CSV. Text that a spreadsheet would run as a formula gets an apostrophe, and numbers stay numbers."""
    file = StringIO()
    for row in rows:
        csv.writer(file).writerow(
            f"'{cell}" if isinstance(cell, str) and _RUNS_IN_A_SPREADSHEET.match(cell) else cell for cell in row
        )
    return file.getvalue()
