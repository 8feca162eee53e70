"""What is lit and pointed at on the map."""

from boardroom_client.games.conquest.map.board import Marks
from boardroom_client.games.conquest.map.effects import Effects
from boardroom_client.games.conquest.model.orders import Orders, Purpose
from boardroom_client.games.conquest.model.scene import Scene
from boardroom_client.ui import theme
from boardroom_protocol.conquest.secrets import UNSEEN

_HOVER, _OFFERED = 0.4, 0.75


def marks_for(scene: Scene, orders: Orders, effects: Effects, pointed: int | None, advised: tuple[int, ...]) -> Marks:
    view, marks = scene.view, Marks()
    offers = view.offers
    if pointed is not None:
        marks.lit[pointed] = _HOVER
    for country in offers.place.countries if offers.place else offers.claim or offers.capital:
        marks.lit[country] = 1 if country == pointed else _OFFERED
    marks.changing = {offer.country: view.armies[offer.country] for offer in offers.take_back}
    if front := orders.march or view.battle:
        marks.arrow = (front.source, front.target)
        marks.lit |= {front.source: _OFFERED, front.target: 1}
        marks.chosen = marks.arrow
    elif orders.source is not None:
        marks.lit |= {orders.source: _OFFERED} | dict.fromkeys(orders.targets, 1)
        if pointed is not None and pointed in orders.targets:
            marks.arrow = (orders.source, pointed)
        marks.chosen = marks.arrow or (orders.source,)
        marks.dragged_from = orders.source if orders.is_dragging else None
    else:
        show_last_action(marks, scene, effects)
    if march := orders.march:
        going = march.armies - march.arrived
        marks.changing = {
            march.source: view.armies[march.source] - going,
        } | ({} if march.purpose is Purpose.ATTACK else {march.target: view.armies[march.target] + going})
        marks.lit |= {country: 1 if country == pointed else _OFFERED for country in orders.onward_targets}
    if advised and orders.source is None:
        marks.lit = dict.fromkeys(advised, 1)
        marks.arrow, marks.arrow_colour = (advised[0], advised[1]) if len(advised) == 2 else None, theme.MAIN_HOVER
    # Under fog, one end of an arrow can be out of sight.
    marks.lit.pop(UNSEEN, None)
    if marks.arrow is not None and UNSEEN in marks.arrow:
        marks.arrow = None
    return marks


def show_last_action(marks: Marks, scene: Scene, effects: Effects) -> None:
    if (past := effects.arrow) and UNSEEN not in (past.source, past.target):
        marks.arrow = (past.source, past.target)
        marks.arrow_colour = theme.seat_colours(scene.flag(past.seat)).flag
