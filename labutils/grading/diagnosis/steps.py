"""Follow a program's intermediate values, and set them beside those of a right answer."""

import ast
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from inspect import signature
from typing import Any

from labutils.algorithms import Array
from labutils.grading.diagnosis import flow
from labutils.grading.diagnosis.landmarks import entries, landmarks
from labutils.grading.diagnosis.program import Program
from labutils.grading.diagnosis.recording import Recorder, joined
from labutils.grading.diagnosis.rehearsal import Rehearsal
from labutils.grading.evidence import Trial
from labutils.grading.values import close

_WORK_PER_SITE = 150  # for comparing its values
# The values of one expression, case by case.
Step = Sequence[Any]


def _is_known(step: Step) -> bool:
    return all(value is not None for value in step)


def _is_telling(step: Step) -> bool:
    """Zeros, and one True or False, agree by chance."""
    if not _is_known(step) or not any(values.any() for values in step):
        return False
    return step[0].dtype != bool or step[0].size > 1


def _nonzero(values: Array) -> set[float]:
    """A loop may leave out the terms that are 0, or meet each many times."""
    return entries(values) - {0}


def _is_equal(mine: Array, right: Array) -> bool:
    orders = (right, right.T) if right.ndim > 1 else (right,)
    return mine.size == right.size and any(close(mine.ravel(), o.ravel(), 1e-7) for o in orders)


def _is_same(mine: Array, right: Array) -> bool:
    """A loop may have the terms of a sum, or the sum of the terms."""
    if mine.size == right.size or 1 not in (mine.size, right.size):
        return _is_equal(mine, right)
    return (
        mine.dtype.kind == "f" and abs(mine.sum()) > 1e-9 and close(mine.sum(), right.sum(), 1e-7)
    )


class Steps:
    """The first of `trials` is one that fails."""

    def __init__(self, program: Program, rehearsal: Rehearsal, trials: list[Trial]) -> None:
        self.program, self._rehearsal, self._trials = program, rehearsal, trials
        self.sites = list(flow.sites(program))
        self._nodes = list(dict.fromkeys([*self.sites, *flow.totals(program)]))
        recorder = Recorder(program, rehearsal, self._nodes)
        self._recordings = [recorder.record(trial.case) for trial in trials]
        self._own: dict[ast.expr, Step] = {
            n: [each.all_of(n) for each in self._recordings] for n in self._nodes
        }
        self._landmarks = [landmarks(trial.exercise, trial.case) for trial in trials]
        rehearsal.left -= _WORK_PER_SITE * len(self._nodes)

    @cached_property
    def worked_out(self) -> set[ast.expr]:
        """The formulas that give just what a step of a right answer gives."""
        return self._settled - self._matching(self._given)

    @cached_property
    def exact(self) -> set[ast.expr]:
        """Those of them that agree entry by entry, and not only in their sum."""
        return self.worked_out & self._matching(self._right_steps, _is_equal)

    @cached_property
    def reached(self) -> dict[int, set[ast.expr]]:
        """For each step or input of a right answer, by number, the expressions that give it."""
        known = enumerate([*self._right_steps, *self._given])
        return {k: nodes for k, step in known if (nodes := self._matching([step]))}

    @cached_property
    def agreeing(self) -> set[ast.expr]:
        """Those, the ones that give an input, and ones with the same numbers in another order."""
        known = [*self._right_steps, *self._given]
        sets = [list(map(_nonzero, step)) for step in known]
        return self._settled | {
            node
            for node, own in self._own.items()
            if _is_known(own) and own[0].dtype.kind == "f" and own[0].any()
            if node not in self._settled and list(map(_nonzero, own)) in sets
        }

    @cached_property
    def named(self) -> set[ast.expr]:
        """The values that a right answer gives a name to, and that are worked out here too."""
        steps = {n: [each.steps[n] for each in self._landmarks] for n in self._landmarks[0].named}
        known = {node: step for node, step in steps.items() if _is_known(step)}
        return {node for node, step in known.items() if self._matching([step], _is_equal)}

    @cached_property
    def unmet(self) -> list[ast.expr]:
        """The sites with a value that a right answer does not meet, with either sign."""
        return [
            site
            for site in self.sites
            if not all(
                m.has_met(values) or m.has_met(-1 * values) for m, values in self._judged(site)
            )
            if site not in self.agreeing
        ]

    @cached_property
    def strange(self) -> list[ast.expr]:
        """Those that a factor of 2 would not explain either, and that a wrong result rests on.

        By time and not by line, since a loop may carry a wrong value to an earlier line.
        """
        found = [
            site
            for site in self.unmet
            if site in self._behind
            if any(marks.is_strange(values) for marks, values in self._judged(site))
        ]
        return sorted(found, key=self._when_strange) if len(found) > 1 else found

    @cached_property
    def sound_lines(self) -> set[int]:
        """Those with values that a right answer has too, and with no others."""
        vouched = {s for s in self.sites if any(m.vouch_for(v) for m, v in self._judged(s))}
        sound = {site.lineno for site in self.sites if site in vouched or site in self.agreeing}
        return sound - {site.lineno for site in self.unmet}

    @cached_property
    def suspects(self) -> set[Any]:
        """The expressions between the last values that are right and the first that is not."""
        if self.strange:
            return flow.upstream(self.program, [self.strange[0], *self._raising], self._settled)
        return self._behind

    @cached_property
    def proved(self) -> set[Any]:
        """All that a right one of several results rests on."""
        return flow.upstream(self.program, self._returned(right=True), ())

    @cached_property
    def wrong(self) -> list[ast.expr]:
        """The suspect sites that agree with no step and lead to no right result, as they first run."""
        cleared = self.agreeing | self.proved
        wrong = (site for site in self.sites if site in self.suspects and site not in cleared)
        return sorted(filter(self._can_be_wrong, wrong), key=self.first_run)

    @cached_property
    def suspect_lines(self) -> set[int]:
        """With them go the jumps and guards, whose effect leaves no value to follow."""
        lines = {self.program.statement_of(node).lineno for node in self.suspects}
        lines |= {node.lineno for node in flow.jumps(self.program)}
        return lines.union(*(range(node.lineno, node.end_lineno + 1) for node in self.suspects))

    @cached_property
    def follows_a_known_route(self) -> bool:
        """If not, a strange value may only be a step of another right way."""
        return bool(self.worked_out or self.agreeing - self._settled)

    def first_run(self, site: ast.expr) -> int:
        """A helper's lines run before those that use its result."""
        times = (time for time, (node, _) in enumerate(self._recordings[0].log) if node is site)
        return next(times, len(self._recordings[0].log))

    def menders(self) -> Iterator[ast.expr]:
        """The sites where some step of a right answer, in their place, makes the result right."""
        recorder, rehearsal = Recorder(self.program, self._rehearsal, self._nodes), self._rehearsal
        behind = flow.upstream(self.program, list(self.suspects), ())
        steps = self._right_steps
        steps = steps + [[value.T for value in step] for step in steps if step[0].ndim == 2]

        def mends(site: ast.expr, step: Step) -> bool:
            if any(a is None or a.size != b.size for a, b in zip(self._own[site], step)):
                return False
            fed = (
                (t, recorder.record(t.case, (site, v.ravel()))) for t, v in zip(self._trials, step)
            )
            return not rehearsal.spent and all(rehearsal.accepted(t, each.run) for t, each in fed)

        return (s for s in self.sites if s in behind and any(mends(s, t) for t in steps))

    @cached_property
    def _right_steps(self) -> list[Step]:
        steps = zip(*(each.steps.values() for each in self._landmarks))
        return list(filter(_is_known, steps))

    @cached_property
    def _given(self) -> list[Step]:
        return list(filter(_is_known, zip(*(each.given for each in self._landmarks))))

    @cached_property
    def _settled(self) -> set[ast.expr]:
        """What these rest on is right too."""
        return set().union(*self.reached.values())

    def _matching(
        self, steps: list[Step], same: Callable[[Array, Array], bool] = _is_same
    ) -> set[ast.expr]:
        known = ((node, own) for node, own in self._own.items() if _is_telling(own))
        return {node for node, own in known if any(all(map(same, own, s)) for s in steps)}

    @cached_property
    def _raising(self) -> list[ast.expr]:
        stopped = (self.program.statement_at(each.run.stopped_at) for each in self._recordings)
        parts = (part for each in filter(None, stopped) for part in ast.iter_child_nodes(each))
        return [part for part in parts if isinstance(part, ast.expr)]

    @cached_property
    def _behind(self) -> set[Any]:
        """All that the wrong results rest on, as far back as the values that are right."""
        ends = self._raising or self._returned(right=False)
        return flow.upstream(self.program, ends, self._settled)

    def _returned(self, right: bool) -> list[ast.expr]:
        exercise = self._rehearsal.exercise
        pairs = zip(self._trials, self._recordings)
        wrong = {k for trial, each in pairs for k in trial.wrong_parts(each.run.parts)}
        count = 0 if exercise.verify else len(exercise.returns)
        wrong_ends = flow.returned(self.program, wrong, count)
        every = flow.returned(self.program, range(count), count)
        return [each for each in every if each not in wrong_ends] if right else wrong_ends

    def _can_be_wrong(self, site: ast.expr) -> bool:
        """Not a function, which cannot be compared, nor an earlier exercise given the same inputs."""
        values = self._recordings[0].values.get(site, [None])
        if callable(values[0][0] if isinstance(values[0], list) and values[0] else values[0]):
            return False
        match site:
            case ast.Call(ast.Name(name), args, []) if name in self._rehearsal.trusted:
                wanted = signature(self._rehearsal.namespace[name]).parameters
                return [ast.unparse(each) for each in args] != list(wanted)
        return True

    def _judged(self, site: ast.expr) -> Iterator[tuple[Any, Array]]:
        is_running = flow.is_running_total(self.program, site)
        for marks, recording, values in zip(self._landmarks, self._recordings, self._own[site]):
            values = joined(recording.values.get(site, [])[-1:]) if is_running else values
            if values is not None:
                yield marks, values

    def _when_strange(self, site: ast.expr) -> tuple[int, int]:
        is_running = flow.is_running_total(self.program, site)
        for case, (marks, recording) in enumerate(zip(self._landmarks, self._recordings)):
            own = [
                (time, value) for time, (node, value) in enumerate(recording.log) if node is site
            ]
            for time, value in own[-1:] if is_running else own:
                if (values := joined([value])) is not None and marks.is_strange(values):
                    return case, time
        return len(self._trials), 0
