"""What holds for every view: links, the keyboard, a phone's width, and a free main thread."""

import random
import re

import pytest
from playground import SITE, packed

PHONE = {"viewport": {"width": 320, "height": 640}, "has_touch": True, "is_mobile": True}


def examples():
    page = (SITE / "index.html").read_text()
    return [link.replace("&amp;", "&") for link in re.findall(r'href="(#[^"]+)"', page)]


def sight(site):
    """All that a view shows: its text, its fields and its pictures."""
    return (
        site.settle()
        .page.locator("section:visible")
        .evaluate(
            """section => [
            section.innerText,
            ...[...section.querySelectorAll("input:not([name=tool]), textarea, select")]
                .filter(field => field.checkVisibility())
                .map(field => [field.value, field.checked]),
            ...[...section.querySelectorAll("canvas")].map(canvas => canvas.toDataURL()),
        ]"""
        )
    )


def change_lock(site):
    site.open("lock").page.fill("#lock-target", "0303")
    site.settle().page.locator("#lock-moves input").fill("2")
    site.page.locator("#lock-layers input").fill("3")


def change_ladder(site):
    site.open("ladder").choose_file("#ladder-file", "é & #1.txt", "words\nhot\ndöt\ndog\n".encode())
    for field, text in [("from", "hit"), ("to", "döt"), ("avoid", "dog"), ("header", "1")]:
        site.page.fill(f"#ladder-{field}", text)
    site.page.check("#ladder-resize")


def change_game(site):
    site.open("ladder", mode="play").page.select_option("#game-level", "7-9")
    site.page.click("#game-hint")


def change_distance(site):
    site.open("distance", scene="maze").page.get_by_text("Chessboard", exact=True).click()
    site.click("#distance-board", 37, 61, 17, 31)
    site.page.mouse.move(0, 0)
    site.settle().page.locator("#distance-reach input").fill("20")


@pytest.mark.parametrize("change", [change_lock, change_ladder, change_game, change_distance])
def test_the_address_reproduces_what_is_shown(site, new_site, change):
    change(site)
    link = site.link()
    site.page.wait_for_url(lambda url: url.endswith(link))
    assert site.problem() == ""
    assert sight(new_site().follow(link)) == sight(site)


def test_tabs_keep_their_state_and_the_button_copies_the_link(new_site):
    site = new_site(permissions=["clipboard-read", "clipboard-write"])
    change_lock(site)
    before = sight(site)
    for name in ["Distance", "Lock"]:
        site.page.get_by_role("link", name=name, exact=True).click()
        site.page.wait_for_selector(f"#{name.lower()}-view")
    assert sight(site) == before
    site.page.fill("#lock-target", "33")  # too short for the dead codes
    site.settle().page.click("#distance-tab")
    site.page.go_back()
    site.page.reload()
    assert "has length 4" in site.problem()
    site.page.click("#copy-link")
    site.page.wait_for_selector("#copy-link:text('Copied')")
    assert site.page.evaluate("navigator.clipboard.readText()") == site.address + site.link()


def test_every_example_works_and_fits_a_phone(new_site):
    site = new_site(**PHONE)
    assert len(examples()) > 10
    for link in [*examples(), "#ladder?mode=play", "#lock?target=123456", "#ladder?to=" + "w" * 99]:
        assert site.follow(link).problem() == "", link
        assert site.page.evaluate("document.documentElement.scrollWidth") <= 320, link


def test_a_finger_paints(new_site):
    site = new_site(**PHONE).open("distance", scene="numbers")
    before = site.link()
    site.page.tap("#distance-board")
    assert site.link() != before


@pytest.mark.parametrize("link", ["#lock", "#ladder", "#ladder?mode=play", "#distance"])
def test_tab_reaches_every_control_and_each_has_a_name(site, link):
    site.follow(link).page.evaluate(
        """() => {
            const fields = "button, select, textarea, input:not([type=radio]), :checked";
            const controls = `a, [tabindex="0"], :is(${fields}):enabled`;
            const isShown = (control) => control.checkVisibility() && !control.matches("option");
            window.missed = new Set([...document.querySelectorAll(controls)].filter(isShown));
            addEventListener("focusin", (event) => missed.delete(event.target));
        }"""
    )
    assert site.page.evaluate("missed.size") > 10
    unnamed = "c => !(c.ariaLabel || c.labels?.length || c.textContent.trim())"
    assert site.page.evaluate(f"[...missed].filter({unnamed}).map(c => c.outerHTML)") == []
    site.tab_to("footer p:last-child a:last-child")
    assert site.page.evaluate("[...missed].map(control => control.outerHTML)") == []


def test_the_library_runs_only_in_workers(site):
    site.page.add_init_script("delete window.WebAssembly")
    for view in ["lock", "ladder", "distance"]:
        assert site.open(view).problem() == ""
        assert re.search(r"\d", site.text(f"#{view}-answer"))
    assert len(site.page.workers) == 3


def test_the_word_list_comes_with_its_notice(site):
    notice = site.open("ladder").page.get_attribute("#ladder-notice a", "href")
    assert "Permission to use, copy" in (SITE / notice).read_text()


def test_a_damaged_link_names_its_fault(site):
    cells = packed([0] + [1] * 5)
    for query, cause in [
        ({"cells": cells[:-3], "rows": 2, "columns": 3}, "cut short"),
        ({"cells": "?", "rows": 2, "columns": 3}, "cut short"),
        ({"cells": packed(bytes(10**7)), "rows": 2, "columns": 3}, "damaged"),
        ({"cells": cells, "rows": 2, "columns": 4}, "2 rows and 4 columns"),
        ({"cells": packed([11]), "rows": 1, "columns": 1}, "do not make a ground"),
        ({"cells": cells, "rows": 2, "columns": 3, "walker": 6}, "“walker”"),
        ({"cells": cells, "rows": 321, "columns": 3}, "from 0 to 320"),
        ({"metric": "crow"}, "unknown metric, “crow”"),
        ({"scene": "constructor"}, "unknown scene"),
        ({"scene": "x" * 10**6}, "too long"),
    ]:
        assert cause in site.open("distance", **query).problem()


def test_fuzzed_links_give_an_answer_or_a_message_of_ours(site):
    chance = random.Random(17)
    words, cells = packed(b"hot\ndot\ndog\n"), packed([0, 1, 5, 10])
    seeds = [
        "#lock?target=0202&dead=0201,0101&move=2&layer=3",
        f"#ladder?from=hit&to=dog&avoid=lot&resize=1&list=a&header=0&column=1&words={words}",
        f"#ladder?mode=play&from=hot&to=dog&word=dot&hint=2&hints=3&list=a&words={words}",
        f"#distance?metric=taxicab&spread=1&rows=2&columns=2&walker=3&cells={cells}",
    ]
    pieces = ["", "", "&", "=", "%", "%00", "%FF", "-", "9" * 20, "0", "1", "é", "%20", ",", "<"]
    scripts_own = re.compile(
        r"undefined|null|NaN|Cannot|Invalid|Failed|not a function|out of bounds"
    )
    refused = 0
    for _ in range(120):
        link = chance.choice(seeds)
        at = chance.randrange(link.index("?") + 1, len(link))
        link = link[:at] + chance.choice(pieces) + link[at + chance.choice([0, 1, 1, 6]) :]
        shown = site.follow(link).page.locator("section:visible").inner_text()
        assert not scripts_own.search(shown), link
        refused += site.problem() != ""
    assert 10 < refused < 110
