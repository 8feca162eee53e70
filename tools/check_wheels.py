"""Checks that all we depend on is pinned, and has a wheel for each system and each Python that the README names.

It asks the package index, and installs nothing. Run it from the project's root: python -m tools.check_wheels
"""

import subprocess
import sys
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).resolve().parents[1]
PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
SYSTEMS = {
    "x86_64-pc-windows-msvc": PYTHONS,
    "aarch64-apple-darwin": PYTHONS,
    "x86_64-apple-darwin": PYTHONS[:3],  # numba has no newer wheels for Intel Macs.
    "x86_64-manylinux_2_28": PYTHONS,
    "aarch64-manylinux_2_28": PYTHONS,
}


def fault(project: Path, system: str, python: str) -> str | None:
    # pip would read the pins' markers as those of the machine that it runs on.
    command = [sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", "--all-extras", "--only-binary", ":all:"]
    command += ["--constraint", "constraints.txt", "--python-platform", system, "--python-version", python]
    command += ["--python", sys.executable, "--no-header", "--no-annotate"]
    resolved = subprocess.run(command, cwd=project, capture_output=True, text=True)
    if resolved.returncode != 0:
        return resolved.stderr.strip()
    unpinned = _pins(resolved.stdout) - _pins((project / "constraints.txt").read_text())
    return f"not in constraints.txt: {', '.join(sorted(unpinned))}" if unpinned else None


def _pins(text: str) -> set[str]:
    requirements = [Requirement(line) for line in text.splitlines() if line and not line.startswith("#")]
    return {f"{canonicalize_name(each.name)}{each.specifier}" for each in requirements}


def main(project: Path = ROOT, systems: dict[str, tuple[str, ...]] = SYSTEMS) -> int:
    has_failed = False
    for system, pythons in systems.items():
        for python in pythons:
            found = fault(project, system, python)
            print(f"{system}, Python {python}: {found or 'ok'}", flush=True)
            has_failed |= found is not None
    return int(has_failed)


if __name__ == "__main__":
    sys.exit(main())
