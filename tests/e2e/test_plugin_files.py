"""What the plugins bring into a chat client."""
import subprocess
import unittest

from tests.e2e.harness import HexChat, Irssi, Pidgin, WeeChat
from tests.e2e.harness.sandbox import find_built

EXPORTS = {
    HexChat: {"hexchat_plugin_init", "hexchat_plugin_deinit"},
    Irssi: {"tilemap_init", "tilemap_deinit", "tilemap_abicheck"},
    Pidgin: {"purple_init_plugin"},
    WeeChat: {f"weechat_plugin_{name}" for name in
              ("init", "end", "name", "api_version", "author", "description", "version", "license")},
}


def inspect(client, *command):
    return subprocess.run([*command, find_built(client.PLUGIN)], capture_output=True, text=True, check=True).stdout


class PluginFiles(unittest.TestCase):
    def test_no_drawing_downloading_or_toolkit_library(self):
        for client in EXPORTS:
            with self.subTest(client.__name__):
                libraries = inspect(client, "ldd")
                self.assertIn("libglib", libraries)
                self.assertNotRegex(libraries, "libcairo|libcurl|libgtk|libgdk")

    def test_exports_only_what_the_client_looks_up(self):
        for client, expected in EXPORTS.items():
            with self.subTest(client.__name__):
                self.assertEqual(set(inspect(client, "nm", "-Dj", "--defined-only").split()), expected)

    def test_needs_nothing_from_the_program(self):
        for client in EXPORTS:
            with self.subTest(client.__name__):
                self.assertNotRegex(inspect(client, "nm", "-Dj", "--undefined-only"), "(?m)^(tmap|curl|json)_")
                if client is not HexChat:  # which paints with the cairo that its GTK has loaded
                    self.assertNotIn("cairo_", inspect(client, "nm", "-Dj", "--undefined-only"))
