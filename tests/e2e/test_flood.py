"""The short form of scripts/flood, in each real client."""
import unittest

from tests.e2e import flood
from tests.e2e.harness import HexChat, Irssi, Pidgin, WeeChat


class Flood(unittest.TestCase):
    def assert_holds(self, kind, n_lines):
        result = flood.run(kind, n_lines)
        self.assertEqual(result.faults, [], result.describe())

    def test_hexchat(self):
        """Long enough for the pictures in the scrollback to reach their bound in the first half."""
        self.assert_holds(HexChat, 10_000)

    def test_weechat(self):
        """Long enough to fill the store of maps."""
        self.assert_holds(WeeChat, 8000)

    def test_pidgin(self):
        self.assert_holds(Pidgin, 3000)

    def test_irssi(self):
        self.assert_holds(Irssi, 3000)
