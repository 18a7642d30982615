"""Right answers that take the longer way, whose values a learner's may meet too."""

import numpy as np

from labutils.algorithms import Array


def discounted_return(rewards: Array, gamma: float) -> float:
    total = 0.0
    for reward in rewards[::-1]:
        total = reward + gamma * total
    return total


def td_targets(rewards: Array, next_q: Array, done: Array, gamma: float) -> Array:
    future = gamma * next_q.max(axis=1)
    return np.where(done, rewards, rewards + future)


def soft_update(w_target: Array, w: Array, tau: float) -> Array:
    return w_target + tau * (w - w_target)
