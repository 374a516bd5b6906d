"""Servers that punish flooding, on loopback, with the flood settings that Debian gives them. They look nothing up."""
import os
import socket
import subprocess
from pathlib import Path

from .irc import IrcServer, free_port
from .sandbox import Sandbox, wait_for

IRCU = """\
General {{ name = "irc.tilemap.test"; description = "Loopback"; numeric = 1; resolver = "127.0.0.1"; }};
Class {{ name = "Other"; pingfreq = 90 seconds; sendq = 160000; maxlinks = 400; }};
Client {{ host = "*@*"; ip = "*@*"; class = "Other"; }};
Port {{ vhost = "127.0.0.1"; port = {port}; }};
features {{
  "NODNS" = "TRUE"; "NOIDENT" = "TRUE"; "IPCHECK_CLONE_LIMIT" = "100"; "PPATH" = "{folder}/pid";
}};
"""

INSPIRCD = """\
<server name="irc.tilemap.test" description="Loopback" network="Loopback">
<bind address="127.0.0.1" port="{port}" type="clients">
<connect allow="*" threshold="10" hardsendq="262144" softsendq="8192" recvq="8192" localmax="20" globalmax="20"
         resolvehostnames="no">
<dns server="127.0.0.1">
<path datadir="{folder}" logdir="{folder}" runtimedir="{folder}">
"""


class StrictServer(IrcServer):
    CONFIG: str

    def command(self, config: Path) -> list[object]:
        raise NotImplementedError

    def _start(self, box: Sandbox) -> bool:
        self.port = free_port()
        folder = box.new_folder("ircd")
        config = folder / "ircd.conf"
        config.write_text(self.CONFIG.format(port=self.port, folder=folder))
        self.log = folder / "log"
        command = self.command(config)
        if os.geteuid() == 0:  # which neither server will run as
            box.folder.chmod(0o711)
            folder.chmod(0o777)
            command = ["setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups", *command]
        with self.log.open("wb") as log:
            process = box.spawn(command, stdout=log, stderr=subprocess.STDOUT)
        wait_for(lambda: process.poll() is not None or self._is_listening(), "the server to listen", self.log.read_text)
        return process.poll() is None

    def _is_listening(self) -> bool:
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


class Ircu(StrictServer):
    CONFIG = IRCU

    def command(self, config: Path) -> list[object]:
        return ["/usr/sbin/ircd-ircu", "-n", "-d", config.parent, "-f", config]


class InspIrcd(StrictServer):
    CONFIG = INSPIRCD

    def command(self, config: Path) -> list[object]:
        return ["/usr/sbin/inspircd", "--nofork", "--nopid", "--config", config]
