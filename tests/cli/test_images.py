"""Sheets: their formats, their limits, and the process that decodes them."""
import json
import os
import random
import shutil
import struct
import subprocess
import time
import zlib
from pathlib import Path

import numpy
from PIL import Image

from tests.cli.support import BUILD, TILEMAP, ProgramTest, cap_memory, make_sheet, tile_colour

DECODER = next(BUILD.glob("lib*/**/chat-tilemap/tilemap-decode"))
REPLY_BYTES = 256
TAG = "<tilemap tiles='sheet' tileSize='16,16' mapSize='2,1' enc='hex_4'>13</tilemap>"


def png_header(width, height):
    chunk = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + struct.pack(">I", 13) + chunk + struct.pack(">I", zlib.crc32(chunk))


def level_of(names):
    tilesets = [{"firstgid": 1 + 16 * n, "tilewidth": 16, "tileheight": 16, "image": name}
                for n, name in enumerate(names)]
    layer = {"type": "tilelayer", "width": 1, "height": 1, "data": [1]}
    return json.dumps({"width": 1, "height": 1, "tilewidth": 16, "tileheight": 16, "tilesets": tilesets,
                       "layers": [layer]})


class Images(ProgramTest):
    def setUp(self):
        super().setUp()
        self.map = self.write("map.tilemap", TAG)
        self.sheet = Image.open(make_sheet(self.folder / "source.png")).convert("RGB")

    def refusal(self, source):
        return self.tilemap("render", source, "-o", "out.png", status=1, preexec_fn=cap_memory).stderr

    def test_every_format_is_told_by_its_content(self):
        saves = [("PNG", {}), ("GIF", {}), ("BMP", {}), ("WEBP", {"lossless": True}), ("WEBP", {"quality": 100}),
                 ("WEBP", {"lossless": True, "exif": b"Exif\0\0"}), ("JPEG", {"quality": 98}),
                 ("JPEG", {"quality": 98, "progressive": True})]
        for kind, options in saves:
            with self.subTest(kind=kind, **options):
                self.sheet.save(self.folder / "sheet", kind, **options)
                for got, expected in zip(self.render(self.map).getpixel((24, 8)), tile_colour(3)):
                    self.assertAlmostEqual(got, expected, delta=4)

    def assert_reads_as_pillow_does(self, name):
        """Also when it is shrunk, which takes the means of premultiplied pixels."""
        data = (self.folder / name).read_bytes()
        with Image.open(self.folder / name) as picture:
            kind, expected = picture.format.lower(), picture.convert("RGBA").convert("RGBa")
        for shrink in (1,) if kind == "jpeg" else (1, 4, 16):
            small = expected.reduce(shrink)
            reply = subprocess.run([DECODER, kind, *map(str, (*expected.size, shrink))], input=data,
                                   capture_output=True).stdout
            self.assertEqual(reply[:4], bytes(4), reply[8:REPLY_BYTES].rstrip(b"\0"))
            found = numpy.frombuffer(reply[REPLY_BYTES:], "u1").reshape(small.height, small.width, 4)
            wanted = numpy.frombuffer(small.tobytes(), "u1").reshape(found.shape)[..., [2, 1, 0, 3]]
            self.assertLessEqual(abs(found.astype(int) - wanted).max(), 1)

    def test_every_variant_has_the_pixels_that_pillow_reads(self):
        noise = Image.frombytes("RGBA", (13, 9), random.Random(1).randbytes(13 * 9 * 4)).resize((203, 131))
        frames = {"save_all": True, "append_images": [noise.rotate(9)]}
        saves = [*(("PNG", mode, {}) for mode in ("1", "L", "LA", "P", "RGB", "RGBA")), ("PNG", "RGBA", frames),
                 ("PNG", "L", {"transparency": 128}), *(("BMP", mode, {}) for mode in ("1", "L", "P", "RGB")),
                 *(("JPEG", mode, {"progressive": steps}) for mode in ("L", "RGB", "CMYK") for steps in (0, 1)),
                 ("GIF", "L", {"interlace": False, "transparency": 128}), ("GIF", "RGB", frames),
                 ("WEBP", "RGB", {}), ("WEBP", "RGBA", {}), ("WEBP", "RGBA", {"lossless": True}),
                 ("WEBP", "RGBA", frames)]
        for kind, mode, options in saves:
            with self.subTest(kind=kind, mode=mode, options=list(options)):
                noise.convert(mode).save(self.folder / "image", kind, **options)
                self.assert_reads_as_pillow_does("image")

    def test_bitmaps_that_pillow_does_not_write(self):
        red, green, blue, black, clear = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (0, 0, 0, 255), (0,) * 4
        palette = "0000ff00 00ff0000 ff000000"
        cases = {  # the height, the bits of a pixel, the packing, the palette or masks, the pixels, and what they show
            "runs of 8": (2, 8, 1, palette, "0003 000102 00 0000 0002 0100 0201 0001", [clear, green, green]),
            "runs of 4": (2, 4, 2, palette, "0003 0120 0000 0321 0001", [blue, green, blue]),
            "4 bits, from the top": (-2, 4, 0, palette, "22f00000 01200000", [blue, blue, black]),
            "5, 5 and 5": (2, 16, 0, "", "007c e003 1f00 0000 0000 1f00 007c 0000", [black, blue, red]),
            "5, 6 and 5": (2, 16, 3, "00f80000 e0070000 1f000000", "00f8 e007 1f00 0000 0000 1f00 00f8 0000",
                           [black, blue, red]),
        }
        for name, (height, bits, packing, table, data, top_row) in cases.items():
            with self.subTest(name):
                info = struct.pack("<IiiHHI20x", 40, 3, height, 1, bits, packing) + bytes.fromhex(table)
                self.write("image", struct.pack("<2s8xI", b"BM", 14 + len(info)) + info + bytes.fromhex(data))
                self.assertEqual(list(self.render("image").getdata()), [*top_row, red, green, blue])

    def test_a_file_that_is_cut_short_is_refused(self):
        for kind in ("PNG", "JPEG", "WEBP", "GIF", "BMP"):
            with self.subTest(kind):
                self.sheet.save(self.folder / "sheet", kind)
                os.truncate(self.folder / "sheet", (self.folder / "sheet").stat().st_size * 9 // 10)
                self.assertIn("damaged", self.refusal(self.map))

    def test_other_formats_reach_no_decoder(self):
        self.sheet.save(self.folder / "sheet", "TIFF")
        self.assertIn("expected a PNG, JPEG, GIF, BMP or WebP", self.refusal(self.map))
        self.write("sheet", "<svg xmlns='http://www.w3.org/2000/svg' width='64' height='64'/>")
        self.assertIn("SVG", self.refusal(self.map))

    def test_a_huge_image_is_refused_by_its_header(self):
        headers = [png_header(32768, 16), png_header(10241, 10240), png_header(2**31, 2**31),
                   b"GIF89a\xff\xff\xff\xff", b"BM" + bytes(12) + struct.pack("<Iii", 40, 40000, -40000),
                   b"\xff\xd8\xff\xc0\x00\x11\x08\xff\xff\xff\xff", b"RIFF\0\0\0\0WEBPVP8X" + bytes(8) + b"\xff" * 6]
        for header in headers:
            self.write("sheet", header)
            self.assertIn("32767 a side and 100M", self.refusal(self.map))
        self.assertIn("100M", self.refusal(self.write("level.json", level_of(["sheet"]))))

    def test_the_largest_images_are_drawn_under_the_cap(self):
        for size in ((32767, 16), (10240, 10240)):
            Image.new("L", size, 77).save(self.folder / "sheet", "PNG", compress_level=1)
            self.tilemap("render", self.map, "-o", "out.png", preexec_fn=cap_memory)
            self.assertEqual(Image.open(self.folder / "out.png").convert("RGB").getpixel((20, 4)), (77, 77, 77))

    def test_a_map_with_too_many_pixels_or_files_is_refused(self):
        names = [self.write(f"{n}.png", png_header(8192, 8192 - n)).name for n in range(5)]
        self.assertIn("1 GiB", self.refusal(self.write("level.json", level_of(names))))
        self.assertIn("800 MiB", self.refusal(self.write("level.json", level_of(names[:4]))))
        for name in names[:3]:
            os.truncate(self.folder / name, 100 << 20)
        self.assertIn("256 MiB", self.refusal(self.write("level.json", level_of(names[:3]))))
        self.assertIn("2048", self.refusal(self.write("level.json", level_of(f"t{n}.png" for n in range(2049)))))

    def test_the_decoder_is_confined_before_it_reads(self):
        with subprocess.Popen([DECODER, "png", "1", "1", "1"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
            def count_filters(pid):
                lines = Path(f"/proc/{pid}/status").read_text().splitlines()
                return [line for line in lines if line.startswith("Seccomp")]

            deadline = time.monotonic() + 60
            while count_filters(child.pid) == count_filters("self") and time.monotonic() < deadline:
                time.sleep(0.01)
            self.assertNotEqual(count_filters(child.pid), count_filters("self"))

    def test_a_crash_of_the_decoder_is_one_failed_sheet(self):
        (self.folder / "bin").mkdir()
        program = shutil.copy(TILEMAP, self.folder / "bin")
        self.write("lib/chat-tilemap/tilemap-decode", "#!/bin/sh\nkill -SEGV $$\n").chmod(0o755)
        level = self.write("level.json", level_of(["source.png"]))
        done = subprocess.run([program, "render", level, "-o", "out.png"], cwd=self.folder, env=self.env,
                              capture_output=True, text=True, timeout=60)
        self.assertEqual((done.returncode, done.stderr.count("\n")), (0, 1), done.stderr)
        self.assertIn("crashed", done.stderr)
