"""Drives WeeChat in tmux."""
import re

from .client import TerminalClient, label_pattern
from .irc import CHANNEL

CORE = """\
[startup]
display_logo = off
[look]
mouse = on
buffer_time_format = "%H:%M"
paste_max_lines = -1
"""

IRC = """\
[server]
loopback.addresses = "127.0.0.1/{port}"
loopback.ssl = off
loopback.tls = off
loopback.ipv6 = off
loopback.autoconnect = on
loopback.nicks = "{nick}"
loopback.username = "{nick}"
loopback.autojoin = "{channel}"
loopback.anti_flood = 0
loopback.anti_flood_prio_high = 0
loopback.anti_flood_prio_low = 0
"""


class WeeChat(TerminalClient):
    PLUGIN = "weechat/plugins/tilemap.so"
    USER_PLUGIN = ".local/share/weechat/plugins/tilemap.so"
    CLEAR = "/buffer clear"
    ECHO = "/print"

    def write_profile(self) -> None:
        self.write(".config/weechat/weechat.conf", CORE)
        self.write(".config/weechat/irc.conf", IRC.format(port=self.server.port, nick=self.nick, channel=CHANNEL))
        self.write(".config/weechat/logger.conf", "[file]\nflush_delay = 0\n")

    def write_proxy(self, kind: str, port: int) -> None:
        self.write(".config/weechat/weechat.conf",
                   CORE + f'[proxy]\nout.type = {kind}\nout.address = "127.0.0.1"\nout.port = {port}\n')
        self.edit(".config/weechat/irc.conf", "[server]", '[server_default]\nproxy = "out"\n[server]')

    def launch(self) -> None:
        # A configuration file that lists no keys leaves none bound.
        self.spawn("weechat", "--plugins", "irc,logger,tilemap", "--run-command", "/mute /key missing mouse; "
                   "/mute /key missing default")

    def paste(self, *lines: str) -> None:
        """WeeChat 4 keeps pasted lines in the input until Enter, which WeeChat 3 then ignores."""
        super().paste(*lines)
        self.type("")

    def log(self) -> str:
        return (self.home / f".local/share/weechat/logs/irc.loopback.{CHANNEL}.weechatlog").read_text()

    def open_query(self, nick: str) -> None:
        self.type(f"/query {nick}")
        self.wait_for(rf"\d:{nick}")

    def close_query(self) -> None:
        self.type("/close")
        self.type(f"/buffer {CHANNEL}")
        self.wait_for(rf"\d:{CHANNEL}")

    def click_label(self, name: str) -> None:
        self.click_text(label_pattern(name))

    def click_text(self, pattern: str, index: int = -1) -> None:
        """Clicks the start of one match in the transcript."""
        found = list(re.finditer(pattern, self.wait_for(pattern).string))[index]
        rows = found.string[:found.start()].split("\n")
        self.terminal.click(len(rows[-1]), len(rows) - 1)

    def ignore(self, nick: str) -> None:
        self.type(f"/ignore add {nick}")
        self.sync()

    def unload(self) -> None:
        self.type("/plugin unload tilemap")
        self.wait_until(lambda: not self.is_loaded(), "the plugin to unload")

    def load(self) -> None:
        self.type("/plugin load tilemap")
        self.wait_until(self.is_loaded, "the plugin to load")
