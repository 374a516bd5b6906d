"""Real chat clients, servers and screens on loopback, for the end-to-end tests and the demo.

Everything belongs to a Sandbox, which ends it on close. Ports and displays are free ones, so runs can overlap.

    with Sandbox() as box:
        server = IrcServer(box)
        client = HexChat(box, server, screen=Screen(box)).start()
        client.turn_on()
        Peer(box, server, "ann").say("<tilemap ...")
        client.click_label("Yard")
"""
from .client import Client
from .hexchat import HexChat, ZoiteChat
from .irc import CHANNEL, IrcServer, Peer
from .irssi import Irssi
from .pidgin import Pidgin
from .proxy import Proxy
from .sandbox import BUILD, SOURCE, TILEMAP, Sandbox, wait_for
from .screen import Screen, Window
from .terminal import Terminal
from .web import WebServer
from .weechat import WeeChat

CLIENTS: dict[str, type[Client]] = {"hexchat": HexChat, "weechat": WeeChat, "pidgin": Pidgin, "irssi": Irssi}

__all__ = ["BUILD", "CHANNEL", "CLIENTS", "SOURCE", "TILEMAP", "Client", "HexChat", "IrcServer", "Irssi", "Peer",
           "Pidgin", "Proxy", "Sandbox", "Screen", "Terminal", "WebServer", "WeeChat", "Window",
           "ZoiteChat", "wait_for"]
