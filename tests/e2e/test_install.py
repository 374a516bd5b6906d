"""Real clients with what `make install-user` gives them. scripts/check-install does the same from fresh builds."""
import subprocess

from tests.cli.support import TILEMAP
from tests.cli.test_install import InstallTest
from tests.e2e.harness import Irssi, Sandbox, Screen, WeeChat
from tests.e2e.main_job import do_main_job


class UserInstall(InstallTest):
    def test_main_job(self):
        self.make("install-user")
        do_main_job(Irssi, self.home / ".local/bin/tilemap", self.home)

    def test_installing_again_under_a_running_client(self):
        self.make("install-user")
        do_main_job(WeeChat, self.home / ".local/bin/tilemap", self.home, meanwhile=lambda: self.make("install-user"))

    def test_doctor_knows_the_real_clients(self):
        self.make("install-user")
        before = self.snapshot(self.home)
        with Sandbox() as box:
            # Opening the display lets Fontconfig write a cache of its own.
            env = {**box.environment(self.home), **Screen(box).env, "XDG_CACHE_HOME": str(box.folder)}
            report = subprocess.run([TILEMAP, "doctor"], env=env, capture_output=True, text=True, check=True).stdout
        for line in (r"ok +HexChat +2\.", r"ok +WeeChat .*matches \(API 20", r"ok +Irssi .*matches \(ABI \d",
                     r"note +Pidgin .*not enabled", r"ok +display"):
            self.assertRegex(report, line)
        self.assertEqual(self.snapshot(self.home), before)

    def test_doctor_looks_where_the_clients_do(self):
        report = subprocess.run([TILEMAP, "doctor"], env=self.env, capture_output=True, text=True).stdout
        for module, variable, rest in (("hexchat-plugin", "hexchatlibdir", ""), ("pidgin", "plugindir", ""),
                                       ("weechat", "libdir", "/weechat/plugins"), ("irssi-1", "irssimoduledir", "")):
            folder = subprocess.check_output(["pkg-config", "--variable", variable, module], text=True).strip()
            self.assertIn(folder + rest, report)
