"""Draws the border of an area (a shore, a kerb, a wall) for any set of joined neighbours."""

import math
from dataclasses import dataclass
from functools import cache

from artwork import CLEAR, OUTLINE, POINTS, SIZE, Artwork, Frames, frame

EAST, SOUTH_EAST, SOUTH, SOUTH_WEST, WEST, NORTH_WEST, NORTH, NORTH_EAST = (1 << n for n in range(8))
ALL = 255
SIDES = {"north": NORTH, "west": WEST, "east": EAST, "south": SOUTH}
CORNERS = {NORTH_WEST: (WEST, NORTH), NORTH_EAST: (EAST, NORTH), SOUTH_WEST: (WEST, SOUTH), SOUTH_EAST: (EAST, SOUTH)}
TRIM = "="


@dataclass(frozen=True)
class Shape:
    radius: int  # of outer corners
    inset: str  # a digit for each pixel along a side: how far the border stands back from the cell's edge


def _depth_at(shape: Shape, mask: int, face_px: int, x: int, y: int) -> tuple[float, int]:
    """How far a pixel is inside the area, and the side that is nearest."""
    gaps = {NORTH: y + 0.5, WEST: x + 0.5, EAST: SIZE - x - 0.5, SOUTH: SIZE - face_px - y - 0.5}
    found = [(gap, side) for side, gap in gaps.items() if not mask & side]
    for corner, (across, along) in CORNERS.items():
        dx, dy = gaps[across], gaps[along]
        if not mask & (across | along) and max(dx, dy) < shape.radius:
            found.append((shape.radius - math.hypot(shape.radius - dx, shape.radius - dy),
                          across if dx < dy else along))
        elif mask & across and mask & along and not mask & corner:
            found.append((math.hypot(dx, max(dy, 0)) if shape.radius else max(dx, dy), across if dx > dy else along))
    if not found:
        return SIZE, NORTH
    depth, side = min(found)
    return depth - int(shape.inset[(x if side & (NORTH | SOUTH) else y) % len(shape.inset)]), side


@cache
def _depths(shape: Shape, mask: int, face_px: int) -> list[tuple[float, int]]:
    return [_depth_at(shape, mask, face_px, x, y) for x, y in POINTS]


class Rim:
    """Each side has a band of palette letters, read from the border inwards. A face raises the area."""

    def __init__(self, art: Artwork, fields: dict[str, str]) -> None:
        self._art = art
        self._shape = Shape(int(fields.get("round", 0)), fields.get("inset", "0"))
        self._bands = {side: fields.get(name, fields["rim"]).split() for name, side in SIDES.items()}
        art.check_letters("".join(sum(self._bands.values(), [])).replace(TRIM, ""))
        self._outside = art.evaluate(fields.get("outside", ""))
        self._trim = art.evaluate(fields.get("trim", ""))
        height, _, face = fields.get("face", "0").partition(" ")
        self.face_px = int(height)
        self._face = art.evaluate(face)

    def draw(self, inside: Frames, mask: int) -> Frames:
        n_frames = max(map(len, [self._outside, self._trim, self._face, *self._bands.values()]))
        return self._art.stack(inside, [self._border(mask, n) for n in range(n_frames)])

    def _border(self, mask: int, number: int) -> str:
        letters = []
        for i, ((foot, _), (depth, side)) in enumerate(zip(_depths(self._shape, mask, 0),
                                                           _depths(self._shape, mask, self.face_px))):
            band = frame(self._bands[side], number)
            if foot < 0:
                letter = frame(self._outside, number)[i]
            elif depth < 0:
                letter = OUTLINE if foot < 1 else frame(self._face, number)[i]
            else:
                letter = band[int(depth)] if depth < len(band) else CLEAR
            letters.append(frame(self._trim, number)[i] if letter == TRIM else letter)
        return "".join(letters)
