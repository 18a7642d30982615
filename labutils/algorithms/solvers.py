"""Go straight to the lowest regularised cost, where gradient descent would be too slow."""

import numpy as np

from labutils.algorithms import Array


def ridge(X: Array, y: Array, lambda_: float) -> tuple[Array, float]:
    """The (w, b) with the lowest squared-error cost plus λ/2m · Σw². X is (m, n) and y is (m,)."""
    centre, level = X.mean(axis=0), y.mean()
    # Extra rows that pull each weight to 0 are steadier than forming XᵀX + λI.
    rows = np.vstack([X - centre, np.sqrt(lambda_) * np.eye(X.shape[1])])
    w = np.linalg.lstsq(rows, np.append(y - level, np.zeros(X.shape[1])))[0]
    return w, level - centre @ w
