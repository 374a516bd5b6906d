"""`tilemap doctor`, with scripts for clients. tests/e2e/test_install.py shows it the real ones."""
import re
import shutil
import subprocess

from tests.cli.support import BUILD, TILEMAP, ProgramTest

WEECHAT_PLUGIN = ".local/share/weechat/plugins/tilemap.so"


class Doctor(ProgramTest):
    def setUp(self):
        super().setUp()
        self.tools = self.env["PATH"]
        self.env["PATH"] = str(self.folder / "bin")

    def add_client(self, name, script, *strings):
        self.write(f"bin/{name}", f"#!/bin/sh\n{script}\nexit\n" + "".join(f"\0{text}\0" for text in strings)) \
            .chmod(0o755)

    def add_weechat(self):
        self.add_client("weechat", "echo 4.1.2", "20230908-01", f"{self.folder}/lib/weechat")

    def report(self, status):
        """Every problem must come with its fix."""
        text = self.tilemap("doctor", status=status).stdout
        self.assertNotRegex(text, r"(?m)^PROBLEM.*\n(?! +Fix: )")
        return text

    def test_a_server_with_no_client_has_no_problem(self):
        report = self.report(0)
        for line in ("not on the PATH: HexChat.*Irssi", "note +display", "ok +images +png.*webp", "ok +confinement"):
            self.assertRegex(report, line)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_it_names_the_style_of_previews(self):
        self.assertRegex(self.report(0), r"previews +preview-style is auto: .* show plans\n +Fix: .*kitty")
        self.env["STY"] = "1.pts-0.host"
        self.assertRegex(self.report(0), r"show plans\n +Fix: GNU screen")
        self.write(".config/tilemap/settings.ini", "[format]\nversion=1\n[settings]\npreview-style=blocks\n")
        self.assertRegex(self.report(0), r"preview-style is blocks.*\n +Fix: .*preview-style auto")

    def test_the_fix_for_a_missing_plugin_works(self):
        self.add_client("hexchat", "echo hexchat 2.16.2")
        fix = re.search("Fix: (mkdir .*)", self.report(1))[1]
        subprocess.run(fix, shell=True, check=True, env={"PATH": self.tools})
        self.add_weechat()
        self.assertRegex(self.report(0), r"(?s)ok +HexChat +2\.16\.2.*note +WeeChat +4\.1\.2: no plugin")

    def test_weechat_api(self):
        self.add_weechat()
        self.write(WEECHAT_PLUGIN, "20221224-02\0")
        self.assertIn("built for API 20221224-02, but the client has 20230908-01", self.report(1))
        self.write(WEECHAT_PLUGIN, "20230908-01\0")
        self.assertIn("matches (API 20230908-01)", self.report(0))
        self.write(WEECHAT_PLUGIN, "")
        self.assertIn("is damaged", self.report(1))

    def test_system_folder_twice_and_dangling(self):
        self.add_weechat()
        self.write("lib/weechat/plugins/tilemap.so", "20230908-01\0")
        self.assertIn("/lib/weechat/plugins/tilemap.so is in place", self.report(0))
        own = self.write(WEECHAT_PLUGIN, "20230908-01\0")
        self.assertIn("would load both", self.report(1))
        own.unlink()
        own.symlink_to("/nowhere/\033[2Jtilemap.so")
        self.assertRegex(self.report(1), "is a link to /nowhere/[^\033]*, which is gone")

    def test_irssi_abi_and_startup(self):
        self.add_client("irssi", 'echo irssi 1.5.0; : >"$HOME/abi-58"')
        self.write(".irssi/modules/libtilemap.so", "built for Irssi ABI 46\0")
        self.assertIn("built for ABI 46, but the client has 58", self.report(1))
        self.write(".irssi/modules/libtilemap.so", "built for Irssi ABI 58\0")
        self.write(".irssi/startup", "# load tilemap\n")
        self.assertIn("not enabled", self.report(0))
        self.write(".irssi/startup", "load perl\r\n/load tilemap")
        self.assertIn("matches (ABI 58)", self.report(0))
        self.assertFalse((self.folder / "abi-58").exists())

    def test_pidgin_preferences(self):
        self.add_client("pidgin", "echo 'Pidgin 2.14.12 (libpurple 2.14.12)'")
        plugin = self.write(".purple/plugins/tilemap.so", "built for Pidgin 2.14\0")
        self.assertIn("Tools > Plugins", self.report(0))
        self.write(".purple/prefs.xml", f"<pref name='loaded' type='pathlist'><item value='{plugin}'/></pref>")
        self.assertRegex(self.report(0), "ok +Pidgin")

    def test_dead_display(self):
        self.env["WAYLAND_DISPLAY"] = str(self.folder / "no-socket")
        self.assertRegex(self.report(1), "PROBLEM +(display|window)")

    def test_damaged_settings_are_named_and_kept(self):
        settings = self.write(".config/tilemap/settings.ini", "not settings")
        self.assertRegex(self.report(1), "PROBLEM +settings .*settings.ini")
        self.assertEqual(settings.read_text(), "not settings")

    def test_a_file_in_a_folders_place(self):
        self.write(".cache", "")
        self.assertIn("nothing can be saved in", self.report(1))

    def test_a_decoder_that_runs_but_decodes_nothing(self):
        self.write("copy/bin/tilemap", TILEMAP.read_bytes()).chmod(0o755)
        self.write("copy/lib/chat-tilemap/tilemap-decode", "#!/bin/sh\nprintf '\\1%255s' refused\n").chmod(0o755)
        done = subprocess.run([self.folder / "copy/bin/tilemap", "doctor"], env=self.env, capture_output=True,
                              text=True)
        self.assertRegex(done.stdout, "PROBLEM +images +a sound png image does not decode")

    def test_damaged_parts(self):
        self.write("copy/bin/tilemap", TILEMAP.read_bytes()).chmod(0o755)
        shutil.copytree(BUILD / "lib/chat-tilemap", self.folder / "copy/lib/chat-tilemap")
        self.write("copy/lib/chat-tilemap/http.so", "")
        (self.folder / "copy/lib/chat-tilemap/tilemap-decode").chmod(0o644)
        done = subprocess.run([self.folder / "copy/bin/tilemap", "doctor"], env=self.env, capture_output=True,
                              text=True)
        self.assertRegex(done.stdout, "(?s)PROBLEM +images.*PROBLEM +downloads.*2 problems")
