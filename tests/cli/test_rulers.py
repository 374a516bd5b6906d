"""`tilemap render --rulers`."""
import json

from PIL import Image

from tests.cli.support import ProgramTest

INK = (230, 232, 240, 255)


def floor(width, height):
    cells = "".join("0135"[(x * y + x) % 4] for y in range(height) for x in range(width))
    return f"<tilemap name='A' tiles='builtin:dungeon' mapSize='{width},{height}' enc='hex_4'>{cells}</tilemap>"


def ink(picture, box):
    """The letters in that part of the picture, wherever in it they lie."""
    part = picture.crop(box)
    mask = Image.new("1", part.size)
    mask.putdata([pixel == INK for pixel in part.getdata()])
    return mask.getbbox() and mask.crop(mask.getbbox()).tobytes()


class RulersTest(ProgramTest):
    def ruled(self, source, *options):
        """The picture and its margins, once the rest has proved to be the picture without rulers."""
        plain, ruled = self.render(source, *options), self.render(source, "--rulers", *options)
        left, top = ruled.width - plain.width, ruled.height - plain.height
        self.assertEqual(ruled.crop((left, top, *ruled.size)).tobytes(), plain.tobytes())
        return ruled, left, top

    def names(self, source, *options, cell_px=16):
        picture, left, top = self.ruled(source, *options)
        return ([ink(picture, (x, 0, x + cell_px, top)) for x in range(left, picture.width, cell_px)],
                [ink(picture, (0, y, left, y + cell_px)) for y in range(top, picture.height, cell_px)])

    def test_each_column_and_row_has_its_own_name_which_a_crop_keeps(self):
        source = self.write("big.tilemap", floor(60, 70))  # drawn in several bands
        for options, cell_px in (((), 16), (("--scale", 2), 32)):
            columns, rows = self.names(source, *options, cell_px=cell_px)
            self.assertEqual(len(set(columns + rows) - {None}), 60 + 70)
            self.assertEqual(self.names(source, "--crop", "24,7,5,4", *options, cell_px=cell_px),
                             (columns[24:29], rows[7:11]))

    def test_a_small_picture_names_only_some(self):
        picture, left, top = self.ruled(self.write("big.tilemap", floor(60, 70)), "--scale", 0.25)
        self.assertTrue(ink(picture, (left, 0, picture.width, top)))
        self.assertIsNone(ink(picture, (0, top, left, top + 8)))
        self.assertTrue(ink(picture, (0, top + 8, left, top + 24)))

    def test_every_kind_of_grid(self):
        for kind in ("isometric", "staggered", "hexagonal"):
            source = self.write("map.tmj", json.dumps({
                "orientation": kind, "width": 6, "height": 5, "tilewidth": 32, "tileheight": 28, "hexsidelength": 14,
                "staggeraxis": "y", "staggerindex": "odd", "tilesets": [], "layers": []}))
            picture = self.render(source, "--rulers")
            self.assertGreater(list(picture.getdata()).count(INK), 11 * 9, kind)

    def test_an_animation_has_them_too(self):
        source = self.write("small.tilemap", floor(4, 3))
        self.tilemap("render", source, "--rulers", "-o", "out.webp")
        with Image.open(self.folder / "out.webp") as first_frame:
            self.assertEqual(first_frame.convert("RGBA").tobytes(), self.render(source, "--rulers").tobytes())
