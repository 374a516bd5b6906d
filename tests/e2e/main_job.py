"""The main job, done with an installation in place of the build.

Usage: TILEMAP_BUILD=PREFIX python3 -m tests.e2e.main_job [HOME]
The plugins are those under PREFIX, or those that `make install-user` put in HOME.
"""
import shutil
import subprocess
import sys
from pathlib import Path

from PIL import Image

from tests.e2e.harness import CLIENTS, TILEMAP, HexChat, IrcServer, Peer, Sandbox, Screen, WebServer
from tests.e2e.scenario import COLOURS, GREEN, RED, halves, make_sheet


def adopt_user_install(client, home):
    """Replaces what the harness set up for the plugin with what is in that home folder."""
    client.plugin.unlink()
    (client.home / ".irssi/startup").unlink(missing_ok=True)
    shutil.copytree(home, client.home, symlinks=True, dirs_exist_ok=True)


def post_and_save(box, server, client):
    """A posted tag whose sheet is downloaded becomes a preview and a saved picture."""
    web = WebServer(box)
    make_sheet(web.folder / "sheet.png")
    client.type(f"\\tilemap trust {web.host}")
    client.wait_for("tilemap: .*trust")
    Peer(box, server, "ann").post(halves("Flag", web.url("sheet.png"), size=(32, 24)))
    map_id = client.wait_for_label("Flag")
    client.wait_for_colours(RED, GREEN)
    client.type(f"\\tilemap save {map_id} ~/flag.png")
    client.wait_until((client.home / "flag.png").exists, "the picture")
    with Image.open(client.home / "flag.png") as picture:
        halves_seen = [picture.convert("RGB").getpixel((x, 0)) for x in (0, picture.width - 1)]
    assert halves_seen == [RED, GREEN], halves_seen


def do_main_job(kind, program, home=None, meanwhile=lambda: None):
    with Sandbox() as box:
        server = IrcServer(box)
        screen = Screen(box) if hasattr(kind, "display") else None
        client = kind(box, server, screen=screen)
        if home:
            adopt_user_install(client, home)
        if kind is HexChat:
            client.write_theme(dict(enumerate(COLOURS, start=16)))
        client.start()
        meanwhile()
        client.turn_on()
        post_and_save(box, server, client)
        if screen:
            client.click_label("Flag")
            screen.wait_for_window("Flag").wait_for_colours(RED, GREEN, min_pixels=10000)
        viewers = [Path(f"/proc/{pid}/exe").resolve() for pid in client.viewer_pids()]
        assert program.resolve() in viewers, viewers

        report = subprocess.run([program, "doctor"], env=client.env, capture_output=True, text=True)
        assert report.returncode == 0 and f"ok       {kind.__name__}" in report.stdout, report.stdout


if __name__ == "__main__":
    for name, kind in CLIENTS.items():
        do_main_job(kind, TILEMAP, *sys.argv[1:2])
        print(f"The main job works in {name}.", flush=True)
