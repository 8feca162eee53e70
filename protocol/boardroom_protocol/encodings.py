"""Text from files that people have saved with any editor."""

import json
from codecs import BOM_UTF8, getincrementaldecoder


def encoding_of(data: bytes) -> str:
    """UTF-8, -16 or -32, with or without a byte order mark; or else Western European."""
    data = data.removeprefix(BOM_UTF8)
    # JSON's guess fits any text that begins with an ASCII character.
    for encoding in (json.detect_encoding(data), "cp1252"):
        try:
            getincrementaldecoder(encoding)().decode(data)
        except UnicodeError:
            continue
        return encoding
    return "latin-1"


def decode_text(data: bytes, encoding: str | None = None) -> str:
    """It never fails: a byte that the encoding lacks becomes U+FFFD."""
    return data.removeprefix(BOM_UTF8).decode(encoding or encoding_of(data), "replace")
