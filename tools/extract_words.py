"""Writes the catalogue's template from the source, and brings each language into step: python -m tools.extract_words"""

import io
import tomllib
from itertools import takewhile
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from boardroom_protocol.words import map_context
from boardroom_server.net.page_build import INDEX_TEXT

ROOT = Path(__file__).parents[1]
TEMPLATE = ROOT / "protocol/boardroom_protocol/locale/boardroom.pot"
_KEYWORDS = {
    "_": None,
    "ngettext": (1, 2),
    "pgettext": ((1, "c"), 2),
    "Message": ((1, "c"), 2),
    "Plural": ((1, "c"), 2, 3),
}
_JAVASCRIPT = {"jsx": False, "parse_template_string": True}
_HEADER = r"""{comment}msgid ""
msgstr ""
"Language: {locale}\n"
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: {plural_forms}\n"

"""


def words_of(source: Path) -> list[tuple[str | tuple[str, ...], list[str], str | None]]:
    """Each with its comments for translators and its context."""
    method, options = ("javascript", _JAVASCRIPT) if source.suffix == ".js" else ("python", {})
    return [found[1:] for found in extract_from_file(method, source, _KEYWORDS, ["Translators:"], options)]


def catalogue() -> Catalog:
    found = Catalog()
    sources = [*(ROOT / "protocol").rglob("*.py"), *(ROOT / "client").rglob("*.py"), *(ROOT / "client").rglob("*.js")]
    for source in sorted([*sources, ROOT / "tools/bundle/words.py"]):
        for english, comments, context in words_of(source):
            found.add(english, auto_comments=comments, context=context)
    for english in INDEX_TEXT.findall((ROOT / "client/boardroom_web/index.html").read_text("utf-8")):
        found.add(english)
    for path in (ROOT / "server/boardroom_server/maps/builtin").glob("*.toml"):
        game_map = tomllib.loads(path.read_text("utf-8"))
        for place in (game_map, *game_map["continent"], *game_map["country"]):
            found.add(place["name"], context=map_context(path.stem))
            if "short_name" in place:
                found.add(
                    place["short_name"], auto_comments=[f"Short for {place['name']}."], context=map_context(path.stem)
                )
    return found


def template() -> bytes:
    """It has no date and no line numbers, so that it changes only with its words."""
    return _written(catalogue())


def in_step(path: Path, source: Catalog) -> bytes:
    """A language's file with the strings of the source and no others. One that is new is empty."""
    with path.open(encoding="utf-8-sig") as file:
        words = read_po(file, path.stem, abort_invalid=True)
    comment = "".join(takewhile(lambda line: line.startswith("#"), path.read_text("utf-8-sig").splitlines(True)))
    header = _HEADER.format(comment=comment, locale=path.stem, plural_forms=words.plural_forms)
    words.update(source, no_fuzzy_matching=True, update_creation_date=False)
    return header.encode() + _written(words)


def _written(words: Catalog) -> bytes:
    file = io.BytesIO()
    write_po(file, words, width=120, no_location=True, omit_header=True, sort_output=True, ignore_obsolete=True)
    return file.getvalue()


def main() -> None:
    source = catalogue()
    TEMPLATE.write_bytes(_written(source))
    for path in TEMPLATE.parent.glob("*.po"):
        path.write_bytes(in_step(path, source))


if __name__ == "__main__":
    main()
