"""The live page of a 32x32 map on loopback, served from WeeChat, beside nginx serving the same bytes from files."""
import asyncio
import json
import random
import re
import statistics
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))
from tests.e2e.harness import IrcServer, Peer, Sandbox, WeeChat  # noqa: E402
from tests.e2e.harness.ports import hold_port  # noqa: E402
from tests.e2e.harness.web import start_nginx  # noqa: E402

N_PAGES, N_MOVES, SIDE = 200, 9, 32


class Page:
    """One browser's connection."""

    async def connect(self, port):
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", port, limit=1 << 20)
        return self

    async def get(self, name):
        self.writer.write(f"GET /{name} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
        head = await self.reader.readuntil(b"\r\n\r\n")
        return await self.reader.readexactly(int(re.search(rb"(?i)content-length: (\d+)", head)[1]))

    async def follow(self, key, mark):
        mark = json.loads(await self.get(f"{key}.json?have={mark}"))["mark"]
        await self.get(f"{key}.{mark}.png")
        return mark


def read_rss_mib(pid):
    return int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


async def time_ms(*steps, start=lambda: None):
    began = time.monotonic()
    start()
    results = await asyncio.gather(*steps)
    return (time.monotonic() - began) * 1000, results


async def measure(box, gm, key, port, viewer):
    page = await Page().connect(port)
    mark = json.loads(await page.get(f"{key}.json"))["mark"]
    names = [key, "page.css", "page.js", "view.js", f"{key}.json", f"{key}.{mark}.png"]

    async def view(page):
        return [await page.get(name) for name in names]

    first_ms, (bodies,) = await time_ms(view(page))
    print(f"first view: {sum(map(len, bodies)) / 1000:.0f} KB in {first_ms:.1f} ms")

    folder, peer_port = box.new_folder("files"), hold_port(box)
    for name, body in zip(names, bodies):
        (folder / name).write_bytes(body)
    start_nginx(box, peer_port, f"root {folder};")

    before_mib = read_rss_mib(viewer)
    ours = [await Page().connect(port) for _ in range(N_PAGES)]
    theirs = [await Page().connect(peer_port) for _ in range(N_PAGES)]
    old_mark, times = mark, {1: [], N_PAGES: [], "nginx": []}
    for number in range(1, 2 * N_MOVES + 1):
        pages = ours if number % 2 else ours[:1]
        waiting = [asyncio.ensure_future(page.follow(key, mark)) for page in pages]
        await asyncio.sleep(0.2)
        line = f"PRIVMSG {gm.channel} :[table Keep #0.{number}] token Orc at e{number} (move {number})"
        taken_ms, (mark, *_) = await time_ms(*waiting, start=lambda: gm.send(line))
        times[len(pages)].append(taken_ms)
        times["nginx"].append((await time_ms(*(page.follow(key, old_mark) for page in theirs)))[0])
    one, every, peer = map(statistics.median, times.values())
    print(f"a move, from the chat line to its picture: one page {one:.0f} ms, all {N_PAGES} pages {every:.0f} ms")
    print(f"nginx, serving the finished files to {N_PAGES}: {peer:.0f} ms ({every / peer:.1f}x)")
    print(f"{N_PAGES} open pages: {read_rss_mib(viewer) - before_mib:.1f} MiB more")


def main():
    with Sandbox() as box:
        server, port = IrcServer(box), hold_port(box)
        gm, client = Peer(box, server, "gm"), WeeChat(box, server)
        client.write(".config/tilemap/settings.ini", "[format]\nversion=1\n[settings]\nenabled=on\npreviews=off\n"
                     f"web-listen=127.0.0.1:{port}\nshare-channels={gm.channel}\n")
        client.start()
        cells = bytes(random.Random(1).choices(range(40), [30, 60, *[1] * 38], k=SIDE * SIDE)).hex()
        gm.post(f"<tilemap name='Keep' tiles='builtin:dungeon' tileSize='16,16' mapSize='{SIDE},{SIDE}' "
                f"enc='hex_8'>{cells}</tilemap>")
        key = gm.wait_for("Live map").rpartition("/")[2]
        asyncio.run(measure(box, gm, key, port, client.viewer_pids()[0]))


if __name__ == "__main__":
    main()
