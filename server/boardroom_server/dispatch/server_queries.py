"""Answers the requests that are about the whole server, and no one table."""

from boardroom_protocol import messages, requests
from boardroom_protocol.answers import Choice, ChoicePage, Ok
from boardroom_protocol.refusals import Code, Refusal
from boardroom_server.games.interface import check_seat_count
from boardroom_server.model.listing import read_listings
from boardroom_server.model.viewers import Viewer
from boardroom_server.tables.services import Services

ServerQuery = (
    requests.GetRatings
    | requests.GetChoices
    | requests.GetPresets
    | requests.GetOdds
    | requests.WatchLobby
    | requests.ListTables
    | requests.AskToJoin
    | requests.LetIn
)

_MOST_LISTED = 500
_CHOICES_A_PAGE, _FINISHED_A_PAGE = 8, 100


async def answer(services: Services, viewer: Viewer, request: ServerQuery) -> None:
    player = viewer.person.id
    match request:
        case requests.GetRatings():
            board = await services.rater.leaderboard(services.game(request.game).name, player, request.table)
            viewer.send(Ok(request.id, ratings=board))
        case requests.GetChoices():
            values = list(services.game(request.game).choices(request.option).items())
            page = values[request.offset : request.offset + _CHOICES_A_PAGE]
            choices = tuple(Choice(value, make_preview()) for value, make_preview in page)
            viewer.send(Ok(request.id, choices=ChoicePage(choices, len(values))))
        case requests.GetPresets():
            game = services.game(request.game)
            if request.seat_count is not None:
                check_seat_count(game, request.seat_count)
            viewer.send(Ok(request.id, presets=game.presets(request.options or {}, request.seat_count)))
        case requests.GetOdds():
            viewer.send(Ok(request.id, odds=services.game(request.game).odds(request.battle)))
        case requests.WatchLobby():
            viewer.send(Ok(request.id))
            services.lobby.follow(viewer)
        case requests.AskToJoin() | requests.LetIn():
            _pass_join_request(services, viewer, request)
            viewer.send(Ok(request.id))
        case requests.ListTables():
            if request.finished:
                await services.rater.catch_up()  # Each row has its change of rating.
                rows = await services.store.index.finished_of(player, _FINISHED_A_PAGE, request.offset)
            else:
                rows = await services.store.index.unfinished_of(player, _MOST_LISTED)
            viewer.send(Ok(request.id, tables=tuple(read_listings(rows, player))))


def _pass_join_request(services: Services, viewer: Viewer, request: requests.AskToJoin | requests.LetIn) -> None:
    join_requests = services.lobby.join_requests
    if join_requests is None or not viewer.is_nearby:
        raise Refusal(Code.UNKNOWN_TABLE, messages.LINK_NEEDED())
    if isinstance(request, requests.LetIn):
        join_requests.answer(viewer, request.table, request.player, agree=request.agree)
    elif request.key is None:
        join_requests.withdraw(viewer)
    else:
        join_requests.ask(viewer, request.key)
