"""An X display with a window manager, a mouse and a keyboard."""
import os
import re
import subprocess
from typing import Optional, Sequence

from PIL import Image, ImageGrab

from . import pixels
from .sandbox import PATIENCE_S, Sandbox, wait_for

# Hardly any key or mouse bindings to get in a program's way, and no animation to wait for.
OPENBOX = """\
<openbox_config xmlns="http://openbox.org/3.4/rc">
  <theme><name>Clearlooks</name><titleLayout>LIMC</titleLayout><animateIconify>no</animateIconify></theme>
  <desktops><number>1</number></desktops>
  <keyboard><keybind key="A-F4"><action name="Close"/></keybind></keyboard>
  <mouse><context name="Client">
    <mousebind button="Left" action="Press"><action name="Focus"/><action name="Raise"/></mousebind>
  </context></mouse>
</openbox_config>
"""


class Screen:
    """A new Xvfb, or with `own` the user's display. Add `env` to a program's environment to show it there."""

    def __init__(self, box: Sandbox, size: tuple[int, int] = (1280, 800), own: bool = False) -> None:
        self.box = box
        if own:
            self.env = {"DISPLAY": os.environ["DISPLAY"],
                        "XAUTHORITY": os.environ.get("XAUTHORITY", os.path.expanduser("~/.Xauthority"))}
        else:
            self.env = {"DISPLAY": self._start_server(size)}
            self._start_manager()

    def _start_server(self, size: tuple[int, int]) -> str:
        reading, writing = os.pipe()
        self.box.spawn(["Xvfb", "-displayfd", writing, "-screen", "0", "%dx%dx24" % size, "-nolisten", "tcp",
                        "-noreset", "-dpi", "96"], pass_fds=[writing])
        os.close(writing)
        with open(reading) as pipe:
            number = pipe.readline().strip()
        if not number:
            raise RuntimeError(f"Xvfb does not start:\n{self.box.output()}")
        return f":{number}"

    def _start_manager(self) -> None:
        folder = self.box.new_folder("openbox")
        (folder / "rc.xml").write_text(OPENBOX)
        self.spawn(["openbox", "--sm-disable", "--config-file", folder / "rc.xml", "--startup",
                    f"touch {folder}/ready"])
        wait_for((folder / "ready").exists, "openbox", self.box.output)

    def spawn(self, command: Sequence[object], home: Optional[os.PathLike[str]] = None) -> "subprocess.Popen[bytes]":
        """Starts a program on this display."""
        return self.box.spawn(command, {**self.box.environment(), "HOME": str(home or self.box.folder), **self.env})

    def run(self, *command: object) -> str:
        """What a tool prints, which is nothing if it finds nothing."""
        return subprocess.run([str(word) for word in command], env={**self.box.environment(), **self.env},
                              capture_output=True, text=True, errors="replace", timeout=PATIENCE_S).stdout

    def xdotool(self, *words: object) -> str:
        return self.run("xdotool", *words)

    def key(self, *keys: str) -> None:
        self.xdotool("key", *keys)

    def type(self, text: str) -> None:
        """A line break stands for the Enter key."""
        self.xdotool("type", "--delay", 2, "--", text.replace("\n", "\r"))

    def selection(self, name: str = "clipboard") -> str:
        return self.run("xclip", "-o", "-selection", name)

    def copy(self, text: str) -> None:
        """Puts text on the clipboard."""
        source = self.box.new_folder("clipboard") / "text"
        source.write_text(text)
        self.box.spawn(["xclip", "-quiet", "-selection", "clipboard", source], {**self.box.environment(), **self.env},
                       stderr=subprocess.DEVNULL)
        wait_for(lambda: self.selection() == text, "the clipboard")

    def screenshot(self) -> Image.Image:
        return ImageGrab.grab(xdisplay=self.env["DISPLAY"])

    def windows(self, title: str = ".", pid: Optional[int] = None) -> list["Window"]:
        """The visible windows whose title matches a regular expression."""
        owner = ["--all", "--pid", pid] if pid else []
        found = self.xdotool("search", "--onlyvisible", *owner, "--name", title)
        return [Window(self, int(number)) for number in found.split()]

    def wait_for_window(self, title: str, pid: Optional[int] = None) -> "Window":
        return wait_for(lambda: self.windows(title, pid), f"a window called {title!r}",
                        lambda: f"{[window.title() for window in self.windows()]}\n{self.box.output()[-2000:]}")[-1]

    def focused(self) -> "Window":
        return Window(self, int(self.xdotool("getactivewindow") or 0))


class Window:
    """A top-level window. Positions are from the corner of its contents."""

    def __init__(self, screen: Screen, number: int) -> None:
        self.screen, self.number = screen, number

    def title(self) -> str:
        return self.screen.xdotool("getwindowname", self.number).rstrip("\n")

    def bounds(self) -> pixels.Box:
        # xdotool's own figures count the frame twice.
        report = self.screen.run("xwininfo", "-id", self.number)
        x, y, width, height = map(int, re.findall(r"(?:Absolute upper-left .|Width|Height): +(-?\d+)", report))
        return x, y, x + width, y + height

    def size(self) -> tuple[int, int]:
        left, top, right, bottom = self.bounds()
        return right - left, bottom - top

    def place(self, x: int, y: int, width: int, height: int) -> None:
        self.screen.xdotool("windowsize", self.number, width, height, "windowmove", self.number, x, y)

    def focus(self) -> None:
        """Raises the window too."""
        def has_focus() -> bool:
            return self.screen.xdotool("windowactivate", self.number, "getwindowfocus").strip() == str(self.number)
        wait_for(has_focus, "the window to take focus")

    def key(self, *keys: str) -> None:
        self.focus()
        self.screen.key(*keys)

    def point(self, x: int, y: int) -> None:
        left, top, _, _ = self.bounds()
        self.screen.xdotool("mousemove", left + x, top + y)

    def click(self, x: int, y: int, button: int = 1) -> None:
        self.point(x, y)
        self.screen.xdotool("mousedown", button, "mouseup", button)

    def drag(self, *points: tuple[int, int]) -> None:
        self.point(*points[0])
        self.screen.xdotool("mousedown", 1)
        for point in points[1:]:
            self.point(*point)
        self.screen.xdotool("mouseup", 1)

    def close(self) -> None:
        """As the close button does."""
        self.key("alt+F4")

    def screenshot(self) -> Image.Image:
        """Includes whatever covers the window."""
        return self.screen.screenshot().crop(self.bounds())

    def wait_for_colours(self, *colours: Sequence[int], min_pixels: int = 64) -> Image.Image:
        """The first screenshot that holds all of them."""
        def showing() -> list[Image.Image]:
            picture = self.screenshot()
            return [picture] if all(pixels.count(picture, colour) >= min_pixels for colour in colours) else []
        return wait_for(showing, f"the colours {colours} in {self.title()!r}", self.screen.box.output)[0]
