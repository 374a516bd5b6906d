"""Pictures and Universal VTT files as maps."""
import base64
import io
import json
import random

from PIL import Image, ImageOps

from tests.cli.support import ProgramTest


def noise(width, height):
    return Image.frombytes("RGB", (width, height), random.Random(width).randbytes(width * height * 3))


def encode(picture, kind="PNG", **options):
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def battle_map(picture, cells=(6, 4), origin=(0, 0), kind="PNG", **changes):
    """Two rooms, with a door and a window in the wall between them, which runs down the middle."""
    def moved(*pairs):
        return points(*((x + origin[0], y + origin[1]) for x, y in pairs))
    return {"format": 0.3,
            "resolution": {"map_origin": points(origin)[0], "map_size": points(cells)[0],
                           "pixels_per_grid": picture.width // cells[0]},
            "line_of_sight": [moved((3, 0), (3, 1)), moved((3, 2), (3, 3))],
            "portals": [{"bounds": moved((3, 1), (3, 2)), "closed": True},
                        {"bounds": moved((3, 3), (3, 4)), "closed": False}],
            "image": base64.b64encode(encode(picture, kind, lossless=True)).decode(), **changes}


class MapTest(ProgramTest):
    def measure(self, source, *args):
        info = json.loads(self.tilemap("info", source, "--json", "--strict", *args).stdout)
        return info["format"], info["width"], info["height"], info["tile_width"], info["tile_height"]

    def refusal(self, source, *args, status=1):
        return self.tilemap("render", source, "-o", "out.png", *args, status=status).stderr

    def assert_same(self, got, expected):
        self.assertEqual(got.size, expected.size)
        self.assertTrue(got.tobytes() == expected.convert("RGBA").tobytes())


class Pictures(MapTest):
    def setUp(self):
        super().setUp()
        self.picture = noise(290, 220)
        self.file = self.write("crypt.png", encode(self.picture))

    def test_every_grid_leaves_the_picture_as_it_is(self):
        for args, size in [([], (1, 1, 290, 220)), (["--grid", "70"], (4, 3, 70, 70)),
                           (["--grid", "70", "--grid-offset", "5,5"], (4, 3, 70, 70)),
                           (["--grid", "13x10"], (13, 10, 22, 22)), (["--grid", "36.7"], (8, 6, 37, 37))]:
            with self.subTest(args):
                self.assertEqual(self.measure(self.file, *args), ("picture", *size))
                self.assert_same(self.render(self.file, *args), self.picture)

    def test_a_crop_is_in_the_grid_s_cells(self):
        self.assert_same(self.render(self.file, "--grid", "4x3", "--grid-offset", "5,5", "--crop", "1,2,2,1"),
                         self.picture.crop((75, 145, 215, 215)))

    def test_the_name_gives_the_grid_unless_an_option_does(self):
        file = self.write("Crypt [20x14].jpg", encode(noise(400, 280), "JPEG"))
        self.assertEqual(self.measure(file), ("picture", 20, 14, 20, 20))
        self.assertEqual(self.measure(file, "--grid", "40"), ("picture", 10, 7, 40, 40))

    def test_a_photograph_is_turned_as_its_camera_says(self):
        upright = self.render(self.write("photo.jpg", encode(self.picture, "JPEG")))
        for orientation in range(1, 9):
            with self.subTest(orientation):
                exif = Image.Exif()
                exif.endian = "<>"[orientation % 2]
                exif[0x0112] = orientation
                upright.info["exif"] = exif.tobytes()
                photo = self.write("photo.jpg", encode(self.picture, "JPEG", exif=exif))
                self.assert_same(self.render(photo, "--grid", "50", "--grid-offset", "3,4"),
                                 ImageOps.exif_transpose(upright.copy()))

    def test_a_link_carries_the_grid(self):
        link = self.write("link", "<tilemap src='crypt.png' GRID='70' gridoffset='10,10'/>")
        self.assert_same(self.render(link, "--crop", "0,0,1,1"), self.picture.crop((10, 10, 80, 80)))
        self.assertEqual(self.measure(link, "--grid", "35")[1:3], (8, 6))
        link = self.write("link", "<tilemap src='crypt.png' grid='big'/>")
        self.assertIn("grid is 'big'; expected", self.refusal(link))

    def test_mistakes_are_named(self):
        self.assertIn("--grid is '70,5'; expected", self.refusal(self.file, "--grid", "70,5", status=2))
        self.assertIn("--grid-offset is '5'", self.refusal(self.file, "--grid-offset", "5", status=2))
        self.assertIn("add --grid", self.refusal(self.file, "--grid-offset", "5,5"))
        self.assertIn("outside the picture", self.refusal(self.file, "--grid", "9", "--grid-offset", "900,0"))
        self.assertIn("too small for 1400x980 cells", self.refusal(self.file, "--grid", "1400x980"))
        self.assertIn("far from square", self.refusal(self.file, "--grid", "70x70", "--strict"))
        self.assertIn("only for a picture", self.refusal(self.write("sketch", "###\n"), "--grid", "9", "--strict"))
        self.assertIn("cut short", self.refusal(self.write("half.png", self.file.read_bytes()[:9000])))
        self.assertIn("a TIFF picture; expected a PNG", self.refusal(self.write("scan", encode(self.picture, "TIFF"))))
        self.assertIn("export it as a PNG", self.refusal(self.write("cave.svg", '<?xml version="1.0"?><svg/>')))
        self.assertIn("unpack it", self.refusal(self.write("pack.zip", b"PK\3\4" + bytes(26))))
        self.assertIn("post URL --grid 70", self.tilemap("tag", self.file, status=1).stderr)

    def test_it_shows_in_a_terminal(self):
        for args in ([], ["--grid", "70"]):
            shown = self.tilemap("show", self.file, "--format", "symbols", "--size", "40x20", *args).stdout
            self.assertGreater(shown.count("\n"), 10)


class UniversalVtt(MapTest):
    def setUp(self):
        super().setUp()
        self.picture = noise(144, 96)

    def save(self, content):
        return self.write("map.dd2vtt", content if isinstance(content, str) else json.dumps(content))

    def test_files_as_tools_write_them(self):
        plain = battle_map(self.picture)
        text = json.dumps(plain)
        for name, content in {
            "plain": plain, "webp": battle_map(self.picture, kind="WEBP"), "version": {**plain, "format": "1.0"},
            "cropped": battle_map(self.picture, origin=(12, -7)), "real sizes": battle_map(self.picture, (6.0, 4.0)),
            "made smaller": text.replace('"pixels_per_grid": 24', '"pixels_per_grid": 256'),
            "escaped": "\ufeff" + text.replace("/", "\\/").replace("+", "\\u002B"),
            "data URL": {**plain, "image": "data:image/png;base64," + plain["image"]},
            "sorted": json.dumps({**plain, "layers": [], "lights": None}, sort_keys=True, indent=1),
        }.items():
            with self.subTest(name):
                file = self.save(content)
                self.assertEqual(self.measure(file), ("uvtt", 6, 4, 24, 24))
                self.assertRegex(self.tilemap("info", file).stdout, "Walls: +2 pieces\nDoors: +1, at d2\nWindows: +1\n")
                self.assert_same(self.render(file), self.picture)

    def test_cells_follow_the_canvas_when_the_origin_is_within_one(self):
        file = self.save(battle_map(self.picture, origin=(1.75, 0.25)))
        self.assert_same(self.render(file), self.picture)
        self.assert_same(self.render(file, "--crop", "0,1,1,1"), self.picture.crop((6, 18, 30, 42)))

    def test_walls_outside_are_dropped_and_outlines_are_closed(self):
        file = self.save(battle_map(self.picture, line_of_sight=[points((40, 1), (50, 1))],
                                    objects_line_of_sight=[points((1, 1), (2, 1), (2, 2), (1.01, 1.01))]))
        self.assertRegex(self.tilemap("info", file).stdout, "Walls: +4 pieces")

    def test_a_path_in_place_of_the_picture_is_not_opened(self):
        self.write("secret.png", encode(self.picture))
        for image in ("secret.png", str(self.folder / "secret.png"), "", None):
            file = self.save(battle_map(self.picture, image=image))
            self.assertIn("holds no picture", self.refusal(file))
        self.assert_same(self.render(file, "--tiles", "secret.png"), self.picture)

    def test_bad_files_are_refused(self):
        plain = battle_map(self.picture)
        self.assertIn("gives no grid", self.refusal(self.save({**plain, "resolution": {"pixels_per_grid": 0}})))
        self.assertIn("bad JSON", self.refusal(self.save(json.dumps(plain)[:-500])))
        self.assertIn("picture: found", self.refusal(self.save({**plain, "image": "AAAA"})))
        zigzag = points(*((n % 2, 1) for n in range(66000)))
        self.assertIn("limit of 65536", self.refusal(self.save({**plain, "line_of_sight": [zigzag]})))
        self.assertIn("no map was found", self.refusal(self.save({"resolution": plain["resolution"]})))
