"""`datasets.photo` on the kinds of file that a learner may bring."""

import numpy as np
import pytest
from PIL import ExifTags, Image

from labutils import datasets
from labutils.algorithms import palette

WHITE = [255, 255, 255]


@pytest.fixture
def saved(tmp_path):
    def save(image, name="照片.png", **options):
        image.save(tmp_path / name, **options)
        return tmp_path / name

    return save


def test_our_photos_load_by_name_and_shrink():
    assert datasets.photo("photo_coffee").shape == (400, 600, 3)
    assert datasets.photo("photo_coffee", longest_side=192).shape == (128, 192, 3)


@pytest.mark.parametrize(
    ("mode", "colour", "options", "expected"),
    [
        ("1", 1, {}, WHITE),
        ("L", 77, {}, [77] * 3),
        ("I;16", 77 * 257, {}, [77] * 3),
        ("I;16", 500, {"transparency": 500}, WHITE),
        ("LA", (0, 51), {}, [204] * 3),
        ("RGBA", (200, 0, 0, 0), {}, WHITE),
        ("RGBA", (200, 10, 0, 255), {}, [200, 10, 0]),
        ("P", (9, 80, 200), {}, [9, 80, 200]),
        ("P", (9, 80, 200), {"transparency": 0}, WHITE),
        ("L", 77, {"name": "a.jpg"}, [77] * 3),
        ("CMYK", (255, 0, 0, 0), {"name": "a.JPEG"}, [0, 255, 255]),
    ],
)
def test_every_mode_becomes_red_green_and_blue(saved, mode, colour, options, expected):
    photo = datasets.photo(str(saved(Image.new(mode, (3, 2), colour), **options)))
    assert photo.dtype == np.uint8 and photo.tolist() == [[expected] * 3] * 2


def test_a_rotated_photo_of_12_megapixels_stands_upright_and_compresses(saved):
    image, exif = Image.new("RGB", (4000, 3000), "white"), Image.Exif()
    image.paste("black", (0, 0, 2000, 3000))
    exif[ExifTags.Base.Orientation] = 6  # the left side is the top
    picture = palette.compress(datasets.photo(saved(image, "a.jpg", exif=exif)), 2).picture
    assert picture.shape == (4000, 3000, 3)
    assert picture[:2000].max() < 5 and picture[2000:].min() > 250


@pytest.mark.parametrize("size", [(8001, 8000), (10000, 10000), (14000, 14000)])
def test_a_photo_over_the_limit_is_refused(saved, size):
    with pytest.raises(ValueError, match="more than 64 megapixels"):
        datasets.photo(saved(Image.new("1", size), compress_level=1))


def test_missing_damaged_and_other_files_are_named(saved, tmp_path):
    with pytest.raises(FileNotFoundError, match="photo_cat, photo_coffee"):
        datasets.photo("penguins")
    (cut := tmp_path / "cut.png").write_bytes(datasets.path("photo_cat").read_bytes()[:9000])
    for file in (cut, saved(Image.new("L", (2, 2)), "a.gif")):
        with pytest.raises(ValueError, match=f"{file.name} cannot be read as a JPEG or PNG"):
            datasets.photo(file)
