"""Writes the catalogue's template from the source: python -m tools.extract_words"""

import io
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import write_po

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


def catalogue() -> Catalog:
    found = Catalog()
    sources = [*(ROOT / "protocol").rglob("*.py"), *(ROOT / "client").rglob("*.py"), *(ROOT / "client").rglob("*.js")]
    for source in sorted(sources):
        method, options = ("javascript", _JAVASCRIPT) if source.suffix == ".js" else ("python", {})
        for _, english, comments, context in extract_from_file(method, source, _KEYWORDS, ["Translators:"], options):
            found.add(english, auto_comments=comments, context=context)
    return found


def template() -> bytes:
    """It has no date and no line numbers, so that it changes only with its words."""
    file = io.BytesIO()
    write_po(file, catalogue(), width=120, no_location=True, omit_header=True, sort_output=True)
    return file.getvalue()


if __name__ == "__main__":
    TEMPLATE.parent.mkdir(exist_ok=True)
    TEMPLATE.write_bytes(template())
