"""Who is on the player's side."""

from collections.abc import Sequence

from boardroom_protocol.seats import Seat


def allied_seats(seats: Sequence[Seat], teams: Sequence[int], player: str | None) -> set[int]:
    """The others in the player's team. There are none for people at one screen who are in different teams."""
    own = {team for seat, team in zip(seats, teams, strict=False) if seat.player == player}
    pairs = enumerate(zip(seats, teams, strict=False))
    return {number for number, (seat, team) in pairs if own == {team} and seat.player != player}
