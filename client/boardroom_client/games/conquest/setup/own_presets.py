"""A group's own presets: saving a table's rules under a name, using them again, and deleting them."""

from functools import partial

from pygame import Rect

from boardroom_client.phrases import shortened
from boardroom_client.profile.profile import OwnPreset, Profile
from boardroom_client.screens.dialogs.text_dialog import TextDialog
from boardroom_client.session.table_session import TableSession
from boardroom_client.ui import theme
from boardroom_client.ui.overlays import Item, Overlays
from boardroom_client.ui.text_field import TextField
from boardroom_protocol import conquest, requests
from boardroom_protocol.conquest.options import Rules
from boardroom_protocol.refusals import Refusal
from boardroom_protocol.text import MAX_NAME_LENGTH, cause_of, checked_name
from boardroom_protocol.words import _

MOST_PRESETS = 12
# Not the map, which another server may lack.
_SAVED_OPTIONS = ("rules", "always_go_on", "always_most", *Rules.__struct_fields__)


def as_preset(options: dict[str, object], seat_count: int) -> OwnPreset:
    """Teams and a duel's neutrals need their number of seats. Other rules suit any."""
    saved = {
        name: list(value) if isinstance(value := options.get(name), tuple) else value
        for name in _SAVED_OPTIONS
        if name in options
    }
    needs_seats = saved.get("teams") or (saved.get("neutrals") and seat_count == 2)
    return OwnPreset(saved, seat_count if needs_seats else None)


def own_name(profile: Profile, options: dict[str, object], seat_count: int) -> str | None:
    """That of the latest saved preset which has just these rules."""
    now = as_preset(options, seat_count)
    return next((name for name, saved in reversed(profile.own_presets(conquest.GAME).items()) if saved == now), None)


class OwnPresets:
    """A guest can save the host's rules too."""

    def __init__(self, overlays: Overlays, table: TableSession) -> None:
        self._overlays, self._table, self._profile = overlays, table, table.connector.profile

    @property
    def in_use(self) -> str | None:
        return own_name(self._profile, self._table.snapshot.options, len(self._table.snapshot.seats))

    @property
    def _saved(self) -> dict[str, OwnPreset]:
        return self._profile.own_presets(conquest.GAME)

    def open_menu(self, anchor: Rect) -> None:
        in_use, usable = self.in_use, self._saved if self._table.is_creator else {}
        items: list[Item | None] = [
            Item(name, partial(self._use, preset), is_checked=name == in_use) for name, preset in usable.items()
        ]
        items += [None] * bool(items) + [Item(_("Save these rules…"), self._ask_for_name, "save")]
        items += [Item(_("Delete a preset…"), partial(self._offer_to_delete, anchor), "close")] * bool(self._saved)
        self._overlays.open_menu(anchor, items)

    def _use(self, preset: OwnPreset) -> None:
        self._table.request(requests.SetOptions, preset.options, preset.seat_count)

    def _ask_for_name(self) -> None:
        advice = _("The rules and teams are kept on this computer, for any table that you set up. The map is not.")
        field = TextField(_("A name for these rules"), "", MAX_NAME_LENGTH)
        self._overlays.dialog = TextDialog(
            self._overlays, _("Save as a preset"), advice, field, self._take_name, button=_("Save")
        )

    def _take_name(self, typed: str) -> None:
        try:
            name = checked_name(typed)
        except Refusal as refusal:
            raise ValueError(cause_of(refusal)) from None
        if name in self._saved:
            title, text = _("Replace {name}?", name=shortened(name)), _("You have a preset of that name already.")
            self._overlays.confirm(title, text, _("Replace"), partial(self._save, name))
        elif len(self._saved) >= MOST_PRESETS:
            raise ValueError(_("There is room for {most} presets. Delete one, or use its name.", most=MOST_PRESETS))
        else:
            self._save(name)

    def _save(self, name: str) -> None:
        snapshot = self._table.snapshot
        self._profile.keep_preset(conquest.GAME, name, as_preset(snapshot.options, len(snapshot.seats)))
        self._overlays.notify(_("{name} is saved under My presets.", name=name), theme.GOOD)

    def _offer_to_delete(self, anchor: Rect) -> None:
        items = [Item(name, partial(self._confirm_deletion, name), "close") for name in self._saved]
        self._overlays.open_menu(anchor, items)

    def _confirm_deletion(self, name: str) -> None:
        delete = partial(self._profile.keep_preset, conquest.GAME, name, None)
        title = _("Delete {name}?", name=shortened(name))
        self._overlays.confirm(title, _("Tables that use these rules stay as they are."), _("Delete"), delete)
