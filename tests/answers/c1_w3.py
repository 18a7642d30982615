from tests.answers import right, wrong

INTERCEPT_FIRST = """
def compute_gradient(X, y, w, b, *unused):
    errors = sigmoid(X @ w + b) - y
    return errors.mean(), errors @ X / len(y)
"""


@right()
def sigmoid(z):
    values = [1 / (1 + math.exp(-each)) for each in np.ravel(z)]
    return np.reshape(values, np.shape(z))


@right()
def sigmoid(z):
    return np.exp(z) / (1 + np.exp(z))


@right()
def sigmoid(z):
    return (1 + np.tanh(np.clip(z, -500, 500) / 2)) / 2


@wrong("brackets")
def sigmoid(z):
    return 1 / 1 + np.exp(-z)


@wrong("wrong sign")
def sigmoid(z):
    return 1 / (1 + np.exp(z))


@wrong("`math.exp`")
def sigmoid(z):
    return 1 / (1 + math.exp(-z))


@wrong("one number")
def sigmoid(z):
    return np.array([1 / (1 + np.exp(-each)) for each in z])


@right()
def compute_cost(X, y, w, b, lambda_=1):
    total = 0
    for i in range(len(y)):
        z = b
        for j in range(len(w)):
            z += X[i][j] * w[j]
        total -= math.log(sigmoid(z)) if y[i] == 1 else math.log(1 - sigmoid(z))
    return total / len(y)


@right()
def compute_cost(X, y, w, b, *unused):
    f = sigmoid(X @ w + b)
    return np.mean(-y * np.log(f) - (1 - y) * np.log(1 - f))


@right()
def compute_cost(X, y, w, b):
    f = sigmoid(X @ w + b)
    return -(y @ np.log(f + 1e-6) + (1 - y) @ np.log(1 - f + 1e-6)) / len(y)


@wrong("never added up")
def compute_cost(X, y, w, b):
    f = sigmoid(X @ w + b)
    return (-y * np.log(f) - (1 - y) * np.log(1 - f)) / len(y)


@wrong("sign is wrong")
def compute_cost(X, y, w, b):
    f = sigmoid(X @ w + b)
    return np.mean(y * np.log(f) + (1 - y) * np.log(1 - f))


@wrong("skips the sigmoid")
def compute_cost(X, y, w, b):
    f = X @ w + b
    return np.mean(-y * np.log(f) - (1 - y) * np.log(1 - f))


@wrong("once for each feature")
def compute_cost(X, y, w, b):
    total = 0
    for i in range(len(y)):
        z = 0
        for j in range(len(w)):
            z += X[i][j] * w[j] + b
        total += -y[i] * np.log(sigmoid(z)) - (1 - y[i]) * np.log(1 - sigmoid(z))
    return total / len(y)


@wrong("another order")
def compute_cost(X, y, w, b):
    f = sigmoid(X @ w + b)
    return np.mean(-y * np.log(f) - (1 - y) * np.log(f - 1))  # fault


@wrong("divides by 2m")
def compute_cost(X, y, w, b):
    f = sigmoid(X @ w + b)
    return np.sum(-y * np.log(f) - (1 - y) * np.log(1 - f)) / (2 * len(y))


@wrong("not divided by the number of examples")
def compute_cost(X, y, w, b):
    f = sigmoid(X @ w + b)
    return np.sum(-y * np.log(f) - (1 - y) * np.log(1 - f))


@right()
def compute_gradient(X, y, w, b, lambda_=None):
    along_w, along_b = np.zeros(w.shape), 0.0
    for i, row in enumerate(X):
        miss = sigmoid(np.dot(row, w) + b) - y[i]
        along_b += miss
        for j, feature in enumerate(row):
            along_w[j] += miss * feature
    return along_b / len(X), along_w / len(X)


@right()
def compute_gradient(X, y, w, b):
    errors = sigmoid(X.dot(w) + b) - y
    return (X.T * errors).mean(axis=1), errors.mean()


@wrong("skips the sigmoid")
def compute_gradient(X, y, w, b):
    errors = X @ w + b - y
    return errors @ X / len(y), errors.mean()


@wrong("`dj_db` is m times too large")
def compute_gradient(X, y, w, b):
    errors = sigmoid(X @ w + b) - y
    return errors.sum(), errors @ X / len(y)


@wrong("leaves out the factor x")
def compute_gradient(X, y, w, b):
    errors = sigmoid(X @ w + b) - y
    return errors.mean(), errors.mean()


@wrong("2/m")
def compute_gradient(X, y, w, b):
    errors = 2 * (sigmoid(X @ w + b) - y)
    return errors @ X / len(y), errors.mean()


@wrong("after the sigmoid")
def compute_gradient(X, y, w, b):
    errors = sigmoid(X @ w) + b - y
    return errors @ X / len(y), errors.mean()


@right()
def predict(X, w, b):
    classes = np.zeros(len(X))
    for i in range(len(X)):
        classes[i] = sigmoid(sum(X[i] * w) + b) >= 0.5
    return classes


@right()
def predict(X, w, b):
    return X @ w >= -b


@wrong("`>=`")
def predict(X, w, b):
    return (sigmoid(X @ w + b) > 0.5).astype(int)


@wrong("do not round")
def predict(X, w, b):
    return np.round(sigmoid(X @ w + b))


@wrong("Compare the probability with 0.5, or z with 0")
def predict(X, w, b):
    return (X @ w + b >= 0.5).astype(int)


@wrong("returns the probabilities")
def predict(X, w, b):
    return sigmoid(X @ w + b)


@wrong("whole array")
def predict(X, w, b):
    return 1 if sigmoid(X @ w + b) >= 0.5 else 0


@wrong("once for each feature")
def predict(X, w, b):
    return sigmoid((X * w + b).sum(axis=1)) >= 0.5


@right()
def compute_cost_reg(X, y, w, b, lambda_=1):
    squares = 0
    for weight in w:
        squares += weight * weight
    return compute_cost(X, y, w, b) + lambda_ * squares / 2 / len(X)


@right()
def compute_cost_reg(X, y, w, b, lambda_):
    f = np.clip(sigmoid(X @ w + b), 1e-7, 1 - 1e-7)
    return (lambda_ / 2 * w @ w - np.sum(np.log(np.where(y, f, 1 - f)))) / len(y)


@wrong("penalises b")
def compute_cost_reg(X, y, w, b, lambda_):
    return compute_cost(X, y, w, b) + lambda_ / (2 * len(y)) * (w @ w + b * b)


@wrong("has λ/m")
def compute_cost_reg(X, y, w, b, lambda_):
    return compute_cost(X, y, w, b) + lambda_ / len(y) * w @ w


@wrong("as with λ/2")
def compute_cost_reg(X, y, w, b, lambda_):
    return compute_cost(X, y, w, b) + lambda_ / 2 * w @ w


@wrong("squares the sum")
def compute_cost_reg(X, y, w, b, lambda_):
    return compute_cost(X, y, w, b) + lambda_ / (2 * len(y)) * np.sum(w) ** 2


@wrong("subtracts the penalty")
def compute_cost_reg(X, y, w, b, lambda_):
    return compute_cost(X, y, w, b) - lambda_ / (2 * len(y)) * w @ w


@wrong("halved twice")
def compute_cost_reg(X, y, w, b, lambda_):
    return compute_cost(X, y, w, b) + lambda_ / (2 * len(y)) * np.sum(w**2 / 2)


@right(before=INTERCEPT_FIRST)
def compute_gradient_reg(X, y, w, b, lambda_=1):
    along_b, along_w = compute_gradient(X, y, w, b)
    for j, weight in enumerate(w):
        along_w[j] += lambda_ * weight / len(y)
    return along_b, along_w


@right()
def compute_gradient_reg(X, y, w, b, lambda_):
    errors = sigmoid(X @ w + b) - y
    return (errors @ X + lambda_ * w) / len(y), errors.mean()


@wrong("penalises b")
def compute_gradient_reg(X, y, w, b, lambda_):
    dj_dw, dj_db = compute_gradient(X, y, w, b)
    return dj_dw + lambda_ / len(y) * w, dj_db + lambda_ / len(y) * b


@wrong("has λ/2m")
def compute_gradient_reg(X, y, w, b, lambda_):
    dj_dw, dj_db = compute_gradient(X, y, w, b)
    return dj_dw + lambda_ / (2 * len(y)) * w, dj_db


@wrong("sum of all weights")
def compute_gradient_reg(X, y, w, b, lambda_):
    dj_dw, dj_db = compute_gradient(X, y, w, b)
    return dj_dw + lambda_ / len(y) * np.sum(w), dj_db


@wrong()
def compute_gradient_reg(X, y, w, b, lambda_):
    dj_db, dj_dw = compute_gradient(X, y, w, b)  # fault
    return dj_db, dj_dw + lambda_ / len(y) * w


@wrong()
def compute_gradient_reg(X, y, w, b, lambda_):
    dj_db, dj_dw = compute_gradient(X, y, w, b)  # fault
    for j in range(len(w)):
        dj_dw[j] += lambda_ / len(y) * w[j]
    return dj_db, dj_dw


@wrong("changes its input `w`")
def compute_gradient_reg(X, y, w, b, lambda_):
    dj_dw, dj_db = compute_gradient(X, y, w, b)
    w *= lambda_ / len(y)
    return dj_dw + w, dj_db


@wrong("only close to e")
def sigmoid(z):
    return 1 / (1 + 2.718**-z)


@wrong("`e` is not defined")
def sigmoid(z):
    return 1 / (1 + e**-z)  # fault


@wrong("log loss as the error")
def compute_gradient(X, y, w, b):
    f = sigmoid(X @ w + b)
    errors = -np.log(np.where(y == 1, f, 1 - f))
    return X.T @ errors / len(y), errors.mean()


@wrong()
def compute_gradient(X, y, w, b):
    f = sigmoid(X @ w + b)
    return X.T @ f - y / len(y), np.mean(f - y)  # fault


@wrong("`.astype` follows a plain number")
def predict(X, w, b):
    return sigmoid(X @ w + b) >= (0.5).astype(int)


@wrong()
def compute_cost_reg(X, y, w, b, lambda_=1):
    return compute_cost(X, y, w, b) + w @ w / (2 * len(y))  # fault


@wrong()
def compute_gradient_reg(X, y, w, b, lambda_=1):
    dj_dw, dj_db = compute_gradient(X, y, w, b)
    return dj_dw + w / len(y), dj_db  # fault


@wrong("its own name first")
def compute_gradient_reg(X, y, w, b, lambda_=1):
    return compute_gradient(X, y, w, b) + lambda_ / len(y) * w


@wrong("same for every λ")
def compute_cost_reg(X, y, w, b, lambda_=1):
    return compute_cost(X, y, w, b)


@wrong("same for every λ")
def compute_gradient_reg(X, y, w, b, lambda_=1):
    return compute_gradient(X, y, w, b)


@wrong("two classes have changed places")
def compute_cost(X, y, w, b):
    f = 1 / (1 + np.exp(X @ w + b))
    return np.mean(-y * np.log(f) - (1 - y) * np.log(1 - f))


@wrong("^(?!.*boundary is at)")
def predict(X, w, b):
    return sigmoid(X @ w + b) >= 0.6  # fault


@wrong("m times too large.*added once")
def compute_cost_reg(X, y, w, b, lambda_):
    cost = compute_cost(X, y, w, b)
    for i in range(len(y)):
        cost += lambda_ / (2 * len(y)) * np.sum(w**2)
    return cost
