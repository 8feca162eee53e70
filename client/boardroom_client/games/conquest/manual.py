"""How to play Conquest: its rules, and then the window's controls."""

from boardroom_client.games.replay_manual import replay_pages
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
            pgettext("manual", "P, C, H, L"): _("Place for me, trade cards, ask for a hint, open the whole log."),
            pgettext("manual", "Digits, A"): _("Say how many armies move, as do the wheel and the slider. A is all."),
            pgettext("manual", "Enter, E"): _("Enter finishes a placing or a move. E ends the turn."),
            pgettext("manual", "G"): _("Shows a country to your team. With Shift, or without a team, to everyone."),
            pgettext("manual", "Tab"): _("Goes from button to button, on every screen. Enter presses it."),
            pgettext("manual", "Esc, T, F1"): _("Drop a choice or open the menu, chat, these rules."),
        },
        **replay_pages(),
    }
