"""From a generator's file or a sketch to a game, in a real client."""
import json

from tests.cli.test_dungeons import make_donjon, make_watabou
from tests.e2e.harness import Irssi
from tests.e2e.test_table import TableTest


def make_plain():
    """The same dungeons as players see them, with no secret door, lock, trap or note."""
    watabou = make_watabou() | {"notes": [], "story": ""}
    del watabou["doors"][1], watabou["rects"][3]
    watabou["doors"][1]["type"] = 1
    donjon = make_donjon() | {"rooms": [], "corridor_features": {}}
    donjon["cells"][1][5:8] = [0x20004, 0x20004, 0]
    return watabou, donjon


class Dungeons(TableTest):
    def test_secrets_change_no_byte_on_the_wire(self):
        for nick, dungeons in (("gm", make_plain()), ("master", (make_watabou(), make_donjon()))):
            owner = self.join(Irssi, nick)
            for number, dungeon in enumerate(dungeons):
                path = owner.write(f"dungeon{number}.json", json.dumps(dungeon))
                self.play(owner, f"post {path} --name Open{number}", "</tilemap>")
                self.play(owner, f"post {path} --name Dark{number} --fog", "</tilemap>")
                owner.wait_for_label(f"Dark{number}")
                self.play(owner, "reveal a1:l2", "reveal")
                self.play(owner, "reveal all", "reveal")
                self.play(owner, "sync", "</tilemap>")
            if nick == "gm":
                owner.stop()
        self.assertEqual(self.wire.heard("gm"), self.wire.heard("master"))
        self.play(owner, "reveal Dark0 secret g5", "reveal g5")
        owner.type("\\tilemap tokens Dark0")
        owner.wait_for(r"says: .*\(hidden\)")

    def test_the_owner_alone_has_the_secrets_with_no_display(self):
        owner, player = self.join(Irssi, "gm"), self.join(Irssi, "ann")
        path = owner.write("dungeon.json", json.dumps(make_watabou()))
        self.play(owner, f"post {path} --name Open", "</tilemap>")
        owner.wait_for("goes without its secret doors")
        self.play(owner, f"post {path} --name Dark --fog", "round='1'")
        owner.wait_for_label("Dark")
        self.play(owner, f"post {path} --name Dark", "round='2'")
        owner.type("\\tilemap token Lurker b2 --hidden")
        for client in owner, player:
            self.catch_up(client)
            client.clear()
            client.type("\\tilemap view Dark")
            client.wait_for(r"shown here instead(.|\n)*░░")
            client.sync()
            for secret in "SS", "Lurker", "(hidden)":
                self.assertEqual(secret in client.transcript(), client is owner, secret)

    def test_a_sketch_is_posted_with_its_legend(self):
        owner = self.join(Irssi, "gm")
        path = owner.write("vault.txt", "xxx\nx.w\n")
        self.play(owner, f"post {path} --legend 'x=wall, w=water' --enc hex_4", ">111103</tilemap>")
        self.play(owner, "post https://maps.invalid/vault.txt --legend crawl", "legend='crawl'")
