"""People post maps, one of whose sheets must be downloaded, and a fight begins on the last."""
import subprocess
from pathlib import Path

from PIL import Image

from tests.e2e.harness import SOURCE, TILEMAP, Client, WeeChat

from .stage import Stage

EXAMPLES = SOURCE / "data" / "examples"
TILE_PX = 16


def run_tilemap(stage: Stage, *arguments: "str | Path", stdin: str = "") -> str:
    return subprocess.run([TILEMAP, *arguments], env=stage.box.environment(), input=stdin, stdout=subprocess.PIPE,
                          text=True, check=True).stdout.strip()


def tag_with_own_sheet(stage: Stage, name: str, source: Path) -> str:
    """The same picture as an example, from a sheet of its distinct cells on the web server."""
    path = stage.web.folder / "sheet.png"
    run_tilemap(stage, "render", source, "-o", path)
    picture = Image.open(path).convert("RGBA")
    cells = [picture.crop((x, y, x + TILE_PX, y + TILE_PX)).tobytes()
             for y in range(0, picture.height, TILE_PX) for x in range(0, picture.width, TILE_PX)]
    tiles = list(dict.fromkeys(cells))
    Image.frombytes("RGBA", (TILE_PX, TILE_PX * len(tiles)), b"".join(tiles)).save(path)
    return run_tilemap(stage, "tag", "-", stdin=(
        f"<tilemap name='{name}' tiles='{stage.web.url(path)}' tileSize='{TILE_PX},{TILE_PX}' enc='hex_16' "
        f"mapSize='{picture.width // TILE_PX},{picture.height // TILE_PX}'>"
        + "".join(f"{tiles.index(cell):04x}" for cell in cells) + "</tilemap>"))


def play(stage: Stage, kind: type[Client]) -> None:
    mira, osk = stage.seat(WeeChat, "mira"), stage.join("osk")
    client = stage.open_client(kind)
    for text in ("My own tiles: " + tag_with_own_sheet(stage, "Smugglers Cave", EXAMPLES / "cave.txt"),
                 "We buy rope at s7: " + run_tilemap(stage, "tag", EXAMPLES / "willow-harbour.tilemap")):
        osk.post(text)
        stage.pause()
    mira.type(f"\\tilemap post {EXAMPLES / 'the-sunken-crypt.tilemap'} --name Crypt")
    osk.wait_for("</tilemap>")
    for command in ("token Wizard l11 yellow", "token Knight l9 blue", "token Ogre t9 red 2", "move Knight q10"):
        stage.pause()
        mira.type(f"\\tilemap {command}")
    osk.wait_for("Knight at q10")
    osk.say("I hold the passage. Is that an ogre?")
    if not stage.interactive:
        stage.show_map(client, "Crypt")
