"""The plugin in real Pidgin."""
from tests.e2e import pictures, scenario
from tests.e2e.harness import Pidgin, pixels
from tests.e2e.scenario import GREEN, MAGENTA, RED, YELLOW, builtin, halves


class Shared(scenario.Scenario, pictures.InEveryWindow, scenario.ClientTest):
    CLIENT = Pidgin

    def test_update_replaces_the_picture_which_opens_the_map(self):
        sheet = self.serve_sheet(trusted=True)
        self.ann.say(halves("Board", sheet))
        self.client.wait_for_colours(RED, GREEN)
        self.ann.say(halves("Board", sheet, 2, 3))
        self.client.wait_for_colours(YELLOW, MAGENTA)
        self.assertNotIn(GREEN, self.client.preview_colours())
        self.client.click_colour(MAGENTA)
        self.wait_for_map_window("Board").wait_for_colours(YELLOW, MAGENTA)

    def test_words_round_a_tag_keep_their_formatting(self):
        def count_red():
            self.client.window.focus()
            self.client.window.wait_until_idle()
            return pixels.count(self.client.window.screenshot(), RED)

        self.client.configure("previews", "off")
        self.addCleanup(self.client.configure, "previews", "on")
        self.ann.say("\x0304,04<&>\x03 plain \x0304,04after\x03")
        self.catch_up()
        n_red = count_red()
        self.assertGreater(n_red, 300)
        for size in ((8, 4), (32, 24)):
            self.client.clear()
            self.ann.post(f"\x0304,04<&>\x03 {builtin('Dyed', size=size)} plain \x0304,04after\x03")
            self.assertRegex(self.catch_up(), r"(?s)<&> \[map .*Dyed.* plain after")
            self.assertAlmostEqual(count_red(), n_red, delta=n_red / 10)

    def test_help(self):
        self.client.type("/help tilemap")
        self.client.wait_for(r"untrust HOST")


class LongConversation(scenario.ClientTest):
    CLIENT = Pidgin

    def test_only_labels_that_have_gone_are_freed(self):
        self.ann.say(*(builtin(f"Old{number}") for number in range(200)))
        self.client.wait_for_label("Old199")
        self.client.clear()
        for number in range(100):
            self.ann.say(builtin(f"New{number}"), f"after {number}")
            self.client.wait_until(lambda: f"after {number}" in self.client.log(), "the line after a map")
            if "unused labels" in self.client.debug_log():
                break
        self.assertIn("dropped 200 unused labels", self.client.debug_log())
        self.client.click_label(f"New{number}")
        self.wait_for_map_window(f"New{number}")
