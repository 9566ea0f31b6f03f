"""Keeps the types out of `help()`, where NumPy's would fill a screen before the first sentence."""

import inspect
import sys
from collections.abc import Mapping
from typing import Any


class _BriefSignature(inspect.Signature):
    """A signature that has its annotations, but is printed without them."""

    def _bare(self) -> inspect.Signature:
        return inspect.Signature(
            [each.replace(annotation=each.empty) for each in self.parameters.values()]
        )

    def __str__(self) -> str:
        return str(self._bare())

    if sys.version_info >= (3, 13):

        def format(self, **options: Any) -> str:
            return self._bare().format(**options)


def shorten_signatures(module: Mapping[str, Any]) -> None:
    """Takes a module's globals, and treats each function and constructor of its `__all__`.

    Methods keep their types, which are short: `functools.wraps` would copy a stored signature from
    a bound method, with its `self`.
    """
    for name in module["__all__"]:
        public = module[name]
        function = public
        if inspect.isclass(public):
            constructor = vars(public).get("__init__", vars(public).get("__new__"))
            function = getattr(constructor, "__func__", constructor)
        if inspect.isfunction(function) and function.__annotations__:
            vars(function)["__signature__"] = _BriefSignature.from_callable(function)
