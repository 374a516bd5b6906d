"""Growtopia worlds: records, the summary, and the picture."""
import json
import struct

from PIL import Image

from tests.cli.support import SOURCE, ProgramTest

DATA = SOURCE / "tests" / "data" / "growtopia"
SKY, DIRT, ROCK = (0xA8, 0xD8, 0xF0), (0x8A, 0x5A, 0x32), (0x8C, 0x8C, 0x8C)
ITEM_COLOURS = {12: (0x59, 0xB2, 0xE9), 20: (0xAF, 0xAB, 0x76), 242: (0xAC, 0x85, 0x7F), 4585: (0x8F, 0xB9, 0x8F),
                65535: (0xEC, 0x7A, 0xC1), 2: DIRT, 10: ROCK}
PAINTS = [(255, 60, 60), (60, 255, 60), (255, 255, 60), (60, 60, 255), (255, 60, 255), (60, 255, 255), (60, 60, 60)]
WATER_COLOUR, FIRE_COLOUR = (0x28, 0x78, 0xFF), (0xFF, 0x78, 0x00)
FLIPPED, WATER, FIRE = 0x20, 0x400, 0x1000
DOOR, SIGN, LOCK, TREE, DICE = b"\1\0\0\0", b"\2\0\0\xff\xff\xff\xff", b"\3" + bytes(17), b"\4" + bytes(5), b"\x08\0"


def tile(fg=0, bg=0, flags=0, extra=b""):
    return struct.pack("<4H", fg, bg, 0, flags | bool(extra)) + extra


def world(tiles, drops=()):
    """One row."""
    header = struct.pack("<HIH4s3I5x", 25, 0, 4, b"TEST", len(tiles), 1, len(tiles))
    dropped = b"".join(struct.pack("<HffBBI", item, x, y, 1, 0, 0) for item, x, y in drops)
    return header + b"".join(tiles) + struct.pack("<12xII", len(drops), 0) + dropped + bytes(12)


def blend(under, over, share):
    return tuple(a + (b - a) * share for a, b in zip(under, over))


def halve(colour):
    return tuple(channel // 2 for channel in colour)


class RecordTest(ProgramTest):
    def test_every_field_of_every_sample(self):
        samples = sorted(DATA.glob("*.expected.json"))
        self.assertGreater(len(samples), 30)
        for path in samples:
            with self.subTest(path.name):
                want = json.loads(path.read_text())
                bare = ["--bare-width", want["width"]] if want.get("container") == "bare" else []
                source = DATA / path.name.replace(".expected.json", ".dat")
                done = self.tilemap("info", source, "--json", "--cells", *bare, status=0 if "tiles" in want else 1)
                if problem := want.get("error") or want.get("warning"):
                    self.assertRegex(done.stderr + done.stdout, rf"byte {problem['offset']}\b|input is empty")
                if "tiles" in want:
                    got = json.loads(done.stdout)
                    self.assertEqual(got["cells"], want["tiles"])
                    self.assertEqual((got["width"], got["height"]), (want["width"], want["height"]))
                    self.assertEqual(len(got["warnings"]), 1 if problem else 0)

    def test_the_summary_has_no_user_ids_unless_asked(self):
        summary = self.tilemap("info", DATA / "locked.dat").stdout
        for words in ("LOCKED", "25", "Lock at b2", "in the area"):
            self.assertIn(words, summary)
        self.assertNotIn("1001", summary)
        self.assertIn("1001", self.tilemap("info", DATA / "locked.dat", "--user-ids").stdout)

    def test_labels_are_shown_clean(self):
        summary = self.tilemap("info", DATA / "text.dat").stdout
        self.assertIn("green and red", summary)
        self.assertIn('<b>&amp; %s "q" \\', summary)
        self.assertNotRegex(summary, r"[`\0]")

    def test_the_limit_on_different_tiles(self):
        self.write("bare.dat", b"".join(tile(fg, 0, paint << 13) for paint in range(5) for fg in range(65536)))
        self.assertIn("262144", self.tilemap("info", "bare.dat", "--bare-width", 1000, status=1).stderr)


class PictureTest(ProgramTest):
    def draw(self, content, *args):
        """The picture of each cell."""
        picture = self.render(self.write("world.dat", content), *args).convert("RGB")
        side = picture.height
        return [picture.crop((x, 0, x + side, side)) for x in range(0, picture.width, side)]

    def assert_colour(self, got, want):
        self.assertLessEqual(max(abs(a - b) for a, b in zip(got, want)), 2, f"{got} is not {want}")

    def assert_filled(self, cell, colour):
        for _, got in cell.getcolors():
            self.assert_colour(got, colour)

    def assert_figure(self, cell, colour, rows):
        """@rows samples 4x4 points: # is the item's colour, . the sky, + darker than the item, ? anything."""
        for y, row in enumerate(rows.split()):
            for x, mark in enumerate(row):
                got = cell.getpixel(((0, 9, 16, 22)[x], (0, 6, 17, 30)[y]))
                if mark == "+":
                    self.assertLess(sum(got), sum(colour) * 0.6)
                elif mark != "?":
                    self.assert_colour(got, colour if mark == "#" else SKY)

    def test_sky_background_and_foreground(self):
        cells = self.draw(world([tile(), tile(0, 10), *(tile(item, 14) for item in ITEM_COLOURS)]))
        self.assertEqual(cells[0].size, (32, 32))
        for cell, colour in zip(cells, [SKY, halve(ROCK), *ITEM_COLOURS.values()]):
            self.assertEqual(cell.getcolors(), [(32 * 32, colour)])

    def test_glyphs(self):
        figures = {DOOR: ".+++ .### .##+ .+++", SIGN: ".... .### .### ..#.", LOCK: ".... .#.# .### .###",
                   TREE: "..?. ..#. .?#? .###", DICE: "#### #### ##+# ####",
                   b"\6\0\0\xff\xff\xff\xff": ".... .### .### ..#.", b"\7" + bytes(7): ".... .### .### ..#."}
        for cell, rows in zip(self.draw(world([tile(10, extra=extra) for extra in figures])), figures.values()):
            with self.subTest(rows):
                self.assert_figure(cell, ROCK, rows)

    def test_glyphs_give_way_to_flat_colour_below_8_px(self):
        content = world([tile(10, extra=SIGN), tile(10, flags=1 << 13, extra=TREE)])
        sign, painted = self.draw(content, "--scale", "0.125")
        self.assert_filled(sign, ROCK)
        self.assert_filled(painted, blend(ROCK, PAINTS[0], 0.5))
        self.assert_colour(self.draw(content, "--scale", "0.25")[0].getpixel((0, 7)), SKY)

    def test_a_flip_mirrors_the_foreground(self):
        plain, flipped = self.draw(world([tile(10, extra=DOOR), tile(10, flags=FLIPPED, extra=DOOR)]))
        self.assertNotEqual(plain.tobytes(), flipped.tobytes())
        self.assertEqual(plain.transpose(Image.FLIP_LEFT_RIGHT).tobytes(), flipped.tobytes())

    def test_paint_tints_both_layers_but_not_the_sky(self):
        for (fg, bg), colour in {(2, 0): DIRT, (0, 2): halve(DIRT), (0, 0): None}.items():
            cells = self.draw(world([tile(fg, bg, paint << 13) for paint in range(1, 8)]))
            for cell, paint in zip(cells, PAINTS):
                self.assert_filled(cell, blend(colour, paint, 0.5) if colour else SKY)

    def test_water_and_fire(self):
        wet, burning, both = self.draw(world([tile(flags=WATER), tile(2, flags=FIRE), tile(2, flags=WATER | FIRE)]))
        self.assert_filled(wet, blend(SKY, WATER_COLOUR, 0.35))
        self.assert_filled(burning, blend(DIRT, FIRE_COLOUR, 0.5))
        self.assert_filled(both, blend(blend(DIRT, WATER_COLOUR, 0.35), FIRE_COLOUR, 0.5))

    def test_drops_on_the_map_are_dots(self):
        strays = [(2, float("nan"), 8), (2, float("inf"), 8), (2, 65, 8), (2, 40, -1)]
        dotted, empty = self.draw(world([tile(), tile()], [(10, 16, 16), *strays]))
        self.assert_colour(dotted.getpixel((16, 16)), ROCK)
        self.assert_colour(dotted.getpixel((4, 4)), SKY)
        self.assert_filled(empty, SKY)

    def test_lost_tiles_are_hatched(self):
        kept, *lost = self.draw(world([tile(2), tile(2, extra=b"\5"), tile(2)]))
        self.assert_filled(kept, DIRT)
        for cell in lost:
            self.assertLessEqual({SKY, (128, 128, 128)}, {colour for _, colour in cell.getcolors()})

    def test_the_user_s_sheet_and_its_fallbacks(self):
        red, blue = (200, 0, 0), (0, 0, 200)
        sheet = Image.new("RGBA", (4 * 32, 3 * 32))
        sheet.paste(red, (0, 0, 32, 32))
        sheet.paste(red, (64, 0, 80, 32))
        sheet.paste(blue, (0, 32, 32, 64))
        sheet.save(self.folder / "sheet.png")
        tiles = [tile(), tile(2, 4), tile(2, flags=FLIPPED), tile(10), tile(12), tile(4, flags=1 << 13 | WATER)]
        empty, layered, flipped, clear, beyond, painted = self.draw(world(tiles), "--tiles", "sheet.png")
        self.assert_filled(empty, SKY)
        self.assertEqual([layered.getpixel((x, 9)) for x in (4, 28)], [red, blue])
        self.assertEqual([flipped.getpixel((x, 9)) for x in (4, 28)], [SKY, red])
        self.assert_filled(clear, ROCK)
        self.assert_filled(beyond, ITEM_COLOURS[12])
        self.assert_filled(painted, blend(blend(blue, PAINTS[0], 0.5), WATER_COLOUR, 0.35))
