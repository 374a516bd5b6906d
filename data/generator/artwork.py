"""A set's palette and named pictures, and the expressions that combine them."""

import re
from typing import Callable, Sequence

from source import Block

SIZE = 16
CLEAR = "."
SHADOW = "-"
SHADOW_RGBA = "14102850"
OUTLINE = "k"
POINTS = [(x, y) for y in range(SIZE) for x in range(SIZE)]

Picture = str  # one palette letter for each of POINTS
Frames = Sequence[Picture]  # a still picture has one
BLANK: Frames = [CLEAR * len(POINTS)]


def paint(letter_at: Callable[[int, int], str]) -> Picture:
    return "".join(letter_at(x, y) for x, y in POINTS)


def pixel(picture: Picture, x: int, y: int) -> str:
    return picture[y * SIZE + x] if 0 <= x < SIZE and 0 <= y < SIZE else CLEAR


def frame(frames: Frames, number: int) -> Picture:
    return frames[number % len(frames)]


def shift(picture: Picture, right: int, down: int) -> Picture:
    """What leaves one side comes back on the other, so a texture stays seamless."""
    return paint(lambda x, y: pixel(picture, (x - right) % SIZE, (y - down) % SIZE))


def outline(picture: Picture, colour: str) -> Picture:
    def letter_at(x: int, y: int) -> str:
        touches = any(pixel(picture, x + i, y + j) != CLEAR for i, j in ((1, 0), (-1, 0), (0, 1), (0, -1)))
        return colour if touches and pixel(picture, x, y) == CLEAR else pixel(picture, x, y)
    return paint(letter_at)


def cast_shadow(picture: Picture) -> Picture:
    """The light comes from the top left."""
    def letter_at(x: int, y: int) -> str:
        covered = pixel(picture, x - 1, y - 1) != CLEAR or pixel(picture, x, y - 1) != CLEAR
        return SHADOW if covered and y >= SIZE // 2 and pixel(picture, x, y) == CLEAR else pixel(picture, x, y)
    return paint(letter_at)


def apply_filter(picture: Picture, name: str) -> Picture:
    if name == "mirror":
        return paint(lambda x, y: pixel(picture, SIZE - 1 - x, y))
    if name == "transpose":  # unlike a turn, this keeps the light at the top left
        return paint(lambda x, y: pixel(picture, y, x))
    if offset := re.fullmatch(r"(-?\d+),(-?\d+)", name):
        return shift(picture, int(offset[1]), int(offset[2]))
    if swap := re.fullmatch(r"(.+)>(.+)", name):
        return picture.translate(str.maketrans(swap[1], swap[2]))
    raise ValueError(f"found the filter '{name}', expected mirror, transpose, X,Y, OLD>NEW or late")


def place_grid(rows: Sequence[str], kind: str, colour: str) -> Picture:
    width, height = max(map(len, rows)), len(rows)
    limit = SIZE - 2 if kind == "sprite" else SIZE
    if width > limit or height > limit:
        raise ValueError(f"found a {kind} of {width}x{height}, expected at most {limit}x{limit}")
    rows = [row.ljust(width, CLEAR) for row in rows]
    if kind == "texture":
        return paint(lambda x, y: rows[y % height][x % width])
    picture = paint(lambda x, y: rows[y][x] if x < width and y < height else CLEAR)
    if kind == "sprite":
        return cast_shadow(outline(shift(picture, (SIZE - width) // 2, (SIZE - height) // 2), colour))
    return picture


class Artwork:
    def __init__(self) -> None:
        self.colours = {CLEAR: bytes(4), SHADOW: bytes.fromhex(SHADOW_RGBA)}
        self._shaded = {CLEAR: SHADOW, SHADOW: SHADOW}
        self._pictures: dict[str, Frames] = {}

    def add(self, block: Block) -> None:
        if block.kind == "palette":
            for letter, rgb, shaded in map(str.split, block.lines):
                self.colours[letter] = bytes.fromhex(rgb + "ff")
                self._shaded[letter] = shaded
            return
        name, *rest = block.words
        if name in self._pictures:
            raise ValueError(f"there is already a picture called '{name}'")
        if block.kind == "compose":
            self._pictures[name] = self.evaluate(" ".join(rest))
        elif block.kind in ("picture", "sprite", "texture"):
            self.check_letters("".join(block.lines).replace(" ", ""))
            grids = zip(*map(str.split, block.lines), strict=True)
            self._pictures[name] = [place_grid(rows, block.kind, rest[0] if rest else OUTLINE) for rows in grids]
        else:
            raise ValueError(f"found '{block.kind}', expected palette, picture, sprite, texture, compose or tile")

    def check_letters(self, letters: str) -> None:
        if unknown := set(letters) - set(self.colours):
            raise ValueError(f"the palette has no '{min(unknown)}'")

    def stack(self, *layers: Frames) -> Frames:
        """Lowest first. A shadow picks the darker palette colour, so the result stays in the palette."""
        def cover(below: str, above: str) -> str:
            return below if above == CLEAR else self._shaded[below] if above == SHADOW else above
        result = layers[0]
        for layer in layers[1:]:
            result = ["".join(map(cover, frame(result, n), frame(layer, n)))
                      for n in range(max(len(result), len(layer)))]
        return result

    def evaluate(self, expression: str) -> Frames:
        """Stacks terms of the form NAME|FILTER|FILTER."""
        if expression not in self._pictures:
            self._pictures[expression] = self.stack(BLANK, *map(self._term, expression.split()))
        return self._pictures[expression]

    def _term(self, term: str) -> Frames:
        name, *filters = term.split("|")
        frames = list(self._pictures[name])
        for each in filters:
            frames = frames[-1:] + frames[:-1] if each == "late" else [apply_filter(one, each) for one in frames]
        self.check_letters("".join(frames))
        return frames
