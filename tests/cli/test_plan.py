"""`tilemap show` and `watch` as a plan."""
import re

from tests.cli.support import ProgramTest

ROOM = "<tilemap name='Room' tiles='builtin:dungeon' mapSize='4,3' enc='hex_4'>1111 1034 1111</tilemap>"
PLAN = ["   a b c d", " 1 ########", " 2 ##· ~~[]", " 3 ########"]


def rows(text):
    return [row.rstrip() for row in re.sub(r"\033\[[\d;]*m", "", text).splitlines()]


class PlanTest(ProgramTest):
    def test_show_and_watch(self):
        self.assertEqual(rows(self.tilemap("show", "-", "--format", "plan", stdin=ROOM).stdout), PLAN)
        self.assertEqual(rows(self.tilemap("watch", "--format", "plan", stdin=ROOM).stdout), ["Room (4x3)", *PLAN])

    def test_it_keeps_to_the_terminals_colours(self):
        for env, codes in (({"TERM": "linux"}, r"0(;([349]|10)[0-7])*"),
                           ({"TERM": "xterm-256color"}, r"0(;[34]8;5;\d+)*")):
            self.env |= env
            text = self.tilemap("show", "-", "--format", "plan", stdin=ROOM).stdout
            found = set(re.findall(r"\033\[([\d;]*)m", text))
            self.assertEqual([code for code in found if not re.fullmatch(codes, code)], [])
            self.assertEqual(len(found), 5, found)
        self.env["NO_COLOR"] = "1"
        self.assertNotIn("\033", self.tilemap("show", "-", "--format", "plan", stdin=ROOM).stdout)

    def test_a_crop_keeps_the_names_and_says_so(self):
        text = self.tilemap("show", "-", "--format", "plan", "--crop", "2,1,2,1", stdin=ROOM).stdout
        self.assertEqual(rows(text), ["   c d   cropped to c2-d2 of 4x3", " 2 ~~[]"])
