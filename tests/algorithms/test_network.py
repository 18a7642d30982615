import pickle
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import optimize, signal, special
from sklearn.linear_model import Ridge
from sklearn.metrics import log_loss
from sklearn.neural_network import MLPClassifier

from labutils import datasets
from labutils.algorithms import _bare, network
from labutils.algorithms._training.updating import Optimizer
from labutils.algorithms.augmentation import shift_images
from labutils.algorithms.model import Network, Parts
from labutils.algorithms.training import fit, train

rng = np.random.default_rng(0)
X = rng.normal(size=(20, 4))
LABELS = np.arange(20) % 3
TARGETS = {
    "squared_error": rng.normal(size=(20, 3)),
    "binary": rng.integers(2, size=(20, 3)),
    "softmax": LABELS,
}


def classifier(**settings):
    return Network([4, 6, 5, 3], loss="softmax", **settings)


def finite_differences(net, cost):
    def cost_at(parameters):
        net.parameters = parameters
        return cost()

    return optimize.approx_fprime(net.parameters.copy(), cost_at, 1e-7)


@pytest.mark.parametrize("activation", ["linear", "sigmoid", "relu"])
@pytest.mark.parametrize("loss", TARGETS)
@pytest.mark.parametrize("lambda_", [0, 3])
def test_gradient_matches_finite_differences(activation, loss, lambda_):
    net = Network([4, 6, 5, 3], activation, loss, dtype=float)
    net.parameters += np.random.default_rng(1).normal(0, 0.2, net.parameters.size)
    gradient = net.gradient(X, TARGETS[loss], lambda_)
    expected = finite_differences(net, lambda: net.cost(X, TARGETS[loss], lambda_))
    assert_allclose(gradient, expected, atol=1e-5)


def test_a_relu_that_leaks_never_reverses_the_slope():
    net = Network([1, 1, 1], dtype=float, parts=Parts(relu=lambda z: np.maximum(z, 0.1 * z)))
    net.parameters = [1, -2, 1, 0]
    assert net.backward(net.activations([[1.0]]), np.ones((1, 1)))[0] >= 0


def test_backward_takes_any_upstream_gradient():
    tower, other = Network([4, 6, 3], dtype=float), TARGETS["squared_error"]
    gradient = tower.backward(tower.activations(X), other)
    expected = finite_differences(tower, lambda: np.sum(tower(X) * other))
    assert_allclose(gradient, expected, atol=1e-5)


def test_exercises_match_scipy_and_scikit_learn():
    Z = 3 * X[:, :3]
    assert_allclose(network.softmax(Z), special.softmax(Z, axis=1))
    assert_allclose(network.softmax(Z[0]), special.softmax(Z[0]))
    expected = log_loss(LABELS, special.softmax(Z, axis=1))
    assert_allclose(network.cross_entropy_from_logits(Z, LABELS), expected)
    assert_allclose(network.convolve(X, Z[:2]), signal.correlate2d(X, Z[:2], "valid"))


def test_forward_passes_agree():
    net = classifier(dtype=float)
    net.parameters += 0.1
    assert_allclose(network.forward(X, net.layers), net.probabilities(X))
    assert_allclose(network.dense(X[2], *net.layers[0]), net.activations(X)[1][2])
    assert_allclose(net(X[2]), net(X)[2])


def test_parameter_counts():
    assert network.count_parameters([400, 25, 15, 1]) == 10_431
    assert Network([400, 25, 15, 10]).parameters.size == 10_575


def test_exercises_keep_float32_and_their_inputs_and_survive_extremes():
    network, adam_step = _bare.network, _bare.optimizers.adam_step
    Z = np.float32([[1000, -1000], [-1000, -1000]])
    Z.flags.writeable = False
    results = [
        network.dense(Z[0], Z, Z[1], _bare.sigmoid),
        network.forward(Z, [(Z, Z[0], network.relu)]),
        network.softmax(Z),
        network.cross_entropy_from_logits(Z, np.array([1, 0])),
        network.convolve(Z, Z),
        *network.dense_backward(Z, Z, Z),
        *adam_step(Z, Z, Z, Z**2, 1, 0.1),
    ]
    assert all(result.dtype == np.float32 and np.isfinite(result).all() for result in results)
    assert results[3] == pytest.approx((2000 + np.log(2)) / 2)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize(("ours", "theirs"), [("adam", "adam"), ("descent", "sgd")])
def test_training_follows_scikit_learn_step_for_step(ours, theirs):
    peer = MLPClassifier(
        (6, 5), solver=theirs, alpha=2, learning_rate_init=0.01, momentum=0, random_state=0
    )
    peer.set_params(max_iter=1, epsilon=1e-12).fit(X, LABELS)
    net = classifier(dtype=float)
    for mine, other in zip(net.weights + net.biases, peer.coefs_ + peer.intercepts_):
        mine[:] = other
    peer.set_params(warm_start=True, max_iter=30, n_iter_no_change=99).fit(X, LABELS)
    fit(net, X, LABELS, 30, alpha=0.01, batch_size=None, optimizer=ours, lambda_=2)
    assert_allclose(net.probabilities(X), peer.predict_proba(X), atol=1e-5)


def test_one_linear_unit_is_ridge_regression():
    net, y = Network([4, 1]), X @ [1, 2, 3, 4] + 5
    fit(net, X, y, 500, alpha=0.2, optimizer="descent", lambda_=3)
    assert_allclose(net.predict(X), Ridge(3).fit(X, y).predict(X), atol=1e-4)


def test_binary_loss_matches_scikit_learn():
    net, y = Network([4, 3, 1], "sigmoid", "binary", dtype=float), X[:, 0] > 0
    assert_allclose(net.cost(X, y), log_loss(y, net.probabilities(X)))
    fit(net, X, y, 300, alpha=0.05)
    assert_array_equal(net.predict(X), y)


@pytest.mark.parametrize(
    ("hidden", "settings", "floor"),
    [
        ((25, 15), {"epochs": 40}, 0.90),
        (
            (128, 64),
            {"epochs": 40, "batch_size": 64, "augment": shift_images},
            0.95,
        ),
    ],
)
def test_held_out_digits(hidden, settings, floor):
    images, labels = datasets.images("mnist_5k")
    pixels = images.reshape(len(images), -1)
    seen, held = np.split(np.random.default_rng(0).permutation(len(images)), [4000])
    net = Network([784, *hidden, 10], loss="softmax")
    assert not fit(net, pixels[seen], labels[seen], **settings).diverged
    assert np.mean(net.predict(pixels[held]) == labels[held]) >= floor


def test_training_runs_on_swapped_parts_that_return_float64():
    calls, course = Counter(), vars(_bare.network) | vars(_bare.optimizers)

    def widened(name):
        def part(*arguments):
            calls[name] += 1
            result = course[name](*arguments)
            return tuple(map(np.float64, result)) if type(result) is tuple else np.float64(result)

        return part

    names = {
        "dense_batch",
        "relu",
        "softmax",
        "cross_entropy_from_logits",
        "dense_backward",
        "adam_step",
    }
    swapped, plain = classifier(parts=Parts(**{n: widened(n) for n in names})), classifier()
    for net in (swapped, plain):
        fit(net, X, LABELS, 5, batch_size=8)
    assert set(calls) == names
    assert calls["adam_step"] == 15 and calls["dense_backward"] >= 45
    assert swapped(X).dtype == np.float32
    assert_allclose(swapped.parameters, plain.parameters, atol=1e-6)


def test_only_the_seed_changes_the_result():
    by_steps, whole, reseeded = classifier(), classifier(), classifier()
    reports = list(train(by_steps, X, LABELS, 3, batch_size=8, every=4))
    assert [report.steps for report in reports] == [4, 8, 9]
    assert len(fit(whole, X.tolist(), pd.Series(LABELS), 3, batch_size=8).costs) == 3
    fit(reseeded, X, LABELS, 3, batch_size=8, seed=1)
    assert_array_equal(by_steps.parameters, whole.parameters)
    assert not np.array_equal(reseeded.parameters, whole.parameters)


def test_an_interrupt_leaves_the_last_whole_step():
    def interrupted(w, gradient, m, v, t, alpha):
        if t == 4:
            raise KeyboardInterrupt
        return _bare.optimizers.adam_step(w, gradient, m, v, t, alpha)

    net, expected = classifier(parts=Parts(adam_step=interrupted)), classifier()
    with pytest.raises(KeyboardInterrupt):
        fit(net, X, LABELS)
    fit(expected, X, LABELS, 3)
    assert_array_equal(net.parameters, expected.parameters)


@pytest.mark.parametrize("epochs", [4, 500])
def test_divergence_is_reported_and_leaves_finite_predictions(epochs):
    net = Network([4, 1])
    report = fit(net, X, X[:, 0], epochs, alpha=10, optimizer="descent")
    assert report.diverged and "Diverged" in repr(report)
    assert np.isfinite(net.predict(X)).all()


def test_transfer_trains_only_the_new_head():
    source = classifier(seed=5)
    net = source.with_new_head(1, "binary")
    head = net.weights[-1].copy()
    fit(net, X, LABELS == 1, 70, lambda_=1)
    assert_array_equal(net.activations(X)[-2], source.activations(X)[-2])
    assert not np.array_equal(net.weights[-1], head)
    frozen_gradient, trainable = net.gradient(X, LABELS == 1), net.trainable
    net.frozen = 0
    assert_array_equal(frozen_gradient[trainable], net.gradient(X, LABELS == 1)[trainable])


@pytest.mark.parametrize("clone", [Network.copy, lambda net: pickle.loads(pickle.dumps(net))])
def test_a_copy_has_its_own_flat_vector(clone):
    net = classifier()
    copy = clone(net)
    copy.parameters *= 0
    assert net(X).any() and not copy(X).any()


def test_idle_moments_never_become_denormal():
    net = Network([4, 1])
    optimizer = Optimizer(net)
    optimizer.step(np.ones_like(net.parameters))
    for _ in range(1000):
        optimizer.step(np.zeros_like(net.parameters))
        ((m, _),) = optimizer.moments
        assert m[0] == 0 or m[0] >= np.finfo(np.float32).tiny


def test_shifts_reach_all_nine_neighbours():
    dots = np.zeros((200, 25))
    dots[:, 12] = 1
    shifted = shift_images(dots, np.random.default_rng(0))
    assert set(shifted.argmax(axis=1)) == {6, 7, 8, 11, 12, 13, 16, 17, 18}


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Network([4]), "at least one layer"),
        (lambda: Network([4, 2.5]), r"sizes\[1\] must be a whole number"),
        (lambda: Network([4, 2], "tanh"), "activation must be one of"),
        (lambda: Network([4, 1], loss="softmax"), "loss='binary'"),
        (lambda: classifier(frozen=3), "frozen must be one of"),
        (
            lambda: train(classifier(), X, np.arange(len(X)) % 4),
            "3 different labels, but it holds 4",
        ),
        (
            lambda: train(Network([4, 1], loss="binary"), X, LABELS),
            "2 different labels, but it holds 3",
        ),
        (lambda: train(classifier(), X, LABELS[1:]), "20 rows but y has 19"),
        (lambda: train(classifier(), X * np.nan, LABELS), "missing value"),
        (lambda: train(classifier(), X, LABELS, alpha=0), "alpha"),
        (lambda: train(classifier(), X, LABELS, lambda_=-1), "lambda_"),
        (lambda: train(classifier(), X, LABELS, batch_size=0), "batch_size"),
        (lambda: train(classifier(), X, LABELS, optimizer="sgd"), "optimizer must be one of"),
        (lambda: classifier().predict(X.T), "4 column"),
        (lambda: Network([4, 1]).probabilities(X), "no probabilities"),
        (lambda: shift_images(X[:, :3], rng), "square"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
