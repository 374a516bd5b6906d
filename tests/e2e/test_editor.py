"""The real editor, driven by mouse and keyboard."""
import json
import os
import signal
import subprocess
import unittest

from PIL import Image

from tests.cli.support import make_sheet, tile_colour
from tests.e2e.harness import TILEMAP, HexChat, IrcServer, Peer, Sandbox, Screen, WebServer, WeeChat, pixels, wait_for

PANEL_PX = 300
WATER, WALL = 1, 5


class Drawing:
    """An editor's window, whose map is found by the colour of its tile 0 while that reaches every edge."""

    def __init__(self, window, colour, columns, rows):
        self.window, self.columns, self.rows = window, columns, rows
        window.focus()
        window.wait_until_idle()

        def find():
            picture = window.screenshot()
            box = pixels.bounds(picture.crop((PANEL_PX, 0, *picture.size)), colour)
            return box if box and abs((box[2] - box[0]) / columns - (box[3] - box[1]) / rows) < 1 else None
        self.box = wait_for(find, "the map", window.screen.box.output)

    def centre(self, x, y):
        left, top, right, bottom = self.box
        return (int(PANEL_PX + left + (x + 0.5) * (right - left) / self.columns),
                int(top + (y + 0.5) * (bottom - top) / self.rows))

    def drag(self, *cells):
        self.window.drag(*(self.centre(*cell) for cell in cells))

    def choose(self, name):
        self.window.key("t")
        self.window.screen.type(name)
        self.window.screen.key("Return")


class EditorTest(unittest.TestCase):
    def setUp(self):
        self.box = self.enterContext(Sandbox())
        self.screen = Screen(self.box)
        self.folder = self.box.folder

    def tearDown(self):
        self.assertNotIn("CRITICAL", self.box.output())

    def tilemap(self, *args):
        return subprocess.run([TILEMAP, *args], cwd=self.folder, env=self.box.environment(), check=True,
                              capture_output=True, text=True).stdout

    def cells(self, path):
        return json.loads(self.tilemap("info", path, "--json", "--cells"))["cells"]

    def picture(self, text):
        (self.folder / "expected.tilemap").write_text(text)
        self.tilemap("render", "expected.tilemap", "-o", "expected.png")
        return Image.open(self.folder / "expected.png").convert("RGBA")


class OnItsOwn(EditorTest):
    def setUp(self):
        super().setUp()
        (self.folder / "art").mkdir()
        (self.folder / "maps").mkdir()
        make_sheet(self.folder / "art/sheet.png")
        self.path = self.folder / "maps/yard.tilemap"
        self.path.write_text("<tilemap name='Yard' tiles='../art/sheet.png' tileSize='16,16' mapSize='6,4' by='me' "
                             f"enc='hex_4'>{'0' * 24}</tilemap>\n")

    def open(self, *args):
        self.process = self.screen.spawn([TILEMAP, "edit", *args])
        return Drawing(self.screen.wait_for_window("^Yard$", self.process.pid), tile_colour(0), 6, 4)

    def drafts(self):
        return list(self.folder.glob(".local/state/tilemap/drafts/*.draft"))

    def expect_saved(self, drawing, *rows):
        drawing.window.key("ctrl+s")
        expected = [[int(digit) for digit in "".join(rows)]]
        wait_for(lambda: self.cells(self.path) == expected, f"the cells {rows}", self.path.read_text)

    def test_tools_undo_and_save(self):
        drawing = self.open(self.path)
        drawing.window.key("o")
        drawing.drag((0, 0), (5, 3), (3, 2))
        drawing.choose("2")
        drawing.window.key("f")
        drawing.drag((1, 1))
        self.expect_saved(drawing, "111100", "122100", "111100", "000000")

        drawing.window.click(*drawing.centre(0, 0), button=3)
        drawing.window.key("l")
        drawing.drag((5, 0), (5, 3))
        drawing.window.key("e")
        drawing.drag((0, 2), (3, 2))
        self.expect_saved(drawing, "111101", "122101", "000001", "000001")

        drawing.window.key("ctrl+z", "ctrl+z", "ctrl+y", "r")
        drawing.drag((1, 1), (2, 1))
        drawing.drag((1, 1), (2, 2), (1, 3))
        self.expect_saved(drawing, "111101", "100101", "111101", "022001")

        drawing.window.key("ctrl+x")
        drawing.window.point(*drawing.centre(1, 0))
        drawing.window.key("ctrl+v")
        wait_for(lambda: drawing.window.screenshot().getpixel(drawing.centre(0, 0)) != tile_colour(1)[:3],
                 "the pasted cells")
        drawing.window.click(*drawing.centre(4, 1))
        self.expect_saved(drawing, "111101", "100221", "111101", "000001")
        self.assertIn("tiles='../art/sheet.png'", self.path.read_text())
        self.assertIn("by='me'", self.path.read_text())
        self.assertEqual(self.drafts(), [])

    def test_a_draft_comes_back_after_a_kill(self):
        self.open(self.path).drag((1, 1), (3, 1))
        wait_for(self.drafts, "a draft")
        os.kill(self.process.pid, signal.SIGKILL)
        self.process.wait()
        self.expect_saved(self.open(), "000000", "011100", "000000", "000000")

    def test_closing_asks_and_a_failed_save_loses_nothing(self):
        drawing = self.open(self.path)
        drawing.drag((1, 1))
        self.path.parent.rename(self.folder / "away")
        for keys in (["ctrl+s", "Escape"], ["ctrl+w", "Escape"]):
            drawing.window.key(keys[0])
            wait_for(lambda: self.screen.focused().number not in (0, drawing.window.number), "a dialog")
            self.screen.focused().answer(keys[1])
            wait_for(lambda: self.screen.focused().number == drawing.window.number, "the dialog to close")
        self.assertEqual(len(self.drafts()), 1)
        (self.folder / "away").rename(self.path.parent)
        self.expect_saved(drawing, "000000", "010000", "000000", "000000")
        drawing.window.key("ctrl+w")
        self.assertEqual(self.process.wait(60), 0)

    def test_a_stroke_keeps_its_corners_while_the_editor_is_busy(self):
        drawing = self.open(self.path)
        os.kill(self.process.pid, signal.SIGSTOP)
        try:
            drawing.drag((0, 0), (4, 0), (4, 3), (1, 3))
        finally:
            os.kill(self.process.pid, signal.SIGCONT)
        self.expect_saved(drawing, "111110", "000010", "000010", "011110")

    def test_a_sketch_is_never_saved_over(self):
        sketch = self.folder / "cave.txt"
        sketch.write_text("###\n#.#\n")
        process = self.screen.spawn([TILEMAP, "edit", sketch])
        window = self.screen.wait_for_window("^cave$", process.pid)
        window.wait_until_idle()
        window.key("ctrl+a", "Delete", "ctrl+s")
        self.screen.wait_for_window("Save the map").answer("Return")
        saved = self.folder / "cave.tilemap"
        wait_for(saved.exists, "the saved map")
        self.assertEqual(self.cells(saved), [[0] * 6])
        self.assertEqual(sketch.read_text(), "###\n#.#\n")

    def test_a_pasted_sketch_is_copied_as_a_tag(self):
        drawing = self.open(self.path)
        self.screen.copy("#~#\n")
        drawing.window.key("ctrl+shift+v")
        wait_for(self.drafts, "the pasted map")
        drawing.window.key("ctrl+shift+c")
        wait_for(lambda: "builtin:dungeon" in self.screen.selection(), "the tag", self.screen.selection)
        self.assertIn(">131<", self.screen.selection())


class InChat(EditorTest):
    def test_a_map_drawn_in_hexchat_is_the_same_in_weechat(self):
        server = IrcServer(self.box)
        listener = Peer(self.box, server, "wire")
        weechat = WeeChat(self.box, server, "bob").start()
        hexchat = HexChat(self.box, server, "ann", self.screen).start()
        weechat.turn_on()
        hexchat.turn_on()

        def tag(cells):
            digits = "".join("%x" % cells.get((x, y), 0) for y in range(16) for x in range(24))
            return f"<tilemap tiles='builtin:terrain' mapSize='24,16' enc='hex_4'>{digits}</tilemap>"

        def post_and_expect(cells, n_lines):
            drawing.window.key("alt+p")
            wait_for(lambda: len(listener.heard("ann")) == n_lines, "the post", self.box.output)
            saved = self.folder / f"saved-{n_lines}.png"
            weechat.wait_for("Pond")
            Peer(self.box, server, f"after{n_lines}").say(f"posted {n_lines}")
            weechat.wait_for(f"posted {n_lines}")
            weechat.type(f"\\tilemap save {saved}")
            weechat.wait_until(saved.exists, "the picture")
            self.assertEqual(Image.open(saved).convert("RGBA").tobytes(), self.picture(tag(cells)).tobytes())

        grass = max(self.picture(tag({})).getcolors())[1]
        hexchat.type("\\tilemap new Pond")
        drawing = Drawing(self.screen.wait_for_window("^Pond$"), grass, 24, 16)
        drawing.drag((3, 3), (8, 3), (8, 6))
        cells = {(x, 3): WATER for x in range(3, 9)} | {(8, y): WATER for y in range(3, 7)}
        self.assertEqual(listener.heard("ann"), [])
        post_and_expect(cells, 1)

        drawing.choose("wall")
        drawing.drag((12, 10), (15, 10))
        post_and_expect(cells | {(x, 10): WALL for x in range(12, 16)}, 2)

    def test_a_copy_of_someone_elses_map_outlasts_their_update_and_a_kill(self):
        server, web = IrcServer(self.box), WebServer(self.box)
        make_sheet(web.folder / "sheet.png")
        ann = Peer(self.box, server, "ann")
        weechat = WeeChat(self.box, server, "bob", self.screen).start()
        weechat.turn_on()
        weechat.configure("local-hosts", web.host)
        head = f"<tilemap name='Yard' tiles='{web.url('sheet.png')}' tileSize='16,16' mapSize='3,2' enc='hex_4'>"
        ann.say(head + "000000</tilemap>")
        weechat.wait_for("Yard")

        weechat.type("\\tilemap edit")
        window = self.screen.wait_for_window("^Yard$")
        window.wait_until_idle()
        self.assertEqual(web.requests, [])
        window.key("alt+o")
        Drawing(window, tile_colour(0), 3, 2).drag((1, 1))
        ann.say(head + "777777</tilemap>", "updated")
        weechat.wait_for("updated")
        wait_for(lambda: list(weechat.home.glob(".local/state/tilemap/drafts/*.draft")), "a draft")
        for pid in weechat.viewer_pids():
            os.kill(pid, signal.SIGKILL)
        wait_for(lambda: not self.screen.windows("^Yard$") and not weechat.viewer_pids(), "the editor to go")

        weechat.type("\\tilemap edit")
        window = self.screen.wait_for_window("^Yard$")
        window.wait_until_idle()
        window.key("alt+p")
        wait_for(lambda: ann.heard("bob"), "the post")
        self.assertEqual(ann.heard("bob"), [head + "000010</tilemap>"])

    def test_trust_typed_in_chat_reaches_an_open_editor(self):
        server, web = IrcServer(self.box), WebServer(self.box)
        make_sheet(web.folder / "sheet.png")
        client = WeeChat(self.box, server, screen=self.screen).start()
        client.turn_on()
        Peer(self.box, server, "ann").say(f"<tilemap name='Far' tiles='{web.url('sheet.png')}' tileSize='16,16' "
                                          "mapSize='2,1' enc='hex_4'>11</tilemap>")
        client.type(f"\\tilemap edit {client.wait_for_label('Far')}")
        window = self.screen.wait_for_window("Far")
        client.type(f"\\tilemap trust {web.host}")
        window.wait_for_colours(tile_colour(1), tile_colour(2))
