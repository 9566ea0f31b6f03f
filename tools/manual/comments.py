"""Turns the headers' plain comments into ones that Doxygen reads, with reStructuredText inside."""

import re
import textwrap

from manual import HEADERS

_COMMENT = re.compile(r"/\*(.*?)\*/", re.DOTALL)
# How a comment opens when it is about several of the declarations after it.
_PLURAL = re.compile(r"(Both|Either|These|The rest|The (last|next) (two|three)|The \w+s below)\b")
_MARKUP = re.compile(
    r"`(?P<code>[^`]+)`"
    r"|(?P<name>\b(?:fw|FW)_\w*[^\W_]\b(?!\())"
    r"|\b(?P<header>\w+)\.h\b"
    r"|\bdocs/(?P<page>[\w-]+)\.md\b"
    r"|(?P<special>[\\*|]|_\b)"
)


def opening(header: str) -> str:
    """The comment at the top of a header."""
    return _rst(_text(_COMMENT.findall(header)[0]))


def for_doxygen(header: str) -> str:
    """The rest of the header.

    A comment after a declaration, on its line, belongs to that declaration. One on lines of its own
    belongs to the next, unless it is about several: then it is marked to be shown above them.
    """
    body = header.partition("*/")[2]
    body = re.sub(r" */\* NOLINT.*?\*/", "", body)

    def convert(comment: re.Match[str]) -> str:
        text = _rst(_text(comment[1]))
        trailing = bool(body[: comment.start()].rpartition("\n")[2].strip())
        if not trailing and _covers_several(comment[1].strip(), body[comment.end() :]):
            text = f".. container:: lead-in\n\n{textwrap.indent(text, '   ')}"
        return f"/**{'<' * trailing} \\verbatim embed:rst\n{text}\n\\endverbatim */"

    return _COMMENT.sub(convert, body)


def _covers_several(text: str, rest: str) -> bool:
    stands_apart = rest.startswith("\n\n")
    next_has_its_own = re.match(r"\n[^;/{]*?[;,] +/\*", rest)
    next_is_a_count = re.match(r"\n +\w+ \w+_count;\n +\w", rest)  # for the members after it
    is_heading = re.fullmatch(r"[A-Z][\w ]*", text)
    return any([stands_apart, next_has_its_own, next_is_a_count, is_heading, _PLURAL.match(text)])


def _text(comment: str) -> str:
    """Without the stars and spaces that start its lines."""
    return re.sub(r"\n +(?:\*(?: |$)|(?=[^ *]))", "\n", comment, flags=re.MULTILINE).strip()


def _rst(text: str) -> str:
    """Indented lines are a table, and lines that start with a dash are a list."""
    blocks = []
    for paragraph in text.split("\n\n"):
        prose, *rest = re.split(r"\n(?=- |  )", paragraph, maxsplit=1)
        prose = _MARKUP.sub(_inline, " ".join(prose.splitlines()))
        blocks.append(re.sub(r"(?:^| )((?:Errors|Cost)[a-z ]{0,40}:)", r"\n\n**\1**", prose))
        for lines in rest:
            is_list = lines.startswith("- ")
            blocks.append(_MARKUP.sub(_inline, lines) if is_list else f"::\n\n{lines}")
    return "\n\n".join(blocks).strip()


def _inline(match: re.Match[str]) -> str:
    """Code keeps its font, and the names of functions, headers and pages become links."""
    if match["code"]:
        return f"\\ ``{match['code']}``\\ "
    if match["name"]:
        return f"\\ :c:data:`{match['name']}`\\ "
    if match["header"] and (HEADERS / match[0]).exists():
        return f":doc:`{match[0]} <{match['header']}>`"
    if match["page"]:
        return f":doc:`{match[0]} </{match['page']}>`"
    return f"\\{match[0]}" if match["special"] else match[0]
