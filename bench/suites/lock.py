"""The lock against plain searches in C; bench/programs/lock.c has them."""

from collections.abc import Iterable

from bench.harness import duration, figure, program, table, versus

METHODS = {"auto": "default", "bitsets": "`two-sided`"}
PEERS = {"plain": "plain search", "two_sided": "plain two-sided search"}


def rows(work: str, times: dict[str, float]) -> Iterable[list[str]]:
    for method, method_name in METHODS.items():
        for peer, peer_name in PEERS.items():
            yield [work, method_name, peer_name, *versus(times[method], times[peer])]


def run() -> None:
    small = program("lock", 4, 500, 2000, "random")
    large = program("lock", 8, 30_000_000, 1, "far")
    table(
        "Locks",
        ["work", "method", "peer", "fewest", "the peer", "faster by"],
        [
            *rows("4 wheels, 500 dead, to a random code", small),
            *rows("8 wheels, 30% dead, to 55555555", large),
        ],
    )
    print(
        f"\nOn the 8 wheels, bitsets take {figure(large['bytes'] / 1e8)} bytes a state."
        f" `--count` takes {duration(large['count'])},"
        f" {figure(large['count'] / large['auto'])} times the query without it."
    )
