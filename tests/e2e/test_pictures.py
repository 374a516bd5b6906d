"""Pictures and other linked maps, in the window and at a table."""
import json

from PIL import Image, ImageDraw

from tests.cli import test_ldtk
from tests.e2e.harness import pixels
from tests.e2e.test_window import WindowTest, middle

PAPER, INK, RUG, GRID_LINE = (230, 220, 190), (90, 80, 60), (20, 140, 60), (255, 51, 153)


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
