"""Which step of a replay shows, and from whose view. The server builds each frame."""

import time
from bisect import bisect_right
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from boardroom_client.net.attachments import AttachmentCache
from boardroom_client.net.connection import Connection, new_id
from boardroom_client.screens.history.sources import Source
from boardroom_client.session.server_requests import ServerRequests, given
from boardroom_protocol.answers import Snapshot
from boardroom_protocol.past import Mark, Replay
from boardroom_protocol.requests import GetFrame, GetReplay
from boardroom_protocol.text import readable
from boardroom_protocol.words import Text

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16, 32, 64)
_FRAMES_A_SECOND = 30
_LONGEST_PAUSE = 0.25


class Viewpoint(NamedTuple):
    seat: int | None
    is_open: bool = False


class Opened(NamedTuple):
    table: str
    outline: Replay
    viewpoint: Viewpoint
    frame: Snapshot
    files: dict[str, bytes]


async def open_replay(source: Source, cache: AttachmentCache, connection: Connection) -> Opened:
    table = await source.find(connection)
    outline = given((await connection.request(GetReplay(new_id(), table, source.seq))).replay)
    outline = replace(outline, step=0) if source.rewinds and outline.finished else outline
    own = [seat for seat in outline.you if seat in outline.viewers]
    viewpoint = Viewpoint((own or outline.viewers)[0], is_open=outline.finished)
    frame = await _fetch(table, outline.step, viewpoint, connection)
    files = {role: await cache.fetch(connection, table, digest) for role, digest in frame.attachments.items()}
    return Opened(table, outline, viewpoint, frame, files)


async def _fetch(table: str, step: int, viewpoint: Viewpoint, connection: Connection) -> Snapshot:
    return given((await connection.request(GetFrame(new_id(), table, step, *viewpoint))).frame)


class Playback:
    """`step` is where the slider stands; `frame` follows it as fast as the server answers."""

    def __init__(self, server_requests: ServerRequests, opened: Opened, fail: Callable[[str], object]) -> None:
        self.server_requests, self._fail = server_requests, fail
        self.table, self.outline, self.viewpoint, self.frame, self.files = opened
        self.step = self.shown_step = self.outline.step
        self._shown_viewpoint = self.viewpoint
        self._mark_steps = [mark.step for mark in self.outline.marks]
        self.speed: float = 1
        self.is_playing = self._is_fetching = False
        self._steps_due = self._asked_at = 0.0
        self._updated_at = time.monotonic()
        self.on_frame: Callable[[bool], None] = lambda follows: None
        """Told whether the new frame follows from the last one, and so can be animated."""
        self.play_on: Callable[[int], None] = lambda seat: None
        """Starts a game against bots from the present step, in that seat."""

    @property
    def last_step(self) -> int:
        return self.outline.steps - 1

    @property
    def is_settled(self) -> bool:
        return (self.shown_step, self._shown_viewpoint) == (self.step, self.viewpoint)

    @property
    def mark(self) -> Mark:
        return self.outline.marks[max(0, bisect_right(self._mark_steps, self.step) - 1)]

    @property
    def stage(self) -> str:
        return readable(Text(self.mark.stage_key, self.mark.stage_args), self.mark.stage)

    def go_to(self, step: int) -> None:
        self.step, self.is_playing = min(self.last_step, max(0, step)), False

    def move(self, steps: int) -> None:
        self.go_to(self.step + steps)

    def skip_to_stage(self, way: int) -> None:
        stops = [step for step in (0, *self._mark_steps, self.last_step) if (step - self.step) * way > 0]
        self.go_to(min(stops, key=lambda step: abs(step - self.step), default=self.step))

    def change_speed(self, way: int) -> None:
        self.speed = SPEEDS[min(len(SPEEDS) - 1, max(0, SPEEDS.index(self.speed) + way))]

    def toggle(self) -> None:
        if not self.is_playing and self.step == self.last_step:
            self.step = 0
        self.is_playing, self._steps_due = not self.is_playing, 0.5

    def update(self, dwell: float) -> None:
        """`dwell` is how long the frame that shows deserves, at the usual speed."""
        now = time.monotonic()
        seconds, self._updated_at = min(_LONGEST_PAUSE, now - self._updated_at), now
        if self.is_playing:
            self._steps_due += seconds * self.speed / dwell
            if self._steps_due >= 1 and self.is_settled:
                # At the usual speed or less, a slow link delays steps rather than skipping them.
                steps = int(self._steps_due) if self.speed > 1 else 1
                self.step, self._steps_due = min(self.last_step, self.step + steps), 0.0
                self.is_playing = self.step < self.last_step
        if not self.is_settled and not self._is_fetching and now - self._asked_at >= 1 / _FRAMES_A_SECOND:
            self._is_fetching, self._asked_at, wanted = True, now, (self.step, self.viewpoint)
            self.server_requests.run(partial(_fetch, self.table, *wanted), partial(self._take, *wanted), self._fail)

    def _take(self, step: int, viewpoint: Viewpoint, frame: Snapshot) -> None:
        follows = (step, viewpoint) == (self.shown_step + 1, self._shown_viewpoint)
        self.frame, self.shown_step, self._shown_viewpoint, self._is_fetching = frame, step, viewpoint, False
        self.on_frame(follows)
