from tests.answers import right, wrong


@right()
def momentum_and_rmsprop(gradient_at, start, alpha, beta, steps):
    a, b, v, s = [start], [start], 0, 0
    for _ in range(steps):
        v = beta * v + gradient_at(a[-1])
        a.append(a[-1] - alpha * v)
        g = gradient_at(b[-1])
        s = beta * s + (1 - beta) * g**2
        b.append(b[-1] - alpha * g / np.sqrt(s + 1e-8))
    return a, b


@right()
def momentum_and_rmsprop(gradient_at, start, alpha, beta, steps):
    # No memory is stored: it is worked out again from the path.
    heavy, scaled = np.tile(start, (2, steps + 1, 1))
    for t in range(steps):
        last_move = heavy[t] - heavy[max(t - 1, 0)]
        heavy[t + 1] = heavy[t] - alpha * gradient_at(heavy[t]) + beta * last_move
        mean = sum((1 - beta) * beta ** (t - k) * gradient_at(scaled[k]) ** 2 for k in range(t + 1))
        scaled[t + 1] = scaled[t] - alpha * gradient_at(scaled[t]) / (mean**0.5 + 1e-6)
    return heavy, scaled


@wrong("as Adam does")
def momentum_and_rmsprop(gradient_at, start, alpha, beta, steps):
    a, b, v, s = [start], [start], 0, 0
    for _ in range(steps):
        v = beta * v + (1 - beta) * gradient_at(a[-1])
        a.append(a[-1] - alpha * v)
        g = gradient_at(b[-1])
        s = beta * s + (1 - beta) * g**2
        b.append(b[-1] - alpha * g / np.sqrt(s + 1e-8))
    return a, b


@wrong("still Adagrad")
def momentum_and_rmsprop(gradient_at, start, alpha, beta, steps):
    a, b, v, s = [start], [start], 0, 0
    for _ in range(steps):
        v = beta * v + gradient_at(a[-1])
        a.append(a[-1] - alpha * v)
        g = gradient_at(b[-1])
        s = s + g**2
        b.append(b[-1] - alpha * g / np.sqrt(s + 1e-8))
    return a, b


@wrong("two shares swapped")
def momentum_and_rmsprop(gradient_at, start, alpha, beta, steps):
    a, b, v, s = [start], [start], 0, 0
    for _ in range(steps):
        v = beta * v + gradient_at(a[-1])
        a.append(a[-1] - alpha * v)
        g = gradient_at(b[-1])
        s = (1 - beta) * s + beta * g**2
        b.append(b[-1] - alpha * g / np.sqrt(s + 1e-8))
    return a, b


@wrong("add a tiny number")
def momentum_and_rmsprop(gradient_at, start, alpha, beta, steps):
    a, b, v, s = [start], [start], 0, 0
    for _ in range(steps):
        v = beta * v + gradient_at(a[-1])
        a.append(a[-1] - alpha * v)
        g = gradient_at(b[-1])
        s = beta * s + (1 - beta) * g**2
        b.append(b[-1] - alpha * g / np.sqrt(s))
    return a, b


@wrong("first path is that of RMSProp")
def momentum_and_rmsprop(gradient_at, start, alpha, beta, steps):
    a, b, v, s = [start], [start], 0, 0
    for _ in range(steps):
        v = beta * v + gradient_at(a[-1])
        a.append(a[-1] - alpha * v)
        g = gradient_at(b[-1])
        s = beta * s + (1 - beta) * g**2
        b.append(b[-1] - alpha * g / np.sqrt(s + 1e-8))
    return b, a


@wrong("first row is the start")
def momentum_and_rmsprop(gradient_at, start, alpha, beta, steps):
    a, b, v, s = [start], [start], 0, 0
    for _ in range(steps):
        v = beta * v + gradient_at(a[-1])
        a.append(a[-1] - alpha * v)
        g = gradient_at(b[-1])
        s = beta * s + (1 - beta) * g**2
        b.append(b[-1] - alpha * g / np.sqrt(s + 1e-8))
    return a[1:], b[1:]


@wrong("`rmsprop_path`, step 1 goes wrong")
def momentum_and_rmsprop(gradient_at, start, alpha, beta, steps):
    a, b, v, s = [start], [start], 0, 0
    for _ in range(steps):
        v = beta * v + gradient_at(a[-1])
        a.append(a[-1] - alpha * v)
        g = gradient_at(b[-1])
        s = beta * s + (1 - beta) * g**2
        b.append(b[-1] - alpha * g / (s + 1e-8))
    return a, b


@wrong("`rmsprop_path`, step 2 goes wrong")
def momentum_and_rmsprop(gradient_at, start, alpha, beta, steps):
    a, b, v, s = [start], [start], 0, 0
    for _ in range(steps):
        v = beta * v + gradient_at(a[-1])
        a.append(a[-1] - alpha * v)
        g = gradient_at(start)
        s = beta * s + (1 - beta) * g**2
        b.append(b[-1] - alpha * g / np.sqrt(s + 1e-8))
    return a, b


@wrong("keeps nothing of the old mean")
def momentum_and_rmsprop(gradient_at, start, alpha, beta, steps):
    first, second, move, mean = [start], [start], 0, 0
    for _ in range(steps):
        move = beta * move - alpha * gradient_at(first[-1])
        first.append(first[-1] + move)
        gradient = gradient_at(second[-1])
        new_mean = beta * mean + (1 - beta) * gradient**2
        second.append(second[-1] - alpha * gradient / (np.sqrt(new_mean) + 1e-8))
    return np.array(first), np.array(second)


@wrong("first path is that of RMSProp")
def momentum_and_rmsprop(gradient_at, start, alpha, beta, steps):
    path, mean = [start], 0
    for _ in range(steps):
        gradient = gradient_at(path[-1])
        mean = beta * mean + (1 - beta) * gradient**2
        path.append(path[-1] - alpha * gradient / (np.sqrt(mean) + 1e-8))
    return np.array(path), np.array(path)
