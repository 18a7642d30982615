from tests.answers import right, wrong

NAN_WHEN_EMPTY = """
def compute_centroids(X, idx, K):
    return np.array([X[idx == k].mean(0) if k in idx else X[0] * np.nan for k in range(K)])
"""


@right()
def find_closest_centroids(X, centroids):
    idx = np.zeros(len(X), dtype=int)
    for i in range(len(X)):
        idx[i] = np.argmin([np.linalg.norm(X[i] - centre) for centre in centroids])
    return idx


@right()
def find_closest_centroids(X, centroids):
    idx = []
    for x in X:
        best, shortest = 0, math.inf
        for k in range(len(centroids)):
            distance = sum((x[j] - centroids[k][j]) ** 2 for j in range(len(x)))
            if distance < shortest:
                best = k
                shortest = distance
        idx.append(best)
    return idx


@right()
def find_closest_centroids(X, centroids):
    return np.argmin(np.sum(centroids**2, axis=1) - 2 * X @ centroids.T, axis=1).astype(float)


@wrong("not `np.min`")
def find_closest_centroids(X, centroids):
    idx = np.zeros(len(X), dtype=int)
    for i in range(len(X)):
        idx[i] = np.min([np.linalg.norm(X[i] - centre) for centre in centroids])
    return idx


@wrong("not `np.min`")
def find_closest_centroids(X, centroids):
    return ((X[:, None] - centroids) ** 2).sum(axis=2).min(axis=1)


@wrong("farthest")
def find_closest_centroids(X, centroids):
    idx = np.zeros(len(X), dtype=int)
    for i in range(len(X)):
        idx[i] = np.argmax([np.linalg.norm(X[i] - centre) for centre in centroids])
    return idx


@wrong("L1")
def find_closest_centroids(X, centroids):
    idx = np.zeros(len(X), dtype=int)
    for i in range(len(X)):
        idx[i] = np.argmin([np.sum(np.abs(X[i] - centre)) for centre in centroids])
    return idx


@wrong("L1")
def find_closest_centroids(X, centroids):
    idx = np.zeros(len(X), dtype=int)
    for i in range(len(X)):
        idx[i] = np.argmin([np.sum(np.sqrt((X[i] - centre) ** 2)) for centre in centroids])
    return idx


@wrong("first two features")
def find_closest_centroids(X, centroids):
    idx = np.zeros(len(X), dtype=int)
    for i in range(len(X)):
        idx[i] = np.argmin(
            [(X[i, 0] - centre[0]) ** 2 + (X[i, 1] - centre[1]) ** 2 for centre in centroids]
        )
    return idx


@wrong("with their signs")
def find_closest_centroids(X, centroids):
    idx = np.zeros(len(X), dtype=int)
    for i in range(len(X)):
        idx[i] = np.argmin([np.sum(X[i] - centre) ** 2 for centre in centroids])
    return idx


@wrong()
def find_closest_centroids(X, centroids):
    idx = np.zeros(len(X), dtype=int)
    for i in range(len(X)):
        idx[i] = np.argmin([np.sum(X[i] - centre) for centre in centroids])  # fault
    return idx


@wrong("other axis")
def find_closest_centroids(X, centroids):
    return ((X[:, None] - centroids) ** 2).sum(axis=2).argmin(axis=0)


@wrong("far away")
def find_closest_centroids(X, centroids):
    idx = []
    for x in X:
        best, shortest = 0, 1e6
        for k in range(len(centroids)):
            distance = sum((x[j] - centroids[k][j]) ** 2 for j in range(len(x)))
            if distance < shortest:
                best = k
                shortest = distance
        idx.append(best)
    return idx


@wrong("last centroid always wins")
def find_closest_centroids(X, centroids):
    idx = []
    for x in X:
        best, shortest = 0, np.inf
        for k in range(len(centroids)):
            distance = sum((x[j] - centroids[k][j]) ** 2 for j in range(len(x)))
            if distance < shortest:
                best = k
        idx.append(best)
    return idx


@wrong()
def find_closest_centroids(X, centroids):
    return [np.argmin(np.linalg.norm(x - centroids)) for x in X]  # fault


@wrong("`return` is inside")
def find_closest_centroids(X, centroids):
    idx = np.zeros(len(X), dtype=int)
    for i in range(len(X)):
        idx[i] = np.argmin([np.linalg.norm(X[i] - centre) for centre in centroids])
        return idx


@wrong("last example")
def find_closest_centroids(X, centroids):
    idx = np.zeros(len(X), dtype=int)
    for i in range(len(X) - 1):
        idx[i] = np.argmin([np.linalg.norm(X[i] - centre) for centre in centroids])
    return idx


@wrong("carry over")
def find_closest_centroids(X, centroids):
    idx, distances = [], []
    for x in X:
        for centre in centroids:
            distances.append(np.linalg.norm(x - centre))
        idx.append(np.argmin(distances))
    return idx


@wrong("`K`, a global", before="K = 3")
def find_closest_centroids(X, centroids):
    return [np.argmin([np.linalg.norm(x - centroids[k]) for k in range(K)]) for x in X]


@right()
def compute_centroids(X, idx, K):
    centroids = np.zeros((K, X.shape[1]))
    for k in range(K):
        centroids[k] = X[idx == k].mean(axis=0)
    return centroids


@right()
def compute_centroids(X, idx, K):
    sums, sizes = np.zeros((K, len(X[0]))), [0] * K
    for i in range(len(X)):
        sizes[idx[i]] += 1
        for j in range(len(X[0])):
            sums[idx[i], j] += X[i, j]
    return [sums[k] / sizes[k] for k in range(K)]


@right()
def compute_centroids(X, idx, K):
    member = np.eye(K)[idx]
    return member.T @ X / (member.sum(axis=0)[:, None] + 1e-10)


@wrong("no `axis=0`")
def compute_centroids(X, idx, K):
    centroids = np.zeros((K, X.shape[1]))
    for k in range(K):
        centroids[k] = np.mean(X[idx == k])
    return centroids


@wrong()
def compute_centroids(X, idx, K):
    centroids = np.zeros((K, X.shape[1]))
    for k in range(K):
        centroids[k] = X[idx == k].mean(axis=1)  # fault
    return centroids


@wrong("cannot store fractions")
def compute_centroids(X, idx, K):
    centroids = np.zeros_like(X[:K])
    for k in range(K):
        centroids[k] = X[idx == k].mean(axis=0)
    return centroids


@wrong("divided by m")
def compute_centroids(X, idx, K):
    centroids = np.zeros((K, X.shape[1]))
    for k in range(K):
        centroids[k] = X[idx == k].sum(axis=0) / len(X)
    return centroids


@wrong("not divided by its size")
def compute_centroids(X, idx, K):
    centroids = np.zeros((K, X.shape[1]))
    for k in range(K):
        centroids[k] = X[idx == k].sum(axis=0)
    return centroids


@wrong("median")
def compute_centroids(X, idx, K):
    centroids = np.zeros((K, X.shape[1]))
    for k in range(K):
        centroids[k] = np.median(X[idx == k], axis=0)
    return centroids


@wrong("2 is hard-coded")
def compute_centroids(X, idx, K):
    centroids = np.zeros((K, 2))  # fault
    for k in range(K):
        centroids[k] = X[idx == k].mean(axis=0)
    return centroids


@wrong()
def compute_centroids(X, idx, K):
    centroids = np.zeros((K, X.shape[1]))
    for k in range(1, K):  # fault
        centroids[k] = X[idx == k].mean(axis=0)
    return centroids


@wrong("`X\\[idx == k\\]`")
def compute_centroids(X, idx, K):
    centroids = np.zeros((K, X.shape[1]))
    for k in range(K):
        centroids[k] = X[idx].mean(axis=0)
    return centroids


@right()
def compute_distortion(X, idx, centroids):
    total = 0
    for i in range(len(X)):
        for j in range(X.shape[1]):
            total += (X[i, j] - centroids[idx[i], j]) ** 2
    return total / len(X)


@right()
def compute_distortion(X, idx, centroids):
    return np.mean(np.linalg.norm(X - centroids[idx], axis=1) ** 2)


@wrong("no square root")
def compute_distortion(X, idx, centroids):
    return np.mean(np.linalg.norm(X - centroids[idx], axis=1))


@wrong("m·n")
def compute_distortion(X, idx, centroids):
    return np.mean((X - centroids[idx]) ** 2)


@wrong("2m")
def compute_distortion(X, idx, centroids):
    return np.sum((X - centroids[idx]) ** 2) / (2 * len(X))


@wrong("not divided")
def compute_distortion(X, idx, centroids):
    return np.sum((X - centroids[idx]) ** 2)


@wrong("nearest centroid")
def compute_distortion(X, idx, centroids):
    return np.mean(np.min(np.sum((X[:, None] - centroids) ** 2, axis=2), axis=1))


@wrong("divides by K")
def compute_distortion(X, idx, centroids):
    return np.sum((X - centroids[idx]) ** 2) / len(centroids)


@right()
def move_centroids(X, idx, centroids):
    moved = centroids.astype(float)
    for k in range(len(centroids)):
        if np.any(idx == k):
            moved[k] = X[idx == k].mean(axis=0)
    return moved


@right(before=NAN_WHEN_EMPTY)
def move_centroids(X, idx, centroids):
    means = compute_centroids(X, idx, len(centroids))
    return np.where(np.isnan(means), centroids, means)


@wrong("becomes NaN")
def move_centroids(X, idx, centroids):
    moved = centroids.astype(float)
    for k in range(len(centroids)):
        if len(idx == k) > 0:
            moved[k] = X[idx == k].mean(axis=0)
    return moved


@wrong("origin")
def move_centroids(X, idx, centroids):
    moved = np.zeros(centroids.shape)
    for k in range(len(centroids)):
        if np.any(idx == k):
            moved[k] = X[idx == k].mean(axis=0)
    return moved


@wrong("mean of all examples")
def move_centroids(X, idx, centroids):
    return compute_centroids(X, idx, len(centroids))


@wrong("dropped")
def move_centroids(X, idx, centroids):
    return [X[idx == k].mean(axis=0) for k in np.unique(idx)]


@wrong("cannot store fractions")
def move_centroids(X, idx, centroids):
    moved = centroids.copy()
    for k in range(len(centroids)):
        if np.any(idx == k):
            moved[k] = X[idx == k].mean(axis=0)
    return moved


@wrong("changes its input `centroids`")
def move_centroids(X, idx, centroids):
    moved = np.asarray(centroids, float)
    for k in range(len(centroids)):
        if np.any(idx == k):
            moved[k] = X[idx == k].mean(axis=0)
    return moved


@wrong("size of an empty cluster")
def move_centroids(X, idx, centroids):
    return [sum(X[idx == k]) / len(X[idx == k]) for k in range(len(centroids))]  # fault


@right()
def estimate_gaussian(X):
    return X.mean(axis=0), X.var(axis=0) + 1e-9


@right()
def estimate_gaussian(X):
    m, n = X.shape
    mu = [sum(X[i, j] for i in range(m)) / m for j in range(n)]
    return mu, [sum((X[i, j] - mu[j]) ** 2 for i in range(m)) / m for j in range(n)]


@wrong("m − 1")
def estimate_gaussian(X):
    return X.mean(axis=0), X.var(axis=0, ddof=1)


@wrong("standard deviation")
def estimate_gaussian(X):
    return X.mean(axis=0), X.std(axis=0)


@wrong("whole table")
def estimate_gaussian(X):
    return X.mean(), X.var()


@wrong("whole table")
def estimate_gaussian(X):
    return X.mean(axis=0), X.var()


@wrong("axis=1")
def estimate_gaussian(X):
    return X.mean(axis=1), X.var(axis=1)


@wrong("swapped")
def estimate_gaussian(X):
    return X.var(axis=0), X.mean(axis=0)


@wrong("not divided")
def estimate_gaussian(X):
    return X.mean(axis=0), np.sum((X - X.mean(axis=0)) ** 2, axis=0)


@wrong("brackets")
def estimate_gaussian(X):
    return X.mean(axis=0), np.sum(X - X.mean(axis=0), axis=0) ** 2 / len(X)


@right()
def gaussian_density(X, mu, var):
    p = np.ones(len(X))
    for i in range(len(X)):
        for j in range(len(mu)):
            p[i] *= math.exp(-((X[i, j] - mu[j]) ** 2) / (2 * var[j]))
            p[i] /= math.sqrt(2 * math.pi * var[j])
    return p


@right()
def gaussian_density(X, mu, var):
    z = (X - mu) / np.sqrt(var + 1e-9)
    return np.exp(-0.5 * np.sum(z**2, axis=1)) / np.sqrt(np.prod(2 * np.pi * var))


@wrong("adds the densities")
def gaussian_density(X, mu, var):
    each = np.exp(-((X - mu) ** 2) / (2 * var)) / np.sqrt(2 * np.pi * var)
    return np.sum(each, axis=1)


@wrong("each feature of each")
def gaussian_density(X, mu, var):
    each = np.exp(-((X - mu) ** 2) / (2 * var)) / np.sqrt(2 * np.pi * var)
    return each


@wrong()
def gaussian_density(X, mu, var):
    each = np.exp(-((X - mu) ** 2) / (2 * var)) / np.sqrt(2 * np.pi * var)
    return np.prod(each, axis=0)  # fault


@wrong()
def gaussian_density(X, mu, var):
    each = np.exp(-((X - mu) ** 2) / 2 * var) / np.sqrt(2 * np.pi * var)  # fault
    return np.prod(each, axis=1)


@wrong()
def gaussian_density(X, mu, var):
    each = np.exp((-(X - mu)) ** 2 / (2 * var)) / np.sqrt(2 * np.pi * var)  # fault
    return np.prod(each, axis=1)


@wrong("treats `var` as σ")
def gaussian_density(X, mu, var):
    each = np.exp(-((X - mu) ** 2) / (2 * var**2)) / np.sqrt(2 * np.pi * var**2)
    return np.prod(each, axis=1)


@wrong()
def gaussian_density(X, mu, var):
    each = np.exp(-((X - mu) ** 2) / (2 * var)) / (2 * np.pi * var)  # fault
    return np.prod(each, axis=1)


@right()
def select_threshold(y_val, p_val):
    best_epsilon, best_F1 = 0, 0
    for epsilon in np.arange(p_val.min(), p_val.max(), np.ptp(p_val) / 1000):
        flagged = p_val < epsilon
        tp = np.sum(flagged & (y_val == 1))
        fp = np.sum(flagged & (y_val == 0))
        fn = np.sum(~flagged & (y_val == 1))
        F1 = 2 * (tp / (tp + fp)) * (tp / (tp + fn)) / (tp / (tp + fp) + tp / (tp + fn))
        if F1 > best_F1:
            best_epsilon, best_F1 = epsilon, F1
    return best_epsilon, best_F1


@right()
def select_threshold(y_val, p_val):
    best_epsilon, best_F1 = 0, 0
    for epsilon in np.linspace(p_val.min(), p_val.max(), 1000):
        flagged = p_val < epsilon
        tp = np.sum(flagged & (y_val == 1))
        fp = np.sum(flagged & (y_val == 0))
        fn = np.sum(~flagged & (y_val == 1))
        F1 = 2 * tp / (2 * tp + fp + fn + 1e-8)
        if F1 >= best_F1:
            best_epsilon, best_F1 = epsilon, F1
    return best_epsilon, best_F1


@right()
def select_threshold(y_val, p_val):
    values = np.unique(p_val)
    middles = (values[1:] + values[:-1]) / 2
    flagged = p_val < middles[:, None]
    scores = 2 * (flagged @ y_val) / (flagged.sum(axis=1) + y_val.sum())
    return middles[scores.argmax()], scores.max()


@wrong("above epsilon")
def select_threshold(y_val, p_val):
    best_epsilon, best_F1 = 0, 0
    for epsilon in np.unique(p_val):
        flagged = p_val > epsilon
        tp = np.sum(flagged & (y_val == 1))
        fp = np.sum(flagged & (y_val == 0))
        fn = np.sum(~flagged & (y_val == 1))
        F1 = 2 * tp / (2 * tp + fp + fn)
        if F1 > best_F1:
            best_epsilon, best_F1 = epsilon, F1
    return best_epsilon, best_F1


@wrong("above epsilon")
def select_threshold(y_val, p_val):
    best_epsilon, best_F1 = 0, 0
    for epsilon in np.arange(p_val.min(), p_val.max(), np.ptp(p_val) / 1000):
        flagged = p_val > epsilon
        tp = np.sum(flagged & (y_val == 1))
        fp = np.sum(flagged & (y_val == 0))
        fn = np.sum(~flagged & (y_val == 1))
        F1 = 2 * (tp / (tp + fp)) * (tp / (tp + fn)) / (tp / (tp + fp) + tp / (tp + fn))
        if F1 > best_F1:
            best_epsilon, best_F1 = epsilon, F1
    return best_epsilon, best_F1


@wrong("`<=`")
def select_threshold(y_val, p_val):
    best_epsilon, best_F1 = 0, 0
    for epsilon in np.unique(p_val):
        flagged = p_val <= epsilon
        tp = np.sum(flagged & (y_val == 1))
        fp = np.sum(flagged & (y_val == 0))
        fn = np.sum(~flagged & (y_val == 1))
        F1 = 2 * tp / (2 * tp + fp + fn)
        if F1 > best_F1:
            best_epsilon, best_F1 = epsilon, F1
    return best_epsilon, best_F1


@wrong("`<=`")
def select_threshold(y_val, p_val):
    best_epsilon, best_F1 = 0, 0
    for epsilon in np.arange(p_val.min(), p_val.max(), np.ptp(p_val) / 1000):
        flagged = p_val <= epsilon
        tp = np.sum(flagged & (y_val == 1))
        fp = np.sum(flagged & (y_val == 0))
        fn = np.sum(~flagged & (y_val == 1))
        F1 = 2 * tp / (2 * tp + fp + fn)
        if F1 > best_F1:
            best_epsilon, best_F1 = epsilon, F1
    return best_epsilon, best_F1


@wrong("true negatives as true positives")
def select_threshold(y_val, p_val):
    best_epsilon, best_F1 = 0, 0
    for epsilon in np.arange(p_val.min(), p_val.max(), np.ptp(p_val) / 1000):
        flagged = p_val < epsilon
        tp = np.sum(flagged == y_val)
        fp = np.sum(flagged & (y_val == 0))
        fn = np.sum(~flagged & (y_val == 1))
        F1 = 2 * tp / (2 * tp + fp + fn)
        if F1 > best_F1:
            best_epsilon, best_F1 = epsilon, F1
    return best_epsilon, best_F1


@wrong("is precision")
def select_threshold(y_val, p_val):
    best_epsilon, best_F1 = 0, 0
    for epsilon in np.unique(p_val):
        flagged = p_val < epsilon
        tp = np.sum(flagged & (y_val == 1))
        fp = np.sum(flagged & (y_val == 0))
        fn = np.sum(~flagged & (y_val == 1))
        F1 = tp / (tp + fp)
        if F1 > best_F1:
            best_epsilon, best_F1 = epsilon, F1
    return best_epsilon, best_F1


@wrong("is recall")
def select_threshold(y_val, p_val):
    best_epsilon, best_F1 = 0, 0
    for epsilon in np.arange(p_val.min(), p_val.max(), np.ptp(p_val) / 1000):
        flagged = p_val < epsilon
        tp = np.sum(flagged & (y_val == 1))
        fp = np.sum(flagged & (y_val == 0))
        fn = np.sum(~flagged & (y_val == 1))
        F1 = tp / (tp + fn)
        if F1 > best_F1:
            best_epsilon, best_F1 = epsilon, F1
    return best_epsilon, best_F1


@wrong("is accuracy")
def select_threshold(y_val, p_val):
    best_epsilon, best_F1 = 0, 0
    for epsilon in np.unique(p_val):
        flagged = p_val < epsilon
        tp = np.sum(flagged & (y_val == 1))
        fp = np.sum(flagged & (y_val == 0))
        fn = np.sum(~flagged & (y_val == 1))
        F1 = np.mean(flagged == y_val)
        if F1 > best_F1:
            best_epsilon, best_F1 = epsilon, F1
    return best_epsilon, best_F1


@wrong("factor 2")
def select_threshold(y_val, p_val):
    best_epsilon, best_F1 = 0, 0
    for epsilon in np.arange(p_val.min(), p_val.max(), np.ptp(p_val) / 1000):
        flagged = p_val < epsilon
        tp = np.sum(flagged & (y_val == 1))
        fp = np.sum(flagged & (y_val == 0))
        fn = np.sum(~flagged & (y_val == 1))
        F1 = tp / (2 * tp + fp + fn)
        if F1 > best_F1:
            best_epsilon, best_F1 = epsilon, F1
    return best_epsilon, best_F1


@wrong("0/0")
def select_threshold(y_val, p_val):
    best_epsilon, best_F1 = 0, 0
    for epsilon in np.unique(p_val):
        flagged = p_val < epsilon
        tp = np.sum(flagged & (y_val == 1))
        fp = np.sum(flagged & (y_val == 0))
        fn = np.sum(~flagged & (y_val == 1))
        F1 = 2 / (int(tp + fp) / int(tp) + int(tp + fn) / int(tp))
        if F1 > best_F1:
            best_epsilon, best_F1 = epsilon, F1
    return best_epsilon, best_F1


@wrong("swapped")
def select_threshold(y_val, p_val):
    best_epsilon, best_F1 = 0, 0
    for epsilon in np.unique(p_val):
        flagged = p_val < epsilon
        tp = np.sum(flagged & (y_val == 1))
        fp = np.sum(flagged & (y_val == 0))
        fn = np.sum(~flagged & (y_val == 1))
        F1 = 2 * tp / (2 * tp + fp + fn)
        if F1 > best_F1:
            best_epsilon, best_F1 = epsilon, F1
    return best_F1, best_epsilon


@wrong("epsilon is not its threshold")
def select_threshold(y_val, p_val):
    best_epsilon, best_F1 = 0, 0
    for epsilon in np.unique(p_val):
        flagged = p_val < epsilon
        tp = np.sum(flagged & (y_val == 1))
        fp = np.sum(flagged & (y_val == 0))
        fn = np.sum(~flagged & (y_val == 1))
        F1 = 2 * tp / (2 * tp + fp + fn)
        if F1 > best_F1:
            best_epsilon, best_F1 = epsilon, F1
    return epsilon, best_F1


@wrong("top of the range")
def select_threshold(y_val, p_val):
    best_epsilon, best_F1 = 0, 0
    for epsilon in np.arange(p_val.min(), p_val.max(), np.ptp(p_val) / 1000):
        flagged = p_val < epsilon
        tp = np.sum(flagged & (y_val == 1))
        fp = np.sum(flagged & (y_val == 0))
        fn = np.sum(~flagged & (y_val == 1))
        F1 = 2 * tp / (2 * tp + fp + fn)
        if F1 > best_F1:
            best_epsilon, best_F1 = epsilon, F1
    return epsilon, F1


@wrong()
def select_threshold(y_val, p_val):
    best_epsilon, best_F1 = 0, 0
    for epsilon in np.unique(p_val):
        flagged = p_val < epsilon
        tp = np.sum(flagged & (y_val == 1))
        fp = np.sum(flagged & (y_val == 0))
        fn = np.sum(~flagged & (y_val == 1))
        F1 = 2 * tp / (2 * tp + fp + fn)
        if F1 < best_F1:  # fault
            best_epsilon, best_F1 = epsilon, F1
    return best_epsilon, best_F1


@wrong("fixed range")
def select_threshold(y_val, p_val):
    best_epsilon, best_F1 = 0, 0
    for epsilon in np.linspace(0, 1, 1000):
        flagged = p_val < epsilon
        tp = np.sum(flagged & (y_val == 1))
        fp = np.sum(flagged & (y_val == 0))
        fn = np.sum(~flagged & (y_val == 1))
        F1 = 2 * tp / (2 * tp + fp + fn)
        if F1 > best_F1:
            best_epsilon, best_F1 = epsilon, F1
    return best_epsilon, best_F1


@wrong("NaN.*0/0")
def select_threshold(y_val, p_val):
    flagged = p_val < np.sort(p_val)[:, None]
    precision, recall = flagged @ y_val / flagged.sum(axis=1), flagged @ y_val / y_val.sum()
    scores = 2 * precision * recall / (precision + recall)
    return np.sort(p_val)[scores.argmax()], scores.max()


@right()
def log_density(X, mu, var):
    return [
        sum(
            -((v - m) ** 2) / (2 * s) - math.log(2 * math.pi * s) / 2 for v, m, s in zip(x, mu, var)
        )
        for x in X
    ]


@right()
def log_density(X, mu, var):
    return -0.5 * ((X - mu) ** 2 @ (1 / var) + np.sum(np.log(var)) + len(mu) * np.log(2 * np.pi))


@wrong("underflowed")
def log_density(X, mu, var):
    return np.log(gaussian_density(X, mu, var))


@wrong("underflowed")
def log_density(X, mu, var):
    each = np.exp(-((X - mu) ** 2) / (2 * var)) / np.sqrt(2 * np.pi * var)
    return np.sum(np.log(each), axis=1)


@wrong("multiplies the logs")
def log_density(X, mu, var):
    return np.prod(-((X - mu) ** 2) / (2 * var) - 0.5 * np.log(2 * np.pi * var), axis=1)


@wrong("factor ½")
def log_density(X, mu, var):
    return np.sum(-((X - mu) ** 2) / (2 * var) - np.log(2 * np.pi * var), axis=1)


@wrong()
def log_density(X, mu, var):
    return np.sum(-((X - mu) ** 2) / (2 * var) + 0.5 * np.log(2 * np.pi * var), axis=1)  # fault


@wrong("2πσ² is missing")
def log_density(X, mu, var):
    return np.sum(-((X - mu) ** 2) / (2 * var), axis=1)


@wrong()
def find_closest_centroids(X, centroids):
    return np.array([np.argmin(np.sum((x - centroids) ** 2, axis=0)) for x in X])  # fault


@wrong("closes its bracket too soon")
def move_centroids(X, idx, centroids):
    moved = centroids.astype(float)
    for k in range(len(moved)):
        if np.any(idx) == k:
            moved[k] = np.mean(X[idx == k], axis=0)
    return moved


@wrong()
def move_centroids(X, idx, centroids):
    moved = centroids.astype(float)
    for k in range(len(np.unique(idx))):  # fault
        if np.any(idx == k):
            moved[k] = np.mean(X[idx == k], axis=0)
    return moved


@wrong("changes its input `centroids`")
def move_centroids(X, idx, centroids):
    for k in set(idx):
        centroids[k] = np.mean(X[idx == k], axis=0)
    return centroids


@wrong("F1 is not its score")
def select_threshold(y_val, p_val):
    best, best_epsilon = 0, 0
    for epsilon in np.unique(p_val):
        flagged = p_val < epsilon
        F1 = 2 * y_val[flagged].sum() / (flagged.sum() + y_val.sum())
        if F1 > best:
            best, best_epsilon = F1, epsilon
    return best_epsilon, F1


@wrong()
def log_density(X, mu, var):
    return np.sum(-((X - mu) ** 2) / (2 * var) - 0.5 * np.log10(2 * np.pi * var), axis=1)  # fault


@wrong("with their signs")
def find_closest_centroids(X, centroids):
    return np.array([np.argmin([abs(np.sum(x - c)) for c in centroids]) for x in X])


@wrong("not divided by its size")
def compute_centroids(X, idx, K):
    centroids = np.zeros((K, X.shape[1]))
    for k in range(K):
        centroids[k] = X[idx == k].sum(axis=0)
        centroids[k] / np.sum(idx == k)
    return centroids


@wrong("cannot store fractions")
def compute_centroids(X, idx, K):
    centroids = []
    for k in range(K):
        total = X[idx == k].sum(axis=0)
        total /= np.sum(idx == k)
        centroids.append(total)
    return np.array(centroids)


@wrong("Each cluster counts equally")
def compute_distortion(X, idx, centroids):
    means = [np.sum((X[idx == k] - c) ** 2, axis=1).mean() for k, c in enumerate(centroids)]
    return np.mean(means)
