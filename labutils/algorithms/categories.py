"""Turn a user's table with text columns into numbers, in the same way every time."""

from contextlib import suppress
from typing import Any

import numpy as np

from labutils.algorithms import Array
from labutils.algorithms.inputs import as_vector, names_of

MOST_CATEGORIES = 200


class OneHot:
    """Learns a table's columns. Calling it gives numbers, with a 0/1 column for each category."""

    def __init__(self, X: Any) -> None:
        columns = _columns(X)
        self._by_name = hasattr(X, "columns")
        self._categories: dict[str, Array | None] = {}
        self.names: list[str] = []  # of the columns that come out
        self.sources: list[str] = []  # the column that each of those came from
        for name, column in columns.items():
            values = numbers_or_text(column, f"Column {name!r}")
            kinds = self._categories[name] = np.unique(values) if is_text(values) else None
            made = [name] if kinds is None else [f"{name} = {kind}" for kind in kinds]
            self.names += made
            self.sources += [name] * len(made)

    def __call__(self, X: Any) -> Array:
        columns = _columns(X)
        if not (self._by_name and hasattr(X, "columns")):
            if len(columns) != len(self._categories):
                raise ValueError(
                    f"X must have {len(self._categories)} column(s), but it has {len(columns)}."
                )
            columns = dict(zip(self._categories, columns.values()))
        if absent := [name for name in self._categories if name not in columns]:
            raise ValueError(f"X lacks these columns, which the model was trained on: {absent}.")
        return np.column_stack([self._encode(name, columns[name]) for name in self._categories])

    def _encode(self, name: str, column: Any) -> Array:
        kinds, label = self._categories[name], f"Column {name!r}"
        if kinds is None:
            return as_vector(np.asarray(column), label)
        words = _words(column, label)
        matches = words[:, None] == kinds
        if len(unseen := words[~matches.any(axis=1)]):
            raise ValueError(
                f"{label} holds the category {str(unseen[0])!r}, which the training set did not. "
                f"It had {kinds.tolist()[:12]}. If that is no typing mistake, encode the whole "
                "table with pd.get_dummies before you hold rows out."
            )
        return matches.astype(float)


def numbers_or_text(column: Any, label: str) -> Array:
    """One column as (m,) finite numbers if it can be, or else as words with none missing."""
    cells = np.asarray(column)
    if cells.ndim != 1 and cells.shape[1:] != (1,):
        raise ValueError(f"{label} must be one column, but its shape is {cells.shape}.")
    if cells.dtype.kind not in "OUS" or not cells.size:
        return as_vector(cells, label)
    words = _words(column, label)
    kinds = np.unique(words).tolist()
    text = [kind for kind in kinds if not _is_number(kind)]
    if not text:
        return as_vector(cells, label)
    if len(kinds) - len(text) > 10:
        raise ValueError(
            f"{label} mixes numbers with text, such as {text[0]!r}. If that marks a missing value, "
            "drop or fill those rows."
        )
    if len(kinds) > MOST_CATEGORIES:
        raise ValueError(
            f"{label} has {len(kinds)} categories, and the limit is {MOST_CATEGORIES}. "
            "Drop a column of names, and group rare categories."
        )
    return words


def is_text(values: Array) -> bool:
    return values.dtype.kind == "U"


def _columns(X: Any) -> dict[str, Any]:
    if hasattr(X, "columns"):
        columns = [column for _, column in X.items()]
    else:
        table = X if isinstance(X, np.ndarray) else np.array(X, dtype=object)
        if table.ndim not in (1, 2):
            raise ValueError(f"X must have one row per example, but its shape is {table.shape}.")
        if table.ndim == 1 and table.size and np.ndim(table[0]):
            raise ValueError("The rows of X have different lengths.")
        columns = list(np.atleast_2d(table.T))
    if not columns or not len(columns[0]):
        raise ValueError(f"X is empty: its shape is {np.shape(X)}.")
    names = names_of(X)
    if len(set(names)) < len(names):
        raise ValueError(f"X has two columns called {max(names, key=names.count)!r}.")
    return dict(zip(names, columns))


def _words(column: Any, label: str) -> Array:
    cells = np.array(column, dtype=object).ravel()
    words = cells.astype(str)
    # The word "None" can be a category. Only the object None is a missing value.
    suspects = np.flatnonzero(np.isin(words, ("None", "nan", "<NA>", "NaT")))
    if missing := [row for row in suspects if not isinstance(cells[row], str)]:
        raise ValueError(
            f"{label} has a missing value in row {missing[0]}, counting from 0. Drop such rows "
            f"({len(missing)} in all) with table.dropna(), or fill them with table.fillna(…)."
        )
    return words


def _is_number(word: str) -> bool:
    with suppress(ValueError):
        float(word)
        return True
    return False
