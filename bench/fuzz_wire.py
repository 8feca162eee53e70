"""Fuzzes the decoders, and the tables of every game: python -m bench.fuzz_wire [--seconds 600] [--seed 1]

It needs `pip install atheris`. The targets share the time. Anything but a refusal is a crash: its input is saved,
and `--target NAME FILE` runs it again.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["boardroom_protocol", "boardroom_server"], exclude=["boardroom_server.bots"]):
    from bench.fuzzing.decoders import fuzz_answer, fuzz_request
    from bench.fuzzing.tables import TableFuzzer
    from boardroom_server.games.catalogue import GAMES

DECODERS = {"requests": fuzz_request, "answers": fuzz_answer}
TARGETS = (*DECODERS, *GAMES)
_LONGEST_INPUT = 1024
_FIRST_INPUTS = 400


def fuzz(name, seconds, seed, files):
    target = DECODERS.get(name) or TableFuzzer(GAMES[name])
    folder, luck = Path(tempfile.mkdtemp(prefix=f"boardroom-fuzz-{name}-")), random.Random(seed)
    for number in range(_FIRST_INPUTS):
        (folder / str(number)).write_bytes(luck.randbytes(luck.randrange(8, 256)))
    inputs, accepted, end = 0, 0, time.monotonic() + seconds

    def run(data):
        nonlocal inputs, accepted
        inputs, accepted = inputs + 1, accepted + target(data)
        # libFuzzer never returns, so its own time limit would allow no report.
        if time.monotonic() > end:
            print(f"{name}: no crash in {seconds:g} s; {inputs:,} inputs, {accepted:,} messages accepted", flush=True)
            if name in GAMES:
                print(f"{name}: never accepted: {', '.join(target.never_accepted()) or 'none'}", flush=True)
            os._exit(0)

    flags = [f"-seed={seed}", f"-max_len={_LONGEST_INPUT}", f"-artifact_prefix={folder}/", "-timeout=60"]
    atheris.Setup([sys.argv[0], *flags, *(files or [str(folder)])], run)
    atheris.Fuzz()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=600)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--target", choices=TARGETS)
    parser.add_argument("files", nargs="*")
    arguments = parser.parse_args()
    if arguments.target:
        fuzz(arguments.target, arguments.seconds, arguments.seed, arguments.files)
    # A process each, or the targets with the most code to cover would get nearly all the inputs.
    share = [f"--seconds={arguments.seconds / len(TARGETS)}", f"--seed={arguments.seed}"]
    command = [sys.executable, "-m", "bench.fuzz_wire", *share, "--target"]
    if crashed := [name for name in TARGETS if subprocess.run([*command, name]).returncode]:
        sys.exit(f"Crashed: {', '.join(crashed)}")


if __name__ == "__main__":
    main()
