"""What Master says in the review of Conquest. The page fetches these only when it shows a review.

A sentence about a player has a twin for the asker's own seat, whose key begins with `conquest_review_you_`.
"""

from boardroom_protocol.words import Message, Plural

# Summing up. A point is a hundredth of the chance to win.
WON_BY_CHOICES = Plural(
    "conquest_review_won_by_choices",
    "{name} won mostly by their own choices, which added {count} point to their chance.",
    "{name} won mostly by their own choices, which added {count} points to their chance.",
)
YOU_WON_BY_CHOICES = Plural(
    "conquest_review_you_won_by_choices",
    "You won mostly by your own choices, which added {count} point to your chance.",
    "You won mostly by your own choices, which added {count} points to your chance.",
)
WON_DESPITE_DICE = Plural(
    "conquest_review_won_despite_dice",
    "{name} won by their own choices, although the dice took {count} point off their chance.",
    "{name} won by their own choices, although the dice took {count} points off their chance.",
)
YOU_WON_DESPITE_DICE = Plural(
    "conquest_review_you_won_despite_dice",
    "You won by your own choices, although the dice took {count} point off your chance.",
    "You won by your own choices, although the dice took {count} points off your chance.",
)
WON_BY_DICE = Plural(
    "conquest_review_won_by_dice",
    "{name} won mostly by the dice, which added {count} point to their chance.",
    "{name} won mostly by the dice, which added {count} points to their chance.",
)
YOU_WON_BY_DICE = Plural(
    "conquest_review_you_won_by_dice",
    "You won mostly by the dice, which added {count} point to your chance.",
    "You won mostly by the dice, which added {count} points to your chance.",
)
WON_BY_OTHERS = Plural(
    "conquest_review_won_by_others",
    "{name} won mostly by the others’ choices, which added {count} point to their chance.",
    "{name} won mostly by the others’ choices, which added {count} points to their chance.",
)
YOU_WON_BY_OTHERS = Plural(
    "conquest_review_you_won_by_others",
    "You won mostly by the others’ choices, which added {count} point to your chance.",
    "You won mostly by the others’ choices, which added {count} points to your chance.",
)
LOST_BY_CHOICES = Plural(
    "conquest_review_lost_by_choices",
    "{name} lost mostly by their own choices, which took {count} point off their chance.",
    "{name} lost mostly by their own choices, which took {count} points off their chance.",
)
YOU_LOST_BY_CHOICES = Plural(
    "conquest_review_you_lost_by_choices",
    "You lost mostly by your own choices, which took {count} point off your chance.",
    "You lost mostly by your own choices, which took {count} points off your chance.",
)
LOST_DESPITE_DICE = Plural(
    "conquest_review_lost_despite_dice",
    "{name} lost by their own choices, although the dice added {count} point to their chance.",
    "{name} lost by their own choices, although the dice added {count} points to their chance.",
)
YOU_LOST_DESPITE_DICE = Plural(
    "conquest_review_you_lost_despite_dice",
    "You lost by your own choices, although the dice added {count} point to your chance.",
    "You lost by your own choices, although the dice added {count} points to your chance.",
)
LOST_BY_DICE = Plural(
    "conquest_review_lost_by_dice",
    "{name} lost mostly by the dice, which took {count} point off their chance.",
    "{name} lost mostly by the dice, which took {count} points off their chance.",
)
YOU_LOST_BY_DICE = Plural(
    "conquest_review_you_lost_by_dice",
    "You lost mostly by the dice, which took {count} point off your chance.",
    "You lost mostly by the dice, which took {count} points off your chance.",
)
LOST_BY_OTHERS = Plural(
    "conquest_review_lost_by_others",
    "{name} lost mostly by the others’ choices, which took {count} point off their chance.",
    "{name} lost mostly by the others’ choices, which took {count} points off their chance.",
)
YOU_LOST_BY_OTHERS = Plural(
    "conquest_review_you_lost_by_others",
    "You lost mostly by the others’ choices, which took {count} point off your chance.",
    "You lost mostly by the others’ choices, which took {count} points off your chance.",
)
RESIGNED = Message("conquest_review_resigned", "{name} resigned while they still had a chance of {percent}%.")
YOU_RESIGNED = Message("conquest_review_you_resigned", "You resigned while you still had a chance of {percent}%.")
DREW = Message("conquest_review_drew", "{name} shared a draw, from a chance of {percent}% at the start.")
YOU_DREW = Message("conquest_review_you_drew", "You shared a draw, from a chance of {percent}% at the start.")
AS_DEALT = Message(
    "conquest_review_as_dealt", "The game ended for {name} much as it began, with a chance of {percent}%."
)
YOU_AS_DEALT = Message(
    "conquest_review_you_as_dealt", "The game ended for you much as it began, with a chance of {percent}%."
)
SAMPLED = Message(
    "conquest_review_sampled",
    "This game is long, so Master looked at {percent}% of its choices, and estimated the dice of the rest.",
)

# Costly choices.
MISSED_WIN = Message(
    "conquest_review_missed_win", "{name} passed up a chance of {percent}% to win the game in this turn."
)
YOU_MISSED_WIN = Message(
    "conquest_review_you_missed_win", "You passed up a chance of {percent}% to win the game in this turn."
)
MISSED_KNOCKOUT = Message("conquest_review_missed_knockout", "{name} passed up a chance to put {rival} out.")
YOU_MISSED_KNOCKOUT = Message("conquest_review_you_missed_knockout", "You passed up a chance to put {rival} out.")
MISSED_CONTINENT = Message("conquest_review_missed_continent", "{name} passed up a chance to complete {continent}.")
YOU_MISSED_CONTINENT = Message(
    "conquest_review_you_missed_continent", "You passed up a chance to complete {continent}."
)
MISSED_BREAK = Message("conquest_review_missed_break", "{name} let {rival} keep {continent}.")
YOU_MISSED_BREAK = Message("conquest_review_you_missed_break", "You let {rival} keep {continent}.")
MISSED_CARD = Message("conquest_review_missed_card", "{name} ended the turn without earning a card.")
YOU_MISSED_CARD = Message("conquest_review_you_missed_card", "You ended the turn without earning a card.")
MISSED_ATTACK = Message("conquest_review_missed_attack", "{name} did not attack {country} from {source}.")
YOU_MISSED_ATTACK = Message("conquest_review_you_missed_attack", "You did not attack {country} from {source}.")
MISSED_MOVE = Plural(
    "conquest_review_missed_move",
    "{name} left {count} army in {country}, while {better} needed it more.",
    "{name} left {count} armies in {country}, while {better} needed them more.",
)
YOU_MISSED_MOVE = Plural(
    "conquest_review_you_missed_move",
    "You left {count} army in {country}, while {better} needed it more.",
    "You left {count} armies in {country}, while {better} needed them more.",
)
LEFT_WEAK = Plural(
    "conquest_review_left_weak",
    "{name} left {country} with {count} army beside {threat}.",
    "{name} left {country} with {count} armies beside {threat}.",
)
YOU_LEFT_WEAK = Plural(
    "conquest_review_you_left_weak",
    "You left {country} with {count} army beside {threat}.",
    "You left {country} with {count} armies beside {threat}.",
)
LONG_ODDS = Plural(
    "conquest_review_long_odds",
    "{name} attacked {country} with {count} army against {defenders}, at odds of {percent}%.",
    "{name} attacked {country} with {count} armies against {defenders}, at odds of {percent}%.",
)
YOU_LONG_ODDS = Plural(
    "conquest_review_you_long_odds",
    "You attacked {country} with {count} army against {defenders}, at odds of {percent}%.",
    "You attacked {country} with {count} armies against {defenders}, at odds of {percent}%.",
)
SPENT_ARMIES = Message(
    "conquest_review_spent_armies", "{name} attacked {country} with armies that were needed in {source}."
)
YOU_SPENT_ARMIES = Message(
    "conquest_review_you_spent_armies", "You attacked {country} with armies that were needed in {source}."
)
WRONG_TARGET = Message("conquest_review_wrong_target", "{name} attacked {country}, while {better} was worth more.")
YOU_WRONG_TARGET = Message("conquest_review_you_wrong_target", "You attacked {country}, while {better} was worth more.")
WRONG_ORDER = Message(
    "conquest_review_wrong_order", "{name} attacked {country}, while {better} should have come first."
)
YOU_WRONG_ORDER = Message(
    "conquest_review_you_wrong_order", "You attacked {country}, while {better} should have come first."
)
WRONG_SOURCE = Message(
    "conquest_review_wrong_source", "{name} attacked {country} from {source} rather than from {better}."
)
YOU_WRONG_SOURCE = Message(
    "conquest_review_you_wrong_source", "You attacked {country} from {source} rather than from {better}."
)
NEEDLESS_ATTACK = Message(
    "conquest_review_needless_attack", "{name} attacked {country}, which was not worth the armies."
)
YOU_NEEDLESS_ATTACK = Message(
    "conquest_review_you_needless_attack", "You attacked {country}, which was not worth the armies."
)
KEPT_CARDS = Plural(
    "conquest_review_kept_cards",
    "{name} kept a set of cards that was worth {count} army.",
    "{name} kept a set of cards that was worth {count} armies.",
)
YOU_KEPT_CARDS = Plural(
    "conquest_review_you_kept_cards",
    "You kept a set of cards that was worth {count} army.",
    "You kept a set of cards that was worth {count} armies.",
)
TRADED_EARLY = Message("conquest_review_traded_early", "{name} traded a set of cards that was better kept.")
YOU_TRADED_EARLY = Message("conquest_review_you_traded_early", "You traded a set of cards that was better kept.")
PLACED_INLAND = Plural(
    "conquest_review_placed_inland",
    "{name} placed {count} army on {country}, which borders no enemy.",
    "{name} placed {count} armies on {country}, which borders no enemy.",
)
YOU_PLACED_INLAND = Plural(
    "conquest_review_you_placed_inland",
    "You placed {count} army on {country}, which borders no enemy.",
    "You placed {count} armies on {country}, which borders no enemy.",
)
PLACED_BADLY = Plural(
    "conquest_review_placed_badly",
    "{name} placed {count} army on {country}, while {better} needed it more.",
    "{name} placed {count} armies on {country}, while {better} needed them more.",
)
YOU_PLACED_BADLY = Plural(
    "conquest_review_you_placed_badly",
    "You placed {count} army on {country}, while {better} needed it more.",
    "You placed {count} armies on {country}, while {better} needed them more.",
)
SPREAD_BADLY = Message("conquest_review_spread_badly", "{name} gave {country} too few of the new armies.")
YOU_SPREAD_BADLY = Message("conquest_review_you_spread_badly", "You gave {country} too few of the new armies.")
MOVED_IN_TOO_MANY = Plural(
    "conquest_review_moved_in_too_many",
    "{name} moved {count} army into {country}, and left too few in {source}.",
    "{name} moved {count} armies into {country}, and left too few in {source}.",
)
YOU_MOVED_IN_TOO_MANY = Plural(
    "conquest_review_you_moved_in_too_many",
    "You moved {count} army into {country}, and left too few in {source}.",
    "You moved {count} armies into {country}, and left too few in {source}.",
)
MOVED_IN_TOO_FEW = Plural(
    "conquest_review_moved_in_too_few",
    "{name} moved only {count} army into {country}.",
    "{name} moved only {count} armies into {country}.",
)
YOU_MOVED_IN_TOO_FEW = Plural(
    "conquest_review_you_moved_in_too_few",
    "You moved only {count} army into {country}.",
    "You moved only {count} armies into {country}.",
)
MOVED_BADLY = Plural(
    "conquest_review_moved_badly",
    "{name} moved {count} army to {country}, while {better} needed it more.",
    "{name} moved {count} armies to {country}, while {better} needed them more.",
)
YOU_MOVED_BADLY = Plural(
    "conquest_review_you_moved_badly",
    "You moved {count} army to {country}, while {better} needed it more.",
    "You moved {count} armies to {country}, while {better} needed them more.",
)

# Why Master is unsure.
DOUBT_CLOSE = Message("conquest_review_doubt_close", "Master is unsure: the two are close.")
DOUBT_VARIES = Message("conquest_review_doubt_varies", "Master is unsure: its estimates differ widely.")
DOUBT_FOG = Message("conquest_review_doubt_fog", "Master is unsure: it had to guess what the fog hid.")
DOUBT_MISSIONS = Message("conquest_review_doubt_missions", "Master is unsure: it had to guess the rivals’ missions.")
DOUBT_ROUND = Message("conquest_review_doubt_round", "Master is unsure: others were still to place or attack first.")

# The rest of a turn.
PLACES = Message("conquest_review_places", "Places on {countries}.")
TAKES = Message("conquest_review_takes", "Takes {countries}.")
TAKES_MANY = Plural("conquest_review_takes_many", "Takes {count} country.", "Takes {count} countries.")
GOES_FOR = Message("conquest_review_goes_for", "Goes for {countries}, with a chance of {percent}% to take all.")
GOES_FOR_MANY = Plural(
    "conquest_review_goes_for_many",
    "Goes for {count} country, with a chance of {percent}%.",
    "Goes for {count} countries, with a chance of {percent}% to take all.",
)
GOES_FOR_ONE = Message("conquest_review_goes_for_one", "Goes for {country}, with a chance of {percent}%.")
FAILS = Message("conquest_review_fails", "Attacks {countries} in vain.")
MOVES = Plural(
    "conquest_review_moves",
    "Moves {count} army from {source} to {country}.",
    "Moves {count} armies from {source} to {country}.",
)
ONLY_MOVES = Plural(
    "conquest_review_only_moves",
    "Does not attack, and moves {count} army from {source} to {country}.",
    "Does not attack, and moves {count} armies from {source} to {country}.",
)
STAYS = Message("conquest_review_stays", "Makes no further attack.")
