"""Text from files that people have saved with any editor."""

from codecs import BOM_UTF8

_UNICODE = ("ascii", "utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
WESTERN = (*_UNICODE, "cp1252", "iso8859-1")
# One accent can pass for a Cyrillic letter, so these are only for files whose encoding the user can overrule.
WORLDWIDE = (*WESTERN, "cp1251", "cp1253", "cp932")


def encoding_of(data: bytes, among: tuple[str, ...] = WESTERN) -> str:
    """Valid UTF-8 is always taken for that. chardet names no encoding for bytes that are no text."""
    # Imported here, since it takes 37 MB for good, and many a server never reads a user's file.
    import chardet

    found = chardet.detect(
        data.removeprefix(BOM_UTF8), include_encodings=among, max_bytes=len(data) + 1, compat_names=False
    )
    return found["encoding"] or "cp1252"


def decode_text(data: bytes, encoding: str | None = None) -> str:
    """It never fails: a byte that the encoding lacks becomes U+FFFD."""
    return data.removeprefix(BOM_UTF8).decode(encoding or encoding_of(data), "replace")
