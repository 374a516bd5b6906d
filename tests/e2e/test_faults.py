"""Faults in real clients: each gives a clear message, and loses or overwrites no setting or map."""
import io
import os
import re
import resource
import signal
import threading

from PIL import Image

from tests.e2e.harness import HexChat, Irssi, Pidgin, WebServer, WeeChat, wait_for
from tests.e2e.harness.sandbox import is_running
from tests.e2e.scenario import GREEN, RED, ClientTest, builtin, halves, make_sheet

SETTINGS = ".config/tilemap/settings.ini"
MAPS = ".local/state/tilemap/maps"


class FaultTest(ClientTest):
    def stall(self, sender, *names):
        """Posts maps whose sheets stop half way until `self.resume` is set. Returns once a download has begun."""
        sheet = make_sheet(self.test_box.folder / "sheet.png").read_bytes()
        web, self.resume = WebServer(self.test_box), threading.Event()
        self.addCleanup(self.resume.set)

        def answer(request):
            request.answer(200, sheet[:40], {"Content-Length": len(sheet)})
            self.resume.wait()
            request.wfile.write(sheet[40:])

        self.client.type(f"\\tilemap trust {web.host}")
        self.client.wait_for(f"{web.host} is trusted")
        sender.say(*(halves(name, web.add(f"/{name}.png", answer)) for name in names))
        self.client.wait_until(lambda: web.requests, "the download to begin")

    def save(self, map_id):
        """The picture that `save` writes."""
        path = self.client.home / f"{map_id}.png"
        self.client.type(f"\\tilemap save {map_id} ~/{path.name}")
        self.client.wait_until(path.exists, "the picture")
        return Image.open(io.BytesIO(path.read_bytes())).convert("RGB")

    def assert_survives(self, signal_number, words):
        name = f"Sig{signal_number:d}"
        self.stall(self.ann, name)
        map_id = self.client.wait_for_label(name)
        (viewer,) = self.client.viewer_pids()
        os.kill(viewer, signal_number)
        self.assertEqual(self.sent(), [])
        self.client.wait_for(f"the viewer {words}; no map is lost")
        wait_for(lambda: not is_running(viewer), "the viewer to end")
        self.resume.set()
        self.assertEqual(self.save(map_id).getpixel((0, 0)), RED)


class InEveryClient:
    """Mixed into a FaultTest."""

    def test_viewer_killed_in_mid_download(self):
        self.assert_survives(signal.SIGKILL, "stopped")

    def test_unloaded_in_mid_post(self):
        rows = ["".join("#.~+"[(x * x * 7 + y * y * y + x * y // 3) % 13 % 4] for x in range(64)) for y in range(64)]
        self.client.write("maze.txt", "\n".join(rows))
        self.client.configure("post-delay", "20000")
        self.client.type("\\tilemap post ~/maze.txt --enc hex_8")
        self.client.wait_for("tilemap confirm")
        self.client.type("\\tilemap confirm")
        self.ann.wait_for("<tilemap name='maze'")
        self.client.unload()
        n_unsent, n_lines = self.client.wait_for(r"unloaded: (\d+) of the (\d+) lines of 'maze' were not sent").groups()
        self.client.load()
        self.assertEqual(len(self.sent()), int(n_lines) - int(n_unsent))
        self.client.type("\\tilemap set post-delay")
        self.client.wait_for("(?s)were not sent.*post-delay = 20000")

    def test_links_and_messages_stay_text(self):
        self.serve_sheet(trusted=True)
        self.ann.say(halves("Path", f"http://{self.web.host}/../%25s%25n%0A%1B%5B2J%E2%80%AE%3Cb%3E.png"))
        self.client.wait_for(re.escape("has no preview: %s%n [2J<b>.png: ") + ".* 404")
        self.ann.say(halves("Local", "../../%s&#10;/quit&#x202e;&lt;i>.png"),
                     halves("Host", "http://a&#13;&#10;QUIT%s.invalid/"),
                     "<tilemap name='Enc' tiles='builtin:terrain' mapSize='1,1' enc='&#x9b;2J%n&lt;u>'>0</tilemap>")
        self.client.wait_until(lambda: "2J%n<u>" in self.client.log(), "the last message")
        text = self.client.log()
        for words in ("'../../%s /quit<i>.png' is a local file", "is not a valid link", "2J%n<u>"):
            self.assertRegex(text, r"\[tilemap: .*" + re.escape(words))
        self.assertEqual(self.sent(), [])
        self.assertEqual(len(self.web.requests), 1)


class InHexChat(InEveryClient, FaultTest):
    CLIENT = HexChat

    def test_a_name_stays_text_in_the_window_and_the_suggested_file(self):
        self.ann.say(builtin("../&lt;b>%s&#10;&#x202e;x"))
        self.client.click_label("../<b>%s x")
        self.wait_for_map_window(r"\.\./<b>%s x").key("ctrl+s")
        self.screen.wait_for_window("Save as PNG").answer("Return")
        self.client.wait_until((self.client.home / "b_%s x.png").exists, "the picture in the home folder")


class InPidgin(InEveryClient, FaultTest):
    CLIENT = Pidgin


class InIrssi(InEveryClient, FaultTest):
    CLIENT, HAS_SCREEN = Irssi, False

    def test_viewer_stopped_in_mid_download(self):
        self.assert_survives(signal.SIGSTOP, "did not answer and was ended")


class InWeeChat(InEveryClient, FaultTest):
    CLIENT, HAS_SCREEN = WeeChat, False

    def test_a_host_that_stalls_keeps_nobody_else_waiting(self):
        sheet = self.serve_sheet(trusted=True)
        self.stall(self.join("bob"), *(f"Slow{n}" for n in range(9)))
        self.ann.say(halves("Quick", sheet))
        self.client.wait_for_colours(RED, GREEN)
        self.assertNotIn("timed out", self.client.transcript())


class WeeChatWithQuota(WeeChat):
    size = (500, 90)  # so that no message with a path in it wraps

    def spawn(self, *command):
        """Under a limit on the size of files, a write then fails as it does on a full disk."""
        super().spawn("env", "--ignore-signal=XFSZ", *command)


class StoredFiles(FaultTest):
    CLIENT, HAS_SCREEN = WeeChatWithQuota, False

    def post(self, name, **options):
        self.client.clear()
        self.ann.say(builtin(name, **options))
        return self.client.wait_for_label(name)

    def read_files(self):
        home = self.client.home
        return {path: path.read_bytes() for path in (home / SETTINGS, *(home / MAPS).iterdir())}

    def limit_files(self, n_bytes):
        for pid in (self.client.pid, *self.client.viewer_pids()):
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (n_bytes, resource.prlimit(pid, resource.RLIMIT_FSIZE)[1]))

    def test_a_full_disk(self):
        old_id, sheet = self.post("Old"), self.serve_sheet(trusted=True)
        picture = self.client.write("kept.png", "an earlier picture")
        before = self.read_files()
        usual = resource.getrlimit(resource.RLIMIT_FSIZE)[0]
        self.limit_files(10)
        self.addCleanup(self.limit_files, usual)

        self.client.type("\\tilemap set preview-rows 7")
        self.client.wait_for(r"cannot save \S+settings.ini.*holds only for now")
        self.assertEqual(self.post("Old", size=(6, 2)), old_id)
        self.client.wait_for(rf"cannot save \S+{old_id}.map")
        self.ann.say(halves("New", sheet))
        self.client.wait_for_colours(RED, GREEN)
        new_id = self.client.wait_for_label("New")
        self.client.type(f"\\tilemap save {new_id} ~/kept.png")
        self.client.wait_for("not saved: .*File too large")
        self.assertEqual((self.read_files(), picture.read_text()), (before, "an earlier picture"))

        self.limit_files(usual)
        self.client.unload()
        self.client.load()
        self.assertEqual(self.save(new_id).getpixel((0, 0)), RED)
        self.assertEqual(self.save(old_id).size, (6 * 16, 2 * 16))

    def test_files_that_are_damaged_or_newer(self):
        spoilers = {"is damaged": lambda data: data[:20] + b"\0\xff",
                    "is from a newer chat-tilemap": lambda data: data.replace(b"version=1", b"version=2")}
        for words, spoil in spoilers.items():
            spoilt_id, sound_id = self.post(f"Spoilt{len(words)}"), self.post("Sound")
            paths = [self.client.home / SETTINGS, self.client.home / MAPS / f"{spoilt_id}.map"]
            self.client.unload()
            sound = [path.read_bytes() for path in paths]
            for path, data in zip(paths, sound):
                path.write_bytes(spoil(data))
            self.client.load()
            for path in paths:
                self.client.wait_for(f"{path.name} {words}")

            self.client.turn_on()
            self.client.wait_for("not saved")
            self.assertNotEqual(self.post(f"Spoilt{len(words)}"), spoilt_id)
            self.assertEqual(self.post("Sound"), sound_id)
            for path, data in zip(paths, sound):
                self.assertEqual(path.read_bytes(), spoil(data))
                path.write_bytes(data)

    def test_two_clients_share_them(self):
        other = Irssi(self.test_box, self.server, "twin")
        other.env |= {"XDG_CONFIG_HOME": str(self.client.home / ".config"),
                      "XDG_STATE_HOME": str(self.client.home / ".local/state")}
        other.start()
        self.client.configure("previews", "off")
        self.addCleanup(self.client.configure, "previews", "on")

        clients, n_rounds = {"a": self.client, "b": other}, 8
        for number in range(n_rounds):
            self.ann.say(builtin(f"Both{number}"), builtin("Again", size=(2 + 2 * number, 2)))
            for letter, client in clients.items():
                client.type(f"\\tilemap trust {letter}{number}.invalid")
        for letter, client in clients.items():
            client.wait_for(f"{letter}{n_rounds - 1}.invalid is trusted")
        read_settings = (self.client.home / SETTINGS).read_text
        self.client.wait_until(lambda: len(set(re.findall(r"[ab]\d.invalid", read_settings()))) == 2 * n_rounds,
                               "every host in the settings")

        # Both name the network alike, so each map is one map.
        ids = [[client.wait_for_label(f"Both{number}") for number in range(n_rounds)] for client in clients.values()]
        self.assertEqual((ids[0], len(set(ids[0]))), (ids[1], n_rounds))
        self.ann.say(builtin("Private", size=(10, 2)), to=other.nick)
        other.wait_for("Act: .*3")
        other.type("\\tilemap list")
        self.assertEqual(self.save(other.wait_for_label("Private")).size, (10 * 16, 2 * 16))
