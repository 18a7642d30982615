import tracemalloc

import numpy as np
import pandas as pd
import pytest
from scipy.cluster.vq import vq
from sklearn.cluster import KMeans as PeerKMeans

from labutils import datasets
from labutils.algorithms import clustering, palette
from labutils.algorithms.clustering import KMeans, random_start

X = np.random.default_rng(0).normal(size=(200, 4))
PHOTO = datasets.photo("photo_cat", longest_side=90)
PIXELS = PHOTO.reshape(-1, 3)


def test_assignment_and_distortion_agree_with_scipy_even_on_bytes():
    for points in (X, PIXELS):
        start = random_start(points, 5).astype(points.dtype)
        _, distances = vq(points.astype(float), start.astype(float))
        idx = clustering.find_closest_centroids(points, start)
        assert np.linalg.norm(points - start[idx].astype(float), axis=1) == pytest.approx(distances)
        distortion = clustering.compute_distortion(points, idx, start)
        assert distortion == pytest.approx(np.mean(distances**2))


@pytest.mark.parametrize("form", [np.array, pd.DataFrame, np.ndarray.tolist])
def test_run_agrees_with_scikit_learn_from_the_same_start(form):
    ours, peer = KMeans().run(form(X), X[:5]), PeerKMeans(5, init=X[:5], tol=0).fit(X)
    assert ours.centroids == pytest.approx(peer.cluster_centers_)
    assert ours.idx.tolist() == peer.labels_.tolist()
    assert ours.distortion == pytest.approx(peer.inertia_ / len(X))


def test_no_step_raises_the_distortion_and_restarts_keep_the_lowest():
    assert (np.diff([state.distortion for state in KMeans().steps(X, X[:6])]) < 0).all()
    ends = [KMeans().run(X, random_start(X, 6, seed)).distortion for seed in range(5)]
    assert KMeans().fit(X, 6, restarts=5).distortion == min(ends) < max(ends)


def test_an_empty_cluster_keeps_its_centroid():
    result = KMeans().run(X, [X[0], [50] * 4, X[1]])
    assert result.centroids[1].tolist() == [50] * 4 and set(result.idx) == {0, 2}
    assert np.isfinite(clustering.compute_centroids(X, result.idx, 3)).all()
    start = [[120, 90, 60], [0, 255, 0]]
    assert palette.compress(PHOTO, 2, start).palette[1].tolist() == start[1]


def test_a_random_start_has_no_two_equal_rows():
    assert sorted(random_start([1] * 99 + [2], 2).ravel()) == [1, 2]


@pytest.mark.parametrize(("K", "rounds"), [(1, 300), (7, 3), (7, 300), (40, 300)])
def test_compress_takes_the_same_steps_as_plain_kmeans(K, rounds):
    start = random_start(PIXELS, K)
    quick = palette.compress(PHOTO, K, start, rounds)
    plain = KMeans(max_rounds=rounds).run(PIXELS, start)
    assert quick.palette == pytest.approx(plain.centroids)
    assert quick.idx.ravel().tolist() == plain.idx.tolist()
    assert quick.distortion == pytest.approx(plain.distortion)


def test_a_photo_with_few_colours_keeps_them():
    flag = np.array([[[255, 0, 0], [0, 0, 255]]] * 3)
    assert palette.compress(flag, 16).picture.tolist() == flag.tolist()


def test_bits():
    assert palette.compress(np.resize(PHOTO, (128, 128, 3)), 16).bits == 65_920
    assert [palette.count_bits(10, K) for K in (1, 2, 3)] == [24, 58, 92]


def test_memory_does_not_grow_with_the_number_of_colours():
    photo, peaks = datasets.photo("photo_cat"), []
    for K in (4, 256):
        tracemalloc.start()
        palette.compress(photo, K, max_rounds=2)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.1 * peaks[0]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: KMeans().fit([[1, np.nan], [2, 3]], 1), "missing value"),
        (lambda: KMeans().fit(pd.DataFrame({"a": ["x", "y"]}), 1), "text"),
        (lambda: KMeans().fit([1, 1, 2], 3), "only 2 different"),
        (lambda: KMeans().fit(X, 2.5), "whole number"),
        (lambda: KMeans().fit(X, 2, restarts=0), "restarts"),
        (lambda: KMeans().run(X, [[0, 0]]), "4 column"),
        (lambda: palette.compress(PHOTO / 255), "integers from 0 to 255"),
        (lambda: palette.compress(PHOTO[..., 0]), "shape"),
        (lambda: palette.compress(PHOTO, 257), "1 to 256"),
        (lambda: palette.compress(PHOTO, 3, PIXELS[:2]), "3 rows"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
