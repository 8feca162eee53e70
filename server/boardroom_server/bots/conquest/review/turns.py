"""The rest of a turn from a choice on, as it was played and as Master proposes, for the map."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, takewhile

from boardroom_protocol.conquest import events
from boardroom_protocol.conquest import review_messages as messages
from boardroom_protocol.conquest.review import RestOfTurn
from boardroom_protocol.conquest.secrets import UNSEEN
from boardroom_protocol.words import Text
from boardroom_server.bots.conquest.review.choices import Choice
from boardroom_server.bots.conquest.review.proposal import Proposal
from boardroom_server.bots.conquest.review.wording import percent
from boardroom_server.games.conquest import fog
from boardroom_server.games.conquest.state import State

_MOST_NAMED = 3


def as_played(choices: Iterator[Choice]) -> RestOfTurn:
    first = next(choices)
    later = takewhile(lambda each: each.before.turns_begun == first.before.turns_begun, choices)
    turn = [first, *(each for each in later if each.is_judged)]
    placed, attacks, moves = Counter[int](), dict[tuple[int, int], bool](), list[tuple[int, int, int]]()
    for event in chain.from_iterable(each.happened for each in turn):
        if isinstance(event, events.Placed | events.BonusPlaced | events.TakenBack):
            placed[event.country] += -event.armies if isinstance(event, events.TakenBack) else event.armies
        elif isinstance(event, events.Rolled | events.Clashed | events.Conquered):
            attacks[event.source, event.target] = isinstance(event, events.Conquered)
        elif isinstance(event, events.Moved):
            moves.append((event.source, event.target, event.armies))
    state, posts = first.before, tuple((+placed).most_common())
    if taken := [target for (_, target), is_taken in attacks.items() if is_taken]:
        few = messages.TAKES(countries=_names(state, taken))
        text = few if len(taken) <= _MOST_NAMED else messages.TAKES_MANY(count=len(taken))
    elif attacks:
        text = messages.FAILS(countries=_names(state, [target for _, target in attacks]))
    else:
        text = _without_attacks(state, posts, moves)
    fronts = tuple((*front, is_taken) for front, is_taken in attacks.items())
    return RestOfTurn(text, posts, fronts, tuple(moves), _changes(first, *fog.seen_map(turn[-1].after, first.seat)))


def as_proposed(choice: Choice, proposal: Proposal) -> RestOfTurn:
    """What lies in the fog stays there, unless the plan takes it."""
    state, targets = choice.before, [target for _, target in proposal.attacks]
    seen = fog.seen_map(state, choice.seat)[0]
    owners = [choice.seat if country in targets else owner for country, owner in enumerate(seen)]
    armies = [UNSEEN if owner == UNSEEN else count for owner, count in zip(owners, proposal.armies, strict=True)]
    moves, hope = [proposal.move] if proposal.move else [], percent(proposal.hope)
    if len(targets) > _MOST_NAMED:
        text = messages.GOES_FOR_MANY(count=len(targets), percent=hope)
    elif len(targets) > 1:
        text = messages.GOES_FOR(countries=_names(state, targets), percent=hope)
    elif targets:
        text = messages.GOES_FOR_ONE(country=state.board.names[targets[0]], percent=hope)
    else:
        text = _without_attacks(
            state, sorted(proposal.placed, key=lambda post: -post[1]), moves, is_battle=choice.front is not None
        )
    attacks = tuple((*front, True) for front in proposal.attacks)
    return RestOfTurn(text, proposal.placed, attacks, tuple(moves), _changes(choice, owners, armies))


def _without_attacks(
    state: State, placed: Sequence[tuple[int, int]], moves: Sequence[tuple[int, int, int]], *, is_battle: bool = False
) -> Text:
    """Where the choice was a battle, the point is that Master does without it."""
    if placed:
        return messages.PLACES(countries=_names(state, [country for country, _ in placed]))
    if not moves:
        return messages.STAYS()
    source, target, armies = max(moves, key=lambda move: move[2])
    message = messages.ONLY_MOVES if is_battle else messages.MOVES
    return message(count=armies, source=state.board.names[source], country=state.board.names[target])


def _names(state: State, countries: Sequence[int]) -> list[str]:
    return [state.board.names[country] for country in list(dict.fromkeys(countries))[:_MOST_NAMED]]


def _changes(choice: Choice, owners: Sequence[int], armies: Sequence[int]) -> tuple[tuple[int, int, int], ...]:
    before = zip(*fog.seen_map(choice.outset, choice.seat), strict=True)
    after = zip(owners, armies, strict=True)
    return tuple((country, *new) for country, (old, new) in enumerate(zip(before, after, strict=True)) if old != new)
