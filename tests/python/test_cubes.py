"""The built-in cubes' notation and facelets, against a model of stickers in space."""

import functools
import json
import random

import pytest
from command import outside

from fewest import Puzzle

CUBES = {size: Puzzle(f"cube{size}", memory=1 << 20) for size in (2, 3)}
# Each face's outward direction, and those in which its rows and its columns count.
X, Y, Z = (1, 0, 0), (0, 1, 0), (0, 0, 1)
NX, NY, NZ = (-1, 0, 0), (0, -1, 0), (0, 0, -1)
FACES = {
    "U": (Y, Z, X),
    "R": (X, NY, NZ),
    "F": (Z, NY, X),
    "D": (NY, NZ, X),
    "L": (NX, NY, Z),
    "B": (NZ, NY, NX),
}
# A move's face, and the layers that it turns, counted from that face.
TURNS = {face: (face, (1,)) for face in FACES} | {f"{face}v": (face, (1, 2, 3)) for face in FACES}
TURNS |= {name: (face, (1, 2, 3)) for name, face in zip("xyz", "RUF", strict=True)}
CUBE2_TURNS = list(TURNS)
TURNS |= {name: (face, (2,)) for name, face in zip("MES", "LDF", strict=True)}
for face in FACES:
    TURNS |= dict.fromkeys([f"{face}w", face.lower(), f"2{face}w", f"1-2{face}w"], (face, (1, 2)))
    TURNS |= {f"2{face}": (face, (2,)), f"3{face}": (face, (3,)), f"3{face}w": (face, (1, 2, 3))}
    TURNS |= {f"2-3{face}w": (face, (2, 3)), f"2-3{face.lower()}": (face, (2, 3))}
AMOUNTS = {
    "": 1,
    "'": 3,
    "’": 3,
    "2": 2,
    "2'": 2,
    "2’": 2,
    "3": 3,
    "3'": 1,
    "'3": 1,
    "4": 0,
    "9": 1,
}


@functools.cache
def permutation(size, name):
    """For each facelet, the one whose sticker a quarter turn brings there."""
    steps = range(1 - size, size, 2)
    points = [
        tuple(size * o + row * d + column * r for o, d, r in zip(out, down, right, strict=True))
        for out, down, right in FACES.values()
        for row in steps
        for column in steps
    ]
    face, layers = TURNS[name]
    a, b, c = FACES[face][0]

    def source(x, y, z):
        height = a * x + b * y + c * z
        if (1 if height > 0 else 2 if height == 0 else 3) not in layers:
            return x, y, z
        return a * height + b * z - c * y, b * height + c * x - a * z, c * height + a * y - b * x

    return [points.index(source(*point)) for point in points]


def solved(size, colours="URFDLB"):
    return [colour for colour in colours for _ in range(size * size)]


def turned(stickers, size, turns):
    for name, times in turns:
        for _ in range(times % 4):
            stickers = [stickers[source] for source in permutation(size, name)]
    return stickers


def inverse(turns):
    return [(name, -times) for name, times in reversed(turns)]


def random_alg(rng, names, depth):
    """A text, and the turns that it stands for."""
    words, turns = [], []
    for _ in range(rng.randint(1, 3)):
        kind = rng.choice("mm(,:") if depth else "m"
        if kind == "m":
            name, amount = rng.choice(names), rng.choice(list(AMOUNTS))
            words.append(name + amount)
            turns.append((name, AMOUNTS[amount]))
            continue
        (a, first), (b, second) = (random_alg(rng, names, depth - 1) for _ in range(2))
        word, whole = {
            "(": (f"({a})", first),
            ":": (f"[{a}:{b}]", first + second + inverse(first)),
            ",": (f"[ {a}, {b} ]", first + second + inverse(first) + inverse(second)),
        }[kind]
        amount, times = rng.choice([("", 1), ("'", -1), ("2", 2), ("2'", -2), ("0", 0)])
        words.append(word + amount)
        turns += (whole if times > 0 else inverse(whole)) * abs(times)
    return rng.choice([" ", "\u00a0", " // R (it's\n", " . "]).join(words), turns


@pytest.mark.parametrize(("size", "names"), [(2, CUBE2_TURNS), (3, list(TURNS))])
def test_a_scramble_and_its_facelets_are_one_position(size, names):
    cube, seen = CUBES[size], set()
    for seed in range(150):
        text, turns = random_alg(random.Random(seed), names, 2)
        facelets = "".join(turned(solved(size, "wrgyob"), size, turns))
        seen.add(position := cube.apply(text))
        assert position == cube.apply("", facelets), (seed, text)
    assert len(seen) > 80


@pytest.mark.parametrize(("size", "names"), [(2, CUBE2_TURNS), (3, list(TURNS))])
def test_a_solution_solves_the_cube_as_it_is_held(size, names):
    for name in names:
        solution = CUBES[size].solve(f"R F {name} U", threads=1).solution
        turns = [("R", 1), ("F", 1), (name, 1), ("U", 1)]
        turns += [(move[0], AMOUNTS[move[1:]]) for move in solution]
        stickers = turned(solved(size), size, turns)
        assert stickers == solved(size, stickers[:: size * size]), name


def test_cube3_numbers_its_pieces_as_cubing_js_does():
    path = outside("puzzles/3x3x3-centerless.kpuzzle.json")
    from_file = Puzzle(path, memory=1 << 20)
    for face in json.loads(path.read_text())["moves"]:
        assert CUBES[3].apply(face) == from_file.apply(face)


def test_cube3_has_the_known_counts():
    assert CUBES[3].explore(3).counts == [1, 18, 243, 3240]


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("RUR'U’F2Rw2xM'", "R U R' U' F2 Rw2 x M'"),
        ("U2R", "U2 R"),
        ("R(U)[F,D]R`//L\r\nB", "R U F D F' D' R' B"),
        ("(R U)999999946", "R U"),  # its order is 105
        ("(" * 100 + "R" + ")999999999" * 100, "R"),
        ("(R U) x2", "R U x x"),
    ],
    ids=range(6),
)
def test_other_spellings(text, plain):
    assert CUBES[3].apply(text) == CUBES[3].apply(plain) != CUBES[3].solved


@pytest.mark.parametrize(
    ("size", "text", "says"),
    [
        (3, "R Ui", "unknown move 'Ui'"),
        (3, "4Rw", "unknown move '4Rw'"),
        (3, "3-2Rw", "unknown move"),
        (3, "2-3R", "unknown move"),
        (3, "R''", "unknown move"),
        (3, "(R U) 3", "unknown move '3'"),
        (3, "(R U)x3", "a repeat or a rotation"),
        (3, "(R U", r"'\(' is not closed"),
        (3, "[R, U)", r"'\)' closes no"),
        (3, "[r]", "need a ',' or a ':'"),
        (3, "R, U", "',' is out of place"),
        (3, "[F: R, U]", "',' is out of place"),
        (3, "(" * 101, "at most 100 deep"),
        (3, "(R)1234567890", "at most 9 digits"),
        (3, "".join(solved(3)), "facelets, not moves"),
        (2, "M", "unknown move 'M'"),
        (2, "Rw", "unknown move 'Rw'"),
        (2, "3R", "unknown move '3R'"),
    ],
)
def test_bad_notation_is_refused(size, text, says):
    with pytest.raises(ValueError, match=says):
        CUBES[size].apply(text)


@pytest.mark.parametrize("colours", ["BLDFRU", "012345", "白红绿黄橙蓝", ["⬜️", *"🟥🟩🟨🟧🟦"]])
@pytest.mark.parametrize("between", ["", " ", ", ", "\r\n", "\u00a0"])
def test_facelets_in_any_symbols(colours, between):
    stickers = turned(solved(3, colours), 3, [("R", 1), ("B", 1)])
    assert CUBES[3].apply("", between.join(stickers)) == CUBES[3].apply("R B")


def with_cycles(*cycles, size=3):
    """The solved cube, with each facelet's sticker in a cycle moved to the next, as in "U8 F2"."""
    stickers = solved(size)
    for cycle in cycles:
        places = ["URFDLB".index(name[0]) * size**2 + int(name[1]) - 1 for name in cycle.split()]
        colours = [stickers[place] for place in places]
        for place, colour in zip(places[1:] + places[:1], colours, strict=True):
            stickers[place] = colour
    return "".join(stickers)


@pytest.mark.parametrize(
    ("size", "facelets", "says"),
    [
        (3, with_cycles()[1:], "needs 54 facelets, one symbol each, but has 53"),
        (3, with_cycles() + "UU", "but has 56"),
        (3, "R" + with_cycles()[1:], "has 10 of 'R', 8 of 'U'"),
        (3, "u" + with_cycles()[1:], "has 1 of 'u', 8 of 'U'"),
        (3, with_cycles("U1 R5"), "the centres of U and R are both 'U'"),
        (3, with_cycles("F2 D2"), "the edge at UF shows 'UD', and no edge has"),
        (3, with_cycles("R1 F3"), "corner at UFR shows 'URF'.* two of its facelets are swapped"),
        (3, with_cycles("R2 F8"), "the edge 'UF' appears twice, at UF and at UR"),
        (2, with_cycles("R1 F2", size=2), "two of its facelets are swapped"),
        (2, with_cycles("U4 F3", "L1 D2", size=2), "shares a corner with every other colour"),
    ],
)
def test_a_mistyped_cube_is_refused(size, facelets, says):
    with pytest.raises(ValueError, match=says):
        CUBES[size].solve(state=facelets)


def test_a_cube_that_was_put_together_wrongly_has_no_solution():
    assert CUBES[3].solve(state=with_cycles("U8 F2")) is None
