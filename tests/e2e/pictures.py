"""Real pictures in the clients that have windows, compared with what `tilemap render` draws."""
import base64
import io
import os
import random
import signal
import subprocess
import zlib

from PIL import Image

from tests.e2e.harness import CHANNEL, TILEMAP, pixels
from tests.e2e.harness.irc import cut

WHEEL_UP, WHEEL_DOWN = 4, 5


def field(name, seed, size=(20, 16)):
    """A map of opaque tiles, no two parts of which are alike."""
    cells = bytes(random.Random(seed).choices(range(4), k=size[0] * size[1]))
    return (f"<tilemap name='{name}' tiles='builtin:terrain' mapSize='{size[0]},{size[1]}' enc='zbase64_8'>"
            f"{base64.b64encode(zlib.compress(cells)).decode()}</tilemap>")


def render(client, tag, scale=1):
    png = subprocess.run([TILEMAP, "render", "-", "-o", "-", "--scale", str(scale)], input=tag.encode(),
                         env=client.env, capture_output=True, check=True).stdout
    return Image.open(io.BytesIO(png))


class Pictures:
    """Mixed into a ClientTest."""

    def find(self, picture):
        return pixels.find(self.client.window.screenshot(), picture)

    def wait_to_see(self, picture, n=1):
        """The topmost place of a picture, once it is in sight that many times."""
        self.client.window.focus()
        self.client.wait_until(lambda: len(self.find(picture)) == n, f"the picture {n} times")
        self.client.window.wait_until_idle()
        boxes = self.find(picture)
        self.assertEqual(len(boxes), n)
        return boxes[0] if boxes else None

    def post(self, name, seed, scale=1, **options):
        """The map's picture and where it is."""
        tag = field(name, seed, **options)
        self.ann.post(tag)
        picture = render(self.client, tag, scale)
        return picture, self.wait_to_see(picture)

    def talk(self, n_lines):
        self.ann.say(*(f"line {number}" for number in range(n_lines)))
        self.catch_up()
        self.client.window.wait_until_idle()

    def resize(self, width, height):
        self.client.window.place(0, 0, width, height)
        self.client.window.wait_until_idle()


class InEveryWindow(Pictures):
    def test_small_map_is_enlarged_by_a_whole_factor_and_changed_in_place(self):
        old, box = self.post("Plot", 1, scale=3, size=(7, 5))
        new, new_box = self.post("Plot", 2, scale=3, size=(7, 5))
        self.assertEqual((new_box, self.find(old)), (box, []))

    def test_picture_that_was_dropped_from_memory_is_drawn_again_when_scrolled_to(self):
        self.addCleanup(self.resize, 640, 740)
        self.resize(860, 780)
        first, _ = self.post("First", 0, size=(32, 32))
        for number in range(9):
            peer = self.join("bob")
            for seed in range(5):
                peer.post(tag := field(f"Map{seed}", 1 + 5 * number + seed, (32, 32)))
        self.catch_up()
        self.wait_to_see(render(self.client, tag))

        (viewer,) = self.client.viewer_pids()
        os.kill(viewer, signal.SIGTERM)
        self.client.wait_until(lambda: not self.client.viewer_pids(), "the viewer to end")
        self.client.focus_input()
        self.screen.key(*["Page_Up"] * 60)
        self.wait_to_see(first)
        self.assertEqual(len(self.client.viewer_pids()), 1)

    def test_pin(self):
        picture, _ = self.post("Keep", 3)
        self.client.type(" \\tilemap pin keep")
        self.addCleanup(self.client.type, "\\tilemap pin off")
        self.talk(50)
        box = self.wait_to_see(picture)

        self.client.clear()
        picture, new_box = self.post("Keep", 4)
        self.assertEqual(new_box, box)

        self.client.open_query(self.ann.nick)
        self.wait_to_see(picture, 0)
        self.client.close_query()
        left, top, _, _ = self.wait_to_see(picture)
        self.client.window.click(left + 20, top - 10)
        self.wait_to_see(picture, 0)
        self.client.window.click(left + 20, top - 10)
        self.wait_to_see(picture)

        self.client.window.click(left + 20, top + 20)
        self.wait_for_map_window("Keep")
        self.client.type("\\tilemap pin off")
        self.client.wait_until(lambda: not self.find(picture), "the pin to go")
        self.assertEqual(self.sent(), [])


class AmongTheLines(Pictures):
    """In HexChat and ZoiteChat."""

    LINE_PX = 17

    def test_it_takes_its_rows_under_its_label_and_stays_out_of_the_log_and_the_clipboard(self):
        def copy_all():
            # HexChat asks where the pointer is by the time that it reads an event, so each must be read first.
            self.client.window.focus()
            for point, action in (((600, 660), "mousedown"), ((125, 70), "mouseup")):
                self.client.window.point(*point)
                self.client.window.sync()
                self.screen.xdotool(action, 1)
                self.client.window.sync()
            self.client.window.wait_until_idle()
            return self.screen.selection("primary").splitlines()

        def count_rows():
            lines = [line.strip() for line in copy_all()]
            self.assertTrue("".join(lines).isprintable() and "Moor" in "".join(lines), lines)
            first = next(number for number, line in enumerate(lines) if "Moor" in line) + 1
            end = next(number for number, line in enumerate(lines) if line.endswith("straight after"))
            self.assertFalse(any(lines[first:end]), lines)
            return end - first

        tag = field("Moor", 5)
        self.ann.say(*cut(tag), "straight after")
        picture = render(self.client, tag)
        box = self.wait_to_see(picture)
        self.assertEqual(count_rows(), -(-picture.height // self.LINE_PX))
        self.assertEqual(self.find(picture), [box])

        for size in ((20, 20), (20, 9)):
            picture, new_box = self.post("Moor", 6, size=size)
            self.assertAlmostEqual(new_box[1], box[1], delta=self.LINE_PX / 2)
            self.assertEqual(count_rows(), -(-picture.height // self.LINE_PX))
        self.assertRegex(self.client.transcript(), r"Moor 20x16.*\n.*straight after\n.*Moor 20x20.*\n.*Moor 20x9.*\n$")

        self.client.window.click(box[0] + 30, box[1] + 30)  # as on a link, this only ends the selection
        self.client.window.sync()  # at a press the client asks where the pointer is now
        self.client.window.click(box[0] + 60, box[1] + 60)
        self.wait_for_map_window("Moor")

        self.client.unload()
        self.addCleanup(self.client.load)
        self.wait_to_see(picture, 0)
        self.assertEqual(count_rows(), 0)

    def test_it_holds_through_scrolling_and_selecting_without_flicker(self):
        self.talk(40)
        picture, box = self.post("Heath", 7)
        self.talk(5)
        box = self.wait_to_see(picture)
        self.client.window.click(box[0] + 30, box[1] + 30, WHEEL_UP)
        self.client.wait_until(lambda: self.find(picture) != [box], "the text to scroll")
        self.assertGreater(self.wait_to_see(picture)[1], box[1])
        self.client.window.click(box[0] + 30, box[1] + 30, WHEEL_DOWN)
        self.client.wait_until(lambda: self.find(picture) == [box], "the text to scroll back")

        self.client.window.point(box[0] + 30, box[1] - 60)
        self.screen.xdotool("mousedown", 1)
        self.client.window.sync()
        for step in range(16):
            self.client.window.point(box[0] + 30, box[3] + 20 if step % 2 else box[1] - 40)
            self.assertEqual(self.client.window.screenshot().crop(box).tobytes(), picture.convert("RGB").tobytes())
        self.screen.xdotool("mouseup", 1)

        self.talk(22)
        lower_third = picture.crop((0, picture.height * 2 // 3, picture.width, picture.height))
        self.wait_to_see(lower_third)
        self.assertEqual(self.find(picture), [])
        self.client.clear()
        self.wait_to_see(lower_third, 0)

    def test_it_holds_through_tabs_sizes_and_fonts(self):
        self.client.open_query(self.ann.nick)
        tag = field("Fen", 8, size=(10, 8))
        self.ann.post(tag)
        self.client.wait_until(lambda: "Fen" in (self.client.home / self.client.profile / "logs" / f"{CHANNEL}.log")
                               .read_text(), "the label")
        self.client.window.wait_until_idle()
        small, picture = render(self.client, tag), render(self.client, tag, 2)
        self.assertEqual(self.find(picture), [])
        self.client.close_query()
        self.wait_to_see(picture)

        self.addCleanup(self.resize, 640, 740)
        self.resize(480, 500)
        self.wait_to_see(small)
        self.resize(640, 740)
        self.wait_to_see(picture)

        self.addCleanup(self.client.set_font, 10)
        for points in (12, 10):
            box = self.wait_to_see(picture)
            self.client.set_font(points)
            self.client.wait_until(lambda: self.find(picture) not in ([], [box]), "the picture to move")

        self.client.detach()
        self.addCleanup(self.client.attach)
        self.resize(640, 740)
        self.wait_to_see(picture)
