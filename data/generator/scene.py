"""Turns a .scene file, maps drawn in characters, into chat lines."""

import base64
import zlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Callable

from artwork import SIZE
from source import Block, read_blocks
from tileset import Tileset

ENCODERS: dict[str, Callable[[bytes], str]] = {
    "hex_4": lambda cells: "".join("0123456789abcdef"[cell] for cell in cells),
    "hex_8": bytes.hex,
    "base64_8": lambda cells: base64.b64encode(cells).decode(),
    "zbase64_8": lambda cells: base64.b64encode(zlib.compress(cells, 9)).decode(),
}


@dataclass
class Map:
    name: str
    tileset: Tileset
    encoding: str
    words: str
    legend: dict[str, int]
    width: int = 0
    layers: list[bytearray] = field(default_factory=list)

    def draw(self, rows: list[str]) -> None:
        """The first grid fills every cell. In later ones a space keeps what is there."""
        first = not self.layers
        if first:
            self.width = max(map(len, rows))
            self.layers = [bytearray(self.width * len(rows)) for _ in range(2)]
        lower, upper = self.layers
        for i, character in enumerate("".join(row.ljust(self.width) for row in rows)):
            if character == " " and not first:
                continue
            number = self.legend[character]
            if number not in self.tileset.grounds:
                lower[i], upper[i] = number, 0
                continue
            upper[i] = number
            if first:
                lower[i] = self.tileset.grounds[number]

    def cells(self) -> bytes:
        return b"".join(self.layers if any(self.layers[1]) else self.layers[:1])

    def start_tag(self, encoding: str) -> str:
        layers = " layers='2'" if any(self.layers[1]) else ""
        return (f"<tilemap name='{self.name}' tiles='{self.tileset.location}' tileSize='{SIZE},{SIZE}' "
                f"mapSize='{self.width},{len(self.layers[0]) // self.width}'{layers} enc='{encoding}'>")

    def file_text(self) -> str:
        """A .tilemap file with one row of cells a line."""
        rows = self.cells().hex("\n", self.width)
        return f"{self.start_tag('hex_8')}\n{rows}\n</tilemap>\n"


class Scene:
    def __init__(self, path: Path, tilesets: dict[str, Tileset]) -> None:
        self.maps: list[Map] = []
        self.text = ""
        self._tilesets = tilesets
        for block in read_blocks(path):
            with block:
                self._play(block)

    def _play(self, block: Block) -> None:
        if block.kind == "map":
            fields = block.fields()
            tileset = self._tilesets[fields["tiles"][0]]
            legend = tileset.legend | {key[0]: tileset.numbers[key[1:].strip()] for key in fields.get("key", [])}
            self.maps.append(Map(" ".join(block.words), tileset, fields["enc"][0], fields["say"][0], legend))
            return
        current = self.maps[-1]
        if block.kind == "grid":
            current.draw([line.removeprefix("|").removesuffix("|") for line in block.lines])
        elif block.kind == "post":
            self._say(current.words, current.start_tag(current.encoding), current)
        elif block.kind == "update":
            self._say(" ".join(block.words), f"<tilemap name='{current.name}'>", current)
        else:
            raise ValueError(f"found '{block.kind}', expected map, grid, post or update")

    def _say(self, words: str, start_tag: str, current: Map) -> None:
        self.text += f"{words} {start_tag}{ENCODERS[current.encoding](current.cells())}</tilemap>\n"
