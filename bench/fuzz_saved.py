"""Fuzzes the reader of saved games: pip install atheris; python -m bench.fuzz_saved [SECONDS]

An input is a whole file, packed or not, or a list of edits to the values of a real one, which then gets the right
checksum. Anything but a one-line refusal, or a table that loads and can be shown, is a crash, and is kept as crash-*.
"""

import copy
import gzip
import sys
import tempfile
from pathlib import Path

import atheris
from msgspec import msgpack
from msgspec.structs import replace

with atheris.instrument_imports(include=["boardroom_server.saved", "boardroom_server.games", "boardroom_protocol"]):
    from boardroom_protocol.codec import encode
    from boardroom_server.bots.arena import MatchPlan, play_game
    from boardroom_server.games.catalogue import GAMES
    from boardroom_server.saved.checking import Check
    from boardroom_server.saved.reading import SavedGame
    from boardroom_server.saved.shapes import BadFile

from boardroom_server.history import copying
from boardroom_server.history.steps import entry_of_step
from boardroom_server.model.entries import Entry, Started
from boardroom_server.model.snapshots import frame
from boardroom_server.model.state import TableState, advance, applied
from tests.support.saved import lines_of, packed

SAMPLES = Path(__file__).parents[1] / "tests/samples"
SMALL = {"map": "spice-islands", "round_limit": 2}
ODD_VALUES = [
    -1,
    -2,
    0,
    1,
    2,
    7,
    500,
    2**63,
    10**30,
    0.5,
    "",
    "x",
    "\x1b[2J",
    None,
    True,
    [],
    [[]],
    {},
    {"type": "ended"},
]
MOST_EDITS = 4


def originals():
    contests = [
        MatchPlan("cubes", ("beginner",) * 2, {}, 1, saves=True),
        MatchPlan("conquest", ("beginner",) * 2, SMALL, 1, saves=True),
        MatchPlan(
            "conquest",
            ("beginner",) * 3,
            SMALL | {"rules": "classic", "goal": "missions", "fog": True, "deal": "auto"},
            1,
            saves=True,
        ),
    ]
    files = [lines_of(play_game(contest, 0).file) for contest in contests]
    files += [lines_of(path.read_bytes()) for path in sorted(SAMPLES.glob("*views*.boardroom"))]
    # Without a seed and under older rules, the checks let more through to the code behind them.
    for lines in copy.deepcopy(files[1:3]):
        del lines[0]["chance"]["seed"]
        files += [lines, [lines[0], *(step | {"revision": 1} for step in lines[1:])]]
    return files


ORIGINALS = originals()
GAMES["conquest"].judged_from = 2  # As it will be once a rule has changed.


def edited(lines, choices):
    lines = copy.deepcopy(lines[: 2 + choices.ConsumeIntInRange(0, len(lines))])
    for _ in range(choices.ConsumeIntInRange(1, MOST_EDITS)):
        holder, key = lines, choices.ConsumeIntInRange(0, len(lines) - 1)
        while isinstance(holder[key], dict | list) and holder[key] and choices.ConsumeIntInRange(0, 7):
            holder = holder[key]
            key = choices.PickValueInList(list(holder) if isinstance(holder, dict) else list(range(len(holder))))
        holder[key] = copy.deepcopy(choices.PickValueInList([*ODD_VALUES, choices.PickValueInList(lines[1:] or [0])]))
    return packed(lines)


def try_input(data: bytes) -> None:
    kind = data[0] % (len(ORIGINALS) + 1) if data else 0
    try:
        saved = SavedGame(edited(ORIGINALS[kind - 1], atheris.FuzzedDataProvider(data[1:])) if kind else data[1:])
        check = Check(saved, GAMES)
        steps = list(check.steps())
    except BadFile as fault:
        if not str(fault).isprintable():
            raise
        return
    _, opening = copying.from_file(check, saved.header, steps)
    state = applied(TableState("fuzzed", check.game), [*opening.facts, Started()], opening.files)
    tally = check.game.tally(state.position)
    for step in steps:
        # A replay reads the journal, where a file's views are plain maps again.
        entry = replace(msgpack.decode(encode(entry_of_step(step, 0)), type=Entry), events=step.events)
        state = advance(state, entry, {})
        encode(frame(state, entry, (saved.header.viewers or [0])[0], None))
        if tally is not None:
            tally.add(state.position, entry.events)


def main() -> None:
    seconds = int(sys.argv[1]) if sys.argv[1:] else 600
    seeds = [b"\0" + packed(ORIGINALS[0]), b"\0" + gzip.decompress(packed(ORIGINALS[0]))]
    seeds += [bytes([kind]) + b"\xff" * 24 for kind in range(1, len(ORIGINALS) + 1)]
    with tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate(seeds):
            Path(corpus, str(number)).write_bytes(seed)
        limits = [f"-max_total_time={seconds}", "-timeout=20", "-verbosity=0", "-print_final_stats=1"]
        atheris.Setup([sys.argv[0], corpus, *limits], try_input)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
