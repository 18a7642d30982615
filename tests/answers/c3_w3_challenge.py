"""Whole deep Q-learning loops. Each wrong one is the first right one with a single slip."""

from dataclasses import replace

from tests.answers import _answers, right


@right()
def deep_q_learning(env, q, target, episodes, gamma, epsilon, tau, batch_size, rng):
    memory, totals = [], []
    for _ in range(episodes):
        s, _ = env.reset()
        total = 0
        while True:
            a = epsilon_greedy(q(s), epsilon, rng)
            s2, r, terminated, truncated, _ = env.step(a)
            memory.append((s, a, r, s2, terminated))
            s = s2
            total += r
            if len(memory) > batch_size:
                batch = [memory[i] for i in rng.choice(len(memory), batch_size, replace=False)]
                S, A, R, S2, D = (np.array(column) for column in zip(*batch))
                q.fit(S, A, td_targets(R, target(S2), D, gamma))
                target.parameters = soft_update(target.parameters, q.parameters, tau)
            if terminated or truncated:
                break
        totals.append(total)
    return totals


PLAIN = _answers[-1]
SLIPS = [
    ("s2, terminated))", "s2, terminated or truncated))", "time limit"),
    ("s2, terminated))", "s2, False))", "after a terminal state"),
    ("target(S2)", "q(S2)", "come from `q_network`"),
    ("target(S2)", "target(S)", "not the targets"),
    ("if terminated or truncated:", "if terminated:", "no episode is under way"),
    ("s = s2", "pass", "first state of each episode"),
    ("append((s, a", "append((s2, a", "not taken there"),
    ("total = 0", "total = totals[-1] if totals else 0", "carries over"),
    ("total += r", "total = r", "plain sum"),
    ("range(episodes)", "range(1, episodes)", "every episode"),
    ("q.fit", "target.fit", "never calls"),
    ("> batch_size:", "> batch_size and terminated:", "once after every action"),
    ("rng.choice(len(memory), batch_size, replace=False)", "range(len(memory))", "must hold"),
    (
        "rng.choice(len(memory), batch_size, replace=False)",
        "range(-batch_size, 0)",
        "only on recent",
    ),
    ("rng.choice(len(memory)", "rng.choice(batch_size", "first few"),
    ("target.parameters = soft", "w = soft", "stays the same"),
    ("(target.parameters, q.parameters", "(q.parameters, target.parameters", "swapped"),
    ("q.parameters, tau)", "q.parameters, 1)", "share tau of the way"),
    ("q(s), epsilon", "target(s), epsilon", "largest Q"),
    ("q(s), epsilon", "q(s), 0", "never explores"),
]
_answers += [
    replace(PLAIN, source=PLAIN.source.replace(old, new), says=says, place=f"c3_w3-slip-{says}")
    for old, new, says in SLIPS
]


@right(before="import random\nfrom collections import deque")
def deep_q_learning(env, q_network, target_q_network, episodes, gamma, epsilon, tau, size, rng):
    """Trains before it acts, moves the target before the fit, and uses no exercise."""
    memory, totals = deque(maxlen=10_000), np.zeros(episodes)

    def learn():
        batch = random.sample(memory, size)
        y = [r + (0 if end else gamma * max(target_q_network(s2))) for _, _, r, s2, end in batch]
        target_q_network.parameters += tau * (q_network.parameters - target_q_network.parameters)
        q_network.fit([e[0] for e in batch], [e[1] for e in batch], y)

    episode, state = 0, env.reset(seed=1)[0]
    while episode < episodes:
        if len(memory) >= size:
            learn()
        values = q_network(state[None])[0]
        action = rng.integers(len(values)) if rng.random() < epsilon else values.argmax()
        after, reward, end, stopped, _ = env.step(action)
        memory.append((state, action, reward, after, end))
        totals[episode] += reward
        episode += end or stopped
        state = env.reset()[0] if end or stopped else after
    return totals
