"""The rules of Cubes, as the window and the page show them."""

from boardroom_protocol.words import _, pgettext


def pages() -> dict[str, dict[str, str]]:
    """By its title, each page's paragraphs, each under a few words that lead it."""
    return {
        pgettext("manual", "The rules"): {
            pgettext("manual", "The aim"): _("Be the first to have four cubes in a straight line."),
            pgettext("manual", "A move"): _(
                "Drop a cube on one of the 16 piles. It falls as far as it can, and never moves again. A pile holds "
                "four."
            ),
            pgettext("manual", "The lines"): _(
                "Along, across and upwards; diagonally within a level or a wall; and from corner to corner through "
                "the middle. There are 76."
            ),
            pgettext("manual", "A draw"): _("The board is full, and nobody has a line."),
            pgettext("manual", "A first plan"): _(
                "The corners lie on the most lines. Make two threats at once, or one that your opponent cannot block "
                "without giving you the field above it."
            ),
        },
    }
