"""Tiled maps and Jest levels with something missing or wrong, through the command line."""
import json

from tests.cli.support import ProgramTest, make_sheet, tile_colour

MAPPINGS = ([f"path-{a}{b}" for a, others in zip("NESW", ("ESW", "NSW", "NEW", "NES")) for b in others]
            + [f"color-{name}" for name in ("red", "green", "blue", "white", "black")])
GOOD_TILESET = '<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="sheet.png"/></tileset>'


def xml_map(tilesets, cells="2,17", prolog=""):
    return (f'{prolog}<map width="2" height="1" tilewidth="16" tileheight="16">{tilesets}'
            f'<layer name="ground"><data encoding="csv">{cells}</data></layer></map>')


def jest_level():
    tileset = {"name": "mapdata", "image": "sheet.png", "imagewidth": 64, "imageheight": 64, "tilewidth": 16,
               "tileheight": 16, "properties": {str(number): name for number, name in enumerate(MAPPINGS)}}
    layer = {"name": "roads", "type": "tilelayer", "width": 2, "height": 1, "visible": True, "data": [2, 3]}
    return {"version": 1, "width": 2, "height": 1, "tilewidth": 16, "tileheight": 16, "layers": [layer],
            "tilesets": [tileset]}


class TiledFiles(ProgramTest):
    def setUp(self):
        super().setUp()
        make_sheet(self.folder / "sheet.png")

    def list_warnings(self, path):
        return self.tilemap("render", path, "-o", "out.png").stderr.splitlines()

    def test_what_is_missing_gives_a_placeholder_and_one_warning(self):
        rows = {"gone.tsx": '<tileset firstgid="17" source="gone.tsx"/>',
                "gone.png": GOOD_TILESET.replace('"1"', '"17"').replace("sheet", "gone"), "17": ""}
        for word, tileset in rows.items():
            with self.subTest(word):
                path = self.write("map.tmx", xml_map(GOOD_TILESET + tileset))
                (warning,) = self.list_warnings(path)
                self.assertIn(word, warning)
                picture = self.render(path)
                self.assertEqual(picture.getpixel((8, 8)), tile_colour(1))
                self.assertIsNotNone(picture.crop((16, 0, 32, 16)).getbbox())
                self.tilemap("render", path, "-o", "strict.png", "--strict", status=1)

    def test_an_error_names_the_file_and_the_line(self):
        self.write("set.tsx", "<tileset>\n<image>\n</tileset>")
        path = self.write("map.tmx", xml_map('<tileset firstgid="1" source="set.tsx"/>'))
        self.assertRegex(self.tilemap("info", path, status=1).stderr, r"map\.tmx.*set\.tsx: line 3")

    def test_no_dtd_or_entity_is_loaded(self):
        self.write("cells.txt", "2,3")
        self.write("map.dtd", '<!ENTITY cells "2,3">')
        for doctype in ('SYSTEM "map.dtd"', '[<!ENTITY cells SYSTEM "cells.txt">]',
                        '[<!ENTITY % outer SYSTEM "map.dtd"> %outer;]'):
            path = self.write("map.tmx", xml_map(GOOD_TILESET, "&cells;", f"<!DOCTYPE map {doctype}>"))
            self.assertRegex(self.tilemap("info", path, status=1).stderr, "entity|Reference")

    def test_the_way_a_file_is_saved_changes_nothing(self):
        self.write("s\u00e9ts/set.txt", '\ufeff{"tilewidth":16,\r\n"tileheight":16,"image":"..\\\\sheet.png"}')
        tileset = '\r\n<tileset firstgid="1" source="s\u00e9ts\\set.txt"/>'
        path = self.write("map.png", "\ufeff" + xml_map(tileset, "2,3"))
        self.assertEqual(self.render(path, "--strict").getpixel((24, 8)), tile_colour(2))

    def test_tiles_stands_in_for_the_first_sheet(self):
        path = self.write("map.tmx", xml_map(GOOD_TILESET.replace("sheet", "gone"), "2,3"))
        self.assertEqual(self.render(path, "--tiles", "sheet.png", "--strict").getpixel((24, 8)), tile_colour(2))

    def test_a_level_edited_by_hand_draws_with_a_warning_for_each_repair(self):
        level = jest_level()
        level["tilesets"][0] |= {"image": "../../elsewhere/sheet.png", "imagewidth": 320}
        path = self.write("levels/one.json", json.dumps(level).replace('], "tilesets"', '] "tilesets"'))
        warnings = self.list_warnings(path)
        self.assertEqual([sum(word in line for line in warnings) for word in ("firstgid", "comma", "path", "320")],
                         [1, 1, 1, 1], warnings)
        self.assertEqual(self.render(path).getpixel((24, 8)), tile_colour(2))

    def test_a_second_tileset_follows_the_real_size_of_the_first(self):
        level = jest_level()
        level["tilesets"] = [level["tilesets"][0] | {"imagewidth": 16}, level["tilesets"][0] | {"name": "more"}]
        level["layers"][0]["data"] = [16, 18]
        picture = self.render(self.write("level.json", json.dumps(level)))
        self.assertEqual([picture.getpixel((x, 8)) for x in (8, 24)], [tile_colour(15), tile_colour(1)])

    def test_check_jest_lists_each_miss(self):
        level = jest_level()
        self.tilemap("info", self.write("level.json", json.dumps(level)), "--check", "jest")
        del level["version"], level["layers"][0]["visible"], level["tilesets"][0]["properties"]["16"]
        level["layers"][0]["type"] = "tiles"
        level["tilesets"][0]["properties"]["0"] = "road"
        done = self.tilemap("info", self.write("level.json", json.dumps(level)), "--check", "jest", status=1)
        for words in ('map has no "version"', "'roads' has no \"visible\"", "color-black", "tilelayer", "path-NE"):
            self.assertIn(words, done.stdout)

    def test_check_jest_covers_a_level_that_cannot_be_drawn(self):
        level = jest_level()
        del level["tilewidth"]
        level["tilesets"][0]["name"] = "art"
        done = self.tilemap("info", self.write("level.json", json.dumps(level)), "--check", "jest", status=1)
        self.assertIn('no "tilewidth"', done.stdout)
        self.assertIn("mapdata", done.stdout)
