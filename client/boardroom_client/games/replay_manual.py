"""The page on replays, which every game's manual ends with."""

from boardroom_protocol.words import _, pgettext


def replay_pages() -> dict[str, dict[str, str]]:
    return {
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
            pgettext("manual", "The review"): _(
                "After a game, Review the game shows how the chances went, and which choices cost the most."
            ),
            pgettext("manual", "Ratings"): _(
                "A game counts when it first ends, and giving it up is a loss. After a hint or saving it to a file,"
                " only a loss counts for you. After a take-back or a change of sides or strength, or at a shared"
                " screen, it counts for nobody."
            ),
        },
    }
