"""All that the server says of Cubes."""

from boardroom_protocol.words import Message, Plural

STAGE = Message("cubes_stage", "move {move}")
BOT = Message("cubes_bot", "Bot ({level})")
# Translators: This is the {colour} within a sentence. The one without a context is a label.
WHITE = Message("cubes_white", "White")
# Translators: This is the {colour} within a sentence. The one without a context is a label.
RED = Message("cubes_red", "Red")

# Refusals.
NO_SUCH_PILE = Message("cubes_no_such_pile", "There is no pile {given}: they run from a1 to d4.")
PILE_FULL = Message("cubes_pile_full", "Pile {pile} is full.")
FIELD_TAKEN = Message("cubes_field_taken", "That field is taken. The next cube on {pile} goes to level {level}.")
NOTHING_UNDER = Message(
    "cubes_nothing_under", "There is nothing under that field. The next cube on {pile} goes to level {level}."
)
NOT_YOUR_TURN = Message("cubes_not_your_turn", "Wait for {name} to move.")
NOTHING_TO_TAKE_BACK = Message("cubes_nothing_to_take_back", "You have no cube on the board to take back.")
TAKE_BACK_WAITS = Message("cubes_take_back_waits", "A wish to take back is already waiting for its answer.")
OPPONENT_AWAY = Message("cubes_opponent_away", "{name} is away, and cannot allow a take-back.")
NOBODY_ASKS = Message("cubes_nobody_asks", "Nobody is asking you to allow a take-back.")
SIDES_ARE_FIXED = Message("cubes_sides_are_fixed", "There is no changing sides between two people.")
NOT_COMPUTERS_CUBE = Message(
    "cubes_not_computers_cube", "You can change sides only when the last cube is the computer's."
)
NO_STRENGTH = Message("cubes_no_strength", "Only the computer has a strength to set.")
NO_MOVES = Message("cubes_no_moves", "There are no moves in that. Write them like a1 d4 a1.")
ALREADY_OVER = Message("cubes_already_over", "The game was already over.")
COMPLETES_A_LINE = Message("cubes_completes_a_line", "It completes a line, so the game is over.")
FILLS_THE_BOARD = Message("cubes_fills_the_board", "It fills the board, so the game is over.")

# The status line.
YOUR_MOVE = Message("cubes_your_move", "Your move")
TO_MOVE = Message("cubes_to_move", "{name} to move")
WAITING_FOR = Message("cubes_waiting_for", "Waiting for {name}")
THINKING = Message("cubes_thinking", "{name} is thinking…")
COMPUTER_THINKING = Message("cubes_computer_thinking", "The computer is thinking…")
STAND_IN = Message("cubes_stand_in", "A bot is moving for {name}")
YOUR_STAND_IN = Message("cubes_your_stand_in", "A bot is moving for you")
THEY_ARE_AWAY = Message("cubes_they_are_away", "They are away")
WATCHING = Message("cubes_watching", "You are watching")
EMPTY_BOARD = Message("cubes_empty_board", "The empty board")
PLAYED = Message("cubes_played", "{name} played {pile}")
YOU_PLAYED = Message("cubes_you_played", "You played {pile}")
COMPUTER_PLAYED = Message("cubes_computer_played", "The computer played {pile}")
LEVEL = Message("cubes_level", "level {level}")

# The end, in the status line and in the log.
WINS = Message("cubes_wins", "{name} wins")
YOU_WIN = Message("cubes_you_win", "You win!")
COMPUTER_WINS = Message("cubes_computer_wins", "The computer wins")
DRAW = Message("cubes_draw", "A draw")
FOUR_IN_A_ROW = Message("cubes_four_in_a_row", "Four in a row, in move {move}.")
BOARD_FULL = Message("cubes_board_full", "The board is full, with no line.")
RESIGNED = Message("cubes_resigned", "{name} resigned.")
YOU_RESIGNED = Message("cubes_you_resigned", "You resigned.")
COMPUTER_RESIGNED = Message("cubes_computer_resigned", "The computer resigned.")

# The log.
BEGAN = Message("cubes_began", "The game begins.")
DROPPED = Message("cubes_dropped", "{name} played {pile}, level {level}.")
YOU_DROPPED = Message("cubes_you_dropped", "You played {pile}, level {level}.")
COMPUTER_DROPPED = Message("cubes_computer_dropped", "The computer played {pile}, level {level}.")
ASKS_TAKE_BACK = Message("cubes_asks_take_back", "{name} would like to take back.")
YOU_ASK_TAKE_BACK = Message("cubes_you_ask_take_back", "You have asked to take back.")
DECLINES = Message("cubes_declines", "{name} does not allow the take-back.")
YOU_DECLINE = Message("cubes_you_decline", "You do not allow the take-back.")
TAKE_BACK_LAPSED = Message("cubes_take_back_lapsed", "The wish to take back has lapsed, because a player has gone.")
TAKEN_BACK = Plural("cubes_taken_back", "{count} cube was taken back.", "{count} cubes were taken back.")
SIDES_CHANGED = Message("cubes_sides_changed", "The players have changed sides.")
STRENGTH_SET = Message("cubes_strength_set", "The computer’s strength is now {level}.")

# The review of a position.
PROVED_DRAW = Message("cubes_proved_draw", "Proved: a draw.")
PROVED_WIN = Message("cubes_proved_win", "Proved: {colour} wins.")
ABOUT_EVEN = Message("cubes_about_even", "Estimated: about even.")
ESTIMATED = Message("cubes_estimated", "Estimated: {percent}% for {colour}.")
BEST = Message("cubes_best", "Master would play {best} for {colour}.")
BEST_PLAYED = Message("cubes_best_played", "Master would play {best} for {colour}, as was played.")
BEST_NOT_PLAYED = Message("cubes_best_not_played", "Master would play {best} for {colour}; {played} was played.")

# The review of a game.
NO_LOSING_MOVE = Message("cubes_no_losing_move", "No single move lost this game.")
LOST = Message("cubes_lost", "{colour}’s {played} in move {move} lost it: {best} was better.")
YOU_LOST = Message("cubes_you_lost", "Your {played} in move {move} lost it: {best} was better.")
LOST_A_WIN = Message("cubes_lost_a_win", "{colour}’s {played} in move {move} lost it: {best} would have won.")
YOU_LOST_A_WIN = Message("cubes_you_lost_a_win", "Your {played} in move {move} lost it: {best} would have won.")
LOST_A_DRAW = Message("cubes_lost_a_draw", "{colour}’s {played} in move {move} lost it: {best} would have drawn.")
YOU_LOST_A_DRAW = Message("cubes_you_lost_a_draw", "Your {played} in move {move} lost it: {best} would have drawn.")
SLIPPED = Message("cubes_slipped", "{colour}’s {played} in move {move} was the worst slip: {best} was better.")
YOU_SLIPPED = Message("cubes_you_slipped", "Your {played} in move {move} was the worst slip: {best} was better.")
MISSED_A_WIN = Message("cubes_missed_a_win", "{colour}’s {played} in move {move} let a win go: {best} would have won.")
YOU_MISSED_A_WIN = Message(
    "cubes_you_missed_a_win", "Your {played} in move {move} let a win go: {best} would have won."
)
MISSED_A_DRAW = Message(
    "cubes_missed_a_draw", "{colour}’s {played} in move {move} was the worst slip: {best} would have drawn."
)
YOU_MISSED_A_DRAW = Message(
    "cubes_you_missed_a_draw", "Your {played} in move {move} was the worst slip: {best} would have drawn."
)

DID_NOT_BLOCK = Message("cubes_did_not_block", "{colour}’s {played} in move {move} did not block the line {line}.")
YOU_DID_NOT_BLOCK = Message("cubes_you_did_not_block", "Your {played} in move {move} did not block the line {line}.")
PLAYED_UNDER = Message("cubes_played_under", "{colour}’s {played} in move {move} was right under a winning field.")
YOU_PLAYED_UNDER = Message("cubes_you_played_under", "Your {played} in move {move} was right under a winning field.")
ALLOWED_DOUBLE = Message("cubes_allowed_double", "{colour}’s {played} in move {move} allowed a double threat.")
YOU_ALLOWED_DOUBLE = Message("cubes_you_allowed_double", "Your {played} in move {move} allowed a double threat.")
ALLOWED_WIN = Message("cubes_allowed_win", "{colour}’s {played} in move {move} allowed a forced win.")
YOU_ALLOWED_WIN = Message("cubes_you_allowed_win", "Your {played} in move {move} allowed a forced win.")

# The names of lines, for the argument `line`.
FLAT_LINE = Message("cubes_flat_line", "{first} to {last} on level {level}")
RISING_LINE = Message("cubes_rising_line", "rising from {first} to {last}")
UPRIGHT_LINE = Message("cubes_upright_line", "up pile {pile}")

# Explanations of a move.
NOT_BLOCKED = Message(
    "cubes_not_blocked", "{played} loses at once: the line {line} is not blocked, and {colour} completes it at {pile}."
)
UNDER_WINNING_FIELD = Message(
    "cubes_under_winning_field",
    "{played} loses at once: it is right under a winning field, where {colour} completes the line {line}.",
)
ALREADY_LOST = Message("cubes_already_lost", "Against the best play, the game was lost already.")
ALLOWS_DOUBLE = Message("cubes_allows_double", "{played} allows a double threat.")
ALLOWS_FORCED = Message("cubes_allows_forced", "{played} allows a forced win.")
ALLOWS_DEEP = Message(
    "cubes_allows_deep", "{played} loses: Master has proved a win for {colour}, which begins with {pile}."
)
MISSES_LINE = Message("cubes_misses_line", "{played} misses a win: {pile} completes the line {line}.")
MISSES_DOUBLE = Message("cubes_misses_double", "{played} misses a win by a double threat.")
MISSES_FORCED = Message("cubes_misses_forced", "{played} misses a forced win.")
MISSES_DEEP = Message("cubes_misses_deep", "{played} misses a win: Master has proved that {pile} wins.")

# Explanations of a position.
MUST_BLOCK = Message("cubes_must_block", "{colour} has to block the line {line}, at {pile}.")
CAN_COMPLETE = Message("cubes_can_complete", "{colour} wins at {pile}, with the line {line}.")
HAS_DOUBLE = Message("cubes_has_double", "{colour} wins by a double threat.")
HAS_FORCED = Message("cubes_has_forced", "{colour} has a forced win.")
DOUBLE_STANDS = Message(
    "cubes_double_stands", "{colour} has a double threat: {piles} each complete a line, and only one can be blocked."
)
STACKED_STANDS = Message(
    "cubes_stacked_stands", "{colour} has a double threat: the block at {block} is right under another winning field."
)
NO_SAFE_MOVE = Message("cubes_no_safe_move", "Every move that is left is right under a winning field of {colour}.")

# The way to a forced win.
FORCING = Plural(
    "cubes_forcing",
    "{colour} plays {piles}, which forces a block.",
    "{colour} plays {piles}, each of which forces a block.",
)
MAKES_DOUBLE = Message(
    "cubes_makes_double", "After {colour}’s {pile}, {piles} each complete a line, and only one can be blocked."
)
MAKES_STACKED = Message(
    "cubes_makes_stacked", "After {colour}’s {pile}, the block at {block} is right under another winning field."
)
LEAVES_NO_SAFE_MOVE = Message(
    "cubes_leaves_no_safe_move", "After {colour}’s {pile}, every move that is left is right under a winning field."
)

# Trying moves.
MASTER_ANSWERS = Message("cubes_master_answers", "Master answers {played} with {pile}.")
TRIAL_WON = Message("cubes_trial_won", "{colour} has four in a row.")
LIKE_A_RUNNING_GAME = Message(
    "cubes_like_a_running_game", "That position is too like one of your running games. Finish that game first."
)

# Hints.
MASTER_PLAYS = Message("cubes_master_plays", "Master would play {pile}")
