"""A terminal that passes for kitty, and works out what kitty would show from the bytes that it is sent."""
import base64
import io
import re
import sys
import unicodedata
from pathlib import Path
from typing import Sequence

from PIL import Image

from .pretender import CHARACTER_PX
from .sandbox import Sandbox, wait_for
from .terminal import Terminal

PLACEHOLDER = "\U0010eeee"
# The marks that stand for 0, 1, 2 ...
MARKS = [chr(code) for first, last in re.findall(r"(\w+)-(\w+)", """
    305-305 30d-30e 310-310 312-312 33d-33f 346-346 34a-34c 350-352 357-357 35b-35b 363-36f 483-487 592-595 597-599
    59c-5a1 5a8-5a9 5ab-5ac 5af-5af 5c4-5c4 610-617 657-65b 65d-65e 6d6-6dc 6df-6e2 6e4-6e4 6e7-6e8 6eb-6ec 730-730
    732-733 735-736 73a-73a 73d-73d 73f-741 743-743 745-745 747-747 749-74a 7eb-7f1 7f3-7f3 816-819 81b-823 825-827
    829-82d 951-951 953-954 f82-f83 f86-f87 135d-135f 17dd-17dd 193a-193a 1a17-1a17 1a75-1a7c 1b6b-1b6b 1b6d-1b73
    1cd0-1cd2 1cda-1cdb 1ce0-1ce0 1dc0-1dc1 1dc3-1dc9 1dcb-1dcc 1dd1-1de6 1dfe-1dfe 20d0-20d1 20d4-20d7 20db-20dc
    20e1-20e1 20e7-20e7 20e9-20e9 20f0-20f0 2cef-2cf1 2de0-2dff a66f-a66f a67c-a67d a6f0-a6f1 a8e0-a8f1 aab0-aab0
    aab2-aab3 aab7-aab8 aabe-aabf aac1-aac1 fe20-fe26 10a0f-10a0f 10a38-10a38 1d185-1d189 1d1aa-1d1ad 1d242-1d244
""") for code in range(int(first, 16), int(last, 16) + 1)]
assert {unicodedata.combining(mark) for mark in MARKS} == {230}
MARK = f"[{''.join(MARKS)}]"


class PretendKitty(Terminal):
    """With `mute`, it answers no question until speak(). With `passthrough`, the command runs in a tmux inside it."""

    def __init__(self, box: Sandbox, command: Sequence[object], env: dict[str, str], size: tuple[int, int] = (120, 50),
                 name: str = "kitty(0.41.1)", mute: bool = False, passthrough: str = "") -> None:
        self.box, self.folder = box, box.new_folder("kitty")
        if mute:
            (self.folder / "mute").touch()
        if passthrough:
            self.inner = Terminal(box, ["sleep", "infinity"], env, size)
            self.inner.tmux("set", "-g", "allow-passthrough", passthrough)
        super().__init__(box, self._pretend(name, self._attach() if passthrough else command), env, size)
        if passthrough:
            self._wait_for_tmux(name)
            self.inner.tmux("respawn-pane", "-k", "env", *command)
            self.pid = int(self.inner.tmux("display", "-p", "#{pane_pid}"))
        else:
            pid = self.folder / "pid"
            self.pid = int(wait_for(lambda: pid.exists() and pid.read_text(), "the program to start", box.output))

    def _pretend(self, name: str, command: Sequence[object]) -> list[object]:
        return ["-u", "TMUX", "-u", "TMUX_PANE", sys.executable, "-B", Path(__file__).with_name("pretender.py"), name,
                self.folder, *command]

    def _attach(self) -> list[str]:
        return [*self.inner.prefix, "attach", "-d"]

    def _wait_for_tmux(self, name: str) -> None:
        wait_for(lambda: self.inner.tmux("list-clients", "-F", "#{client_termtype}") == name + "\n", "tmux to attach")

    def attach_anew(self, name: str) -> None:
        """Attaches to the tmux from another terminal, which has no images."""
        self.tmux("set", "-g", "remain-on-exit", "on")
        self.folder = self.box.new_folder("kitty")
        self.tmux("respawn-pane", "-k", "env", *self._pretend(name, self._attach()))
        self._wait_for_tmux(name)

    def speak(self) -> None:
        (self.folder / "mute").unlink()

    def forget_images(self) -> None:
        (self.folder / "graphics").write_text("")

    def commands(self) -> list[tuple[dict[str, str], bytes]]:
        """The keys and the data of each whole command so far."""
        found: list[tuple[dict[str, str], bytes]] = []
        first, data = None, ""
        for line in (self.folder / "graphics").read_text().split("\n")[:-1]:
            assert line != "torn", "a command came in the middle of another sequence"
            words, _, piece = line.partition(";")
            keys = dict(word.split("=") for word in words.split(","))
            assert keys["q"] == "2" and len(piece) <= 4096, "kitty would reply"
            first, data = first or keys, data + piece
            if keys.get("m") != "1":
                found.append((first, base64.b64decode(data)))
                first, data = None, ""
        return found

    def images(self) -> dict[int, Image.Image]:
        """Those that kitty would hold, by id."""
        images = {}
        for keys, data in self.commands():
            if keys["a"] == "d":
                images.pop(int(keys["i"]), None)
                continue
            image = images[int(keys["i"])] = Image.open(io.BytesIO(data))
            assert (keys["a"], keys["U"], keys["f"]) == ("T", "1", "100")
            assert image.size == (int(keys["c"]) * CHARACTER_PX[0], int(keys["r"]) * CHARACTER_PX[1]), "it is scaled"
        return images

    def screenshot(self) -> Image.Image:
        """The images on the screen, without the text."""
        lines = self.tmux("capture-pane", "-p", "-e").splitlines()
        images, (width, height), colour = self.images(), CHARACTER_PX, 0
        screen = Image.new("RGBA", (int(self.tmux("display", "-p", "#{pane_width}")) * width, len(lines) * height))
        for y, line in enumerate(lines):
            x = 0
            for codes, marks in re.findall(rf"\033\[([\d;:]*)m|{PLACEHOLDER}({MARK}{{3}})|.", line):
                if number := re.search(r"\b38;5;(\d+)", codes):
                    colour = int(number[1])
                if marks:
                    row, column, top_byte = map(MARKS.index, marks)
                    if image := images.get(top_byte << 24 | colour):
                        part = image.crop((column * width, row * height, (column + 1) * width, (row + 1) * height))
                        screen.paste(part.convert("RGBA"), (x * width, y * height))
                x += not codes
        return screen
