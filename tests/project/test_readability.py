"""What keeps the source easy to enter: openings, names, folder sizes and calls that go one way."""

import json
import re
import subprocess
from collections import Counter

import networkx as nx
from command import BUILD, ROOT, shell

FOLDERS = ["include", "src", "python/extension", "mpi", "web"]
SOURCES = sorted(path for folder in FOLDERS for path in (ROOT / folder).rglob("*.[ch]"))


def opens_with_a_sentence(path):
    return path.exists() and re.match(r"/\* (?:(?!\*/).)*[.:]\s", path.read_text(), re.DOTALL)


def test_every_file_or_its_header_says_what_it_is_for():
    assert SOURCES
    silent = [
        str(path.relative_to(ROOT))
        for path in SOURCES
        if not opens_with_a_sentence(path) and not opens_with_a_sentence(path.with_suffix(".h"))
    ]
    assert silent == []


def test_no_two_structs_have_one_name():
    text = "".join(path.read_text() for path in SOURCES)
    names = Counter(re.findall(r"\bstruct (\w+) \{", text))
    assert names["fw_context"] == 1
    assert [name for name, count in names.items() if count > 1] == []


def test_no_folder_has_more_than_twenty_modules():
    modules = {path.with_suffix("") for path in SOURCES}
    families = {re.sub(r"_(portable|avx\w+|neon|loops)$", "", str(path)) for path in modules}
    sizes = Counter(name.rpartition("/")[0] for name in families)
    assert {folder: size for folder, size in sizes.items() if size > 20} == {}


def test_no_files_call_each_other_in_a_cycle():
    homes, uses = {}, []
    for built in BUILD.glob("CMakeFiles/fewest_*.dir/**/*.c.o"):
        source = str(built).partition(".dir/")[2].removesuffix(".o")
        if (ROOT / source).exists():  # a build keeps the objects of files that have gone
            for line in subprocess.check_output(["nm", "-g", built], text=True).splitlines():
                kind, name = line.split()[-2:]
                if kind == "U":
                    uses.append((source, name))
                else:
                    homes[name] = source
    calls = nx.DiGraph((source, homes[name]) for source, name in uses if name in homes)
    assert calls.has_edge("src/base/context.c", "src/base/pool.c")
    assert [files for files in nx.strongly_connected_components(calls) if len(files) > 1] == []


def test_the_architecture_page_names_real_paths_and_every_user_of_the_layer_loop():
    page = (ROOT / "docs/architecture.md").read_text()
    named = re.findall(r"`((?:src|python|include|mpi|web|tools)/[\w/.]*)`", page)
    assert [path for path in named if not (ROOT / path).exists()] == []
    table = page.partition("These searches are steppers")[2].partition("These do not use it")[0]
    users = {
        str(path.relative_to(ROOT))
        for path in SOURCES
        if path.stem != "layers" and re.search(r"fw_grow_\w*layers\(", path.read_text())
    }
    assert set(re.findall(r"`(src/\S+)`", table)) == users


def worked_example(folder):
    return (ROOT / "src" / folder / "bfs.c").read_text().partition("*/")[0]


def check_layers_and_path(example, states, is_move, path):
    graph = nx.Graph((a, b) for a in states for b in states if is_move(a, b))
    shown = [row.split() for row in re.findall(r"layer \d {4}(\w+(?: \w+)*)", example)]
    layers = [sorted(layer) for layer in nx.bfs_layers(graph, path[0])]
    assert shown == [*layers[: len(path) - 1], path[-1:]]
    assert f"{len(path) - 1} moves: {' -> '.join(path)}" in example


def test_the_lock_example_is_right(tmp_path):
    def is_move(a, b):
        return sorted((int(x) - int(y)) % 10 for x, y in zip(a, b, strict=True)) in ([0, 1], [0, 9])

    path = json.loads(shell("fewest lock 02 --dead 01 --json", tmp_path).stdout)["path"]
    codes = [f"{code:02}" for code in range(100) if code != 1]
    check_layers_and_path(worked_example("lock"), codes, is_move, path)


def test_the_ladder_example_is_right(tmp_path):
    def is_move(a, b):
        return sum(x != y for x, y in zip(a, b, strict=True)) == 1

    words = ["bold", "card", "cold", "cord", "ward", "warm", "word", "worm"]
    (tmp_path / "list").write_text("\n".join(words))
    path = json.loads(shell("fewest ladder cold warm --words list --json", tmp_path).stdout)["path"]
    check_layers_and_path(worked_example("ladder"), words, is_move, path)


def test_the_distance_example_is_right(tmp_path):
    rows = re.findall(
        r"(?m)^ \* {5}(\d(?: \d)+) .* {6}(\d(?: \d)+)$", worked_example("grid/distance")
    )
    assert len(rows) == 3
    (tmp_path / "matrix").write_text("".join(f"{cells}\n" for cells, _ in rows))
    assert shell("fewest distance matrix", tmp_path).stdout.splitlines() == [
        last for _, last in rows
    ]
