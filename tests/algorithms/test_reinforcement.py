from itertools import product

import numpy as np
import pandas as pd
import pytest
from scipy import signal, stats

from labutils.algorithms import reinforcement
from labutils.algorithms.rover import QLearning, Rover, value_iteration

REWARDS = [100, 0, 0, 0, 0, 40]


def test_return_agrees_with_a_linear_filter():
    rewards = np.random.default_rng(0).normal(size=30)
    expected = signal.lfilter([1], [1, -0.9], rewards[::-1])[-1]
    assert reinforcement.discounted_return(rewards, 0.9) == pytest.approx(expected)


@pytest.mark.parametrize("kind", [list, np.array, pd.Series, pd.DataFrame])
def test_rover_has_the_worked_values(kind):
    Q = value_iteration(Rover(kind(REWARDS)), 0.5)[-1]
    assert Q.max(axis=1).tolist() == [100, 50, 25, 12.5, 20, 40]
    assert Q.argmax(axis=1)[1:-1].tolist() == [0, 0, 0, 1]


@pytest.mark.parametrize(("gamma", "misstep"), [(0.5, 0.1), (0.95, 0.4), (0.9, 0), (0, 0.2)])
def test_value_iteration_matches_the_best_of_all_policies_solved_exactly(gamma, misstep):
    rover = Rover([30, 4, -20, 6, 5, 25], misstep)
    values = [
        np.linalg.solve(np.eye(6) - gamma * rover.P[range(6), policy], rover.R)
        for policy in product((0, 1), repeat=6)
    ]
    assert value_iteration(rover, gamma)[-1].max(axis=1) == pytest.approx(np.max(values, axis=0))


def test_steps_follow_the_table_of_chances():
    rover, rng = Rover(REWARDS, 0.2), np.random.default_rng(0)
    for action in (0, 1):
        arrivals = [rover.step(3, action, rng)[1] for _ in range(3000)]
        assert np.bincount(arrivals, minlength=6) / 3000 == pytest.approx(rover.P[3, action], 0.15)
    assert rover.step(5, 0, rng) == (40, 5, True)


def test_epsilon_greedy_has_the_stated_chances():
    rng, q = np.random.default_rng(0), np.array([1.0, 7, 3, 2])
    counts = np.bincount([reinforcement.epsilon_greedy(q, 0.2, rng) for _ in range(4000)])
    assert stats.chisquare(counts, [200, 3400, 200, 200]).pvalue > 1e-4


def test_targets_loss_and_soft_update_by_hand():
    next_q, done = np.array([[1.0, 4], [-2, -6], [9, 9]]), np.array([0.0, 0, 1])
    rewards = np.array([1.0, 2, 3])
    assert reinforcement.td_targets(rewards, next_q, done, 0.5).tolist() == [3, 1, 3]
    experiences = np.array([[3.0, 0], [0, 4], [0, 0]]), np.array([0, 1, 1]), rewards, next_q, done
    assert reinforcement.compute_loss(experiences, 0.5, np.copy, np.copy) == 6
    assert reinforcement.soft_update(np.array([0.0, 8]), np.array([4.0, 0]), 0.25).tolist() == [
        1,
        6,
    ]


@pytest.mark.parametrize("seed", range(3))
def test_q_learning_finds_the_true_q_unless_the_time_limit_counts_as_terminal(seed):
    rover, settings = Rover(REWARDS), {"epsilon": 1, "time_limit": 2, "seed": seed}
    truth = value_iteration(rover, 0.5)[-1]
    assert QLearning(rover, 0.5, **settings).learn(6000) == pytest.approx(truth, abs=0.01)
    wrong = QLearning(rover, 0.5, limit_is_terminal=True, **settings).learn(6000)
    assert (wrong.max(axis=1) < 0.9 * truth.max(axis=1))[1:-1].all()


def test_learning_in_pieces_is_the_same_as_in_one_go():
    whole, pieces = (QLearning(Rover(REWARDS, 0.1), 0.5) for _ in range(2))
    pieces.learn(130)
    assert np.array_equal(whole.learn(300), pieces.learn(170))


@pytest.mark.parametrize(
    ("call", "says"),
    [
        (lambda: Rover([1, 2]), "at least 3 states"),
        (lambda: Rover([1, np.nan, 2]), "missing value"),
        (lambda: Rover([1, "sand", 2]), "holds text"),
        (lambda: Rover(REWARDS, 1.5), "misstep must be"),
        (lambda: value_iteration(Rover(REWARDS), -0.1), "gamma must be"),
        (lambda: value_iteration(Rover([0, 1, 1, 0]), 1), "too close to 1"),
        (lambda: QLearning(Rover(REWARDS), 0.5, alpha=0), "alpha must be"),
        (lambda: QLearning(Rover(REWARDS), 0.5, epsilon=np.nan), "epsilon must be"),
    ],
)
def test_bad_input_is_named(call, says):
    with pytest.raises(ValueError, match=says):
        call()
