"""A battle map of 10240x7680 px, linked in a real client."""
import re
from pathlib import Path

from PIL import Image

from tests.e2e.harness import Irssi, pixels
from tests.e2e.scenario import ClientTest

BLACK, WHITE = (0, 0, 0), (255, 255, 255)
SIZE = (10240, 7680)


class InChat(ClientTest):
    CLIENT = Irssi

    def peak_mib(self):
        (viewer,) = self.client.viewer_pids()
        return int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{viewer}/status").read_text())[1]) / 1024

    def test_the_preview_is_decoded_small_and_the_window_gets_every_pixel(self):
        """The right half has stripes one pixel wide, which are grey at any lesser fineness."""
        row = bytes(SIZE[0] // 2) + b"\0\xff" * (SIZE[0] // 4)
        self.serve_sheet(trusted=True)
        Image.frombytes("L", SIZE, row * SIZE[1]).save(self.web.folder / "keep.jpg", quality=100)
        self.ann.say(f"<tilemap name='Keep' src='{self.web.url('keep.jpg')}'/>")
        self.client.wait_until(lambda: any(120 < red == blue < 136 for red, _, blue in self.client.preview_colours()),
                               "the preview")
        self.assertLess(self.peak_mib(), 100)

        self.client.click_label("Keep")
        window = self.wait_for_map_window("Keep")
        window.wait_for_colours(BLACK, min_pixels=10000)
        window.key("1")
        self.client.wait_until(lambda: pixels.count(window.screenshot().crop((400, 200, 600, 400)), WHITE) == 20000,
                               "the stripes")
        self.assertLess(self.peak_mib(), 512)
