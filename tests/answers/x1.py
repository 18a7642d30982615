from tests.answers import right, wrong


@right()
def decayed_rate(alpha, t):
    return alpha * (1 + t) ** -0.5


@right()
def decayed_rate(rate, steps):
    for k in range(1, steps + 1):
        rate = rate * math.sqrt(k / (k + 1))
    return rate


@wrong("0 at the first step")
def decayed_rate(alpha, t):
    return alpha / np.sqrt(t)


@wrong("0 at the first step")
def decayed_rate(alpha, t):
    return alpha / math.sqrt(t)


@wrong()
def decayed_rate(alpha, t):
    return alpha / (t**0.5 + 1)  # fault


@wrong("root is missing")
def decayed_rate(alpha, t):
    return alpha / (t + 1)


@wrong("power 1")
def decayed_rate(alpha, t):
    return alpha / (t + 1) ** 1 / 2


@wrong("divided by `alpha`")
def decayed_rate(alpha, t):
    return 1 / np.sqrt(t + 1)  # fault


@right()
def adagrad_step(w, gradient, squares, alpha, epsilon=1e-7):
    total = squares + np.square(gradient)
    return w - alpha / np.sqrt(total + epsilon) * gradient, total


@right()
def adagrad_step(w, gradient, squares, alpha, epsilon=1e-8):
    new_w, new_squares = [], []
    for j in range(len(w)):
        s = squares[j] + gradient[j] * gradient[j]
        new_squares.append(s)
        new_w.append(w[j] - alpha * gradient[j] / (math.sqrt(s) + epsilon))
    return new_w, new_squares


@wrong("old sums")
def adagrad_step(w, gradient, squares, alpha, epsilon=1e-8):
    return w - alpha * gradient / (np.sqrt(squares) + epsilon), squares + gradient**2


@wrong("old sums")
def adagrad_step(w, gradient, squares, alpha, epsilon=1e-8):
    return w - alpha * gradient / np.sqrt(squares + epsilon), squares + gradient**2


@wrong("changes its input `squares`")
def adagrad_step(w, gradient, squares, alpha, epsilon=1e-8):
    squares += gradient**2
    return w - alpha * gradient / (np.sqrt(squares) + epsilon), squares


@wrong("`epsilon`")
def adagrad_step(w, gradient, squares, alpha, epsilon=1e-8):
    squares = squares + gradient**2
    return w - alpha * gradient / np.sqrt(squares) + epsilon, squares


@wrong("earlier steps are forgotten")
def adagrad_step(w, gradient, squares, alpha, epsilon=1e-8):
    squares = gradient**2
    return w - alpha * gradient / (np.sqrt(squares) + epsilon), squares


@wrong("own sum")
def adagrad_step(w, gradient, squares, alpha, epsilon=1e-8):
    squares = squares + np.sum(gradient**2)
    return w - alpha * gradient / (np.sqrt(squares) + epsilon), squares


@wrong("its square root")
def adagrad_step(w, gradient, squares, alpha, epsilon=1e-8):
    squares = squares + gradient**2
    return w - alpha * gradient / (squares + epsilon), squares


@wrong()
def adagrad_step(w, gradient, squares, alpha, epsilon=1e-8):
    s = squares + gradient**2
    return w - alpha * gradient / (np.sqrt(s) + epsilon), squares  # fault


@wrong("root of the sums")
def adagrad_step(w, gradient, squares, alpha, epsilon=1e-8):
    squares = np.sqrt(squares + gradient**2)
    return w - alpha * gradient / (squares + epsilon), squares


@wrong("swapped")
def adagrad_step(w, gradient, squares, alpha, epsilon=1e-8):
    squares = squares + gradient**2
    return squares, w - alpha * gradient / (np.sqrt(squares) + epsilon)


@wrong("2 results")
def adagrad_step(w, gradient, squares, alpha, epsilon=1e-8):
    return w - alpha * gradient / (np.sqrt(squares + gradient**2) + epsilon)


@wrong()
def adagrad_step(w, gradient, squares, alpha, epsilon=1e-8):
    squares = squares + gradient**2
    return w - gradient / (np.sqrt(squares) + epsilon), squares  # fault


@right()
def sgd_epoch(X, y, w, b, alpha, order):
    w = list(w)
    for i in order:
        error = b - y[i]
        for j in range(len(w)):
            error += w[j] * X[i, j]
        for j in range(len(w)):
            w[j] -= alpha * error * X[i, j]
        b -= alpha * error
    return w, b


@right()
def sgd_epoch(X, y, w, b, alpha, order):
    for row, target in zip(X[order], y[order]):
        miss = target - np.dot(w, row) - b
        w, b = w + alpha * miss * row, b + alpha * miss
    return w, b


@wrong("Follow `order`")
def sgd_epoch(X, y, w, b, alpha, order):
    for i in range(len(order)):
        error = X[i] @ w + b - y[i]
        w, b = w - alpha * error * X[i], b - alpha * error
    return w, b


@wrong("only some of the rows")
def sgd_epoch(X, y, w, b, alpha, order):
    for k in range(len(y)):
        error = X[order[k]] @ w + b - y[order[k]]
        w, b = w - alpha * error * X[order[k]], b - alpha * error
    return w, b


@wrong("again after changing `w`")
def sgd_epoch(X, y, w, b, alpha, order):
    for i in order:
        w = w - alpha * (X[i] @ w + b - y[i]) * X[i]
        b = b - alpha * (X[i] @ w + b - y[i])
    return w, b


@wrong("starting w and b")
def sgd_epoch(X, y, w, b, alpha, order):
    errors = X @ w + b - y
    for i in order:
        w, b = w - alpha * errors[i] * X[i], b - alpha * errors[i]
    return w, b


@wrong("divided by m")
def sgd_epoch(X, y, w, b, alpha, order):
    for i in order:
        error = (X[i] @ w + b - y[i]) / len(y)
        w, b = w - alpha * error * X[i], b - alpha * error
    return w, b


@wrong()
def sgd_epoch(X, y, w, b, alpha, order):
    for i in order:
        error = X[i] * w + b - y[i]  # fault
        w, b = w - alpha * error * X[i], b - alpha * error
    return w, b


@wrong("changes its input `w`")
def sgd_epoch(X, y, w, b, alpha, order):
    for i in order:
        error = X[i] @ w + b - y[i]
        w -= alpha * error * X[i]
        b -= alpha * error
    return w, b


@wrong("`return` is inside the loop")
def sgd_epoch(X, y, w, b, alpha, order):
    for i in order:
        error = X[i] @ w + b - y[i]
        return w - alpha * error * X[i], b - alpha * error


@wrong("last example gives")
def sgd_epoch(X, y, w, b, alpha, order):
    for i in order:
        error = X[i] @ w + b - y[i]
    return w - alpha * error * X[i], b - alpha * error


@right()
def interact_with_category(x, category, count):
    table = np.zeros((len(x), 2 * count))
    for i in range(len(x)):
        table[i, category[i]] = 1
        table[i, count + category[i]] = x[i]
    return table


@right()
def interact_with_category(x, category, count):
    flags = [category == k for k in range(count)]
    return np.column_stack(flags + [flag * x for flag in flags])


@wrong("no example")
def interact_with_category(x, category, count):
    flags = category[:, None] == np.arange(category.max() + 1)
    return np.hstack([flags, flags * x[:, None]])


@wrong("alternate")
def interact_with_category(x, category, count):
    columns = []
    for k in range(count):
        columns += [category == k, (category == k) * x]
    return np.column_stack(columns)


@wrong()
def interact_with_category(x, category, count):
    flags = np.eye(count)[category]
    return np.hstack([flags, flags * x])  # fault


@wrong("one above the other")
def interact_with_category(x, category, count):
    flags = np.eye(count)[category]
    return np.concatenate([flags, flags * x[:, None]])


@wrong("decimals")
def interact_with_category(x, category, count):
    table = np.zeros((len(x), 2 * count), dtype=int)
    for i, k in enumerate(category):
        table[i, k], table[i, count + k] = 1, x[i]
    return table


@wrong("2 is hard-coded")
def interact_with_category(x, category, count):
    table = np.zeros((len(x), 2 * count))
    for i, k in enumerate(category):
        table[i, k], table[i, 2 + k] = 1, x[i]  # fault
    return table


@right()
def bias_variance(predictions, y):
    k, m = predictions.shape
    bias_squared = variance = 0
    for i in range(m):
        average = sum(predictions[j, i] for j in range(k)) / k
        bias_squared += (average - y[i]) ** 2 / m
        for j in range(k):
            variance += (predictions[j, i] - average) ** 2 / (k * m)
    return bias_squared, variance


@right()
def bias_variance(predictions, y):
    variance = predictions.var(axis=0).mean()
    return np.mean((predictions - y) ** 2) - variance, variance


@wrong("whole error")
def bias_variance(predictions, y):
    return np.mean((predictions - y) ** 2), predictions.var(axis=0).mean()


@wrong("`axis=0`")
def bias_variance(predictions, y):
    average = np.mean(predictions)
    return np.mean((average - y) ** 2), np.mean((predictions - average) ** 2)


@wrong()
def bias_variance(predictions, y):
    average = np.mean(predictions, axis=1)  # fault
    return np.mean((average - y) ** 2), np.mean((predictions - average) ** 2)


@wrong("k − 1")
def bias_variance(predictions, y):
    return np.mean((predictions.mean(0) - y) ** 2), predictions.var(axis=0, ddof=1).mean()


@wrong("squares the mean")
def bias_variance(predictions, y):
    return np.mean(predictions.mean(0) - y) ** 2, predictions.var(axis=0).mean()


@wrong()
def bias_variance(predictions, y):
    average = predictions.mean(axis=0)
    return np.mean(average - y) ** 2, np.mean(predictions - average) ** 2  # fault


@wrong("square root")
def bias_variance(predictions, y):
    return np.sqrt(np.mean((predictions.mean(0) - y) ** 2)), predictions.var(axis=0).mean()


@wrong("one number")
def bias_variance(predictions, y):
    return (predictions.mean(0) - y) ** 2, predictions.var(axis=0)


@wrong("after the loop")
def sgd_epoch(X, y, w, b, alpha, order):
    for i in order:
        e = X[i] @ w + b - y[i]
        w = w - alpha * e * X[i]
    b = b - alpha * e
    return w, b


@wrong("every row")
def interact_with_category(x, category, count):
    out = np.zeros((len(x), 2 * count))
    for i in range(len(x)):
        k = category[i]
        out[:, k] = 1
        out[:, count + k] = x[i]
    return out


@wrong("`w` takes only one step")
def sgd_epoch(X, y, w, b, alpha, order):
    for i in order:
        e = X[i] @ w + b - y[i]
        b = b - alpha * e
    return w - alpha * e * X[i], b


@wrong()
def sgd_epoch(X, y, w, b, alpha, order):
    for i in order:
        e = X[i] @ w + b - y[i]
        w, b = w - alpha * e * X, b - alpha * e  # fault
    return w, b


@wrong("earlier steps are forgotten")
def adagrad_step(w, gradient, squares, alpha, epsilon=1e-8):
    new = gradient**2
    return w - alpha * gradient / (np.sqrt(new) + epsilon), squares + new


@wrong("measures from one mean of the whole table")
def bias_variance(predictions, y):
    average = predictions.mean(axis=0)
    return np.mean((average - y) ** 2), np.var(predictions)
