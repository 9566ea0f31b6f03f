"""The largest published tables: each is checked, on one thread and on two, once."""

from bench.exploring import explore, have_data, published
from bench.harness import duration, figure, ratio, table

# The arguments, the table, and whether the space is ranked.
CASES = [
    ("2x2x2.tws --quarter", "3x3x3-corners-qtm", True),
    ("tiles:3x4", "sliding-3x4", True),
    ("pancake:12", "pancake-12", True),
    ("3x3x3.tws --quarter --depth 7", "3x3x3-qtm-prefix", False),
    ("3x3x3.tws --depth 7", "3x3x3-htm-prefix", False),
]


def row(arguments: str, name: str, ranked: bool) -> list[str]:
    counts = published(name)
    one, two = (explore(arguments, threads, counts) for threads in (1, 2))
    bits = 8 * max(one.peak_bytes, two.peak_bytes) / sum(counts)
    return [
        f"`{arguments}`",
        f"{sum(counts):,}",
        "ranked" if ranked else "hashed",
        duration(one.seconds),
        duration(two.seconds),
        ratio(one.seconds / two.seconds),
        figure(bits),
    ]


def run() -> None:
    if have_data():
        times = ["one thread", "two threads", "speed-up"]
        columns = ["space", "states", "stored", *times, "bits a state, whole process"]
        table("The largest puzzle tables", columns, (row(*case) for case in CASES))
