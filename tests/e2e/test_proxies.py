"""Each client's own proxy setting, with real proxies."""
from tests.e2e.harness import HexChat, Irssi, Pidgin, Proxy, WebServer, WeeChat
from tests.e2e.scenario import ClientTest, halves, make_sheet


class BehindProxy:
    """Mixed into a ClientTest."""

    @classmethod
    def prepare(cls, client):
        cls.proxy = Proxy(cls.box, cls.KIND)
        client.write_proxy(cls.KIND, cls.proxy.port)
        client.env["no_proxy"] = "localhost"  # libcurl would obey it, if left to itself

    def test_downloads_take_the_way_of_the_chat_or_none(self):
        self.assertIn(f"127.0.0.1:{self.server.port}", self.proxy.log.read_text())
        web = WebServer(self.test_box)
        host = web.host.replace("127.0.0.1", "localhost")
        for name in ("near.png", "far.png"):
            make_sheet(web.folder / name)
        self.client.type(f"\\tilemap trust {host}")
        self.client.wait_for(f"{host} is trusted")

        self.ann.say(halves("Near", f"http://{host}/near.png"))
        self.client.wait_until(lambda: web.requests, "the download")
        self.client.wait_until(lambda: host in self.proxy.log.read_text(), "the proxy to be given the host's name")

        self.proxy.is_open = False
        self.ann.say(halves("Far", f"http://{host}/far.png"))
        self.client.wait_for("Far.* has no preview: .*through the proxy")
        self.assertEqual(web.requests, ["/near.png"])


class HexChatSocks(BehindProxy, ClientTest):
    CLIENT, KIND = HexChat, "socks5"


class HexChatHttp(BehindProxy, ClientTest):
    CLIENT, KIND = HexChat, "http"


class WeeChatSocks(BehindProxy, ClientTest):
    CLIENT, KIND, HAS_SCREEN = WeeChat, "socks5", False


class WeeChatHttp(BehindProxy, ClientTest):
    CLIENT, KIND, HAS_SCREEN = WeeChat, "http", False


class PidginSocks(BehindProxy, ClientTest):
    CLIENT, KIND = Pidgin, "socks5"


class PidginHttp(BehindProxy, ClientTest):
    CLIENT, KIND = Pidgin, "http"


class IrssiHttp(BehindProxy, ClientTest):
    CLIENT, KIND, HAS_SCREEN = Irssi, "http", False
