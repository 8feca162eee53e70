"""Peak memory of `open` and `map check` on the worst files within the limits: python -m bench.file_memory [WORD]

Each is given as a ratio to that for a small file of its kind. `open` runs with 512 MB of address space. It needs Linux.
"""

import asyncio
import base64
import gzip
import hashlib
import io
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import msgpack
from PIL import Image

from boardroom_server.store.sqlite import SqliteDatabase
from tests.support.map_files import DOMINATION, FOLDERS, KSIRK, NATIVE, OCONNOR, tarred, zipped
from tests.support.saved import lines_of
from tests.support.servers import SERVER_COMMAND

SAMPLE = Path(__file__).parents[1] / "tests/samples/game-v1-views.boardroom"
HEADER, STEP = lines_of(SAMPLE.read_bytes())[0], lines_of(SAMPLE.read_bytes())[-1]
LINE, TEXT = 6_000_000, 3_900_000


def saved(*steps, header=HEADER):
    lines = [each if isinstance(each, str) else json.dumps(each, ensure_ascii=False) for each in (header, *steps)]
    text = "".join(line + "\n" for line in lines).encode()
    return gzip.compress(text + json.dumps({"sha256": hashlib.sha256(text).hexdigest()}).encode(), 1)


def with_events(events):
    return saved(f'{{"revision":1,"stage":"😀","events":[{events}0]}}')


def with_map(**fields):
    game_map = msgpack.unpackb(base64.b64decode(HEADER["attachments"]["map"])) | fields
    return saved(STEP, header=HEADER | {"attachments": {"map": base64.b64encode(msgpack.packb(game_map)).decode()}})


def long_step():
    (seen,) = STEP["views"]
    return STEP | {"stage": "😀", "views": [seen | {"view": seen["view"] | {"armies": [70_000] * 700_000}}]}


def picture(kind, size=(4000, 4000), **options):
    data = io.BytesIO()
    Image.linear_gradient("L").resize(size).convert("RGB").save(data, kind, **options)
    return data.getvalue()


def words(separator):
    return separator.join(f"{n:x}" for n in range(TEXT // 6))


FILES = {
    "small.boardroom": SAMPLE.read_bytes,
    "one-line.boardroom": lambda: gzip.compress("😀".encode() + b"a" * (127 << 20), 1),
    "wide.boardroom": lambda: saved(*[STEP | {"note": "😀" + "a" * LINE}] * 21),
    "blank-lines.boardroom": lambda: saved(STEP, "\n" * (127 << 20)),
    "lists.boardroom": lambda: with_events("[[[[[[[[]]]]]]]]," * 112_000),
    "objects.boardroom": lambda: with_events('{"ab":"cd"},' * 299_000),
    "strings.boardroom": lambda: with_events('"ж",' * 899_000),
    "keys.boardroom": lambda: with_events("{" + ",".join(f'"ж{n:x}":0' for n in range(LINE // 11)) + "},"),
    "attachment.boardroom": lambda: with_map(divides=[[[1, 1]]] * 930_000),
    "many-steps.boardroom": lambda: saved(*[json.dumps(STEP)] * ((126 << 20) // len(json.dumps(STEP)))),
    "long-steps.boardroom": lambda: saved(*[json.dumps(long_step())] * 23),
    "small.zip": lambda: zipped(FOLDERS["domination"]),
    "mask.zip": lambda: zipped({"a.map": DOMINATION, "five_map.gif": picture("BMP")}, 0),
    "outlines.tar": lambda: tarred({"a.map": OCONNOR.encode(), "five.bmp": picture("BMP")}, ""),
    "progressive.zip": lambda: zipped({"a.map": OCONNOR, "five.bmp": picture("JPEG", progressive=True, subsampling=0)}),
    "thin.zip": lambda: zipped({"a.map": OCONNOR, "five.bmp": picture("PNG", (16_000_000, 1))}),
    "zeros.tar.gz": lambda: tarred({"a.map": bytes(200 << 20)}),
    "header.tar.gz": lambda: tarred({"a.map": b""}, pax_headers={f"{n:x}": "" for n in range(350_000)}),
    "tables.toml": lambda: "".join(f"[a{n}{'.a' * 14}]\n" for n in range(100_000)).encode(),
    "fewer-tables.toml": lambda: "".join(f"[a{n}{'.a' * 14}]\n" for n in range(6600)).encode(),
    "braces.toml": lambda: b"a = " + b"{" * TEXT,
    "points.toml": lambda: f'{NATIVE}shape = ["{"1,1 " * (TEXT // 4)}"]'.encode(),
    "names.desktop": lambda: KSIRK.replace("\ncountries=", f"\ncountries={words(',')},").encode(),
    "neighbours.desktop": lambda: KSIRK.replace("=Heath,Isle", f"=Heath,Isle,{words(',')}").encode(),
    "groups.desktop": lambda: (KSIRK + "".join(f"[{n}]\n" for n in range(199_000))).encode(),
    "fields.map": lambda: (OCONNOR + "ж," * (TEXT // 3)).encode(),
    "ligatures.map": lambda: (OCONNOR + "\ufdfa" * (TEXT // 3)).encode(),
}


def measure(name, folder):
    # Written by another process, because a child's peak starts at its parent's size.
    subprocess.run([sys.executable, "-m", "bench.file_memory", "--write", folder / name], check=True)
    words = ["open", "--data", folder / "data"] if name.endswith(".boardroom") else ["map", "check"]
    cap = ["prlimit", f"--as={512 << 20}"] if words[0] == "open" else []
    with (folder / "said").open("w+") as said:
        process = subprocess.Popen([*cap, *SERVER_COMMAND, *words, folder / name], stdout=said, stderr=said)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        said.seek(0)
        return usage.ru_maxrss / 1024, said.readline().strip().removeprefix(str(folder / name))[:90]


async def make_database(path):
    await SqliteDatabase(path, may_migrate=True).close()


def main():
    if sys.argv[1:2] == ["--write"]:
        Path(sys.argv[2]).write_bytes(FILES[Path(sys.argv[2]).name]())
        return
    with tempfile.TemporaryDirectory() as folder:
        (data := Path(folder, "data")).mkdir()
        asyncio.run(make_database(data / "boardroom.db"))
        for name in FILES:
            if name.startswith("small") or "".join(sys.argv[1:]) in name:
                peak, said = measure(name, Path(folder))
                if name.startswith("small"):
                    small = peak
                print(f"{name:24}{peak:5.0f} MB {peak / small:5.1f}x  {said}", flush=True)


if __name__ == "__main__":
    main()
