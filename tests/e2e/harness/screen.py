"""An X display with a window manager, a mouse and a keyboard.

A key or a click is sent once. What it needs is waited for first: the focus, a picture, or Window.wait_until_idle().
"""
import contextlib
import os
import re
import select
import subprocess
import time
from typing import Any, Callable, Optional, Sequence

from PIL import Image, ImageGrab
from Xlib import X, display, error
from Xlib.ext import xtest
from Xlib.protocol.event import ClientMessage

from . import pixels
from .sandbox import PATIENCE_S, Sandbox, read_activity, wait_for

# No animation to wait for, and no bindings: for a click to focus, the manager holds it back, and a key can overtake it.
OPENBOX = """\
<openbox_config xmlns="http://openbox.org/3.4/rc">
  <theme><name>Clearlooks</name><titleLayout>LIMC</titleLayout><animateIconify>no</animateIconify></theme>
  <desktops><number>1</number></desktops>
  <keyboard/><mouse/>
</openbox_config>
"""
# Longer than the timers with which GTK and HexChat put off drawing.
QUIET_S = 0.05


class Screen:
    """A new Xvfb, or with `own` the user's display. Add `env` to a program's environment to show it there."""

    def __init__(self, box: Sandbox, size: tuple[int, int] = (1280, 800), own: bool = False) -> None:
        self.box = box
        if own:
            self.env = {"DISPLAY": os.environ["DISPLAY"],
                        "XAUTHORITY": os.environ.get("XAUTHORITY", os.path.expanduser("~/.Xauthority"))}
        else:
            # Unless animations are off, a spinner that nobody sees keeps GTK's file dialog drawing for ever.
            settings = box.new_folder("desktop") / "gtk-3.0/settings.ini"
            settings.parent.mkdir()
            settings.write_text("[Settings]\ngtk-enable-animations=false\n")
            self.env = {"DISPLAY": self._start_server(size), "XDG_CONFIG_DIRS": str(settings.parents[1])}
            self._start_manager()
        self.x = display.Display(self.env["DISPLAY"])
        box.callback(self.x.close)
        self.x.set_error_handler(lambda *_: None)  # a window may go at any moment
        self.root = self.x.screen().root
        self._probe = self.root.create_window(0, 0, 1, 1, 0, X.CopyFromParent, event_mask=X.StructureNotifyMask)
        self._n_requests = 0

    def _start_server(self, size: tuple[int, int]) -> str:
        reading, writing = os.pipe()
        # With -r no key repeats, however long a busy machine keeps it down.
        self.server = self.box.spawn(
            ["Xvfb", "-displayfd", writing, "-screen", "0", "%dx%dx24" % size, "-nolisten", "tcp",
             "-noreset", "-r", "-dpi", "96"], pass_fds=[writing])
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
        self.xdotool("key", "--delay", 2, *keys)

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

    def mouse(self, kind: int, button: int = 0, x: int = 0, y: int = 0) -> None:
        xtest.fake_input(self.x, kind, button, x=x, y=y)
        self.x.sync()

    def read_property(self, window: Any, name: str) -> Any:
        """Its bytes or numbers, which are none if it or the window is not there."""
        with contextlib.suppress(error.BadWindow):
            if found := window.get_property(self.x.get_atom(name), X.AnyPropertyType, 0, 4096):
                return found.value
        return b""

    def _wait_for_event(self, matches: Callable[[Any], bool], what: str,
                        is_moot: Callable[[], bool] = lambda: False) -> None:
        def has_come() -> bool:
            while self.x.pending_events() or select.select([self.x], [], [], 0.2)[0]:
                if self.x.pending_events() and matches(self.x.next_event()):
                    return True
            return is_moot()
        self.x.flush()
        wait_for(has_come, what, self.box.output)

    def sync(self) -> None:
        """Returns once the window manager has dealt with all that it has been asked, which it does in order."""
        self._n_requests += 1
        width = 2 + self._n_requests % 1000
        self._probe.configure(width=width)
        self._wait_for_event(lambda event: bool(event.type == X.ConfigureNotify and event.window == self._probe
                                                and event.width == width), "the window manager")

    def ping(self, window: "Window") -> None:
        """Returns once the window's program has read all that it has been sent, if it is one that answers pings."""
        ping = self.x.get_atom("_NET_WM_PING")
        if ping not in list(self.read_property(window.x, "WM_PROTOCOLS")):
            return
        self._n_requests += 1
        words = [ping, self._n_requests, window.number, 0, 0]
        self.root.change_attributes(event_mask=X.SubstructureNotifyMask)
        window.x.send_event(ClientMessage(window=window.x, client_type=self.x.get_atom("WM_PROTOCOLS"),
                                          data=(32, words)))
        self._wait_for_event(lambda event: event.type == X.ClientMessage and list(event.data[1][:3]) == words[:3],
                             "the window to answer", lambda: not window.is_visible())
        self.root.change_attributes(event_mask=0)

    def ask_manager(self, window: "Window", request: str, *words: int) -> None:
        self.root.send_event(ClientMessage(window=window.x, client_type=self.x.get_atom(request),
                                           data=(32, [*words, 0, 0, 0, 0, 0][:5])),
                             event_mask=X.SubstructureRedirectMask | X.SubstructureNotifyMask)
        self.sync()

    def windows(self, title: str = ".", pid: Optional[int] = None) -> list["Window"]:
        """The visible windows whose title matches a regular expression, in either case, from the back to the front."""
        found = [Window(self, number) for number in self.read_property(self.root, "_NET_CLIENT_LIST_STACKING")]
        return [window for window in found
                if re.search(title, window.title(), re.I) and pid in (None, window.pid()) and window.is_visible()]

    def wait_for_window(self, title: str, pid: Optional[int] = None) -> "Window":
        """Returns once the window has been placed and has asked for the focus, so that it takes none later."""
        found = wait_for(lambda: self.windows(title, pid), f"a window called {title!r}",
                         lambda: f"{[window.title() for window in self.windows()]}\n{self.box.output()[-2000:]}")[-1]
        found.sync()
        return found

    def focused(self) -> "Window":
        return Window(self, [*self.read_property(self.root, "_NET_ACTIVE_WINDOW"), 0][0])


class Window:
    """A top-level window. Positions are from the corner of its contents."""

    def __init__(self, screen: Screen, number: int) -> None:
        self.screen, self.number = screen, number
        self.x = screen.x.create_resource_object("window", number)

    def title(self) -> str:
        name = self.screen.read_property(self.x, "_NET_WM_NAME") or self.screen.read_property(self.x, "WM_NAME")
        return bytes(name).decode(errors="replace")

    def pid(self) -> int:
        return int([*self.screen.read_property(self.x, "_NET_WM_PID"), 0][0])

    def is_visible(self) -> bool:
        with contextlib.suppress(error.BadWindow):
            return bool(self.x.get_attributes().map_state == X.IsViewable)
        return False

    def bounds(self) -> pixels.Box:
        corner, size = self.screen.root.translate_coords(self.x, 0, 0), self.x.get_geometry()
        return corner.x, corner.y, corner.x + size.width, corner.y + size.height

    def size(self) -> tuple[int, int]:
        left, top, right, bottom = self.bounds()
        return right - left, bottom - top

    def sync(self) -> None:
        """Returns once the program has read all keys and clicks, and the manager has done what it asked in turn."""
        self.screen.sync()
        self.screen.ping(self)
        self.screen.sync()

    def wait_until_idle(self) -> None:
        """Returns once the program and its children have nothing left to do: every thread sleeps, and stays asleep."""
        def is_idle() -> bool:
            before = read_activity(self.pid())
            time.sleep(QUIET_S)
            self.screen.sync()  # it might be sleeping until the server or the manager answers
            return all(thread[0] == "S" for thread in before) and read_activity(self.pid()) == before
        self.sync()
        wait_for(is_idle, f"{self.title()!r} to be idle", self.screen.box.output)

    def place(self, x: int, y: int, width: int, height: int) -> None:
        self.x.configure(x=x, y=y, width=width, height=height)
        self.sync()

    def minimize(self) -> None:
        self.screen.ask_manager(self, "WM_CHANGE_STATE", 3)

    def has_focus(self) -> bool:
        holder = self.screen.x.get_input_focus().focus
        with contextlib.suppress(error.BadWindow):
            return not isinstance(holder, int) and self.x in (holder, holder.query_tree().parent)
        return False

    def focus(self) -> None:
        """Raises the window too."""
        self.screen.sync()
        if not self.has_focus():
            self.screen.ask_manager(self, "_NET_ACTIVE_WINDOW", 2)
            wait_for(self.has_focus, f"{self.title()!r} to take the focus", self.screen.box.output)
            self.sync()

    def key(self, *keys: str) -> None:
        self.focus()
        self.screen.key(*keys)

    def point(self, x: int, y: int) -> None:
        left, top, _, _ = self.bounds()
        self.screen.mouse(X.MotionNotify, x=left + x, y=top + y)

    def click(self, x: int, y: int, button: int = 1) -> None:
        self.drag((x, y), button=button)

    def drag(self, *points: tuple[int, int], button: int = 1) -> None:
        self.focus()
        self.point(*points[0])
        self.screen.mouse(X.ButtonPress, button)
        for point in points[1:]:
            self.point(*point)
        self.screen.mouse(X.ButtonRelease, button)

    def close(self) -> None:
        """As the close button does."""
        self.screen.ask_manager(self, "_NET_CLOSE_WINDOW", 0, 2)

    def wait_until_gone(self) -> None:
        wait_for(lambda: not self.is_visible(), f"{self.title()!r} to close", self.screen.box.output)
        self.screen.sync()

    def answer(self, *keys: str) -> None:
        """Presses keys that close this dialog, once it has filled itself in."""
        self.focus()
        self.wait_until_idle()
        self.key(*keys)
        self.wait_until_gone()

    def screenshot(self) -> Image.Image:
        """Includes whatever covers the window."""
        return self.screen.screenshot().crop(self.bounds())

    def wait_for_colours(self, *colours: Sequence[int], min_pixels: int = 64) -> Image.Image:
        """The first screenshot that holds all of them."""
        def showing() -> list[Image.Image]:
            picture = self.screenshot()
            return [picture] if all(pixels.count(picture, colour) >= min_pixels for colour in colours) else []
        return wait_for(showing, f"the colours {colours} in {self.title()!r}", self.screen.box.output)[0]
