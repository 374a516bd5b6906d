"""Neither `\\tilemap save` nor the window writes over a file that the map was read from."""
from tests.cli.support import make_sheet
from tests.e2e.harness import TILEMAP, Irssi, Screen, wait_for
from tests.e2e.test_table import TableTest

TAG = "<tilemap name='sheet' tiles='{}' tileSize='16,16' mapSize='2,1' enc='hex_4'>12</tilemap>"


class Outputs(TableTest):
    def setUp(self):
        super().setUp()
        self.sheet = make_sheet(self.box.folder / "sheet.png")
        self.before = self.sheet.read_bytes()

    def test_save_spares_a_stand_in(self):
        client = self.join(Irssi, "ann")
        self.wire.say(TAG.format("https://maps.invalid/set.png"))
        map_id = client.wait_for_label("sheet")
        client.type(f"\\tilemap sheet {map_id} {self.sheet}")
        client.sync()
        client.type(f"\\tilemap save {map_id} {self.sheet}")
        client.wait_for(r"was\s+read\s+from")
        self.assertEqual(self.sheet.read_bytes(), self.before)

    def test_the_window_spares_the_sheet(self):
        screen = Screen(self.box)
        path = self.box.folder / "map.tilemap"
        path.write_text(TAG.format("sheet.png"))
        window = screen.wait_for_window("^sheet$", screen.spawn([TILEMAP, "view", path]).pid)
        window.wait_until_idle()
        window.key("ctrl+s")
        chooser = screen.wait_for_window("Save as PNG")
        chooser.wait_until_idle()
        chooser.key("ctrl+a")
        screen.type(self.sheet.name)
        chooser.wait_until_idle()
        chooser.key("Return")

        def wait_for_dialog():
            others = (0, window.number, chooser.number)
            return wait_for(lambda: (top := screen.focused()).number not in others and top, "a dialog")
        wait_for_dialog().answer("alt+r")
        chooser.wait_until_gone()
        wait_for_dialog().answer("Escape")
        self.assertEqual(self.sheet.read_bytes(), self.before)
