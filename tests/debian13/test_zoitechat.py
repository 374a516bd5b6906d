"""The plugin in real ZoiteChat, which must pass all that HexChat does."""
from tests.e2e import flood, test_hexchat
from tests.e2e.harness import ZoiteChat


class Shared(test_hexchat.Shared):
    CLIENT = ZoiteChat


class DefaultTheme(test_hexchat.DefaultTheme):
    CLIENT = ZoiteChat

    def test_flood(self):
        result = flood.run(ZoiteChat, 10_000)
        self.assertEqual(result.faults, [], result.describe())


class UnknownVersion(test_hexchat.UnknownVersion):
    CLIENT = ZoiteChat
