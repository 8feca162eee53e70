"""One small map in each format: four squares in a row and an island, as the files of its folder.

Côte - Heath - Moor - Fell lie side by side. The Isle has a sea border with Côte, and a one-way one to Fell.
"""

import io
import tarfile
import zipfile

from PIL import Image, ImageDraw

from boardroom_server.maps.reading import open_source, read_source

NAMES = ["Côte", "Heath", "High Moor", "Fell", "Isle"]
NEIGHBOURS = [(1, 4), (0, 2), (1, 3), (2,), (0, 3)]
BOXES = [*((20 + 50 * n, 20, 69 + 50 * n, 69) for n in range(4)), (90, 100, 149, 129)]

DOMINATION = """\
; A test
name Five Lands

[files]
pic five_pic.png
map five_map.gif
crd five.cards

[continents]
Old_West 2 yellow
East 3 #00ff00

[countries]
1 Côte 1 45 45
2 Heath 1 95 45
3 High_Moor 2 145 45
4 Fell 2 195 45
5 Isle 2 120 115

[borders]
1 2 5
2 1 3
3 2 4
4 3
5 1 4
"""

OCONNOR = """\
[Map]
author=Nobody
image=five.bmp

[Continents]
Old West=2
East=3

[Territories]
Côte,45,45,Old West,Heath,Isle
Heath,95,45,Old West,Côte,High Moor
High Moor,145,45,East,Heath,Fell
Fell,195,45,East,High Moor
Isle,120,115,East,Côte,Fell
"""

KSIRK = """\
[Côte]
central-point=45,45.5
neighbours=Heath,Isle

[East]
bonus=3
continent-countries=High Moor,Fell,Isle

[Fell]
central-point=195,45
neighbours=High Moor

[Heath]
central-point=95,45
neighbours=Côte,High Moor

[High Moor]
central-point=145,45
neighbours=Heath,Fell

[Isle]
central-point=120,115
neighbours=Côte,Fell

[Old West]
bonus=2
continent-countries=Côte,Heath

[onu]
continents=Old West,East
countries=Côte,Heath,High Moor,Fell,Isle
desc=100%1 made up
format-version=3.0
map-mask=Images/map-mask.png
name=Five Lands
name[fr]=Cinq pays

[Isle]
leader=Nobody
"""

NATIVE = """\
format = 1
name = "Five Lands"

[[continent]]
name = "Old West"
bonus = 2

[[continent]]
name = "East"
bonus = 3
""" + "".join(
    f"""
[[country]]
name = "{name}"
continent = "{"East" if number > 1 else "Old West"}"
neighbours = [{", ".join(f'"{NAMES[n]}"' for n in NEIGHBOURS[number])}]
"""
    for number, name in enumerate(NAMES)
)


def picture(kind, sea, colour_of, outline=None, boxes=BOXES):
    image = Image.new("RGB", (240, 150), sea)
    for number, box in enumerate(boxes):
        ImageDraw.Draw(image).rectangle(box, colour_of(number), outline)
    data = io.BytesIO()
    image.save(data, kind)
    return data.getvalue()


# The map's own file comes first.
FOLDERS = {
    "domination": {
        "five.map": DOMINATION.encode(),
        "five_map.gif": picture("GIF", "white", lambda n: (n + 1,) * 3),
    },
    "oconnor": {
        "five.map": OCONNOR.encode(),
        "five.bmp": picture("BMP", "tan", lambda n: "white", "black"),
    },
    "ksirk": {
        "Data/world.desktop": KSIRK.encode(),
        "Images/map-mask.png": picture("PNG", "white", lambda n: (0, 0, n), "white"),
    },
    "native": {"five.toml": NATIVE.encode()},
}


def write(folder, files):
    """Returns the path of the first."""
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder / next(iter(files))


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def tarred(files, packing="gz", **options):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode=f"w:{packing}", **options) as archive:
        for name, content in files.items():
            info = tarfile.TarInfo(name) if isinstance(name, str) else name
            info.size = len(content)
            archive.addfile(info, io.BytesIO(content))
    return data.getvalue()


def grid_map(columns, rows):
    """In Domination's format and without a picture: rows like bricks, in continents of 5 by 2."""
    across = -(-columns // 5)
    lines = ["[continents]", *(f"Land_{n + 1} 4 red" for n in range(across * -(-rows // 2))), "[countries]"]
    cells = {(x, y): y * columns + x + 1 for y in range(rows) for x in range(columns)}
    for (x, y), number in cells.items():
        lines.append(f"{number} Shire_{number} {y // 2 * across + x // 5 + 1} {40 * x + 20 * (y % 2)} {34 * y}")
    lines.append("[borders]")
    for (x, y), number in cells.items():
        around = [(x - 1, y), (x + 1, y), *((x + y % 2 + dx, y + dy) for dx in (-1, 0) for dy in (-1, 1))]
        lines.append(" ".join(map(str, [number, *(cells[cell] for cell in around if cell in cells)])))
    return "\n".join(lines).encode()


def read_map(path):
    return read_source(open_source(path))
