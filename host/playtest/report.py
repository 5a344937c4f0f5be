"""A playtest's report in sentences, for the terminal and the page alike, and as JSON. It claims only what was seen."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from host.playtest import figures
from host.playtest.figures import SEAT_NAMES, Share, Spread
from host.playtest.players import CANNOT_SEARCH, Players, can_search
from host.playtest.run import Playtest
from host.playtest.self_play import SCORE, Played
from host.playtest.story import Story, match_to_tell
from matches.examples import PLAYERS
from rules import catalogue
from rules.overruling.as_table import innermost
from rules.scripts.position import ScriptPosition
from rules.seats import named
from rules.wording import counted, listed

MOST_ENDINGS = 12
MOST_FAULTS = 5
MOST_MOVES_QUOTED = 12
MOST_DOUBTS = 3
FEWEST_FOR_A_PATTERN = 8
LAST_MOVE, LOWER_SCORE = "made the last move", "had the lower score"


class Unreached(NamedTuple):
    line: int
    code: str
    needs_a_time_out: bool


class Report:
    def __init__(self, playtest: Playtest) -> None:
        self.playtest, self.matches = playtest, playtest.matches
        self.title = catalogue.page(playtest.plan.game).title
        self.by_seat, self.by_order = figures.wins_by_seat(self.matches), figures.wins_by_order(self.matches)
        self.endings = figures.endings(self.matches)
        self.finished = [match for match in self.matches if match.is_finished]
        self.turns = Spread.of([match.turns for match in self.finished or self.matches])
        times = [match.seconds for match in self.finished if match.seconds is not None]
        self.seconds = Spread.of(times) if len(times) == len(self.finished) else None

    @cached_property
    def story(self) -> Story | None:
        match = match_to_tell(self.matches)
        return Story(self.playtest.plan, match) if match else None

    @property
    def played_by(self) -> str:
        """It goes beside every figure."""
        kind = "searching" if self.playtest.players is Players.SEARCH else "random"
        return f"{len(self.matches):,} {'match' if len(self.matches) == 1 else 'matches'} between {kind} players"

    def method(self) -> Iterator[str]:
        playtest = self.playtest
        if playtest.was_stopped:
            yield "The playtest was stopped early, and this is what it had by then."
        if playtest.players is Players.RANDOM:
            yield "A random player makes any legal move, however bad."
        elif playtest.solution:
            yield "A searching player looks ahead, and in a game this small it sees to the end."
        else:
            yield "A searching player looks a few moves ahead, and to the end once that is near."
        if playtest.asked_for is not playtest.players:
            yield CANNOT_SEARCH
        elif playtest.players is Players.SEARCH and (unsearched := self._unsearched()).value > 0.1:
            yield f"{unsearched.percent} of the moves were random, where looking ahead would give a secret away."
        if playtest.is_setup_drawn:
            yield "The seed drew a new board or setup for each match. To test your own, give it in the setup."
        if any(match.host_answers for match in self.matches):
            yield "The script's questions to the host were answered at random."
        yield f"Nobody ran out of time. The seed was {playtest.plan.seed}."

    def _unsearched(self) -> Share:
        turns = sum(match.turns for match in self.matches)
        return Share("", turns - sum(match.searched_moves for match in self.matches), turns)

    def fairness(self) -> Iterator[str]:
        """Is it fair? A proof if there is one, and otherwise what these players showed."""
        if proof := self._proof():
            yield proof
            return
        if not (self.by_seat["dmo"].part or self.by_seat["ec"].part):
            yield "Nobody won any of these matches." if self.matches else "No match was played to its end."
            return
        seat = figures.favoured(self.by_seat["dmo"], self.by_seat["ec"])
        order = figures.favoured(*self.by_order.values()) if self.by_order else None
        if ahead := [share.label.removesuffix(" wins").replace("The", "the") for share in (seat, order) if share]:
            is_one_side = len(ahead) == 2 and len({match.first for match in self.matches}) == 1
            who = f"{ahead[0]}, who was always {ahead[1]}," if is_one_side else listed(ahead)
            yield f"In {self.played_by}, {who} won more often than luck would explain."
        else:
            yield f"In {self.played_by}, any lead of one side is no more than luck could give."
        if self.playtest.players is Players.SEARCH:
            yield "People who have studied the game may find an edge that these players missed, or lose one."
        else:
            yield "That says little about good players: a game that is even at random can be a sure win for one side."

    @property
    def could_search(self) -> bool:
        """Whether a playtest by the search players would say more."""
        return self.playtest.players is Players.RANDOM and can_search(self.playtest.start)

    def _proof(self) -> str:
        solution = self.playtest.solution
        if not (solution and solution.is_proved):
            return ""
        if solution.winner is None:
            return "Solved: with perfect play on both sides, it is a tie."
        how = f", by beginning with “{solution.first_move}”" if solution.winner is solution.mover else ""
        proof = f"Solved: with perfect play {solution.winner} wins{how}, whatever {solution.winner.other} does."
        return named(proof, SEAT_NAMES)

    def ending_shares(self) -> list[Share]:
        whole, rest = len(self.matches), self.endings[MOST_ENDINGS:]
        shares = [
            Share(f"a tie ({ending.cause})" if ending.is_tie else ending.cause, len(ending.matches), whole)
            for ending in self.endings[:MOST_ENDINGS]
        ]
        if rest:
            shares.append(Share(f"{len(rest)} other endings", sum(len(each.matches) for each in rest), whole))
        return shares + [Share(f"no end: {why}", count, whole) for why, count in self._unfinished().items()]

    def _unfinished(self) -> Counter[str]:
        return Counter("a fault" if m.is_fault else m.cause for m in self.matches if not m.is_finished)

    def winners(self) -> list[Share]:
        """What the winners had in common, which shows up a rule that is the wrong way round."""
        won = [match for match in self.matches if match.winner]
        last = [match.last is match.winner for match in won if match.last]
        shares = [Share(LAST_MOVE, sum(last), len(last))] if last else []
        for name in dict.fromkeys(name for match in won for name in match.leaders):
            leaders = [(match.leaders[name], match.winner) for match in won if name in match.leaders]
            more = "had the higher score" if name == SCORE else f"had more {name}"
            fewer = LOWER_SCORE if name == SCORE else f"had fewer {name}"
            ahead = sum(leader is winner for leader, winner in leaders)
            behind = sum(leader not in (None, winner) for leader, winner in leaders)
            if ahead or behind:
                shares += [Share(more, ahead, len(leaders)), Share(fewer, behind, len(leaders))]
        return shares

    def length(self) -> Iterator[str]:
        if not (self.finished and self.turns):
            return
        yield f"A match took {_spread_in_words(self.turns, 'turn')} Each player's move counts as a turn."
        if minutes := self.minutes:
            yield f"If every turn takes all its time, that is {_spread_in_words(minutes, 'minute')}"
            yield "Add your own time for posting."
        else:
            yield "Some turns have no time limit, so the minutes cannot be worked out."

    @property
    def minutes(self) -> Spread | None:
        return self.seconds and Spread(*(-(-seconds // 60) for seconds in self.seconds))

    @cached_property
    def unreached(self) -> list[Unreached] | None:
        """None unless the game is a script."""
        start, lines = self.playtest.start, self.playtest.never_reached()
        if lines is None or not isinstance(start, ScriptPosition):
            return None
        code, with_time_outs = start.script.text.split("\n"), self.playtest.reached_with_time_outs
        return [Unreached(line, code[line - 1].strip()[:200], line in with_time_outs) for line in lines]

    def faults(self) -> list[str]:
        """Each different fault, with the shortest match that met it."""
        alike: dict[str, list[Played]] = {}
        for match in (match for match in self.matches if match.is_fault):
            alike.setdefault(match.cause, []).append(match)
        commonest = sorted(alike.items(), key=lambda each: -len(each[1]))[:MOST_FAULTS]
        return [named(f"{cause}\n{_how_met(matches)}", PLAYERS) for cause, matches in commonest]

    def doubts(self) -> Iterator[str]:
        """What may be meant, and is more often a mistake."""
        if not self.matches:
            return
        if any(not (match.is_finished or match.is_fault) for match in self.matches) and not self._only_the_host_ends:
            stuck = sum(count for why, count in self._unfinished().items() if why != "a fault")
            yield f"{stuck:,} of the {len(self.matches):,} matches did not end."
        yield from self._wins_the_wrong_way_round()
        if self.by_seat["tie"].value > 0.25 and not self._proof():
            yield f"{self.by_seat['tie'].percent} of the matches were ties, which the host must settle."
        # Good players keep away from many a line.
        if self.playtest.players is Players.RANDOM:
            lines = [each for each in self.unreached or () if not each.needs_a_time_out]
            yield from (f"No match reached line {line}: {code}" for line, code, _ in lines[:MOST_DOUBTS])
        if story := self.story:
            found = (f"Step {n} of the match that is told: {d}" for n in range(len(story)) for d in story.doubts(n))
            yield from (doubt for doubt, _ in zip(found, range(MOST_DOUBTS), strict=False))

    def _wins_the_wrong_way_round(self) -> Iterator[str]:
        """A shipped game is known to be right, but a host's own may have winner and loser changed over."""
        if self.playtest.plan.game in catalogue.shipped_ids():
            return
        causes = " ".join(ending.cause for ending in self.endings if not ending.is_tie).lower()
        for share in self.winners():
            more = share.label.replace("had fewer", "more").lower()
            if share.value > 0.5 and (share.label == LOWER_SCORE or (more.startswith("more") and more in causes)):
                yield f"The winner {share.label} in {share.percent} of the wins. Is that the rule?"
            elif share.label == LAST_MOVE and not share.part and share.whole >= FEWEST_FOR_A_PATTERN:
                yield "Whoever made the last move lost, every time. Is that the rule?"

    @property
    def _only_the_host_ends(self) -> bool:
        return innermost(self.playtest.start).host_judges

    def _counts_by_cause(self) -> dict[str, int]:
        """A cause that is given for wins and for ties alike, such as "more points", counts its ties apart."""
        of_wins = {ending.cause for ending in self.endings if not ending.is_tie}
        return {
            f"a tie ({cause})" if is_tie and cause in of_wins else cause: len(matches)
            for cause, is_tie, matches in self.endings
        }

    def as_json(self) -> dict[str, Any]:
        playtest, solution, lines = self.playtest, self.playtest.solution, self.playtest.never_reached()
        shares = self.by_seat | self.by_order
        return {
            "ok": True,
            "game": getattr(playtest.plan.game, "name", playtest.plan.game),
            "matches": len(self.matches),
            "players": playtest.players.value,
            "seed": playtest.plan.seed,
            "interrupted": playtest.was_stopped,
            "wins": {key: share.part for key, share in self.by_seat.items()},
            "wins_by_order": {key: share.part for key, share in self.by_order.items()} or None,
            "intervals": {key: [round(end, 4) for end in share.interval] for key, share in shares.items()},
            "solved": (solution.winner or "tie") if solution and solution.is_proved else None,
            "turns": (self.turns or Spread(0, 0, 0))._asdict(),
            "minutes": self.minutes and self.minutes._asdict(),
            "endings": self._counts_by_cause(),
            **({} if lines is None else {"never_reached": lines}),
            "faults": self.faults(),
            "doubts": list(self.doubts()),
            "notes": [*self.method(), *self.fairness()],
        }


def _spread_in_words(spread: Spread, unit: str) -> str:
    if spread.least == spread.most:
        return f"{counted(spread.most, unit)}, every time."
    return f"from {spread.least} to {counted(spread.most, unit)}, and typically {spread.median}."


def _how_met(matches: list[Played]) -> str:
    acts = min(matches, key=lambda match: len(match.acts)).acts
    moves = [f"{act.seat}: {act.move}" if act.seat else act.move for act in acts[-MOST_MOVES_QUOTED:]]
    way = f"The shortest ended with: {' | '.join(moves)}" if moves else "Nobody had moved yet."
    return f"It stopped {counted(len(matches), 'match', 'matches')}. {way}"
