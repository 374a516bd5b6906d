"""One client's connection to the IRC server, which a test can make lose lines, lag or break."""
import contextlib
import queue
import socket
import threading
import time
from typing import Optional

from .irc import IrcServer
from .sandbox import Sandbox


class BadLine(IrcServer):
    """Stands in for `server`. `sent` holds the time and the text of every line from the client."""

    def __init__(self, box: Sandbox, server: IrcServer) -> None:
        self._server = server
        self._listener = box.enter_context(socket.create_server(("127.0.0.1", 0)))
        box.callback(self._listener.shutdown, socket.SHUT_RDWR)
        self.port = self._listener.getsockname()[1]
        self.sent: list[tuple[float, str]] = []
        self.lost: list[str] = []
        self.lag_s = 0.0
        self._doomed: dict[bool, Optional[str]] = {True: None, False: None}
        threading.Thread(target=self._accept, daemon=True).start()

    def lose(self, text: str, from_client: bool) -> None:
        """Drops the next line in that direction that holds `text`."""
        self._doomed[from_client] = text

    def messages(self) -> list[tuple[float, str]]:
        return [(when, line.split(" :", 1)[1]) for when, line in self.sent if line.startswith("PRIVMSG #")]

    def _accept(self) -> None:
        with contextlib.suppress(OSError):
            while True:
                near = self._listener.accept()[0]
                far = socket.create_connection(("127.0.0.1", self._server.port))
                for source, sink, from_client in ((near, far, True), (far, near, False)):
                    waiting: queue.Queue[tuple[float, bytes]] = queue.Queue()
                    threading.Thread(target=self._read, args=(source, waiting, from_client), daemon=True).start()
                    threading.Thread(target=self._write, args=(sink, waiting), daemon=True).start()

    def _read(self, source: socket.socket, waiting: "queue.Queue[tuple[float, bytes]]", from_client: bool) -> None:
        with contextlib.suppress(OSError), source.makefile("rb") as lines:
            for raw in lines:
                line, doomed = raw.decode(errors="replace").rstrip("\r\n"), self._doomed[from_client]
                if from_client:
                    self.sent.append((time.monotonic(), line))
                if doomed is not None and doomed in line:
                    self._doomed[from_client] = None
                    self.lost.append(line)
                else:
                    waiting.put((time.monotonic() + self.lag_s, raw))
        waiting.put((0, b""))

    @staticmethod
    def _write(sink: socket.socket, waiting: "queue.Queue[tuple[float, bytes]]") -> None:
        with contextlib.suppress(OSError), sink:
            for due, raw in iter(waiting.get, (0, b"")):
                time.sleep(max(due - time.monotonic(), 0))
                sink.sendall(raw)
            sink.shutdown(socket.SHUT_RDWR)
