"""Colours, type and measures."""

from typing import NamedTuple

INK = "#0B1420"
WINDOW = "#0F1A28"
PANEL = "#162435"
ROW = "#1C2C41"
BUTTON = "#22344A"
BUTTON_HOVER = "#2D435E"
LINE = "#31465F"
SEA = "#12283D"
TEXT = "#F4F1E8"
MUTED = "#A3B3C6"
FAINT = "#64778E"
MAIN = "#F7ECD2"
MAIN_HOVER = "#FFF9EA"
FOCUS = "#86BFF8"
GOOD = "#7FDDB0"
LOSS = "#FF9884"
WARN = "#F4C04E"
NEUTRAL_LAND, NEUTRAL_DOTS = "#4A5461", "#8995A4"
CLOSED_LAND, CLOSED_HATCH = "#101B29", LINE
UNKNOWN_LAND = "#3A4C62"


class SeatColours(NamedTuple):
    flag: str
    land: str


SEATS = {
    "star": SeatColours("#86BFF8", "#80AEE0"),
    "disc": SeatColours("#F4C04E", "#E0B85E"),
    "peak": SeatColours("#2FA797", "#48A094"),
    "cross": SeatColours("#D9633F", "#C96E4E"),
    "diamond": SeatColours("#8B6FE8", "#9580DC"),
    "bars": SeatColours("#F1ECE0", "#C9C3B4"),
    "moon": SeatColours("#C6F08C", "#C2E89E"),
    "tower": SeatColours("#DE72C6", "#9C4690"),
}


def known_flag(flag: str) -> str:
    """A newer server may have more flags than this window can draw."""
    return flag if flag in SEATS else "bars"


def seat_colours(flag: str) -> SeatColours:
    return SEATS[known_flag(flag)]


class Font(NamedTuple):
    font_name: str
    size: float
    spacing: float = 0


DISPLAY = Font("InterDisplay-Bold", 32)
TITLE = Font("InterDisplay-Bold", 26)
HEADING = Font("InterDisplay-Bold", 22)
STATUS = Font("InterDisplay-Bold", 20)
SUBHEADING = Font("InterDisplay-Bold", 18)
NAME = Font("Inter-SemiBold", 16)
LABEL = Font("Inter-SemiBold", 15)
NUMBER = Font("Inter-Bold", 15)
BODY = Font("Inter-Medium", 14)
SMALL = Font("Inter-Medium", 13)
SMALL_BOLD = Font("Inter-SemiBold", 13)
HINT = Font("Inter-Medium", 12)
BADGE = Font("Inter-SemiBold", 12)
CAPITALS = Font("Inter-SemiBold", 11, spacing=1.1)

SMALLEST_WINDOW = (1280, 720)
USUAL_WINDOW = (1440, 900)
GAP = 8
BUTTON_HEIGHT = 44
