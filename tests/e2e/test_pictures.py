"""Pictures and other linked maps, in the window and at a table."""
import json

from PIL import Image, ImageDraw

from tests.cli import test_ldtk
from tests.cli.test_pictures import battle_map, encode
from tests.e2e.harness import Irssi, Screen, WebServer, pixels
from tests.e2e.test_table import FOG, TableTest
from tests.e2e.test_window import WindowTest, middle

PAPER, INK, RUG, GRID_LINE = (230, 220, 190), (90, 80, 60), (20, 140, 60), (255, 51, 153)
CELL_PX = 40


def draw_battle_map(size, cell_px, offset):
    """Squared paper, with a rug on the cell c2."""
    picture = Image.new("RGB", size, PAPER)
    pen = ImageDraw.Draw(picture)
    for n in range(40):
        x, y = (round(start + n * cell_px) for start in offset)
        pen.line((x, 0, x, size[1]), INK)
        pen.line((0, y, size[0], y), INK)
    left, top = round(offset[0] + 2 * cell_px), round(offset[1] + cell_px)
    pen.rectangle((left, top, round(left + cell_px) - 1, round(top + cell_px) - 1), RUG)
    return picture


class Window(WindowTest):
    def test_a_grid_is_fitted_by_dragging(self):
        draw_battle_map((640, 400), 41.5, (12, 7)).save(self.folder / "crypt.png")
        window = self.view(self.folder / "crypt.png")
        window.wait_for_colours(RUG)
        window.place(0, 0, 1000, 700)
        self.wait_for_change(lambda: window.key("G"))
        window.key("1")
        window.wait_until_idle()
        left, top, right, bottom = pixels.bounds(window.screenshot(), RUG)
        self.assertEqual(right - left, 41)

        # One square gives whole pixels, and so the line ten squares on is 5 px out.
        window.drag((left, top), (left + 20, top + 20), (right, bottom))
        window.wait_for_colours(GRID_LINE)
        window.drag((left + 420, top), (left + 430, top), (left + 415, top))
        window.wait_until_idle()
        window.key("Return")
        self.wait_until_gone(GRID_LINE)
        self.assertRegex(self.screen.selection(), r"^--grid 41.5 --grid-offset 12,[67]$")
        window.wait_until_idle()
        window.point(*middle(pixels.bounds(window.screenshot(), RUG)))
        self.assert_details("Cell c2")

    def test_ldtk_entities_show_and_are_inspected(self):
        hero = {"__identifier": "Hero", "px": [8, 8], "width": 16, "height": 8, "__smartColor": "#148c3c",
                "fieldInstances": [{"__identifier": "life", "__value": 90}]}
        level = test_ldtk.level("Cave", test_ldtk.layer(entityInstances=[hero]))
        window = self.view(json.dumps(test_ldtk.project(level)))
        window.point(*middle(pixels.bounds(window.wait_for_colours(RUG), RUG)))
        self.assert_details("level: Cave.*Hero.*life: 90")


class AtTheTable(TableTest):
    def setUp(self):
        super().setUp()
        self.web = WebServer(self.box)

    def sit_down(self, nick, screen=None):
        client = self.join(Irssi, nick, screen)
        client.type(f"\\tilemap trust {self.web.host}")
        client.sync()
        return client

    def find_fog(self, client, offset=(0, 0)):
        """The rows of the saved picture, with # for each covered cell."""
        picture = self.save(client).convert("RGB")
        return ["".join("#" if picture.getpixel((x, y)) == FOG else "."
                        for x in range(offset[0] + CELL_PX // 2, picture.width, CELL_PX))
                for y in range(offset[1] + CELL_PX // 2, picture.height, CELL_PX)]

    def test_sight_and_doors_on_a_universal_vtt_link(self):
        inn = battle_map(Image.new("RGB", (6 * CELL_PX, 4 * CELL_PX), PAPER), origin=(5, 2))
        inn["portals"][1]["closed"] = True
        url = self.web.add("/inn.dd2vtt", json.dumps(inn).encode())
        owner, player = self.sit_down("gm"), self.sit_down("ann")
        self.play(owner, f"post {url} --fog", "veil='all'")
        owner.wait_for(r"only\s+covers\s+the\s+screen")
        self.play(owner, "reveal room b2", "reveal a1:c4")
        self.assertEqual(self.find_fog(player), ["...###"] * 4)
        self.play(player, "token Ann a2", "token Ann at a2")
        owner.type("\\tilemap sight on")
        owner.wait_for("sight is on")
        self.play(player, "open c2", "reveal d")
        seen = self.find_fog(player)
        self.assertEqual((seen[1], seen[3][3]), ("......", "#"))

        # A client that has been started again reads the map again by itself.
        owner.restart()
        self.play(player, "move d2", "reveal d")
        self.assertEqual(self.find_fog(player), ["......"] * 4)
        self.assertEqual(self.save(player).tobytes(), self.save(owner).tobytes())
        player.restart()
        self.play(player, "close c2", "door d2: ")

    def test_a_picture_gets_its_grid_in_the_window(self):
        picture = draw_battle_map((6 * CELL_PX + 20, 4 * CELL_PX + 16), CELL_PX, (10, 8))
        url = self.web.add("/picture-4711", encode(picture))
        screen = Screen(self.box)
        owner = self.sit_down("gm", screen)
        picture.save(owner.home / "crypt.png")
        owner.type(f"\\tilemap post {owner.home / 'crypt.png'}")
        owner.wait_for(r"put\s+it\s+on\s+the\s+web")
        self.play(owner, f"post {url} --name Crypt", "name='Crypt'")
        self.save(owner)
        owner.type("\\tilemap token Ann b2")
        owner.wait_for(r"--grid\s+70")

        owner.type("\\tilemap view")
        window = screen.wait_for_window("Crypt")
        window.wait_for_colours(RUG)
        window.place(0, 0, 900, 600)
        window.key("G", "1")
        window.wait_until_idle()
        left, top, right, bottom = pixels.bounds(window.screenshot(), RUG)
        window.drag((left, top), (left + 20, top + 20), (right, bottom))
        self.expect("grid='40' gridOffset='10,8'", lambda: window.key("Return"))

        self.play(owner, "hide all", "hide")
        self.assertEqual(self.save(owner).convert("RGB").getcolors(), [(picture.width * picture.height, FOG)])
        self.play(owner, "reveal e3:f4", "reveal e3:f4")
        self.play(owner, "token Ann f4", "token Ann at f4")
        self.assertEqual(self.find_fog(owner, (10, 8)), ["######", "######", "####..", "####.."])
        self.assertEqual(self.save(owner).getpixel((picture.width - 2, picture.height - 2))[:3], PAPER)
