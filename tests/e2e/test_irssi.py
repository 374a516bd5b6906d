"""The module in real Irssi."""
from tests.e2e import scenario, terminal_pictures
from tests.e2e.harness import Irssi
from tests.e2e.scenario import halves, make_sheet


class Shared(scenario.Scenario, scenario.ClientTest):
    CLIENT = Irssi

    def test_help(self):
        self.client.type("/help tilemap")
        self.client.wait_for(r"untrust HOST")


class NoDisplay(scenario.ClientTest):
    CLIENT = Irssi
    HAS_SCREEN = False

    def test_24_bit_or_256_colours(self):
        sheet = self.serve_sheet(trusted=True)
        make_sheet(self.web.folder / "sheet.png", [(213, 97, 2), (3, 133, 177)])
        self.ann.say(halves("Exact", sheet))
        self.client.wait_for_colours((213, 97, 2), (3, 133, 177))
        self.client.type("/set colors_ansi_24bit off")
        self.client.clear()
        self.ann.say(halves("Near", sheet))
        self.client.wait_for_colours((215, 95, 0), (0, 135, 175))

    def test_view_shows_a_large_preview(self):
        self.client.configure("preview-style", "blocks")
        self.client.type("\\test tilemap1")
        self.client.wait_until(self.client.count_block_rows, "a preview")
        self.client.type("\\tilemap view")
        self.client.wait_until(lambda: self.client.count_block_rows() > 24, "a large preview")


class InText(terminal_pictures.InText, scenario.ClientTest):
    CLIENT = Irssi


class InKitty(terminal_pictures.Direct, scenario.ClientTest):
    CLIENT = Irssi


class InTmux(terminal_pictures.Pretended, terminal_pictures.InTmux, scenario.ClientTest):
    CLIENT = Irssi


class LateAnswer(terminal_pictures.LateAnswer, scenario.ClientTest):
    CLIENT = Irssi
