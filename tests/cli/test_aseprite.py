"""Aseprite files, written here by the format's specification."""
import random
import struct
import zlib

from PIL import Image, ImageChops

from tests.cli.test_pictures import MapTest, noise

SIZE = (16, 12)
VISIBLE, BACKGROUND, REFERENCE = 1, 8, 64


def chunk(kind, data):
    return struct.pack("<IH", len(data) + 6, kind) + data


def layer(flags=VISIBLE, kind=0, depth=0, blend=0, opacity=255):
    return chunk(0x2004, struct.pack("<6HB3xH4s", flags, kind, depth, 0, 0, blend, opacity, 4, b"name") + bytes(4))


def cel(index, data, kind=2, at=(0, 0), opacity=255, lift=0):
    return chunk(0x2005, struct.pack("<HhhBHh5x", index, *at, opacity, kind, lift) + data)


def pixels(picture, pack=zlib.compress):
    return struct.pack("<HH", *picture.size) + pack(picture.tobytes())


def sprite(*chunks, bits=32, clear=0):
    def frame(*parts):
        return struct.pack("<IHHH2xI", 16 + sum(map(len, parts)), 0xF1FA, len(parts), 100, len(parts)) + b"".join(parts)
    frames = frame(*chunks) + frame(cel(0, struct.pack("<H", 0), kind=1))
    return struct.pack("<I5HI10xB99x", 128 + len(frames), 0xA5E0, 2, *SIZE, bits, 1, clear) + frames


def flat(colour, size=SIZE):
    return Image.new("RGBA", size, colour)


class Aseprite(MapTest):
    def show(self, *chunks, **options):
        return self.render(self.write("art.aseprite", sprite(*chunks, **options)))

    def test_it_is_a_sheet(self):
        art = noise(*SIZE).convert("RGBA")
        self.write("art.ase", sprite(layer(), cel(0, pixels(art))))
        tag = self.write("map", "<tilemap tiles='art.ase' tileSize='8,12' mapSize='1,1' enc='hex_4'>1</tilemap>")
        self.assert_same(self.render(tag, "--strict"), art.crop((8, 0, 16, 12)))

    def test_only_visible_layers_are_drawn_and_in_their_order(self):
        art, red = noise(9, 7).convert("RGBA"), pixels(flat("red"))
        expected = flat("blue")
        expected.paste(art, (-2, 8))
        self.assert_same(self.show(layer(), layer(), layer(0), layer(VISIBLE | REFERENCE), layer(0, kind=1),
                                   layer(depth=1), layer(), cel(1, pixels(art, bytes), 0, (-2, 8)),
                                   cel(0, pixels(flat("blue"))), cel(2, red), cel(3, red), cel(5, red),
                                   cel(6, red, lift=-7)), expected)

    def test_opacity_and_blend_modes(self):
        below, above = noise(*SIZE), noise(*SIZE).rotate(180)
        for blend, opacity, expected in [
            (0, 64, Image.blend(below, above, 0.25)), (1, 255, ImageChops.multiply(below, above)),
            (2, 255, ImageChops.screen(below, above)), (3, 255, ImageChops.overlay(below, above)),
            (4, 255, ImageChops.darker(below, above)), (10, 255, ImageChops.difference(below, above)),
            (16, 255, ImageChops.add(below, above)), (17, 255, ImageChops.subtract(below, above)), (15, 255, None),
        ]:
            with self.subTest(blend):
                got = self.show(layer(), layer(blend=blend, opacity=opacity), cel(0, pixels(below.convert("RGBA"))),
                                cel(1, pixels(above.convert("RGBA")))).convert("RGB")
                pair = (got, expected) if expected else (got.convert("L"), above.convert("L"))
                self.assertLessEqual(max(ImageChops.difference(*pair).tobytes()), 2)

    def test_grey_and_indexed_colours(self):
        grey = noise(*SIZE).convert("LA")
        self.assert_same(self.show(layer(), cel(0, pixels(grey)), bits=16), grey)
        colours = [(9, 8, 7, 255), (200, 0, 0, 255), (0, 0, 200, 255)]
        new = chunk(0x2019, struct.pack("<III8x", 3, 0, 2) + b"".join(b"\1\0" + bytes(c) + b"\1\0x" for c in colours))
        old = chunk(4, b"\1\0\0\3" + b"".join(bytes(c[:3]) for c in colours))
        indexes = cel(0, pixels(Image.frombytes("L", (3, 1), b"\0\1\2")))
        for palette, flags, second in [(new, VISIBLE, (0, 0, 0, 0)), (old, VISIBLE | BACKGROUND, colours[1])]:
            got = self.show(palette, layer(flags), indexes, bits=8, clear=1)
            self.assertEqual([got.getpixel((x, 0)) for x in range(3)], [colours[0], second, colours[2]])

    def test_a_tilemap_layer(self):
        art = noise(4, 4).convert("RGBA")
        packed = zlib.compress(bytes(64) + art.tobytes())
        tileset = chunk(0x2023, struct.pack("<IIIHH16xHI", 0, 6, 2, 4, 4, 0, len(packed)) + packed)
        values = zlib.compress(struct.pack("<4I", 1, 0, 1 | 1 << 31, 1 | 1 << 29))
        head = struct.pack("<3H4I10x", 2, 2, 32, (1 << 29) - 1, 1 << 31, 1 << 30, 1 << 29)
        expected = flat(0)
        expected.paste(art, (4, 0))
        expected.paste(art.transpose(Image.FLIP_LEFT_RIGHT), (4, 4))
        expected.paste(art.transpose(Image.TRANSPOSE), (8, 4))
        self.assert_same(self.show(tileset, layer(kind=2), cel(0, head + values, 3, (4, 0))), expected)

    def test_damage_is_named(self):
        whole = sprite(layer(), cel(0, pixels(noise(*SIZE).convert("RGBA"))))
        junk = struct.pack("<HH", *SIZE) + random.Random(1).randbytes(40)
        for content, cause in [(whole[:300], "cut short"), (sprite(layer(), cel(0, junk)), "cannot be read"),
                               (sprite(layer(), cel(0, b"\xff" * 9)), "less data"), (sprite(cel(0, junk)), "declare")]:
            self.assertIn(cause, self.refusal(self.write("art.aseprite", content)))
