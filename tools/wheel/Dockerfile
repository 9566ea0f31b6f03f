# The image in which cibuildwheel builds. The usual manylinux images have too old a libtiff and no
# libnifti2. With Debian's packages, the libraries and notices are those that `./dev wheel` uses.
FROM debian:12
RUN apt-get update && apt-get install -y --no-install-recommends python3-dev python3-venv
# cibuildwheel builds with the first of these paths, and runs its own snippets with the second.
RUN python3 -m venv /opt/python/cp311-cp311 && ln -s cp311-cp311 /opt/python/cp39-cp39
