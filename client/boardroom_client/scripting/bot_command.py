"""The boardroom-bot command."""

import asyncio
import hashlib
import io
import secrets
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import Annotated

import filelock
import typer

from boardroom_botkit.commands import Version, new_app
from boardroom_botkit.runner import SECONDS_A_MOVE, BotFault, BotFile
from boardroom_botkit.views import Record, View, attachments_of, routine_answer
from boardroom_client.net.dialling import CannotConnect, NeedsPassword, UnknownToken
from boardroom_client.profile.keyring import ProfileKeyring, retire_token
from boardroom_client.profile.profile import Profile, default_folder
from boardroom_client.profile.stored import CannotUse
from boardroom_client.scripting.library import Player, connected, follow_rematches
from boardroom_protocol import PROTOCOL_VERSION, TABLE_FEATURES
from boardroom_protocol.answers import Welcome
from boardroom_protocol.links import BadLink, Link, parse_link
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.requests import Hello
from boardroom_protocol.text import MAX_NAME_LENGTH, plain

# The game has gone on meanwhile, which is no fault of the bot's.
_OVERTAKEN = (Code.STALE, Code.OUT_OF_TIME, Code.GAME_OVER)

_app = new_app()


class _BotKeyring(ProfileKeyring):
    """Its profile is for one address, so nobody has to be asked about a new one."""

    def __init__(self, profile: Profile, password: str | None) -> None:
        super().__init__(profile, is_own_server=False)
        self._password = password

    def secrets_for(self, server: str, link: Link) -> tuple[str | None, str | None]:
        return super().secrets_for(server, link)[0], self._password

    def keep(self, link: Link, welcome: Welcome) -> None:
        super().keep(link, welcome)
        while self._profile.warnings:
            print(self._profile.warnings.popleft()(), file=sys.stderr, flush=True)


@_app.command()
def _seat(
    file: Annotated[Path, typer.Argument(help="A Python file with a function choose(view).")],
    link: Annotated[str, typer.Argument(help="The table's link.")],
    name: Annotated[str | None, typer.Option(help="Instead of the file's.")] = None,
    password: Annotated[str | None, typer.Option(envvar="BOARDROOM_PASSWORD", help="The server's.")] = None,
    seconds: Annotated[float, typer.Option(min=0.01, max=3600, help="Its time for a move.")] = SECONDS_A_MOVE,
    version: Version = False,
) -> None:
    """Seat the bot in a Python file at a table, until the game ends."""
    table = parse_link(link)
    if table.table is None:
        raise BadLink("That link names no table. Press Copy link at the table, and give all of it.")
    hello = Hello(PROTOCOL_VERSION, name or file.stem[:MAX_NAME_LENGTH], bot=True, features=TABLE_FEATURES)
    with closing(BotFile(file, seconds)) as bot:
        try:
            bot.load()
        except BotFault as fault:
            sys.exit(f"{file} cannot play. {fault}")
        with _own_profile(f"{hello.name} {table.url}") as profile:
            try:
                asyncio.run(_sit(bot, table, hello, _BotKeyring(profile, password)))
            except UnknownToken as unknown:
                retire_token(profile, unknown.server)
                asyncio.run(_sit(bot, table, hello, _BotKeyring(profile, password)))


@contextmanager
def _own_profile(key: str) -> Iterator[Profile]:
    """Started again with the same `key`, a bot returns to its seat. Two that run at once are two players."""
    for number in count(1):
        folder = default_folder() / "bots" / f"{hashlib.sha256(key.encode(errors='replace')).hexdigest()[:12]}-{number}"
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with suppress(filelock.Timeout), filelock.FileLock(folder / "lock", blocking=False):
            yield Profile(folder)
            return


async def _sit(bot: BotFile, link: Link, hello: Hello, keyring: _BotKeyring) -> None:
    async with connected(link, hello, keyring, partial(print, file=sys.stderr, flush=True)) as player:
        await follow_rematches(player)
        if not player.seats:
            raise CannotConnect("That table has no open seat. Set one to Open before the game starts.")
        print(f"Seated as {plain(player.names[player.seats[0]])}.", flush=True)
        told: set[str] = set()
        async for view in player.views():
            if view.result is not None:
                print(_outcome(player, view))
            elif view.default is not None:
                await _play(player, bot, view, told)


async def _play(player: Player, bot: BotFile, view: View, told: set[str]) -> None:
    intent, trouble = routine_answer(view), None
    try:
        if intent is None and not bot.is_given_up:
            question = (view.game, dict(view), attachments_of(view), secrets.randbits(32))
            intent = Record(await asyncio.to_thread(bot.choose, *question))
        await player.act(intent or view.default or {})
    except asyncio.CancelledError:
        bot.close()  # Or Ctrl+C would wait for its thread.
        raise
    except BotFault as fault:
        trouble = f"{fault.traceback}{bot.path} failed. {fault}"
    except Refusal as refusal:
        if refusal.code == Code.TOO_MANY:
            raise
        trouble = None if refusal.code in _OVERTAKEN else f"{bot.path} was refused. {refusal}"
    if trouble is None:
        return
    if trouble not in told:
        told.add(trouble)
        print(f"{trouble.rstrip('.')}. A simple move is played.", file=sys.stderr, flush=True)
    with suppress(Refusal):
        await player.act((await player.view()).default or {})


def _outcome(player: Player, view: View) -> str:
    if view.result.draw:
        return "A draw."
    *mates, last = (plain(player.names[seat]) for seat in view.result.winners)
    return f"{', '.join(mates)} and {last} win." if mates else f"{last} wins."


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        # Given no arguments, Typer would expand $, % and * in them on Windows.
        sys.exit(_app(sys.argv[1:], prog_name="boardroom-bot", standalone_mode=False))
    except NeedsPassword as refusal:
        sys.exit(f"{refusal} Give it in BOARDROOM_PASSWORD, or with --password.")
    except (BadLink, CannotUse, CannotConnect, Refusal, OSError) as mistake:
        sys.exit(plain(str(mistake)))
    except typer.TyperException as mistake:
        sys.exit(f"{mistake.format_message().rstrip('.')}. See boardroom-bot --help.")


if __name__ == "__main__":
    main()
