"""Reads the text files under data/art: blocks of one heading line and its indented lines."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Iterator

INDENT = "  "


class SourceError(Exception):
    """A mistake in a source file."""


@dataclass
class Block:
    place: str
    kind: str
    words: list[str]
    lines: list[str] = field(default_factory=list)

    def __enter__(self) -> None:
        """Mistakes found inside `with block:` are reported with its file and line."""

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, KeyError):
            raise SourceError(f"{self.place}: nothing is called {error}") from error
        if isinstance(error, (ValueError, IndexError)):
            raise SourceError(f"{self.place}: {error}") from error

    def fields(self) -> dict[str, list[str]]:
        """The lines as `KEY VALUE`, with every value of a repeated key in order."""
        found: dict[str, list[str]] = {}
        for line in self.lines:
            key, _, value = line.strip().partition(" ")
            found.setdefault(key, []).append(value.strip())
        return found


def read_blocks(path: Path) -> Iterator[Block]:
    """The blocks of a file, with those of each `include FILE` in its place."""
    blocks: list[Block] = []
    for number, line in enumerate(path.read_text(encoding="utf-8-sig").splitlines(), 1):
        if not line.strip() or line.startswith("#"):
            continue
        if not line.startswith(INDENT):
            kind, *words = line.split()
            blocks.append(Block(f"{path}:{number}", kind, words))
        elif blocks:
            blocks[-1].lines.append(line[len(INDENT):].rstrip())
        else:
            raise SourceError(f"{path}:{number}: found an indented line, expected a heading")
    for block in blocks:
        if block.kind == "include":
            yield from read_blocks(path.parent / " ".join(block.words))
        else:
            yield block
