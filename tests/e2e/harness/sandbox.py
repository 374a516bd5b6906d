"""A throwaway folder, and the owner of every process started for it."""
import contextlib
import os
import re
import signal
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any, Callable, Optional, Sequence, TypeVar

SOURCE = Path(__file__).resolve().parents[3]
# A build tree or an installed prefix: both have bin/ and lib/.
BUILD = Path(os.environ.get("TILEMAP_BUILD", SOURCE / "build")).resolve()
TILEMAP = BUILD / "bin" / "tilemap"
# How long any wait may take. Lower it to see a failure sooner.
PATIENCE_S = float(os.environ.get("TILEMAP_PATIENCE_S", 60))

T = TypeVar("T")


def wait_for(condition: Callable[[], Optional[T]], what: str, detail: Callable[[], object] = str,
             timeout_s: float = PATIENCE_S) -> T:
    """Polls until the condition gives something true, and returns that. A failure shows what detail() gives."""
    deadline = time.monotonic() + timeout_s
    pause_s = 0.02
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"waited {timeout_s:g} s for {what}\n{detail()}")
        time.sleep(pause_s)
        pause_s = min(pause_s * 1.5, 0.3)
    return result


def find_built(path: str) -> Path:
    """A file under the library folder, which a distribution may name after the architecture."""
    for pattern in ("lib", "lib/*-linux-*", "lib64"):
        for found in BUILD.glob(f"{pattern}/{path}"):
            return found
    raise FileNotFoundError(f"{BUILD} has no lib/{path}: build it, or set TILEMAP_BUILD")


def is_running(pid: int) -> bool:
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


def children_of(pid: int) -> list[int]:
    children = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with contextlib.suppress(OSError):
            state, parent = stat.read_text().rpartition(") ")[2].split()[:2]
            if int(parent) == pid and state != "Z":
                children.append(int(stat.parent.name))
    return children


def read_activity(pid: int) -> list[str]:
    """For each thread of a process and of its descendants, its state and how often it has been switched out."""
    activity = []
    for status in Path(f"/proc/{pid}/task").glob("*/status"):
        try:
            activity.append(" ".join(re.findall(r"(?:State|switches):\s+(\w+)", status.read_text())))
        except OSError:
            activity.append("ending")
    return activity + [thread for child in children_of(pid) for thread in read_activity(child)]


def end(process: "subprocess.Popen[bytes]") -> None:
    """Ends a process from Sandbox.spawn(), and the rest of its group."""
    for number in (signal.SIGTERM, signal.SIGKILL):
        if process.poll() is None:
            os.killpg(process.pid, number)
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(5)


class Sandbox(contextlib.ExitStack):
    """Closing it undoes, last first, whatever was started in it."""

    def __init__(self) -> None:
        super().__init__()
        self.folder = Path(self.enter_context(
            tempfile.TemporaryDirectory(prefix="tilemap-", ignore_cleanup_errors=True)))

    def new_folder(self, name: str) -> Path:
        return Path(tempfile.mkdtemp(prefix=f"{name}-", dir=self.folder))

    def environment(self, home: Optional[Path] = None) -> dict[str, str]:
        """Nothing of the user's: no profile, proxy, session bus or display."""
        # Pidgin would spend most of its start in listing GStreamer's plugins for the new home folder.
        return {"PATH": os.environ["PATH"] + ":/usr/sbin", "HOME": str(home or self.folder), "LANG": "C.UTF-8",
                "NO_AT_BRIDGE": "1", "GSETTINGS_BACKEND": "memory", "GIO_USE_VFS": "local",
                "GST_PLUGIN_SYSTEM_PATH_1_0": "",
                "DBUS_SESSION_BUS_ADDRESS": "disabled:", "DBUS_SYSTEM_BUS_ADDRESS": "disabled:"}

    def spawn(self, command: Sequence[object], env: Optional[dict[str, str]] = None,
              **options: Any) -> "subprocess.Popen[bytes]":
        """Starts a process in its home folder. Unless redirected, what it prints goes to output()."""
        env = env or self.environment()
        with open(self.folder / "output.log", "ab") as log:
            options = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log, "cwd": env["HOME"], **options}
            process = subprocess.Popen([str(word) for word in command], env=env, start_new_session=True, **options)
        self.callback(end, process)
        return process

    def output(self) -> str:
        """What the processes have printed, but for Xvfb's search for a free display."""
        lines = (self.folder / "output.log").read_text(errors="replace").splitlines(keepends=True)
        return "".join(line for line in lines if not line.startswith("_XSERVTrans"))
