"""Deep Q-learning on LunarLander-v3, beside the speed of the bare environment."""

from time import perf_counter
from typing import Any

import numpy as np

from labutils.algorithms.deep_q import Agent, greedy, play
from labutils.algorithms.lander import outcome
from labutils.environments import lunar_lander

SEEDS = range(5)
BARE_STEPS = 30_000
TEST_FLIGHTS = 50


def bare_speed(env: Any, seed: int) -> float:
    """Steps per second with random actions, and no agent at all."""
    actions = np.random.default_rng(seed).integers(4, size=BARE_STEPS).tolist()
    env.reset(seed=seed)
    start = perf_counter()
    for action in actions:
        _, _, terminated, truncated, _ = env.step(action)
        if terminated or truncated:
            env.reset()
    return BARE_STEPS / (perf_counter() - start)


def main() -> None:
    env = lunar_lander()
    if env is None:
        return
    print(
        "Solved means a mean reward of 200 over 100 training episodes. "
        f"The test is {TEST_FLIGHTS} new starts with no exploration.\n"
    )
    print(
        "| Seed | Solved | Attempts | Episodes | Seconds | Steps/s | Bare steps/s | Share "
        "| Test reward | Test landings |"
    )
    print("|---:|---|" + "---:|" * 8)
    runs = []
    for seed in SEEDS:
        bare, agent, start = bare_speed(env, seed), Agent(env, seed=seed), perf_counter()
        lengths = [len(episode.actions) for episode in agent.train()]
        seconds = perf_counter() - start
        speed = sum(lengths) / seconds
        tests = [play(env, greedy(agent.pilot), start) for start in range(TEST_FLIGHTS)]
        print(
            f"| {seed} | {'yes' if agent.solved else 'no'} | {agent.attempts} | {len(lengths)} "
            f"| {seconds:.1f} | {speed:,.0f} | {bare:,.0f} | {speed / bare:.0%} "
            f"| {np.mean([test.rewards.sum() for test in tests]):.0f} "
            f"| {list(map(outcome, tests)).count('landed')} |",
            flush=True,
        )
        runs.append((agent.solved, seconds, speed / bare))
    solved, times, shares = zip(*runs)
    print(
        f"\nSolved on {sum(solved)} seeds of {len(runs)}, in a median of {np.median(times):.1f} s, "
        f"at a median of {np.median(shares):.0%} of the bare environment's speed."
    )


if __name__ == "__main__":
    main()
