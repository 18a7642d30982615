"""Take in a user's data and settings, or say what is wrong with them."""

from labutils.algorithms.inputs.arrays import (
    as_array,
    as_labels,
    as_matrix,
    as_vector,
    names_of,
    require_same_index,
    require_same_rows,
)
from labutils.algorithms.inputs.columns import Columns
from labutils.algorithms.inputs.examples import as_examples, as_sets
from labutils.algorithms.inputs.labels import Classes, as_label_values, as_word, as_words, is_text
from labutils.algorithms.inputs.limits import (
    require_choice,
    require_count,
    require_inside_0_and_1,
    require_non_negative,
    require_positive,
    require_share,
)

__all__ = [
    "Classes",
    "Columns",
    "as_array",
    "as_examples",
    "as_label_values",
    "as_labels",
    "as_matrix",
    "as_sets",
    "as_vector",
    "as_word",
    "as_words",
    "is_text",
    "names_of",
    "require_choice",
    "require_count",
    "require_inside_0_and_1",
    "require_non_negative",
    "require_positive",
    "require_same_index",
    "require_same_rows",
    "require_share",
]
