"""Makes a release wheel from a plain one, on Debian or Ubuntu: repair.py WHEEL FOLDER.

It adds the shared libraries that the wheel needs, except libjbig, and their licences. A wheel that
fails the check of those is not written.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import licences

MODULE = [sys.executable, "-m"]


def run(*line: str | Path, **variables: str) -> None:
    subprocess.run(line, env=os.environ | variables, check=True)


def add_libraries(plain: Path, scratch: Path) -> Path:
    """auditwheel looks for libjbig in the scratch folder first, and finds a link to our own."""
    ours = scratch / "libmissing_codec.so"
    source = Path(__file__).with_name("missing_codec.c")
    run("cc", "-shared", "-fPIC", "-o", ours, source)
    (scratch / "libjbig.so.0").symlink_to(ours)
    arguments = ["repair", "--zip-compression-level=0", f"--wheel-dir={scratch}"]
    run(*MODULE, "auditwheel", *arguments, plain, AUDITWHEEL_LD_LIBRARY_PATH=str(scratch))
    [repaired] = scratch.glob("*.whl")
    return repaired


def repair(plain: Path, folder: Path) -> None:
    if not shutil.which("dpkg-query"):
        raise licences.Refused("the notices come from Debian's or Ubuntu's packages")
    with tempfile.TemporaryDirectory() as scratch:
        run(*MODULE, "wheel", "unpack", "--dest", scratch, add_libraries(plain, Path(scratch)))
        [unpacked] = filter(Path.is_dir, Path(scratch).iterdir())
        licences.add_notices(unpacked)
        licences.check(unpacked)
        # This fails if the system's libtiff wants a function that missing_codec.c lacks.
        run(unpacked / "fewest.scripts" / "fewest", "--version", LD_BIND_NOW="1")
        folder.mkdir(parents=True, exist_ok=True)
        run(*MODULE, "wheel", "pack", "--dest-dir", folder, unpacked)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    try:
        repair(Path(sys.argv[1]), Path(sys.argv[2]))
    except licences.Refused as reason:
        sys.exit(f"no release wheel: {reason}")
