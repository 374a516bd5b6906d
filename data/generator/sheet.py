"""Packs pictures into a sheet and writes it as an indexed PNG."""

import struct
import zlib
from typing import Sequence

from artwork import BLANK, SIZE, Frames, Picture

COLUMNS = 16


def _chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


class Sheet:
    def __init__(self) -> None:
        self._cells: dict[tuple[int, int], Picture] = {}
        self._heights = [0] * COLUMNS
        self._placed: dict[tuple[tuple[Picture, ...], ...], tuple[int, int]] = {}

    def append(self, rows: Sequence[Frames]) -> tuple[int, int]:
        """Puts a block of pictures at the highest, then leftmost, free place, and returns its column and row."""
        width = len(rows[0])
        top, left = min((max(self._heights[x:x + width]), x) for x in range(COLUMNS - width + 1))
        self._heights[left:left + width] = [top + len(rows)] * width
        self._cells.update({(left + x, top + y): one for y, row in enumerate(rows) for x, one in enumerate(row)})
        return left, top

    def share(self, rows: Sequence[Frames]) -> tuple[int, int]:
        """Like append(), but equal blocks are stored once."""
        key = tuple(tuple(row) for row in rows)
        if key not in self._placed:
            self._placed[key] = self.append(rows)
        return self._placed[key]

    def png(self, colours: dict[str, bytes]) -> bytes:
        n_rows = max(self._heights)
        indices = bytes.maketrans("".join(colours).encode(), bytes(range(len(colours))))
        lines = ("".join(self._cells.get((column, row), BLANK[0])[y * SIZE:(y + 1) * SIZE] for column in range(COLUMNS))
                 for row in range(n_rows) for y in range(SIZE))
        return b"".join([
            b"\x89PNG\r\n\x1a\n",
            _chunk(b"IHDR", struct.pack(">IIBBBBB", COLUMNS * SIZE, n_rows * SIZE, 8, 3, 0, 0, 0)),
            _chunk(b"PLTE", b"".join(rgba[:3] for rgba in colours.values())),
            _chunk(b"tRNS", bytes(rgba[3] for rgba in colours.values())),
            _chunk(b"IDAT", zlib.compress(b"".join(b"\0" + line.encode().translate(indices) for line in lines), 9)),
            _chunk(b"IEND", b""),
        ])
