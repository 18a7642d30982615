import numpy as np
import pandas as pd
import pytest
from sklearn.decomposition import PCA

from labutils import datasets
from labutils.algorithms import pca


@pytest.mark.parametrize("rows", [1000, 30])
def test_agrees_with_scikit_learn_on_digits_whose_corner_pixels_are_constant(rows):
    pixels = datasets.images("digits_8x8")[0].reshape(-1, 64).astype(float)
    X, new = pixels[:rows], pixels[1000:]
    peer = PCA(10, svd_solver="full").fit(X)
    mu, U, explained = pca.fit(pd.DataFrame(X), 10)
    np.testing.assert_allclose(U, peer.components_, atol=1e-8)
    np.testing.assert_allclose(explained, peer.explained_variance_ratio_)
    Z = pca.project(new, mu, U)
    np.testing.assert_allclose(Z, peer.transform(new), atol=1e-8)
    np.testing.assert_allclose(pca.reconstruct(Z, mu, U), peer.inverse_transform(Z), atol=1e-8)


def test_all_components_lose_nothing_and_a_constant_column_explains_nothing():
    X = [[1, 7, 2], [3, 7, 1], [4, 7, 9], [0, 7, 5]]
    mu, U, explained = pca.fit(X, 3)
    assert pca.reconstruct(pca.project(np.array(X), mu, U), mu, U) == pytest.approx(np.array(X))
    assert (explained.sum(), explained[-1]) == pytest.approx((1, 0))


@pytest.mark.parametrize(
    ("X", "k", "cause"),
    [
        ([[1, 2], [3, 5]], 3, "k cannot be 3"),
        ([[1, 2], [3, 5]], 0, "1 or more"),
        ([[1, 2], [1, 2]], 1, "are the same"),
        ([[1, np.nan], [3, 5]], 1, "missing value"),
        ([["a", 2], ["b", 5]], 1, "holds text"),
    ],
)
def test_bad_input_is_named(X, k, cause):
    with pytest.raises(ValueError, match=cause):
        pca.fit(X, k)
