"""The playground's lock gives the command's answers, and shows them."""

import json
import random
from collections import Counter

import pytest
from command import shell

PAPER, INK, MET = "243,240,232", "30,36,48", "150,70,200"


def command(target, dead, flags):
    given = f"--dead {','.join(dead)}" if dead else ""
    return json.loads(shell(f"fewest lock {target} {given} {flags} --json 2>&-", ".").stdout)


def layers_shown(site, side):
    rows = zip(site.texts(f"#{side}-layers th"), site.texts(f"#{side}-layers .size"), strict=True)
    return {name: int(size.replace(",", "")) for name, size in rows if size}


def test_random_locks_match_the_command(site):
    chance = random.Random(17)
    outcomes = Counter()
    for wheels in [1, 2, 2, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 6]:
        count = min(3000, int(10**wheels * chance.choice([0.05, 0.3, 0.55])))
        codes = chance.sample(range(1, 10**wheels), count + 1)
        target, *dead = (f"{code:0{wheels}}" for code in codes)
        site.open("lock", target=target, dead=",".join(dead))

        expected = command(target, dead, "--count")
        outcomes[expected["outcome"]] += 1
        assert site.texts("#lock-path li") == expected.get("path", []), target
        found = f"{expected['moves']} move", f" {int(expected['count']):,} shortest path"
        for part in found if "path" in expected else ["No path"]:
            assert part in site.text("#lock-answer")
        for side in ["one-sided", "two-sided"]:
            stats = command(target, dead, f"--stats --method {side}")["stats"]
            ends = {"forward": "start", "backward": "target"}
            assert layers_shown(site, side) == {
                f"{layer['depth']} from {ends[layer['side']]}": layer["size"]
                for layer in stats["layers"]
            }
            assert site.text(f"#{side}-count").startswith(f"{stats['visited']:,} visit")
    assert outcomes["found"] >= 5
    assert outcomes["none"] >= 1


def test_the_maps_colour_as_many_codes_as_the_layers_have(site):
    for layer in range(11):
        site.open("lock", target="33", dead="20,21,22,23,24,12,32,42,52", layer=layer)
        for side in ["one-sided", "two-sided"]:
            colours = Counter(site.pixels(f"#{side}-map", 10, 10))
            assert colours[INK] == 9
            visits = 91 - colours[PAPER] + colours[MET]
            assert visits == sum(layers_shown(site, side).values())
            assert (colours[MET] > 0) == (side == "two-sided" and layer == 10)
        assert len(layers_shown(site, "one-sided")) == layer + 1


def test_the_wheels_turn_along_the_path_and_the_layers_grow(new_site):
    site = new_site(reduced_motion="no-preference", viewport={"width": 1200, "height": 1400})
    site.page.clock.install(time=0)
    site.open("lock", target="09", move=0, layer=0).page.clock.pause_at(3600)
    site.page.fill("#lock-target", "19")
    for player in ["moves", "layers"]:
        site.page.wait_for_selector(f"#lock-{player} button:text('Pause')")
    for code, visits in [("00", "1 visit"), ("09", "5 visits"), ("19", "13 visits")]:
        assert site.page.get_attribute("#lock-wheels", "aria-label") == f"The wheels show {code}"
        assert site.text("#one-sided-count") == visits
        site.page.clock.run_for(650)
    assert site.texts("#lock-view .play") == ["Play", "Play"]
    # From 0 to 9 is one notch back, and not nine forward.
    angles = "drums => drums.map(drum => drum.style.getPropertyValue('--angle'))"
    assert site.page.locator(".drum").evaluate_all(angles) == ["36deg", "-36deg"]


def test_a_click_on_the_map_makes_a_code_dead_and_brings_it_back(site):
    site.open("lock", target="02")
    for dead, path in [("01", ["00", "10", "11", "12", "02"]), ("", ["00", "01", "02"])]:
        site.click("#two-sided-map", 10, 10, 4, 5)
        assert site.texts("#lock-path li") == path
        assert site.page.input_value("#lock-dead") == dead


def test_dead_codes_may_be_pasted_from_a_program(site):
    site.open("lock")
    for pasted in ['["0201","0101","0102"]', "['0201', '0101', '0102']", "0201;0101\n“0102”\n"]:
        site.page.fill("#lock-dead", pasted)
        assert site.link() == "#lock?target=0202&dead=0201,0101,0102"
        assert site.problem() == ""


@pytest.mark.parametrize("code", ["0000", "0202"])
def test_a_dead_end_has_no_path(site, code):
    assert site.open("lock", target="0202", dead=code).text("#lock-answer").startswith("No path")
    assert site.problem() == ""


def test_bad_codes_are_named(site):
    for query, cause in [
        ({"target": "12a"}, "1 to 6 digits"),
        ({"target": "1234567"}, "1 to 6 digits"),
        ({"target": ""}, "1 to 6 digits"),
        ({"target": "12", "dead": "123"}, "'123' has length 3, but the lock has 2 wheels"),
        ({"target": "12", "dead": "1x"}, "'1x'"),
        ({"target": "12", "dead": "11\0"}, "zero byte"),
        ({"target": "12", "layer": "-1"}, "“layer” must be a whole number"),
    ]:
        assert cause in site.open("lock", **query).problem()
    assert site.open("lock", target="12").problem() == ""
