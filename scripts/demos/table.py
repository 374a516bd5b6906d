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

    act(mira, "token Goblin c2:h5 red --count 4 --hidden", "hp Goblins 7 --bar", "token Ogre n3 red 2 --hidden",
        "hp Ogre 59 --bar", "reveal room d10", "token Sam d9 cyan --art wizard", "give Sam sam", "sight on")
    act(osk, "token Osk e9 blue --art knight", "hp Osk 24/24")
    say(osk, "I kick the door in.")
    act(osk, "move e8", "open e7")
    act(osk, "move e6")
    act(mira, "reveal room e5", "turn Osk 17, Goblins 12, Ogre 8, Sam 5", "label c1 Barracks")
    act(mira, "hp G3 -7", "mark G3 +dead")
    act(osk, "next")
    act(mira, "move G4 f6", "hp Osk -9", "mark Osk +poisoned")
    say(mira, "Something heavy comes down the passage.")
    act(mira, "open i4", "reveal room j4", "open k4", "reveal from k4", "next")
    act(mira, "move Ogre l3", "next")
    say(mira, "Sam, you are up. Drag your wizard, or type: \\tilemap move e7")
    if not stage.interactive:
        act(client, "pin", "move e7", "area circle 10ft e3")
        osk.wait_for("covers")
        stage.show_map(client, "Goblin Den")
