"""The built-in tilesets and examples, as the generator writes them and as the program draws them."""
import json
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from PIL import Image

from tests.cli.support import SOURCE, ProgramTest

DATA = SOURCE / "data"
TILE_PX = 16
LAYOUT_ROWS = {0: 1, 14: 5}

# Posted maps hold these numbers. Add to the end; never change or remove one.
RELEASED = {
    "terrain": """
        0 grass, 1 water, 2 sand, 3 road, 4 tree on grass, 5 wall, 6 cobbles, 7 deep water, 8 flowers on grass,
        9 pine on grass, 10 mountain on grass, 11 bridge, 12 house on grass, 13 wood floor, 14 doorway,
        15 rock on grass, 16 north bridge, 17 tall grass, 18 field, 19 wheat, 20 snow, 21 swamp, 22 cliff, 23 hedge,
        24 roof, 25 slate roof, 26 house wall, 27 house window, 28 house door, 29 fence, 30 tree, 31 pine,
        32 autumn tree, 33 apple tree, 34 palm, 35 dead tree, 36 bush, 37 flowers, 38 mushrooms, 39 stump, 40 cactus,
        41 reeds, 42 lily pads, 43 rock, 44 hill, 45 mountain, 46 cave, 47 house, 48 castle, 49 tower, 50 tent,
        51 well, 52 market stall, 53 boat, 54 campfire, 55 torch, 56 lamp post, 57 sign, 58 door, 59 stairs down,
        60 stairs up, 61 chest, 62 barrel, 63 crate, 64 table, 65 chair, 66 bed, 67 haystack, 68 cabbages, 69 grave,
        70 statue, 71 sheep, 72 knight, 73 wizard, 74 ranger, 75 goblin""",
    "dungeon": """
        0 floor, 1 wall, 2 void, 3 water, 4 doorway, 5 dirt, 6 cave wall, 7 lava, 8 pit, 9 wood floor, 10 carpet,
        11 torch on wall, 12 stairs down on floor, 13 stairs up on floor, 14 chest on floor, 15 pillar on floor,
        16 mossy floor, 17 marble floor, 18 acid, 19 bridge, 20 north bridge, 21 rope bridge, 22 north rope bridge,
        23 secret door, 24 door, 25 side door, 26 open door, 27 iron door, 28 portcullis, 29 stairs down,
        30 stairs up, 31 trapdoor, 32 ladder, 33 torch, 34 banner, 35 brazier, 36 candles, 37 pillar, 38 statue,
        39 fountain, 40 altar, 41 throne, 42 coffin, 43 grave, 44 bookshelf, 45 table, 46 chair, 47 bed, 48 chest,
        49 open chest, 50 barrel, 51 crate, 52 pot, 53 cauldron, 54 anvil, 55 weapon rack, 56 lever, 57 sign, 58 gold,
        59 key, 60 potion, 61 scroll, 62 sword, 63 bones, 64 cobweb, 65 rubble, 66 spikes, 67 grate, 68 magic circle,
        69 boulder, 70 stalagmite, 71 crystals, 72 mushrooms, 73 knight, 74 wizard, 75 ranger, 76 goblin, 77 skeleton,
        78 slime, 79 bat, 80 spider, 81 rat, 82 ghost, 83 dragon, 84 cave pool""",
    "space": """
        0 deck, 1 wall, 2 stars, 3 coolant, 4 doorway, 5 grating, 6 lab floor, 7 hazard floor, 8 window, 9 carpet,
        10 console on deck, 11 crate on deck, 12 seat on deck, 13 bunk on deck, 14 reactor on deck, 15 hatch on deck,
        16 lit deck, 17 conveyor, 18 shaft, 19 solar panel, 20 pipe, 21 railing, 22 door, 23 side door, 24 open door,
        25 airlock, 26 force field, 27 hatch, 28 stairs down, 29 stairs up, 30 ladder, 31 teleporter, 32 alarm,
        33 wall screen, 34 vent, 35 arrow, 36 console, 37 server, 38 reactor, 39 generator, 40 engine,
        41 specimen tank, 42 cryopod, 43 holotable, 44 turret, 45 dish, 46 vending machine, 47 seat, 48 table,
        49 bunk, 50 medical bed, 51 sofa, 52 locker, 53 crate, 54 supply crate, 55 fuel drum, 56 gas cylinders,
        57 plant, 58 hydroponics, 59 medkit, 60 keycard, 61 blaster, 62 sign, 63 debris, 64 goo, 65 fire, 66 planet,
        67 asteroid, 68 shuttle, 69 astronaut, 70 captain, 71 scientist, 72 robot, 73 alien, 74 alien egg""",
}


def generate(form, output, data=DATA):
    return subprocess.run([sys.executable, "-B", data / "generator" / "generate.py", form, output],
                          capture_output=True, text=True)


def cut(sheet, column, row):
    return sheet.crop((column * TILE_PX, row * TILE_PX, (column + 1) * TILE_PX, (row + 1) * TILE_PX))


def is_opaque(picture):
    return picture.getextrema()[3][0] == 255


class GeneratedTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory(prefix="tilemap-test-")
        cls.addClassCleanup(scratch.cleanup)
        cls.folder = Path(scratch.name)
        generate("files", cls.folder).check_returncode()
        cls.tiles = {name: {int(number): tile for number, tile
                            in json.loads((cls.folder / f"{name}-defs.json").read_text()).items()} for name in RELEASED}
        cls.sheets = {name: {key: Image.open(cls.folder / file).convert("RGBA") for key, file
                             in ((0, f"{name}.png"), (f"builtin:{name}/parts", f"{name}-parts.png"))}
                      for name in RELEASED}

    def pictures(self, name, tile):
        """Everything that a tile can draw: each form of each rule and layout, in each frame."""
        blocks = [(tile["pic"], LAYOUT_ROWS[tile.get("autotile_layout", 0)])]
        blocks += [(pic, 1) for rule in tile.get("rules", []) for pic in rule["pics"]]
        for (key, column, row), n_rows in blocks:
            sheet, n_frames = self.sheets[name][key], tile.get("anim_frames", 1)
            self.assertLessEqual((column + n_frames) * TILE_PX, sheet.width, tile["name"])
            self.assertLessEqual((row + n_rows) * TILE_PX, sheet.height, tile["name"])
            yield from (cut(sheet, column + x, row + y) for x in range(n_frames) for y in range(n_rows))

    def test_released_numbers_keep_their_names(self):
        for name, text in RELEASED.items():
            released = {int(number): tile for number, tile in re.findall(r"(\d+) ([a-z ]+)", text)}
            self.assertEqual({number: tile["name"] for number, tile in self.tiles[name].items()}, released)
            self.assertGreaterEqual(len(set(released.values())), 48)

    def test_every_picture_is_inside_its_sheet_and_not_empty(self):
        for name, tiles in self.tiles.items():
            for number, tile in tiles.items():
                self.assertEqual(tile.get("menu_pic", tile["pic"]), [0, number % 16, number // 16])
                self.assertTrue(all(each.getbbox() for each in self.pictures(name, tile)), tile["name"])

    def test_first_sixteen_and_grounds_are_opaque(self):
        for name, tiles in self.tiles.items():
            for number in {*range(16), *(tile.get("ground", 0) for tile in tiles.values())}:
                self.assertTrue(all(map(is_opaque, self.pictures(name, tiles[number]))), tiles[number]["name"])

    def test_furniture_doors_and_stairs_are_clear(self):
        for name, tiles in self.tiles.items():
            by_name = {tile["name"]: tile for tile in tiles.values()}
            for wanted in ("table", "crate", "door", "stairs up", "stairs down"):
                self.assertFalse(any(map(is_opaque, self.pictures(name, by_name[wanted]))), wanted)
                self.assertIn("ground", by_name[wanted])

    def test_legend_has_wall_floor_water_and_door(self):
        for tiles in self.tiles.values():
            legend = {character: tile for tile in tiles.values() for character in tile.get("legend", "")}
            self.assertLessEqual(set("#.~+ ?"), set(legend))
            self.assertEqual([legend[character].get("density", False) for character in "#.+"], [True, False, False])
            self.assertEqual(legend["?"]["type"], "sign")

    def test_shipped_maps_match_their_source(self):
        generate("maps", self.folder / "maps").check_returncode()
        self.assertEqual({path.name: path.read_text() for path in (DATA / "examples").glob("*.tilemap")},
                         {path.name: path.read_text() for path in (self.folder / "maps").iterdir()},
                         "run scripts/update-gallery")

    def test_mistake_in_the_art_is_named_with_its_line(self):
        copy = self.folder / "data"
        for part in ("art", "generator"):
            shutil.copytree(DATA / part, copy / part, copy_function=shutil.copyfile)
        for text, message in (("picture a\n  k\n", "2: the palette has no 'k'"),
                              ("tile 0 a\n  draw lawn\n", "2: nothing is called 'lawn'"),
                              ("tile 1 a\n", "2: found tile 1 'a', expected tile 0")):
            (copy / "art" / "terrain.tiles").write_text("# A comment\n" + text)
            done = generate("tilesets", self.folder / "out.c", copy)
            self.assertEqual(done.returncode, 1)
            self.assertIn(f"terrain.tiles:{message}", done.stderr)
            self.assertFalse((self.folder / "out.c").exists())


class DrawnTest(ProgramTest):
    def test_showcases_draw_without_holes_and_loop(self):
        showcases = list((DATA / "examples").glob("*.tilemap"))
        self.assertEqual(len(showcases), len(RELEASED))
        for path in showcases:
            first, second, again = (self.render(path, "--strict", "--time", time) for time in (0, 200, 800))
            self.assertTrue(is_opaque(first), path.name)
            self.assertNotEqual(first.tobytes(), second.tobytes(), path.name)
            self.assertEqual(first.tobytes(), again.tobytes(), path.name)

    def test_example_of_each_encoding_draws(self):
        generate("files", self.folder).check_returncode()
        lines = (self.folder / "tilemap2.txt").read_text().splitlines()
        self.assertEqual([re.search(r"enc='(\w+)'", line)[1] for line in lines],
                         ["hex_4", "hex_8", "base64_8", "zbase64_8"])
        for line in lines:
            self.assertTrue(is_opaque(self.render(self.write("line.txt", line), "--strict")), line)

    def test_example_sketch_draws(self):
        self.assertTrue(is_opaque(self.render(DATA / "examples" / "cave.txt", "--strict")))
