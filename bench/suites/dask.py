"""fewest.dask against the in-memory call, and on a volume far larger than its workers' memory."""

import itertools
import logging
import math
import re
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import dask.array as da
import edt
import numpy as np
import zarr
from dask.utils import key_split
from distributed import Client, LocalCluster, SchedulerPlugin
from zarr.codecs import BloscCodec

import fewest
import fewest.dask
from bench import harness, shapes
from bench.races import best_times, per_cell
from fewest._arrays import Array, Metric

METRICS: tuple[Metric, ...] = ("taxicab", "euclidean")
FITTING = {(9000, 9000): 3000, (400, 400, 600): 200}  # shapes and their chunks' sides
WORKERS, WORKER_BYTES = 2, 400_000_000
VOLUME, VOLUME_CHUNKS = (750, 750, 750), (150, 150, 150)


def grids(shape: tuple[int, ...]) -> Iterator[tuple[str, Array]]:
    random = np.random.default_rng(1)
    draws = random.integers(100, size=shape, dtype=np.uint8)
    yield "50%", draws >= 50
    yield "1%", draws >= 1
    grid = np.ones(shape, bool)
    grid.flat[random.integers(grid.size, size=5)] = False
    yield "a handful", grid


def race(name: str, grid: Array, side: int, metric: Metric) -> list[str]:
    """Both use every processor, and allocate their answers. Each repeats its runs back to back,
    since a virtual machine is many times slower to supply memory that has lain unused."""
    chunked = da.from_array(grid, chunks=side, name=False).persist()
    field = fewest.dask.distance(chunked, metric)
    harness.agree(np.array_equal(field.compute(), fewest.distance(grid, metric)), name)
    works = (
        lambda: fewest.distance(grid, metric),
        lambda: fewest.dask.distance(chunked, metric).persist(),
        lambda: fewest.dask.distance(chunked, metric).compute(),
    )
    whole, persisted, joined = (harness.best_time(work) for work in works)
    figures = [per_cell(seconds, grid.size) for seconds in (whole, persisted)]
    tasks = harness.figure(len(field.dask) / field.npartitions)
    slower = [harness.ratio(seconds / whole) for seconds in (persisted, joined)]
    return [name, metric, *figures, *slower, tasks]


def races() -> Iterator[list[str]]:
    for shape, side in FITTING.items():
        size = f"{'×'.join(map(str, shape))} by {side}"
        for sources, grid in grids(shape):
            for metric in METRICS:
                yield race(f"{size}, {sources}", grid, side, metric)


def race_overlap(
    name: str,
    grid: Array,
    side: int,
    bound: float,
    spacing: tuple[float, ...] | None,
    labels: bool = False,
) -> list[str]:
    """Both keep `float32` chunks. edt has the least halo, and one thread a task, as ours has."""
    chunked = da.from_array(grid if labels else grid.view(bool), chunks=side, name=False).persist()
    depth = tuple(math.ceil(bound / size) for size in spacing or (1,) * grid.ndim)
    solve = partial(edt.edt, anisotropy=spacing, parallel=1)

    def ours() -> Any:
        options: dict[str, Any] = {"max_distance": bound, "spacing": spacing, "labels": labels}
        return fewest.dask.distance(chunked, "euclidean", dtype=np.float32, **options).persist()

    def theirs() -> Any:
        return chunked.map_overlap(solve, depth, "none", meta=np.empty(0, np.float32)).persist()

    found, expected = ours().compute(), theirs().compute()
    near = np.isfinite(found)
    same = np.allclose(found[near], expected[near], 1e-5) and expected[~near].min(
        initial=np.inf
    ) > bound * (1 - 1e-5)
    harness.agree(same, f"map_overlap, {name}")
    del found, expected, near
    own, peer = best_times(ours, theirs)
    figures = [per_cell(seconds, grid.size) for seconds in (own, peer)]
    case = [f"{name} by {side}", f"{bound:g}", str(spacing or 1)]
    return [*case, *figures, harness.ratio(peer / own)]


def overlap_races() -> Iterator[list[str]]:
    name, volume = shapes.blobs((381, 383, 387))
    yield race_overlap(name, volume, 128, 10, None)
    yield race_overlap(name, volume, 128, 10, (2, 0.5, 0.5))
    yield race_overlap(name, volume, 128, 10, (2.5, 0.7, 0.7))
    yield race_overlap(name, volume, 64, 10, None)
    yield race_overlap(*shapes.blobs(shapes.LARGE), 1024, 30, None)
    yield race_overlap(*shapes.voronoi_labels(shapes.VOLUME), 130, 10, None, labels=True)


def balls() -> Array:
    """True outside 100 balls, which leave many chunks without a source."""
    random = np.random.default_rng(1)
    outside = np.ones(VOLUME, bool)
    for radius in random.integers(5, 40, size=100):
        z, y, x = np.ogrid[(slice(-radius, radius + 1),) * 3]
        corner = random.integers(np.subtract(VOLUME, 2 * radius))
        box = tuple(slice(first, first + 2 * radius + 1) for first in corner)
        outside[box] &= z * z + y * y + x * x > radius * radius
    return outside


def new_store(path: Path, dtype: Any) -> Any:
    codec = BloscCodec(cname="lz4", shuffle="shuffle")
    return zarr.create_array(
        path, shape=VOLUME, chunks=VOLUME_CHUNKS, dtype=dtype, compressors=codec, overwrite=True
    )


def boxes() -> Iterator[tuple[slice, ...]]:
    sides = zip(VOLUME, VOLUME_CHUNKS, strict=True)
    return itertools.product(
        *([slice(first, first + step) for first in range(0, size, step)] for size, step in sides)
    )


class Ledger(SchedulerPlugin):
    """Counts the tasks run, the bytes of all that is kept between steps, and the workers lost."""

    def __init__(self, tasks: Any) -> None:
        self.tasks = tasks
        self.finished = self.kept = self.lost = 0

    def transition(self, key: Any, start: str, finish: str, *args: Any, **kwargs: Any) -> None:
        if (start, finish) == ("processing", "memory"):
            self.finished += 1
            if re.search("pack|edges|beacons|merge|relay|deal", key_split(key)):
                self.kept += self.tasks[key].nbytes

    def remove_worker(self, *args: Any, **kwargs: Any) -> None:
        self.lost += 1


def cpu_seconds() -> float:
    return time.process_time()


def peak_bytes() -> int:
    status = Path("/proc/self/status")
    peak = re.search(r"VmHWM:\s*(\d+)", status.read_text()) if status.exists() else None
    return int(peak[1]) * 1024 if peak else 0


def small_cluster() -> LocalCluster:
    return LocalCluster(
        n_workers=WORKERS,
        threads_per_worker=1,
        memory_limit=WORKER_BYTES,
        host="127.0.0.1",
        dashboard_address=None,
        silence_logs=logging.ERROR,
    )


def run_on_workers(source: Any, out: Any, metric: Metric) -> list[str]:
    with small_cluster() as cluster, Client(cluster) as client:
        ledger = Ledger(cluster.scheduler.tasks)
        cluster.scheduler.add_plugin(ledger)
        before = sum(client.run(cpu_seconds).values())
        start = time.perf_counter()
        da.store(fewest.dask.distance(da.from_zarr(source), metric), out, lock=False)
        seconds = time.perf_counter() - start
        busy = sum(client.run(cpu_seconds).values()) - before
        cells = math.prod(VOLUME)
        return [
            harness.duration(seconds),
            per_cell(busy, cells),
            harness.figure(ledger.finished / source.nchunks),
            harness.figure(ledger.kept / cells),
            harness.figure(max(client.run(peak_bytes).values()) / 1e6),
            str(ledger.lost),
        ]


def beyond_memory(folder: Path) -> Iterator[list[str]]:
    outside = balls()
    source = new_store(folder / "volume", np.float64)
    for box in boxes():
        source[box] = outside[box]
    for metric in METRICS:
        out = new_store(folder / "field", fewest.distance([0], metric).dtype)
        figures = run_on_workers(source, out, metric)
        expected = fewest.distance(outside, metric)
        harness.agree(all(np.array_equal(out[box], expected[box]) for box in boxes()), metric)
        del expected
        yield [metric, *figures]


def run() -> None:
    columns = ["grid", "bound", "spacing", "fewest, ns a cell", "edt, ns a cell", "faster by"]
    harness.table("With max_distance, against map_overlap of edt", columns, overlap_races())
    times = ["in memory, ns a cell", "Dask, ns a cell", "slower by", "joined, slower by"]
    harness.table(
        "Dask's threads on grids that fit",
        ["grid, sources", "metric", *times, "tasks a chunk"],
        races(),
    )
    size = 8 * math.prod(VOLUME)
    title = (
        f"Zarr to Zarr: {VOLUME[0]}³ float64 by {VOLUME_CHUNKS[0]}³, {size / 1e9:.1f} GB, which is "
        f"{size / WORKERS / WORKER_BYTES:.1f}x the memory of {WORKERS} workers of "
        f"{WORKER_BYTES // 10**6} MB together"
    )
    costs = ["workers' CPU, ns a cell", "tasks a chunk", "bytes kept a cell", "a worker's peak, MB"]
    with tempfile.TemporaryDirectory() as folder:
        columns = ["metric", "time", *costs, "workers lost"]
        harness.table(title, columns, beyond_memory(Path(folder)))
