"""One match, as every front end drives it. A line is decided, committed and drawn, and only then answered."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import Protocol

from host.clock.wording import has_long_turn
from host.errors import as_refusal
from host.history.log import entry_summary
from host.outbox import script_pictures
from host.outbox.filling import fill
from host.outbox.queue import Outbox
from host.outbox.verdict import Verdict
from host.posts import own_pictures, texts
from host.posts.dialects import DIALECTS, Post
from host.session import remarks
from host.session.answer import Answer
from host.session.commands import announcements, clock_commands, command_table, dispatch, queries
from host.session.commands.dispatch import Request
from host.session.in_memory.handouts import rules_in_order
from host.session.lines import message_reading, message_times, submissions
from host.session.lines.headers import Header, Stranger, first_header
from host.session.lines.inbox_storage import InboxStorage
from host.session.lines.parse import Command, Submission, chat_names, checked_line
from host.session.status import Offer, Status
from host.settings import Settings
from host.setups import looks
from matches.record.entries import Stamp
from matches.record.entry_types import Entry, Fields, NewFields, act_of
from matches.record.names import cleaned
from matches.record.players import seat_named, take_seat
from matches.replay.refused_moves import enforceable_refusal
from matches.replay.timeline import StepId, Timeline
from matches.season.people import People, Person
from matches.store.match import Match
from matches.store.match_values import CHAT, MatchValues
from rules.events import Refusal
from rules.seats import SEATS, Pair, Seat
from rules.wording import duration

DeliveryCommand = Callable[[Outbox, str, Answer], None]
"""A front end's handler for a command that carries posts out, such as `/copy`."""
_ON_OUTBOX_OR_INBOX = ("/copy", "/skip", "/send", "/posted", "/post", "/clock", "/accept", "/dismiss")
"""The commands that make no entry, and yet must know what a co-host has done."""


class ChatBot(Protocol):
    """What a session knows of the bot that runs beside it."""

    @property
    def is_caught_up(self) -> bool:
        """Whether it is connected, and has read all that was sent while it was away."""

    @property
    def read_until(self) -> float | None:
        """Every message from before this moment, by this computer's clock, is in the inbox. None if that is unsure."""

    def after_line(self, outbox: Outbox, answer: Answer) -> Callable[[], None] | None:
        """Post what the host's line asks for. It may answer with a function that waits for that, on another thread."""


class Mirror(Protocol):
    """The match's copy in a folder that co-hosts share. Both methods answer with warnings for the host."""

    def take_in(self) -> list[str]:
        """Bring what co-hosts have done into the database."""

    def update(self) -> list[str]:
        """Copy whatever this session has changed since it last did. It never fails."""


class Session:
    """`answer`, `enter` and `take` never raise: whatever goes wrong is in the answer, and the front end goes on."""

    def __init__(
        self,
        match: Match,
        settings: Settings,
        now: Callable[[], float],
        draws: bool = True,
        stamp: str = "",
        chat: str = "",
    ) -> None:
        """`now` gives the time, in seconds since 1970. `stamp` goes across every picture."""
        self.match, self.settings, self.now = match, settings, now
        if match.timeline.entries:
            chat = chat or match.timeline.first.get("chat") or MatchValues(match.archive.db, match.id).get(CHAT, "")
        self.outbox = Outbox(match, DIALECTS.get(chat) or DIALECTS[settings.chat], now, draws, stamp)
        self.inbox = InboxStorage(match.archive.db, match.id)
        self.delivery_commands: dict[str, DeliveryCommand] = {}
        self.bot: ChatBot | None = None
        self.mirror: Mirror | None = None
        self.has_channels: Callable[[], bool] = lambda: False
        """Whether the match has somewhere for a bot or a webhook to post."""
        self._picture_warnings_given: set[str] = set()
        if match.timeline.entries:
            script_pictures.recall_folder(match)

    def copy_by_hand(self) -> None:
        """The front end copies posts for the host, who wants as few pastes as can be."""
        self.outbox.pictures_go_alone = self.settings.posts != "both"
        self.outbox.is_only_copied = lambda: not self.has_channels()

    @property
    def timeline(self) -> Timeline:
        return self.match.timeline

    def answer(self, line: str) -> Answer:
        """Take a console line."""
        return self._answer_request(lambda: checked_line(line), lambda text: dispatch.request_in(self.timeline, text))

    def enter(self, sent: Submission) -> Answer:
        """Take a message whose text is already checked."""
        return self._answer_request(lambda: f"{self.timeline.details.names[sent.seat]}: {sent.text}", lambda _: sent)

    def take(self, offer: Offer) -> Answer:
        """Do what a status offered, unless play has moved on since."""
        answer = self._answer_request(
            lambda: offer.line, lambda line: dispatch.request_in(self.timeline, line), offer.step
        )
        answer.asks_to_post = answer.asks_to_post or not answer.refusal
        return answer

    def status(self) -> Status:
        """It may raise a Refusal, if the database cannot be read."""
        timeline, outbox = self.timeline, self.outbox
        game, names, step = timeline.now.game, timeline.details.names, timeline.now.position.step
        entry, read_until = len(timeline.entries) - 1, self.bot.read_until if self.bot else None
        proposed = [found for seat in SEATS if (found := submissions.open_proposal(timeline, seat))]
        proposal = submissions.proposed_line(timeline, min(proposed, key=lambda e: e["entry"])) if proposed else None
        deadlines, messages, offset = outbox.deadlines(), self.inbox.count("waiting"), outbox.timekeeper.offset
        first = message_reading.read(timeline, self.inbox.having("waiting", 1)[0], deadlines) if messages else None
        return Status(
            entry=entry,
            step=step,
            names=names,
            waiting=game.waiting(),
            outcome=game.outcome,
            deadlines=deadlines,
            outbox=[paste[0] for paste in outbox.pastes(outbox.waiting())],
            proposal=proposal,
            first_message=first,
            messages=messages,
            has_doubtful_post=outbox.has_doubtful_post(),
            has_bot=self.bot is not None,
            slot_notice=outbox.unqueued_notice() and Offer("tell the room that a move is in", "/post submitted", step),
            read_until=None if read_until is None else read_until + offset,
            clock_offset=offset,
            host_question=game.host_question(),
        )

    def open(self, fields: NewFields, theme: str | None = None) -> Answer:
        """Make entry 0, or raise a Refusal."""

        def decide() -> Verdict:
            if self.timeline.entries or self.match.archive.record_path(self.match.id).exists():
                raise Refusal("usage", f"There is already a match “{self.match.id}”. Choose another --id.")
            here, at_utc = (datetime.fromtimestamp(self.now(), zone).date() for zone in (None, UTC))
            if here != at_utc:
                fields.setdefault("date", here.isoformat())
            verdict = dispatch.decide_opening(self.timeline, fields)
            if theme:
                looks.keep_theme(self.match, theme)
            return verdict

        return self._commit(decide, Answer())

    def amend(self, fields: Callable[[Timeline], Fields]) -> Answer:
        """Make an entry that changes nothing in the game, or raise a Refusal."""
        return self._commit(lambda: Verdict(fields(self.timeline), self.timeline.now), Answer(), follows_co_host=True)

    def catch_up(self) -> list[str]:
        """Take in the entries that were made elsewhere in this archive, and say what they were."""
        return _made_elsewhere(self.match.catch_up())

    def read_mirror(self) -> list[str]:
        """Take in what a co-host has entered or posted in the mirror, and say what it was."""
        if not self.mirror:
            return []
        warnings = self.mirror.take_in()
        return [*self.catch_up(), *warnings]

    def update_mirror(self) -> list[str]:
        return self.mirror.update() if self.mirror else []

    @property
    def people(self) -> People:
        return People(self.match.archive.folder, self.match.folder)

    def header_of(self, message: str) -> Header | None:
        """The chat's header that was copied with a message."""
        self._learn_aliases()
        names = chat_names(self.timeline.details.names, self.timeline.aliases)
        return first_header(cleaned(message), names, self.timeline.now.game.takes_any_text)

    def author_of(self, message: str) -> Seat | None:
        """The player whom a pasted message's own header names."""
        header = self.header_of(message)
        return header.author if header else None

    def remember(self, chat_name: str, seat: Seat | None) -> None:
        """That name is this player's, or with no seat, a bystander's."""
        people = self.people
        people.keep(
            people.named(self.timeline.details.names[seat]).with_alias(chat_name) if seat else Person(chat_name)
        )

    def _learn_aliases(self) -> None:
        people, names = self.people, self.timeline.details.names
        self.timeline.aliases = Pair.of(
            lambda seat: (people.named(names[seat]).name, *people.named(names[seat]).aliases)
        )

    def _answer_request(
        self, line: Callable[[], str], read: Callable[[str], Request], step: StepId | None = None
    ) -> Answer:
        answer, last_seen, request = Answer(), self.timeline.entries[-1]["receipt"], None
        try:
            text = line()
            answer.warnings += self.catch_up()
            self._learn_aliases()
            request = read(text) if text else None
            self._require_step(step)
            if isinstance(request, Command) and request.name == "/enforce":
                self._log_message_to_enforce(request.rest)
                last_seen = self.timeline.entries[-1]["receipt"] if not answer.warnings else last_seen
            if isinstance(request, Command) and request.name == "/timeout":
                self._check_time_out(request.rest, answer)
            if request and dispatch.makes_entry(self.timeline, request):
                return self._commit(lambda: self._decide(text, request, last_seen, step), answer)
            if isinstance(request, Command):
                if request.name in _ON_OUTBOX_OR_INBOX:
                    self._follow_co_host(answer)
                answer = self._query(request, answer) or answer
                answer.warnings += self.update_mirror()
        except Exception as error:
            refusal = as_refusal(error)
            answer = Answer(refusal, warnings=answer.warnings)
            answer.proposal = answer.offer = refusal.proposal
            answer.tell(refusal.message if refusal.proposal else "", refusal.advice)
            if refusal.kind == "fault" and self.timeline.now.script and _is_play(request):
                self.pause_for_fault()
                answer.tell(*remarks.after_a_scripts_fault(self.timeline.now.script))
            if isinstance(refusal, Stranger) and not self.people.find(refusal.who):
                answer.stranger = refusal.who
        return answer

    def pause_for_fault(self) -> None:
        """Nothing is posted of it, since the fault is for the host alone."""
        deadlines, timekeeper = self.outbox.deadlines(), self.outbox.timekeeper
        if deadlines.awaited and deadlines.paused_at is None:
            with suppress(Refusal), self.match.archive.db.writing():
                timekeeper.save(deadlines.paused(timekeeper.now()))

    def _decide(self, line: str, request: Request, last_seen: str, step: StepId | None) -> Verdict:
        """This runs under the write lock, so nothing can change between these checks and the commit."""
        timeline = self.timeline
        self._require_step(step)
        if isinstance(request, Submission):
            if request.message_id and any(e.get("message_id") == request.message_id for e in timeline.entries):
                raise Refusal("stale", "That message has already been entered.")
        elif (
            step is None
            and request.name not in ("/note", *dispatch.OWN_WORDS)
            and last_seen != timeline.entries[-1]["receipt"]
        ):
            raise Refusal(
                "stale", "Entries were made elsewhere. Read them, and give the command again if it still holds."
            )
        request = self._timed(request)
        verdict = dispatch.decide(timeline, line, request, self.outbox.state.history)
        if self.outbox.give_up_claim([item for notice in verdict.notices.values() for item in notice.outdated]):
            verdict = dispatch.decide(timeline, line, request, self.outbox.state.history)
        return verdict

    def _require_step(self, step: StepId | None) -> None:
        if step is not None and step != self.timeline.now.position.step:
            raise Refusal("stale", "Play has moved on since then, so this was not applied.")

    def _log_message_to_enforce(self, rest: str) -> None:
        """A message in the inbox becomes an entry only now that the host enforces it."""
        timeline, deadlines = self.timeline, self.outbox.deadlines()
        seat = take_seat(rest, timeline.details.names)[0] if rest else None
        if seat is None or seat not in timeline.now.game.waiting():
            return
        first, chat = self.inbox.having("waiting", 1), self.inbox.latest(seat, "chat")
        is_open = (
            chat
            and not deadlines.came_early(seat, chat.sent)
            and not enforceable_refusal(timeline, len(timeline.entries), seat)
        )
        message = first[0] if first and first[0].seat is seat else chat if is_open else None
        if message and message_reading.read(timeline, message, deadlines).kind != "move":
            self.enter(message_reading.submission(message))

    def _check_time_out(self, name: str, answer: Answer) -> None:
        if seat := seat_named(name, self.timeline.details.names):
            clock_commands.require_no_timely_message(self._context(), seat)
            if self.bot and not self.bot.is_caught_up:
                answer.warnings.append(f"The bot is not connected, so it cannot tell whether {seat} moved in time.")

    def _timed(self, request: Request) -> Request:
        if isinstance(request, Submission):
            return message_times.timed(request, self.outbox.deadlines(), self.timeline.now.position)
        return request

    def dry_run(self, line: str) -> Verdict | None:
        """The verdict that a line would get, or None if it would make no entry. It may raise a Refusal."""
        self._learn_aliases()
        request = dispatch.request_in(self.timeline, line)
        is_entry = dispatch.makes_entry(self.timeline, request)
        return dispatch.decide(self.timeline, line, self._timed(request)) if is_entry else None

    def _handouts(self) -> Iterator[tuple[str, Post | bytes]]:
        return rules_in_order(self.timeline, looks.look_of(self.match) if self.outbox.draws else None)

    def _context(self) -> queries.QueryContext:
        return queries.QueryContext(self.outbox, self.dry_run, self._handouts, self.inbox, self.enter, self.answer)

    def _query(self, command: Command, answer: Answer) -> Answer | None:
        if query := command_table.find(command.name).query:
            with command_table.explained(command.name):
                return query(self._context(), command.rest, answer)
        if command.name not in self.delivery_commands:
            raise Refusal("usage", f"{command.name} is not available here.")
        self.delivery_commands[command.name](self.outbox, command.rest, answer)
        return None

    def _commit(self, decide: Callable[[], Verdict], answer: Answer, follows_co_host: bool = False) -> Answer:
        """Every entry is made here. One that `follows_co_host` holds whatever has been played in the mirror since."""
        timeline, outbox = self.timeline, self.outbox
        if timeline.entries:
            self._follow_co_host(answer, may_go_on=follows_co_host)
        with self.match.writing() as unseen:
            answer.warnings += _made_elsewhere(unseen)
            verdict = decide()
            outbox.note_fates(verdict.fields)
            if any(event.picture for event in verdict.moment.position.events) and act_of(verdict.fields):
                own_pictures.keep(verdict.fields["line"], timeline.details.names, self.match.folder)
            stamp = Stamp.of(self.settings.name, self.now())
            self.match.append(timeline.complete(stamp, verdict.fields, verdict.moment, verdict.events), verdict.moment)
            if timeline.now.script and (verdict.events or "script" in verdict.fields):
                positions = verdict.change.new if verdict.change else [verdict.moment.position]
                answer.warnings += script_pictures.keep_for(
                    self.match, positions, str(verdict.fields.get("script", ""))
                )
            if str(message_id := verdict.fields.get("message_id", "")).isdigit():
                self.inbox.settle([int(str(message_id))], "refused" if verdict.refusal else "taken")
            answer.entry, answer.refusal = len(timeline.entries) - 1, verdict.refusal
            self._fill_outbox_and_answer(answer.entry, verdict, answer)
        self._write_files(answer)
        return answer

    def _follow_co_host(self, answer: Answer, may_go_on: bool = False) -> None:
        known = len(self.timeline.entries)
        answer.warnings += self.read_mirror()
        if len(self.timeline.entries) != known and not may_go_on:
            raise Refusal("stale", "A co-host has played on. Read their entries, and give the line again.")

    def _fill_outbox_and_answer(self, number: int, verdict: Verdict, answer: Answer) -> None:
        timeline, outbox, fields = self.timeline, self.outbox, verdict.fields
        if fields["kind"] == "refusal":
            answer.proposal, answer.is_chat = submissions.proposed_line(timeline, fields), "chatter" in fields
            seat = Seat(fields["seat"])
            if answer.is_chat:
                answer.offer = announcements.offer_for(timeline, fields["text"])
            elif verdict.is_misplaced:
                answer.other_sender = seat.other
                answer.tell(f"It would be accepted from {seat.other}.")
            if not answer.proposal and (verdict.is_misplaced or "unconfirmed" in fields):
                answer.offer = f"/post refusal for {timeline.details.names[seat]}"
                answer.tell(f"If {seat} did send it, give them the whole reason with: {answer.offer}")
        answer.tell(*remarks.about_entry(timeline, verdict, outbox.deadlines(), outbox.timekeeper.now()))
        answer.tell(*remarks.hints_after(verdict), kind="hint")
        answer.posts = {view: outbox.dialect.whole(post) for view, post in texts.posts_for(timeline, number).items()}
        answer.items, answer.queued, withdrawn = fill(outbox, number, verdict)
        answer.tell(*remarks.about_outbox(verdict, withdrawn))
        deadlines = outbox.deadlines()
        # A script that posts the answer's text by itself must say when a long turn ends, too.
        if (has_long_turn(deadlines) or fields["kind"] == "limit") and (outbox.unprompted() or deadlines.has_news):
            answer.end_room_post_with(outbox.closing_text())
        if deadlines.preparation and any(item.held for item in answer.items) and outbox.holds_board():
            answer.tell(f"Hold the board until {duration(deadlines.preparation.board_for or 0)} of preparation remain.")

    def _write_files(self, answer: Answer) -> None:
        """The entry is safe by now, so a failure is only a warning, and nobody types a move twice."""
        try:
            answer.warnings += self.match.mend_files()
            try:
                if self.outbox.draws:
                    self._draw_pictures(answer)
            finally:
                answer.warnings += self.update_mirror()
        except Exception as error:
            answer.warnings.append(f"The entry is safe. {as_refusal(error).message}")

    def _draw_pictures(self, answer: Answer) -> None:
        look, fault = looks.look_or_default(self.match)
        for item in reversed(self.outbox.recent_pictures()):
            if item.entry == answer.entry:
                answer.images = {item.audience: self.outbox.draw(item, look), **answer.images}
            else:
                self.outbox.draw(item, look)
        if answer.images:
            doubts = [*filter(None, [fault]), *looks.missing_font_warnings_for(self.timeline.entries[-1], look)]
            answer.warnings += [doubt for doubt in doubts if doubt not in self._picture_warnings_given]
            self._picture_warnings_given.update(doubts)


def _is_play(request: Request | None) -> bool:
    """Whether the line would have moved the game on, as a query or a correction does not."""
    if isinstance(request, Command):
        return request.name in ("/timeout", "/enforce", "/answer")
    return request is not None


def _made_elsewhere(entries: Sequence[Entry]) -> list[str]:
    return [f"Made elsewhere, by {entry['host']}: {entry_summary(entry)}" for entry in entries]
