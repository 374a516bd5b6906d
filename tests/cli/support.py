"""What the tests of the command line share. Run one file with: python3 -m unittest tests.cli.test_NAME"""
import os
import re
import resource
import subprocess
import tempfile
import unittest
from pathlib import Path

from PIL import Image

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("TILEMAP_BUILD", SOURCE / "build")).resolve()
TILEMAP = BUILD / "bin" / "tilemap"
MEBI = 1 << 20


def cap_memory():
    """A preexec_fn that leaves the program 1 GiB of address space."""
    resource.setrlimit(resource.RLIMIT_AS, (1024 * MEBI, 1024 * MEBI))


def output_of(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
                          **options).stdout


def tile_colour(number):
    """The colour of that tile in a sheet made by make_sheet."""
    return (40 + number * 53 % 200, 30 + number * 97 % 200, 20 + number * 29 % 200, 255)


def make_sheet(path, columns=4, rows=4, tile_px=16):
    """Writes a sheet of flat tiles."""
    sheet = Image.new("RGBA", (columns * tile_px, rows * tile_px))
    for number in range(columns * rows):
        x, y = number % columns * tile_px, number // columns * tile_px
        sheet.paste(tile_colour(number), (x, y, x + tile_px, y + tile_px))
    sheet.save(path)
    return path


class ProgramTest(unittest.TestCase):
    """Gives each test a folder of its own, which is also the program's home and working folder."""

    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="tilemap-test-")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.env = {"PATH": os.environ["PATH"], "HOME": str(self.folder), "LANG": "C.UTF-8"}

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def tilemap(self, *args, status=0, stdin="", **options):
        """Runs the program, checks its exit status, and returns the finished process with its output as text."""
        done = subprocess.run([TILEMAP, *map(str, args)], cwd=self.folder, env=self.env, input=stdin, timeout=120,
                              capture_output=True, text=True, errors="replace", **options)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def list_options(self):
        """Each command's, from its help."""
        commands = re.findall(r"(?m)^  ([a-z]+) ", self.tilemap("--help").stdout)
        self.assertIn("render", commands)
        return {command: re.findall(r"(?m)^  (?:-\w, )?(--[\w-]+)", self.tilemap(command, "--help").stdout)
                for command in commands}

    def render(self, source, *args):
        """The RGBA picture of a map."""
        self.tilemap("render", source, "-o", "rendered.png", *args)
        with Image.open(self.folder / "rendered.png") as picture:
            return picture.convert("RGBA")
