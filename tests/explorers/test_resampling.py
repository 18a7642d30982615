import numpy as np
import pytest

from labutils import explorers, plots
from labutils.algorithms import solvers
from tests.explorers import drive, ends

X = np.linspace(-3, 3, 200)
Y = X**2 + np.random.default_rng(0).normal(size=200)


@pytest.fixture(scope="module")
def fits():
    return drive(explorers.resampling.many_fits(X, Y))


def bars(fits, **setting):
    fits.set(**{"degree": 6, "lambda_": 1e-4, "size": 20} | setting)
    bias, variance, total = (fits.plotted(name)[1, 1] for name in ("bias", "variance", "total"))
    assert total == pytest.approx(bias + variance)
    return np.array([bias, variance])


def test_degree_and_lambda_trade_bias_for_variance(fits):
    for name, (simple, flexible) in {
        "degree": ends(fits.controls["degree"]),
        "lambda_": ends(fits.controls["lambda_"])[::-1],
    }.items():
        bias_ratio, variance_ratio = bars(fits, **{name: simple}) / bars(fits, **{name: flexible})
        assert bias_ratio > 3 and variance_ratio < 0.5


@pytest.mark.parametrize("lambda_", [1e-4, 1e3])
def test_the_fits_made_all_at_once_are_those_of_ridge(lambda_):
    rows = np.random.default_rng(0).integers(200, size=(5, 10))
    powers = np.vander(X, 7)[rows]
    for k, (w, b) in enumerate(zip(*explorers.resampling._ridges(powers, Y[rows], lambda_))):
        assert np.append(w, b) == pytest.approx(
            np.append(*solvers.ridge(powers[k], Y[rows[k]], lambda_)), abs=1e-7
        )


def test_more_examples_cure_variance_but_not_bias(fits):
    few, many = (bars(fits, degree=0, size=size) for size in ends(fits.controls["size"]))
    assert many[0] == pytest.approx(few[0], rel=0.1) and many[1] < few[1] / 4


def test_the_right_degree_leaves_only_the_noise(fits):
    assert bars(fits, degree=2, size=160)[0] == pytest.approx(1, abs=0.15)
    across, up = fits.plotted("average").T
    assert up == pytest.approx(across**2, abs=0.25)


def test_a_constant_feature_is_refused():
    with pytest.raises(ValueError, match="constant"):
        explorers.resampling.many_fits([2, 2, 2], [1, 2, 3])


def test_each_category_gets_its_own_predictions_in_order():
    ax = plots.categories.fits([3, 1, 2, 4], [0, 0, 0, 0], [0, 0, 1, 1], [30, 10, 20, 40], "ab")
    lines = [line.get_xydata().tolist() for line in ax.lines[2:]]
    assert lines == [[[1, 10], [3, 30]], [[2, 20], [4, 40]]]
