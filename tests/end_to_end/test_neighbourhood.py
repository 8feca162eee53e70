import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ISOLATED = ["unshare", "--net"]


@pytest.mark.parametrize("scene", ["discovery", "router"])
def test_on_a_network_of_its_own(tmp_path, scene):
    if not shutil.which("unshare") or subprocess.run([*ISOLATED, "ip", "link"], capture_output=True).returncode:
        pytest.skip("It needs root and iproute2, for a network namespace.")
    command = [*ISOLATED, sys.executable, "-m", "tests.support.neighbourhood", scene, tmp_path]
    assert subprocess.run(command, cwd=Path(__file__).parents[2], timeout=200).returncode == 0
