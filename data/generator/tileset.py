"""Turns one .tiles file into a sheet, a sheet of parts, and definitions."""

import json
from pathlib import Path

from artwork import CLEAR, Artwork, Frames, frame
from rim import ALL, EAST, NORTH, SOUTH, WEST
from sheet import Sheet
from source import Block, read_blocks
from tile import ANY_SIDE, Tile

N_FRAMES = 4  # every loop has this length and speed, so a whole map repeats after 0.8 s
ANIM_SPEED = 2
QUARTER_LAYOUT = 14
QUARTER_MASKS = (ALL, 0, ANY_SIDE, NORTH | SOUTH, WEST | EAST)  # that layout's column of tiles


class Tileset:
    def __init__(self, path: Path) -> None:
        self.location = f"builtin:{path.stem}"
        self.numbers: dict[str, int] = {}
        self.legend: dict[str, int] = {}
        self.grounds: dict[int, int] = {}
        self.art = Artwork()
        self.tiles: dict[str, Tile] = {}
        self._sheet, self._parts = Sheet(), Sheet()
        self._definitions: dict[str, dict[str, object]] = {}
        for block in read_blocks(path):
            with block:
                if block.kind == "tile":
                    self._add_tile(block)
                else:
                    self.art.add(block)

    def files(self) -> dict[str, bytes]:
        return {
            self.location: self._sheet.png(self.art.colours),
            f"{self.location}/parts": self._parts.png(self.art.colours),
            f"{self.location}/defs": json.dumps(self._definitions, separators=(",", ":")).encode(),
        }

    def door_numbers(self) -> list[int]:
        """The tiles of an open door, of a shut one, and of a shut one in a wall that runs north."""
        thresholds = [name for name, tile in self.tiles.items() if "threshold" in tile.fields]
        names = thresholds[0] if thresholds else "open door", "door", "side door"
        return [self.numbers.get(name, self.numbers["door"]) for name in names]

    def _add_tile(self, block: Block) -> None:
        number, name = int(block.words[0]), " ".join(block.words[1:])
        if number != len(self.tiles) or name in self.tiles:
            raise ValueError(f"found tile {number} '{name}', expected tile {len(self.tiles)} with a new name")
        tile = self.tiles[name] = Tile(self.art, name, block.fields(), self.tiles)
        self.numbers[name] = number
        self._definitions[str(number)] = {"name": name} | self._drawing(tile) | self._properties(tile, number)

    def _properties(self, tile: Tile, number: int) -> dict[str, object]:
        fields = tile.fields
        found: dict[str, object] = {}
        for source, key in (("class", "autotile_class"), ("edge", "autotile_class_edge"), ("message", "message")):
            if source in fields:
                found[key] = fields[source]
        if "message" in fields:
            found["type"] = "sign"
        if "blocks" in fields:
            found["density"] = True
        if CLEAR in tile.look_alone()[0]:
            found["obj"] = True
            found["ground"] = self.grounds[number] = self.numbers[fields["ground"]] if "ground" in fields else 0
        if "legend" in fields:
            characters = "".join(" " if word == "space" else word for word in fields["legend"].split())
            found["legend"] = characters
            if taken := set(characters) & set(self.legend):
                raise ValueError(f"'{min(taken)}' already stands for another tile")
            self.legend.update(dict.fromkeys(characters, number))
        return found

    def _drawing(self, tile: Tile) -> dict[str, object]:
        alone, rules = tile.look_alone(), tile.rules()
        forms = [tile.look(mask) for mask in QUARTER_MASKS] if tile.joins_by_quarters else [alone]
        n_frames = max(map(len, forms + [variant for rule in rules for variant in rule.variants]))
        if n_frames not in (1, N_FRAMES):
            raise ValueError(f"found {n_frames} frames, expected 1 or {N_FRAMES}")

        def part(*rows: Frames) -> list[object]:
            return [f"{self.location}/parts", *self._parts.share([[frame(row, n) for n in range(n_frames)]
                                                                 for row in rows])]

        own = [0, *self._sheet.append([alone[:1]])]
        found: dict[str, object] = {"pic": own}
        if tile.joins_by_quarters or n_frames > 1:
            found = {"pic": part(*forms), "menu_pic": own}
        if tile.joins_by_quarters:
            found["autotile_layout"] = QUARTER_LAYOUT
        if n_frames > 1:
            found |= {"anim_frames": n_frames, "anim_speed": ANIM_SPEED}
        if rules:
            found["rules"] = [{"match": rule.match, "pics": [part(each) for each in rule.variants]} for rule in rules]
            found["rules_outside"] = "empty" if "ends" in tile.fields else "filled"
        return found
