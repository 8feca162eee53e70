"""What the server says about the puzzles of Cubes. The solver is always White."""

from boardroom_protocol.words import Message, Plural

WIN_IN = Plural("puzzle_cubes_win_in", "Win in {count}", "Win in {count}")
LEVELS = (
    Message("puzzle_cubes_first_steps", "First steps"),
    Message("puzzle_cubes_easy", "Easy"),
    Message("puzzle_cubes_medium", "Medium"),
    Message("puzzle_cubes_hard", "Hard"),
    Message("puzzle_cubes_very_hard", "Very hard"),
)
ONLY_DROPS = Message("puzzle_cubes_only_drops", "In a puzzle you can only drop cubes.")

TASK = Plural(
    "puzzle_cubes_task",
    "You are White. Make four in a row with {count} cube.",
    "You are White. Make four in a row with {count} cubes, whatever Red does.",
)
RIGHT = Message("puzzle_cubes_right", "{pile} is right")
ANSWERS = Message("puzzle_cubes_answers", "Red answers {pile}.")
BLOCKS = Message("puzzle_cubes_blocks", "Red blocks at {pile}.")
LEFT = Plural("puzzle_cubes_left", "You have {count} move left.", "You have {count} moves left.")
SOLVED = Message("puzzle_cubes_solved", "Solved!")
FOUR_IN_A_ROW = Message("puzzle_cubes_four_in_a_row", "{pile} makes four in a row.")
YOU_PLAYED = Message("puzzle_cubes_you_played", "In your game you played {pile}, in move {move}.")
SOLUTION = Message("puzzle_cubes_solution", "The solution")
LINE = Message("puzzle_cubes_line", "White plays {piles}.")

# A wrong move.
WRONG = Message("puzzle_cubes_wrong", "{pile} is not it")
TOO_SLOW = Message("puzzle_cubes_too_slow", "{pile} is too slow")
ONE_MOVE_LATE = Message("puzzle_cubes_one_move_late", "You would still win, but one move too late.")
NO_LINE = Message("puzzle_cubes_no_line", "It does not make four in a row.")
NO_WIN_LEFT = Plural(
    "puzzle_cubes_no_win_left", "Now there is no win in {count} move.", "Now there is no win in {count} moves."
)
LEFT_OPEN = Message("puzzle_cubes_left_open", "It leaves Red’s line open, and Red wins at {pile}.")
OPENS_ABOVE = Message("puzzle_cubes_opens_above", "It lets Red play on top of it, and Red wins there.")
RED_WINS = Plural(
    "puzzle_cubes_red_wins",
    "Now it is Red who wins in {count} move, beginning with {pile}.",
    "Now it is Red who wins in {count} moves, beginning with {pile}.",
)

# Hints.
HINT = Message("puzzle_cubes_hint", "A hint")
PLAY = Message("puzzle_cubes_play", "Play {pile}")
IDEAS = {
    "complete": Message("puzzle_cubes_complete", "One of your lines lacks only a cube that you can play now."),
    "block": Message("puzzle_cubes_block", "Red threatens to win, so you must block."),
    "two_threats": Message("puzzle_cubes_two_threats", "One cube can make two threats, and Red can block only one."),
    "threat_on_threat": Message(
        "puzzle_cubes_threat_on_threat", "Make Red block right under a field that wins for you."
    ),
    "force": Message("puzzle_cubes_force", "Make a threat that Red has to block, and see what that leaves you."),
    "wait": Message("puzzle_cubes_wait", "Leave Red only piles on which a cube opens a winning field for you."),
    "prepare": Message("puzzle_cubes_prepare", "The move threatens no line yet. It prepares more than Red can stop."),
}
