"""Drives HexChat. Its transcript is its log."""
import os

from . import pixels
from .client import WindowClient
from .irc import CHANNEL
from .sandbox import wait_for

# mIRC's colour 12 in the default theme.
LABEL_COLOUR = (0x45, 0x45, 0xe6)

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
gui_tab_layout = 0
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
    PLUGIN = "hexchat/plugins/tilemap.so"
    USER_PLUGIN = ".config/hexchat/addons/tilemap.so"

    def write_profile(self) -> None:
        self.write(".config/hexchat/hexchat.conf", CONFIG.format(nick=self.nick))
        # The flags: use the global nick, connect at start, and obey the proxy setting.
        self.write(".config/hexchat/servlist.conf",
                   f"v=2.16.1\n\nN=Loopback\nE=UTF-8\nF=26\nD=0\nS=127.0.0.1/{self.server.port}\nJ={CHANNEL}\n\n")
        self.env["HEXCHAT_LIBDIR"] = str(self.box.new_folder("no-plugins"))

    def launch(self) -> None:
        self.spawn("hexchat")
        if os.geteuid() == 0:
            wait_for(self._dismiss_root_warning, "HexChat to start", self.box.output)

    def _dismiss_root_warning(self) -> bool:
        for window in self.display.windows("^(hexchat)?$", self.pid):
            self.display.xdotool("windowactivate", window.number, "key", "Return")
        return self.is_loaded()

    def settle(self) -> None:
        self.window = self.display.wait_for_window(CHANNEL, self.pid)

    def stop(self) -> None:
        self.type("/killall")
        self.wait_for_exit()

    def input_picture(self) -> bytes:
        width, height = self.window.size()
        return self.window.screenshot().crop((width // 5, height - 70, width - 80, height - 30)).tobytes()

    def transcript(self, conversation: str = CHANNEL) -> str:
        log = self.home / ".config/hexchat/logs" / f"{conversation}.log"
        return log.read_text(errors="replace").replace("\xa0", " ") if log.exists() else ""

    def click_label(self, name: str) -> None:
        self.wait_for(name)
        self.window.focus()
        x, y = self.wait_until(lambda: pixels.last_run(self.window.screenshot(), LABEL_COLOUR, 40), "a label")
        self.window.click(x, y - 4)

    def preview_colours(self) -> set[pixels.Colour]:
        self.window.focus()
        return pixels.colours(self.window.screenshot(), min_pixels=40)

    def ignore(self, nick: str) -> None:
        self.type(f"/ignore {nick}!*@* ALL")
        self.wait_for(f"{nick}.* added to ignore list")

    def unload(self) -> None:
        self.type("/unload tilemap")
        self.wait_until(lambda: not self.is_loaded(), "the plugin to unload")

    def load(self) -> None:
        self.type(f"/load {self.plugin}")
        self.wait_until(self.is_loaded, "the plugin to load")
