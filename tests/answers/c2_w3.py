from tests.answers import right, wrong


@right()
def eval_mse(y, yhat):
    err = 0.0
    for i in range(len(y)):
        err += (y[i] - yhat[i]) ** 2
    return err / (2 * len(y))


@right()
def eval_mse(targets, predictions):
    return 0.5 * np.square(targets - predictions).mean()


@wrong("divides by m")
def eval_mse(y, yhat):
    return np.mean((y - yhat) ** 2)


@wrong(r"`1/2\*m`")
def eval_mse(y, yhat):
    return 1 / 2 * len(y) * np.sum((y - yhat) ** 2)


@wrong("squares the sum")
def eval_mse(y, yhat):
    return np.sum(y - yhat) ** 2 / (2 * len(y))


@wrong("not squared")
def eval_mse(y, yhat):
    return np.sum(y - yhat) / (2 * len(y))


@wrong("root")
def eval_mse(y, yhat):
    return np.mean((y - yhat) ** 2) ** 0.5


@wrong("broadcasting")
def eval_mse(y, yhat):
    return np.sum((y.reshape(-1, 1) - yhat) ** 2) / (2 * len(y))


@wrong("inside a loop")
def eval_mse(y, yhat):
    err = 0.0
    for i in range(len(y)):
        err += (y[i] - yhat[i]) ** 2
        err /= 2 * len(y)  # fault
    return err


@wrong("changes its input `yhat`")
def eval_mse(y, yhat):
    yhat -= y
    return np.mean(yhat**2) / 2


@right()
def split_data(X, y, m_val, m_test, rng):
    order = list(range(len(y)))
    rng.shuffle(order)
    sets = [[], [], [], [], [], []]
    for place, i in enumerate(order):
        k = 4 if place < m_test else 2 if place < m_test + m_val else 0
        sets[k].append(X[i])
        sets[k + 1].append(y[i])
    return sets


@right()
def split_data(X, y, m_val, m_test, rng):
    table = rng.permutation(np.column_stack([X, y]))
    a, b, c = np.split(table, [len(y) - m_val - m_test, len(y) - m_test])
    return a[:, :-1], a[:, -1], b[:, :-1], b[:, -1], c[:, :-1], c[:, -1]


@right()
def split_data(X, y, m_val, m_test, rng):
    rank = np.argsort(rng.random(len(y)))
    val, test = rank < m_val, rank >= len(y) - m_test
    return X[~val & ~test], y[~val & ~test], X[val], y[val], X[test], y[test]


@wrong("not shuffled")
def split_data(X, y, m_val, m_test, rng):
    a, b = m_val, m_val + m_test
    return X[b:], y[b:], X[:a], y[:a], X[a:b], y[a:b]


@wrong("not shuffled")
def split_data(X, y, m_val, m_test, rng):
    a, b = m_val, m_val + m_test
    rest = b + rng.permutation(len(y) - b)
    return X[rest], y[rest], X[:a], y[:a], X[a:b], y[a:b]


@wrong("lost their targets")
def split_data(X, y, m_val, m_test, rng):
    X, y, a, b = rng.permutation(X), rng.permutation(y), m_val, m_val + m_test
    return X[b:], y[b:], X[:a], y[:a], X[a:b], y[a:b]


@wrong("appears twice, but each")
def split_data(X, y, m_val, m_test, rng):
    order = rng.permutation(len(y))
    val, test, train = order[:m_val], order[:m_test], order[m_val + m_test :]
    return X[train], y[train], X[val], y[val], X[test], y[test]


@wrong("in no set")
def split_data(X, y, m_val, m_test, rng):
    order = rng.permutation(len(y))
    val, test, train = order[:m_val], order[m_val:m_test], order[m_val + m_test :]
    return X[train], y[train], X[val], y[val], X[test], y[test]


@wrong("another order")
def split_data(X, y, m_val, m_test, rng):
    val, test, train = np.split(rng.permutation(len(y)), [m_val, m_val + m_test])
    return X[train], y[train], X[test], y[test], X[val], y[val]


@wrong("in that order")
def split_data(X, y, m_val, m_test, rng):
    val, test, train = np.split(rng.permutation(len(y)), [m_val, m_val + m_test])
    return X[train], X[val], X[test], y[train], y[val], y[test]


@wrong("does not come from `rng`")
def split_data(X, y, m_val, m_test, rng):
    val, test, train = np.split(np.random.permutation(len(y)), [m_val, m_val + m_test])  # noqa: NPY002
    return X[train], y[train], X[val], y[val], X[test], y[test]


@wrong()
def split_data(X, y, m_val, m_test, rng):
    rng = np.random.default_rng(0)  # fault
    val, test, train = np.split(rng.permutation(len(y)), [m_val, m_val + m_test])
    return X[train], y[train], X[val], y[val], X[test], y[test]


@wrong("`shuffle` returns nothing")
def split_data(X, y, m_val, m_test, rng):
    order = rng.shuffle(np.arange(len(y)))  # fault
    val, test, train = order[:m_val], order[m_val : m_val + m_test], order[m_val + m_test :]
    return X[train], y[train], X[val], y[val], X[test], y[test]


@wrong("must return 6 results")
def split_data(X, y, m_val, m_test, rng):
    val, test, train = np.split(rng.permutation(len(y)), [m_val, m_val + m_test])
    return train, val, test


@right()
def learning_curve(X_train, y_train, X_val, y_val, sizes, fit_function, error_function):
    models = [fit_function(X_train[:k], y_train[:k]) for k in sizes]
    seen = [error_function(y_train[:k], f(X_train[:k])) for k, f in zip(sizes, models)]
    return seen, [error_function(y_val, f(X_val)) for f in models]


@right()
def learning_curve(X_train, y_train, X_val, y_val, sizes, fit_function, error_function):
    errors = np.zeros((2, len(sizes)))
    for i in range(len(sizes)):
        rows = np.arange(sizes[i])
        model = fit_function(X_train[rows], y_train[rows])
        errors[0, i] = error_function(y_train[rows], model(X_train)[rows])
        errors[1, i] = error_function(y_val, model(X_val))
    return errors


@wrong("measured on the whole training set")
def learning_curve(X_train, y_train, X_val, y_val, sizes, fit_function, error_function):
    models = [fit_function(X_train[:k], y_train[:k]) for k in sizes]
    seen = [error_function(y_train, f(X_train)) for f in models]
    return seen, [error_function(y_val, f(X_val)) for f in models]


@wrong("validation set is cut")
def learning_curve(X_train, y_train, X_val, y_val, sizes, fit_function, error_function):
    models = [(k, fit_function(X_train[:k], y_train[:k])) for k in sizes]
    seen = [error_function(y_train[:k], f(X_train[:k])) for k, f in models]
    return seen, [error_function(y_val[:k], f(X_val[:k])) for k, f in models]


@wrong("trained on the whole training set")
def learning_curve(X_train, y_train, X_val, y_val, sizes, fit_function, error_function):
    f = fit_function(X_train, y_train)
    seen = [error_function(y_train[:k], f(X_train[:k])) for k in sizes]
    return seen, [error_function(y_val, f(X_val)) for k in sizes]


@wrong("Call the argument `error_function`")
def learning_curve(X_train, y_train, X_val, y_val, sizes, fit_function, error_function):
    models = [(k, fit_function(X_train[:k], y_train[:k])) for k in sizes]
    seen = [eval_mse(y_train[:k], f(X_train[:k])) for k, f in models]
    return seen, [eval_mse(y_val, f(X_val)) for k, f in models]


@wrong("arguments swapped")
def learning_curve(X_train, y_train, X_val, y_val, sizes, fit_function, error_function):
    models = [(k, fit_function(X_train[:k], y_train[:k])) for k in sizes]
    seen = [error_function(f(X_train[:k]), y_train[:k]) for k, f in models]
    return seen, [error_function(f(X_val), y_val) for k, f in models]


@wrong("Call it as")
def learning_curve(X_train, y_train, X_val, y_val, sizes, fit_function, error_function):
    models = [(k, fit_function(X_train[:k], y_train[:k])) for k in sizes]
    seen = [error_function(y_train[:k], f.predict(X_train[:k])) for k, f in models]
    return seen, [error_function(y_val, f.predict(X_val)) for k, f in models]


@wrong("replace `X_train`")
def learning_curve(X_train, y_train, X_val, y_val, sizes, fit_function, error_function):
    seen, held = [], []
    for size in sizes:
        X_train, y_train = X_train[:size], y_train[:size]
        model = fit_function(X_train, y_train)
        seen.append(error_function(y_train, model(X_train)))
        held.append(error_function(y_val, model(X_val)))
    return seen, held


@right()
def eval_cat_err(y, yhat):
    incorrect = 0
    for i in range(len(y)):
        if yhat[i] != y[i]:
            incorrect += 1
    return incorrect / len(y)


@right()
def eval_cat_err(y, yhat):
    return 1 - np.count_nonzero(y == yhat) / y.size


@wrong("accuracy")
def eval_cat_err(y, yhat):
    return np.mean(y == yhat)


@wrong("number of mistakes")
def eval_cat_err(y, yhat):
    return np.sum(y != yhat)


@wrong("distance between classes")
def eval_cat_err(y, yhat):
    return np.abs(y - yhat).mean()


@wrong("divides by 2m")
def eval_cat_err(y, yhat):
    return np.sum(y != yhat) / (2 * len(y))


@wrong("percentage")
def eval_cat_err(y, yhat):
    return 100 * np.mean(y != yhat)


@right()
def confusion_matrix(y, yhat):
    K = max(max(y), max(yhat), 1) + 1
    counts = np.zeros((K, K))
    for i in range(len(y)):
        counts[y[i], yhat[i]] += 1
    return counts


@right()
def confusion_matrix(y, yhat):
    classes = range(max(2, y.max() + 1, yhat.max() + 1))
    return [[np.sum((y == i) & (yhat == j)) for j in classes] for i in classes]


@wrong("transposed")
def confusion_matrix(y, yhat):
    classes = range(max(2, y.max() + 1, yhat.max() + 1))
    return [[np.sum((y == i) & (yhat == j)) for i in classes] for j in classes]


@wrong("repeated pair")
def confusion_matrix(y, yhat):
    K = max(y.max(), yhat.max(), 1) + 1
    counts = np.zeros((K, K))
    counts[y, yhat] += 1
    return counts


@wrong("largest class in y or yhat")
def confusion_matrix(y, yhat):
    K = max(y.max(), 1) + 1
    counts = np.zeros((K, K))
    np.add.at(counts, (y, yhat), 1)
    return counts


@wrong()
def confusion_matrix(y, yhat):
    K = max(y.max(), yhat.max())  # fault
    counts = np.zeros((K, K))
    for i, j in zip(y, yhat):
        counts[i, j] += 1
    return counts


@wrong("every label is 0")
def confusion_matrix(y, yhat):
    classes = range(max(y.max(), yhat.max()) + 1)
    return [[np.sum((y == i) & (yhat == j)) for j in classes] for i in classes]


@wrong("class has no examples")
def confusion_matrix(y, yhat):
    classes = np.union1d(y, yhat)
    return [[np.sum((y == i) & (yhat == j)) for j in classes] for i in classes]


@right()
def precision_recall_f1(y, yhat):
    tp = fp = fn = 0
    for true, predicted in zip(y, yhat):
        if predicted == 1 and true == 1:
            tp += 1
        elif predicted == 1:
            fp += 1
        elif true == 1:
            fn += 1
    precision = tp / (tp + fp) if tp + fp else 0
    recall = tp / (tp + fn) if tp + fn else 0
    return precision, recall, 2 / (1 / precision + 1 / recall) if tp else 0


@right()
def precision_recall_f1(y, yhat):
    (tn, fp), (fn, tp) = confusion_matrix(y, yhat)
    precision, recall = tp / (tp + fp + 1e-8), tp / (tp + fn + 1e-8)
    return [precision, recall, 2 * precision * recall / (precision + recall + 1e-8)]


@wrong("mixed up")
def precision_recall_f1(y, yhat):
    (tn, fn), (fp, tp) = confusion_matrix(y, yhat)
    return (tp / (tp + fp), tp / (tp + fn), 2 * tp / (2 * tp + fp + fn)) if tp else (0, 0, 0)


@wrong("ordinary mean")
def precision_recall_f1(y, yhat):
    (tn, fp), (fn, tp) = confusion_matrix(y, yhat)
    p, r = tp / max(tp + fp, 1), tp / max(tp + fn, 1)
    return p, r, (p + r) / 2


@wrong("True negatives are counted")
def precision_recall_f1(y, yhat):
    tp, fp, fn = np.sum(y == yhat), np.sum(yhat > y), np.sum(yhat < y)
    return tp / (tp + fp), tp / (tp + fn), 2 * tp / (2 * tp + fp + fn)


@wrong("F1 must then be 0")
def precision_recall_f1(y, yhat):
    (tn, fp), (fn, tp) = confusion_matrix(y, yhat)
    p, r = tp / (tp + fp), tp / (tp + fn)
    return p, r, 2 * p * r / (p + r)


@wrong("scores class 0")
def precision_recall_f1(y, yhat):
    (tp, fn), (fp, tn) = confusion_matrix(y, yhat)
    return tp / (tp + fp), tp / (tp + fn), 2 * tp / (2 * tp + fp + fn)


@wrong("brackets around each")
def precision_recall_f1(y, yhat):
    tp = np.sum(yhat == 1 & y == 1)
    return tp / yhat.sum(), tp / y.sum(), 2 * tp / (y.sum() + yhat.sum())


@wrong("0.5 times")
def precision_recall_f1(y, yhat):
    tp = y @ yhat
    return (tp / yhat.sum(), tp / y.sum(), tp / (y.sum() + yhat.sum())) if tp else (0, 0, 0)


@wrong("one object with two names")
def learning_curve(X_train, y_train, X_val, y_val, sizes, fit_function, error_function):
    seen = held = []
    for size in sizes:
        model = fit_function(X_train[:size], y_train[:size])
        seen.append(error_function(y_train[:size], model(X_train[:size])))
        held.append(error_function(y_val, model(X_val)))
    return seen, held


@wrong("counts every entry")
def eval_cat_err(y, yhat):
    return len(y != yhat) / len(y)


@wrong("are both 0.*must return 3 results")
def precision_recall_f1(y, yhat):
    tp = np.sum((yhat == 1) & (y == 1))
    if tp == 0:
        return 0
    precision, recall = tp / np.sum(yhat), tp / np.sum(y)
    return precision, recall, 2 * precision * recall / (precision + recall)


@wrong("cannot store fractions")
def eval_mse(y, yhat):
    shares = np.zeros_like(y)
    for i in range(len(y)):
        shares[i] = (y[i] - yhat[i]) ** 2 / (2 * len(y))
    return shares.sum()


@wrong("not in the data")
def split_data(X, y, m_val, m_test, rng):
    val, test, train = np.split(rng.permutation(len(y)), [m_val, m_val + m_test])
    return X[train], train, X[val], val, X[test], test


@wrong("for both errors")
def learning_curve(X_train, y_train, X_val, y_val, sizes, fit_function, error_function):
    models = [(k, fit_function(X_train[:k], y_train[:k])) for k in sizes]
    seen = [error_function(y_train[:k], f(X_train[:k])) for k, f in models]
    return seen, [eval_mse(y_val, f(X_val)) for k, f in models]


@wrong("mixed up")
def precision_recall_f1(y, yhat):
    (tn, fp), (fn, tp) = confusion_matrix(y, yhat)
    return (tp / (tp + fp), tp / (tp + fp), 2 * tp / (2 * tp + fp + fn)) if tp else (0, 0, 0)


@wrong("precision and recall are both 0")
def precision_recall_f1(y, yhat):
    (tn, fp), (fn, tp) = confusion_matrix(y, yhat)
    p, r = tp / max(tp + fp, 1), tp / max(tp + fn, 1)
    return p, r, 2 * p * r / (p + r)


@wrong("nothing is predicted as 1.*divide by 0 must be 0")
def precision_recall_f1(y, yhat):
    (tn, fp), (fn, tp) = confusion_matrix(y, yhat)
    return tp / (tp + fp), tp / (tp + fn), 2 * tp / (2 * tp + fp + fn)
