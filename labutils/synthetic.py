"""Examples that a program makes, with labels that cost nothing."""

from itertools import product

import numpy as np
from matplotlib import font_manager
from PIL import Image, ImageDraw, ImageFont

from labutils.algorithms import Array
from labutils.algorithms.inputs import require_count

_FAMILIES = ("DejaVu Sans", "DejaVu Serif", "STIXGeneral", "cmss10")  # all come with matplotlib
_SIDE, _DIGIT_HEIGHT = 28, 20  # as in MNIST


def printed_digits(m: int, seed: int = 0) -> tuple[Array, Array]:
    """Digits from fonts, slanted and stretched at random: images (m, 28, 28) and labels (m,)."""
    require_count(m=m)
    rng = np.random.default_rng(seed)
    looks = list(product(_FAMILIES, (0, 1)))
    glyphs = [[_glyph(digit, *look) for look in looks] for digit in range(10)]
    labels = np.arange(m) % 10
    images = [_distort(glyphs[digit][rng.integers(len(looks))], rng) for digit in labels]
    return np.array(images, dtype=np.float32) / 255, labels


def _glyph(digit: int, family: str, boldness: int) -> Image.Image:
    """A digit as MNIST frames it: 20 pixels high, with its centre of mass in the middle."""
    font = ImageFont.truetype(font_manager.findfont(family), 56)
    page = Image.new("L", (84, 84))
    ImageDraw.Draw(page).text((10, 5), str(digit), 255, font, stroke_width=boldness)
    ink = page.crop(page.getbbox())
    ink = ink.resize((round(ink.width * _DIGIT_HEIGHT / ink.height), _DIGIT_HEIGHT))
    down, across = np.argwhere(np.asarray(ink) > 64).mean(axis=0)
    square = Image.new("L", (_SIDE, _SIDE))
    square.paste(ink, (round(_SIDE / 2 - across), round(_SIDE / 2 - down)))
    return square


def _distort(image: Image.Image, rng: np.random.Generator) -> Image.Image:
    matrix = np.eye(2) + rng.uniform([[-0.25, -0.25], [-0.25, 0]], [[0.3, 0.55], [0.25, 0.15]])
    centre = np.full(2, _SIDE / 2)
    shift = centre - matrix @ centre + rng.uniform(-1.5, 1.5, 2)
    affine = np.column_stack([matrix, shift]).ravel().tolist()
    return image.transform(image.size, Image.Transform.AFFINE, affine, Image.Resampling.BILINEAR)
