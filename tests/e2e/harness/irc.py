"""An IRC server on loopback, and a bare connection to it."""
import contextlib
import socket
import subprocess
import threading
from pathlib import Path
from typing import Optional

from .ports import hold_port, is_listening
from .sandbox import Sandbox, wait_for

CHANNEL = "#maps"

CONFIG = """\
[Global]
Name = irc.tilemap.test
Info = Loopback
Listen = 127.0.0.1
Ports = {port}
MotdPhrase = Loopback only
[Limits]
MaxPenaltyTime = 0
MaxConnectionsIP = 0
MaxNickLength = 20
[Options]
DNS = no
Ident = no
PAM = no
IncludeDir =
"""


class IrcServer:
    def __init__(self, box: Sandbox) -> None:
        self.port, folder = hold_port(box), box.new_folder("ircd")
        self.log = folder / "log"
        with self.log.open("wb") as log:
            box.spawn(self.prepare(box, folder), stdout=log, stderr=subprocess.STDOUT)
        wait_for(lambda: is_listening(self.port), "the IRC server to listen", self.log.read_text)

    def prepare(self, box: Sandbox, folder: Path) -> list[object]:
        """Writes the server's files, and returns its command."""
        (folder / "ngircd.conf").write_text(CONFIG.format(port=self.port))
        return ["ngircd", "-n", "-f", folder / "ngircd.conf"]


class Peer:
    """Someone in the channel without the plugin. `wire` holds every line that the server has sent them."""

    def __init__(self, box: Sandbox, server: IrcServer, nick: str, channel: str = CHANNEL) -> None:
        self.nick, self.channel = nick, channel
        self.wire: list[str] = []
        self._syncs = 0
        self._socket = socket.create_connection(("127.0.0.1", server.port))
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        box.callback(self.close)
        threading.Thread(target=self._read, daemon=True).start()
        self.send(f"NICK {nick}", f"USER {nick} 0 * :{nick}")
        self.wait_for(" 001 ")
        self.send(f"JOIN {channel}")
        self.wait_for(" 366 ")

    def _read(self) -> None:
        with contextlib.suppress(OSError), self._socket.makefile("rb") as lines:
            for raw in lines:
                line = raw.decode(errors="replace").rstrip("\r\n")
                if line.startswith("PING "):
                    self.send("PONG " + line[5:])
                self.wire.append(line)

    def close(self) -> None:
        with contextlib.suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)
        self._socket.close()

    def send(self, *lines: str) -> None:
        self._socket.sendall("".join(line + "\r\n" for line in lines).encode())

    def sync(self) -> None:
        """Returns once the server has passed on all that was sent, so that the lines of several peers keep order."""
        self._syncs += 1
        self.send(f"PING sync-{self._syncs}-")
        self.wait_for(f"sync-{self._syncs}-")

    def say(self, *texts: str, to: Optional[str] = None, verb: str = "PRIVMSG") -> None:
        self.send(*(f"{verb} {to or self.channel} :{text}" for text in texts))
        self.sync()

    def act(self, text: str, to: Optional[str] = None) -> None:
        self.say(f"\1ACTION {text}\1", to=to)

    def notice(self, text: str, to: Optional[str] = None) -> None:
        self.say(text, to=to, verb="NOTICE")

    def post(self, tag: str, to: Optional[str] = None) -> None:
        """Says a text of any length, cut as a client would."""
        self.say(*cut(tag), to=to)

    def rename(self, nick: str) -> None:
        self.nick = nick
        self.send(f"NICK {nick}")
        self.sync()

    def heard(self, nick: str) -> list[str]:
        """The text of each message from that nick."""
        return [line.split(" :", 1)[1] for line in self.wire if line.startswith(f":{nick}!") and " PRIVMSG " in line]

    def count_joins(self, nick: str) -> int:
        return sum(line.startswith(f":{nick}!") and " JOIN " in line for line in self.wire)

    def wait_for(self, text: str) -> str:
        return wait_for(lambda: next((line for line in reversed(self.wire) if text in line), None),
                        f"{text!r} on the wire", lambda: "\n".join(self.wire[-30:]))


def cut(text: str, size: int = 400) -> list[str]:
    return [text[start:start + size] for start in range(0, len(text), size)]
