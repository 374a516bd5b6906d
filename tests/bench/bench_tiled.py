"""The time and memory that `tilemap info` takes to load large Tiled maps, beside Tiled's own reader."""
import os
import random
import statistics
import subprocess
import tempfile
from pathlib import Path
from time import perf_counter

TILEMAP = Path(os.environ.get("TILEMAP_BUILD", "build")).resolve() / "bin" / "tilemap"
N_ROUNDS = 5
SIDE = 2048
TENTH_SIDE = 648
N_CHUNKS = 4096


def make_numbers(side):
    rng = random.Random(side)
    rows = [",".join(str(rng.randint(1, 256)) for _ in range(side)) for _ in range(16)]
    return ",\n".join(rng.choices(rows, k=side))


def make_xml(side, data, infinite=0):
    return (f'<map orientation="orthogonal" width="{side}" height="{side}" tilewidth="16" tileheight="16" '
            f'infinite="{infinite}"><tileset firstgid="1" name="set" tilewidth="16" tileheight="16">'
            '<image source="sheet.png" width="256" height="256"/></tileset>'
            f'<layer width="{side}" height="{side}"><data encoding="csv">{data}</data></layer></map>')


def make_json(side):
    return (f'{{"width":{side},"height":{side},"tilewidth":16,"tileheight":16,'
            f'"layers":[{{"type":"tilelayer","data":[{make_numbers(side)}]}}]}}')


def make_chunks(step):
    numbers = make_numbers(16)
    return make_xml(16, "".join(f'<chunk x="{n % 64 * step}" y="{n // 64 * step}" width="16" height="16">{numbers}'
                                "</chunk>" for n in range(N_CHUNKS)), infinite=1)


def measure(folder, *command):
    """The median seconds and the peak MiB. GNU time is asked, because a child of Python inherits Python's peak."""
    times = []
    for _ in range(N_ROUNDS):
        start = perf_counter()
        subprocess.run(["/usr/bin/time", "-f", "%M", "-o", folder / "peak", *command], check=True, capture_output=True,
                       env=os.environ | {"QT_QPA_PLATFORM": "offscreen"})
        times.append(perf_counter() - start)
    return statistics.median(times), int((folder / "peak").read_text()) / 1024


def load(folder, text):
    (folder / "map.tmx").write_text(text)
    return measure(folder, TILEMAP, "info", folder / "map.tmx")


def report(name, ours, peer_name, peer, goal):
    print(f"{name}: {ours[0] * 1000:.0f} ms, {ours[1]:.0f} MiB; {peer_name}: {peer[0] * 1000:.0f} ms, "
          f"{peer[1]:.0f} MiB; {ours[0] / peer[0]:.2f}x the time (goal: {goal})", flush=True)


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        csv = load(folder, make_xml(SIDE, make_numbers(SIDE)))
        tiled = measure(folder, "tmxrasterizer", "--size", "1", "--hide-layer", "", folder / "map.tmx",
                        folder / "out.png")
        report("load a 2048x2048 CSV map", csv, "tmxrasterizer, drawing nothing", tiled, "under 1 s and 150 MiB")
        report("the same as a JSON array", load(folder, make_json(SIDE)), "as CSV", csv, "under 1 s and 150 MiB")
        report("ten times the cells", csv, "648x648", load(folder, make_xml(TENTH_SIDE, make_numbers(TENTH_SIDE))),
               "at most about 10x")
        report("4,096 chunks, 8 million cells apart", load(folder, make_chunks(8_000_000)), "side by side",
               load(folder, make_chunks(16)), "the same")


if __name__ == "__main__":
    main()
