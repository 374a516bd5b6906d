"""The figures of tokens and the icons of conditions, as pixels that are ready to draw."""

import copy
from dataclasses import dataclass
from pathlib import Path
from typing import Sequence

from artwork import CLEAR, OUTLINE, SHADOW, SIZE, Artwork
from source import Block, read_blocks

LARGE_SIZE = 2 * SIZE
ICON_SIZE = 9
FIELDS = {"also", "person", "from", "draw"}


@dataclass
class Figure:
    words: list[str]  # its name first
    side_px: int
    pixels: list[int]  # ARGB, clear or opaque
    large: list[int] | None = None
    is_person: bool = False


def _colour(art: Artwork, picture: str) -> list[int]:
    """A token has a ring in place of a shadow."""
    art.check_letters(picture)
    return [0 if letter in (CLEAR, SHADOW) else 0xff << 24 | int.from_bytes(art.colours[letter][:3], "big")
            for letter in picture]


def _centre(rows: Sequence[str], side: int) -> str:
    """With an outline."""
    width = max(len(row.rstrip(CLEAR)) for row in rows)
    if max(width, len(rows)) > side - 2:
        raise ValueError(f"found a picture of {width}x{len(rows)}, expected at most {side - 2}x{side - 2}")
    left, top = (side - width) // 2, (side - len(rows)) // 2
    drawn = {(left + x, top + y): letter for y, row in enumerate(rows) for x, letter in enumerate(row)
             if letter != CLEAR}
    rim = {(x + i, y + j): OUTLINE for x, y in drawn for i, j in ((1, 0), (-1, 0), (0, 1), (0, -1))} | drawn
    return "".join(rim.get((x, y), CLEAR) for y in range(side) for x in range(side))


class Figures:
    def __init__(self, path: Path, sets: dict[str, Artwork]) -> None:
        self.figures: list[Figure] = []
        self.conditions: list[Figure] = []
        self._sets = sets
        self._art = copy.deepcopy(sets["dungeon"])
        self._large: dict[str, list[int]] = {}
        for block in read_blocks(path):
            with block:
                self._add(block)

    def _add(self, block: Block) -> None:
        if block.kind == "large":
            self._large[block.words[0]] = _colour(self._art, _centre(block.lines, LARGE_SIZE))
        elif block.kind == "icon":
            self.conditions.append(Figure(block.words, ICON_SIZE, _colour(self._art, _centre(block.lines, ICON_SIZE))))
        elif block.kind == "figure":
            self._add_figure(block.words[0], {key: values[-1] for key, values in block.fields().items()})
        else:
            self._art.add(block)

    def _add_figure(self, name: str, fields: dict[str, str]) -> None:
        if unknown := set(fields) - FIELDS:
            raise ValueError(f"a figure has no field '{min(unknown)}'")
        words = [name, *fields.get("also", "").split()]
        if taken := set(words) & {word for figure in self.figures for word in figure.words}:
            raise ValueError(f"'{min(taken)}' already stands for another figure")
        art = self._sets[fields["from"]] if "from" in fields else self._art
        pixels = _colour(art, art.evaluate(fields.get("draw", name))[0])
        self.figures.append(Figure(words, SIZE, pixels, self._large.get(name), "person" in fields))
