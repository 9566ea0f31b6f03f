"""Each way to install gives the package and the command, in a new environment elsewhere."""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile

import pytest
from command import ROOT

USE = """
import fewest, fewest.ndimage, importlib.metadata, importlib.resources, sys
assert fewest.__file__.startswith(sys.prefix)
assert fewest.__version__ == importlib.metadata.version("fewest")
assert (importlib.resources.files(fewest) / "py.typed").is_file()
print(*sorted(each.name for each in importlib.metadata.distributions()))
print(fewest.lock("0202").moves, fewest.distance([0, 1, 1]).tolist())
"""
WRITE_PNG = (
    "import fewest; fewest.write_grid('a.png', [[1]]); print(open('/proc/self/maps').read())"
)


def call(*line, cwd, check=True, **variables):
    """These builds are portable and not optimised, which makes them several times shorter."""
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    env["CMAKE_ARGS"] = "-DCMAKE_C_FLAGS_RELEASE=-O0 -DFEWEST_PORTABLE=ON"
    env["PATH"] += os.pathsep + sysconfig.get_path("scripts")
    done = subprocess.run(
        line, cwd=cwd, env=env | variables, text=True, capture_output=True, timeout=600
    )
    assert (done.returncode == 0) == check, done.stdout + done.stderr
    return done.stdout if check else done.stderr


def install(source, folder, cwd=None, **variables):
    """Returns the folder of the new environment's programs."""
    venv.create(folder / "venv", symlinks=True)
    programs = folder / "venv" / "bin"
    pip = [sys.executable, "-m", "pip", "--python", programs / "python", "install", "--no-compile"]
    call(*pip, source, cwd=cwd or folder, **variables)
    assert call(programs / "python", "-c", USE, cwd=folder) == "fewest numpy\n4 [0, 1, 2]\n"
    assert call(programs / "fewest", "lock", "0202", cwd=folder).startswith("4 moves")
    return programs


def test_from_the_checkout(tmp_path):
    install(".", tmp_path, cwd=ROOT)
    assert list(tmp_path.glob("venv/**/libfewest*")) == []
    assert list(tmp_path.glob("venv/**/fewest.h")) == []


def test_from_git_without_the_image_libraries(tmp_path):
    if not (ROOT / ".git").exists():
        pytest.skip("this is no git checkout")
    (tmp_path / "found").mkdir()
    for name in ("jansson", "libutf8proc", "zlib"):
        folder = call("pkg-config", "--variable=pcfiledir", name, cwd=tmp_path).strip()
        shutil.copy(f"{folder}/{name}.pc", tmp_path / "found")
    hidden = {"PKG_CONFIG_LIBDIR": str(tmp_path / "found"), "PKG_CONFIG_PATH": ""}
    programs = install(f"git+{ROOT.as_uri()}", tmp_path, **hidden)
    version = call(programs / "fewest", "--version", cwd=tmp_path)
    assert version.split("\nbuilt without ")[1:] == ["PNG", "TIFF", "JPEG", "BMP", "ROS map\n"]
    assert "PNG" in call(programs / "python", "-c", WRITE_PNG, cwd=tmp_path, check=False)


@pytest.mark.skipif(sys.platform != "linux", reason="auditwheel is for Linux")
def test_a_release_wheel_from_the_sdist_carries_its_libraries(tmp_path):
    call(sys.executable, "-m", "build", "--outdir", "plain", ROOT, cwd=tmp_path)
    [plain] = tmp_path.glob("plain/*-cp311-abi3-*.whl")
    tops = {name.split("/")[0].split(".")[-1] for name in zipfile.ZipFile(plain).namelist()}
    assert tops == {"fewest", "data", "dist-info"}
    call(sys.executable, "-m", "auditwheel", "repair", plain, cwd=tmp_path)
    [release] = tmp_path.glob("wheelhouse/*manylinux*.whl")
    programs = install(release, tmp_path)
    loaded = call(programs / "python", "-c", WRITE_PNG, cwd=tmp_path)
    for name in ("png16", "tiff", "jpeg", "stb", "yaml", "jansson", "utf8proc"):
        assert f"/fewest.libs/lib{name}-" in loaded
    assert "PNG" not in call(programs / "fewest", "--version", cwd=tmp_path)
    assert call(programs / "fewest", "distance", "a.png", "--from", "0,0", cwd=tmp_path) == "0\n"
