"""The Markdown files' links lead somewhere, and the source files that they name exist."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
SOURCE_FOLDERS = ("bench", "client", "docs", "protocol", "server", "tests", "tools", ".ci")
SOURCES = [
    f"/{path.relative_to(ROOT).as_posix()}"
    for folder in SOURCE_FOLDERS
    for path in (ROOT / folder, *(ROOT / folder).rglob("*"))
    if "__pycache__" not in path.parts
]
# Files and folders that a user has, not the repository.
USERS_OWN = {"greedy.py", "dice/", "cache/", "dist/", ".bundle_cache/", ".engine_cache/"}

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.M | re.S)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def resolves(link, page):
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    return target.exists() and (not anchor or anchor in anchors(target))


def is_source_path(text):
    """Capitals, as in `games/GAME/`, mark a placeholder."""
    if text in USERS_OWN or not re.fullmatch(r"[\w.][\w./-]*", text) or re.search(r"\b[A-Z]{3,}\b", text):
        return False
    return text.endswith((".py", "/")) or text.startswith(tuple(f"{folder}/" for folder in SOURCE_FOLDERS))


def exists(path):
    """A page may leave out the folders above, as in `compiled/odds.py`."""
    return any(source.endswith(f"/{path.rstrip('/')}") for source in SOURCES) or (ROOT / path).exists()


@each_page
def test_relative_links_and_anchors_resolve(page):
    links = re.findall(r"\]\((?!\w+:)([^)\s]+)\)", prose(page))
    assert [link for link in links if not resolves(link, page)] == []


@each_page
def test_source_paths_exist(page):
    quoted = [text.removeprefix("…/") for text in re.findall(r"`([^`]+)`", prose(page))]
    assert [text for text in quoted if is_source_path(text) and not exists(text)] == []


@each_page
def test_benchmarks_and_tools_exist(page):
    modules = re.findall(r"(?:-m |`)((?:bench|tools)\.\w+)", page.read_text(encoding="utf-8"))
    paths = [module.replace(".", "/") for module in modules]
    assert [path for path in paths if not exists(f"{path}.py") and not exists(f"{path}/__main__.py")] == []
