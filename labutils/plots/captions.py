"""Text that is quick to draw again, for frames that hold many lines of it."""

from functools import lru_cache

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.font_manager import findfont
from PIL import Image, ImageDraw, ImageFont

from labutils.algorithms import Array
from labutils.plots import style


class Caption(Artist):
    """A line of text at (x, y). matplotlib's `Text` sets every letter anew on each frame."""

    def __init__(
        self,
        x: float,
        y: float,
        text: str,
        label: str = "",
        colour: str = style.INK,
        points: float = 9,
        centred: bool = True,
    ) -> None:
        super().__init__()
        self.place, self.text = (x, y), text
        self._colour, self._points, self._centred = colour, points, centred
        self.set_label(label)
        self.set_zorder(3)

    def draw(self, renderer: RendererBase) -> None:
        pixels = _typeset(self.text, self._points * self.figure.dpi / 72, self._colour)
        x, y = self.get_transform().transform(self.place)
        left, bottom = x - self._centred * pixels.shape[1] / 2, y - len(pixels) / 2
        renderer.draw_image(renderer.new_gc(), round(left), round(bottom), pixels)


@lru_cache(256)
def _typeset(text: str, size: float, colour: str) -> Array:
    """RGBA pixels, with the bottom row first."""
    font = ImageFont.truetype(findfont("DejaVu Sans"), size, layout_engine=ImageFont.Layout.BASIC)
    image = Image.new("RGBA", (int(font.getlength(text)) + 2, sum(font.getmetrics())))
    ImageDraw.Draw(image).text((0, 0), text, colour, font)
    return np.array(image)[::-1].copy()
