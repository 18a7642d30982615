from tests.answers import right, wrong


@right()
def fit_gaussian(X):
    m, n = X.shape
    mu = [sum(X[:, j]) / m for j in range(n)]
    Sigma = np.zeros((n, n))
    for i in range(m):
        for j in range(n):
            for k in range(n):
                Sigma[j, k] += (X[i, j] - mu[j]) * (X[i, k] - mu[k])
    return mu, Sigma / m


@right()
def fit_gaussian(X):
    mu = X.mean(axis=0)
    return mu, X.T @ X / len(X) - np.outer(mu, mu)


@right()
def fit_gaussian(X):
    return X.mean(axis=0), np.atleast_2d(np.cov(X, rowvar=False, bias=True))


@wrong("m − 1")
def fit_gaussian(X):
    return X.mean(axis=0), np.cov(X.T)


@wrong("each row for a feature")
def fit_gaussian(X):
    return X.mean(axis=0), np.cov(X)


@right()
def fit_gaussian(X):
    return X.mean(axis=0), np.cov(X.T, bias=True)


@wrong("only the variances")
def fit_gaussian(X):
    return X.mean(axis=0), X.var(axis=0)


@wrong("standard deviations")
def fit_gaussian(X):
    return X.mean(axis=0), X.std(axis=0)


@wrong("not subtracted")
def fit_gaussian(X):
    return X.mean(axis=0), X.T @ X / len(X)


@wrong()
def fit_gaussian(X):
    D = X - X.mean()  # fault
    return X.mean(), D.T @ D / len(X)


@wrong()
def fit_gaussian(X):
    D = X - X.mean(axis=1)  # fault
    return X.mean(axis=1), D.T @ D / len(X)


@wrong("changes its input `X`")
def fit_gaussian(X):
    mu = X.mean(axis=0)
    X -= mu
    return mu, X.T @ X / len(X)


@wrong("np.outer")
def fit_gaussian(X):
    mu, Sigma = X.mean(axis=0), np.zeros((X.shape[1], X.shape[1]))
    for row in X:
        Sigma += (row - mu) @ (row - mu).T
    return mu, Sigma / len(X)


@wrong("matrix product")
def fit_gaussian(X):
    D = X - X.mean(axis=0)
    return X.mean(axis=0), D.T * D / len(X)


@right()
def gaussian_log_density(X, mu, Sigma):
    logs = []
    for row in X:
        v = row - mu
        d2 = v @ np.linalg.inv(Sigma) @ v
        logs.append(-0.5 * (d2 + math.log(np.linalg.det(Sigma)) + len(mu) * math.log(2 * math.pi)))
    return logs


@right()
def gaussian_log_density(X, mu, Sigma):
    D = X - mu
    constant = np.log(1 / np.sqrt(np.linalg.det(2 * np.pi * Sigma)))
    return constant - np.diag(D @ np.linalg.solve(Sigma, D.T)) / 2


@wrong("rounds to 0")
def gaussian_log_density(X, mu, Sigma):
    d2 = np.sum((X - mu) @ np.linalg.inv(Sigma) * (X - mu), axis=1)
    return np.log(np.exp(-d2 / 2) / np.sqrt(np.linalg.det(2 * np.pi * Sigma)))


@wrong("Return its log")
def gaussian_log_density(X, mu, Sigma):
    d2 = np.sum((X - mu) @ np.linalg.inv(Sigma) * (X - mu), axis=1)
    return np.exp(-d2 / 2) / np.sqrt(np.linalg.det(2 * np.pi * Sigma))


@wrong("entry by entry")
def gaussian_log_density(X, mu, Sigma):
    d2 = np.sum((X - mu) @ Sigma**-1 * (X - mu), axis=1)
    return -(d2 + np.log(np.linalg.det(2 * np.pi * Sigma))) / 2


@wrong("number of examples")
def gaussian_log_density(X, mu, Sigma):
    d2 = np.sum((X - mu) @ np.linalg.inv(Sigma) * (X - mu), axis=1)
    return -(d2 + np.log(np.linalg.det(Sigma)) + len(X) * np.log(2 * np.pi)) / 2


@wrong("every example with every other")
def gaussian_log_density(X, mu, Sigma):
    d2 = (X - mu) @ np.linalg.inv(Sigma) @ (X - mu).T
    return -(d2 + np.log(np.linalg.det(2 * np.pi * Sigma))) / 2


@wrong()
def gaussian_log_density(X, mu, Sigma):
    d2 = np.sum((X - mu) @ np.linalg.inv(Sigma) * (X - mu), axis=0)  # fault
    return -(d2 + np.log(np.linalg.det(2 * np.pi * Sigma))) / 2


@wrong("only the first term")
def gaussian_log_density(X, mu, Sigma):
    d2 = np.sum((X - mu) @ np.linalg.inv(Sigma) * (X - mu), axis=1)
    return -0.5 * d2 + np.log(np.linalg.det(Sigma)) + len(mu) * np.log(2 * np.pi)  # fault


@wrong()
def gaussian_log_density(X, mu, Sigma):
    d2 = np.sum((X - mu) @ np.linalg.inv(Sigma) * (X - mu), axis=1)
    return -d2 / 2 - np.log(np.linalg.det(Sigma)) + len(mu) * np.log(2 * np.pi) / 2  # fault


@wrong("no square")
def gaussian_log_density(X, mu, Sigma):
    d = np.sum((X - mu) @ np.linalg.inv(Sigma) * (X - mu), axis=1)
    return -(d**2 + np.log(np.linalg.det(2 * np.pi * Sigma))) / 2


@wrong()
def gaussian_log_density(X, mu, Sigma):
    d2 = np.sum((X - mu) @ np.linalg.inv(Sigma) * (X - mu), axis=1)
    return -(d2 + np.log(np.linalg.det(Sigma)) + len(mu) * np.log(2) * np.pi) / 2  # fault


@right()
def posterior(log_density0, log_density1, prior1):
    result = []
    for zero, one in zip(log_density0, log_density1):
        top = max(zero, one)
        a, b = math.exp(one - top) * prior1, math.exp(zero - top) * (1 - prior1)
        result.append(a / (a + b))
    return result


@right()
def posterior(log_density0, log_density1, prior1):
    one, zero = log_density1 + np.log(prior1), log_density0 + np.log(1 - prior1)
    return np.exp(one - np.logaddexp(one, zero))


@right()
def posterior(log_density0, log_density1, prior1):
    result = np.zeros(len(log_density0))
    for i in range(len(result)):
        z = log_density1[i] - log_density0[i] + math.log(prior1 / (1 - prior1))
        result[i] = 1 / (1 + np.exp(-z))
    return result


@wrong("both densities are lost")
def posterior(log_density0, log_density1, prior1):
    one, zero = np.exp(log_density1) * prior1, np.exp(log_density0) * (1 - prior1)
    return one / (one + zero)


@wrong("overflows")
def posterior(log_density0, log_density1, prior1):
    odds = np.exp(log_density1 - log_density0) * prior1 / (1 - prior1)
    return odds / (1 + odds)


@wrong("prior plays no part")
def posterior(log_density0, log_density1, prior1):
    return 1 / (1 + np.exp(log_density0 - log_density1))


@wrong("class 0")
def posterior(log_density0, log_density1, prior1):
    return 1 / (1 + np.exp(log_density1 - log_density0 + np.log(prior1 / (1 - prior1))))


@wrong("as if they were densities")
def posterior(log_density0, log_density1, prior1):
    return log_density1 * prior1 / (log_density1 * prior1 + log_density0 * (1 - prior1))


@wrong("brackets")
def posterior(log_density0, log_density1, prior1):
    z = log_density1 - log_density0 + np.log(prior1 / 1 - prior1)
    return 1 / (1 + np.exp(-z))


@right()
def shared_covariance(Sigma0, Sigma1, m0, m1):
    return np.average([Sigma0, Sigma1], axis=0, weights=[m0, m1])


@right()
def shared_covariance(Sigma0, Sigma1, m0, m1):
    n, share = len(Sigma0), m1 / (m0 + m1)
    return [[(1 - share) * Sigma0[j, k] + share * Sigma1[j, k] for k in range(n)] for j in range(n)]


@wrong("count equally")
def shared_covariance(Sigma0, Sigma1, m0, m1):
    return (Sigma0 + Sigma1) / 2


@wrong("changed places")
def shared_covariance(Sigma0, Sigma1, m0, m1):
    return (m1 * Sigma0 + m0 * Sigma1) / (m0 + m1)


@wrong("brackets")
def shared_covariance(Sigma0, Sigma1, m0, m1):
    return (m0 * Sigma0 + m1 * Sigma1) / m0 + m1


@wrong("use `\\*`")
def shared_covariance(Sigma0, Sigma1, m0, m1):
    return (m0 @ Sigma0 + m1 @ Sigma1) / (m0 + m1)


@right()
def logistic_weights(mu0, mu1, Sigma, prior1):
    inverse = np.linalg.inv(Sigma)
    b = (mu0 @ inverse @ mu0 - mu1 @ inverse @ mu1) / 2 + np.log(prior1) - np.log(1 - prior1)
    return (mu1 - mu0) @ inverse, b


@right()
def logistic_weights(mu0, mu1, Sigma, prior1):
    inverse, n = np.linalg.inv(Sigma), len(mu0)
    w = [sum(inverse[j, k] * (mu1[k] - mu0[k]) for k in range(n)) for j in range(n)]
    b = math.log(prior1 / (1 - prior1))
    for j in range(n):
        b -= w[j] * (mu0[j] + mu1[j]) / 2
    return w, b


@wrong("towards class 0")
def logistic_weights(mu0, mu1, Sigma, prior1):
    w = np.linalg.inv(Sigma) @ (mu0 - mu1)
    return w, -w @ (mu0 + mu1) / 2 + np.log(prior1 / (1 - prior1))


@wrong("prior plays no part")
def logistic_weights(mu0, mu1, Sigma, prior1):
    w = np.linalg.inv(Sigma) @ (mu1 - mu0)
    return w, -w @ (mu0 + mu1) / 2


@wrong("must use the inverse")
def logistic_weights(mu0, mu1, Sigma, prior1):
    w = Sigma @ (mu1 - mu0)
    return w, -w @ (mu0 + mu1) / 2 + np.log(prior1 / (1 - prior1))


@wrong()
def logistic_weights(mu0, mu1, Sigma, prior1):
    w = np.linalg.inv(Sigma) @ (mu1 - mu0)
    return w, -0.5 * w * (mu0 + mu1) + np.log(prior1 / (1 - prior1))  # fault


@wrong("their sum")
def logistic_weights(mu0, mu1, Sigma, prior1):
    w = np.linalg.inv(Sigma) @ (mu1 - mu0)
    return w, -w @ (mu1 - mu0) / 2 + np.log(prior1 / (1 - prior1))


@wrong("brackets")
def logistic_weights(mu0, mu1, Sigma, prior1):
    w = np.linalg.inv(Sigma) @ mu1 - mu0
    return w, -w @ (mu0 + mu1) / 2 + np.log(prior1 / (1 - prior1))


@wrong()
def gaussian_log_density(X, mu, Sigma):
    d2 = np.array([v @ np.linalg.inv(Sigma) @ v for v in X - mu])
    return -(d2 + np.log2(np.linalg.det(Sigma)) + len(mu) * np.log2(2 * np.pi)) / 2  # fault


@wrong()
def posterior(log_density0, log_density1, prior1):
    z = np.log(log_density1) - np.log(log_density0) + np.log(prior1 / (1 - prior1))  # fault
    return 1 / (1 + np.exp(-z))


@wrong()
def logistic_weights(mu0, mu1, Sigma, prior1):
    w = np.linalg.inv(Sigma) @ (mu1 - mu0)
    return w, -0.5 * w @ mu0 + mu1 + np.log(prior1 / (1 - prior1))  # fault


@wrong()
def gaussian_log_density(X, mu, Sigma):
    d2 = np.sum((X - mu) @ np.linalg.inv(Sigma) * (X - mu), axis=1)
    return -(d2 + np.log(np.linalg.det(Sigma)) + np.log(len(mu) * 2 * np.pi)) / 2  # fault


@wrong("`math.exp` stops there")
def posterior(log_density0, log_density1, prior1):
    odds = [math.exp(z) * prior1 / (1 - prior1) for z in log_density1 - log_density0]
    return [each / (1 + each) for each in odds]


@wrong("term with the means has the wrong sign")
def logistic_weights(mu0, mu1, Sigma, prior1):
    w = np.linalg.solve(Sigma, mu1 - mu0)
    return w, w @ (mu0 + mu1) / 2 + np.log(prior1 / (1 - prior1))


@wrong()
def logistic_weights(mu0, mu1, Sigma, prior1):
    w = np.linalg.solve(Sigma, np.abs(mu1 - mu0))  # fault
    return w, -w @ (mu0 + mu1) / 2 + np.log(prior1 / (1 - prior1))


@wrong()
def gaussian_log_density(X, mu, Sigma):
    D = np.abs(X - mu)  # fault
    distances = np.sum(D @ np.linalg.inv(Sigma) * D, axis=1)
    return -(distances + np.log(np.linalg.det(2 * np.pi * Sigma))) / 2


@wrong()
def fit_gaussian(X):
    mu = X.mean(axis=0)
    Sigma = np.abs((X - mu).T @ (X - mu)) / len(X)  # fault
    return mu, Sigma


@wrong("both densities are lost")
def posterior(log_density0, log_density1, prior1):
    way0, way1 = np.exp(log_density0) * (1 - prior1), np.exp(log_density1) * prior1
    return way1 / (way0 + way1 + 1e-300)
