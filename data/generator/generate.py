"""Builds the built-in tilesets and the examples from the text under data/art."""

import argparse
import json
import sys
from pathlib import Path

from figures import Figure, Figures
from scene import Scene
from source import SourceError
from tileset import Tileset

ART = Path(__file__).parent.parent / "art"
TILESETS = ("terrain", "dungeon", "space")
EXAMPLES = ("tilemap1", "tilemap2", "tilemap3")
BYTES_PER_LINE = 32
HEAD = ["/* Generated from data/art by data/generator/generate.py. */", '#include "data/data.h"']


def c_source(symbol: str, files: dict[str, bytes]) -> bytes:
    """A list of TmapDataFile, as data/data.h declares it."""
    lines = list(HEAD)
    for number, content in enumerate(files.values()):
        lines.append(f"static const unsigned char file_{number}[] = {{")
        lines += ["".join(f"{byte}," for byte in content[i:i + BYTES_PER_LINE])
                  for i in range(0, len(content), BYTES_PER_LINE)]
        lines.append("0 };")
    lines.append(f"const TmapDataFile {symbol}[] = {{")
    lines += [f'  {{ "{name}", file_{number}, {len(files[name])} }},' for number, name in enumerate(files)]
    lines += ["  { NULL, NULL, 0 },", "};", ""]
    return "\n".join(lines).encode()


def c_sets(tilesets: dict[str, Tileset]) -> list[str]:
    lines = ["const TmapDataSet tmap_data_sets[] = {"]
    for each in tilesets.values():
        lines.append(f'  {{ "{each.location}", (const TmapDataTile[]) {{')
        lines += [f'    {{ "{tile.name}", "{tile.role}", {int("stamp" not in tile.fields)} }},'
                  for tile in each.tiles.values()]
        lines.append(f"  }}, {len(each.tiles)}, {', '.join(map(str, each.door_numbers()))} }},")
    return lines + ["  { 0 },", "};"]


def c_figures(symbol: str, figures: list[Figure]) -> list[str]:
    def array(pixels: list[int] | None) -> str:
        return f"(const uint32_t[]) {{ {','.join(map(hex, pixels))} }}" if pixels else "NULL"
    rows = [f'  {{ "{each.words[0]}", "{" ".join(each.words)} ", {int(each.is_person)}, {each.side_px}, '
            f"{array(each.pixels)}, {array(each.large)} }}," for each in figures]
    return [f"const TmapDataFigure {symbol}[] = {{", *rows, "  { 0 },", "};"]


def read_figures(tilesets: dict[str, Tileset]) -> Figures:
    return Figures(ART / "figures.art", {name: tileset.art for name, tileset in tilesets.items()})


def build(form: str, output: Path) -> dict[Path, bytes]:
    tilesets = {name: Tileset(ART / f"{name}.tiles") for name in TILESETS}
    if form == "play":
        art = read_figures(tilesets)
        lines = [*HEAD, *c_sets(tilesets), *c_figures("tmap_data_figures", art.figures),
                 *c_figures("tmap_data_conditions", art.conditions), ""]
        return {output: "\n".join(lines).encode()}
    sheets = {name: content for tileset in tilesets.values() for name, content in tileset.files().items()}
    if form == "tilesets":
        return {output: c_source("tmap_data_tilesets", sheets)}
    if form == "figures":
        art = read_figures(tilesets)
        return {output: json.dumps({"figures": list(map(vars, art.figures)),
                                    "conditions": list(map(vars, art.conditions))}).encode()}
    scenes = {name: Scene(ART / f"{name}.scene", tilesets) for name in EXAMPLES}
    examples = {name: scene.text.encode() for name, scene in scenes.items()}
    if form == "examples":
        return {output: c_source("tmap_data_examples", examples)}
    if form == "maps":
        return {output / f"{each.name.lower().replace(' ', '-')}.tilemap": each.file_text().encode()
                for each in scenes[EXAMPLES[0]].maps}
    files = {output / f"{name}.txt": content for name, content in examples.items()}
    for name, content in sheets.items():
        stem = name.removeprefix("builtin:").replace("/", "-")
        files[output / (stem + (".json" if name.endswith("/defs") else ".png"))] = content
    return files


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("form", choices=("tilesets", "examples", "play", "files", "maps", "figures"),
                        help="tilesets, examples, play (tiles' roles and figures): a C file; "
                        "files: a folder of the first two as PNG, JSON and text; "
                        "maps: a folder of the showcases as .tilemap files; figures: a JSON file of their pixels")
    parser.add_argument("output", type=Path, help="the file or folder to write")
    arguments = parser.parse_args()
    try:
        for path, content in build(arguments.form, arguments.output).items():
            path.parent.mkdir(parents=True, exist_ok=True)
            # An interrupted run must not leave half a file that make takes for finished.
            partial = path.with_suffix(".partial")
            partial.write_bytes(content)
            partial.replace(path)
    except (SourceError, OSError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
