"""K25: the cards of the seat that is shown, and the three of them that are picked for a trade."""

from functools import partial

from pygame import Rect

from boardroom_client.games.conquest.model.scene import Scene
from boardroom_client.ui import theme
from boardroom_client.ui.canvas import Canvas, Point
from boardroom_client.ui.controls import Ui
from boardroom_protocol.conquest import intents
from boardroom_protocol.conquest.secrets import Card, CardKind
from boardroom_protocol.conquest.views import TradeOffer
from boardroom_protocol.words import _, ngettext

SET = 3
_WIDEST, _GAP, _NAMED_FROM = 148, 6, 88
_FIGURES = (CardKind.INFANTRY, CardKind.CAVALRY, CardKind.CANNON)


class Hand:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._offered: tuple[TradeOffer, ...] = ()
        self.picked: list[int] = []
        self.pointed_country: int | None = None
        self.follow(scene)

    def follow(self, scene: Scene) -> None:
        """The best trade is picked whenever the choice changes."""
        self._scene = scene
        if (offered := scene.view.offers.trade) != self._offered:
            self._offered, self.picked = offered, list(offered[0].cards) if offered else []

    @property
    def cards(self) -> tuple[Card, ...]:
        view = self._scene.view
        return () if view.seat is None else view.players[view.seat].hand

    @property
    def offer(self) -> TradeOffer | None:
        return next((offer for offer in self._offered if set(offer.cards) == set(self.picked)), None)

    @property
    def trade(self) -> intents.Trade | None:
        """In the order of picking, which decides who gets the bonus. Whether it is a set is for the server to say."""
        return intents.Trade((self.picked[0], self.picked[1], self.picked[2])) if len(self.picked) == SET else None

    @property
    def advice(self) -> str:
        if (offer := self.offer) is None:
            return _("Pick three alike, or one of each")
        is_best, bonus = offer == self._offered[0], self._scene.view.card_bonus
        pictured = {card.id: card.country for card in self.cards if bonus and card.id in bonus.cards}
        country = next((pictured[card] for card in self.picked if card in pictured), None)
        if bonus is None or country is None:
            if is_best:
                return ngettext("Best set: {count} army", "Best set: {count} armies", offer.armies)
            return ngettext("This set: {count} army", "This set: {count} armies", offer.armies)
        name = self._scene.map.countries[country].short_name
        if is_best:
            return ngettext(
                "Best set: {count} army, and {bonus} on {country}",
                "Best set: {count} armies, and {bonus} on {country}",
                offer.armies,
                bonus=bonus.armies,
                country=name,
            )
        return ngettext(
            "This set: {count} army, and {bonus} on {country}",
            "This set: {count} armies, and {bonus} on {country}",
            offer.armies,
            bonus=bonus.armies,
            country=name,
        )

    def draw(self, ui: Ui, room: Rect) -> int:
        """From the right. Returns where the cards begin."""
        cards = self.cards
        step = min(_WIDEST + _GAP, (room.width + _GAP) // max(1, len(cards)))
        left = room.right + _GAP - step * len(cards)
        for number, card in enumerate(cards):
            self._draw_card(ui, Rect(left + number * step, room.top, step - _GAP, room.height), card)
        return left

    def _draw_card(self, ui: Ui, rect: Rect, card: Card) -> None:
        canvas, is_picked = ui.canvas, card.id in self.picked
        country = None if card.country is None else self._scene.map.countries[card.country]
        label = card_name(self._scene, card)
        is_own = self._scene.owns(card.country)
        pick = partial(self.pick, card.id) if self._offered else None
        if ui.place(label, rect, pick, tip=_("{card} (yours)", card=label) if is_own else label):
            self.pointed_country = card.country
        canvas.box(
            rect, "#3B4654" if is_picked else theme.BUTTON, theme.MAIN if is_picked else theme.LINE, 8, 1 + is_picked
        )
        is_named = rect.width >= _NAMED_FROM
        middle = (rect.left + 22 if is_named else rect.centerx, rect.centery)
        draw_figure(canvas, card, middle, 26)
        if is_named:
            name, colour = country.short_name if country else _("Joker"), theme.GOOD if is_own else theme.TEXT
            canvas.text(name, theme.BADGE, colour, (rect.left + 42, rect.centery), room=rect.width - 47)

    def pick(self, card: int) -> None:
        self.picked = (
            [other for other in self.picked if other != card] if card in self.picked else [*self.picked, card][-SET:]
        )


def card_name(scene: Scene, card: Card) -> str:
    if card.country is None:
        return _("Joker: stands for any kind")
    country = scene.country(card.country)
    names: dict[str, str] = {
        CardKind.INFANTRY: _("Infantry: {country}", country=country),
        CardKind.CAVALRY: _("Cavalry: {country}", country=country),
        CardKind.CANNON: _("Cannon: {country}", country=country),
    }
    return names.get(card.kind, country)


def draw_figure(canvas: Canvas, card: Card, middle: Point, size: int) -> None:
    if card.kind in _FIGURES:
        canvas.icon(card.kind, middle, size)
    else:
        canvas.icon("bolt", middle, size - 6, theme.WARN)
