from tests.answers import right, wrong

SIGMOID = "from labutils.algorithms.logistic import sigmoid"


@right(exercise="dense")
def my_dense(a_in, W, b, g):
    activations = np.zeros(W.shape[1])
    for unit, weights in enumerate(W.T):
        activations[unit] = g(np.dot(weights, a_in) + b[unit])
    return activations


@right()
def dense(a_in, W, b, g):
    result = []
    for j in range(len(b)):
        z = b[j]
        for i in range(len(a_in)):
            z += a_in[i] * W[i][j]
        result.append(g(z))
    return result


@right()
def dense(a_in, W, b, g):
    return g(W.T @ a_in + b)


@wrong("column of W, not a row")
def dense(a_in, W, b, g):
    return [g(np.dot(W[j], a_in) + b[j]) for j in range(len(b))]


@wrong("column of W, not a row")
def dense(a_in, W, b, g):
    return [g(np.sum(W[j, :] * a_in) + b[j]) for j in range(len(b))]


@wrong("one unit for each input")
def dense(a_in, W, b, g):
    out = np.zeros(W.shape[0])
    for j in range(W.shape[0]):
        out[j] = g(np.dot(W[:, j], a_in) + b[j])
    return out


@wrong("bias is missing")
def dense(a_in, W, b, g):
    return [g(W[:, j] @ a_in) for j in range(len(b))]


@wrong("outside the activation")
def dense(a_in, W, b, g):
    return [g(W[:, j] @ a_in) + b[j] for j in range(len(b))]


@wrong("Apply the activation")
def dense(a_in, W, b, g):
    return a_in @ W + b


@wrong("always uses the sigmoid", before=SIGMOID)
def dense(a_in, W, b, g):
    return sigmoid(a_in @ W + b)


@wrong()
def dense(a_in, W, b, g):
    out = np.zeros(len(b))
    for j in range(len(b)):
        out[j] = g(W[:, j] @ a_in + b)  # fault
    return out


@wrong("inside the loop")
def dense(a_in, W, b, g):
    out = np.zeros(len(b))
    for j in range(len(b)):
        out[j] = g(W[:, j] @ a_in + b[j])
        return out


@wrong()
def dense(a_in, W, b, g):
    out, z = [], 0
    for j in range(len(b)):
        z += W[:, j] @ a_in + b[j]  # fault
        out.append(g(z))
    return out


@wrong("integers")
def dense(a_in, W, b, g):
    out = np.zeros_like(b)
    for j in range(len(b)):
        out[j] = g(W[:, j] @ a_in + b[j])
    return out


@wrong("3 is hard-coded")
def dense(a_in, W, b, g):
    return [g(W[:, j] @ a_in + b[j]) for j in range(3)]  # fault


@right(exercise="dense_batch")
def my_dense_v(A_in, W, b, g):
    return g(np.matmul(A_in, W) + b)


@right()
def dense_batch(A_in, W, b, g):
    return [dense(row, W, b, g) for row in A_in]


@right()
def dense_batch(A_in, W, b, g):
    out = np.zeros((len(A_in), len(b)))
    for i in range(len(A_in)):
        for j in range(len(b)):
            out[i, j] = g(sum(A_in[i, k] * W[k, j] for k in range(len(W))) + b[j])
    return out


@wrong()
def dense_batch(A_in, W, b, g):
    return g(W @ A_in + b)  # fault


@wrong()
def dense_batch(A_in, W, b, g):
    return g(np.dot(A_in, W.T) + b)  # fault


@wrong("matrix product `@`")
def dense_batch(A_in, W, b, g):
    return g(A_in * W + b)


@wrong("outside the activation")
def dense_batch(A_in, W, b, g):
    return g(A_in @ W) + b


@wrong("transposed")
def dense_batch(A_in, W, b, g):
    return g(W.T @ A_in.T + b[:, None])


@wrong("one example or one unit")
def dense_batch(A_in, W, b, g):
    return g(A_in @ W + b).squeeze()


@wrong("global", before="W1 = np.ones((2, 3))")
def dense_batch(A_in, W, b, g):
    return g(A_in @ W1 + b)


@right()
def forward(X, layers):
    for i in range(len(layers)):
        X = dense_batch(X, layers[i][0], layers[i][1], layers[i][2])
    return X


@right()
def forward(X, layers):
    return forward(dense_batch(X, *layers[0]), layers[1:]) if layers else X


@right()
def forward(X, layers):
    rows = []
    for a in X:
        for W, b, g in layers:
            a = dense(a, W, b, g)
        rows.append(a)
    return rows


@wrong("each layer got `X`")
def forward(X, layers):
    for W, b, g in layers:
        A = dense_batch(X, W, b, g)
    return A


@wrong("inside the loop")
def forward(X, layers):
    for W, b, g in layers:
        X = dense_batch(X, W, b, g)
        return X


@wrong("past the end")
def forward(X, layers):
    return dense_batch(dense_batch(dense_batch(X, *layers[0]), *layers[1]), *layers[2])  # fault


@wrong("Only two layers")
def forward(X, layers):
    return dense_batch(dense_batch(X, *layers[0]), *layers[1])


@wrong("applied twice")
def forward(X, layers):
    for W, b, g in layers:
        X = g(dense_batch(X, W, b, g))
    return X


@wrong()
def forward(X, layers):
    for W, b, g in layers:
        X = dense(X, W, b, g)  # fault
    return X


@wrong("every layer")
def forward(X, layers):
    found = []
    for layer in layers:
        X = dense_batch(X, *layer)
        found.append(X)
    return found


@wrong("changes its input `layers`")
def forward(X, layers):
    while layers:
        X = dense_batch(X, *layers.pop(0))
    return X


@right()
def count_parameters(sizes):
    total = 0
    for i in range(1, len(sizes)):
        total += (sizes[i - 1] + 1) * sizes[i]
    return total


@right()
def count_parameters(sizes):
    return np.dot(sizes[:-1], sizes[1:]) + np.sum(sizes[1:])


@wrong("biases are not counted")
def count_parameters(sizes):
    return np.dot(sizes[:-1], sizes[1:])


@wrong("one bias for each layer")
def count_parameters(sizes):
    return sum(a * b + 1 for a, b in zip(sizes, sizes[1:]))


@wrong("one bias for each input")
def count_parameters(sizes):
    return sum(a * (b + 1) for a, b in zip(sizes, sizes[1:]))


@wrong("extra layer")
def count_parameters(sizes):
    return sum((sizes[i - 1] + 1) * sizes[i] for i in range(len(sizes)))


@wrong()
def count_parameters(sizes):
    return sum((sizes[i] + 1) * sizes[i + 1] for i in range(len(sizes)))  # fault


@wrong("overwrites `total`")
def count_parameters(sizes):
    total = 0
    for a, b in zip(sizes, sizes[1:]):
        total = a * b + b  # fault
    return total


@wrong("last entries stay at 0")
def dense(a_in, W, b, g):
    a = np.zeros(W.shape[1])
    for j in range(W.shape[0]):
        a[j] = g(np.dot(W[:, j], a_in) + b[j])
    return a


@wrong("carried over")
def dense(a_in, W, b, g):
    a, z = np.zeros(W.shape[1]), 0
    for j in range(W.shape[1]):
        for i in range(len(a_in)):
            z += W[i, j] * a_in[i]
        a[j] = g(z + b[j])
    return a


@wrong("first layer's activation")
def forward(X, layers):
    g = layers[0][2]
    for W, b, _ in layers:
        X = dense_batch(X, W, b, g)
    return X


@wrong("first layer always uses the sigmoid", before=SIGMOID)
def forward(X, layers):
    A = dense_batch(X, layers[0][0], layers[0][1], sigmoid)
    for W, b, g in layers[1:]:
        A = dense_batch(A, W, b, g)
    return A
