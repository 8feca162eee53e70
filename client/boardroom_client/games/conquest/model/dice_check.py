"""Checks a finished game's deal, cards and dice against its seed, and against what this window saw at the time."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from boardroom_client.games.conquest.model.dice_recorder import DiceRecord, DiceRecorder
from boardroom_client.games.conquest.model.scene import EVENTS, Scene
from boardroom_client.net.connection import Connection, new_id
from boardroom_client.session.server_requests import given
from boardroom_protocol import formats
from boardroom_protocol.answers import Commitment, PastEvents
from boardroom_protocol.base import tag_of
from boardroom_protocol.chance import Chance, Unfair, seed_hash
from boardroom_protocol.conquest import events
from boardroom_protocol.conquest.draws import DrawCheck
from boardroom_protocol.conquest.secrets import UNSEEN
from boardroom_protocol.formats import sentences
from boardroom_protocol.requests import GetHistory
from boardroom_protocol.words import _, ngettext

_DRAWN = (
    events.CountriesClosed,
    events.NeutralsDrawn,
    events.Dealt,
    events.DraftBegan,
    events.CardDrawn,
    events.Rolled,
)
DRAWN_EVENTS = tuple(tag_of(kind) for kind in _DRAWN)
_MOST_PAGES = 2000


@dataclass(frozen=True)
class DiceVerdict:
    """`is_fair` is None if the check has passed, but proves less than it should."""

    is_fair: bool | None
    words: str


async def check_the_dice(scene: Scene, dice_recorder: DiceRecorder, connection: Connection) -> DiceVerdict:
    records: list[PastEvents] = []
    for _page in range(_MOST_PAGES):
        request = GetHistory(new_id(), scene.snapshot.table, records[0].seq if records else None)
        page = given((await connection.request(request)).history)
        records[:0] = page.records
        if not page.more:
            break
    told = scene.snapshot.chance
    return judge(scene, await asyncio.wrap_future(dice_recorder.read(told.hash if told.restored else None)), records)


def judge(scene: Scene, dice_record: DiceRecord, records: Sequence[PastEvents]) -> DiceVerdict:
    told, history = scene.snapshot.chance, {record.seq: EVENTS.read_known(record.events) for record in records}
    try:
        check = DrawCheck(_promised_chance(told, dice_record), len(scene.map.countries), len(scene.seats))
        seen = _check_what_was_seen(dice_record, history, told.inherited, has_fog=scene.view.rules.fog)
        for seq in sorted(history):
            for event in history[seq]:
                if isinstance(event, events.CardDrawn) and not scene.view.rules.has_cards:
                    raise Unfair(_("A card was drawn in a game without cards."))
                (check.note if seq <= told.inherited else check.check)(event)
    except Unfair as fault:
        return DiceVerdict(False, sentences(_("The dice fail the check."), str(fault)))
    drawn = [event for seq in history if seq > told.inherited for event in history[seq] if isinstance(event, _DRAWN)]
    rolls = sum(isinstance(event, events.Rolled) for event in drawn)
    if told.restored:
        return DiceVerdict(
            None, _("The server went back to a backup and took a new seed. Only the draws since then are checked.")
        )
    if not drawn:
        return DiceVerdict(True, _("There is nothing to check: no dice were thrown at this table."))
    checked = ngettext(
        "Dice checked: {rolls} roll follows from the seed.",
        "Dice checked: all {rolls} rolls follow from the seed.",
        rolls,
        rolls=formats.number(rolls),
    )
    words = [checked if rolls > 1 else _("Checked: all draws follow from the seed.")]
    if not dice_record.hashes:
        return DiceVerdict(None, sentences(*words, _("But this computer did not see the game being played.")))
    if not dice_record.own:
        return DiceVerdict(None, sentences(*words, _("But this computer had no say in it.")))
    words.append(_("It was fixed before you added your own random bytes."))
    if (unseen := len(drawn) - seen) > 1:
        words.append(
            ngettext(
                "{draws} draw was out of your sight.",
                "{draws} draws were out of your sight.",
                unseen,
                draws=formats.number(unseen),
            )
        )
    return DiceVerdict(True, sentences(*words))


def _promised_chance(told: Commitment, dice_record: DiceRecord) -> Chance:
    try:
        seed = bytes.fromhex(told.seed or "x")
    except ValueError:
        raise Unfair(_("The server has not revealed its seed.")) from None
    if dice_record.hashes | {told.hash} != {seed_hash(seed)}:
        raise Unfair(_("The seed is not the one that the server promised at the start."))
    if not dice_record.entropies <= {told.entropy} or not dice_record.own <= set(told.entropy):
        raise Unfair(_("The players' random bytes were changed, or yours left out."))
    return Chance(seed, told.entropy)


def _check_what_was_seen(
    dice_record: DiceRecord, history: Mapping[int, Sequence[events.Event]], inherited: int, *, has_fog: bool
) -> int:
    """Returns the number of events seen."""
    if dice_record.has_skipped:
        raise Unfair(_("The server left moves out while you were connected."))
    counts = {}
    for seq, raws in dice_record.seen:
        seen, told = EVENTS.read_known(raws), [event for event in history.get(seq, ()) if isinstance(event, _DRAWN)]
        unmatched = iter(told)
        is_among = all(any(_agree(event, other) for other in unmatched) for event in seen)
        if not is_among or (len(seen) < len(told) and not has_fog) or (seen and seq <= inherited):
            raise Unfair(_("The game's record differs from what you were shown."))
        counts[seq] = len(seen)
    return sum(counts.values())


def _agree(seen: events.Event, told: events.Event) -> bool:
    """But for what was secret at the time."""
    match seen, told:
        case events.Rolled(), events.Rolled():
            return (seen.seat, seen.attack, seen.defence) == (told.seat, told.attack, told.defence)
        case events.CardDrawn(), events.CardDrawn():
            return seen.seat == told.seat and seen.card in (None, told.card)
        case events.Dealt(), events.Dealt():
            pairs = zip(seen.owners, told.owners, strict=False)
            return seen.first == told.first and all(owner in (UNSEEN, true) for owner, true in pairs)
    return seen == told
