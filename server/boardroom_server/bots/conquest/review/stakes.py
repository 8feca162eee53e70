"""How far the network's cost of a choice is to be believed, by the armies that the choice turns on.

The search picks the plan that the network likes best, and so also the one that it overrates most. Where that plan and
the choice differ by only a few armies, less of the cost seems to come true.
"""

from collections import Counter

from boardroom_server.bots.conquest.review.choices import Choice, Kind
from boardroom_server.bots.conquest.review.proposal import Proposal

# With that part of a seat's armies at stake, the cost counts in full.
_FULL_STAKE, _LEAST_BELIEF = 0.4, 0.25


def belief_in_cost(choice: Choice, proposal: Proposal) -> float:
    """A win is no estimate of the network's."""
    if proposal.wins:
        return 1.0
    part = _armies_at_stake(choice, proposal) / choice.before.strength(choice.seat)[1]
    return min(1.0, max(_LEAST_BELIEF, part / _FULL_STAKE))


def _armies_at_stake(choice: Choice, proposal: Proposal) -> int:
    """Those that the choice puts to another use than Master does."""
    before, after, own = choice.before, choice.after, choice.before.countries_of(choice.seat)
    if choice.kind is Kind.PLACING:
        added = Counter({country: after.armies[country] - before.armies[country] for country in own})
        better = Counter(dict(proposal.placed))
        return max((added - better).total(), (better - added).total())
    if choice.front is not None:
        sources = {source for source, _ in proposal.attacks if source in own}
        return max(before.armies[choice.front[0]] - 1, sum(before.armies[source] - 1 for source in sources))
    if choice.kind is Kind.MOVING_IN:
        assert before.battle is not None
        return abs(after.armies[before.battle.target] - proposal.moved_in)
    return sum(max(0, after.armies[country] - proposal.armies[country]) for country in own)
