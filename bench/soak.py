"""Kills a server, its players and its bots in mid-game, then checks the journal: python -m bench.soak

While the kills go on, each game that ends is followed by a new one. The seed fixes the kills and the players' habits;
the dice and the timing of the processes differ from run to run. It needs Linux.
"""

import argparse
import asyncio
import shutil
import sys
import tempfile
import time
from pathlib import Path

from rich.progress import Progress

from bench.soaking.audit import audited
from bench.soaking.soak_run import SoakRun

_FAULTS_SHOWN = 3


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=50, help="how many are played at a time")
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--life", type=float, default=5, help="the most seconds between two kills")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--early-ack", action="store_true", help="use a server that answers before it writes")
    arguments = parser.parse_args()
    folder, began = Path(tempfile.mkdtemp(prefix="boardroom-soak-")), time.monotonic()
    early_ack = {"server": "bench.soaking.early_ack_server", "patience": 5} if arguments.early_ack else {}
    soak_run = SoakRun(
        folder,
        tables=arguments.tables,
        kills=arguments.kills,
        seed=arguments.seed,
        longest_life=arguments.life,
        **early_ack,
    )
    with Progress(transient=True) as progress:
        bar = progress.add_task("Killing, then playing on to the end", total=arguments.kills + 1)
        soak_run.run(lambda: progress.advance(bar))
        audit = asyncio.run(audited(folder))
    for what, count in [*soak_run.actions.items(), *sorted(audit.counts.items())]:
        print(f"{count:>9,} {what}")
    for kind, faults in audit.faults.items():
        print(f"FAULT, {len(faults)} of the kind '{kind}':", *faults[:_FAULTS_SHOWN], sep="\n  ")
    if audit.faults:
        sys.exit(f"The database, the server's log and the players' logs are in {folder}")
    shutil.rmtree(folder)
    print(f"Nothing lost, doubled or stuck, in {time.monotonic() - began:.0f} s.")


if __name__ == "__main__":
    main()
