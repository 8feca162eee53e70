"""All that compiled code reads and writes. Each record has room for the largest map."""

import numba
import numpy as np

from boardroom_protocol.maps import MAX_BORDERS, MAX_CONTINENTS, MAX_COUNTRIES
from boardroom_server.bots.conquest.compiled.jit import Memory

SEATS = 8
# Neutral and closed countries belong to one more owner, who comes after the last seat.
OWNERS = SEATS + 1
NONE, UNKNOWN = -1, -2
NO_CARDS, ESCALATING, FIXED = range(3)
# Battles up to this many armies a side are in the table of odds.
TABLED = 127
FEATURES, FIRST_UNITS, SECOND_UNITS = 78, 64, 32
MOST_ATTACKS, MOST_POSTS = 64, 12
MOST_PAIRS = 3 * MAX_CONTINENTS

WEIGHTS = np.dtype(
    [
        ("first", np.float32, (FEATURES, FIRST_UNITS)),
        ("first_bias", np.float32, (FIRST_UNITS,)),
        ("second", np.float32, (FIRST_UNITS, SECOND_UNITS)),
        ("second_bias", np.float32, (SECOND_UNITS,)),
        ("last", np.float32, (SECOND_UNITS,)),
        ("direct", np.float32, (FEATURES,)),
    ]
)

# What stays the same throughout a search.
_SETTING = [
    ("weights", WEIGHTS),
    ("size", np.int64),
    ("in_play", np.int64),
    ("seats", np.int64),
    # For each owner, the lowest seat of its team.
    ("side", np.int64, (OWNERS,)),
    ("has_teams", np.bool_),
    ("continents", np.int64),
    # The neighbours of country c are neighbours[neighbours_at[c] : neighbours_at[c + 1]]; likewise the approaches.
    ("neighbours_at", np.uint32, (MAX_COUNTRIES + 1,)),
    ("neighbours", np.uint16, (2 * MAX_BORDERS,)),
    ("approaches_at", np.uint32, (MAX_COUNTRIES + 1,)),
    ("approaches", np.uint16, (2 * MAX_BORDERS,)),
    ("continent_of", np.uint16, (MAX_COUNTRIES,)),
    ("bonus", np.float64, (MAX_CONTINENTS,)),
    ("extent", np.int64, (MAX_CONTINENTS,)),
    ("gates", np.int64, (MAX_CONTINENTS,)),
    ("reinforces_each_turn", np.bool_),
    ("has_classic_battles", np.bool_),
    ("has_dice", np.bool_),
    ("card_cap", np.int64),
    ("moves_along_chains", np.bool_),
    ("card_rule", np.int64),
    ("first", np.int64),
    ("last_round", np.int64),
    # By attackers and defenders: see odds.py.
    ("odds", np.float64, (TABLED + 1, TABLED + 1, 4)),
    ("resigned", np.uint8, (SEATS,)),
    # A side wins with all it has `wanted`, with `quota` countries of `garrison` armies, or by putting `rival` out.
    ("wanted", np.uint8, (SEATS, MAX_COUNTRIES)),
    ("wanted_count", np.int64, (SEATS,)),
    ("quota", np.int64, (SEATS,)),
    ("garrison", np.int64, (SEATS,)),
    ("rival", np.int64, (SEATS,)),
    ("goals_are_secret", np.bool_),
    ("first_round_judged", np.int64),
    # The missions that there can be: the `pairs` of continents, and the countries that the two counts ask for.
    ("pair_count", np.int64),
    ("pairs", np.int64, (MOST_PAIRS, 2)),
    ("counts", np.int64, (2,)),
    # How likely each seat is to have each: see suspicion.py.
    ("suspects_pair", np.float64, (SEATS, MOST_PAIRS)),
    ("suspects_rival", np.float64, (SEATS, SEATS)),
    ("suspects_count", np.float64, (SEATS,)),
    ("has_fog", np.bool_),
    # The part of each seat's countries that is only guessed.
    ("guessed", np.float64, (OWNERS,)),
    ("is_finishing", np.bool_),
    # Moves the taste for attacking away from what the evaluation says. Self-play varies it.
    ("daring", np.float64),
    # In a placing of everybody: the armies that the others have yet to place. No turn of the round has been played.
    ("is_placing", np.bool_),
    ("to_place", np.float64, (SEATS,)),
]

# Compiled code allocates nothing, so it works in these.
_SCRATCH = [
    ("luck", np.uint64),
    ("work", np.int64),
    ("value_of_waiting", np.float64),
    ("armies_at_start", np.float64),
    ("inputs", np.float32, (SEATS, FEATURES)),
    ("layers", np.float32, (2, FIRST_UNITS)),
    ("scores", np.float64, (OWNERS,)),
    # For sums that last no longer than one step of the work.
    ("by_seat", np.float64, (OWNERS,)),
    ("tally", np.float64, (40, OWNERS)),
    ("facing", np.float64, (SEATS, OWNERS)),
    # By continent and side, and for `own_in` by seat.
    ("held_in", np.int64, (MAX_CONTINENTS, OWNERS)),
    ("armies_in", np.float64, (MAX_CONTINENTS, OWNERS)),
    ("own_in", np.int64, (MAX_CONTINENTS, OWNERS)),
    ("all_in", np.float64, (MAX_CONTINENTS,)),
    ("holder", np.int64, (MAX_CONTINENTS,)),
    ("safety", np.float64, (MAX_CONTINENTS, 2)),
    ("breaker", np.int64, (MAX_CONTINENTS,)),
    # For each seat, the country of its largest force that can attack.
    ("spearhead", np.int64, (OWNERS,)),
    # What a seat's largest force has left when it gets to another seat, and how many of their countries it gets to.
    ("arriving", np.float64, (SEATS, OWNERS)),
    ("reached", np.float64, (SEATS, OWNERS)),
    # By continent: the same force on getting there, and its chance to take a country; and the chance that nobody does.
    ("entering", np.float64, (MAX_CONTINENTS, 2)),
    ("unbroken", np.float64, (MAX_CONTINENTS,)),
    # By continent, the fewest armies on a front.
    ("thinnest", np.float64, (MAX_CONTINENTS,)),
    ("is_open", np.uint8, (MAX_COUNTRIES,)),
    ("assault", np.float64, (MAX_COUNTRIES,)),
    ("belief", np.float64, (MAX_COUNTRIES, SEATS)),
    ("queue", np.uint16, (MAX_COUNTRIES + 1,)),
    ("depth", np.int64, (MAX_COUNTRIES,)),
    ("marked", np.uint8, (MAX_COUNTRIES,)),
    ("is_goal", np.uint8, (MAX_COUNTRIES,)),
    ("root", np.int64, (MAX_COUNTRIES,)),
    ("force", np.float64, (MAX_COUNTRIES,)),
    ("distance", np.float64, (MAX_COUNTRIES,)),
    ("need", np.float64, (MAX_COUNTRIES,)),
    ("variance", np.float64, (MAX_COUNTRIES,)),
    ("need_ahead", np.float64, (MOST_ATTACKS,)),
    ("need_behind", np.float64, (MOST_ATTACKS,)),
]

WORLD = np.dtype([*_SETTING, *_SCRATCH], align=True)

POSITION = np.dtype(
    [
        # Fractions are what battles leave on average.
        ("armies", np.float64, (MAX_COUNTRIES,)),
        ("owners", np.uint8, (MAX_COUNTRIES,)),
        ("held", np.int64, (OWNERS,)),
        ("cards", np.int64, (OWNERS,)),
        ("put_out_by", np.int64, (OWNERS,)),
        ("round", np.int64),
        ("turn", np.int64),
        ("next_trade", np.int64),
        # The rest is about the seat that is up. `set_worth` is 0 without a set in hand.
        ("reserve", np.int64),
        ("set_worth", np.int64),
        ("may_trade", np.bool_),
        ("has_conquered", np.bool_),
        ("has_moved", np.bool_),
        # The conquest that waits for its armies, or NONE.
        ("entered_from", np.int64),
        ("entered", np.int64),
    ],
    align=True,
)

# A turn, or the rest of one. A share is the part of the spare armies that goes forward; NONE leaves it to need.
PLAN = np.dtype(
    [
        ("value", np.float64),
        # The chance that all of its attacks succeed.
        ("hope", np.float64),
        ("trades", np.bool_),
        # Armies that are placed by name. The others go where the attacks need them.
        ("posts", np.int64),
        ("post", np.int64, (MOST_POSTS,)),
        ("post_armies", np.int64, (MOST_POSTS,)),
        ("entry_share", np.float64),
        ("left_behind", np.int64),
        ("attacks", np.int64),
        ("source", np.int64, (MOST_ATTACKS,)),
        ("target", np.int64, (MOST_ATTACKS,)),
        ("share", np.float64, (MOST_ATTACKS,)),
        # What the first attack leaves in its target, if all goes as foreseen.
        ("moving_in", np.float64),
        ("move_from", np.int64),
        ("move_to", np.int64),
        ("move_share", np.float64),
    ],
    align=True,
)

# What one seat knows beyond the map in front of it.
KNOWLEDGE = np.dtype(
    [
        ("is_hidden", np.uint8, (MAX_COUNTRIES,)),
        # How each country was last seen. The owner is NONE if it never was.
        ("last_owner", np.int64, (MAX_COUNTRIES,)),
        ("last_armies", np.float64, (MAX_COUNTRIES,)),
        ("last_round", np.int64, (MAX_COUNTRIES,)),
        # For each seat: the cards that it likely holds, and what is likely left of its trades and starting armies.
        ("cards", np.int64, (SEATS,)),
        ("savings", np.float64, (SEATS,)),
        # The conquests that each seat was seen to make, by continent and by defender.
        ("taken_in", np.float64, (SEATS, MAX_CONTINENTS)),
        ("taken_from", np.float64, (SEATS, OWNERS)),
        # The armies that each seat has yet to place, in a placing of everybody. UNKNOWN under fog.
        ("to_place", np.int64, (SEATS,)),
    ],
    align=True,
)

World, Position, Plan, Knowledge = map(numba.from_dtype, (WORLD, POSITION, PLAN, KNOWLEDGE))


def blank(kind: np.dtype[np.void], count: int = 1) -> Memory:
    """An array of zeroed records, whose fields are attributes in Python as they are in compiled code."""
    return np.zeros(count, kind).view(np.recarray)


def empty_plans(count: int) -> Memory:
    """As `clear_plan` leaves them."""
    plans = np.zeros(count, PLAN)
    plans["left_behind"], plans["entry_share"], plans["move_from"] = 1, NONE, NONE
    return plans
