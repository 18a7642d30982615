from tests.answers import right, wrong


@right()
def choose_model(X, y, degrees, lambdas, fit_function, rng):
    order = rng.permutation(len(y))
    test, rest = order[: len(y) // 10], order[len(y) // 10 :]

    def cross_validated(pair):
        total = 0
        for fold in np.array_split(rest, 4):
            others = np.setdiff1d(rest, fold)
            model = fit_function(X[others], y[others], degree=pair[0], lambda_=pair[1])
            total += np.sum((model(X[fold]) - y[fold]) ** 2)
        return total

    degree, lambda_ = min([(d, each) for d in degrees for each in lambdas], key=cross_validated)
    final = fit_function(X[rest], y[rest], degree, lambda_)
    return [degree, lambda_, eval_mse(y[test], final(X[test]))]


@right()
def choose_model(X, y, degrees, lambdas, fit_function, rng):
    X1, y1, X2, y2, X3, y3 = split_data(X, y, len(y) // 4, len(y) // 4, rng)
    table = np.array(
        [[eval_mse(y2, fit_function(X1, y1, d, each)(X2)) for each in lambdas] for d in degrees]
    )
    i, j = np.unravel_index(table.argmin(), table.shape)
    model = fit_function(np.vstack([X1, X2]), np.append(y1, y2), degrees[i], lambdas[j])
    one_by_one = np.array([model(X3[k : k + 1])[0] for k in range(len(y3))])
    return degrees[i], lambdas[j], eval_mse(y3, one_by_one)


BEST = """
def best_of(X, y, X_val, y_val, degrees, lambdas, fit):
    pairs = [(d, each) for d in degrees for each in lambdas]
    return min((eval_mse(y_val, fit(X, y, *pair)(X_val)), *pair) for pair in pairs)
"""


@wrong("No rows are shown only", before=BEST)
def choose_model(X, y, degrees, lambdas, fit_function, rng):
    X1, y1, X2, y2, X3, y3 = split_data(X, y, 12, 12, rng)
    error, degree, lambda_ = best_of(X1, y1, X2, y2, degrees, lambdas, fit_function)
    return degree, lambda_, error


@wrong("lowest training error", before=BEST)
def choose_model(X, y, degrees, lambdas, fit_function, rng):
    X1, y1, X2, y2, X3, y3 = split_data(X, y, 12, 12, rng)
    _, degree, lambda_ = best_of(X1, y1, X1, y1, degrees, lambdas, fit_function)
    return degree, lambda_, eval_mse(y3, fit_function(X1, y1, degree, lambda_)(X3))


@wrong("has learned from the test rows", before=BEST)
def choose_model(X, y, degrees, lambdas, fit_function, rng):
    X1, y1, X2, y2, X3, y3 = split_data(X, y, 12, 12, rng)
    _, degree, lambda_ = best_of(X1, y1, X2, y2, degrees, lambdas, fit_function)
    return degree, lambda_, eval_mse(y3, fit_function(X, y, degree, lambda_)(X3))


@wrong("Shuffle before you cut", before=BEST)
def choose_model(X, y, degrees, lambdas, fit_function, rng):
    _, degree, lambda_ = best_of(X[:30], y[:30], X[30:45], y[30:45], degrees, lambdas, fit_function)
    return degree, lambda_, eval_mse(y[45:], fit_function(X[:30], y[:30], degree, lambda_)(X[45:]))


@wrong("on your 12 test rows", before=BEST)
def choose_model(X, y, degrees, lambdas, fit_function, rng):
    X1, y1, X2, y2, X3, y3 = split_data(X, y, 12, 12, rng)
    _, degree, lambda_ = best_of(X1, y1, X2, y2, degrees, lambdas, fit_function)
    return degree, lambda_, np.mean((y3 - fit_function(X1, y1, degree, lambda_)(X3)) ** 2)


@wrong("never try degree 1 with λ = 1", before=BEST)
def choose_model(X, y, degrees, lambdas, fit_function, rng):
    X1, y1, X2, y2, X3, y3 = split_data(X, y, 12, 12, rng)
    _, degree, lambda_ = best_of(X1, y1, X2, y2, degrees, lambdas[:1], fit_function)
    return degree, lambda_, eval_mse(y3, fit_function(X1, y1, degree, lambda_)(X3))


@wrong("with its own `y`", before=BEST)
def choose_model(X, y, degrees, lambdas, fit_function, rng):
    X1, y1, X2, y2, X3, y3 = split_data(rng.permutation(X), y, 12, 12, rng)
    _, degree, lambda_ = best_of(X1, y1, X2, y2, degrees, lambdas, fit_function)
    return degree, lambda_, eval_mse(y3, fit_function(X1, y1, degree, lambda_)(X3))


@wrong("Return three numbers")
def choose_model(X, y, degrees, lambdas, fit_function, rng):
    return fit_function(X, y, degrees[0], lambdas[0]), 0.5


@wrong("You return degree 3 and λ = 0.1, but")
def choose_model(X, y, degrees, lambdas, fit_function, rng):
    X1, y1, X2, y2, X3, y3 = split_data(X, y, 12, 12, rng)
    errors = [eval_mse(y2, fit_function(X1, y1, d, each)(X2)) for d in degrees for each in lambdas]
    j, i = divmod(np.argmin(errors), len(degrees))
    return degrees[i], lambdas[j], eval_mse(y3, fit_function(X1, y1, degrees[i], lambdas[j])(X3))


@wrong("No rows are shown only to the chosen model")
def choose_model(X, y, degrees, lambdas, fit_function, rng):
    X1, y1, X2, y2, X3, y3 = split_data(X, y, 12, 12, rng)
    models = {(d, each): fit_function(X1, y1, d, each) for d in degrees for each in lambdas}
    scores = [(eval_mse(y2, f(X2)), *pair, eval_mse(y3, f(X3))) for pair, f in models.items()]
    return min(scores)[1:]
