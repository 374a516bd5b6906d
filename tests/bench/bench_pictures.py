"""Big pictures as whole processes: a reduced export in turns with vipsthumbnail, and the memory of a window."""
import base64
import contextlib
import json
import re
import statistics
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))
from tests.e2e.harness import TILEMAP, Sandbox, Screen  # noqa: E402
from tests.e2e.harness.sandbox import children_of  # noqa: E402

N_ROUNDS = 7
CELL_PX = 256


def paint(size):
    """Blotches at three sizes with grain, which as a JPEG takes about as many bits a pixel as a painted map."""
    random = np.random.default_rng(1)

    def blotches(px):
        coarse = random.integers(0, 256, (size[1] // px, size[0] // px, 3), dtype=np.uint8)
        return Image.fromarray(coarse).resize(size, Image.BILINEAR)
    return Image.blend(Image.blend(blotches(200), blotches(16), 0.3), blotches(2), 0.15)


def sum_memory_mib(pid):
    with contextlib.suppress(OSError, TypeError):
        own = int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024
        return own + sum(map(sum_memory_mib, children_of(pid)))
    return 0


def time_command(command):
    start = time.perf_counter()
    subprocess.run(command, check=True)
    return time.perf_counter() - start


def watch_memory(process, is_done):
    """The most that it and its decoders hold together."""
    most = 0
    while not is_done():
        most = max(most, sum_memory_mib(process.pid))
    return most


def compare_thumbnails(folder):
    paint((5600, 4200)).save(source := folder / "map.jpg", quality=90)
    commands = {"tilemap": [TILEMAP, "render", source, "--scale", "0.1", "-o", folder / "ours.png"],
                "vipsthumbnail": ["vipsthumbnail", source, "--size", "560x420", "-o", folder / "peer.png"]}
    rounds = [[time_command(command) for command in commands.values()] for _ in range(N_ROUNDS)]
    print(f"A 5600x4200 JPEG of {source.stat().st_size / 2**20:.0f} MiB at --scale 0.1:")
    for (name, command), times in zip(commands.items(), zip(*rounds)):
        with subprocess.Popen(command) as process:
            memory = watch_memory(process, lambda: process.poll() is not None)
        print(f"  {name:14} {statistics.median(times) * 1000:5.0f} ms {memory:4.0f} MiB")
    print(f"  {statistics.median(ours / peer for ours, peer in rounds):.2f}x the time; goal: 1.2x, and 48 MiB")


def open_window(screen, path):
    start = time.perf_counter()
    process = screen.spawn([TILEMAP, "view", path])
    decoded_s = []

    def is_done():
        if children_of(process.pid) or not decoded_s and sum_memory_mib(process.pid) < 250:
            return process.poll() is not None
        decoded_s.append(time.perf_counter() - start)
        return True
    most = watch_memory(process, is_done)
    window = screen.wait_for_window(".", process.pid)
    window.place(0, 0, 1920, 1080)
    window.key(*["plus"] * 8, *["Left"] * 4, *["minus"] * 8)
    window.wait_until_idle()
    most = max(most, int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]) / 1024)
    print(f"  {path.name:12} {path.stat().st_size / 2**20:4.0f} MiB: whole after {decoded_s[0]:.1f} s, {most:.0f} MiB")
    window.close()
    process.wait()


def measure_windows(box):
    picture, screen = paint((10240, 7680)), Screen(box, (1920, 1110))
    print("A 10240x7680 picture in a window, zoomed and panned; goal: under 512 MiB")
    for kind, options in {"jpg": {"quality": 90}, "png": {"compress_level": 1}}.items():
        # With all its shades the PNG would be past the limit on files.
        shaded = picture if kind == "jpg" else ImageOps.posterize(picture, 5)
        shaded.save(path := box.folder / f"map.{kind}", **options)
        open_window(screen, path)
        (wrapped := box.folder / f"{kind}.dd2vtt").write_text(json.dumps({
            "format": 0.3, "resolution": {"map_origin": {"x": 0, "y": 0}, "pixels_per_grid": CELL_PX,
                                          "map_size": {"x": picture.width // CELL_PX, "y": picture.height // CELL_PX}},
            "image": base64.b64encode(path.read_bytes()).decode()}))
        open_window(screen, wrapped)


if __name__ == "__main__":
    with Sandbox() as sandbox:
        compare_thumbnails(sandbox.folder)
        measure_windows(sandbox)
