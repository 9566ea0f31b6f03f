"""The layering of docs/architecture.md, and what the library exports and calls."""

import re
import subprocess

import pytest
from command import BUILD, ROOT

RANKS = {"base": 0, "kernels": 1, "search": 2, "formats": 4, "cli": 5, "extension": 5, "mpi": 6}
DOMAIN_RANK = 3
PUBLIC_HOMES = {"base": "base", "search": "search", "fewest": "cli"}
FORBIDDEN_CALLS = re.compile(
    r"^_*(f?open(at)?(64)?|f?printf|vf?printf|f?puts|putchar|f?write|perror|exit|abort|assert_fail)"
    r"(_chk)?$"
)


def rank_of(folder):
    return RANKS.get(folder, DOMAIN_RANK)


def home_of(header):
    """The folder of src/ that a header belongs to: for a public NAME.h, the one with NAME.c."""
    folder, _, name = header.removesuffix(".h").partition("/")
    if folder != "fewest":
        return folder
    owners = (folder for folder, path in c_sources() if path.name == f"{name}.c")
    return PUBLIC_HOMES.get(name) or min(owners, key=rank_of)


def may_include(folder, header):
    home = home_of(header)
    return home == folder or rank_of(home) < rank_of(folder)


def c_sources():
    """Each file with its layer's folder."""
    for top in (ROOT / "src", ROOT / "python"):
        yield from ((path.relative_to(top).parts[0], path) for path in top.rglob("*.[ch]"))
    yield from (("mpi", path) for path in (ROOT / "mpi").glob("*.[ch]"))


def symbols(*flags):
    listing = subprocess.check_output(["nm", *flags], text=True)
    return [line.split()[-2:] for line in listing.splitlines() if len(line.split()) >= 2]


@pytest.mark.parametrize(
    ("folder", "header", "allowed"),
    [
        ("search", "base/pool.h", True),
        ("base", "search/layers.h", False),
        ("lock", "ladder/index.h", False),
        ("lock", "fewest/array.h", False),
        ("grid", "fewest/array.h", True),
        ("formats", "cli/cli.h", False),
        ("extension", "formats/file.h", True),
        ("extension", "cli/cli.h", False),
        ("cli", "extension/call.h", False),
    ],
)
def test_the_layering_rule(folder, header, allowed):
    assert may_include(folder, header) == allowed


def test_includes_point_one_way():
    wrong = [
        f"{path.relative_to(ROOT)} includes {header}"
        for folder, path in c_sources()
        for header in re.findall(r'#include "(\w+/[\w/.]+)"', path.read_text())
        if not may_include(folder, header)
    ]
    assert wrong == []


def test_only_kernels_use_intrinsics():
    users = {
        folder
        for folder, path in c_sources()
        if re.search(r"intrin\.h|arm_neon\.h", path.read_text())
    }
    assert users <= {"kernels"}


@pytest.mark.parametrize("formats", [False, True])
def test_each_library_exports_its_headers_and_no_more(formats):
    paths = [
        path for path in (ROOT / "include").rglob("*.h") if (path.stem == "formats") == formats
    ]
    headers = "".join(path.read_text() for path in paths)
    declared = set(re.findall(r"^FW_API[^(]*?(\w+)\(", headers, re.MULTILINE))
    library = BUILD / ("libfewest-formats.so" if formats else "libfewest.so")
    assert {name for _, name in symbols("-D", "--defined-only", library)} == declared


def test_the_extension_exports_only_its_entry():
    extension = BUILD / "python" / "fewest" / "_core.abi3.so"
    assert [name for _, name in symbols("-D", "--defined-only", extension)] == ["PyInit__core"]


def test_the_library_opens_no_file_prints_nothing_and_never_exits():
    called = [name.split("@")[0] for _, name in symbols("-Du", BUILD / "libfewest.so")]
    assert "malloc" in called
    assert [name for name in called if FORBIDDEN_CALLS.match(name)] == []


def test_the_library_links_only_the_c_library():
    listing = subprocess.check_output(["objdump", "-p", BUILD / "libfewest.so"], text=True)
    needed = set(re.findall(r"NEEDED\s+(lib\w+)", listing))
    assert "libc" in needed
    assert needed <= {"libc", "libm", "libpthread"}


def test_the_library_has_no_mutable_global_state():
    table = subprocess.check_output(["objdump", "-t", BUILD / "libfewest.a"], text=True)
    objects = re.findall(r" O (\S+)\s+\w+\s+(.*)", table)
    assert objects
    writable = re.compile(r"\.t?(data|bss)(?!\.rel\.ro)|\*COM\*")
    assert [name for section, name in objects if writable.match(section)] == []


def test_only_one_module_of_the_library_knows_the_system():
    standard = r"float|inttypes|limits|math|std\w+|string|\w*intrin|arm_neon|sanitizer/\w+"
    users = {
        str(path.relative_to(ROOT))
        for folder, path in c_sources()
        for header in re.findall(r"#include <(.*)\.h>", path.read_text())
        if rank_of(folder) <= DOMAIN_RANK and not re.fullmatch(standard, header)
    }
    ports = ["posix", "wasi", "windows"]
    assert users == {"src/base/system.h", *(f"src/base/system/{port}.c" for port in ports)}
