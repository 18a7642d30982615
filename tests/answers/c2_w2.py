from tests.answers import right, wrong


@right()
def relu(z):
    return z * (z > 0)


@right()
def relu(z):
    out = z.copy()
    out[out < 0] = 0
    return out


@right()
def relu(z):
    return np.array([max(0, value) for value in z.ravel()]).reshape(z.shape)


@wrong("np.maximum")
def relu(z):
    return max(0, z)


@wrong()
def relu(z):
    return np.max(0, z)  # fault


@wrong("largest entry")
def relu(z):
    return np.max(z, 0)


@wrong("slope")
def relu(z):
    return np.where(z > 0, 1, 0)


@wrong("changes its input")
def relu(z):
    z[z < 0] = 0
    return z


@wrong("table")
def relu(z):
    return [max(0, value) for value in z]


@right(exercise="softmax")
def my_softmax(z):
    if z.ndim == 2:
        return [my_softmax(row) for row in z]
    powers = [math.exp(value - max(z)) for value in z]
    return [power / sum(powers) for power in powers]


@right()
def softmax(z):
    return np.exp(z - np.logaddexp.reduce(z, axis=-1, keepdims=True))


@right()
def softmax(z):
    powers = np.exp(z.T - z.T.max(axis=0))
    return (powers / (powers.sum(axis=0) + 1e-12)).T


@wrong("^It is right for one small vector.*`np.exp` overflows")
def softmax(z):
    return np.exp(z) / np.exp(z).sum(axis=-1, keepdims=True)


@wrong("whole batch.*overflows", exercise="softmax")
def my_softmax(z):
    return np.exp(z) / np.exp(z).sum()


@wrong("whole batch")
def softmax(z):
    powers = np.exp(z - z.max())
    return powers / powers.sum()


@wrong("One maximum")
def softmax(z):
    powers = np.exp(z - z.max())  # fault
    return powers / powers.sum(axis=-1, keepdims=True)


@wrong("keepdims")
def softmax(z):
    powers = np.exp(z - z.max(axis=-1))
    return powers / powers.sum(axis=-1)


@wrong()
def softmax(z):
    powers = np.exp(z - z.max(axis=1, keepdims=True))  # fault
    return powers / powers.sum(axis=1, keepdims=True)


@wrong("down the columns")
def softmax(z):
    powers = np.exp(z - z.max(axis=0))
    return powers / sum(powers)


@wrong("Subtract the largest")
def softmax(z):
    powers = np.exp(z - z.mean(axis=-1, keepdims=True))
    return powers / powers.sum(axis=-1, keepdims=True)


@wrong("changes its input")
def softmax(z):
    z -= z.max(axis=-1, keepdims=True)
    return np.exp(z) / np.exp(z).sum(axis=-1, keepdims=True)


@right()
def cross_entropy_from_logits(Z, y):
    total = 0
    for logits, label in zip(Z, y):
        top = max(logits)
        total += top + math.log(sum(math.exp(z - top) for z in logits)) - logits[label]
    return total / len(y)


@right()
def cross_entropy_from_logits(Z, y):
    logs = Z - np.logaddexp.reduce(Z, axis=1, keepdims=True)
    return -np.sum(np.eye(Z.shape[1])[y] * logs) / len(y)


@wrong("rounds to 0")
def cross_entropy_from_logits(Z, y):
    return -np.mean(np.log(softmax(Z)[np.arange(len(y)), y]))


@wrong("do not clip")
def cross_entropy_from_logits(Z, y):
    return -np.mean(np.log(softmax(Z)[np.arange(len(y)), y] + 1e-12))


@wrong("overflows")
def cross_entropy_from_logits(Z, y):
    return np.mean(np.log(np.exp(Z).sum(axis=1)) - Z[np.arange(len(y)), y])


@wrong("whole columns")
def cross_entropy_from_logits(Z, y):
    return -np.mean(np.log(softmax(Z)[:, y]))


@wrong("true logit is not")
def cross_entropy_from_logits(Z, y):
    S = Z - Z.max(axis=1, keepdims=True)
    return np.mean(np.log(np.exp(S).sum(axis=1)) - Z[np.arange(len(y)), y])


@wrong("Divide by m")
def cross_entropy_from_logits(Z, y):
    S = Z - Z.max(axis=1, keepdims=True)
    return np.sum(np.log(np.exp(S).sum(axis=1)) - S[np.arange(len(y)), y])


@wrong("whole batch")
def cross_entropy_from_logits(Z, y):
    S = Z - Z.max(axis=1, keepdims=True)
    return np.mean(np.log(np.exp(S).sum()) - S[np.arange(len(y)), y])


@wrong("class numbers")
def cross_entropy_from_logits(Z, y):
    return -np.mean(y * np.log(softmax(Z)))


@right()
def dense_backward(A_in, W, dZ):
    dA_in, dW, db = np.zeros(A_in.shape), np.zeros(W.shape), np.zeros(W.shape[1])
    for i in range(len(A_in)):
        for j in range(W.shape[1]):
            db[j] += dZ[i, j]
            for k in range(len(W)):
                dW[k, j] += A_in[i, k] * dZ[i, j]
                dA_in[i, k] += W[k, j] * dZ[i, j]
    return dA_in, dW, db


@right()
def dense_backward(A_in, W, dZ):
    return np.dot(dZ, W.T), np.dot(A_in.T, dZ), np.sum(dZ, axis=0)


@right()
def dense_backward(A_in, W, dZ):
    return [np.dot(W, dZ.T).T, np.einsum("ik,ij->kj", A_in, dZ), np.ones(len(dZ)) @ dZ]


@wrong("already holds the 1/m")
def dense_backward(A_in, W, dZ):
    return dZ @ W.T, A_in.T @ dZ / len(dZ), dZ.mean(axis=0)


@wrong("sums over the units")
def dense_backward(A_in, W, dZ):
    return dZ @ W.T, A_in.T @ dZ, dZ.sum(axis=1)


@wrong("transposed")
def dense_backward(A_in, W, dZ):
    return dZ @ W.T, dZ.T @ A_in, dZ.sum(axis=0)


@wrong()
def dense_backward(A_in, W, dZ):
    return dZ @ W, A_in.T @ dZ, dZ.sum(axis=0)  # fault


@wrong("swapped")
def dense_backward(A_in, W, dZ):
    return A_in.T @ dZ, dZ.sum(axis=0), dZ @ W.T


@wrong("axes differ")
def dense_backward(A_in, W, dZ):
    return dZ @ W.T, A_in.T @ dZ, dZ.sum(axis=0, keepdims=True)


@wrong("3 results")
def dense_backward(A_in, W, dZ):
    return A_in.T @ dZ, dZ.sum(axis=0)


@right()
def adam_step(w, gradient, m, v, t, alpha, beta1=0.9, beta2=0.999, epsilon=1e-8):
    w, m, v = w.copy(), m.copy(), v.copy()
    for i in np.ndindex(w.shape):
        m[i] = beta1 * m[i] + (1 - beta1) * gradient[i]
        v[i] = beta2 * v[i] + (1 - beta2) * gradient[i] ** 2
        w[i] -= alpha * m[i] / (1 - beta1**t) / (math.sqrt(v[i] / (1 - beta2**t)) + epsilon)
    return w, m, v


@right()
def adam_step(w, g, m, v, t, alpha, beta1=0.9, beta2=0.999, epsilon=1e-8):
    m, v = m + (1 - beta1) * (g - m), v + (1 - beta2) * (g * g - v)
    m_hat, v_hat = m / (1 - beta1**t), v / (1 - beta2**t)
    return w - alpha * m_hat / (v_hat**0.5 + epsilon), m, v


@wrong("no bias correction")
def adam_step(w, g, m, v, t, alpha, beta1=0.9, beta2=0.999, epsilon=1e-8):
    m, v = beta1 * m + (1 - beta1) * g, beta2 * v + (1 - beta2) * g**2
    return w - alpha * m / (np.sqrt(v) + epsilon), m, v


@wrong("corrected m or v")
def adam_step(w, g, m, v, t, alpha, beta1=0.9, beta2=0.999, epsilon=1e-8):
    m = (beta1 * m + (1 - beta1) * g) / (1 - beta1**t)
    v = (beta2 * v + (1 - beta2) * g**2) / (1 - beta2**t)
    return w - alpha * m / (np.sqrt(v) + epsilon), m, v


@wrong("after the square root")
def adam_step(w, g, m, v, t, alpha, beta1=0.9, beta2=0.999, epsilon=1e-8):
    m, v = beta1 * m + (1 - beta1) * g, beta2 * v + (1 - beta2) * g**2
    return w - alpha * m / (1 - beta1**t) / np.sqrt(v / (1 - beta2**t) + epsilon), m, v


@wrong()
def adam_step(w, g, m, v, t, alpha, beta1=0.9, beta2=0.999, epsilon=1e-8):
    m, v = beta1 * m + (1 - beta1) * g, beta2 * v + (1 - beta2) * g**2
    return w - alpha * m / (1 - beta1**t) / np.sqrt(v / (1 - beta2**t)) + epsilon, m, v  # fault


@wrong()
def adam_step(w, g, m, v, t, alpha, beta1=0.9, beta2=0.999, epsilon=1e-8):
    m, v = beta1 * m + (1 - beta1) * g, beta2 * v + (1 - beta2) * g  # fault
    return w - alpha * m / (1 - beta1**t) / (np.sqrt(v / (1 - beta2**t)) + epsilon), m, v


@wrong("Use the arguments")
def adam_step(w, g, m, v, t, alpha, beta1=0.9, beta2=0.999, epsilon=1e-8):
    m, v = 0.9 * m + 0.1 * g, 0.999 * v + 0.001 * g**2
    return w - alpha * m / (1 - 0.9**t) / (np.sqrt(v / (1 - 0.999**t)) + epsilon), m, v


@wrong("changes its input `w`")
def adam_step(w, g, m, v, t, alpha, beta1=0.9, beta2=0.999, epsilon=1e-8):
    m, v = beta1 * m + (1 - beta1) * g, beta2 * v + (1 - beta2) * g**2
    w -= alpha * m / (1 - beta1**t) / (np.sqrt(v / (1 - beta2**t)) + epsilon)
    return w, m, v


@right()
def convolve(image, kernel):
    rows, columns = kernel.shape
    out = np.zeros((image.shape[0] - rows + 1, image.shape[1] - columns + 1))
    for i in range(out.shape[0]):
        for j in range(out.shape[1]):
            out[i, j] = np.sum(image[i : i + rows, j : j + columns] * kernel)
    return out


@right()
def convolve(image, kernel):
    h, w = np.subtract(image.shape, kernel.shape) + 1
    return sum(k * image[i : i + h, j : j + w] for (i, j), k in np.ndenumerate(kernel))


@wrong(r"note the \+ 1")
def convolve(image, kernel):
    (h, w), (r, c) = image.shape, kernel.shape
    out = np.zeros((h - r, w - c))
    for i, j in np.ndindex(out.shape):
        out[i, j] = np.sum(image[i : i + r, j : j + c] * kernel)
    return out


@wrong("matrix product")
def convolve(image, kernel):
    windows = np.lib.stride_tricks.sliding_window_view(image, kernel.shape)
    return np.sum(windows @ kernel, axis=(2, 3))


@wrong("flipped")
def convolve(image, kernel):
    windows = np.lib.stride_tricks.sliding_window_view(image, kernel.shape)
    return np.sum(windows * kernel[::-1, ::-1], axis=(2, 3))


@wrong("size from `kernel.shape`")
def convolve(image, kernel):
    (h, w), k = image.shape, len(kernel)
    out = np.zeros((h - k + 1, w - k + 1))
    for i, j in np.ndindex(out.shape):
        out[i, j] = np.sum(image[i : i + k, j : j + k] * kernel)
    return out


@wrong("kernel's shape")
def convolve(image, kernel):
    out = np.zeros(np.subtract(image.shape, 2))
    for i, j in np.ndindex(out.shape):
        out[i, j] = np.sum(image[i : i + 3, j : j + 3] * kernel)
    return out


@wrong("last columns stay at 0")
def convolve(image, kernel):
    rows, columns = kernel.shape
    out = np.zeros((image.shape[0] - rows + 1, image.shape[1] - columns + 1))
    for i in range(len(out)):
        for j in range(len(out)):
            out[i, j] = np.sum(image[i : i + rows, j : j + columns] * kernel)
    return out


@wrong("^(?!.*rounded)")
def relu(z):
    return np.where(z > 1, z, 0)  # fault


@wrong("It fails on large logits")
def softmax(z):
    powers = np.exp(np.clip(z, -500, 500))
    return powers / powers.sum(axis=-1, keepdims=True)


@wrong("It fails on large logits")
def softmax(z):
    if z.ndim == 1:
        return np.exp(z - z.max()) / np.exp(z - z.max()).sum()
    return np.exp(z) / np.exp(z).sum(axis=1, keepdims=True)


@wrong("logits are far apart")
def cross_entropy_from_logits(Z, y):
    S = Z - Z.min(axis=1, keepdims=True)
    return np.mean(np.log(np.exp(S).sum(axis=1)) - S[np.arange(len(y)), y])


@wrong("corrected m or v")
def adam_step(w, g, m, v, t, alpha, beta1=0.9, beta2=0.999, epsilon=1e-8):
    m = (beta1 * m + (1 - beta1) * g) / (1 - beta1**t)
    v = beta2 * v + (1 - beta2) * g**2
    return w - alpha * m / (np.sqrt(v / (1 - beta2**t)) + epsilon), m, v


@wrong("another `epsilon`. Use the argument")
def adam_step(w, g, m, v, t, alpha, beta1=0.9, beta2=0.999, epsilon=1e-8):
    m, v = beta1 * m + (1 - beta1) * g, beta2 * v + (1 - beta2) * g**2
    return w - alpha * m / (1 - beta1**t) / (np.sqrt(v / (1 - beta2**t)) + 1e-8), m, v
