from tests.answers import right, wrong


@right()
def normalize_ratings(Y, R):
    Y_norm, mu = np.zeros(Y.shape), np.zeros((len(Y), 1))
    for i in range(len(Y)):
        rated = R[i] == 1
        mu[i] = Y[i, rated].mean() if rated.any() else Y[R == 1].mean()
        Y_norm[i, rated] = Y[i, rated] - mu[i]
    return Y_norm, mu


@right()
def normalize_ratings(Y, R):
    mu = ((Y * R).sum(axis=1) / (R.sum(axis=1) + 1e-12)).reshape(-1, 1)
    mu[R.sum(axis=1) == 0] = Y.sum() / R.sum()
    return Y - mu * R, mu


@wrong("counts each empty cell")
def normalize_ratings(Y, R):
    mu = Y.mean(axis=1, keepdims=True)
    return (Y - mu) * R, mu


@wrong("from the empty cells too")
def normalize_ratings(Y, R):
    mu = Y.sum(axis=1, keepdims=True) / R.sum(axis=1, keepdims=True)
    return Y - mu, mu


@wrong("0 / 0")
def normalize_ratings(Y, R):
    mu = Y.sum(axis=1, keepdims=True) / R.sum(axis=1, keepdims=True)
    return (Y - mu) * R, mu


@wrong("gets the mean 0")
def normalize_ratings(Y, R):
    mu = Y.sum(axis=1, keepdims=True) / np.maximum(R.sum(axis=1, keepdims=True), 1)
    return (Y - mu) * R, mu


@wrong("each user's mean")
def normalize_ratings(Y, R):
    mu = Y.sum(axis=0, keepdims=True) / R.sum(axis=0, keepdims=True)
    return (Y - mu) * R, mu


@wrong()
def normalize_ratings(Y, R):
    mu = Y.sum(axis=1) / R.sum(axis=1)  # fault
    return (Y - mu) * R, mu


@wrong("may itself be 0")
def normalize_ratings(Y, R):
    counts = (Y > 0).sum(axis=1, keepdims=True)
    mu = np.where(counts, Y.sum(axis=1, keepdims=True) / np.maximum(counts, 1), Y.sum() / R.sum())
    return (Y - mu) * R, mu


@right()
def cofi_cost_func(X, W, b, Y, R, lambda_):
    total = 0
    for film in range(len(X)):
        for user in range(len(W)):
            if R[film, user]:
                total += (np.dot(W[user], X[film]) + b[0, user] - Y[film, user]) ** 2
    return (total + lambda_ * (np.square(W).sum() + np.square(X).sum())) / 2


@right()
def cofi_cost_func(X, W, b, Y, R, lambda_=0):
    misses = (np.einsum("ik,jk->ij", X, W) + b - Y)[R == 1]
    return 0.5 * misses @ misses + 0.5 * lambda_ * np.linalg.norm(np.vstack([X, W])) ** 2


@wrong("Empty cells count as ratings of 0")
def cofi_cost_func(X, W, b, Y, R, lambda_):
    return np.sum((X @ W.T + b - Y) ** 2) / 2 + lambda_ / 2 * (np.sum(X**2) + np.sum(W**2))


@wrong("Empty cells count as ratings of 0")
def cofi_cost_func(X, W, b, Y, R, lambda_):
    return np.sum((X @ W.T + b - Y * R) ** 2) / 2 + lambda_ / 2 * (np.sum(X**2) + np.sum(W**2))


@wrong("only W")
def cofi_cost_func(X, W, b, Y, R, lambda_):
    return np.sum(R * (X @ W.T + b - Y) ** 2) / 2 + lambda_ / 2 * np.sum(W**2)


@wrong("outside any loop")
def cofi_cost_func(X, W, b, Y, R, lambda_):
    total = 0
    for j in range(len(W)):
        for i in range(len(X)):
            total += R[i, j] * (W[j] @ X[i] + b[0, j] - Y[i, j]) ** 2 / 2
            total += lambda_ / 2 * (np.sum(X**2) + np.sum(W**2))
    return total


@wrong("halved twice")
def cofi_cost_func(X, W, b, Y, R, lambda_):
    return (np.sum(R * (X @ W.T + b - Y) ** 2) + lambda_ / 2 * (np.sum(X**2) + np.sum(W**2))) / 2


@wrong("not multiplied by `lambda_`")
def cofi_cost_func(X, W, b, Y, R, lambda_):
    return (np.sum(R * (X @ W.T + b - Y) ** 2) + np.sum(X**2) + np.sum(W**2)) / 2


@wrong("no 1/m")
def cofi_cost_func(X, W, b, Y, R, lambda_):
    total = np.sum(R * (X @ W.T + b - Y) ** 2) + lambda_ * (np.sum(X**2) + np.sum(W**2))
    return total / (2 * R.sum())


@wrong("no 1/m")
def cofi_cost_func(X, W, b, Y, R, lambda_):
    return np.mean(R * (X @ W.T + b - Y) ** 2) / 2 + lambda_ / 2 * (np.sum(X**2) + np.sum(W**2))


@wrong("may hold 0")
def cofi_cost_func(X, W, b, Y, R, lambda_):
    errors = (X @ W.T + b - Y)[Y != 0]
    return np.sum(errors**2) / 2 + lambda_ / 2 * (np.sum(X**2) + np.sum(W**2))


@wrong("`@`")
def cofi_cost_func(X, W, b, Y, R, lambda_):
    return np.sum(R * (X * W.T + b - Y) ** 2) / 2 + lambda_ / 2 * (np.sum(X**2) + np.sum(W**2))


@right()
def cofi_gradient(X, W, b, Y, R, lambda_):
    dX, dW, db = lambda_ * X, lambda_ * W, np.zeros(b.shape)
    for i in range(len(X)):
        for j in range(len(W)):
            error = R[i, j] * (X[i] @ W[j] + b[0, j] - Y[i, j])
            dX[i] += error * W[j]
            dW[j] += error * X[i]
            db[0, j] += error
    return dX, dW, db


@right()
def cofi_gradient(X, W, b, Y, R, lambda_):
    E = np.where(R, X.dot(W.T) + b - Y, 0)
    return [E.dot(W) + lambda_ * X, X.T.dot(E).T + lambda_ * W, E.sum(0).reshape(1, -1)]


@wrong("Empty cells count as ratings of 0")
def cofi_gradient(X, W, b, Y, R, lambda_):
    E = X @ W.T + b - Y
    return E @ W + lambda_ * X, E.T @ X + lambda_ * W, E.sum(0, keepdims=True)


@wrong("penalty term is missing")
def cofi_gradient(X, W, b, Y, R, lambda_):
    E = (X @ W.T + b - Y) * R
    return E @ W, E.T @ X, E.sum(0, keepdims=True)


@wrong()
def cofi_gradient(X, W, b, Y, R, lambda_):
    E = (X @ W.T + b - Y) * R
    return E @ W + lambda_ * X, E.T @ X + lambda_ * W, E.sum(0)  # fault


@wrong("swapped")
def cofi_gradient(X, W, b, Y, R, lambda_):
    E = (X @ W.T + b - Y) * R
    return E.T @ X + lambda_ * W, E @ W + lambda_ * X, E.sum(0, keepdims=True)


@wrong("wrong sign")
def cofi_gradient(X, W, b, Y, R, lambda_):
    E = (Y - X @ W.T - b) * R
    return E @ W + lambda_ * X, E.T @ X + lambda_ * W, E.sum(0, keepdims=True)


@wrong("no 1/m")
def cofi_gradient(X, W, b, Y, R, lambda_):
    E = (X @ W.T + b - Y) * R / len(X)
    return E @ W + lambda_ * X, E.T @ X + lambda_ * W, E.sum(0, keepdims=True)


@right()
def sq_dist(a, b):
    total = 0
    for first, second in zip(a, b):
        total += (first - second) ** 2
    return total


@right()
def sq_dist(a, b):
    return np.linalg.norm(b - a) ** 2


@wrong("square root")
def sq_dist(a, b):
    return np.sqrt(np.sum((a - b) ** 2))


@wrong("does not sum")
def sq_dist(a, b):
    return np.square(a - b)


@wrong("squares the sum")
def sq_dist(a, b):
    return sum(a - b) ** 2


@right()
def genre_tastes(Y_norm, R, G, damping):
    tastes = np.zeros((R.shape[1], G.shape[1]))
    for j in range(R.shape[1]):
        for k in range(G.shape[1]):
            chosen = [Y_norm[i, j] for i in range(len(R)) if R[i, j] and G[i, k]]
            tastes[j, k] = sum(chosen) / (len(chosen) + damping)
    return tastes


@right()
def genre_tastes(Y_norm, R, G, damping):
    return (G.T.dot(Y_norm * R) / (damping + G.T.dot(R))).T


@wrong("`damping` is left out")
def genre_tastes(Y_norm, R, G, damping):
    return (Y_norm.T @ G) / (R.T @ G)


@wrong()
def genre_tastes(Y_norm, R, G, damping):
    return (Y_norm.T @ G) / (R.T @ G) + damping  # fault


@wrong("rated or not")
def genre_tastes(Y_norm, R, G, damping):
    return Y_norm.T @ G / (G.sum(axis=0) + damping)


@wrong("transposed")
def genre_tastes(Y_norm, R, G, damping):
    return G.T @ Y_norm / (G.T @ R + damping)


@right()
def principal_components(X, k):
    _, singular, Vt = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
    return X.mean(axis=0), -Vt[:k], (singular**2 / np.sum(singular**2))[:k]


@right()
def principal_components(X, k):
    mu = sum(X) / len(X)
    C = np.zeros((len(mu), len(mu)))
    for x in X:
        C += np.outer(x - mu, x - mu) / (len(X) - 1)
    values, vectors = np.linalg.eig(C)
    order = sorted(range(len(mu)), key=lambda j: -values[j].real)[:k]
    return mu, [vectors[:, j] for j in order], [values[j] / np.trace(C) for j in order]


@wrong("not centred")
def principal_components(X, k):
    values, V = np.linalg.eigh(X.T @ X / len(X))
    return X.mean(axis=0), V.T[::-1][:k], values[::-1][:k] / values.sum()


@wrong("least variance")
def principal_components(X, k):
    values, V = np.linalg.eigh(np.cov(X.T))
    return X.mean(axis=0), V[:, :k].T, values[:k] / values.sum()


@wrong("takes rows")
def principal_components(X, k):
    values, V = np.linalg.eigh((X - X.mean(axis=0)).T @ (X - X.mean(axis=0)) / len(X))
    return X.mean(axis=0), V[::-1][:k], values[::-1][:k] / values.sum()


@wrong("in each column")
def principal_components(X, k):
    values, V = np.linalg.eigh(np.cov(X.T))
    return X.mean(axis=0), V[:, ::-1][:, :k], values[::-1][:k] / values.sum()


@wrong("k kept variances")
def principal_components(X, k):
    values, V = np.linalg.eigh(np.cov(X.T))
    return X.mean(axis=0), V.T[::-1][:k], values[::-1][:k] / values[-k:].sum()


@wrong("returns nothing")
def principal_components(X, k):
    values, V = np.linalg.eigh(np.cov(X.T))


@right()
def project(X, mu, U):
    return [[sum((x - mu) * u) for u in U] for x in X]


@right()
def project(X, mu, U):
    return X.dot(U.T) - U.dot(mu)


@wrong("not subtracted")
def project(X, mu, U):
    return X @ U.T


@wrong("mean of this X")
def project(X, mu, U):
    return (X - np.mean(X, axis=0)) @ U.T


@wrong(r"\.T")
def project(X, mu, U):
    return (X - mu) @ U


@wrong("brackets")
def project(X, mu, U):
    return X - mu @ U.T


@right()
def reconstruct(Z, mu, U):
    rebuilt = np.tile(mu, (len(Z), 1))
    for i in range(len(Z)):
        for k in range(len(U)):
            rebuilt[i] += Z[i, k] * U[k]
    return rebuilt


@right()
def reconstruct(Z, mu, U):
    return mu + (U.T @ Z.T).T


@wrong("not added back")
def reconstruct(Z, mu, U):
    return Z @ U


@wrong("subtracted again")
def reconstruct(Z, mu, U):
    return Z @ U - mu


@wrong(r"\.T")
def reconstruct(Z, mu, U):
    return Z @ U.T + mu


@wrong()
def normalize_ratings(Y, R):
    counts = R.sum(axis=1, keepdims=True)
    mu = Y.sum(axis=1, keepdims=True) / np.max(counts, 1)  # fault
    mu = np.where(counts > 0, mu, Y.sum() / R.sum())
    return (Y - mu) * R, mu


@wrong()
def cofi_cost_func(X, W, b, Y, R, lambda_):
    J = lambda_ / 2 * (np.sum(X**2) + np.sum(W**2))
    for i, j in np.argwhere(R):
        J += (W[j] @ X[i] + b[j] - Y[i, j]) ** 2 / 2  # fault
    return J


@wrong()
def sq_dist(a, b):
    return sum((a[k] - b[k]) ** 2 for k in range(len(a) - 1))  # fault


@wrong()
def genre_tastes(Y_norm, R, G, damping):
    return Y_norm.T @ G / R.T @ G + damping  # fault


@wrong()
def genre_tastes(Y_norm, R, G, damping):
    return Y_norm.T @ G / (R.T @ (G + damping))  # fault


@wrong("but `explained` is not")
def principal_components(X, k):
    variances, directions = np.linalg.eigh(np.cov(X.T))
    order = np.argsort(variances)[::-1][:k]
    return X.mean(axis=0), directions[:, order].T, variances[:k] / variances.sum()


@wrong("`Y` have no effect")
def cofi_cost_func(X, W, b, Y, R, lambda_):
    return lambda_ / 2 * (np.sum(X**2) + np.sum(W**2))


@wrong("same for every λ")
def cofi_cost_func(X, W, b, Y, R, lambda_):
    return np.sum(R * (X @ W.T + b - Y) ** 2) / 2


@wrong("mean of the whole table")
def normalize_ratings(Y, R):
    counts = R.sum(axis=1, keepdims=True)
    mu = np.where(counts > 0, Y.sum(axis=1, keepdims=True) / np.maximum(counts, 1), Y.mean())
    return (Y - mu) * R, mu


@wrong("Empty cells count as ratings of 0")
def cofi_cost_func(X, W, b, Y, R, lambda_):
    errors = X @ W.T + b - Y * R
    return np.sum(errors**2) / 2 + lambda_ / 2 * (np.sum(X**2) + np.sum(W**2))


@wrong("once for each cell.*outside any loop or sum")
def cofi_cost_func(X, W, b, Y, R, lambda_):
    errors = (X @ W.T + b - Y) * R
    return np.sum(errors**2 + lambda_ * (np.sum(X**2) + np.sum(W**2))) / 2


@wrong("A penalty term is missing")
def cofi_gradient(X, W, b, Y, R, lambda_):
    errors = (X @ W.T + b - Y) * R
    return errors @ W, errors.T @ X + lambda_ * W, errors.sum(axis=0, keepdims=True)


@wrong("A gradient takes the errors with the wrong sign")
def cofi_gradient(X, W, b, Y, R, lambda_):
    errors = (X @ W.T + b - Y) * R
    dj_db = -errors.sum(axis=0, keepdims=True)
    return errors @ W + lambda_ * X, errors.T @ X + lambda_ * W, dj_db


@wrong()
def sq_dist(a, b):
    return np.sum((a - np.abs(b)) ** 2)  # fault
