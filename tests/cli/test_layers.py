"""The source keeps to its layers, and the check of that can fail."""
import subprocess

from tests.cli.support import SOURCE, ProgramTest


def check(source):
    return subprocess.run([SOURCE / "scripts/check-layers", source], capture_output=True, text=True)


class Layers(ProgramTest):
    def check_includes(self, includes):
        for name, header in {"docs/design.md": None, **includes}.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            self.write(name, f'#include "{header}"\n' if header else "| `low/` | |\n| `high/` | |\n")
        result = check(self.folder)
        self.assertEqual(result.returncode, 1)
        return result.stderr

    def test_the_source_has_no_circle(self):
        result = check(SOURCE)
        self.assertEqual((result.stderr, result.returncode), ("", 0))

    def test_a_circle_of_modules(self):
        self.assertIn("low/b.h includes low/a.h", self.check_includes({"low/a.c": "low/b.h", "low/b.h": "low/a.h"}))

    def test_a_circle_of_folders_with_none_among_their_modules(self):
        self.assertIn("a circle", self.check_includes({"low/x/a.c": "low/y/b.h", "low/y/c.c": "low/x/d.h"}))

    def test_an_include_from_a_higher_layer(self):
        self.assertIn("against the layers: low/a.c", self.check_includes({"low/a.c": "high/b.h"}))
