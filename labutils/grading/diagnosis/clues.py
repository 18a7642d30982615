"""Where the fault seems to be, when no small edit shows it."""

import ast
from collections.abc import Iterator
from dataclasses import replace

from labutils.grading import wording
from labutils.grading.diagnosis import flow
from labutils.grading.diagnosis.bench import Bench
from labutils.grading.diagnosis.finding import Finding, Place
from labutils.grading.diagnosis.inquiry import Inquiry
from labutils.grading.diagnosis.program import Program
from labutils.grading.diagnosis.steps import Steps
from labutils.grading.evidence import first_failure
from labutils.locale import tr

_MOST_SUSPECTS = 3


def stopped_at(inquiry: Inquiry) -> list[Place]:
    outcome = first_failure(inquiry.trials).outcome
    own = [place for place in outcome.trail if place.function not in inquiry.trusted]
    return [replace(own[-1], note=tr(wording.STOPPED_HERE))] if own and outcome.error else []


def other_evidence(inquiry: Inquiry, bench: Bench | None) -> Iterator[Finding | None]:
    program, failure = inquiry.program, first_failure(inquiry.trials)
    if program:
        yield _placeholder(inquiry, program)
    changed = [name for trial in inquiry.trials for name in trial.outcome.changed]
    if program and changed and inquiry.only_special:  # the message is about this
        yield _change_of(changed[0], inquiry, program)
    if places := stopped_at(inquiry):
        yield Finding("error", "", tuple(places))
    if program is None or inquiry.exercise.holds_out or failure.outcome.error:
        return
    if failure.outcome.timed_out:
        loops = [node for node in program.parents if isinstance(node, ast.While)]
        yield Finding("", "", tuple(program.place(each.test) for each in loops), len(loops) == 1)
    if failure.outcome.changed:
        yield _change_of(failure.outcome.changed[0], inquiry, program)
    yield _global(inquiry, program)
    yield _early_return(inquiry, program)
    body = program.functions[0].body
    if len(program.functions) == len(body) == 1 and isinstance(body[0], ast.Return):
        yield Finding("line", "", (program.place(body[0].value or body[0]),))
    if failure.got is None:
        returns = [node for node in body if isinstance(node, ast.Return)]
        yield Finding("", "", tuple(map(program.place, returns[:1])), sure=False)
    if (
        bench
        and not inquiry.only_special
        and not failure.right
        and (steps := bench.steps(bench.start))
    ):
        yield _first_wrong_value(steps, says_how_far=not inquiry.misconception)


def _placeholder(inquiry: Inquiry, program: Program) -> Finding | None:
    """A `None` or `...` that is stored or added on the line that failed."""
    for place in stopped_at(inquiry):
        for node in program.parents:
            match node:
                case ast.Assign(value=value) | ast.AugAssign(value=value):
                    here = program.place(value)
                    is_blank = isinstance(value, ast.Constant) and value.value in (None, ...)
                    if is_blank and (here.number, here.text) == (place.number, place.text):
                        return Finding("placeholder", tr(wording.LEFT_PLACEHOLDER), (here,))
    return None


def _change_of(name: str, inquiry: Inquiry, program: Program) -> Finding | None:
    """The statement that writes into an argument which was seen to change, or gives it a second name."""
    answer = program.functions[0]
    position = inquiry.exercise.parameters.index(name)
    own_names = [argument.arg for argument in answer.args.args[position : position + 1]]
    aliases: dict[str, ast.Assign] = {}
    for node in (each for each in program.parents if answer in program.ancestors(each)):
        match node:
            case ast.Assign([ast.Name(alias)], ast.Name(name)) if name in own_names:
                aliases[alias] = node
            case ast.Assign([ast.Subscript() as target]) | ast.AugAssign(target):
                if (written := flow.base(target)) in (*own_names, *aliases):
                    return Finding("", "", (program.place(aliases.get(written, target)),))
    return None


def _global(inquiry: Inquiry, program: Program) -> Finding | None:
    """An array of the notebook's, if the result changes with it."""
    for node in program.parents:
        if isinstance(node, ast.Name) and inquiry.depends_on_global(node.id):
            message = tr(wording.FAULTS["global"], name=node.id)
            return Finding("global", message, (program.place(node),))
    return None


def _early_return(inquiry: Inquiry, program: Program) -> Finding | None:
    """A loop whose every pass ends in `return`, in an answer that is wrong on ordinary input."""
    for node in program.parents if not inquiry.only_special else ():
        match node:
            case ast.For(body=[*earlier, ast.Return() as last]) if not any(
                isinstance(each, ast.Continue) for step in earlier for each in ast.walk(step)
            ):
                return Finding("return", tr(wording.FAULTS["return"]), (program.place(last),))
    return None


def _is_result(site: ast.expr, program: Program) -> bool:
    return isinstance(program.statement_of(site), ast.Return)


def _is_fixed_result(site: ast.expr, program: Program) -> bool:
    """As in `return -1`, where the fault is in the test that leads to it."""
    has_names = any(isinstance(node, ast.Name) for node in ast.walk(site))
    return _is_result(site, program) and not has_names


def _first_wrong_value(steps: Steps, says_how_far: bool) -> Finding | None:
    """It is given as the faulty line only if all that it rests on is right."""
    program, menders = steps.program, list(steps.menders())
    wrong = [site for site in steps.wrong if not _is_fixed_result(site, program)]
    # If a later step's value in its place is all that it takes, a line stops short.
    earlier = [site for site in menders if not _is_result(site, program)]
    unfinished = [site for site in menders if site in steps.agreeing - steps.proved]
    lines = {site.lineno: site for site in reversed([*unfinished, *wrong])}
    if not (sites := sorted(lines.values(), key=steps.first_run)):
        return None
    first = sites[0]
    if first in unfinished and earlier == [first]:
        return suspected(tr(wording.UNFINISHED), (program.place(first),), "missing_step")
    if first in unfinished or not _is_surely_wrong(first, len(sites) == 1, menders, steps):
        places = tuple(map(program.place, sites[:_MOST_SUSPECTS]))
        return suspected(tr(wording.SUSPECTS if len(places) > 1 else wording.SUSPECT), places, "")
    right = [
        s for s in steps.sites if s in steps.exact & steps.suspects and s.lineno < first.lineno
    ]
    sentences = [tr(wording.SUSPECT)]
    if right and says_how_far and not unfinished:
        sentences.insert(0, tr(wording.RIGHT_SO_FAR, number=program.place(right[-1]).number))
    return suspected(" ".join(sentences), (program.place(first),), "line")


def _is_surely_wrong(site: ast.expr, is_only: bool, menders: list[ast.expr], steps: Steps) -> bool:
    is_result, is_strange = _is_result(site, steps.program), site in steps.strange
    if is_result and isinstance(site, ast.Subscript):  # it only picks what other lines made
        return False
    is_test = isinstance(steps.program.parents[site], ast.If)  # its few values match nothing
    rest_is_right = not is_test and steps.worked_out >= set(steps.sites) - {site}
    if is_only and steps.follows_a_known_route and (is_strange or rest_is_right):
        return True
    return site in menders and (is_strange or not is_result)  # the right result always mends


def suspected(message: str, places: tuple[Place, ...], cause: str) -> Finding:
    """With a cause, the first place is given as the faulty line."""
    hint = tr(wording.PRINT_IT, number=places[0].number)
    return Finding(cause, message, places, bool(cause), (hint,))
