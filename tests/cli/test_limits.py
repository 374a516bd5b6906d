"""Input just under and just past each limit, with 1 GiB of address space. Tiled, Town, images and downloads have
their limits in their own files."""
import base64
import json
import struct
import zlib

from tests.cli.support import MEBI, SOURCE, ProgramTest, cap_memory, make_sheet


def pack(cells):
    return base64.b64encode(zlib.compress(cells, 1)).decode()


def tag(content="0", size="1,1", tile="16,16", enc="hex_4", more=""):
    return f"<tilemap tiles='sheet.png' tileSize='{tile}' mapSize='{size}' enc='{enc}' {more}>{content}</tilemap>"


def gmcp(content="0", size="1,1", tile="16,16", enc="hex_4", more=""):
    info = json.dumps({"tile-url": "sheet.png", "tile-size": tile, "map-size": size, "encoding": enc})
    return f'beip.tilemap.info {{"M": {info[:-1]}{more}}}}}\nbeip.tilemap.data {{"M": "{content}"}}\n'


def world(width, height, n_tiles):
    header = struct.pack("<HIH4s3I5x", 25, 0, 4, b"TEST", width, height, width * height % (1 << 32))
    return header + bytes(8 * n_tiles + 32)


class LimitTest(ProgramTest):
    def setUp(self):
        super().setUp()
        make_sheet(self.folder / "sheet.png", tile_px=64)

    def draw(self, content, *options, status=0, output="out.png"):
        (self.folder / output).unlink(missing_ok=True)
        done = self.tilemap("render", self.write("map", content), "-o", output, *options, status=status,
                            preexec_fn=cap_memory)
        self.assertEqual((self.folder / output).exists(), status == 0)
        return done.stderr

    def accept(self, content, *options):
        self.draw(content, "--crop", "0,0,1,1", *options)

    def refuse(self, content, words, *options, output="out.png"):
        self.assertRegex(self.draw(content, *options, status=1, output=output), rf"\b{words}\b")


class TagsAndGmcp(LimitTest):
    def test_cells_a_side(self):
        for form in (tag, gmcp):
            self.accept(form("0" * 256 * 256, "256,256"))
            for size in ("257,1", "1,257", "65536,65536", "4294967297,1", "9" * 40 + ",1"):
                self.refuse(form("0" * 257, size), 256)

    def test_pixels_a_tile_side(self):
        for form in (tag, gmcp):
            self.accept(form(tile="256,256"))
            for tile in ("257,16", "16,257", "9" * 40 + ",16"):
                self.refuse(form(tile=tile), 256)

    def test_layers(self):
        self.accept(tag(pack(bytes(2 * 8 * 256 * 256)), "256,256", enc="zbase64_16", more="layers='8'"))
        for n_layers in (9, 1 << 32, 10**40):
            self.refuse(tag("0" * 9, more=f"layers='{n_layers}'"), 8)

    def test_length(self):
        self.accept(tag("0" + " " * (2 * MEBI - len(tag()))))
        self.refuse(tag("0" + " " * (2 * MEBI - len(tag()) + 1)), "2 MiB")
        self.refuse(tag("0" * 31 * MEBI).removesuffix("</tilemap>"), "2 MiB")
        self.accept(gmcp("0" + " " * (2 * MEBI - 100)))
        self.refuse(gmcp("0" + " " * 2 * MEBI), "2 MiB")

    def test_data_that_inflates_too_far(self):
        bomb = base64.b64encode(zlib.compress(bytes(64 * MEBI), 3)).decode()
        for form in (tag, gmcp):
            self.refuse(form(bomb, "11,11", enc="zbase64_8"), 121)

    def test_attributes(self):
        self.accept(tag(more=" ".join(f"a{n}=''" for n in range(60))))
        for n_more in (61, 100000):
            self.refuse(tag(more=" ".join(f"a{n}=''" for n in range(n_more))), 64)

    def test_nesting(self):
        self.accept(gmcp(more=', "x": ' + "[" * 62 + "]" * 62))
        for depth in (63, 500000):
            self.refuse(gmcp(more=', "x": ' + "[" * depth + "]" * depth), 64)

    def test_definitions(self):
        source = tag(more="defs='defs.json'")
        self.write("defs.json", '{"0": {"x": ' + "[" * 62 + "]" * 62 + "}}")
        self.accept(source)
        self.write("defs.json", '{"0": {"x": ' + "[" * 63 + "]" * 63 + "}}")
        self.refuse(source, 64)
        self.write("defs.json", "{}" + " " * 32 * MEBI)
        self.refuse(source, "32 MiB")
        self.write("defs.json", json.dumps({str(n): {"pic": [f"{n}.png", 0, 0]} for n in range(2049)}))
        self.refuse(source, 2048)
        self.write("defs.json", json.dumps({"0": dict.fromkeys(range(262145), 0)}))
        self.refuse(source, "members than the limit of 262144")


class Files(LimitTest):
    SAMPLES = {
        "tag": tag(),
        "gmcp": gmcp(),
        "sketch": "###\n#.#\n###\n",
        "tmx": '<map width="1" height="1" tilewidth="8" tileheight="8"/>',
        "tmj": '{"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": []}',
        "town": 'MAI {"size": [1, 1], "default": {"pic": ["sheet.png", 0, 0]}}\n',
        "growtopia": world(1, 1, 1).decode(),
    }

    def test_size(self):
        for name, text in self.SAMPLES.items():
            with self.subTest(name):
                self.accept(text.ljust(32 * MEBI, "\n"))
                self.refuse(text.ljust(32 * MEBI + 1, "\n"), "32 MiB")

    def test_files_together(self):
        def naming(n_tilesets):
            tilesets = "".join(f'<tileset firstgid="{n + 1}" source="{n}.tsj"/>' for n in range(n_tilesets))
            return self.SAMPLES["tmx"].replace("/>", f">{tilesets}</map>")
        for n in range(3):
            self.write(f"{n}.tsj", '{"tilewidth": 8, "tileheight": 8, "tiles": []}'.ljust(22 * MEBI))
        self.accept(naming(2))
        self.refuse(naming(3), "64 MiB")

    def test_endless_input(self):
        self.assertIn("32 MiB", self.tilemap("info", "/dev/zero", status=1, preexec_fn=cap_memory).stderr)

    def test_deep_json_that_is_no_map(self):
        for text in ("[" * MEBI, '\ufeff {"a":' + '{"a":' * MEBI):
            self.refuse(text, "limit of 64")

    def test_a_sketch(self):
        self.accept(("#" * 256 + "\n") * 256)
        for text in ("#" * 31 * MEBI, "##\n" * 10 * MEBI):
            self.refuse(text, 256)

    def test_a_declared_town_size(self):
        for size in ("4097, 4096", "65536, 65536", "2000000000, 2000000000"):
            self.refuse(self.SAMPLES["town"].replace("1, 1", size), 16 * MEBI)

    def test_a_growtopia_world(self):
        self.accept(world(255, 257, 65535))
        for width, height in ((256, 256), (65536, 65536), (0xFFFFFFFF, 0xFFFFFFFF)):
            self.refuse(world(width, height, 65536), 65535)
        self.accept(bytes(32 * MEBI), "--bare-width", 2048)


class Pictures(LimitTest):
    def test_exported_pixels(self):
        self.refuse(tag("0" * 129 * 128, "129,128", "256,256"), "1024M.*--scale or --crop")
        self.draw(tag("0" * 256 * 256, "256,256", "256,256"), "--scale", "0.01")

    def test_an_animation(self):
        self.refuse(tag("0" * 256, "256,1", "64,64"), 16383, output="out.webp")
        self.refuse(tag("0" * 65 * 64, "65,64", "64,64"), "16M", output="out.webp")

    def test_ordinary_maps(self):
        examples = sorted(SOURCE.glob("data/examples/*"))
        self.assertGreater(len(examples), 3)
        for source in (*examples, SOURCE / "tests/data/growtopia/scene.dat"):
            with self.subTest(source.name):
                self.draw(source.read_bytes())
                self.draw(source.read_bytes(), "--duration", 300, output="out.webp")
                self.assertIn("\033[", self.tilemap("show", source, preexec_fn=cap_memory).stdout)
