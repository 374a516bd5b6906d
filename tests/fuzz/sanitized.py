"""Runs the programs that scripts/build-sanitized makes."""
import os
import subprocess
import tempfile

from tests.cli.support import BUILD, SOURCE

SANITIZED = BUILD / "sanitized"
CORPUS = SOURCE / "tests" / "fuzz" / "corpus"
NAMES = sorted(path.stem.removeprefix("fuzz-") for path in CORPUS.parent.glob("fuzz-*.c"))


def run(program, *args):
    """Runs it with throwaway XDG folders, and returns its exit status and all that it printed."""
    with tempfile.TemporaryDirectory(prefix="tilemap-fuzz-") as home:
        env = {"PATH": os.environ["PATH"], "HOME": home, "LANG": "C.UTF-8", "TILEMAP_FUZZING": "1",
               "G_SLICE": "always-malloc", "G_DEBUG": "fatal-criticals", "UBSAN_OPTIONS": "print_stacktrace=1",
               "ASAN_OPTIONS": "handle_sigtrap=1",
               "LSAN_OPTIONS": f"suppressions={CORPUS.parent / 'leaks.supp'}:print_suppressions=0"}
        done = subprocess.run([SANITIZED / program, *args], cwd=SANITIZED, env=env, stdin=subprocess.DEVNULL,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace")
    return done.returncode, done.stdout
