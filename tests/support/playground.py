"""Driving the playground in a browser, as a user would."""

import base64
import zlib
from urllib.parse import urlencode

from command import ROOT

SITE = ROOT / "build" / "web"


def packed(data):
    """Bytes as a link holds them."""
    return base64.urlsafe_b64encode(zlib.compress(bytes(data))).decode().rstrip("=")


def unpacked(text):
    return zlib.decompress(base64.urlsafe_b64decode(text + "=" * (-len(text) % 4)))


class Playground:
    def __init__(self, page, address):
        self.page = page
        self.address = address

    def open(self, view, **query):
        return self.follow(f"#{view}?{urlencode(query, doseq=True)}")

    def follow(self, link):
        """Opens the part of an address from its #. After the first, the page is not reloaded."""
        if self.page.url == "about:blank":
            self.page.goto(self.address + link)
        else:
            self.page.evaluate(
                """link => new Promise(done => {
                    history.replaceState(null, "", "#");
                    addEventListener("hashchange", done, { once: true });
                    location.hash = link;
                })""",
                link,
            )
        return self.settle()

    def settle(self):
        """Waits until the view has done all its work."""
        self.page.wait_for_selector("section:not([hidden])[aria-busy=false]")
        return self

    def text(self, selector):
        return " ".join(self.settle().page.locator(selector).text_content().split())

    def texts(self, selector):
        return self.settle().page.locator(selector).all_text_contents()

    def problem(self):
        return self.text("section:not([hidden]) .problem")

    def link(self):
        """What "Copy link" would copy, from its #."""
        return self.settle().page.locator("nav [aria-current]").evaluate("tab => tab.hash")

    def choose_file(self, selector, name, content):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        self.page.set_input_files(selector, file)
        self.settle()

    def pixels(self, selector, rows, columns):
        """The colour of each cell of a canvas, taken near the cell's corner, row by row."""
        return (
            self.settle()
            .page.locator(selector)
            .evaluate(
                """(canvas, [rows, columns]) => {
                const { width, height } = canvas;
                const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
                return Array.from({ length: rows * columns }, (_, cell) => {
                    const y = Math.floor((Math.floor(cell / columns) + 0.9) * height / rows);
                    const x = Math.floor((cell % columns + 0.9) * width / columns);
                    return data.slice(4 * (y * width + x), 4 * (y * width + x) + 3).join();
                });
            }""",
                [rows, columns],
            )
        )

    def point(self, selector, rows, columns, row, column):
        """Moves the mouse to the centre of a cell of a canvas."""
        canvas = self.page.locator(selector)
        canvas.scroll_into_view_if_needed()
        box = canvas.bounding_box()
        self.page.mouse.move(
            box["x"] + (column + 0.5) * box["width"] / columns,
            box["y"] + (row + 0.5) * box["height"] / rows,
        )

    def click(self, *cell):
        self.point(*cell)
        self.page.mouse.down()
        self.page.mouse.up()

    def tab_to(self, selector):
        """Presses Tab until the element has the focus."""
        for _ in range(100):
            self.page.keyboard.press("Tab")
            if self.page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return
        raise AssertionError(f"Tab does not reach {selector}")
