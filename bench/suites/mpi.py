"""fewest-mpi on this machine's processors, against itself and against fewest explore."""

import json
import os
import subprocess
import sys
import time
from dataclasses import dataclass

from bench.harness import BUILD, FEWEST, agree, duration, figure, ratio, table

PUZZLE = "pancake:12"
MPIRUN = ["mpirun", "--allow-run-as-root", "--oversubscribe"]
# Runs a command, and passes on its output with the peak memory of its largest process.
WATCH = """import resource, subprocess, sys
print(subprocess.check_output(sys.argv[1:], text=True).strip())
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024)"""


@dataclass
class Run:
    counts: list[int]
    seconds: float
    memory: int


def explore(ranks: int | None, puzzle: str) -> Run:
    program = [FEWEST] if ranks is None else [*MPIRUN, "-n", ranks, BUILD / "fewest-mpi"]
    line = [sys.executable, "-c", WATCH, *program, "explore", puzzle, "--json", "--threads", 1]
    local = {"OMPI_MCA_pml": "ob1", "OMPI_MCA_btl": "^tcp", "OMPI_MCA_oob_tcp_if_include": "lo"}
    start = time.perf_counter()
    output = subprocess.check_output([str(word) for word in line], env={**os.environ, **local})
    answer, memory = output.splitlines()
    return Run(json.loads(answer)["counts"], time.perf_counter() - start, int(memory))


def run() -> None:
    runs = {ranks: explore(ranks, PUZZLE) for ranks in (None, 1, 2, 3, 4)}
    rows = []
    for ranks, each in runs.items():
        agree(each.counts == runs[None].counts, f"the layers on {ranks} ranks")
        above_idle = each.memory - explore(ranks, "pancake:4").memory
        rows.append(
            [
                "`fewest explore`, one thread"
                if ranks is None
                else f"{ranks} rank{'s' * (ranks > 1)}",
                duration(each.seconds),
                ratio(runs[1].seconds / each.seconds, 1.4 if ranks == 2 else None),
                figure(each.memory / 2**20),
                figure(above_idle / 2**20),
                figure(above_idle * 8 * (ranks or 1) / sum(each.counts)),
            ]
        )
    columns = ["run", "time", "against 1 rank", "MiB a rank", "above an idle rank", "bits a state"]
    table(f"MPI: {PUZZLE}, {sum(runs[1].counts):,} states", columns, rows)
