"""Text from files that people have saved with any editor."""

import json


def decode_text(data: bytes) -> str:
    """UTF-8, -16 or -32, with or without a byte order mark; or else Western European. It never fails."""
    # JSON's guess fits any text that begins with an ASCII character.
    for encoding in (json.detect_encoding(data), "cp1252"):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            data = data.removeprefix(b"\xef\xbb\xbf")
    return data.decode("latin-1")
