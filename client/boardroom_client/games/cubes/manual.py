"""How to play Cubes: its rules, and then the window's controls."""

from boardroom_client.games.replay_manual import replay_pages
from boardroom_protocol.cubes import manual as rules
from boardroom_protocol.words import _, pgettext


def pages() -> dict[str, dict[str, str]]:
    """By title. A key of a page stands in the margin beside its paragraph."""
    return rules.pages() | {
        pgettext("manual", "The screen"): {
            pgettext("manual", "Two pictures"): _(
                "The board in the middle can be turned. On the right it is cut into its four levels, the top one on "
                "top. To move, click a pile, or a lit field on the right."
            ),
            pgettext("manual", "Colours"): _(
                "Your cubes are white, and your opponent’s red with a dot. Their newest is yellow for a moment."
            ),
            pgettext("manual", "Take back"): _(
                "Removes your last cube, and the answer to it. A person has to agree. The game is then not rated."
            ),
            pgettext("manual", "Change sides"): _("You take over the computer’s cubes, and it takes yours."),
            pgettext("manual", "Review"): _(
                "After the game, Master goes through it and explains the mistakes, which the move list marks. "
                "Click the board to try another move, and Master answers."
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
        **replay_pages(),
    }
