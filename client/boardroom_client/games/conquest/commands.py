"""The requests behind the buttons and the menu."""

from functools import partial

from pygame import Rect

from boardroom_client.games.conquest.model.scene import Scene
from boardroom_client.games.conquest.setup.rules_dialog import RulesDialog
from boardroom_client.phrases import PACES
from boardroom_client.profile.profile import Profile
from boardroom_client.screens.dialogs.manual import open_manual
from boardroom_client.screens.screen import Navigator
from boardroom_client.screens.table.menu import table_items
from boardroom_client.session.table_session import TableSession
from boardroom_client.ui import theme
from boardroom_client.ui.overlays import Item, Overlays, switch
from boardroom_protocol.conquest import intents
from boardroom_protocol.conquest.views import Phase
from boardroom_protocol.requests import SetPace
from boardroom_protocol.seats import Pace

_TICKS = {"always_go_on": "Always go on", "always_most": "Always defend with the most"}
_ANY_TIME = (intents.Prefer, intents.Resign, intents.EndNow)


class Commands:
    def __init__(
        self, overlays: Overlays, profile: Profile, navigator: Navigator, table: TableSession, scene: Scene
    ) -> None:
        self._overlays, self._profile, self._navigator = overlays, profile, navigator
        self._table = table
        self.scene = scene
        self._last: intents.Intent | None = None

    def act(self, intent: intents.Intent, seat: int | None = None) -> None:
        if self._table.trouble:
            self._overlays.notify("That was not played. Wait until the server is back.", theme.LOSS)
        # On a slow link, an impatient second drag would only earn a refusal.
        elif self._table.is_settled or not (isinstance(intent, intents.Blitz) and intent == self._last):
            # An early vote must outlast the placers that follow; a late one must not count in the next vote.
            is_early_vote = isinstance(intent, intents.Vote) and self.scene.view.phase == Phase.PLACE
            seat, self._last = self.scene.snapshot.seat if seat is None else seat, intent
            self._table.act(intent, seat, any_time=is_early_vote or isinstance(intent, _ANY_TIME))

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
        show_rules = partial(setattr, self._overlays, "dialog", RulesDialog(self._overlays, self._table))
        teach = Item("How to play", partial(open_manual, self._overlays, self.scene.snapshot.game), "book")
        own = [teach, Item("This table's rules…", show_rules, "sliders"), *self._tick_items()]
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
        for tick, label in _TICKS.items() if views else ():
            if tick == "always_go_on" and self.scene.view.rules.reinforces_each_turn:
                continue
            is_on = all(getattr(view, tick) for view in views)
            items.append(switch(label, partial(self.set_tick, tick, not is_on), is_on))
        return items

    def _pace_items(self) -> list[Item]:
        return [
            Item(f"{label} bots", partial(self.set_pace, pace), "chip", pace == self.scene.snapshot.pace)
            for pace, label in PACES.items()
            if self.may_set_pace and any(seat.is_played_by_bot for seat in self.scene.seats)
        ]

    def _ending_items(self) -> list[Item]:
        scene, confirm = self.scene, self._overlays.confirm
        items = []
        if any(True in view.offers.end_now for view in scene.own_views):
            text = "When all the people still playing agree, the game ends: most countries wins, then most armies."
            has_bots = any(seat.player is None and n not in scene.lost for n, seat in enumerate(scene.seats))
            if has_bots and self._table.is_rated:
                text += " The bots have no say in that, so your rating gains nothing from those behind you."
            agree = partial(self.answer_proposal, True)
            items.append(
                Item(
                    "End the game now…",
                    partial(confirm, "End the game now?", text, "End it", agree),
                    "trophy",
                )
            )
        for view in scene.own_views:
            if view.offers.resign and view.seat is not None:
                label = f"Resign as {scene.name(view.seat)}" if scene.shares_screen else "Resign"
                text = "You lose, and a bot plays your armies on. With only one rival left, that rival wins."
                resign = partial(self.act, intents.Resign(), view.seat)
                items.append(Item(f"{label}…", partial(confirm, f"{label}?", text, "Resign", resign), "flag"))
        return items
