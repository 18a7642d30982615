from tests.answers import right, wrong

# Earlier cells of a learner who splits the job into helpers.
HELPERS = """
def logits_and_inputs(A, layers):
    inputs = []
    for W, b in layers:
        inputs.append(A)
        Z = A @ W + b
        A = relu(Z)
    return Z, inputs

def step(X, y, layers, alpha):
    Z, inputs = logits_and_inputs(X, layers)
    dZ, new = (softmax(Z) - np.eye(Z.shape[1])[y]) / len(y), []
    for A, (W, b) in zip(inputs[::-1], layers[::-1]):
        dA, dW, db = dense_backward(A, W, dZ)
        dZ = dA * (A > 0)
        new.insert(0, (W - alpha * dW, b - alpha * db))
    return new
"""


@right(HELPERS)
def train_network(X, y, layers, alpha, batch_size, epochs, rng):
    for _ in range(epochs):
        waiting = list(np.argsort(rng.random(len(y))))
        while waiting:
            rows, waiting = waiting[-batch_size:], waiting[:-batch_size]
            layers = step(X[rows], y[rows], layers, alpha)
    return tuple(layers)


@right(HELPERS)
def train_network(X, y, layers, alpha, batch_size, epochs, rng):
    # By nudging, so that the reference is tested against something that is not backpropagation.
    layers, order = copy.deepcopy(layers), np.arange(len(y))
    arrays = [array for layer in layers for array in layer]
    for _ in range(epochs):
        rng.shuffle(order)
        for rows in np.split(order, range(batch_size, len(y), batch_size)):
            slopes = [np.zeros_like(array) for array in arrays]
            for array, slope in zip(arrays, slopes):
                for at in np.ndindex(array.shape):
                    for nudge, sign in ((1e-7, 1), (-1e-7, -1)):
                        kept = array[at]
                        array[at] += nudge
                        Z, _ = logits_and_inputs(X[rows], layers)
                        slope[at] += sign * cross_entropy_from_logits(Z, y[rows]) / 2e-7
                        array[at] = kept
            for array, slope in zip(arrays, slopes):
                array -= alpha * slope
    return layers


@wrong("same batches", HELPERS)
def train_network(X, y, layers, alpha, batch_size, epochs, rng):
    order = rng.permutation(len(y))
    for _ in range(epochs):
        for rows in np.split(order, range(batch_size, len(y), batch_size)):
            layers = step(X[rows], y[rows], layers, alpha)
    return layers


@wrong("leaves out one batch", HELPERS)
def train_network(X, y, layers, alpha, batch_size, epochs, rng):
    for _ in range(epochs):
        order = rng.permutation(len(y))
        for k in range(len(y) // batch_size):
            rows = order[k * batch_size : (k + 1) * batch_size]
            layers = step(X[rows], y[rows], layers, alpha)
    return layers


@wrong("one step on all the rows", HELPERS)
def train_network(X, y, layers, alpha, batch_size, epochs, rng):
    for _ in range(epochs):
        layers = step(X, y, layers, alpha)
    return layers


@wrong("not that of 3 steps", HELPERS)
def train_network(X, y, layers, alpha, batch_size, epochs, rng):
    for _ in range(epochs):
        trained = step(X, y, layers, alpha)
    return trained


@wrong("no order of the rows", HELPERS)
def train_network(X, y, layers, alpha, batch_size, epochs, rng):
    for _ in range(epochs):
        for rows in np.split(rng.permutation(len(y)), range(batch_size, len(y), batch_size)):
            layers = step(X[rows], y[rows], layers, alpha * len(rows) / len(y))
    return layers


@wrong("4 times as long", HELPERS)
def train_network(X, y, layers, alpha, batch_size, epochs, rng):
    return step(X, y, layers, alpha * len(y))


@wrong("uphill", HELPERS)
def train_network(X, y, layers, alpha, batch_size, epochs, rng):
    return step(X, y, layers, -alpha)


@wrong("layer 1 of 2 has not moved", HELPERS)
def train_network(X, y, layers, alpha, batch_size, epochs, rng):
    return [layers[0], *step(X, y, layers, alpha)[1:]]


@wrong("as many layers", HELPERS)
def train_network(X, y, layers, alpha, batch_size, epochs, rng):
    return step(X, y, layers, alpha)[::-1]


@wrong("later layers are right, but `b` of layer 1 of 2", HELPERS)
def train_network(X, y, layers, alpha, batch_size, epochs, rng):
    layers = list(layers)
    for _ in range(epochs):
        for rows in np.split(rng.permutation(len(y)), range(batch_size, len(y), batch_size)):
            Z, inputs = logits_and_inputs(X[rows], layers)
            dZ = (softmax(Z) - np.eye(Z.shape[1])[y[rows]]) / len(rows)
            for i in reversed(range(len(layers))):
                W, b = layers[i]
                dZ, dW, db = dense_backward(inputs[i], W, dZ)
                layers[i] = W - alpha * dW, b - alpha * db
    return layers


@wrong("`layers`", HELPERS)
def train_network(X, y, layers, alpha, batch_size, epochs, rng):
    for _ in range(epochs):
        for rows in np.split(rng.permutation(len(y)), range(batch_size, len(y), batch_size)):
            layers[:] = step(X[rows], y[rows], layers, alpha)
    return layers


@wrong("leaves out one batch", HELPERS)
def train_network(X, y, layers, alpha, batch_size, epochs, rng):
    for _ in range(epochs):
        batches = np.split(rng.permutation(len(y)), range(batch_size, len(y), batch_size))
        for rows in batches[1:] or batches:
            layers = step(X[rows], y[rows], layers, alpha)
    return layers
