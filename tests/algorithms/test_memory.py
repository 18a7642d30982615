"""A long table takes the memory that the job needs."""

import numpy as np
import pandas as pd
import pytest

from benchmarks.memory import peak_megabytes
from labutils.algorithms import trees
from labutils.algorithms.preparation import Preparation
from labutils.algorithms.tree_models import fit_tree

ROWS = 5000
Y = np.arange(ROWS) % 2
# With the room of the longest in every row, this column would take 100 MB.
COMMENTS = pd.DataFrame({"comment": ["fine" * 1250, "fin", *["fine"] * (ROWS - 2)]})


@pytest.mark.parametrize(
    "job",
    [
        lambda: trees.best_threshold(np.arange(ROWS), Y),
        lambda: Preparation(COMMENTS)(COMMENTS),
        lambda: fit_tree(COMMENTS, Y).predict(COMMENTS),
    ],
)
def test_a_few_thousand_rows_take_a_few_megabytes(job):
    assert peak_megabytes(job) < 5


def test_a_long_word_is_not_the_category_that_it_begins_with():
    assert Preparation(COMMENTS)(COMMENTS)[:3].tolist() == [[0, 1], [0, 1], [1, 0]]
