"""Finds colours in pictures."""
from typing import Any, Optional, Sequence

import numpy
from PIL import Image

Colour = tuple[int, int, int]
Box = tuple[int, int, int, int]


def _to_words(picture: Image.Image) -> Any:
    words = numpy.frombuffer(picture.convert("RGB").tobytes("raw", "RGBX"), "<u4")
    return (words & 0xffffff).reshape(picture.height, picture.width)


def mask(picture: Image.Image, colour: Sequence[int]) -> Any:
    """For each row and column, whether the pixel has that colour. Alpha is ignored."""
    return _to_words(picture) == int.from_bytes(bytes(colour[:3]), "little")


def find(picture: Image.Image, part: Image.Image) -> list[Box]:
    """Everywhere that the picture has exactly the pixels of the part, from the top."""
    whole, sought = _to_words(picture), _to_words(part)
    ys, xs = numpy.nonzero(whole[:max(picture.height - part.height + 1, 0), :max(picture.width - part.width + 1, 0)]
                           == sought[0, 0])
    for y, x in numpy.random.default_rng(0).integers(sought.shape, size=(200, 2)):
        fits = whole[ys + y, xs + x] == sought[y, x]
        ys, xs = ys[fits], xs[fits]
    return [(int(x), int(y), int(x) + part.width, int(y) + part.height) for y, x in zip(ys, xs)
            if (whole[y:y + part.height, x:x + part.width] == sought).all()]


def count(picture: Image.Image, colour: Sequence[int]) -> int:
    return int(mask(picture, colour).sum())


def bounds(picture: Image.Image, colour: Sequence[int]) -> Optional[Box]:
    """Left, top, right and bottom of the pixels with that colour."""
    ys, xs = numpy.nonzero(mask(picture, colour))
    return (int(xs.min()), int(ys.min()), int(xs.max()) + 1, int(ys.max()) + 1) if len(xs) else None


def last_underline(picture: Image.Image, colour: Sequence[int], length: int = 40) -> Optional[tuple[int, int]]:
    """A point on the lowest horizontal line of that colour that is not part of a block."""
    sums = numpy.pad(mask(picture, colour), ((0, 0), (1, 0))).cumsum(axis=1)
    runs = sums[:, length:] - sums[:, :-length] == length
    ys, xs = numpy.nonzero(runs[2:-2] & ~runs[:-4] & ~runs[4:])
    return (int(xs[-1]) + length // 2, int(ys[-1]) + 2) if len(xs) else None


def colours(picture: Image.Image, min_pixels: int = 1) -> set[Colour]:
    found: Any = picture.convert("RGB").getcolors(picture.width * picture.height)
    return {colour for n_pixels, colour in found if n_pixels >= min_pixels}
