"""Stands in for a chat plugin, so that a click can be timed from the moment it reaches the viewer's socket."""
import ctypes
import os
import socket
import struct
import time

GLIB = ctypes.CDLL("libglib-2.0.so.0")
GLIB.g_variant_parse.restype = GLIB.g_variant_get_data.restype = ctypes.c_void_p
LINK_VERSION, VIEWER_FD = 1, 3
OPEN, PREVIEW = 0, 2
REACTION_S = 0.25  # the least that a person takes from seeing a preview to clicking it


def encode(fields):
    """One frame of base/link.c. Values are numbers, texts, or lists of texts."""
    def show(value):
        if isinstance(value, list):
            return f"[{', '.join(map(show, value))}]"
        return f"uint32 {value}" if isinstance(value, int) else f'b"{value}"'

    entries = ", ".join(f"'{name}': <{show(value)}>" for name, value in fields.items())
    text = f"(uint32 {LINK_VERSION}, {{{entries}}})"
    variant = ctypes.c_void_p(GLIB.g_variant_parse(None, text.encode(), None, None, None))
    body = ctypes.string_at(GLIB.g_variant_get_data(variant), GLIB.g_variant_get_size(variant))
    return struct.pack("I", len(body)) + body


class Plugin:
    """A viewer that has drawn the map's preview, as it has by the time that a label is clicked."""

    def __init__(self, screen, program, tag, host):
        self.link, theirs = socket.socketpair()
        with theirs:
            self.viewer = screen.box.spawn([program, "serve"], {**screen.box.environment(), **screen.env},
                                           close_fds=False, preexec_fn=lambda: os.dup2(theirs.fileno(), VIEWER_FD))
        self.fields = {"serial": 1, "id": "map", "tag": tag, "sender": "ann", "network": "net", "channel": "#maps",
                       "proxy": "", "allowed": [host], "local": [host]}
        self.link.sendall(encode({**self.fields, "kind": PREVIEW, "size.width": 60, "size.height": 24}))
        self.link.recv(1 << 16)
        time.sleep(REACTION_S)
        self.open_message = encode({**self.fields, "kind": OPEN})

    def click(self):
        self.link.sendall(self.open_message)
