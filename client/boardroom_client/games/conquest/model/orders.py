"""Turns clicks and drags on the map into intents. What is legal is for the server to say."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple, Protocol

from boardroom_client.games.conquest.model.scene import Scene
from boardroom_protocol.conquest import intents
from boardroom_protocol.conquest.views import AttackOffer, Range
from boardroom_protocol.words import _

_WITH_SHIFT = 5
BLITZ_LIMITS = (1, 2, 3, 5, 10, 20)


class AttackChoice(NamedTuple):
    """`dice` is 1, 2 or 3 for a single roll, or None for a blitz."""

    dice: int | None = None
    down_to: int = 1


class ModifierKeys(Protocol):
    @property
    def shift(self) -> bool: ...

    @property
    def command(self) -> bool: ...


class Purpose(Enum):
    OCCUPY = auto()
    MOVE = auto()
    ATTACK = auto()
    """K42: without dice, the attacker chooses how many to send."""


@dataclass
class March:
    """K21: armies on their way. Nothing is sent until Finish. `arrived` of them are in the target already."""

    purpose: Purpose
    source: int
    target: int
    allowed: Range
    arrived: int
    armies: int
    _typed: str = ""

    @property
    def is_conquest(self) -> bool:
        return self.purpose is Purpose.OCCUPY

    def choose(self, armies: int) -> None:
        self.armies, self._typed = min(self.allowed.most, max(self.allowed.least, armies)), ""

    def step(self, armies: int) -> None:
        self.choose(self.armies + armies)

    def type(self, digit: str) -> None:
        """A digit that would make the number too large begins a new one."""
        typed = self._typed + digit if int(self._typed + digit) <= self.allowed.most else digit
        self.choose(int(typed))
        self._typed = typed.lstrip("0")


class Orders:
    """`dice` and `down_to` are the attack that a drag makes. It begins as `usual`, and `remember` hears of changes."""

    def __init__(
        self,
        scene: Scene,
        keys: ModifierKeys,
        act: Callable[[intents.Intent], None],
        usual: AttackChoice,
        remember: Callable[[AttackChoice], None],
    ) -> None:
        self._scene = scene
        self._keys = keys
        self._act = act
        self._usual, self._remember = usual, remember
        self.dice, self.down_to = usual
        self._attack_choices: dict[int, AttackChoice] = {}
        self.is_moving = False
        self.source: int | None = None
        self.march: March | None = None
        self.is_dragging = False
        self._pressed: int | None = None
        self._was_chosen = False
        self._attacked: int | None = None
        self._next_attack: tuple[int, int] | None = None
        self.follow(scene)

    def follow(self, scene: Scene) -> None:
        before, self._scene = self._scene, scene
        view = scene.view
        if before.view.turn != view.turn and scene.shares_screen:
            # People at one screen each keep their own way to attack.
            self._attack_choices[before.view.turn] = AttackChoice(self.dice, self.down_to)
            self.dice, self.down_to = self._attack_choices.get(view.turn, self._usual)
        has_moved = before.view.offers.moved != view.offers.moved
        if (before.view.round, before.view.turn) != (view.round, view.turn) or not self.is_playing_turn or has_moved:
            self.cancel()
        has_gone_on = before.snapshot.prompt != scene.snapshot.prompt or before.view.armies != view.armies
        if has_gone_on:
            self.march = None
        if (allowed := view.offers.occupy) and view.battle and self.march is None:
            source, target = view.battle.source, view.battle.target
            self.march = March(Purpose.OCCUPY, source, target, allowed, allowed.least, allowed.most)
        if view.offers.must_trade:  # The new armies may go elsewhere, and change the plan.
            self._next_attack = None
        if has_gone_on and view.offers.end_turn:
            self._press_on()
        if self.source is not None and view.offers.end_turn and not self.targets and before.view != view:
            self.source = None

    def _press_on(self) -> None:
        """The choice follows the armies into a conquest, and the attack that waited for them goes ahead."""
        attacks = [(offer.source, offer.target) for offer in self._scene.view.offers.attack]
        taken, waiting, self._attacked, self._next_attack = self._attacked, self._next_attack, None, None
        if any(source == taken for source, _target in attacks):
            self.source = taken
        if waiting is not None and waiting in attacks:
            self.source = waiting[0]
            self._attack(*waiting)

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
    def only_moves(self) -> bool:
        """By choice, or because a move has ended the attacks (K40)."""
        return self.is_moving or self._scene.view.offers.moved > 0

    @property
    def targets(self) -> list[int]:
        """Where the chosen country may attack or, in the Move mode, send armies."""
        offers = self._scene.view.offers
        if self.only_moves:
            return [
                target for offer in offers.move if offer.source == self.source for target in offers.destinations(offer)
            ]
        return [offer.target for offer in offers.attack if offer.source == self.source]

    @property
    def arriving(self) -> int:
        """The armies that a conquest will hold once the march is finished."""
        march = self.march
        if march is None or march.purpose is Purpose.MOVE:
            return 0
        return march.armies if march.is_conquest else max(0, march.armies - self._scene.view.armies[march.target])

    @property
    def onward_targets(self) -> list[int]:
        """K21: a click on one of these finishes the march, and attacks from its target."""
        return self._scene.enemies_beside(self.march.target) if self.march and self.arriving > 1 else []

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
        self._remember(AttackChoice(dice, self.down_to))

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
        self._attacked = self._next_attack = None
        if self.march and not self.march.is_conquest:
            self.march = None

    def finish_march(self, then_attack: int | None = None) -> None:
        if (march := self.march) is None:
            return
        self._next_attack = None if then_attack is None else (march.target, then_attack)
        if march.purpose is Purpose.MOVE:
            self._act(intents.Move(march.source, march.target, march.armies))
            return
        self.source, self._attacked = march.source, march.target
        attack = intents.Attack(march.source, march.target, march.armies)
        self._act(intents.Occupy(march.armies) if march.is_conquest else attack)

    def press(self, country: int, *, is_right: bool) -> None:
        offers = self._scene.view.offers
        if march := self.march:
            if country != march.source and not is_right:
                self._pressed = country  # On the target, it may be the start of a drag to the next enemy.
            elif country in (march.source, march.target):
                is_forward = country == march.source and is_right
                march.step(self._amount(march.allowed.most) * (1 if is_forward else -1))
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
        if self._pressed is not None and over != self._pressed and self._scene.owns(self._pressed) and not self.march:
            self.source, self.is_dragging = self._pressed, True

    def release(self, country: int | None) -> str | None:
        """Returns advice, if the click could not mean anything."""
        pressed, was_dragging = self._pressed, self.is_dragging
        self._pressed, self.is_dragging = None, False
        if self.march and pressed is not None and country is not None and pressed in (country, self.march.target):
            return self._click_in_march(self.march, country)
        if pressed is None or self.march or country is None or not (was_dragging or country == pressed):
            return None
        if country == self.source:
            self.source = None if self._was_chosen and not was_dragging else country
            return None
        if self.source is None:
            return _(
                "First click one of your own countries, or drag from it to {country}.",
                country=self._scene.country(country),
            )
        if self.only_moves or self._scene.is_friendly(country):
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
        offer, self._attacked = self.attack_on(target), target
        if offer is None:
            self._act(intents.Attack(source, target, 1))  # Its refusal says why not.
        elif not self._scene.view.rules.has_dice:
            self.march = March(Purpose.ATTACK, source, target, Range(1, offer.most), 0, offer.most)
        elif self.dice is None:
            self._act(intents.Blitz(source, target, self.down_to))
        else:
            self._act(intents.Attack(source, target, min(self.dice, offer.most)))

    def _click_in_march(self, march: March, country: int) -> str | None:
        if country == march.target:
            march.step(self._amount(march.allowed.most))
        elif country in self.onward_targets:
            self.finish_march(country)
        elif country != march.source:
            if march.purpose is not Purpose.MOVE and country in self._scene.enemies_beside(march.target):
                return _("Send more armies to attack on from {country}.", country=self._scene.country(march.target))
            return _("First say how many armies go to {country}.", country=self._scene.country(march.target))
        return None

    def _move(self, source: int, target: int) -> None:
        offers = self._scene.view.offers
        offer = next((offer for offer in offers.move if offer.source == source), None)
        if offer is None or target not in offers.destinations(offer):
            self._act(intents.Move(source, target, 1))  # Its refusal says why not.
        else:
            self.march = March(Purpose.MOVE, source, target, Range(1, offer.most), 0, offer.most)
