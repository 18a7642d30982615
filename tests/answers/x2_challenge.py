from tests.answers import right, wrong


@right()
def naive_bayes_counts(X, y, X_new, smoothing):
    members = np.eye(len(set(y)))[y].T
    box = members @ X + smoothing
    logs = X_new @ np.log(box / box.sum(1)[:, None]).T + np.log(members.mean(1))
    ways = np.exp(logs - logs.max(1)[:, None])
    return ways / ways.sum(1)[:, None]


@right()
def naive_bayes_counts(X, y, X_new, smoothing):
    # One draw at a time, with Bayes' rule after each, so that no logs are needed.
    boxes = np.array([X[y == k].sum(axis=0) + smoothing for k in np.unique(y)])
    shares = boxes / boxes.sum(axis=1, keepdims=True)
    result = []
    for counts in X_new:
        belief, left = np.bincount(y) / len(y), counts.copy()
        while left.any():
            belief = belief * np.prod(shares[:, left > 0], axis=1)
            belief, left = belief / belief.sum(), np.maximum(left - 1, 0)
        result.append(belief)
    return result


@wrong("rounds to 0")
def naive_bayes_counts(X, y, X_new, smoothing):
    members = np.eye(len(set(y)))[y].T
    box = members @ X + smoothing
    logs = X_new @ np.log(box / box.sum(1)[:, None]).T + np.log(members.mean(1))
    ways = np.exp(logs)
    return ways / ways.sum(1)[:, None]


@wrong("rounds to 0")
def naive_bayes_counts(X, y, X_new, smoothing):
    members = np.eye(len(set(y)))[y].T
    box = members @ X + smoothing
    logs = X_new @ np.log(box / box.sum(1)[:, None]).T + np.log(members.mean(1))
    ways = np.exp(logs - logs.max())
    return ways / ways.sum(1)[:, None]


@wrong("needs its prior")
def naive_bayes_counts(X, y, X_new, smoothing):
    members = np.eye(len(set(y)))[y].T
    box = members @ X + smoothing
    logs = X_new @ np.log(box / box.sum(1)[:, None]).T
    ways = np.exp(logs - logs.max(1)[:, None])
    return ways / ways.sum(1)[:, None]


@wrong("n times as much")
def naive_bayes_counts(X, y, X_new, smoothing):
    members = np.eye(len(set(y)))[y].T
    box = members @ X + smoothing
    logs = X_new @ np.log(box / (members @ X).sum(1)[:, None]).T + np.log(members.mean(1))
    ways = np.exp(logs - logs.max(1)[:, None])
    return ways / ways.sum(1)[:, None]


@wrong("Add it once")
def naive_bayes_counts(X, y, X_new, smoothing):
    members = np.eye(len(set(y)))[y].T
    box = members @ (X + smoothing)
    logs = X_new @ np.log(box / box.sum(1)[:, None]).T + np.log(members.mean(1))
    ways = np.exp(logs - logs.max(1)[:, None])
    return ways / ways.sum(1)[:, None]


@wrong("only once")
def naive_bayes_counts(X, y, X_new, smoothing):
    members = np.eye(len(set(y)))[y].T
    box = members @ X + smoothing
    logs = (X_new > 0) @ np.log(box / box.sum(1)[:, None]).T + np.log(members.mean(1))
    ways = np.exp(logs - logs.max(1)[:, None])
    return ways / ways.sum(1)[:, None]


@wrong("not to 1")
def naive_bayes_counts(X, y, X_new, smoothing):
    members = np.eye(len(set(y)))[y].T
    box = members @ X + smoothing
    logs = X_new @ np.log(box / box.sum(1)[:, None]).T + np.log(members.mean(1))
    ways = np.exp(logs - logs.max(1)[:, None])
    return ways


@wrong("should be")
def naive_bayes_counts(X, y, X_new, smoothing):
    members = np.eye(len(set(y)))[y].T
    box = members @ X + 1
    logs = X_new @ np.log(box / box.sum(1)[:, None]).T + np.log(members.mean(1))
    ways = np.exp(logs - logs.max(1)[:, None])
    return ways / ways.sum(1)[:, None]


@wrong("Look for a division by 0")
def naive_bayes_counts(X, y, X_new, smoothing):
    counts = np.array([X[y == k].sum(axis=0) + smoothing for k in range(y.max() + 1)])
    log_shares = np.log(counts / counts.sum(axis=1, keepdims=True))
    logs = X_new @ np.log(log_shares).T + np.log(np.bincount(y) / len(y))
    ways = np.exp(logs - logs.max(axis=1, keepdims=True))
    return ways / ways.sum(axis=1, keepdims=True)
