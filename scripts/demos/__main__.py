"""Plays one scene: on the user's display until they close the client, or under Xvfb for a screenshot."""
import argparse
import functools
import os
import signal
import sys
from pathlib import Path
from typing import Callable

from tests.e2e.harness import BUILD, CLIENTS, Sandbox, ZoiteChat

from . import maps, table, web
from .stage import DESKTOP_CLIENT, Stage

SCENES: dict[str, Callable[[Stage], None]] = {
    **{name: functools.partial(maps.play, kind=kind) for name, kind in CLIENTS.items()},
    "zoitechat": functools.partial(maps.play, kind=ZoiteChat),
    "table": table.play,
    "web": web.play,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/demo", description=__doc__)
    parser.add_argument("scene", nargs="?", default=DESKTOP_CLIENT.NAME, choices=SCENES)
    parser.add_argument("--screenshot", type=Path, metavar="FILE", help="save a picture, even if there is a display")
    options = parser.parse_args()
    screenshot = options.screenshot or (None if os.environ.get("DISPLAY") else BUILD / f"demo-{options.scene}.png")

    # Leaving by an exception closes the sandbox, which ends all that was started.
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda number, frame: sys.exit(128 + number))
    with Sandbox() as box:
        stage = Stage(box, interactive=screenshot is None)
        SCENES[options.scene](stage)
        if screenshot is None:
            stage.wait_for_user()
        else:
            stage.save_screenshot(screenshot)
            print(f"Saved a screenshot: {screenshot.resolve()}")


main()
