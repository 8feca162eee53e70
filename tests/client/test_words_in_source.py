"""Reads the window's source for English that no test may draw."""

import ast
import re

from tools.extract_words import ROOT, catalogue

CLIENT = ROOT / "client/boardroom_client"
# Commands and the scripting library speak English, and so do the names of fonts.
ENGLISH = ("cli.py", "scripting/", "__init__.py", "ui/text/typefaces.py")
NO_WORDS = {"Boardroom", "Cmd", "Ctrl", "Shift", "Alt", "Esc", "Enter", "Tab", "Space", "saved games"}
_PROSE = re.compile(r"^\W*[A-Z][a-z]+\W*$|(?<![\w-])[A-Za-z][a-z’']* [a-z’']{2,}(?![\w=-])|^[A-Z]{2,}( [A-Z]+)+$")
_COMMAND_OR_MARKUP = re.compile(r"\s*(git |winget |brew |py -m|\.venv|boardroom-server |<)")
_LITERALS = {"_": 1, "pgettext": 2, "ngettext": 2}


def texts_in(node):
    """Each literal that is no comment, annotation or line for the log, and whether it goes to the catalogue."""
    called = ast.unparse(node.func) if isinstance(node, ast.Call) else ""
    if isinstance(node, ast.Assert) or called.startswith(("log.", "re.", "regex.")):
        return
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return
    if called in _LITERALS:
        yield ast.literal_eval(node.args[called == "pgettext"]), node.lineno, True
        children = [*node.args[_LITERALS[called] :], *(each.value for each in node.keywords if each.arg != "command")]
    elif isinstance(node, ast.JoinedStr):
        parts = (part.value if isinstance(part, ast.Constant) else "x" for part in node.values)
        yield "".join(parts), node.lineno, False
        children = [part for part in node.values if not isinstance(part, ast.Constant)]
    else:
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value, node.lineno, False
        annotations = getattr(node, "annotation", None), getattr(node, "returns", None)
        is_type_variable = called in ("TypeVar", "NewType")
        children = [each for each in ast.iter_child_nodes(node) if each not in annotations and not is_type_variable]
    for child in children:
        yield from texts_in(child)


def bypassing(source, known=()):
    return [
        (line, text)
        for text, line, is_asked in texts_in(ast.parse(source))
        if (text not in known if is_asked else is_prose(text))
    ]


def is_prose(text):
    return _PROSE.search(text) and text.strip("+ ") not in NO_WORDS and not _COMMAND_OR_MARKUP.match(text)


def test_the_check_tells_words_from_code():
    source = 'a = "Close", f"{n} is away", _("Known"), _("Unknown {x}", x="some words"), "flag-star", "utf-8"'
    assert [text for _, text in bypassing(source, {"Known"})] == ["Close", "x is away", "Unknown {x}", "some words"]


def test_the_window_has_no_english_outside_the_catalogue():
    known = {entry.id[0] if entry.pluralizable else entry.id for entry in catalogue()}
    sources = {path.relative_to(CLIENT).as_posix(): path for path in CLIENT.rglob("*.py")}
    sources["links.py"] = ROOT / "protocol/boardroom_protocol/links.py"
    found = [
        f"{name}:{line}: {text}"
        for name, path in sources.items()
        if not name.startswith(ENGLISH)
        for line, text in bypassing(path.read_text("utf-8"), known)
    ]
    assert not found, "\n".join(found)
