"""The Euclidean distance field of a Zarr volume, on worker processes: dask_volume.py FOLDER"""

import sys
from pathlib import Path

import dask.array as da
from dask.distributed import Client, LocalCluster

import fewest.dask


def main(folder: Path) -> None:
    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            memory_limit="500MB",
            host="127.0.0.1",
            dashboard_address=None,
        ) as cluster,
        Client(cluster),
    ):
        # A stand-in for your data: 27 chunks, and one zero in a corner.
        volume = da.ones((192, 192, 192), chunks=64, dtype="uint8")
        volume[0, 0, 0] = 0
        volume.to_zarr(folder / "volume.zarr")

        field = fewest.dask.distance(da.from_zarr(folder / "volume.zarr"), "euclidean")
        field.to_zarr(folder / "distance.zarr")

        farthest = da.from_zarr(folder / "distance.zarr").max().compute()
        print(f"the farthest voxel is {farthest:.3f} away")


# The workers import this file, and must not start clusters of their own.
if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
