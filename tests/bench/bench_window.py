"""The map window under Xvfb: the time to its first frame, its memory on the largest map, and its cost while idle."""
import base64
import ctypes
import os
import random
import statistics
import sys
import time
import zlib
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))
from tests.bench.plugin import Plugin  # noqa: E402
from tests.cli.support import make_sheet, tile_colour  # noqa: E402
from tests.e2e.harness import BUILD, SOURCE, TILEMAP, Sandbox, Screen, WebServer, wait_for  # noqa: E402
from tests.e2e.harness.sandbox import end  # noqa: E402

SCREEN = (1920, 1080)
EMPTY_WINDOW = BUILD / "tests" / "empty-window"
THEME_BACKGROUND = (246, 245, 244)
N_ROUNDS = 15
IDLE_S = 3
MEBI = 1 << 20


class Probe:
    """Reads the middle pixel of the screen, cheaply enough to be asked every millisecond."""

    def __init__(self, screen):
        pointer, number = ctypes.c_void_p, ctypes.c_ulong
        self.x11 = x11 = ctypes.CDLL("libX11.so.6")
        x11.XOpenDisplay.restype = x11.XGetImage.restype = pointer
        x11.XDefaultRootWindow.restype = x11.XGetPixel.restype = number
        self.display = pointer(x11.XOpenDisplay(screen.env["DISPLAY"].encode()))
        self.root = number(x11.XDefaultRootWindow(self.display))

    def read(self):
        all_planes, z_pixmap = ctypes.c_ulong(-1), 2
        image = ctypes.c_void_p(self.x11.XGetImage(self.display, self.root, SCREEN[0] // 2 + 40, SCREEN[1] // 2 + 40,
                                                   1, 1, all_planes, z_pixmap))
        pixel = self.x11.XGetPixel(image, 0, 0)
        self.x11.XDestroyImage(image)
        return tuple((pixel & 0xffffff).to_bytes(3, "big"))

    def wait_for(self, colours):
        deadline = time.monotonic() + 60
        while self.read() not in colours:
            if time.monotonic() > deadline:
                raise TimeoutError(f"the screen shows {self.read()}")
            time.sleep(0.001)


def write_map(path, tiles, side, tile_px):
    cells = bytes(random.Random(1).choices(range(16), k=side * side))
    path.write_text(f"<tilemap name='Bench' tiles='{tiles}' tileSize='{tile_px},{tile_px}' mapSize='{side},{side}' "
                    f"enc='zbase64_8'>{base64.b64encode(zlib.compress(cells)).decode()}</tilemap>")
    return path


def time_start(screen, probe, command, colours):
    probe.wait_for({(0, 0, 0)})
    start = time.perf_counter()
    process = screen.spawn(command)
    probe.wait_for(colours)
    taken = time.perf_counter() - start
    end(process)
    return taken


def time_clicks(screen, probe, plugin, colours):
    """The first click starts GTK in the viewer. The second, after the window is closed, finds it running."""
    times = []
    for _ in range(2):
        probe.wait_for({(0, 0, 0)})
        start = time.perf_counter()
        plugin.click()
        probe.wait_for(colours)
        times.append(time.perf_counter() - start)
        screen.wait_for_window("Bench", plugin.viewer.pid).key("ctrl+w")
    plugin.link.close()
    end(plugin.viewer)
    return times


def bench_first_frame(box, screen):
    web, probe = WebServer(box), Probe(screen)
    make_sheet(web.folder / "sheet.png")
    source = write_map(box.folder / "small.tilemap", web.url("sheet.png"), 32, 16)
    tiles = {tile_colour(number)[:3] for number in range(16)}

    def time_round():
        return (time_start(screen, probe, [EMPTY_WINDOW], {THEME_BACKGROUND}),
                *time_clicks(screen, probe, Plugin(screen, TILEMAP, source.read_text(), web.host), tiles),
                time_clicks(screen, probe, Plugin(screen, TILEMAP, source.read_text(), web.host, False), tiles)[0],
                time_start(screen, probe, [TILEMAP, "view", source, "--allow-host", web.host], tiles))

    # The first round fills the caches.
    peer, *rows = zip(*[time_round() for _ in range(N_ROUNDS + 1)][1:])
    goal = " (goal: at most 1.2x)"
    for ours, (name, goal) in zip(rows, [("the first click", goal), ("a later click", goal),
                                         ("the first click with previews off", goal), ("`tilemap view`", "")]):
        print(f"{name} to its first frame, sheet cached: {statistics.median(ours) * 1000:.0f} ms; "
              f"an empty GTK 3 window: {statistics.median(peer) * 1000:.0f} ms; "
              f"{statistics.median(a / b for a, b in zip(ours, peer)):.2f}x the time{goal}")


def read_status(pid, key):
    """The sum over the process's threads."""
    return sum(int(line.split()[1]) for task in Path(f"/proc/{pid}/task").iterdir()
               for line in (task / "status").read_text().splitlines() if line.startswith(key + ":"))


def read_cpu_ms(pid):
    return sum(int((task / "schedstat").read_text().split()[0]) for task in Path(f"/proc/{pid}/task").iterdir()) / 1e6


def wait_until_idle(pid):
    def is_idle():
        before = read_cpu_ms(pid)
        time.sleep(0.3)
        return read_cpu_ms(pid) - before < 1
    wait_for(is_idle, "the window to rest")


def bench_largest_map(box, screen):
    sheet = make_sheet(box.folder / "large.png", 4, 4, 256)
    process = screen.spawn([TILEMAP, "view", write_map(box.folder / "large.tilemap", sheet, 256, 256)])
    window = screen.wait_for_window("Bench", process.pid)
    window.place(0, 0, *SCREEN)
    for _ in range(20):
        for key in ["plus", "ctrl+Right", "ctrl+Down", "ctrl+Right", "ctrl+Up"]:
            window.key(key)
    wait_until_idle(process.pid)
    peak = next(int(line.split()[1]) * 1024 for line in Path(f"/proc/{process.pid}/status").read_text().splitlines()
                if line.startswith("VmHWM:"))
    print(f"65,536 px a side, zoomed and panned at {SCREEN[0]}x{SCREEN[1]}: {(peak - 1024 * 1024 * 4) / MEBI:.0f} MiB "
          "beyond its sheet (goal: under 150 MiB)")
    end(process)


def report_idle(name, pid, goal):
    cpu_ms, wakes = read_cpu_ms(pid), read_status(pid, "voluntary_ctxt_switches")
    time.sleep(IDLE_S)
    print(f"{name}: {(read_cpu_ms(pid) - cpu_ms) / IDLE_S:.2f} ms of CPU a second, "
          f"{read_status(pid, 'voluntary_ctxt_switches') - wakes} wake-ups in {IDLE_S} s{goal}")


def bench_idle(box, screen):
    still = write_map(box.folder / "still.tilemap", make_sheet(box.folder / "sheet.png"), 32, 16)
    process = screen.spawn([TILEMAP, "view", still])
    screen.wait_for_window("Bench", process.pid).wait_for_colours(tile_colour(0))
    wait_until_idle(process.pid)
    report_idle("a still map", process.pid, " (goal: none)")
    end(process)

    process = screen.spawn([TILEMAP, "view", SOURCE / "data/examples/willow-harbour.tilemap"])
    window = screen.wait_for_window("Willow", process.pid)
    time.sleep(2)
    report_idle("an animated map", process.pid, "")
    screen.xdotool("windowminimize", window.number)
    wait_until_idle(process.pid)
    report_idle("the same, minimized", process.pid, " (goal: none)")
    end(process)


def main():
    if not os.access(EMPTY_WINDOW, os.X_OK):
        print("the window is not built, so it is not measured")
        return
    with Sandbox() as box:
        screen = Screen(box, SCREEN)
        screen.xdotool("mousemove", 0, 0)
        for bench in (bench_first_frame, bench_largest_map, bench_idle):
            bench(box, screen)


if __name__ == "__main__":
    main()
