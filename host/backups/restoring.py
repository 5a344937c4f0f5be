"""Taking a backup, a mirror's match or a bare record into the archive, whole or not at all."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from host.backups import checks, contents, own_games
from host.backups.contents import GAMES, MatchState
from host.backups.file_changes import FileChanges
from host.backups.progress import Merge, last_played, read_progress, recency
from host.backups.reconciling import Arrival, Question, Reconciler
from host.backups.unpacking import Copy, Incoming, IncomingMatch, ProgressBar, no_progress_bar, unpacked
from host.outbox.storage import OutboxStorage
from host.session.lines.inbox_storage import InboxStorage
from host.settings import Settings
from host.setups import kept_themes
from matches.files.json_files import read_json, write_json
from matches.record.entries import Stamp, opening_entry
from matches.record.entry_types import Entry
from matches.record.names import checked_id
from matches.record.players import audience_name
from matches.store import importing
from matches.store.archive import CHANNELS, DATABASE, RECORD, SETTINGS, Archive
from matches.store.match_values import CHAT, WAS_HANDED_OVER
from render.theme.look import THEMES
from rules.events import Refusal
from rules.seats import named
from rules.wording import counted, listed

BARE_RECORD = (
    "A bare record cannot say what was posted, and has no clock, theme or faces. Compare the last step's posts with "
    "the chat: /post last puts them in the outbox. Next time, ask for a backup."
)


@dataclass(frozen=True)
class Options:
    match_id: str | None = None
    """The id for the file's one match; or, of several, for those that clash with ours."""
    adopts: bool = False
    prefer: str | None = None
    ask: Callable[[Question], str] | None = None
    before_changes: Callable[[], None] = lambda: None
    """It is called once every question has been asked, and may raise to leave all as it was."""
    keeps_both: bool = False
    """Whether a match that clashes with ours, and is not adopted, gets a free id like its own."""
    is_to_play: bool = False
    """Whether the host opened it to play on, so that even a whole archive is a hand-over."""
    is_routine: bool = False
    """Whether this is a console's own look at the mirror, and no import that the host asked for."""


@dataclass
class Imported:
    match: str
    status: str
    """new, same, extended, older, adopted, diverged at N or unrelated."""
    warnings: list[str] = field(default_factory=list)
    error: str | None = None
    """Why nothing of the file was imported, and the ways forward."""
    is_handed_over: bool = False
    """Whether it came from another host, who will need a new file back."""


@dataclass
class Report:
    matches: list[Imported]
    notes: list[str] = field(default_factory=list)
    """What concerns the whole file."""

    @property
    def errors(self) -> list[str]:
        return [each.error for each in self.matches if each.error]


def import_file(archive: Archive, path: Path, options: Options, progress_bar: ProgressBar = no_progress_bar) -> Report:
    with unpacked(path, archive, progress_bar) as incoming:
        return restore(archive, incoming, options)


def restore(archive: Archive, incoming: Incoming, options: Options) -> Report:
    return _Restorer(archive, incoming, options).run()


@dataclass
class _Plan:
    incoming: IncomingMatch
    result: Imported
    set_aside: importing.SetAside | None = None

    @property
    def has_clash(self) -> bool:
        return self.result.status.startswith(("diverged", "unrelated"))


class _Restorer:
    def __init__(self, archive: Archive, incoming: Incoming, options: Options) -> None:
        self.archive, self.incoming, self.options = archive, incoming, options
        self.settings = Settings.load(archive.folder)
        self._planned_ids = {match.id for match in incoming.matches}

    def run(self) -> Report:
        plans = [self._plan(match) for match in self.incoming.matches]
        if refused := [plan.result for plan in plans if plan.result.error]:
            return Report(refused)
        arrivals = [arrival for plan in plans if (arrival := self._arrival(plan))]
        reconciler = Reconciler(self.archive, arrivals, self.incoming.archive, self.options.prefer, self.options.ask)
        reconciler.decide()
        self.options.before_changes()
        with FileChanges() as changes, self.archive.db.writing():
            notes = self._restore_shared_files(changes)
            is_first_use = not self.archive.count() and not (self.archive.folder / SETTINGS).exists()
            reconciler.apply(changes)
            if is_first_use:
                self._restore_settings(changes)
            self._channels = read_json(self.archive.folder / CHANNELS)
            channels_before = dict(self._channels)
            for plan in plans:
                self._restore_match(plan, changes)
            if self._channels != channels_before:
                write_json(changes.expect(self.archive.folder / CHANNELS), self._channels, mode=0o600)
        for plan in plans:
            self._write_records(plan)
        return Report([plan.result for plan in plans], [*reconciler.notes, *notes, *self._about_the_source()])

    def _plan(self, match: IncomingMatch) -> _Plan:
        wanted, is_alone = self.options.match_id, len(self.incoming.matches) == 1
        plan = self._plan_as(match, checked_id(wanted if wanted and is_alone else match.id))
        if not plan.has_clash or (self.options.adopts and plan.result.status != "unrelated"):
            return plan
        if self.options.keeps_both or (wanted and not is_alone):
            plan = self._plan_as(match, self.archive.free_id(checked_id(wanted or match.id)[:60], self._planned_ids))
            self._planned_ids.add(plan.result.match)
        else:
            plan.result.error = _conflict(plan.result, self.incoming.path)
        return plan

    def _plan_as(self, match: IncomingMatch, match_id: str) -> _Plan:
        if self.incoming.path.absolute() != self.archive.record_path(match_id):
            with suppress(Refusal):
                importing.recover(self.archive, match_id)
        status = importing.status_of(self.archive, match_id, match.receipts)
        return _Plan(match, Imported(match_id, status, list(match.warnings)))

    def _arrival(self, plan: _Plan) -> Arrival | None:
        match, match_id = plan.incoming, plan.result.match
        if not match.copies:
            return None
        state = max((copy.state for copy in match.copies), key=lambda state: state.progress.entry)
        came_bare = plan.result.status == "same" and not OutboxStorage(self.archive.db, match_id).has_history()
        brings_its_look = plan.result.status not in ("same", "older") or (came_bare and bool(state.progress.outbox))
        if self.options.is_routine and not brings_its_look:
            return None
        return Arrival(match_id, match.details.season, state, brings_its_look)

    def _restore_shared_files(self, changes: FileChanges) -> list[str]:
        files = self.incoming.shared_files
        games = {name: content for name, content in files.items() if name.startswith(GAMES)}
        notes = [] if self.options.is_routine else list(own_games.restore(self.archive.folder, games, changes))
        for name in sorted(files.keys() - games.keys()):
            path = self.archive.folder / name
            if path.is_file() and path.read_bytes() == files[name]:
                continue
            # If it is named after its contents, then ours is damaged.
            if not path.exists() or contents.is_named_after_contents(name):
                changes.write(path, files[name])
            else:
                notes.append("A saved setup in the file has the name of one of yours, which was left as it is.")
        return list(dict.fromkeys(notes))

    def _restore_settings(self, changes: FileChanges) -> None:
        """The host's name and mirror are not carried: the file may be a co-host's."""
        if whole := self.incoming.archive:
            folder, theme = self.archive.folder, kept_themes.choice_for(self.archive.folder)
            shown = theme if theme in THEMES else str(folder / kept_themes.FOLDER / theme)
            self.settings = replace(self.settings, chat=whole.chat, posts=whole.posts, theme=shown)
            write_json(changes.expect(folder / SETTINGS), asdict(self.settings))

    def _restore_match(self, plan: _Plan, changes: FileChanges) -> None:
        archive, match, result = self.archive, plan.incoming, plan.result
        if importing.status_of(archive, result.match, match.receipts) != result.status:
            raise Refusal("stale", f"{result.match} was played on meanwhile. Nothing was imported, so try again.")
        if plan.has_clash:
            plan.set_aside = importing.set_match_aside(archive, result.match, Stamp.of(self.settings.name, time.time()))
            result.status = "adopted"
            result.warnings.append(f"Your own copy is kept as {plan.set_aside.kept_id}, which is void.")
        known = archive.last_receipt(result.match)[0]
        has_grown = len(match.receipts) - 1 > known
        if has_grown:
            importing.add_entries(archive, match.record(), result.match)
        entries, state = archive.entries(result.match)[0], OutboxStorage(archive.db, result.match)
        for copy in sorted(match.copies, key=lambda copy: recency(copy.state.progress, entries)):
            self._merge(plan, copy, entries, known, changes)
            if copy.state.progress.entry >= known:
                self._restore_chat(copy.state, state, entries)
            known = max(known, copy.state.progress.entry)
        if last_played(entries, known) < last_played(entries, len(entries) - 1):
            # Whoever played on has posted since, so what waited here is out of date.
            state.clear_outbox_and_clock()
            result.warnings += [BARE_RECORD] if match.is_in_play else []
        elif match.is_in_play and match.copies and not self.options.is_routine:
            result.warnings += _what_waits(archive, result.match)
        result.is_handed_over = has_grown and match.is_in_play and self._is_hand_over(result.match)
        if result.is_handed_over:
            state.set(WAS_HANDED_OVER, True)

    def _merge(self, plan: _Plan, copy: Copy, entries: Sequence[Entry], known: int, changes: FileChanges) -> None:
        match_id, names = plan.result.match, plan.incoming.details.names
        ours = read_progress(self.archive, match_id).model_copy(update={"entry": known})
        merge = Merge(self.archive, match_id, entries, ours, copy.state.progress)
        merge.apply(holds_all=not self.options.is_routine)
        plan.result.warnings += [named(warning, names) for warning in merge.warnings]
        in_use = {each.item.content for each in ours.outbox} | set(merge.picture_names.values())
        for name in copy.state.pictures:
            is_stray_board = name not in merge.picture_names and contents.BOARD.fullmatch(name) and name in in_use
            path = self.archive.folder / match_id / merge.picture_names.get(name, name)
            if not is_stray_board and not path.exists():
                content = copy.source.read(copy.folder + name)
                # A board that was torn on the other computer is left out, and drawn again when it is wanted.
                if contents.OWN_PICTURE.fullmatch(name) or checks.is_board(content):
                    changes.add(path, content)
        remarks = list(self._restore_channels(plan, copy.state))
        plan.result.warnings += remarks if plan.incoming.is_in_play and not self.options.is_routine else []

    def _restore_chat(self, carried: MatchState, state: OutboxStorage, entries: Sequence[Entry]) -> None:
        """A record names no dialect if it was the default. The posts must go on in the one that they were in."""
        if "chat" not in opening_entry(entries) and carried.chat != (state.get(CHAT) or self.settings.chat):
            state.set(CHAT, carried.chat)

    def _restore_channels(self, plan: _Plan, carried: MatchState) -> Iterator[str]:
        """A channel of ours is never replaced, and no two audiences come to share one."""
        match_id, names = plan.result.match, plan.incoming.details.names
        ours = dict(self._channels.get(match_id, {}))
        for view, channel in carried.channels.items():
            if view not in ours and str(channel) not in ours.values():
                ours[view.value] = str(channel)
            elif ours.get(view) != str(channel):
                change = f"dmhost channel {match_id} {view.value} {channel}"
                yield f"The file has another channel for {audience_name(view, names)}. To use it: {change}"
        if ours:
            self._channels[match_id] = ours
        if lacking := [audience_name(view, names) for view in carried.webhooks_left_out if view not in ours]:
            yield f"A backup has no webhook addresses, so give those for {listed(lacking)} again."

    def _write_records(self, plan: _Plan) -> None:
        """The import is committed by now, so a failure is only a warning."""
        result = plan.result
        if plan.set_aside:
            result.warnings += importing.replace_abandoned(self.archive, plan.set_aside, self.settings.mirror_folder)
        result.warnings += importing.mend_record(self.archive, result.match)

    def _is_hand_over(self, match_id: str) -> bool:
        """Nothing need be sent back to our own folder or mirror, which we write to."""
        ours = [folder / match_id for folder in (self.archive.folder, self.settings.mirror_folder) if folder]
        if self.incoming.path.resolve() in (path.resolve() for each in ours for path in (each, each / RECORD)):
            return False
        return self.options.is_to_play or not self.incoming.archive

    def _about_the_source(self) -> Iterator[str]:
        path = self.incoming.path.absolute()
        other = path.parent if path.is_dir() else path.parent.parent
        is_bare = not any(match.copies for match in self.incoming.matches)
        if is_bare and other != self.archive.folder and (other / DATABASE).is_file():
            yield (
                f"Only records are read from another archive. For its people, themes and pictures too, import "
                f'the file that this writes: dmhost backup --archive "{other}" -o backup.zip'
            )


def _conflict(imported: Imported, path: Path) -> str:
    beside = f'dmhost import "{path}" --id NEW-ID'
    if imported.status == "unrelated":
        return f"Nothing was changed: another match here has the id {imported.match}. To keep both: {beside}"
    ways = f'To go on with that copy, and keep yours aside: dmhost import "{path}" --adopt. To keep both: {beside}'
    return f"Nothing was changed: the two copies of {imported.match} have {imported.status}. {ways}"


def _what_waits(archive: Archive, match_id: str) -> list[str]:
    posts = OutboxStorage(archive.db, match_id).waiting_count()
    messages = InboxStorage(archive.db, match_id).count("waiting")
    waiting = [f"{counted(posts, 'item')} in the outbox"] * bool(posts)
    waiting += [f"{counted(messages, 'message')} in the inbox"] * bool(messages)
    advice = "Look in the chat first: the other host may have dealt with them since."
    return [f"Waiting for you in {match_id}: {listed(waiting)}. {advice}"] if waiting else []
