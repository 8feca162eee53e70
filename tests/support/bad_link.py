"""A server and a window in two network namespaces, joined by a link that delays and loses packets.

It needs Linux, root and iproute2. The link is a relay between two TUN devices, because many kernels lack netem.
"""

import ctypes
import os
import random
import select
import shutil
import struct
import threading
import time
from collections import Counter, deque
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from boardroom_protocol.links import Link
from tests.support.servers import server_thread
from tests.support.two_networks import ADDRESSES, ip
from tests.support.window_driver import WindowDriver, open_window

DELAY_SECONDS, LOSS = 0.3, 0.05
_TUN = Path("/dev/net/tun")
_CLONE_NEWNET, _TUNSETIFF, _TUN_WITHOUT_HEADER = 0x40000000, 0x400454CA, 0x1001


def is_possible():
    if not (shutil.which("ip") and _TUN.exists()):
        return False
    try:
        with _new_namespace(), _device("host"):
            return True
    except OSError:
        return False


@contextmanager
def window_behind_a_bad_link(folder, seats, *, seed, **server_parts):
    """Yields the driver of a guest in a started game of Conquest, the creator's wire, `run`, and the relay.

    The delay and the loss apply to each direction.
    """
    with ExitStack() as stack:
        stack.enter_context(_new_namespace())
        host = stack.enter_context(_device("host"))
        server, run = stack.enter_context(server_thread(folder, host="0.0.0.0", announce=False, **server_parts))
        stack.enter_context(_new_namespace())
        relay = stack.enter_context(closing(Relay(host, stack.enter_context(_device("guest")), seed)))
        driver = stack.enter_context(closing(WindowDriver(open_window(folder / "guest", name="Bob"))))

        creator = run(server.player("Ada"))
        table = run(creator.ok("create", game="conquest", seats=seats))["table"]
        driver.type(str(Link(ADDRESSES["host"], server.port, table, server.store.server_id)))
        driver.click("Join")
        driver.wait_for(lambda: driver.app.table and driver.app.table.has_arrived, 120)
        run(creator.ok("start", table=table))
        driver.wait_for(lambda: driver.game and driver.app.table.is_settled, 120)
        yield driver, creator, run, relay


class Relay:
    """`carried` and `lost` count the packets that hold data, by where they came from."""

    def __init__(self, host, guest, seed):
        self._ends = {host: ("host", guest), guest: ("guest", host)}
        self._luck = {role: random.Random(f"{seed} {role}") for role in ADDRESSES}
        self.carried, self.lost = Counter(), Counter()
        self.also_lose_from = None
        """The side whose next packet with data is lost, whatever its luck."""
        self._is_closed = False
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def close(self):
        self._is_closed = True
        self._thread.join()

    def _run(self):
        on_the_way = deque()
        while not self._is_closed:
            wait = on_the_way[0][0] - time.monotonic() if on_the_way else 0.05
            for device in select.select(self._ends, [], [], max(0, wait))[0]:
                packet, (role, other_end) = device.read(65536), self._ends[device]
                # The kernel's own IPv6 chatter would use up the seeded draws at random.
                if packet[0] >> 4 == 4:
                    is_lost = self._luck[role].random() < LOSS
                    if role == self.also_lose_from and _holds_data(packet):
                        is_lost, self.also_lose_from = True, None
                    (self.lost if is_lost else self.carried)[role] += _holds_data(packet)
                    if not is_lost:
                        on_the_way.append((time.monotonic() + DELAY_SECONDS, other_end, packet))
            while on_the_way and on_the_way[0][0] <= time.monotonic():
                _, device, packet = on_the_way.popleft()
                device.write(packet)


def _holds_data(packet):
    segment = packet[(packet[0] & 15) * 4 :]
    return packet[9] == 6 and len(segment) > (segment[12] >> 4) * 4


@contextmanager
def _new_namespace():
    """For this thread, and the threads and processes that it starts meanwhile. It goes when they have gone."""
    libc = ctypes.CDLL(None, use_errno=True)

    def check(result):
        if result:
            raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))

    with Path("/proc/thread-self/ns/net").open("rb") as before:
        check(libc.unshare(_CLONE_NEWNET))
        try:
            ip("link set lo up")
            yield
        finally:
            check(libc.setns(before.fileno(), _CLONE_NEWNET))


@contextmanager
def _device(role):
    import fcntl  # Windows has none, and must still be able to skip the test.

    with _TUN.open("r+b", buffering=0) as device:
        fcntl.ioctl(device, _TUNSETIFF, struct.pack("16sH22x", b"far", _TUN_WITHOUT_HEADER))
        ip(f"address add {ADDRESSES[role]}/24 dev far")
        ip("link set far up")
        yield device
