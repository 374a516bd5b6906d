"""Stands between a program and its terminal, and passes for a terminal with kitty's graphics.

Usage: pretender.py NAME FOLDER COMMAND...

It gives NAME when asked, but not while FOLDER/mute exists. It keeps graphics commands from the real terminal, and
appends each as a line to FOLDER/graphics. kitty.py reads them.
"""
import fcntl
import os
import pty
import re
import select
import signal
import struct
import sys
import termios
import tty
from pathlib import Path

CHARACTER_PX = (10, 20)
OURS = re.compile(rb"\033\[>0?q|\033_G([^\033]*)\033\\")
UNFINISHED = re.compile(rb"\033(\[(>0?)?|_[^\033]*\033?)?\Z")
TORN = re.compile(rb"\033(\[[0-?]*)?\Z")


def copy_size(inner: int) -> None:
    columns, rows = os.get_terminal_size(0)
    size = struct.pack("4H", rows, columns, columns * CHARACTER_PX[0], rows * CHARACTER_PX[1])
    fcntl.ioctl(inner, termios.TIOCSWINSZ, size)


def relay(inner: int, name: str, folder: Path) -> None:
    pending, last, n_questions = b"", b"", 0
    with open(folder / "graphics", "ab", buffering=0) as log:
        while True:
            ready = select.select([0, inner], [], [], 0.05 if n_questions else None)[0]
            if inner in ready:
                pending += os.read(inner, 65536)
                end = found.start() if (found := UNFINISHED.search(pending)) else len(pending)
                whole, pending = pending[:end], pending[end:]
                for match in OURS.finditer(whole):
                    n_questions += match[1] is None
                    log.write(b"torn\n" if TORN.search((last + whole[:match.start()])[-32:]) else b"")
                    log.write(match[1] + b"\n" if match[1] else b"")
                last = (last + whole)[-32:]
                sys.stdout.buffer.write(OURS.sub(b"", whole))
                sys.stdout.buffer.flush()
            while n_questions and not (folder / "mute").exists():
                n_questions -= 1
                os.write(inner, f"\033P>|{name}\033\\".encode())
            if 0 in ready:
                os.write(inner, os.read(0, 65536))


def main(name: str, folder: str, *command: str) -> None:
    pid, inner = pty.fork()
    if pid == 0:
        while not os.get_terminal_size(0).columns:
            select.select([], [], [], 0.005)
        os.execvp(command[0], command)
    Path(folder, "pid").write_text(str(pid))
    tty.setraw(0)
    signal.signal(signal.SIGWINCH, lambda *_: copy_size(inner))
    copy_size(inner)
    try:
        relay(inner, name, Path(folder))
    except OSError:  # the program has ended
        os.waitpid(pid, 0)


if __name__ == "__main__":
    main(*sys.argv[1:])
