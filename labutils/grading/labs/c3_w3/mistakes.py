"""The misconceptions behind wrong answers in C3_W3."""

import numpy as np

from labutils.algorithms import Array
from labutils.algorithms._bare import reinforcement
from labutils.grading.spec import Function, Mistakes

Experiences = tuple[Array, Array, Array, Array, Array]

_loss: Function = reinforcement.compute_loss
_ARGMAX = "It uses `argmax`, the number of the best action. Use `max`, the value of that action."
_MEAN = "It averages the next state's Q over the actions. Take the largest: the agent chooses."


def _updated_in_place(Q: Array, R: Array, P: Array, gamma: float) -> Array:
    for s, a in np.ndindex(Q.shape):
        Q[s, a] = R[s] + gamma * P[s, a] @ Q.max(axis=1)
    return Q


_TARGETS: dict[str, Function] = {
    "The future counts even where `done` is 1. There the task has ended, so the target must be the "
    "reward alone.": (lambda r, next_q, done, gamma: r + gamma * next_q.max(axis=1)),
    "`done` is the wrong way round. The future counts where done is 0: multiply by `1 - done`.": (
        lambda r, next_q, done, gamma: r + gamma * done * next_q.max(axis=1)
    ),
    "`done` removes the reward too. The last reward counts: only the future is removed.": (
        lambda r, next_q, done, gamma: (1 - done) * (r + gamma * next_q.max(axis=1))
    ),
    _ARGMAX: lambda r, next_q, done, gamma: r + gamma * (1 - done) * next_q.argmax(axis=1),
    "It takes one maximum of the whole table. Take one for each row, with `axis=1`.": (
        lambda r, next_q, done, gamma: r + gamma * (1 - done) * next_q.max()
    ),
}


def _loss_towards(targets: Function) -> Function:
    def loss(experiences: Experiences, gamma: float, online: Function, target: Function) -> float:
        states, actions, rewards, next_states, done = experiences
        y = targets(rewards, target(next_states), done, gamma)
        return np.mean((online(states)[np.arange(len(y)), actions] - y) ** 2)

    return loss


def _whole_columns(batch: Experiences, gamma: float, online: Function, target: Function) -> float:
    states, actions, rewards, next_states, done = batch
    y = reinforcement.td_targets(rewards, target(next_states), done, gamma)
    return np.mean((online(states)[:, actions] - y) ** 2)


def _best_action(batch: Experiences, gamma: float, online: Function, target: Function) -> float:
    states, _, *rest = batch
    return _loss((states, online(states).argmax(axis=1), *rest), gamma, online, target)


MISTAKES: Mistakes = {
    "discounted_return": {
        "The first reward is discounted too. The powers of gamma start at 0: γ⁰ = 1.": (
            lambda r, gamma: gamma * reinforcement.discounted_return(r, gamma)
        ),
        "The discounts are in reverse order. The first reward counts most, and the last counts "
        "least.": lambda r, gamma: reinforcement.discounted_return(r[::-1], gamma),
        "Every reward is discounted once. The reward of step t is discounted t times: "
        "`gamma ** t`.": lambda r, gamma: gamma * np.sum(r),
        "All later rewards are discounted just once. Each further step takes one more factor of "
        "gamma.": lambda r, gamma: r[0] + gamma * np.sum(r[1:]),
        "The discount is squared at each step. It must only be multiplied by gamma, so keep it in "
        "a variable of its own.": lambda r, gamma: (
            r[0] + gamma ** (2 ** np.arange(len(r) - 1)) @ r[1:]
        ),
    },
    "bellman_backup": {
        _ARGMAX: lambda Q, R, P, gamma: R[:, None] + gamma * P @ Q.argmax(axis=1),
        _MEAN: lambda Q, R, P, gamma: R[:, None] + gamma * P @ Q.mean(axis=1),
        "It takes the reward of the next state. Here the reward is R[s], of the present state.": (
            lambda Q, R, P, gamma: P @ (R + gamma * Q.max(axis=1))
        ),
        "It averages over the next states first, and takes the best action afterwards. Find the "
        "best Q of each next state first.": lambda Q, R, P, gamma: (
            R[:, None] + gamma * (P @ Q).max(axis=2)
        ),
        "It takes the best Q of the present state. Take that of the next state.": (
            lambda Q, R, P, gamma: (R + gamma * Q.max(axis=1))[:, None] + 0 * Q
        ),
        "A terminal state loses its reward. Add R[s] for every state, outside the sum over the "
        "next states.": lambda Q, R, P, gamma: (
            R[:, None] * P.sum(axis=2) + gamma * P @ Q.max(axis=1)
        ),
        "It reads entries that it has already updated. Fill a new table, and read only from the "
        "old Q.": _updated_in_place,
    },
    "td_targets": {
        **_TARGETS,
        "gamma is raised to the number of the row. Each experience is one step: use gamma "
        "itself.": lambda r, next_q, done, gamma: reinforcement.td_targets(
            r, next_q, done, gamma ** np.arange(len(r))
        ),
    },
    "compute_loss": {
        **{message: _loss_towards(targets) for message, targets in _TARGETS.items()},
        "The targets come from `q_network`. They must come from `target_q_network`.": (
            lambda batch, gamma, online, target: _loss(batch, gamma, online, online)
        ),
        "The networks are swapped. `target_q_network` values the next states.": (
            lambda batch, gamma, online, target: _loss(batch, gamma, target, online)
        ),
        "It takes whole columns, as `Q[:, actions]` does, and gets a table of shape (m, m). Pick "
        "one entry from each row: `Q[np.arange(m), actions]`.": _whole_columns,
        "It uses the largest Q of each state. Use the Q of the action that was taken.": (
            _best_action
        ),
        "It divides by 2m, as in Course 1. This loss is the plain mean: divide by m.": (
            lambda batch, gamma, online, target: _loss(batch, gamma, online, target) / 2
        ),
    },
    "soft_update": {
        "The shares are swapped. `w` gets the share tau, and `w_target` keeps 1 − tau.": (
            lambda w_target, w, tau: tau * w_target + (1 - tau) * w
        ),
        "`w_target` is kept whole, so the parameters grow. It keeps only the share 1 − tau.": (
            lambda w_target, w, tau: w_target + tau * w
        ),
    },
}

ERRORS = {
    "epsilon_greedy": {
        "no attribute 'rand(int|n)?'": (
            "A generator has `rng.random()` for a fraction, and `rng.integers(n)` for a "
            "whole number below n."
        ),
    },
    "compute_loss": {
        "'LinearNetwork' object": (
            "A network is a function here. Call it on the states: `q_network(states)`."
        ),
        "name '(tf|MSE)' is not": (
            "This lab uses NumPy, not TensorFlow: `np.max`, `np.mean` and array indexing."
        ),
    },
}
