"""Uploads to a real soju's FILEHOST."""
import io
import subprocess
import unittest

from PIL import Image

from tests.e2e.harness import IrcServer, Peer, Sandbox, WeeChat, wait_for
from tests.e2e.harness.ports import hold_port, is_listening
from tests.e2e.test_sharing import YARD, fetch, find_link


class FileHost(unittest.TestCase):
    def test_share_uploads_with_the_login(self):
        box = self.enterContext(Sandbox())
        folder, port = box.new_folder("soju"), hold_port(box)
        (folder / "uploads").mkdir()
        (folder / "config").write_text(f"listen http+insecure://127.0.0.1:{port}\nhostname 127.0.0.1\n"
                                       f"http-ingress http://127.0.0.1:{port}\ndb sqlite3 {folder}/soju.db\n"
                                       f"file-upload fs {folder}/uploads\n")
        subprocess.run(["sojudb", "-config", folder / "config", "create-user", "gm"], input=b"p@ss/word\n",
                       check=True, capture_output=True)
        box.spawn(["soju", "-config", folder / "config"])
        wait_for(lambda: is_listening(port), "soju to listen", box.output)

        server = IrcServer(box)
        guest, gm = Peer(box, server, "gus"), WeeChat(box, server, "gm").start()
        gm.turn_on()
        guest.say(YARD)
        gm.wait_for_label("Yard")
        gm.type(f"\\tilemap set upload-url http://gm:wrong@127.0.0.1:{port}/uploads")
        gm.type("\\tilemap share")
        gm.wait_for("check the login in upload-url")
        gm.type(f"\\tilemap set upload-url http://gm:p%40ss%2Fword@127.0.0.1:{port}/uploads")
        gm.type("\\tilemap share")
        self.assertEqual(Image.open(io.BytesIO(fetch(find_link(guest, "Picture of “Yard”")))).format, "PNG")
        self.assertNotIn("ss%2Fword", gm.log() + gm.transcript() + "".join(guest.wire))
