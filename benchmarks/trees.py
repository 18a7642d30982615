"""Trees, forests and boosting against scikit-learn and XGBoost: python -m benchmarks.trees"""

from collections import Counter
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from time import process_time
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.memory import peak_megabytes
from labutils import datasets
from labutils.algorithms import Array
from labutils.algorithms.tree_models import fit_boosting, fit_forest, fit_tree

SEEDS = range(2)
Fit = Callable[..., Any]  # fit(X, y, seed=…) gives a model with `predict`


def table(name: str, target: str) -> tuple[Array, Array]:
    rows = datasets.table(name).dropna()
    return pd.get_dummies(rows.drop(columns=target)).to_numpy(float), rows[target].to_numpy()


def synthetic(m: int, seed: int = 0) -> tuple[Array, Array]:
    """16 features that float32, which scikit-learn uses, holds exactly; and a noisy target."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(m, 16)).astype(np.float32).astype(float)
    return X, X[:, 0] * X[:, 1] + np.sin(2 * X[:, 2]) + X[:, 3] + rng.normal(0, 0.5, m)


def peer_forest(X: Array, y: Array, seed: int = 0, num_trees: int = 100, **limits: Any) -> Any:
    from sklearn.ensemble import RandomForestClassifier

    return RandomForestClassifier(num_trees, criterion="entropy", random_state=seed, **limits).fit(
        X, y
    )


def peer_boosting(X: Array, y: Array, seed: int) -> Any:
    from sklearn.ensemble import GradientBoostingClassifier

    return GradientBoostingClassifier(random_state=seed).fit(X, y)


def peer_xgboost(X: Array, y: Array, seed: int) -> Any:
    from xgboost import XGBClassifier

    settings = {"n_estimators": 100, "max_depth": 3, "learning_rate": 0.1, "n_jobs": 1}
    return XGBClassifier(**settings, random_state=seed).fit(X, y)


def compare_splits(regression: bool, seed: int) -> list[str]:
    """Walk down both trees together. Each split is the same, a tie or different."""
    from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

    X, y = synthetic(3000, seed)
    y = y if regression else np.digitize(y, [-0.7, 0.7])
    model = DecisionTreeRegressor() if regression else DecisionTreeClassifier(criterion="entropy")
    peer = model.set_params(random_state=0).fit(X, y).tree_
    (tree,) = fit_tree(X, y, regression=regression).trees
    impurity, child, found = peer.impurity * peer.n_node_samples, tree.child, []
    for ours, theirs in (pairs := [(0, 0)]):
        left, right = peer.children_left[theirs], peer.children_right[theirs]
        if tree.feature[ours] < 0 and left < 0:
            continue
        gain = (impurity[theirs] - impurity[left] - impurity[right]) / peer.n_node_samples[theirs]
        if (tree.feature[ours], tree.threshold[ours]) == (
            peer.feature[theirs],
            peer.threshold[theirs],
        ):
            found.append("same")
            pairs += [(child[ours], left), (child[ours] + 1, right)]
        else:
            found.append("tie" if np.isclose(gain, tree.gain[ours], 1e-9, 1e-11) else "different")
    return found


def cross_validated(fit: Fit, X: Array, y: Array) -> float:
    from sklearn.model_selection import StratifiedKFold

    scores = [
        np.mean(fit(X[train], y[train], seed=seed).predict(X[held]) == y[held])
        for seed in SEEDS
        for train, held in StratifiedKFold(5, shuffle=True, random_state=seed).split(X, y)
    ]
    return 100 * float(np.mean(scores))


def seconds(fit: Fit, X: Array, y: Array, repeats: int = 1) -> float:
    def once() -> float:
        start = process_time()
        fit(X, y)
        return process_time() - start

    return min(once() for _ in range(repeats))


def report_splits() -> None:
    print(f"| {len(SEEDS)} full trees | Same split as scikit-learn | Tie: equal gain | Different |")
    print("|---|---:|---:|---:|")
    for name, regression in (("Three classes", False), ("Regression", True)):
        found = Counter(kind for seed in SEEDS for kind in compare_splits(regression, seed))
        print(f"| {name} | {found['same']:,} | {found['tie']:,} | {found['different']:,} |")


def report_accuracy() -> None:
    X, y = table("heart_disease", "disease")
    forest = cross_validated(fit_forest, X, y)
    boosting = cross_validated(lambda X, y, seed: fit_boosting(X, y), X, y)
    print(f"\n| Heart table, 5 folds, {len(SEEDS)} seeds | Ours | Peer | Difference (points) |")
    print("|---|---:|---:|---:|")
    for name, ours, peer, needs in (
        ("Forest against scikit-learn", forest, peer_forest, "sklearn"),
        ("Boosting against scikit-learn", boosting, peer_boosting, "sklearn"),
        ("Boosting against XGBoost", boosting, peer_xgboost, "xgboost"),
    ):
        if find_spec(needs):
            theirs = cross_validated(peer, X, y)
            print(f"| {name} | {ours:.1f}% | {theirs:.1f}% | {ours - theirs:+.1f} |")
        else:
            print(f"| {name} | {ours:.1f}% | not installed: it is in the `toolkits` extra | |")


def report_speed() -> None:
    print(
        "\n| 100-tree forest, CPU time | Ours | scikit-learn | Ratio | Held-out accuracy (peer) |"
    )
    print("|---|---:|---:|---:|---:|")
    X, y = synthetic(5000)
    for name, (features, labels) in {
        "Heart": table("heart_disease", "disease"),
        "Mushrooms": table("mushrooms", "poisonous"),
        "Spambase": table("spambase", "spam"),
        "Synthetic": (X, y > 0),
    }.items():
        held = np.arange(len(labels)) % 5 == 0
        train = features[~held], labels[~held]
        ours, theirs = (seconds(fit, *train) for fit in (fit_forest, peer_forest))
        right = [
            np.mean(fit(*train).predict(features[held]) == labels[held])
            for fit in (fit_forest, peer_forest)
        ]
        print(
            f"| {name}, {len(train[0]):,} × {features.shape[1]} | {ours:.2f} s | {theirs:.2f} s "
            f"| {ours / theirs:.1f}× | {right[0]:.3f} ({right[1]:.3f}) |"
        )


def report_growth() -> None:
    print(
        "\n| 10 trees | Rows | Ours | scikit-learn | Our peak memory | Questions per row |"
        "\n|---|---:|---:|---:|---:|---:|"
    )
    # More rows make a full tree deeper, so its cost grows a little faster than the rows do.
    for name, depth in (("Depth 8", 8), ("Fully grown", None)):
        ours, peer = (
            partial(fit, num_trees=10, max_depth=depth) for fit in (fit_forest, peer_forest)
        )
        figures = []
        for m in (5000, 50_000):
            X, y = synthetic(m)
            times = [seconds(fit, X, y > 0) for fit in (ours, peer)]
            asked = np.mean([tree.size[tree.feature >= 0].sum() for tree in ours(X, y > 0).trees])
            figures.append([*times, peak_megabytes(ours, X, y > 0), asked / m])
            row = "| {} | {:,} | {:.2f} s | {:.2f} s | {:.0f} MB | {:.1f} |"
            print(row.format(name, m, *figures[-1]))
        print(
            "| {} | 10× | {:.1f}× | {:.1f}× | {:.1f}× | {:.2f}× |".format(
                name, *np.divide(figures[1], figures[0])
            )
        )


def report_many_classes() -> None:
    from sklearn.tree import DecisionTreeClassifier

    X = synthetic(10_000)[0]
    y = np.char.add("class ", (np.argsort(np.argsort(X[:, 0])) * 150 // len(X)).astype(str))
    ours, peer = (
        partial(fit_tree, max_depth=3),
        DecisionTreeClassifier(criterion="entropy", max_depth=3).fit,
    )
    print(
        f"\nA depth-3 tree with 150 classes on {len(X):,} rows takes {peak_megabytes(ours, X, y):.0f} "
        f"MB, and {seconds(ours, X, y) / seconds(peer, X, y):.1f}× scikit-learn's time."
    )


def main() -> None:
    report_splits()
    report_accuracy()
    report_speed()
    report_growth()
    report_many_classes()


if __name__ == "__main__":
    main()
