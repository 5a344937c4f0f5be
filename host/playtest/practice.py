"""A person, as the DMO, against the computer. The match lives only in memory, and every answer is the DMO's view."""

from __future__ import annotations

import secrets
import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from math import ceil
from random import Random
from typing import NamedTuple

from host.errors import as_refusal
from host.playtest import posted_pictures
from host.playtest.players import CANNOT_SEARCH, Player, can_search
from host.playtest.search import MOST_MOVES
from host.playtest.solving import is_small
from host.playtest.story import frames_for
from host.posts import pictures, texts
from host.posts.rule_texts import look_up, page_in_play, rule_line
from host.session.answer import Answer
from host.session.commands import dispatch, queries
from host.session.in_memory.rehearsal import Rehearsal
from host.session.lines import submissions
from host.session.lines.parse import Command, Submission, checked_line
from matches.record.entry_types import Entry, NewFields
from matches.record.players import seat_named
from matches.replay.timeline import Timeline
from rules import referee
from rules.events import Refusal
from rules.frame import Frame
from rules.game import AnyGame
from rules.moves.shapes import OwnNotation, Unlisted
from rules.referee import Act
from rules.seats import DMO, EC, View

EFFORT_FOR_A_MOVE = 0.6
SMALL_GAME = 10**6
EFFORT_FOR_A_SMALL_GAME = 5
"""A game such as noughts and crosses is worth one longer wait, after which the computer plays it perfectly."""
MOST_MOVES_IN_A_ROW = 100
LATEST_POSTS = 10
RULINGS = ("/timeout", "/enforce", "/forfeit", "/winner", "/award")
HELP = {
    "/moves": "Your legal moves.",
    "/check MOVE": "Whether a move would be accepted.",
    "/undo": "Take back your last move, and the computer's reply.",
    "/show": "The position.",
    "/log": "The latest posts.",
    "/rules [TEXT]": "The rules, or those that hold TEXT.",
    "/timeout dmo": f"See what a time-out costs. {', '.join(RULINGS[1:])} work as in a match too.",
    "/quit": "Leave.",
}
_SEEN = (View.PUBLIC, View.DMO)


class Heard(NamedTuple):
    """A post that the person gets, in the room or in private."""

    entry: int
    audience: View
    text: str
    pictures: list[str]
    """The names of the script's own that come with it."""


class Practice:
    def __init__(self, start: NewFields | Sequence[Entry], effort: float = EFFORT_FOR_A_MOVE) -> None:
        """It starts a new match, or goes on from a copy of a real one's entries."""
        if isinstance(start, Sequence):
            self._rehearsal = Rehearsal.copy_of(start)
        else:
            self._rehearsal = Rehearsal.opened(start)
        # The match's own seed is a secret, on which no move may depend. A copy goes the same way each time.
        self._seed = "copy" if isinstance(start, Sequence) else secrets.token_hex(8)
        self._computer = Player(effort, EFFORT_FOR_A_SMALL_GAME if is_small(self.game, SMALL_GAME) else 0)
        self._first = len(self.timeline.entries) - 1
        self._taken_back_to: list[int] = []
        """For each line of the person's that stands, the last entry before it."""
        self._asked_at = time.monotonic()

    @property
    def timeline(self) -> Timeline:
        return self._rehearsal.timeline

    @property
    def game(self) -> AnyGame:
        return self._rehearsal.game

    @property
    def can_undo(self) -> bool:
        return bool(self._taken_back_to)

    @property
    def own_latest_entry(self) -> int:
        """That of the person's latest line, or else the first."""
        return self._taken_back_to[-1] + 1 if self._taken_back_to else self._first

    def is_whole_move(self, text: str) -> bool:
        """Whether it is a legal move to which nothing could be added, such as a further cell or a claim."""
        game = self.game.in_play
        if DMO not in self.game.really_awaited() or isinstance(game.shape(DMO), OwnNotation) or game.takes_any_text:
            return False
        try:
            words = Counter(referee.read(game, DMO, text).move.split())
            listed = [Counter(str(move).split()) for move in islice(game.moves(DMO), MOST_MOVES + 1)]
        except Refusal:
            return False
        has_claims = any(isinstance(part, Unlisted) for part in game.shape(DMO).walk())
        are_all = len(listed) <= MOST_MOVES and game.lists_all_moves(DMO) and not has_claims
        return are_all and words in listed and not any(words < other for other in listed)

    def introduction(self) -> str:
        how = "It looks a few moves ahead." if can_search(self.game) else CANNOT_SEARCH
        if self.game.host_judges:
            how = "On this table you are also the judge, and the computer sends moves at random."
        return f"You are the DMO ({DMO}), and see only their view. The computer is the EC. {how} No clock runs."

    def frame(self) -> Frame:
        return _stamped(pictures.bare_frame(self.timeline, self.timeline.now.position, View.DMO))

    def passing_frames(self, since: int) -> list[Frame]:
        """The tables that a script has posted on its way, from that entry on."""
        numbers = range(max(since, self._first), len(self.timeline.entries))
        found = (frames_for(self.timeline, number, view, ()) for number in numbers for view in _SEEN)
        return [_stamped(frame) for frames in found for frame in frames]

    def heard(self, since: int = 0) -> list[Heard]:
        """The posts of that entry and later ones. A refusal is in its answer, and is no post here."""
        timeline, found = self.timeline, []
        for number in range(max(since, self._first), len(timeline.entries)):
            if timeline.entries[number]["kind"] in ("refusal", "undo", "fix"):
                continue
            posts = texts.posts_for(timeline, number)
            for audience in (audience for audience in _SEEN if audience in posts):
                text = "\n\n".join(block.text for block in posts[audience])
                found.append(Heard(number, audience, text, posted_pictures.names_posted(timeline, number, audience)))
        return found

    def begin(self) -> Answer:
        """All that is posted before the person's first move."""
        return self._with_posts(self.reply(), self._first)

    def answer(self, line: str) -> Answer:
        """Take a line, and let the computer reply."""
        known, answer = len(self.timeline.entries), self.enter(line)
        if answer.entry is not None and not answer.refusal:
            answer.warnings += self.reply().warnings
        return self._with_posts(answer, known)

    def _with_posts(self, answer: Answer, since: int) -> Answer:
        heard = self.heard(since)
        for audience in _SEEN:
            if told := [each.text for each in heard if each.audience is audience]:
                answer.posts[audience] = "\n\n".join(told)
        for name in (name for each in heard for name in each.pictures):
            answer.tell(f"The picture: {posted_pictures.path_of(self.timeline, name) or f'{name}, which is missing'}")
        if heard or answer.frame:
            answer.frame = self.frame()
        if heard and self.game.host_question():
            answer.tell(*self.game.hints())
        return answer

    # The computer's turn.

    @property
    def is_computers_turn(self) -> bool:
        """While both are awaited the person goes first, or the computer would win every race."""
        awaited = self.game.really_awaited()
        return EC in awaited and DMO not in awaited

    def reply(self) -> Answer:
        """The computer moves for as long as it is its turn. If it cannot, the answer has a warning."""
        answer = Answer()
        try:
            for _ in range(MOST_MOVES_IN_A_ROW):
                if not self.is_computers_turn:
                    break
                self._rehearsal.apply(self._computers_act())
            else:
                answer.warnings.append(f"The computer has stopped after {MOST_MOVES_IN_A_ROW} moves in a row.")
        except Exception as error:
            answer.warnings.append(f"The computer could not move. {as_refusal(error).message}")
        self._asked_at = time.monotonic()
        return answer

    def _computers_act(self) -> Act:
        lines = (position.line for position in self.timeline.now.position.backwards())
        made = sum(line is not None and line.act.seat is EC for line in lines)
        if act := self._computer.act(self.game, EC, Random(f"{self._seed}/{made}")):
            return act
        raise Refusal("fault", "It found no legal move.")

    # The person's line.

    def enter(self, line: str) -> Answer:
        """Take a line, without the computer's reply. It never raises."""
        answer = Answer()
        try:
            if text := checked_line(line):
                request = self._request_in(text)
                if isinstance(request, Command) and (query := self._queries().get(request.name)):
                    query(request.rest, answer)
                else:
                    self._make_entry(text, request, answer)
        except Exception as error:
            answer.refusal = as_refusal(error)
        return answer

    def _request_in(self, line: str) -> Submission | Command:
        """A move needs no name in front of it."""
        request = None
        with suppress(Refusal):
            request = dispatch.request_in(self.timeline, line)
        request = request or dispatch.request_in(self.timeline, f"{DMO.value}: {line}")
        if isinstance(request, Command):
            return request
        if request.seat is EC:
            raise Refusal("usage", f"The computer plays {EC}, and you are {DMO}. Just type your own move.")
        prompt = self.game.waiting().get(DMO)
        if prompt and prompt.needs_time and request.took is None:
            took = ceil(time.monotonic() - self._asked_at)
            return replace(request, took=min(took, prompt.seconds or took))
        return request

    def _make_entry(self, line: str, request: Submission | Command, answer: Answer) -> None:
        # The other commands could show, or ask after, what the computer holds.
        own = [*self.game.commands, "/say"] if self.game.host_judges else ["/answer"]
        if isinstance(request, Command) and request.name not in (*RULINGS, *own):
            raise Refusal("usage", f"There is no {request.name[:40]} in practice against the computer. Try /help.")
        before = len(self.timeline.entries) - 1
        verdict = self._rehearsal.keep(dispatch.decide(self.timeline, line, request))
        answer.entry, answer.refusal = before + 1, verdict.refusal
        if verdict.fields["kind"] == "refusal":
            answer.proposal = submissions.proposed_line(self.timeline, verdict.fields)
            answer.is_chat = "chatter" in verdict.fields
        else:
            self._taken_back_to.append(before)

    def _queries(self) -> dict[str, Callable[[str, Answer], None]]:
        return {
            "/moves": self._moves,
            "/check": self._check,
            "/undo": self._undo,
            "/show": self._show,
            "/log": lambda _, answer: answer.tell(*(each.text for each in self.heard()[-LATEST_POSTS:])),
            "/rules": self._rules,
            "/help": self._help,
            "/quit": lambda _, answer: setattr(answer, "quits", True),
        }

    def _require_own(self, name: str) -> None:
        if name and name.lower() != View.PUBLIC and seat_named(name, self.timeline.details.names) is not DMO:
            raise Refusal("usage", f"Against the computer you see only what {DMO} would.")

    def _moves(self, name: str, answer: Answer) -> None:
        self._require_own(name)
        queries.tell_moves(self.game, DMO, answer)

    def _check(self, line: str, answer: Answer) -> None:
        request = self._request_in(line or "/check")
        if isinstance(request, Command):
            raise Refusal("usage", "Write /check and then a move.")
        verdict = dispatch.decide(self.timeline, line, request)
        answer.refusal = verdict.refusal
        if verdict.fields["kind"] == "move":
            answer.tell(f"It would be accepted, and read as: {verdict.fields['move']}")

    def _undo(self, rest: str, answer: Answer) -> None:
        if not self._taken_back_to:
            raise Refusal("illegal", "There is nothing to undo.", "correction")
        self._rehearsal.timeline = self.timeline.until(self._taken_back_to.pop())
        answer.tell("Your last move is taken back, with all that followed it.")
        answer.frame = self.frame()

    def _show(self, view: str, answer: Answer) -> None:
        self._require_own(view)
        answer.frame = self.frame()

    def _rules(self, wanted: str, answer: Answer) -> None:
        page = page_in_play(self.timeline)
        if wanted:
            answer.tell(*(look_up(self.timeline, wanted) or [f"No rule holds “{wanted[:40]}”."]))
        else:
            answer.tell(page.title, page.summary, *map(rule_line, page.rules))

    def _help(self, rest: str, answer: Answer) -> None:
        own = self.game.commands if self.game.host_judges else {}
        answer.tell(*(f"{name:<16} {does}" for name, does in {**HELP, **own}.items()))
        answer.tell(f"\n{page_in_play(self.timeline).notation}".rstrip(), queries.how_to_move(self.game, DMO))


def _stamped(frame: Frame) -> Frame:
    return replace(frame, band=pictures.EXAMPLE)
