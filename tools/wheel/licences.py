"""The licences of what a release wheel carries: adds their texts to it, and checks the result."""

import hashlib
import re
import subprocess
from email.parser import HeaderParser
from pathlib import Path

# Every library that a wheel may carry, with the SPDX names of the licences that all apply to it.
# Debian's copyright files cannot decide this, for they cover whole source packages: those of xz and
# libpng name the GPL for scripts and examples, and that of zstd offers it as a second choice.
ALLOWED = {
    "libLerc": ["Apache-2.0"],
    "libdeflate": ["MIT"],
    "libexpat": ["MIT"],
    "libjansson": ["MIT"],
    "libjpeg": ["IJG", "BSD-3-Clause", "Zlib"],
    "liblzma": ["LicenseRef-Public-Domain"],
    "libnifti2": ["LicenseRef-Public-Domain"],
    "libpng16": ["libpng-2.0"],
    "libsharpyuv": ["BSD-3-Clause"],
    "libstb": ["MIT"],
    "libtiff": ["libtiff"],
    "libutf8proc": ["MIT", "Unicode-DFS-2015"],
    "libwebp": ["BSD-3-Clause"],
    "libyaml": ["MIT"],
    "libznz": ["LicenseRef-Public-Domain"],
    "libzstd": ["BSD-3-Clause", "MIT"],
}
# What fewest calls, beside zlib and expat, which every manylinux system has. If one is not among
# the wheel's shared libraries, a format is missing or the library is linked in without its notice.
REQUIRED = {"jansson", "jpeg", "nifti2", "png16", "stb", "tiff", "utf8proc", "yaml"}
OURS = re.compile(r"fewest/_core\..*so|fewest\.scripts/fewest|fewest\.libs/libmissing_codec-.*")

INTRODUCTION = """\
fewest is under the licence in LICENSE. It carries the libraries below, under the licences given.
Each has a folder here, with the notices of the distribution's package that it came from. Those
describe whole source packages, and so also name licences of files that are not in this wheel.

This software is based in part on the work of the Independent JPEG Group.

"""


class Refused(Exception):
    """The wheel must not be released."""


def carried(wheel: Path) -> dict[str, Path]:
    """The compiled files of an unpacked wheel that are not ours, by name: libpng16, for example."""
    libraries = {}
    for path in sorted(filter(Path.is_file, wheel.rglob("*"))):
        place = path.relative_to(wheel).as_posix()
        if path.read_bytes().startswith((b"\x7fELF", b"!<arch>")) and not OURS.fullmatch(place):
            name = re.split(r"[-.]", path.name)[0]
            if name == "libjbig":
                raise Refused(f"{place} is under the GPL")
            if name not in ALLOWED:
                raise Refused(f"{place} has an unknown licence: read it, then add it to ALLOWED")
            libraries[name] = path
    if missing := {f"lib{name}" for name in REQUIRED} - libraries.keys():
        raise Refused(f"it was not built with the shared {', '.join(sorted(missing))}")
    return libraries


def licences_of(library: Path) -> list[str]:
    if re.fullmatch(r"liblzma.*\.so\.5\.([6-9]|\d\d)\..*", library.name):
        return ["0BSD"]  # xz left the public domain with version 5.6
    return ALLOWED[re.split(r"[-.]", library.name)[0]]


def expression_for(libraries: dict[str, Path]) -> str:
    others = {name for library in libraries.values() for name in licences_of(library)} - {"MIT"}
    return " AND ".join(["MIT", *sorted(others)])


def package_of(library: Path) -> str:
    """The Debian package with the file that auditwheel copied, and named NAME-HASH.so.VERSION."""
    stem, _, ending = library.name.partition(".")
    name, _, digest = stem.rpartition("-")
    search = ["dpkg-query", "--search", f"*/{name}.{ending}"]
    for line in subprocess.run(search, stdout=subprocess.PIPE, text=True).stdout.splitlines():
        package, _, path = line.partition(": ")
        if hashlib.sha256(Path(path).read_bytes()).hexdigest().startswith(digest):
            return package.partition(":")[0]
    raise Refused(f"{library.name} is from no installed package, so its notice is unknown")


def notices_of(library: Path) -> list[Path]:
    folder = Path("/usr/share/doc", package_of(library))
    notices = [folder / "copyright", *folder.glob("NOTICE*")]
    if "Apache-2.0" in licences_of(library):  # Debian's notices only point to its text
        notices.append(Path("/usr/share/common-licenses/Apache-2.0"))
    return notices


def add_notices(wheel: Path) -> None:
    """Copies the system's notices into an unpacked wheel, and declares them in its metadata."""
    [info] = wheel.glob("*.dist-info")
    libraries = carried(wheel)
    texts = {"LIBRARIES": INTRODUCTION.encode()}
    for name, library in libraries.items():
        texts["LIBRARIES"] += f"{name}: {' AND '.join(licences_of(library))}\n".encode()
        texts |= {f"{name}/{path.name}": path.read_bytes() for path in notices_of(library)}
    fields = f"License-Expression: {expression_for(libraries)}\n"
    for name, text in texts.items():
        (info / "licenses" / name).parent.mkdir(exist_ok=True)
        (info / "licenses" / name).write_bytes(text)
        fields += f"License-File: {name}\n"
    metadata = (info / "METADATA").read_bytes()
    (info / "METADATA").write_bytes(
        metadata.replace(b"License-Expression: MIT\n", fields.encode(), 1)
    )


def check(wheel: Path) -> None:
    """Refuses an unpacked wheel with a library that is not allowed, or not properly declared."""
    [info] = wheel.glob("*.dist-info")
    libraries = carried(wheel)
    metadata = HeaderParser().parsestr((info / "METADATA").read_text("utf-8"))
    declared = metadata.get_all("License-File", [])
    for name in ["LICENSE", *(f"{library}/copyright" for library in libraries), *declared]:
        notice = info / "licenses" / name
        if not notice.is_file() or not notice.read_bytes().strip():
            raise Refused(f"the notice {name} is missing")
        if name not in declared:
            raise Refused(f"no License-File names the notice {name}")
    if metadata["License-Expression"] != expression_for(libraries):
        raise Refused(f"its License-Expression should be {expression_for(libraries)}")
