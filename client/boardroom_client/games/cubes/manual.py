"""How to play Cubes: its rules, and then the window's controls."""

from boardroom_protocol.cubes import manual as rules
from boardroom_protocol.words import _, pgettext


def pages() -> dict[str, dict[str, str]]:
    """By title. A key of a page stands in the margin beside its paragraph."""
    return rules.pages() | {
        pgettext("manual", "The screen"): {
            pgettext("manual", "Two pictures"): _(
                "The board in the middle can be turned. On the right it is cut into its four levels, the top one on "
                "top. Click a lit field there to move."
            ),
            pgettext("manual", "Colours"): _(
                "Your cubes are white, and your opponent’s red with a dot. Their newest is yellow for a moment."
            ),
            pgettext("manual", "Take back"): _(
                "Removes your last cube, and the answer to it. A person has to agree. The game is then not rated."
            ),
            pgettext("manual", "Change sides"): _("You take over the computer’s cubes, and it takes yours."),
            pgettext("manual", "Review"): _(
                "After the game, Master goes through it and shows you the move that lost it."
            ),
        },
        pgettext("manual", "Keys"): {
            pgettext("manual", "a to d, 1 to 4"): _("A letter and a digit point at that pile. Enter drops the cube."),
            pgettext("manual", "Left, Right"): _("Turn the board."),
            pgettext("manual", "H, R"): _("Ask for a hint; review a finished game."),
            pgettext("manual", "Ctrl+C, Ctrl+V"): _("Copy the moves; open pasted ones as a replay."),
            pgettext("manual", "Tab"): _("Goes from button to button, on every screen. Enter presses it."),
            pgettext("manual", "Esc, T, F1"): _("The menu, chat, these rules."),
        },
        pgettext("manual", "Replays"): {
            pgettext("manual", "Finding one"): _(
                "History on the home screen has your finished games. In a running game, the menu has Look back."
            ),
            pgettext("manual", "Left, Right"): _(
                "A step back or on. With Shift, further. Home and End go to either end."
            ),
            pgettext("manual", "Space, Up, Down"): _("Play and pause; faster and slower."),
            pgettext("manual", "Playing on"): _(
                "Play on from here opens a new, unrated game from the position that you see."
            ),
            pgettext("manual", "Ratings"): _(
                "A game counts when it first ends, and cancelling is a loss. A hint, a take-back, saving it to a file"
                " or a change of sides or strength makes it unrated."
            ),
        },
    }
