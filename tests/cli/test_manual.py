"""The manual: its links lead somewhere, and it leaves out nothing that the program offers."""
import re

from tests.cli.support import SOURCE, ProgramTest, output_of

PAGES = [*SOURCE.glob("*.md"), *SOURCE.glob("docs/*.md")]


def read(*patterns):
    return "\n".join(path.read_text() for pattern in patterns for path in SOURCE.glob(pattern))


def read_prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text())


def list_anchors(page):
    """As GitHub makes them."""
    headings = re.findall(r"(?m)^#+ (.*)", read_prose(page))
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def list_links(page):
    """The file and the anchor of each link that stays within the project."""
    targets = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", re.sub(r"`[^`\n]*`", "", read_prose(page)))
    return [((page.parent / name).resolve() if name else page, anchor) for name, anchor in targets]


class Links(ProgramTest):
    def test_each_leads_to_a_file_and_a_heading(self):
        self.assertEqual([f"{page.name}: {path.name}#{anchor}" for page in PAGES for path, anchor in list_links(page)
                          if not path.exists() or anchor and anchor not in list_anchors(path)], [])

    def test_the_readme_leads_to_every_page(self):
        readme = SOURCE / "README.md"
        self.assertEqual(set(PAGES) - {path for path, _ in list_links(readme)}, {readme})

    def test_every_picture_is_shown(self):
        shown = {path for page in PAGES for path, _ in list_links(page)}
        self.assertEqual(set(SOURCE.glob("docs/images/*")) - shown, set())

    def test_the_source_files_that_it_names_exist(self):
        folders = "|".join(path.name for path in SOURCE.iterdir() if (path / "Makefile.am.inc").exists())
        names = re.findall(rf"`((?:scripts|{folders})/[a-z0-9_./-]+)`", read("*.md", "docs/*.md"))
        self.assertIn("base/limits.h", names)
        self.assertEqual([name for name in names if not (SOURCE / name).exists()], [])


class Contents(ProgramTest):
    def assert_names(self, text, form, names):
        """`form` is a regular expression, with {} for each name."""
        self.assertTrue(names)
        self.assertEqual([name for name in names if not re.search(form.format(name) + r"(?![\w-])", text)], [])

    def test_every_chat_command(self):
        commands = re.findall(r'(?m)^  \{ "([a-z]+)", "', read("plugin/core/commands/*.c"))
        pages = read("docs/chat.md", "docs/playing.md", "docs/table.md", "docs/sharing.md")
        self.assert_names(pages, r"(`|tilemap ){}", commands)
        self.assert_names(read("docs/tilemap.1").replace("\\etest", "test"), r"(?m)^\.BR? .*\b{}", commands)

    def test_every_command_of_a_guest(self):
        self.assert_names(read("docs/playing.md"), "`!{}",
                          re.findall(r'\{ "([a-z]+)", (?:run_|NULL)', read("plugin/core/sharing/*.c")))

    def test_every_setting_with_its_default(self):
        settings = re.findall(r'\{ "([a-z-]+)", TMAP_SETTING_TYPE_\w+, "?(\w*)', read("base/settings-table.c"))
        self.assert_names(read("docs/chat.md"), "{}",
                          [rf"\| `{key}` \| `{default.lower() or 'none'}`" for key, default in settings])

    def test_every_subcommand_and_option(self):
        page = read("docs/command-line.md")
        for command, options in self.list_options().items():
            self.assertIn(f"`tilemap {command}", page)
            self.assert_names(page, "{}", options)

    def test_every_option_of_post(self):
        self.assert_names(read("docs/chat.md"), "`--{}", re.findall(r'\.name = "([a-z-]+)"', read("map/options.c")))

    def test_every_fuzzer(self):
        self.assert_names(read("SECURITY.md"), "`{}",
                          [path.stem.removeprefix("fuzz-") for path in SOURCE.glob("tests/fuzz/fuzz-*.c")])

    def test_man_page_has_every_command_and_option(self):
        page = (SOURCE / "docs/tilemap.1").read_text().replace("\\-", "-")
        sections = {text.split()[0]: text for text in re.split(r"(?m)^\.S[HS] ", page)}
        for command, options in self.list_options().items():
            self.assertIn(command, sections)
            for option in set(options) - {"--help"}:
                self.assertRegex(sections[command] + sections["OPTIONS"], option + r"(?![\w-])", command)

    def test_man_page_is_well_formed(self):
        self.assertEqual(output_of("groff", "-man", "-Tutf8", "-ww", "-z", SOURCE / "docs/tilemap.1"), "")
