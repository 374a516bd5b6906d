"""Runs the test files side by side, each in a process of its own, and adds up their results.

Usage, from the top of the source: python3 -m tests.run [WORD...]. Only files whose path holds one of the words are run.
tests/debian13 needs newer clients than Debian 12 has, so it is run only by that word.
"""
import os
import re
import subprocess
import sys
import time
import unittest
from concurrent.futures import ThreadPoolExecutor

from tests.cli.support import BUILD, SOURCE

FILE_TIMEOUT_S = 600
TOTALS = re.compile(r"^(\d+) passed, (\d+) failed\n?\Z", re.M)


def run_module(module):
    """Runs one file in this process. A skipped test counts as failed: nothing may be missing here."""
    result = unittest.TestResult()
    unittest.defaultTestLoader.loadTestsFromName(module).run(result)
    faults = result.errors + result.failures + result.skipped
    for test, detail in faults:
        print(f"FAIL {test}\n{detail}")
    n_failed = len({getattr(test, "test_case", test).id() for test, _ in faults})
    print(f"{max(result.testsRun - n_failed, 0)} passed, {n_failed} failed")


def list_jobs():
    """Names and commands. The slow ones come first, so that the quick ones fill the gaps."""
    files = [path for folder in ("fuzz", "e2e", "*") for path in sorted(SOURCE.glob(f"tests/{folder}/test_*.py"))]
    jobs = {"tests/unit": [BUILD / "tests" / "unit-tests"]}
    for name in (path.relative_to(SOURCE) for path in files):
        jobs[str(name)] = [sys.executable, "-B", "-m", "tests.run", "--module", ".".join(name.with_suffix("").parts)]
    return jobs


def is_chosen(name, words):
    if name.startswith("tests/debian13/") and not any("debian13" in word for word in words):
        return False
    return not words or any(word in name for word in words)


def run_job(name, command):
    start = time.monotonic()
    try:
        output = subprocess.run(command, cwd=BUILD if name == "tests/unit" else SOURCE, stdin=subprocess.DEVNULL,
                                stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace",
                                timeout=FILE_TIMEOUT_S).stdout
    except (OSError, subprocess.TimeoutExpired) as error:
        output = f"{error}\n"
    totals = TOTALS.search(output)
    passed, failed = map(int, totals.groups()) if totals else (0, 1)
    failed = failed or int(passed == 0)
    details = TOTALS.sub("", output) if failed else ""
    verdict = f"FAILED {failed} of" if failed else "ok,"
    print(f"{details}{name}: {verdict} {passed + failed} tests in {time.monotonic() - start:.0f} s", flush=True)
    return passed, failed


def main(words):
    if words[:1] == ["--module"]:
        return run_module(words[1])
    jobs = {name: command for name, command in list_jobs().items() if is_chosen(name, words)}
    os.environ["TILEMAP_BUILD"] = str(BUILD)
    with ThreadPoolExecutor(min(len(os.sched_getaffinity(0)) + 1, 6)) as pool:
        results = list(pool.map(run_job, jobs, jobs.values()))
    passed, failed = sum(result[0] for result in results), sum(result[1] for result in results)
    print(f"{passed} passed, {failed} failed")
    return int(failed > 0 or passed == 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
