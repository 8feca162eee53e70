"""An added map as the data folder keeps it: drawn and packed, so that a running server only hands it on."""

import zlib
from pathlib import Path

import msgspec

from boardroom_protocol.codec import encode
from boardroom_protocol.maps import MAX_PACKED_BYTES, check_format
from boardroom_server.maps.faults import MapError, Place
from boardroom_server.maps.folders import MEGABYTE, read_file

STORED_FORMAT = 1
SUFFIX = ".boardmap"


class _Versioned(msgspec.Struct, frozen=True):
    format: int


class StoredMap(_Versioned, frozen=True):
    """`checksum` finds damage without unpacking the map."""

    map: bytes
    preview: bytes
    checksum: int


def pack_stored(packed_map: bytes, preview: bytes) -> bytes:
    return encode(StoredMap(STORED_FORMAT, packed_map, preview, zlib.crc32(packed_map + preview)))


def read_stored(path: Path) -> StoredMap:
    place = Place(str(path))
    data = read_file(path, place, MAX_PACKED_BYTES + MEGABYTE)
    try:
        version = msgspec.msgpack.decode(data, type=_Versioned).format
        if version > STORED_FORMAT:
            raise MapError(place, f"It has format {version}, and this release reads up to {STORED_FORMAT}.")
        stored = msgspec.msgpack.decode(data, type=StoredMap)
        check_format(stored.map)
    except (msgspec.DecodeError, RecursionError, UnicodeDecodeError) as error:
        raise MapError(place, f"It is damaged, or too new: {error}.") from None
    if zlib.crc32(stored.map + stored.preview) != stored.checksum:
        raise MapError(place, "It is damaged: its checksum is wrong.")
    return stored
