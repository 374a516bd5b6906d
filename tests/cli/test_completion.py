"""Tab in the real bash, zsh and fish, each on a terminal of its own."""
import os
import pty
import select
import subprocess

from tests.cli.support import SOURCE, TILEMAP, ProgramTest

COMPLETIONS = SOURCE / "data/desktop/completions"
PATIENCE_S = 60

# What is typed before Tab, and the words that the line then holds.
CASES = {
    "ren": ["render"],
    "web --lis": ["web", "--listen"],
    "tag --enc zbase64_1": ["tag", "--enc", "zbase64_16"],
    "show --format=si": ["show", "--format=sixel"],
    "info --check j": ["info", "--check", "jest"],
    "tiles du": ["tiles", "dungeon"],
    "view --tiles builtin:sp": ["view", "--tiles", "builtin:space"],
    "view --tiles=builtin:sp": ["view", "--tiles=builtin:space"],
    "view old": ["view", "old cave.tmx"],
    "view old\\ c": ["view", "old cave.tmx"],
    "view --strict old": ["view", "--strict", "old cave.tmx"],
    "view --tiles=she": ["view", "--tiles=sheet.png"],
    "render x -o she": ["render", "x", "-o", "sheet.png"],
    "render --scale she": ["render", "--scale", "she"],
    "doctor she": ["doctor", "she"],
}


class Completion(ProgramTest):
    def check(self, *shell):
        """The shell has shown its prompt, "ready>", by the time that it takes keys."""
        self.write("work/old cave.tmx", "")
        self.write("work/sheet.png", "")
        # The line is run after Tab, and this stands in for the program then.
        self.write("bin/tilemap", f'#!/bin/sh\n[ "$1" != complete ] || exec "{TILEMAP}" "$@"\n'
                                  'IFS="|"; echo "words<$*>"\n').chmod(0o755)
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        environment = {**self.env, "TERM": "xterm", "PATH": f"{self.folder / 'bin'}:{os.environ['PATH']}"}
        process = subprocess.Popen(["setsid", "--ctty", *shell], stdin=theirs, stdout=theirs, stderr=theirs,
                                   env=environment, cwd=self.folder / "work")
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        os.close(theirs)
        unread = b""

        def read_up_to(mark):
            nonlocal unread
            while mark not in unread:
                self.assertTrue(select.select([ours], [], [], PATIENCE_S)[0], unread)
                more = os.read(ours, 4096)
                if b"\033[0c" in more or b"\033[c" in more:  # fish 4 waits to hear what terminal this is
                    os.write(ours, b"\033[?62c")
                unread += more
            before, _, unread = unread.partition(mark)
            return before.decode()

        for typed, expected in CASES.items():
            read_up_to(b"ready>")
            os.write(ours, f"tilemap {typed}\t\r".encode())
            read_up_to(b"words<")
            self.assertEqual(read_up_to(b">").split("|"), expected, typed)

    def test_bash(self):
        self.check("bash", "--rcfile", self.write("rc", f"PS1='ready>'; source '{COMPLETIONS}/tilemap'"))

    def test_zsh(self):
        self.write(".zshrc", f"PS1='ready>'; fpath+=('{COMPLETIONS}'); autoload compinit; compinit -u -D")
        self.check("zsh", "--no-globalrcs")

    def test_fish(self):
        self.check("fish", "--no-config", "--private", "--init-command",
                   f"function fish_prompt; echo 'ready>'; end; set -p fish_complete_path '{COMPLETIONS}'")
