"""Has Master answer the moves that somebody tries in a review. Nothing of them is stored."""

from msgspec.structs import replace

from boardroom_protocol import messages, requests
from boardroom_protocol.answers import Ok
from boardroom_protocol.refusals import Code, Refusal
from boardroom_server.bots.question import Reviewing
from boardroom_server.games.written_moves import play_written
from boardroom_server.history import access
from boardroom_server.history.queries import History
from boardroom_server.model.snapshots import held_seats
from boardroom_server.model.state import TableState
from boardroom_server.model.viewers import Viewer
from boardroom_server.puzzles.own_games import OwnGames
from boardroom_server.tables.services import Services


async def answer(services: Services, history: History, viewer: Viewer, request: requests.TryMoves) -> Ok:
    replay_index, now = await history.look_up(viewer, request.table)
    if not access.has_review(now):
        raise Refusal(Code.NO_REVIEW, messages.NO_REVIEW())
    then, _ = await replay_index.at(request.step)
    history.charge(viewer, replay_index.cost_of(then.seq, then.seq))
    game, player = now.game, viewer.person.id
    *_, last = play_written(game, then.position, then.seats, request.moves, then.chance())
    async for running in OwnGames(services.store, history).running(viewer, game.name):
        if _bars_help(running, player):
            game.check_trial(last.position, running.position)
    own = held_seats(then, player)
    reviewing = Reviewing(request.step, request.step, own[0] if len(own) == 1 else None, is_trial=True)
    reply = await services.bots.review(replace(then, position=last.position), reviewing, player, viewer.address)
    return Ok(request.id, trial=reply.intent)


def _bars_help(running: TableState, player: str) -> bool:
    """Help is free only in a game against bots that can no longer raise one's rating."""
    return running.is_in_the_game(player) and (running.can_gain(player) or running.players != {player})
