"""Turn a user's lists, arrays, Series and DataFrames into clean arrays, or say what is wrong."""

from typing import Any

import numpy as np

from labutils.algorithms import Array


def names_of(data: Any, default: str = "x") -> list[str]:
    """The column names of a table or Series, or x1, x2, … for data without names."""
    if hasattr(data, "columns"):
        return [str(name) for name in data.columns]
    if getattr(data, "name", None) is not None:
        return [str(data.name)]
    shape = np.shape(data)
    n = shape[1] if len(shape) == 2 else 1
    return [default] if n == 1 else [f"{default}{j + 1}" for j in range(n)]


def as_matrix(data: Any, name: str = "X", columns: int | None = None, dtype: Any = float) -> Array:
    """Finite numbers of shape (m, n). One-dimensional data becomes one column."""
    try:
        table = np.asarray(data)
    except ValueError:
        raise ValueError(f"The rows of {name} have different lengths.") from None
    if table.ndim not in (1, 2):
        raise ValueError(f"{name} must have one row per example, but its shape is {table.shape}.")
    if table.size == 0:
        raise ValueError(f"{name} is empty: its shape is {table.shape}.")
    table = table.reshape(len(table), -1)
    if columns is not None and table.shape[1] != columns:
        raise ValueError(f"{name} must have {columns} column(s), but it has {table.shape[1]}.")
    if table.dtype.kind in "mMc":
        raise ValueError(f"{name} holds {table.dtype} values. Convert them to real numbers.")
    if table.dtype.kind not in "biuf":
        table = _parse_cells(table, data, name)
    table = table.astype(dtype, copy=False)
    if not np.isfinite(table).all():
        rows, where = np.nonzero(~np.isfinite(table))
        kind = "a missing value (NaN)" if np.isnan(table[rows[0], where[0]]) else "an infinity"
        raise ValueError(
            f"{_column(data, name, where[0])} has {kind} in row {rows[0]}, counting from 0. "
            f"Drop or fill such rows ({len(set(rows))} in all), for example with table.dropna()."
        )
    return table


def as_vector(data: Any, name: str = "y") -> Array:
    """Finite numbers of shape (m,). A column of shape (m, 1) is flattened."""
    return as_matrix(data, name, columns=1)[:, 0]


def as_labels(data: Any, name: str = "y", classes: int | None = 2) -> Array:
    """Whole numbers of shape (m,), from 0 to `classes` - 1. None puts no upper limit."""
    y = as_vector(data, name)
    wrong = y[(y != np.round(y)) | (y < 0) | (y >= (classes or np.inf))]
    if wrong.size:
        allowed = {2: "0 and 1", None: "0, 1, 2, …"}.get(classes, f"0 to {(classes or 0) - 1}")
        raise ValueError(f"The labels in {name} must be {allowed}, but it holds {wrong[0]:g}.")
    return y.astype(int)


def as_examples(
    X: Any, y: Any, columns: int | None = None, classes: int | None = None
) -> tuple[Array, Array]:
    """Features (m, n) and their targets (m,). With `classes`, the targets are labels."""
    features = as_matrix(X, "X", columns)
    targets = as_labels(y, "y", classes) if classes else as_vector(y, "y")
    require_same_rows(X=X, y=y)
    return features, targets


def require_same_rows(**named: Any) -> None:
    """Refuse data whose rows do not pair up."""
    (first_name, first), *others = named.items()
    for name, other in others:
        if len(other) != len(first):
            raise ValueError(
                f"{first_name} has {len(first)} rows but {name} has {len(other)}. "
                "Their lengths must match."
            )
        if hasattr(first, "iloc") and hasattr(other, "iloc"):
            mine, theirs = first.index, other.index
            if not mine.equals(theirs) and mine.sort_values().equals(theirs.sort_values()):
                raise ValueError(
                    f"{first_name} and {name} have the same index in a different order, so their "
                    f"rows do not pair up. Use {name}.loc[{first_name}.index]."
                )


def require_positive(**named: float) -> None:
    """Refuse a setting, such as a learning rate, that is not a finite number above 0."""
    for name, value in named.items():
        if not 0 < value < np.inf:
            raise ValueError(f"{name} must be a number above 0, but it is {value}.")


def require_non_negative(**named: float) -> None:
    """Refuse a setting, such as λ, that is not 0 or a finite number above it."""
    for name, value in named.items():
        if not 0 <= value < np.inf:
            raise ValueError(f"{name} must be 0 or a number above 0, but it is {value}.")


def require_count(**named: float) -> None:
    """Refuse a setting, such as a number of steps, that is not one of 1, 2, 3, …"""
    for name, value in named.items():
        if isinstance(value, str) or not 1 <= value < np.inf or value % 1:
            raise ValueError(f"{name} must be a whole number, 1 or more, but it is {value}.")


def require_choice(name: str, value: Any, choices: Any) -> None:
    """Refuse a setting that is not one of the choices."""
    if value not in list(choices):
        raise ValueError(f"{name} must be one of {list(choices)}, not {value!r}.")


def require_share(**named: float) -> None:
    """Refuse a chance or a discount that is not a number from 0 to 1."""
    for name, value in named.items():
        if not 0 <= value <= 1:
            raise ValueError(f"{name} must be a number from 0 to 1, but it is {value}.")


def _column(data: Any, name: str, j: int) -> str:
    label = names_of(data, name)[j]
    return name if label == name else f"Column {label!r} of {name}"


def _parse_cells(table: Array, data: Any, name: str) -> Array:
    numbers = np.empty(table.shape)
    for (i, j), cell in np.ndenumerate(table):
        try:
            numbers[i, j] = np.nan if str(cell) in ("None", "<NA>") else float(cell)
        except (TypeError, ValueError):
            raise ValueError(
                f"{_column(data, name, j)} holds text, such as {str(cell)!r}. "
                "Drop the column or turn it into numbers."
            ) from None
    return numbers
