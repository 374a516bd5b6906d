"""A tap on the way to the IRC server, through which a test speaks as any number of people, in an exact order."""
import contextlib
import socket
import threading
import time
from typing import Iterable

from .irc import IrcServer
from .sandbox import PATIENCE_S, Sandbox


class Relay(IrcServer):
    """Stands in for `server`. What is injected reaches only the client called `nick`."""

    def __init__(self, box: Sandbox, server: IrcServer, nick: str = "me") -> None:
        self._box, self._server, self._nick = box, server, nick
        self._listener = box.enter_context(socket.create_server(("127.0.0.1", 0)))
        box.callback(self._listener.shutdown, socket.SHUT_RDWR)
        self.port = self._listener.getsockname()[1]
        self._writing, self._news = threading.Lock(), threading.Condition()
        self._heard: dict[bytes, float] = {}
        self._n_syncs = 0
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self) -> None:
        with contextlib.suppress(OSError):
            while True:
                near = self._listener.accept()[0]
                far = socket.create_connection(("127.0.0.1", self._server.port))
                near.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                for source, sink, from_client in ((near, far, True), (far, near, False)):
                    threading.Thread(target=self._pass_on, args=(source, sink, from_client), daemon=True).start()

    def _pass_on(self, source: socket.socket, sink: socket.socket, from_client: bool) -> None:
        with contextlib.suppress(OSError), source, source.makefile("rb") as lines:
            for line in lines:
                if from_client:
                    self._note(source, line.split())
                    sink.sendall(line)
                else:
                    with self._writing:
                        sink.sendall(line)
            sink.shutdown(socket.SHUT_RDWR)

    def _note(self, client: socket.socket, words: list[bytes]) -> None:
        if words == [b"NICK", self._nick.encode()]:
            self._client = client
        with self._news:
            self._heard.update((word.lstrip(b":"), time.monotonic()) for word in words[-1:])
            self._news.notify_all()

    def wait_to_hear(self, word: str) -> float:
        """When, on the monotonic clock, a client sent a line that ends in that word."""
        with self._news:
            if not self._news.wait_for(lambda: word.encode() in self._heard, PATIENCE_S):
                raise AssertionError(f"waited {PATIENCE_S:g} s for the client to send {word}")
            return self._heard[word.encode()]

    def send(self, lines: Iterable[str]) -> None:
        """Sends raw lines."""
        with self._writing:
            self._client.sendall("".join(f"{line}\r\n" for line in lines).encode())

    def inject(self, lines: Iterable[str]) -> None:
        """Sends raw lines, and returns once the client has dealt with them."""
        self._n_syncs += 1
        word = f"relay-{self._n_syncs}"
        self.send((*lines, f"PING :{word}"))
        self.wait_to_hear(word)
