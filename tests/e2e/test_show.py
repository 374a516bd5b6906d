"""`tilemap show` and `watch` inside tmux and screen."""
import subprocess
import unittest

from PIL import Image

from tests.e2e.harness import TILEMAP, Sandbox, wait_for
from tests.e2e.harness.kitty import PLACEHOLDER, PretendKitty
from tests.e2e.harness.pixels import find
from tests.e2e.harness.sandbox import SOURCE

MAP = SOURCE / "data/examples/the-sunken-crypt.tilemap"


class Multiplexed(unittest.TestCase):
    def setUp(self):
        self.box = self.enterContext(Sandbox())
        # What a multiplexer that was started from kitty hands down.
        self.env = {**self.box.environment(), "KITTY_WINDOW_ID": "1", "KITTY_PID": "1", "PS1": "ready>"}

    def start_tmux(self, passthrough, name="kitty(0.41.1)"):
        self.terminal = PretendKitty(self.box, ["sh"], self.env, name=name, passthrough=passthrough)
        self.title = self.terminal.inner.tmux("display", "-p", "#{pane_title}")

    def run_command(self, words):
        wait_for(lambda: self.terminal.text().strip(), "the prompt")
        self.terminal.type(f"clear; {TILEMAP} {words} {MAP}; echo status $?\r")
        text = wait_for(lambda: "status 0" in (text := self.terminal.text()) and text, "the end", self.terminal.text)
        self.assertRegex(text, r"status 0\n\S+ *\n", "a reply was typed at the prompt")
        return text

    def test_pictures_pass_through_tmux(self):
        self.start_tmux("on")
        subprocess.run([TILEMAP, "render", MAP, "--scale", "2", "-o", self.box.folder / "map.png"], check=True)
        for words in ("show", "watch", "show --format kitty"):
            self.terminal.type("clear\r")
            wait_for(lambda: "status" not in self.terminal.text(), "a clear screen")
            self.run_command(words)
            with Image.open(self.box.folder / "map.png") as expected:
                self.assertTrue(find(self.terminal.screenshot(), expected), words)
        self.assertEqual(self.terminal.inner.tmux("display", "-p", "#{pane_title}"), self.title)

    def check_text(self, words):
        text = self.run_command(words)
        self.assertRegex(text, "[▀▄]")
        self.assertNotIn(PLACEHOLDER, text)
        self.assertEqual(self.terminal.commands(), [])
        return text

    def test_text_where_tmux_lets_nothing_through(self):
        self.start_tmux("off")
        self.assertIn("allow-passthrough", self.check_text("show --format kitty").replace("\n", ""))
        self.assertEqual(self.terminal.inner.tmux("display", "-p", "#{pane_title}"), self.title)

    def test_text_where_tmux_runs_in_another_terminal(self):
        self.start_tmux("on", name="kitty(0.26.5)")
        self.check_text("show")

    def test_text_in_screen(self):
        env = {**self.env, "STY": "1.pts-0.host", "TERM": "screen.xterm-kitty"}
        text = subprocess.run([TILEMAP, "show", MAP], env=env, capture_output=True, text=True, check=True).stdout
        self.assertRegex(text, "[▀▄]")
        self.assertNotIn("\033_G", text)
