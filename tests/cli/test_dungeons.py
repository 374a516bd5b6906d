"""One Page Dungeon's and donjon's files."""
import copy
import json

from tests.cli.support import SOURCE, ProgramTest

SIGNS = {0: ".", 1: "#", 3: "~", 4: "+", 5: ",", 6: "%", 12: ">", 27: "E", 28: "H", 29: ">", 30: "<", 37: "I"}
ROOM, CORRIDOR, PERIMETER = 0x2, 0x4, 0x10
FLAGS = {"arch": 0x10000, "door": 0x20000, "locked": 0x40000, "trapped": 0x80000, "secret": 0x100000,
         "portcullis": 0x200000, "stair_down": 0x400000, "stair_up": 0x800000}


def door(x, y, kind):
    return {"x": x, "y": y, "dir": {"x": 1, "y": 0}, "type": kind}


def make_watabou():
    """A hall with a way in, and a round room behind a secret door."""
    doors = [door(0, 0, 3), door(-6, 0, 6), door(-3, 3, 5), door(-5, -3, 8), door(-5, -3, 4), door(-1, -3, 7)]
    return {"version": "1.2.5", "title": "Test Hall", "story": "The duke is a ghoul.", "doors": doors,
            "rects": [{"x": -5, "y": -2, "w": 5, "h": 5}, {"x": -11, "y": -2, "w": 5, "h": 5, "rotunda": True},
                      *({"x": each["x"], "y": each["y"], "w": 1, "h": 1} for each in doors)],
            "notes": [{"text": "A brass key.", "ref": "1", "pos": {"x": -2.5, "y": 0.5}}],
            "columns": [{"x": -4, "y": 2}, {"x": -1, "y": 2}, {"x": -1, "y": 1}],
            "water": [{"x": -3, "y": -1}, {"x": -3, "y": -3}, {"x": 90, "y": 90}]}


def make_donjon():
    """A room, and a corridor with each kind of door. The rooms' coordinates lack the bleed of 1."""
    corridor = [0, ROOM, ROOM | ord("1") << 24, *(CORRIDOR | bit for bit in FLAGS.values()), CORRIDOR, PERIMETER]
    return {"cell_bit": {"room": ROOM, "corridor": CORRIDOR, **FLAGS}, "cells": [[0] * 13, corridor, [PERIMETER] * 13],
            "settings": {"name": "Test Pit", "bleed": "1"}, "details": {"history": "Built by\n   dwarves."},
            "corridor_features": {"a": {"summary": "Pit Trap", "detail": "DC 10", "marks": [{"row": 1, "col": 11}]}},
            "rooms": [None, {"id": "1", "north": 0, "south": 0, "west": 0, "east": 1,
                             "contents": {"summary": "2 x Orc", "detail": {"monster": ["Orcs", "--", "14 sp"]}}}]}


class DungeonTest(ProgramTest):
    def save(self, content):
        return self.write("dungeon.txt", content if isinstance(content, (str, bytes)) else json.dumps(content))

    def info(self, content, *args):
        return json.loads(self.tilemap("info", self.save(content), "--json", "--cells", *args).stdout)

    def plan(self, content):
        info = self.info(content)
        signs = "".join(SIGNS[cell[-1] or cell[0]] for cell in zip(*info["cells"]))
        return [signs[at:at + info["width"]] for at in range(0, len(signs), info["width"])]

    def refusal(self, content):
        return self.tilemap("info", self.save(content), status=1).stderr

    def assert_same_to_players(self, one, other):
        seen = [(self.tilemap("tag", self.save(each)).stdout, self.render(self.save(each)).tobytes(),
                 self.tilemap("show", self.save(each)).stdout) for each in (one, other)]
        self.assertEqual(seen[0], seen[1])


class Watabou(DungeonTest):
    def test_the_plan(self):
        self.assertEqual(self.plan(make_watabou()), ["##############",
                                                     "#######H###E##",
                                                     "##...##.....##",
                                                     "#.....#..~..##",
                                                     "#.....#.....<#",
                                                     "#.....#.....##",
                                                     "##...##I...I##",
                                                     "#########+####",
                                                     "##############"])
        info = self.info(make_watabou(), "--strict")
        self.assertEqual((info["format"], info["name"], SIGNS[info["cells"][0][14 + 7]]), ("watabou", "Test Hall", ">"))

    def test_secrets_change_nothing_that_players_get(self):
        plain = make_watabou() | {"notes": [], "story": ""}
        del plain["doors"][1], plain["rects"][3]
        plain["doors"][1]["type"] = 1
        self.assert_same_to_players(make_watabou(), plain)

    def test_the_owner_has_the_story_and_a_link_has_not(self):
        self.assertIn("ghoul", self.tilemap("info", self.save(make_watabou())).stdout)
        linked = self.tilemap("info", self.write("link.tilemap", "<tilemap src='dungeon.txt'/>")).stdout
        self.assertIn("watabou", linked)
        self.assertNotIn("ghoul", linked)

    def test_an_unknown_door_is_a_plain_one(self):
        dungeon = make_watabou()
        dungeon["doors"][2]["type"] = 12
        self.assertEqual(self.plan(dungeon), self.plan(make_watabou()))
        self.assertIn("plain door", self.tilemap("info", self.save(dungeon)).stderr)

    def test_errors_and_limits(self):
        square = {"x": 0, "y": 0, "w": 1000, "h": 1000}
        for change, message in (({"rects": []}, "holds no room"), ({"rects": [square | {"w": 0}]}, 'item 1 of "rects"'),
                                ({"doors": [{"x": 1}]}, 'item 1 of "doors"'), ({"water": 3}, '"water" is not a list'),
                                ({"rects": [square, square | {"x": 5e8}]}, "limit is 1024 a side"),
                                ({"rects": [square] * 100}, "limit of 16777216")):
            self.assertIn(message, self.refusal(make_watabou() | change))
        self.assertIn("bad JSON", self.refusal(json.dumps(make_watabou())[:-20]))
        self.assertIn("Markdown fence", self.refusal(f"```json\n{json.dumps(make_watabou(), indent=1)}\n```"))


class Donjon(DungeonTest):
    def test_the_plan(self):
        self.assertEqual(self.plan(make_donjon()), ["#############", "#...+++#H><.#", "#############"])
        info = self.info(make_donjon(), "--strict")
        self.assertEqual((info["format"], info["name"]), ("donjon", "Test Pit"))
        self.assertIn("Built by dwarves.", self.tilemap("info", self.save(make_donjon())).stdout)

    def test_a_cavern(self):
        self.assertEqual(self.plan(make_donjon() | {"settings": {"dungeon_layout": "Cavernous"}})[1], "%,,,+++%H><,%")

    def test_secrets_change_nothing_that_players_get(self):
        plain = copy.deepcopy(make_donjon()) | {"rooms": [], "corridor_features": {}, "details": {}}
        plain["cells"][1][5:8] = [CORRIDOR | FLAGS["door"]] * 2 + [0]
        self.assert_same_to_players(make_donjon(), plain)

    def test_errors_and_limits(self):
        for cells, message in (([], "no cells"), ([[0], 4], "row 2"), ([[0, "x"]], "row 1, column 2"),
                               ([[0] * 1025], "limit is 1024 a side")):
            self.assertIn(message, self.refusal(make_donjon() | {"cells": cells}))


class Tsv(DungeonTest):
    TEXT = (SOURCE / "tests/data/inputs/donjon.tsv").read_text()
    PLAN = ["######", "#..#.#", "#..+.#", "#..#>#", "######"]

    def test_it_reads_the_same_however_it_was_saved(self):
        text = self.TEXT
        for each in (text, text.rstrip("\n"), "\ufeff" + text.replace("\n", "\r\n"), text.replace("\n", "\r"),
                     f"\n{text}\n\n", text.replace("\t" * 5, ""), text.replace("\t", ","), f"```\n{text}```\n",
                     text.replace("\t", ";").replace("F", '"F"')):
            self.assertEqual(self.plan(each), self.PLAN, repr(each))
        self.assertEqual(self.info(text, "--strict")["format"], "donjon")

    def test_every_code(self):
        codes = "F DT DB DL DR DST DSB DSL DSR DPT DPB DPL DPR SU SUU SD SDD".split()
        self.assertEqual(self.plan("\t\n\t" + "\t".join(codes))[1], "#.++++####HHHH<<>>")

    def test_a_secret_door_is_rock_to_players(self):
        self.assert_same_to_players(self.TEXT.replace("DR", "DSR"), self.TEXT.replace("DR", ""))

    def test_an_unknown_code_is_floor(self):
        self.assertIn("row 3, column 4: 'XY'", self.tilemap("info", self.save(self.TEXT.replace("DR", "XY"))).stderr)

    def test_the_limit(self):
        self.assertIn("limit is 1024 a side", self.refusal("\tF\n" * 1025))
