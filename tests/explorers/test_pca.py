import numpy as np
import pytest

from labutils import datasets, explorers
from labutils.algorithms import pca
from tests.explorers import drive, ends


def test_the_gaps_are_at_right_angles_or_vertical_and_are_least_where_the_lesson_says():
    X = datasets.table("penguins").dropna()[["bill_length_mm", "flipper_length_mm"]]
    explorer = drive(explorers.pca.turn_axis((X - X.mean()) / X.std(ddof=0)))
    shortest, vertical = ends(explorer.controls["gaps"])
    for angle in ends(explorer.controls["angle"]):
        along = [np.cos(np.radians(angle)), np.sin(np.radians(angle))]
        for kind, direction in {shortest: along, vertical: [1, 0]}.items():
            points = explorer.set(angle=angle, gaps=kind).plotted("gaps")
            assert (points[1::3] - points[::3]) @ direction == pytest.approx(0, abs=1e-9)
            assert explorer.plotted("choice")[0] == pytest.approx(
                explorer.plotted(kind)[angle + 85]
            )
            assert "No other angle" not in explorer.readout
    assert "No other angle" in explorer.set(angle=45, gaps=shortest).readout
    assert "No other angle" in explorer.set(angle=33, gaps=vertical).readout


def test_a_picture_is_rebuilt_roughly_from_one_component_and_exactly_from_all():
    digits = datasets.images("digits_8x8")[0][:300]
    mu, U, explained = pca.fit(digits.reshape(300, 64), 64)
    explorer = drive(explorers.pca.rebuild(digits, mu, U, explained))
    for example in ends(explorer.controls["example"]):
        rough = mu + (digits[example].ravel() - mu) @ U[0] * U[0]
        explorer.set(example=example, k=1)
        np.testing.assert_allclose(explorer.plotted("rebuilt").ravel(), rough, atol=1e-6)
        explorer.set(k=64)
        np.testing.assert_allclose(explorer.plotted("rebuilt"), digits[example], atol=1e-6)
        assert explorer.plotted("kept")[0] == pytest.approx([64, 100])
