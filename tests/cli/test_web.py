"""tilemap web, and what the page's server does with requests that no page makes."""
import http.client
import io
import json
import re
import socket
import subprocess
from urllib.parse import urlsplit

import numpy as np
from PIL import Image

from tests.cli.support import TILEMAP, ProgramTest
from tests.e2e.harness import Sandbox

ROOM = "#####\n#...#\n#####\n"


class Page(ProgramTest):
    def serve(self, path, *options):
        box = self.enterContext(Sandbox())
        process = box.spawn([TILEMAP, "web", path, *options], stdout=subprocess.PIPE)
        self.link = urlsplit(self.enterContext(process.stdout).readline().decode().strip())
        self.assertEqual(self.link.hostname, "127.0.0.1", box.output())

    def ask(self, path, method="GET", **options):
        connection = http.client.HTTPConnection(self.link.netloc, timeout=60)
        self.addCleanup(connection.close)
        connection.request(method, path, **options)
        return connection.getresponse()

    def test_page_follows_its_file(self):
        self.serve(self.write("room.txt", ROOM))
        self.assertRegex(self.link.geturl(), r"^http://127\.0\.0\.1:\d+/\w{20}$")
        state = json.load(self.ask(f"{self.link.path}.json"))
        image = re.search(r'og:image" content="(.*?)"', self.ask(self.link.path).read().decode())[1]
        self.assertIn(state["mark"], image)
        picture = Image.open(io.BytesIO(self.ask(urlsplit(image).path).read())).convert("RGBA")
        self.tilemap("render", "room.txt", "--scale", "2", "--rulers", "-o", "room.png")
        self.assertEqual(picture.tobytes(), Image.open(self.folder / "room.png").convert("RGBA").tobytes())

        self.write("room.txt", ROOM + "#####\n")
        later = json.load(self.ask(f"{self.link.path}.json?have={state['mark']}"))
        self.assertIn("5 columns by 4 rows", later["summary"])
        self.assertNotIn(state["mark"], self.ask(self.link.path).read().decode())

    def test_a_painted_map_keeps_its_size_as_a_jpeg(self):
        random = np.random.default_rng(1)
        wash = Image.fromarray(random.integers(40, 200, (14, 20, 3), np.uint8)).resize((2000, 1400), Image.BICUBIC)
        painting = np.asarray(wash) + random.integers(0, 8, (1400, 2000, 3), np.uint8)
        Image.fromarray(painting).save(self.folder / "moor.bmp")
        self.serve(self.folder / "moor.bmp")
        state = json.load(self.ask(f"{self.link.path}.json"))
        reply = self.ask(f"{self.link.path}.{state['mark']}.{state['type']}")
        self.assertEqual((reply.getheader("Content-Type"), state["file"]), ("image/jpeg", "moor.jpeg"))
        shown = np.asarray(Image.open(io.BytesIO(reply.read())), int)
        self.assertLess(np.abs(shown - painting).mean(), 4)

    def test_a_name_stays_text(self):
        self.serve(self.write("a.tilemap", "<tilemap name='&quot;&gt;&lt;script&gt;' tiles='builtin:dungeon' "
                                           "tileSize='16,16' mapSize='1,1' enc='hex_4'>1</tilemap>"))
        self.assertEqual(json.load(self.ask(f"{self.link.path}.json"))["name"], '"><script>')
        reply = self.ask(self.link.path)
        self.assertIn("default-src 'none'", reply.headers["Content-Security-Policy"])
        self.assertNotIn("<script>", reply.read().decode())

    def test_other_requests_reach_nothing(self):
        self.serve(self.write("room.txt", ROOM))
        self.ask(f"{self.link.path}.json")
        # Visitors who say nothing hold up nobody.
        for _ in range(100):
            self.enterContext(socket.create_connection((self.link.hostname, self.link.port))).sendall(b"GET /")
        for path in ("/", "/room.txt", "/../room.txt", f"/{self.folder}/room.txt", self.link.path[:-1], "/%00",
                     f"/{'a' * 20}.png", f"{self.link.path}.move"):
            self.assertEqual(self.ask(path).status, 404, path)
        move = f"{self.link.path}.move?token=A&x=40&y=40"
        self.assertEqual(self.ask(move, "POST").status, 403)
        self.assertEqual(self.ask(move, "POST", headers={"Tilemap-Pass": f"ann.{'a' * 20}"}).status, 403)
        preflight = self.ask(move, "OPTIONS", headers={"Origin": "http://other.invalid"})
        self.assertEqual((preflight.status, preflight.headers["Access-Control-Allow-Origin"]), (405, None))
        with self.assertRaises(ConnectionError):
            self.ask(move, "POST", body=b"x")
        self.assertEqual(self.ask(self.link.path).status, 200)

    def test_an_address_that_cannot_be_used(self):
        self.write("room.txt", ROOM)
        taken = self.enterContext(socket.create_server(("127.0.0.1", 0))).getsockname()[1]
        for address, reason in ((f"127.0.0.1:{taken}", "already in use"), ("8080", "expected an address and a port")):
            result = subprocess.run([TILEMAP, "web", self.folder / "room.txt", "--listen", address], env=self.env,
                                    capture_output=True, text=True, timeout=60)
            self.assertIn(reason, result.stderr)
