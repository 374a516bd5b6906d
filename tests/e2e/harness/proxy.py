"""Real proxies on loopback: microsocks for "socks5", and tinyproxy for "http"."""
import contextlib
import select
import socket
import socketserver
import subprocess
import threading

from .ports import hold_port, is_listening
from .sandbox import Sandbox, wait_for


def relay(one: socket.socket, other: socket.socket) -> None:
    while True:
        for source in select.select([one, other], [], [])[0]:
            data = source.recv(65536)
            if not data:
                return
            (other if source is one else one).sendall(data)


class Proxy:
    """`port` is a door in front of the proxy, so that it can be shut without cutting the chat's connection."""

    SOURCE = "127.0.0.2"  # it connects from here, so a server can tell its requests from direct ones

    def __init__(self, box: Sandbox, kind: str) -> None:
        folder = box.new_folder("proxy")
        self.log = folder / "log"
        port = hold_port(box)
        (folder / "conf").write_text(f"Port {port}\nListen 127.0.0.1\nBind {self.SOURCE}\nLogLevel Connect\n")
        commands: dict[str, list[object]] = {"socks5": ["microsocks", "-i", "127.0.0.1", "-p", port, "-b", self.SOURCE],
                                             "http": ["tinyproxy", "-d", "-c", folder / "conf"]}
        with self.log.open("wb") as log:
            box.spawn(commands[kind], stdout=log, stderr=subprocess.STDOUT)
        wait_for(lambda: is_listening(port), "the proxy to listen", self.log.read_text)
        self.is_open = True
        proxy = self

        class Door(socketserver.BaseRequestHandler):
            def handle(self) -> None:
                if proxy.is_open:
                    with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)) as far:
                        relay(self.request, far)

        door = box.enter_context(socketserver.ThreadingTCPServer(("127.0.0.1", 0), Door))
        door.daemon_threads = True
        threading.Thread(target=door.serve_forever, args=(0.05,), daemon=True).start()
        box.callback(door.shutdown)
        self.port = door.server_address[1]
