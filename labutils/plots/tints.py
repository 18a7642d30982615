"""A coloured grid that is quick to draw again, for frames whose panels have fixed limits."""

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import Colormap

from labutils.algorithms import Array


class Tint(Artist):
    """Values on a `classes.grid`, as blocks of colour. `imshow` takes four times as long."""

    def __init__(self, values: Array, colours: Colormap, alpha: float, label: str) -> None:
        super().__init__()
        self._values = values.reshape(round(len(values) ** 0.5), -1)
        self._blocks = colours(self._values, alpha=alpha, bytes=True)
        self.set_label(label)

    def get_array(self) -> Array:
        return self._values

    def draw(self, renderer: RendererBase) -> None:
        assert self.axes
        left, bottom, width, height = map(round, self.axes.bbox.bounds)
        rows, columns = (np.arange(n) * len(self._values) // n for n in (height, width))
        pixels = self._blocks.take(columns, axis=1).take(rows, axis=0)
        renderer.draw_image(renderer.new_gc(), left, bottom, pixels)
