"""Checks, hints and questions of C1_W2."""

from typing import Any

import numpy as np
from numpy.random import Generator

from labutils.algorithms import features, linear
from labutils.grading.labs._shared import gradient_mistakes, squared_cost_mistakes
from labutils.grading.labs._tables import (
    INTEGERS,
    score_mistakes,
    table_cases,
    table_gradient_mistakes,
    without_targets,
)
from labutils.grading.spec import (
    Case,
    Exercise,
    Function,
    LabSpec,
    Question,
    numbers,
    weights_first,
)

_STAR = "`*` multiplies entry by entry and adds nothing up. The matrix product is `@`."


def _columns(rng: Generator, m: int, n: int) -> Any:
    """A table whose columns differ in centre and spread, and repeat no other."""
    while True:
        X = (numbers(rng, m, n) * np.arange(1, n + 1) + 4 * np.arange(1, n + 1)).round(1)
        if np.linalg.svd(X - X.mean(axis=0), compute_uv=False)[min(m - 1, n) - 1] > 0.5:
            return X


def _tables(rng: Generator) -> list[Any]:
    constant = _columns(rng, 4, 3)
    constant[:, 1] = 2.5
    rule = "It fails on a column whose values are all equal. Set its `sigma` to 1, then divide."
    return [
        *((_columns(rng, m, n),) for m, n in ((3, 2), (5, 3), (4, 6), (9, 4))),
        Case((_columns(rng, 3, 3),), "It fails on a square table. Work down each column."),
        Case(
            (np.array([[1, 20], [2, 50], [6, 30], [4, 90]]),),
            INTEGERS.replace("and y hold", "holds"),
        ),
        Case((constant,), rule),
    ]


def _zscore_with(formula: Function) -> Function:
    return lambda X: formula(X, X.mean(axis=0), X.std(axis=0))


def _scaled(X: Any, mu: Any, sigma: Any) -> tuple[Any, Any, Any]:
    return (X - mu) / sigma, mu, sigma


_ZSCORE_MISTAKES: dict[str, Function] = {
    "It takes one mean and one deviation for the whole table. Use `axis=0`, for one a column.": (
        lambda X, mu, sigma: _scaled(X, X.mean(), X.std())
    ),
    "It takes one mean for the whole table. Use `axis=0`, for one mean a column.": (
        lambda X, mu, sigma: _scaled(X, X.mean(), sigma)
    ),
    "It takes one standard deviation for the whole table. Use `axis=0`, for one a column.": (
        lambda X, mu, sigma: _scaled(X, mu, X.std())
    ),
    "It uses the variance. The standard deviation is its square root: `np.std`.": (
        lambda X, mu, sigma: _scaled(X, mu, sigma**2)
    ),
    "`X_norm` is divided by the variance. Divide by the standard deviation, `sigma`.": (
        lambda X, mu, sigma: ((X - mu) / sigma**2, mu, sigma)
    ),
    "The standard deviation divides by m − 1. Here it divides by m, as `np.std` does.": (
        lambda X, mu, sigma: _scaled(X, mu, X.std(axis=0, ddof=1))
    ),
    "The standard deviation is not divided by m. Take the root of the mean square.": (
        lambda X, mu, sigma: _scaled(X, mu, sigma * len(X) ** 0.5)
    ),
    "It divides by the range. That is mean normalisation: a z-score uses `np.std`.": (
        lambda X, mu, sigma: _scaled(X, mu, np.ptp(X, axis=0))
    ),
    "It uses the median. `mu` is the mean.": (
        lambda X, mu, sigma: _scaled(X, np.median(X, axis=0), sigma)
    ),
    "`mu` is the sum of each column. Divide it by m.": (
        lambda X, mu, sigma: _scaled(X, X.sum(axis=0), sigma)
    ),
    "Only `mu` is divided by `sigma`. Write `(X - mu) / sigma`, with the brackets.": (
        lambda X, mu, sigma: (X - mu / sigma, mu, sigma)
    ),
    "The mean is not subtracted. Write `(X - mu) / sigma`.": (
        lambda X, mu, sigma: (X / sigma, mu, sigma)
    ),
    "`X_norm` is not divided by `sigma`.": lambda X, mu, sigma: (X - mu, mu, sigma),
    "`X_norm` is multiplied by `sigma`. Divide by it.": (
        lambda X, mu, sigma: ((X - mu) * sigma, mu, sigma)
    ),
    "It returns X as it came in. Return the scaled table.": lambda X, mu, sigma: (X, mu, sigma),
    "`mu` and `sigma` describe the scaled table. Return those of the original X.": (
        lambda X, mu, sigma: ((X - mu) / sigma, 0 * mu, 0 * sigma + 1)
    ),
    "It works along the wrong axis: each row is scaled. Use `axis=0`, to go down the columns.": (
        lambda X, mu, sigma: _scaled(X, X.mean(1, keepdims=True), X.std(1, keepdims=True))
    ),
    "It scales each row, along the wrong axis. Use `axis=0`, to go down the columns.": (
        lambda X, mu, sigma: (_scaled(X.T, X.mean(1), X.std(1))[0].T, X.mean(1), X.std(1))
    ),
    "`mu` or `sigma` has one entry a row: the wrong axis. Use `axis=0`, for one a column.": (
        lambda X, mu, sigma: _scaled(X, X.mean(axis=1), X.std(axis=1))
    ),
}


def _fits(rng: Generator) -> list[Any]:
    whole = np.array([[1, 2], [2, 7], [6, 3], [4, 9], [5, 5]]), np.array([3, 2, 9, 8, 4])
    return [
        *((_columns(rng, m, n), numbers(rng, m)) for m, n in ((4, 2), (6, 3), (9, 4))),
        Case((_columns(rng, 5, 1), numbers(rng, 5)), "It fails when X has one column."),
        Case(whole, INTEGERS),
    ]


def _solve(A: Any, y: Any) -> Any:
    return np.linalg.solve(A.T @ A, A.T @ y)


def _fit_with(formula: Function) -> Function:
    return lambda X, y: formula(X, y, np.column_stack([X, np.ones(len(X))]))


def _split(theta: Any) -> tuple[Any, Any]:
    return theta[:-1], theta[-1]


_FIT_MISTAKES: dict[str, Function] = {
    "There is no column of ones, so the model has no intercept. Add that column to X.": (
        lambda X, y, A: (_solve(X, y), 0)
    ),
    "There is no column of ones, so the last weight is taken for b. Add that column to X.": (
        lambda X, y, A: _split(_solve(X, y))
    ),
    "w is fitted with no column of ones, and b afterwards. They must be found together.": (
        lambda X, y, A: (_solve(X, y), np.mean(y - X @ _solve(X, y)))
    ),
    "The ones are the first column, but b is read from the last entry. Match the two.": (
        lambda X, y, A: _split(np.roll(_solve(A, y), 1))
    ),
    "The ones are the last column, but b is read from the first entry. Match the two.": (
        lambda X, y, A: _split(np.roll(_solve(A, y), -1))
    ),
    "`w` still holds b as its last entry. `theta[:-1]` is everything but the last.": (
        lambda X, y, A: (_solve(A, y), _solve(A, y)[-1])
    ),
    "It multiplies by AᵀA. The equation must be solved: use `np.linalg.solve`.": (
        lambda X, y, A: _split(A.T @ A @ A.T @ y)
    ),
    "`** -1` and `1 /` turn each entry over, which is no matrix inverse. Use `np.linalg.solve`.": (
        lambda X, y, A: _split(1 / (A.T @ A) @ A.T @ y)
    ),
    "`b` is the mean of y. That holds only if each column has mean 0: take b from θ.": (
        lambda X, y, A: (_solve(A, y)[:-1], y.mean())
    ),
    "It fits a scaled copy of X. Return the w and b for X as it is given.": (
        lambda X, y, A: linear.normal_equation(features.zscore_normalize(X)[0], y)
    ),
}


def _powers(rng: Generator) -> list[Any]:
    rule = "It fails at degree 1. The result is then one column, of shape (m, 1)."
    return [
        *((numbers(rng, m), degree) for m, degree in ((2, 3), (3, 4), (7, 2), (4, 6))),
        (np.array([-2.0, 0.5, 3.0, -1.5, 0.0]), 3),
        Case((numbers(rng, 3), 1), rule),
    ]


def _columns_of(formula: Function, first: int = 1, extra: int = 0) -> Function:
    return lambda x, degree: formula(x[:, None], np.arange(first, degree + extra + 1))


EXERCISES = (
    Exercise(
        linear.predict,
        lambda rng: without_targets(table_cases(rng)),
        hints=(
            "Each prediction is the dot product of one row of `X` with `w`, plus `b`.",
            r"Row $i$ gives $\mathbf{w} \cdot \mathbf{x}^{(i)} + b$. With a matrix, `@` does every row.",
            "One line is enough: `return`, then `X` and `w` joined by `@`, plus `b`.",
        ),
        mistakes={
            _STAR: lambda X, w, b: X * w + b,
            "It adds up the whole table. Sum along each row, with `axis=1`, or use `@`.": (
                lambda X, w, b: np.sum(X * w) + b
            ),
            "It sums down the columns. Sum along each row, with `axis=1`, or use `@`.": (
                lambda X, w, b: np.sum(X * w, axis=0) + b
            ),
            **score_mistakes(linear.predict),
        },
    ),
    Exercise(
        linear.compute_cost,
        table_cases,
        hints=(
            "It is last week's cost. Only the predictions are made in a new way.",
            r"$J = \frac{1}{2m} \sum_i \left(f(\mathbf{x}^{(i)}) - y^{(i)}\right)^2$, with `m = len(y)`.",
            "1. `errors` is `predict(X, w, b)` minus `y`. 2. Add up their squares. 3. Divide by "
            "`(2 * m)`, with the brackets.",
        ),
        mistakes={
            **squared_cost_mistakes(linear.predict),
            **score_mistakes(linear.compute_cost),
            _STAR: lambda X, y, w, b: np.sum((X * w + b - y) ** 2) / (2 * len(y)),
        },
    ),
    Exercise(
        linear.compute_gradient,
        table_cases,
        returns=("dj_dw", "dj_db"),
        tidy=weights_first,
        hints=(
            "Entry j of `dj_dw` is last week's slope, with column j of `X` in the place of x.",
            r"With the errors $\mathbf{e}$: `dj_dw` is $\frac{1}{m} X^T \mathbf{e}$, and `dj_db` is "
            r"the mean of $\mathbf{e}$.",
            "1. Find `errors`, of shape (m,). 2. `X.T @ errors` has shape (n,): divide it by m. "
            "3. `dj_db` is the mean of `errors`. 4. `return dj_dw, dj_db`.",
        ),
        mistakes={
            **gradient_mistakes(linear.predict),
            **table_gradient_mistakes(linear.predict),
            **score_mistakes(linear.compute_gradient),
        },
    ),
    Exercise(
        features.zscore_normalize,
        _tables,
        returns=("X_norm", "mu", "sigma"),
        hints=(
            "`mu` and `sigma` have one entry for each column. `axis=0` works down the columns.",
            r"$x_j \leftarrow (x_j - \mu_j) / \sigma_j$, with $\sigma_j = 1$ for a constant column.",
            "1. `mu` from `np.mean` and `sigma` from `np.std`, both with `axis=0`. 2. Replace each 0 "
            "in `sigma` with 1. 3. Return `(X - mu) / sigma`, `mu` and `sigma`.",
        ),
        mistakes={message: _zscore_with(wrong) for message, wrong in _ZSCORE_MISTAKES.items()},
        errors={
            "does not support item assignment": (
                "`sigma` is one number for the whole table. Use `axis=0`, for one a column."
            ),
        },
    ),
    Exercise(
        linear.normal_equation,
        _fits,
        returns=("w", "b"),
        hints=(
            "Give `X` one more column, full of ones. The weight of that column is `b`.",
            r"Solve $A^T A \, \theta = A^T \mathbf{y}$. `np.linalg.solve(M, v)` solves $M \theta = v$.",
            "1. `A = np.column_stack([X, np.ones(len(X))])`. 2. Get `theta` from `np.linalg.solve`, "
            "with `A.T @ A` and `A.T @ y`. 3. Return all but its last entry, and its last entry.",
        ),
        mistakes={message: _fit_with(wrong) for message, wrong in _FIT_MISTAKES.items()},
        errors={
            "must be square": "`solve` and `inv` need a square matrix. Give them `A.T @ A`, not `A`.",
            "Singular matrix": (
                "The matrix has no inverse. Add one column of ones (not zeros), and use `A.T @ A`."
            ),
            "same number of dimensions|concatenation axis": (
                "The ones do not fit beside X. Use `np.column_stack([X, np.ones(len(X))])`."
            ),
            "solve1?: Input operand": "The two sides do not fit. They are `A.T @ A` and `A.T @ y`.",
        },
    ),
    Exercise(
        features.polynomial_features,
        _powers,
        hints=(
            "Make one array for each power, then stand the arrays side by side as columns.",
            r"Row $i$ is $x^{(i)}, (x^{(i)})^2, \ldots, (x^{(i)})^{d}$, where $d$ is `degree`.",
            "1. Collect `x ** k` in a list, for `k` in `range(1, degree + 1)`. 2. Return "
            "`np.column_stack` of the list.",
        ),
        mistakes={
            "The powers run from 0 to degree − 1. Use `range(1, degree + 1)`.": (
                _columns_of(np.power, 0, -1)
            ),
            "It has a column of ones, x to the power 0. Start at 1: `b` does that job.": (
                _columns_of(np.power, 0)
            ),
            "The highest power is missing. `range` stops before its end: use `degree + 1`.": (
                _columns_of(np.power, 1, -1)
            ),
            "The column x itself is missing. Start at the power 1.": _columns_of(np.power, 2),
            "It has one power too many. Stop at `degree`.": _columns_of(np.power, 1, 1),
            "It multiplies x by 1, 2, 3, … A power is `**`, with two stars.": (
                _columns_of(np.multiply)
            ),
            "The powers run from high to low. Begin with x.": (
                _columns_of(lambda x, k: x ** k[::-1])
            ),
            "Every column has the highest power. Use the loop's own variable as the power.": (
                _columns_of(lambda x, k: x ** (0 * k + k[-1]))
            ),
            "Each column is the square of the one before. Multiply by x each time.": (
                _columns_of(lambda x, k: x ** (2 ** (k - 1)))
            ),
            "The powers are joined end to end. `np.column_stack` makes each one a column.": (
                _columns_of(lambda x, k: (x**k).T.ravel())
            ),
            "It returns only the highest power. Return a column for every power up to it.": (
                lambda x, degree: x**degree
            ),
        },
    ),
)

QUESTIONS = (
    Question(
        "shapes",
        "`X` holds 500 houses with 7 features each. What are the shapes of `w` and of `X @ w + b`?",
        {
            "(500,) and (7,)": "There is one weight for each feature, and one prediction for each house.",
            "(7,) and (500,)": "One weight for each feature, and one prediction for each house.",
            "(7,) and (500, 7)": "That is the shape of `X * w`. The product `@` also adds up each row.",
        },
        right="b",
    ),
    Question(
        "why_scale",
        "Why does scaling the features help gradient descent?",
        {
            "One learning rate then suits every weight.": (
                "The cost is about equally steep in all directions, so no weight is left behind."
            ),
            "It lowers the lowest cost that the model can reach.": (
                "The weights can undo any scaling, so the best predictions and their cost stay the same."
            ),
            "It removes the unusual houses from the data.": (
                "Every house stays, and an unusual one is still far from the others."
            ),
        },
        right="a",
    ),
    Question(
        "new_inputs",
        "A model was trained on z-scores. Ten new houses arrive. Which mean and standard deviation "
        "do you scale them with?",
        {
            "None: only training needs scaling.": "The weights expect z-scores. Raw values give nonsense.",
            "Those of the ten new houses.": "Then the price of each house would depend on the other nine.",
            "Those of the training set.": "`mu` and `sigma` are part of the model, as `w` and `b` are.",
        },
        right="c",
    ),
    Question(
        "no_descent",
        "How is the normal equation related to gradient descent?",
        {
            "It is a descent that chooses its own learning rate.": "It has no rate, no start and no steps.",
            "It solves for the place where the gradient is 0.": (
                "That is the place that a descent walks towards, so both give the same model."
            ),
            "It replaces descent for every kind of model.": (
                "It needs squared error and a linear model. Next week's model has no such formula."
            ),
        },
        right="b",
    ),
    Question(
        "negative_weight",
        "The weight of bedrooms is negative. What does that tell you?",
        {
            "Houses with more bedrooms sell for less, on average.": (
                "They sell for more: with bedrooms as the only feature, the weight is positive."
            ),
            "The descent stopped before it had converged.": "The normal equation finds the same weight.",
            "Removing a wall would raise the price of your house.": (
                "The model describes houses as they were sold. It does not tell what a change would cause."
            ),
            "At equal size, more bedrooms go with a lower price.": (
                "A weight tells what one feature adds while all the others stay fixed."
            ),
        },
        right="d",
    ),
    Question(
        "still_linear",
        "A model with the features x, x² and x³ draws a curve. Why can linear regression fit it?",
        {
            "The prediction is still a weighted sum of features.": (
                "Linear means linear in the weights. The features can be anything that you compute."
            ),
            "Scaling makes the curve straight again.": "Scaling only shifts and stretches. A curve stays one.",
            "It cannot: the cost now has several dips, so the fit is a guess.": (
                "The cost is the same convex bowl, with three weights."
            ),
        },
        right="a",
    ),
)

LAB = LabSpec("C1_W2", EXERCISES, QUESTIONS)
