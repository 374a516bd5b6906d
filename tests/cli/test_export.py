"""The files that `tilemap render` writes, read back by an independent decoder, and the text that `show` writes."""
import base64
import json
import os
import re
import resource
import stat
import subprocess

import numpy as np
from PIL import Image, ImageSequence

from tests.cli.support import TILEMAP, ProgramTest, make_sheet, tile_colour


def premultiply(picture):
    pixels = np.asarray(picture.convert("RGBA")).astype(int)
    pixels[..., :3] = (pixels[..., :3] * pixels[..., 3:] + 127) // 255
    return pixels


class MapTest(ProgramTest):
    def write_map(self, cells, tile_px=16, layers=(), **tileset):
        """A Tiled map of sheet.png, whose tile N is the cell value N."""
        cells = np.asarray(cells)
        size = {"width": cells.shape[1], "height": cells.shape[0]}
        tile = {"tilewidth": tile_px, "tileheight": tile_px}
        return self.write("map.tmj", json.dumps({
            "orientation": "orthogonal", **size, **tile,
            "tilesets": [{"firstgid": 1, "name": "art", "image": "sheet.png", **tile, **tileset}],
            "layers": [{"type": "tilelayer", "name": "ground", "data": (cells + 1).ravel().tolist(), **size},
                       *layers]}))

    def write_flat_map(self, cells=((0, 1), (2, 3)), **options):
        make_sheet(self.folder / "sheet.png")
        return self.write_map(cells, **options)


class PngTest(MapTest):
    def check(self, sheet, shape, mode):
        """The sheet is one row of 16 px tiles."""
        Image.fromarray(sheet.astype(np.uint8)).save(self.folder / "sheet.png")
        cells = np.random.default_rng(5).integers(0, sheet.shape[1] // 16, shape)
        self.tilemap("render", self.write_map(cells), "-o", "out.png")
        expected = np.vstack([np.hstack([sheet[:, 16 * n:16 * n + 16] for n in row]) for row in cells])
        with Image.open(self.folder / "out.png") as picture:
            picture.verify()
        with Image.open(self.folder / "out.png") as picture:
            self.assertEqual(picture.mode, mode)
            self.assertTrue((premultiply(picture) == premultiply(Image.fromarray(expected.astype(np.uint8)))).all())

    def test_every_kind_in_one_band_and_in_many(self):
        random = np.random.default_rng(4)
        noise = random.integers(0, 256, (16, 256, 4))
        ramps = (noise[:1] + 3 * np.arange(16)[:, None, None]) % 256  # which are stored as differences of rows
        few = random.integers(0, 256, (200, 4))[random.integers(0, 200, (16, 256))]
        for name, sheet in {"noise": noise, "ramps": ramps, "few": few}.items():
            for opaque in (False, True):
                for shape in ((3, 2), (50, 61)):
                    with self.subTest(name, opaque=opaque, shape=shape):
                        self.check(sheet | [0, 0, 0, 255 * opaque], shape,
                                   "P" if name == "few" else "RGB" if opaque else "RGBA")

    def test_the_257th_colour_ends_the_palette(self):
        for n_colours, mode in ((1, "P"), (256, "P"), (257, "RGB")):
            numbers = np.arange(512).reshape(16, 32) % n_colours
            self.check(np.dstack([numbers % 256, numbers // 256, 0 * numbers, 0 * numbers + 255]), (4, 4), mode)

    def test_wider_than_cairo_allows(self):
        self.check(np.random.default_rng(3).integers(0, 256, (16, 64, 4)) | [0, 0, 0, 255], (1, 2200), "RGB")

    def test_shrinking_averages_and_stays_opaque(self):
        sheet = np.full((16, 16, 4), 255, np.uint8)
        sheet[::2, :, :3] = 0
        Image.fromarray(sheet).save(self.folder / "sheet.png")
        source = self.write_map(np.zeros((33, 33), int))
        for scale in (0.5, 0.1, 0.03):
            pixels = np.asarray(self.render(source, "--scale", scale)).astype(int)
            self.assertLessEqual(np.abs(pixels - [128, 128, 128, 255]).max(), 1)
            self.assertEqual(pixels[..., 3].min(), 255)

    def test_under_a_cap_on_address_space(self):
        source = self.write_flat_map(np.arange(256 * 256).reshape(256, 256) % 16)
        self.tilemap("render", source, "-o", "out.png", "--scale", 2,
                     preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30)))
        self.assertEqual((self.folder / "out.png").read_bytes()[-8:-4], b"IEND")

    def test_refusals_name_the_cause(self):
        source = self.write_flat_map(np.zeros((4, 70), int))
        for name, options, words in [("out.png", ["--scale", 200], "1024M.*--scale or --crop"),
                                     ("out.png", ["--scale", "0.0001"], "scale"),
                                     ("out.png", ["--crop", "69,0,2,1"], "outside the map.*70x4"),
                                     ("out.webp", ["--scale", 15], "WebP is 16383"),
                                     ("none/out.png", [], "none/out.png: No such file")]:
            self.assertRegex(self.tilemap("render", source, "-o", name, *options, status=1).stderr, words)
            self.assertFalse((self.folder / name).exists())


class OutputTest(MapTest):
    def test_a_replaced_file_keeps_its_mode_and_its_links(self):
        old = self.write("old.png", "old")
        old.chmod(0o604)
        (self.folder / "link.png").symlink_to("old.png")
        self.tilemap("render", self.write_flat_map(), "-o", "link.png")
        self.assertTrue((self.folder / "link.png").is_symlink())
        self.assertEqual(stat.S_IMODE(old.stat().st_mode), 0o604)
        self.assertEqual(old.read_bytes()[1:4], b"PNG")

    def test_an_open_file_is_written_through(self):
        source = self.write_flat_map()
        with open(self.folder / "held", "w+b") as held:
            subprocess.run([TILEMAP, "render", source, "-o", "/dev/stdout"], env=self.env, stdout=held, check=True)
            self.assertEqual(held.read(4)[1:], b"PNG")

    def test_a_pipe_stays_a_pipe(self):
        pipe = self.folder / "pipe"
        os.mkfifo(pipe)
        with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
            self.tilemap("render", self.write_flat_map(), "-o", pipe)
            self.assertEqual(reader.read(4)[1:], b"PNG")
        self.assertTrue(pipe.is_fifo())


class WebpTest(MapTest):
    def write_moving_map(self, *animations):
        tiles = [{"id": number, "animation": [{"tileid": tile, "duration": ms} for tile, ms in frames]}
                 for number, frames in enumerate(animations)]
        return self.write_flat_map(tiles=tiles)

    def read_frames(self):
        with Image.open(self.folder / "out.webp") as animation:
            self.assertTrue(animation.n_frames == 1 or animation.info["loop"] == 0)
            return [(frame.convert("RGBA"), frame.info.get("duration")) for frame in ImageSequence.Iterator(animation)]

    def test_one_loop_of_the_frames_that_time_gives(self):
        source = self.write_moving_map([(4, 100), (5, 200)], [(6, 100), (7, 100)])
        sheet = np.random.default_rng(2).integers(0, 256, (64, 64, 4), dtype=np.uint8)
        Image.fromarray(sheet).save(self.folder / "sheet.png")
        self.assertEqual(self.tilemap("render", source, "-o", "out.webp").stderr, "")
        time_ms = 0
        for frame, duration in self.read_frames():
            for moment in (time_ms, time_ms + duration - 1):
                self.assertTrue((premultiply(frame) == premultiply(self.render(source, "--time", moment))).all())
            time_ms += duration
        self.assertEqual(time_ms, 600)

    def test_a_long_loop_is_cut_with_a_warning(self):
        source = self.write_moving_map([(4, 1009), (5, 1000)], [(6, 997), (7, 1000)])
        self.assertIn("--duration", self.tilemap("render", source, "-o", "out.webp").stderr)
        self.assertEqual(sum(duration for _, duration in self.read_frames()), 10000)
        self.assertEqual(self.tilemap("render", source, "-o", "out.webp", "--duration", 2500).stderr, "")
        self.assertEqual(sum(duration for _, duration in self.read_frames()), 2500)

    def test_a_still_map_is_one_frame(self):
        source = self.write_flat_map()
        self.tilemap("render", source, "-o", "out.webp")
        self.assertEqual([frame.tobytes() for frame, _ in self.read_frames()], [self.render(source).tobytes()])


class TextTest(MapTest):
    def test_text_stays_in_its_box_and_follows_its_alignment(self):
        text = {"text": "<b>x", "halign": "right", "valign": "bottom", "color": "#ffffff"}
        layer = {"type": "objectgroup", "objects": [{"x": 8, "y": 8, "width": 112, "height": 48, "text": text}]}
        picture = self.render(self.write_flat_map(np.full((4, 8), -1), layers=[layer]))
        left, top, right, bottom = picture.getchannel("A").getbbox()
        self.assertTrue(64 < left < 95 and 32 < top and 114 < right <= 120 and bottom <= 56, picture.getbbox())


class TerminalTest(MapTest):
    def test_symbols_have_the_colours_and_fit_the_room(self):
        self.env |= {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
        text = self.tilemap("show", self.write_flat_map(), "--format", "symbols", "--size", "9x30").stdout
        visible = re.sub(r"38;2;\d+;\d+;\d+(?=[\d;]*m +\x1b)", "", text)  # a space shows no foreground
        colours = {tuple(map(int, found)) for found in re.findall(r"[34]8;2;(\d+);(\d+);(\d+)", visible)}
        self.assertEqual(colours, {tile_colour(number)[:3] for number in range(4)})
        self.assertEqual([len(re.sub(r"\x1b\[[\d;]*m", "", line)) for line in text.splitlines()[-4:]], [8] * 4)

    def test_graphics_are_crisp(self):
        source = self.write_flat_map()
        text = self.tilemap("show", source, "--format", "kitty").stdout
        pixels = b"".join(map(base64.b64decode, re.findall(r"\x1b_Gm=1;([^\x1b]*)", text)))
        self.assertEqual(Image.frombytes("RGBA", (64, 64), pixels).convert("RGB").tobytes(),
                         self.render(source, "--scale", 2).convert("RGB").tobytes())
        self.assertIn('"1;1;66;66#', self.tilemap("show", source, "--format", "sixel").stdout)
