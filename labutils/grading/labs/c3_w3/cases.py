"""The exercises of C3_W3, and the inputs that test them."""

import copy
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from labutils.algorithms import Array
from labutils.algorithms._bare import reinforcement
from labutils.grading.spec import Arguments, Case, Cases, Exercise, Function, numbers
from labutils.grading.values import show
from labutils.locale import tr

DRAWS, REPLAYED = 1000, 40


# A fair answer strays this many standard deviations about once in 500 million comparisons.
DEVIATIONS = 6


def _distinct(rng: Generator, *shape: int) -> Array:
    """Short numbers with no ties, so that a largest one is always clear."""
    return rng.permutation(np.arange(11, 70))[: np.prod(shape)].reshape(shape) / 10


def _action_values(rng: Generator, rows: int, actions: int) -> Array:
    """Each row has another best action, from the last one down. Row 1 is all below 0."""
    values = _distinct(rng, rows, actions)
    values[1] *= -1
    return np.array([np.roll(row, -i) for i, row in enumerate(np.sort(values))])


def _series(rng: Generator) -> Cases:
    ordinary = [(_distinct(rng, m), gamma) for m, gamma in ((3, 0.6), (5, 0.9), (8, 0.75))]
    return [
        *ordinary,
        (numbers(rng, 6, low=0.1) * (-1) ** np.arange(6), 0.8),
        Case(
            (np.array([3, 0, 0, 7]), 0.5),
            "It fails on rewards that are whole numbers or 0. A reward of 0 still takes a step.",
        ),
        Case(
            (_distinct(rng, 4), 0.0), "It fails for gamma = 0, where only the first reward counts."
        ),
        Case(
            (_distinct(rng, 4), 1.0), "It fails for gamma = 1, where every reward counts in full."
        ),
    ]


def _worlds(rng: Generator) -> Cases:
    def world(states: int, actions: int, gamma: float, terminal: int = 0) -> Arguments:
        shares = rng.multinomial(10 - states, np.full(states, 1 / states), (states, actions))
        P = (shares + 1) / 10
        P[-1] = np.eye(states)[np.arange(actions) % states]  # no two actions are alike here
        P[:terminal] = 0
        return _action_values(rng, states, actions), numbers(rng, states), P, gamma

    Q, _, P, gamma = world(4, 3, 0.5)
    return [
        world(3, 2, 0.6),
        world(4, 3, 0.9),
        world(5, 4, 0.7),
        Case(
            world(5, 2, 0.8, terminal=1),
            "It fails for a terminal state. Its chances are all 0, so its Q must be its reward "
            "alone.",
        ),
        Case(
            (Q, np.array([5, 0, -2, 3]), P, gamma),
            "It fails when R holds integers. An array of integers cannot store fractions.",
        ),
    ]


def _choices(rng: Generator) -> Cases:
    def case(best: int, actions: int, epsilon: float, shift: float = 0.05) -> Arguments:
        # The shift keeps every Q from being a whole number, which could pass for an action.
        values = np.roll(np.sort(_distinct(rng, actions)), best + 1) + shift
        return values, epsilon, np.random.default_rng(rng.integers(2**32))

    tied = (np.array([0.5, 2.5, 2.5, 2.5]), *case(0, 2, 0.0)[1:])
    return [
        case(1, 3, 0.0),
        case(2, 5, 1.0),
        case(0, 2, 1.0),
        case(3, 4, 0.4),
        case(1, 6, 0.7),
        Case(case(2, 4, 0.0, shift=-8.05), "It fails when every Q is negative. Use `np.argmax`."),
        Case(tied, "If several actions share the largest Q, take the first, as `np.argmax` does."),
    ]


def _choose_often(
    choose: Function, q_values: Array, epsilon: float, rng: Generator
) -> Array | None:
    """Many choices, and then the first few again from the same random numbers."""
    generators = [rng] * (DRAWS if epsilon else REPLAYED) + [copy.deepcopy(rng)] * REPLAYED
    actions = [choose(q_values, epsilon, generator) for generator in generators]
    return None if all(action is None for action in actions) else np.array(actions)


def _check_choices(result: Array, q_values: Array, epsilon: float, _: Generator) -> str | None:
    count, best = len(q_values), q_values.argmax()
    if result.ndim != 1:
        return tr(
            "It must return one whole number, the action, but it returns several, or an array."
        )
    actions = result[:-REPLAYED]
    if np.isin(actions, q_values).any():
        return tr(
            "It returns a Q value. Return the number of the action: its position in `q_values`."
        )
    if not np.isin(actions, np.arange(count)).all():
        return tr(
            "With {count} actions it must return a whole number from 0 to {last}. "
            "`rng.integers(len(q_values))` picks one.",
            count=count,
            last=count - 1,
        )
    shares = np.bincount(actions.astype(int), minlength=count) / len(actions)
    expected = epsilon / count + (1 - epsilon) * (np.arange(count) == best)
    spread = DEVIATIONS * np.sqrt(expected * (1 - expected) / len(actions))
    if (np.abs(shares - expected) > spread + 1e-9).any():
        seen = tr(
            "With epsilon = {epsilon:g}, the actions got the shares {shares}.",
            epsilon=epsilon,
            shares=show(shares.round(2)),
        )
        return f"{_what_the_shares_show(shares, q_values, epsilon)} {seen}"
    if not np.array_equal(actions[:REPLAYED], result[-REPLAYED:]):
        return tr(
            "The same generator gives different actions. Draw every random number from `rng`, so "
            "that a run can be repeated from its seed."
        )
    return None


def _what_the_shares_show(shares: Array, q_values: Array, epsilon: float) -> str:
    best, always = q_values.argmax(), shares.max() == 1
    if epsilon == 0 and not always:
        return tr("It explores when it should not. Explore only if `rng.random() < epsilon`.")
    if epsilon == 0 and shares[q_values.argmin()] == 1:
        return tr("It takes the worst action. The best is the one with the largest Q.")
    if epsilon == 0:
        return tr("It takes the wrong action. The best is the one with the largest Q.")
    if always:
        return tr(
            "It never explores: it always takes the same action. With the chance epsilon it must "
            "return an action that it draws from the given `rng`."
        )
    if np.flatnonzero(shares == 0).tolist() == [best]:
        return tr("It leaves out the best action when it explores. Pick among all of the actions.")
    if shares.min() == 0:
        return tr(
            "Some actions are never explored. Draw a new number to pick the action: "
            "`rng.integers(len(q_values))` reaches all of them."
        )
    if epsilon == 1:
        return tr("With epsilon = 1 it must always explore, and give every action the same chance.")
    if shares[best] > 1 - epsilon + epsilon / len(shares):
        return tr("It explores too rarely. The chance to explore is epsilon itself.")
    return tr("It explores too often. The chance to explore is epsilon itself.")


def _done(m: int) -> Array:
    return np.resize([0.0, 0.0, 1.0, 1.0, 0.0], m)


def _batches(rng: Generator) -> Cases:
    def batch(m: int, actions: int, gamma: float) -> Arguments:
        return numbers(rng, m), _action_values(rng, m, actions), _done(m), gamma

    whole = (np.array([2, -3, 5, 4]), *batch(4, 3, 0.55)[1:])
    rule = "It fails when the rewards are integers. An array of integers cannot store fractions."
    return [batch(3, 2, 0.6), batch(5, 3, 0.9), batch(8, 4, 0.75), Case(whole, rule)]


@dataclass
class LinearNetwork:
    """A network small enough to work out by hand. Its name shows its weights in a report."""

    W: Array

    def __post_init__(self) -> None:
        self.__name__ = tr("multiplies the states by {W}", W=self.W.tolist())

    def __call__(self, states: Array) -> Array:
        return np.asarray(states) @ self.W


def _memories(rng: Generator) -> Cases:
    def case(m: int, n: int, count: int, gamma: float) -> Arguments:
        states, next_states = (_distinct(rng, m, n) for _ in range(2))
        states[0] *= -1  # so that the best action is not always the last
        next_states[1] *= -1
        actions = (np.arange(m) // 2 + 1) % count
        experiences = states, actions, numbers(rng, m), next_states, _done(m)
        W, W_target = (np.sort(_distinct(rng, n, count)) for _ in range(2))
        return experiences, gamma, LinearNetwork(W), LinearNetwork(W_target[:, ::-1])

    return [case(3, 1, 2, 0.6), case(5, 2, 3, 0.9), case(8, 3, 4, 0.75)]


def _parameters(rng: Generator) -> Cases:
    def case(size: int, tau: float) -> Arguments:
        w_target, w = _distinct(rng, 2, size)
        w_target[1::3] *= -1
        w[2::3] *= -1
        return w_target, w, tau

    return [case(3, 0.1), case(4, 0.3), case(7, 0.85)]


EXERCISES = (
    Exercise(reinforcement.discounted_return, _series),
    Exercise(reinforcement.bellman_backup, _worlds),
    Exercise(reinforcement.epsilon_greedy, _choices, probe=_choose_often, verify=_check_choices),
    Exercise(reinforcement.td_targets, _batches),
    Exercise(reinforcement.compute_loss, _memories),
    Exercise(reinforcement.soft_update, _parameters),
)
