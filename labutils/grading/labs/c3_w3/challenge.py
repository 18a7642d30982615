"""The challenge of C3_W3. A loop is judged by the record of what it did, and not by its luck."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.random import Generator

from labutils.algorithms import Array
from labutils.algorithms._checks import bare
from labutils.algorithms.challenges.deep_q import deep_q_learning
from labutils.grading.labs.c3_w3._recorded import Example, RecordedTask, Step, StepTooLate
from labutils.grading.spec import Arguments, Cases, Exercise, Function
from labutils.locale import tr


def _tasks(rng: Generator) -> Cases:
    def case(*settings: float) -> Arguments:
        task, own_rng = RecordedTask(np.random.default_rng(rng.integers(2**32))), rng.spawn(1)[0]
        return task, task.network, task.network.target, *settings, own_rng

    # episodes, gamma, epsilon, tau, batch_size
    return [case(6, 0.9, 0.0, 0.1, 4), case(7, 0.6, 1.0, 0.3, 5), case(8, 0.75, 0.0, 0.2, 3)]


def _record(train: Function, task: RecordedTask, *others: object) -> tuple[object, ...] | None:
    try:
        totals, too_late = train(task, *others), False
    except StepTooLate:
        totals, too_late = [], True
    steps, examples = (np.array(rows, float) for rows in (task.steps, task.network.examples))
    shares = np.array(task.network.shares)
    return None if totals is None else (totals, too_late, steps, examples, shares)


def _check_record(record: tuple[Array, ...], *args: Any) -> str | None:
    return next(_complaints(record, *args[3:8]), None)


def _complaints(
    record: tuple[Array, ...],
    episodes: int,
    gamma: float,
    epsilon: float,
    tau: float,
    batch_size: int,
) -> Iterator[str]:
    """The most basic first. Each check takes for granted that the earlier ones have passed."""
    totals, too_late, step_rows, example_rows, shares = record
    steps = [Step(*row) for row in step_rows.tolist()]
    examples = [Example(*row) for row in example_rows.tolist()]
    if too_late:
        yield tr(
            "It calls `env.step` when no episode is under way. Each episode begins with "
            "`env.reset()`, and is over when `terminated` or `truncated` is true."
        )
    yield from _about_episodes(totals, steps, episodes)
    if not len(shares):
        yield tr("It never calls `q_network.fit`, so the Q-network learns nothing.")
    if not (len(steps) - batch_size) / 2 <= len(shares) <= len(steps):
        yield tr(
            "Train once after every action, as soon as the memory holds a mini-batch. "
            "Actions taken: {actions}. Calls of `q_network.fit`: {fits}.",
            actions=len(steps),
            fits=len(shares),
        )
    yield from _about_batches(steps, examples, batch_size)
    yield from _about_following(shares[1:], tau)
    yield from _about_targets(steps, examples, gamma)
    if epsilon == 0 and not all(step.greedy for step in steps):
        yield tr(
            "With epsilon = 0, every action must be the one with the largest Q, according to "
            "`q_network`, in the present state. Some of its actions are not."
        )
    if epsilon == 1 and all(step.greedy for step in steps):
        yield tr("It never explores: even with epsilon = 1, every action is the greedy one.")


def _about_episodes(totals: Array, steps: list[Step], episodes: int) -> Iterator[str]:
    played = sum(step.terminated or step.truncated for step in steps)
    if played != episodes:
        yield tr(
            "It must play every episode to its end. Episodes asked for: {episodes}. "
            "Episodes played to their end: {played:.0f}.",
            episodes=episodes,
            played=played,
        )
    earned = [sum(step.reward for step in steps if step.episode == k) for k in range(episodes)]
    if totals.shape != (episodes,):
        yield tr("It must return one number for each episode: the total reward of that episode.")
    if np.allclose(totals, np.cumsum(earned)):
        yield tr("The total carries over from one episode to the next. Start each episode at 0.")
    if not np.allclose(totals, earned):
        yield tr("Each number that it returns must be the plain sum of that episode's rewards.")


def _about_batches(steps: list[Step], examples: list[Example], batch_size: int) -> Iterator[str]:
    taken = {step.number: step for step in steps}
    rows = sum(example.fit == examples[-1].fit for example in examples)
    if rows != batch_size:
        yield tr(
            "A mini-batch must hold `batch_size` experiences, which is {batch_size} here. "
            "The number of rows in its last one is {rows}.",
            batch_size=batch_size,
            rows=rows,
        )
    if all(example.number - 1 not in taken for example in examples):
        yield tr(
            "It trains only on the first state of each episode. After each action, the next "
            "state must become the present state."
        )
    if any(e.number not in taken or taken[e.number].action != e.action for e in examples):
        yield tr(
            "It gives `fit` a state with an action that was not taken there. Store the state from "
            "before the step, and draw the five parts of an experience together."
        )
    if all(example.number <= steps[batch_size].number for example in examples):
        yield tr("It trains only on its first few experiences. Draw from the whole memory.")
    # A longer memory than the newest mini-batch, or than the present episode, reaches this far.
    if all(example.newest - example.number <= 2 * batch_size + 4 for example in examples):
        yield tr(
            "It trains only on recent experiences. Keep one memory for all of the episodes, and "
            "draw each mini-batch from the whole of it, at random."
        )


def _about_following(shares: Array, tau: float) -> Iterator[str]:
    def always(share: float) -> bool:
        return np.allclose(shares, share, atol=1e-4)

    if always(0):
        yield tr(
            "The target network stays the same during training. After each `fit`, store the result "
            "of `soft_update` in `target_q_network.parameters`."
        )
    if always(1 - tau):
        yield tr(
            "The target network moves the share 1 − tau of the way, and not tau. "
            "Are the two networks swapped in `soft_update`?"
        )
    if not always(tau):
        yield tr(
            "After each `fit`, the target network must move the share tau of the way to the "
            "Q-network, once. With tau = {tau:g}, it moves {share:.2g} of the way on average.",
            tau=tau,
            share=shares.mean(),
        )


def _about_targets(steps: list[Step], examples: list[Example], gamma: float) -> Iterator[str]:
    taken = {step.number: step for step in steps}
    *_, reward, terminated, truncated = np.array([taken[e.number] for e in examples]).T
    *_, y, value, earlier_value, own_value = np.array(examples).T

    def made_from(done: Array | float, *values: Array) -> bool:
        return any(np.allclose(y, reward + gamma * (1 - done) * v, atol=1e-4) for v in values)

    # The soft update may come between finding the targets and using them.
    if made_from(terminated, value, earlier_value):
        return
    if made_from(terminated + truncated, value, earlier_value):
        yield tr("It counts a time limit as the end of the task. Only `terminated` makes done = 1.")
    if made_from(0, value, earlier_value):
        yield tr("Its targets add a future after a terminal state. There, done must be 1.")
    if made_from(terminated, own_value):
        yield tr(
            "Its targets come from `q_network`. Value the next states with `target_q_network`."
        )
    yield tr(
        "The `y` that it gives to `fit` are not the targets of those experiences. Make them "
        "afresh for each mini-batch, from the rewards, the next states, done and gamma."
    )


CHALLENGES = (
    Exercise(
        bare(deep_q_learning),
        _tasks,
        returns=("totals", "too_late", "steps", "examples", "shares"),
        probe=_record,
        verify=_check_record,
    ),
)
