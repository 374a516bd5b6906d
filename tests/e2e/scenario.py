"""What the plugin must do in every client. Each test_CLIENT.py runs all of it against one real client."""
import os
import re
import signal
import subprocess
import unittest

from PIL import Image

from tests.e2e.harness import TILEMAP, IrcServer, Peer, Sandbox, Screen, WebServer
from tests.e2e.harness.irc import cut

# Every terminal has these exactly, and the tests give them to HexChat's theme.
RED, GREEN, YELLOW, MAGENTA = COLOURS = (255, 0, 0), (0, 255, 0), (255, 255, 0), (255, 0, 255)
TILE_PX = 8


def make_sheet(path, colours=COLOURS):
    sheet = Image.new("RGB", (TILE_PX * len(colours), TILE_PX))
    for number, colour in enumerate(colours):
        sheet.paste(colour, (number * TILE_PX, 0, (number + 1) * TILE_PX, TILE_PX))
    sheet.save(path)
    return path


def halves(name, tiles, left=0, right=1, size=(8, 4)):
    """A tag whose left half is one tile and whose right half is another. At 32 by 24 it takes three lines."""
    width, height = size
    cells = (f"{left:x}" * (width // 2) + f"{right:x}" * (width // 2)) * height
    tile_size = "" if tiles.startswith("builtin:") else f"tileSize='{TILE_PX},{TILE_PX}' "
    return f"<tilemap name='{name}' tiles='{tiles}' {tile_size}mapSize='{width},{height}' enc='hex_4'>{cells}</tilemap>"


def builtin(name, **options):
    return halves(name, "builtin:terrain", **options)


class ClientTest(unittest.TestCase):
    """Starts one client for the whole class. Each test has an empty conversation, and senders of its own."""

    CLIENT = None
    HAS_SCREEN = True
    n_peers = 0

    @classmethod
    def prepare(cls, client):
        """Changes the profile before the client starts."""

    @classmethod
    def setUpClass(cls):
        cls.box = cls.enterClassContext(Sandbox())
        cls.server = IrcServer(cls.box)
        cls.screen = Screen(cls.box) if cls.HAS_SCREEN else None
        cls.client = cls.CLIENT(cls.box, cls.server, screen=cls.screen)
        cls.prepare(cls.client)
        cls.client.start()
        cls.client.turn_on()

    def setUp(self):
        self.test_box = self.enterContext(Sandbox())
        self.ann = self.join("ann")
        self.client.clear()

    def tearDown(self):
        self.assertNotRegex(self.box.output(), "CRITICAL|Segmentation")

    def join(self, name):
        ClientTest.n_peers += 1
        return Peer(self.test_box, self.server, f"{name}{ClientTest.n_peers}")

    def serve_sheet(self, trusted=False):
        """The address of a sheet on a new web server, which is `self.web`."""
        self.web = WebServer(self.test_box)
        if trusted:
            self.client.type(f"\\tilemap trust {self.web.host}")
            self.client.wait_for(f"{self.web.host} is trusted")
        else:
            self.client.configure("local-hosts", self.web.host)
        return self.web.url(make_sheet(self.web.folder / "sheet.png"))

    def catch_up(self):
        """The transcript, once the client has dealt with all that was said so far."""
        marker = f"marker{len(self.ann.wire)}."
        self.ann.say(marker)
        return self.client.wait_for(re.escape(marker)).string

    def sent(self):
        """All that the client has sent to the channel during this test."""
        self.client.type("the end")
        self.ann.wait_for(":the end")
        return self.ann.heard(self.client.nick)[:-1]

    def wait_for_map_window(self, name):
        window = self.screen.wait_for_window(f"^{name}$")
        self.addCleanup(window.wait_until_gone)
        self.addCleanup(window.close)
        window.place(650, 0, 620, 560)
        return window

    def assert_once_in_order(self, text, *parts):
        for part in parts:
            self.assertEqual(text.count(part), 1, f"{part!r} in\n{text}")
        self.assertEqual(sorted(parts, key=text.index), list(parts), text)


class Scenario:
    """Mixed into a ClientTest."""

    def test_split_tags_from_two_senders_among_talk(self):
        bob = self.join("bob")
        first = cut("before-ann " + builtin("North", size=(32, 24)) + " after-ann")
        second = cut(builtin("South", size=(30, 26)))
        for number, (from_ann, from_bob) in enumerate(zip(first, second, strict=True)):
            self.ann.say(from_ann)
            bob.say(f"talk number {number}", from_bob)
        text = self.catch_up()
        self.assert_once_in_order(text, "before-ann", "talk number 0", "talk number 1", "North 32x24", "after-ann",
                                  "talk number 2", "South 30x26")
        self.assertNotIn("00001111", text)

    def test_words_round_a_split_tag_share_its_line(self):
        self.ann.post(f"see {builtin('Wide', size=(32, 24))} and weep")
        self.client.wait_for("see .*Wide 32x24.* and weep")

    def test_broken_tag_stays_visible(self):
        self.ann.say("first words <tilemap name='Bent' tiles='builtin:terrain' mapSize='4,2' enc='hex_4'>0110",
                     "abc</tilemap> last words")
        text = self.catch_up()
        self.assert_once_in_order(text, "first words <tilemap name='Bent'", "abc</tilemap> last words")
        self.assertRegex(text, r"last words \[tilemap: .*7.*8")

    def test_consent_then_preview_then_save(self):
        self.ann.say(halves("Flag", self.serve_sheet()))
        map_id = self.client.wait_for_label("Flag")
        self.assertIn(f"\\tilemap allow {map_id}", self.catch_up())
        self.assertEqual(self.web.requests, [])
        self.assertFalse({RED, GREEN} <= self.client.preview_colours())

        self.client.type(f"\\tilemap allow {map_id}")
        self.client.wait_for_colours(RED, GREEN)

        saved = self.client.home / "flag.png"
        self.client.type(f"/tilemap save {map_id} ~/flag.png")
        self.client.wait_until(saved.exists, "the picture")
        expected = Image.new("RGB", (8 * TILE_PX, 4 * TILE_PX), GREEN)
        expected.paste(RED, (0, 0, 4 * TILE_PX, 4 * TILE_PX))
        with Image.open(saved) as picture:
            self.assertEqual((picture.size, picture.convert("RGB").tobytes()), (expected.size, expected.tobytes()))
        self.assertEqual(self.web.requests, ["/sheet.png"])
        self.assertEqual(self.sent(), [])
        self.assertNotIn("▀", self.client.log())

    def test_label_opens_a_window_that_follows_a_new_nick(self):
        self.ann.say(halves("Moor", self.serve_sheet(trusted=True)))
        self.client.wait_for_colours(RED, GREEN)
        self.client.click_label("Moor")
        window = self.wait_for_map_window("Moor")
        window.wait_for_colours(RED, GREEN)
        self.ann.rename(self.ann.nick + "x")
        self.ann.say(f"<tilemap name='Moor'>{'2' * 32}</tilemap>")
        window.wait_for_colours(YELLOW)

    def test_actions_notices_and_own_lines(self):
        self.ann.act(f"unrolls {builtin('Scroll')} slowly")
        self.ann.notice(f"news {builtin('Poster')} today")
        self.client.wait_for(rf"{self.ann.nick} unrolls .*Scroll 8x4.* slowly")
        self.client.wait_for(r"news .*Poster 8x4.* today")
        self.client.type(f"mine {builtin('Own')} here")
        self.client.wait_for(r"mine .*Own 8x4.* here")
        self.client.type(f"/me draws {builtin('Doodle')} too")
        self.client.wait_for(r"me draws .*Doodle 8x4.* too")
        self.assertNotIn("<tilemap", self.catch_up())
        self.assertEqual(self.sent(), [f"mine {builtin('Own')} here", f"\1ACTION draws {builtin('Doodle')} too\1"])

    def test_query(self):
        sheet = self.serve_sheet(trusted=True)
        self.client.open_query(self.ann.nick)
        self.addCleanup(self.client.close_query)
        self.ann.post(halves("Secret", sheet, 2, 3, size=(32, 24)), to=self.client.nick)
        self.client.wait_for_label("Secret")
        self.client.wait_for_colours(YELLOW, MAGENTA)
        self.client.write("room.txt", "###\n#.#\n###\n")
        self.client.type("\\tilemap post ~/room.txt")
        self.client.wait_for_label("room")
        self.assertIn(f"PRIVMSG {self.ann.nick} :<tilemap", self.ann.wait_for("</tilemap>"))

    def test_ignored_sender(self):
        sheet = self.serve_sheet(trusted=True)
        troll = self.join("aaa")
        self.client.ignore(troll.nick)
        troll.say(halves("Spam", sheet))
        troll.act(halves("Spam2", sheet))
        troll.notice(halves("Spam3", sheet))
        self.ann.say(builtin("Wanted"))
        self.client.wait_for_label("Wanted")
        self.client.type("\\tilemap list")
        self.assertNotIn("Spam", self.client.wait_for("Wanted 8x4.* from").string)
        self.assertEqual(self.web.requests, [])

    def test_names_stay_text(self):
        names = {
            "%s%n %C4 %R $1 $N ${color:red}": "%s%n %C4 %R $1 $N ${color:red}",
            "&lt;b&gt;&lt;a href=x&gt;&amp;lt;": "<b><a href=x>&lt;",
            "one&#10;/quit&#13;&#10;QUIT :two": "one /quit  QUIT :two",
            "\x034red\x02 \u202eplain": "red plain",
        }
        for name in names:
            self.join("odd").say(builtin(name, size=(32, 2)))
        text = self.catch_up()
        for shown in names.values():
            self.assertRegex(text, re.sub(r"(\\ )+", " +", re.escape(f"{shown} 32x2")))
        self.assertEqual(self.sent(), [])

    def test_post_reaches_the_wire_whole(self):
        rows = ["".join("#.~+"[(x * x * 7 + y * y * y + x * y // 3) % 13 % 4] for x in range(48)) for y in range(36)]
        sketch = self.client.write("maze.txt", "\n".join(rows))
        self.client.configure("post-delay", "100")
        self.client.type("\\tilemap post ~/maze.txt")
        self.client.wait_for_label("maze")
        pieces = self.sent()
        self.assertGreater(len(pieces), 1)
        tag = subprocess.run([TILEMAP, "tag", sketch], env=self.client.env, capture_output=True, text=True, check=True)
        self.assertEqual("".join(pieces), tag.stdout.strip())
        self.assertNotIn(pieces[-1], self.client.transcript())

    def test_no_command_reaches_the_wire(self):
        self.client.type("\\test tilemap1")
        self.client.type("\\o/")
        self.client.type("\\tilemap nonsense")
        self.client.wait_for("no command 'nonsense'")
        self.client.paste("pasted first", "\\tilemap help trust", "\\testing", "\\tilemap list")
        self.client.wait_for("recent maps")
        self.assertEqual(self.sent(), ["\\o/", "pasted first", "\\testing"])

    def test_completion(self):
        self.client.complete("/tilemap truste")
        self.client.wait_for("trusted hosts|no host is trusted")
        self.client.complete("\\tilemap set preview-r")
        self.client.wait_for("preview-rows = ")

    def test_killed_viewer(self):
        self.ann.say(halves("Again", self.serve_sheet(trusted=True)))
        self.client.wait_for_colours(RED, GREEN)
        (viewer,) = self.client.viewer_pids()
        os.kill(viewer, signal.SIGKILL)
        self.catch_up()
        self.client.click_label("Again")
        self.wait_for_map_window("Again").wait_for_colours(RED, GREEN)

    def test_restart_keeps_the_setting_the_maps_and_held_lines(self):
        self.ann.say(builtin("Lasting"), "<tilemap name='Cut off' tiles='builtin:terrain' mapSize='4,2' enc='hex_4'>01")
        map_id = self.client.wait_for_label("Lasting")
        self.join("bob").say("all received")
        self.client.wait_for("all received")
        self.client.restart()
        self.assertIn("name='Cut off'", self.client.log())
        self.ann.say(builtin("Lasting", size=(4, 4)))
        self.assertEqual(self.client.wait_for_label("Lasting 4x4"), map_id)

    def test_unload_and_reload(self):
        self.ann.say(halves("Kept", self.serve_sheet(trusted=True)))
        self.client.wait_for_colours(RED, GREEN)
        self.ann.say("<tilemap name='Unfinished' tiles='builtin:terrain' mapSize='4,2' enc='hex_4'>0110")
        self.join("bob").say("all received")
        self.assertNotIn("Unfinished", self.client.wait_for("all received").string)

        self.client.unload()
        self.client.wait_for("<tilemap name='Unfinished'")
        self.client.wait_until(lambda: not self.client.viewer_pids(), "the viewer to end")
        self.ann.say(builtin("Raw"))
        self.client.wait_for("<tilemap name='Raw'")

        self.client.load()
        self.client.click_label("Kept")
        self.wait_for_map_window("Kept").wait_for_colours(RED, GREEN)
        self.ann.say(builtin("Fresh"))
        self.client.wait_for_label("Fresh")
        self.assertEqual(self.catch_up().count("Fresh"), 1)
