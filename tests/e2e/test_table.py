"""A game at a shared table, in real clients and real windows."""
import itertools
import subprocess
import unittest

from PIL import Image

from tests.e2e.harness import (SOURCE, TILEMAP, HexChat, IrcServer, Irssi, Peer, Pidgin, Sandbox, Screen, WebServer,
                               WeeChat, pixels, wait_for)

CAVE = SOURCE / "data" / "examples" / "cave.txt"
TILE_PX = 16
FOG, PING = (0x59, 0x60, 0x72), (255, 217, 0)
MAGENTA, LIME = (255, 0, 255), (0, 255, 0)


def cells(picture, left, top, right, bottom):
    return picture.crop((left * TILE_PX, top * TILE_PX, right * TILE_PX, bottom * TILE_PX))


class TableTest(unittest.TestCase):
    def setUp(self):
        self.box = self.enterContext(Sandbox())
        self.server = IrcServer(self.box)
        self.wire = Peer(self.box, self.server, "wire")
        self.numbers = itertools.count()

    def join(self, kind, nick, screen=None):
        client = kind(self.box, self.server, nick, screen)
        client.write(".config/tilemap/settings.ini",
                     "[format]\nversion=1\n[settings]\nenabled=on\npost-delay=50\nhealing=off\npreview-rows=4\n")
        return client.start()

    def count_lines(self):
        return sum(" PRIVMSG " in line for line in self.wire.wire)

    def expect(self, text, action):
        """Does something, and waits for the line that it sends."""
        n_before = len(self.wire.wire)
        action()
        wait_for(lambda: any(text in line for line in self.wire.wire[n_before:]), f"{text!r} on the wire",
                 lambda: "\n".join(self.wire.wire[-10:]) + self.box.output()[-2000:])

    def play(self, client, command, text):
        self.expect(text, lambda: client.type(f"\\tilemap {command}"))

    def catch_up(self, client):
        number = next(self.numbers)
        self.wire.say(f"beat {number}.")
        client.wait_for(rf"beat {number}\.")

    def save(self, client):
        self.catch_up(client)
        path = client.home / f"table-{next(self.numbers)}.png"
        client.type(f"\\tilemap save {path}")
        client.wait_until(path.exists, "the picture")
        return Image.open(path).convert("RGBA")


class Game(TableTest):
    def test_three_clients_end_with_one_picture(self):
        owner, player = self.join(WeeChat, "gm"), self.join(HexChat, "ann", Screen(self.box))
        self.play(owner, f"post {CAVE} --fog --name Cave", "</tilemap>")
        owner.wait_for_label("Cave")
        self.play(owner, "reveal A1:I6", "reveal a1:i6")
        self.catch_up(player)
        self.play(player, "token Bob C4 #ff00ff", "token Bob at c4")
        self.play(owner, "token Orc g3 green", "token Orc at g3")
        self.catch_up(player)
        player.type("\\tilemap token Orc a1")
        player.wait_for("only the table's owner can move Orc")

        late = self.join(Irssi, "cy")
        self.expect("NICK", lambda: player.type("/nick anna"))
        player.wait_for("known as anna")
        self.play(player, "token Bob d4", "token Bob at d4")
        late.wait_for("sync asks its owner")
        self.catch_up(owner)
        owner.restart()
        self.play(owner, "sync", "</tilemap>")
        self.play(owner, "reveal a1:l6", "reveal j1:l6")
        self.catch_up(late)
        self.play(late, "token Cy k4", "token Cy at k4")
        self.catch_up(player)
        self.play(player, "token Bob h4", "token Bob at h4")
        self.play(owner, "hide a1:b6", "hide a1:b6")

        n_lines = self.count_lines()
        first, *others = [self.save(client) for client in (owner, player, late)]
        for other in others:
            self.assertEqual(other.tobytes(), first.tobytes())
        self.assertEqual(self.count_lines(), n_lines)
        self.assertGreater(pixels.count(cells(first, 7, 3, 8, 4), MAGENTA), 50)
        self.assertEqual(pixels.colours(cells(first, 12, 0, 21, 9)), {FOG})
        clear = self.box.folder / "clear.png"
        subprocess.run([TILEMAP, "render", CAVE, "-o", clear], env=self.box.environment(), check=True)
        self.assertEqual(cells(first, 3, 0, 6, 3).tobytes(),
                         cells(Image.open(clear).convert("RGBA"), 3, 0, 6, 3).tobytes())

    def test_pidgin_as_owner_and_as_player(self):
        pidgin, irssi = self.join(Pidgin, "gm", Screen(self.box)), self.join(Irssi, "ann")
        for owner, player, name in [(pidgin, irssi, "Cave"), (irssi, pidgin, "Lair")]:
            self.play(owner, f"post {CAVE} --fog --name {name}", "</tilemap>")
            owner.wait_for_label(name)
            self.play(owner, "reveal a1:i6", "reveal a1:i6")
            self.catch_up(player)
            player.type(f"\\tilemap use {name}")
            player.wait_for(f"{name} 21x9.* is in play")
            self.play(player, "token Tom & Jerry c4 #ff00ff", "token Tom & Jerry at c4")
            picture = self.save(owner)
            self.assertEqual(self.save(player).tobytes(), picture.tobytes())
            self.assertGreater(pixels.count(cells(picture, 2, 3, 3, 4), MAGENTA), 50)
            self.assertEqual(pixels.colours(cells(picture, 12, 0, 21, 9)), {FOG})


class TwoInstalls(TableTest):
    def test_maps_that_differ_only_under_the_fog_send_the_same_bytes(self):
        def tiled(hidden):
            layers = [[1, 1, 1, 1 + hidden], [0, 0, 0, hidden], [7, 0, 0, 0], [0, 0, hidden, 0]]
            return ('<map orientation="orthogonal" width="4" height="1" tilewidth="16" tileheight="16">'
                    '<tileset firstgid="1" name="s" tilewidth="16" tileheight="16"><image source="set.png"/></tileset>'
                    + "".join(f'<layer width="4" height="1"><data encoding="csv">{str(ids)[1:-1]}</data></layer>'
                              for ids in layers) + "</map>")

        for nick, stem, sketch, hidden in [("gm", "empty", "#...\n#...\n", 0), ("master", "lair", "#.$@\n#.~x\n", 9)]:
            owner = self.join(Irssi, nick)
            for name, path in [("Map", owner.write(f"{stem}.txt", sketch)),
                               ("Map 2", owner.write(f"{stem}.tmx", tiled(hidden)))]:
                self.play(owner, f"post {path} --fog --tiles builtin:dungeon", "</tilemap>")
                owner.wait_for_label(name)
                self.play(owner, "reveal a1:b1", "reveal")
                self.play(owner, "token Orc d1", "token")
                self.play(owner, "sync", "</tilemap>")
            owner.stop()
        self.assertEqual(len(self.wire.heard("gm")), 8)
        self.assertEqual(self.wire.heard("gm"), self.wire.heard("master"))


class LinkedMap(TableTest):
    def test_it_takes_tokens_within_its_cells(self):
        web = WebServer(self.box)
        path = web.folder / "cave.txt"
        path.write_text(CAVE.read_text())
        player = self.join(Irssi, "ann")
        player.type(f"\\tilemap trust {web.host}")
        player.sync()
        self.wire.say(f"<tilemap src='{web.url(path)}'/>")
        player.wait_for(r"a\sb\sc")
        player.type("\\tilemap token Bob z1")
        player.wait_for("z1 is off the map")
        self.play(player, "token Bob c2 #ff00ff", "token Bob at c2")
        self.assertGreater(pixels.count(cells(self.save(player), 2, 1, 3, 2), MAGENTA), 50)


class InTheWindow(TableTest):
    def setUp(self):
        super().setUp()
        self.screen = Screen(self.box)
        self.owner = self.join(Irssi, "gm", self.screen)
        self.play(self.owner, f"post {CAVE} --fog --name Cave", "</tilemap>")
        self.owner.wait_for_label("Cave")

    def find(self, window, colour):
        left, top, right, bottom = pixels.bounds(window.wait_for_colours(colour), colour)
        return (left + right) // 2, (top + bottom) // 2

    def test_the_owner_drags_a_token_and_reveals(self):
        self.play(self.owner, "token Bob b2 #ff00ff", "at b2")
        self.play(self.owner, "token Cat l2 #00ff00", "at l2")
        self.owner.type("\\tilemap view")
        window = self.screen.wait_for_window("Cave")
        window.focus()
        (left, top), (right, _) = self.find(window, MAGENTA), self.find(window, LIME)

        def centre(x, y):
            return left + (x - 1) * (right - left) // 10, top + (y - 1) * (right - left) // 10

        self.assertLess(pixels.count(window.screenshot(), FOG), 5000)
        self.expect("token Bob at e4", lambda: window.drag(centre(1, 1), centre(3, 2), centre(4, 3)))
        wait_for(lambda: self.find(window, MAGENTA) == centre(4, 3), "the token to move")
        self.expect("token Bob at f4", lambda: window.key("Return", "shift+Right", "Return"))
        self.expect("ping f4", lambda: window.key("x"))
        window.wait_for_colours(PING)

        window.key("e")
        self.expect("reveal a1:d3", lambda: window.drag(centre(3, 2), centre(0, 0)))
        window.key("u")
        self.expect("reveal a5:c7", lambda: window.drag(centre(0, 4), centre(0, 6), centre(2, 6)))
        window.key("v")
        wait_for(lambda: window.screenshot().getpixel(centre(2, 4))[:3] == FOG, "the players' view")
        wait_for(lambda: window.screenshot().getpixel(centre(0, 5))[:3] != FOG, "the brushed cell")
        self.assertEqual(window.screenshot().getpixel(centre(1, 5))[:3], FOG)
        self.assertEqual(self.find(window, LIME), (right, top))

    def test_the_editor_keeps_the_fog(self):
        self.play(self.owner, "reveal a1:c3", "reveal a1:c3")
        before = self.save(self.owner)
        self.owner.type("\\tilemap edit")
        window = self.screen.wait_for_window("Cave")
        wait_for(lambda: window.screenshot().getcolors(100) is None, "the editor")
        self.expect("round='2'", lambda: window.key("alt+p"))
        self.assertEqual(self.save(self.owner).tobytes(), before.tobytes())
        self.play(self.owner, "reveal all", "reveal a1:u9")
        self.assertGreater(len(pixels.colours(cells(self.save(self.owner), 12, 0, 21, 9))), 10)
