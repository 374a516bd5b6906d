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


def shed_root(box: Sandbox, folder: Path, command: list[object]) -> list[object]:
    """For a server that will not run as root."""
    if os.geteuid() != 0:
        return command
    box.folder.chmod(0o711)
    folder.chmod(0o777)
    return ["setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups", *command]


class InspIrcd(IrcServer):
    def prepare(self, box: Sandbox, folder: Path) -> list[object]:
        config = folder / "ircd.conf"
        config.write_text(CONFIG.format(port=self.port, folder=folder))
        return shed_root(box, folder, ["/usr/sbin/inspircd", "--nofork", "--nopid", "--config", config])
