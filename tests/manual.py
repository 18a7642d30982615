"""Run the Python examples of a page of the manual."""

import re

import matplotlib
from matplotlib import pyplot


def run_examples(page):
    """Returns their variables."""
    matplotlib.use("Agg")
    namespace = {}
    for block in re.findall(r"^```python\n(.*?)^```", page, re.M | re.S):
        exec(block, namespace)
    pyplot.close("all")
    return namespace
