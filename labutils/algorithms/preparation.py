"""From a table with gaps and words to a model, with every step fitted on the training rows alone."""

from collections import Counter
from collections.abc import Callable

import numpy as np

from labutils.algorithms import Array, Data
from labutils.algorithms._checks import bare
from labutils.algorithms._checks.gaps import with_gaps
from labutils.algorithms.features import zscore_normalize
from labutils.algorithms.inputs import as_word, require_count, require_same_rows
from labutils.algorithms.logistic import sigmoid
from labutils.algorithms.parts import Parts
from labutils.algorithms.solvers import newton
from labutils.algorithms.tables import column_medians, impute, one_hot
from labutils.locale import tr

MOST_CATEGORIES = 200  # for each column; the rest count as rare


class Preparation:
    """Learns from a DataFrame of training rows. Calling it turns any such rows into features.

    Numbers are filled with the median, scaled and flagged. Any other column is one-hot encoded,
    where a gap is a category, and those with fewer than `min_count` rows share the last column.
    """

    def __init__(self, train: Data, min_count: int = 5, *, parts: object = None) -> None:
        require_count(min_count=min_count)
        if not hasattr(train, "columns") or train.empty or not train.columns.is_unique:
            raise ValueError(
                tr("The table must be a DataFrame with rows, and with a name for each column.")
            )
        self._use = Parts(parts)
        self.numbers = [name for name in train if train[name].dtype.kind in "biuf"]
        self.categories = {
            name: _frequent(_cells(train[name]), min_count)
            for name in train
            if name not in self.numbers
        }
        if self.numbers:
            X = self._numbers_of(train)
            self.medians = self._use(column_medians)(X)
            filled = self._use(impute)(X, self.medians)[:, : len(self.numbers)]
            _, self.mu, self.sigma = bare(zscore_normalize)(filled)

    def __call__(self, rows: Data) -> Array:
        blocks = []
        if self.numbers:
            filled, flags = np.hsplit(self._use(impute)(self._numbers_of(rows), self.medians), 2)
            blocks += [(filled - self.mu) / self.sigma, flags]
        for name, categories in self.categories.items():
            # Every row gets the room of the longest word, so cut those that match no category.
            letters = max(map(len, categories), default=0) + 1
            blocks.append(self._use(one_hot)(_cells(rows[name]).astype(f"U{letters}"), categories))
        return np.hstack(blocks)

    def _numbers_of(self, rows: Data) -> Array:
        columns = [with_gaps(rows[name], tr("Column {name!r}", name=name)) for name in self.numbers]
        return np.column_stack(columns)


def fit_logistic(
    train: Data, y: Data, lambda_: float = 1.0, min_count: int = 5, *, parts: object = None
) -> Callable[[Data], Array]:
    """Prepare a DataFrame, and fit a logistic regression to its two labels y (m,).

    Returns a function from new rows to the probability of class 1, the label that sorts last.
    """
    prepare = Preparation(train, min_count, parts=parts)
    require_same_rows(train=train, y=y)
    w, b = newton(prepare(train), y, lambda_)
    return lambda rows: bare(sigmoid)((prepare(rows) @ w + b).clip(-700, 700))


def _cells(column: Data) -> Array:
    return column.astype(object).to_numpy(copy=True, na_value="")


def _frequent(cells: Array, min_count: int) -> Array:
    counts = Counter(map(as_word, cells))
    commonest = sorted(counts, key=lambda word: (-counts[word], word))[:MOST_CATEGORIES]
    return np.array([word for word in commonest if counts[word] >= min_count], str)
