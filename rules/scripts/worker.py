"""Runs scripts in the sandbox's worker process, and takes one back to any point at which it has paused.

A point is only the replies that led to it. The worker stands at one point at a time, and carries straight on from there
if it can. For any other, it loads the nearest earlier dump that is still kept, and gives the later replies again. So
dumps are a cache in memory and no more, and a worker that is killed loses nothing.
"""

from __future__ import annotations

import atexit
import threading
from collections import OrderedDict
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from functools import cached_property
from pkgutil import get_data
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from rules.events import Refusal
from rules.scripts import faults
from rules.scripts.faults import OverLimit, ScriptFault
from rules.scripts.limits import LIVE_SECONDS, MOST_MEMORY, REPLAY_SECONDS, seconds_allowed
from rules.scripts.prelude import OURS, PACKAGE, PAUSE
from rules.scripts.source import Script

if TYPE_CHECKING:
    from pydantic_monty import FunctionSnapshot, Monty, MontyRuntimeError, MontySession, MontySyntaxError

T = TypeVar("T")

STEPS_BETWEEN_DUMPS = 48
LONGEST_UNDUMPED_WALK = 6
"""A dump costs about as much as giving this many replies again."""
MOST_DUMP_BYTES = 12 * 1024 * 1024
LARGEST_REPORT = 8 * 1024 * 1024
STOPPED = "The script was stopped at its first question"
_LANGUAGE_FOLDER = "/" + PACKAGE.replace(".", "/") + "/"
# There is no import that could read the clock or the entropy. They are frozen in case a way is found.
_FROZEN: Any = {"datetime": "call_host", "sleep": "zero", "random_start": {"seed": 0}}


@dataclass(frozen=True)
class Start:
    """All that a run depends on, besides its replies."""

    script: Script
    seed: str = field(repr=False)
    settings: Mapping[str, Any]
    swaps: Mapping[int, tuple[float, float]]


class Point:
    """Where a script has paused: at its start, or after a reply at an earlier point."""

    __slots__ = ("before", "depth", "reply", "seconds", "start")

    def __init__(self, start: Start, before: Point | None = None, reply: Any = None) -> None:
        self.start, self.before, self.reply = start, before, reply
        self.seconds = seconds_allowed()
        self.depth: int = before.depth + 1 if before else 0


class _Dump(NamedTuple):
    data: bytes
    seconds: int
    """The time allowed when it was made. Loading it can lower that, and cannot raise it."""


class _Stop(Exception):
    """The script did something other than pause at a question."""

    def __init__(self, snapshot: Any) -> None:
        self.snapshot = snapshot


class Worker:
    """One thread uses it at a time. A forked process cannot use its parent's, so a playtest spawns its own."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._checkout = ExitStack()
        self._session: MontySession | None = None
        self._seconds = 0
        self._prepared: dict[str, bytes] = {}
        self._paused: tuple[Point, FunctionSnapshot] | None = None
        self._dumps: OrderedDict[Point, _Dump] = OrderedDict()

    def report_at(self, point: Point, last_line: int = 0) -> str:
        """Run the script as far as this new point. `last_line` is where it had paused before."""

        def run() -> str:
            snapshot = self._resume(self._reach(point.before), point.reply) if point.before else self._begin(point)
            self._paused = point, snapshot
            if point.depth and point.depth % STEPS_BETWEEN_DUMPS == 0:
                self._keep_dump()
            return str(snapshot.args[0])

        return self._guarded(point.start.script, last_line, run)

    def ask_a_copy(self, point: Point, request: Any, line: int) -> str:
        """The script's answer to a request that must change nothing, from a copy that is then thrown away."""

        def run() -> str:
            snapshot = self._reach(point)
            if point not in self._dumps:
                self._keep_dump()
            return str(self._resume(snapshot, request).args[0])

        return self._guarded(point.start.script, line, run)

    def declarations(self, script: Script) -> list[Any]:
        """Every setting and example, even one that stands after the game's end."""
        from pydantic_monty import MontyRuntimeError

        def run() -> list[Any]:
            session, is_stopped = self._fresh_session(script), False
            session.feed_run(f"{OURS}.declarations = []")
            for statement in script.statements():
                try:
                    if statement.declares or statement.defines or not is_stopped:
                        session.feed_run(statement.code + "\nNone")
                except MontyRuntimeError as error:
                    is_stopped = True
                    if not error.traceback() or (statement.declares and STOPPED not in str(error)):
                        raise
            return list(session.feed_run(f"{OURS}.declarations"))

        return self._guarded(script, 0, run)

    def process_id(self) -> int | None:
        return self._session.worker_pid if self._session else None

    @cached_property
    def _pool(self) -> Monty:
        from pydantic_monty import Monty

        try:
            pool = Monty(max_processes=1, request_timeout=REPLAY_SECONDS + 10, max_checkouts_per_worker=None)
            pool.__enter__()
        except (OSError, RuntimeError) as error:
            raise _cannot_start(error) from None
        atexit.register(pool.__exit__, None, None, None)
        return pool

    def _language(self, script: Script) -> bytes:
        """A session that has the language's names, and no script yet."""
        if script.prelude not in self._prepared:
            session = self._new_session(REPLAY_SECONDS)
            session.feed_run(script.prelude, os=_language_file, external_lookup={PAUSE: lambda report: None})
            self._prepared[script.prelude] = session.dump()
        return self._prepared[script.prelude]

    def _new_session(self, seconds: int) -> MontySession:
        self._end_session()
        limits: Any = {"max_turn_duration_secs": seconds, "max_memory": MOST_MEMORY, "max_suspensions": 2**31}
        self._session = self._checkout.enter_context(self._pool.checkout(limits=limits, os_policy=_FROZEN))
        self._seconds = seconds
        return self._session

    def _end_session(self) -> None:
        self._session = self._paused = None
        self._checkout.close()

    def _fresh_session(self, script: Script, seconds: int = 0) -> MontySession:
        language = self._language(script)
        session = self._new_session(seconds or seconds_allowed())
        session.load_session(language)
        return session

    def _begin(self, point: Point, seconds: int = 0) -> FunctionSnapshot:
        start, session = point.start, self._fresh_session(point.start.script, seconds)
        given = {f"{OURS}_given": (start.seed, dict(start.settings), dict(start.swaps))}
        session.feed_run(f"{OURS}.seed, {OURS}.settings, {OURS}.swaps = {OURS}_given", inputs=given)
        # Or the value of its last expression would be sent to us.
        return _at_a_pause(session.feed_start(start.script.code + "\nNone"))

    def _resume(self, snapshot: FunctionSnapshot, reply: Any) -> FunctionSnapshot:
        self._paused = None
        return _at_a_pause(snapshot.resume({"return_value": reply}))

    def _reach(self, point: Point) -> FunctionSnapshot:
        """The script, paused at that point, with the time that is now allowed."""
        seconds = seconds_allowed()
        if not (self._paused and self._paused[0] is point and self._seconds >= seconds):
            self._walk_to(point, seconds)
        if self._seconds > seconds:
            self._keep_dump()
            self._load(point, seconds)
        assert self._paused
        return self._paused[1]

    def _walk_to(self, point: Point, seconds: int) -> None:
        """Replies that were once accepted are given again with as much time as they then had."""
        way, base = [], point
        while base.before and not self._has_dump(base, seconds):
            way.append(base)
            base, seconds = base.before, max(seconds, base.seconds)
        is_dumped = self._has_dump(base, seconds)
        snapshot = self._load(base, seconds) if is_dumped else self._begin(base, max(seconds, base.seconds))
        for step in reversed(way):
            snapshot = self._resume(snapshot, step.reply)
        self._paused = point, snapshot
        if len(way) > LONGEST_UNDUMPED_WALK or not is_dumped:
            self._keep_dump()

    def _has_dump(self, point: Point, seconds: int) -> bool:
        return point in self._dumps and self._dumps[point].seconds >= seconds

    def _load(self, point: Point, seconds: int) -> FunctionSnapshot:
        self._dumps.move_to_end(point)
        snapshot = _at_a_pause(self._new_session(seconds).load_snapshot(self._dumps[point].data))
        self._paused = point, snapshot
        return snapshot

    def _keep_dump(self) -> None:
        assert self._paused
        point, snapshot = self._paused
        if not self._has_dump(point, self._seconds):
            self._dumps[point] = _Dump(snapshot.dump(), self._seconds)
        self._dumps.move_to_end(point)
        while len(self._dumps) > 1 and sum(len(dump.data) for dump in self._dumps.values()) > MOST_DUMP_BYTES:
            self._dumps.popitem(last=False)

    def _guarded(self, script: Script, last_line: int, run: Callable[[], T], may_retry: bool = True) -> T:
        """A worker that has died is replaced, and tried once more. Whatever else goes wrong is a ScriptFault."""
        with self._lock:
            try:
                return run()
            except BaseException as error:
                try:
                    fault = self._fault_for(error, script, last_line)
                finally:
                    self._end_session()
                if fault:
                    raise fault from None
                if may_retry:
                    return self._guarded(script, last_line, run, may_retry=False)
                if not self._prepared:
                    raise _cannot_start(error) from None
        problem = "The sandbox stopped twice while it ran what follows this line"
        raise ScriptFault(script.text, last_line, problem, "Give the line again.")

    def _fault_for(self, error: BaseException, script: Script, last_line: int) -> ScriptFault | None:
        """None if the worker's process has died. An error that is not the sandbox's is raised again."""
        from pydantic_monty import MontyCrashedError, MontyRuntimeError, MontySyntaxError

        if isinstance(error, MontyCrashedError):
            return _over_limit(script, last_line, is_time=True) if error.timed_out else None
        if isinstance(error, MontyRuntimeError | MontySyntaxError):
            return self._fault_of(error, script, last_line)
        if isinstance(error, _Stop):
            return self._fault_of_stop(error.snapshot, script, last_line)
        raise error

    def _running_line(self) -> int:
        """Where the script was when it stopped, if the session can still say."""
        from pydantic_monty import MontyError

        with suppress(MontyError, RuntimeError):
            return int(self._session.feed_run(f"{OURS}.line")) if self._session else 0
        return 0

    def _fault_of(self, error: MontyRuntimeError | MontySyntaxError, script: Script, last_line: int) -> ScriptFault:
        kind, message, frames = type(error.exception()).__name__, error.display("msg"), error.traceback()
        own = [frame.line for frame in frames if not frame.filename.startswith(_LANGUAGE_FOLDER)]
        is_in_language = bool(frames) and frames[-1].filename.startswith(_LANGUAGE_FOLDER)
        line = own[-1] if own else self._running_line() or last_line
        if kind in ("TimeoutError", "MemoryError") and "limit" in message:
            return _over_limit(script, line, kind == "TimeoutError")
        is_ours = is_in_language and (frames[-1].source_line or "").lstrip().startswith("raise")
        hint = "" if is_ours else faults.hint_for(kind, message)
        if kind == "NameError" and "'" in message:
            hint = faults.hint_for_unknown(message.split("'")[1], script.text)
        if is_in_language and not (is_ours or hint):
            hint = "Something that this line passes on is not of the kind that the language page asks for."
        return ScriptFault(script.text, line, faults.in_plain_words(kind, message, is_ours), hint)

    def _fault_of_stop(self, snapshot: Any, script: Script, last_line: int) -> ScriptFault:
        from pydantic_monty import MontyComplete

        if isinstance(snapshot, MontyComplete):
            hint = "End every match with win(p, cause), or with win(None, cause) for a tie."
            return ScriptFault(script.text, self._running_line(), "The script ended here, with no win()", hint)
        if snapshot.position.filename.startswith(_LANGUAGE_FOLDER):
            return ScriptFault(script.text, last_line, "What the script posts, draws and offers here is too large")
        line = script.code.encode().count(b"\n", 0, snapshot.position.start) + 1
        if getattr(snapshot, "is_os_function", False):
            return ScriptFault(script.text, line, "A script has no files", "Keep its data in a setting.")
        name = str(getattr(snapshot, "function_name", "") or getattr(snapshot, "variable_name", ""))
        return ScriptFault(
            script.text, line, f"The name {name} is not defined", faults.hint_for_unknown(name, script.text)
        )


def _at_a_pause(snapshot: Any) -> FunctionSnapshot:
    """Only the language's own call is ever answered. The script's text cannot even name it."""
    is_ours = getattr(snapshot, "function_name", "") == PAUSE and snapshot.position.filename.startswith("/")
    if not is_ours or len(snapshot.args[0]) > LARGEST_REPORT:
        raise _Stop(snapshot)
    paused: FunctionSnapshot = snapshot
    return paused


def _language_file(name: str, args: tuple[Any, ...], **others: Any) -> str:
    """The sandbox's only files, which it can read only before there is a script in it."""
    path = str(args[0])
    if _LANGUAGE_FOLDER.startswith(path.removesuffix("__init__.py")):
        return ""
    if not path.startswith(_LANGUAGE_FOLDER) or path.endswith("__init__.py"):
        raise FileNotFoundError(path)
    return (get_data("rules.scripts", path.removeprefix("/rules/scripts/")) or b"").decode()


def _over_limit(script: Script, line: int, is_time: bool) -> ScriptFault:
    used = f"ran for over {LIVE_SECONDS} seconds" if is_time else f"needed over {MOST_MEMORY >> 20} MiB of memory"
    loops, where = script.loops_around(line), "At or just after this line, it" if line else "It"
    hint = "Look for a loop that never ends, or a list that is far too long."
    if loops:
        hint = f"Does the loop that begins on line {loops[-1]} ever end, or ask a question?"
    return OverLimit(script.text, line, f"{where} {used} without asking a question", hint)


def _cannot_start(error: BaseException) -> Refusal:
    advice = "Run dmhost's installer again. On Windows, it needs Microsoft's Visual C++ runtime."
    return Refusal("storage", f"The sandbox that runs game scripts could not start: {error}. {advice}")


WORKER = Worker()
