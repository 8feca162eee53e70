"""Saved games are checked by playing them again, so what the rules do for a player is as fixed as the rules."""

import hashlib
from functools import reduce

from boardroom_protocol.chance import Chance
from boardroom_protocol.codec import encode
from boardroom_protocol.conquest import intents
from boardroom_protocol.seats import Seat
from boardroom_server.games.conquest.game import Conquest


def test_place_for_me_and_the_automatic_deal_change_only_with_the_revision():
    game, seats, digest = Conquest(), (Seat("bot"),) * 4, hashlib.sha256()
    for name in ("world", "europe"):
        for options in (
            {},
            {"deal": "auto", "goal": "missions"},
            {"rules": "classic", "deal": "draft", "goal": "capitals"},
        ):
            chance, state = Chance(b"revision"), game.initial(game.configure(options | {"map": name}, 4), 4)
            events = game.begin(state, seats, chance)
            while (state := reduce(game.evolve, events, state)).round < 4:
                digest.update(encode(events))
                (seat,) = game.progress(state, seats).waiting_on
                best = max(game.view(state, seats, seat).offers.attack, key=lambda each: each.odds, default=None)
                is_good = best is not None and best.odds > 0.9
                intent = intents.Blitz(best.source, best.target) if is_good else game.simple_move(state, seats, seat)
                events = game.decide(state, seats, seat, intent, chance)
    assert (game.revision, digest.hexdigest()[:16]) == (4, "9786148602e116e0")
