"""The challenge of X1, judged step by step along the two paths that it returns."""

from collections.abc import Callable, Mapping

import numpy as np
from numpy.random import Generator

from labutils.algorithms import Array
from labutils.algorithms.challenges.momentum import momentum_and_rmsprop
from labutils.grading.spec import Exercise, number, numbers
from labutils.locale import N_, tr

Gradient = Callable[[Array], Array]

WRONG_SHAPE = N_(
    "`{name}` must have shape {expected}, but it has shape {shape}. Its first row is the start, "
    "and each step adds one row."
)
ALL_THE_SAME = N_(
    "Every row of `{name}` is the same. If you change one array in place, as `-=` does, then all "
    "the rows that you kept change with it."
)
OTHER_START = N_("The first row of `{name}` must be `start`. Each optimiser begins there.")
NOT_FINITE = N_(
    "`rmsprop_path` holds nan or infinity. Where a gradient has always been 0, its mean square is 0 "
    "too, so add a tiny number to the root before you divide."
)
WRONG_STEP = N_(
    "In `{name}`, step {step} goes wrong. Before it, parameter {index} is {before:.4g} and its "
    "gradient is {gradient:.4g}. It should move by {expected:.4g}, but it moves by {got:.4g}."
)
SWAPPED = N_("The first path is that of RMSProp. Return the path of momentum first.")
NO_MEMORY = N_(
    "Your momentum takes plain steps. Keep the last move outside the loop, so that the next step "
    "can use it."
)
AVERAGED = N_(
    "Your momentum multiplies the gradient by 1 − β, as Adam does. Here the whole plain step is "
    "added, so the first move is the same as in plain descent."
)
LAST_GRADIENT_ONLY = N_(
    "Your momentum remembers only the last gradient. Remember the whole last move, which holds a "
    "share of all the earlier ones."
)
NEVER_FORGETS = N_("Your RMSProp never forgets a squared gradient, so it is still Adagrad.")
SHARES_SWAPPED = N_(
    "Your RMSProp has the two shares swapped. The old mean gets β, and the new square gets 1 − β."
)
NO_SHARE = N_(
    "Your RMSProp adds the whole new square. In a running mean the new square gets the share 1 − β."
)
FORGETS_AT_ONCE = N_(
    "Your RMSProp keeps nothing of the old mean. Set the mean to 0 once, before the loop, and keep "
    "the share β of it at each step."
)


def _valleys(rng: Generator) -> list[tuple[Gradient, Array, float, float, int]]:
    def case(
        curvatures: list[float], beta: float, steps: int
    ) -> tuple[Gradient, Array, float, float, int]:
        start = numbers(rng, len(curvatures))
        # So far off that no gradient comes near 0, where the choice of epsilon would matter.
        bottom = start + rng.choice([-1, 1], len(start)) * numbers(rng, len(start), low=6, high=9)

        def gradient_at(place: Array) -> Array:
            return np.array(curvatures) * (np.asarray(place) - bottom)

        return gradient_at, start, number(rng, 0.3, 0.6) / 10, beta, steps

    return [case([2, 0.5], 0.8, 3), case([0.3, 4, 1.5], 0.6, 6), case([3, 0, 0.7, 2], 0.9, 8)]


def _running(values: Array, old: float, new: float) -> Array:
    """At each step, `old` times the result before, plus `new` times that step's value."""
    results = [np.zeros(values.shape[1])]
    for value in values:
        results.append(old * results[-1] + new * value)
    return np.array(results[1:])


def _momentum_moves(gradients: Array, alpha: float, beta: float) -> dict[str | None, Array]:
    """The right moves, under None, and those of each known mistake."""
    plain = -alpha * gradients
    return {
        None: _running(plain, beta, 1),
        NO_MEMORY: plain,
        AVERAGED: _running(plain, beta, 1 - beta),
        LAST_GRADIENT_ONLY: plain + beta * np.vstack([0 * plain[0], plain[:-1]]),
        SWAPPED: _rmsprop_moves(gradients, alpha, beta)[None],
    }


def _rmsprop_moves(gradients: Array, alpha: float, beta: float) -> dict[str | None, Array]:
    shares = {
        None: (beta, 1 - beta),
        NEVER_FORGETS: (1, 1),
        SHARES_SWAPPED: (1 - beta, beta),
        NO_SHARE: (beta, 1),
        FORGETS_AT_ONCE: (0, 1 - beta),
    }
    return {
        complaint: -alpha * gradients / (np.sqrt(_running(gradients**2, *pair)) + 1e-8)
        for complaint, pair in shares.items()
    }


def _judge_moves(
    name: str, path: Array, gradients: Array, known: Mapping[str | None, Array]
) -> str | None:
    moves = np.diff(path, axis=0)
    agree = {key: np.isclose(moves, each, rtol=1e-3, atol=1e-6) for key, each in known.items()}
    for complaint, agreement in agree.items():
        if agreement.all():
            return complaint and tr(complaint)
    step, index = np.argwhere(~agree[None])[0]
    return tr(
        WRONG_STEP,
        name=name,
        step=step + 1,
        index=index,
        before=path[step, index],
        gradient=gradients[step, index],
        expected=known[None][step, index],
        got=moves[step, index],
    )


PATHS = {"momentum_path": _momentum_moves, "rmsprop_path": _rmsprop_moves}


def _verify(
    paths: tuple[Array, Array],
    gradient_at: Gradient,
    start: Array,
    alpha: float,
    beta: float,
    steps: int,
) -> str | None:
    for (name, moves_for), path in zip(PATHS.items(), paths):
        if path.shape != (steps + 1, len(start)):
            return tr(WRONG_SHAPE, name=name, expected=(steps + 1, len(start)), shape=path.shape)
        if (path == path[0]).all():
            return tr(ALL_THE_SAME, name=name)
        if not np.allclose(path[0], start):
            return tr(OTHER_START, name=name)
        if moves_for is _rmsprop_moves and np.isnan(path[1, gradient_at(start) == 0]).any():
            return tr(NOT_FINITE)
        with np.errstate(all="ignore"):
            gradients = gradient_at(path[:-1])
            complaint = _judge_moves(name, path, gradients, moves_for(gradients, alpha, beta))
        if complaint:
            return complaint
    return None


CHALLENGES = (Exercise(momentum_and_rmsprop, _valleys, returns=tuple(PATHS), verify=_verify),)
