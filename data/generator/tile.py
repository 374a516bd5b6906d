"""One `tile` block: its properties, and how it looks beside any neighbours."""

from dataclasses import dataclass

from artwork import CLEAR, SHADOW, Artwork, Frames, paint
from rim import ALL, CORNERS, EAST, NORTH, NORTH_EAST, NORTH_WEST, SIDES, SOUTH, SOUTH_EAST, SOUTH_WEST, WEST, Rim

PROPERTIES = {"legend", "ground", "blocks", "message", "like", "role", "threshold"}
INHERITED = {"draw", "stamp", "faceless", "class", "edge", "alone", "shaded", "ends", "arms", "when",
             "rim", "round", "inset", "outside", "trim", "face", *SIDES}
MATCH_ROWS = ((NORTH_WEST, NORTH, NORTH_EAST), (WEST, 0, EAST), (SOUTH_WEST, SOUTH, SOUTH_EAST))
ANY_SIDE = NORTH | WEST | EAST | SOUTH
SHADOW_PX = 3
# Tried in order: (the neighbours that matter, those of them that join).
SHADOW_CASES = [(NORTH | WEST, 0), (NORTH, 0), (WEST, 0), (NORTH_WEST, 0)]
# The middle of an area and its straight sides, where one picture over and over would show.
OPEN_CASES = [(ALL, ALL)] + [(ALL - beside, ALL - beside - side) for side, beside in (
    (NORTH, NORTH_WEST | NORTH_EAST), (WEST, NORTH_WEST | SOUTH_WEST),
    (EAST, NORTH_EAST | SOUTH_EAST), (SOUTH, SOUTH_WEST | SOUTH_EAST))]


@dataclass
class Rule:
    match: list[str]
    variants: list[Frames]


def _match(matters: int, joined: int) -> list[str]:
    return ["".join("?" if not matters & bit else "#" if joined & bit else "." for bit in row) for row in MATCH_ROWS]


def _blob_cases() -> list[tuple[int, int]]:
    """The 47 shapes of an area: a corner matters only when both sides next to it join."""
    cases = set()
    for mask in range(ALL + 1):
        matters = ANY_SIDE + sum(corner for corner, (a, b) in CORNERS.items() if mask & a and mask & b)
        cases.add((matters, mask & matters))
    return sorted(cases)


def _wall_shadow(mask: int) -> Frames:
    def letter_at(x: int, y: int) -> str:
        left, top = x < SHADOW_PX - 1, y < SHADOW_PX
        dark = (top and not mask & NORTH) or (left and not mask & WEST) or (top and left and not mask & NORTH_WEST)
        return SHADOW if dark else CLEAR
    return [paint(letter_at)]


def _weighted(art: Artwork, lines: list[str]) -> list[Frames]:
    """A line that starts with a number counts that many times."""
    variants = []
    for line in lines:
        first, _, rest = line.partition(" ")
        variants += [art.evaluate(rest)] * int(first) if first.isdigit() else [art.evaluate(line)]
    return variants


class Tile:
    def __init__(self, art: Artwork, name: str, lines: dict[str, list[str]], earlier: dict[str, "Tile"]) -> None:
        if unknown := set(lines) - PROPERTIES - INHERITED:
            raise ValueError(f"a tile has no field '{min(unknown)}'")
        if "like" in lines:
            lines = {key: value for key, value in earlier[lines["like"][0]]._lines.items() if key in INHERITED} | lines
        self.name = name
        self.fields = {key: values[-1] for key, values in lines.items()}
        self._art = art
        self._lines: dict[str, list[str]] = lines
        self._fills = _weighted(art, lines["draw"])
        self._stamps = _weighted(art, lines.get("stamp", [""]))
        self._rim = Rim(art, self.fields) if "rim" in lines else None
        self._arms = dict(zip(SIDES.values(), map(art.evaluate, self.fields.get("arms", "").split())))
        self._n_variants = len(self._stamps if "stamp" in lines else self._fills)

    @property
    def joins_by_quarters(self) -> bool:
        """A face is taller than a quarter, so a raised area needs a rule for each of its shapes."""
        return self._rim is not None and not self._rim.face_px

    @property
    def role(self) -> str:
        usual = "obstacle" if "blocks" in self.fields else "thing" if CLEAR in self.look_alone()[0] else "floor"
        return self.fields.get("role", usual)

    def look(self, mask: int, variant: int = 0) -> Frames:
        frames = self._fills[variant % len(self._fills)]
        if self._rim:
            frames = self._rim.draw(frames, mask)
        if "shaded" in self.fields:
            frames = self._art.stack(frames, _wall_shadow(mask))
        arms = [arm for side, arm in self._arms.items() if mask & side]
        stamp = self._stamps[variant % len(self._stamps)]
        if "faceless" in self.fields and mask & SOUTH:
            stamp = self._art.evaluate(self.fields["faceless"])
        return self._art.stack(frames, *arms, stamp)

    def look_alone(self) -> Frames:
        """What a palette shows."""
        usual = "" if self._rim else "west east" if self._arms else "all"
        sides = self.fields.get("alone", usual)
        return self.look(ALL if sides == "all" else sum(SIDES[side] for side in sides.split()))

    def rules(self) -> list[Rule]:
        rules = []
        for line in self._lines.get("when", []):
            match, _, expression = line.partition(" ")
            rules.append(Rule(match.split("/"), [self._art.evaluate(expression)]))
        for matters, joined in self._cases():
            mask = joined | ALL & ~matters
            rules.append(Rule(_match(matters, joined), [self.look(mask, n) for n in range(self._n_variants)]))
        return rules

    def _cases(self) -> list[tuple[int, int]]:
        if self._arms:
            return [(ANY_SIDE, mask) for mask in range(ALL + 1) if not mask & ~ANY_SIDE]
        if self._rim and self._rim.face_px:
            return _blob_cases()
        varied = (OPEN_CASES if self._rim else [(0, 0)]) if self._n_variants > 1 else []
        return SHADOW_CASES + varied if "shaded" in self.fields else varied
