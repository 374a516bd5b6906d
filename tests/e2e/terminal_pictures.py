"""Plans and real pictures in the clients that run in a terminal. Pictures are compared with `tilemap render`'s.

Those tests run against a terminal that passes for kitty, and in tests/debian13 against kitty itself.
"""
import functools
import re

from PIL import Image

from tests.e2e.harness import pixels
from tests.e2e.harness.kitty import PLACEHOLDER, PretendKitty
from tests.e2e.pictures import field, render

RULER = r"a\sb\sc\sd"
ROOM = "<tilemap name='{}' tiles='builtin:dungeon' mapSize='5,3' enc='hex_4'>11111 10034 11111</tilemap>"


def use(client, name):
    """An earlier test's game would otherwise stay in play."""
    client.type(f"\\tilemap use {client.wait_for_label(name)}")


class InText:
    """Mixed into a ClientTest in any other terminal."""

    HAS_SCREEN = False

    def count(self, text):
        return self.client.transcript().count(text)

    def test_a_plan_follows_moves_where_it_stands(self):
        self.ann.say(ROOM.format("Hall"), "after the map")
        self.client.wait_for(r"2\s##·\s·\s~~\[\]")
        use(self.client, "Hall")
        self.client.type("\\tilemap token Aria b2")
        self.client.wait_for(r"2\s##Ar·\s~~")
        self.client.type("\\tilemap token Aria c2")
        self.client.wait_for(r"2\s##.\sAr~~")
        self.assertEqual(self.count("~~"), 1)
        self.assertNotIn("~~", self.client.log())

        self.addCleanup(self.client.configure, "preview-style", "auto")
        self.client.configure("preview-style", "blocks")
        self.ann.say(ROOM.format("Cell"))
        self.client.wait_for("▀")

    def test_a_pinned_plan_stays_in_view(self):
        self.ann.say(ROOM.format("Hall"))
        self.client.wait_for("~~")
        use(self.client, "Hall")
        self.client.type("\\tilemap pin")
        self.addCleanup(self.client.type, "\\tilemap pin off")
        self.client.wait_until(lambda: self.count("~~") == 2, "the pin")
        self.ann.say(*(f"line {number}" for number in range(100)))
        self.client.wait_for("line 99")
        self.client.type("\\tilemap token Aria b2")
        self.assertEqual(self.client.wait_for(r"2\s##Ar·\s~~").string.count("~~"), 1)
        self.client.type("\\tilemap pin off")
        self.client.wait_until(lambda: not self.count("~~"), "the pin to go")
        self.assertEqual([line for line in self.sent() if not line.startswith("[table ")], [])


class InKitty:
    """Mixed into a ClientTest."""

    TERMINAL = PretendKitty
    OPTIONS = {}
    STYLE = "pictures"
    HAS_SCREEN = False

    @classmethod
    def prepare(cls, client):
        client.make_terminal = functools.partial(cls.TERMINAL, **cls.OPTIONS)
        client.size = (120, 50)

    def setUp(self):
        super().setUp()
        self.terminal = self.client.terminal
        self.client.wait_for_style(self.STYLE)

    def see(self, picture, n=1):
        """The topmost place of a picture, once it is in sight that many times."""
        def look():
            boxes = pixels.find(self.terminal.screenshot(), picture)
            return len(boxes) == n and [*boxes, None]
        return self.client.wait_until(look, f"the picture {n} times")[0]

    def post(self, name, seed):
        tag = field(name, seed)
        self.ann.post(tag)
        use(self.client, name)
        picture = render(self.client, tag)
        return picture, self.see(picture)

    def move(self, words):
        """The map with its rulers, as `save` draws it, after a command at the table."""
        self.client.type(f"\\tilemap {words}")
        self.client.wait_for(f"is at {words.split()[-1]}")
        path = self.client.home / f"{self.ann.nick}-{words.split()[-1]}.png"
        self.client.type(f"\\tilemap save --rulers {path}")
        self.client.wait_for(f"saved as .*{path.name}")
        return Image.open(path)

    def talk(self, n_lines):
        self.ann.say(*(f"line {number}" for number in range(n_lines)))
        self.catch_up()

    def count_rows(self):
        return sum(PLACEHOLDER in row for row in self.client.transcript().splitlines())


class Direct(InKitty):
    def test_the_map_is_shown_changed_in_place_and_scrolled(self):
        old, box = self.post("Moor", 1)
        n_rows = self.count_rows()
        new, _ = self.post("Moor", 2)
        self.see(old, 0)
        self.assertEqual(self.count_rows(), n_rows)
        self.assertEqual(self.see(new), box)
        for words in ("token Aria c4", "token Aria e5"):
            ruled = self.move(words)
            self.assertGreater(ruled.width, new.width)
            self.see(ruled)
        self.assertIn(self.count_rows(), (n_rows, n_rows + 1))

        self.talk(55)
        self.see(ruled, 0)
        self.terminal.type("\033[5~\033[5~")  # Page Up
        self.see(ruled)
        self.terminal.type("\033[6~\033[6~\033[6~")
        self.see(ruled, 0)
        self.assertNotIn(PLACEHOLDER, self.client.log())

    def test_it_follows_the_windows_width_and_a_redraw(self):
        picture, _ = self.post("Fen", 3)
        self.addCleanup(self.terminal.resize, 120, 50)
        self.terminal.resize(34, 50)
        self.see(picture, 0)
        self.client.wait_until(lambda: len({row.count(PLACEHOLDER) for row in self.client.transcript().splitlines()})
                               == 2, "rows of one length")
        self.terminal.resize(120, 50)
        self.see(picture)
        self.terminal.forget_images()
        self.terminal.type("\f")
        self.see(picture)

    def test_a_pin_stays_in_view_and_follows_moves(self):
        self.post("Keep", 4)
        self.client.type("\\tilemap pin")
        self.addCleanup(self.client.type, "\\tilemap pin off")
        self.talk(55)
        self.client.wait_until(self.count_rows, "the pin")
        for words in ("token Aria c4", "token Aria e5"):
            self.see(self.move(words))
        self.client.type("\\tilemap pin off")
        self.client.wait_until(lambda: not self.count_rows(), "the pin to go")


class InTmux(InKitty):
    OPTIONS = {"passthrough": "on"}

    def test_pictures_pass_through_and_outlast_a_hidden_window(self):
        title = self.terminal.inner.tmux("display", "-p", "#{pane_title}")
        self.post("Moor", 1)
        self.terminal.inner.tmux("new-window", "sleep", "infinity")
        self.ann.post(field("Moor", 2))
        self.ann.post(field("Tor", 3))
        self.client.wait_until(lambda: self.terminal.inner.tmux("capture-pane", "-p", "-t", ":0").count("Tor 20x16"),
                               "the new map")
        self.terminal.inner.tmux("kill-window")
        self.see(render(self.client, field("Moor", 2)))
        self.see(render(self.client, field("Tor", 3)))
        self.assertEqual(self.terminal.inner.tmux("display", "-p", "#{pane_title}"), title)


class Pretended:
    """What only a terminal that the test plays can do. Mixed in beside InTmux."""

    def test_another_terminal_gets_the_pictures_again_or_a_plan(self):
        picture, _ = self.post("Fen", 3)
        self.terminal.attach_anew("XTerm(379)")
        self.client.sync()
        self.client.wait_until(lambda: re.search(RULER, self.client.transcript()) and not self.count_rows(), "a plan")
        self.terminal.attach_anew("ghostty 1.1.3")
        self.client.sync()
        self.see(picture)

    def test_it_names_allow_passthrough(self):
        self.terminal.inner.tmux("set", "-g", "allow-passthrough", "off")
        self.addCleanup(self.terminal.inner.tmux, "set", "-g", "allow-passthrough", "on")
        self.client.wait_for_style("plans")
        self.client.wait_for("allow-passthrough")
        self.ann.post(field("Moor", 1))
        self.client.wait_for(RULER)
        self.assertEqual(self.count_rows(), 0)


class LateAnswer(InKitty):
    OPTIONS = {"mute": True}
    STYLE = "plans"

    def test_it_stays_out_of_a_half_typed_line(self):
        self.ann.post(field("Moor", 1))
        self.client.wait_for(RULER)
        self.terminal.type("half a")
        self.client.wait_for("half a")
        self.terminal.speak()
        self.see(render(self.client, field("Moor", 1)))
        self.client.type(" line")
        self.assertEqual(self.sent(), ["half a line"])
