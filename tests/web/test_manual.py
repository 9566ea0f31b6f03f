"""The built manual: its references are complete, its links resolve, and it stays on its host."""

import ast
import re
from functools import cache
from urllib.parse import unquote, urlsplit

import pytest
from command import ROOT
from playground import SITE

MANUAL = SITE / "manual"
HEADERS = sorted((ROOT / "include" / "fewest").glob("*.h"))
PACKAGE = ROOT / "python" / "fewest"

pytestmark = pytest.mark.skipif(not MANUAL.exists(), reason="no site is built; run ./dev web")
each_header = pytest.mark.parametrize("header", HEADERS, ids=lambda header: header.name)


@cache
def page(path):
    from bs4 import BeautifulSoup  # installed with the manual's tools

    return BeautifulSoup((MANUAL / path).read_text("utf-8"), "html.parser")


def all_pages():
    paths = sorted(MANUAL.rglob("*.html"))
    assert len(paths) > len(HEADERS)
    return paths


@cache
def anchors(path):
    return {tag["id"] for tag in page(path).find_all(id=True)}


def letters(text):
    """What is left of a text whatever its markup and line breaks."""
    return re.sub(r"[\W_]", "", text)


def c_entries(header):
    """Each declaration on a header's page, in order: its name, its text and any text above it."""
    entries = []
    for term in page(f"reference/c/{header}.html").select("dl.c > dt"):
        entry = term.parent
        body = term.find_next_sibling("dd")
        own = [tag.text for tag in body.find_all(recursive=False) if not tag.select("dt")]
        before = entry.find_previous_sibling()
        above = before.text if before and "lead-in" in before.get("class", []) else ""
        entries.append((term.select_one(".sig-name").text, "".join(own), above))
    return entries


def declared_name(line):
    """The name that a line of a header starts to declare."""
    patterns = [
        r"#define (\w+)",
        r"^ *(FW_\w+) =",
        r"(\w+) \{",
        r"^[^(]*\(\*(\w+)\)",
        r"(\w+)[(\[;]",
    ]
    return next((found[1] for pattern in patterns if (found := re.search(pattern, line))), None)


def comments_of(header):
    """Each comment but the first: its text, whether it trails, and the name that it is next to."""
    text = header.read_text("utf-8")
    for comment in list(re.finditer(r"(?s)/\*(?! NOLINT)(.*?)\*/", text))[1:]:
        before = text[: comment.start()].rpartition("\n")[2].strip()
        after = re.sub(r"(?s)/\*.*?\*/|\benum \{|#if[^\n]*", "", text[comment.end() :]).strip()
        yield comment[1], bool(before), declared_name(before or after.partition("\n")[0])


@each_header
def test_every_declaration_is_shown_in_the_order_of_its_header(header):
    code = re.sub(r"(?s)/\*.*?\*/|#el(if|se).*?#endif", "", header.read_text("utf-8"))
    starts = r"(?m)^(?:FW_API|typedef|#define FW_|    \w).*"
    names = [declared_name(line) for line in re.findall(starts, code)]
    assert [name for name, _, _ in c_entries(header.stem)] == names
    assert names or header.name == "fewest.h"


@each_header
def test_every_comment_is_shown_with_its_declaration(header):
    opening = header.read_text("utf-8").partition("*/")[0]
    assert letters(opening) in letters(page(f"reference/c/{header.stem}.html").article.text)
    entries = c_entries(header.stem)
    for text, trails, name in comments_of(header):
        shown = [own if trails else above + own for named, own, above in entries if named == name]
        assert any(letters(text) in letters(each) for each in shown), (name, text)


@each_header
def test_every_function_has_its_own_text(header):
    functions = re.findall(r"(?m)^FW_API[^(]*?(\w+)\(", header.read_text("utf-8"))
    texts = {name: own for name, own, _ in c_entries(header.stem)}
    assert [name for name in functions if not texts[name].strip()] == []


@pytest.mark.parametrize(
    ("header", "name", "covers_several"),
    [
        ("array", "FW_PICK_BELOW", True),
        ("base", "FW_ERROR_LIMIT", True),
        ("base", "threads", True),
        ("base", "progress", True),
        ("base", "fw_allocator", False),
        ("distance", "max_distance", False),
        ("distance", "axes", False),
        ("formats", "separator", True),
        ("puzzle", "fw_puzzle_spell", True),
        ("solver", "load", False),
        ("space", "rank_count", True),
        ("space", "fw_take_states", True),
    ],
)
def test_only_a_comment_on_several_declarations_stands_above_them(header, name, covers_several):
    [(own, above)] = [texts for named, *texts in c_entries(header) if named == name]
    assert bool(above) == covers_several
    assert above or own


def docstrings(node, name):
    """The docstring of a function or a class, and those of its public methods and attributes."""
    yield name, ast.get_docstring(node)
    if isinstance(node, ast.ClassDef):
        for item, after in zip(node.body, [*node.body[1:], None], strict=True):
            if isinstance(item, ast.FunctionDef) and not item.name.startswith("_"):
                yield from docstrings(item, f"{name}.{item.name}")
            elif isinstance(item, ast.AnnAssign) and isinstance(after, ast.Expr):
                yield f"{name}.{item.target.id}", after.value.value


def definitions(module):
    """The nodes of the names in a module's __all__; None for any but a function or a class."""
    body = ast.parse((PACKAGE / f"{module}.py").read_text("utf-8")).body
    [public] = [ast.literal_eval(n.value) for n in body if ast.unparse(n).startswith("__all__ =")]
    for line in list(body):
        if isinstance(line, ast.ImportFrom) and module == "__init__":
            for file in PACKAGE.glob(f"{line.module.removeprefix('fewest.')}.py"):
                body += ast.parse(file.read_text("utf-8")).body
    nodes = {node.name: node for node in body if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    return {name: nodes.get(name) for name in public}


@pytest.mark.parametrize("module", ["__init__", "dask", "ndimage", "xarray"])
def test_every_public_python_name_is_shown_with_its_docstring(module):
    prefix, file = ("fewest", "index") if module == "__init__" else (f"fewest.{module}", module)
    shown = page(f"reference/python/{file}.html")
    names = definitions(module)
    assert any(names.values())
    for name, node in names.items():
        if node is None:
            assert shown.find(id=f"{prefix}.{name}") or shown.article.select(f"[href^={name}]")
            continue
        for full_name, docstring in docstrings(node, f"{prefix}.{name}"):
            term = shown.find(id=full_name)
            assert term, f"{full_name} is missing; see _TOPICS in tools/manual/python_reference.py"
            text = letters(term.find_next_sibling("dd").text)
            parts = re.split(r"[:,] |\n", re.sub(r"(?m)^\w+:$", "", docstring))  # less "Args:"
            assert [part for part in parts if letters(part) not in text] == [], full_name


def test_a_python_entry_starts_with_one_signature_and_then_what_it_does():
    entry = page("reference/python/index.html").find(id="fewest.distance").parent
    [signature] = entry.find_all("dt", recursive=False)
    assert len(signature.text) < 250
    summary = ast.get_docstring(definitions("__init__")["distance"]).partition("\n\n")[0]
    assert letters(entry.dd.p.text) == letters(summary)


def test_every_subcommand_has_its_help():
    text = page("reference/command.html").article.text
    names = [file.stem for file in (ROOT / "src" / "cli" / "commands").glob("*.c")]
    assert "lock" in names
    assert [name for name in names if f"Usage: fewest {name} " not in text] == []


def test_the_sidebar_has_every_page_with_tutorials_first():
    sidebar = page("index.html").select_one(".sidebar-tree")
    listed = {link["href"] for link in sidebar.select("a")}
    docs = ROOT / "docs"
    pages = {str(path.relative_to(docs).with_suffix(".html")) for path in docs.rglob("*.md")}
    assert pages - listed == {"index.html"}
    parts = [caption.text for caption in sidebar.select(".caption")]
    assert [parts[0], *parts[-2:]] == ["Tutorials", "Reference", "The project"]


def test_a_linked_example_can_be_read():
    shown = page("source/examples/lock.c.html").article.select("pre")
    files = [ROOT / "examples" / name for name in ("lock.c", "lock.out")]
    assert [block.text for block in shown] == [file.read_text("utf-8") for file in files]


def test_every_page_has_a_search_box_and_leads_back_to_the_playground():
    for path in all_pages():
        assert page(path).select("form[role=search] input[name=q]"), path
        link = page(path).select_one("a.playground-link")["href"]
        assert (path.parent / link).resolve() == SITE / "index.html", path


def addresses(path):
    """Each address on a page, and whether the browser fetches it unasked."""
    for tag in page(path).find_all():
        for key in tag.attrs.keys() & {"href", "src", "srcset", "action", "data", "poster"}:
            yield urlsplit(tag[key]), tag.name != "a"


def test_every_link_and_anchor_resolves_under_any_prefix():
    broken = []
    for path in all_pages():
        for address in {address for address, _ in addresses(path) if not address.scheme}:
            target = (path.parent / unquote(address.path or path.name)).resolve()
            if target == SITE / "index.html":
                continue  # the playground, which its own tests load
            found = target.is_relative_to(MANUAL) and target.is_file()
            if not found or (address.fragment and unquote(address.fragment) not in anchors(target)):
                broken.append(f"{path.relative_to(MANUAL)}: {address.geturl()}")
    assert broken == []


def test_nothing_is_fetched_from_another_host():
    fetched = [address for path in all_pages() for address, unasked in addresses(path) if unasked]
    assert fetched
    assert [address.geturl() for address in fetched if address.netloc] == []
    outside = re.compile(r"""(?:url\(|@import|href=)\s*["']?(?:https?:)?//""")
    styles_and_pictures = [*MANUAL.rglob("*.css"), *MANUAL.rglob("*.svg")]
    assert styles_and_pictures
    assert [path for path in styles_and_pictures if outside.search(path.read_text("utf-8"))] == []
