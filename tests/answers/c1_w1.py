from tests.answers import right, wrong

GLOBALS = "x_train = np.array([1.0, 2.0, 4.0])\ny_train = np.array([2.0, 1.0, 5.0])\nm = 100"


@right()
def predict(x, w, b):
    return [w * size + b for size in x]


@right()
def predict(sizes, slope, intercept, verbose=True):
    result = np.zeros(len(sizes))
    for i in range(len(sizes)):
        result[i] = slope * sizes[i] + intercept
    print("done")
    return result


@wrong("returns nothing")
def predict(x, w, b):
    w * x + b


@wrong("if `b` were 0")
def predict(x, w, b):
    return w * x  # fault


@wrong("changed places")
def predict(x, w, b):
    return b * x + w


@wrong("integers")
def predict(x, w, b):
    result = np.zeros_like(x)
    for i in range(len(x)):
        result[i] = w * x[i] + b
    return result


@wrong("changes its input `x`")
def predict(x, w, b):
    result = w * x + b
    x[0] = 0
    return result


@wrong("placeholder")
def predict(x, w, b):
    result = ...
    return result


@wrong("placeholder")
def predict(x, w, b):
    result = w * x + b
    raise NotImplementedError


@wrong("first example is left out")
def predict(x, w, b):
    result = np.zeros(len(x))
    for i in range(1, len(x)):
        result[i] = w * x[i] + b
    return result


@wrong("course's own", before="from labutils.algorithms import univariate")
def predict(x, w, b):
    return univariate.predict(x, w, b)


@right()
def compute_cost(x, y, w, b):
    total = 0
    for i in range(x.shape[0]):
        miss = w * x[i] + b - y[i]
        total = total + miss * miss
    return float(total / (2 * x.shape[0]))


@right(before="HALF = 0.5\ndef mean_square(a):\n    return np.mean(np.square(a))")
def compute_cost(x, y, w, b):
    return HALF * mean_square(y - predict(x, w, b))


@wrong("divides by m")
def compute_cost(x, y, w, b):
    return np.mean((w * x + b - y) ** 2)


@wrong(r"`1/2\*m`")
def compute_cost(x, y, w, b):
    return 1 / 2 * len(x) * np.sum((w * x + b - y) ** 2)


@wrong("squares the sum")
def compute_cost(x, y, w, b):
    return np.sum(w * x + b - y) ** 2 / (2 * len(x))


@wrong("not squared")
def compute_cost(x, y, w, b):
    return np.sum(w * x + b - y) / (2 * len(x))


@wrong("`return` is inside the loop")
def compute_cost(x, y, w, b):
    total = 0
    for i in range(len(x)):
        total += (w * x[i] + b - y[i]) ** 2
        return total / (2 * len(x))


@wrong("inside a loop")
def compute_cost(x, y, w, b):
    total = 0
    for i in range(len(x)):
        total += (w * x[i] + b - y[i]) ** 2
        total = total / (2 * len(x))  # fault
    return total


@wrong("overwrites `total`")
def compute_cost(x, y, w, b):
    total = 0
    for i in range(len(x)):
        total = (w * x[i] + b - y[i]) ** 2  # fault
    return total / (2 * len(x))


@wrong("last example is left out")
def compute_cost(x, y, w, b):
    return sum((w * x[i] + b - y[i]) ** 2 for i in range(len(x) - 1)) / (2 * len(x))


@wrong("`x_train`, a global", before=GLOBALS)
def compute_cost(x, y, w, b):
    return np.mean((w * x_train + b - y_train) ** 2) / 2


@wrong("`m`, a global", before=GLOBALS)
def compute_cost(x, y, w, b):
    return np.sum((w * x + b - y) ** 2) / (2 * m)


@wrong("100 is hard-coded")
def compute_cost(x, y, w, b):
    return np.sum((w * x + b - y) ** 2) / (2 * 100)  # fault


@wrong("broadcasting")
def compute_cost(x, y, w, b):
    return np.sum(((w * x + b).reshape(-1, 1) - y) ** 2) / (2 * len(x))


@wrong("never added up")
def compute_cost(x, y, w, b):
    return (w * x + b - y) ** 2 / (2 * len(x))


@wrong("on every test input")
def compute_cost(x, y, w, b):
    total = 0
    return total


@wrong("not a power")
def compute_cost(x, y, w, b):
    return np.sum((w * x + b - y) ^ 2) / (2 * len(x))


@right()
def compute_gradient(x, y, w, b):
    along_w = along_b = 0
    for size, price in zip(x, y):
        along_w += (w * size + b - price) * size / len(x)
        along_b += (w * size + b - price) / len(x)
    return [along_w, along_b]


@right()
def compute_gradient(x, y, w, b):
    design = np.column_stack([x, np.ones(len(x))])
    return design.T @ (design @ [w, b] - y) / len(x)


@wrong("leaves out the factor x")
def compute_gradient(x, y, w, b):
    return np.mean(w * x + b - y), np.mean(w * x + b - y)


@wrong("`dj_db` is m times too large")
def compute_gradient(x, y, w, b):
    return np.mean((w * x + b - y) * x), np.sum(w * x + b - y)


@wrong("2/m")
def compute_gradient(x, y, w, b):
    return 2 * np.mean((w * x + b - y) * x), 2 * np.mean(w * x + b - y)


@wrong("swapped")
def compute_gradient(x, y, w, b):
    return np.mean(w * x + b - y), np.mean((w * x + b - y) * x)


@wrong("must return 2 results")
def compute_gradient(x, y, w, b):
    return np.mean((w * x + b - y) * x)


@wrong("opposite sign")
def compute_gradient(x, y, w, b):
    return np.mean((w * x - b - y) * x), np.mean(w * x - b - y)


@right()
def gradient_descent(x, y, w_start, b_start, cost_function, gradient_function, alpha, num_iters):
    w, b, costs = copy.deepcopy(w_start), b_start, []
    while len(costs) < num_iters:
        slopes = gradient_function(x, y, w, b)
        w -= alpha * slopes[0]
        b -= alpha * slopes[1]
        costs += [cost_function(x, y, w, b)]
    return w, b, costs


@right()
def gradient_descent(x, y, w, b, cost_function, gradient_function, alpha, num_iters):
    costs = np.empty(num_iters)
    for i in range(num_iters):
        w, b = (p - alpha * slope for p, slope in zip((w, b), gradient_function(x, y, w, b)))
        costs[i] = cost_function(x, y, w, b)
    return w, b, costs


@wrong("at the new `w`")
def gradient_descent(x, y, w, b, cost_function, gradient_function, alpha, num_iters):
    costs = []
    for i in range(num_iters):
        w = w - alpha * gradient_function(x, y, w, b)[0]
        b = b - alpha * gradient_function(x, y, w, b)[1]
        costs.append(cost_function(x, y, w, b))
    return w, b, costs


@wrong("adds the gradient")
def gradient_descent(x, y, w, b, cost_function, gradient_function, alpha, num_iters):
    costs = []
    for i in range(num_iters):
        dj_dw, dj_db = gradient_function(x, y, w, b)
        w, b = w + alpha * dj_dw, b + alpha * dj_db
        costs.append(cost_function(x, y, w, b))
    return w, b, costs


@wrong("one step too few")
def gradient_descent(x, y, w, b, cost_function, gradient_function, alpha, num_iters):
    costs = []
    for i in range(1, num_iters):
        dj_dw, dj_db = gradient_function(x, y, w, b)
        w, b = w - alpha * dj_dw, b - alpha * dj_db
        costs.append(cost_function(x, y, w, b))
    return w, b, costs


@wrong("ignores the starting values")
def gradient_descent(x, y, w, b, cost_function, gradient_function, alpha, num_iters):
    w, b, costs = 0, 0, []
    for i in range(num_iters):
        dj_dw, dj_db = gradient_function(x, y, w, b)
        w, b = w - alpha * dj_dw, b - alpha * dj_db
        costs.append(cost_function(x, y, w, b))
    return w, b, costs


@wrong("ignores `alpha`")
def gradient_descent(x, y, w, b, cost_function, gradient_function, alpha, num_iters):
    costs = []
    for i in range(num_iters):
        dj_dw, dj_db = gradient_function(x, y, w, b)
        w, b = w - dj_dw, b - dj_db
        costs.append(cost_function(x, y, w, b))
    return w, b, costs


@wrong()
def gradient_descent(x, y, w, b, cost_function, gradient_function, alpha, num_iters):
    costs = []
    for i in range(num_iters):
        dj_dw, dj_db = gradient_function(x, y, w, b)
        w, b = w - 0.01 * dj_dw, b - 0.01 * dj_db  # fault
        costs.append(cost_function(x, y, w, b))
    return w, b, costs


@wrong("changes its input `w`")
def gradient_descent(x, y, w, b, cost_function, gradient_function, alpha, num_iters):
    costs = []
    for i in range(num_iters):
        dj_dw, dj_db = gradient_function(x, y, w, b)
        w -= alpha * dj_dw
        b -= alpha * dj_db
        costs.append(cost_function(x, y, w, b))
    return w, b, costs


@wrong("lab's own cost")
def gradient_descent(x, y, w, b, cost_function, gradient_function, alpha, num_iters):
    costs = []
    for i in range(num_iters):
        dj_dw, dj_db = compute_gradient(x, y, w, b)
        w, b = w - alpha * dj_dw, b - alpha * dj_db
        costs.append(compute_cost(x, y, w, b))
    return w, b, costs


@wrong("changes its input `x`")
def predict(x, w, b):
    for i in range(len(x)):
        x[i] = w * x[i] + b
    return x


@wrong("position `i`")
def predict(x, w, b):
    return [w * i + b for i in range(len(x))]


@wrong("order of the arguments")
def compute_cost(x, y, w, b):
    def line(x, w, b):
        return [w * x[i] + b for i in range(len(x))]

    return np.mean((line(w, b, x) - y) ** 2) / 2


@wrong("outside the sum")
def compute_gradient(x, y, w, b):
    errors = predict(x, w, b) - y
    return np.sum(errors) * x / len(x), np.mean(errors)


@wrong("its own slope")
def gradient_descent(x, y, w, b, cost_function, gradient_function, alpha, num_iters):
    costs = []
    for _ in range(num_iters):
        step = alpha * gradient_function(x, y, w, b)[0]
        w, b = w - step, b - step
        costs.append(cost_function(x, y, w, b))
    return w, b, costs


@wrong()
def gradient_descent(x, y, w, b, cost_function, gradient_function, alpha, num_iters):
    costs = np.zeros(num_iters)
    for k in range(num_iters):
        slopes = gradient_function(x, y, w, b)
        w = w - alpha * slopes[0]
        b = w - alpha * slopes[1]  # fault
        costs[k] = cost_function(x, y, w, b)
    return w, b, costs


@wrong("returns `None`")
def gradient_descent(x, y, w, b, cost_function, gradient_function, alpha, num_iters):
    costs = []
    for _ in range(num_iters):
        dw, db = gradient_function(x, y, w, b)
        w, b = w - alpha * dw, b - alpha * db
        costs = costs.append(cost_function(x, y, w, b))  # fault
    return w, b, costs
