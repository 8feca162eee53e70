"""boardroom-server analyse: a game of Cubes on each line of input, and the computer's answer on each line of output."""

import errno
import json
import math
import os
import random
import sys
import threading
from typing import Annotated

import typer

from boardroom_protocol.cubes.notation import PILES
from boardroom_protocol.refusals import Refusal
from boardroom_protocol.seats import LEVELS
from boardroom_protocol.text import quoted
from boardroom_server.bots.cubes.bot import USUAL_SECONDS, prepare
from boardroom_server.bots.cubes.levels import Verdict, think
from boardroom_server.cli.failure import Failure
from boardroom_server.games.cubes.board import read_game

_EXIT_USAGE = 2
_BYTE_ORDER_MARK = "\ufeff"


def analyse(
    level: Annotated[str, typer.Option(help="beginner, advanced or master.")] = "master",
    seconds: Annotated[float, typer.Option(help="The most time to think about a position.")] = USUAL_SECONDS,
    as_json: Annotated[bool, typer.Option("--json", help="Answer in JSON.")] = False,
) -> None:
    """Name the next move in games of Cubes. It reads them from standard input, one a line, such as "a1 d4 a1"."""
    if level.lower() not in LEVELS:
        raise Failure(f"There is no level {quoted(level)}. Choose one of {', '.join(LEVELS)}.", _EXIT_USAGE)
    if not 0 < seconds < math.inf:
        raise Failure(f"--seconds must be a number above 0, not {seconds:g}.", _EXIT_USAGE)
    level = level.lower()
    if level == "master":
        _load_master()
    try:
        for line in sys.stdin.buffer:
            game = line.decode("utf-8", errors="replace").lstrip(_BYTE_ORDER_MARK)
            print(_answer(game, level, seconds, as_json), flush=True)
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # Windows tells of a closed pipe by the second.
            raise
        # The reader has had enough. Without this, Python would complain again while it shuts down.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _load_master() -> None:
    if sys.stderr.isatty():
        print("Loading Master. The first time, it has to be compiled, which can take a minute.", file=sys.stderr)
    prepare(["master"])


def _answer(game: str, level: str, seconds: float, as_json: bool) -> str:
    try:
        moves = read_game(game)
    except Refusal as refusal:
        return json.dumps({"error": refusal.message}) if as_json else f"error: {_printable(refusal.message)}"
    verdict = think(moves, level, seconds, random.getrandbits(64), threading.Event())
    fields = {"move": PILES[verdict.move], "value": verdict.value, "depth": verdict.depth, "nodes": verdict.nodes}
    return json.dumps(fields) if as_json else _in_words(verdict)


def _in_words(verdict: Verdict) -> str:
    return f"{PILES[verdict.move]} {verdict.value or 'unproved'}, depth {verdict.depth}, nodes {verdict.nodes}"


def _printable(message: str) -> str:
    """A message quotes the input, which the output's encoding may not be able to write."""
    return message.encode(sys.stdout.encoding, errors="backslashreplace").decode(sys.stdout.encoding)
