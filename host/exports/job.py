"""One run of `export`: which matches, in which view, and into which files."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from importlib import import_module
from pathlib import Path
from sqlite3 import Row
from typing import NamedTuple

from host import archives, screen
from host.exports import results
from host.exports.account import Account
from host.setups.looks import look_in
from matches.record.names import name_key
from matches.season.episodes import Season, season_of, season_title
from matches.season.standings import Standings, standings
from matches.store.archive import Archive
from matches.store.match import Match
from matches.views.story import StoryTurn
from render.theme.look import Look
from rules.events import Refusal
from rules.frame import Frame
from rules.seats import SEATS, View


class Format(NamedTuple):
    writer: str
    """Its module and function. Each is imported only when wanted, since several load a heavy library."""
    does: str


FORMATS = {
    "html": Format("page:write", "A web page, with a board to step through"),
    "md": Format("prose:write_markdown", "Markdown, with pictures"),
    "wiki": Format("prose:write_wiki", "MediaWiki text, with pictures"),
    "csv": Format("data:write_csv", "A spreadsheet, with a row a turn"),
    "json": Format("data:write_json", "JSON, for programs"),
    "sqlite": Format("sqlite:write", "An SQLite database"),
    "gif": Format("animation:write", "An animation"),
    "yaml": Format("data:write_yaml", "YAML; in the host's view, the record itself"),
    "proof": Format("proof.writing:write", "A page with which both players can check a finished match"),
}


def _nobody_to_show(private: Sequence[str]) -> None:
    raise Refusal("usage", "A proof holds your notes too, so read them first: open the match, and choose Proof.")


class Job:
    def __init__(
        self,
        archive: Archive,
        named: Sequence[str],
        season: str | None,
        everything: bool,
        view: str,
        live: bool,
        draws: bool,
    ) -> None:
        self.archive, self.season, self.view, self.live, self.draws = archive, season, view, live, draws
        self.warnings: list[str] = []
        self.show_first: Callable[[Sequence[str]], None] = _nobody_to_show
        """Shows the host what is private in a proof, before it is written. It may raise a Refusal."""
        for match_id in named:
            archives.require_match(archive, match_id)
        chosen = archive.summaries(*archive.filter(season=season))[::-1] if everything or season is not None else []
        rows = [*(archive.summaries("id = ?", [match_id])[0] for match_id in named), *chosen]
        self.rows: list[Row] = list({row["id"]: row for row in rows}.values())
        self.ids = [row["id"] for row in self.rows]
        self.is_single = len(named) == 1 and not everything and season is None
        if not self.rows:
            raise Refusal("usage", "There is no such match to export. `dmhost list` shows the matches and seasons.")
        behind = [fault.message for key, fault in archives.records_ahead(archive).items() if key in self.ids]
        if behind:
            raise Refusal("stale", "\n".join(["Nothing was exported: the database lacks some entries.", *behind]))
        players = {name_key(row[seat.value]) for row in self.rows for seat in SEATS}
        if not self.is_single and name_key(view) not in (*View, *players):
            raise Refusal("usage", f"“{view[:40]}” is no view. Use public, spectator, host or a player's whole name.")

    def run(self, form: str, path: Path) -> list[Path]:
        """Write the export, and return its files, the main one first."""
        module, _, function = FORMATS[form].writer.partition(":")
        # A proof is quick, and may ask a question, which a bar would hide.
        with nullcontext(lambda share: None) if form == "proof" else screen.progress_bar("Exporting") as self._advance:
            files: list[Path] = getattr(import_module(f"host.exports.{module}"), function)(self, path)
        return files

    @property
    def title(self) -> str:
        return season_title(self.rows[-1]["season"]) if self.story_of_season() else "Death Matches"

    def story_of_season(self) -> Season | None:
        """The season, if the matches are several and all of one season."""
        seasons = {name_key(row["season"]) for row in self.rows}
        return season_of(self.rows) if len(seasons) == 1 and all(seasons) and not self.is_single else None

    def standings(self) -> Standings:
        return standings(self.archive, ids=self.ids)

    def index(self) -> results.Table:
        season = self.story_of_season()
        return results.season_index(season, self.rows) if season else results.index_table(self.rows)

    def matches(self) -> Iterator[tuple[Match, View]]:
        """Each match with its view, opened one at a time, so that a season takes no more memory than one match."""
        for done, match_id in enumerate(self.ids):
            self._done = done
            self._advance(done / len(self.ids))
            match = archives.open_match(self.archive, match_id, allow_text_only=True)
            yield match, self._view_of(match)

    def accounts(self) -> Iterator[Account]:
        return (Account(match.id, match.timeline, view) for match, view in self.matches())

    def illustrated(self, account: Account) -> Iterator[tuple[StoryTurn, Frame | None]]:
        for step, (turn, frame) in enumerate(account.illustrated()):
            self._advance((self._done + step / len(account.turns)) / len(self.ids))
            yield turn, frame if self.draws else None

    def look(self, account: Account) -> Look:
        return look_in(self.archive.folder, self.archive.folder / account.id, timeline=account.timeline)

    def one_file(self, path: Path, suffix: str, is_record: bool = False) -> Path:
        """The file to write, for a format that holds every match in one."""
        name = self.ids[0] if self.is_single else "matches"
        return archives.output_path(
            path / f"{name}.{suffix}" if path.is_dir() else path, self.archive, "record" if is_record else "other"
        )

    def file_for(self, match_id: str, path: Path, suffix: str, is_record: bool = False) -> Path:
        """The file to write for one match, in a format that has a file for each."""
        if self.is_single:
            return self.one_file(path, suffix, is_record)
        if path.is_file():
            raise Refusal(
                "usage", f"This format has a file for each match, so it needs a folder, but {path} is a file."
            )
        return archives.output_path(path / f"{match_id}.{suffix}", self.archive, "record" if is_record else "other")

    def _view_of(self, match: Match) -> View:
        timeline = match.timeline
        if self.is_single:
            return archives.chosen_view(timeline, self.view, self.live)
        # Across matches a prefix could mean a different player in each, so only a whole name will do.
        key = name_key(self.view)
        own = (seat.view for seat in SEATS if name_key(timeline.details.names[seat]) == key)
        view = View(key) if key in tuple(View) else next(own, View.PUBLIC)
        if view is View.SPECTATOR and not timeline.entries[-1]["over"] and not self.live:
            self.warnings.append(f"{match.id} is still in play, so it is in the public view. --live would show it all.")
            return View.PUBLIC
        return view
