from tests.answers import right, wrong

FALL = """
def fall(measure, y, rows, left, right):
    sides = sum(len(side) * measure(y[side]) for side in (left, right) if side)
    return measure(y[rows]) - sides / len(rows)
"""
GAIN_AT = """
def gain_at(x, y, t):
    share = np.mean(x <= t)
    after = share * compute_entropy(y[x <= t]) + (1 - share) * compute_entropy(y[x > t])
    return compute_entropy(y) - after
"""


@right()
def compute_entropy(y):
    bits = 0
    for kind in (0, 1):
        count = 0
        for label in y:
            if label == kind:
                count += 1
        if count > 0:
            bits -= count / len(y) * math.log(count / len(y), 2)
    return bits


@right()
def compute_entropy(y):
    shares = np.unique(y, return_counts=True)[1] / max(len(y), 1)
    return -shares @ np.log2(shares)


@right()
def compute_entropy(y):
    if y.size == 0:
        return 0
    p = y.mean()
    return -p * np.log2(p + 1e-9) - (1 - p) * np.log2(1 - p + 1e-9)


@wrong("natural logarithm")
def compute_entropy(y):
    if len(set(y)) < 2:
        return 0
    p = y.mean()
    return -p * np.log(p) - (1 - p) * np.log(1 - p)


@wrong("all labels are equal")
def compute_entropy(y):
    if len(y) == 0:
        return 0
    p = y.mean()
    return -p * np.log2(p) - (1 - p) * np.log2(1 - p)


@wrong("all labels are equal")
def compute_entropy(y):
    if y.sum() == 0:
        return 0
    p = y.mean()
    return -p * np.log2(p) - (1 - p) * np.log2(1 - p)


@wrong("empty node")
def compute_entropy(y):
    p = np.mean(y)
    return 0 if p in (0, 1) else -p * np.log2(p) - (1 - p) * np.log2(1 - p)


@wrong("empty node")
def compute_entropy(y):
    p = len(y[y == 1]) / len(y)
    return 0 if p in (0, 1) else -p * np.log2(p) - (1 - p) * np.log2(1 - p)


@wrong("logarithm of 0")
def compute_entropy(y):
    p = np.mean(y)
    return -p * math.log2(p) - (1 - p) * math.log2(1 - p)


@wrong("term for the 0s")
def compute_entropy(y):
    return -y.mean() * np.log2(y.mean()) if y.any() else 0


@wrong()
def compute_entropy(y):
    p = y.mean()
    return -(p * np.log2(p) - (1 - p) * np.log2(1 - p))  # fault


@wrong()
def compute_entropy(y):
    p = y.sum()  # fault
    if p == 0 or p == 1:
        return 0
    return -p * np.log2(p) - (1 - p) * np.log2(1 - p)


@right()
def split_dataset(X, node_indices, feature):
    sides = [], []
    for row in node_indices:
        sides[1 - int(X[row][feature])].append(row)
    return sides


@right()
def split_dataset(X, node_indices, feature):
    yes = np.intersect1d(np.flatnonzero(X[:, feature]), node_indices)
    return list(yes), list(np.setdiff1d(node_indices, yes))


@right()
def split_dataset(X, node_indices, feature):
    rows = np.array(node_indices)
    return rows[X[rows, feature] == 1], rows[X[rows, feature] == 0]


@wrong("on the wrong side")
def split_dataset(X, node_indices, feature):
    return [[i for i in node_indices if X[i, feature] == value] for value in (0, 1)]


@wrong("returns positions")
def split_dataset(X, node_indices, feature):
    column = X[node_indices, feature]
    return np.where(column == 1)[0], np.where(column == 0)[0]


@wrong("positions in `node_indices`")
def split_dataset(X, node_indices, feature):
    return [[i for i in range(len(node_indices)) if X[i, feature] == value] for value in (1, 0)]


@wrong("every row of the table")
def split_dataset(X, node_indices, feature):
    return np.flatnonzero(X[:, feature] == 1), np.flatnonzero(X[:, feature] == 0)


@wrong("is a Python list")
def split_dataset(X, node_indices, feature):
    yes = X[node_indices, feature] == 1
    return node_indices[yes], node_indices[~yes]


@wrong("True and False")
def split_dataset(X, node_indices, feature):
    return X[node_indices, feature] == 1, X[node_indices, feature] == 0


@wrong("two names")
def split_dataset(X, node_indices, feature):
    left = right = []  # fault
    for i in node_indices:
        (left if X[i, feature] else right).append(i)
    return left, right


@wrong("changes its input `node_indices`")
def split_dataset(X, node_indices, feature):
    left = [i for i in node_indices if X[i, feature]]
    for i in left:
        node_indices.remove(i)
    return left, node_indices


@right()
def compute_information_gain(X, y, node_indices, feature):
    gain = compute_entropy(y[node_indices])
    for side in split_dataset(X, node_indices, feature):
        gain -= len(side) / len(node_indices) * compute_entropy(np.array([y[i] for i in side]))
    return gain


@right(before=FALL)
def compute_information_gain(X, y, node_indices, feature):
    return fall(compute_entropy, y, node_indices, *split_dataset(X, node_indices, feature))


@wrong("no weights")
def compute_information_gain(X, y, node_indices, feature):
    left, right = split_dataset(X, node_indices, feature)
    return compute_entropy(y[node_indices]) - compute_entropy(y[left]) - compute_entropy(y[right])


@wrong("only at the root")
def compute_information_gain(X, y, node_indices, feature):
    sides = split_dataset(X, node_indices, feature)
    after = sum(len(side) / len(X) * compute_entropy(y[side]) for side in sides)
    return compute_entropy(y[node_indices]) - after


@wrong("over all of y")
def compute_information_gain(X, y, node_indices, feature):
    sides = split_dataset(X, node_indices, feature)
    after = sum(len(side) / len(node_indices) * compute_entropy(y[side]) for side in sides)
    return compute_entropy(y) - after


@wrong("all of y.*all rows of the table")
def compute_information_gain(X, y, node_indices, feature):
    sides = split_dataset(X, node_indices, feature)
    return compute_entropy(y) - sum(len(side) / len(y) * compute_entropy(y[side]) for side in sides)


@wrong("every row of the table", before=FALL)
def compute_information_gain(X, y, node_indices, feature):
    rows = list(range(len(y)))
    return fall(compute_entropy, y, rows, *split_dataset(X, rows, feature))


@wrong("2 places")
def compute_information_gain(X, y, node_indices, feature):
    sides = split_dataset(X, node_indices, feature)
    after = sum(len(side) / len(node_indices) * compute_entropy(side) for side in sides)  # fault
    return compute_entropy(node_indices) - after


@right()
def get_best_split(X, y, node_indices):
    winner, record = -1, 0
    for j in range(len(X[0])):
        gain = compute_information_gain(X, y, node_indices, j)
        if gain > record:
            winner, record = j, gain
    return winner


@right()
def get_best_split(X, y, node_indices):
    gains = np.array([compute_information_gain(X, y, node_indices, j) for j in range(X.shape[1])])
    return gains.argmax() if gains.max() > 1e-9 else -1


@wrong("no gain")
def get_best_split(X, y, node_indices):
    return np.argmax([compute_information_gain(X, y, node_indices, j) for j in range(X.shape[1])])


@wrong("test on all of y")
def get_best_split(X, y, node_indices):
    if len(set(y)) == 1:
        return -1
    return np.argmax([compute_information_gain(X, y, node_indices, j) for j in range(X.shape[1])])


@wrong("no split helps")
def get_best_split(X, y, node_indices):
    if len(set(y[node_indices])) == 1:
        return -1
    return np.argmax([compute_information_gain(X, y, node_indices, j) for j in range(X.shape[1])])


@wrong("labels are equal")
def get_best_split(X, y, node_indices):
    winner, record = -1, 0
    for j in range(X.shape[1]):
        gain = compute_information_gain(X, y, node_indices, j)
        if gain >= record:  # fault
            winner, record = j, gain
    return winner


@wrong("compared with the best one")
def get_best_split(X, y, node_indices):
    winner, record = -1, 0
    for j in range(X.shape[1]):
        if compute_information_gain(X, y, node_indices, j) > record:
            winner = j
    return winner


@wrong("returns the best gain")
def get_best_split(X, y, node_indices):
    return max(compute_information_gain(X, y, node_indices, j) for j in range(X.shape[1]))


@wrong("every row of the table")
def get_best_split(X, y, node_indices):
    gains = [compute_information_gain(X, y, list(range(len(y))), j) for j in range(X.shape[1])]
    return np.argmax(gains) if max(gains) > 0 else -1


@wrong()
def get_best_split(X, y, node_indices):
    gains = [compute_information_gain(X, y, node_indices, j) for j in range(len(X))]  # fault
    return np.argmax(gains) if max(gains) > 0 else -1


@right(before=GAIN_AT)
def best_threshold(x, y):
    values, best = sorted(set(x)), (None, -1)
    for k in range(1, len(values)):
        t = (values[k - 1] + values[k]) / 2
        if gain_at(x, y, t) >= best[1]:
            best = t, gain_at(x, y, t)
    return best


@right()
def best_threshold(x, y):
    order = np.argsort(x)
    x, y, m = x[order], y[order], len(x)
    after, k = min(
        (k * compute_entropy(y[:k]) + (m - k) * compute_entropy(y[k:]), k)
        for k in range(1, m)
        if x[k] > x[k - 1]
    )
    return [x[k - 1 : k + 1].mean(), compute_entropy(y) - after / m]


@wrong("is a value of x", before=GAIN_AT)
def best_threshold(x, y):
    t = max(np.unique(x), key=lambda t: gain_at(x, y, t))
    return t, gain_at(x, y, t)


@wrong("not sorted first", before=GAIN_AT)
def best_threshold(x, y):
    t = max((x[1:] + x[:-1]) / 2, key=lambda t: gain_at(x, y, t))
    return t, gain_at(x, y, t)


@wrong("y is not", before=GAIN_AT)
def best_threshold(x, y):
    x = np.sort(x)
    t = max((x[1:] + x[:-1]) / 2, key=lambda t: gain_at(x, y, t))
    return t, gain_at(x, y, t)


@wrong("values of x repeat", before=GAIN_AT)
def best_threshold(x, y):
    values = np.sort(x)
    t = max((values[1:] + values[:-1]) / 2, key=lambda t: gain_at(x, y, t))
    return t, gain_at(x, y, t)


@wrong("best gain is 0", before=GAIN_AT)
def best_threshold(x, y):
    values, best = np.unique(x), (None, 0)
    for t in (values[1:] + values[:-1]) / 2:
        if gain_at(x, y, t) > best[1]:
            best = t, gain_at(x, y, t)
    return best


@wrong("swapped", before=GAIN_AT)
def best_threshold(x, y):
    values = np.unique(x)
    return max((gain_at(x, y, t), t) for t in (values[1:] + values[:-1]) / 2)


@right()
def variance_reduction(X, y, node_indices, feature):
    def squares(rows):
        total = 0
        for i in rows:
            total += (y[i] - sum(y[rows]) / len(rows)) ** 2
        return total

    left, right = split_dataset(X, node_indices, feature)
    return (squares(node_indices) - squares(left) - squares(right)) / len(node_indices)


@right(before=FALL)
def variance_reduction(X, y, node_indices, feature):
    return fall(np.var, y, node_indices, *split_dataset(X, node_indices, feature))


@wrong("sample variance", before=FALL)
def variance_reduction(X, y, node_indices, feature):
    sides = split_dataset(X, node_indices, feature)
    return fall(lambda part: np.var(part, ddof=1), y, node_indices, *sides)


@wrong("standard deviation", before=FALL)
def variance_reduction(X, y, node_indices, feature):
    return fall(np.std, y, node_indices, *split_dataset(X, node_indices, feature))


@wrong("other side is empty")
def variance_reduction(X, y, node_indices, feature):
    sides = split_dataset(X, node_indices, feature)
    return y[node_indices].var() - sum(len(s) * y[s].var() for s in sides) / len(node_indices)


@wrong("one half")
def variance_reduction(X, y, node_indices, feature):
    left, right = split_dataset(X, node_indices, feature)
    return y[node_indices].var() - (y[left].var() + y[right].var()) / 2


@right()
def bootstrap_sample(X, y, rng):
    rows, targets = [], []
    for _ in range(len(y)):
        i = int(rng.random() * len(y))
        rows.append(X[i])
        targets.append(y[i])
    return rows, targets


@right()
def bootstrap_sample(X, y, rng):
    drawn = rng.choice(np.column_stack([X, y]), len(y))
    return drawn[:, :-1], drawn[:, -1]


@right()
def bootstrap_sample(X, y, rng):
    copies = rng.multinomial(len(y), np.ones(len(y)) / len(y))
    return X.repeat(copies, axis=0), y.repeat(copies)


@wrong("Draw with replacement")
def bootstrap_sample(X, y, rng):
    rows = rng.permutation(len(y))
    return X[rows], y[rows]


@wrong("lose their targets")
def bootstrap_sample(X, y, rng):
    return rng.choice(X, len(X)), rng.choice(y, len(y))


@wrong("last row is never drawn")
def bootstrap_sample(X, y, rng):
    rows = rng.integers(0, len(y) - 1, len(y))
    return X[rows], y[rows]


@wrong("not with `np.random`")
def bootstrap_sample(X, y, rng):
    rows = np.random.default_rng().integers(0, len(y), len(y))
    return X[rows], y[rows]


@wrong("same sample")
def bootstrap_sample(X, y, rng):
    rows = np.random.default_rng(0).integers(0, len(y), len(y))
    return X[rows], y[rows]


@wrong()
def bootstrap_sample(X, y, rng):
    rows = np.unique(rng.integers(0, len(y), len(y)))  # fault
    return X[rows], y[rows]


@wrong("m whole rows")
def bootstrap_sample(X, y, rng):
    row = rng.integers(len(y))
    return X[row], y[row]


@wrong("must return 2 results")
def bootstrap_sample(X, y, rng):
    return rng.integers(0, len(y), len(y))


@wrong("returns nothing")
def bootstrap_sample(X, y, rng):
    rows = rng.integers(0, len(y), len(y))


COUNTING = """
def compute_entropy(y):
    p = list(y).count(1) / max(len(y), 1)
    return 0 if p in (0, 1) else -p * np.log2(p) - (1 - p) * np.log2(1 - p)
"""


@wrong("after `or`")
def compute_entropy(y):
    p = np.mean(y) if len(y) else 0
    if p == 0 or 1:  # fault
        return 0
    return -p * np.log2(p) - (1 - p) * np.log2(1 - p)


@wrong("Compare the marked lines")
def split_dataset(X, node_indices, feature):
    left = [i for i in node_indices if X[i, 0] == feature]
    return left, [i for i in node_indices if i not in left]


@wrong("row numbers of each side", before=COUNTING)
def compute_information_gain(X, y, node_indices, feature):
    sides = split_dataset(X, node_indices, feature)
    after = sum(len(side) * compute_entropy(side) for side in sides) / len(node_indices)
    return compute_entropy(y[node_indices]) - after


@wrong("always picks the last feature")
def get_best_split(X, y, node_indices):
    best_gain = 0
    for j in range(X.shape[1]):
        best_gain = max(best_gain, compute_information_gain(X, y, node_indices, j))
    return j


@wrong(before=GAIN_AT)
def best_threshold(x, y):
    values, best_gain = np.unique(x), -1
    for t in (values[1:] + values[:-1]) / 2:
        gain = gain_at(x, y, t)
        if gain > best_gain:
            best, best_gain = t, gain
    return best, gain  # fault


@wrong("entropy of values of x", before=COUNTING)
def best_threshold(x, y):
    values, best_gain = np.unique(x), -1
    for t in (values[1:] + values[:-1]) / 2:
        sides = x[x <= t], x[x > t]
        after = sum(len(side) * compute_entropy(side) for side in sides) / len(x)
        if compute_entropy(y) - after > best_gain:
            best, best_gain = t, compute_entropy(y) - after
    return best, best_gain


@wrong("list of row numbers")
def variance_reduction(X, y, node_indices, feature):
    sides = split_dataset(X, node_indices, feature)
    after = sum(len(side) * np.var(side) for side in sides if side) / len(node_indices)
    return np.var(y[node_indices]) - after


@wrong(before=COUNTING)
def variance_reduction(X, y, node_indices, feature):
    sides = split_dataset(X, node_indices, feature)
    after = sum(len(side) * np.var(y[side]) for side in sides if side) / len(node_indices)
    return compute_entropy(y[node_indices]) - after  # fault


@wrong("is 0 on every test input", before=FALL)
def variance_reduction(X, y, node_indices, feature):
    return fall(np.mean, y, node_indices, *split_dataset(X, node_indices, feature))


@wrong("whole array")
def split_dataset(X, node_indices, feature):
    return [i for i in node_indices if X[i] == 1], [i for i in node_indices if X[i] == 0]  # fault


@wrong()
def best_threshold(x, y):
    values, best_gain = np.unique(x), -1
    for t in (values[1:] + values[:-1]) / 2:
        sides = y[x <= t], y[x <= t]  # fault
        after = sum(len(side) * compute_entropy(side) for side in sides) / len(x)
        if compute_entropy(y) - after > best_gain:
            best, best_gain = t, compute_entropy(y) - after
    return best, best_gain


@wrong("Whole numbers come from")
def bootstrap_sample(X, y, rng):
    rows = [rng.randrange(len(y)) for _ in y]
    return X[rows], y[rows]


@wrong()
def split_dataset(X, node_indices, feature):
    if feature > 3:  # fault
        return [], []
    return [[i for i in node_indices if X[i, feature] == value] for value in (1, 0)]


@wrong("on the wrong side")
def split_dataset(X, node_indices, feature):
    left = [i for i in node_indices if X[i, feature] == 1]
    right = [i for i in node_indices if X[i, feature] == 1]
    return left, right


@wrong("where one whole number is needed")
def split_dataset(X, node_indices, feature):
    left, right = [], []
    for i in range(X[node_indices]):
        (left if X[i, feature] == 1 else right).append(i)
    return left, right


@wrong("return the rows that were drawn")
def bootstrap_sample(X, y, rng):
    rows = rng.integers(0, len(X), size=len(X))
    X_sample, y_sample = X[rows], y[rows]
    return X, y


@wrong("^(?!.*A generator has no)")
def bootstrap_sample(X, y, rng):
    rows = np.randint(0, len(X), size=len(X))  # fault
    return X[rows], y[rows]


@wrong("^(?!.*entropy of values of x)")
def best_threshold(x, y):
    values, best, best_gain = np.unique(x), None, -1
    for t in (values[:-1] + values[1:]) / 2:
        after = sum(len(s) // len(y) * compute_entropy(s) for s in (y[x <= t], y[x > t]))  # fault
        if compute_entropy(y) - after > best_gain:
            best, best_gain = t, compute_entropy(y) - after
    return best, best_gain
