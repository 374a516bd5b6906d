"""The plugin in real HexChat."""
import json
import re
import shutil
from pathlib import Path

from tests.e2e import pictures, scenario
from tests.e2e.harness import CHANNEL, HexChat, pixels
from tests.e2e.harness.hexchat import LINK_COLOUR
from tests.e2e.scenario import COLOURS, GREEN, MAGENTA, RED, TILE_PX, YELLOW, builtin, halves, make_sheet


class Shared(scenario.Scenario, pictures.InEveryWindow, pictures.AmongTheLines, scenario.ClientTest):
    CLIENT = HexChat

    def test_word_typed_by_a_stranger_opens_nothing(self):
        def find_underline():
            return pixels.last_underline(self.client.window.screenshot(), LINK_COLOUR)
        self.client.wait_until(lambda: not find_underline(), "the last test's label to go")
        # Nothing follows the word: under the pointer HexChat can draw its underline on into the next.
        self.ann.say("\x0302\x1f#tilemap:9zzz;/quit")
        x, y = self.client.wait_until(find_underline, "the word")
        self.client.window.click(x, y - 4)
        self.client.wait_for("tilemap: .*9zzz")
        self.assertEqual(self.sent(), [])

    def test_help(self):
        self.client.type("/help tilemap")
        self.client.wait_for(r"untrust HOST")


class DefaultTheme(scenario.ClientTest):
    CLIENT = HexChat

    def test_main_job(self):
        self.ann.post(halves("Yard", self.serve_sheet(), size=(32, 24)))
        self.client.click_label("Yard")
        window = self.wait_for_map_window("Yard")
        window.wait_until_idle()
        self.assertEqual(pixels.count(window.screenshot(), RED), 0)
        self.assertEqual(self.web.requests, [])
        window.key("alt+o")
        window.wait_for_colours(RED, GREEN)

        self.ann.post(halves("Yard", self.web.url("sheet.png"), 2, 3, size=(32, 24)))
        self.assertEqual(pixels.count(window.wait_for_colours(YELLOW, MAGENTA), RED), 0)
        self.assertEqual(self.web.requests, ["/sheet.png"])

    def test_tiled_map_by_link(self):
        self.serve_sheet()
        (self.web.folder / "levels").mkdir()
        (self.web.folder / "set.tsx").write_text(
            f"<tileset name='set' tilewidth='{TILE_PX}' tileheight='{TILE_PX}' tilecount='4' columns='4'>"
            f"<image source='sheet.png' width='{4 * TILE_PX}' height='{TILE_PX}'/></tileset>")
        (self.web.folder / "levels/one.tmj").write_text(json.dumps({
            "type": "map", "orientation": "orthogonal", "width": 2, "height": 2, "tilewidth": TILE_PX,
            "tileheight": TILE_PX, "tilesets": [{"firstgid": 1, "source": "../set.tsx"}],
            "layers": [{"type": "tilelayer", "name": "ground", "width": 2, "height": 2, "data": [1, 2, 3, 4]}]}))
        self.ann.say(f"<tilemap name='Level' src='{self.web.url('levels/one.tmj')}'/>")
        self.client.click_label("Level")
        window = self.wait_for_map_window("Level")
        self.assertEqual(self.web.requests, [])
        self.client.type(f"\\tilemap allow {self.client.wait_for_label('Level')}")
        window.wait_for_colours(*COLOURS)
        self.assertEqual(self.web.requests, ["/levels/one.tmj", "/set.tsx", "/sheet.png"])

    def test_label_in_old_scrollback(self):
        self.ann.say(halves("Old", self.serve_sheet(trusted=True)))
        self.client.wait_for_label("Old")
        self.client.restart()
        self.client.click_label("Old", self.client.TEXT_COLOUR)
        self.wait_for_map_window("Old").wait_for_colours(RED, GREEN)

    def test_server_time(self):
        self.client.type("/recv :irc.tilemap.test CAP me ACK :server-time")
        self.client.type(f"/recv @time=2020-02-02T03:04:05.000Z :old!u@h PRIVMSG {CHANNEL} :{builtin('Past')}")
        self.client.wait_for(r"03:04:05 <old>.*Past 8x4")

    def test_tab_colours(self):
        def tab_colours():
            return pixels.colours(self.client.window.screenshot().crop((0, 50, 110, 200)))
        message, highlight = (0xce, 0x5c, 0x00), (0x4e, 0x9a, 0x06)
        self.client.open_query(self.ann.nick)
        self.addCleanup(self.client.close_query)
        self.ann.say(builtin("Quiet"))
        self.client.wait_until(lambda: message in tab_colours(), "a message's colour on the tab")
        self.assertNotIn(highlight, tab_colours())
        self.ann.post("me: " + builtin("Loud", size=(32, 24)))
        self.client.wait_until(lambda: highlight in tab_colours(), "a highlight's colour on the tab")


class UnknownVersion(pictures.Pictures, scenario.ClientTest):
    """A copy of the client that calls itself a later release, and has a theme."""

    CLIENT = HexChat

    @classmethod
    def prepare(cls, client):
        program = Path(shutil.which(client.NAME)).read_bytes()
        client.program = client.home / client.NAME
        client.program.write_bytes(re.sub(rb"(?<![.\d])2\.1[69]\.(?=\d)", b"2.99.", program))
        client.program.chmod(0o755)
        client.write_theme(dict(enumerate(COLOURS[2:], start=26)))

    def test_rows_of_text_in_the_themes_colours_open_the_map(self):
        sheet = self.serve_sheet(trusted=True)
        make_sheet(self.web.folder / "sheet.png", [(250, 250, 5), (250, 5, 250)])
        self.ann.say(halves("Rows", sheet))
        self.client.wait_for_colours(YELLOW, MAGENTA)
        self.client.window.wait_until_idle()
        left, _, right, _ = pixels.bounds(self.client.window.screenshot(), MAGENTA)
        self.assertLess(right - left, 150, "the rows' last colour runs on to the window's edge")
        self.assertNotIn("▀", self.client.log())
        self.client.click_colour(MAGENTA)
        self.wait_for_map_window("Rows")

    def test_a_pin_is_still_a_real_picture(self):
        tag = pictures.field("Keep", 1)
        self.ann.post(tag)
        self.client.wait_for_label("Keep")
        self.client.window.wait_until_idle()
        self.wait_to_see(pictures.render(self.client, tag), 0)
        self.client.type("\\tilemap pin")
        self.addCleanup(self.client.type, "\\tilemap pin off")
        self.wait_to_see(pictures.render(self.client, tag))
