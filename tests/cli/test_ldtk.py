"""LDtk projects, against a plain painter that follows the editor's own."""
import json
import random

from PIL import Image

from tests.cli.test_pictures import MapTest

GROUND = (32, 48, 64, 255)


def tile(x, y, number, flips=0, **more):
    return {"px": [x, y], "src": [number % 4 * 8, number // 4 * 8], "f": flips, **more}


def layer(name="Tiles", **fields):
    return {"__identifier": name, "__type": "Tiles", "__gridSize": 8, "__cWid": 4, "__cHei": 3, "__opacity": 1,
            "__pxTotalOffsetX": 0, "__pxTotalOffsetY": 0, "__tilesetDefUid": 7, "layerDefUid": 1, "visible": True,
            "gridTiles": [], "autoLayerTiles": [], "entityInstances": [], **fields}


def level(name, *layers, x=0, y=0, size=(32, 24), **fields):
    return {"identifier": name, "worldX": x, "worldY": y, "pxWid": size[0], "pxHei": size[1], "__bgColor": "#203040",
            "layerInstances": list(layers), **fields}


def project(*levels, **fields):
    values = [{"value": 5, "identifier": "water", "color": "#0000ff"}, {"value": 1, "color": "#ff0000"}]
    return {"jsonVersion": "1.5.3", "worldLayout": "Free", "levels": list(levels),
            "defs": {"layers": [{"uid": 1, "gridSize": 8, "intGridValues": values}],
                     "tilesets": [{"uid": 7, "relPath": "art/sheet.png", "tileGridSize": 8},
                                  {"uid": 8, "relPath": None, "embedAtlas": "LdtkIcons", "tileGridSize": 16}]},
            **fields}


class Ldtk(MapTest):
    def setUp(self):
        super().setUp()
        self.random = random.Random(4)
        self.sheet = Image.frombytes("RGBA", (32, 16), self.random.randbytes(32 * 16 * 4))
        self.sheet.putalpha(self.sheet.getchannel("A").point(lambda alpha: 255 * (alpha > 90)))
        (self.folder / "art").mkdir()
        self.sheet.save(self.folder / "art" / "sheet.png")

    def save(self, content, name="game.ldtk"):
        return self.write(name, json.dumps(content))

    def scatter(self):
        pick = self.random.randrange
        return [tile(pick(-6, 32), pick(-6, 24), pick(8), pick(4)) for _ in range(25)]

    def busy_level(self, name, **fields):
        return level(name, layer("Top", gridTiles=self.scatter(), **{"__pxTotalOffsetX": 3, "__pxTotalOffsetY": -2}),
                     layer("Off", gridTiles=self.scatter(), visible=False),
                     layer("Rules", autoLayerTiles=self.scatter(), intGridCsv=[1] * 12), **fields)

    def paint(self, source):
        picture = Image.new("RGBA", (source["pxWid"], source["pxHei"]), GROUND)
        for each in reversed(source["layerInstances"]):
            for placed in each["gridTiles"] + each["autoLayerTiles"] if each["visible"] else []:
                art = self.sheet.crop((*placed["src"], placed["src"][0] + 8, placed["src"][1] + 8))
                art = art.transpose(Image.FLIP_LEFT_RIGHT) if placed["f"] & 1 else art
                art = art.transpose(Image.FLIP_TOP_BOTTOM) if placed["f"] & 2 else art
                picture.paste(art, (placed["px"][0] + each["__pxTotalOffsetX"],
                                    placed["px"][1] + each["__pxTotalOffsetY"]), art)
        return picture

    def assert_world(self, file, size, placed, *args):
        expected = Image.new("RGBA", size)
        for source, corner in placed:
            expected.paste(self.paint(source), corner)
        self.assert_same(self.render(file, "--strict", *args), expected)

    def test_a_world_and_each_of_its_levels(self):
        attic = self.busy_level("Attic", x=-3, y=10, worldDepth=1)
        hall, yard = self.busy_level("Great_hall", x=-20, y=-5, size=(30, 21)), self.busy_level("Yard", x=10, y=-5)
        file = self.save(project(attic, hall, yard))
        self.assertEqual(self.measure(file), ("ldtk", 8, 5, 8, 8))
        self.assert_world(file, (62, 39), [(hall, (0, 0)), (yard, (30, 0)), (attic, (17, 15))])
        self.assert_same(self.render(file, "--level", "great hall"), self.paint(hall))
        self.assert_same(self.render(self.write("link", "<tilemap src='game.ldtk' level='Yard'/>")), self.paint(yard))
        self.assertIn("no level 'Cave'; the project has Attic, Great_hall, Yard", self.refusal(file, "--level", "Cave"))

    def test_rows_columns_and_several_worlds(self):
        a, b, c = (self.busy_level(name, x=-1, y=-1) for name in "ABA")
        self.assert_world(self.save(project(a, b, worldLayout="LinearVertical")), (32, 48), [(a, (0, 0)), (b, (0, 24))])
        file = self.save(project(worlds=[{"identifier": "Day", "worldLayout": "LinearHorizontal", "levels": [a, b]},
                                         {"identifier": "Night", "worldLayout": "Free", "levels": [c]}]))
        self.assert_world(file, (64, 48), [(a, (0, 0)), (b, (32, 0)), (c, (0, 24))])
        self.assert_world(file, (64, 24), [(a, (0, 0)), (b, (32, 0))], "--level", "Day")
        self.assert_same(self.render(file, "--level", "Night/A"), self.paint(c))

    def test_levels_in_files_of_their_own(self):
        cave = self.busy_level("Cave")
        own = self.save(cave, "game/Cave.ldtkl")
        file = self.save(project(*(level(name, layerInstances=None, externalRelPath=f"game/{name}.ldtkl")
                                   for name in ("Cave", "Lost"))))
        self.assert_same(self.render(file, "--level", "Cave", "--strict"), self.paint(cave))
        self.assert_same(self.render(own, "--strict"), self.paint(cave))
        self.assertIn("'Lost' is drawn without its layers", self.tilemap("render", file, "-o", "out.png").stderr)
        self.assertIn("needs the project", self.refusal(self.save(cave, "stray/Cave.ldtkl")))

    def test_entities_and_plain_values_are_left_out_beside_tiles(self):
        art = layer(gridTiles=self.scatter())
        hero = {"__identifier": "Hero", "px": [8, 8], "width": 8, "height": 8, "__smartColor": "#ffffff",
                "__tile": {"tilesetUid": 7, "x": 0, "y": 0, "w": 8, "h": 8}}
        file = self.save(project(level("A", layer(entityInstances=[hero]), layer(intGridCsv=[1] * 12), art)))
        self.assert_same(self.render(file, "--strict"), self.paint(level("A", art)))

    def test_a_level_with_no_tiles_shows_its_values(self):
        old = [{"coordId": 1, "v": 4}, {"coordId": 3, "v": 0}, {"coordId": 4, "v": 0}]
        for values in ({"intGridCsv": [0, 5, 0, 1, 1] + [0] * 7}, {"intGrid": old}):
            picture = self.render(self.save(project(level("A", layer(**values)))))
            self.assertEqual([picture.getpixel((n % 4 * 8, n // 4 * 8 + 7)) for n in range(6)],
                             [GROUND, (0, 0, 255, 255), GROUND, (255, 0, 0, 255), (255, 0, 0, 255), GROUND])

    def test_opacity(self):
        Image.new("RGBA", (32, 16), "white").save(self.folder / "art" / "sheet.png")
        faint = layer(gridTiles=[tile(0, 0, 0, a=0.5)], **{"__opacity": 0.5})
        picture = self.render(self.save(project(level("A", faint))))
        for got, ground in zip(picture.getpixel((4, 4)), GROUND):
            self.assertAlmostEqual(got, ground + (255 - ground) / 4, delta=1)

    def test_background_pictures(self):
        def show(mode, corner, scale, crop):
            place = {"__bgPos": {"topLeftPx": corner, "scale": [scale, scale], "cropRect": crop}}
            return self.render(self.save(project(level("A", size=(70, 24), bgRelPath="sky.png", bgPos=mode, **place))))
        sky = self.sheet.convert("RGB")
        sky.save(self.folder / "sky.png")
        expected = Image.new("RGBA", (70, 24), GROUND)
        expected.paste(sky.crop((4, 2, 20, 14)).resize((32, 24), Image.NEAREST), (6, 0))
        self.assert_same(show("Contain", [6, 0], 2, [4, 2, 16, 12]), expected)
        self.assert_same(show("Repeat", [0, 0], 1, [0, 0, 32, 16]).crop((32, 16, 64, 24)), sky.crop((0, 0, 32, 8)))

    def test_a_sheet_that_is_moved_lacking_or_built_in_does_not_fail_the_project(self):
        source = self.busy_level("A")
        file = self.save(project(source))
        (self.folder / "art" / "sheet.png").rename(self.folder / "sheet.png")
        self.assert_same(self.render(file), self.paint(source))
        (self.folder / "sheet.png").rename(self.folder / "other.png")
        self.assert_same(self.render(file, "--tiles", "other.png", "--strict"), self.paint(source))
        self.assertIn("sheet.png", self.tilemap("render", file, "-o", "out.png").stderr)
        file = self.save(project(level("A", layer(gridTiles=[tile(0, 0, 0)], **{"__tilesetDefUid": 8}))))
        self.assertIn("built into LDtk", self.tilemap("render", file, "-o", "out.png").stderr)

    def test_bad_projects_are_refused(self):
        self.assertIn("0.5.2; expected 0.6.0", self.refusal(self.save(project(level("A"), jsonVersion="0.5.2"))))
        self.assertIn("has no levels", self.refusal(self.save(project())))
        self.assertIn("'A' has no size", self.refusal(self.save(project(level("A", size=(0, 8))))))
        self.assertIn("limit of 536870912", self.refusal(self.save(project(level("A"), level("B", x=1e12)))))
        self.assertIn("limit of 32768", self.refusal(self.save(project(*[{"pxWid": 1, "pxHei": 1}] * 32769))))
        self.assertIn("bad JSON", self.refusal(self.write("cut.ldtk", json.dumps(project(level("A")))[:-9])))
