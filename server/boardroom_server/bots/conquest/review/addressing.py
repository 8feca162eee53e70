"""Turns a sentence about a player into one to that player."""

from boardroom_protocol.conquest import review_messages as messages
from boardroom_protocol.words import Text

_TWINS = {
    messages.WON_BY_CHOICES.key: messages.YOU_WON_BY_CHOICES,
    messages.WON_DESPITE_DICE.key: messages.YOU_WON_DESPITE_DICE,
    messages.WON_BY_DICE.key: messages.YOU_WON_BY_DICE,
    messages.WON_BY_OTHERS.key: messages.YOU_WON_BY_OTHERS,
    messages.LOST_BY_CHOICES.key: messages.YOU_LOST_BY_CHOICES,
    messages.LOST_DESPITE_DICE.key: messages.YOU_LOST_DESPITE_DICE,
    messages.LOST_BY_DICE.key: messages.YOU_LOST_BY_DICE,
    messages.LOST_BY_OTHERS.key: messages.YOU_LOST_BY_OTHERS,
    messages.RESIGNED.key: messages.YOU_RESIGNED,
    messages.DREW.key: messages.YOU_DREW,
    messages.AS_DEALT.key: messages.YOU_AS_DEALT,
    messages.MISSED_WIN.key: messages.YOU_MISSED_WIN,
    messages.MISSED_KNOCKOUT.key: messages.YOU_MISSED_KNOCKOUT,
    messages.MISSED_CONTINENT.key: messages.YOU_MISSED_CONTINENT,
    messages.MISSED_BREAK.key: messages.YOU_MISSED_BREAK,
    messages.MISSED_CARD.key: messages.YOU_MISSED_CARD,
    messages.MISSED_ATTACK.key: messages.YOU_MISSED_ATTACK,
    messages.MISSED_MOVE.key: messages.YOU_MISSED_MOVE,
    messages.LEFT_WEAK.key: messages.YOU_LEFT_WEAK,
    messages.LONG_ODDS.key: messages.YOU_LONG_ODDS,
    messages.SPENT_ARMIES.key: messages.YOU_SPENT_ARMIES,
    messages.WRONG_TARGET.key: messages.YOU_WRONG_TARGET,
    messages.WRONG_ORDER.key: messages.YOU_WRONG_ORDER,
    messages.WRONG_SOURCE.key: messages.YOU_WRONG_SOURCE,
    messages.NEEDLESS_ATTACK.key: messages.YOU_NEEDLESS_ATTACK,
    messages.KEPT_CARDS.key: messages.YOU_KEPT_CARDS,
    messages.TRADED_EARLY.key: messages.YOU_TRADED_EARLY,
    messages.PLACED_INLAND.key: messages.YOU_PLACED_INLAND,
    messages.PLACED_BADLY.key: messages.YOU_PLACED_BADLY,
    messages.SPREAD_BADLY.key: messages.YOU_SPREAD_BADLY,
    messages.MOVED_IN_TOO_MANY.key: messages.YOU_MOVED_IN_TOO_MANY,
    messages.MOVED_IN_TOO_FEW.key: messages.YOU_MOVED_IN_TOO_FEW,
    messages.MOVED_BADLY.key: messages.YOU_MOVED_BADLY,
}


def addressed(text: Text) -> Text:
    return _TWINS[text.key](**text.args)
