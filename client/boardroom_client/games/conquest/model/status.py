"""K16: who is up, and what the game expects of them."""

from dataclasses import dataclass

from boardroom_client.games.conquest.model.orders import Orders
from boardroom_client.games.conquest.model.scene import Scene
from boardroom_client.phrases import listed, shortened
from boardroom_protocol.conquest.views import Battle, Phase
from boardroom_protocol.seats import Control
from boardroom_protocol.text import counted

_SHORT_NAME, _LONG_NAME = 14, 28
_DOING: dict[str, str] = {
    Phase.DRAFT: "is claiming a country",
    Phase.CAPITAL: "is naming a capital",
    Phase.PLACE: "is placing",
    Phase.ATTACK: "is attacking",
    Phase.OCCUPY: "is moving in",
}


@dataclass(frozen=True)
class Status:
    seat: int
    title: str
    hint: str


def armies(count: int) -> str:
    return counted(count, "army", "armies")


def outcome(scene: Scene) -> str:
    winners = scene.view.result.winners if scene.view.result else ()
    if len(winners) != 1:
        return f"A draw between {listed(['you' if scene.is_you(seat) else scene.name(seat) for seat in winners])}"
    return "You win!" if scene.is_you(winners[0]) else f"{shortened(scene.name(winners[0]), 22)} wins"


def status(scene: Scene, orders: Orders, command_key: str) -> Status:
    view, seat = scene.view, scene.snapshot.seat
    if view.result is not None:
        return Status(view.result.ranking[0], outcome(scene), f"The game ended in round {view.round}.")
    if seat is None or not scene.is_up:
        return _of_others(scene)
    task, hint = _own_task(scene, orders, seat, command_key)
    is_turn = view.phase not in (Phase.VOTE, Phase.DEFEND, Phase.OCCUPY) or view.offers.end_turn
    who = _short(scene, seat) if scene.shares_screen else "Your turn" if is_turn else ""
    return Status(seat, f"{who}: {task}" if who else task[0].upper() + task[1:], hint)


def covered_status(scene: Scene) -> Status:
    """For a defence or a vote in front of the others at the screen. It names no country and no attacker."""
    seat, battle = scene.snapshot.seat or 0, scene.view.battle
    if battle is None:
        return Status(seat, f"{_short(scene, seat)}: go on, or redistribute?", "Everyone has placed.")
    how = "a blitz" if battle.down_to else armies(battle.armies)
    return Status(seat, f"{_short(scene, seat)}: defend", f"One of your countries is attacked with {how}.")


def _short(scene: Scene, seat: int) -> str:
    """The bar has less room when it holds buttons."""
    return shortened(scene.name(seat), _SHORT_NAME if scene.is_up else _LONG_NAME)


def _own_task(scene: Scene, orders: Orders, seat: int, command_key: str) -> tuple[str, str]:
    view, offers = scene.view, scene.view.offers
    if offers.claim:
        return "claim a country", f"Click a lit one. {len(offers.claim)} are still free."
    if offers.capital:
        return "name your capital", "Click one of your countries. Whoever holds all capitals wins."
    if offers.must_trade:
        return "trade cards", "You hold too many to go on. Pick three, or trade the best set."
    if offers.place:
        hint = f"Click a lit country: Shift places five, {command_key} all. Right click takes back."
        later = view.players[seat].to_place - offers.place.most
        return (
            f"place {armies(offers.place.most)}",
            f"{later} more follow, three at a time. Click a lit country." if later else hint,
        )
    if offers.next_player and view.places_in_turn:
        return "all your armies are down", "Right click takes armies back. Go on when you are ready."
    if offers.next_player:
        task = "place your armies again" if view.redistributions else "all your armies are down"
        return task, "Right click takes armies back. Press Next player when you are done."
    if offers.defend and view.battle:
        return f"defend {scene.country(view.battle.target)}", _challenge(scene, view.battle)
    if march := orders.march:
        source, target = scene.country(march.source), scene.country(march.target)
        if march.is_conquest:
            return f"move into {target}", f"How many armies go in from {source}?"
        return "move armies", f"From {source} to {target}. This ends your turn."
    if offers.end_turn:
        return "move" if orders.is_moving else "attack", _turn_hint(scene, orders)
    return "go on, or redistribute?", "Everyone has placed. Redistribute lets all place these armies again."


def _turn_hint(scene: Scene, orders: Orders) -> str:
    offers = scene.view.offers
    if orders.source is not None and not orders.targets:
        name = scene.country(orders.source)
        if scene.view.armies[orders.source] == 1:
            return f"{name} has one army, and that must stay."
        return f"{name} has no {'neighbour of yours' if orders.is_moving else 'enemy neighbour'}."
    if orders.source is not None:
        if orders.dice is None and not orders.is_moving and scene.view.armies[orders.source] <= orders.down_to:
            return f"It is too weak to blitz down to {orders.down_to}."
        return "Drop the arrow on a lit country." if orders.is_dragging else "Now click a lit country."
    if orders.is_moving:
        reach = "any that is linked to it" if scene.view.rules.fortify == "connected" else "the next"
        return f"Drag from one of your countries to {reach}."
    if offers.attack:
        return "Drag from your country to an enemy beside it."
    return "No attack is left. Move, or end the turn." if offers.move else "No army is free. End the turn."


def _challenge(scene: Scene, battle: Battle) -> str:
    how = "blitzes" if battle.down_to else f"attacks with {armies(battle.armies)}"
    held = " Your answer holds for all of it." if battle.down_to else ""
    return f"{_short(scene, scene.view.turn)} {how} from {scene.country(battle.source)}.{held}"


def _of_others(scene: Scene) -> Status:
    view, awaited = scene.view, scene.snapshot.waiting_on or (scene.view.turn,)
    seat, name = awaited[0], _short(scene, awaited[0])
    if view.phase == Phase.VOTE:
        title = f"Waiting for {listed([_short(scene, other) for other in awaited])}"
        hint = "They choose whether to go on or to redistribute."
    elif view.phase == Phase.DEFEND and view.battle:
        title, hint = (
            f"{name} is defending {scene.country(view.battle.target)}",
            "They choose one army or two.",
        )
    else:
        title = f"{name} {_DOING.get(view.phase, 'is up')}"
        left = view.players[seat].to_place
        hint = f"{armies(left)} left to place." if view.phase == Phase.PLACE and left >= 0 else _own_standing(scene)
        if view.offers.vote:
            hint += " You can already vote on what follows when all have placed."
    if scene.seats[seat].stand_in:
        return Status(seat, f"A bot is playing for {'you' if scene.is_you(seat) else name}", hint)
    if scene.seats[seat].control == Control.ABSENT:
        return Status(seat, f"Waiting for {name}", "They are away. Their link, or Resume, brings them back.")
    return Status(seat, title, hint)


def _own_standing(scene: Scene) -> str:
    own = [scene.view.players[seat] for seat in scene.held_seats]
    if any(player.lost_in is None for player in own):
        return "You will be asked when there is something to decide."
    if not own:
        return "You are watching. The fog lifts when the game ends." if scene.view.rules.fog else "You are watching."
    return "You have resigned, and can watch." if own[0].resigned else "You are out, and can stay to watch."
