"""A game master posts a map under fog, and uncovers it as the party walks in."""
from tests.e2e.harness import SOURCE, Irssi, WeeChat

from .stage import DESKTOP_CLIENT, Stage

CAVE = SOURCE / "data" / "examples" / "cave.txt"


def play(stage: Stage) -> None:
    mira, osk = stage.seat(WeeChat, "mira"), stage.seat(Irssi, "osk")
    client = stage.open_client(DESKTOP_CLIENT)
    mira.type(f"\\tilemap post {CAVE} --fog --name Smugglers Cave")
    osk.wait_for_label("Smugglers Cave")
    for speaker, text in [
        (mira, "\\tilemap reveal a1:i6"),
        (osk, "\\tilemap token Osk c3 blue"),
        (osk, "I try the east door."),
        (mira, "\\tilemap reveal i1:q8"),
        (osk, "\\tilemap token Osk n4"),
        (mira, "\\tilemap token Troll p3 red 2"),
        (mira, "It has seen you. Sam, type: \\tilemap token Sam k4"),
    ]:
        speaker.type(text)
        stage.pause()
    if not stage.interactive:
        client.type("\\tilemap token Sam k4 yellow")
        osk.wait_for("Sam is at k4")
        stage.show_map(client, "Smugglers Cave")
