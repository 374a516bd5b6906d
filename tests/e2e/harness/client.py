"""What the drivers of all four clients can do."""
import abc
import re
import subprocess
from pathlib import Path
from typing import Callable, Optional, Sequence, TypeVar

from .irc import CHANNEL, IrcServer, Peer
from .pixels import Colour, bounds, colours
from .sandbox import Sandbox, children_of, end, find_built, is_running, wait_for
from .screen import Screen, Window
from .terminal import Terminal

CLEARED = "cleared"

T = TypeVar("T")
Self = TypeVar("Self", bound="Client")


def label_pattern(name: str) -> str:
    return r"(?:\[map |#tilemap:)(\w+)(?:: | \[)" + re.escape(name)


class Client(abc.ABC):
    """A real client on a throwaway profile in `home`, with the plugin loaded, in the channel on our own server.

    A terminal client needs no screen, and without one has no display.
    """

    PLUGIN: str  # under the library folder
    USER_PLUGIN: str  # where the client looks for it, under the home folder
    CLEAR = "/clear"
    ECHO = "/echo"  # a command that shows its argument and sends nothing

    def __init__(self, box: Sandbox, server: IrcServer, nick: str = "me", screen: Optional[Screen] = None) -> None:
        self.box, self.server, self.nick, self.screen = box, server, nick, screen
        self.home = box.new_folder(nick)
        self.env = {**box.environment(self.home), **(screen.env if screen else {})}
        self.pid = 0
        self._n_syncs = 0
        self.plugin = self.home / self.USER_PLUGIN
        self.plugin.parent.mkdir(parents=True)
        self.plugin.symlink_to(find_built(self.PLUGIN))
        self.write_profile()

    @abc.abstractmethod
    def write_profile(self) -> None:
        """Points the client at the server."""

    @abc.abstractmethod
    def write_proxy(self, kind: str, port: int) -> None:
        """Sends the client through a "socks5" or "http" proxy on loopback. Call it before start()."""

    @abc.abstractmethod
    def launch(self) -> None:
        """Starts the process and sets `pid`."""

    @abc.abstractmethod
    def stop(self) -> None:
        """Quits as a user would, and waits for the end."""

    @abc.abstractmethod
    def type(self, line: str) -> None:
        """Enters one line in the conversation in front."""

    @abc.abstractmethod
    def paste(self, *lines: str) -> None:
        """Enters several lines at once."""

    @abc.abstractmethod
    def transcript(self) -> str:
        """The text of the conversation in front."""

    @abc.abstractmethod
    def log(self) -> str:
        """What the client has logged of the channel."""

    @abc.abstractmethod
    def open_query(self, nick: str) -> None:
        """Brings a private conversation to the front."""

    @abc.abstractmethod
    def close_query(self) -> None:
        """Goes back to the channel."""

    @abc.abstractmethod
    def complete(self, start: str) -> None:
        """Types the start of a line, then Tab and Enter."""

    @abc.abstractmethod
    def click_label(self, name: str) -> None:
        """Opens the map with that name by its label, which must be the last label in the conversation."""

    @abc.abstractmethod
    def preview_colours(self) -> set[Colour]:
        """The colours of the previews in sight, perhaps among others."""

    @abc.abstractmethod
    def ignore(self, nick: str) -> None:
        """Puts someone on the client's own ignore list."""

    @abc.abstractmethod
    def unload(self) -> None:
        """Unloads the plugin."""

    @abc.abstractmethod
    def load(self) -> None:
        """Loads the plugin again."""

    def settle(self) -> None:
        """Gets ready for typing, once the client has joined."""

    def start(self: Self) -> Self:
        doorman = Peer(self.box, self.server, f"wait{self.nick}")
        self.launch()
        self.wait_until(lambda: doorman.count_joins(self.nick), f"{self.nick} to join {CHANNEL}")
        doorman.send("QUIT")
        self.settle()
        return self

    def sync(self, word: str = "done") -> None:
        """Returns once the client has dealt with all that was typed."""
        self._n_syncs += 1
        self.type(f"{self.ECHO} {word}-{self._n_syncs}")
        self.wait_for(f"(?<!{self.ECHO} ){word}-{self._n_syncs}")

    def clear(self) -> None:
        """Empties the transcript."""
        self.type(self.CLEAR)
        self.sync(CLEARED)

    def restart(self) -> None:
        self.stop()
        self.start()

    def write(self, name: str, text: str) -> Path:
        path = self.home / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def edit(self, name: str, old: str, new: str) -> None:
        self.write(name, (self.home / name).read_text().replace(old, new, 1))

    def is_loaded(self) -> bool:
        return str(self.plugin.resolve()) in Path(f"/proc/{self.pid}/maps").read_text()

    def viewer_pids(self) -> list[int]:
        return children_of(self.pid)

    def wait_until(self, condition: Callable[[], Optional[T]], what: str) -> T:
        return wait_for(condition, what, lambda: f"{self.transcript()}\n{self.box.output()[-2000:]}")

    def wait_for(self, pattern: str) -> "re.Match[str]":
        """The last match of a regular expression in the transcript, once there is one."""
        return self.wait_until(lambda: list(re.finditer(pattern, self.transcript())), repr(pattern))[-1]

    def wait_for_label(self, name: str) -> str:
        """The id in the last label with that name."""
        return self.wait_for(label_pattern(name))[1]

    def wait_for_colours(self, *wanted: Sequence[int]) -> None:
        self.wait_until(lambda: {tuple(colour[:3]) for colour in wanted} <= self.preview_colours(),
                        f"a preview in the colours {wanted}")

    def wait_for_exit(self) -> None:
        wait_for(lambda: not is_running(self.pid), "the client to quit", self.box.output)

    def configure(self, key: str, value: str) -> None:
        """Changes one of the plugin's settings."""
        self.type(f"\\tilemap set {key} {value}")
        self.wait_for(f"{key}.*{re.escape(value)}")

    def turn_on(self) -> None:
        self.type("\\tilemap on")
        self.wait_for("tilemap: on")


class WindowClient(Client):
    """HexChat or Pidgin."""

    PASTE_KEY = "ctrl+v"
    window: Window
    process: "subprocess.Popen[bytes]"

    @property
    def display(self) -> Screen:
        assert self.screen, "this client needs a screen"
        return self.screen

    def spawn(self, *command: object, **options: object) -> None:
        self.process = self.box.spawn(command, self.env, **options)
        self.pid = self.process.pid

    def focus_input(self) -> None:
        self.window.focus()

    def type(self, line: str) -> None:
        if len(line) > 60 or not line.isascii():
            self.paste(line)
            return
        self.focus_input()
        self.display.type(line + "\n")

    def complete(self, start: str) -> None:
        self.focus_input()
        self.display.type(start + "\t\n")

    def preview_colours(self) -> set[Colour]:
        self.window.focus()
        return colours(self.window.screenshot(), min_pixels=40)

    def click_colour(self, colour: Sequence[int]) -> None:
        """Clicks a preview where it has that colour."""
        self.wait_for_colours(colour)
        self.window.wait_until_idle()
        box = bounds(self.window.screenshot(), colour)
        assert box
        self.window.click(box[0] + 4, box[1] + 4)

    def paste(self, *lines: str) -> None:
        # The text arrives some time after the key, and Return must not overtake it.
        self.display.copy("\n".join(lines))
        self.focus_input()
        self.window.sync()
        empty = self.input_picture()
        self.display.key(self.PASTE_KEY)
        wait_for(lambda: self.input_picture() != empty, "the pasted text")
        self.display.key("Return")

    @abc.abstractmethod
    def input_picture(self) -> bytes:
        """The pixels of the input box, past where the cursor blinks while it is empty."""


class TerminalClient(Client):
    """WeeChat or Irssi. Change `size`, `term` or `make_terminal` before start()."""

    terminal: Terminal
    size = (200, 90)
    term = "tmux-256color"

    def make_terminal(self, box: Sandbox, command: Sequence[object], env: dict[str, str],
                      size: tuple[int, int]) -> Terminal:
        return Terminal(box, command, env, size, self.term)

    def spawn(self, *command: object) -> None:
        self.terminal = self.make_terminal(self.box, command, self.env, self.size)
        self.pid = self.terminal.pid

    def stop(self) -> None:
        self.type("/quit")
        self.wait_for_exit()
        end(self.terminal.server)

    def settle(self) -> None:
        self.wait_for(f"{self.nick} .*has joined")

    def type(self, line: str) -> None:
        self.terminal.type(line + "\r")

    def complete(self, start: str) -> None:
        self.type(start + "\t")

    def paste(self, *lines: str) -> None:
        self.terminal.paste("\n".join(lines) + "\n")

    def transcript(self) -> str:
        return self.terminal.text()

    def preview_colours(self) -> set[Colour]:
        return self.terminal.block_colours()

    def wait_for_style(self, style: str) -> None:
        """Returns once the plugin has learned enough of the terminal to say that it uses that style."""
        def is_in_use() -> bool:
            self.clear()
            self.type("\\tilemap set preview-style")
            return self.wait_for(r"previews are (\w+)")[1] == style
        self.wait_until(is_in_use, f"previews to be {style}")

    def count_block_rows(self) -> int:
        return sum("▀" in row for row in self.transcript().splitlines())
