"""A game in four real clients, on connections that lose lines, lag and break. Nobody types sync to mend it."""
import re
import time
import unittest

from tests.e2e.harness import CHANNEL, SOURCE, HexChat, IrcServer, Irssi, Peer, Sandbox, Screen, WeeChat, wait_for
from tests.e2e.harness.bad_line import BadLine

CAVE = SOURCE / "data" / "examples" / "cave.txt"


class Healing(unittest.TestCase):
    def setUp(self):
        self.box = self.enterContext(Sandbox())
        self.server = IrcServer(self.box)
        self.wire = Peer(self.box, self.server, "wire")  # who comes first, and so is the channel's operator

    def join(self, kind, nick, screen=None):
        client = kind(self.box, BadLine(self.box, self.server), nick, screen)
        client.write(".config/tilemap/settings.ini", "[format]\nversion=1\n[settings]\nenabled=on\npreviews=off\n")
        return client.start()

    def expect(self, text, action):
        first = len(self.wire.wire)
        action()
        wait_for(lambda: any(text in line for line in self.wire.wire[first:]), f"{text!r} on the wire",
                 lambda: "\n".join(self.wire.wire[-12:]))

    def play(self, client, command, text):
        self.expect(text, lambda: client.type(f"\\tilemap {command}"))

    @staticmethod
    def read_table(client):
        """What the client has stored of the table that all should share."""
        texts = [path.read_text() for path in client.home.glob(".local/state/tilemap/maps/*.map")]
        return [re.findall(r"(?m)^(?:tag|round|step|fog|tokens|details|sender)=.*", text) for text in texts]

    def wait_to_agree(self, *clients):
        def agree():
            first, *others = map(self.read_table, clients)
            return len(first) == 1 and all(other == first for other in others)

        start = time.monotonic()
        wait_for(agree, "one table",
                 lambda: "\n".join([*map(str, map(self.read_table, clients)), *self.wire.wire[-12:]]))
        return time.monotonic() - start

    def test_all_end_with_one_table(self):
        gm, ann, bob = self.join(WeeChat, "gm"), self.join(HexChat, "ann", Screen(self.box)), self.join(Irssi, "bob")
        self.play(gm, f"post {CAVE} --fog --name Cave", "</tilemap>")
        self.wait_to_agree(gm, ann, bob)
        self.play(ann, "token Aria c4", "Aria at c4")
        self.play(bob, "token Borin d4", "Borin at d4")
        self.wait_to_agree(gm, ann, bob)

        # The server refuses a line from each, and each takes it back.
        self.wire.send(f"MODE {CHANNEL} +m")
        self.wire.sync()
        for client, command in (gm, "reveal a1:i6"), (ann, "token Aria a1"), (bob, "token Borin a1"):
            client.type(f"\\tilemap {command}")
            client.wait_for("the server refused")
        self.wire.send(f"MODE {CHANNEL} -m")
        self.wire.sync()
        self.play(gm, "reveal a1:i6", "reveal a1:i6 (step 1)")

        # The owner is away for a move, comes back under another nick, and syncs at once.
        bob.server.lag_s = 0.5
        self.expect("QUIT", lambda: gm.type("/disconnect"))
        self.play(ann, "token Aria e4", "Aria at e4")
        gm.type("/set irc.server.loopback.nicks gm_")
        self.expect("JOIN", lambda: gm.type("/connect loopback"))
        gm.wait_for("gm_ .*has joined")
        self.play(gm, "sync", "</tilemap>")
        self.wire.wait_for(f":gm_!~gm@127.0.0.1 PRIVMSG {CHANNEL} :[table Cave #2.1] token Aria at e4")

        # Someone comes late, and the last line is lost for all.
        late = self.join(Irssi, "cy")
        self.wait_to_agree(gm, ann, bob, late)
        gm.server.lose("reveal", from_client=True)
        gm.type("\\tilemap reveal j1:l6")
        gm.wait_for("reveals j1:l6")
        self.wait_to_agree(gm, ann, bob, late)
        self.assertEqual(len(gm.server.lost), 1)
        self.assertEqual(late.server.messages(), [])
        late.type("\\tilemap tokens")
        late.wait_for("Aria at e4(.|\n)*Borin at d4")
        self.assertNotIn("] check", late.transcript())
