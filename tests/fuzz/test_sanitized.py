"""The unit tests and every kept fuzzing input, under ASan and UBSan."""
import unittest

from tests.fuzz.sanitized import CORPUS, NAMES, run


class Sanitized(unittest.TestCase):
    def test_the_unit_tests(self):
        status, output = run("tests/unit-tests")
        self.assertEqual(status, 0, output[-8000:])

    def test_the_kept_inputs(self):
        for name in NAMES:
            with self.subTest(name):
                inputs = sorted((CORPUS / name).iterdir())
                status, output = run(f"fuzzers/{name}", "-timeout=60", *inputs)
                self.assertEqual((status, output.count("\nExecuted ")), (0, len(inputs)), output[-8000:])
