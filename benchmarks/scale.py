"""Time and peak memory on Wikispeedia, and on ten times as much text.

python benchmarks/scale.py

The larger corpus is the articles ten times over, the copies untitled. `min_count` grows with it, so both have the
same vocabulary. Peak memory is the process's resident set, which counts the mapped pages that it has touched.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import dewe_core as dewe


def measure(*arguments: str, home: str) -> tuple[float, float]:
    """The seconds and the peak megabytes of one command."""
    start, command = time.perf_counter(), [sys.executable, "-m", "dewe_core", *arguments]
    process = subprocess.Popen(
        command, env=os.environ | {"DEWE_HOME": home}, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def main() -> None:
    documents, rows = dewe.load_corpus("wikispeedia").documents, {}
    with tempfile.TemporaryDirectory() as home:
        for times in (1, 10):
            with (file := Path(home) / f"{times}.jsonl").open("w") as lines:
                for copy in range(times):
                    lines.writelines(
                        json.dumps({"text": d.text, "links": d.links} if copy else vars(d)) + "\n" for d in documents
                    )
            rows["Read, tokenize and link", times] = measure("data", "preview", str(file), home=home)
            settings = ["--epochs", "1", "--min-count", str(3 * times)]
            rows["Train DEWE+ for an epoch, index and save", times] = measure("train", str(file), *settings, home=home)
    print("| Step | Seconds | At ten times | Ratio | Peak MB | At ten times |\n" + "|---" * 6 + "|")
    for step in dict.fromkeys(step for step, _ in rows):
        (small, little), (large, much) = rows[step, 1], rows[step, 10]
        print(f"| {step} | {small:.0f} | {large:.0f} | {large / small:.1f} | {little:,.0f} | {much:,.0f} |")


if __name__ == "__main__":
    main()
