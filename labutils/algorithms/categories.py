"""Turn a user's table with text columns into numbers, in the same way every time."""

import numpy as np

from labutils.algorithms import Array, Data
from labutils.algorithms.inputs import (
    Columns,
    as_label_values,
    as_vector,
    as_words,
    is_text,
    names_of,
)
from labutils.locale import tr


class OneHot:
    """Learns a table's columns. Calling it gives numbers, with a 0/1 column for each category.

    A category that the first table did not have gets 0 in all of those columns.
    """

    def __init__(self, X: Data) -> None:
        columns = _columns(X)
        self.columns = Columns.of(X)
        names = names_of(X)
        if len(set(names)) < len(names):
            raise ValueError(
                tr("X has two columns called {names!r}.", names=max(names, key=names.count))
            )
        self._categories: dict[str, Array | None] = {}
        self.names: list[str] = []  # of the columns that come out
        self.sources: list[str] = []  # the column that each of those came from
        for name, column in zip(names, columns):
            values = as_label_values(column, tr("Column {name!r}", name=name))
            kinds = np.array(sorted(set(values)), object) if is_text(values) else None
            self._categories[name] = kinds
            made = [name] if kinds is None else [f"{name} = {kind}" for kind in kinds]
            self.names += made
            self.sources += [name] * len(made)

    def __call__(self, X: Data) -> Array:
        columns = _columns(self.columns.pick(X))
        if len(columns) != len(self._categories):
            raise ValueError(
                tr(
                    "X must have {count} column(s), but it has {other_count}.",
                    count=len(self._categories),
                    other_count=len(columns),
                )
            )
        return np.column_stack(list(map(self._encode, self._categories, columns)))

    def _encode(self, name: str, column: Array) -> Array:
        kinds, label = self._categories[name], tr("Column {name!r}", name=name)
        if kinds is None:
            return as_vector(column, label)
        return (as_words(column, label)[:, None] == kinds).astype(float)


def _columns(X: Data) -> list[Array]:
    if hasattr(X, "columns"):
        columns = [column.to_numpy() for _, column in X.items()]
    else:
        table = X if isinstance(X, np.ndarray) else np.array(X, dtype=object)
        if table.ndim not in (1, 2):
            raise ValueError(
                tr("X must have one row per example, but its shape is {shape}.", shape=table.shape)
            )
        if table.ndim == 1 and table.size and np.ndim(table[0]):
            raise ValueError(tr("The rows of X have different lengths."))
        columns = list(np.atleast_2d(table.T))
    if not columns or not len(columns[0]):
        raise ValueError(tr("X is empty: its shape is {shape}.", shape=np.shape(X)))
    return columns
