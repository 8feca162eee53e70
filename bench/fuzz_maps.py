"""Fuzzes the map readers: pip install atheris; python -m bench.fuzz_maps [SECONDS]

An input is an archive, a packed map, or one file of a small map's folder. Anything but a clear refusal is a crash,
and is kept in the current folder as crash-*.
"""

import sys
import tempfile
import time
import warnings
import zipfile
from contextlib import suppress
from pathlib import Path

import atheris
import msgspec

with atheris.instrument_imports(include=["boardroom_server.maps", "boardroom_protocol", "tomllib"]):
    from boardroom_protocol.codec import encode
    from boardroom_protocol.maps import decode_map
    from boardroom_server.maps.archives import open_archive
    from boardroom_server.maps.faults import MapError, Place
    from boardroom_server.maps.preview import packed_preview
    from boardroom_server.maps.reading import finish, only_map_in, read_draft

from tests.support.map_files import FOLDERS, tarred, zipped

SAMPLE = Path(__file__).parents[1] / "tests/samples/map-v1.toml"
ALL_FOLDERS = [*FOLDERS.values(), {"isles.toml": SAMPLE.read_bytes()}]
FILES = [(folder, name) for folder in ALL_FOLDERS for name in folder]
ZIP, PACKED = len(FILES), len(FILES) + 1
# Drawing takes a thousand times as long as reading, so it gets this share of the time, and is skipped beyond it.
DRAWING_SHARE = 0.6

began, drawing_seconds, drawn = time.monotonic(), 0.0, set()


def read_zip(data: bytes):
    return read_draft(only_map_in(open_archive("map.zip", data), Place("map.zip")))


def try_input(data: bytes) -> None:
    global drawing_seconds
    kind, body = (data[0] % (PACKED + 1) if data else 0), data[1:]
    if kind == PACKED:
        with suppress(msgspec.DecodeError):
            decode_map(body)
        return
    try:
        draft = read_zip(body if kind == ZIP else zipped(FILES[kind][0] | {FILES[kind][1]: body}, zipfile.ZIP_STORED))
        layout = [(c.continent, c.token, c.shape, sorted(c.neighbours)) for c in draft.countries]
        picture = hash((repr((layout, draft.size, draft.routes, draft.divides)), draft.picture and draft.picture.data))
        if picture not in drawn and drawing_seconds <= DRAWING_SHARE * (time.monotonic() - began):
            drawn.add(picture)
            drawing_seconds -= time.monotonic()
            try:
                decode_map(packed_preview(finish(draft)))
            finally:
                drawing_seconds += time.monotonic()
            if len(drawn) % 200 == 0:
                print(f"{len(drawn)} maps drawn", file=sys.stderr)
    except MapError as error:
        if not str(error).startswith("map.zip") or "\n" in str(error):
            raise


def main() -> None:
    seconds = int(sys.argv[1]) if sys.argv[1:] else 600
    seeds = [(kind, folder[name]) for kind, (folder, name) in enumerate(FILES)]
    seeds += [(ZIP, zipped(folder)) for folder in ALL_FOLDERS]
    seeds += [(ZIP, tarred(folder, packing)) for folder in ALL_FOLDERS for packing in ("", "gz")]
    seeds += [(PACKED, encode(finish(read_zip(zipped(ALL_FOLDERS[-1])))))]
    warnings.simplefilter("error", RuntimeWarning)
    with tempfile.TemporaryDirectory() as corpus:
        for number, (kind, body) in enumerate(seeds):
            Path(corpus, str(number)).write_bytes(bytes([kind]) + body)
        limits = [f"-max_total_time={seconds}", "-timeout=60", "-verbosity=0", "-print_final_stats=1"]
        atheris.Setup([sys.argv[0], corpus, *limits], try_input)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
