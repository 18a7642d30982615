"""A figure whose still parts are drawn once, so that each frame pays only for what moves."""

import io
from collections.abc import Callable, Sequence
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from labutils.plots.style import add_panels

WIDTH_INCHES = 10


class Stage:
    """Whatever is added to the axes after `backdrop` has run belongs to the current frame."""

    def __init__(
        self,
        backdrop: Callable[[list[Axes]], Any],
        panels: int | Sequence[float],
        rows: int,
        height: float,
        density: float,
    ) -> None:
        self.figure = Figure((WIDTH_INCHES, height), dpi=100 * density, layout="constrained")
        self.canvas = FigureCanvasAgg(self.figure)
        self.axes = add_panels(self.figure, panels, rows)
        backdrop(self.axes)
        self.canvas.draw()
        self.figure.set_layout_engine("none")
        self._background = self.canvas.copy_from_bbox(self.figure.bbox)
        boxes = [box.get_window_extent() for ax in self.axes if (box := ax.get_legend())]
        self._legends = [self.canvas.copy_from_bbox(box.padded(1)) for box in boxes]
        self._still = {artist for ax in self.axes for artist in ax.get_children()}
        self._limits = [(ax.get_xlim(), ax.get_ylim()) for ax in self.axes]
        for ax in self.axes:
            ax.set_autoscale_on(False)

    def moving(self) -> list[Artist]:
        return [each for ax in self.axes for each in ax.get_children() if each not in self._still]

    def remove(self, artists: list[Artist]) -> None:
        for artist in artists:
            artist.remove()
        for ax in self.axes:
            ax.containers.clear()

    def paint(self) -> None:
        """Put the current frame over the background, and the legends back over that."""
        for ax, (xlim, ylim) in zip(self.axes, self._limits):
            if (ax.get_xlim(), ax.get_ylim()) != (xlim, ylim):  # the ticks are already painted
                ax.set(xlim=xlim, ylim=ylim)
        self.canvas.restore_region(self._background)
        renderer = self.canvas.get_renderer()
        for artist in sorted(self.moving(), key=Artist.get_zorder):
            artist.draw(renderer)
        for legend in self._legends:
            self.canvas.restore_region(legend)

    def encode(self, still: bool = False) -> bytes:
        """PNG for the still picture. Live frames are JPEG, which encodes several times quicker."""
        size, pixels = self.canvas.get_width_height(), self.canvas.buffer_rgba()
        image, file = Image.frombuffer("RGBX", size, pixels, "raw", "RGBX", 0, 1), io.BytesIO()
        if still:
            image.convert("RGB").save(file, "png", compress_level=3)
        else:
            image.save(file, "jpeg", quality=93, subsampling=0)
        return file.getvalue()

    def locate(self, across: float, down: float) -> tuple[int, float, float] | None:
        """The panel and data coordinates at a place given as fractions of the picture."""
        pixel = self.figure.transFigure.transform((across, 1 - down))
        for panel, ax in enumerate(self.axes):
            if ax.bbox.contains(*pixel):
                x, y = ax.transData.inverted().transform(pixel)
                return panel, float(x), float(y)
        return None
