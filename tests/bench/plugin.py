"""Stands in for a chat plugin, so that a click can be timed from the moment it reaches the viewer's socket."""
import ctypes
import os
import socket
import struct
import time

GLIB = ctypes.CDLL("libglib-2.0.so.0")
GLIB.g_variant_parse.restype = GLIB.g_variant_get_data.restype = ctypes.c_void_p
LINK_VERSION, VIEWER_FD = 2, 3
OPEN, PREVIEW, PING = 5, 8, 13  # as in base/message.h
REACTION_S = 0.25  # the least that a person takes from seeing a preview to clicking it


def encode(fields):
    """One frame of base/link.c. Values are the kind, tuples of integers, texts, or lists of texts."""
    def show(value):
        if isinstance(value, tuple):
            return f"@ay {list(struct.pack(f'{len(value)}i', *value))}"
        if isinstance(value, list):
            return f"[{', '.join(map(show, value))}]"
        return f"uint32 {value}" if isinstance(value, int) else f'b"{value}"'

    entries = ", ".join(f"'{name}': <{show(value)}>" for name, value in fields.items())
    text = f"(uint32 {LINK_VERSION}, {{{entries}}})"
    variant = ctypes.c_void_p(GLIB.g_variant_parse(None, text.encode(), None, None, None))
    body = ctypes.string_at(GLIB.g_variant_get_data(variant), GLIB.g_variant_get_size(variant))
    return struct.pack("I", len(body)) + body


class Plugin:
    """A viewer that has drawn the map's preview, as it has by the time that a label is clicked; or, with previews off,
    that has been started."""

    def __init__(self, screen, program, tag, host, previews=True):
        self.link, theirs = socket.socketpair()
        with theirs:
            self.viewer = screen.box.spawn([program, "serve"], {**screen.box.environment(), **screen.env},
                                           close_fds=False, preexec_fn=lambda: os.dup2(theirs.fileno(), VIEWER_FD))
        fields = {"id": "map", "tag": tag, "sender": "ann", "network": "net", "channel": "#maps",
                  "downloads.proxy": "", "downloads.allowed": [host], "downloads.local": [host]}
        preview = {"kind": PREVIEW, "preview.room_px": (60, 24), **{f"preview.map.{k}": v for k, v in fields.items()}}
        self.link.sendall(encode({"serial": (1,), **(preview if previews else {"kind": PING})}))
        self.link.recv(1 << 16)
        time.sleep(REACTION_S)
        self.open_message = encode({"serial": (2,), "kind": OPEN, **{f"open.{k}": v for k, v in fields.items()}})

    def click(self):
        self.link.sendall(self.open_message)
