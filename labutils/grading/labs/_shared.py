"""Mistakes that look the same in several labs, whichever model makes the predictions."""

from typing import Any

import numpy as np

from labutils.grading import wording
from labutils.grading.spec import Function


def squared_cost_mistakes(predict: Function) -> dict[str, Function]:
    """For `compute_cost(x, y, w, b)` with squared error."""

    def cost(formula: Function) -> Function:
        return lambda x, y, w, b: formula(predict(x, w, b), y, len(y))

    formulas: dict[str, Function] = {
        "It divides by m. This cost divides by 2m.": lambda f, y, m: np.sum((f - y) ** 2) / m,
        "It multiplies by m: `1/2*m` means (1/2)·m. Write `1 / (2 * m)`, with the brackets.": (
            lambda f, y, m: np.sum((f - y) ** 2) / 2 * m
        ),
        "It squares the sum of the errors. Square each error first, then add them up.": (
            lambda f, y, m: np.sum(f - y) ** 2 / (2 * m)
        ),
        "It squares the mean of the errors. Square each error first, then average.": (
            lambda f, y, m: np.mean(f - y) ** 2 / 2
        ),
        "The errors are not squared, so errors of opposite sign cancel.": (
            lambda f, y, m: np.sum(f - y) / (2 * m)
        ),
        "The errors are doubled, not squared. A power is `** 2`, with two stars.": (
            lambda f, y, m: np.sum(f - y) / m
        ),
        "It takes the absolute value of each error. This cost takes the square.": (
            lambda f, y, m: np.sum(np.abs(f - y)) / (2 * m)
        ),
        "Only y is squared. Put brackets around the whole error before `** 2`.": (
            lambda f, y, m: np.sum(f - y**2) / (2 * m)
        ),
        "It squares the prediction and the target apart. Subtract first, then square.": (
            lambda f, y, m: np.sum(f**2 - y**2) / (2 * m)
        ),
        wording.BROADCAST: lambda f, y, m: np.sum((f[:, None] - y) ** 2) / (2 * m),
        f"{wording.BROADCAST} The mean hides it.": lambda f, y, m: (
            np.mean((f[:, None] - y) ** 2) / 2
        ),
    }
    return {message: cost(formula) for message, formula in formulas.items()}


def gradient_mistakes(predict: Function) -> dict[str, Function]:
    """For `compute_gradient(x, y, w, b)`, where the error is `predict(x, w, b) - y`."""

    def gradient(formula: Function) -> Function:
        def wrong(x: Any, y: Any, w: Any, b: float) -> Any:
            return formula(predict(x, w, b) - y, x, y, w)

        return wrong

    def means(errors: Any, x: Any) -> tuple[Any, Any]:
        return errors @ x / len(errors), np.mean(errors)

    formulas: dict[str, Function] = {
        "`dj_dw` leaves out the factor x. Multiply each error by its example's feature.": (
            lambda e, x, y, w: means(e, np.ones_like(x))
        ),
        "`dj_db` has a factor x. Only `dj_dw` has one.": lambda e, x, y, w: (means(e, x)[0],) * 2,
        "It is twice too large: it uses 2/m. The 2 in the cost's 2m cancels that, and leaves 1/m.": (
            lambda e, x, y, w: means(2 * e, x)
        ),
        "It divides by 2m, as the cost does. In the gradient the 2 has cancelled: divide by m.": (
            lambda e, x, y, w: means(e / 2, x)
        ),
        "The sign is wrong. An error is the prediction minus the target, not the reverse.": (
            lambda e, x, y, w: means(-e, x)
        ),
        "The errors are squared. The gradient uses them as they are.": lambda e, x, y, w: means(
            e**2, x
        ),
        "The errors lose their sign. The gradient needs it.": lambda e, x, y, w: means(
            np.abs(e), x
        ),
        "`dj_dw` multiplies the errors by w. Multiply each by its example's feature.": (
            lambda e, x, y, w: (np.mean(e) * w, np.mean(e))
        ),
        "`dj_dw` multiplies the errors by y. Multiply each by its example's feature.": (
            lambda e, x, y, w: (np.mean(e * y) + 0 * w, np.mean(e))
        ),
        "It averages the errors and x apart. Multiply each error by its own x, then average.": (
            lambda e, x, y, w: (np.mean(e) * np.mean(x, axis=0), np.mean(e))
        ),
        "x stands outside the sum. Multiply each error by its own x, and then add up.": (
            lambda e, x, y, w: (np.mean(e) * x, np.mean(e))
        ),
        "Only y is multiplied by x. Put brackets around the whole error.": (
            lambda e, x, y, w: (np.mean(e + y) - y @ x / len(y), np.mean(e))
        ),
    }
    return {message: gradient(formula) for message, formula in formulas.items()}
