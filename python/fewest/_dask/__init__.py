"""The methods behind fewest.dask.

`halo` serves a field with a short bound. `whole` serves any other, an image at a time, through
`taxicab`, `beacons` or `walls`.
"""
