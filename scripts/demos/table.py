"""A game master posts a map under fog, and uncovers it as the party walks in."""
from tests.e2e.harness import SOURCE, Client, HexChat, Irssi, WeeChat

from .stage import Stage

CAVE = SOURCE / "data" / "examples" / "cave.txt"
SETTINGS = "[format]\nversion=1\n\n[settings]\nenabled=on\npreviews=off\npost-delay=200\n"


def seat(stage: Stage, kind: type[Client], nick: str) -> Client:
    """Another player, whose client is out of sight."""
    client = kind(stage.box, stage.server, nick)
    client.write(".config/tilemap/settings.ini", SETTINGS)
    return client.start()


def play(stage: Stage) -> None:
    mira, osk = seat(stage, WeeChat, "mira"), seat(stage, Irssi, "osk")
    client = stage.open_client(HexChat)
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
