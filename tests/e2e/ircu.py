"""Real clients make moves and post a long map through a real ircu, whose flood rule is the strictest. Takes 3 minutes.

Usage, from the top of the source: python3 -m tests.e2e.ircu PROGRAM. docs/testing.md says how to build the program.
"""
import sys
import time
from concurrent.futures import ThreadPoolExecutor

from tests.e2e.harness import HexChat, IrcServer, Irssi, Peer, Sandbox, Screen, WeeChat, wait_for
from tests.e2e.harness.inspircd import shed_root
from tests.e2e.test_pace import write_map

CONFIG = """\
General {{ name = "irc.tilemap.test"; description = "Loopback"; numeric = 1; dns server = "127.0.0.1"; }};
Class {{ name = "Other"; pingfreq = 90 seconds; sendq = 160000; maxlinks = 400; }};
Client {{ host = "*@*"; ip = "*@*"; class = "Other"; }};
Port {{ vhost = "127.0.0.1"; port = {port}; }};
features {{
  "NODNS" = "TRUE"; "NOIDENT" = "TRUE"; "IPCHECK_CLONE_LIMIT" = "100"; "PPATH" = "{folder}/pid";
}};
"""
SIDE = 80  # about 25 lines
N_MOVES = 7
# The last one is the control: at a line every 2 s, ircu must drop it.
TRIALS = [(WeeChat, "auto"), (Irssi, "auto"), (HexChat, "auto"), (WeeChat, "2000")]


class Ircu(IrcServer):
    def prepare(self, box, folder):
        (folder / "ircd.conf").write_text(CONFIG.format(port=self.port, folder=folder))
        return shed_root(box, folder, [sys.argv[1], "-n", "-d", folder, "-f", folder / "ircd.conf"])


def survives(kind, delay):
    with Sandbox() as box:
        server = Ircu(box)
        wire, client = Peer(box, server, "wire"), kind(box, server, "gm", Screen(box) if kind is HexChat else None)
        client.write(".config/tilemap/settings.ini", "[format]\nversion=1\n[settings]\nenabled=on\npreviews=off\n"
                                                     f"healing=off\nconfirm-lines=1000\npost-delay={delay}\n")
        client.start()
        wire.say("<tilemap name='Yard' tiles='builtin:terrain' mapSize='2,2' enc='hex_4'>0123</tilemap>")
        client.wait_for_label("Yard")
        start_s = time.monotonic()
        client.type("\\tilemap token " + ", ".join(f"Goblin {number + 1} a1" for number in range(N_MOVES)))
        client.type(f"\\tilemap post {write_map(client, SIDE)}")
        end = wait_for(lambda: next((line for line in wire.wire if line.startswith(":gm!")
                                     and ("</tilemap>" in line or " QUIT " in line)), None),
                       "the post to end", client.transcript, 600)
        is_dropped, n_lines = " QUIT " in end, len(wire.heard("gm"))
        print(f"{kind.__name__}, post-delay {delay}: {n_lines} lines in {time.monotonic() - start_s:.0f} s",
              f"and then {end.split(' ', 1)[1]}" if is_dropped else "to the end of the map", flush=True)
        return not is_dropped


def main():
    with ThreadPoolExecutor(len(TRIALS)) as pool:
        results = list(pool.map(survives, *zip(*TRIALS)))
    return int(results != [delay == "auto" for _, delay in TRIALS])


if __name__ == "__main__":
    sys.exit(main())
