"""The requests behind the buttons and the menu."""

from functools import partial

from pygame import Rect

from boardroom_client.games.conquest import manual
from boardroom_client.games.conquest.model.orders import BLITZ_LIMITS, AttackChoice
from boardroom_client.games.conquest.model.scene import Scene
from boardroom_client.games.conquest.setup import random_map
from boardroom_client.games.conquest.setup.rules_dialog import open_rules
from boardroom_client.profile.profile import Profile
from boardroom_client.screens.dialogs.manual import open_manual
from boardroom_client.screens.screen import Navigator
from boardroom_client.screens.table.menu import table_items
from boardroom_client.session.table_session import TableSession
from boardroom_client.ui import theme
from boardroom_client.ui.overlays import Item, Overlays, switch
from boardroom_client.ui.widgets import ENTER
from boardroom_protocol.conquest import intents
from boardroom_protocol.conquest.views import Phase
from boardroom_protocol.formats import sentences
from boardroom_protocol.requests import SetPace
from boardroom_protocol.seats import Pace
from boardroom_protocol.words import _

_TICKS = ("always_go_on", "always_most")
_DICE, _DOWN_TO = "conquest.dice", "conquest.down_to"
_ANY_TIME = (intents.Prefer, intents.Resign, intents.EndNow)


class Commands:
    def __init__(
        self, overlays: Overlays, profile: Profile, navigator: Navigator, table: TableSession, scene: Scene
    ) -> None:
        self._overlays, self._profile, self._navigator = overlays, profile, navigator
        self._table = table
        self.scene = scene
        self._last: intents.Intent | None = None
        self._warned_in: tuple[int, int] | None = None

    def act(self, intent: intents.Intent, seat: int | None = None) -> None:
        if self._table.trouble:
            self._overlays.notify(_("That was not played. Wait until the server is back."), theme.LOSS)
        elif isinstance(intent, intents.EndTurn | intents.Move) and self._asks_about_card(intent):
            return
        # On a slow link, an impatient second drag would only earn a refusal.
        elif self._table.is_settled or not (isinstance(intent, intents.Blitz) and intent == self._last):
            # An early vote must outlast the placers that follow; a late one must not count in the next vote.
            is_early_vote = isinstance(intent, intents.Vote) and self.scene.view.phase == Phase.PLACE
            seat, self._last = self.scene.snapshot.seat if seat is None else seat, intent
            self._table.act(intent, seat, any_time=is_early_vote or isinstance(intent, _ANY_TIME))

    def _asks_about_card(self, intent: intents.EndTurn | intents.Move) -> bool:
        """Once in a turn, before its attacks end without a card that is within easy reach."""
        scene, view = self.scene, self.scene.view
        easy, turn = view.offers.easy_card, (view.round, view.turn)
        if easy is None or self._warned_in == turn:
            return False
        if isinstance(intent, intents.Move) and not any(
            offer.source == intent.source and intent.target in view.offers.destinations(offer)
            for offer in view.offers.move
        ):
            return False
        self._warned_in = turn
        text = _(
            "A conquest earns a card, and {source} would very likely take {target}.",
            source=scene.country(easy.source),
            target=scene.country(easy.target),
        )
        # A move is sent with Enter, and a second press by haste must not answer the question.
        label, keys = (_("End turn anyway"), ENTER) if isinstance(intent, intents.EndTurn) else (_("Move anyway"), ())
        self._overlays.ask(_("Go without a card?"), text, {label: partial(self.act, intent)}, _("Keep playing"), keys)
        return True

    @property
    def usual_attack(self) -> AttackChoice:
        """A newcomer's is a blitz to the last army."""
        dice, down_to = (self._profile.settings.numbers.get(key, 0) for key in (_DICE, _DOWN_TO))
        return AttackChoice(dice if dice in (1, 2, 3) else None, down_to if down_to in BLITZ_LIMITS else 1)

    def remember_attack(self, choice: AttackChoice) -> None:
        if not self.scene.shares_screen and choice != self.usual_attack:
            self._profile.remember_numbers({_DICE: choice.dice or 0, _DOWN_TO: choice.down_to})

    def go_on(self) -> None:
        """One click speaks for all at this screen who are asked."""
        snapshot = self.scene.snapshot
        voters = [view.seat for view in self.scene.own_views if "go_on" in view.offers.vote]
        for seat in [seat for seat in voters if seat in snapshot.waiting_on] or voters:
            self.act(intents.Vote("go_on"), seat)

    def set_tick(self, tick: str, is_on: bool, only_seat: int | None = None) -> None:
        """K19. A tick is remembered for the next game unless it is only one of several people's here."""
        seats = [view.seat for view in self.scene.own_views if view.offers.prefer]
        for seat in seats if only_seat is None else [only_seat]:
            self.act(intents.Prefer(**{tick: is_on}), seat)
        if only_seat is None or seats == [only_seat]:
            self._profile.choose(f"conquest.{tick}", is_on)

    def restore_ticks(self) -> None:
        choices = self._profile.settings.choices
        for view in self.scene.own_views:
            for tick in _TICKS:
                if view.offers.prefer and choices.get(f"conquest.{tick}") and not getattr(view, tick):
                    self.act(intents.Prefer(**{tick: True}), view.seat)

    def answer_proposal(self, agree: bool) -> None:
        seats = [view.seat for view in self.scene.own_views if agree in view.offers.end_now]
        for seat in seats if agree else seats[:1]:
            self.act(intents.EndNow(agree), seat)

    def set_pace(self, pace: Pace) -> None:
        self._table.request(SetPace, pace)

    @property
    def is_cut_off(self) -> bool:
        return self._table.trouble is not None

    @property
    def may_set_pace(self) -> bool:
        return self._table.is_member and self.scene.view.result is None

    def open_menu(self, anchor: Rect) -> None:
        show_rules = partial(open_rules, self._overlays, self._table)
        teach = Item(
            _("How to play"), partial(open_manual, self._overlays, self.scene.snapshot.game, manual.pages), "book"
        )
        own = [teach, Item(_("This table's rules…"), show_rules, "sliders"), *self._tick_items()]
        own += random_map.menu_items(self._overlays, self._table)
        groups = (
            own,
            self._pace_items(),
            self._ending_items(),
            table_items(self._overlays, self._profile, self._navigator, self._table),
        )
        items = [item for group in groups if group for item in (None, *group)]
        self._overlays.open_menu(anchor, items[1:])

    def _tick_items(self) -> list[Item]:
        views = [view for view in self.scene.own_views if view.offers.prefer]
        items = []
        labels = (_("Always go on"), _("Always defend with the most"))
        for tick, label in zip(_TICKS, labels, strict=True) if views else ():
            rules = self.scene.view.rules
            if rules.reinforces_each_turn if tick == "always_go_on" else not rules.has_dice:
                continue
            is_on = all(getattr(view, tick) for view in views)
            items.append(switch(label, partial(self.set_tick, tick, not is_on), is_on))
        return items

    def _pace_items(self) -> list[Item]:
        labels: dict[Pace, str] = {
            "slow": _("Slow bots"),
            "normal": _("Normal bots"),
            "fast": _("Fast bots"),
            "instant": _("Instant bots"),
        }
        return [
            Item(label, partial(self.set_pace, pace), "chip", pace == self.scene.snapshot.pace)
            for pace, label in labels.items()
            if self.may_set_pace and any(seat.is_played_by_bot for seat in self.scene.seats)
        ]

    def _ending_items(self) -> list[Item]:
        scene, items = self.scene, []
        if any(True in view.offers.end_now for view in scene.own_views):
            items.append(Item(_("End the game now…"), self._confirm_ending, "trophy"))
        for view in scene.own_views:
            if view.offers.resign and view.seat is not None:
                label, title = _("Resign…"), _("Resign?")
                if scene.shares_screen:
                    name = scene.name(view.seat)
                    label, title = _("Resign as {name}…", name=name), _("Resign as {name}?", name=name)
                text = _("You lose, and a bot plays your armies on. With only one rival left, that rival wins.")
                if view.mates:
                    text = _("You lose, even if your team wins. A bot plays your armies on for the team.")
                resign = partial(self.act, intents.Resign(), view.seat)
                items.append(Item(label, partial(self._overlays.confirm, title, text, _("Resign"), resign), "flag"))
        return items

    def _confirm_ending(self) -> None:
        scene, offers = self.scene, self.scene.snapshot.offers
        playing = [number for number in range(len(scene.seats)) if number not in scene.lost]
        people = [number for number in playing if scene.seats[number].is_persons]
        proposal = scene.view.proposal
        text = [_("When all the people still playing agree, the game ends: most countries wins, then most armies.")]
        if offers.can_lose:
            text.append(_("If you are behind, you can lose rating points."))
        if offers.can_gain and len(people) < len(playing):
            text.append(_("The bots have no say in this, so being ahead of a bot gains you no points."))
        if set(proposal.waiting_for if proposal else people) <= set(scene.held_seats):
            title, button = _("End the game now?"), _("End it")
        elif proposal:
            title, button = _("Agree to end the game?"), _("Agree")
        else:
            title, button = _("Propose to end the game?"), _("Propose it")
        self._overlays.confirm(title, sentences(*text), button, partial(self.answer_proposal, True))
