"""A list of beacons (see fewest/tile.h) as it travels between tasks: in the narrowest types."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from fewest._arrays import Array

_BEACON = np.dtype([("line", np.uint32), ("gap", np.uint32), ("value", np.float64)])


def _narrowed(numbers: Array) -> Array:
    narrow = numbers.astype(np.min_scalar_type(int(min(numbers.max(initial=0), 2**53))))
    return narrow if numbers.dtype.kind != "f" or (narrow == numbers).all() else numbers.copy()


@dataclass
class Summary:
    """The beacons of a range of lines."""

    lines: range
    counts: Array  # for each line
    gaps: Array
    values: Array

    @classmethod
    def of(cls, beacons: bytes, lines: range) -> "Summary":
        items = np.frombuffer(beacons, _BEACON)
        counts = np.bincount(items["line"] - np.uint32(lines.start), minlength=len(lines))
        return cls(lines, *map(_narrowed, (counts, items["gap"], items["value"])))

    @classmethod
    def gathered(cls, parts: Sequence["Summary"], lines: range) -> "Summary":
        """Those of some lines, from parts that cover them in order."""
        columns = zip(*(part._cut(lines) for part in parts), strict=True)
        return cls(lines, *map(np.concatenate, columns))

    def _cut(self, lines: range) -> tuple[Array, Array, Array]:
        first, end = (max(line - self.lines.start, 0) for line in (lines.start, lines.stop))
        counts = self.counts[first:end]
        start = int(self.counts[:first].sum())
        own = slice(start, start + int(counts.sum()))
        return counts, self.gaps[own], self.values[own]

    def beacons(self) -> Array:
        items = np.empty(len(self.gaps), _BEACON)
        lines = np.arange(self.lines.start, self.lines.stop, dtype=np.uint32)
        items["line"] = np.repeat(lines, self.counts.astype(np.intp))
        items["gap"], items["value"] = self.gaps, self.values
        return items

    def __sizeof__(self) -> int:
        return self.counts.nbytes + self.gaps.nbytes + self.values.nbytes
