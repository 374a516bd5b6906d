"""The tarball, the lists of packages, the completion and the desktop's files."""
import re
import subprocess

from tests.cli.support import BUILD, SOURCE, TILEMAP, ProgramTest, output_of

DESKTOP = SOURCE / "data/desktop"


class Distribution(ProgramTest):
    def test_tarball_is_complete(self):
        tree = self.folder / "dist"
        output_of("make", "-s", "-C", BUILD, "distdir", f"distdir={tree}", env=self.env)
        wanted = ["configure", "debian/control", "tests/run.py"]
        if (SOURCE / ".git").exists():
            wanted += output_of("git", "-C", SOURCE, "ls-files", "-z").split("\0")
        self.assertEqual([name for name in wanted if (SOURCE / name).is_file() and not (tree / name).is_file()], [],
                         "name these in a Makefile.am.inc")
        self.assertEqual([*tree.rglob("*.o"), *tree.rglob("*.pyc")], [])

    def test_build_depends_follows_install_deps(self):
        field = (SOURCE / "debian/control").read_text().split("Build-Depends:")[1].split("\n\n")[0]
        implied = {"build-essential", "autoconf", "automake"}  # by debhelper
        self.assertEqual(set(re.findall(r"(?m)(?:^|\|) ([\w.+-]+)", field)) - {"debhelper-compat"} | implied,
                         set(output_of(SOURCE / "scripts/install-deps", "--list", "build", "run").split()))

    def test_changelog_has_the_version(self):
        version = self.tilemap("--version").stdout.split()[-1]
        self.assertEqual((SOURCE / "debian/changelog").read_text().split()[1], f"({version})")

    def test_configure_names_each_missing_package(self):
        """In a folder of its own, with a pkg-config that denies some modules."""
        output_of("make", "-s", "-C", BUILD, "distdir", f"distdir={self.folder}/dist", env=self.env)
        denier = self.write("pkg-config", '#!/bin/sh\nfor no in $DENIED; do case "$*" in *$no*) exit 1; esac; done\n'
                                          'exec pkg-config "$@"\n')
        denier.chmod(0o755)

        def configure(denied):
            return subprocess.run(["dist/configure", "--disable-dependency-tracking", f"PKG_CONFIG={denier}"],
                                  cwd=self.folder, env=self.env | {"DENIED": denied}, capture_output=True, text=True)
        refusal = configure("jansson chafa")
        self.assertRegex(refusal.stderr, "(?s)libjansson-dev.*libchafa-dev")
        self.assertEqual(refusal.returncode, 1)
        self.assertRegex(configure("gtk+-3.0 irssi").stdout,
                         r"(?s)program +yes.*window +no \(needs libgtk-3-dev.*Irssi plugin +no \(needs irssi-dev")


class Completion(ProgramTest):
    def complete(self, line):
        """What bash would offer at the end of the line."""
        words = re.findall(r"[:=]|[^\s:=]+", line) + [""] * line.endswith(" ")
        script = ('source "$0"; COMP_LINE=$2 COMP_POINT=${#2} COMP_WORDS=("${@:3}") COMP_CWORD=$(($# - 3));'
                  '_tilemap "$1" "${COMP_WORDS[-1]#[:=]}"; echo "${COMPREPLY[@]}"')
        return output_of("bash", "-c", script, DESKTOP / "completions/tilemap", TILEMAP, line, *words).split()

    def test_completion_has_every_command_and_option(self):
        options = self.list_options()
        self.assertEqual(self.complete("tilemap "), [*options, "--help", "--version"])
        for command in options:
            self.assertEqual(self.complete(f"tilemap {command} --"), options[command])

    def test_completion_of_values(self):
        for line, expected in {"tilemap tag --enc zb": ["zbase64_8", "zbase64_16"], "tilemap tiles du": ["dungeon"],
                               "tilemap show --format=si": ["sixel"], "tilemap view --tiles builtin:sp": ["space"],
                               "tilemap render --scale ": [], "tilemap render -o ": []}.items():
            self.assertEqual(self.complete(line), expected, line)


class Desktop(ProgramTest):
    def test_entries_are_valid(self):
        self.assertEqual(output_of("desktop-file-validate", *DESKTOP.glob("*.desktop")), "")

    def test_a_tag_file_opens_in_the_viewer(self):
        self.write("share/mime/packages/chat-tilemap.xml", (DESKTOP / "chat-tilemap.xml").read_text())
        self.write("share/applications/view.desktop", (DESKTOP / "chat-tilemap-view.desktop").read_text())
        self.assertEqual(output_of(SOURCE / "scripts/update-desktop-caches", self.folder / "share"), "")
        self.assertIn("text/x-tilemap:*.tilemap", (self.folder / "share/mime/globs").read_text())
        self.assertIn("text/x-tilemap=view.desktop", (self.folder / "share/applications/mimeinfo.cache").read_text())
