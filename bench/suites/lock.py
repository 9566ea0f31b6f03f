"""The lock against plain searches in C; bench/programs/lock.c has them."""

from collections.abc import Iterable

from bench.harness import duration, figure, program, ratio, table


def rows(
    work: str, times: dict[str, float], targets: tuple[int, int | None]
) -> Iterable[list[str]]:
    for name, method in (("auto", "default"), ("bitsets", "`two-sided` (bitsets only)")):
        peers = zip((times["plain"], times["two_sided"]), targets, strict=True)
        ratios = [f"{duration(peer)}: {ratio(peer / times[name], aim)}" for peer, aim in peers]
        yield [work, method, duration(times[name]), *ratios]


def run() -> None:
    small = program("lock", 4, 500, 2000, "random")
    large = program("lock", 8, 30_000_000, 1, "far")
    table(
        "Locks",
        ["work", "method", "fewest", "plain array search", "plain two-sided search"],
        [
            *rows("4 wheels, 500 dead, random target", small, (15, 3)),
            *rows("8 wheels, 30% dead, 55555555", large, (15, None)),
        ],
    )
    print(
        f"\nOn the 8 wheels, bitsets take {figure(large['bytes'] / 1e8)} bytes a state (target 1)."
        f" `--count` takes {duration(large['count'])},"
        f" {figure(large['count'] / large['auto'])} times the query without it."
    )
