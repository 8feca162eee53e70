"""What is compiled for Master, and whether this process has it yet."""

from pathlib import Path

from boardroom_server.bots.engines.cache import Engine
from boardroom_server.bots.engines.compiler import Compiler

_HERE = Path(__file__).parent

ENGINE = Engine(
    "cubes",
    "boardroom_server.bots.cubes.compiled.master",
    (_HERE.parent / "engines" / "jit.py", _HERE / "position.py", *sorted((_HERE / "compiled").glob("*.py"))),
)
COMPILER = Compiler(ENGINE)
