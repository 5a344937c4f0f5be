"""The questions, each of which pauses the script until dmhost replies; and the clock and the end."""

from __future__ import annotations

import json
import math
from typing import Any

from rules.scripts.language.boards import Board, Piece
from rules.scripts.language.overruling import apply_changes, unshown_attributes
from rules.scripts.language.people import BY_SEAT, Player, dmo, ec, require_player
from rules.scripts.language.run import RUN, is_function, is_whole, limited, quoted, send
from rules.scripts.language.showing import table_changes

MOST_OPTIONS = 100000
LONGEST_PROMPT = 500
LONGEST_TIME = 30 * 24 * 3600
SINGLE_KINDS = {str, int}
NOT_GIVEN = ["not given"]
STOPPED = "The script was stopped at its first question"


class AnyText:
    def __repr__(self) -> str:
        return "TEXT"

    def __deepcopy__(self, memo: Any) -> AnyText:
        return self


TEXT = AnyText()


class Several:
    def __init__(self, options: Any, least: int, most: int) -> None:
        self.options, self.least, self.most = options, least, most


def several(options: Any, least: Any, most: Any = None) -> Several:
    most = least if most is None else most
    if not (is_whole(least) and is_whole(most)):
        raise TypeError(f"several() takes options and then whole numbers, and not {quoted(least)} and {quoted(most)}")
    return Several(options, max(0, least), most)


def plain_options(options: Any) -> Any:
    """Options as JSON can hold them. Whatever is no text, number or list is a dict whose one key says what it is."""
    if isinstance(options, (str, int, float)):
        return options
    if isinstance(options, tuple):
        return {"parts": _plain_members(list(options))}
    if isinstance(options, Player):
        return {"player": options._seat}
    if isinstance(options, range):
        step = options[1] - options[0] if len(options) > 1 else 1
        return {"range": [options[0], options[-1] + step, step]} if options else []
    if isinstance(options, Several):
        return {"several": [plain_options(options.options), options.least, options.most]}
    if options is TEXT:
        return {"text": True}
    if options is None:
        raise TypeError('None cannot be an option. To let a player do nothing, offer a word such as "pass"')
    if isinstance(options, (Piece, Board)):
        raise TypeError("A piece or a board cannot be an option. Offer cells, as in board.of(p), or a piece's name")
    if is_function(options):
        raise TypeError("A function cannot stand among the options. Call it, as in board.empty()")
    try:
        members = list(options)
    except TypeError:
        raise TypeError(f"{quoted(options)} cannot be an option. Offer texts, numbers, cells or players") from None
    return _plain_members(members)


def _plain_members(members: list[Any]) -> list[Any]:
    if len(members) > MOST_OPTIONS:
        raise ValueError(f"A list holds at most {MOST_OPTIONS:,} options. A tuple of shorter lists offers as many")
    return members if set(map(type, members)) <= SINGLE_KINDS else [plain_options(member) for member in members]


def _as_a_move(plain: Any) -> Any:
    if isinstance(plain, dict):
        return BY_SEAT[plain["player"]]
    if isinstance(plain, (list, tuple)):
        parts = [_as_a_move(part) for part in plain]
        return parts if isinstance(plain, list) else tuple(parts)
    return plain


def _whole_seconds(seconds: Any, what: str) -> int:
    if type(seconds) not in (int, float) or not seconds <= LONGEST_TIME:
        raise ValueError(f"{what} must be a number of seconds, of at most 30 days, and not {quoted(seconds)}")
    return max(0, math.ceil(seconds))


def clock(seconds: Any, bank: Any = 0) -> None:
    limit = None if seconds is None else _whole_seconds(seconds, "The clock's time")
    RUN.clock = limit, _whole_seconds(bank or 0, "The bank")


def _require_pausable(what: str) -> None:
    if RUN.declarations is not None:
        raise RuntimeError(STOPPED)
    if RUN.is_judging:
        raise RuntimeError(f"A check or secret function may not call {what}(), since it runs on a copy")


def _report(line: int, question: Any, ending: Any = None) -> Any:
    RUN.line = line
    report = line, table_changes(), RUN.happened, RUN.clock, question, ending
    RUN.happened, RUN.posts, RUN.clock = [], 0, None
    return send(report)


def win(p: Any, cause: Any = "") -> None:
    _require_pausable("win")
    if p is not None:
        require_player(p, "The winner in win(), unless it is None for a tie,")
    ending = p and p._seat, limited(str(cause or ""), LONGEST_PROMPT, "The cause")
    _, names = _report(RUN.line, None, ending)
    # The script never goes on from here. It can only be asked for its scores.
    send(unshown_attributes(names))


def _for_player(given: Any, player: Player | None) -> Any:
    if is_function(given):
        return given() if player is None else given(player)
    return given


class Question:
    def __init__(self, kind: str, asked: list[Any], prompt: Any, options: Any, check: Any = None) -> None:
        _require_pausable(kind)
        if not isinstance(prompt, str) or not prompt.strip():
            raise TypeError(f'The prompt in {kind}() must be a text, such as "place a stone", not {quoted(prompt)}')
        if check is not None and not is_function(check):
            raise TypeError(f"check must be a function of the player and the move, and not {quoted(check)}")
        self.line, self.kind, self.asked, self.options, self.check = RUN.line, kind, asked, options, check
        self.prompt = limited(prompt, LONGEST_PROMPT, "A prompt")
        self.secret: Any = False
        self.offered = self._offers()

    def _offers(self) -> dict[str, str]:
        """Each player's options. The host has no seat."""
        offers = {}
        for player in self.asked:
            options = _for_player(self.options, player)
            if self.kind != "ask" and isinstance(options, dict) and dmo in options and ec in options and player:
                options = options[player]
            RUN.line = self.line
            if options is not None or len(self.asked) == 1:
                offers[player._seat if player else ""] = json.dumps(plain_options(options))
        return offers

    def answers(
        self,
        secret: Any = False,
        silent: Any = False,
        missed: Any = NOT_GIVEN,
        seconds: Any = None,
        same_clock: Any = False,
        timed: Any = False,
    ) -> dict[Any, Any]:
        """Each move that was made, by player. Those who missed get `missed`, if it is given."""
        self.secret = secret
        times: dict[str, int] = {}
        for player in self.asked if seconds is not None else ():
            own = _for_player(seconds, player)
            if own is not None:
                times[player._seat] = _whole_seconds(own, "seconds")
        secrecy = "by move" if is_function(secret) else "always" if secret else "never"
        flags = self.check is not None, bool(silent), missed is not NOT_GIVEN, bool(same_clock), bool(timed)
        if not self.offered:
            return {}
        moves, took = self._reply(times, secrecy, flags)
        for seat, seconds_taken in took.items():
            BY_SEAT[seat].took = seconds_taken
        found: dict[Any, Any] = {}
        for player in self.asked:
            seat = player._seat if player else ""
            if seat in moves:
                found[player] = _as_a_move(moves[seat])
            elif seat in self.offered and missed is not NOT_GIVEN:
                found[player] = _for_player(missed, player)
        return found

    def _reply(self, times: dict[str, int], secrecy: str, flags: tuple[bool, ...]) -> Any:
        """It serves dmhost's other requests until the moves come."""
        request, details = _report(self.line, (self.kind, self.prompt, self.offered, times, secrecy, *flags))
        while request != "moves":
            if request == "overrule":
                apply_changes(*details)
                self.offered = self._offers() if is_function(self.options) else self.offered
                request, details = _report(self.line, (self.kind, self.prompt, self.offered, times, secrecy, *flags))
            else:
                RUN.is_judging = True
                request, details = send(self._judged(*details) if request == "judge" else unshown_attributes(details))
        return details

    def _judged(self, seat: str, moves: list[Any]) -> list[tuple[str, bool]]:
        """For each move, why it is refused, and whether it is secret."""
        player, found = BY_SEAT[seat], []
        for move in moves:
            refusal = self.check(player, _as_a_move(move)) if self.check else None
            if refusal and not isinstance(refusal, str):
                RUN.line = self.line
                raise TypeError(f"check must give a sentence to refuse a move, or None, and not {quoted(refusal)}")
            is_secret = not refusal and is_function(self.secret) and self.secret(player, _as_a_move(move))
            found.append(((refusal or "")[:LONGEST_PROMPT], bool(is_secret)))
        return found


def ask(
    p: Any,
    prompt: Any,
    options: Any,
    check: Any = None,
    secret: Any = False,
    silent: Any = False,
    missed: Any = NOT_GIVEN,
    seconds: Any = None,
    same_clock: Any = False,
    timed: Any = False,
) -> Any:
    require_player(p, "The first thing in ask()")
    return Question("ask", [p], prompt, options, check).answers(secret, False, missed, seconds, same_clock, timed)[p]


def ask_both(
    prompt: Any,
    options: Any,
    check: Any = None,
    secret: Any = False,
    silent: Any = False,
    missed: Any = NOT_GIVEN,
    seconds: Any = None,
    same_clock: Any = False,
    timed: Any = False,
) -> dict[Player, Any]:
    question = Question("ask_both", [dmo, ec], prompt, options, check)
    moves = question.answers(secret, silent, missed, seconds, same_clock, timed)
    return {dmo: moves.get(dmo), ec: moves.get(ec)}


def race(
    prompt: Any,
    options: Any,
    check: Any = None,
    secret: Any = False,
    silent: Any = False,
    missed: Any = NOT_GIVEN,
    seconds: Any = None,
    same_clock: Any = False,
    timed: Any = False,
) -> tuple[Any, Any]:
    if missed is not NOT_GIVEN and missed is not None:
        raise TypeError("race() takes no missed. It gives (None, None) once both players are timed out")
    question = Question("race", [dmo, ec], prompt, options, check)
    moves = list(question.answers(secret, False, NOT_GIVEN, seconds, same_clock, timed).items())
    return moves[0] if moves else (None, None)


def ask_host(prompt: Any, options: Any) -> Any:
    return Question("ask_host", [None], prompt, options).answers()[None]
