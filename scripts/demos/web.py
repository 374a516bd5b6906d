"""A game master shares a map, and a guest who has only a browser plays on it."""
import re

from tests.e2e.harness import SOURCE
from tests.e2e.harness.browser import Browser
from tests.e2e.harness.ports import hold_port

from .stage import CLIENT_WIDTH_PX, DESKTOP_CLIENT, SCREEN_PX, Stage

CAVE = SOURCE / "data" / "examples" / "cave.txt"
PHONE_WIDTH_PX = 520


def play(stage: Stage) -> None:
    guest = stage.join("gus")
    client = stage.open_client(DESKTOP_CLIENT, "mira")
    # This scene types for the game master, so the user waits until the browser opens.
    for command in (f"set web-listen 127.0.0.1:{hold_port(stage.box)}", f"post {CAVE} --fog --name Smugglers Cave"):
        client.type(f"\\tilemap {command}")
    client.wait_for_label("Smugglers Cave")
    for command in ("reveal a1:i6", "token Goblin g4", "share", "guests on"):
        client.type(f"\\tilemap {command}")
    guest.wait_for("Live map")
    guest.wait_for("type !help")
    guest.say("!token Gus c3 blue --art ranger", "!join")
    link = re.search(r"http://\S+", guest.wait_for(" NOTICE gus "))
    assert link
    browser = Browser(stage.box, stage.screen, [f"--app={link[0]}", f"--window-position={CLIENT_WIDTH_PX + 140},0",
                                                f"--window-size={PHONE_WIDTH_PX},{SCREEN_PX[1]}", "--test-type"])
    browser.open(link[0])
    guest.say("!move e3")
    browser.wait_for_text("#things", "Gus at e3")
