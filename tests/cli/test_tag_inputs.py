"""What becomes a tag's map: sketches, links, and Tiled maps that fit."""
import json

from tests.cli.support import ProgramTest, make_sheet, tile_colour

ROOM = "#####\n#.~.+\n###\n"
TAG = "<tilemap name='Inner' tiles='sheet.png' tileSize='16,16' mapSize='2,1' enc='hex_4'>12</tilemap>"


class Sketches(ProgramTest):
    def info(self, content, *args):
        return json.loads(self.tilemap("info", self.write("cave.txt", content), "--json", "--cells", *args).stdout)

    def refusal(self, content, *args):
        return self.tilemap("info", self.write("cave.txt", content), *args, status=1).stderr

    def test_a_sketch_is_a_dungeon_named_after_its_file(self):
        info = self.info(ROOM)
        self.assertEqual([info[key] for key in ("format", "name", "width", "height")], ["sketch", "cave", 5, 3])
        self.assertEqual(info["cells"], [[1, 1, 1, 1, 1, 1, 0, 3, 0, 4, 1, 1, 1, 2, 2]])

    def test_it_reads_the_same_however_it_was_saved(self):
        for content in ("\ufeff" + ROOM, ROOM.replace("\n", "  \r\n"), "\n \t\n" + ROOM + "\n\n", ROOM.strip()):
            self.assertEqual(self.info(content)["cells"], self.info(ROOM)["cells"], repr(content))

    def test_furniture_stands_on_a_floor(self):
        lower, upper = self.info(".$.")["cells"]
        self.assertEqual(lower, [0, 0, 0])
        self.assertEqual([bool(cell) for cell in upper], [False, True, False])

    def test_objects_take_the_floor_round_them(self):
        grass, water, road, snow = 0, 1, 3, 20
        for sketch, expected in (("sssss\nsAAAs\nsAAAs\nsssss", snow), ("...\n,@,\n...", road),
                                 (".,.\n.T.\n...", grass), ("~~~\n~T~\n~~~", grass), ("...\n.v.\n...", water)):
            lower = self.info(sketch, "--tiles", "terrain")["cells"][0]
            cells = sketch.replace("\n", "")
            self.assertEqual({tile for tile, cell in zip(lower, cells) if cell in "A@Tv"}, {expected}, sketch)

    def test_another_set_has_its_own_legend(self):
        self.assertEqual(self.info("#.~", "--tiles", "builtin:terrain")["cells"], [[5, 0, 1]])

    def test_a_wrong_character_is_placed(self):
        self.assertIn("line 3, column 2: 'é'", self.refusal("\n###\n#é#\n###", "--strict"))
        self.assertIn("line 2, column 1: a tab", self.refusal("###\n\t#", "--strict"))

    def test_what_is_no_drawing_is_no_map(self):
        for content in ("This is not a map.\nIt is a note.\n", b"\x89PNG\r\n\x1a\n####", '{"a": [1, 2]}', "<p>a</p>"):
            self.assertIn("no map was found", self.refusal(content), repr(content))

    def test_utf_16_is_named(self):
        self.assertIn("UTF-16", self.refusal("###\n#.#\n".encode("utf-16")))

    def test_limits(self):
        self.assertEqual(self.info(("#" * 256 + "\n") * 256)["height"], 256)
        self.assertIn("256", self.refusal("#" * 257))
        self.assertIn("256", self.refusal("#\n" * 257))


class Links(ProgramTest):
    def test_a_link_shows_the_other_file(self):
        self.write("maps/inner.tilemap", TAG)
        make_sheet(self.folder / "maps/sheet.png")
        link = self.write("link.tilemap", "<tilemap name='Outer' src='maps/inner.tilemap'/>")
        self.assertEqual(self.render(link).getpixel((20, 0)), tile_colour(2))
        self.assertEqual(json.loads(self.tilemap("info", link, "--json").stdout)["name"], "Outer")

    def test_its_tiles_stand_in_for_the_sheet(self):
        self.write("inner.tilemap", TAG)
        make_sheet(self.folder / "other.png")
        link = self.write("link.tilemap", "<tilemap src='inner.tilemap' tiles='other.png'></tilemap>")
        self.assertEqual(self.render(link).getpixel((0, 0)), tile_colour(1))

    def test_another_kind_of_url_is_not_taken_for_a_path(self):
        self.assertIn("expected http", self.tilemap("info", "ftp://127.0.0.1/a.tmx", status=1).stderr)

    def test_a_bare_stream_needs_only_its_width(self):
        self.write("world.dat", bytes([2, 0, 0, 0, 0, 0, 0, 0]) * 6)
        link = self.write("link.tilemap", "<tilemap src='world.dat' mapSize='3'/>")
        info = json.loads(self.tilemap("info", link, "--json").stdout)
        self.assertEqual((info["width"], info["height"]), (3, 2))

    def test_a_circle_and_a_long_chain_are_refused(self):
        for i in range(66):
            self.write(f"{i}.tilemap", f"<tilemap src='{i + 1}.tilemap'/>")
        self.write("66.tilemap", TAG)
        self.tilemap("info", "2.tilemap")
        self.assertIn("64", self.tilemap("info", "1.tilemap", status=1).stderr)
        self.write("66.tilemap", "<tilemap src='64.tilemap'/>")
        self.assertIn("circle", self.tilemap("info", "64.tilemap", status=1).stderr)

    def test_an_error_names_the_other_file(self):
        self.write("inner.tilemap", TAG.replace(">12<", ">1<"))
        link = self.write("link.tilemap", "<tilemap src='inner.tilemap'/>")
        self.assertIn("inner.tilemap: the hex_4 content", self.tilemap("info", link, status=1).stderr)


class TiledMaps(ProgramTest):
    def write_map(self, *grids, layer=None, tileset=None, **fields):
        make_sheet(self.folder / "sheet.png")
        layers = [{"type": "tilelayer", "name": "floor", "width": 3, "height": 1, "data": grid, **(layer or {})}
                  for grid in grids]
        tilesets = [{"firstgid": 5, "name": "set", "image": "sheet.png", "imagewidth": 64, "imageheight": 64,
                     "tilewidth": 16, "tileheight": 16, **(tileset or {})}]
        return self.write("level.tmj", json.dumps({
            "type": "map", "orientation": "orthogonal", "width": 3, "height": 1, "tilewidth": 16, "tileheight": 16,
            "layers": layers, "tilesets": tilesets, **fields}))

    def test_the_tag_has_the_same_picture(self):
        for grids in ([[5, 6, 20]], [[6, 0, 0], [7, 5, 0]], [[0, 0, 0], [6, 6, 6], [0, 9, 0]]):
            level = self.write_map(*grids)
            tag = self.write("level.tilemap", self.tilemap("tag", level, "--tiles", "http://127.0.0.1/s.png").stdout)
            self.assertEqual(self.render(tag, "--tiles", "sheet.png").tobytes(), self.render(level).tobytes(), grids)

    def test_holes_need_neither_a_wide_encoding_nor_a_warning(self):
        level = self.write_map([6, 0, 0], tileset={"tilecount": 16})
        text = self.tilemap("tag", level, "--tiles", "http://127.0.0.1/s.png").stdout
        self.assertRegex(text, "enc='[a-z0-9]+_8'")
        tag = self.write("level.tilemap", text)
        self.tilemap("render", tag, "--tiles", "sheet.png", "--strict", "-o", "out.png")
        self.assertEqual(self.tilemap("tag", tag).stdout, text)

    def test_what_does_not_fit_is_named_with_the_way_out(self):
        plain = [[6, 6, 6]]
        for misfit, grids, changes in (
                ("flipped", [[6, 6, 6 | 1 << 31]], {}),
                ("first tile", [[6, 6, 6], [5, 0, 0]], {}),
                ("limit of 8", plain * 9, {}),
                ("orthogonal", plain, {"orientation": "isometric"}),
                ("opacity, as in layer 'floor'", plain, {"layer": {"opacity": 0.5}}),
                ("spacing", plain, {"tileset": {"spacing": 1}}),
                ("animated", plain, {"tileset": {"tiles": [{"id": 1, "animation": [{"tileid": 2, "duration": 9}]}]}})):
            message = self.tilemap("tag", self.write_map(*grids, **changes), status=1).stderr
            self.assertIn(misfit, message)
            self.assertIn("\\tilemap post URL", message)
