import socket
import sys

import pytest

from boardroom_client.hosting.own_server import LOOPBACK, OwnServer
from boardroom_client.profile.profile import Profile
from boardroom_protocol.links import Link
from boardroom_protocol.local import ADDRESS_FILE
from tests.support.servers import ServerProcess


async def test_a_stranger_on_the_port_of_a_killed_server_is_not_taken_for_it(server, tmp_path):
    own = OwnServer(Profile(tmp_path / "home"), LOOPBACK)
    own.folder.mkdir(parents=True)
    for server_id, is_ours in ((server.store.server_id, True), ("0123456789ab", False)):
        (own.folder / ADDRESS_FILE).write_text(str(Link(LOOPBACK, server.port, None, server_id)))
        assert bool(await own.look_for()) == is_ours


@pytest.mark.skipif(sys.platform == "darwin", reason="It needs a second loopback address.")
async def test_a_port_that_is_taken_only_on_the_guests_address_is_passed_over(tmp_path):
    with socket.create_server(("127.0.0.2", 0)) as taken:
        (profile := Profile(tmp_path)).change_settings(port=taken.getsockname()[1], name="Ada")
        own = OwnServer(profile, "127.0.0.2")
        try:
            assert (await own.locate(shared=False)).port != taken.getsockname()[1]
        finally:
            await own.close()


@pytest.mark.skipif(sys.platform == "darwin", reason="It needs a second loopback address.")
async def test_playing_alone_stays_on_loopback_after_a_borrowed_server_that_had_guests(tmp_path):
    (profile := Profile(tmp_path)).change_settings(port=0, name="Ada")
    own = OwnServer(profile, "127.0.0.2")
    dedicated = ServerProcess(own.folder, "--host", "127.0.0.2", "--no-announce")
    try:
        assert (await own.locate(shared=False)).port == dedicated.port
        dedicated.kill()
        assert (await own.locate(shared=False)).host == LOOPBACK
    finally:
        dedicated.kill()
        await own.close()
