"""Each way to install gives the package and the command, in a new environment elsewhere."""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import numpy as np
import pytest
import tifffile
from command import ROOT
from PIL import Image

import licences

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
REPAIR = [sys.executable, "-B", ROOT / "tools" / "wheel" / "repair.py"]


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


def check_tiff_codecs(programs, folder):
    cells = np.random.default_rng(1).integers(0, 256, (32, 48, 3), np.uint8)
    grey = ["lzw", "zlib", "zstd", "lzma", "jpeg", "lerc", "packbits"]
    for codec in grey:
        tifffile.imwrite(folder / f"{codec}.tif", cells[..., 0], compression=codec)
    tifffile.imwrite(folder / "webp.tif", cells, compression="webp")
    Image.fromarray(cells[..., 0] > 99).save(folder / "fax.tif", compression="group4")
    read = "for name in sys.argv[1:]: numpy.save(name, fewest.read_grid(name, channel=1).cells)"
    names = [f"{codec}.tif" for codec in [*grey, "webp", "fax"]]
    call(programs / "python", "-c", f"import fewest, numpy, sys\n{read}", *names, cwd=folder)
    for name in names:
        expected = np.atleast_3d(tifffile.imread(folder / name))[..., 0]
        assert np.array_equal(np.load(folder / f"{name}.npy"), expected), name

    with tifffile.TiffFile(folder / "fax.tif", mode="r+") as file:
        file.pages[0].tags["Compression"].overwrite(tifffile.COMPRESSION.JBIG)
    refusal = call(programs / "fewest", "distance", "fax.tif", cwd=folder, check=False)
    assert "this wheel lacks JBIG compression" in refusal


def check_that_faults_are_refused(release, folder):
    good, bad = folder / "good", folder / "bad"
    shutil.unpack_archive(release, good, "zip")
    licences.check(good)
    [info] = (path.name for path in good.glob("*.dist-info"))
    [stb] = (path.relative_to(good) for path in good.glob("fewest.libs/libstb-*"))
    library, metadata = (good / stb).read_bytes(), (good / info / "METADATA").read_bytes()
    for name, content, reason in [
        ("fewest.libs/libother.so", library, "libother.so has an unknown licence"),
        ("fewest/hidden", library, "hidden has an unknown licence"),
        (stb, b"", "not built with the shared libstb"),
        (f"{info}/licenses/libtiff/copyright", b"", "libtiff/copyright is missing"),
        (f"{info}/licenses/libLerc/Apache-2.0", b"", "libLerc/Apache-2.0 is missing"),
        (f"{info}/METADATA", metadata.replace(b"File: libstb", b": "), "names the notice libstb"),
        (f"{info}/METADATA", metadata.replace(b" AND IJG", b""), "License-Expression should be"),
    ]:
        shutil.copytree(good, bad)
        (bad / name).write_bytes(content)
        if not content:
            (bad / name).unlink()
        with pytest.raises(licences.Refused, match=reason):
            licences.check(bad)
        shutil.rmtree(bad)
    with pytest.raises(licences.Refused, match="from no installed package"):
        licences.package_of(Path("libstb-00000000" + "".join(stb.suffixes)))


@pytest.mark.skipif(not shutil.which("dpkg-query"), reason="release wheels are made on Debian")
def test_a_release_wheel_from_the_sdist_carries_its_libraries_and_their_licences(tmp_path):
    call(sys.executable, "-m", "build", "--outdir", "plain", ROOT, cwd=tmp_path)
    [plain] = tmp_path.glob("plain/*-cp311-abi3-*.whl")
    tops = {name.split("/")[0].split(".")[-1] for name in zipfile.ZipFile(plain).namelist()}
    assert tops == {"fewest", "data", "dist-info"}
    call(*REPAIR, plain, "wheelhouse", cwd=tmp_path)
    [release] = tmp_path.glob("wheelhouse/*manylinux*.whl")
    programs = install(release, tmp_path)
    loaded = call(programs / "python", "-c", WRITE_PNG, cwd=tmp_path)
    for name in ("png16", "tiff", "jpeg", "stb", "yaml", "jansson", "utf8proc"):
        assert f"/fewest.libs/lib{name}-" in loaded
    assert "libjbig" not in loaded
    assert "PNG" not in call(programs / "fewest", "--version", cwd=tmp_path)
    assert call(programs / "fewest", "distance", "a.png", "--from", "0,0", cwd=tmp_path) == "0\n"
    check_tiff_codecs(programs, tmp_path)
    check_that_faults_are_refused(release, tmp_path)

    # auditwheel alone bundles the libjbig that the system's libtiff asks for.
    naive = ["auditwheel", "repair", "--zip-compression-level=0", "--wheel-dir=naive", plain]
    call(sys.executable, "-m", *naive, cwd=tmp_path)
    [with_gpl] = tmp_path.glob("naive/*.whl")
    assert "is under the GPL" in call(*REPAIR, with_gpl, "refused", cwd=tmp_path, check=False)
    assert not (tmp_path / "refused").exists()
