import numpy as np
import pytest
from scipy.stats import multivariate_normal

from labutils import Lab, explorers, plots
from labutils.algorithms.generative import fit_gaussian
from tests.answers import notebook, run_cell
from tests.explorers import drive, ends

RNG = np.random.default_rng(0)
Y = np.arange(120) % 2
X = RNG.normal(size=(120, 2)) @ [[1, 0.6], [0, 1]] * (1 + Y[:, None]) + [3, 1] * Y[:, None]


def distances(points, mu, Sigma):
    centred = points[np.isfinite(points).all(axis=1)] - mu
    return np.sqrt(np.sum(centred @ np.linalg.inv(Sigma) * centred, axis=1))


def test_the_rings_and_the_likelihood_follow_every_slider():
    explorer = drive(explorers.generative.gaussian_by_hand(X))
    for name, control in explorer.controls.items():
        start = control.value
        for end in ends(control):
            explorer.set(**{name: end})
            *mu, first, second, r = (each.value for each in explorer.controls.values())
            Sigma = [[first**2, r * first * second], [r * first * second, second**2]]
            rings = distances(explorer.plotted("Gaussian"), mu, Sigma)
            assert rings == pytest.approx(np.repeat([1, 2], 61))
            average = multivariate_normal(mu, Sigma).logpdf(X).mean()
            assert explorer.plotted("average")[0, 1] == pytest.approx(average)
        explorer.set(**{name: start})


def test_a_click_moves_the_mean_and_the_best_fit_is_recognised():
    explorer = explorers.generative.gaussian_by_hand(X).click(0, *X.mean(axis=0)).click(1, 0, 0)
    assert "found the top" not in explorer.readout
    first, second = X.std(axis=0)
    explorer.set(spread1=first, spread2=second, correlation=np.corrcoef(X.T)[0, 1])
    assert "found the top" in explorer.readout


def test_only_a_shared_covariance_gives_a_straight_boundary_and_the_prior_slides_it():
    explorer = drive(explorers.generative.boundary(X, Y, X, Y))

    def line(**setting):
        points = explorer.set(**setting).plotted("boundary")
        across, up = points[~np.isnan(points[:, 0])].T
        slope, shift = np.polyfit(up, across, 1)
        return slope, shift, np.abs(slope * up + shift - across).max()

    assert line(covariance="separate")[2] > 0.5 and line(covariance="diagonal")[2] > 0.5
    rings = distances(
        explorer.plotted("Gaussian 1"), X[1::2].mean(axis=0), np.diag(X[1::2].var(axis=0))
    )
    assert rings == pytest.approx(np.repeat([1, 2], 61))
    rare, common = (line(covariance="shared", prior1=p) for p in ends(explorer.controls["prior1"]))
    assert rare[2] < 1e-6 and rare[0] == pytest.approx(common[0]) and rare[1] > common[1] + 3


def test_naive_bayes_stalls_on_copied_features_and_a_shared_covariance_does_not():
    y = np.arange(600) % 2
    points = np.random.default_rng(0).normal(size=(600, 8)) + np.array([0.3] * 7 + [2]) * y[:, None]
    points[:, 1:7] = 0.2 * points[:, 1:7] + points[:, :1]
    explorer = drive(explorers.generative.training_size(points, y))
    few, many = ends(explorer.controls["size"])
    scores = {}
    for size in (few, many):
        for rival in ends(explorer.controls["rival"]):
            scores[size, rival] = explorer.set(size=size, rival=rival).plotted("samples").mean(0)
            assert explorer.plotted("size")[0, 0] == size
            assert dict(explorer.plotted(rival))[size] == pytest.approx(scores[size, rival][1])
    logistic, naive = scores[many, "naive Bayes"]
    assert naive < logistic - 0.01 and logistic > scores[few, "naive Bayes"][0] + 0.05
    assert scores[many, "shared covariance"][1] == pytest.approx(logistic, abs=0.01)


def test_class_gaussians_draws_each_class_its_rings():
    gaussians = [fit_gaussian(X[k::2]) for k in (0, 1)]
    ax = plots.generative.class_gaussians(X, Y, gaussians)
    rings = [line.get_xydata() for line in ax.lines if line.get_label() == "Gaussian"]
    for points, gaussian in zip(rings, gaussians, strict=True):
        assert distances(points, *gaussian) == pytest.approx(np.repeat([1, 2], 61))


@pytest.mark.parametrize(
    ("name", "arguments", "cause"),
    [
        ("gaussian_by_hand", (X[:, [0, 0]],), "singular"),
        ("boundary", (X[:, [0, 0]], Y, X, Y), "singular"),
        ("boundary", (X, Y, X[:, 0], Y), "2 column"),
        ("training_size", (X[:20], Y[:20]), "at least 30 examples"),
        ("training_size", (X, Y, 0), "lambda_"),
    ],
)
def test_bad_input_names_its_cause(name, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        getattr(explorers.generative, name)(*arguments)


def test_a_wrong_shared_covariance_can_be_run_although_the_first_picture_does_not_use_it():
    wrong = "def shared_covariance(Sigma0, Sigma1, m0, m1):\n    return Sigma0"
    lab = Lab("X2", run_cell(wrong, notebook("X2")))
    explorer = explorers.generative.boundary(X, Y, X, Y, lab=lab)
    assert "attempt" in explorer.controls
    rings = explorer.set(covariance="shared", attempt=True).plotted("Gaussian 1")
    of_class0 = distances(rings, X[1::2].mean(axis=0), fit_gaussian(X[::2])[1])
    assert of_class0 == pytest.approx(np.repeat([1, 2], 61)) and "attempt" in explorer.readout
