"""`make install`, `make install-user` and their undoing, from the finished build into throwaway folders."""
import os
import shlex
import subprocess
import zlib

from tests.cli.support import BUILD, ProgramTest

PLUGINS = {
    "hexchat/plugins/tilemap.so": ".config/hexchat/addons/tilemap.so",
    "weechat/plugins/tilemap.so": ".local/share/weechat/plugins/tilemap.so",
    "pidgin/tilemap.so": ".purple/plugins/tilemap.so",
    "irssi/modules/libtilemap.so": ".irssi/modules/libtilemap.so",
}


class InstallTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.home = self.folder / "an ödd home's"
        self.home.mkdir()
        self.env["HOME"] = str(self.home)

    def make(self, *words, status=0):
        """Returns what it prints."""
        done = subprocess.run(["make", "-s", "-C", BUILD, *words], env=self.env, text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.assertEqual(done.returncode, status, done.stdout)
        return done.stdout

    @staticmethod
    def snapshot(folder):
        """Files are given by their checksums, because unittest takes minutes to show a difference among binaries."""
        return {path: os.readlink(path) if path.is_symlink() else path.is_dir() or zlib.crc32(path.read_bytes())
                for path in folder.rglob("*")}

    def assert_draws(self, program):
        """A WebP of a sheet from disk takes the decoder and a module."""
        for words in (["builtin:terrain", "-o", "sheet.png"], ["sheet.png", "-o", "map.webp"]):
            subprocess.run([program, "render", "-", "--tiles", *words], cwd=self.folder, env=self.env, check=True,
                           input=b"<tilemap tiles='builtin:terrain' tileSize='16,16' mapSize='1,1' enc='hex_4'>0"
                                 b"</tilemap>")
        self.assertEqual((self.folder / "map.webp").read_bytes()[8:12], b"WEBP")


class Prefix(InstallTest):
    def test_layout_moving_and_uninstall(self):
        prefix, moved = self.folder / "prefix", self.folder / "moved"
        self.make("install", f"prefix={prefix}")
        for name in ("bin/tilemap", *(f"lib/{plugin}" for plugin in PLUGINS), "share/man/man1/tilemap.1",
                     "share/zsh/site-functions/_tilemap", "share/fish/vendor_completions.d/tilemap.fish",
                     "share/bash-completion/completions/tilemap", "share/applications/chat-tilemap.desktop",
                     "share/icons/hicolor/scalable/apps/chat-tilemap.svg", "share/mime/mime.cache",
                     "share/doc/chat-tilemap/docs/install.md"):
            self.assertTrue((prefix / name).is_file(), name)
        prefix.rename(moved)
        (self.folder / "link").symlink_to(moved / "bin/tilemap")
        self.assert_draws(self.folder / "link")
        moved.rename(prefix)
        self.make("uninstall", f"prefix={prefix}")
        self.assertEqual([path for path in prefix.rglob("*") if not path.is_dir() or "tilemap" in path.name], [])

    def test_destdir(self):
        stage = self.folder / "stage"
        self.make("install", "prefix=/opt/maps", f"DESTDIR={stage}")
        self.assertTrue((stage / "opt/maps/bin/tilemap").is_file())
        self.assertEqual(list(stage.rglob("*.cache")), [])
        self.make("uninstall", "prefix=/opt/maps", f"DESTDIR={stage}")
        self.assertEqual([path for path in stage.rglob("*") if not path.is_dir()], [])


class User(InstallTest):
    def put(self, name, content):
        return self.write(self.home / name, content)

    def test_install_twice_and_undo(self):
        self.put(".config/tilemap/settings.ini", "[format]\nversion=1\n")
        startup = self.put(".irssi/startup", "load perl\n")
        before = self.snapshot(self.home)
        self.assertIn("Tools > Plugins", self.make("install-user"))
        with (self.home / ".purple/plugins/tilemap.so").open("rb") as loaded:
            self.make("install-user")
            self.assertEqual(os.fstat(loaded.fileno()).st_nlink, 0, "replaced, not written to")
        for built, name in PLUGINS.items():
            self.assertEqual((self.home / name).read_bytes(), (BUILD / "lib" / built).read_bytes())
        self.assertEqual(startup.read_text().count("load tilemap\n"), 1)
        self.assert_draws(self.home / ".local/bin/tilemap")

        entry = self.home / ".local/share/applications/chat-tilemap-view.desktop"
        subprocess.run(["desktop-file-validate", entry], check=True)
        self.assert_draws(shlex.split(entry.read_text().split("\nExec=")[1])[0])
        self.make("uninstall-user")
        self.assertEqual(self.snapshot(self.home), before)
        self.assertIn("Nothing is installed", self.make("uninstall-user"))

    def test_xdg_folders_and_undoing_without_the_source(self):
        self.env |= {"XDG_CONFIG_HOME": str(self.home / "c"), "XDG_DATA_HOME": str(self.home / "d")}
        self.make("install-user")
        for name in ("c/hexchat/addons/tilemap.so", "d/weechat/plugins/tilemap.so", "d/man/man1/tilemap.1"):
            self.assertTrue((self.home / name).is_file(), name)
        subprocess.run([self.home / "d/chat-tilemap/installed/user-install", "uninstall"], env=self.env, check=True,
                       capture_output=True)
        self.assertEqual(self.snapshot(self.home), {})

    def test_spares_what_is_not_ours(self):
        self.put(".local/bin/tilemap", "another program")
        self.put(".irssi/startup", "/LOAD tilemap")
        self.put(".weechat/weechat.conf", "")
        before = self.snapshot(self.home)
        self.assertIn(".local/bin/tilemap is in the way", self.make("install-user", status=2))
        self.assertTrue((self.home / ".weechat/plugins/tilemap.so").is_file())
        (self.home / ".weechat/plugins/tilemap.so").unlink()
        own = self.put(".weechat/plugins/tilemap.so", "the user's own")
        self.make("uninstall-user")
        self.assertEqual(self.snapshot(self.home), before | {own.parent: True, own: zlib.crc32(b"the user's own")})
