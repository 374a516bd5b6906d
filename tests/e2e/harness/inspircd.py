"""InspIRCd on loopback, with the flood settings that Debian gives it. It looks nothing up."""
import os
import socket
import subprocess

from .irc import IrcServer, free_port
from .sandbox import Sandbox, wait_for

CONFIG = """\
<server name="irc.tilemap.test" description="Loopback" network="Loopback">
<bind address="127.0.0.1" port="{port}" type="clients">
<connect allow="*" threshold="10" hardsendq="262144" softsendq="8192" recvq="8192" localmax="20" globalmax="20"
         resolvehostnames="no">
<dns server="127.0.0.1">
<path datadir="{folder}" logdir="{folder}" runtimedir="{folder}">
"""


class InspIrcd(IrcServer):
    def _start(self, box: Sandbox) -> bool:
        self.port = free_port()
        folder = box.new_folder("ircd")
        config = folder / "ircd.conf"
        config.write_text(CONFIG.format(port=self.port, folder=folder))
        self.log = folder / "log"
        command: list[object] = ["/usr/sbin/inspircd", "--nofork", "--nopid", "--config", config]
        if os.geteuid() == 0:  # which it will not run as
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
