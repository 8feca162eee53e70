"""Who follows a table, on this node and on others, and since when each player has been gone."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from boardroom_protocol import messages
from boardroom_protocol.answers import Answer, Pointed
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.text import name_key
from boardroom_server.games.interface import Seats
from boardroom_server.model.seating import Person, free_name
from boardroom_server.model.viewers import Viewer, Visitor


class Audience:
    """`present` has everyone, by player. Those on this node also have a viewer.

    It notes when `present` `has_changed`, and whether that was on this node. The table resets both.
    """

    def __init__(self, now: Callable[[], float]) -> None:
        self.present: dict[str, Visitor] = {}
        self.viewers: dict[str, Viewer] = {}
        self._now = now
        self._gathered_at = now()
        self._left_at: dict[str, float] = {}
        self.has_changed = self.has_changed_here = False

    def __contains__(self, viewer: Viewer) -> bool:
        return self.viewers.get(viewer.person.id) is viewer

    def check_joined(self, viewer: Viewer) -> None:
        if viewer not in self:
            raise Refusal(Code.NOT_JOINED, messages.NOT_JOINED())

    def add(self, viewer: Viewer, seats: Seats, since: float) -> None:
        if not viewer.is_open or viewer in self:
            return
        player = viewer.person.id
        old, displaced = self.present.get(player), self.viewers.get(player)
        name = old.name if old else self._free_name(viewer.person, seats)
        self.present[player] = Visitor(viewer.person, name, since, old.wants if old else None)
        self.viewers[player] = viewer
        self._left_at.pop(player, None)
        self.has_changed = self.has_changed_here = True
        if displaced is not None:
            displaced.displace()

    def remove(self, viewer: Viewer, *, is_member: bool) -> None:
        """A connection that was displaced takes nobody with it."""
        if viewer in self:
            del self.present[viewer.person.id], self.viewers[viewer.person.id]
            self.has_changed = self.has_changed_here = True
            if is_member:
                self._left_at[viewer.person.id] = self._now()

    def set_others(self, visitors: Iterable[Visitor], is_member: Callable[[str], bool]) -> None:
        """Those on the other nodes."""
        before, newest = self.present, {player: self.present[player] for player in self.viewers}
        for visitor in visitors:
            player = visitor.person.id
            if player not in newest or visitor.since > newest[player].since:
                newest[player] = visitor
                if displaced := self.viewers.pop(player, None):
                    displaced.displace()
        self.present = newest
        self._left_at |= {player: self._now() for player in before.keys() - newest.keys() if is_member(player)}
        self.has_changed |= newest != before

    def set_wish(self, player: str, seat: int | None) -> None:
        if player in self.present:
            self.present[player] = replace(self.present[player], wants=seat)
            self.has_changed = self.has_changed_here = True

    def expect(self, player: str) -> None:
        """The journal says that they are back, perhaps on a node that has not yet told of them."""
        self._left_at[player] = self._now()

    def gone_since(self, player: str) -> float | None:
        """None while the player is here. After a restart, everyone gets the full time to come back."""
        return None if player in self.present else self._left_at.get(player, self._gathered_at)

    def send_to_all(self, answer: Answer, *, is_chat: bool = False) -> None:
        """Chat and presence go only to those who have asked for them."""
        for viewer in self.viewers.values():
            if viewer.wants_chat or not is_chat:
                viewer.send(answer)

    def send_to(self, players: Iterable[str], answer: Answer) -> None:
        """To those of them who are on this node, and have asked for chat."""
        for player in players:
            if (viewer := self.viewers.get(player)) is not None and viewer.wants_chat:
                viewer.send(answer)

    def show_point(self, pointed: Pointed, team: Iterable[str]) -> None:
        self.send_to(team if pointed.team else self.viewers, pointed)

    def name_of(self, player: str, seats: Seats) -> str:
        """Players go by their seats' names, and no watcher can pass for one of them or for another watcher."""
        if seated := next((seat.name for seat in seats if seat.player == player), None):
            return seated
        visitor = self.present[player]
        if any(name_key(seat.name) == name_key(visitor.name) for seat in seats):
            self.present[player] = visitor = replace(visitor, name=self._free_name(visitor.person, seats))
        return visitor.name

    def _free_name(self, person: Person, seats: Seats) -> str:
        seated = {seat.player for seat in seats}
        watchers = (other.name for player, other in self.present.items() if player not in seated)
        return free_name([*(seat.name for seat in seats if seat.player != person.id), *watchers], person.name)
