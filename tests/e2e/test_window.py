"""The map window under Xvfb, opened with `tilemap view`. Tiles are flat colours, so the screen says what is where."""
import io
import json
import os
import random
import re
import socket
import subprocess
import time
import unittest
from pathlib import Path

from PIL import Image

from tests.cli.support import make_sheet, tile_colour
from tests.e2e.harness import TILEMAP, HexChat, IrcServer, Peer, Sandbox, Screen, WebServer, pixels, wait_for

# 8 by 4 cells. Tile 1 is only in b2, and tile 2 only in g3.
YARD = "00000000" "01000000" "00000020" "00000000"
FIGURE_COAT = (225, 51, 61)
AREA_OUTLINE = (255, 194, 40)
PROGRESS = (0x35, 0x84, 0xe4)  # in GTK's default theme


def tag(cells=YARD, tiles="sheet.png", name="Yard", size="8,4"):
    return f"<tilemap name='{name}' tiles='{tiles}' tileSize='16,16' mapSize='{size}' enc='hex_4'>{cells}</tilemap>"


def tiled(layers, tileset=None, **fields):
    """A Tiled map of 4 by 2 cells, from the ids of each named layer."""
    return json.dumps({
        "type": "map", "orientation": "orthogonal", "width": 4, "height": 2, "tilewidth": 16, "tileheight": 16,
        "tilesets": [{"firstgid": 1, **(tileset or flat_tileset())}],
        "layers": [{"type": "tilelayer", "name": name, "width": 4, "height": 2, "data": data}
                   for name, data in layers.items()], **fields})


def flat_tileset(image="sheet.png", **fields):
    return {"name": "flat", "image": image, "tilewidth": 16, "tileheight": 16, "imagewidth": 64, "imageheight": 64,
            **fields}


def middle(box):
    return (box[0] + box[2]) // 2, (box[1] + box[3]) // 2


def width(box):
    return box[2] - box[0]


class WindowTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.screen = Screen(cls.enterClassContext(Sandbox()))

    def setUp(self):
        self.box = self.enterContext(Sandbox())
        self.folder = self.box.folder
        make_sheet(self.folder / "sheet.png")
        self.screen.xdotool("mousemove", 0, 0)

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def view(self, text, *options, **env):
        path = text if isinstance(text, Path) else self.write("map", text)
        env = {**self.box.environment(), **self.screen.env, "G_DEBUG": "fatal-warnings", **env}
        self.process = self.box.spawn([TILEMAP, "view", path, *options], env)
        self.window = self.screen.wait_for_window(".", self.process.pid)
        self.window.focus()
        return self.window

    def wait(self, condition, what):
        return wait_for(condition, what, self.box.output)

    def find(self, number, condition=lambda box: True):
        """Where the tile is on the screen, once it is there and the condition holds."""
        def look():
            box = pixels.bounds(self.window.screenshot(), tile_colour(number))
            return box if box and condition(box) else None
        return self.wait(look, f"tile {number}")

    def wait_until_gone(self, colour):
        self.wait(lambda: not pixels.count(self.window.screenshot(), colour), f"{colour} to go")

    def wait_for_change(self, act):
        """Does something and waits until the window looks different."""
        before = self.window.screenshot()
        act()
        self.wait(lambda: self.window.screenshot() != before, "the window to change")

    def assert_details(self, pattern):
        self.window.wait_until_idle()
        self.window.key("ctrl+shift+c")
        self.window.sync()
        self.assertRegex(self.screen.selection(), "(?s)" + pattern)

    def choose_file(self, title, path):
        dialog = self.screen.wait_for_window(title, self.process.pid)
        self.screen.copy(str(path))
        dialog.focus()
        dialog.wait_until_idle()
        empty = dialog.screenshot()
        dialog.key("ctrl+v")
        self.wait(lambda: dialog.screenshot() != empty, "the pasted path")
        dialog.answer("Return")

    def close(self):
        self.window.key("ctrl+w")
        self.assertEqual(self.process.wait(60), 0, self.box.output())


class Viewing(WindowTest):
    def test_opens_fitted_and_crisp_under_its_name(self):
        window = self.view(tag(name="Yard &lt;b&gt;%s&#x202e;"))
        self.assertEqual(window.title(), "Yard <b>%s")
        cell, whole = self.find(1), self.find(0)
        self.assertEqual(width(cell) % 16, 0)
        self.assertEqual((width(whole), whole[3] - whole[1]), (8 * width(cell), 4 * width(cell)))
        self.assertEqual(pixels.colours(window.screenshot().crop(whole)), {tile_colour(n)[:3] for n in range(3)})
        size = window.size()
        self.close()
        self.assertEqual(self.view(tag(name="W" * 200)).size(), size)

    def test_keys_wheel_and_dragging_move_the_view(self):
        window = self.view(tag())
        fitted = self.find(1)
        window.key("1")
        own = self.find(1, lambda box: width(box) == 16)
        window.key("Left")
        self.find(1, lambda box: box[0] > own[0])
        window.key("plus", "plus")
        start = self.find(1, lambda box: width(box) == 48)

        x, y = start[2] + 70, start[3] + 20
        window.drag((x, y), (x - 20, y + 10), (x - 40, y + 30))
        self.find(1, lambda box: box[:2] == (start[0] - 40, start[1] + 30))
        window.click(x - 40, y + 30, button=4)
        zoomed = self.find(1, lambda box: width(box) == 64)
        self.assertAlmostEqual(x - 40 - zoomed[2], 70 * 4 / 3, delta=1.5)
        self.screen.xdotool("mousemove", 0, 0)
        window.key("0")
        self.find(1, lambda box: box == fitted)
        window.key("g")
        self.find(1, lambda box: width(box) == width(fitted) - 2)

    def test_a_hidpi_screen_gets_device_pixels(self):
        checks = Image.new("RGB", (16, 16), tile_colour(1))
        for x in range(0, 16, 2):
            checks.paste(tile_colour(2), (x, 0, x + 1, 16))
        checks.save(self.folder / "sheet.png")
        window = self.view(tag("0", size="1,1"), GDK_SCALE="2", GTK_THEME="Adwaita:dark")
        window.key("1")
        self.find(2, lambda box: width(box) == 30)
        window.key("minus")
        self.find(2, lambda box: width(box) == 15)
        self.assertEqual(pixels.count(window.screenshot(), tile_colour(2)), 128)

    def test_the_picture_is_saved_and_copied(self):
        window = self.view(tag(name="../Yard"))
        self.find(1)
        subprocess.run([TILEMAP, "render", "map", "-o", "expected.png"], cwd=self.folder, env=self.box.environment(),
                       check=True)
        expected = Image.open(io.BytesIO((self.folder / "expected.png").read_bytes())).convert("RGBA")
        window.key("ctrl+c")
        paste = ["xclip", "-o", "-selection", "clipboard", "-t", "image/png"]
        copied = self.wait(lambda: subprocess.run(paste, env=self.screen.env | self.box.environment(),
                                                  capture_output=True).stdout, "the clipboard")
        self.assertEqual(Image.open(io.BytesIO(copied)).convert("RGBA").tobytes(), expected.tobytes())

        window.key("ctrl+s")
        self.screen.wait_for_window("Save as PNG", self.process.pid).answer("Return")
        self.wait((self.folder / "Yard.png").exists, "the file")
        with Image.open(self.folder / "Yard.png") as saved:
            self.assertEqual(saved.convert("RGBA").tobytes(), expected.tobytes())

    def test_a_cancelled_save_leaves_no_file(self):
        make_sheet(self.folder / "sheet.png", tile_px=125)
        cells = "".join(random.Random(1).choices("0123456789abcdef", k=256 * 256))
        window = self.view(tag(cells, size="256,256").replace("16,16", "125,125"))
        before = set(self.folder.glob("*.*"))
        window.key("ctrl+s")
        self.screen.wait_for_window("Save as PNG", self.process.pid).answer("Return")

        def is_saving():
            return "export" in self.screen.run("sh", "-c", f"cat /proc/{self.process.pid}/task/*/comm")
        self.wait(is_saving, "the export to start")
        window.wait_for_colours(PROGRESS, min_pixels=1)
        window.key("alt+c")
        self.wait(lambda: not is_saving(), "the export to stop")
        self.assertEqual({path for path in self.folder.glob("*.*") if path.is_file()} - before, set())
        self.close()

    def test_a_copy_opens_in_the_editor_which_outlives_the_window(self):
        window = self.view(tag())
        window.key("ctrl+e")
        self.window = self.wait(lambda: [other for other in self.screen.windows("Yard", self.process.pid)
                                         if other.number != window.number], "the editor")[0]
        window.key("ctrl+w")
        self.wait(lambda: len(self.screen.windows("Yard", self.process.pid)) == 1, "the window to close")
        self.find(1)
        self.close()

    def test_the_menu_and_the_help_open_by_keyboard(self):
        window = self.view(tag())
        self.find(1)
        self.wait_for_change(lambda: window.key("F10"))
        self.screen.key("k")
        self.screen.wait_for_window("Keyboard shortcuts", self.process.pid).key("Escape")
        self.close()

    def test_animation_plays_and_rests_while_paused_or_hidden(self):
        frames = [{"tileid": number, "duration": 150} for number in (4, 5)]
        window = self.view(tiled({"ground": [2] * 8}, flat_tileset(tiles=[{"id": 1, "animation": frames}])))

        def is_resting():
            status = Path(f"/proc/{self.process.pid}/status")
            before = re.search("voluntary.*", status.read_text())[0]
            time.sleep(0.5)
            return re.search("voluntary.*", status.read_text())[0] == before
        self.find(4)
        self.find(5)
        window.key("p")
        self.wait(is_resting, "the pause")
        window.key("p")
        self.find(4)
        self.find(5)
        window.minimize()
        self.wait(is_resting, "the hidden window to rest")
        window.focus()
        self.find(4)
        self.find(5)


class Inspecting(WindowTest):
    def test_the_pointer_and_the_keyboard_pick_cells(self):
        window = self.view(tag())
        window.key("i")
        self.assert_details("Map\n  name: Yard")
        window.key("i")
        window.wait_until_idle()
        window.point(*middle(self.find(2)))
        self.assert_details("^Cell g3.*tile 2")
        window.key("shift+Left", "shift+Left", "shift+Up")
        self.assert_details("Cell f2.*tile 0")

    def test_the_pointer_picks_cells_of_an_isometric_map(self):
        window = self.view(tiled({"ground": [1, 1, 1, 1, 1, 1, 1, 4]}, orientation="isometric"))
        window.key("g")
        window.point(*middle(self.find(3)))
        self.assert_details("Cell d2.*tile 3")

    def test_find_goes_through_the_matches(self):
        tiles = [{"id": 1, "properties": [{"name": "loot", "type": "string", "value": "gold"}]}]
        window = self.view(tiled({"ground": [1, 2, 1, 1, 1, 1, 1, 2]}, flat_tileset(tiles=tiles)))
        self.find(1)
        window.key("ctrl+f")
        self.screen.type("GOLD")
        window.key("Escape")
        self.assert_details("Cell b1.*loot: gold")
        window.key("F3", "Escape")
        self.assert_details("Cell d2")
        window.key("shift+F3", "Escape")
        self.assert_details("Cell b1")

    def test_a_lock_outlines_its_area_and_keeps_its_owner_private(self):
        def record(item, flags=0, rest=b""):
            return b"".join(value.to_bytes(2, "little") for value in (item, 0, 1 if flags == 2 else 0, flags)) + rest
        lock = record(202, 1, bytes([3, 0]) + (4711).to_bytes(4, "little") + bytes(12))
        (self.folder / "world").write_bytes(record(2) + lock + record(2, 2, bytes([1, 0])))
        window = self.view(self.folder / "world", "--bare-width", 3)
        window.key("ctrl+f")
        self.screen.type("202")
        window.key("Escape")
        window.wait_for_colours(AREA_OUTLINE)
        self.assert_details("Cell b1.*lock")
        self.assertNotIn("4711", self.screen.selection())
        self.wait_for_change(lambda: window.key("F10"))
        self.screen.key("u")
        self.assert_details("4711")

    def test_the_figure_walks_until_something_blocks_it(self):
        self.write("defs.json", json.dumps({"1": {"density": True}}))
        window = self.view(tag().replace(" tileSize", " defs='defs.json' tileSize"))
        rock = self.find(1)
        side = width(rock)

        def assert_at(column, row):
            def is_there():
                box = pixels.bounds(window.screenshot(), FIGURE_COAT)
                return box and [(a - b) // side + 1 for a, b in zip(middle(box), rock)] == [column, row]
            self.wait(is_there, f"the figure in {column},{row}")
        window.key("ctrl+f")
        self.screen.type("d2")
        window.key("Escape", "w")
        assert_at(3, 1)
        window.key("Left", "Left", "Left", "Up")
        assert_at(2, 0)
        window.key("KP_3", "KP_Next", "End")
        assert_at(3, 3)
        window.key("b")
        self.wait_until_gone(tile_colour(1))
        window.key("Escape")
        self.wait_until_gone(FIGURE_COAT)


class Reloading(WindowTest):
    def test_a_saved_map_keeps_the_view_and_the_hidden_layers(self):
        window = self.view(tiled({"ground": [1, 2, 1, 1] + [1] * 4, "roof": [4] * 8}))
        self.find(3)
        window.key("l", "Home", "space", "Escape", "1", "Left")
        fitted_at = self.find(1, lambda box: width(box) == 16)
        window.key("Up")
        place = self.find(1, lambda box: box[1] > fitted_at[1])
        os.rename(self.write("new", tiled({"ground": [1, 3, 1, 1] + [1] * 4, "roof": [4] * 8})), self.folder / "map")
        self.assertEqual(self.find(2), place)

    def test_a_half_written_file_keeps_the_last_good_picture(self):
        self.write("flat.tsj", json.dumps(flat_tileset()))
        window = self.view(tiled({"ground": [2] * 8}, {"source": "flat.tsj"}))
        for name in ("map", "flat.tsj", "sheet.png"):
            with self.subTest(name):
                path, place = self.folder / name, self.find(1)
                whole = path.read_bytes()
                path.write_bytes(whole[:len(whole) // 2])
                self.find(1, lambda box: box[1] > place[1] and width(box) == width(place))
                path.write_bytes(whole)
                self.find(1, lambda box: box == place)
        Image.new("RGB", (64, 64), tile_colour(9)).save(self.folder / "sheet.png")
        window.wait_for_colours(tile_colour(9))


class Downloading(WindowTest):
    def setUp(self):
        super().setUp()
        self.web = WebServer(self.box)
        self.map = tag(tiles=self.web.url("sheet.png"))
        self.settings = self.write(".config/tilemap/settings.ini",
                                   f"[format]\nversion=1\n[settings]\nlocal-hosts={self.web.host}\n")

    def test_nothing_is_asked_for_until_a_button_says_so(self):
        make_sheet(self.web.folder / "sheet.png")
        window = self.view(self.map)
        window.wait_until_idle()
        window.key("Return", "space", "o", "a")
        self.assert_details("Map")

        def look_at_question():
            return window.screenshot().crop((0, 0, 200, 100))
        question = look_at_question()
        window.key("alt+n")
        self.wait(lambda: look_at_question() != question, "the question to go")
        self.assertEqual(self.web.requests, [])
        window.key("alt+d")
        self.wait(lambda: look_at_question() == question, "the question to come back")
        window.key("alt+o")
        self.find(1)
        self.assertEqual(self.web.requests, ["/sheet.png"])
        self.assertNotIn("trusted", self.settings.read_text())

    def test_always_is_remembered_and_a_failure_can_be_retried(self):
        window = self.view(self.map)
        window.wait_until_idle()
        window.key("alt+a")
        self.wait(lambda: self.web.requests and "trusted" in self.settings.read_text(), "the consent")
        window.wait_until_idle()
        window.key("alt+r")
        self.wait(lambda: len(self.web.requests) == 2, "a retry")
        window.wait_until_idle()
        make_sheet(self.web.folder / "sheet.png")
        window.key("alt+r")
        self.find(1)

    def test_no_button_opens_a_local_address_but_a_file_can_stand_in(self):
        self.settings.unlink()
        window = self.view(self.map)
        window.wait_until_idle()
        window.key("alt+o", "alt+a", "alt+r", "alt+f")
        self.choose_file("Choose a tile sheet", self.folder / "sheet.png")
        self.find(1)
        self.assertEqual(self.web.requests, [])

    def test_a_stalled_download_can_be_cancelled(self):
        server = self.enterContext(socket.create_server(("127.0.0.1", 0)))
        server.settimeout(60)
        host = "127.0.0.1:%d" % server.getsockname()[1]
        window = self.view(tag(tiles=f"http://{host}/sheet.png"), "--allow-host", host)
        connection = self.enterContext(server.accept()[0])
        connection.recv(4096)
        connection.sendall(b"HTTP/1.1 200 OK\r\nContent-Length: 100000\r\n\r\n" + bytes(30000))
        connection.setblocking(False)
        window.wait_for_colours(PROGRESS)
        window.key("alt+c")

        def is_dropped():
            try:
                return connection.recv(1) == b""
            except BlockingIOError:
                return False
            except ConnectionResetError:
                return True
        wait_for(is_dropped, "the download to stop", self.box.output, timeout_s=40)


class FromChat(WindowTest):
    def test_a_window_fills_in_and_follows_without_taking_focus(self):
        web, server = WebServer(self.box), IrcServer(self.box)
        make_sheet(web.folder / "sheet.png")
        client = HexChat(self.box, server, screen=self.screen).start()
        client.turn_on()
        ann = Peer(self.box, server, "ann")
        ann.say(tag(tiles=web.url("sheet.png")))
        client.wait_for("Yard")
        client.type("\\tilemap view")
        self.window = self.screen.wait_for_window("^Yard$")
        self.window.place(650, 0, 620, 500)
        client.type(f"\\tilemap trust {web.host}")
        self.find(1)
        self.window.key("1", "plus")
        place = self.find(1, lambda box: width(box) == 32)

        client.window.focus()
        ann.say(tag(YARD.replace("1", "7"), tiles=web.url("sheet.png")))
        self.assertEqual(self.find(7), place)
        self.assertEqual(self.screen.focused().number, client.window.number)
        self.assertEqual(web.requests, ["/sheet.png"])

        self.window.key("ctrl+e")
        self.wait(lambda: len(self.screen.windows("Yard")) == 2, "the editor")
