"""The commands, their options and their exit statuses."""
import contextlib
import io
import json
import os
import pty
import re
import resource
import signal
import subprocess
import time

from PIL import Image

from tests.cli.support import TILEMAP, ProgramTest, make_sheet, tile_colour

TAG = "<tilemap name='Café' tiles='sheet.png' tileSize='16,16' mapSize='3,2' enc='hex_4'>012345</tilemap>"
BUILTIN = TAG.replace("sheet.png", "builtin:terrain")

NO_TMPFILE = """
#include <errno.h>
#include <linux/fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>
int open (const char *path, int flags, int mode)
{
  errno = EOPNOTSUPP;
  return (flags & O_TMPFILE) == O_TMPFILE ? -1 : syscall (SYS_openat, AT_FDCWD, path, flags, mode);
}
int open64 (const char *path, int flags, int mode) __attribute__ ((alias ("open")));
"""


class Commands(ProgramTest):
    def setUp(self):
        super().setUp()
        make_sheet(self.folder / "sheet.png")
        self.map = self.write("map.tilemap", TAG)

    def test_wrong_usage_exits_2_with_one_line(self):
        calls = [["paint"], ["render"], ["render", self.map], ["render", self.map, self.map, "-o", "x.png"],
                 ["info", self.map, "--colour"], ["info", self.map, "--cells"], ["tag", self.map, "--enc", "rot13"],
                 ["show", self.map, "--format", "braille"], ["serve"], ["render", self.map, "-o", "out.JPG"]]
        calls += [["render", self.map, "-o", "x.png", option, value] for option, value in [
            ("--scale", "0"), ("--scale", "nan"), ("--crop", "1,2,3"), ("--time", "soon"), ("--duration", "100"),
            ("--bare-width", "0"), ("--allow-host", "a b")]]
        for call in calls:
            with self.subTest(call):
                self.assertRegex(self.tilemap(*call, status=2).stderr, r"\Atilemap: .*\n\Z")

    def test_every_command_has_help(self):
        commands = re.findall(r"^  (\w+)", self.tilemap("--help").stdout, re.M)
        self.assertLessEqual({"render", "info", "view", "show", "tag", "edit", "watch", "tiles"}, set(commands))
        for command in commands:
            self.assertIn(command, self.tilemap(command, "--help").stdout)

    def test_crop_and_scale(self):
        picture = self.render(self.map, "--crop", "1,1,2,1", "--scale", "2")
        self.assertEqual((picture.size, picture.getpixel((40, 31))), ((64, 32), tile_colour(5)))

    def test_standard_input_and_output(self):
        done = subprocess.run([TILEMAP, "render", "-", "-o", "-"], input=TAG.encode(), cwd=self.folder, env=self.env,
                              capture_output=True, check=True)
        self.assertEqual(Image.open(io.BytesIO(done.stdout)).convert("RGBA").tobytes(), self.render(self.map).tobytes())

    def test_strict_makes_a_warning_fatal_and_spares_the_output(self):
        source = self.write("far.tilemap", TAG.replace("hex_4'>012345", "hex_8'>0001020304ff"))
        self.assertEqual(self.tilemap("render", source, "-o", "out.png").stderr.count("warning"), 1)
        kept = self.write("kept.png", "kept")
        self.tilemap("render", source, "-o", kept, "--strict", status=1)
        self.assertEqual(kept.read_text(), "kept")

    def test_a_full_disk_spares_the_output(self):
        kept = self.write("out/kept.png", "kept")
        done = self.tilemap("render", self.write("m", BUILTIN), "-o", kept, status=1,
                            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)))
        self.assertIn("too large", done.stderr)
        self.assertEqual([path.read_text() for path in kept.parent.iterdir()], ["kept"])

    def test_an_interrupted_export_leaves_nothing(self):
        out = self.folder / "out"
        out.mkdir()
        command = [TILEMAP, "render", self.write("m", BUILTIN), "-o", out / "big.png", "--scale", "800"]
        with subprocess.Popen(command, env=self.env, stderr=subprocess.PIPE, text=True) as process:
            while process.poll() is None and not any(
                    str(fd.resolve()).startswith(str(out)) for fd in self.open_files(process.pid)):
                time.sleep(0.005)
            process.send_signal(signal.SIGINT)
            self.assertIn("cancelled", process.stderr.read())
        self.assertEqual((process.returncode, list(out.iterdir())), (1, []))

    def test_a_killed_export_leaves_nothing(self):
        kept = self.write("out/kept.png", "kept")
        command = [TILEMAP, "render", self.write("m", BUILTIN), "-o", kept, "--scale", "800"]
        # As on NFS or FAT, where a file cannot be without a name.
        source = self.write("no-tmpfile.c", NO_TMPFILE)
        subprocess.run(["cc", "-shared", "-fPIC", "-D_GNU_SOURCE", source, "-o", f"{source}.so"], check=True)
        for preload, n_files in (({}, 1), ({"LD_PRELOAD": f"{source}.so"}, 2)):
            with subprocess.Popen(command, env=self.env | preload, start_new_session=True) as process:
                while process.poll() is None and not any(
                        str(fd.resolve()).startswith(str(kept.parent)) for fd in self.open_files(process.pid)):
                    time.sleep(0.005)
                found = list(kept.parent.iterdir())
                os.killpg(process.pid, signal.SIGKILL)
            self.assertEqual(len(found), n_files)
            deadline = time.monotonic() + 30
            while list(kept.parent.iterdir()) != [kept] and time.monotonic() < deadline:
                time.sleep(0.005)
            self.assertEqual([path.read_bytes() for path in kept.parent.iterdir()], [b"kept"])

    def open_files(self, pid):
        return list((self.folder / f"/proc/{pid}/fd").iterdir())

    def test_info(self):
        info = json.loads(self.tilemap("info", self.map, "--json", "--cells").stdout)
        expected = {"format": "tag", "name": "Café", "width": 3, "height": 2, "warnings": [],
                    "needs": [str(self.folder / "sheet.png")], "cells": [[0, 1, 2, 3, 4, 5]]}
        self.assertEqual({key: info[key] for key in expected}, expected)
        self.assertIn("3x2 cells of 16x16 px", self.tilemap("info", self.map).stdout)

    def test_a_name_stays_text_in_the_terminal(self):
        hostile = BUILTIN.replace("Café", "%s%n&#10;&#x9b;31m\u202e../x")
        for call in (["info", "-"], ["info", "-", "--json"], ["watch", "--format", "symbols"]):
            line = next(line for line in self.tilemap(*call, stdin=hostile).stdout.splitlines() if "%s%n" in line)
            self.assertIn("%s%n 31m../x", line)

    def test_a_written_tag_draws_the_same(self):
        expected = self.render(self.map).tobytes()
        for options in ([], ["--enc", "ZBase64_16"], ["--gmcp"]):
            written = self.write("again", self.tilemap("tag", self.map, *options).stdout)
            self.assertNotIn(str(self.folder), written.read_text())
            self.assertEqual(self.render(written).tobytes(), expected)

    def test_a_link_stays_a_link(self):
        done = self.tilemap("tag", "-", stdin="<tilemap src='https://maps.invalid/cave.tmx'/>")
        self.assertIn("src='https://maps.invalid/cave.tmx'", done.stdout)

    def test_show_draws_in_each_kind_of_terminal(self):
        for name, start in {"kitty": "\033_G", "sixel": "\033P", "iterm": "\033]1337", "symbols": "\033["}.items():
            self.assertIn(start, self.tilemap("show", self.map, "--format", name).stdout)

    def test_show_asks_an_unknown_terminal_about_sixels(self):
        for answer, has_sixels in ((b"\033[?63;1;4;22c", True), (b"\033[?64;1;42c", False), (b"", False)):
            pid, terminal = pty.fork()
            if pid == 0:
                os.execve(TILEMAP, [TILEMAP, "show", self.folder / self.map], {**self.env, "TERM": "xterm"})
            shown = b""
            with open(terminal, "r+b", buffering=0) as stream, contextlib.suppress(OSError):
                while chunk := stream.read(65536):
                    shown += chunk
                    if shown.endswith(b"\033[c"):
                        stream.write(answer)
            self.assertEqual(os.waitpid(pid, 0)[1], 0)
            self.assertEqual(b"\033P" in shown, has_sixels, answer)

    def test_watch_goes_on_past_a_bad_map_and_reads_no_local_file(self):
        log = f"{BUILTIN}\n{TAG}\n{BUILTIN.replace('012345', '01')}\n<tilemap name='Café'>543210</tilemap>\n"
        log = log.replace(f"\n{TAG}", "\n" + TAG.replace("Café", "B"))
        done = self.tilemap("watch", "--format", "kitty", stdin=log)
        self.assertEqual(done.stdout.count("Café (3x2)\n\033_G"), 2)
        self.assertEqual(len(done.stderr.splitlines()), 2, done.stderr)
        self.assertIn("local file", done.stderr)

    def test_tiles(self):
        for name in ("terrain", "dungeon", "space"):
            self.assertIn(f"builtin:{name}", self.tilemap("tiles").stdout)
        self.assertRegex(self.tilemap("tiles", "dungeon").stdout, r"(?m)^ +\d+ +\w+ +wall +#")
        self.assertIn("terrain", self.tilemap("tiles", "lava", status=1).stderr)

    def test_view_without_a_display_names_the_way_out(self):
        self.assertIn("tilemap show", self.tilemap("view", self.map, status=1).stderr)

    def test_a_local_render_loads_no_toolkit_and_no_network_library(self):
        libraries = subprocess.run(["ldd", TILEMAP], capture_output=True, text=True, check=True).stdout
        self.assertIn("libcairo", libraries)
        self.assertNotRegex(libraries, "gtk|gdk|curl|pango")
