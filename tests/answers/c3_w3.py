from tests.answers import right, wrong


@right()
def discounted_return(rewards, gamma):
    total = 0
    for t in range(len(rewards)):
        total += gamma**t * rewards[t]
    return total


@right()
def discounted_return(rewards, gamma):
    total = 0.0
    for reward in reversed(rewards):
        total = reward + gamma * total
    return total


@right()
def discounted_return(rewards, gamma):
    return np.polyval(rewards[::-1], gamma)


@wrong("first reward is discounted")
def discounted_return(rewards, gamma):
    return sum(gamma**t * r for t, r in enumerate(rewards, start=1))


@wrong("reverse order")
def discounted_return(rewards, gamma):
    total = 0
    for reward in rewards:
        total = reward + gamma * total
    return total


@wrong()
def discounted_return(rewards, gamma):
    return np.sum(gamma * np.arange(len(rewards)) * rewards)  # fault


@wrong("never added up")
def discounted_return(rewards, gamma):
    return gamma ** np.arange(len(rewards)) * rewards


@wrong("overwrites `total`")
def discounted_return(rewards, gamma):
    total = 0
    for t in range(len(rewards)):
        total = gamma**t * rewards[t]
    return total


@wrong("another function")
def discounted_return(rewards, gamma):
    return np.mean(gamma ** np.arange(len(rewards)) * rewards)


@wrong("squared at each step")
def discounted_return(rewards, gamma):
    total = rewards[0]
    for reward in rewards[1:]:
        total += gamma * reward
        gamma *= gamma
    return total


@right()
def bellman_backup(Q, R, P, gamma):
    new = np.zeros(Q.shape)
    for s in range(Q.shape[0]):
        for a in range(Q.shape[1]):
            future = 0
            for s2 in range(len(R)):
                future += P[s, a, s2] * max(Q[s2])
            new[s, a] = R[s] + gamma * future
    return new


@right()
def bellman_backup(Q, R, P, gamma):
    return (R + gamma * np.sum(P * np.max(Q, axis=1), axis=2).T).T


@wrong("argmax")
def bellman_backup(Q, R, P, gamma):
    return R[:, None] + gamma * P @ Q.argmax(axis=1)


@wrong()
def bellman_backup(Q, R, P, gamma):
    return R + gamma * P @ Q.max(axis=1)  # fault


@wrong()
def bellman_backup(Q, R, P, gamma):
    return R[:, None] + gamma * P @ Q.max(axis=0)  # fault


@wrong("already updated")
def bellman_backup(Q, R, P, gamma):
    for s in range(len(R)):
        for a in range(Q.shape[1]):
            Q[s, a] = R[s] + gamma * P[s, a] @ Q.max(axis=1)
    return Q


@wrong("terminal state loses its reward")
def bellman_backup(Q, R, P, gamma):
    return np.sum(P * (R[:, None, None] + gamma * Q.max(axis=1)), axis=2)


@wrong("reward of the next state")
def bellman_backup(Q, R, P, gamma):
    return P @ (R + gamma * Q.max(axis=1))


@wrong()
def bellman_backup(Q, R, P, gamma):
    return R[:, None] + P @ Q.max(axis=1)  # fault


@right()
def epsilon_greedy(q_values, epsilon, rng):
    if rng.uniform() >= epsilon:
        best = 0
        for a in range(len(q_values)):
            if q_values[a] > q_values[best]:
                best = a
        return best
    return rng.choice(len(q_values))


@right()
def epsilon_greedy(q_values, epsilon, rng):
    chances = np.full(len(q_values), epsilon / len(q_values))
    chances[np.argmax(q_values)] += 1 - epsilon
    return rng.choice(len(q_values), p=chances)


@wrong("explores when it should not")
def epsilon_greedy(q_values, epsilon, rng):
    if rng.random() > epsilon:
        return rng.integers(len(q_values))
    return np.argmax(q_values)


@wrong("returns a Q value")
def epsilon_greedy(q_values, epsilon, rng):
    return rng.integers(len(q_values)) if rng.random() < epsilon else np.max(q_values)


@wrong("returns a Q value")
def epsilon_greedy(q_values, epsilon, rng):
    return rng.choice(q_values) if rng.random() < epsilon else np.argmax(q_values)


@wrong("the worst action")
def epsilon_greedy(q_values, epsilon, rng):
    return rng.integers(len(q_values)) if rng.random() < epsilon else np.argmin(q_values)


@wrong("4 is hard-coded")
def epsilon_greedy(q_values, epsilon, rng):
    return rng.integers(4) if rng.random() < epsilon else np.argmax(q_values)  # fault


@wrong("never explored")
def epsilon_greedy(q_values, epsilon, rng):
    return rng.integers(len(q_values) - 1) if rng.random() < epsilon else np.argmax(q_values)


@wrong("leaves out the best")
def epsilon_greedy(q_values, epsilon, rng):
    best = np.argmax(q_values)
    others = [a for a in range(len(q_values)) if a != best]
    return rng.choice(others) if rng.random() < epsilon else best


@wrong("from `rng`")
def epsilon_greedy(q_values, epsilon, rng):
    if np.random.default_rng().random() < epsilon:
        return np.random.default_rng().integers(len(q_values))
    return np.argmax(q_values)


@wrong("too rarely")
def epsilon_greedy(q_values, epsilon, rng):
    return rng.integers(len(q_values)) if rng.random() < epsilon**2 else np.argmax(q_values)


@wrong("Draw a new number")
def epsilon_greedy(q_values, epsilon, rng):
    u = rng.random()
    return int(u * len(q_values)) if u < epsilon else np.argmax(q_values)


@wrong("returns nothing")
def epsilon_greedy(q_values, epsilon, rng):
    action = rng.integers(len(q_values)) if rng.random() < epsilon else np.argmax(q_values)


@wrong("returns nothing")
def epsilon_greedy(q_values, epsilon, rng):
    if rng.random() < epsilon:
        rng.integers(len(q_values))
    else:
        return np.argmax(q_values)


@wrong("rng.integers")
def epsilon_greedy(q_values, epsilon, rng):
    return rng.randint(len(q_values)) if rng.random() < epsilon else np.argmax(q_values)


@wrong("take the first")
def epsilon_greedy(q_values, epsilon, rng):
    return rng.integers(len(q_values)) if rng.random() < epsilon else np.argsort(q_values)[-1]


@right()
def td_targets(rewards, next_q, done, gamma):
    y = []
    for i in range(len(rewards)):
        y.append(rewards[i] if done[i] else rewards[i] + gamma * max(next_q[i]))
    return y


@right()
def td_targets(rewards, next_q, done, gamma):
    return np.where(done == 1, rewards, rewards + gamma * np.amax(next_q, -1))


@wrong("even where `done` is 1")
def td_targets(rewards, next_q, done, gamma):
    return rewards + gamma * next_q.max(axis=1)


@wrong("wrong way round")
def td_targets(rewards, next_q, done, gamma):
    return rewards + gamma * done * next_q.max(axis=1)


@wrong("removes the reward too")
def td_targets(rewards, next_q, done, gamma):
    return (rewards + gamma * next_q.max(axis=1)) * (1 - done)


@wrong("argmax")
def td_targets(rewards, next_q, done, gamma):
    return rewards + gamma * (1 - done) * next_q.argmax(axis=1)


@wrong("whole table")
def td_targets(rewards, next_q, done, gamma):
    return rewards + gamma * (1 - done) * np.max(next_q)


@wrong()
def td_targets(rewards, next_q, done, gamma):
    return rewards + gamma * ~done * next_q.max(axis=1)  # fault


@wrong("whole array")
def td_targets(rewards, next_q, done, gamma):
    if done:
        return rewards
    return rewards + gamma * next_q.max(axis=1)


@right()
def compute_loss(experiences, gamma, q_network, target_q_network):
    total = 0
    for s, a, r, s2, done in zip(*experiences):
        y = r if done else r + gamma * max(target_q_network(s2[None])[0])
        total += (q_network(s[None])[0][a] - y) ** 2
    return total / len(experiences[0])


@right()
def compute_loss(experiences, gamma, q_network, target_q_network):
    """The networks are called in the other order."""
    s, a, r, s2, ended = experiences
    chosen = np.take_along_axis(q_network(s), a.astype(np.int32)[:, None], axis=1).ravel()
    y = r + (1 - ended) * gamma * np.max(target_q_network(s2), axis=-1)
    return float(np.square(y - chosen).mean())


@wrong("must come from `target_q_network`")
def compute_loss(experiences, gamma, q_network, target_q_network):
    s, a, r, s2, done = experiences
    y = td_targets(r, q_network(s2), done, gamma)
    return np.mean((q_network(s)[np.arange(len(a)), a] - y) ** 2)


@wrong(r"Q\[:, actions\]")
def compute_loss(experiences, gamma, q_network, target_q_network):
    s, a, r, s2, done = experiences
    y = td_targets(r, target_q_network(s2), done, gamma)
    return np.mean((q_network(s)[:, a] - y) ** 2)


@wrong("action that was taken")
def compute_loss(experiences, gamma, q_network, target_q_network):
    s, a, r, s2, done = experiences
    y = td_targets(r, target_q_network(s2), done, gamma)
    return np.mean((q_network(s).max(axis=1) - y) ** 2)


@wrong("even where `done` is 1")
def compute_loss(experiences, gamma, q_network, target_q_network):
    s, a, r, s2, done = experiences
    y = r + gamma * target_q_network(s2).max(axis=1)
    return np.mean((q_network(s)[np.arange(len(a)), a] - y) ** 2)


@wrong("wrong way round")
def compute_loss(experiences, gamma, q_network, target_q_network):
    s, a, r, s2, done = experiences
    y = r + gamma * done * target_q_network(s2).max(axis=1)
    return np.mean((q_network(s)[np.arange(len(a)), a] - y) ** 2)


@wrong("removes the reward too")
def compute_loss(experiences, gamma, q_network, target_q_network):
    s, a, r, s2, done = experiences
    y = (1 - done) * (r + gamma * target_q_network(s2).max(axis=1))
    return np.mean((q_network(s)[np.arange(len(a)), a] - y) ** 2)


@wrong("argmax")
def compute_loss(experiences, gamma, q_network, target_q_network):
    s, a, r, s2, done = experiences
    y = r + gamma * (1 - done) * target_q_network(s2).argmax(axis=1)
    return np.mean((q_network(s)[np.arange(len(a)), a] - y) ** 2)


@wrong("divides by 2m")
def compute_loss(experiences, gamma, q_network, target_q_network):
    s, a, r, s2, done = experiences
    y = td_targets(r, target_q_network(s2), done, gamma)
    return np.sum((q_network(s)[np.arange(len(a)), a] - y) ** 2) / (2 * len(a))


@right()
def soft_update(w_target, w, tau):
    return w_target + tau * (w - w_target)


@right()
def soft_update(w_target, w, tau):
    return [tau * new + (1 - tau) * old for old, new in zip(w_target, w)]


@wrong("shares are swapped")
def soft_update(w_target, w, tau):
    return tau * w_target + (1 - tau) * w


@wrong("kept whole")
def soft_update(w_target, w, tau):
    return w_target + tau * w


@wrong("changes its input `w_target`")
def soft_update(w_target, w, tau):
    w_target += tau * (w - w_target)
    return w_target


@wrong("brackets")
def soft_update(w_target, w, tau):
    return tau * w + 1 - tau * w_target


@wrong("4 is hard-coded")
def discounted_return(rewards, gamma):
    return np.sum(gamma ** np.arange(4) * rewards)  # fault


@wrong()
def bellman_backup(Q, R, P, gamma):
    new = np.zeros(Q.shape)
    for s in range(len(R)):
        total = 0  # fault
        for a in range(Q.shape[1]):
            for s2 in range(len(R)):
                total += P[s, a, s2] * max(Q[s2])
            new[s, a] = R[s] + gamma * total
    return new


@wrong()
def bellman_backup(Q, R, P, gamma):
    new, total = np.zeros(Q.shape), 0
    for s in range(len(R)):
        for a in range(Q.shape[1]):
            total += P[s, a] @ Q.max(axis=1)  # fault
            new[s, a] = R[s] + gamma * total
    return new


@wrong("never explores")
def epsilon_greedy(q_values, epsilon, rng):
    if rng.random() < epsilon:
        rng.integers(len(q_values))  # fault
    return np.argmax(q_values)


@wrong("never explores")
def epsilon_greedy(q_values, epsilon, rng):
    rng = np.random.default_rng(0)  # fault
    return rng.integers(len(q_values)) if rng.random() < epsilon else np.argmax(q_values)


@wrong("number of the row")
def td_targets(rewards, next_q, done, gamma):
    return rewards + gamma ** np.arange(len(done)) * (1 - done) * next_q.max(axis=1)


@wrong()
def compute_loss(experiences, gamma, q_network, target_q_network):
    states, actions, rewards, next_states, done = experiences
    y = td_targets(rewards, target_q_network(next_states), done, gamma)
    return np.mean((q_network(states)[np.arange(len(experiences)), actions] - y) ** 2)  # fault


@wrong()
def compute_loss(experiences, gamma, q_network, target_q_network):
    states, actions, rewards, next_states, done = experiences
    y = td_targets(rewards, target_q_network(next_states), done, gamma)
    Q, m = q_network(states), len(experiences)  # fault
    return sum((Q[i, actions[i]] - y[i]) ** 2 for i in range(m)) / m


LOOPED_TARGETS = """
def td_targets(rewards, next_q, done, gamma):
    rows = range(len(rewards))
    return np.array([rewards[i] + gamma * (1 - done[i]) * max(next_q[i]) for i in rows])
"""


@wrong(before=LOOPED_TARGETS)
def compute_loss(experiences, gamma, q_network, target_q_network):
    states, actions, rewards, next_states, done = experiences
    y = td_targets(rewards, target_q_network(next_states), gamma, done)  # fault
    return np.mean((q_network(states)[np.arange(len(y)), actions] - y) ** 2)


@wrong("maximum or a sum already taken", before=LOOPED_TARGETS)
def compute_loss(experiences, gamma, q_network, target_q_network):
    states, actions, rewards, next_states, done = experiences
    y = td_targets(rewards, target_q_network(next_states).max(axis=1), done, gamma)
    return np.mean((q_network(states)[np.arange(len(y)), actions] - y) ** 2)


@wrong("A network is a function")
def compute_loss(experiences, gamma, q_network, target_q_network):
    s, a, r, s2, done = experiences
    y = td_targets(r, target_q_network.predict(s2), done, gamma)
    return np.mean((q_network.predict(s)[np.arange(len(a)), a] - y) ** 2)


@wrong("not TensorFlow")
def compute_loss(experiences, gamma, q_network, target_q_network):
    s, a, r, s2, done = experiences
    y = td_targets(r, target_q_network(s2), done, gamma)
    return tf.losses.mse(y, q_network(s)[np.arange(len(a)), a])


@wrong("A terminal state loses its reward")
def bellman_backup(Q, R, P, gamma):
    new = np.zeros(Q.shape)
    for s in range(len(Q)):
        if P[s].sum() > 0:
            new[s] = R[s] + gamma * P[s] @ Q.max(axis=1)
    return new


@wrong("Some actions are never explored")
def epsilon_greedy(q_values, epsilon, rng):
    if rng.random() < epsilon:
        return rng.choice([0, 1])
    return np.argmax(q_values)


@wrong("even where `done` is 1")
def td_targets(rewards, next_q, done, gamma):
    y = np.zeros(len(rewards))
    for i in range(len(rewards)):
        y[i] = rewards[i] if done[i] is True else rewards[i] + gamma * next_q[i].max()
    return y


@wrong("^(?!.*largest Q of each state)")
def compute_loss(experiences, gamma, q_network, target_q_network):
    states, actions, rewards, next_states, done = experiences
    y = td_targets(rewards, target_q_network(next_states), done, gamma)
    q_taken = q_network(states)[:, -1]  # fault
    return np.mean((q_taken - y) ** 2)


@wrong()
def soft_update(w_target, w, tau):
    return tau * w + (1 - tau) * np.abs(w_target)  # fault


@wrong()
def discounted_return(rewards, gamma):
    return np.sum(np.abs(rewards) * gamma ** np.arange(len(rewards)))  # fault
