"""Training's short cuts change its speed and nothing else."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from labutils import Lab
from labutils.algorithms import network
from labutils.algorithms._training import updating
from labutils.algorithms._training.updating import Optimizer
from labutils.algorithms.model import Network, Parts
from labutils.algorithms.training import fit, train
from labutils.grading.toolbox import Toolbox
from tests.answers import all_answers, notebook, run_cell

rng = np.random.default_rng(0)
X = rng.normal(size=(22, 300)) * (np.arange(300) % 4 > 0)  # every fourth column is blank
STEP = {"relu", "softmax", "dense_batch", "dense_backward", "adam_step"}
LABELS = np.arange(22) % 3
TARGETS = {"squared_error": X[:, 1:4], "binary": X[:, 1:4] > 0, "softmax": LABELS}


def classifier(**settings):
    return Network([300, 20, 5, 3], loss="softmax", dtype=float, **settings)


def by_hand(net, y, epochs, optimizer="adam", lambda_=0, between=lambda net, epoch: None):
    """What `train` does with batches of 8, on every column."""
    stepper, shuffler = Optimizer(net, 0.001, optimizer), np.random.default_rng(0)
    for epoch in range(1, epochs + 1):
        for rows in np.split(shuffler.permutation(22), [8, 16]):
            stepper.step(net.gradient(X[rows], y[rows], lambda_ * len(rows) / 22))
        between(net, epoch)
    return net.parameters


@pytest.mark.parametrize("activation", ["linear", "sigmoid", "relu"])
@pytest.mark.parametrize("loss", TARGETS)
@pytest.mark.parametrize("frozen", [0, 1])
@pytest.mark.parametrize("settings", [{}, {"lambda_": 3}, {"optimizer": "descent"}])
def test_every_kind_of_network_trains_as_by_hand(activation, loss, frozen, settings):
    net = Network([300, 20, 5, 3], activation, loss, dtype=float, frozen=frozen)
    expected = by_hand(net.copy(), TARGETS[loss], 8, **settings)
    fit(net, X, TARGETS[loss], 8, batch_size=8, **settings)
    assert_allclose(net.parameters, expected, atol=1e-9)


def test_every_right_answer_trains_alike():
    expected, tried = by_hand(classifier(), LABELS, 4), set()
    for answer in all_answers():
        if answer.says is None and answer.exercise in STEP:
            part = run_cell(answer.source, notebook(answer.lab))[answer.exercise]
            net = classifier(parts=Parts(**{answer.exercise: part}))
            fit(net, X, LABELS, 4, batch_size=8)
            assert_allclose(net.parameters, expected, atol=1e-9, err_msg=answer.place)
            tried |= {answer.exercise}
    assert tried == STEP


def test_a_part_runs_as_it_is_written_on_every_step():
    calls = []

    def softmax(z):
        calls.append(len(z))
        try:
            with np.errstate(over="raise"):
                return np.exp(z) / np.exp(z).sum(axis=1, keepdims=True)
        except FloatingPointError:
            return network.softmax(z)

    net = classifier(parts=Parts(softmax=softmax))
    assert not fit(net, 1e4 * X, LABELS, 150, batch_size=None).diverged
    assert calls == 150 * [22]


def shrink(net):
    net.parameters *= 0.5


def freeze(net):
    net.frozen = 1


def swap_relu(net):
    net.parts = Parts(relu=lambda z: 2 * network.relu(z))


@pytest.mark.parametrize("change", [shrink, freeze, swap_relu])
def test_a_change_between_reports_takes_effect(change):
    def between(net, epoch):
        if epoch == 4:
            change(net)

    net = classifier()
    for report in train(net, X, LABELS, 8, batch_size=8):
        between(net, report.epochs)
    assert_allclose(net.parameters, by_hand(classifier(), LABELS, 8, between=between), atol=1e-9)


def test_my_is_asked_once_for_each_report_and_its_function_runs_on_every_step(monkeypatch):
    calls, questions, choose = [], [], Toolbox.__call__

    def relu(z):
        calls.append(1)
        return np.maximum(0, z)

    namespace = {"relu": relu}
    reports = train(classifier(parts=Lab("C2_W2", namespace).use("relu")), X, LABELS, batch_size=2)
    monkeypatch.setattr(
        Toolbox, "__call__", lambda *args: questions.append(args[1]) or choose(*args)
    )
    calls.clear()
    next(reports)
    assert len(calls) == 11 * 2 and len(questions) == len(set(questions)) > 0
    namespace["relu"] = lambda z: z  # it no longer passes, so the course's takes over
    next(reports)
    assert len(calls) == 11 * 2


def test_adam_in_blocks_is_adam_on_the_whole(monkeypatch):
    expected = by_hand(classifier(), LABELS, 30)
    monkeypatch.setattr(updating, "BLOCK", 1000)
    assert_array_equal(by_hand(classifier(), LABELS, 30), expected)


def test_a_poor_start_is_not_divergence():
    net = Network([1, 1])
    net.parameters = [100, 0]
    assert not fit(net, [1, 2], [1, 2], 2).diverged
    assert fit(net, [1, 2], [1, 2], 3, alpha=2, optimizer="descent").diverged


def test_augmentation_reaches_blank_columns():
    net = classifier()
    fit(net, X, LABELS, 2, augment=lambda X, rng: X + 1)
    assert (net.weights[0][0] != classifier().weights[0][0]).any()


def test_all_blank_columns_still_train_the_biases():
    net = Network([2, 1])
    fit(net, np.zeros((4, 2)), [3, 3, 3, 3], 200, alpha=0.5, optimizer="descent")
    assert_array_equal(net.predict([[0, 0]]).round(3), [3])


def test_a_backward_step_that_counts_the_rows_of_w_gets_them_all():
    def dense_backward(A_in, W, dZ):
        dW = np.zeros((A_in.shape[1], dZ.shape[1]))
        for i in range(len(W)):
            dW[i] = A_in[:, i] @ dZ
        return dZ @ W.T, dW, dZ.sum(axis=0)

    net = classifier(parts=Parts(dense_backward=dense_backward))
    fit(net, X, LABELS, 2, batch_size=8)
    assert_allclose(net.parameters, by_hand(classifier(), LABELS, 2), atol=1e-9)
