import shutil
import subprocess

import pytest

from boardroom_protocol.links import parse_link
from tests.support import two_networks


def can_make_namespaces():
    tools = shutil.which("ip") and shutil.which("unshare")
    return tools and subprocess.run(["unshare", "--net", "--mount", "true"], capture_output=True).returncode == 0


@pytest.mark.skipif(not can_make_namespaces(), reason="Network namespaces need Linux, root and iproute2.")
@pytest.mark.slow
def test_a_guest_on_another_machine_joins_by_the_hosts_link_and_plays_to_the_end(tmp_path):
    outcomes = two_networks.play(tmp_path, real_windows=False)
    assert parse_link((tmp_path / "link").read_text()).address == f"{two_networks.ADDRESSES['host']}:7474"
    assert outcomes["host"] == outcomes["guest"]
