"""Drives Pidgin. Its transcript is the conversation's text, selected and read back."""
from PIL import Image

from . import pixels
from .client import WindowClient
from .irc import CHANNEL
from .sandbox import wait_for

LINK_COLOUR = (0, 0, 255)

# With auto_ip or map_ports on, Pidgin would look for a router at start.
PREFS = """\
<?xml version='1.0' encoding='UTF-8' ?>
<pref version='1' name='/'>
 <pref name='purple'>
  <pref name='network'>
   <pref name='auto_ip' type='bool' value='0'/><pref name='map_ports' type='bool' value='0'/>
  </pref>
  <pref name='proxy'><pref name='type' type='string' value='none'/></pref>
  <pref name='logging'>
   <pref name='log_chats' type='bool' value='1'/><pref name='log_ims' type='bool' value='1'/>
   <pref name='format' type='string' value='txt'/>
  </pref>
 </pref>
 <pref name='pidgin'>
  <pref name='plugins'><pref name='loaded' type='pathlist'><item value='{plugin}'/></pref></pref>
  <pref name='docklet'><pref name='show' type='string' value='never'/></pref>
  <pref name='blist'><pref name='list_visible' type='bool' value='1'/></pref>
  <pref name='sound'><pref name='method' type='string' value='none'/></pref>
  <pref name='browsers'>
   <pref name='browser' type='string' value='custom'/><pref name='manual_command' type='string' value='true'/>
  </pref>
  <pref name='conversations'>
   <pref name='spellcheck' type='bool' value='0'/><pref name='use_smooth_scrolling' type='bool' value='0'/>
   <pref name='show_formatting_toolbar' type='bool' value='0'/>
   <pref name='chat'><pref name='userlist_width' type='int' value='100'/></pref>
  </pref>
 </pref>
</pref>
"""

ACCOUNTS = """\
<?xml version='1.0' encoding='UTF-8' ?>
<account version='1.0'><account>
 <protocol>prpl-irc</protocol><name>{nick}@127.0.0.1</name>
 <settings>
  <setting name='port' type='int'>{port}</setting><setting name='username' type='string'>{nick}</setting>
  <setting name='ratelimit-interval' type='int'>0</setting>
 </settings>
 <settings ui='gtk-gaim'><setting name='auto-login' type='bool'>1</setting></settings>
</account></account>
"""

BUDDIES = """\
<?xml version='1.0' encoding='UTF-8' ?>
<purple version='1.0'><blist><group name='Chats'>
 <chat proto='prpl-irc' account='{nick}@127.0.0.1'>
  <component name='channel'>{channel}</component><setting name='gtk-autojoin' type='bool'>1</setting>
 </chat>
</group></blist></purple>
"""


def sharpen(picture: Image.Image) -> Image.Image:
    """An underline may fall between two rows of pixels, and be paler in both."""
    return picture.point(lambda level: 255 if level == 255 else 0 if level < 150 else 128)


class Pidgin(WindowClient):
    PLUGIN = "pidgin/tilemap.so"
    USER_PLUGIN = ".purple/plugins/tilemap.so"
    PASTE_KEY = "ctrl+shift+v"  # as plain text

    def write_profile(self) -> None:
        self.write(".purple/prefs.xml", PREFS.format(plugin=self.plugin))
        self.write(".purple/accounts.xml", ACCOUNTS.format(nick=self.nick, port=self.server.port))
        self.write(".purple/blist.xml", BUDDIES.format(nick=self.nick, channel=CHANNEL))

    def write_proxy(self, kind: str, port: int) -> None:
        self.edit(".purple/accounts.xml", " <settings>",
                  f"<proxy><type>{kind}</type><host>127.0.0.1</host><port>{port}</port></proxy><settings>")

    def launch(self) -> None:
        with (self.home / "debug.log").open("wb") as log:
            self.spawn("pidgin", "--multiple", "--force-online", "--debug", stdout=log)

    def settle(self) -> None:
        self.window = self.display.wait_for_window(f"^{CHANNEL}$", self.pid)
        self.buddies = self.display.wait_for_window("Buddy List", self.pid)
        self.buddies.minimize()
        self.window.place(0, 0, 640, 740)
        self.window.wait_until_idle()

    def stop(self) -> None:
        self.process.terminate()
        self.wait_for_exit()

    def focus_input(self) -> None:
        width, height = self.window.size()
        self.window.click(width - 40, height - 20)

    def input_picture(self) -> bytes:
        width, height = self.window.size()
        return bytes(self.window.screenshot().crop((20, height - 45, width - 60, height - 8)).tobytes())

    def transcript(self) -> str:
        if not hasattr(self, "window"):
            return ""
        self.focus_input()
        self.display.key("F6", "ctrl+a")
        self.window.sync()
        text = self.display.selection("primary")
        # Selecting something else takes the selection's colours off the conversation.
        self.focus_input()
        self.display.key("x", "shift+Left", "BackSpace")
        self.window.sync()
        return text

    def log(self) -> str:
        return "".join(path.read_text() for path in sorted(self.home.glob(".purple/logs/irc/*/*.chat/*.txt")))

    def debug_log(self) -> str:
        return (self.home / "debug.log").read_text(errors="replace")

    def click_label(self, name: str) -> None:
        self.wait_for_label(name)
        self.window.focus()
        self.window.wait_until_idle()
        x, y = self.wait_until(lambda: pixels.last_underline(sharpen(self.window.screenshot()), LINK_COLOUR), "a label")
        self.window.click(x, y - 4)

    def sync(self, word: str = "") -> None:
        """Pidgin cannot echo, but reading its transcript goes through the same queue as typing."""
        self.transcript()

    def open_query(self, nick: str) -> None:
        self.type(f"/query {nick}")
        self.display.wait_for_window(f"^{nick}$", self.pid)

    def close_query(self) -> None:
        self.window.key("ctrl+w")
        self.display.wait_for_window(f"^{CHANNEL}$", self.pid)

    def _pick_in_list(self, start: str) -> None:
        """Searches the list that has the focus."""
        self.display.type(start)
        self.display.key("Escape")

    def ignore(self, nick: str) -> None:
        self.wait_for(f"{nick} .*entered the room")
        self.focus_input()
        self.display.key("F6", "F6")
        self._pick_in_list(nick)
        self.display.key("Menu")
        self.display.key("Down", "Down", "Down", "Return")
        self.sync()

    def _toggle_plugin(self) -> None:
        def count_changes() -> int:
            return self.debug_log().count("/pidgin/plugins/loaded changed")
        n_before = count_changes()
        self.buddies.key("ctrl+u")
        dialog = self.display.wait_for_window("^Plugins$", self.pid)
        dialog.focus()
        self._pick_in_list("Tilemap")
        self.display.key("space")
        wait_for(lambda: count_changes() > n_before, "the plugin's box to change")
        dialog.close()
        dialog.wait_until_gone()
        self.buddies.minimize()

    def unload(self) -> None:
        self._toggle_plugin()

    def load(self) -> None:
        self._toggle_plugin()
