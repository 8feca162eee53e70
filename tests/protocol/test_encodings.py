import pytest

from boardroom_protocol.encodings import WESTERN, WORLDWIDE, decode_text, encoding_of

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"]
FILES = ['password = "{}"', '{{"format": 1, "name": "{}"}}\n', "# coding: cp1251\nname = '{}'\n"]
ACCENTED = ["Zoë’s café", "José", "España", "É", "à", "Île", "5€", "ÅÄÖ"]
OTHERS = ["李雷", "★Ann★", "xXЖxX", "می\u200cخواهم", "😀", "½¾", "Łódź"]


@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize("among", [WESTERN, WORLDWIDE], ids=["western", "worldwide"])
def test_unicode_is_never_misread(encoding, among):
    for text in (file.format(name) for file in FILES for name in ACCENTED + OTHERS):
        data = text.encode(encoding)
        assert decode_text(data, encoding_of(data, among)) == text


@pytest.mark.parametrize("name", ACCENTED)
def test_a_short_western_file_reads(name):
    for text in (file.format(name) for file in FILES[:2]):
        assert decode_text(text.encode("cp1252")) == decode_text(b"\xef\xbb\xbf" + text.encode("cp1252")) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_one_accent_at_the_end_of_a_long_file_reads(encoding):
    text = "port = 7474\n" * 30_000 + 'name = "Zoë"\n'
    assert decode_text(text.encode(encoding))[-20:] == text[-20:]


@pytest.mark.parametrize("text", ["", "x", "{}", "é", "a=1\x1a"])
def test_next_to_nothing_reads(text):
    assert {decode_text(text.encode(encoding)) for encoding in ("utf-8", "utf-8-sig", "utf-16")} == {text}


def test_bytes_of_no_encoding_still_read():
    assert decode_text(b"a\x81\xe9")[::2] == "aé"
