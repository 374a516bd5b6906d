"""A short fight: a game master sets an ambush under fog, and the party walks into it."""
from tests.e2e.harness import SOURCE, Client, Irssi, WeeChat

from .stage import DESKTOP_CLIENT, Stage

DEN = SOURCE / "data" / "examples" / "goblin-den.txt"


def play(stage: Stage) -> None:
    mira, osk = stage.seat(WeeChat, "mira"), stage.seat(Irssi, "osk")
    client = stage.open_client(DESKTOP_CLIENT)
    mira.type(f"\\tilemap post {DEN} --fog --name Goblin Den")
    osk.wait_for_label("Goblin Den")

    def act(player: Client, *commands: str) -> None:
        for command in commands:
            player.type(f"\\tilemap {command}")
        stage.pause()

    def say(player: Client, text: str) -> None:
        player.type(text)
        stage.pause()

    act(mira, "token Goblin e3:j5 red --count 4 --hidden", "hp Goblins 7 --bar", "token Ogre q3 brown 2 --hidden",
        "hp Ogre 59 --bar", "reveal room d10", "token Sam e10 yellow --art wizard", "give Sam sam", "sight on")
    act(osk, "token Osk f9 blue --art knight", "hp Osk 24/24")
    say(osk, "I kick the door in.")
    act(osk, "move g8", "open g7")
    act(osk, "move g6")
    act(mira, "reveal room g4", "turn Osk 17, Goblins 12, Ogre 8, Sam 5")
    act(mira, "hp G3 -7", "mark G3 +dead")
    act(osk, "next")
    act(mira, "move G4 h6", "hp Osk -9", "mark Osk +poisoned")
    say(mira, "Something heavy comes down the passage.")
    act(mira, "open k4", "reveal room l4", "open n4", "reveal from n4", "next")
    act(mira, "move Ogre o3", "next")
    say(mira, "Sam, you are up. Drag your wizard, or type: \\tilemap move g7")
    if not stage.interactive:
        act(client, "move g7", "area circle 10ft g3")
        osk.wait_for("covers")
        stage.show_map(client, "Goblin Den")
