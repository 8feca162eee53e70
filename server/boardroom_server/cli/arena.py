"""boardroom-server arena."""

import json
import re
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path
from typing import Annotated

import typer
from msgspec.structs import replace

from boardroom_botkit.runner import BotFault, BotFile
from boardroom_protocol.past import SAVED_GAME_SUFFIX
from boardroom_protocol.refusals import Refusal
from boardroom_protocol.seats import LEVELS
from boardroom_protocol.text import counted, quoted
from boardroom_server.cli import data_folder
from boardroom_server.cli import options as flags
from boardroom_server.cli.failure import Failure
from boardroom_server.cli.settings import load
from boardroom_server.games.catalogue import GAMES, games_with
from boardroom_server.games.interface import check_seat_count
from boardroom_server.games.slow_files import FileNeeded

_SWITCHES = {"on": True, "off": False}


def arena(
    game: Annotated[str, typer.Argument(help=" or ".join(GAMES))],
    bots: Annotated[str, typer.Option(help=f"One for each seat, joined by commas: {', '.join(LEVELS)} or FILE.py.")],
    games: Annotated[int, typer.Option(min=1)] = 100,
    seed: Annotated[int, typer.Option(help="Fixes the dice and the bots' whims.")] = 0,
    option: Annotated[list[str] | None, typer.Option(help="K=V; a switch is on or off, and a list is 1,2,1,2.")] = None,
    seconds: Annotated[
        float | None, typer.Option(min=0.001, max=3600, help="A bot's time for a move, or a turn of Conquest.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON.")] = False,
    strict: Annotated[bool, typer.Option("--strict", help="Stop at a bot's first fault, and show it.")] = False,
    save: Annotated[Path | None, typer.Option(help="A folder for a saved game of each, or the file for one.")] = None,
    data: flags.Data = None,
    config: flags.Config = None,
) -> None:
    """Let bots play each other, with the seats rotated."""
    # Imported here, to keep them out of the server's start-up and memory.
    from rich.console import Console
    from rich.progress import track

    from boardroom_server.bots.arena import MatchPlan, Outcome, StrictFault, interval, play_games

    game = game.lower()
    if game not in GAMES:
        raise Failure(f"There is no game {quoted(game)}. There are: {', '.join(GAMES)}.")
    levels, options = tuple(map(_level, bots.split(","))), dict(map(_option, option or []))
    maps = data_folder.maps_folder(load(config, data=data).folder)
    try:
        check_seat_count(GAMES[game], len(levels))
        with suppress(FileNeeded):  # Each game makes its own random map.
            games_with(maps)[game].configure(options, len(levels))
    except Refusal as refusal:
        raise Failure(refusal.message) from None

    console = Console(stderr=True)
    paths = _save_paths(save, f"{game}-{seed}", games) if save else []
    played = play_games(MatchPlan(game, levels, options, seed, seconds, maps, strict, saves=bool(save)), games)
    outcomes: list[Outcome] = []
    try:
        for outcome in track(
            played, "Playing", games, console=console, transient=True, disable=not console.is_terminal
        ):
            if outcome.file is not None:
                _write(paths[len(outcomes)], outcome.file)
            outcomes.append(replace(outcome, file=None))
    except StrictFault as halt:
        raise Failure(str(halt)) from None
    faults = sum(outcome.faults for outcome in outcomes)
    wins = Counter(winner for outcome in outcomes for winner in outcome.winners)
    draws, refused = sum(not outcome.winners for outcome in outcomes), sum(outcome.refused for outcome in outcomes)
    if as_json:
        in_order = [wins[place] for place in range(len(levels))]
        print(
            json.dumps(
                {"games": games, "draws": draws, "wins": in_order, "refused": refused}
                | ({"faults": faults} if faults else {})
            )
        )
        return
    width = max(12, *(len(level) + 3 for level in levels))
    print(f"{'bot':{width}}{'wins':>6}{'rate':>8}   95% interval")
    for place, level in enumerate(levels):
        low, high = interval(wins[place], games)
        print(f"{f'{place + 1} {level}':{width}}{wins[place]:6}{wins[place] / games:8.1%}   {low:.1%} to {high:.1%}")
    print(f"{counted(games, 'game', 'games')}, {draws} drawn, {counted(refused, 'intent', 'intents')} refused")
    if faults:
        print(f"{counted(faults, 'move', 'moves')} failed. --strict stops at the first, and shows it.")


def _save_paths(save: Path, stem: str, games: int) -> list[Path]:
    """Before the first game, so that none is played in vain."""
    if save.suffix.lower() != SAVED_GAME_SUFFIX:
        folder = save
    elif games == 1:
        folder, stem = save.parent, ""
    else:
        folder, stem = save.parent, save.stem
    paths = [
        folder / f"{stem}-{n:0{len(str(games))}}{SAVED_GAME_SUFFIX}" if stem else save for n in range(1, games + 1)
    ]
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Failure(f"Cannot make the folder {folder}: {error.strerror}.") from None
    if taken := next((path for path in paths if path.exists()), None):
        raise Failure(f"{taken} exists already. Choose another place with --save.")
    return paths


def _write(path: Path, data: bytes) -> None:
    try:
        path.write_bytes(data)
    except OSError as error:
        raise Failure(f"Cannot write {path}: {error.strerror}.") from None


def _level(name: str) -> str:
    level = name.strip().lower().removeprefix("bot:")
    if level in LEVELS:
        return level
    if not level.endswith(".py"):
        raise Failure(f"There is no bot {quoted(name)}. There are: {', '.join(LEVELS)}, and files that end in .py.")
    with closing(BotFile(Path(name.strip()).expanduser())) as file:
        try:
            file.load()
        except BotFault as fault:
            raise Failure(f"{file.path} cannot play. {fault}") from None
    return str(file.path)


def _option(text: str) -> tuple[str, object]:
    key, equals, value = (part.strip() for part in text.partition("="))
    if not equals:
        raise Failure(f"An option is written K=V, and {quoted(text)} has no equals sign.")
    if re.fullmatch(r"\d+( *, *\d+)+", value):
        return key, [int(number) for number in value.split(",")]
    return key, int(value) if value.isdecimal() else _SWITCHES.get(value.lower(), value)
