from tests.answers import right, wrong


@right()
def fit_line(x, y):
    low, width = min(x), max(x) - min(x)
    u = (x - low) / width - 0.5
    best = None
    for alpha in [3, 1, 0.3]:
        w, b, costs = gradient_descent(u, y, 0, 0, compute_cost, compute_gradient, alpha, 100)
        if best is None or costs[-1] < best[0]:
            best = costs[-1], w, b
    _, w, b = best
    return w / width, b - w * (low / width + 0.5)


@right()
def fit_line(x, y):
    # One rate for each parameter, and a stop that is relative to the cost.
    moved = x - x.mean()
    w = b = 0
    while True:
        before = compute_cost(moved, y, w, b)
        dj_dw, dj_db = compute_gradient(moved, y, w, b)
        w -= 0.5 / np.mean(moved**2) * dj_dw
        b -= 0.5 * dj_db
        if before - compute_cost(moved, y, w, b) <= 1e-9 * before:
            return [w, b - w * x.mean()]


@wrong("diverged")
def fit_line(x, y):
    w, b, _ = gradient_descent(x, y, 0.0, 0.0, compute_cost, compute_gradient, 0.5, 400)
    return w, b


@wrong("stop too soon")
def fit_line(x, y):
    alpha = 1 / (1 + np.mean(x**2))
    w, b, _ = gradient_descent(x, y, 0.0, 0.0, compute_cost, compute_gradient, alpha, 300)
    return w, b


@wrong("where y is tiny")
def fit_line(x, y):
    u = (x - x.mean()) / x.std()
    w = b = 0.0
    while True:
        before = compute_cost(u, y, w, b)
        dj_dw, dj_db = compute_gradient(u, y, w, b)
        w, b = w - 0.5 * dj_dw, b - 0.5 * dj_db
        if before - compute_cost(u, y, w, b) < 1e-9:
            return w / x.std(), b - w * x.mean() / x.std()


@wrong("best one for scaled data")
def fit_line(x, y):
    u = (x - x.mean()) / x.std()
    w, b, _ = gradient_descent(u, y, 0.0, 0.0, compute_cost, compute_gradient, 0.5, 50)
    return w, b


@wrong("slope is right")
def fit_line(x, y):
    u = (x - x.mean()) / x.std()
    w, b, _ = gradient_descent(u, y, 0.0, 0.0, compute_cost, compute_gradient, 0.5, 50)
    return w / x.std(), b


@wrong("best one for scaled data")
def fit_line(x, y):
    u, v = (x - x.mean()) / x.std(), (y - y.mean()) / y.std()
    w, b, _ = gradient_descent(u, v, 0.0, 0.0, compute_cost, compute_gradient, 0.5, 50)
    return w, b


@wrong("^Your slope is the best one for scaled data")
def fit_line(x, y):
    u = (x - x.mean()) / x.std()
    w, b, _ = gradient_descent(u, y, 0.0, 0.0, compute_cost, compute_gradient, 0.5, 50)
    return w, b - w * x.mean() / x.std()
