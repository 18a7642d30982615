import numpy as np
import pytest

from labutils import explorers
from tests.explorers import drive, ends

X, Y = np.array([1, 2, 3, 4, 5, 6, 7, 8]), np.array([0, 0, 0, 0, 1, 1, 1, 1])


def test_threshold_decides_which_examples_are_mistakes():
    explorer = drive(explorers.threshold.line_or_sigmoid(X, Y))
    for threshold, wrong in zip(ends(explorer.controls["threshold"]), ([3, 4], [5, 6])):
        assert explorer.set(threshold=threshold).plotted("line mistakes")[:, 0].tolist() == wrong
        assert explorer.plotted("threshold")[:, 1] == pytest.approx(threshold)


def test_far_examples_tilt_the_line_and_leave_the_sigmoid_until_they_are_removed():
    explorer = explorers.threshold.line_or_sigmoid(X, Y)
    sigmoid = explorer.plotted("sigmoid").copy()
    for _ in range(4):
        explorer.click(0, 16, 0.9)
    across, up = explorer.plotted("line").T
    assert up == pytest.approx(np.polyval(np.polyfit([*X, *[16] * 4], [*Y, *[1] * 4], 1), across))
    assert explorer.plotted("sigmoid") == pytest.approx(sigmoid, abs=1e-3)
    assert "line gets 1 of 12 wrong. The sigmoid gets 0" in explorer.readout
    explorer.controls["clear"].click()
    assert "line gets 0 of 8" in explorer.readout
