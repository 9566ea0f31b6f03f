"""fewest-mpi on this machine's processors, against itself and against fewest explore."""

import json
import os

from bench.harness import BUILD, FEWEST, Run, agree, duration, figure, measured, ratio, table

PUZZLE = "pancake:12"
MPIRUN = ["mpirun", "--allow-run-as-root", "--oversubscribe"]


def explore(ranks: int | None, puzzle: str) -> Run:
    program = [FEWEST] if ranks is None else [*MPIRUN, "-n", ranks, BUILD / "fewest-mpi"]
    local = {"OMPI_MCA_pml": "ob1", "OMPI_MCA_btl": "^tcp", "OMPI_MCA_oob_tcp_if_include": "lo"}
    line = [*program, "explore", puzzle, "--json", "--threads", 1]
    return measured(line, env={**os.environ, **local})


def run() -> None:
    runs = {ranks: explore(ranks, PUZZLE) for ranks in (None, 1, 2, 3, 4)}
    counts = json.loads(runs[None].output)["counts"]
    rows = []
    for ranks, each in runs.items():
        agree(json.loads(each.output)["counts"] == counts, f"the layers on {ranks} ranks")
        above_idle = each.peak_bytes - explore(ranks, "pancake:4").peak_bytes
        rows.append(
            [
                "`fewest explore`, one thread"
                if ranks is None
                else f"{ranks} rank{'s' * (ranks > 1)}",
                duration(each.seconds),
                ratio(runs[1].seconds / each.seconds),
                figure(each.peak_bytes / 2**20),
                figure(above_idle / 2**20),
                figure(above_idle * 8 * (ranks or 1) / sum(counts)),
            ]
        )
    columns = ["run", "time", "against 1 rank", "MiB a rank", "above an idle rank", "bits a state"]
    table(f"MPI: {PUZZLE}, {sum(counts):,} states", columns, rows)
