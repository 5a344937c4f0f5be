"""Putting another archive's people and themes together with ours. Where two have one name, the host is asked.

If nobody can be asked, both are kept: ours stays as it is, and the matches that came keep the one that they came with.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from host.backups.contents import MatchState, WholeArchive
from host.backups.file_changes import FileChanges
from host.setups import kept_themes
from host.setups.kept_themes import NO_SEASON, season_key
from matches.files.json_files import write_json
from matches.season.people import People, Person, saved, with_person
from matches.store.archive import PEOPLE, Archive
from rules.events import Refusal
from rules.wording import listed

BOTH, MINE, THEIRS = "both", "mine", "theirs"


class Question(NamedTuple):
    text: str
    choices: dict[str, str]


class Arrival(NamedTuple):
    """A match that is being taken in."""

    id: str
    season: str
    state: MatchState
    brings_its_look: bool
    """Whether it is new here, or was played on elsewhere. Any other keeps the look that it has."""


@dataclass
class Reconciler:
    """`decide` asks and changes nothing, so that no question is open while the database is locked."""

    archive: Archive
    arrivals: Sequence[Arrival]
    whole: WholeArchive | None
    prefer: str | None = None
    """The answer to every question."""
    ask: Callable[[Question], str] | None = None
    notes: list[str] = field(default_factory=list)

    def decide(self) -> None:
        self._people = self._people_before = People(self.archive.folder).all
        self._person_answers: dict[Person, str] = {}
        self._season_themes: dict[str, str] = {}
        self._theme_answers: dict[str, str] = {}
        self._decide_people()
        self._decide_themes()

    def apply(self, changes: FileChanges) -> None:
        folder = self.archive.folder
        if self._people != self._people_before:
            write_json(changes.expect(folder / PEOPLE), saved(self._people))
        if self._season_themes:
            seasons = changes.expect(folder / kept_themes.SEASONS)
            write_json(seasons, kept_themes.season_choices(folder) | self._season_themes)
        for arrival in self.arrivals:
            self._give_people(arrival, changes)
            self._give_theme(arrival, changes)

    def _answer(self, question: Question, note: str) -> str:
        if self.prefer or self.ask:
            return self.prefer or (self.ask(question) if self.ask else BOTH)
        self.notes.append(f"{question.text} {note} To choose, import it again with --prefer mine or --prefer theirs.")
        return BOTH

    # People.

    def _decide_people(self) -> None:
        cast: dict[Person, list[Arrival]] = {person: [] for person in (self.whole.people if self.whole else ())}
        for arrival in self.arrivals:
            for person in arrival.state.people:
                # In a whole archive, a person whom only some matches have is those matches' own already.
                if not self.whole or person in cast:
                    cast.setdefault(person, []).append(arrival)
        for theirs, arrivals in cast.items():
            ours = _counterpart(self._people, theirs)
            if ours and _covers(ours, theirs):
                continue
            answer = MINE
            if ours and (differences := _differences(ours, theirs)):
                if not self.prefer and arrivals and all(self._has_already(each, theirs) for each in arrivals):
                    continue
                answer = self._person_answers[theirs] = self._ask_about(ours, differences)
            if answer != BOTH:
                self._add(theirs, ours, answer)

    def _has_already(self, arrival: Arrival, theirs: Person) -> bool:
        own = _counterpart(People(self.archive.folder, self._folder(arrival)).all, theirs)
        return own is not None and _covers(own, theirs)

    def _ask_about(self, ours: Person, differences: str) -> str:
        choices = {
            BOTH: "They are two people. Each stays in their own matches.",
            MINE: "It is one person. Keep what I have.",
            THEIRS: "It is one person. Take what the file has.",
        }
        question = Question(f"The file's {ours.name} differs from yours: {differences}.", choices)
        return self._answer(question, "Yours was left as it is, and the matches that came keep theirs.")

    def _add(self, theirs: Person, ours: Person | None, answer: str) -> None:
        person = theirs
        if ours:
            first, second = (theirs, ours) if answer == THEIRS else (ours, theirs)
            more = [name for name in (theirs.name, *theirs.aliases) if not ours.goes_by(name)]
            person = replace(ours, aliases=(*ours.aliases, *more))
            person = replace(person, discord=first.discord or second.discord, avatar=first.avatar or second.avatar)
        try:
            self._people = with_person(self._people, person, ours)
        except Refusal as clash:
            self._person_answers[theirs] = BOTH
            self.notes.append(f"The file's {theirs.name} is known only in the matches that came. {clash.message}")

    def _give_people(self, arrival: Arrival, changes: FileChanges) -> None:
        """A match keeps people of its own where the archive's would show another face, or read another user."""
        path = self._folder(arrival) / PEOPLE
        before = People(self._folder(arrival)).all
        wanted = arrival.state.people if arrival.brings_its_look else before
        own = []
        for person in wanted:
            ours = _counterpart(self._people, person)
            if self._person_answers.get(person, BOTH) == BOTH and not (ours and _covers(ours, person)):
                own.append(person)
        if own and own != before:
            write_json(changes.expect(path), saved(own))
        elif before and not own:
            changes.expect(path).unlink()

    # Themes.

    def _decide_themes(self) -> None:
        folder = self.archive.folder
        known = {*map(season_key, self.archive.seasons()), *kept_themes.season_choices(folder)}
        by_season: dict[str, list[Arrival]] = {}
        for arrival in self.arrivals:
            by_season.setdefault(season_key(arrival.season), []).append(arrival)
        theirs = dict(self.whole.themes) if self.whole else {}
        theirs |= {key: arrivals[-1].state.seasons_theme for key, arrivals in by_season.items() if key != NO_SEASON}
        # The host's own theme comes only to an archive that has nothing yet, and is never asked about.
        hosts = theirs.pop(NO_SEASON, "default")
        if hosts != "default" and not self.archive.count() and self._ours(None, NO_SEASON) == "default":
            self._season_themes[NO_SEASON] = hosts
        for key, choice in theirs.items():
            arrivals = by_season.get(key, [])
            if key not in known:
                self._season_themes[key] = choice
            elif self._ours(None, key) != choice and (self.prefer or not arrivals or not self._look_alike(arrivals)):
                self._theme_answers[key] = self._ask_about_theme(arrivals[0].season if arrivals else key)
                self._season_themes |= {key: choice} if self._theme_answers[key] == THEIRS else {}

    def _look_alike(self, arrivals: Iterable[Arrival]) -> bool:
        return all(self._ours(self._folder(each), each.season) == each.state.theme for each in arrivals)

    def _ask_about_theme(self, season: str) -> str:
        choices = {
            BOTH: "Keep both. The matches that came keep their look.",
            MINE: "Draw the whole season in my theme.",
            THEIRS: "Draw the whole season in the file's theme.",
        }
        question = Question(f"The file's theme for season {season} differs from yours.", choices)
        return self._answer(question, "Yours was left as it is, and the matches that came keep theirs.")

    def _give_theme(self, arrival: Arrival, changes: FileChanges) -> None:
        folder, state = self._folder(arrival), arrival.state
        answer = self._theme_answers.get(season_key(arrival.season), self.prefer or BOTH)
        seasons, present = self._ours(None, arrival.season), self._ours(folder, arrival.season)
        if answer == MINE:
            # A theme that was given to the match itself is no rival of the season's.
            is_seasons = state.theme == state.seasons_theme
            wanted = seasons if is_seasons and present == state.theme else present
            wanted = state.theme if arrival.brings_its_look and not is_seasons else wanted
        else:
            wanted = state.theme if arrival.brings_its_look or answer == THEIRS else present
        if wanted != present:
            changes.expect(folder / kept_themes.OWN_THEME)
            kept_themes.choose_for_match(folder, "" if wanted == seasons else wanted)

    def _ours(self, match: Path | None, season: str) -> str:
        try:
            return kept_themes.choice_for(self.archive.folder, match, season)
        except Refusal:
            return "default"

    def _folder(self, arrival: Arrival) -> Path:
        return self.archive.folder / arrival.id


def _counterpart(people: Sequence[Person], theirs: Person) -> Person | None:
    """The person who has that one's name, or who had it before either side renamed them."""
    by_name = (ours for ours in people if ours.goes_by(theirs.name))
    return next(by_name, None) or next((ours for ours in people if theirs.goes_by(ours.name)), None)


def _covers(ours: Person, theirs: Person) -> bool:
    """Whether ours has all that theirs has."""
    has_names = all(map(ours.goes_by, (theirs.name, *theirs.aliases)))
    return has_names and theirs.discord in ("", ours.discord) and theirs.avatar in ("", ours.avatar)


def _differences(ours: Person, theirs: Person) -> str:
    found = []
    if ours.discord and theirs.discord not in ("", ours.discord):
        found.append(f"the Discord id is {theirs.discord}, not {ours.discord}")
    if ours.avatar and theirs.avatar not in ("", ours.avatar):
        found.append("the picture is another")
    return listed(found) if found else ""
