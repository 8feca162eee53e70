"""How to play Conquest: its rules, and then the window's controls."""

from boardroom_protocol.conquest import manual as rules
from boardroom_protocol.words import _, pgettext


def pages() -> dict[str, dict[str, str]]:
    """By its title, each page's paragraphs. The key of a paragraph stands in the margin beside it."""
    return rules.pages() | {
        pgettext("manual", "Keys"): {
            pgettext("manual", "N, arrow keys"): _(
                "N points at the next country that you can use, and Shift+N at the one before. The arrow keys "
                "then move the pointer."
            ),
            pgettext("manual", "Space"): _(
                "Clicks that country: places an army, picks the attacker, and then its target. With Shift five "
                "armies, with Ctrl all. Backspace takes back."
            ),
            pgettext("manual", "1, 2, 3, B, M"): _("Attack with so many armies, blitz, or move."),
            pgettext("manual", "P, C, A, H"): _("Place for me, trade cards, send all armies, ask for a hint."),
            pgettext("manual", "Enter, E"): _("Enter finishes a placing or a move. E ends the turn."),
            pgettext("manual", "Tab"): _("Goes from button to button, on every screen. Enter presses it."),
            pgettext("manual", "Esc, T, F1"): _("Drop a choice or open the menu, chat, these rules."),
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
                "A game counts when it first ends, and cancelling is a loss. A hint, a take-back, saving it to a "
                "file or a change of sides or strength makes it unrated."
            ),
        },
    }
