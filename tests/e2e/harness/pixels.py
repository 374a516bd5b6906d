"""Finds colours in pictures."""
from typing import Any, Optional, Sequence

import numpy
from PIL import Image

Colour = tuple[int, int, int]
Box = tuple[int, int, int, int]


def mask(picture: Image.Image, colour: Sequence[int]) -> Any:
    """For each row and column, whether the pixel has that colour. Alpha is ignored."""
    return (numpy.asarray(picture.convert("RGB")) == tuple(colour[:3])).all(axis=2)


def count(picture: Image.Image, colour: Sequence[int]) -> int:
    return int(mask(picture, colour).sum())


def bounds(picture: Image.Image, colour: Sequence[int]) -> Optional[Box]:
    """Left, top, right and bottom of the pixels with that colour."""
    ys, xs = numpy.nonzero(mask(picture, colour))
    return (int(xs.min()), int(ys.min()), int(xs.max()) + 1, int(ys.max()) + 1) if len(xs) else None


def last_run(picture: Image.Image, colour: Sequence[int], length: int) -> Optional[tuple[int, int]]:
    """The middle of the lowest, rightmost horizontal run of that colour, such as a link's underline."""
    windows = numpy.lib.stride_tricks.sliding_window_view(mask(picture, colour), length, axis=1)
    ys, xs = numpy.nonzero(windows.all(axis=2))
    return (int(xs[-1]) + length // 2, int(ys[-1])) if len(xs) else None


def colours(picture: Image.Image, min_pixels: int = 1) -> set[Colour]:
    found: Any = picture.convert("RGB").getcolors(picture.width * picture.height)
    return {colour for n_pixels, colour in found if n_pixels >= min_pixels}
