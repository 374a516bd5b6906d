"""Pictures in WeeChat and Irssi, as far as the bytes that reach a terminal which passes for kitty.

Usage: bench_terminal.py [weechat|irssi]...
"""
import statistics
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))
from tests.e2e.flood import measure_mib  # noqa: E402
from tests.e2e.harness import CHANNEL, IrcServer, Irssi, Sandbox, WeeChat, pixels, wait_for  # noqa: E402
from tests.e2e.harness.irc import cut  # noqa: E402
from tests.e2e.harness.kitty import PretendKitty  # noqa: E402
from tests.e2e.harness.relay import Relay  # noqa: E402
from tests.e2e.pictures import field, render  # noqa: E402

KINDS = {"weechat": WeeChat, "irssi": Irssi}
KEEP_LINES = {WeeChat: "/set weechat.history.max_buffer_lines_number 0", Irssi: "/set scrollback_lines 0"}
GO_TO_TOP = {WeeChat: "/window scroll_top", Irssi: "/scrollback home"}
N_ROUNDS, N_MAPS, IDLE_S = 15, 1000, 5


def show(relay, terminal, number, size):
    """The milliseconds from a new sender's last line to the end of its image."""
    *pieces, last = (f":s{number:04}!u@h PRIVMSG {CHANNEL} :{text}" for text in cut(field("Map", number, size)))
    relay.inject(pieces)
    with open(terminal.folder / "graphics", "rb") as graphics:
        graphics.seek(0, 2)
        start, arrived = time.perf_counter(), b""
        relay.send([last])
        while b"m=0;" not in arrived:
            if time.perf_counter() > start + 20:
                raise TimeoutError("no image arrives")
            time.sleep(0.0005)
            arrived += graphics.read()
        return (time.perf_counter() - start) * 1000


def cpu_ms(pid):
    return int(Path(f"/proc/{pid}/schedstat").read_text().split()[0]) / 1e6


def measure_idle(client):
    start_ms = cpu_ms(client.pid)
    time.sleep(IDLE_S)
    return (cpu_ms(client.pid) - start_ms) / IDLE_S


def run(kind):
    with Sandbox() as box:
        relay = Relay(box, IrcServer(box))
        client = kind(box, relay)
        client.make_terminal, client.size = PretendKitty, (120, 50)
        client.start().turn_on()
        client.type(KEEP_LINES[kind])
        client.wait_for_style("pictures")
        idle_before = measure_idle(client)
        times = [show(relay, client.terminal, number, (32, 32)) for number in range(N_ROUNDS + 1)][1:]
        print(f"{kind.__name__}: a 32x32 map in {statistics.median(times):.0f} ms, at best {min(times):.0f}")
        print(f"  idle: {measure_idle(client):.2f} ms of CPU a second; {idle_before:.2f} before any map", flush=True)

        before_mib = measure_mib(client.pid)
        for number in range(N_ROUNDS + 1, N_MAPS):
            show(relay, client.terminal, number, (20, 16))
        held = sum(image.width * image.height * 4 for image in client.terminal.images().values())
        print(f"  {N_MAPS} maps: the client grew by {measure_mib(client.pid) - before_mib:.1f} MiB, rows and all; "
              f"the terminal holds {held / 2 ** 20:.1f} MiB")
        client.type(GO_TO_TOP[kind])
        first = render(client, field("Map", 0, (32, 32))).crop((0, 0, 512, 64))
        wait_for(lambda: pixels.find(client.terminal.screenshot(), first), "the first map", client.transcript)
        print("  the first was drawn again when scrolled to", flush=True)


if __name__ == "__main__":
    for name in sys.argv[1:] or KINDS:
        run(KINDS[name])
