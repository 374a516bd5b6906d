"""InspIRCd on loopback, with the flood settings that Debian gives it. It looks nothing up."""
import os
from pathlib import Path

from .irc import IrcServer
from .sandbox import Sandbox

CONFIG = """\
<server name="irc.tilemap.test" description="Loopback" network="Loopback">
<bind address="127.0.0.1" port="{port}" type="clients">
<connect allow="*" threshold="10" hardsendq="262144" softsendq="8192" recvq="8192" localmax="20" globalmax="20"
         resolvehostnames="no">
<dns server="127.0.0.1">
<path datadir="{folder}" logdir="{folder}" runtimedir="{folder}">
"""


class InspIrcd(IrcServer):
    def prepare(self, box: Sandbox, folder: Path) -> list[object]:
        config = folder / "ircd.conf"
        config.write_text(CONFIG.format(port=self.port, folder=folder))
        command: list[object] = ["/usr/sbin/inspircd", "--nofork", "--nopid", "--config", config]
        if os.geteuid() == 0:  # which it will not run as
            box.folder.chmod(0o711)
            folder.chmod(0o777)
            command = ["setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups", *command]
        return command
