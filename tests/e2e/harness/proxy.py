"""An HTTP proxy that records where it is asked to go, and goes nowhere but loopback."""
import contextlib
import select
import socket
import socketserver
import threading
from urllib.parse import urlsplit

from .sandbox import Sandbox


def relay(one: socket.socket, other: socket.socket) -> None:
    while True:
        for source in select.select([one, other], [], [])[0]:
            data = source.recv(65536)
            if not data:
                return
            (other if source is one else one).sendall(data)


class Proxy:
    """`hosts` holds the HOST:PORT of each request."""

    def __init__(self, box: Sandbox) -> None:
        self.hosts: list[str] = []
        hosts = self.hosts

        class Handler(socketserver.StreamRequestHandler):
            rbufsize = 0

            def handle(self) -> None:
                verb, target, _ = self.rfile.readline().decode().split()
                while self.rfile.readline().strip():
                    pass
                url = urlsplit("//" + target if verb == "CONNECT" else target)
                hosts.append(url.netloc)
                if url.hostname != "127.0.0.1":
                    return
                with contextlib.suppress(OSError), socket.create_connection((url.hostname, url.port or 80)) as far:
                    if verb == "CONNECT":
                        self.wfile.write(b"HTTP/1.0 200 Connected\r\n\r\n")
                    else:
                        far.sendall(f"{verb} {url.path} HTTP/1.0\r\n\r\n".encode())
                    relay(self.connection, far)

        server = box.enter_context(socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler))
        server.daemon_threads = True
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        box.callback(server.shutdown)
        self.port = server.server_address[1]
