"""Consent, the cache, redirects, faulty servers and proxies. Every server is on loopback and started here."""
import json
import os
import pty
import subprocess
import threading
import time

from tests.cli.support import SOURCE, TILEMAP, ProgramTest, make_sheet, tile_colour
from tests.e2e.harness import Proxy, Sandbox, WebServer
from tests.e2e.harness.ports import hold_port
from tests.e2e.harness.web import redirect, status

MEBI = 1 << 20


class DownloadTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.box = self.enterContext(Sandbox())
        self.web = WebServer(self.box)
        self.sheet = make_sheet(self.folder / "source.png").read_bytes()
        self.allow = ("--allow-host", self.web.host)

    def tag(self, url):
        return self.write("map.tilemap", f"<tilemap tiles='{url}' tileSize='16,16' mapSize='2,1' enc='hex_4'>"
                                         "15</tilemap>")

    def refusal(self, url, *args, status=1):
        message = self.tilemap("render", self.tag(url), "-o", "out.png", *args, status=status).stderr
        self.assertFalse((self.folder / "out.png").exists())
        self.assertEqual(message.count("\n"), 1, message)
        return message

    def assert_draws(self, source, *args):
        self.assertEqual(self.render(source, *args).getpixel((20, 4)), tile_colour(5))

    def cached_files(self):
        return list(self.folder.glob(".cache/tilemap/downloads/*"))


class Consent(DownloadTest):
    def test_nothing_is_sent_without_consent(self):
        url = self.web.add("/sheet.png", self.sheet)
        self.assertIn(f"--allow-host {self.web.host}", self.refusal(url, status=3))
        self.refusal(url, "--allow-host", "127.0.0.1", status=3)
        self.assertEqual(json.loads(self.tilemap("info", self.tag(url), "--json", *self.allow).stdout)["needs"], [url])
        self.assertEqual(self.web.requests, [])

    def answer_on_terminal(self, answer):
        ours, theirs = pty.openpty()
        os.write(ours, answer)
        command = [TILEMAP, "render", self.tag(self.web.add("/sheet.png", self.sheet)), "-o", "out.png"]
        done = subprocess.run(command, cwd=self.folder, env=self.env, stdin=theirs, stderr=theirs, timeout=60)
        shown = os.read(ours, 4096).decode()
        os.close(ours)
        os.close(theirs)
        return done.returncode, shown

    def test_a_terminal_asks_and_no_answer_opens_a_local_address(self):
        self.assertEqual(self.answer_on_terminal(b"y\n")[0], 3)
        settings = self.write(".config/tilemap/settings.ini", f"[settings]\nlocal-hosts={self.web.host}\n")
        code, shown = self.answer_on_terminal(b"\n")
        self.assertEqual((code, self.web.requests), (3, []))
        self.assertIn(f"{self.web.host}, which will see your address", shown)
        self.assertEqual(self.answer_on_terminal(b"a\n")[0], 0)
        self.assertIn(f"clicked={self.web.host}", settings.read_text())

    def test_each_hop_of_a_redirect_needs_consent(self):
        other = WebServer(self.box)
        url = self.web.add("/moved", redirect(other.add("/sheet.png", self.sheet)))
        self.assertIn(other.host, self.refusal(url, *self.allow, status=3))
        self.assertEqual(other.requests, [])
        self.assert_draws(self.tag(url), *self.allow, "--allow-host", other.host)
        self.assertEqual(set(other.headers), {"Host", "User-Agent", "Accept", "Accept-Encoding"})

    def test_a_map_from_the_web_reads_no_local_file(self):
        local = self.folder / "source.png"
        for reference in (local, local.as_uri()):
            url = self.web.add("/map", self.tag(reference).read_bytes())
            self.tilemap("render", url, "-o", "out.png", *self.allow, status=1)
        self.assertIn("not http", self.refusal(self.web.add("/moved", redirect(local.as_uri())), *self.allow))

    def test_references_are_relative_to_where_a_redirect_led(self):
        self.web.add("/real/art/sheet.png", self.sheet)
        real = self.web.add("/real/map.tilemap", self.tag("art/sheet.png").read_bytes())
        self.assert_draws(self.web.add("/short", redirect(real)), *self.allow)


class Cache(DownloadTest):
    def test_a_sheet_is_downloaded_once(self):
        source = self.tag(self.web.add("/sheet.png", self.sheet))
        self.assert_draws(source, *self.allow)
        self.assert_draws(source, *self.allow)
        self.assertEqual(self.web.requests, ["/sheet.png"])
        [kept] = self.cached_files()
        self.assertRegex(kept.name, "^[0-9a-f]{64}$")
        self.assertEqual(kept.stat().st_mode & 0o777, 0o600)

        kept.write_bytes(kept.read_bytes()[:-9])
        self.assert_draws(source, *self.allow)
        self.assertEqual(len(self.web.requests), 2)

    def test_the_released_format_opens(self):
        for sample in (SOURCE / "tests/samples/download-1").iterdir():
            self.write(f".cache/tilemap/downloads/{sample.name}", sample.read_bytes())
        self.assert_draws(self.tag("https://maps.invalid/sheet.png"))

    def test_a_linked_map_is_downloaded_anew_and_outlives_its_host(self):
        self.web.add("/sheet.png", self.sheet)
        text = self.tag("sheet.png").read_bytes()
        url = self.web.add("/map", text.replace(b">15<", b">00<"))
        self.assertEqual(self.render(url, *self.allow).getpixel((20, 4)), tile_colour(0))
        self.web.add("/map", text)
        self.assert_draws(url, *self.allow)
        self.web.add("/map", status(404))
        self.assert_draws(url, *self.allow)

    def test_the_oldest_downloads_are_evicted(self):
        for age in range(9):
            old = self.write(f".cache/tilemap/downloads/old-{age}", b"")
            os.truncate(old, 31 * MEBI)
            os.utime(old, (1000 - age, 1000 - age))
        self.assert_draws(self.tag(self.web.add("/sheet.png", self.sheet)), *self.allow)
        names = {path.name for path in self.cached_files()}
        self.assertEqual((len(names), "old-7" in names, "old-8" in names), (9, True, False))

    def test_one_host_cannot_push_out_the_others(self):
        for age, host in enumerate([self.web.host] * 8 + ["other.invalid"]):
            old = self.write(f".cache/tilemap/downloads/old-{age}", f"tilemap-download 1 0 0 http://{host}/{age}\n")
            os.truncate(old, 31 * MEBI)
            os.utime(old, (1000 - age, 1000 - age))
        self.assert_draws(self.tag(self.web.add("/sheet.png", self.sheet)), *self.allow)
        names = {path.name for path in self.cached_files()}
        self.assertEqual((len(names), "old-7" in names, "old-8" in names), (9, False, True))

    def test_a_cache_that_cannot_be_written_costs_nothing(self):
        self.write(".cache", "a file in the way")
        self.assert_draws(self.tag(self.web.add("/sheet.png", self.sheet)), *self.allow)


class FaultyServers(DownloadTest):
    def test_each_fault_is_named_and_nothing_is_kept(self):
        faults = {
            "404": status(404),
            "429": status(429),
            "HTML": b"\n<!DOCTYPE html><title>Log in</title>",
            "cut short": lambda request: request.answer(200, self.sheet, {"Content-Length": len(self.sheet) + 50}),
            "is damaged": lambda request: request.answer(200, self.sheet, {"Content-Length": len(self.sheet) - 50}),
            "limit of 5": redirect("/fault"),
            "limit of 128 MiB": lambda request: request.answer(200, b"", {"Content-Length": 1 << 40}),
            "128 MiB": lambda request: request.answer(200, self.sheet + bytes(128 * MEBI), {}),
        }
        for words, answer in faults.items():
            with self.subTest(words):
                self.assertIn(words, self.refusal(self.web.add("/fault", answer), *self.allow))
                self.assertEqual(self.cached_files(), [])

    def test_just_within_the_limits(self):
        url = self.web.add("/0", self.sheet.ljust(128 * MEBI, b"\0"))
        for hop in range(1, 6):
            url = self.web.add(f"/{hop}", redirect(url))
        self.assert_draws(self.tag(url), *self.allow)

    def test_a_bad_certificate(self):
        pem = self.folder / "self-signed.pem"
        subprocess.run(["openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", "-subj", "/CN=127.0.0.1",
                        "-keyout", pem, "-out", pem], check=True, capture_output=True)
        secure = WebServer(self.box, certificate=pem)
        self.assertIn("certificate", self.refusal(secure.add("/sheet.png", self.sheet), "--allow-host", secure.host))
        self.assertEqual(secure.requests, [])

    def test_four_downloads_at_a_time(self):
        lock, running, most = threading.Lock(), set(), []

        def slowly(request):
            with lock:
                running.add(request)
                most.append(len(running))
            time.sleep(0.1)
            running.remove(request)
            request.answer(200, self.sheet, {})

        tilesets = [{"firstgid": 1 + 16 * n, "tilewidth": 16, "tileheight": 16,
                     "image": self.web.add(f"/{n}.png", slowly)} for n in range(10)]
        layer = {"type": "tilelayer", "width": 2, "height": 1, "data": [1, 150]}
        level = {"width": 2, "height": 1, "tilewidth": 16, "tileheight": 16, "tilesets": tilesets, "layers": [layer]}
        self.assert_draws(self.write("level.json", json.dumps(level)), *self.allow)
        self.assertEqual(len(most), 10)
        self.assertLessEqual(max(most), 4)


class Proxies(DownloadTest):
    def assert_goes_through(self, kind):
        proxy = Proxy(self.box, kind)
        self.env["all_proxy"] = f"{kind}://127.0.0.1:{proxy.port}"
        named = f"localhost:{self.web.server_port}"
        self.web.add("/sheet.png", self.sheet)
        self.web.add("/moved", redirect("/sheet.png"))
        self.assert_draws(self.tag(f"http://{named}/moved"), "--allow-host", named)
        self.assertEqual((len(self.web.requests), self.web.clients), (2, {Proxy.SOURCE}))
        self.assertIn(named, proxy.log.read_text(), "the proxy was given an address, not the name")

    def test_socks5(self):
        self.assert_goes_through("socks5")

    def test_http(self):
        self.assert_goes_through("http")

    def test_a_dead_proxy_means_no_download(self):
        for scheme in ("socks5h", "http"):
            self.env["all_proxy"] = f"{scheme}://127.0.0.1:{hold_port(self.box)}"
            self.assertIn("proxy", self.refusal(self.web.add("/sheet.png", self.sheet), *self.allow))
        self.assertEqual(self.web.requests, [])
