"""Classes under any labels, such as 是 and 否: to 0, 1, 2, … for the mathematics, and back."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from labutils.algorithms import Array, Data
from labutils.algorithms.inputs.arrays import as_array, as_vector
from labutils.locale import tr

MOST_CATEGORIES = 200
FEW = 10  # a column with no more values than this may well name categories, such as 1, 2 and 3+
_FORMATTED_NUMBER = re.compile(r"[-+−($€£¥￥\s]*\d[\d,，.'\s]*[)%％$€£¥元]?")
_NUMBER_WITH_UNIT = re.compile(r"\W*\d[\d,，.'\s]*\D{0,8}[23]?")


@dataclass(frozen=True)
class Classes:
    """The label of class 0, of class 1, and so on."""

    labels: Array

    @classmethod
    def of(cls, y: Data, count: int | None = 2, name: str = "y") -> "Classes":
        """The classes in y: `count` of them, or however many it has.

        Labels from 0 to count - 1 number themselves, and some may be absent. Any others are
        numbered in sorted order, or in the order of a pandas Categorical.
        """
        values = as_label_values(y, name)
        text = is_text(values)  # NumPy's strings sort more quickly than Python's
        found, first = np.unique(values.astype(str) if text else values, return_index=True)
        if count and not text and np.isin(found, np.arange(count)).all():
            return cls(np.arange(count))
        if count and len(found) != count:
            raise ValueError(
                tr(
                    "{name} must hold {count} different labels, but it holds {other_count}, such "
                    "as {y}.",
                    name=name,
                    count=count,
                    other_count=len(found),
                    y=as_array(y, name).ravel()[first[:5]].tolist(),
                )
            )
        if hasattr(y, "cat"):
            first = first[np.argsort(np.asarray(y.cat.codes)[first])]
        return cls(as_array(y, name).ravel()[first])

    def __len__(self) -> int:
        return len(self.labels)

    def numbers(self, y: Data, name: str = "y") -> Array:
        """The class (m,) of each label in y."""
        known = as_label_values(self.labels)
        values = (as_words if is_text(known) else as_label_values)(y, name).tolist()
        number_of = {label: number for number, label in enumerate(known.tolist())}
        if unknown := sorted(set(values) - number_of.keys()):
            raise ValueError(
                tr(
                    "{name} holds the label {unknown!r}, but the classes are {labels}.",
                    name=name,
                    unknown=unknown[0],
                    labels=self.labels[:12].tolist(),
                )
            )
        return np.array([number_of[label] for label in values])

    def names(self, given: Sequence[str] | None = None, target: str = "y") -> list[str]:
        """What a legend calls each class: the names `given`, in their order, or the labels."""
        known = as_label_values(self.labels)
        if not is_text(known):
            return list(given or (f"{target} = {label:.12g}" for label in known))
        own = known.tolist()
        return list(given) if given and set(given).isdisjoint(own) else own


def as_label_values(column: Data, name: str = "y") -> Array:
    """One column as (m,) finite numbers if it can be, or else as words with none missing."""
    cells = as_array(column, name)
    if cells.dtype.kind not in "OUS" or not cells.size or cells.shape[1:] not in ((), (1,)):
        return as_vector(column, name)
    words = as_words(column, name)
    kinds = sorted(set(words))
    if set(kinds) <= {"True", "False"} and not isinstance(cells.flat[0], str):
        return as_vector(column, name)
    text = [kind for kind in kinds if not _is_number(kind)]
    if not text:
        return as_vector(column, name)
    numeric = [kind for kind in text if _NUMBER_WITH_UNIT.fullmatch(kind)]
    formatted = len(kinds) > 2 and all(map(_FORMATTED_NUMBER.fullmatch, text))
    if formatted or len(numeric) > max(FEW, len(kinds) / 2):
        raise ValueError(
            tr(
                "{name} holds numbers that are typed as text, such as {value!r}. Read the "
                "file with datasets.read, or remove the separators and units.",
                name=name,
                value=(numeric or text)[0],
            )
        )
    if len(kinds) - len(text) > FEW:
        raise ValueError(
            tr(
                "{name} mixes numbers with text, such as {text!r}. If that marks a missing "
                "value, drop or fill those rows.",
                name=name,
                text=text[0],
            )
        )
    if len(kinds) > MOST_CATEGORIES:
        raise ValueError(
            tr(
                "{name} has {count} categories, and the limit is {most_categories}. Drop a "
                "column of names, and group rare categories.",
                name=name,
                count=len(kinds),
                most_categories=MOST_CATEGORIES,
            )
        )
    return words


def as_words(column: Data, name: str) -> Array:
    """One column as text (m,), with none missing."""
    cells = np.array(column, dtype=object).ravel()
    # Python's strings: NumPy's would give every row the room of the longest.
    words = np.array(list(map(as_word, cells)), object)
    # The word "None" can be a category. Only the object None is a missing value.
    suspects = np.flatnonzero(np.isin(words, ("None", "nan", "<NA>", "NaT")))
    if missing := [row for row in suspects if not isinstance(cells[row], str)]:
        raise ValueError(
            tr(
                "{name} has a missing value in row {missing}, counting from 0. Drop such rows"
                " ({count} in all) with table.dropna(), or fill them with table.fillna(…).",
                name=name,
                missing=missing[0],
                count=len(missing),
            )
        )
    return words


def as_word(cell: object) -> str:
    return cell.decode() if isinstance(cell, bytes) else str(cell)


def is_text(values: Array) -> bool:
    return values.dtype.kind == "O"


def _is_number(word: str) -> bool:
    with suppress(ValueError):
        return bool(np.isfinite(float(word)))
    return False
