"""People without the plugin: the live page on a phone, uploads, and the standing bot of docs/sharing.md."""
import base64
import email
import io
import json
import os
import re
import signal
import unittest
import urllib.request

from PIL import Image, ImageChops

from .harness import CHANNEL, CLIENTS, SOURCE, IrcServer, Peer, Proxy, Sandbox, Screen, WebServer, WeeChat, wait_for
from .harness.browser import Browser
from .harness.ports import hold_port
from .harness.sandbox import end, find_built
from .harness.web import start_nginx

CAVE = SOURCE / "data" / "examples" / "cave.txt"
ARTIST, ORIENTATION = 0x13b, 0x112
LINK = r"http://\S+"
YARD = "<tilemap name='Yard' tiles='builtin:terrain' tileSize='16,16' mapSize='2,2' enc='hex_4'>0123</tilemap>"


def fetch(url):
    assert url.startswith("http://127.0.0.1:"), url
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url, timeout=60) as reply:
        return reply.read()


def find_link(peer, words):
    return re.search(LINK, peer.wait_for(words))[0]


class Sharing(unittest.TestCase):
    def setUp(self):
        self.box = self.enterContext(Sandbox())
        self.server = IrcServer(self.box)
        self.guest = Peer(self.box, self.server, "gus")

    def start_game(self, gm, **settings):
        gm.start().turn_on()
        for key, value in {"post_delay": 0, "previews": "off", **settings}.items():
            gm.type(f"\\tilemap set {key.replace('_', '-')} {value}")
        gm.type(f"\\tilemap post {CAVE} --fog --name Cave")
        gm.wait_for_label("Cave")
        gm.type("\\tilemap reveal a1:i6")
        self.guest.wait_for("reveal a1:i6")
        return gm

    def test_a_guest_plays_from_a_phone(self):
        gm = self.start_game(WeeChat(self.box, self.server, "gm"), web_listen=f"127.0.0.1:{hold_port(self.box)}")
        gm.type("\\tilemap share")
        link = find_link(self.guest, "Live map")
        gm.type("\\tilemap guests on")
        self.guest.wait_for("type !help")
        self.guest.say("!token Aria c3", "!join")
        phone = Browser(self.box)
        phone.open(find_link(self.guest, " NOTICE gus "))
        phone.wait_for_text("#things", "Aria at c3")

        # Nothing that is hidden changes a byte of what is served.
        served = [fetch(link + end) for end in ("", ".json", ".png")]
        for command in ("token Ogre d4 --hidden", "label e4 ambush --hidden", "hp Aria 3/9 --hidden", "share"):
            gm.type(f"\\tilemap {command}")
        wait_for(lambda: sum("Live map" in line for line in self.guest.wire) == 2, "the link again")
        self.assertEqual([fetch(link + end) for end in ("", ".json", ".png")], served)

        before = phone.screenshot()
        mark = phone.evaluate("document.getElementById('picture').src")
        gm.type("\\tilemap reveal j1:m6")
        phone.wait_until(f"document.getElementById('picture').src !== '{mark}'")
        self.assertIsNotNone(ImageChops.difference(before, phone.screenshot()).getbbox())
        gm.type("\\tilemap label b2 <img src=x>")
        gm.type("\\tilemap turn Aria 12")
        phone.wait_for_text("#things", "b2: <img src=x>")
        phone.wait_for_text("#turns", "Aria")

        width = phone.box("#picture")["width"]
        phone.swipe(((180, 500), (165, 500)), ((220, 500), (235, 500)))
        phone.wait_until(f"document.getElementById('picture').getBoundingClientRect().width > {width * 1.3}")
        phone.evaluate("document.getElementById('fit').click()")
        token = phone.box(".handle")
        x, y, side = token["x"] + token["width"] / 2, token["y"] + token["height"] / 2, token["width"]
        phone.swipe(((x, y), (x + 2 * side, y + side)))
        self.guest.wait_for("token Aria at e4")
        phone.wait_for_text("#things", "Aria at e4")

        gm.stop()
        phone.wait_for_text("#status", "connection is lost")
        gm.start()
        phone.wait_until("document.getElementById('status').textContent === ''")
        for pid in gm.viewer_pids():
            os.kill(pid, signal.SIGKILL)
        self.guest.say("!move Aria f4")
        phone.wait_for_text("#things", "Aria at f4")
        self.assertEqual(phone.complaints(), [])

        gm.type("\\tilemap share off")
        phone.wait_for_text("#status", "no longer shared")
        with self.assertRaises(OSError):
            fetch(link)

    def test_each_client_sends_a_private_link(self):
        screen = Screen(self.box)
        for name in ("hexchat", "pidgin", "irssi"):
            client = CLIENTS[name](self.box, self.server, f"gm{name}", screen)
            client.start().turn_on()
            self.guest.say(YARD.replace("Yard", name))
            client.wait_for_label(name)
            for command in (f"set web-listen 127.0.0.1:{hold_port(self.box)}", "share", "guests on"):
                client.type(f"\\tilemap {command}")
            link = find_link(self.guest, f"Live map of “{name}”")
            wait_for(lambda: any("type !help" in line for line in self.guest.heard(client.nick)), "the announcement")
            self.guest.say("!join")
            self.assertRegex(self.guest.wait_for(f"{link}#"), r" NOTICE gus :.*#gus\.\w{20}$")
            client.stop()

    def test_uploads(self):
        host, proxy, uploads, senders = WebServer(self.box), Proxy(self.box, "socks5"), [], []

        def take(request):
            body = request.rfile.read(int(request.headers["Content-Length"]))
            form = email.message_from_bytes(f"Content-Type: {request.headers['Content-Type']}\n\n".encode() + body)
            part, = form.get_payload()
            senders.append((request.client_address[0], request.headers["Authorization"]))
            uploads.append((part.get_param("name", header="Content-Disposition"), part.get_payload(decode=True)))
            request.answer(200, f"{host.add(f'/{len(uploads)}.png', uploads[-1][1])}\n".encode(), {})

        gm = WeeChat(self.box, self.server, "gm")
        gm.write_proxy("socks5", proxy.port)
        self.start_game(gm, upload_url=host.add("/", take).replace("://", "://gm%2Fnet:hunter2%40@"))
        gm.type("\\tilemap share")
        picture = Image.open(io.BytesIO(fetch(find_link(self.guest, "Picture of “Cave”"))))
        self.assertEqual(uploads[0][0], "file")
        self.assertEqual(senders, [(proxy.SOURCE, "Basic " + base64.b64encode(b"gm/net:hunter2@").decode())])
        self.assertGreater(picture.width, 21 * 32)

        exif = Image.Exif()
        exif.update({ARTIST: "Jo Bloggs", ORIENTATION: 3})
        Image.effect_noise((280, 140), 50).save(gm.home / "Lair [4x2].jpg", exif=exif, progressive=True)
        gm.type("\\tilemap post ~/Lair [4x2].jpg")
        gm.wait_for("will be uploaded to 127.0.0.1")
        self.assertEqual(len(uploads), 1)
        gm.type("\\tilemap confirm")
        self.assertIn("grid='4x2'", self.guest.wait_for("/2.png"))
        sent = Image.open(io.BytesIO(uploads[1][1]))
        self.assertEqual(dict(sent.getexif()), {ORIENTATION: 3})
        self.assertEqual(sent.tobytes(), Image.open(io.BytesIO((gm.home / "Lair [4x2].jpg").read_bytes())).tobytes())
        self.assertNotIn("hunter2", gm.log() + gm.transcript() + "".join(self.guest.wire) + self.box.output())

    def test_the_standing_bot_of_the_manual(self):
        """Its settings, unit and nginx block are taken from the page, with our own addresses."""
        manual = (SOURCE / "docs/sharing.md").read_text()
        block = {kind: text for kind, text in re.findall(r"(?s)```(\w+)\n(.*?)```", manual)}
        inner, outer, home = hold_port(self.box), hold_port(self.box), self.box.new_folder("bot")
        for old, new in {"127.0.0.1:8080": f"127.0.0.1:{inner}", "https://example.org": f"http://127.0.0.1:{outer}",
                         "irc.example.org/6697": f"127.0.0.1/{self.server.port}", "#dungeon": CHANNEL,
                         "-ssl": "-nossl -notls -noipv6", "/var/lib/mapbot": str(home)}.items():
            block = {kind: text.replace(old, new) for kind, text in block.items()}
        (home / ".config/tilemap").mkdir(parents=True)
        (home / ".config/tilemap/settings.ini").write_text(block["ini"])
        (home / ".local/share/weechat/plugins").mkdir(parents=True)
        (home / ".local/share/weechat/plugins/tilemap.so").symlink_to(find_built(WeeChat.PLUGIN))
        start_nginx(self.box, outer, block["nginx"])
        command = re.search(r"(?s)ExecStart=(.*?)(?<!\\)\n", block["systemd"])[1].replace("\\\n", " ")
        bot = self.box.spawn(["sh", "-c", f"exec {command}"], self.box.environment(home))
        wait_for(lambda: self.guest.count_joins("mapbot"), "the bot", self.box.output)

        Peer(self.box, self.server, "gm").say(YARD)
        link = find_link(self.guest, "Live map of “Yard”")
        self.assertTrue(link.startswith(f"http://127.0.0.1:{outer}/maps/"), link)
        image = re.search(r'og:image" content="(.*?)"', fetch(link).decode())[1]
        self.assertEqual(Image.open(io.BytesIO(fetch(image))).format, "PNG")
        mark = json.loads(fetch(f"{link}.json"))["mark"]
        self.guest.say("!token Aria b2")
        self.assertEqual(json.loads(fetch(f"{link}.json?have={mark}"))["tokens"][0]["cell"], "b2")
        end(bot)
