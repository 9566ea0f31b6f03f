"""Runs the suites of bench/suites, all or by name, and prints their results as Markdown."""

import importlib
import pkgutil
import sys

from bench import harness, suites


def main(chosen: list[str]) -> int:
    names = [module.name for module in pkgutil.iter_modules(suites.__path__)]
    if unknown := [name for name in chosen if name not in names]:
        print(f"no benchmark is named {unknown[0]}; there are: {', '.join(names)}", file=sys.stderr)
        return 2
    print(harness.machine())
    for name in chosen or names:
        importlib.import_module(f"bench.suites.{name}").run()
    return 0


sys.exit(main(sys.argv[1:]))
