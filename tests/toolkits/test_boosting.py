import numpy as np
import pytest

from benchmarks import trees as benchmark
from labutils.algorithms.tree_models import fit_boosting


def test_boosting_matches_xgboost():
    xgboost = pytest.importorskip("xgboost")
    X, y = benchmark.synthetic(500)
    settings = {"tree_method": "exact", "min_child_weight": 0, "base_score": np.mean(y > 0)}
    peer = xgboost.XGBClassifier(
        n_estimators=20, max_depth=3, learning_rate=0.3, reg_lambda=5, **settings
    )
    ours = fit_boosting(X, y > 0, 20, alpha=0.3, lambda_=5)
    assert ours.probabilities(X) == pytest.approx(peer.fit(X, y > 0).predict_proba(X), abs=1e-5)
