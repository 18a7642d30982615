import numpy as np
import pandas as pd
import pytest

from labutils.datasets import varying_numbers


def test_useless_columns_cost_no_rows():
    table = pd.DataFrame(
        {
            "name": list("abcde"),
            "size": [1, 2, np.nan, 4, np.inf],
            "empty": np.nan,
            "constant": [np.nan, 5, 5, 5, 5],
            "varies only beside a gap": [0, 0, 1, 0, 0],
        }
    )
    assert varying_numbers(table).to_dict() == {"size": {0: 1, 1: 2, 3: 4}}


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ({"a;b": ["1;2", "3;4"]}, r"\['a;b'\] holds only numbers"),
        ({"a": [1, 2, None, None], "b": [None, None, 1, 2]}, "'a': 2, 'b': 2"),
    ],
)
def test_a_table_with_nothing_to_use_is_explained(columns, cause):
    with pytest.raises(ValueError, match=cause):
        varying_numbers(pd.DataFrame(columns))
