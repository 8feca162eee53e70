"""Turns clicks and drags on the map into intents. What is legal is for the server to say."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from boardroom_client.games.conquest.model.scene import Scene
from boardroom_protocol.conquest import intents
from boardroom_protocol.conquest.views import AttackOffer, Range
from boardroom_protocol.words import _

_WITH_SHIFT = 5
_DEFAULT_ATTACK: tuple[int | None, int] = (3, 1)


class ModifierKeys(Protocol):
    @property
    def shift(self) -> bool: ...

    @property
    def command(self) -> bool: ...


@dataclass
class March:
    """K21: armies on their way. Nothing is sent until Finish. `arrived` of them are in the target already."""

    source: int
    target: int
    allowed: Range
    arrived: int
    armies: int

    @property
    def is_conquest(self) -> bool:
        return self.arrived > 0

    def step(self, armies: int) -> None:
        self.armies = min(self.allowed.most, max(self.allowed.least, self.armies + armies))


class Orders:
    """`dice` is the attack that a drag makes: 1, 2 or 3 armies, or None for a blitz."""

    def __init__(self, scene: Scene, keys: ModifierKeys, act: Callable[[intents.Intent], None]) -> None:
        self._scene = scene
        self._keys = keys
        self._act = act
        self.dice, self.down_to = _DEFAULT_ATTACK
        self._attack_settings: dict[int, tuple[int | None, int]] = {}
        self.is_moving = False
        self.source: int | None = None
        self.march: March | None = None
        self.is_dragging = False
        self._pressed: int | None = None
        self._was_chosen = False
        self.follow(scene)

    def follow(self, scene: Scene) -> None:
        before, self._scene = self._scene, scene
        view = scene.view
        if before.view.turn != view.turn:
            # People at one screen each keep their own way to attack.
            self._attack_settings[before.view.turn] = (self.dice, self.down_to)
            self.dice, self.down_to = self._attack_settings.get(view.turn, _DEFAULT_ATTACK)
        if (before.view.round, before.view.turn) != (view.round, view.turn) or not self.is_playing_turn:
            self.cancel()
        if before.snapshot.prompt != scene.snapshot.prompt:
            self.march = None
        if view.offers.occupy and view.battle and self.march is None:
            least = view.offers.occupy.least
            self.march = March(view.battle.source, view.battle.target, view.offers.occupy, least, least)
        if self.source is not None and view.offers.end_turn and not self.targets and before.view != view:
            self.source = None

    @property
    def is_playing_turn(self) -> bool:
        """Also while the defender chooses, when this screen may show the defender's view."""
        view = self._scene.view
        return view.offers.end_turn or (view.battle is not None and view.turn in self._scene.snapshot.you)

    @property
    def takes_clicks(self) -> bool:
        offers = self._scene.view.offers
        is_placing = offers.place or offers.take_back or offers.must_trade
        return bool(is_placing or offers.end_turn or offers.occupy or offers.claim or offers.capital)

    @property
    def targets(self) -> list[int]:
        """Where the chosen country may attack or, in the Move mode, send armies."""
        offers = self._scene.view.offers
        if self.is_moving:
            return [
                target for offer in offers.move if offer.source == self.source for target in offers.destinations(offer)
            ]
        return [offer.target for offer in offers.attack if offer.source == self.source]

    def attack_on(self, target: int | None) -> AttackOffer | None:
        """From the chosen country or, with none chosen, from the best."""
        offers = (
            offer
            for offer in self._scene.view.offers.attack
            if offer.target == target and self.source in (None, offer.source)
        )
        return None if self.is_moving or self.march else max(offers, key=lambda offer: offer.odds, default=None)

    def choose_attack(self, dice: int | None) -> None:
        self.dice, self.is_moving = dice, False

    def choose_blitz_limit(self, down_to: int) -> None:
        self.down_to = down_to
        self.choose_attack(None)

    def toggle_moving(self) -> None:
        self.is_moving = not self.is_moving

    @property
    def can_cancel(self) -> bool:
        return not self.march.is_conquest if self.march else self.source is not None or self.is_moving

    def cancel(self) -> None:
        self.source, self.is_moving, self.is_dragging, self._pressed = None, False, False, None
        if self.march and not self.march.is_conquest:
            self.march = None

    def finish_march(self) -> None:
        march = self.march
        if march and march.is_conquest:
            self.source = march.target if march.armies > 1 else march.source
            self._act(intents.Occupy(march.armies))
        elif march:
            self._act(intents.Move(march.source, march.target, march.armies))

    def press(self, country: int, *, is_right: bool) -> None:
        offers = self._scene.view.offers
        if self.march:
            if country in (self.march.source, self.march.target):
                is_forward = (country == self.march.target) != is_right
                self.march.step(self._amount(self.march.allowed.most) * (1 if is_forward else -1))
        elif offers.claim or offers.capital:
            if not is_right:
                self._act(intents.Claim(country) if offers.claim else intents.NameCapital(country))
        elif offers.must_trade and not is_right:
            self._act(intents.Place(country))  # The refusal says why.
        elif offers.place or offers.take_back:
            self._place(country, is_right)
        elif not offers.end_turn:
            self._pressed = None
        elif is_right:
            self.cancel()
        elif self._scene.owns(country) and country not in self.targets:
            self._was_chosen, self.source, self._pressed = country == self.source, country, country
        else:
            self._pressed, self._was_chosen = country, False

    def drag(self, over: int | None) -> None:
        """The pointer has moved, and is over that country."""
        if self._pressed is not None and over != self._pressed and self._scene.owns(self._pressed):
            self.source, self.is_dragging = self._pressed, True

    def release(self, country: int | None) -> str | None:
        """Returns advice, if the click could not mean anything."""
        pressed, was_dragging = self._pressed, self.is_dragging
        self._pressed, self.is_dragging = None, False
        if pressed is None or country is None or not (was_dragging or country == pressed):
            return None
        if country == self.source:
            self.source = None if self._was_chosen and not was_dragging else country
            return None
        if self.source is None:
            return _(
                "First click one of your own countries, or drag from it to {country}.",
                country=self._scene.country(country),
            )
        if self.is_moving or self._scene.owns(country):
            self._move(self.source, country)
        else:
            self._attack(self.source, country)
        return None

    def _amount(self, most: int) -> int:
        """K17."""
        return most if self._keys.command else min(most, _WITH_SHIFT) if self._keys.shift else 1

    def _place(self, country: int, is_right: bool) -> None:
        offers = self._scene.view.offers
        if is_right:
            most = next((offer.most for offer in offers.take_back if offer.country == country), 1)
            self._act(intents.TakeBack(country, self._amount(most)))
        else:
            self._act(intents.Place(country, self._amount(offers.place.most if offers.place else 1)))

    def _attack(self, source: int, target: int) -> None:
        if self.dice is None:
            self._act(intents.Blitz(source, target, self.down_to))
        else:
            offer = self.attack_on(target)
            self._act(intents.Attack(source, target, min(self.dice, offer.most) if offer else 1))

    def _move(self, source: int, target: int) -> None:
        offers = self._scene.view.offers
        offer = next((offer for offer in offers.move if offer.source == source), None)
        if offer is None or target not in offers.destinations(offer):
            self._act(intents.Move(source, target, 1))  # Its refusal says why not.
        else:
            self.march = March(source, target, Range(1, offer.most), 0, 1)
