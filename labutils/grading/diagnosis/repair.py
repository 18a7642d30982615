"""Search for the small edits that make a wrong answer right, on the suspect lines first."""

import ast
import heapq
import math
from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from itertools import count
from typing import Any, Literal

from labutils.grading.diagnosis.bench import Attempt, Bench, is_finite
from labutils.grading.diagnosis.catalogue import edits_of
from labutils.grading.diagnosis.edit import (
    ADDING,
    COMMON,
    RENAMING,
    REPEATED,
    SELDOM,
    TELLTALE,
    Edit,
)
from labutils.grading.diagnosis.program import Program
from labutils.grading.diagnosis.ranking import Ranking
from labutils.grading.diagnosis.rehearsal import WORK, Run
from labutils.grading.diagnosis.scope import Scope
from labutils.grading.values import size_of

# On inputs above this size a change of shape could ask for gigabytes, so only these are tried.
_LARGE_INPUT, _SHAPE_KEEPING = 3_000, {"comparison", "sign", "constant", "inside_loop", "return"}
_FOLLOWED = 3  # of the edits in one group that seem to help
_MOST_FAULTS = 3
_MOST_RIVALS = 3  # lines to choose from, and repairs on each
_KEPT_BACK = WORK / 10  # for what follows a search that finds nothing
# When each group of edits gets its turn on the suspect lines and, if ever, on the others.
# For the last group, it is the first line with a wrong value, and then the other suspects.
_TURNS: dict[str, dict[int, tuple[float, ...]]] = {
    # The answer itself
    "first": {
        TELLTALE: (0,),
        COMMON: (1, 3),
        RENAMING: (2, 3.05),
        ADDING: (2.5, 7),
        REPEATED: (2.7,),
        SELDOM: (2.8, 3.1),
    },
    # After an edit that surely helps
    "sure": {
        TELLTALE: (1.1,),
        COMMON: (1.2, 3.2),
        RENAMING: (2.1, 6),
        ADDING: (2.6,),
        SELDOM: (3.3, 6.5),
    },
    # After one that puts a wrong value on the way right
    "closer": {
        TELLTALE: (2.8,),
        COMMON: (2.8, 6),
        RENAMING: (2.9,),
        ADDING: (2.9,),
        SELDOM: (3.3, 6.5),
    },
    # After one that seems to help
    "likely": {TELLTALE: (4,), COMMON: (4, 8), RENAMING: (5.5,), ADDING: (6,)},
    # Short code leaves work for any pair of common edits
    "any": {COMMON: (9.5,)},
}
_SUSPECTS_DONE = 3  # by this turn, every usual edit of the suspect lines has been tried
_SLIPS_DONE = 3.05  # and by this one, each wrong name in any line


@dataclass(frozen=True)
class Repair:
    """The best repair, and the others of its group.

    It mends all cases, the ordinary ones, one of the results, or only a value on the way.
    """

    best: Attempt
    mends: Literal["all", "ordinary", "part", "step"]
    others: tuple[Attempt, ...] = ()
    mistake_left: str = ""  # the sentence of a known one
    has_own_line: bool = True  # False if nothing speaks for its line over another


class Search:
    """Unless it is `thorough`, it follows no edit that only seems to help."""

    def __init__(self, bench: Bench, thorough: bool) -> None:
        self._bench, self._ranking, self._thorough = bench, Ranking(bench), thorough
        self._queue: list[tuple[float, int, Attempt, int, bool]] = []
        self._order = count()
        self._held: list[tuple[bool, Attempt]] = []  # the likeliest first; True if it mends all
        self._partial: Repair | None = None
        self._closer: Repair | None = None

    def repair(self) -> Repair | None:
        if (found := self._search()) is None:
            return None
        best, rivals = found.best, [*found.others, *found.best.twins]
        if found.mends in ("all", "ordinary"):
            is_open = any(self._ranking.are_tied(best, each) for each in rivals)
            is_open |= self._ranking.bypasses(best)
            is_open |= best.size > 1 and any(edit.is_far_fetched for _, edit in best.edits)
        else:
            is_open = bool(rivals) or best.edits[0][1].fits_anywhere
        return replace(found, has_own_line=not is_open)

    def _search(self) -> Repair | None:
        screen, start = self._bench.screen, self._bench.start
        if screen.accepts(start.run.parts) and not screen.outcome.changed:
            return None  # the copy does not behave as the learner's function does
        if start.run.endless and not screen.outcome.timed_out:
            return None  # one call costs more than a search can afford
        self._plan(start, "first")
        if screen.outcome.error.startswith("NameError"):  # a fault, even if an edit does without it
            del self._queue[1:]
        while self._queue and not self._spent and self._queue[0][0] <= self._last_turn:
            _, _, attempt, group, on_suspects = heapq.heappop(self._queue)
            repairs, failures = self._try(attempt, group, on_suspects)
            if self._keep(repairs) and self._ranking.is_beyond_doubt(self._held[0][1]):
                break
            self._follow(attempt, group, failures)
        if not (self._held and self._bench.holds_at_full_length(self._held[0][1])):
            return self._partial or self._closer
        (is_complete, best), *others = self._held
        rivals = [
            each for complete, each in others if complete == is_complete and each.size == best.size
        ]
        return Repair(best, "all" if is_complete else "ordinary", tuple(rivals))

    @property
    def _last_turn(self) -> float:
        if self._held:
            return _SUSPECTS_DONE
        return math.inf if self._thorough else _SLIPS_DONE

    @property
    def _spent(self) -> bool:
        return self._bench.rehearsal.spent or self._bench.rehearsal.left < _KEPT_BACK

    def _plan(self, attempt: Attempt, how: str, delay: float = 0) -> None:
        for group, turns in _TURNS[how].items():
            for turn, on_suspects in zip(turns, (True, False)):
                entry = turn + delay, next(self._order), attempt, group, on_suspects
                heapq.heappush(self._queue, entry)

    def _try(
        self, attempt: Attempt, group: int, on_suspects: bool
    ) -> tuple[list[Attempt], list[Attempt]]:
        repairs: list[Attempt] = []
        failures: list[Attempt] = []
        settled: set[int] = set()  # lines that need no further repair
        for edit in self._edits(attempt, group, on_suspects):
            if self._spent or len(settled) == _MOST_RIVALS:
                break
            if edit.kind not in ("brackets", "one_term") and edit.at.lineno in settled:
                continue
            child = self._bench.edited(attempt, edit)
            if self._bench.repairs(child):
                repairs.append(child)
                on_line = sum(each.marks[-1].lineno == edit.at.lineno for each in repairs)
                if on_line == _MOST_RIVALS or (
                    not edit.is_far_fetched and self._bench.settles(child)
                ):
                    settled.add(edit.at.lineno)
            elif child.function:
                failures.append(child)
        return repairs, failures

    def _edits(self, attempt: Attempt, group: int, on_suspects: bool) -> Iterator[Edit]:
        bench, program, run = self._bench, attempt.program, attempt.run
        if attempt.edits and self._held and len(self._held[0][1].edits) <= len(attempt.edits):
            return iter(())
        attempt.scope = attempt.scope or Scope(program, run.variables, bench.rehearsal.namespace)
        steps = bench.steps(attempt) if group != TELLTALE else None
        near, far = steps.suspect_lines if steps else set(program.lines), set(program.lines)
        if steps and group == SELDOM:
            near, far = {site.lineno for site in steps.wrong[:1]}, near
        lines = near if on_suspects else far - near
        edits = edits_of(program, attempt.scope, group, lines)
        if size_of(bench.screen.case.args) > _LARGE_INPUT:
            edits = [edit for edit in edits if edit.kind in _SHAPE_KEEPING]
        if run.stopped_at > 0 and not run.endless:  # nothing that comes later can prevent an error
            last = _last_line_reached(program, run.stopped_at)
            edits = [
                e for e in edits if not last < e.at.lineno < last + 1000 or e.kind == "sequence"
            ]
            edits.sort(key=lambda edit: edit.at.lineno != run.stopped_at)
        # Editing an edit would blame one place twice.
        own = bench.start.program.parents
        return (edit for edit in edits if edit.at in own or not _is_edited(edit.at, attempt))

    def _keep(self, repairs: list[Attempt]) -> bool:
        """Keep those that also hold on inputs which the search has not seen. False if none does."""
        before = len(self._held)
        for attempt in map(self._without_needless, repairs):
            if self._held and self._bench.rehearsal.spent:
                break
            if len(attempt.edits) == 1 or not self._ranking.bypasses(attempt):
                if (mends_all := self._bench.holds(attempt)) is not None:
                    is_complete = mends_all and not self._bench.changes_input(attempt)
                    self._held.append((is_complete, attempt))
        if len(self._held) > max(before, 1):
            self._held.sort(key=lambda each: (not each[0], self._ranking.unlikeliness(each[1])))
        return len(self._held) > before

    def _without_needless(self, repair: Attempt) -> Attempt:
        """An edit that seemed to help may have changed an innocent line for nothing."""
        edits = [edit for _, edit in repair.edits]
        for needless in edits[:-1]:
            shorter = self._bench.start
            for edit in (each for each in edits if each is not needless):
                if not edit.changes.keys() <= shorter.program.parents.keys():
                    break
                shorter = self._bench.edited(shorter, edit)
            else:
                if self._bench.repairs(shorter):
                    return shorter
        return repair

    def _follow(self, parent: Attempt, group: int, failures: list[Attempt]) -> None:
        """Plan to go on from the edits that may have removed one fault of several."""
        if len(parent.edits) + 1 == _MOST_FAULTS or self._held:
            return
        if sure := [child for child in failures if self._bench.mends_a_part(parent, child)]:
            most = max((child.right_parts for child in sure), key=len)
            best = self._likeliest([child for child in sure if child.right_parts == most])
            by_chance = group == SELDOM and best.edits[-1][1].kind == "no_step"  # such as a `max`
            if not (parent.edits or by_chance or self._ranking.oddness(best)[0]):
                known = [self._partial.best] if self._partial else []
                self._partial = Repair(min([*known, best], key=self._ranking.unlikeliness), "part")
            return self._plan(best, "sure")
        for rank, child in enumerate(self._promising(parent, failures)):
            if _is_telltale(child):
                self._plan(child, "sure")
            elif self._ranking.seems_to_mend(child) and self._take_if_closer(child):
                pass
            elif self._thorough:
                self._plan(child, "likely", rank / 2 + 2 * len(parent.edits))
        if self._thorough and not parent.edits and group == COMMON:
            for child in failures:
                if _changes_a_loop(child) and self._take_if_closer(child):
                    continue
                if is_finite(child.run.parts) and _effect(child.run) != _effect(parent.run):
                    self._plan(child, "any", -self._ranking.promise(child.run) / 100)

    def _take_if_closer(self, child: Attempt) -> bool:
        if self._closer or child.size > 1:
            return False
        left = self._ranking.mistake_left(child) if self._thorough else ""
        if not (left or self._ranking.mends_a_step(child)):
            return False
        self._closer = Repair(child, "step", mistake_left=left)
        self._plan(child, "closer")
        return True

    def _promising(self, parent: Attempt, failures: list[Attempt]) -> Iterator[Attempt]:
        before = self._ranking.promise(parent.run)
        alike: dict[Hashable, list[tuple[float, Attempt]]] = defaultdict(list)
        for child in failures:
            promise = self._ranking.promise(child.run)
            if promise > before or (_is_telltale(child) and promise >= before):
                alike[_effect(child.run)].append((promise, child))
        for same in sorted(alike.values(), key=lambda same: -same[0][0])[:_FOLLOWED]:
            first = same[0][1]
            is_open = not _is_telltale(first) and is_finite(first.run.parts)
            yield self._likeliest([child for _, child in same]) if is_open else first

    def _likeliest(self, alike: list[Attempt]) -> Attempt:
        """One of several edits that have the same effect."""
        best, *others = {each.marks[-1].lineno: each for each in reversed(alike)}.values()
        if others:
            best, *others = sorted([best, *others], key=self._ranking.unlikeliness)
        if len(best.edits) == 1:
            best.twins = tuple(others)
        return best


def _is_telltale(attempt: Attempt) -> bool:
    edit = attempt.edits[-1][1]
    return edit.group == TELLTALE and edit.kind not in ("global", "undefined")


def _changes_a_loop(attempt: Attempt) -> bool:
    """That seldom shows in the values which are left at the end."""
    program, edit = attempt.edits[-1]
    return edit.kind == "index" and isinstance(program.statement_of(edit.at), ast.For)


def _effect(run: Run) -> Hashable:
    return tuple(part.round(9).tobytes() for part in run.parts or ()), run.stopped_at


def _is_edited(node: Any, attempt: Attempt) -> bool:
    spans = [(each.lineno, each.col_offset, each.end_col_offset) for each in (node, *attempt.marks)]
    return not isinstance(node, ast.stmt) and spans[0] in spans[1:]


def _last_line_reached(program: Program, line: int) -> int:
    """By a run that stopped on `line`. In a loop, an earlier pass may have gone further."""
    if (statement := program.statement_at(line)) is None:
        return line
    around = list(program.ancestors(statement))
    if sum(isinstance(each, ast.FunctionDef) for each in around) > 1:  # it was called from below
        return around[-2].end_lineno
    loops = [each for each in around if isinstance(each, ast.For | ast.While)]
    return (loops[-1] if loops else statement).end_lineno or line
