"""K16: who is up, and what the game expects of them. It has only a view to go by, so it can tell no secret."""

from collections.abc import Sequence

from boardroom_protocol.conquest import messages
from boardroom_protocol.conquest.secrets import UNSEEN
from boardroom_protocol.conquest.views import Battle, Phase, PlayerView, Result, View
from boardroom_protocol.lines import StatusLine
from boardroom_protocol.seats import Control
from boardroom_protocol.words import Message, Text
from boardroom_server.games.conquest.board import Board
from boardroom_server.games.conquest.state import Player
from boardroom_server.games.interface import Reader, Seats

# Looking up a member of an enum is slow, and each viewer of each move comes here.
_ABSENT, _VOTE, _DEFEND, _PLACE = Control.ABSENT.value, Phase.VOTE.value, Phase.DEFEND.value, Phase.PLACE.value


def addressed(reader: Reader, players: Sequence[Player | PlayerView]) -> int | None:
    """The seat that is called "you". Several people at one screen go by their names, and so do all in a replay."""
    is_one = len(reader.seats) == 1 and not reader.is_replay
    return reader.seats[0] if is_one and not players[reader.seats[0]].resigned else None


def status_line(view: View, board: Board, seats: Seats, reader: Reader) -> StatusLine:
    hint: Text | None
    if view.result is not None:
        seat, title = view.result.ranking[0], _outcome(view.result, seats, addressed(reader, view.players))
        hint = messages.ENDED_IN(round=view.round)
    elif view.seat is not None and view.seat in reader.awaited and not seats[view.seat].stand_in:
        seat, ((own, named), args, hint) = view.seat, _task(view, board, seats, view.seat)
        title = own(**args) if len(reader.seats) == 1 else named(name=seats[seat].name, **args)
    else:
        awaited = reader.awaited or (view.turn,)
        seat, (title, hint) = awaited[0], _of_others(view, board, seats, reader, awaited)
        if reader.is_replay:
            hint = None
        elif seats[seat].stand_in:
            is_you = seat == addressed(reader, view.players)
            title = messages.BOT_PLAYS_FOR_YOU() if is_you else messages.BOT_PLAYS_FOR(name=seats[seat].name)
        elif seats[seat].control == _ABSENT:
            title, hint = messages.WAITING_FOR(names=[seats[seat].name]), messages.IS_AWAY()
    return StatusLine(title.key, title.args, seat, hint)


def _outcome(result: Result, seats: Seats, you: int | None) -> Text:
    others = [seats[seat].name for seat in result.winners if seat != you]
    if result.draw:
        return (messages.YOUR_DRAW if you in result.winners else messages.DRAW)(names=others)
    if len(result.winners) > 1:
        return messages.YOUR_TEAM_WINS() if you in result.winners else messages.TEAM_WINS(names=others)
    return messages.WINS(name=others[0]) if others else messages.YOU_WIN()


def _task(
    view: View, board: Board, seats: Seats, seat: int
) -> tuple[tuple[Message, Message], dict[str, object], Text | None]:
    """The title's two wordings, its arguments, and the hint."""
    offers, battle = view.offers, view.battle
    if offers.claim:
        return messages.TASK_CLAIM, {}, messages.STILL_FREE(count=len(offers.claim))
    if offers.capital:
        return messages.TASK_CAPITAL, {}, messages.CAPITALS_WIN()
    if offers.must_trade:
        return messages.TASK_TRADE, {}, messages.TOO_MANY_CARDS()
    if offers.place:
        later = view.players[seat].to_place - offers.place.most
        return messages.TASK_PLACE, {"count": offers.place.most}, messages.MORE_FOLLOW(count=later) if later else None
    if offers.next_player:
        is_again = view.redistributions and not view.places_in_turn
        return messages.TASK_PLACE_AGAIN if is_again else messages.TASK_FINISH, {}, None
    if offers.defend and battle:
        challenge = _challenge(battle, board, seats[view.turn].name)
        return messages.TASK_DEFEND, {"country": board.names[battle.target]}, challenge
    if offers.occupy and battle:
        question = messages.HOW_MANY_GO_IN(country=board.names[battle.source])
        return messages.TASK_OCCUPY, {"country": board.names[battle.target]}, question
    if offers.moved:
        return messages.TASK_MOVE, {}, messages.MOVE_ON() if offers.move else messages.NO_ARMY_FREE()
    if offers.end_turn:
        stuck = messages.NO_ATTACK_LEFT if offers.move else messages.NO_ARMY_FREE
        return messages.TASK_ATTACK, {}, None if offers.attack else stuck()
    return messages.TASK_VOTE, {}, messages.ALL_HAVE_PLACED()


def _challenge(battle: Battle, board: Board, name: str) -> Text:
    """A defender sees the source even under fog, as it borders on their country."""
    if battle.down_to:
        return messages.BLITZES(name=name, country=board.names[battle.source])
    return messages.ATTACKS_WITH(name=name, count=battle.armies, country=board.names[battle.source])


def _of_others(view: View, board: Board, seats: Seats, reader: Reader, awaited: Sequence[int]) -> tuple[Text, Text]:
    if view.phase == _VOTE:
        return messages.WAITING_FOR(names=[seats[seat].name for seat in awaited]), messages.THEY_VOTE()
    if view.phase == _DEFEND and view.battle:
        name, country = seats[view.owners[view.battle.target]].name, board.names[view.battle.target]
        return messages.IS_DEFENDING(name=name, country=country), messages.THEY_DEFEND()
    left = view.players[awaited[0]].to_place
    hint = messages.LEFT_TO_PLACE(count=left) if view.phase == _PLACE and left != UNSEEN else _standing(view, reader)
    title = messages.IS_DOING.get(view.phase, messages.IS_UP)(name=seats[awaited[0]].name)
    return title, messages.MAY_VOTE_EARLY(before=hint) if view.offers.vote else hint


def _standing(view: View, reader: Reader) -> Text:
    for seat in reader.seats:
        if view.players[seat].lost_in is None:
            return messages.WILL_BE_ASKED()
    if not reader.seats:
        return messages.WATCHING_IN_FOG() if view.rules.fog else messages.WATCHING()
    if view.players[reader.seats[0]].resigned:
        return messages.WATCHING_RESIGNED()
    has_hope = any(view.players[mate].lost_in is None for mate in view.rules.side_of(reader.seats[0]))
    return messages.WATCHING_TEAM() if has_hope else messages.WATCHING_OUT()
