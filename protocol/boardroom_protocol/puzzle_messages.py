"""What the server says about the puzzles of any game. The page fetches keys that begin with `puzzle_` on demand."""

from boardroom_protocol.words import Message

NO_PUZZLES = Message("puzzle_none", "This game has no puzzles.")
UNKNOWN = Message("puzzle_unknown", "There is no such puzzle here. It may have gone with its game.")
IN_PLAY = Message("puzzle_in_play", "This position is on the board in a game that you are playing. Finish that first.")
FAILED = Message("puzzle_failed", "The server could not work that out. Its log has the cause.")
ENDED_EARLIER = Message("puzzle_ended_earlier", "The puzzle was over before the last of these moves. Start it again.")
OWN = Message("puzzle_own", "From your games")
AGAINST = Message("puzzle_against", "Against {names}")
AT_ONE_SCREEN = Message("puzzle_at_one_screen", "At one screen")
BOT = Message("puzzle_bot", "Bot ({level})")
