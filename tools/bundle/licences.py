"""The licences of all that a download holds, in one folder with a list."""

import hashlib
import re
import shutil
import subprocess
import tarfile
import tomllib
from collections.abc import Iterable, Iterator
from importlib.metadata import PathDistribution
from pathlib import Path
from typing import NamedTuple
from urllib.request import urlretrieve

from tools.bundle.interpreter import Package
from tools.bundle.systems import CACHE, ROOT, CannotBuild
from tools.bundle.wheels import PINS, UV

_IS_LICENCE = re.compile(r"licen[cs]e|copying|notice|authors", re.IGNORECASE)
_NEEDS_NO_TEXT = {"blessing"}  # SQLite is in the public domain.
_FOREWORD = """\
Boardroom's drawings, sounds and bots are the project's own. The maps' coastlines come from Natural Earth
(https://www.naturalearthdata.com), which is in the public domain.

This download also holds the works below. Each one's licence is in the folder of its name. The source code of a Python
package is at https://pypi.org under its name and version, and the recipe of a conda-forge package, which names its
source, is at https://github.com/conda-forge. Libraries under the LGPL are separate files, which you may replace.

"""


class Work(NamedTuple):
    """`texts` has each file by the name that its copy gets."""

    name: str
    version: str
    origin: str
    licence: str
    texts: dict[Path, Path]


def fonts() -> list[Work]:
    folder = ROOT / "client/boardroom_client/assets/fonts"
    return [
        Work(name, "", "typeface", "OFL-1.1", {Path(text.name): text})
        for name, text in (("Inter", folder / "OFL.txt"), ("Noto", folder / "fallback/OFL.txt"))
    ]


def mingw() -> Work:
    text = Path("/usr/share/doc/mingw-w64-common/copyright")
    return Work("mingw-w64", "", "start-up code of the launchers", "several", {Path("copyright.txt"): text})


def of_conda(package: Package) -> Work:
    return Work(package.name, package.version, "conda-forge", package.licence, _files(package.folder / "info/licenses"))


def of_wheels(site: Path) -> Iterator[Work]:
    for folder in site.glob("*.dist-info"):
        about = PathDistribution(folder).metadata
        texts = {name: path for name, path in _files(folder).items() if _IS_LICENCE.search(str(name))}
        texts = {Path(*name.parts[name.parts[0] == "licenses" :]): path for name, path in texts.items()}
        licence = about.get("License-Expression") or about.get("License", "").partition("\n")[0][:40]
        if about["Name"] == "pygame-ce":
            texts = _files(_licences_of_pygame(about["Version"]))
        elif not texts and licence == "Apache-2.0":
            texts = {Path("LICENSE.txt"): Path("/usr/share/common-licenses/Apache-2.0")}
        if about["Name"] != "boardroom-games":
            yield Work(about["Name"], about["Version"], "Python package", licence, texts)


def write(works: Iterable[Work], folder: Path) -> None:
    folder.mkdir(parents=True)
    lines = []
    for work in sorted(works, key=lambda work: work.name.lower()):
        if not work.texts and work.licence not in _NEEDS_NO_TEXT:
            raise CannotBuild(f"{work.name} {work.version} comes without the text of its licence.")
        for name, source in work.texts.items():
            (folder / work.name / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, folder / work.name / name)
        lines.append(f"{work.name:22}{work.version:14}{work.origin:32}{work.licence or 'see its folder'}\n")
    (folder / "README.txt").write_text(_FOREWORD + "".join(lines), "utf-8")


def _files(folder: Path) -> dict[Path, Path]:
    return {path.relative_to(folder): path for path in folder.rglob("*") if path.is_file()}


def _licences_of_pygame(version: str) -> Path:
    """Its wheels hold SDL and two dozen other libraries, whose licences are only in its source archive."""
    folder = CACHE / f"pygame-ce-{version}"
    if not folder.exists():
        command = [*UV, "compile", "-", "--no-deps", "--constraint", str(PINS), "--format", "pylock.toml"]
        (locked,) = tomllib.loads(subprocess.check_output(command, input="pygame-ce", text=True))["packages"]
        archive = Path(urlretrieve(locked["sdist"]["url"], CACHE / "pygame-ce.tar.gz")[0])
        if hashlib.sha256(archive.read_bytes()).hexdigest() != locked["sdist"]["hashes"]["sha256"]:
            raise CannotBuild("The source archive of pygame-ce arrived damaged.")
        with tarfile.open(archive) as source:
            texts = [each for each in source if each.isfile() and re.search("/docs/(licenses/|LGPL)", each.name)]
            source.extractall(folder, [each.replace(name=Path(each.name).name) for each in texts], filter="data")
    return folder
