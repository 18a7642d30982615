"""The grader against right and wrong answers, for every exercise of every lab."""

import ast
import copy
import inspect
import re
import zlib
from functools import cache
from importlib import import_module
from importlib.util import find_spec

import numpy as np
import pytest

from labutils import Lab
from labutils.grading import labs
from labutils.grading.diagnosis.causes import _misconception
from labutils.grading.evidence import Trial
from labutils.grading.judge import judge_choice
from labutils.grading.observe import attempt
from labutils.grading.values import close, parts, plain
from tests.answers import all_answers, notebook, run_cell

ANSWERS = all_answers()
WRONG = [answer for answer in ANSWERS if answer.says is not None]
SEEDS = range(3)
MANY_SEEDS = range(12)
each_exercise = pytest.mark.parametrize(
    ("lab_id", "exercise"),
    [
        pytest.param(lab_id, exercise, id=f"{lab_id}-{exercise.name}")
        for lab_id in labs.ids()
        for exercise in labs.load(lab_id).functions
        if not exercise.further_point
    ],
)


def each_of(seeds):
    """The first seed in `make test`, and the others among the slow tests."""
    others = pytest.param(seeds[1:], marks=pytest.mark.slow)
    return pytest.mark.parametrize("seeds", [seeds[:1], others], ids=["first", "others"])


def namespace_with(answer):
    return run_cell(answer.source, notebook(answer.lab, blank=[answer.exercise]))


def status_on(answer, seed):
    lab = Lab(answer.lab, namespace_with(answer), seed)
    return lab.verdict(answer.exercise, explain=False).status


def searched(answer):
    """The search takes minutes for all, so `make test` runs it on one in 25, chosen by its text."""
    in_sample = zlib.crc32(answer.source.encode()) % 25 == 0
    return pytest.param(answer, id=answer.place, marks=() if in_sample else pytest.mark.slow)


@cache
def searched_verdict(answer):
    return Lab(answer.lab, namespace_with(answer), 0).verdict(answer.exercise)


def trials_with(exercise, function, seed):
    for case in exercise.draw_cases(seed):
        yield Trial(exercise, case, attempt(exercise, function, case.args))


@pytest.mark.parametrize("answer", [a for a in ANSWERS if a.says is None], ids=lambda a: a.place)
@each_of(SEEDS)
def test_right_answer_passes_and_can_stand_in_for_the_reference(answer, seeds):
    namespace = namespace_with(answer)
    for seed in seeds:
        verdict = Lab(answer.lab, namespace, seed).verdict(answer.exercise, explain=False)
        assert verdict.passed, verdict
    exercise = labs.load(answer.lab).exercise(answer.exercise)
    if not exercise.verify:
        function = getattr(Lab(answer.lab, namespace, 0).use(exercise.name), exercise.name)
        args, count = exercise.draw_cases(9)[1].args, len(exercise.returns) or 1
        got, expected = (
            exercise.call(f, copy.deepcopy(args)) for f in (function, exercise.reference)
        )
        pairs = zip(parts(plain(got), count), parts(plain(expected), count), strict=True)
        assert all(close(*pair, exercise.tolerance) for pair in pairs)


@pytest.mark.parametrize("answer", WRONG, ids=lambda a: a.place)
def test_wrong_answer_fails(answer):
    assert answer.says or answer.faulty_lines, "Give a pattern, or end a line in `# fault`."
    assert status_on(answer, 0) in ("failed", "error")


@pytest.mark.parametrize("answer", [searched(answer) for answer in WRONG])
def test_wrong_answer_gets_its_cause_or_its_line(answer):
    verdict = searched_verdict(answer)
    assert verdict.explained and re.search(answer.says, verdict.message), verdict.message
    if answer.faulty_lines:
        assert verdict.line in answer.faulty_lines, verdict
    assert all(status_on(answer, seed) in ("failed", "error") for seed in SEEDS[1:])


@each_exercise
def test_exercise_has_three_wrong_answers_and_two_right_ones(lab_id, exercise):
    own = [a for a in ANSWERS if (a.lab, a.exercise) == (lab_id, exercise.name)]
    good = [a.source for a in own if a.says is None]
    assert len(good) >= 2 and len(own) - len(good) >= 3
    loops = ast.For | ast.While | ast.comprehension
    assert any(isinstance(node, loops) for source in good for node in ast.walk(ast.parse(source)))


@each_exercise
@each_of(SEEDS)
def test_solved_passes_on_any_seed_and_blank_is_not_started(lab_id, exercise, seeds):
    solved = notebook(lab_id)
    for seed in seeds:
        assert Lab(lab_id, solved, seed).verdict(exercise.name).passed
    assert (
        Lab(lab_id, notebook(lab_id, solved=False)).verdict(exercise.name).status == "not_started"
    )


@each_exercise
@each_of(MANY_SEEDS)
def test_each_known_mistake_fails_on_any_seed_and_gives_its_own_message(lab_id, exercise, seeds):
    for message, mistake in exercise.mistakes.items():
        for seed in seeds:
            assert not all(t.right for t in trials_with(exercise, mistake, seed)), (seed, message)
        for seed in seeds[:1]:
            with np.errstate(all="ignore"):
                found = _misconception(list(trials_with(exercise, mistake, seed)))
            assert found and found.message == message, (seed, message)


@pytest.mark.parametrize("lab_id", labs.ids())
def test_each_other_way_is_right_on_ordinary_cases_and_belongs_to_an_exercise(lab_id):
    exercises = [each for each in labs.load(lab_id).exercises if each.other_way]
    for exercise in exercises:
        with np.errstate(all="ignore"):
            trials = [t for seed in SEEDS for t in trials_with(exercise, exercise.other_way, seed)]
        assert all(trial.right for trial in trials if not trial.case.rule), exercise.name
    if find_spec(module := f"labutils.grading.labs.{lab_id.lower()}.other_ways"):
        functions = inspect.getmembers(import_module(module), inspect.isfunction)
        assert {name for name, _ in functions if name[0] != "_"} == {e.name for e in exercises}


@pytest.mark.slow
@each_exercise
def test_a_wrong_answer_draws_out_each_explained_error_and_ignored_argument(lab_id, exercise):
    own = [a for a in ANSWERS if (a.lab, a.exercise) == (lab_id, exercise.name) and a.says]
    for message in (*exercise.errors.values(), *exercise.ignored.values()):
        likely = [answer for answer in own if re.search(answer.says, message)]
        assert any(message in searched_verdict(answer).message for answer in likely), message


def ground(argument):
    """What a seed may not change: sizes, types, whole numbers and the sign of a lone number."""
    if isinstance(argument, np.ndarray):
        return argument.shape, argument.dtype
    if isinstance(argument, tuple):
        return [ground(part) for part in argument]
    if isinstance(argument, list):
        return len(argument)
    if isinstance(argument, float):
        return np.sign(argument)
    return argument if isinstance(argument, int | np.integer | str) else type(argument)


@pytest.mark.parametrize("lab_id", labs.ids())
def test_cases_cover_the_same_ground_on_every_seed(lab_id):
    for exercise in labs.load(lab_id).exercises:
        first, *others = (
            [(case.rule, ground(case.args)) for case in exercise.draw_cases(seed)]
            for seed in MANY_SEEDS
        )
        assert all(other == first for other in others), exercise.name


def test_the_tables_hold_misconceptions_and_leave_slips_to_the_search():
    exercises = [each for lab_id in labs.ids() for each in labs.load(lab_id).exercises]
    entries = sum(len(e.mistakes) + len(e.errors) + len(e.ignored) for e in exercises)
    assert entries <= 8 * len(exercises)


@pytest.mark.parametrize("lab_id", labs.ids())
def test_each_question_offers_its_right_letter_and_explains_every_choice(lab_id):
    questions = labs.load(lab_id).questions
    assert 4 <= len(questions) <= 6
    for question in questions:
        verdicts = [judge_choice(question, letter) for letter in question.lettered]
        assert question.right in question.lettered
        assert len({verdict.message for verdict in verdicts}) == len(verdicts) >= 3
