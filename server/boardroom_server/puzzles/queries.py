"""Answers the requests about puzzles. It remembers no try: each request brings all of its moves."""

from collections.abc import Awaitable, Callable

import msgspec

from boardroom_protocol import puzzle_messages, requests
from boardroom_protocol.answers import Ok
from boardroom_protocol.puzzles import Outcome, PuzzleAnswer, PuzzleList
from boardroom_protocol.refusals import Code, Refusal
from boardroom_server.bots.puzzle_work import Found, Judgement, Judging, PuzzleWork, Searching
from boardroom_server.games.interface import AnyGame
from boardroom_server.games.puzzle_book import PuzzleBook
from boardroom_server.history.queries import History
from boardroom_server.history.running_games import games_without_help
from boardroom_server.model.viewers import Viewer
from boardroom_server.puzzles.collection import Collection
from boardroom_server.puzzles.own_games import OwnGames
from boardroom_server.store import Store

PuzzleQuery = requests.ListPuzzles | requests.PlayPuzzle
Work = Callable[[str, PuzzleWork, str, str], Awaitable[object]]


class Puzzles:
    """`work` has a game's bot do that, for a player at an address."""

    def __init__(self, store: Store, history: History, work: Work) -> None:
        self._store, self._history, self._work = store, history, work
        self._own_games = OwnGames(store, history)

    async def answer(self, viewer: Viewer, game: AnyGame, request: PuzzleQuery) -> Ok:
        if game.puzzles is None:
            raise Refusal(Code.UNKNOWN_PUZZLE, puzzle_messages.NO_PUZZLES())
        if isinstance(request, requests.ListPuzzles):
            return Ok(request.id, puzzles=await self._list(viewer, game.puzzles, request))
        for move in request.moves:
            game.intents.read(move)
        return Ok(request.id, puzzle=await self._play(viewer, game.puzzles, request))

    async def _list(self, viewer: Viewer, book: PuzzleBook, request: requests.ListPuzzles) -> PuzzleList:
        player, game = viewer.person.id, request.game
        unsearched = await self._own_games.unsearched(player, game)
        if request.search and unsearched:
            listing = unsearched.pop(0)
            searching = Searching(await self._own_games.moves_in(viewer, listing.table))
            found = msgspec.convert(await self._work(game, searching, player, viewer.address), Found)
            # Progress on a shipped one must not be deleted with a game.
            shipped = {puzzle.id for _, puzzles in book.sets() for puzzle in puzzles}
            await self._own_games.keep(player, listing, (each for each in found.puzzles if each.id not in shipped))
        return (await self._collection(player, game, book)).as_list(len(unsearched))

    async def _play(self, viewer: Viewer, book: PuzzleBook, request: requests.PlayPuzzle) -> PuzzleAnswer:
        player, game = viewer.person.id, request.game
        collection = await self._collection(player, game, book)
        puzzle = collection.member(request.puzzle).puzzle
        async for running in games_without_help(self._store.index, self._history, viewer, game):
            if book.would_help(puzzle, running.position):
                raise Refusal(Code.WRONG_PHASE, puzzle_messages.IN_PLAY())
        judging = Judging(puzzle, request.moves, request.help)
        judgement = msgspec.convert(await self._work(game, judging, player, viewer.address), Judgement)
        if (verdict := judgement.verdict) is None:
            raise Refusal(Code.ILLEGAL_MOVE, judgement.illegal or puzzle_messages.FAILED())
        if request.moves or request.help:
            is_solved = verdict.outcome == Outcome.SOLVED
            await self._store.puzzles.note(player, game, puzzle.id, is_solved=is_solved, had_help=bool(request.help))
            collection = await self._collection(player, game, book)
        member = collection.member(puzzle.id)
        return PuzzleAnswer(member.listed, member.level, verdict, collection.after(puzzle.id))

    async def _collection(self, player: str, game: str, book: PuzzleBook) -> Collection:
        own, progress = await self._own_games.puzzles(player, game), await self._store.puzzles.progress(player, game)
        return Collection(book, own, progress)
