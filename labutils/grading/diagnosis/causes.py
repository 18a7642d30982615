"""Name the cause of a wrong answer. A wrong diagnosis is worse than none, so the surest go first."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import permutations

import numpy as np

from labutils.grading import labs, wording
from labutils.grading.diagnosis.finding import Finding, own_sentence, said
from labutils.grading.diagnosis.inquiry import Inquiry
from labutils.grading.diagnosis.patterns import Part, patterns
from labutils.grading.diagnosis.pointing import locate
from labutils.grading.evidence import Trial, first_failure, fresh_trials
from labutils.grading.observe import Outcome
from labutils.grading.quiet import quietly
from labutils.grading.spec import Arguments, Case, Exercise, Function, LabSpec
from labutils.grading.values import Plain
from labutils.locale import tr


def diagnose(lab: LabSpec, function: Function, trials: list[Trial]) -> Finding:
    """What is wrong with an answer, going by its results; and where, going by its code."""
    random_state = np.random.get_state()  # noqa: NPY002 (the answer may draw from it)
    with quietly(), np.errstate(all="ignore"):
        inquiry = Inquiry(lab, function, trials)
        known = _misconception(trials) if not trials[0].exercise.holds_out else None
        inquiry.misconception = known
        where = locate(inquiry)
        what = known or next(filter(None, _causes(inquiry, where)), None)
        before = _what_is_right(inquiry)
    np.random.set_state(random_state)  # noqa: NPY002
    if where.cause in wording.WHOLE_CAUSES and not known and not inquiry.only_special:
        what = None
    if not what and not where.cause:
        raised = first_failure(trials).outcome.error
        what = said("unknown", wording.RAISED if raised else wording.UNEXPLAINED)
    findings = [each for each in (before, what, where) if each]
    causes = [each.cause for each in (what, where, before) if each and each.cause]
    cause = next((each for each in causes if each != "unknown"), "unknown")
    return replace(where, cause=cause, message=" ".join(f.message for f in findings if f.message))


def _what_is_right(inquiry: Inquiry) -> Finding | None:
    exercise, lab = inquiry.exercise, inquiry.lab
    if inquiry.only_special:
        return Finding("", tr(exercise.so_far)) if exercise.so_far else None
    same_course = [each for each in labs.ids() if each[:2] == lab.id[:2] and each < lab.id]
    for other in map(labs.load, same_course[::-1]):
        for each in other.exercises:
            if each.name == exercise.name and inquiry.solves(each):
                return said("other_lab", wording.OTHER_LAB, name=each.name, lab=other.id)
    return None


def _causes(inquiry: Inquiry, where: Finding) -> Iterator[Finding | None]:
    trials, exercise = inquiry.trials, inquiry.exercise
    first = first_failure(trials)
    changed = [name for trial in trials for name in trial.outcome.changed]
    if changed and all(trial.right or trial.case.rule for trial in trials):
        yield said("changed_input", wording.CHANGED, name=changed[0])
    if first.outcome.timed_out and exercise.holds_out:
        yield said("endless", wording.OVER_LIMIT, seconds=exercise.seconds)
    if first.outcome.timed_out:
        yield said("endless", wording.TIMEOUT)
    # An array with two entries passes for two results, so the later cases are looked at too.
    for trial in () if first.outcome.error else (first, *inquiry.ordinary):
        if trial.got is None and not (trial.outcome.error or trial.outcome.timed_out):
            found = _unreadable(trial.outcome.value, exercise.returns)
            yield replace(found, message=f"{tr(trial.case.rule)} {found.message}".strip())
    yield _one_width(inquiry)
    if not inquiry.error_is_a_symptom:
        for pattern, message in exercise.errors.items():
            if re.search(pattern, first.outcome.error):
                yield own_sentence(message)
    if inquiry.only_special:
        yield _broken_rule(first)
    if first.outcome.error:
        yield _explain_error(first.outcome.error)
        return
    if first.complaint and not (inquiry.repaired and _is_constant(inquiry.ordinary)):
        yield Finding("result", first.complaint)
    readable = [trial for trial in trials if trial.got and not trial.case.rule]
    ignored = [] if inquiry.repaired else inquiry.ignored_arguments()
    found_patterns = []
    if len(readable) > 1 and not exercise.verify:
        yield _swapped(readable)
        every = (next(patterns(Part(readable, k)), None) for k in _wrong_parts(readable))
        found_patterns = list(dict.fromkeys(filter(None, every)))[:2]
    if all(each.cause != "constant" for each in found_patterns):
        yield from (own_sentence(exercise.ignored[a]) for a in ignored if a in exercise.ignored)
        if ignored and all(each.cause != "argument" for each in found_patterns):
            found_patterns.insert(0, said("ignored", wording.IGNORED, name=ignored[0]))
    if inquiry.repaired:  # their advice on what to look for is no longer needed
        found_patterns = [
            each for each in found_patterns if each.cause not in ("constant", "not_finite")
        ]
    wrong = _wrong_parts(trials) if readable and not exercise.verify else []
    if found_patterns:
        cause = found_patterns[0].cause
        scope = [_partly(exercise, wrong)] if cause == "left_out" else []  # it names no result
        yield Finding(cause, " ".join([*scope, *(f.message for f in found_patterns)]).strip())
    if changed:
        yield said("changed_input", wording.CHANGED, name=changed[0])
    if partly := _partly(exercise, wrong):
        yield Finding("unknown", partly)


def _partly(exercise: Exercise, wrong: Sequence[int]) -> str:
    right = [name for k, name in enumerate(exercise.returns) if k not in wrong]
    if not (right and wrong):
        return ""
    return tr(wording.PARTLY, right=right[0], wrong=exercise.returns[wrong[0]])


def _broken_rule(trial: Trial) -> Finding:
    """The rule says on which input it fails. A wrong shape there says how."""
    rule = own_sentence(trial.case.rule)
    for k in () if trial.exercise.verify else _wrong_parts([trial]):
        if trial.got and trial.got[k].shape != trial.expected[k].shape:
            return replace(
                rule, message=f"{rule.message} {next(patterns(Part([trial], k))).message}"
            )
    return rule


def _wrong_parts(trials: list[Trial]) -> list[int]:
    return sorted({k for trial in trials if trial.got for k in trial.wrong_parts(trial.got)})


def _misconception(trials: list[Trial]) -> Finding | None:
    # Two answers with one mistake may still differ on a special case, so those get a second try.
    ordinary = [trial for trial in trials if not trial.case.rule]
    only_special, mistakes = all(trial.right for trial in ordinary), trials[0].exercise.mistakes
    if not mistakes or (not only_special and _says_nothing(ordinary)):
        return None
    for chosen in (trials, ordinary):
        if all(trial.right for trial in chosen):
            continue
        every = range(len(trials[0].expected))
        # A failure on special cases alone is too little evidence for a match in part.
        wrong = every if only_special else _wrong_parts(chosen) or every
        alike = [
            (not all(trial.looks_like(mistake, every) for trial in chosen), message)
            for message, mistake in mistakes.items()
            if all(trial.looks_like(mistake, wrong) for trial in chosen)
        ]
        if alike:  # a mistake that also agrees in the right parts is the surer one
            is_in_part, message = min(alike, key=lambda each: each[0])
            found = own_sentence(message)
            scope = _partly(trials[0].exercise, wrong) if is_in_part else ""
            return replace(found, message=f"{scope} {found.message}".strip())
    return None


def _says_nothing(trials: list[Trial]) -> bool:
    """Whether the results are ones that many faults give: one error, NaN, or always one number."""
    if all(trial.got is None for trial in trials):
        return len({trial.outcome.error for trial in trials}) == 1
    wrong = _wrong_parts(trials)
    results = [trial.got[k].ravel() for trial in trials if trial.got for k in wrong]
    return bool(results) and len(np.unique(np.concatenate(results))) <= 1


def _is_constant(trials: list[Trial]) -> bool:
    return len({b"".join(part.tobytes() for part in trial.got or ()) for trial in trials}) == 1


def _one_width(inquiry: Inquiry) -> Finding | None:
    """Right for one number of columns, and for no other."""
    trials = inquiry.ordinary
    are_tables = all(getattr(trial.case.args[0], "ndim", 0) == 2 for trial in trials)
    if (
        not are_tables
        or not any(t.right for t in trials)
        or not any(t.outcome.error for t in trials)
    ):
        return None
    fresh = [trial for trial in fresh_trials(inquiry.exercise, 8) if not trial.case.rule]
    works = {trial.case.args[0].shape[1] for trial in trials}
    fails = {trial.case.args[0].shape[1] for trial in trials if not trial.right}
    for trial in fresh:  # a width can be right by chance
        width = trial.case.args[0].shape[1]
        if width in works - fails and not inquiry.is_right_on(trial):
            fails.add(width)
    if len(works - fails) != 1 or len(fails) < 2:
        return None
    # The width may only go along with another size, so the failures are tried at that width.
    [count] = works - fails
    for trial in (each for each in trials if not each.right):
        args = _with_width(trial.case.args, count, trials)
        resized = Trial(trial.exercise, Case(args), Outcome())
        if not (trial.result_of(trial.exercise.reference, args) and inquiry.is_right_on(resized)):
            return None
    return said("size", wording.ONE_WIDTH, name=inquiry.exercise.parameters[0], count=count)


def _with_width(args: Arguments, width: int, trials: list[Trial]) -> Arguments:
    """The arguments, cut or repeated along each axis that is always as long as the first is wide."""
    resized = list(args)
    for k, value in enumerate(args):
        for axis in range(getattr(value, "ndim", 0)):
            shapes = [(np.shape(t.case.args[k]), t.case.args[0].shape) for t in trials]
            if all(own[axis : axis + 1] == first[1:] for own, first in shapes):
                resized[k] = resized[k].take(range(width), axis, mode="wrap")
    return tuple(resized)


def _unreadable(value: Plain, names: tuple[str, ...]) -> Finding:
    kinds = _type_names(value)
    if isinstance(value, str) and value == "NoneType":
        return said("no_return", wording.NOTHING)
    if kinds & {"ellipsis", "NoneType"}:
        return said("placeholder", wording.PLACEHOLDER)
    if kinds:
        return said("form", wording.NOT_NUMBERS, kind=min(kinds))
    if names:
        return said("form", wording.COUNT, count=len(names), names=", ".join(names))
    return said("form", wording.RAGGED)


def _type_names(value: Plain) -> set[str]:
    if isinstance(value, tuple):
        return set().union(*map(_type_names, value))
    return {value} if isinstance(value, str) else set()


def _swapped(trials: list[Trial]) -> Finding | None:
    names = trials[0].exercise.returns
    for order in list(permutations(range(len(names))))[1:]:
        if all(t.got and t.accepts([t.got[j] for j in order]) for t in trials):
            return said("swapped", wording.SWAPPED, names=", ".join(names))
    return None


def _explain_error(error: str) -> Finding | None:
    for pattern, message in wording.ERRORS.items():
        if found := re.search(pattern, error):
            return said("error", message, **found.groupdict())
    return None
