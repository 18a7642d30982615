"""Text that is quick to draw again, for frames that hold many lines of it."""

from functools import lru_cache
from itertools import groupby

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.font_manager import findfont, get_font
from PIL import Image, ImageDraw, ImageFont, ImageOps

from labutils.algorithms import Array
from labutils.plots import fonts, style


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

    def set_clip_path(self, path: object, transform: object = None) -> None:
        """A caption is never clipped, and working out the panel's outline costs more than drawing."""

    def draw(self, renderer: RendererBase) -> None:
        pixels = self._pixels(self._points * self.figure.dpi / 72)
        x, y = self.get_transform().transform(self.place)
        left, bottom = x - self._centred * pixels.shape[1] / 2, y - len(pixels) / 2
        renderer.draw_image(renderer.new_gc(), round(left), round(bottom), pixels)

    def _pixels(self, size: float) -> Array:
        return _typeset(self.text, size, self._colour)


class BoxedCaption(Caption):
    """Lines of text in a white box."""

    def _pixels(self, size: float) -> Array:
        return _boxed(self.text, size, self._colour)


@lru_cache(32)
def _boxed(text: str, size: float, colour: str) -> Array:
    lines = [Image.fromarray(_typeset(line, size, colour)) for line in text.splitlines()[::-1]]
    width, height, pad = max(line.width for line in lines), lines[0].height, round(0.3 * size)
    box = Image.new("RGBA", (width + 2 * pad, len(lines) * height + 2 * pad), "white")
    for k, line in enumerate(lines):
        box.alpha_composite(line, ((box.width - line.width) // 2, pad + k * height))
    return np.array(ImageOps.expand(box, round(size / 10), style.GREY))


@lru_cache(256)
def _typeset(text: str, size: float, colour: str) -> Array:
    """RGBA pixels, with the bottom row first."""
    runs = [(font, "".join(run)) for font, run in groupby(text, lambda c: _font_for(c, size))]
    ascent, descent = _font_for("x", size).getmetrics()
    width = sum(font.getlength(run) for font, run in runs)
    image, left = Image.new("RGBA", (int(width) + 2, ascent + descent)), 0.0
    for font, run in runs:
        ImageDraw.Draw(image).text((left, ascent), run, colour, font, anchor="ls")
        left += font.getlength(run)
    return np.array(image)[::-1].copy()


@lru_cache(4096)
def _font_for(character: str, size: float) -> ImageFont.FreeTypeFont:
    files = [findfont("DejaVu Sans"), *map(str, fonts.FILES)]
    file = next((each for each in files if get_font(each).get_char_index(ord(character))), files[0])
    return _font(file, size)


@lru_cache(32)
def _font(file: str, size: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)
