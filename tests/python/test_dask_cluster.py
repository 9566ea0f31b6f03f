"""fewest.dask from Zarr to Zarr, on worker processes."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import dask
import dask.array as da
import numpy as np
import psutil
import pytest
import zarr
from command import ROOT
from distributed import Client, LocalCluster

import fewest
import fewest.dask

SHAPE, CHUNKS, CHUNK_COUNT = (60, 50, 70), (20, 20, 24), 27


@pytest.fixture(scope="module")
def client():
    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    options["scheduler_kwargs"] = {"dashboard_address": "127.0.0.1:0"}  # its health check's port
    # So long after a worker is lost, the cluster gives it up for good unless it is back. With the
    # default of 15 s, the timer from one kill can go off during the restart after the next.
    patient = {"distributed.deploy.lost-worker-timeout": "1h"}
    with (
        dask.config.set(patient),
        dask.config.set({"distributed.scheduler.work-stealing": False}),
        LocalCluster(host="127.0.0.1", processes=True, **options) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        yield client


def stored(array, path):
    da.from_array(array, chunks=CHUNKS).to_zarr(path)
    return da.from_zarr(path)


def chunks_in(path):
    return zarr.open_array(path).nchunks_initialized


def holding_midway(field, out, marker):
    """The first worker to find a third of the chunks written leaves its id there, and stalls."""

    def hold(chunk):
        if zarr.open_array(out).nchunks_initialized >= CHUNK_COUNT // 3:
            try:
                marker.symlink_to(str(os.getpid()))
            except FileExistsError:
                return chunk
            time.sleep(60)
        return chunk

    return field.map_blocks(hold, meta=field._meta)


def stalled_worker(client, marker):
    """Waits until the other worker is idle too, as it stays without work stealing. A kill in the
    middle of a transfer between them can leave Dask waiting for minutes."""
    deadline = time.monotonic() + 50
    while not marker.is_symlink() or all(client.processing().values()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return int(os.readlink(marker))


@pytest.mark.parametrize(
    ("metric", "walled"), [("taxicab", False), ("euclidean", False), ("octile", True)]
)
def test_a_worker_killed_midway_loses_nothing(client, tmp_path, metric, walled):
    random = np.random.default_rng(3)
    grid = (random.random(SHAPE) > 4e-5).astype(np.uint16)
    walls = random.random(SHAPE) < 0.2 if walled else None
    source = stored(grid, tmp_path / "grid")
    barriers = stored(walls, tmp_path / "walls") if walled else None
    out, marker = tmp_path / "out", tmp_path / "marker"
    client.wait_for_workers(2, timeout=60)
    workers = client.run(os.getpid)
    with dask.config.set(scheduler=client):
        field = fewest.dask.distance(source, metric, barriers)
        writing = client.compute(holding_midway(field, out, marker).to_zarr(out, compute=False))

    victim = stalled_worker(client, marker)
    assert victim in workers.values()
    assert 0 < chunks_in(out) < CHUNK_COUNT
    os.kill(victim, signal.SIGKILL)
    writing.result(timeout=120)

    expected = fewest.distance(grid, metric, walls)
    np.testing.assert_array_equal(zarr.open_array(out)[...], expected, strict=True)
    assert victim not in client.run(os.getpid).values()


def test_the_cluster_listens_on_loopback_only(client):
    client.wait_for_workers(2, timeout=60)
    processes = map(psutil.Process, [os.getpid(), *client.run(os.getpid).values()])
    sockets = [socket for process in processes for socket in process.net_connections()]
    assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}


def test_the_example(tmp_path):
    printed = subprocess.check_output(
        [sys.executable, ROOT / "examples" / "dask_volume.py", tmp_path],
        env={**os.environ, "PYTHONPATH": str(Path(fewest.__file__).parents[1])},
        text=True,
        timeout=120,
    )
    assert printed == f"the farthest voxel is {191 * 3**0.5:.3f} away\n"
    assert printed in (ROOT / "docs" / "scaling.md").read_text()
    grid, field = (
        zarr.open_array(tmp_path / name)[...] for name in ("volume.zarr", "distance.zarr")
    )
    np.testing.assert_array_equal(field, fewest.distance(grid, "euclidean"), strict=True)
