"""Drives Irssi in tmux."""
import re

from .client import TerminalClient
from .irc import CHANNEL

CONFIG = """\
servers = ( {{ address = "127.0.0.1"; port = "{port}"; chatnet = "Loopback"; autoconnect = "yes"; }} );
chatnets = {{ Loopback = {{ type = "IRC"; }}; }};
channels = ( {{ name = "{channel}"; chatnet = "Loopback"; autojoin = "yes"; }} );
settings = {{
  core = {{ nick = "{nick}"; user_name = "{nick}"; real_name = "{nick}"; }};
  "irc/core" = {{ cmd_queue_speed = "0"; }};
  "fe-common/core" = {{ autolog = "yes"; autolog_path = "~/logs/$0.log"; }};
  "fe-text" = {{ colors_ansi_24bit = "yes"; paste_detect_time = "0"; paste_use_bracketed_mode = "yes"; }};
}};
"""


class Irssi(TerminalClient):
    PLUGIN = "irssi/modules/libtilemap.so"
    USER_PLUGIN = ".irssi/modules/libtilemap.so"
    CLEAR = "/scrollback clear"

    def write_profile(self) -> None:
        self.write(".irssi/config", CONFIG.format(port=self.server.port, nick=self.nick, channel=CHANNEL))
        self.write(".irssi/startup", "load tilemap\n")

    def write_proxy(self, kind: str, port: int) -> None:
        assert kind == "http", "Irssi speaks no SOCKS"
        self.edit(".irssi/config", "core = {", f'core = {{ use_proxy = "yes"; proxy_address = "127.0.0.1"; '
                  f'proxy_port = "{port}"; proxy_string = "CONNECT %s:%d HTTP/1.0\\012\\012";')

    def launch(self) -> None:
        self.spawn("irssi")

    def settle(self) -> None:
        self.wait_for(r"Act: 2")
        self.type("/window 2")
        self.wait_for("was synced")

    def log(self) -> str:
        return (self.home / f"logs/{CHANNEL}.log").read_text()

    def open_query(self, nick: str) -> None:
        self.type(f"/query {nick}")
        self.wait_for(rf"(?m)^\[{nick}\]")

    def close_query(self) -> None:
        self.type("/window close")
        self.type(f"/window goto {CHANNEL}")
        self.wait_for(rf"(?m)^\[{CHANNEL}\]")

    def click_label(self, name: str) -> None:
        """Irssi has no mouse, so this types the command that the label names."""
        self.type(self.wait_for(re.escape(name) + r".*?([/\\]tilemap view \w+)")[1])

    def ignore(self, nick: str) -> None:
        self.type(f"/ignore {nick} ALL")
        self.sync()

    def unload(self) -> None:
        self.type("/unload tilemap")
        self.wait_until(lambda: not self.is_loaded(), "the plugin to unload")

    def load(self) -> None:
        self.type("/load tilemap")
        self.wait_until(self.is_loaded, "the plugin to load")
