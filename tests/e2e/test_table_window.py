"""A fight in the real window, by mouse and keys, and one that is prepared in the editor."""
import subprocess

from tests.e2e.harness import TILEMAP, Irssi, Screen, pixels, wait_for
from tests.e2e.test_table import LIME, MAGENTA, TableTest

ROOMS = """\
#############
#...........#
######+###S##
#.......#.^.#
#.......#...#
#############
"""


class WindowTest(TableTest):
    def setUp(self):
        super().setUp()
        self.screen = Screen(self.box)
        self.owner = self.join(Irssi, "gm", self.screen)
        self.sketch = self.owner.write("rooms.txt", ROOMS)

    def tearDown(self):
        self.assertNotIn("CRITICAL", self.box.output())

    def open(self, command, name):
        self.owner.type(f"\\tilemap {command}")
        self.window = self.screen.wait_for_window(name)
        self.window.focus()
        self.window.wait_until_idle()

    def do(self, text, action):
        self.expect(text, action)
        self.window.wait_until_idle()

    def press(self, text, *keys):
        self.do(text, lambda: self.window.key(*keys))


class Fight(WindowTest):
    def find_cells(self):
        """By the two tokens that stand at b2 and l2."""
        self.window.sync()
        self.window.wait_until_idle()
        picture = self.window.wait_for_colours(MAGENTA, LIME)
        (left, top, right, bottom), far = pixels.bounds(picture, MAGENTA), pixels.bounds(picture, LIME)
        pitch = (far[0] - left) / 10
        return lambda name: (int((left + right) / 2 + (ord(name[0]) - ord("b")) * pitch),
                             int((top + bottom) / 2 + (int(name[1:]) - 2) * pitch))

    def test_every_tool(self):
        self.play(self.owner, f"post {self.sketch} --fog --name Vault", "</tilemap>")
        self.owner.wait_for_label("Vault")
        self.play(self.owner, "token West b2 #ff00ff, East l2 #00ff00", "East at l2")
        self.open("view", "Vault")
        window = self.window

        window.key("a")
        at, n_lines = self.find_cells(), self.count_lines()
        for cell in "c4", "d4":
            window.click(*at(cell))
        window.key("Escape", "o")
        at = self.find_cells()
        self.do("reveal a1:m3", lambda: window.click(*at("e2")))
        self.assertEqual(self.count_lines(), n_lines + 1)
        self.do("door g3: open", lambda: window.click(*at("g3")))
        window.key("o")
        self.do("token Knight 2 at d4", lambda: window.click(*at("f5")))

        window.key("s")
        window.drag(at("b4"), at("e5"))
        window.key("e")
        self.do("token Knight 2 at f5", lambda: window.drag(at("c4"), at("e5")))
        self.assertIn("token Knight at e5", self.wire.heard("gm")[-2])
        self.press("token Knight 2 at d4", "ctrl+z")
        window.key("c")
        self.do("circle 1 at c4, orange; covers Knight, Knight 2", lambda: window.drag(at("c4"), at("c5")))
        window.point(*at("c4"))
        self.expect("mark Knight 2: dead", lambda: (window.key("k"), self.screen.key("Down", "Down", "Return")))
        self.press("area 1 off", "z")

        self.assertFalse(any("reveal k3" in line for line in self.wire.wire))
        window.click(*at("k3"), button=3)
        window.wait_until_idle()
        self.do("reveal k3", lambda: self.screen.key("Down", "Return"))
        self.do("door k3: open", lambda: window.click(*at("k3")))

        window.key("shift+n")
        form = self.screen.wait_for_window("order of turns")
        form.wait_until_idle()
        self.expect("turn order: East 12", lambda: form.answer("1", "2", "Return"))
        self.press("round 2", "n")

        self.play(self.owner, "give West ann", "West")
        self.play(self.owner, f"post {self.sketch} --fog --name Below", "</tilemap>")
        self.owner.wait_for_label("Below")
        self.open("view Below", "Below")
        self.window.key("shift+Right", "shift+Left", "k")
        self.expect("token West off (move 2 @", lambda: self.screen.key("Up", "Return"))

    def test_a_new_tokens_number_tells_nothing_of_hidden_ones(self):
        self.play(self.owner, f"post {self.sketch} --name Vault", "</tilemap>")
        self.owner.wait_for_label("Vault")
        self.owner.type("\\tilemap token Knight c4 --hidden")
        self.play(self.owner, "token West b2 #ff00ff, East l2 #00ff00", "East at l2")
        self.open("view", "Vault")
        self.window.key("a")
        at = self.find_cells()
        self.do("token Knight at e2", lambda: self.window.click(*at("e2")))
        self.assertFalse([line for line in self.wire.wire if "Knight 2" in line or " c4" in line])
        self.play(self.owner, "token Knight 2 --shown", "token Knight 2 at c4")


class Preparing(WindowTest):
    def edit(self, path):
        self.screen.spawn([TILEMAP, "edit", path])
        window = self.screen.wait_for_window("Vault")
        window.focus()
        window.wait_until_idle()
        return window

    def test_a_saved_game_opens_again_and_starts_hidden(self):
        path = self.box.folder / "vault.tilemap"
        path.write_bytes(subprocess.run([TILEMAP, "tag", self.sketch, "--name", "Vault"], env=self.box.environment(),
                                        check=True, capture_output=True).stdout)
        for move in "shift+Left", "shift+Down":
            before, window = path.read_text(), self.edit(path)
            window.key("F7", "a")
            window.wait_until_idle()
            window.key("shift+Right", move, "Return", "ctrl+s")
            wait_for(lambda: path.read_text() != before, "the file to be saved")
            window.key("ctrl+shift+c")
            self.assertNotIn("prepared", wait_for(self.screen.selection, "the tag to be copied"))
            window.close()
            window.wait_until_gone()

        self.play(self.owner, f"post {path} --fog", "</tilemap>")
        self.owner.wait_for_label("Vault")
        self.assertNotRegex("".join(self.wire.heard("gm")), "prepared|tokens|details")
        self.play(self.owner, "reveal all", "token Knight 2 at")
