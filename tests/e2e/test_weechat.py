"""The plugin in real WeeChat."""
from tests.e2e import scenario, terminal_pictures
from tests.e2e.harness import WeeChat
from tests.e2e.harness.irc import cut
from tests.e2e.scenario import GREEN, MAGENTA, RED, TILE_PX, YELLOW, builtin, halves


class Shared(scenario.Scenario, scenario.ClientTest):
    CLIENT = WeeChat

    def test_own_notice(self):
        self.client.type(f"/notice #maps hear {builtin('Cry', size=(32, 20))} ye")
        self.client.wait_for(r"hear .*Cry 32x20.* ye")

    def test_update_replaces_the_picture(self):
        sheet = self.serve_sheet(trusted=True)
        self.ann.say(halves("Board", sheet))
        self.client.wait_for_colours(RED, GREEN)
        n_blocks = self.client.transcript().count("▀")
        self.ann.say(halves("Board", sheet, 2, 3))
        self.client.wait_until(lambda: not {RED, GREEN} & self.client.preview_colours(), "the old picture to go")
        self.client.wait_for_colours(YELLOW, MAGENTA)
        self.assertEqual(self.client.transcript().count("▀"), n_blocks)

    def test_a_file_stands_in_for_the_lost_sheet_of_a_link(self):
        self.serve_sheet(trusted=True)
        (self.web.folder / "level.tmx").write_text(
            f'<map orientation="orthogonal" width="2" height="1" tilewidth="{TILE_PX}" tileheight="{TILE_PX}">'
            f'<tileset firstgid="1" tilewidth="{TILE_PX}" tileheight="{TILE_PX}"><image source="lost.png"/></tileset>'
            '<layer width="2" height="1"><data encoding="csv">3,4</data></layer></map>')
        self.ann.say(f"<tilemap name='Lost' src='{self.web.url('level.tmx')}'/>")
        map_id = self.client.wait_for_label("Lost")
        self.client.wait_for("▀")
        self.client.type(f"\\tilemap sheet {map_id} {self.web.folder / 'sheet.png'}")
        self.client.wait_for_colours(YELLOW, MAGENTA)
        self.client.type(f"\\tilemap sheet {map_id} off")
        self.client.wait_for("nothing stands in for")

    def test_click_picks_one_of_two_labels_or_a_row(self):
        self.ann.say(f"\x034é\x03 {builtin('Left', size=(32, 2))} or {builtin('Right', size=(32, 2))}")
        self.client.click_label("Right")
        self.wait_for_map_window("Right")
        self.assertEqual(self.screen.windows("^Left$"), [])
        self.client.click_text("~~", index=0)
        self.wait_for_map_window("Left")

    def test_label_names_the_command_while_the_mouse_is_off(self):
        self.ann.say(builtin("Clickable"))
        self.assertNotIn("tilemap view", self.catch_up())
        self.client.type("/mouse disable")
        self.addCleanup(self.client.type, "/mouse enable")
        self.client.sync()
        self.ann.say(builtin("Typed"))
        self.client.wait_for(r"Typed 8x4\] \(\\tilemap view ")

    def test_highlights_are_those_of_the_senders_words(self):
        self.client.open_query(self.ann.nick)
        self.addCleanup(self.client.close_query)
        self.ann.say(builtin("Plain"))
        self.ann.post("me: " + builtin("Loud", size=(32, 24)))
        self.ann.say("me: " + builtin("Louder"))
        self.ann.say("done", to=self.client.nick)
        self.client.wait_for(r"H: 2:#maps\(2,1\)")

    def test_server_time(self):
        for second, piece in enumerate(cut(builtin("Past", size=(32, 24)))):
            self.client.type(f"/server fakerecv @time=2020-02-02T03:04:0{second}.000Z :old!u@h PRIVMSG #maps :{piece}")
        self.client.wait_for(r"03:04 +old .*Past 32x24")

    def test_help(self):
        self.client.type("/buffer 1")
        self.addCleanup(self.client.type, "/buffer 2")
        self.client.type("/help tilemap")
        self.client.wait_for(r"untrust HOST")


class EightColoursAndNoDisplay(scenario.ClientTest):
    CLIENT = WeeChat
    HAS_SCREEN = False

    @classmethod
    def prepare(cls, client):
        client.term = "screen"
        client.size = (70, 50)

    def test_preview_and_large_view(self):
        self.ann.say(halves("Basic", self.serve_sheet(trusted=True), size=(8, 8)))
        self.client.wait_for_colours(RED, GREEN)
        self.client.wait_until(lambda: self.client.count_block_rows() == 12, "twelve rows")
        self.client.clear()
        self.client.type("\\tilemap view")
        self.client.wait_until(lambda: self.client.count_block_rows() > 12, "a large preview")
        widths = {row.count("▀") for row in self.catch_up().splitlines() if "▀" in row}
        self.assertEqual(len(widths), 1, "a row has wrapped")


class InText(terminal_pictures.InText, scenario.ClientTest):
    CLIENT = WeeChat


class InKitty(terminal_pictures.Direct, scenario.ClientTest):
    CLIENT = WeeChat


class InTmux(terminal_pictures.Pretended, terminal_pictures.InTmux, scenario.ClientTest):
    CLIENT = WeeChat


class LateAnswer(terminal_pictures.LateAnswer, scenario.ClientTest):
    CLIENT = WeeChat
