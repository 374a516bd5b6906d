"""Fuzzes each parser. Usage, through scripts/fuzz: [SECONDS [NAME...]]

What a fuzzer learns stays in the build tree for its next run. An input that breaks something is left in
sanitized/faults/: once the fault is fixed, move it to tests/fuzz/corpus/NAME/, where the tests replay it.
"""
import os
import re
import sys
from concurrent.futures import ThreadPoolExecutor

from tests.fuzz.sanitized import CORPUS, NAMES, SANITIZED, run

FAULTS = SANITIZED / "faults"


def fuzz(name, seconds):
    learned = SANITIZED / "learned" / name
    learned.mkdir(parents=True, exist_ok=True)
    status, output = run(f"fuzzers/{name}", f"-max_total_time={seconds}", "-max_len=8192", "-timeout=60",
                         "-print_final_stats=1", f"-artifact_prefix={FAULTS}/{name}-", learned, CORPUS / name)
    runs = re.search(r"number_of_executed_units: (\d+)", output)
    verdict = f"FAULT\n{output[-6000:]}" if status else f"no fault in {seconds} s"
    print(f"{name}: {runs[1] if runs else 0} inputs, {verdict}", flush=True)
    return status == 0


def main(seconds="600", *names):
    FAULTS.mkdir(exist_ok=True)
    with ThreadPoolExecutor(int(os.environ.get("JOBS", os.cpu_count()))) as pool:
        return not all(list(pool.map(lambda name: fuzz(name, int(seconds)), names or NAMES)))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
