"""The usual pace, against a server that punishes flooding and in a client that queues by itself."""
import random
import unittest

from tests.e2e.harness import Irssi, Peer, Sandbox, WeeChat, wait_for
from tests.e2e.harness.bad_line import BadLine
from tests.e2e.harness.inspircd import InspIrcd


def write_map(client, side):
    """Noise, so that it does not compress."""
    cells = random.Random(side).randbytes(side * side).hex()
    return client.write("noise.tilemap", f"<tilemap name='Noise' tiles='builtin:dungeon' mapSize='{side},{side}' "
                                         f"enc='hex_8'>{cells}</tilemap>")


class Pace(unittest.TestCase):
    SIDE = 34  # five lines

    def join(self, kind, nick):
        client = kind(self.box, BadLine(self.box, self.server), nick)
        client.write(".config/tilemap/settings.ini",
                     "[format]\nversion=1\n[settings]\nenabled=on\npreviews=off\nhealing=off\nconfirm-lines=1000\n")
        return client

    def test_a_burst_of_moves_and_a_post_arrive_and_cancel_is_true(self):
        self.box = self.enterContext(Sandbox())
        self.server = InspIrcd(self.box)
        wire = Peer(self.box, self.server, "wire")
        hasty, queueing = self.join(WeeChat, "gm"), self.join(Irssi, "ann")
        hasty.start()
        queueing.start().type("/set cmd_queue_speed 2200msec")

        wire.say("<tilemap name='Yard' tiles='builtin:terrain' mapSize='2,2' enc='hex_4'>0123</tilemap>")
        hasty.wait_for_label("Yard")
        hasty.type("\\tilemap token " + ", ".join(f"Goblin {number} a1" for number in range(1, 8)))
        wait_for(lambda: hasty.server.messages()[6:], "seven moves")

        for client in hasty, queueing:
            client.type(f"\\tilemap post {write_map(client, self.SIDE)}")
        n_lines = int(hasty.wait_for(r"(\d+) lines, about")[1])

        # All that Irssi was handed has left it by the time that the user cancels.
        wait_for(lambda: queueing.server.messages()[1:], "two lines from Irssi")
        queueing.type("\\tilemap cancel")
        n_unsent = int(queueing.wait_for(r"cancelled: (\d+) of")[1])
        queueing.type("/quote PING after-cancel")
        wait_for(lambda: any("after-cancel" in line for _, line in queueing.server.sent), "Irssi's queue to empty")
        self.assertEqual(len(queueing.server.messages()), n_lines - n_unsent)

        wait_for(lambda: len(wire.heard("gm")) == 7 + n_lines, "the whole post", lambda: "\n".join(wire.wire[-5:]),
                 n_lines * 10 + 60)
        self.assertFalse([line for line in wire.wire if line.startswith(":gm!") and " QUIT " in line])
