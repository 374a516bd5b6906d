"""Town maps, rule tiles and the definitions of tags: reference pictures, options and limits."""
import csv
import json

from PIL import Image, ImageChops

from tests.cli.support import MEBI, SOURCE, ProgramTest, cap_memory, make_sheet, tile_colour

DATA = SOURCE / "tests" / "data"
START = 'MAI {"size":[%d,%d],"default":{"pic":["sheet.png",1,0]}}\n'


class PictureTest(ProgramTest):
    def assert_picture(self, picture, expected_path, tolerance=0):
        with Image.open(expected_path) as expected:
            self.assertEqual(picture.size, expected.size)
            difference = ImageChops.difference(picture, expected.convert("RGBA"))
        self.assertLessEqual(max(high for _, high in difference.getextrema()), tolerance)

    def test_reference_pictures(self):
        for folder in (DATA / "town", DATA / "rules"):
            with open(folder / "cases.tsv", newline="") as table:
                cases = list(csv.DictReader(table, delimiter="\t"))
            self.assertGreater(len(cases), 20)
            for case in cases:
                with self.subTest(case["map"]):
                    picture = self.render(folder / case["map"], "--time", case["time_ms"])
                    self.assert_picture(picture, folder / case["expected"], 0 if case["tolerance"] == "exact" else 2)

    def test_an_export_draws_with_its_resources(self):
        town = DATA / "town"
        picture = self.render(town / "separate" / "map.txt", "--resources", town / "resources.json", "--strict")
        self.assert_picture(picture, town / "expected" / "file_export.png")
        self.assertIn("'grass' is unknown", self.tilemap("render", town / "separate" / "map.txt", "-o", "a.png").stderr)

    def test_broken_resources_are_named(self):
        self.write("broken.json", "{")
        done = self.tilemap("info", DATA / "town" / "separate" / "map.txt", "--resources", "broken.json", status=1)
        self.assertIn("broken.json", done.stderr)

    def test_a_missing_sheet_draws_nothing_and_warns(self):
        self.write("map.town", START % (1, 1))
        self.assertIn("sheet.png", self.tilemap("render", "map.town", "-o", "a.png").stderr)
        self.assertEqual(self.render("map.town").getcolors(), [(256, (0, 0, 0, 255))])

    def test_the_user_s_sheet_stands_in_for_sheet_0_or_the_first(self):
        make_sheet(self.folder / "mine.png")
        for sheet in (0, 12):
            self.write("map.town", 'IMG {"id":%d,"url":"gone.png"}\nMAI {"size":[1,1],"default":{"pic":[%d,1,1]}}'
                       % (sheet, sheet))
            picture = self.render("map.town", "--tiles", "mine.png", "--strict")
            self.assertEqual(picture.getpixel((8, 8)), tile_colour(5))

    def test_a_tile_joins_a_plain_value_whose_name_it_takes(self):
        make_sheet(self.folder / "sheet.png")
        self.write("defs.json", '{"1": {"name": "9", "autotile_layout": 6}}')
        self.write("map.tilemap", "<tilemap name='x' tiles='sheet.png' tileSize='16,16' mapSize='3,1' enc='hex_4' "
                                  "defs='defs.json'>819</tilemap>")
        self.assertEqual(self.render("map.tilemap").getpixel((24, 8)), tile_colour(0))


class LimitTest(ProgramTest):
    """Each runs with 1 GiB of address space."""

    def setUp(self):
        super().setUp()
        make_sheet(self.folder / "sheet.png")

    def draw(self, name, status):
        return self.tilemap("render", name, "-o", "a.png", "--crop", "0,0,1,1", status=status, preexec_fn=cap_memory)

    def check(self, limit, make_text):
        """@make_text(0) is at the limit, and @make_text(1) just past it."""
        self.draw(self.write("under.town", make_text(0)), 0)
        self.assertIn(str(limit), self.draw(self.write("over.town", make_text(1)), 1).stderr)

    def test_cells(self):
        self.check(16 * MEBI, lambda more: START % (4096, 4096) + 'MAP {"obj":[[0,0,["a"]]]}' * more)

    def test_objects_in_a_cell(self):
        self.check(256, lambda more: START % (1, 1) + "MAP " + json.dumps({"obj": [[0, 0, ["a"] * (256 + more)]]}))

    def test_fills(self):
        self.check(256 * MEBI, lambda more: START % (1024, 1024) + 'MAP {"pos":[0,0,1023,1023]}\n' * (255 + more))

    def test_nesting(self):
        self.check(64, lambda more: START % (1, 1) + 'MAP {"a":' + "[" * (63 + more) + "]" * (63 + more) + "}")

    def test_size_and_nesting_are_checked_before_any_message_is_applied(self):
        crowded = START % (1, 1) + "MAP " + json.dumps({"obj": [[0, 0, ["a"] * 257]]}) + "\n"
        for last, limit in [('MAI {"size":[4097,4096]}', 16 * MEBI), ('MAP {"a":' + "[" * 64 + "]" * 64 + "}", 64)]:
            self.assertIn(f"limit of {limit}", self.draw(self.write("late.town", crowded + last), 1).stderr)

    def test_definitions_in_a_map(self):
        def make_text(more):
            tileset = {str(key): {} for key in range(MEBI // 4 - 2 + more)}
            return START % (1, 1) + "TSD " + json.dumps({"id": 1, "data": tileset})
        self.check(MEBI // 4, make_text)

    def test_definitions_for_a_tag(self):
        self.write("map.tilemap", "<tilemap name='x' tiles='sheet.png' tileSize='16,16' mapSize='1,1' enc='hex_4' "
                                  "defs='defs.json'>1</tilemap>")
        for more in (0, 1):
            self.write("defs.json", json.dumps({str(key): {"autotile_layout": 1} for key in range(MEBI // 4 + more)}))
            self.assertEqual(str(MEBI // 4) in self.draw("map.tilemap", more).stderr, more == 1)
