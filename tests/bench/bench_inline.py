"""Pictures among the lines of a real client under Xvfb, each figure beside the same client with text alone.

Usage: bench_inline.py [hexchat|zoitechat|pidgin]...
"""
import itertools
import statistics
import sys
import time
from pathlib import Path

from Xlib import X

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))
from tests.e2e.flood import measure_mib  # noqa: E402
from tests.e2e.harness import CHANNEL, HexChat, IrcServer, Pidgin, Sandbox, Screen, ZoiteChat  # noqa: E402
from tests.e2e.harness import pixels  # noqa: E402
from tests.e2e.harness.irc import cut  # noqa: E402
from tests.e2e.harness.relay import Relay  # noqa: E402
from tests.e2e.pictures import field, render  # noqa: E402

KINDS = {"hexchat": HexChat, "zoitechat": ZoiteChat, "pidgin": Pidgin}
WINDOW_PX = (1000, 1000)
PAGE = (130, 80, 870, 930)  # within every client's conversation
N_ROUNDS, N_REPAINTS, N_MAPS, BURST = 15, 100, 1000, 50
IDLE_S = 3


class Bench:
    def __init__(self, box, kind):
        self.relay, self.screen = Relay(box, IrcServer(box)), Screen(box, (1100, 1100))
        self.client = kind(box, self.relay, screen=self.screen)
        if kind is Pidgin:
            self.client.edit(".purple/prefs.xml", "<pref name='spellcheck'",
                             "<pref name='scrollback_lines' type='int' value='0'/><pref name='spellcheck'")
        else:
            self.client.edit(f"{self.client.profile}/{kind.NAME}.conf", "text_", "text_max_lines = 0\ntext_")
        # A blinking cursor would be most of what an idle client does.
        self.client.write(".gtkrc-2.0", "gtk-cursor-blink = 0\n")
        self.client.start().turn_on()
        self.window = self.client.window
        self.window.place(0, 0, *WINDOW_PX)
        self.senders = (f"s{number:04}" for number in itertools.count())

    def lines(self, *texts):
        """From someone new, whose pictures no ration holds back."""
        sender = next(self.senders)
        return [f":{sender}!u@irc.tilemap.test PRIVMSG {CHANNEL} :{text}" for text in texts]

    def say(self, *texts):
        self.relay.inject(self.lines(*texts))
        self.window.wait_until_idle()

    def read_row(self, left, y, width):
        """The green of each pixel."""
        return self.window.x.get_image(left, y, width, 1, X.ZPixmap, 0xffffff).data[1::4]

    def time_until(self, lines, is_shown):
        start = time.perf_counter()
        self.relay.send(lines)
        while not is_shown():
            if time.perf_counter() > start + 10:
                raise TimeoutError("the screen does not change")
            time.sleep(0.001)
        duration_ms = (time.perf_counter() - start) * 1000
        self.window.wait_until_idle()
        return duration_ms

    def cpu_ms(self):
        return int(Path(f"/proc/{self.client.pid}/schedstat").read_text().split()[0]) / 1e6

    def time_arrival(self):
        """From the last line of a new map to its pixels, and from a line of talk to the scrolling that it causes."""
        self.say(*["talk"] * 70)
        tags = [field("Map", seed, (32, 32)) for seed in range(N_ROUNDS + 1)]
        self.say(*cut(tags[-1]))
        (left, top, _, _), = pixels.find(self.window.screenshot(), render(self.client, tags.pop()))
        maps_ms, talk_ms = [], []
        for tag in tags:
            expected = render(self.client, tag).convert("RGB").crop((0, 256, 512, 257)).tobytes("raw", "G")
            *pieces, last = self.lines(*cut(tag))
            self.relay.inject(pieces)
            maps_ms.append(self.time_until([last], lambda: self.read_row(left, top + 256, 512) == expected))
            talk_ms.append(self.time_until(self.lines("talk"), lambda: self.read_row(left, top + 256, 512) != expected))
        return (f"{statistics.median(times):.0f} ms, at best {min(times):.0f}" for times in (maps_ms, talk_ms))

    def time_repaint(self, boxes):
        """The client's processor time when those parts of its window are uncovered."""
        start_ms = self.cpu_ms()
        for _ in range(N_REPAINTS):
            for left, top, right, bottom in boxes:
                self.window.x.clear_area(left, top, right - left, bottom - top, exposures=True)
            self.screen.x.sync()
            time.sleep(0.02)
        self.window.wait_until_idle()
        return (self.cpu_ms() - start_ms) / N_REPAINTS

    def time_idle(self):
        start_ms = self.cpu_ms()
        time.sleep(IDLE_S)
        return (self.cpu_ms() - start_ms) / IDLE_S

    def compare_repaints(self):
        """For three pictures and then for text in their place: their repaint, the whole page's, and an idle second."""
        self.client.clear()
        tags = [field("Map", seed, (30, 15)) for seed in range(3)]
        for tag in tags:
            self.say(*cut(tag))
        boxes = [pixels.find(self.window.screenshot(), render(self.client, tag))[0] for tag in tags]
        pictures = self.time_repaint(boxes), self.time_repaint([PAGE]), self.time_idle()
        self.client.clear()
        self.say(*["a line of talk, of about the length that such lines have"] * 70)
        return zip(pictures, (self.time_repaint(boxes), self.time_repaint([PAGE]), self.time_idle()))

    def measure_growth(self):
        """In the client, and in the X server, which holds pictures for it."""
        self.client.clear()
        pids = self.client.pid, self.screen.server.pid
        before = [measure_mib(pid) for pid in pids]
        for start in range(0, N_MAPS, BURST):
            self.relay.inject(line for seed in range(start, start + BURST)
                              for line in self.lines(*cut(field("Map", seed, (32, 32)))))
            self.window.wait_until_idle()
        return [measure_mib(pid) - mib for pid, mib in zip(pids, before)]


def run(name):
    with Sandbox() as box:
        bench = Bench(box, KINDS[name])
        picture, talk = bench.time_arrival()
        print(f"{name}: from a line to its 32x32 picture (goal 30): {picture}; to a line of talk: {talk}")
        for what, (pictures_ms, text_ms) in zip(("repainting three pictures (goal 0.5)", "repainting their page",
                                                 "an idle second"), bench.compare_repaints()):
            print(f"  processor time for {what}: {pictures_ms:.2f} ms; with text in their place {text_ms:.2f} ms")
    with Sandbox() as box:
        client_mib, server_mib = Bench(box, KINDS[name]).measure_growth()
        print(f"  {N_MAPS} maps of 32x32 in the scrollback: the client grows by {client_mib:.0f} MiB (goal 64), "
              f"the X server by {server_mib:.0f}")


if __name__ == "__main__":
    for client_name in sys.argv[1:] or ("hexchat", "pidgin"):
        run(client_name)
