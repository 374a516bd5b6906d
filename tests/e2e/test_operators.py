"""A map that is sent to "@#channel", which only its operators receive."""
import unittest

from tests.e2e.harness import CHANNEL, HexChat, IrcServer, Irssi, Pidgin, Sandbox, Screen, WeeChat
from tests.e2e.harness.client import TerminalClient
from tests.e2e.harness.relay import Relay
from tests.e2e.scenario import builtin


class ToOperators(unittest.TestCase):
    def check(self, kind):
        box = self.enterContext(Sandbox())
        relay = Relay(box, IrcServer(box))
        client = kind(box, relay, screen=None if issubclass(kind, TerminalClient) else Screen(box)).start()
        client.turn_on()
        client.configure("previews", "off")
        # Our server has no such messages, so the relay announces and sends them.
        relay.inject([":irc.tilemap.test 005 me STATUSMSG=@+ :are supported on this server",
                      f":ann!a@h PRIVMSG @{CHANNEL} :{builtin('Plot')}"])
        map_id = client.wait_for_label("Plot")
        relay.inject([f":ann!a@h PRIVMSG {CHANNEL} :{builtin('Plot', size=(4, 4))}"])
        self.assertEqual(client.wait_for_label("Plot 4x4"), map_id)

    def test_hexchat(self):
        self.check(HexChat)

    def test_irssi(self):
        self.check(Irssi)

    def test_pidgin(self):
        self.check(Pidgin)

    def test_weechat(self):
        self.check(WeeChat)
