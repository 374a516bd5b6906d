"""Ports on loopback for the servers of a test."""
import socket

from .sandbox import Sandbox


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def hold_port(box: Sandbox) -> int:
    """A port at which nothing listens. It is kept from others, but a server that reuses addresses can bind it."""
    held = box.enter_context(socket.socket())
    held.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    held.bind(("127.0.0.1", 0))
    return int(held.getsockname()[1])
