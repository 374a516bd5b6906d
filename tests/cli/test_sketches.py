"""Text maps as people have them: from other games, forums and chats."""
import json
import random

from tests.cli.support import SOURCE, ProgramTest

INPUTS = SOURCE / "tests/data/inputs"
ROOMS = "#########\n#...#...#\n#.@.+.g.#\n#...#.~~#\n#########\n"
FLOOR, WALL, VOID, SIGN = 0, 1, 2, 57


class SketchTest(ProgramTest):
    def read(self, sketch, *args):
        """The rows of each layer, and the warnings."""
        path = self.write("sketch.txt", sketch) if isinstance(sketch, (str, bytes)) else sketch
        done = self.tilemap("info", path, "--json", "--cells", *args)
        info = json.loads(done.stdout)
        self.assertEqual(info["format"], "sketch")
        width = info["width"]
        layers = [[cells[at:at + width] for at in range(0, len(cells), width)] for cells in info["cells"]]
        return layers, done.stderr.splitlines()

    def assert_reads_as(self, sketch, plain, *args, warning=None):
        layers, warnings = self.read(sketch, *args)
        self.assertEqual(layers, self.read(plain)[0], sketch)
        self.assertEqual(len(warnings), warning is not None, (sketch, warnings))
        if warning is not None:
            self.assertRegex(warnings[0], warning)


class Inputs(SketchTest):
    def test_these_are_the_same_two_rooms(self):
        for name in ("block-walls", "box-drawing-walls", "code-fence", "code-fence-language", "colour-codes",
                     "spaced-cells"):
            self.assert_reads_as(INPUTS / f"{name}.txt", ROOMS)
        self.assert_reads_as(INPUTS / "title-line.txt", ROOMS, warning="line 1 .*Room 1.*left out")
        self.assert_reads_as(INPUTS / "line-walls.txt", ROOMS.replace("+", "."))

    def test_the_others(self):
        self.assert_reads_as(INPUTS / "no-break-space.txt", "  ###\n###.###\n#.....#\n#######")
        self.assert_reads_as(INPUTS / "emoji.txt", "#####\n#..~#\n#.1.+\n#####")
        self.assert_reads_as(INPUTS / "cave-trailtab.txt", SOURCE / "data/examples/cave.txt")
        maze = INPUTS / "space-floor-maze.txt"
        self.assert_reads_as(maze, maze.read_text().replace(" ", "."))
        self.assert_reads_as(INPUTS / "unknown-character.txt", "#########\n#.1.#.2.#\n#...+...#\n#.?.#...#\n#########",
                             warning="line 4, column 3: '3' .*--legend")

    def test_messages_name_the_cause(self):
        for name, message in (("comment-line.tmj", "line 1: bad JSON: found a comment"),
                              ("pond-apos.tilemap", "name holds an apostrophe.*&apos;"),
                              ("pond-bare.tilemap", "tiles='builtin:terrain'")):
            self.assertRegex(self.tilemap("info", INPUTS / name, status=1).stderr, message)


class AsSaved(SketchTest):
    def test_these_make_no_difference(self):
        rows = ROOMS.splitlines()
        for sketch in (*(ROOMS.replace("\n", end) for end in ("\r", "\r\n", "\r\r\n", "\u2028", "\t \n", "\n\n")),
                       f"~~~\n{ROOMS}~~~\n", f"Look:\n\n~~~text\n{ROOMS}~~~\nNice?", f"```{ROOMS.strip()}```",
                       f"```\n{ROOMS}", f"[code]\n{ROOMS}[/code]", ROOMS + "\x1a",
                       f"NAME: two_rooms\nTAGS: transparent no_monster_gen\nMAP\n{ROOMS}ENDMAP\n",
                       "name:Two rooms\ntype:Lesser vault\n" + "".join(f"D:{row}\n" for row in rows),
                       "level = [\n" + ",\n".join(f'    "{row}"' for row in rows) + "\n]",
                       ROOMS.replace("#", "▓").replace(".", "░"), ROOMS.replace("#", "░"),
                       ROOMS.replace("@", "\x0304,01\x02@\x0f"), ROOMS.replace("#", "\x1b[38;5;7m#\x1b(B\x1b[m"),
                       ROOMS.replace("#", "＃").replace(".", "．"), ROOMS.replace("#", "⬛\ufe0f"),
                       *("\n".join(start + between.join(row) for row in rows)
                         for start, between in (("", "\t"), ("\t", ""), ("> ", ""), (" ", "\u00a0")))):
            self.assert_reads_as(sketch, ROOMS)

    def test_a_guess_is_told(self):
        rows = ROOMS.splitlines()
        for sketch, warning in ((f"# The Old Crypt\n\n{ROOMS}", "line 1 .*Old Crypt"),
                                (f"Level 2\n=======\n\n{ROOMS}\nKey:\n# = wall\n. = floor\n", "line 1 .*4 more"),
                                (f";  12\n'MS46 v2'\n\n{ROOMS}", "line 1"), (f"{ROOMS}Author: J.R.R.\n", "line 6"),
                                (f"B1\n{ROOMS}", "line 1"), (f"12\n\n{ROOMS}", "line 1"),
                                (f"{ROOMS}Comment:\nafter MicroMaze 20\nComment-End:\n", "line 6 .*2 more"),
                                (f"Café\n{ROOMS}".encode("latin-1"), "line 1"), (f"012345678\n{ROOMS}", "line 1"),
                                ("".join(f"{y + 8:2} {row}\n" for y, row in enumerate(rows)), "their numbers"),
                                ("\n".join(",".join(row) for row in rows), "',' stands between"),
                                (f"```\n{ROOMS}```\n```\n####\n```", "another drawing starts on line 8")):
            self.assert_reads_as(sketch, ROOMS, warning=warning)

    def test_what_may_be_misread_is_told(self):
        for sketch, warning in (("xxxxxx\nx....x\nx.ww.x\nxxxxxx", "'x'.*crate.*--legend crawl"),
                                (".....\n.v.v.\n.....", "no walls.*'v'.*--legend crawl"),
                                ("...\n.(.\n...", "no walls.*--legend crawl"),
                                ("11111\n10001\n11111", "'1'.*--legend '1=wall'"),
                                ("-----\n|...+###\n-----", "--legend nethack"),
                                ("%%%%%%\n%.##.%\n%.*&.%\n%%%%%%", "--legend angband"),
                                ("######\n#@$ .#\n######", "--legend sokoban"),
                                (" _ _ _\n|_  | |\n| |_  |\n|_ _ _|", "walls between cells"),
                                ("#####\nS # E\n#   #\n#####", "'S=stairs up,E=stairs down'"),
                                ("########\n#.Hall.#\n########", "'Hall' looks like a word")):
            (found,) = self.read(sketch)[1]
            self.assertRegex(found, warning)

    def test_many_unknown_characters_get_one_warning(self):
        (_, upper), (warning,) = self.read("#######\n#3.5.é#\n#######")
        self.assertEqual(upper[1], [0, SIGN, 0, SIGN, 0, SIGN, 0])
        self.assertIn("'3', '5', 'é'", warning)

    def test_another_encoding_is_named(self):
        path = self.write("old.txt", "███\n█.█\n███".encode("cp437"))
        self.assertIn("UTF-8", self.tilemap("info", path, status=1).stderr)

    def test_outdoor_emoji_choose_the_terrain(self):
        self.assertEqual(self.read("🟩🌲🟦\n🟩🟩🟦"), self.read(".A~\n..~", "--tiles", "terrain"))


class Released(SketchTest):
    """What the first release drew rightly has the cells that it had."""

    def test_water_rubble_and_bridges_are_no_fences_or_walls(self):
        for sketch, first_row in (("~~~\n~.~\n~~~", [3] * 3), ("~~~~\n~..~~\n~~~~", [3] * 4 + [VOID]),
                                  ("`````\n.....\n`````", [FLOOR] * 5), ("#+--+#\n#....#", [1, 4, 21, 21, 4, 1])):
            lower = self.read(sketch)[0][0]
            self.assertEqual((len(lower), lower[0]), (sketch.count("\n") + 1, first_row), sketch)

    def test_a_field_is_no_title(self):
        self.assertEqual(self.read("ees  ua   T~e\nueeea  hs~~T.\n.e a hue  ...", "--tiles", "terrain")[1], [])

    def test_rock_between_rooms_stays_void(self):
        sketch = "#########\n#.......#\n#.#####.#\n#.#   #.#\n#.#####.#\n#.......#\n####.####\n   #.#\n ###.##"
        (lower,), warnings = self.read(sketch)
        spaces = {lower[y][x] for y, row in enumerate(sketch.split("\n")) for x, c in enumerate(row) if c == " "}
        self.assertEqual(spaces, {VOID})
        self.assertEqual(warnings, [])

    def test_a_hole_in_a_drawn_floor_stays_void(self):
        (lower,), _ = self.read("#######\n#.....#\n#.. ..#\n#.....#\n#######")
        self.assertEqual(lower[2], [WALL, FLOOR, FLOOR, VOID, FLOOR, FLOOR, WALL])


def make_maze(rng, width, height):
    rows = [["#"] * (2 * width + 1) for _ in range(2 * height + 1)]
    path = [(1, 1)]
    while path:
        x, y = path[-1]
        rows[y][x] = " "
        ways = [(x + dx, y + dy) for dx, dy in ((2, 0), (-2, 0), (0, 2), (0, -2))
                if 0 < x + dx < 2 * width and 0 < y + dy < 2 * height and rows[y + dy][x + dx] == "#"]
        if ways:
            path.append(rng.choice(ways))
            rows[(y + path[-1][1]) // 2][(x + path[-1][0]) // 2] = " "
        else:
            path.pop()
    return rows


class Walls(SketchTest):
    def test_a_maze_has_floors_with_or_without_a_way_in(self):
        for seed in range(12):
            rng = random.Random(seed)
            rows = make_maze(rng, rng.randint(3, 12), rng.randint(3, 9))
            if seed % 3:
                rows[0][1] = rows[-2][-1] = " "
            if seed % 3 == 2:
                rows[1][1] = "."
            sketch = "\n".join("".join(row) for row in rows)
            self.assert_reads_as(sketch.replace("#", "█" if seed % 2 else "#"), sketch.replace(" ", "."))

    def test_the_outside_stays_void(self):
        self.assert_reads_as("###  ###\n# #### #\n#      #\n########", "###  ###\n#.####.#\n#......#\n########")

    def test_a_room_of_spaces_beside_one_of_dots(self):
        self.assert_reads_as("#########\n#...#   #\n#...#   #\n#########", "#########\n#...#...#\n#...#...#\n#########")

    def test_a_lone_wall_is_seen(self):
        self.assert_reads_as(" #\n###\n #", ".#.\n###\n.#.")

    def test_lines(self):
        self.assert_reads_as("+--+--+\n|     |\n+--+  +\n|     |\n+--+--+",
                             "#######\n#.....#\n####..#\n#.....#\n#######")
        self.assert_reads_as("+--+--+\n|.....+\n+=====+", "###+###\n#.....+\n#######")
        self.assert_reads_as(".---.\n|...|\n'---'", "#####\n#...#\n#####")


class Legends(SketchTest):
    def test_pairs(self):
        for legend in ("x=wall,w=water", " x = Wall , w=3,", "xy=wall,w=water,,=floor,==floor"):
            self.assert_reads_as("xxxx\nx.wx\nxxxx", "####\n#.~#\n####", "--legend", legend)
        self.assert_reads_as(",= 🟦é", "#~.L>", "--legend", ",=wall,==water,space=floor,🟦\ufe0f=lava,é=stairs-down")
        self.assertEqual(self.read("x", "--legend", "x=chest on water")[0], [[[3]], [[48]]])

    def test_games(self):
        for game, sketch, plain in (("nethack", "-----\n|.}{+##\n|L\\.S x\n-----", "#####\n#.~{+,,\n#LK.S\n#####"),
                                    ("angband", "%%%%%%\n%./`^%\n%+@*9%\n%%%%%%", "######\n#.~L^#\n#S##g#\n######"),
                                    ("Crawl", "xcvbXm\n@.wl{=\nxGT$1x", "######\n..~L<+\n#8{*g#"),
                                    ("w=lava,crawl", "xxx\n.wW", "###\n.L~"),
                                    ("sokoban", " ####\n##  ###\n#@$   #\n# . ###\n#####",
                                     ' ####\n##..###\n#@x...#\n#.".###\n#####')):
            self.assert_reads_as(sketch, plain, "--legend", game)
        self.assertEqual(self.read("*+", "--legend", "sokoban")[0], [[[10, 10]], [[51, 73]]])

    def test_a_game_does_not_borrow_the_sets_characters(self):
        self.assertIn("'g'", self.read("---\n|g|\n---", "--legend", "nethack")[1][0])

    def test_rows_of_letters_are_no_words(self):
        for sketch in ("  bbbb\n bbdebb\nbb....bb", "@.....@\nxodemix\nx.www.x\nboxed.c\n@.....@",
                       "cdedc\ndebed\nebxbe"):
            (lower, *_), warnings = self.read(sketch, "--legend", "crawl")
            self.assertEqual((len(lower), warnings), (sketch.count("\n") + 1, []), sketch)

    def test_every_game_fits_every_set(self):
        for game, sketch in (("nethack", "-|F.#BI+SH}L{\\KTx"), ("angband", "#@*%.:+/`<>^;$~&a1"),
                             ("crawl", "xm.@+=Wwl{}tGTB^$%d1"), ("sokoban", "#$.*@+")):
            for tiles in ("dungeon", "terrain", "space"):
                self.assertEqual(self.read(sketch, "--legend", game, "--tiles", tiles)[1], [], (game, tiles))

    def test_a_bad_legend_is_named(self):
        path = self.write("a.txt", ROOMS)
        for legend, message in (("rogue", "'rogue'; expected nethack"), ("x=wal", "'wal'.*tilemap tiles dungeon"),
                                ("x=999", "'999'"), ("x:wall", "'x:wall'"), ("x=wall," * 1000, "limit of 4096")):
            done = self.tilemap("info", path, "--legend", legend, status=1 if "limit" in message else 2)
            self.assertRegex(done.stderr, message)

    def test_a_link_carries_its_legend(self):
        self.write("vault.txt", "xxx\nx.w")
        self.assert_reads_as(self.write("a.tilemap", "<tilemap src='vault.txt' legend='crawl'/>"), "###\n#.~")
