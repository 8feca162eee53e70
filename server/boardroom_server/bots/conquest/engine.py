"""What is compiled for Master, and whether this process has it yet."""

from pathlib import Path

from boardroom_server.bots.engines.cache import Engine
from boardroom_server.bots.engines.compiler import Compiler

_HERE = Path(__file__).parent
# numba freezes their constants into the compiled code.
_RULES = [
    _HERE.parents[1] / "games" / "conquest" / f"{name}.py"
    for name in ("board", "rules/cards", "dice", "odds", "rules/missions")
]

ENGINE = Engine(
    "conquest",
    "boardroom_server.bots.conquest.review.engine_access",
    (_HERE.parent / "engines" / "jit.py", *sorted((_HERE / "compiled").glob("*.py")), *_RULES),
)
COMPILER = Compiler(ENGINE)
