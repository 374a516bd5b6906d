"""Pictures of millions of pixels, which are decoded no finer than they are drawn."""
import base64
import json
import random
import subprocess

import numpy
from PIL import Image

from tests.cli.support import MEBI, TILEMAP, ProgramTest


def blotches(mode, size):
    return Image.frombytes(mode, (24, 16), random.Random(1).randbytes(24 * 16 * len(mode))).resize(size, Image.BILINEAR)


def universal_vtt(image, columns, rows, cell_px):
    return json.dumps({"format": 0.3, "image": base64.b64encode(image).decode(), "resolution": {
        "map_origin": {"x": 0, "y": 0}, "map_size": {"x": columns, "y": rows}, "pixels_per_grid": cell_px}})


class BigPictures(ProgramTest):
    def assert_close(self, found, expected, tolerance):
        self.assertEqual(found.size, expected.size)
        found, expected = (numpy.frombuffer(each.convert("RGBA").convert("RGBa").tobytes(), "u1").astype(int)
                           for each in (found, expected))
        self.assertLessEqual(abs(found - expected).max(), tolerance)

    def peak_mib(self, *args):
        """Of the program or its decoder, whichever has more."""
        subprocess.run(["time", "-f", "%M", "-o", "peak", TILEMAP, *args], cwd=self.folder, env=self.env, check=True)
        return int((self.folder / "peak").read_text()) / 1024

    def test_every_format_is_the_same_whole_cropped_and_reduced(self):
        size = (1803, 1201)
        for name, mode, options in [("map.jpg", "RGB", {"quality": 95}), ("map.png", "RGBA", {"compress_level": 1}),
                                    ("map.webp", "RGBA", {"quality": 95, "method": 0}), ("map.bmp", "RGB", {})]:
            with self.subTest(name):
                blotches(mode, size).save(self.folder / name, **options)
                with Image.open(self.folder / name) as whole:
                    self.assert_close(self.render(name, "--grid", 100, "--crop", "15,9,3,3"),
                                      whole.crop((1500, 900, 1800, 1200)), int(mode == "RGBA"))
                    for scale in (0.3, 0.1):
                        small = self.render(name, "--scale", scale)
                        self.assert_close(small, whole.resize(small.size, Image.HAMMING), 6)

    def test_an_image_layer_keeps_its_place_and_opacity_and_tiles_can_share_its_image(self):
        Image.new("RGB", (2000, 1100), (200, 100, 0)).save(self.folder / "back.png")
        level = {"width": 4, "height": 4, "tilewidth": 16, "tileheight": 16, "tilesets": [], "layers": [
            {"type": "imagelayer", "image": "back.png", "opacity": 0.5, "offsetx": 32, "offsety": 32}]}
        alone = self.render(self.write("level.json", json.dumps(level)))
        self.assertEqual(alone.getpixel((31, 40))[3], 0)
        self.assert_close(alone.crop((32, 32, 64, 64)), Image.new("RGBA", (32, 32), (200, 100, 0, 128)), 1)
        level["tilesets"].append({"firstgid": 1, "tilewidth": 16, "tileheight": 16, "image": "back.png"})
        level["layers"].append({"type": "tilelayer", "width": 4, "height": 4, "data": [1] + [0] * 15})
        shared = self.render(self.write("level.json", json.dumps(level)))
        self.assertEqual(shared.getpixel((0, 0)), (200, 100, 0, 255))
        self.assert_close(shared.crop((16, 16, 64, 64)), alone.crop((16, 16, 64, 64)), 0)

    def test_a_battle_map_opens_as_a_file_and_inside_a_universal_vtt(self):
        Image.new("L", (10240, 7680), 77).save(self.folder / "map.jpg")
        self.assertLess(self.peak_mib("render", "map.jpg", "--scale", "0.1", "-o", "out.png"), 48)
        padded = (self.folder / "map.jpg").read_bytes().ljust(40 * MEBI, b"\0")
        self.write("map.dd2vtt", universal_vtt(padded, 40, 30, 256))
        self.assertLess(self.peak_mib("render", "map.dd2vtt", "--crop", "39,29,1,1", "-o", "out.png"), 512)
        with Image.open(self.folder / "out.png") as corner:
            self.assertEqual(corner.convert("RGB").getcolors(), [(256 * 256, (77, 77, 77))])

    def test_the_limits_on_their_files(self):
        Image.new("L", (64, 64)).save(self.folder / "map.png")
        image = (self.folder / "map.png").read_bytes()
        self.write("map.dd2vtt", universal_vtt(image, 1, 1, 64).ljust(33 * MEBI))
        self.assertIn("apart from its picture", self.tilemap("info", "map.dd2vtt", status=1).stderr)
        with (self.folder / "map.png").open("ab") as file:
            file.truncate(128 * MEBI)
            self.tilemap("info", "map.png")
            file.truncate(128 * MEBI + 1)
            self.assertIn("128 MiB for a picture", self.tilemap("info", "map.png", status=1).stderr)

    def test_damage_late_in_the_file_is_an_error(self):
        blotches("RGB", (2000, 1100)).save(self.folder / "map.png", compress_level=1)
        data = bytearray((self.folder / "map.png").read_bytes())
        data[-2000] ^= 1
        self.write("map.png", data)
        self.assertIn("damaged", self.tilemap("render", "map.png", "--scale", 0.2, "-o", "out.png", status=1).stderr)
