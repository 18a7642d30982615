"""Text that is quick to draw again, for frames that hold many lines of it."""

from functools import lru_cache

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.font_manager import findfont
from PIL import Image, ImageDraw, ImageFont

from labutils.algorithms import Array
from labutils.plots import style

POINTS = 9


class Caption(Artist):
    """A line that starts at (x, y). matplotlib's `Text` sets every letter anew on each frame."""

    def __init__(self, x: float, y: float, text: str, label: str) -> None:
        super().__init__()
        self.place, self.text = (x, y), text
        self.set_label(label)
        self.set_zorder(3)

    def draw(self, renderer: RendererBase) -> None:
        pixels = _typeset(self.text, POINTS * self.figure.dpi / 72)
        left, middle = self.get_transform().transform(self.place)
        renderer.draw_image(renderer.new_gc(), round(left), round(middle - len(pixels) / 2), pixels)


@lru_cache(256)
def _typeset(text: str, size: float) -> Array:
    """RGBA pixels, with the bottom row first."""
    font = ImageFont.truetype(findfont("DejaVu Sans"), size, layout_engine=ImageFont.Layout.BASIC)
    image = Image.new("RGBA", (int(font.getlength(text)) + 2, sum(font.getmetrics())))
    ImageDraw.Draw(image).text((0, 0), text, style.INK, font)
    return np.array(image)[::-1].copy()
