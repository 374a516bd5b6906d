"""Floods a real client with talk, maps, broken tags and unfinished tags from 50 senders, and checks what it showed.

Usage, from the top of the source: python3 -m tests.e2e.flood [--lines N] [--off] [CLIENT...]
"""
import argparse
import base64
import itertools
import random
import re
import statistics
import sys
import time
import zlib
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from pathlib import Path

from tests.e2e.harness import CHANNEL, CLIENTS, IrcServer, Irssi, Pidgin, Sandbox, Screen, WebServer, wait_for
from tests.e2e.harness.client import WindowClient
from tests.e2e.harness.irc import cut
from tests.e2e.harness.relay import Relay

N_SENDERS = 50
N_STAGES = 10
BURST_LINES = 50
PIDGIN_BURST_LINES = 500  # it sends on a timer, so it acknowledges only one burst a second
BURST_GAP_S = 0.005  # HexChat, plugin or not, takes no key until its socket is empty
MOST_GROWTH_MIB = 8
MOST_TYPING_DELAY_S = 2

# Each "@" becomes a word with a serial number, by which its place in the log is checked.
WORD = re.compile(r"\bw\d{7}\b")
LABEL = re.compile(r"\b(m\d+) \d+x\d+\]")
RAW_TAG = re.compile(r"<tilemap name='(\w+)'")
TALK = ("@ anyone up for a game tonight? @", "@ use the <tilemap> tag for that @", "@ 1 < 2 and 3 > 2 @ <",
        "@ \x0304red\x03 and \x02bold\x02 żółć 地図 @", "\x01ACTION @ rolls a d20 @\x01", "@ </tilemap> %s%n @",
        "[table Nowhere #1.1] ping @")


class Script:
    """The lines of a flood, and what the log must hold after them."""

    def __init__(self, n_lines, sheet_url):
        self.random, self.sheet_url = random.Random(1), sheet_url
        self.lines, self.labels, self.raw_tags = [], Counter(), Counter()
        self.n_words, self.serials = 0, itertools.count()
        self.names = {f"s{number}": [] for number in range(N_SENDERS)}
        self.pieces = {sender: [] for sender in self.names}
        kinds = {self.talk: 60, self.new_map: 8, self.update: 6, self.remote_map: 3, self.split_map: 5,
                 self.broken: 6, self.unfinished: 4}
        while len(self.lines) < n_lines:
            # A tag's pieces follow each other closely, so that a slow client does not see them time out.
            busy = [other for other, pieces in self.pieces.items() if pieces]
            sender = self.random.choice(busy if busy and self.random.random() < 0.4 else list(self.names))
            if not self.pieces[sender]:
                self.pieces[sender] = self.random.choices(list(kinds), list(kinds.values()))[0](sender)
            self.say(sender, self.pieces[sender].pop(0))
        # A last split tag from each sender releases whatever they left unfinished.
        for sender, pieces in self.pieces.items():
            for piece in pieces + self.split_map(sender):
                self.say(sender, piece)

    def say(self, sender, text):
        def number(match):
            self.n_words += 1
            return f"w{self.n_words:07}"
        self.lines.append(f":{sender}!u@irc.tilemap.test PRIVMSG {CHANNEL} :{re.sub('@', number, text)}")

    def tag(self, name, side, tiles="builtin:terrain", n_missing=0):
        cells = bytes(self.random.choices(range(16), k=side * side - n_missing))
        return (f"<tilemap name='{name}' tiles='{tiles}' tileSize='16,16' mapSize='{side},{side}' enc='zbase64_8'>"
                f"{base64.b64encode(zlib.compress(cells)).decode()}</tilemap>")

    def labelled(self, sender, name=None):
        name = name or f"m{next(self.serials)}"
        self.names[sender] = [*self.names[sender][-2:], name]
        self.labels[name] += 1
        return name

    def left_raw(self):
        name = f"r{next(self.serials)}"
        self.raw_tags[name] += 1
        return name

    def talk(self, sender):
        return [self.random.choice(TALK)]

    def new_map(self, sender):
        return [f"@ {self.tag(self.labelled(sender), 12)} @"]

    def update(self, sender):
        name = self.random.choice(self.names[sender] or [None])
        return [f"@ {self.tag(self.labelled(sender, name), 12)} @"]

    def remote_map(self, sender):
        return [f"@ {self.tag(self.labelled(sender), 8, self.sheet_url)} @"]

    def split_map(self, sender):
        *pieces, last = cut(f"@ {self.tag(self.labelled(sender), 38)}", 380)
        return [*pieces, f"{last} @"]

    def broken(self, sender):
        tag = self.tag(self.left_raw(), 8, n_missing=1)
        return [self.random.choice((f"@ {tag} @", f"@ {tag.replace('8,8', '8,999')} @", f"@ {tag[:-14]} oops! @"))]

    def unfinished(self, sender):
        return [f"@ {self.tag(self.left_raw(), 12)[:-14]}"]

    def check(self, log):
        """What is wrong with the log."""
        pairs = itertools.zip_longest(WORD.findall(log), (f"w{n + 1:07}" for n in range(self.n_words)))
        faults = [f"found the word {found} where {sent} was sent" for found, sent in pairs if found != sent][:1]
        for what, pattern, sent in (("labels", LABEL, self.labels), ("tags left as text", RAW_TAG, self.raw_tags)):
            found = Counter(pattern.findall(log))
            if found != sent:
                faults.append(f"{what}: {list(sent - found)[:5]} are missing, {list(found - sent)[:5]} are extra")
        return faults


@dataclass
class Result:
    duration_s: float = 0
    client_mib: list = field(default_factory=list)  # after each stage
    viewer_mib: list = field(default_factory=list)
    delays_s: list = field(default_factory=list)  # from a line's last key to its leaving the client
    faults: list = field(default_factory=list)

    def describe(self):
        def series(values):
            return " ".join(f"{value:.1f}" for value in values)
        return (f"{self.duration_s:.0f} s\n"
                f"  client, MiB after each tenth: {series(self.client_mib)}\n"
                f"  viewer, MiB after each tenth: {series(self.viewer_mib)}\n"
                f"  delay of {len(self.delays_s)} typed lines: median {statistics.median(self.delays_s) * 1000:.0f} ms,"
                f" worst {max(self.delays_s) * 1000:.0f} ms")


def measure_mib(pid):
    return int(re.search(r"RssAnon:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


def play_stage(client, relay, lines, result):
    """Sends the lines as fast as the client takes them, while the user types."""
    n_burst = PIDGIN_BURST_LINES if isinstance(client, Pidgin) else BURST_LINES

    def send():
        for start in range(0, len(lines), n_burst):
            relay.inject(lines[start:start + n_burst])
            time.sleep(BURST_GAP_S)

    with ThreadPoolExecutor(1) as pool:
        sending = pool.submit(send)
        while True:
            word = f"typed{len(result.delays_s)}"
            client.type(word)
            typed_s = time.monotonic()
            result.delays_s.append(max(relay.wait_to_hear(word) - typed_s, 0))
            if wait([sending], timeout=1).done:
                return sending.result()


def run(kind, n_lines, is_on=True):
    result = Result()
    with Sandbox() as box:
        relay, web = Relay(box, IrcServer(box)), WebServer(box)
        client = kind(box, relay, screen=Screen(box) if issubclass(kind, WindowClient) else None).start()
        client.configure("local-hosts", web.host)
        if is_on:
            client.turn_on()
        script = Script(n_lines, web.url("sheet.png"))
        relay.inject(f":{sender}!u@irc.tilemap.test JOIN :{CHANNEL}" for sender in script.names)

        start_s = time.monotonic()
        for stage in range(N_STAGES):
            first, end = (len(script.lines) * n // N_STAGES for n in (stage, stage + 1))
            play_stage(client, relay, script.lines[first:end], result)
            result.client_mib.append(measure_mib(client.pid))
            result.viewer_mib.append(sum(map(measure_mib, client.viewer_pids())))
            # These two keep a day's scrollback or more, which would hide what the plugin keeps.
            if kind in (Irssi, Pidgin):
                client.type(client.CLEAR)
        result.duration_s = time.monotonic() - start_s

        wait_for(lambda: f"w{script.n_words:07}" in client.log(), "the last word in the log", box.output)
        result.faults += script.check(client.log()) if is_on else []
        result.faults += [f"{path} was downloaded without consent" for path in web.requests[:1]]
        result.faults += re.findall(r".*CRITICAL.*", box.output())[:1]
    for what, sizes in (("client", result.client_mib), ("viewer", result.viewer_mib)):
        growth_mib = sizes[-1] - max(sizes[:N_STAGES // 2])
        if growth_mib > MOST_GROWTH_MIB:
            result.faults.append(f"the {what} grew by {growth_mib:.0f} MiB in the second half")
    return result


def main():
    parser = argparse.ArgumentParser(prog="flood", description=__doc__.splitlines()[0])
    parser.add_argument("clients", nargs="*", metavar="CLIENT", help=f"{', '.join(CLIENTS)}; the default is all")
    parser.add_argument("--lines", type=int, default=100_000)
    parser.add_argument("--off", action="store_true", help="leave the plugin off, to measure the client alone")
    options = parser.parse_args()
    if not set(options.clients) <= set(CLIENTS):
        parser.error(f"expected clients among {', '.join(CLIENTS)}")
    n_faults = 0
    for name in options.clients or CLIENTS:
        result = run(CLIENTS[name], options.lines, not options.off)
        if max(result.delays_s) > MOST_TYPING_DELAY_S:
            result.faults.append(f"a typed line waited more than {MOST_TYPING_DELAY_S} s")
        print(f"{name}: {options.lines:,} lines in {result.describe()}", *(result.faults or ["no faults"]),
              sep="\n  ", flush=True)
        n_faults += len(result.faults)
    return int(n_faults > 0)


if __name__ == "__main__":
    sys.exit(main())
