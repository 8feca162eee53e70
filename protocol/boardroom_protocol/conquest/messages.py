"""All that the server says of Conquest."""

from boardroom_protocol.words import Message, Plural

STAGE = Message("conquest_stage", "round {round}")

# Options that are refused.
UNKNOWN_OPTION = Message("conquest_unknown_option", 'There is no option "{option}". There are: {known}.')
UNKNOWN_MAP = Message("conquest_unknown_map", "There is no map {given}. There are: {known}.")
NEEDS_RANDOM_MAP = Message(
    "conquest_needs_random_map", "The option {option} goes with map=random, and the map here is {map}."
)
MAP_TOO_SMALL = Message(
    "conquest_map_too_small", "A map needs two countries a player: this one seats {most}. Take seats away first."
)
MAP_UNUSABLE = Message("conquest_map_unusable", "Its map cannot be used: {cause}.")
BAD_CHOICE = Message("conquest_bad_choice", "The option {option} can be {choices}, not {given}.")
BAD_MAP_NAME = Message("conquest_bad_map_name", "The option {option} can be the name of a map, not {given}.")
BAD_SWITCH = Message("conquest_bad_switch", "The option {option} can be on or off (true or false), not {given}.")
BAD_ROUND_LIMIT = Message(
    "conquest_bad_round_limit", "The option {option} can be none or a number from 1 to {most}, not {given}."
)
BAD_NUMBER = Message("conquest_bad_number", "The option {option} can be a number from {least} to {most}, not {given}.")
BAD_TEAMS = Message(
    "conquest_bad_teams",
    "The option {option} has a number from 1 to {most} for each seat, such as 1,2,1,2, not {given}.",
)
TEAMS_MISFIT = Message(
    "conquest_teams_misfit", "The option {option} needs a team for each of the {seats} seats, and it has {given}."
)
ONE_TEAM = Message("conquest_one_team", "The option {option} needs two teams or more.")
TEAMS_AND_MISSIONS = Message(
    "conquest_teams_and_missions", "Teams and missions do not mix. Choose another goal, or no teams."
)
TOO_MANY_NEUTRALS = Message(
    "conquest_too_many_neutrals", "The option {option} can be a third of the map at most: {most} here, not {given}."
)
TOO_MANY_CLOSED = Message(
    "conquest_too_many_closed", "The option {option} can be a fifth of the map at most: {most} here, not {given}."
)
CLOSED_WOULD_CUT = Message(
    "conquest_closed_would_cut",
    "The option {option} can be {most} at most on this map, not {given}. More would split it, or empty a continent.",
)
TOO_FEW_TO_DEAL = Message(
    "conquest_too_few_to_deal",
    "With {options}, only {left} countries are left to deal, and {seats} players need {needed}.",
)

# Moves that are refused.
IS_NEUTRAL = Message("conquest_is_neutral", "{country} is neutral.")
IS_CLOSED = Message("conquest_is_closed", "{country} is closed: it is not part of this game.")
TARGET_IS_MATES = Message("conquest_target_is_mates", "{country} belongs to {name}, who is on your team.")
ATTACKS_ARE_OVER = Message("conquest_attacks_are_over", "You have moved armies, so this turn's attacks are over.")
NO_BLITZ = Message("conquest_no_blitz", "There is no blitz without dice. Attack with as many armies as you like.")
# Translators: {whose} is a sentence that says who holds the country.
PLACE_ON_TEAMS = Message("conquest_place_on_teams", "{whose} Place armies on your team's countries.")
MOVE_TO_TEAMS = Message("conquest_move_to_teams", "{whose} Move armies to your team's countries.")
NO_COUNTRY_LEFT = Message("conquest_no_country_left", "You have no country left. You can stay and watch.")
HAS_RESIGNED = Message("conquest_has_resigned", "This seat has resigned, and has no more say in that.")
NO_SUCH_COUNTRY = Message("conquest_no_such_country", "There is no country {given}: this map has 0 to {last}.")
BELONGS_TO = Message("conquest_belongs_to", "{country} belongs to {name}.")
NOT_YOURS = Message("conquest_not_yours", "{country} is not yours.")
# Translators: {whose} is a sentence that says who holds the country.
PLACE_ON_OWN = Message("conquest_place_on_own", "{whose} Place armies on your own countries.")
TAKE_BACK_FROM_OWN = Message("conquest_take_back_from_own", "{whose} Take armies back from your own countries.")
ATTACK_FROM_OWN = Message("conquest_attack_from_own", "{whose} Attack from one of your own countries.")
MOVE_FROM_OWN = Message("conquest_move_from_own", "{whose} Move armies from your own countries.")
MOVE_TO_OWN = Message("conquest_move_to_own", "{whose} Move armies to your own countries.")
CAPITAL_OF_OWN = Message("conquest_capital_of_own", "{whose} Name one of your own countries as your capital.")
ONE_WAY = Message("conquest_one_way", "That border is one-way: armies cross only from {target} to {source}.")
NO_BORDER = Message("conquest_no_border", "{source} does not border on {target}.")
COUNTRY_TAKEN = Message("conquest_country_taken", "{country} is taken. Claim a free country.")
CANNOT_DELEGATE = Message(
    "conquest_cannot_delegate", "Only a draft, or starting armies that go down three at a time, can be left to a bot."
)
NOTHING_TO_UNDO = Message("conquest_nothing_to_undo", "You have placed nothing yet, so there is nothing to undo.")
PLACE_FIRST = Plural("conquest_place_first", "Place your {count} army first.", "Place your {count} armies first.")
TRADE_FIRST = Plural(
    "conquest_trade_first",
    "You hold {count} card, so you must trade a set first.",
    "You hold {count} cards, so you must trade a set first.",
)
ALL_DOWN_IN_TURN = Message("conquest_all_down_in_turn", "All your armies are down. Take some back, or go on to attack.")
ALL_DOWN = Message("conquest_all_down", "All your armies are down. Take some back, or end with Next player.")
TOO_FEW_LEFT = Plural(
    "conquest_too_few_left", "You have only {count} army left to place.", "You have only {count} armies left to place."
)
TOO_FEW_THIS_TIME = Plural(
    "conquest_too_few_this_time",
    "You have only {count} army left to place this time round.",
    "You have only {count} armies left to place this time round.",
)
PLACED_FEWER = Plural(
    "conquest_placed_fewer",
    "You put only {count} army on {country} in this placing. No more can come back.",
    "You put only {count} armies on {country} in this placing. No more can come back.",
)
PLACED_NOTHING = Message(
    "conquest_placed_nothing", "You put nothing on {country} in this placing. No more can come back."
)
NO_VOTE_HERE = Message(
    "conquest_no_vote_here", "There is no vote at this table: each player places at the start of their own turn."
)
VOTE_TOO_EARLY = Message("conquest_vote_too_early", "You can vote during a placing, once your own armies are down.")
NO_MORE_VOTES = Message("conquest_no_more_votes", "There is no vote: a placing has {most} redistributions at most.")
ALREADY_VOTED = Message("conquest_already_voted", "You have already voted for that.")
TOO_MANY_ATTACKERS = Message("conquest_too_many_attackers", "An attack uses {most} armies at most.")
TOO_MANY_DEFENDERS = Plural(
    "conquest_too_many_defenders",
    "You can defend with {count} army at most.",
    "You can defend with {count} armies at most.",
)
TOO_WEAK_TO_BLITZ = Plural(
    "conquest_too_weak_to_blitz",
    "{country} has only {count} army, so it cannot blitz down to {down_to}.",
    "{country} has only {count} armies, so it cannot blitz down to {down_to}.",
)
BAD_OCCUPATION = Message("conquest_bad_occupation", "From {least} to {most} armies can move in: one must stay behind.")
TARGET_IS_OWN = Message("conquest_target_is_own", "{country} is yours. Attack a neighbour that is not.")
ALREADY_THERE = Message("conquest_already_there", "Those armies are in {country} already.")
NO_CHAIN = Message("conquest_no_chain", "No chain of your countries leads from {source} to {target}.")
NONE_CAN_ATTACK = Message(
    "conquest_none_can_attack", "{country} has only 1 army and one must stay behind, so it cannot attack."
)
NONE_CAN_MOVE = Message(
    "conquest_none_can_move", "{country} has only 1 army and one must stay behind, so it cannot move."
)
FEWER_CAN_ATTACK = Plural(
    "conquest_fewer_can_attack",
    "{country} has only {count} army and one must stay behind, so {spare} can attack.",
    "{country} has only {count} armies and one must stay behind, so {spare} can attack.",
)
FEWER_CAN_MOVE = Plural(
    "conquest_fewer_can_move",
    "{country} has only {count} army and one must stay behind, so {spare} can move.",
    "{country} has only {count} armies and one must stay behind, so {spare} can move.",
)
NO_CARDS = Message("conquest_no_cards", "This table plays without cards.")
NO_TRADE_BETWEEN_ATTACKS = Message(
    "conquest_no_trade_between_attacks", "Cards cannot be traded between attacks, once you hold four or fewer."
)
NO_TRADE_IN_REDISTRIBUTION = Message(
    "conquest_no_trade_in_redistribution", "Cards cannot be traded in a redistribution."
)
NOT_IN_HAND = Message("conquest_not_in_hand", "Trade three of the cards in your hand.")
NOT_A_SET = Message("conquest_not_a_set", "A set is three cards alike or three different. A joker stands for any kind.")
ONLY_PEOPLE_END = Message("conquest_only_people_end", "Only people have a say in ending the game.")
ALREADY_AGREED = Message("conquest_already_agreed", "You have already agreed to end the game.")
NO_PROPOSAL = Message("conquest_no_proposal", "Nobody has proposed to end the game.")
WAIT_FOR = {
    "draft": Message("conquest_wait_for_draft", "Wait for {names} to claim a country."),
    "place": Message("conquest_wait_for_place", "Wait for {names} to place armies."),
    "capital": Message("conquest_wait_for_capital", "Wait for {names} to name a capital."),
    # Translators: Here {names} can be one name or several. In the other waits it is one.
    "vote": Message("conquest_wait_for_vote", "Wait for {names} to go on or redistribute."),
    "attack": Message("conquest_wait_for_attack", "Wait for {names} to attack, move or end the turn."),
    "defend": Message("conquest_wait_for_defend", "Wait for {names} to choose the defence."),
    "occupy": Message("conquest_wait_for_occupy", "Wait for {names} to move into the conquered country."),
}
NOT_NOW = {
    "draft": Message("conquest_not_now_draft", "Not now: the game waits for you to claim a country."),
    "place": Message("conquest_not_now_place", "Not now: the game waits for you to place armies."),
    "capital": Message("conquest_not_now_capital", "Not now: the game waits for you to name a capital."),
    "vote": Message("conquest_not_now_vote", "Not now: the game waits for you to go on or redistribute."),
    "attack": Message("conquest_not_now_attack", "Not now: the game waits for you to attack, move or end the turn."),
    "defend": Message("conquest_not_now_defend", "Not now: the game waits for you to choose the defence."),
    "occupy": Message("conquest_not_now_occupy", "Not now: the game waits for you to move into the conquered country."),
}

# The status line. A task is worded for one person at a screen, and for one of several.
TASK_CLAIM = (
    Message("conquest_task_claim", "Your turn: claim a country"),
    Message("conquest_named_task_claim", "{name}: claim a country"),
)
TASK_CAPITAL = (
    Message("conquest_task_capital", "Your turn: name your capital"),
    Message("conquest_named_task_capital", "{name}: name your capital"),
)
TASK_TRADE = (
    Message("conquest_task_trade", "Your turn: trade cards"),
    Message("conquest_named_task_trade", "{name}: trade cards"),
)
TASK_PLACE = (
    Plural("conquest_task_place", "Your turn: place {count} army", "Your turn: place {count} armies"),
    Plural("conquest_named_task_place", "{name}: place {count} army", "{name}: place {count} armies"),
)
TASK_PLACE_AGAIN = (
    Message("conquest_task_place_again", "Your turn: place your armies again"),
    Message("conquest_named_task_place_again", "{name}: place your armies again"),
)
TASK_FINISH = (
    Message("conquest_task_finish", "Your turn: all your armies are down"),
    Message("conquest_named_task_finish", "{name}: all your armies are down"),
)
TASK_ATTACK = (
    Message("conquest_task_attack", "Your turn: attack"),
    Message("conquest_named_task_attack", "{name}: attack"),
)
TASK_MOVE = (
    Message("conquest_task_move", "Your turn: move armies"),
    Message("conquest_named_task_move", "{name}: move armies"),
)
TASK_DEFEND = (
    Message("conquest_task_defend", "Defend {country}"),
    Message("conquest_named_task_defend", "{name}: defend {country}"),
)
TASK_OCCUPY = (
    Message("conquest_task_occupy", "Move into {country}"),
    Message("conquest_named_task_occupy", "{name}: move into {country}"),
)
TASK_VOTE = (
    Message("conquest_task_vote", "Go on, or redistribute?"),
    Message("conquest_named_task_vote", "{name}: go on, or redistribute?"),
)
IS_DOING = {
    "draft": Message("conquest_doing_draft", "{name} is claiming a country"),
    "capital": Message("conquest_doing_capital", "{name} is naming a capital"),
    "place": Message("conquest_doing_place", "{name} is placing"),
    "attack": Message("conquest_doing_attack", "{name} is attacking"),
    "occupy": Message("conquest_doing_occupy", "{name} is moving in"),
}
IS_UP = Message("conquest_is_up", "{name} is up")
IS_DEFENDING = Message("conquest_is_defending", "{name} is defending {country}")
WAITING_FOR = Message("conquest_waiting_for", "Waiting for {names}")
BOT_PLAYS_FOR = Message("conquest_bot_plays_for", "A bot is playing for {name}")
BOT_PLAYS_FOR_YOU = Message("conquest_bot_plays_for_you", "A bot is playing for you")
WINS = Message("conquest_wins", "{name} wins")
YOU_WIN = Message("conquest_you_win", "You win!")
TEAM_WINS = Message("conquest_team_wins", "{names} win as a team")
YOUR_TEAM_WINS = Message("conquest_your_team_wins", "Your team wins!")
DRAW = Message("conquest_draw", "A draw between {names}")
YOUR_DRAW = Message("conquest_your_draw", "A draw between you and {names}")
STILL_FREE = Plural("conquest_still_free", "{count} is still free.", "{count} are still free.")
CAPITALS_WIN = Message("conquest_capitals_win", "Whoever holds all capitals wins.")
TOO_MANY_CARDS = Message("conquest_too_many_cards", "You hold too many to go on. Pick three, or trade the best set.")
MORE_FOLLOW = Plural(
    "conquest_more_follow", "{count} more follows, three at a time.", "{count} more follow, three at a time."
)
ATTACKS_WITH = Plural(
    "conquest_attacks_with",
    "{name} attacks with {count} army from {country}.",
    "{name} attacks with {count} armies from {country}.",
)
BLITZES = Message("conquest_blitzes", "{name} blitzes from {country}. Your answer holds for all of it.")
HOW_MANY_GO_IN = Message("conquest_how_many_go_in", "How many armies go in from {country}?")
NO_ATTACK_LEFT = Message("conquest_no_attack_left", "No attack is left. Move, or end the turn.")
MOVE_ON = Message("conquest_move_on", "Move as often as you like, then end the turn.")
NO_ARMY_FREE = Message("conquest_no_army_free", "No army is free. End the turn.")
ALL_HAVE_PLACED = Message(
    "conquest_all_have_placed", "Everyone has placed. Redistribute lets all place these armies again."
)
THEY_VOTE = Message("conquest_they_vote", "They choose whether to go on or to redistribute.")
THEY_DEFEND = Message("conquest_they_defend", "They choose one army or two.")
LEFT_TO_PLACE = Plural("conquest_left_to_place", "{count} army left to place.", "{count} armies left to place.")
# Translators: {before} is a whole sentence.
MAY_VOTE_EARLY = Message(
    "conquest_may_vote_early", "{before} You can already vote on what follows when all have placed."
)
IS_AWAY = Message("conquest_is_away", "They are away. Their link, or Resume, brings them back.")
WILL_BE_ASKED = Message("conquest_will_be_asked", "You will be asked when there is something to decide.")
WATCHING = Message("conquest_watching", "You are watching.")
WATCHING_IN_FOG = Message("conquest_watching_in_fog", "You are watching. The fog lifts when the game ends.")
WATCHING_RESIGNED = Message("conquest_watching_resigned", "You have resigned, and can watch.")
WATCHING_OUT = Message("conquest_watching_out", "You are out, and can stay to watch.")
WATCHING_TEAM = Message("conquest_watching_team", "You are out, but you still win if your team does.")
LOST = Message("conquest_lost", "{name} took {countries}.")
LOST_MANY = Plural(
    "conquest_lost_many", "{name} took {count} of your countries.", "{name} took {count} of your countries."
)
ENDED_IN = Message("conquest_ended_in", "The game ended in round {round}.")

# Goals and endings.
HOLD_CONTINENTS = Message("conquest_hold_continents", "Hold {continents}")
HOLD_COUNTRIES = Plural("conquest_hold_countries", "Hold {count} country", "Hold {count} countries")
HOLD_GARRISONS = Plural(
    "conquest_hold_garrisons",
    "Hold {count} country with {armies} armies on it",
    "Hold {count} countries with {armies} armies on each",
)
PUT_RIVAL_OUT = Message("conquest_put_rival_out", "Put {name} out")
PUT_YOU_OUT = Message("conquest_put_you_out", "Put you out")
HOLD_CAPITALS = Message("conquest_hold_capitals", "Hold every capital")
SECRET_MISSIONS = Message("conquest_secret_missions", "Each player gets a secret mission")
LAST_TEAM_LEFT = Message("conquest_ending_last_team_left", "The last team left, in round {round}.")
ENDINGS = {
    "share": Message("conquest_ending_share", "The winning share of the map was held in round {round}."),
    "last_one_left": Message("conquest_ending_last_one_left", "The last one left, in round {round}."),
    "agreed": Message("conquest_ending_agreed", "Ended by agreement in round {round}: most countries wins."),
    "mission": Message("conquest_ending_mission", "The mission was met in round {round}."),
    "capitals": Message("conquest_ending_capitals", "All capitals held, in round {round}."),
    "round_limit": Message("conquest_ending_round_limit", "Round {round} was the last: most countries wins."),
}

# The log.
LOG_ROUND = Message("conquest_log_round", "Round {round}")
LOG_LAPSED = Message("conquest_log_lapsed", "The proposal to end has lapsed")
LOG_END = Message("conquest_log_end", "The end")
# Translators: It follows the name of the one who did it.
LOG_FIRST = Message("conquest_log_first", "won the draw to go first")
# Translators: It follows the name of the one who did it.
LOG_PLACED = Message("conquest_log_placed", "placed {count} on {country}")
# Translators: It follows the name of the one who did it.
LOG_TOOK_BACK = Message("conquest_log_took_back", "took back {count} from {country}")
# Translators: It follows the name of the one who did it.
LOG_CLAIMED = Message("conquest_log_claimed", "claimed {country}")
# Translators: It follows the name of the one who did it.
LOG_CAPITAL = Message("conquest_log_capital", "made {country} a capital")
# Translators: It follows the name of the one who did it.
LOG_DREW = Message("conquest_log_drew", "drew a card")
# Translators: It follows the name of the one who did it.
LOG_TRADED = Message("conquest_log_traded", "traded cards for {count}")
# Translators: It follows the name of the one who did it.
LOG_BONUS = Message("conquest_log_bonus", "got {count} more on {country}")
# Translators: It follows the name of the one who did it.
LOG_WON_CARDS = Plural("conquest_log_won_cards", "won {count} card", "won {count} cards")
# Translators: It follows the name of the one who did it.
LOG_REDISTRIBUTE = Message("conquest_log_redistribute", "asked to redistribute")
# Translators: It follows the name of the one who did it.
LOG_ATTACKED = Message("conquest_log_attacked", "attacked {country}")
# Translators: It follows the name of the one who did it.
LOG_ATTACKED_AND_LOST = Message("conquest_log_attacked_and_lost", "attacked {country}, lost {count}")
# Translators: It follows the name of the one who did it.
LOG_TOOK = Message("conquest_log_took", "took {country}")
# Translators: It follows the name of the one who did it.
LOG_TOOK_AND_LOST = Message("conquest_log_took_and_lost", "took {country}, lost {count}")
# Translators: It follows the name of the one who did it.
LOG_TOOK_FROM = Message("conquest_log_took_from", "took {country} from {name}")
# Translators: It follows the name of the one who did it.
LOG_TOOK_FROM_AND_LOST = Message("conquest_log_took_from_and_lost", "took {country} from {name}, lost {count}")
# Translators: It follows the name of the one who did it.
LOG_TOOK_YOURS = Message("conquest_log_took_yours", "took your {country}")
# Translators: It follows the name of the one who did it.
LOG_MOVED = Message("conquest_log_moved", "moved {count} to {country}")
# Translators: It follows the name of the one who did it.
LOG_MOVED_TO_FOG = Message("conquest_log_moved_to_fog", "moved {count} to the fog")
# Translators: It follows the name of the one who did it.
LOG_PUT_OUT = Message("conquest_log_put_out", "put {name} out")
# Translators: It follows the name of the one who did it.
LOG_PUT_YOU_OUT = Message("conquest_log_put_you_out", "put you out")
# Translators: It follows the name of the one who did it.
LOG_RESIGNED = Message("conquest_log_resigned", "resigned")
# Translators: It follows the name of the one who did it.
LOG_AGREED = Message("conquest_log_agreed", "agreed to end now")
# Translators: It follows the name of the one who did it.
LOG_PLAYS_ON = Message("conquest_log_plays_on", "chose to play on")

# Setting up a table. Each pair is a title and a line that explains it.
OPTIONS = {
    "goal": Message("conquest_option_goal", "Goal"),
    "cards": Message("conquest_option_cards", "Cards"),
    "reinforce": Message("conquest_option_reinforce", "New armies"),
    "battle": Message("conquest_option_battle", "Battles"),
    "fortify": Message("conquest_option_fortify", "Moving"),
    "deal": Message("conquest_option_deal", "The start"),
    "fog": Message("conquest_option_fog", "Fog"),
    "round_limit": Message("conquest_option_round_limit", "Length"),
    "teams": Message("conquest_option_teams", "Teams"),
    "share": Message("conquest_option_share", "Share to win"),
    "card_cap": Message("conquest_option_card_cap", "Cap on cards"),
    "neutrals": Message("conquest_option_neutrals", "Neutrals"),
    "closed": Message("conquest_option_closed", "Closed"),
    "luck": Message("conquest_option_luck", "Luck"),
}
VALUES: dict[str, dict[object, tuple[Message, Message]]] = {
    "goal": {
        "world": (
            Message("conquest_goal_world", "Whole map"),
            Message("conquest_goal_world_meaning", "The last player or team left wins."),
        ),
        "missions": (
            Message("conquest_goal_missions", "Missions"),
            Message(
                "conquest_goal_missions_meaning", "Each player has a secret mission. The first to meet theirs wins."
            ),
        ),
        "capitals": (
            Message("conquest_goal_capitals", "Capitals"),
            Message("conquest_goal_capitals_meaning", "Each player names a capital. Whoever holds them all wins."),
        ),
        "share": (
            Message("conquest_goal_share", "A share"),
            Message("conquest_goal_share_meaning", "The first to hold a set share of the countries wins."),
        ),
    },
    "cards": {
        "none": (
            Message("conquest_cards_none", "No cards"),
            Message("conquest_cards_none_meaning", "Armies come from countries and continents alone."),
        ),
        "escalating": (
            Message("conquest_cards_escalating", "Escalating"),
            Message(
                "conquest_cards_escalating_meaning",
                "A conquest earns a card. Sets pay 4, 6, 8, 10, 12, 15, 20 and so on.",
            ),
        ),
        "fixed": (
            Message("conquest_cards_fixed", "Fixed"),
            Message("conquest_cards_fixed_meaning", "A conquest earns a card. Sets pay 4, 6, 8 or 10, by their kind."),
        ),
    },
    "reinforce": {
        "round": (
            Message("conquest_reinforce_round", "Each round"),
            Message(
                "conquest_reinforce_round_meaning", "Everyone places before the round, and may ask to place again."
            ),
        ),
        "turn": (
            Message("conquest_reinforce_turn", "Each turn"),
            Message("conquest_reinforce_turn_meaning", "You get and place your armies when your own turn starts."),
        ),
    },
    "battle": {
        "ksirk": (
            Message("conquest_battle_ksirk", "KsirK"),
            Message("conquest_battle_ksirk_meaning", "One attacker meets one defender. One army must move in."),
        ),
        "classic": (
            Message("conquest_battle_classic", "Classic"),
            Message("conquest_battle_classic_meaning", "Two may defend against one. An army moves in for each die."),
        ),
    },
    "fortify": {
        "adjacent": (
            Message("conquest_fortify_adjacent", "Next door"),
            Message("conquest_fortify_adjacent_meaning", "The move that ends a turn goes to a neighbour."),
        ),
        "connected": (
            Message("conquest_fortify_connected", "Connected"),
            Message(
                "conquest_fortify_connected_meaning",
                "The move that ends a turn may follow any chain of your countries.",
            ),
        ),
        "unlimited": (
            Message("conquest_fortify_unlimited", "Unlimited"),
            Message(
                "conquest_fortify_unlimited_meaning", "After your attacks, move along chains as often as you like."
            ),
        ),
    },
    "deal": {
        "random": (
            Message("conquest_deal_random", "Dealt"),
            Message("conquest_deal_random_meaning", "The countries are dealt, and you place your armies."),
        ),
        "draft": (
            Message("conquest_deal_draft", "Draft"),
            Message("conquest_deal_draft_meaning", "The players claim the countries one at a time."),
        ),
        "auto": (
            Message("conquest_deal_auto", "Automatic"),
            Message("conquest_deal_auto_meaning", "The countries are dealt, and the armies placed for everyone."),
        ),
    },
    "fog": {
        False: (
            Message("conquest_fog_off", "Off"),
            Message("conquest_fog_off_meaning", "Everyone sees the whole map."),
        ),
        True: (
            Message("conquest_fog_on", "On"),
            Message("conquest_fog_on_meaning", "You see only your own countries and their neighbours."),
        ),
    },
    "round_limit": {
        None: (
            Message("conquest_round_limit_none", "No limit"),
            Message("conquest_round_limit_none_meaning", "The game goes on until somebody has won."),
        ),
    },
    "teams": {
        (): (Message("conquest_teams_none", "No teams"), Message("conquest_teams_none_meaning", "Each plays alone.")),
    },
    "share": {},
    "card_cap": {
        None: (
            Message("conquest_card_cap_none", "No cap"),
            Message("conquest_card_cap_none_meaning", "Every set pays more than the last."),
        ),
    },
    "neutrals": {
        0: (
            Message("conquest_neutrals_none", "No neutrals"),
            Message("conquest_neutrals_none_meaning", "Every country goes to a player."),
        ),
    },
    "closed": {
        0: (
            Message("conquest_closed_none", "None closed"),
            Message("conquest_closed_none_meaning", "The whole map is in play."),
        ),
    },
    "luck": {
        "dice": (Message("conquest_luck_dice", "Dice"), Message("conquest_luck_dice_meaning", "Dice decide battles.")),
        "none": (
            Message("conquest_luck_none", "No dice"),
            Message("conquest_luck_none_meaning", "The larger force wins, and loses an army for each defender."),
        ),
    },
}
# For any number that an option can be.
COUNTED: dict[str, tuple[Message, Message]] = {
    "round_limit": (
        Plural("conquest_rounds", "{count} round", "{count} rounds"),
        Message("conquest_rounds_meaning", "After round {count}, most countries wins, and then most armies."),
    ),
    "teams": (
        Plural("conquest_teams", "{count} team", "{count} teams"),
        Message("conquest_teams_meaning", "Mates win together, see each other's cards, and share their sight in fog."),
    ),
    "share": (
        Message("conquest_share", "{count}%"),
        Message("conquest_share_meaning", "Holding {count}% of the countries wins, from round 2."),
    ),
    "card_cap": (
        Message("conquest_card_cap", "At most {count}"),
        Message("conquest_card_cap_meaning", "Sets stop rising at {count}."),
    ),
    "neutrals": (
        Plural("conquest_neutrals", "{count} neutral", "{count} neutrals"),
        Message("conquest_neutrals_meaning", "Countries drawn by lot get 3 armies, and only defend."),
    ),
    "closed": (
        Plural("conquest_closed", "{count} closed", "{count} closed"),
        Message("conquest_closed_meaning", "Countries drawn by lot are left out of the game."),
    ),
}
OWN_TEAMS = Message("conquest_own_teams", "Chosen teams")
SWITCHES = {
    "always_most": (
        Message("conquest_always_most", "Always defend with the most"),
        Message("conquest_always_most_meaning", "Attacks never wait for the defender."),
    ),
    "always_go_on": (
        Message("conquest_always_go_on", "Always go on"),
        Message("conquest_always_go_on_meaning", "Skips the vote on placing the armies again."),
    ),
}
PRESETS = {
    "ksirk": (
        Message("conquest_preset_ksirk", "KsirK"),
        Message("conquest_preset_ksirk_meaning", "All place, then all attack. No cards."),
    ),
    "classic": (
        Message("conquest_preset_classic", "Classic"),
        Message("conquest_preset_classic_meaning", "Cards, and new armies for every turn."),
    ),
    "quick": (
        Message("conquest_preset_quick", "Quick"),
        Message("conquest_preset_quick_meaning", "Classic, set up for you, in 15 rounds."),
    ),
    "teams": (
        Message("conquest_preset_teams", "Teams"),
        Message("conquest_preset_teams_meaning", "Classic, in two teams that win together."),
    ),
    "duel": (
        Message("conquest_preset_duel", "Duel"),
        Message("conquest_preset_duel_meaning", "Classic for two, with neutrals between."),
    ),
}

# Hints.
MASTER_PLACES = Plural(
    "conquest_master_places",
    "Master would place {count} army on {country}",
    "Master would place {count} armies on {country}",
)
MASTER_CLAIMS = Message("conquest_master_claims", "Master would claim {country}")
MASTER_NAMES_CAPITAL = Message("conquest_master_names_capital", "Master would make {country} the capital")
MASTER_TRADES_FOR = Plural(
    "conquest_master_trades_for",
    "Master would trade cards for {count} army",
    "Master would trade cards for {count} armies",
)
MASTER_TRADES = Message("conquest_master_trades", "Master would trade cards")
MASTER_ATTACKS = Message("conquest_master_attacks", "Master would attack {target} from {source} with {armies}")
MASTER_BLITZES_DOWN = Message(
    "conquest_master_blitzes_down", "Master would blitz {target} from {source}, down to {armies}"
)
MASTER_BLITZES = Message("conquest_master_blitzes", "Master would blitz {target} from {source}")
MASTER_DEFENDS = Message("conquest_master_defends", "Master would defend with {armies}")
MASTER_OCCUPIES = Plural(
    "conquest_master_occupies", "Master would move {count} army in", "Master would move {count} armies in"
)
MASTER_MOVES = Message(
    "conquest_master_moves", "Master would move {armies} from {source} to {target}, and end the turn"
)
MASTER_MOVES_ON = Message("conquest_master_moves_on", "Master would move {armies} from {source} to {target}")
MASTER_ENDS_TURN = Message("conquest_master_ends_turn", "Master would end the turn")
MASTER_LEAVES_PLACING = Message("conquest_master_leaves_placing", "Master would leave this to Place for me")
MASTER_FINISHES_PLACING = Message("conquest_master_finishes_placing", "Master would finish placing")
MASTER_GOES_ON = Message("conquest_master_goes_on", "Master would vote to go on")
