"""All that the server says of tables and connections. Each game has its own messages."""

from boardroom_protocol.words import Message, Plural

# Messages that cannot be read.
# Translators: {what} is a term of the wire, such as request or intent, and stays in English.
BAD_FIELDS = Message("bad_fields", "Bad {what}: {cause}.")
# Translators: {what} is a term of the wire, such as request or intent, and stays in English.
TYPE_MISSING = Message("type_missing", "Every {what} needs a `type` that is a string.")
# Translators: {what} is a term of the wire, such as request or intent, and stays in English.
UNKNOWN_TYPE = Message("unknown_type", "There is no {what} {given}. There are: {known}.")
NOT_BINARY = Message("not_binary", "Send msgpack in binary messages, not text.")
NOT_MSGPACK = Message("not_msgpack", "That is not one msgpack map with string keys: {cause}.")
NOT_JSON = Message("not_json", "That is not one JSON object: {cause}.")
TOO_MANY_ITEMS = Message("too_many_items", "An array or an object can have {most} items at most.")
NUMBER_TOO_LARGE = Message("number_too_large", "A whole number can have 64 bits at most.")
NOT_A_MAP = Message("not_a_map", "A message must be a msgpack map.")
TOO_MANY_VALUES = Message("too_many_values", "A request can hold {most} values at most.")
OTHER_PROTOCOL = Message(
    "other_protocol",
    "This server speaks protocol version {ours}, and the client version {theirs}. Update the older of the two.",
)
NESTED_TOO_DEEP = Message("nested_too_deep", "A request can be nested {most} deep at most.")
ID_TOO_LONG = Message("id_too_long", "An id can have {most} bytes at most.")
ANSWER_TOO_LARGE = Message("answer_too_large", "The answer is too large to send: it has more than {most} MiB.")
NAME_IS_BLANK = Message("name_is_blank", "A name needs at least one letter.")
NAME_TOO_LONG = Message("name_too_long", "A name can have {most} characters, and this one has {given}.")
CHAT_IS_BLANK = Message("chat_is_blank", "A line of chat needs at least one letter.")
CHAT_TOO_LONG = Message("chat_too_long", "A line of chat can have {most} characters, and this one has {given}.")

# Tables.
DATABASE_FAILED = Message("database_failed", "The server cannot use its database just now: {cause}.")
TABLE_DAMAGED = Message("table_damaged", "This table is damaged on the server's disk: {cause}.")
SERVER_FAILED = Message("server_failed", "The server failed at that. Its log has the cause.")
CHAT_TOO_FAST = Message("chat_too_fast", "Slow down: the chat takes {most} lines a minute from you.")
FOLLOWS_TOO_MANY = Message("follows_too_many", "One connection can follow {most} tables. Leave one first.")
TABLE_DELETED = Message("table_deleted", "The server's host has deleted this table.")
REMATCH_IS_FOR_PLAYERS = Message("rematch_is_for_players", "Only the table's players can ask for a rematch.")
REMATCH_TOO_EARLY = Message("rematch_too_early", "A rematch comes after the game.")
TOO_MANY_UNFINISHED = Plural(
    "too_many_unfinished",
    "You have {most} unfinished table here. Finish it, or remove it from your Resume list.",
    "You have {most} unfinished tables here. Finish some, or remove them from your Resume list.",
)
TOO_MANY_NEW_TABLES = Plural(
    "too_many_new_tables",
    "Your network can open {most} table an hour here. Try again later.",
    "Your network can open {most} tables an hour here. Try again later.",
)
TOO_MANY_RANDOM_MAPS = Plural(
    "too_many_random_maps",
    "Your network can draw {most} random map an hour here. Try again later.",
    "Your network can draw {most} random maps an hour here. Try again later.",
)
TOO_MANY_MAPS_WAITING = Message(
    "too_many_maps_waiting", "The server is busy drawing other maps. Try again in a moment."
)
MAP_NOT_MADE = Message("map_not_made", "The server could not draw that map. Try another seed.")
GAME_HAS_NO_OPTIONS = Message("game_has_no_options", 'There is no option "{option}". This game has none.')
NO_WRITTEN_MOVES = Message("no_written_moves", "This game has no written moves. Open a saved game instead.")
NO_HINTS = Message("no_hints", "This table does not allow hints.")
HINT_OUT_OF_TURN = Message("hint_out_of_turn", "A hint is for when the game waits for you.")
ONLY_WATCHING = Message("only_watching", "You have no seat at this table, so you can only watch.")
STALE = Message("stale", "The game has moved on since you chose that. Look again.")
SEAT_NEEDED = Message("seat_needed", "Say which of your seats acts: {choices}.")
OUT_OF_TIME = Message("out_of_time", "Your time for this turn has run out, and a bot finishes it.")
NO_LONGER_ASKING = Message("no_longer_asking", "That watcher is no longer asking for a seat.")
NOT_CREATOR = Message("not_creator", "Only the player who made this table can do that.")
ALREADY_STARTED = Message("already_started", "The game has already started.")
GAME_OVER = Message("game_over", "The game is over.")
NOT_YOUR_SEAT = Message("not_your_seat", "Seat {seat} is not yours.")
NO_SUCH_SEAT = Message("no_such_seat", "There is no seat {seat}: the table has 0 to {last}.")
HOLDS_A_SAVED_GAME = Message("holds_a_saved_game", "This table holds a saved game. It can be replayed, but not joined.")
HOST_LEFT = Message("host_left", "{name} left the table before the game began.")
REMOVED = Message("removed", "{name} has removed you from the table.")
FINISHED_GAME_IS_THEIRS = Message("finished_game_is_theirs", "The game is over, and belongs to all who played it.")
HOST_NOT_IN_GAME = Message("host_not_in_game", "You are not in this game, so you cannot change who plays it.")
NO_SUCH_GUEST = Message("no_such_guest", "There is no such guest at this table.")
SECOND_SEAT = Message("second_seat", "Nobody gets a second seat once the game has started.")
NOT_A_BOTS_SEAT = Message("not_a_bots_seat", "That seat is {name}'s. Only a bot's seat can be asked for.")
SEAT_IS_OUT = Message("seat_is_out", "{name} is out of the game.")
SECRETS_WERE_SAVED = Message(
    "secrets_were_saved", "This game was saved to a file with the bots' secrets, so their seats stay theirs."
)
HOST_CANNOT_GIVE_SEATS = Message(
    "host_cannot_give_seats", "The host is out of this game, and can no longer give its seats away."
)
VOTE_IS_FOR_PLAYERS = Message("vote_is_for_players", "Only the table's players can vote on that.")
OWN_SEAT = Message("own_seat", "That seat is your own.")
NO_VOTE_WITH_CLOCK = Message("no_vote_with_clock", "At this table the clock brings in a bot, so there is no vote.")
BOT_ALREADY_PLAYS = Message("bot_already_plays", "A bot already plays for {name}.")
ANOTHER_VOTE_OPEN = Message("another_vote_open", "Another vote is still open.")
NOT_AWAITED = Message("not_awaited", "{name} is here, and the game is not waiting for them.")
VOTE_TOO_SOON = Message("vote_too_soon", "Give {name} a moment. You can ask in {seconds} s.")
SETUP_IS_INHERITED = Message(
    "setup_is_inherited",
    "This table goes on from another game, so its rules and the number of its seats stay as they were.",
)
PACE_IS_FOR_PLAYERS = Message("pace_is_for_players", "Only the table's players can set the pace.")
ENTROPY_IS_FOR_PLAYERS = Message("entropy_is_for_players", "Only the table's players add to its chance.")
TOO_MUCH_ENTROPY = Message("too_much_entropy", "A player adds random bytes {most} times at most.")
UNKNOWN_TERM = Message("unknown_term", 'There is no term "{option}". There are: {known}.')
TERM_OUT_OF_RANGE = Message("term_out_of_range", "The {option} can be from {least} to {most} seconds, or null.")
SEAT_TAKEN = Message("seat_taken", "{name} has taken that seat.")
NOT_JOINED = Message("not_joined", "Join the table first.")
HINT_FAILED = Message("hint_failed", "Master could not think of a hint. The server's log has the cause.")
NO_THINKING_TIME = Message("no_thinking_time", "You have used up your bots' thinking time for now. Try again later.")
ENGINE_NOT_LOADED = Message(
    "engine_not_loaded", "Master's engine is still loading. The first time, that takes a minute or two."
)
REVIEW_FAILED = Message("review_failed", "Master could not review that. The server's log has the cause.")
UNKNOWN_GAME = Message("unknown_game", "This server has no game {given}. It has: {known}.")
STORAGE_USED_UP = Message("storage_used_up", "Your network can store {most} MB a day on this server.")
COPIES_USED_UP = Message("copies_used_up", "Your network can copy {most} MB of games an hour here. Try again later.")
ID_REUSED = Message("id_reused", "You have used that id for another request. Each needs a new one.")
TABLE_FULL = Message("table_full", "This table is full: it takes {most} people, watchers included.")
TOO_MANY_MOVES = Message("too_many_moves", "You have made {most} moves at this table, which is the server's limit.")
ITS_HOST = Message("its_host", "Its host")
SEAT_COUNT_OUT_OF_RANGE = Message("seat_count_out_of_range", "This game takes {least} to {most} seats, not {given}.")
SEAT_COUNT_IS_FIXED = Message("seat_count_is_fixed", "This game takes {seats} seats, not {given}.")
FROM_NEWER_RELEASE = Message("from_newer_release", "A newer release stored this table: {cause}. Update the server.")
BAD_TERM = Message("bad_term", "The term {option} is wrong: {cause}.")
STAGE_NOT_STARTED = Message("stage_not_started", "not started")

# Replays and saved games.
SECRETS_NOT_OPEN = Message("secrets_not_open", "The secrets are open only once the game has ended.")
NOT_YOUR_VIEW = Message("not_your_view", "That view is not yours to see.")
ONLY_REPLAY = Message("only_replay", "This game still has its secrets, so it can only be replayed.")
OLDER_RULES = Message("older_rules", "Older rules led to that position. Play on from an earlier one.")
OPENED_FROM_FILE = Message("opened_from_file", "This game was opened from a file, or from its moves. Pass those on.")
NOT_STARTED = Message("not_started", "The game has not started yet.")
SAVE_IS_FOR_PLAYERS = Message(
    "save_is_for_players", "A running game can be saved only by its players who have not resigned."
)
BAD_WRITTEN_MOVE = Message("bad_written_move", "Move {number}, {given}: {cause}")
OVER_AT_THAT_STEP = Message("over_at_that_step", "The game is over there. Go back a step.")
OTHER_SEAT_COUNT = Message("other_seat_count", "This game has {seats} seats, not {given}.")
TOO_MUCH_READ = Message("too_much_read", "Your network has opened a great many long games just now.")
NO_REVIEW = Message("no_review", "Master reviews only games that are over, and not of every kind.")
UNKNOWN_ATTACHMENT = Message("unknown_attachment", "This table has no attachment with that digest.")
UNKNOWN_TABLE = Message("unknown_table", "This server has no such table. Check that the link is complete.")
NO_SUCH_STEP = Message("no_such_step", "There is no step {step}: this game has {steps}, from 0.")
TOO_LONG_FOR_A_FILE = Message(
    "too_long_for_a_file", "This game is too long for a file. Its server still has all of it."
)

# Getting in, and the limits of a connection.
BANNED = Message("banned", "The host has banned you from this server.")
SERVER_FULL = Message("server_full", "This server is full: it takes {most} connections.")
TOO_MANY_CONNECTIONS = Plural(
    "too_many_connections",
    "This server takes {most} connection from your network.",
    "This server takes {most} connections from your network.",
)
CONNECTS_TOO_OFTEN = Message("connects_too_often", "Your network can connect {most} times a minute.")
TOO_MANY_NEW_PLAYERS = Plural(
    "too_many_new_players",
    "This server takes {most} new player an hour from your network.",
    "This server takes {most} new players an hour from your network.",
)
BAD_TOKEN = Message("bad_token", "This server does not know that token. A hello without one makes a new player.")
PASSWORD_NEEDED = Message("password_needed", "This server needs a password.")
TOO_MANY_PASSWORDS = Message("too_many_passwords", "There were too many wrong passwords. Wait a minute.")
WRONG_PASSWORD = Message("wrong_password", "That is not this server's password.")
HELLO_FIRST = Message("hello_first", "The first message must be a hello.")
HELLO_TOO_LATE = Message("hello_too_late", "Say hello within {seconds} seconds.")
HELLO_TWICE = Message("hello_twice", "You have already said hello.")
TOO_MANY_REQUESTS = Message("too_many_requests", "Send at most {most} requests a second.")
TOO_MANY_REQUESTS_FROM_NETWORK = Message(
    "too_many_requests_from_network", "Your network can send {most} requests a second."
)
EARLIER_MOVE_WAITS = Message("earlier_move_waits", "The server has not yet taken the move before this one.")

# Asking to join, getting a seat back, and moving to another device.
LINK_NEEDED = Message("link_needed", "From here you need a link to join. Ask the host for one.")
NOT_WAITING_FOR_GUESTS = Message("not_waiting_for_guests", "That table is no longer waiting for guests.")
ASKS_TOO_OFTEN = Message(
    "asks_too_often", "You have asked often just now. Wait a minute, or ask the host for the link."
)
NO_LONGER_ASKING_TO_JOIN = Message("no_longer_asking_to_join", "That guest is no longer asking to join.")
JOIN_ACCEPTED = Message("join_accepted", "{name} has let you in.")
JOIN_DECLINED = Message("join_declined", "{name} has not let you in.")
NOT_A_GUESTS_SEAT = Message("not_a_guests_seat", "Only a guest’s seat can be given back.")
HOST_CANNOT_TAKE_SEATS = Message("host_cannot_take_seats", "The host cannot take a guest’s seat.")
HELD_ANOTHER_SEAT = Message("held_another_seat", "Nobody who has had another seat at this table can get that one.")
OWNER_IS_HERE = Message("owner_is_here", "That seat is {name}'s, and can be given back only while they are away.")
WRONG_CODE = Message("wrong_code", "That code is wrong, used or too old. Get a new one on your other device.")
TOO_MANY_CODES = Message("too_many_codes", "There were too many wrong codes. Wait a minute.")
CODES_TOO_OFTEN = Message("codes_too_often", "You have asked for many codes just now. Wait a minute.")

# Table talk, pauses and flags.
PRIVATE_IS_OFF = Message("private_is_off", "The host has switched private messages off.")
PRIVATE_IS_FOR_PLAYERS = Message("private_is_for_players", "Private messages go only from one player to another.")
NO_TEAM_TO_TELL = Message("no_team_to_tell", "There is nobody in a team with you to tell.")
CANNOT_SHOW_PRIVATE = Message(
    "cannot_show_private", "{name} has an older Boardroom or a program, which cannot show that. Nothing was sent."
)
POINTING_IS_FOR_PLAYERS = Message("pointing_is_for_players", "Only the table's players can point.")
NO_SUCH_PLACE = Message("no_such_place", "This game has no place {place} to point at.")
POINTS_TOO_FAST = Message("points_too_fast", "Slow down: you can point {most} times a minute.")
NO_CLOCK = Message("no_clock", "This table has no clock, so everyone can take their time.")
CLOCK_IS_FOR_PLAYERS = Message("clock_is_for_players", "Only the table's players have a say about the clock.")
NO_PAUSES_LEFT = Message("no_pauses_left", "You have asked for {most} pauses, which is all that one game allows.")
CANNOT_SHOW_PAUSE = Message("cannot_show_pause", "{name} has an older Boardroom, which cannot agree to a pause.")
PAUSE_IS_NOT_YOURS = Message("pause_is_not_yours", "That is for those who are still in the game to say.")
NO_TIME_TO_GIVE = Message("no_time_to_give", "You can give time only to another person whose turn it is.")
TURN_IS_LONG_ENOUGH = Message("turn_is_long_enough", "{name} has had all the extra time that one turn allows.")
EXTRA_TIME_USED_UP = Message("extra_time_used_up", "{name} has had all the extra time that one game allows.")
FLAG_IS_FOR_PLAYERS = Message("flag_is_for_players", "Take a seat first, and then pick its flag.")
UNKNOWN_FLAG = Message("unknown_flag", "There is no flag {given}. There are: {known}.")
FLAG_TAKEN = Message("flag_taken", "{name} has that flag.")
FLAGS_ARE_INHERITED = Message(
    "flags_are_inherited", "This table goes on from another game, so the armies keep their flags."
)

# Notices.
PRIVATE_SWITCHED_ON = Message("private_switched_on", "The host has switched private messages on.")
PAUSE_DECLINED = Message("pause_declined", "{name} would rather play on.")
PAUSE_LAPSED = Message("pause_lapsed", "Not everyone has agreed to a pause, so the game goes on.")
PAUSE_ENDED_BY = Message("pause_ended_by", "{name} has ended the pause.")
PAUSE_OVER = Message("pause_over", "The pause is over.")
TIME_GIVEN = Message("time_given", "{name} has given {other} more time.")
FLAG_REPLACED = Message(
    "flag_replaced",
    "{name} has another flag now, since an older Boardroom at this table cannot show the moon or tower.",
)
SEAT_GIVEN_BACK = Message(
    "seat_given_back", "The host has given {name}’s seat back to someone on a new device. That seat is no longer rated."
)
SEAT_TAKEN_BACK = Message("seat_taken_back", "{name}’s seat has gone back to the device that had it before.")
YOUR_SEAT_WAS_GIVEN = Message(
    "your_seat_was_given", "While you were away, the host gave your seat to another device. It is yours again, unrated."
)
BOT_WEAKENED = Message(
    "bot_weakened", "{name} could not think as well as usual, so a win against it counts as one against {level}."
)
BOTS_HURRIED = Message(
    "bots_hurried", "The bots have used up this table's thinking time, so they play quickly for a while."
)
WELCOME_BACK = Message("welcome_back", "Welcome back. A bot has stood in for you while you were away.")
RESTORED = Message(
    "restored", "The host has put this server back to a backup. The game goes on from there, with fresh dice."
)

LEVELS = {
    "beginner": Message("level_beginner", "Beginner"),
    "advanced": Message("level_advanced", "Advanced"),
    "master": Message("level_master", "Master"),
}

# What an older client would show wrongly.
FEATURES = {
    "teams": Message("feature_teams", "teams"),
    "eight_seats": Message("feature_eight_seats", "seats and flags for eight"),
    "house_rules": Message("feature_house_rules", "house rules"),
}
UPDATE_TO_PLAY = Message(
    "update_to_play",
    "This table has {features}, which your Boardroom cannot show. Update it, or open the link in a browser.",
)
GUEST_MUST_UPDATE = Message(
    "guest_must_update",
    "{name} has an older Boardroom, which cannot show {features}. They can update it, or open the link in a browser.",
)
MORE_PEOPLE_THAN_SEATS = Message("more_people_than_seats", "That is for {seats} seats, and {people} people sit here.")
NO_ODDS = Message("no_odds", "This game has no odds to ask for.")
