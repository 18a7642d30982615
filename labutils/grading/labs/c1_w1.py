"""Checks, hints and questions of C1_W1."""

from typing import Any

import numpy as np
from numpy.random import Generator

from labutils.algorithms import optimizers, univariate
from labutils.grading.labs._shared import gradient_mistakes, squared_cost_mistakes
from labutils.grading.spec import Case, Exercise, Function, LabSpec, Question, number, numbers


def _lines(rng: Generator) -> list[Any]:
    cases: list[Any] = [
        (numbers(rng, m), numbers(rng, m), number(rng, 1.1, 1.9), number(rng, -3, -2.1))
        for m in (3, 5, 8)
    ]
    whole = (np.array([1, 2, 4, 7]), np.array([3, 2, 9, 8]), 0.55, 0.25)
    rule = "It fails when x and y hold integers. An array of integers cannot store fractions."
    return [*cases, (numbers(rng, 6), numbers(rng, 6), number(rng, -3, -1), 0.7), Case(whole, rule)]


def _inputs(rng: Generator) -> list[Any]:
    def without_y(args: tuple[Any, ...]) -> tuple[Any, ...]:
        return args[0], *args[2:]

    *ordinary, whole = _lines(rng)
    return [
        *map(without_y, ordinary),
        Case(without_y(whole.args), whole.rule.replace("and y hold", "holds")),
    ]


def given_cost(x: Any, y: Any, w: Any, b: float) -> float:
    """Not the lab's own cost, so a descent that ignores the function it is given goes wrong."""
    return np.mean((np.dot(x, w) + b - y) ** 2)


def given_gradient(x: Any, y: Any, w: Any, b: float) -> tuple[Any, float]:
    errors = np.dot(x, w) + b - y
    return 2 * errors @ x / len(y), 2 * np.mean(errors)


def _descents(rng: Generator) -> list[Any]:
    def case(m: int, shape: tuple[int, ...], alpha: float, steps: int) -> tuple[Any, ...]:
        x, w = (
            numbers(rng, m, *shape, low=0.2, high=2),
            numbers(rng, *shape) if shape else number(rng),
        )
        return x, numbers(rng, m), w, number(rng), given_cost, given_gradient, alpha, steps

    rule = "It works when w is one number, but w may also be an array of weights."
    return [
        case(3, (), 0.1, 2),
        case(4, (), 0.05, 5),
        case(6, (), 0.02, 12),
        Case(case(5, (3,), 0.03, 4), rule),
    ]


def _descent_with(slip: str) -> Function:
    def descent(
        x: Any, y: Any, w: Any, b: Any, cost: Function, gradient: Function, alpha: float, steps: int
    ) -> Any:
        w, b = (0 * w, 0) if slip == "from zero" else (w, b)
        alpha = {"uphill": -alpha, "no alpha": 1, "over m": alpha / len(y)}.get(slip, alpha)
        steps += {"too few": -1, "too many": 1}.get(slip, 0)
        if slip == "own functions" and not np.ndim(w):
            cost, gradient = univariate.compute_cost, univariate.compute_gradient
        first = gradient(x, y, w, b)
        costs = [cost(x, y, w, b)] if slip == "starting cost" else []
        for _ in range(steps):
            before = cost(x, y, w, b)
            dj_dw, dj_db = first if slip == "one gradient" else gradient(x, y, w, b)
            dj_dw, dj_db = (dj_db, dj_dw) if slip == "crossed" else (dj_dw, dj_db)
            dj_db = dj_dw if slip == "dj_dw twice" else dj_db
            if slip == "b first":
                dj_dw = gradient(x, y, w, b - alpha * dj_db)[0]
            w = w - alpha * dj_dw
            if slip == "w first":
                dj_db = gradient(x, y, w, b)[1]
            b = w if slip == "b from w" else b
            b = b if slip == "fixed b" else b - alpha * dj_db
            costs.append(before if slip == "cost before" else cost(x, y, w, b))
        return (
            w,
            b,
            {"last cost": costs[-1], "last in list": costs[-1:], "no costs": []}.get(slip, costs),
        )

    return descent


_NOT_SIMULTANEOUS = (
    "It updates `{0}`, and then takes the gradient for `{1}` at the new `{0}`. Get both gradients "
    "first, then update both."
)
_DESCENT_SLIPS = {
    "cost before": "Each cost is recorded before its step. Record it after w and b are updated.",
    "starting cost": "`costs` also holds the starting cost. Record one cost after each step.",
    "last cost": "Only the last cost is returned. Append the cost to a list after every step.",
    "last in list": "Only the last cost is recorded. Move the `append` inside the loop.",
    "no costs": "`costs` is empty. Append the cost after every step.",
    "w first": _NOT_SIMULTANEOUS.format("w", "b"),
    "b first": _NOT_SIMULTANEOUS.format("b", "w"),
    "uphill": "It adds the gradient, so it walks uphill. Subtract it.",
    "too few": "It takes one step too few. `range(num_iters)` gives exactly num_iters passes.",
    "too many": "It takes one step too many. `range(num_iters)` gives exactly num_iters passes.",
    "from zero": "It ignores the starting values and starts from 0. Start from the given w and b.",
    "no alpha": "It ignores `alpha`. Multiply each gradient by the learning rate.",
    "over m": "It divides the step by m. `gradient_function` has already done that.",
    "one gradient": "The gradient is found only once. Find it again, inside the loop, at each step.",
    "crossed": "The gradients are swapped. `gradient_function` returns `dj_dw` first, then `dj_db`.",
    "dj_dw twice": "`b` takes its step with `dj_dw`. It needs its own slope, `dj_db`.",
    "b from w": "The new `b` is computed from `w`. Start that line with `b = b - …`.",
    "fixed b": "`b` is never updated. It takes a step too.",
    "own functions": (
        "It calls `compute_cost` and `compute_gradient` by name. Call the arguments "
        "`cost_function` and `gradient_function`, so that it can train any model."
    ),
}

EXERCISES = (
    Exercise(
        univariate.predict,
        _inputs,
        hints=(
            "NumPy applies `*` and `+` to every entry of an array, so you need no loop.",
            "$f_{w,b}(x) = w x + b$. In Python, a product always needs its `*`.",
            "One line is enough: `return`, then `w` times `x`, plus `b`.",
        ),
        mistakes={
            "`b` is multiplied by `w` too. Multiply first, then add `b`.": lambda x, w, b: (
                w * (x + b)
            ),
            "It multiplies `w` by the position `i`. Use the value at that position, `x[i]`.": (
                lambda x, w, b: w * np.arange(len(x)) + b
            ),
            "`w` is added to `x`. It must multiply `x`.": lambda x, w, b: w + x + b,
            "`b` multiplies the result. It must be added.": lambda x, w, b: w * x * b,
        },
    ),
    Exercise(
        univariate.compute_cost,
        _lines,
        hints=(
            "Begin with the errors: the predictions minus the targets. They form an array.",
            r"$J = \frac{1}{2m} \sum_i \left(f_{w,b}(x^{(i)}) - y^{(i)}\right)^2$, where `m = len(x)`.",
            "1. Find `errors` with `predict`. 2. Square them with `** 2`. 3. Add them up with "
            "`np.sum`. 4. Divide by `(2 * m)`, with the brackets.",
        ),
        mistakes=squared_cost_mistakes(univariate.predict),
    ),
    Exercise(
        univariate.compute_gradient,
        _lines,
        returns=("dj_dw", "dj_db"),
        hints=(
            "Both results are averages that use the same errors as the cost, but not squared.",
            r"With $e^{(i)} = f_{w,b}(x^{(i)}) - y^{(i)}$: `dj_dw` is $\frac{1}{m} \sum_i e^{(i)} "
            r"x^{(i)}$ and `dj_db` is $\frac{1}{m} \sum_i e^{(i)}$.",
            "1. Find `errors`. 2. `dj_dw` is the mean of `errors * x`. 3. `dj_db` is the mean of "
            "`errors`. 4. `return dj_dw, dj_db`.",
        ),
        mistakes=gradient_mistakes(univariate.predict),
    ),
    Exercise(
        optimizers.gradient_descent,
        _descents,
        returns=("w", "b", "costs"),
        hints=(
            "This one needs a loop, with one pass for each step. Start with an empty list of costs.",
            r"Each step sets $w \leftarrow w - \alpha \frac{\partial J}{\partial w}$ and $b \leftarrow "
            r"b - \alpha \frac{\partial J}{\partial b}$, with both slopes taken at the old place.",
            "In `for _ in range(num_iters):` 1. get `dj_dw, dj_db` from `gradient_function`; 2. set "
            "`w = w - …` and `b = b - …`; 3. append the value of `cost_function` to the list. After "
            "the loop, return `w, b, costs`.",
        ),
        mistakes={message: _descent_with(slip) for slip, message in _DESCENT_SLIPS.items()},
    ),
)

QUESTIONS = (
    Question(
        "kind_of_task",
        "A shop has 5,000 past orders, each with the number of days that its delivery took. It "
        "wants to predict that number for new orders. What kind of task is this?",
        {
            "Unsupervised learning": "Each past order comes with the right answer: that is supervision.",
            "Supervised classification": "Classification picks one of a few classes. Days are a quantity.",
            "Supervised regression": "The examples have answers, and the answer is a quantity.",
        },
        right="c",
    ),
    Question(
        "why_2m",
        "Suppose that we divide the sum of squared errors by m and not by 2m. What changes?",
        {
            "The best line becomes twice as steep.": "Every cost doubles, so the lowest stays the lowest.",
            "Every cost doubles, and the best line stays the same.": (
                "The 2 is a convenience: it cancels the 2 that appears in the derivative."
            ),
            "The cost now grows whenever we add examples.": (
                "Dividing by m is what makes the cost an average. The 2 has no part in that."
            ),
        },
        right="b",
    ),
    Question(
        "crowded_contours",
        "In one part of a contour plot the lines are crowded together. What is true there?",
        {
            "The cost is steep: a small move across the lines changes it a lot.": (
                "Each line is one equal step of cost, so close lines mean a steep slope."
            ),
            "The cost is at its lowest.": "At the lowest point the ground is flat and lines are far apart.",
            "Many training examples lie there.": "The axes are w and b. Each point is a model, not an example.",
        },
        right="a",
    ),
    Question(
        "shrinking_steps",
        "The learning rate is fixed, yet the steps get shorter as the descent goes on. Why?",
        {
            "Gradient descent lowers α by itself.": "Look at your code: `alpha` never changes.",
            "Fewer examples are left to learn from.": "Every step uses all of the examples again.",
            "The gradient shrinks near the lowest point.": (
                "A step is α times the gradient, and the bowl gets flatter towards its bottom."
            ),
        },
        right="c",
    ),
    Question(
        "rising_cost",
        "Your code is right, but the cost goes 5, 12, 41, 160, 630. What do you do?",
        {
            "Take more steps.": "Each step multiplies the cost, so more steps make it worse.",
            "Lower the learning rate.": "The steps overshoot the bottom. Shorter steps will not.",
            "Start from another w and b.": "With too large a rate, the descent diverges from other starts too.",
        },
        right="b",
    ),
)

LAB = LabSpec("C1_W1", EXERCISES, QUESTIONS)
