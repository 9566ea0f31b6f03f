"""KPuzzle JSON definitions, against a plain model of the format."""

import json
import random

import pytest
from command import outside

from fewest import Puzzle

TURN = {"A": {"permutation": [1, 2, 0], "orientationDelta": [1, 0, 2]}}
SMALL = {
    "orbits": [{"orbitName": "A", "numPieces": 3, "numOrientations": 4}],
    "defaultPattern": {"A": {"pieces": [0, 1, 2], "orientation": [0, 0, 0]}},
    "moves": {"T": TURN},
}


@pytest.fixture
def load(tmp_path):
    def load(definition, encoding="utf-8"):
        text = definition if isinstance(definition, str) else json.dumps(definition, indent=1)
        (tmp_path / "a.json").write_text(text, encoding)
        return Puzzle(tmp_path / "a.json")

    return load


def moved(pattern, move):
    """A pattern is a piece, an orientation and a modulus for each slot."""
    taken = (pattern[source] for source in move["permutation"])
    return tuple(
        (piece, (twist + delta) % mod, mod)
        for (piece, twist, mod), delta in zip(taken, move["orientationDelta"], strict=True)
    )


def layer_sizes(start, moves):
    seen, layer, sizes = {start}, {start}, []
    while layer:
        sizes.append(len(layer))
        reached = set()
        for first in layer:
            for move in moves:
                pattern = first
                while (pattern := moved(pattern, move)) != first:
                    reached.add(pattern)
        layer = reached - seen
        seen |= layer
    return sizes


@pytest.mark.parametrize("seed", range(20))
def test_random_definitions_have_the_models_positions(load, seed):
    rng = random.Random(seed)
    pieces = rng.choices(range(5), k=3)
    choices = [1, *2 * [rng.choice([0, 2, 4])]]
    mods = list(map({piece: rng.choice(choices) for piece in pieces}.get, pieces))
    twists = [rng.randrange(mod or 4) for mod in mods]
    moves = {
        name: {
            "permutation": rng.sample(range(3), 3),
            "orientationDelta": rng.choices(range(4), k=3),
        }
        for name in "ST"
    }
    pattern = {"pieces": pieces, "orientation": twists, "orientationMod": mods}
    given = {name: {"A": move} for name, move in moves.items()}
    puzzle = load(SMALL | {"defaultPattern": {"A": pattern}, "moves": given})
    start = tuple(zip(pieces, twists, [mod or 4 for mod in mods], strict=True))
    assert puzzle.explore(threads=1).counts == layer_sizes(start, moves.values())
    end = moved(moved(start, moves["S"]), moves["T"])
    spelt = [piece + 1 for piece, _, _ in end], [t if mod > 1 else "?" for _, t, mod in end]
    assert puzzle.apply("S T") == " / ".join(" ".join(map(str, row)) for row in spelt)


def test_derived_moves_are_searched_but_rotations_are_not(load):
    moves = {"x": {"A": {"permutation": [1, 2, 0]}}, "S": {"A": {"permutation": [1, 0, 2]}}}
    derived = {"V": "[x: W]", "W": "[x4: S3']", "Uv": "x'", "S": "not used"}
    puzzle = load(SMALL | {"moves": moves, "derivedMoves": derived}, "utf-16")
    assert puzzle.moves == ["S", "V", "W"]
    assert puzzle.apply("V") == puzzle.apply("Uv S x") != puzzle.apply("W")


def test_what_cubing_js_ignores_gets_a_note(load):
    with pytest.warns(UserWarning, match="T2 means a power of another move"):
        puzzle = load(SMALL | {"derivedMoves": {"T2": "T"}})
    assert puzzle.apply("T2") == puzzle.apply("T T")
    with pytest.warns(UserWarning, match="has no B, so that is ignored"):
        assert load(SMALL | {"moves": {"T": TURN | {"B": {}}}}).moves == puzzle.moves


def test_an_orbit_that_is_left_out_stays_in_order(load):
    orbits = [{"orbitName": "B", "numPieces": 2, "numOrientations": 1}, *SMALL["orbits"]]
    assert load(SMALL | {"orbits": orbits}).apply("T") == "1 2 | 2 3 1 / 1 0 2"


def pattern(**rows):
    return {"defaultPattern": {"A": rows}}


def move(**rows):
    return {"moves": {"T": {"A": rows}}}


@pytest.mark.parametrize(
    ("change", "says"),
    [
        ({"orbits": {"A": {}}}, "old form"),
        ({"orbits": SMALL["orbits"] * 2}, 'orbit 2 needs an "orbitName" of its own'),
        ({"orbits": [{"orbitName": "A", "numPieces": 256}]}, 'A: "numPieces" takes .* 1 to 255'),
        ({"defaultPattern": None}, "defaultPattern: this must be an object"),
        ({"moves": {}}, "moves: this must be an object"),
        ({"moves": {"T": {"a": TURN["A"]}}}, 'moves: T: "orbits" has no a'),
        (pattern(pieces=[0, 1]), '"pieces" must be an array of 3 numbers'),
        (pattern(orientation=[0, 0.5, 0]), '"orientation" takes whole numbers from 0 to 3'),
        (pattern(orientationMod=[3, 3, 3]), "does not divide"),
        (pattern(orientationMod=[0, 2, 1]), "modulo both 4 and 2"),
        (pattern(pieces=[0, 0, 1], orientationMod=[0, 1, 1]), "numbered 0 need the same"),
        (move(permutation=[1, 2, 3]), "from 0 to 2"),
        (move(permutation=[1, 1, 0]), "a.json: moves: T: move T is no permutation of A"),
        (move(orientation=[1, 0, 0]), 'T: A: "orientation" is not a key here'),
        ({"derivedMoves": {"S": ["T"]}}, "S: this must be moves in quotes"),
        ({"derivedMoves": {"S": "[T: Q]"}}, "derivedMoves: S: unknown move 'Q'"),
        ({"derivedMoves": {"S": "[T: S]"}}, "a sequence that uses itself"),
    ],
)
def test_a_bad_definition_is_refused(load, change, says):
    with pytest.raises(ValueError, match=says):
        load(SMALL | change)


def test_bad_json_is_refused_with_its_line(load):
    with pytest.raises(ValueError, match=r"a\.json:2: this is not JSON"):
        load('{"orbits": [],\n"moves": }')
    with pytest.raises(ValueError, match=r"a\.json:1: KPuzzle JSON must have nothing before"):
        load("// a cube\n" + json.dumps(SMALL))


def test_the_sample_with_derived_moves_is_the_cube():
    cube = Puzzle(outside("puzzles/2x2x2.kpuzzle.json"), "U,R,F", memory=1 << 20)
    assert cube.explore(4).counts == [1, 9, 54, 321, 1847]
    assert cube.solve("R U F' R2 U").solution == ["U'", "R2", "F", "U'", "R'"]
