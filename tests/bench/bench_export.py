"""Exports Tiled JSON maps as whole processes, in turns with tmxrasterizer: time, peak memory and the PNG's size."""
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

Image.MAX_IMAGE_PIXELS = None
TILEMAP = Path(os.environ.get("TILEMAP_BUILD", "build")).resolve() / "bin" / "tilemap"
SHEET_SIDE = 16
N_GROUNDS = 192  # the tiles after these have clear backgrounds
N_MATERIALS = 3
N_SHADES = 8


class Row(NamedTuple):
    name: str
    side: int
    tile_px: int
    true_colour: bool
    n_layers: int
    goal: str
    n_rounds: int


ROWS = [
    Row("32x32 of 16 px", 32, 16, False, 1, "3x", 15),
    Row("256x256 of 16 px, palette art", 256, 16, False, 1, "14x, a quarter of the memory", 3),
    Row("256x256 of 16 px, true colour", 256, 16, True, 1, "10x, a quarter of the memory", 3),
    Row("256x256 of 32 px, true colour, three layers", 256, 32, True, 3, "10x, a quarter of the memory", 2),
]


class Cost(NamedTuple):
    seconds: float
    peak_mib: float


def make_blotches(random, side_px, blotch_px):
    """Smooth noise from 0 to 1."""
    coarse = random.random((side_px // blotch_px + 1,) * 2, dtype=np.float32)
    return np.clip(np.asarray(Image.fromarray(coarse).resize((side_px, side_px), Image.BICUBIC)), 0, 0.999)


def make_material(random, tile_px, ramp):
    """Stones with dark joints and lit edges, under a dither, in the few shades of @ramp."""
    y, x = np.mgrid[:tile_px, :tile_px]
    centres = random.random((tile_px ** 2 // 40, 2, 1, 1)) * tile_px
    nearest, second = np.sort(np.hypot(x - centres[:, 0], y - centres[:, 1]), axis=0)[:2]
    relief = np.clip((second - nearest) / 3, 0, 1)
    grain = np.where(random.random((tile_px, tile_px)) < 0.3, random.random((tile_px, tile_px)), 0.5)
    shade = 0.4 * relief + 0.2 * make_blotches(random, tile_px, 4) + 0.4 * grain
    return ramp[(shade * N_SHADES).astype(int)]


def make_sheet(path, random, tile_px, true_colour):
    """Pixel art: each tile is one material let into the ground, with a shadow along the edge. In palette art that has
    two steps, and in true colour it is soft, as are the edges of the tiles that have clear backgrounds."""
    darks, lights = random.integers(20, 120, (N_MATERIALS, 1, 3)), random.integers(140, 256, (N_MATERIALS, 1, 3))
    ramps = np.floor(darks + (lights - darks) * np.linspace(0, 1, N_SHADES)[:, None])
    grounds = [make_material(random, tile_px, ramp) for ramp in ramps]
    y, x = np.mgrid[:tile_px, :tile_px]
    disc = np.clip((0.42 * tile_px - np.hypot(x - tile_px / 2, y - tile_px / 2)) / 2, 0, 1)
    sheet = Image.new("RGBA", (SHEET_SIDE * tile_px, SHEET_SIDE * tile_px))
    for number in range(SHEET_SIDE ** 2):
        inset = make_blotches(random, tile_px, 3 * tile_px // 4)[..., None] - 0.65
        colour = np.where(inset > 0, grounds[1 + number % (N_MATERIALS - 1)], grounds[0])
        n_steps = 16 if true_colour else 2
        colour *= 1 - 0.4 * np.round(np.clip(1 - 16 * np.abs(inset), 0, 1) * n_steps) / n_steps
        alpha = np.ones_like(disc) if number < N_GROUNDS else np.round(disc * 4) / 4 if true_colour else np.round(disc)
        tile = Image.fromarray(np.dstack([colour, alpha * 255]).astype(np.uint8))
        sheet.paste(tile, (number % SHEET_SIDE * tile_px, number // SHEET_SIDE * tile_px))
    sheet.save(path)


def make_layers(random, width, height, n_layers):
    """Every cell of the ground is random, and above it are layers that are a fifth full."""
    shape = (height, width)
    yield random.integers(1, N_GROUNDS + 1, shape)
    for _ in range(n_layers - 1):
        yield np.where(random.random(shape) < 0.2, random.integers(N_GROUNDS + 1, SHEET_SIDE ** 2 + 1, shape), 0)


def make_map(folder, row, height):
    random = np.random.default_rng(8)
    make_sheet(folder / "sheet.png", random, row.tile_px, row.true_colour)
    tile = {"tilewidth": row.tile_px, "tileheight": row.tile_px}
    size = {"width": row.side, "height": height}
    layers = [{"type": "tilelayer", "name": "layer", "opacity": 1, "visible": True, "data": cells.ravel().tolist(),
               **size} for cells in make_layers(random, row.side, height, row.n_layers)]
    tileset = {"firstgid": 1, "name": "art", "image": "sheet.png", **tile}
    path = folder / f"map-{height}.json"
    path.write_text(json.dumps({"type": "map", "version": "1.8", "orientation": "orthogonal", "layers": layers,
                                "tilesets": [tileset], **size, **tile}))
    return path


def measure(folder, *command):
    """GNU time reads the peak, because a child of this script would count the script's own memory."""
    environment = {"PATH": os.environ["PATH"], "HOME": str(folder), "XDG_RUNTIME_DIR": str(folder), "LANG": "C.UTF-8",
                   "QT_QPA_PLATFORM": "offscreen"}
    start = time.perf_counter()
    done = subprocess.run(["/usr/bin/time", "-f", "%M", *command], env=environment, check=True, capture_output=True)
    return Cost(time.perf_counter() - start, int(done.stderr.split()[-1]) / 1024)


def compare(folder, first, second, n_rounds):
    """The median cost of each command, and the median of how many times as long the second took."""
    rounds = [(measure(folder, *first), measure(folder, *second)) for _ in range(n_rounds)]
    medians = [Cost(*map(statistics.median, zip(*costs))) for costs in zip(*rounds)]
    return *medians, statistics.median(b.seconds / a.seconds for a, b in rounds)


def describe(cost):
    return f"{cost.seconds * 1000:.0f} ms, {cost.peak_mib:.0f} MiB"


def count_difference(first, second):
    with Image.open(first) as a, Image.open(second) as b:
        a, b = np.asarray(a.convert("RGBA")), np.asarray(b.convert("RGBA"))
    return int((np.maximum(a, b) - np.minimum(a, b)).max())


def bench_beside_peer(folder, row):
    source, ours_png, peer_png = make_map(folder, row, row.side), folder / "ours.png", folder / "peer.png"
    ours, peer, ratio = compare(folder, [TILEMAP, "render", source, "-o", ours_png],
                                ["tmxrasterizer", "--no-smoothing", source, peer_png], row.n_rounds)
    print(f"export {row.name}: {describe(ours)}; tmxrasterizer: {describe(peer)}; {ratio:.1f}x as fast, "
          f"{ours.peak_mib / peer.peak_mib:.2f} of the memory, {ours_png.stat().st_size / peer_png.stat().st_size:.2f} "
          f"of the size, channels within {count_difference(ours_png, peer_png)} (goal: {row.goal}, 1.1 of the size)",
          flush=True)


def bench_growth(folder, row):
    usual, tall = make_map(folder, row, row.side), make_map(folder, row, 10 * row.side)
    for name, verb, options in [("load", "info", []), ("export", "render", ["-o", folder / "ours.png"])]:
        small, large, ratio = compare(folder, [TILEMAP, verb, usual, *options], [TILEMAP, verb, tall, *options], 5)
        print(f"{name} {row.side}x{10 * row.side} cells: {describe(large)}; {row.side}x{row.side}: {describe(small)}; "
              f"{ratio:.1f}x the time (goal: at most 12x)", flush=True)


def main():
    with tempfile.TemporaryDirectory(prefix="tilemap-bench-") as name:
        for row in ROWS:
            bench_beside_peer(Path(name), row)
        bench_growth(Path(name), ROWS[2])
    return 0


if __name__ == "__main__":
    sys.exit(main())
