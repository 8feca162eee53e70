"""K16: the server's status line, with what depends on this window's selection, mouse and keys."""

from dataclasses import dataclass

from boardroom_client.games.conquest.model.orders import March, Orders, Purpose
from boardroom_client.games.conquest.model.scene import Scene
from boardroom_client.phrases import shortened
from boardroom_protocol.formats import sentences
from boardroom_protocol.words import _, ngettext

_SHORT_NAME, _LONG_NAME = 14, 28


@dataclass(frozen=True)
class Status:
    seat: int
    title: str
    hint: str


def status(scene: Scene, orders: Orders, command_key: str) -> Status:
    line, seat, offers = scene.snapshot.status_line, scene.snapshot.seat, scene.view.offers
    longest = _SHORT_NAME if scene.is_up else _LONG_NAME  # The bar has less room when it holds buttons.
    title, hint = scene.say(line, longest), scene.say(line.hint if line else None, longest)
    if seat is None or not scene.is_up:
        about = line.seat if line and line.seat is not None and 0 <= line.seat < len(scene.seats) else scene.view.turn
        return Status(about, title, hint)
    name = shortened(scene.name(seat), _SHORT_NAME)
    if offers.claim:
        hint = sentences(_("Click a lit country."), hint)
    elif offers.capital:
        hint = sentences(_("Click one of your countries."), hint)
    elif offers.place and hint:
        hint = sentences(hint, _("Click a lit country."))
    elif offers.place:
        hint = _("Click a lit country: Shift places five, {key} all. Right click takes back.", key=command_key)
    elif offers.next_player and scene.view.places_in_turn:
        hint = _("Right click takes armies back. Go on when you are ready.")
    elif offers.next_player:
        hint = _("Right click takes armies back. Press Next player when you are done.")
    elif (march := orders.march) and march.purpose is Purpose.MOVE:
        title = _("{name}: move armies", name=name) if scene.shares_screen else _("Your turn: move armies")
        hint = _move_hint(scene, march)
    elif march and march.purpose is Purpose.ATTACK:
        title = _("Attack {country}", country=scene.country(march.target))
        hint = (
            ngettext("It falls, and {count} army moves in.", "It falls, and {count} armies move in.", orders.arriving)
            if orders.arriving
            else _("It holds, and all whom you send are lost.")
        )
    elif orders.onward_targets:
        hint = _("Finish, or click the next enemy to attack on.")
    elif offers.end_turn:
        if orders.is_moving:
            title = _("{name}: move", name=name) if scene.shares_screen else _("Your turn: move")
        hint = _selection_hint(scene, orders) or hint or _("Drag from your country to an enemy beside it.")
    return Status(seat, title, hint)


def covered_status(scene: Scene) -> Status:
    """For a defence or a vote in front of the others at the screen. It names no country and no attacker."""
    seat, battle = scene.snapshot.seat or 0, scene.view.battle
    name = shortened(scene.name(seat), _SHORT_NAME)
    if battle is None:
        return Status(seat, _("{name}: go on, or redistribute?", name=name), _("Everyone has placed."))
    hint = ngettext(
        "One of your countries is attacked with {count} army.",
        "One of your countries is attacked with {count} armies.",
        battle.armies,
    )
    blitz = _("One of your countries is attacked with a blitz.")
    return Status(seat, _("{name}: defend", name=name), blitz if battle.down_to else hint)


def _move_hint(scene: Scene, march: March) -> str:
    source, target = (scene.map.countries[end].short_name for end in (march.source, march.target))
    if not scene.owns(march.target):
        way = _(
            "They become {name}’s, in {target}.",
            name=shortened(scene.name(scene.view.owners[march.target]), _SHORT_NAME),
            target=target,
        )
    else:
        way = _("From {source} to {target}.", source=source, target=target)
    if not scene.view.rules.has_unlimited_moves:
        return sentences(_("This ends your turn."), way)
    return way if scene.view.offers.moved else sentences(_("This ends your attacks."), way)


def _selection_hint(scene: Scene, orders: Orders) -> str:
    if orders.source is None:
        if orders.is_moving and scene.view.offers.zones:
            return _("Drag from one of your countries to any that is linked to it.")
        return _("Drag from one of your countries to the next.") if orders.is_moving else ""
    country, armies = scene.country(orders.source), scene.view.armies[orders.source]
    if not orders.targets and armies == 1:
        return _("{country} has one army, and that must stay.", country=country)
    if not orders.targets and orders.only_moves:
        return _("{country} has no neighbour of yours.", country=country)
    if not orders.targets:
        return _("{country} has no enemy neighbour.", country=country)
    if scene.view.rules.has_dice and orders.dice is None and not orders.only_moves and armies <= orders.down_to:
        return _("It is too weak to blitz down to {armies}.", armies=orders.down_to)
    return _("Drop the arrow on a lit country.") if orders.is_dragging else _("Now click a lit country.")
