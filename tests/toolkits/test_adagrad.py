import numpy as np
import pytest

from labutils.algorithms.optimizers import adagrad_step

keras = pytest.importorskip("keras")


def test_adagrad_follows_the_same_path_as_keras():
    curvature, start = np.array([0.5, 3.0, 200.0, 0.0]), np.array([4.0, -2.0, 1.5, 7.0])
    theirs = keras.Variable(start, dtype="float64")
    # Keras starts its sums at 0.1, and puts its epsilon under the root.
    optimiser = keras.optimizers.Adagrad(0.25, initial_accumulator_value=0.0, epsilon=1e-16)
    ours, squares = start, np.zeros(4)
    for _ in range(40):
        optimiser.apply([keras.ops.convert_to_tensor(curvature * theirs.numpy())], [theirs])
        ours, squares = adagrad_step(ours, curvature * ours, squares, 0.25)
        assert ours == pytest.approx(theirs.numpy(), rel=1e-6)
    assert (np.abs(ours - start)[:3] > 1).all()
