"""kitty itself, on an X display, typed into and read through its remote control."""
import base64
import json
import socket
from typing import Any, Sequence

from PIL import Image

from .sandbox import PATIENCE_S, Sandbox, wait_for
from .screen import Screen
from .terminal import Terminal, is_listening

OPTIONS = ("allow_remote_control=socket-only", "update_check_interval=0", "remember_window_size=no",
           "font_family=DejaVu Sans Mono", "font_size=10", "cursor_blink_interval=0", "shell_integration=disabled",
           "confirm_os_window_close=0", "resize_debounce_time=0 0", "enable_audio_bell=no")


class RealKitty:
    """As PretendKitty."""

    def __init__(self, box: Sandbox, command: Sequence[object], env: dict[str, str], size: tuple[int, int],
                 screen: Screen, passthrough: str = "") -> None:
        self.socket = box.new_folder("kitty") / "socket"
        if passthrough:
            self.inner = Terminal(box, ["sleep", "infinity"], env, size)
            self.inner.tmux("set", "-g", "allow-passthrough", passthrough)
        options = (*OPTIONS, f"initial_window_width={size[0]}c", f"initial_window_height={size[1]}c")
        self.server = box.spawn(["kitty", "--config", "NONE", *(f"--override={option}" for option in options),
                                 f"--listen-on=unix:{self.socket}",
                                 *([*self.inner.prefix, "attach"] if passthrough else command)], env)
        self.window = screen.wait_for_window(".", self.server.pid)
        wait_for(lambda: is_listening(self.socket), "kitty", box.output)
        self.pid = json.loads(self.ask("ls"))[0]["tabs"][0]["windows"][0]["pid"]
        if passthrough:
            wait_for(lambda: "kitty" in self.inner.tmux("list-clients", "-F", "#{client_termtype}"), "tmux to attach")
            self.inner.tmux("respawn-pane", "-k", "env", *command)
            self.pid = int(self.inner.tmux("display", "-p", "#{pane_pid}"))

    def ask(self, name: str, **payload: object) -> Any:
        with socket.socket(socket.AF_UNIX) as link:
            link.settimeout(PATIENCE_S)
            link.connect(str(self.socket))
            request = json.dumps({"cmd": name, "version": [0, 28, 0], "payload": payload})
            link.sendall(f"\033P@kitty-cmd{request}\033\\".encode())
            reply = b""
            while not reply.endswith(b"\033\\"):
                reply += link.recv(1 << 20) or b"{}\033\\"
        answer = json.loads(reply.removeprefix(b"\033P@kitty-cmd")[:-2])
        assert answer.get("ok"), answer
        return answer.get("data")

    def type(self, text: str) -> None:
        self.ask("send-text", data="base64:" + base64.b64encode(text.encode()).decode())

    def text(self) -> str:
        return str(self.ask("get-text", extent="screen", wrap_markers=True)).replace("\r\n", "\n").replace("\r", "\n")

    def resize(self, columns: int, rows: int) -> None:
        self.ask("resize-os-window", action="resize", unit="cells", width=columns, height=rows)

    def forget_images(self) -> None:
        with open(f"/proc/{self.pid}/fd/1", "wb", buffering=0) as terminal:
            terminal.write(b"\033_Ga=d,d=R,x=1,y=4294967295,q=2\033\\")

    def screenshot(self) -> Image.Image:
        return self.window.screenshot()
