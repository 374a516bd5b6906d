"""What every scene has: servers on loopback, a screen, and clients that are ready to show maps."""
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

from tests.e2e.harness import Client, HexChat, IrcServer, Peer, Sandbox, Screen, WebServer, ZoiteChat, wait_for
from tests.e2e.harness.client import TerminalClient, WindowClient
from tests.e2e.harness.sandbox import is_running

DESKTOP_CLIENT = HexChat if shutil.which("hexchat") else ZoiteChat
SCREEN_PX = (1620, 760)
CLIENT_WIDTH_PX = 720
TITLE_BAR_PX = 22
TERMINAL_CELLS = (89, 42)
XTERM = ["xterm", "-fa", "DejaVu Sans Mono", "-fs", "10", "-bg", "#1c1c1c", "-fg", "#d8d8d8", "-tn", "xterm-256color",
         "-xrm", "*color4: #3465a4", "-xrm", "*color12: #729fcf"]
KITTY = ["kitty", "--config", "NONE", "-o", "font_family=DejaVu Sans Mono", "-o", "font_size=10",
         "-o", "background=#1c1c1c",
         "-o", "remember_window_size=no", "-o", "update_check_interval=0", "-o", "confirm_os_window_close=0"]


class Stage:
    """While `interactive`, the mouse and keyboard are the user's: a scene must not type into a window or click."""

    def __init__(self, box: Sandbox, interactive: bool) -> None:
        self.box, self.interactive = box, interactive
        self.server = IrcServer(box)
        self.web = WebServer(box)
        self.screen = Screen(box, SCREEN_PX, own=interactive)
        self._pids: list[int] = []  # the demo is over when any of these ends

    def join(self, nick: str) -> Peer:
        return Peer(self.box, self.server, nick)

    def seat(self, kind: type[Client], nick: str) -> Client:
        """Another player, whose client is out of sight."""
        client = kind(self.box, self.server, nick)
        client.write(".config/tilemap/settings.ini",
                     "[format]\nversion=1\n\n[settings]\nenabled=on\npreviews=off\npost-delay=200\n")
        return client.start()

    def open_client(self, kind: type[Client], nick: str = "sam") -> Client:
        client = kind(self.box, self.server, nick, self.screen)
        client.write(".config/tilemap/settings.ini",
                     f"[format]\nversion=1\n\n[settings]\nenabled=on\nlocal-hosts={self.web.host}\n")
        client.write(".gtkrc-2.0", 'gtk-theme-name = "Adwaita"\n')
        if self.interactive:
            print("Close the client (/quit in a terminal), or press Ctrl+C here, to end the demo.", flush=True)
        if isinstance(client, TerminalClient):
            self._open_in_terminal(client)
        elif isinstance(client, WindowClient):
            client.start().window.place(0, 0, CLIENT_WIDTH_PX, SCREEN_PX[1] - TITLE_BAR_PX)
            if not self.interactive:
                client.type(client.CLEAR)
        self._pids.append(client.pid)
        return client

    def _open_in_terminal(self, client: TerminalClient) -> None:
        in_own_terminal = self.interactive and sys.stdin.isatty() and not self._pids
        columns, rows = shutil.get_terminal_size() if in_own_terminal else TERMINAL_CELLS
        client.size = (columns, rows)
        client.start().sync()
        client.type(client.CLEAR)
        client.terminal.tmux("set", "-g", "allow-passthrough", "on")
        attach = [*client.terminal.prefix, "attach"]
        if in_own_terminal:
            process = self.box.enter_context(
                subprocess.Popen(attach, env={**client.env, "TERM": os.environ.get("TERM", "xterm")}))
            self.box.callback(process.terminate)
        else:
            title = type(client).__name__
            terminal = [*XTERM, "-geometry", f"{columns}x{rows}+0+0"]
            if shutil.which("kitty"):
                terminal = [*KITTY, "-o", f"initial_window_width={columns}c", "-o", f"initial_window_height={rows}c"]
            process = self.screen.spawn([*terminal, "-T", title, "-e", *attach])
            window = self.screen.wait_for_window(title, process.pid)
            window.place(0, 0, *window.size())
        wait_for(lambda: client.terminal.tmux("list-clients"), "the terminal to attach")
        self._pids.append(process.pid)

    def show_map(self, client: Client, name: str) -> None:
        """Opens the latest map beside the client, for the screenshot."""
        client.type("\\tilemap view")
        window = self.screen.wait_for_window(name)
        window.place(CLIENT_WIDTH_PX + 2, 0, SCREEN_PX[0] - CLIENT_WIDTH_PX - 2, SCREEN_PX[1])
        wait_for(lambda: window.screenshot().getcolors(100) is None, "the map to be drawn")
        window.focus()

    def pause(self) -> None:
        """As between two people's lines."""
        time.sleep(1.2)

    def save_screenshot(self, path: Path) -> None:
        self.screen.xdotool("mousemove", 0, 0)
        self.pause()
        self.screen.screenshot().save(path, optimize=True)

    def wait_for_user(self) -> None:
        while all(map(is_running, self._pids)):
            time.sleep(0.3)
