"""A window at a table of any size, on any map, in a game that is well under way."""

import random
from contextlib import contextmanager

from boardroom_protocol.conquest import events
from boardroom_protocol.conquest.views import CLOSED, NEUTRAL
from boardroom_protocol.links import Link
from boardroom_server.games.conquest.game import Conquest
from boardroom_server.games.conquest.rules.cards import card_of
from tests.support.match import LoadedDice
from tests.support.servers import server_thread

LONG_NAMES = (
    "Wilhelmina Wodehouse",
    "Maximilian Montmoren",
    "Αλέξανδρος Μαυρίδης",
    "Bartholomew Oyelaran",
    "Владислава Жуковская",
    "Guinevere Abernathy",
    "Christopher Wallenda",
    "Marguerite Delacroix",
)


class StagedGame(Conquest):
    """By the classic rules, seat 0 has 7 armies to place, and four cards. Each seat's countries lie together."""

    def __init__(self):
        super().__init__()
        self.dice = LoadedDice(0)

    def begin(self, state, seats, chance):
        rules, count, lot = state.rules, len(state.owners), random.Random(1)
        owners = [country * len(seats) // count for country in range(count)]
        aside = range(count - 1, 0, -9)
        closed, neutral = aside[: rules.closed], aside[rules.closed : rules.closed + rules.neutrals]
        owners = [CLOSED if n in closed else NEUTRAL if n in neutral else owner for n, owner in enumerate(owners)]
        extra = [(owner, n, lot.choice((1, 1, 2, 3, 4, 6, 11, 23))) for n, owner in enumerate(owners) if owner >= 0]
        granted = tuple(sum(armies for owner, _, armies in extra if owner == seat) for seat in range(len(seats)))
        deck = iter(n for n, owner in enumerate(owners) if owner != CLOSED)
        holders = [0] * 4 + [seat for seat in range(1, len(seats)) for _ in range(seat % 3 + 1)]
        return [
            *([events.CountriesClosed(tuple(sorted(closed)))] if closed else []),
            *([events.NeutralsDrawn(tuple(sorted(neutral)), 3)] if neutral else []),
            events.Dealt(0, tuple(owners)),
            events.RoundBegan(1, granted),
            *(events.Placed(*each) for each in extra),
            *(events.CardDrawn(seat, card_of(state, next(deck))) for seat in holders if rules.has_cards),
            events.RoundBegan(2, (0,) * len(seats)),
            events.TurnBegan(0),
            events.Reinforced(0, 7),
        ]

    def decide(self, state, seats, seat, intent, chance):
        return super().decide(state, seats, seat, intent, self.dice if self.dice.faces else chance)


class StagedTable:
    """The window has seat 0. The other seats are played over the wire."""

    def __init__(self, driver, game, server, run, names, options, **create):
        self.driver, self.dice, self._run = driver, game.dice, run
        self._players = [run(server.player(name)) for name in names]
        creator, seats = self._players[0], ["me"] + ["open"] * (len(names) - 1)
        options = {"rules": "classic"} | options
        self.table = run(creator.ok("create", game="conquest", seats=seats, options=options, **create))["table"]
        for guest in self._players[1:]:
            run(guest.ok("join", table=self.table))
        run(creator.ok("start", table=self.table))
        link = Link("127.0.0.1", server.port, self.table, server.store.server_id)
        driver.app.profile.keep_token(link.server, creator.token, link.url)
        driver.type(str(link))
        driver.click("Join")
        driver.wait_for(lambda: driver.game, 90)
        driver.settle()

    def plays(self, seat, *intents):
        for intent in intents:
            intent = {"type": intent} if isinstance(intent, str) else intent
            seq = self._run(self._players[seat].ok("act", table=self.table, intent=intent))["seq"]
        self.driver.wait_for(lambda: self.driver.game.scene.snapshot.seq >= seq)


@contextmanager
def staged_table(folder, driver, names, options, **create):
    game = StagedGame()
    with server_thread(folder, game=game) as (server, run):
        yield StagedTable(driver, game, server, run, names, options, **create)
