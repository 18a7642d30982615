from tests.answers import right, wrong


@right()
def predict(X, w, b):
    return [sum(x * weight for x, weight in zip(row, w)) + b for row in X]


@right()
def predict(X, w, b):
    return np.sum(X * w, axis=1) + b


@wrong("matrix product is `@`")
def predict(X, w, b):
    return X * w + b


@wrong("once for each feature")
def predict(X, w, b):
    return np.sum(X * w + b, axis=1)


@wrong("do not fit a matrix product")
def predict(X, w, b):
    return w @ X + b


@wrong("carries over")
def predict(X, w, b):
    result, total = [], 0
    for row in X:
        for j in range(len(w)):
            total += row[j] * w[j]
        result.append(total + b)
    return result


@wrong("axes differ")
def predict(X, w, b):
    return X @ w.reshape(-1, 1) + b


@wrong("4 is hard-coded")
def predict(X, w, b):
    return sum(X[:, j] * w[j] for j in range(4)) + b  # fault


@right()
def compute_cost(X, y, w, b):
    total = 0.0
    for i in range(len(X)):
        guess = b
        for j in range(len(w)):
            guess += w[j] * X[i, j]
        total += (guess - y[i]) ** 2
    return total / 2 / len(X)


@right()
def compute_cost(X, y, w, b):
    return np.linalg.norm(y - predict(X, w, b)) ** 2 * 0.5 / X.shape[0]


@wrong("divides by m")
def compute_cost(X, y, w, b):
    return np.mean((X @ w + b - y) ** 2)


@wrong(r"`1/2\*m`")
def compute_cost(X, y, w, b):
    return 1 / 2 * len(y) * np.sum((X @ w + b - y) ** 2)


@wrong("squares the sum")
def compute_cost(X, y, w, b):
    return np.sum(X @ w + b - y) ** 2 / (2 * len(y))


@wrong("not squared")
def compute_cost(X, y, w, b):
    return np.mean(X @ w + b - y) / 2


@wrong("number of columns")
def compute_cost(X, y, w, b):
    return np.sum((X @ w + b - y) ** 2) / (2 * X.shape[1])


@wrong("broadcasting")
def compute_cost(X, y, w, b):
    return np.sum((X @ w[:, None] + b - y) ** 2) / (2 * len(y))


@wrong("`@`")
def compute_cost(X, y, w, b):
    return np.mean((X * w + b - y) ** 2) / 2


@right()
def compute_gradient(X, y, w, b):
    along_w, along_b = [0.0] * len(w), 0.0
    for row, target in zip(X, y):
        miss = sum(row * w) + b - target
        along_b += miss / len(y)
        for j in range(len(w)):
            along_w[j] += miss * row[j] / len(y)
    return along_b, along_w


@right()
def compute_gradient(X, y, w, b):
    errors = predict(X, w, b) - y
    return np.mean(errors[:, None] * X, axis=0), errors.mean()


@wrong("leaves out the factor x")
def compute_gradient(X, y, w, b):
    return np.full(len(w), np.mean(X @ w + b - y)), np.mean(X @ w + b - y)


@wrong("`dj_db` is m times too large")
def compute_gradient(X, y, w, b):
    return (X @ w + b - y) @ X / len(y), np.sum(X @ w + b - y)


@wrong("2/m")
def compute_gradient(X, y, w, b):
    return 2 * (X @ w + b - y) @ X / len(y), 2 * np.mean(X @ w + b - y)


@wrong("summed over the features")
def compute_gradient(X, y, w, b):
    errors = X @ w + b - y
    return np.sum(X.T @ errors) / len(y), np.mean(errors)


@wrong(r"`\.T`")
def compute_gradient(X, y, w, b):
    errors = X @ w + b - y
    return X @ errors / len(y), np.mean(errors)


@wrong("inside a loop")
def compute_gradient(X, y, w, b):
    dj_dw, dj_db = np.zeros(len(w)), 0
    for i in range(len(y)):
        for j in range(len(w)):
            dj_dw[j] += (X[i] @ w + b - y[i]) * X[i, j]
            dj_db += X[i] @ w + b - y[i]  # fault
    return dj_dw / len(y), dj_db / len(y)


@right()
def zscore_normalize(X):
    mu, sigma = X.mean(axis=0), X.std(axis=0)
    sigma[sigma == 0] = 1
    return (X - mu) / sigma, mu, sigma


@right()
def zscore_normalize(X):
    m, n = X.shape
    scaled, mu, sigma = np.zeros((m, n)), [], []
    for j in range(n):
        mu.append(sum(X[:, j]) / m)
        sigma.append(math.sqrt(sum((x - mu[j]) ** 2 for x in X[:, j]) / m) or 1)
        for i in range(m):
            scaled[i, j] = (X[i, j] - mu[j]) / sigma[j]
    return scaled, mu, sigma


@wrong("whole table")
def zscore_normalize(X):
    return (X - X.mean()) / X.std(), X.mean(), X.std()


@wrong()
def zscore_normalize(X):
    mu, sigma = np.mean(X), np.std(X)  # fault
    sigma[sigma == 0] = 1
    return (X - mu) / sigma, mu, sigma


@wrong("variance")
def zscore_normalize(X):
    mu, sigma = X.mean(axis=0), X.var(axis=0)
    sigma[sigma == 0] = 1
    return (X - mu) / sigma, mu, sigma


@wrong("which axis")
def zscore_normalize(X):
    mu, sigma = X.mean(axis=1), X.std(axis=1)
    return (X - mu) / sigma, mu, sigma


@wrong("all equal")
def zscore_normalize(X):
    mu, sigma = X.mean(axis=0), X.std(axis=0)
    return (X - mu) / sigma, mu, sigma


@wrong("brackets")
def zscore_normalize(X):
    mu, sigma = X.mean(axis=0), X.std(axis=0)
    return X - mu / sigma, mu, sigma


@wrong("changes its input|integers")
def zscore_normalize(X):
    mu, sigma = X.mean(axis=0), X.std(axis=0)
    sigma[sigma == 0] = 1
    X -= mu
    return X / sigma, mu, sigma


@right()
def normal_equation(X, y):
    A = np.hstack([np.ones((len(X), 1)), X])
    theta = np.linalg.inv(A.T @ A) @ A.T @ y
    return theta[1:], theta[0]


@right()
def normal_equation(X, y):
    left, right = 0, 0
    for row, target in zip(X, y):
        a = np.append(row, 1)
        left, right = left + np.outer(a, a), right + a * target
    *w, b = np.linalg.solve(left, right)
    return w, b


@wrong("no column of ones")
def normal_equation(X, y):
    return np.linalg.solve(X.T @ X, X.T @ y), 0


@wrong("wrong entries of θ")
def normal_equation(X, y):
    A = np.column_stack([np.ones(len(X)), X])
    theta = np.linalg.solve(A.T @ A, A.T @ y)
    return theta[:-1], theta[-1]


@wrong("square matrix")
def normal_equation(X, y):
    theta = np.linalg.solve(np.column_stack([X, np.ones(len(X))]), y)
    return theta[:-1], theta[-1]


@wrong("no matrix inverse")
def normal_equation(X, y):
    A = np.column_stack([X, np.ones(len(X))])
    theta = (A.T @ A) ** -1 @ A.T @ y
    return theta[:-1], theta[-1]


@wrong("must return 2 results")
def normal_equation(X, y):
    A = np.column_stack([X, np.ones(len(X))])
    return np.linalg.solve(A.T @ A, A.T @ y)


@right()
def polynomial_features(x, degree):
    return [[value**k for k in range(1, degree + 1)] for value in x]


@right()
def polynomial_features(x, degree):
    return np.vander(x, degree + 1, increasing=True)[:, 1:]


@wrong("from 0 to degree")
def polynomial_features(x, degree):
    return np.column_stack([x**k for k in range(degree)])


@wrong("highest power is missing")
def polynomial_features(x, degree):
    return np.column_stack([x**k for k in range(1, degree)])


@wrong("transposed")
def polynomial_features(x, degree):
    return np.array([x**k for k in range(1, degree + 1)])


@wrong("end to end")
def polynomial_features(x, degree):
    return np.hstack([x**k for k in range(1, degree + 1)])


@wrong()
def compute_gradient(X, y, w, b):
    errors, total = predict(X, w, b) - y, np.array([0] * len(w))  # fault
    for i in range(len(y)):
        for j in range(len(w)):
            total[j] += errors[i] * X[i, j]
    return total / len(y), errors.mean()


@wrong("to 1, then divide")
def zscore_normalize(X):
    mu, sigma = X.mean(axis=0), X.std(axis=0)
    X_norm = (X - mu) / sigma
    sigma[sigma == 0] = 1
    return X_norm, mu, sigma


@wrong("one list of arrays")
def normal_equation(X, y):
    theta = np.linalg.pinv(np.column_stack(X, np.ones(len(y)))) @ y
    return theta[:-1], theta[-1]


@wrong("wrong entries of θ")
def normal_equation(X, y):
    A = np.column_stack([np.ones(len(X)), X])
    theta = np.linalg.solve(A.T @ A, A.T @ y)
    return theta[:-1], theta[0]


@wrong("below 1 is raised to 1")
def zscore_normalize(X):
    mu, sigma = X.mean(axis=0), np.maximum(X.std(axis=0), 1)
    return (X - mu) / sigma, mu, sigma


@wrong("must then be one column")
def polynomial_features(x, degree):
    table = x
    for k in range(2, degree + 1):
        table = np.column_stack([table, x**k])
    return table
