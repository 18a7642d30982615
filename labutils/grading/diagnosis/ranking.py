"""Tell an edit that undoes a fault from one that only makes up for it, or leads nowhere."""

import ast
from functools import cached_property

import numpy as np

from labutils.grading.diagnosis.bench import Attempt, Bench, is_finite
from labutils.grading.diagnosis.edit import TELLTALE
from labutils.grading.diagnosis.landmarks import landmarks
from labutils.grading.diagnosis.program import LINES_APART, Program
from labutils.grading.diagnosis.recording import numbers_in
from labutils.grading.diagnosis.rehearsal import Run
from labutils.grading.diagnosis.scope import is_setup
from labutils.grading.evidence import Trial
from labutils.grading.values import identical, plain

# These can bring a right value to a line that was innocent, so they count only if they repair.
_BLUNT = {"extra", "extra_line", "sequence", "outside_loop"}


class Ranking:
    def __init__(self, bench: Bench) -> None:
        self._bench, self._screen, self._start = bench, bench.screen, bench.start
        self._landmarks = landmarks(bench.exercise, bench.screen.case)

    def unlikeliness(self, attempt: Attempt) -> tuple[int, ...]:
        """Of several repairs, the least is the one that a person would make."""
        edit = attempt.edits[-1][1]
        return *self._doubts(attempt), edit.at.lineno, edit.kind not in ("brackets", "one_term")

    def are_tied(self, one: Attempt, other: Attempt) -> bool:
        """Whether they edit different lines, and only the order of the lines tells them apart."""
        is_elsewhere = other.marks[-1].lineno not in {at.lineno for at in one.marks}
        return is_elsewhere and self._doubts(one) == self._doubts(other)

    def _doubts(self, attempt: Attempt) -> tuple[int, ...]:
        program, edit = attempt.edits[-1]
        holder, steps = program.parents.get(edit.at), self._bench.steps(attempt)
        adds_to_name = isinstance(edit.at, ast.Name) and (edit.adds or edit.kind == "sign")
        is_zero = isinstance(edit.at, ast.Constant) and edit.at.value == 0
        return (
            *self.oddness(attempt),
            not (isinstance(holder, ast.Assign) and adds_to_name),  # `a = b` lost a step
            attempt.size,
            len(attempt.edits),
            edit.kind != "extra_line",  # moving a line away only hides that it is not needed
            adds_to_name and isinstance(program.statement_of(edit.at), ast.Return),
            -len(steps.named) if steps else 0,
            sum(site not in steps.agreeing for site in steps.sites) if steps else 0,
            -self._landmarks.namesakes(attempt.run.variables),
            edit.group,
            is_zero != self._bench.is_strict,  # the usual starting value fails on special cases
            0 if edit.kind in ("no_term", "no_division") else self._replaced(attempt.run),
            -self._reached(attempt.run),
            -edit.at.lineno if edit.kind == "no_division" else 0,  # people divide last
        )

    def is_beyond_doubt(self, attempt: Attempt) -> bool:
        """Whether a repair is so natural that no other need be looked for."""
        if any(self.oddness(attempt)):
            return False
        before, edits = self._bench.steps(self._start), [edit for _, edit in attempt.edits]
        if before is None or all(edit.group == TELLTALE for edit in edits):
            return True
        return len(edits) == 1 and edits[0].at.lineno not in before.sound_lines

    def bypasses(self, attempt: Attempt) -> bool:
        """Whether it leaves a variable unread: it then works around a faulty line, elsewhere."""
        return bool(_unread(attempt.program) - _unread(self._start.program))

    def oddness(self, attempt: Attempt) -> tuple[int, int]:
        """How many right values it spoils, and how many other lines are left with unusual ones.

        An edit that makes up for a fault elsewhere does the one or the other.
        """
        devious = self.bypasses(attempt) + sum(edit.is_far_fetched for _, edit in attempt.edits)
        before, after = self._bench.steps(self._start), self._bench.steps(attempt)
        if before is None or after is None:
            return devious, 0
        spoiled = (before.sound_lines - after.sound_lines) & {site.lineno for site in after.sites}
        lost = before.named - after.named
        return devious + len(spoiled) + len(lost), len(
            {site.lineno for site in after.unmet} - spoiled
        )

    def promise(self, run: Run) -> float:
        """How near a wrong run seems to a right one."""
        score = float(self._reached(run))
        if run.parts is None:
            return score + (run.stopped_at % LINES_APART) / 100 if run.stopped_at else score + 1
        if self._is_misconceived(run):
            score += 2  # what is left may be one known mistake
        if self._bench.exercise.verify:
            return score + 2
        for got, expected in zip(run.parts, self._screen.expected):
            score += 1
            if got.shape == expected.shape and np.isfinite(got).all():
                score += 1 + 2 * _is_multiple(got, expected)
        return score

    def mends_a_step(self, attempt: Attempt) -> bool:
        """Whether its one edit puts a wrong value on the way right, and spoils no other."""
        edit = attempt.edits[0][1]
        # Another operator in `a += b` can drop a whole sum, and leave a right term beside it.
        if edit.kind in _BLUNT or isinstance(edit.at, ast.AugAssign) or attempt.run.parts is None:
            return False
        before, after = self._bench.steps(self._start), self._bench.steps(attempt)
        if before is None or after is None or self.oddness(attempt)[0]:
            return False
        if before.strange and edit.at.lineno not in before.suspect_lines:
            return False  # an earlier value is wrong, and this edit only passes it by
        wrong = {site.lineno for site in before.sites} - before.sound_lines
        is_loop = edit.at.lineno not in {site.lineno for site in before.sites}
        new = (
            node for k, nodes in after.reached.items() if k not in before.reached for node in nodes
        )
        return any(node.lineno in wrong and (is_loop or node in after.worked_out) for node in new)

    def mistake_left(self, attempt: Attempt) -> str:
        """What to say of the known mistake that its results match on every ordinary case."""
        edit = attempt.edits[0][1]
        # Another name can throw the faulty value away, and make a mistake that was not there.
        if edit.kind in (*_BLUNT, "name") or edit.adds or not self._is_misconceived(attempt.run):
            return ""
        if self.oddness(attempt)[0]:
            return ""
        results = list(self._bench.results(attempt))
        for sentence, mistake in self._bench.exercise.mistakes.items():
            if all(_are_close(t, own, t.result_of_mistake(mistake)) for t, own in results):
                return sentence
        return ""

    def seems_to_mend(self, attempt: Attempt) -> bool:
        """A quick look, before `mends_a_step`."""
        return self._reached(attempt.run) > self._reached(self._start.run) or self._is_misconceived(
            attempt.run
        )

    def _replaced(self, run: Run) -> int:
        """How many variables held what a right answer has too, and now hold something else."""
        held = {name: numbers_in(value) for name, value in self._start.run.variables.items()}
        return sum(
            self._landmarks.has_met(value) and not identical(value, plain(run.variables[name]))
            for name, value in held.items()
            if value is not None and name in run.variables
        )

    def _reached(self, run: Run) -> int:
        return len(self._landmarks.reached([*run.variables.values(), *(run.parts or ())]))

    def _is_misconceived(self, run: Run) -> bool:
        return any(_are_close(self._screen, run.parts, each) for each in self._misconceived)

    @cached_property
    def _misconceived(self) -> list[list[np.ndarray]]:
        results = map(self._screen.result_of_mistake, self._bench.exercise.mistakes.values())
        return [each for each in results if each and is_finite(each)]


def _are_close(trial: Trial, own: list[np.ndarray] | None, other: list[np.ndarray] | None) -> bool:
    return own is not None and other is not None and all(map(trial.close, own, other))


def _is_multiple(got: np.ndarray, expected: np.ndarray) -> bool:
    """Whether a result is off by a sign, a 2 or a size, which one more edit could put right."""
    if not got.size or not got.flat[-1] or not expected.flat[-1]:
        return False
    ratio = abs(got.flat[-1] / expected.flat[-1])
    if got.size > 1:
        return bool(np.abs(np.abs(got) - ratio * np.abs(expected)).max() < 1e-9)
    ratio = 2 * max(ratio, 1 / ratio)
    return bool(ratio < 300 and abs(ratio - round(ratio)) < 1e-7)


def _unread(program: Program) -> set[str]:
    assigned = [
        node.targets[0]
        for node in program.parents
        if isinstance(node, ast.Assign) and not is_setup(node.value)
    ]
    names = [node for node in program.parents if isinstance(node, ast.Name)]
    read = {node.id for node in names if isinstance(node.ctx, ast.Load)}
    return {node.id for node in assigned if isinstance(node, ast.Name)} - read
