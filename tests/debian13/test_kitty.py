"""WeeChat, Irssi and `tilemap show` in kitty, whose screenshots must hold the pixels of `tilemap render`."""
import functools
import io
import subprocess
import unittest

from PIL import Image

from tests.e2e import scenario, terminal_pictures
from tests.e2e.harness import TILEMAP, Irssi, Sandbox, Screen, WeeChat, pixels, wait_for
from tests.e2e.harness.real_kitty import RealKitty
from tests.e2e.harness.sandbox import SOURCE


class Real:
    HAS_SCREEN = True

    @classmethod
    def prepare(cls, client):
        super().prepare(client)
        client.make_terminal = functools.partial(RealKitty, screen=cls.screen, **cls.OPTIONS)
        client.size = (120, 44)


class WeeChatDirect(Real, terminal_pictures.Direct, scenario.ClientTest):
    CLIENT = WeeChat


class WeeChatInTmux(Real, terminal_pictures.InTmux, scenario.ClientTest):
    CLIENT = WeeChat
    OPTIONS = {"passthrough": "all"}


class IrssiDirect(Real, terminal_pictures.Direct, scenario.ClientTest):
    CLIENT = Irssi


class IrssiInTmux(Real, terminal_pictures.InTmux, scenario.ClientTest):
    CLIENT = Irssi


class Show(unittest.TestCase):
    def test_directly_and_in_tmux(self):
        box = self.enterContext(Sandbox())
        screen = Screen(box)
        source = SOURCE / "data/examples/the-sunken-crypt.tilemap"
        png = subprocess.run([TILEMAP, "render", source, "--scale", "2", "-o", "-"], capture_output=True, check=True)
        for passthrough in ("", "all"):
            kitty = RealKitty(box, ["sh"], {**box.environment(), **screen.env}, (120, 44), screen, passthrough)
            kitty.type(f"{TILEMAP} show {source}\r")
            wait_for(lambda: pixels.find(kitty.screenshot(), Image.open(io.BytesIO(png.stdout))), "the map", kitty.text)
            kitty.window.close()
            kitty.window.wait_until_gone()

    def test_screen_gets_text_and_keeps_its_title(self):
        box = self.enterContext(Sandbox())
        screen = Screen(box)
        env = {**box.environment(), **screen.env, "SCREENDIR": str(box.new_folder("screen")), "SHELL": "sh"}
        kitty = RealKitty(box, ["screen", "-q", "-U", "-c", "/dev/null", "sh"], env, (120, 44), screen)
        source = SOURCE / "data/examples/the-sunken-crypt.tilemap"
        kitty.type(f"{TILEMAP} show {source} --format kitty; echo status $?\r")
        wait_for(lambda: "status 0" in kitty.text(), "the map", kitty.text)
        self.assertRegex(kitty.text(), "[▀▄]")
        self.assertNotIn("a=T", kitty.window.title())
        kitty.type("exit\r")
        kitty.window.wait_until_gone()
