"""Tiled maps that are moved, edited in a text editor, or made of other maps; and outputs that spare them."""
import json
import shutil
import subprocess

from PIL import Image

from tests.cli.support import SOURCE, TILEMAP, ProgramTest
from tests.cli.tiled_maps import rasterize

RED, BLUE = (200, 40, 40, 255), (50, 80, 210, 255)


class InputsTest(ProgramTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(SOURCE / "tests/data/inputs", self.folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
        self.folder.chmod(0o700)
        self.text = (self.folder / "base.tmx").read_text()
        self.base = self.render("base.tmx", "--strict")

    def list_warnings(self, name):
        return self.tilemap("render", name, "-o", "out.png").stderr.splitlines()

    def assert_draws_base(self, name, warning=None):
        self.assertEqual(self.render(name).tobytes(), self.base.tobytes(), name)
        warnings = self.list_warnings(name)
        self.assertEqual(len(warnings), warning is not None, warnings)
        if warning is not None:
            self.assertRegex(warnings[0], warning)


class Maps(InputsTest):
    def test_moved_layers_and_negative_sizes(self):
        for name in ("layer-xy.tmx", "layer-xy-json.tmj", "negative-width.tmx"):
            picture = self.render(name, "--strict")
            self.assertEqual((picture.getpixel((42, 26)), picture.getpixel((10, 10))), (BLUE, RED), name)
            self.assertEqual(picture.tobytes(), rasterize(self.folder / name, self.env).tobytes(), name)

    def test_small_faults_leave_the_picture(self):
        self.assert_draws_base("empty-data.tmx")
        self.assert_draws_base("nan-object.tmx", "object 1: x is 'nan'.*left out")

    def test_files_that_have_moved_beside_the_map(self):
        self.assert_draws_base("far-relative-path.tmx", "sheet.png is not at the path")
        self.assert_draws_base(self.write("a.tmx", self.text.replace("sheet.png", "C:\\Users\\ann\\sheet.png")),
                               "sheet.png is not at the path")
        start, end = self.text.index("<tileset"), self.text.index("<layer")
        self.write("set.tsx", self.text[start:end])
        moved = f'{self.text[:start]}<tileset firstgid="1" source="../art/set.tsx"/>{self.text[end:]}'
        self.assert_draws_base(self.write("b.tmx", moved), "set.tsx is not at the path")

    def test_a_sheet_that_is_there_is_not_missing(self):
        self.assertRegex(self.list_warnings("svg-sheet.tmx")[0], "sheet.svg cannot be read.*export it as a PNG")
        self.assertNotIn("missing", "".join(self.list_warnings("aseprite-sheet.tmx")))
        self.assertIn("is missing", self.list_warnings(self.write("a.tmx", self.text.replace("sheet.", "no.")))[0])

    def test_a_sheet_may_grow_unless_its_tiles_are_renumbered(self):
        with Image.open(self.folder / "sheet.png") as sheet:
            sheet = sheet.convert("RGBA")
        sheet.crop((0, 0, 70, 64)).save(self.folder / "sheet.png")
        self.assert_draws_base("base.tmx")
        sheet.crop((0, 0, 80, 32)).save(self.folder / "sheet.png")
        self.assertRegex(self.list_warnings("base.tmx")[0], "80x32.*renumber")
        self.assertEqual(self.list_warnings(self.write("a.tmx", self.text.replace("5,6,7,8", "1,2,3,4"))), [])


class MapsWithinMaps(InputsTest):
    def world(self, *maps, **more):
        members = [{"fileName": name, "x": x, "y": y} for name, x, y in maps]
        return self.write("a.world", json.dumps({"type": "world", "maps": members} | more))

    def test_a_map_is_a_sheet(self):
        picture = self.render("meta-tileset.tmx", "--strict")
        for number in range(8):
            self.assertEqual(picture.getpixel((number % 4 * 16 + 10, number // 4 * 16 + 10)),
                             self.base.getpixel((58 - number % 4 * 16, 26 - number // 4 * 16)))
        self.assert_draws_base(self.write("a.tmx", (self.folder / "meta-tileset.tmx").read_text()
                                          .replace("base.tmx", "meta-tileset.tmx")))

    def test_a_circle_is_cut(self):
        path = self.write("a.tmx", self.text.replace("sheet.png", "a.tmx"))
        self.assertIn("circle", self.tilemap("render", path, "-o", "out.png", status=1).stderr)

    def test_a_world(self):
        picture = self.render("two.world", "--strict")
        self.assertEqual(picture.size, (128, 32))
        self.assertEqual({picture.crop((x, 0, x + 64, 32)).tobytes() for x in (0, 64)}, {self.base.tobytes()})

    def test_a_world_looks_as_tiled_draws_it(self):
        self.write("levels/iso.tmx", self.text.replace("orthogonal", "isometric").replace("sheet", "../sheet"))
        path = self.world(("base.tmx", -70, 5), ("levels/iso.tmx", -20, -11), ("layer-xy.tmx", 13, 40))
        ours, theirs = self.render(path, "--strict"), rasterize(path, self.env)
        self.assertEqual((ours.size, ours.tobytes()), (theirs.size, theirs.tobytes()))

    def test_a_world_finds_its_maps_by_pattern(self):
        for name in ("p-1_0.tmx", "p0_0.tmx", "p1_2.tmx"):
            self.write(name, self.text)
        pattern = {"regexp": r"p(-?\d+)_(\d+)\.tmx", "multiplierX": 70, "multiplierY": 20, "offsetY": 9,
                   "mapWidth": 64, "mapHeight": 32}
        path = self.world(("layer-xy.tmx", 30, 10), patterns=[pattern])
        theirs = rasterize(path, self.env)
        self.write("p0_0.tmx.txt", "notes")
        ours = self.render(path, "--strict")
        self.assertEqual((ours.size, ours.tobytes()), (theirs.size, theirs.tobytes()))

    def test_faults_of_a_world(self):
        self.assert_draws_base(self.world(("base.tmx", 0, 0), ("gone.tmx", 64, 0)), "gone.tmx' is missing")
        self.write("big.tmx", self.text.replace('tilewidth="16"', 'tilewidth="16000"', 1))
        for maps, more, message in (([("gone.tmx", 0, 0)], {}, "none of the world's maps"),
                                    ([], {"patterns": [{"regexp": "a"}]}, "two groups"),
                                    ([], {"patterns": [{"regexp": "(x)(y)z"}]}, "no file beside it matches"),
                                    ([("a.world", 0, 0)], {}, "not a Tiled map"), ([("big.tmx", 0, 0)], {}, "32767"),
                                    ([("base.tmx", 0, 0)] * 257, {}, "limit of 256")):
            self.assertIn(message, self.tilemap("render", self.world(*maps, **more), "-o", "out.png", status=1).stderr)


class Outputs(InputsTest):
    def test_no_file_that_was_read_is_written_over(self):
        (self.folder / "link.png").symlink_to("sheet.png")
        before = {name: (self.folder / name).read_bytes() for name in ("base.tmx", "sheet.png")}
        for source, output in (("base.tmx", "base.tmx"), ("base.tmx", "./sheet.png"), ("base.tmx", "link.png"),
                               ("two.world", "sheet.png"), ("sheet.png", "sheet.png")):
            self.assertIn("was read from", self.tilemap("render", source, "-o", output, status=1).stderr)
        with open(self.folder / "base.tmx") as stream:
            done = subprocess.run([TILEMAP, "render", "-", "-o", "base.tmx"], stdin=stream, cwd=self.folder,
                                  env=self.env, capture_output=True, text=True)
        self.assertIn("was read from", done.stderr)
        self.assertEqual({name: (self.folder / name).read_bytes() for name in before}, before)
