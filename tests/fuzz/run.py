"""Runs the fuzz targets of a build that was configured with -DFEWEST_FUZZ=ON.

Without --seconds, each makes a fixed number of runs from the samples, the same each time. With it,
each goes on from the inputs that earlier runs left in the corpus.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from samples import SAMPLES

RUNS = 10_000
# Compared values include addresses, which differ from run to run.
REPEATABLE = [f"-runs={RUNS}", "-seed=1", "-reload=0", "-use_cmp=0"]
ALWAYS = ["-timeout=25", "-malloc_limit_mb=256", "-print_final_stats=1"]


def fuzz(build, corpus, name, flags):
    """Runs one target, prints how it went, and tells whether it passed."""
    folder = corpus / name
    folder.mkdir(parents=True, exist_ok=True)
    for number, sample in enumerate(SAMPLES[name]):
        content = sample.encode() if isinstance(sample, str) else sample
        (folder / f"sample-{number}").write_bytes(content)
    program = build / "fuzz" / name
    done = subprocess.run(
        [program, folder, f"-artifact_prefix={program}-", *ALWAYS, *flags],
        stderr=subprocess.PIPE,
        text=True,
        errors="replace",
    )
    if done.returncode != 0:
        report = re.sub(r"(?m)^#\d+\t.*\n", "", done.stderr)
        print(f"{report}{name}: failed; run {program} on the file named above", flush=True)
        return False
    runs, edges = re.search(r"#(\d+)\tDONE +cov: (\d+)", done.stderr).groups()
    print(f"{name}: {runs} runs, {edges} edges", flush=True)
    return True


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("names", nargs="*", help=f"some of: {' '.join(SAMPLES)}")
    parser.add_argument("--seconds", type=int, help="for each target")
    parser.add_argument("--corpus", type=Path, help="default: the build's folder corpus")
    asked = parser.parse_intermixed_args()
    if unknown := set(asked.names) - set(SAMPLES):
        parser.error(f"there is no target {unknown.pop()}")
    with tempfile.TemporaryDirectory() as fresh, ThreadPoolExecutor(os.cpu_count()) as workers:
        corpus = (asked.corpus or asked.build / "corpus") if asked.seconds else Path(fresh)
        flags = [f"-max_total_time={asked.seconds}"] if asked.seconds else REPEATABLE
        names = asked.names or SAMPLES
        passed = list(workers.map(lambda name: fuzz(asked.build, corpus, name, flags), names))
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
