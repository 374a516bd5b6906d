"""A terminal that can be typed into and read: tmux on a private socket."""
import re
import socket
import subprocess
from pathlib import Path
from typing import Sequence

from .pixels import Colour
from .sandbox import PATIENCE_S, Sandbox, wait_for

CONFIG = """\
set -g default-terminal {term}
set -g status off
set -g escape-time 0
set -as terminal-features *:RGB
"""


def xterm_colour(number: int) -> Colour:
    """One of the 256 colours, with the first 16 taken as pure ones."""
    if number < 16:
        return 255 * (number & 1), 255 * (number >> 1 & 1), 255 * (number >> 2 & 1)
    if number >= 232:
        grey = 8 + 10 * (number - 232)
        return grey, grey, grey
    levels = (0, 95, 135, 175, 215, 255)
    return levels[(number - 16) // 36], levels[(number - 16) // 6 % 6], levels[(number - 16) % 6]


def apply_codes(pen: dict[int, Colour], parameters: str) -> None:
    """Follows one SGR sequence. The pen's key is 3 for the foreground and 4 for the background."""
    numbers = iter(int(number or 0) for number in re.split("[;:]", parameters))
    for number in numbers:
        layer, choice = divmod(number - 60 if number >= 90 else number, 10)
        if number == 0:
            pen.clear()
        elif layer not in (3, 4):
            continue
        elif choice == 9:
            pen.pop(layer, None)
        elif choice < 8:
            pen[layer] = xterm_colour(choice)
        elif next(numbers) == 5:
            pen[layer] = xterm_colour(next(numbers))
        else:
            pen[layer] = next(numbers), next(numbers), next(numbers)


def is_listening(path: Path) -> bool:
    """The socket's file appears a moment before it can be connected to."""
    with socket.socket(socket.AF_UNIX) as probe:
        return probe.connect_ex(str(path)) == 0


class Terminal:
    """Runs one command. Columns and rows count from 0."""

    def __init__(self, box: Sandbox, command: Sequence[object], env: dict[str, str], size: tuple[int, int] = (200, 90),
                 term: str = "tmux-256color") -> None:
        folder = box.new_folder("tmux")
        (folder / "conf").write_text(CONFIG.format(term=term))
        self.env = env
        self.prefix = ["tmux", "-u", "-S", str(folder / "socket"), "-f", str(folder / "conf")]
        self.server = box.spawn([*self.prefix, "-D"], env)
        wait_for(lambda: is_listening(folder / "socket"), "tmux", box.output)
        # tmux gives a command of one word to the login shell, which may be nologin.
        self.pid = int(self.tmux("new-session", "-d", "-P", "-F", "#{pane_pid}", "-x", size[0], "-y", size[1],
                                 "-c", env["HOME"], "env", *command))

    def tmux(self, *words: object, stdin: str = "") -> str:
        done = subprocess.run([*self.prefix, "-N", *map(str, words)], env=self.env, input=stdin, capture_output=True,
                              text=True, errors="replace", timeout=PATIENCE_S)
        if done.returncode != 0:
            raise RuntimeError(f"tmux {words[0]}: {done.stderr}")
        return done.stdout

    def type(self, text: str) -> None:
        self.send_bytes(text.encode())

    def send_bytes(self, data: bytes) -> None:
        self.tmux("send-keys", "-H", *(f"{byte:02x}" for byte in data))

    def key(self, *keys: str) -> None:
        self.tmux("send-keys", *keys)

    def paste(self, text: str) -> None:
        self.tmux("load-buffer", "-", ";", "paste-buffer", "-p", stdin=text)

    def click(self, column: int, row: int) -> None:
        """Reports the left button in the oldest form, which every WeeChat reads."""
        for button in " #":
            self.type(f"\033[M{button}{chr(column + 33)}{chr(row + 33)}")

    def resize(self, columns: int, rows: int) -> None:
        self.tmux("resize-window", "-x", columns, "-y", rows)

    def text(self) -> str:
        return self.tmux("capture-pane", "-p")

    def block_colours(self) -> set[Colour]:
        """The colours of all half blocks."""
        found: set[Colour] = set()
        pen: dict[int, Colour] = {}
        for codes, blocks in re.findall(r"\033\[([\d;:]*)m|([▀▄]+)", self.tmux("capture-pane", "-p", "-e")):
            if blocks:
                found.update(pen.values())
            else:
                apply_codes(pen, codes)
        return found
