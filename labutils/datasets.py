"""The course's data. `data/SOURCES.md` gives the columns, credit and licence of each set."""

from pathlib import Path

import numpy as np
import pandas as pd

from labutils.algorithms import Array
from labutils.paths import DATA


def path(name: str) -> Path:
    """The file of a data set, from its name without an ending: `path("photo_cat")`."""
    files = {file.name.partition(".")[0]: file for file in DATA.glob("*.*") if file.suffix != ".md"}
    if name not in files:
        raise ValueError(f"There is no data set {name!r}. Choose from: {', '.join(sorted(files))}.")
    return files[name]


def table(name: str) -> pd.DataFrame:
    """A table, such as `table("penguins")`."""
    return pd.read_csv(path(name))


def images(name: str) -> tuple[Array, Array]:
    """Images (m, height, width), from 0 to 1, and labels (m,) of "mnist_5k" or "digits_8x8"."""
    with np.load(path(name)) as file:
        pixels = file["images"].astype(np.float32)
        return pixels / pixels.max(), file["labels"].astype(int)


def hold_out(
    rows: pd.DataFrame, fraction: float = 0.25, seed: int = 0
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Shuffle a table and cut it in two: the training rows, and `fraction` held out for testing."""
    held = round(len(rows) * fraction)
    if not 0 < held < len(rows):
        raise ValueError(f"Holding out {fraction:.0%} of {len(rows)} rows leaves one part empty.")
    shuffled = rows.iloc[np.random.default_rng(seed).permutation(len(rows))]
    return shuffled.iloc[held:], shuffled.iloc[:held]
