"""Drives HexChat and its fork ZoiteChat. The transcript is the log."""
import os

from . import pixels
from .client import CLEARED, WindowClient
from .irc import CHANNEL

# In the default theme.
LINK_COLOUR = (0x34, 0x65, 0xa4)

CONFIG = """\
version = 2.16.1
irc_nick1 = {nick}
irc_user_name = {nick}
irc_real_name = {nick}
irc_join_delay = 0
irc_logging = 1
irc_logmask = %c.log
irc_conf_mode = 1
stamp_log_format = %H:%M:%S\x20
stamp_text_format = %H:%M\x20
text_font = DejaVu Sans Mono 10
text_font_main = DejaVu Sans Mono 10
text_show_marker = 0
gui_win_left = 0
gui_win_top = 0
gui_win_width = 640
gui_win_height = 740
gui_pane_left_size = 110
gui_ulist_hide = 1
gui_slist_skip = 1
gui_input_spell = 0
gui_join_dialog = 0
gui_quit_dialog = 0
gui_tray = 0
identd_server = 0
net_auto_reconnect = 0
net_throttle = 0
flood_msg_num = 1000000
"""


class HexChat(WindowClient):
    NAME = "hexchat"
    COLOUR_KEY = "color_"
    TEXT_COLOUR = (0x25, 0x29, 0x2b)
    PLUGIN = "hexchat/plugins/tilemap.so"
    USER_PLUGIN = ".config/hexchat/addons/tilemap.so"
    conversation = CHANNEL

    def write_profile(self) -> None:
        self.program = self.NAME
        self.profile = f".config/{self.NAME}"
        self.write(f"{self.profile}/{self.NAME}.conf", CONFIG.format(nick=self.nick))
        # The flags: use the global nick, connect at start, and obey the proxy setting.
        self.write(f"{self.profile}/servlist.conf",
                   f"v=2.16.1\n\nN=Loopback\nE=UTF-8\nF=26\nD=0\nS=127.0.0.1/{self.server.port}\nJ={CHANNEL}\n\n")
        self.write(".gtkrc-2.0", "gtk-double-click-time = 1\n")  # or two quick tests' clicks are a double click
        self.env[f"{self.NAME.upper()}_LIBDIR"] = str(self.box.new_folder("no-plugins"))

    def write_theme(self, colours: dict[int, pixels.Colour]) -> None:
        """Call it before start(). The other chat colours are grey."""
        theme = {**{number: (99, 99, 99) for number in (*range(32), *range(256, 266))},
                 2: LINK_COLOUR, 258: (0, 0, 0), 259: (250, 250, 250), **colours}
        self.write(f"{self.profile}/colors.conf", "".join(
            f"{self.COLOUR_KEY}{number} = {red * 257:04x} {green * 257:04x} {blue * 257:04x}\n"
            for number, (red, green, blue) in theme.items()))

    def write_proxy(self, kind: str, port: int) -> None:
        number = {"socks5": 3, "http": 4}[kind]
        self.edit(f"{self.profile}/{self.NAME}.conf", "net_",
                  f"net_proxy_type = {number}\nnet_proxy_host = 127.0.0.1\nnet_proxy_port = {port}\nnet_")

    def launch(self) -> None:
        self.spawn(self.program)
        if os.geteuid() == 0:
            self.display.wait_for_window(f"^({self.NAME})?$", self.pid).close()  # its warning to root

    def settle(self) -> None:
        self.window = self.display.wait_for_window(CHANNEL, self.pid)
        # HexChat asks for its saved position, but the window manager sometimes centres it first.
        self.window.place(0, 0, *self.window.size())

    def stop(self) -> None:
        self.type("/killall")
        self.wait_for_exit()

    def input_picture(self) -> bytes:
        width, height = self.window.size()
        return bytes(self.window.screenshot().crop((width // 3, height - 26, width - 8, height - 8)).tobytes())

    def log(self) -> str:
        log = self.home / self.profile / "logs" / f"{self.conversation}.log"
        return log.read_text(errors="replace") if log.exists() else ""

    def transcript(self) -> str:
        log = self.log()
        return log[max(log.rfind(CLEARED), 0):]

    def open_query(self, nick: str) -> None:
        self.conversation = nick
        self.type(f"/query {nick}")
        self.display.wait_for_window(nick, self.pid)

    def close_query(self) -> None:
        self.conversation = CHANNEL
        self.type("/close")
        self.display.wait_for_window(CHANNEL, self.pid)

    def set_font(self, points: int) -> None:
        self.type(f"/set text_font DejaVu Sans Mono {points}")
        self.type("/gui apply")

    def detach(self) -> None:
        """Gives the channel a window of its own."""
        self.type("/gui detach")
        self.wait_until(lambda: len(self.display.windows(pid=self.pid)) == 2, "the channel's own window")
        self.window.wait_until_idle()
        self.settle()

    def attach(self) -> None:
        self.type("/gui attach")
        self.window.wait_until_gone()
        self.settle()

    def click_label(self, name: str, colour: pixels.Colour = LINK_COLOUR) -> None:
        self.wait_for_label(name)
        self.window.focus()
        self.window.wait_until_idle()
        x, y = self.wait_until(lambda: pixels.last_underline(self.window.screenshot(), colour), "a label")
        self.window.click(x, y - 4)

    def ignore(self, nick: str) -> None:
        self.type(f"/ignore {nick}!*@* ALL")
        self.wait_for(f"{nick}.* added to ignore list")

    def unload(self) -> None:
        self.type("/unload tilemap")
        self.wait_until(lambda: not self.is_loaded(), "the plugin to unload")

    def load(self) -> None:
        self.type(f"/load {self.plugin}")
        self.wait_until(self.is_loaded, "the plugin to load")


class ZoiteChat(HexChat):
    NAME = "zoitechat"
    COLOUR_KEY = "theme.mode.light.token.mirc_"
    TEXT_COLOUR = (0, 0, 0)
    PLUGIN = "zoitechat/plugins/tilemap.so"
    USER_PLUGIN = ".config/zoitechat/addons/tilemap.so"

    def write_profile(self) -> None:
        super().write_profile()
        self.write(".config/gtk-3.0/settings.ini", "[Settings]\ngtk-double-click-time=1\n")
