"""Records what the build promises, in a new folder named for its version.

At a release, add a line to cases.txt for each new kind of answer, run `./dev test-more`, and then

    build/venv/bin/python tests/release/record.py

The folders of earlier releases are never rewritten, and the tests go on checking every one.
"""

import sys
from pathlib import Path


def record(version, surfaces, home):
    from surfaces import snapshot

    folder = home / version
    if folder.exists():
        sys.exit(f"{version} is recorded already; a new release needs a new FW_VERSION")
    current = {name: surface.read() for name, surface in surfaces.items()}
    broken = [
        f"{release.name}: {line}"
        for release in snapshot.releases(home)
        for name in snapshot.names(release)
        for line in surfaces[name].broken(snapshot.load(release, name), current[name])
    ]
    if broken:
        sys.exit("\n".join(["nothing is recorded, since earlier promises are broken:", *broken]))
    folder.mkdir()
    for name, surface in current.items():
        (folder / f"{name}.txt").write_text(snapshot.to_text(surface))


def main():
    home = Path(__file__).resolve().parent
    sys.path.append(str(home.parent / "support"))
    from command import BUILD, run
    from surfaces import SURFACES

    sys.path.insert(0, str(BUILD / "python"))
    record(run("--version").stdout.split()[1], SURFACES, home)


if __name__ == "__main__":
    main()
