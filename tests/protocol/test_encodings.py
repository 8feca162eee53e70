import pytest

from boardroom_protocol.encodings import decode_text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_text_reads_in_each_usual_encoding(encoding):
    assert decode_text("Zoë’s café".encode(encoding)) == "Zoë’s café"


def test_bytes_of_no_encoding_still_read():
    assert decode_text(b"a\x81\xe9") == "a\x81é"
